//! Which selectable a key leads to.

mod candidates;
mod gaps;
mod reach;
mod score;
mod survey;

use std::ops::Range;

use fearless_simd::Level;
use hitlane::NodeId;

use crate::mirror::ancestry;
use crate::vector::widen;
use crate::{Direction, Navigation};
use candidates::Candidates;
use gaps::Frame;
use reach::Visibility;
use score::Aim;
pub(crate) use survey::Survey;

/// After this many winners have proved unreachable, testing all the rest is cheaper than a pass for each.
const RETRIES: usize = 16;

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

/// One search for a neighbour.
struct Search {
    from: NodeId,
    aim: Aim,
    /// `Some` if rects are scored, and not centres.
    frame: Option<Frame>,
}

impl Navigator {
    pub(crate) fn shrink_to_fit(&mut self) {
        self.candidates = Candidates::default();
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
            Navigation::Explicit(_) => return follow_links(survey, from, direction),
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
        aims.into_iter().flatten().find_map(|aim| {
            let mut search = Search {
                from,
                aim,
                frame: None,
            };
            if survey.settings.rules.score_rects {
                search.frame = Some(survey.frame(from, &aim)?);
            }
            if survey.settings.reachable_only {
                self.best_reachable(survey, &search)
            } else {
                self.best(&search, self.candidates.in_scope(survey), |_| true)
            }
        })
    }

    /// The candidate whose centre is nearest to a point, or without one the first.
    pub(crate) fn nearest(
        &mut self,
        survey: &mut Survey<'_>,
        point: Option<[f32; 3]>,
    ) -> Option<NodeId> {
        let Some(point) = point.map(widen) else {
            return self.in_tab_order(survey, None, true);
        };
        self.candidates.update(survey);
        let mut least = f64::INFINITY;
        let mut nearest = None;
        for index in self.candidates.in_scope(survey) {
            let distance = (widen(self.candidates.centers.get(index)) - point).mag_sq();
            let node = self.candidates.nodes[index];
            if distance < least && may_select(survey, node, node) {
                least = distance;
                nearest = Some(node);
            }
        }
        nearest
    }

    /// The candidate after or before `from` in tree order, going on at the far end. `from` has to be in the scope.
    pub(crate) fn in_tab_order(
        &mut self,
        survey: &mut Survey<'_>,
        from: Option<NodeId>,
        forward: bool,
    ) -> Option<NodeId> {
        self.candidates.update(survey);
        let Range { start, end } = self.candidates.in_scope(survey);
        let split = from.map_or(start, |from| self.candidates.before(from));
        debug_assert!((start..=end).contains(&split));
        let mut cycle = (split..end)
            .chain(start..split)
            .map(|index| self.candidates.nodes[index]);
        let accepted =
            |&node: &NodeId| Some(node) != from && may_select(survey, from.unwrap_or(node), node);
        if forward {
            cycle.find(accepted)
        } else {
            cycle.rfind(accepted)
        }
    }

    /// Looks inside each clip around the selection before it looks outside, so that a list is walked to its end even
    /// where a header is nearer than its next row. From outside, a hidden row is the last resort.
    fn best_reachable(&mut self, survey: &mut Survey<'_>, search: &Search) -> Option<NodeId> {
        let scene = survey.scene;
        let display = survey.display(search.from)?;
        let all = self.candidates.in_scope(survey);
        let windows = ancestry(scene, search.from)
            .skip(1)
            .filter(|&node| reach::window(scene, node).is_some());
        for window in windows {
            let inside = self.candidates.within(scene, window);
            // Both subtrees hold the selection, so one holds the other.
            let inside = if inside.len() < all.len() {
                inside
            } else {
                all.clone()
            };
            let found = self.best(search, inside, |node| {
                match survey.visibility(node, display) {
                    Visibility::Clipped { by } => survey.mirror.is_within(search.from, by),
                    visibility => visibility == Visibility::Open,
                }
            });
            if found.is_some() {
                return found;
            }
        }
        self.best(search, all.clone(), |node| {
            survey.visibility(node, display) == Visibility::Open
        })
        .or_else(|| {
            self.best(search, all, |node| match survey.visibility(node, display) {
                Visibility::Clipped { by } => survey
                    .center(by)
                    .and_then(|at| search.aim.score(at))
                    .is_some(),
                Visibility::Open | Visibility::Blocked => false,
            })
        })
    }

    /// The best candidate in `range`, other than the selection, that is `accepted`.
    fn best(
        &mut self,
        search: &Search,
        range: Range<usize>,
        mut accepted: impl FnMut(NodeId) -> bool,
    ) -> Option<NodeId> {
        let candidates = &mut self.candidates;
        if let Some(index) = candidates.index_of(search.from) {
            candidates.exclude(index);
        }
        let mut retries = 0;
        let found = loop {
            let Some(winner) = search.winner(candidates, self.level, range.clone()) else {
                break None;
            };
            if accepted(candidates.nodes[winner]) {
                break Some(candidates.nodes[winner]);
            }
            candidates.exclude(winner);
            retries += 1;
            if retries == RETRIES {
                for index in range.clone() {
                    let counts = search.winner(candidates, None, index..index + 1).is_some();
                    if counts && !accepted(candidates.nodes[index]) {
                        candidates.exclude(index);
                    }
                }
            }
        };
        candidates.restore();
        found
    }
}

impl Search {
    fn winner(
        &self,
        candidates: &Candidates,
        level: Option<Level>,
        range: Range<usize>,
    ) -> Option<usize> {
        match &self.frame {
            Some(frame) => candidates.rects().best(level, frame, &self.aim, range),
            None => candidates.centers.best(level, &self.aim, range),
        }
    }
}

/// Whether `reachable_only` lets a key go from one node to another.
fn may_select(survey: &mut Survey<'_>, from: NodeId, to: NodeId) -> bool {
    !survey.settings.reachable_only
        || survey
            .display(from)
            .is_some_and(|display| survey.visibility(to, display) != Visibility::Blocked)
}

fn follow_links(survey: &mut Survey<'_>, from: NodeId, direction: Direction) -> Option<NodeId> {
    let link = |node| match survey.interactions.selectable(node)?.navigation {
        Navigation::Explicit(links) => links.get(direction),
        _ => None,
    };
    let goes_on = survey.settings.rules.focus_survives;
    let is_end = |node| {
        let record = survey.mirror.get(node);
        survey.scene.contains(node)
            && record.is_some_and(|it| it.active && !(goes_on && it.is_disabled()))
    };
    let mut to = link(from)?;
    // Floyd's cycle detection, since hidden nodes may link in a ring.
    let mut slow = from;
    let mut steps = 0_u32;
    while !is_end(to) {
        if !goes_on || to == slow {
            return None;
        }
        to = link(to)?;
        steps += 1;
        if steps.is_multiple_of(2) {
            slow = link(slow)?;
        }
    }
    let in_scope = survey
        .scope
        .is_none_or(|scope| survey.mirror.is_within(to, scope));
    (in_scope && may_select(survey, from, to)).then_some(to)
}
