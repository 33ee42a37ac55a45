//! The contenders, behind one interface that is called once a batch.

mod agreement;
#[cfg(feature = "embree")]
mod embree;
mod own;
mod peers;
mod queries;

use hitlane::{Node, NodeId, Place, Scene, Transform};
use hitlane_bench::scenes::Subject;

use crate::race::Pace;
pub(crate) use agreement::check_agreement;
#[cfg(feature = "embree")]
pub(crate) use embree::triangle_pickers;
pub(crate) use own::Hitlane;
use own::Reference;
pub(crate) use peers::{AreaScan, DrawListScan, Motion, direction};
pub(crate) use queries::{Asking, Way};

/// The pointers in one call.
pub(crate) const BATCH: usize = 1024;

/// Writes the triangle that the ray from the eye through each point meets first.
pub(crate) type TrianglePicker = Box<dyn FnMut(&[[f32; 2]], &mut Vec<Option<usize>>)>;

/// What is asked about each pointer.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Question {
    /// The top hit's id, for the batch in one call.
    TopIds,
    /// Every hit in order, each with its user data and local point, for the batch in one call.
    AllHits,
    /// The top hit with its user data and local point, in one call for each pointer.
    OneByOne,
}

/// One hit of an answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Found {
    node: NodeId,
    /// Zero where only ids were asked for.
    local: [f32; 2],
}

/// A frame's changes.
pub(crate) enum Edit {
    Move(Nodes, Vec<[f32; 2]>),
    Transform(Nodes, Vec<Transform>),
    Resize(Nodes, Vec<[f32; 2]>),
    Toggle(Nodes, Vec<bool>),
    Depth(Nodes, Vec<i32>),
    /// Puts children of a root after their siblings.
    Raise(Nodes),
    Several(Vec<Edit>),
    Churn {
        added: Vec<Spare>,
        removed: Vec<Spare>,
    },
}

/// Some nodes, by handle for hitlane and by their place in tree order for the peers.
#[derive(Clone, Default)]
pub(crate) struct Nodes {
    ids: Vec<NodeId>,
    ordinals: Vec<u32>,
}

impl FromIterator<(NodeId, u32)> for Nodes {
    fn from_iter<I: IntoIterator<Item = (NodeId, u32)>>(nodes: I) -> Self {
        let (ids, ordinals) = nodes.into_iter().unzip();
        Self { ids, ordinals }
    }
}

/// A node that churn adds and removes.
///
/// Peers are made from a twin of the scene that has every spare in it, and start with those left
/// out. So they are spared the upkeep of the draw order, which hitlane pays for.
#[derive(Clone)]
pub(crate) struct Spare {
    pub(crate) place: Place,
    pub(crate) node: Node,
    /// Its handle in the twin, by which answers name it.
    pub(crate) twin: NodeId,
    /// Its place in the twin's tree order.
    pub(crate) ordinal: u32,
}

pub(crate) trait Engine {
    /// Makes the changes, and all that it takes to be ready for a query.
    fn apply(&mut self, edit: &Edit);
    /// Answers into buffers of its own.
    fn ask(&mut self, question: Question, points: &[[f32; 2]]);
    /// What the latest `ask` of this question found under each pointer.
    fn answers(&self, question: Question) -> Vec<Vec<Found>>;
}

/// An engine, used in one way.
pub(crate) struct Contender<'a> {
    pub(crate) name: &'static str,
    pub(crate) way: String,
    pub(crate) engine: Box<dyn Engine + 'a>,
    /// The pointers to time at once: [`BATCH`], but for engines that would take seconds over so
    /// many.
    pub(crate) batch: usize,
}

impl<'a> Contender<'a> {
    pub(crate) fn new(
        name: &'static str,
        way: impl Into<String>,
        engine: impl Engine + 'a,
    ) -> Self {
        Self {
            name,
            way: way.into(),
            engine: Box::new(engine),
            batch: BATCH,
        }
    }

    /// Hands it as many pointers as make about `work` tests of `graphics` graphics each.
    fn limited_to(self, work: usize, graphics: usize) -> Self {
        Self {
            batch: (work / graphics.max(1)).clamp(1, BATCH),
            ..self
        }
    }
}

/// `hitlane` first, and then the reference.
pub(crate) fn with_reference(
    hitlane: Hitlane,
    subject: &Subject,
    pace: Pace,
) -> Vec<Contender<'_>> {
    let reference = || {
        Contender::new("reference", "", Reference::new(&subject.scene))
            .limited_to(50_000, subject.graphics)
    };
    [Contender::new("hitlane", "", hitlane)]
        .into_iter()
        .chain((!pace.is_alone).then(reference))
        .collect()
}

/// The scan and every way to use each peer, on `scene` less its `absent` nodes. There are none for
/// a scene with features that their exact test lacks.
pub(crate) fn others(
    scene: &Scene,
    absent: &[Spare],
    motion: Motion,
    pace: Pace,
) -> Vec<Contender<'static>> {
    if pace.is_alone {
        Vec::new()
    } else {
        peers::on_overlay(scene, absent, motion)
    }
}

/// The same for the generated `world` scenes, which answer only [`Question::TopIds`].
pub(crate) fn others_in_world(scene: &Scene, pace: Pace) -> Vec<Contender<'static>> {
    let mut all = Vec::new();
    if !pace.is_alone {
        all.extend(peers::in_world(scene));
        #[cfg(feature = "embree")]
        all.extend(embree::contenders(scene));
    }
    all
}

fn found_ids(ids: &[Option<NodeId>]) -> Vec<Vec<Found>> {
    ids.iter()
        .map(|id| {
            id.iter()
                .map(|&node| Found {
                    node,
                    local: [0.0; 2],
                })
                .collect()
        })
        .collect()
}
