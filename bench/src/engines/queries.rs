//! hitlane's other ways to ask about a pointer, as engines that the scans can be set against.

use hitlane::{Hits, HostHit, Merged, NodeId, Query, Ray, Scene, Take};

use super::peers::direction;
use super::{Edit, Engine, Found, Question, found_ids};

/// Which query stands in for the plain one.
#[derive(Clone, Copy)]
pub(crate) enum Way {
    /// The top hit along the world-space ray from the eye through each point, in one batch.
    Rays,
    /// The top hit, merged with two of a host's that lie behind every canvas.
    WithHost,
    /// The hits down to the first solid one, in one batch.
    ToSolid,
}

pub(crate) struct Asking {
    way: Way,
    scene: Scene,
    query: Query,
    rays: Vec<Ray>,
    hits: Hits,
    ids: Vec<Option<NodeId>>,
}

impl Asking {
    /// `scene` is committed.
    pub(crate) fn new(way: Way, scene: Scene) -> Self {
        let mut query = Query::new();
        query.may_build_grid = false;
        Self {
            way,
            scene,
            query,
            rays: Vec::new(),
            hits: Hits::new(),
            ids: Vec::new(),
        }
    }
}

impl Engine for Asking {
    fn apply(&mut self, _: &Edit) {
        unreachable!("these scenes stand still");
    }

    fn ask(&mut self, _: Question, points: &[[f32; 2]]) {
        let Self {
            way,
            scene,
            query,
            rays,
            hits,
            ids,
        } = self;
        let view = scene.view().expect("a committed scene");
        ids.clear();
        match way {
            Way::Rays => {
                rays.clear();
                rays.extend(
                    points
                        .iter()
                        .map(|&point| Ray::new([0.0; 3], direction(point).into())),
                );
                query.rays(&view, rays, Take::Top, hits);
                ids.extend(hits.iter().map(|hits| Some(hits.first()?.node)));
            }
            Way::WithHost => ids.extend(points.iter().map(|&point| {
                match query.hits_with(
                    &view,
                    point,
                    &[HostHit::new(600.0), HostHit::new(500.0)],
                    Take::Top,
                ) {
                    [Merged::Graphic(hit)] => Some(hit.node),
                    _ => None,
                }
            })),
            Way::ToSolid => query.batch(&view, points, Take::ToSolid, hits),
        }
    }

    fn answers(&self, question: Question) -> Vec<Vec<Found>> {
        if question == Question::TopIds {
            return found_ids(&self.ids);
        }
        let found = |hit: &hitlane::Hit| Found {
            node: hit.node,
            local: hit.local,
        };
        self.hits
            .iter()
            .map(|hits| hits.iter().map(found).collect())
            .collect()
    }
}
