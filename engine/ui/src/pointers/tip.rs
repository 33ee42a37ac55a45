//! What a fingertip in the world hovers, goes in through and lies on.
//!
//! Each is found by short rays, so that every hit rule holds for a fingertip too.

use hitlane::{CanvasMode, Hit, Hits, NodeId, Plane, Ray, Take};

use super::target::{Acceptor, Dragged};
use crate::dispatch::Dispatch;
use crate::vector::{Vector, height, narrow, widen};

/// The graphic that a fingertip has gone in through.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub(super) node: NodeId,
    /// Its plane when it last had one.
    plane: Plane,
}

impl Contact {
    /// Follows the node's moves.
    pub(super) fn update(&mut self, dispatch: &Dispatch<'_>) {
        if let Some(plane) = dispatch
            .view
            .plane(self.node)
            .filter(|plane| plane.normal != [0.0; 3])
        {
            self.plane = plane;
        }
    }

    pub(super) fn is_inside(&self, tip: Vector) -> bool {
        height(&self.plane, tip) <= 0.0
    }

    /// The point of the surface that is nearest to a tip.
    pub(super) fn foot(&self, tip: Vector) -> Vector {
        tip - widen(self.plane.normal) * height(&self.plane, tip)
    }

    /// Where a path crosses the surface. If it does not, the surface has moved, and its end will do.
    pub(super) fn crossing(&self, from: Vector, to: Vector) -> Vector {
        let [start, end] = [from, to].map(|point| height(&self.plane, point));
        let share = start / (start - end);
        self.foot(if (0.0..=1.0).contains(&share) {
            from + (to - from) * share
        } else {
            to
        })
    }
}

/// All the planes that face one way, as the range of their offsets along it.
#[derive(Clone, Copy, Debug)]
struct Slab {
    normal: [f32; 3],
    offsets: [f64; 2],
}

impl Slab {
    fn absorb(&mut self, other: &Self) -> bool {
        let is_parallel = self.normal == other.normal;
        if is_parallel {
            self.offsets = [
                self.offsets[0].min(other.offsets[0]),
                self.offsets[1].max(other.offsets[1]),
            ];
        }
        is_parallel
    }
}

#[derive(Debug, Default)]
pub(super) struct Surfaces {
    /// Of the active nodes that lie in the world. The nearest point of a graphic lies along one of their normals.
    slabs: Vec<Slab>,
    /// The scene's revision when `slabs` was gathered.
    revision: Option<u64>,
    hits: Hits,
}

/// A distance that rounding at a point stays well within.
fn slack(point: Vector) -> f64 {
    2e-6 * (1.0 + point.abs().component_max())
}

impl Surfaces {
    /// The nearest graphic whose front faces a tip from within the hover distance.
    pub(super) fn hovered(&mut self, dispatch: &mut Dispatch<'_>, tip: Vector) -> Option<NodeId> {
        self.gather(dispatch);
        let reach = f64::from(dispatch.settings.tip_hover_distance);
        let mut nearest: Option<Hit> = None;
        for index in 0..self.slabs.len() {
            let Slab { normal, offsets } = self.slabs[index];
            let normal = widen(normal);
            if (offsets[0] - slack(tip)..=offsets[1] + reach + slack(tip))
                .contains(&tip.dot(normal))
            {
                let hit = self.fronts(dispatch, tip, -normal, reach, [None; 3]).next();
                if let Some((hit, _)) = hit
                    && nearest.is_none_or(|nearest| hit.distance < nearest.distance)
                {
                    nearest = Some(hit);
                }
            }
        }
        Some(nearest?.node)
    }

    /// The graphic whose front a path goes in through.
    pub(super) fn entered(
        &mut self,
        dispatch: &mut Dispatch<'_>,
        from: Vector,
        to: Vector,
    ) -> Option<Contact> {
        let length = (to - from).mag();
        if length == 0.0 {
            return None;
        }
        // The ray is a little longer than the path and the heights decide, so that no crossing falls between frames.
        let direction = (to - from) / length;
        let slack = 8.0 * slack(to).max(slack(from));
        self.fronts(
            dispatch,
            from - direction * slack,
            direction,
            length + 2.0 * slack,
            [None; 3],
        )
        .map(|(hit, plane)| Contact {
            node: hit.node,
            plane,
        })
        .find(|contact| !contact.is_inside(from) && contact.is_inside(to))
    }

    /// The graphic at a point of a contact's surface, or else one within the hover distance below it.
    pub(super) fn under(
        &mut self,
        dispatch: &mut Dispatch<'_>,
        contact: &Contact,
        point: Vector,
        dragged: Dragged,
    ) -> Option<NodeId> {
        let normal = widen(contact.plane.normal);
        let slack = slack(point);
        let reach = f64::from(dispatch.settings.tip_hover_distance).max(slack) + slack;
        let mut below = None;
        for (hit, _) in self.fronts(dispatch, point + normal * slack, -normal, reach, dragged) {
            if f64::from(hit.distance) <= 2.0 * slack {
                return Some(hit.node);
            }
            below = below.or(Some(hit.node));
        }
        below
    }

    /// The graphics that a ray meets from the front and that would take a pointer, top first.
    fn fronts<'a>(
        &'a mut self,
        dispatch: &'a mut Dispatch<'_>,
        origin: Vector,
        direction: Vector,
        length: f64,
        dragged: Dragged,
    ) -> impl Iterator<Item = (Hit, Plane)> + 'a {
        let ray = Ray::new(narrow(origin), narrow(direction)).with_max_distance(length as f32);
        dispatch
            .query
            .rays(&dispatch.view, &[ray], Take::All, &mut self.hits);
        let acceptor = Acceptor::new(
            dispatch.mirror,
            dispatch.settings.rules.pass_through,
            dragged,
        );
        let view: &hitlane::View<'_> = &dispatch.view;
        self.hits.get(0).iter().filter_map(move |hit| {
            let plane = view.plane(hit.node)?;
            let counts = widen(plane.normal).dot(direction) < 0.0
                && acceptor.takes(Some(hit.node), hit.pass_through);
            counts.then_some((*hit, plane))
        })
    }

    fn gather(&mut self, dispatch: &Dispatch<'_>) {
        let scene = dispatch.scene;
        let revision = Some(scene.changes().revision);
        if std::mem::replace(&mut self.revision, revision) == revision {
            return;
        }
        let is_in_world = |&root: &NodeId| {
            let canvas = scene.node(root).ok().and_then(|root| root.canvas);
            dispatch.active(root).is_some()
                && !matches!(canvas.unwrap_or_default().mode, CanvasMode::Overlay { .. })
        };
        let nodes = scene
            .roots()
            .filter(is_in_world)
            .flat_map(|root| scene.subtree(root).into_iter().flatten());
        self.slabs.clear();
        for plane in nodes.filter_map(|node| dispatch.view.plane(node)) {
            let offset = widen(plane.origin).dot(widen(plane.normal));
            let slab = Slab {
                normal: plane.normal,
                offsets: [offset; 2],
            };
            if plane.normal != [0.0; 3]
                && !self.slabs.last_mut().is_some_and(|last| last.absorb(&slab))
            {
                self.slabs.push(slab);
            }
        }
        // Adding 0 turns -0 into 0.
        self.slabs
            .sort_unstable_by_key(|slab| slab.normal.map(|part| (part + 0.0).to_bits()));
        self.slabs.dedup_by(|next, kept| kept.absorb(next));
    }
}
