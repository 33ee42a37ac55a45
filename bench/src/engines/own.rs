//! Hitlane through its public API, and its reference.

use hitlane::{Error, Hit, Hits, NodeId, Place, Query, Scene, Take, reference};

use super::{Edit, Engine, Found, Question, found_ids};

/// A copy of a scene, and the handles that it has given to spares.
struct Edited {
    scene: Scene,
    /// By the index of a spare's twin: that twin, and the spare's handle here.
    spares: Vec<Option<(NodeId, NodeId)>>,
}

impl Edited {
    fn new(scene: &Scene) -> Self {
        Self {
            scene: scene.clone(),
            spares: Vec::new(),
        }
    }

    fn apply(&mut self, edit: &Edit) {
        self.try_apply(edit).expect("a script's edits are valid");
    }

    fn try_apply(&mut self, edit: &Edit) -> Result<(), Error> {
        let scene = &mut self.scene;
        match edit {
            Edit::Move(nodes, positions) => scene.set_positions(&nodes.ids, positions),
            Edit::Transform(nodes, transforms) => scene.set_transforms(&nodes.ids, transforms),
            Edit::Resize(nodes, sizes) => scene.set_sizes(&nodes.ids, sizes),
            Edit::Toggle(nodes, flags) => scene.set_active_flags(&nodes.ids, flags),
            Edit::Depth(nodes, depths) => scene.set_depths(&nodes.ids, depths),
            Edit::Raise(nodes) => nodes.ids.iter().try_for_each(|&id| {
                let place = scene.parent(id)?.map_or(Place::Root, Place::LastIn);
                scene.move_to(id, place)
            }),
            Edit::Several(edits) => edits.iter().try_for_each(|edit| self.try_apply(edit)),
            Edit::Churn { added, removed } => {
                for spare in removed {
                    let (_, id) = self.spares[spare.twin.index()]
                        .take()
                        .expect("a spare that was added");
                    scene.remove(id)?;
                }
                for spare in added {
                    let id = scene.add(spare.place, spare.node.clone())?;
                    self.spares
                        .resize(self.spares.len().max(spare.twin.index() + 1), None);
                    self.spares[spare.twin.index()] = Some((spare.twin, id));
                }
                Ok(())
            }
        }
    }

    fn name_spares_by_twin(&self, mut answers: Vec<Vec<Found>>) -> Vec<Vec<Found>> {
        let live: Vec<_> = self.spares.iter().flatten().collect();
        for found in answers.iter_mut().flatten() {
            found.node = live
                .iter()
                .find(|(_, id)| *id == found.node)
                .map_or(found.node, |(twin, _)| *twin);
        }
        answers
    }
}

fn found(hits: &[Hit]) -> Vec<Found> {
    hits.iter()
        .map(|hit| Found {
            node: hit.node,
            local: hit.local,
        })
        .collect()
}

pub(crate) struct Hitlane {
    edited: Edited,
    pub(crate) query: Query,
    ids: Vec<Option<NodeId>>,
    stacks: Hits,
    tops: Vec<Option<Hit>>,
}

impl Hitlane {
    /// On one thread, with a committed copy of `scene`.
    pub(crate) fn new(scene: &Scene) -> Self {
        let (mut edited, mut query) = (Edited::new(scene), Query::new());
        edited.scene.commit();
        query.parallel = false;
        Self {
            edited,
            query,
            ids: Vec::new(),
            stacks: Hits::new(),
            tops: Vec::new(),
        }
    }

    /// With the grid that batches on an unchanged scene would soon build by themselves.
    pub(crate) fn with_grid(mut self) -> Self {
        self.edited.scene.commit().build_grid();
        self
    }
}

impl Engine for Hitlane {
    fn apply(&mut self, edit: &Edit) {
        self.edited.apply(edit);
        self.edited.scene.commit();
    }

    fn ask(&mut self, question: Question, points: &[[f32; 2]]) {
        let view = self.edited.scene.view().expect("a committed scene");
        match question {
            Question::TopIds => self.query.top_ids(&view, points, &mut self.ids),
            Question::AllHits => self.query.batch(&view, points, Take::All, &mut self.stacks),
            Question::OneByOne => {
                self.tops.clear();
                self.tops
                    .extend(points.iter().map(|&point| self.query.top(&view, point)));
            }
        }
    }

    fn answers(&self, question: Question) -> Vec<Vec<Found>> {
        self.edited.name_spares_by_twin(match question {
            Question::TopIds => found_ids(&self.ids),
            Question::AllHits => self.stacks.iter().map(found).collect(),
            Question::OneByOne => self.tops.iter().map(|top| found(top.as_slice())).collect(),
        })
    }
}

pub(super) struct Reference<'a> {
    original: &'a Scene,
    of_original: reference::Reference<'a>,
    edited: Option<Edited>,
    stacks: Vec<Vec<Hit>>,
}

impl<'a> Reference<'a> {
    pub(super) fn new(original: &'a Scene) -> Self {
        Self {
            original,
            of_original: reference::Reference::new(original),
            edited: None,
            stacks: Vec::new(),
        }
    }
}

impl Engine for Reference<'_> {
    fn apply(&mut self, edit: &Edit) {
        self.edited
            .get_or_insert_with(|| Edited::new(self.original))
            .apply(edit);
    }

    fn ask(&mut self, question: Question, points: &[[f32; 2]]) {
        let take = if question == Question::AllHits {
            Take::All
        } else {
            Take::Top
        };
        let of_edited = self
            .edited
            .as_ref()
            .map(|edited| reference::Reference::new(&edited.scene));
        let reference = of_edited.as_ref().unwrap_or(&self.of_original);
        self.stacks = points
            .iter()
            .map(|&point| reference.hits(point, take))
            .collect();
    }

    fn answers(&self, question: Question) -> Vec<Vec<Found>> {
        let answers = match question {
            Question::TopIds => found_ids(
                &self
                    .stacks
                    .iter()
                    .map(|hits| Some(hits.first()?.node))
                    .collect::<Vec<_>>(),
            ),
            _ => self.stacks.iter().map(|hits| found(hits)).collect(),
        };
        match &self.edited {
            Some(edited) => edited.name_spares_by_twin(answers),
            None => answers,
        }
    }
}
