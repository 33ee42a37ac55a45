//! Where a direction leads from a selectable.

mod candidates;
mod reach;
mod score;

use std::ops::Range;

use fearless_simd::Level;
use hitlane::{NodeId, Query, Scene, View, YAxis};

use crate::dispatch::Dispatch;
use crate::mirror::{Mirror, ancestry};
use crate::{Direction, Event, EventKind, Interactions, Navigation, Settings};
use candidates::Candidates;
use reach::Sight;
use score::Aim;

/// After this many winners have proved unreachable, testing all the rest is cheaper than a pass for each.
const RETRIES: usize = 16;

/// All that navigation looks at.
pub(crate) struct Survey<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) view: &'a View<'a>,
    pub(crate) interactions: &'a Interactions,
    pub(crate) mirror: &'a Mirror,
    pub(crate) settings: &'a Settings,
    pub(crate) query: &'a mut Query,
}

/// The point that lies a `fraction` of the way across a rect.
fn across([x_min, y_min, x_max, y_max]: [f32; 4], [x, y]: [f32; 2]) -> [f32; 2] {
    [x_min * (1.0 - x) + x_max * x, y_min * (1.0 - y) + y_max * y]
}

impl Survey<'_> {
    fn world_point(&self, node: NodeId, fraction: [f32; 2]) -> Option<[f32; 3]> {
        Some(
            self.view
                .plane(node)?
                .point(across(self.scene.node(node).ok()?.rect(), fraction)),
        )
    }

    /// From the middle of the node's edge on that side, along its own axis.
    fn aim(&self, node: NodeId, direction: Direction) -> Option<Aim> {
        let up = if self.scene.y_axis() == YAxis::Up {
            1.0
        } else {
            -1.0
        };
        let [x, y]: [f32; 2] = match direction {
            Direction::Up => [0.0, up],
            Direction::Down => [0.0, -up],
            Direction::Left => [-1.0, 0.0],
            Direction::Right => [1.0, 0.0],
        };
        let plane = self.view.plane(node)?;
        let axis = if x == 0.0 { plane.y_axis } else { plane.x_axis }
            .map(|part| f64::from(part * (x + y)));
        let length = axis.iter().map(|part| part * part).sum::<f64>().sqrt();
        // A node that is tweening in from scale 0 has no axis of its own yet.
        let direction = if length > 0.0 {
            axis.map(|part| (part / length) as f32)
        } else {
            [x, y, 0.0]
        };
        // cos^2 = (1 + cos 2t) / 2, which is exact for 45 and 90 degrees.
        let cone = self.settings.cone.filter(|&degrees| degrees < 90.0);
        let cone = cone.map_or(0.0, |degrees| {
            (1.0 + libm::cos(2.0 * f64::from(degrees.max(0.0)).to_radians())) / 2.0
        });
        let start = self.world_point(node, [0.5 + x / 2.0, 0.5 + y / 2.0])?;
        Some(Aim {
            start,
            direction,
            cone: cone as f32,
            wraps: false,
        })
    }
}

#[derive(Debug)]
pub(crate) struct Navigator {
    candidates: Candidates,
    /// `None` for the scalar twin.
    pub(crate) level: Option<Level>,
}

impl Default for Navigator {
    fn default() -> Self {
        Self {
            candidates: Candidates::default(),
            level: Some(Level::new()),
        }
    }
}

impl Navigator {
    /// Sends `Move` to the selection, and selects its neighbour.
    pub(crate) fn step(
        &mut self,
        dispatch: &mut Dispatch<'_>,
        query: &mut Query,
        direction: Direction,
    ) {
        let Some(from) = *dispatch.selection else {
            return;
        };
        if !dispatch.send(Event {
            direction: Some(direction),
            ..Event::new(EventKind::Move, from)
        }) {
            return;
        }
        let Dispatch {
            scene,
            ref view,
            interactions,
            ref mirror,
            settings,
            ..
        } = *dispatch;
        let survey = &mut Survey {
            scene,
            view,
            interactions,
            mirror,
            settings,
            query,
        };
        let Some(node) = self.neighbor(survey, from, direction) else {
            return;
        };
        let related = settings
            .reachable_only
            .then(|| survey.clip_that_cuts(node))
            .flatten();
        dispatch.select(Some(node));
        if related.is_some() {
            dispatch.events.push(Event {
                related,
                ..Event::new(EventKind::ScrollTo, node)
            });
        }
    }

    pub(crate) fn neighbor(
        &mut self,
        survey: &mut Survey<'_>,
        from: NodeId,
        direction: Direction,
    ) -> Option<NodeId> {
        let selectable = survey.interactions.selectable(from)?;
        if selectable.keeps.contains(direction) {
            return None;
        }
        let sideways = matches!(direction, Direction::Left | Direction::Right);
        let wraps = match selectable.navigation {
            Navigation::Automatic => false,
            Navigation::Horizontal if sideways => selectable.wrap_around,
            Navigation::Vertical if !sideways => selectable.wrap_around,
            Navigation::Explicit(links) => return follow_link(survey, from, links.get(direction)?),
            Navigation::None | Navigation::Horizontal | Navigation::Vertical => return None,
        };
        self.candidates.update(survey);
        let ahead = survey.aim(from, direction)?;
        let behind = Aim {
            direction: ahead.direction.map(|part| -part),
            wraps: true,
            ..ahead
        };
        let aims = [Some(ahead), wraps.then_some(behind)];
        aims.iter().flatten().find_map(|aim| {
            if survey.settings.reachable_only {
                self.best_reachable(survey, from, aim)
            } else {
                self.best(from, aim, 0..self.candidates.nodes.len(), |_| true)
            }
        })
    }

    /// Looks inside each clip around `from` before it looks outside, so that a list is walked to its end even where a
    /// header is nearer than its next row. From outside, a hidden row is the last resort.
    fn best_reachable(
        &mut self,
        survey: &mut Survey<'_>,
        from: NodeId,
        aim: &Aim,
    ) -> Option<NodeId> {
        let (scene, display) = (survey.scene, survey.display(from)?);
        for window in ancestry(scene, from)
            .skip(1)
            .filter(|&node| reach::window(scene, node).is_some())
        {
            let inside = self.candidates.within(scene, window);
            let found = self.best(from, aim, inside, |node| {
                match survey.sight(node, display) {
                    Sight::Clipped { by } => ancestry(scene, from).any(|above| above == by),
                    sight => sight == Sight::Open,
                }
            });
            if found.is_some() {
                return found;
            }
        }
        let all = 0..self.candidates.nodes.len();
        self.best(from, aim, all.clone(), |node| {
            survey.sight(node, display) == Sight::Open
        })
        .or_else(|| {
            self.best(from, aim, all, |node| match survey.sight(node, display) {
                Sight::Clipped { by } => survey
                    .world_point(by, [0.5; 2])
                    .and_then(|at| aim.score(at))
                    .is_some(),
                Sight::Open | Sight::Blocked => false,
            })
        })
    }

    /// The best candidate in `range`, other than `from`, that is `accepted`.
    fn best(
        &mut self,
        from: NodeId,
        aim: &Aim,
        range: Range<usize>,
        mut accepted: impl FnMut(NodeId) -> bool,
    ) -> Option<NodeId> {
        let candidates = &mut self.candidates;
        candidates
            .index_of(from)
            .into_iter()
            .for_each(|index| candidates.strike(index));
        let mut retries = 0;
        let found = loop {
            let Some(winner) = candidates.centers.best(self.level, aim, range.clone()) else {
                break None;
            };
            if accepted(candidates.nodes[winner]) {
                break Some(candidates.nodes[winner]);
            }
            candidates.strike(winner);
            retries += 1;
            if retries == RETRIES {
                for index in range.clone() {
                    if aim.score(candidates.center(index)).is_some()
                        && !accepted(candidates.nodes[index])
                    {
                        candidates.strike(index);
                    }
                }
            }
        };
        candidates.restore();
        found
    }
}

fn follow_link(survey: &mut Survey<'_>, from: NodeId, to: NodeId) -> Option<NodeId> {
    let active = survey.scene.contains(to) && survey.mirror.get(to)?.active;
    let reached = active
        && (!survey.settings.reachable_only
            || survey.sight(to, survey.display(from)?) != Sight::Blocked);
    reached.then_some(to)
}
