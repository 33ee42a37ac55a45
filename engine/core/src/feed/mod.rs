//! The flat feed: a list of placed graphics in, the fewest scene edits out.
//!
//! Under the canvas there is one node for each run of records with equal scissors, which carries the clip, and under
//! each of those one node for each record. An update is planned and checked in full before its first edit.

mod matching;
mod record;

use crate::{Error, MAX_NESTING, MAX_NODES, NodeId, Place, Scene, Transform};
use matching::{Matching, Origin};
pub use record::Record;
use record::run_node;

/// Mirrors a draw list into a canvas, for hosts that have their own transforms and order and want no tree.
///
/// ```
/// use hitlane::{Feed, Node, Place, Query, Record, Scene};
///
/// let mut scene = Scene::new([1920.0, 1080.0])?;
/// let mut feed = Feed::new(scene.add(Place::Root, Node::default())?);
///
/// let panel = Record::new(1, [100.0, 100.0, 500.0, 400.0]);
/// let row = Record::new(2, [120.0, 380.0, 480.0, 420.0]).with_scissor(panel.rect);
/// feed.update(&mut scene, &[panel, row])?;
///
/// let (view, mut query) = (scene.commit(), Query::new());
/// assert_eq!(query.top(&view, [200.0, 390.0]).map(|hit| hit.user), Some(2));
/// assert_eq!(query.top(&view, [200.0, 410.0]), None);
/// # Ok::<(), hitlane::Error>(())
/// ```
///
/// A record keeps its node for as long as its [`user`](Record::user) value is in the list, wherever it moves to.
/// The nodes belong to the feed: read them, but do not edit, move or remove them.
#[derive(Clone, Debug)]
pub struct Feed {
    canvas: NodeId,
    records: Vec<Record>,
    current: Mirror,
    /// The mirror before last, kept for its memory.
    spare: Mirror,
    matching: Matching,
    /// For each new run, the old run whose node it takes over.
    heirs: Vec<Option<usize>>,
    /// The records that differ from those at the same index in the last list.
    changed: Vec<usize>,
}

/// The nodes that stand for a list.
#[derive(Clone, Debug, Default)]
struct Mirror {
    nodes: Vec<NodeId>,
    runs: Vec<Run>,
}

#[derive(Clone, Copy, Debug)]
struct Run {
    node: NodeId,
    scissor: Option<[f32; 4]>,
    /// One past its last record.
    end: usize,
}

fn runs_of(records: &[Record]) -> impl Iterator<Item = &[Record]> {
    records.chunk_by(|a, b| a.active_scissor() == b.active_scissor())
}

impl Feed {
    /// An empty feed into `canvas`: a root of any mode, or any other node, whose space the records are placed in.
    /// They lie below the children that it already has.
    pub fn new(canvas: NodeId) -> Self {
        let (current, spare, matching) = Default::default();
        Self {
            canvas,
            records: Vec::new(),
            current,
            spare,
            matching,
            heirs: Vec::new(),
            changed: Vec::new(),
        }
    }

    /// The node of each record of the last list.
    pub fn nodes(&self) -> &[NodeId] {
        &self.current.nodes
    }

    /// Replaces the list with `records`, from the bottom one to the top one. An empty list removes the feed's nodes.
    ///
    /// Only what differs is edited, so call it every frame if that is convenient. It allocates nothing once it has
    /// seen lists and changes of this size. On an error neither the scene nor the feed has changed.
    pub fn update(&mut self, scene: &mut Scene, records: &[Record]) -> Result<(), Error> {
        self.check_nodes(scene)?;
        if self.find_changes(records)? {
            return self.rearrange(scene, records);
        }
        for &index in &self.changed {
            edit(
                scene,
                self.current.nodes[index],
                &self.records[index],
                &records[index],
            )?;
            self.records[index] = records[index];
        }
        Ok(())
    }

    /// With every node where the feed left it, no later edit can fail on a handle.
    fn check_nodes(&self, scene: &Scene) -> Result<(), Error> {
        scene.parent(self.canvas)?;
        let is_in = |parent, node| scene.parent(node).is_ok_and(|found| found == Some(parent));
        let mut start = 0;
        for run in &self.current.runs {
            let nodes = &self.current.nodes[std::mem::replace(&mut start, run.end)..run.end];
            if !(is_in(self.canvas, run.node) && nodes.iter().all(|&node| is_in(run.node, node))) {
                return Err(Error::Stale { kind: "node" });
            }
        }
        Ok(())
    }

    /// Validates the records that differ and lists them in `changed`. Returns whether the order or a scissor changed.
    fn find_changes(&mut self, records: &[Record]) -> Result<bool, Error> {
        self.changed.clear();
        let mut rearranged = records.len() != self.records.len();
        for (index, record) in records.iter().enumerate() {
            let old = self.records.get(index);
            if !old.is_some_and(|old| old.is(record)) {
                record.validate().map_err(|cause| Error::Record {
                    index,
                    cause: Box::new(cause),
                })?;
                rearranged |= old.is_none_or(|old| {
                    old.user != record.user || old.active_scissor() != record.active_scissor()
                });
                self.changed.push(index);
            }
        }
        Ok(rearranged)
    }

    fn rearrange(&mut self, scene: &mut Scene, records: &[Record]) -> Result<(), Error> {
        self.matching.compute(&self.records, records);
        self.choose_heirs(records);
        self.check_limits(scene)?;

        for &old in &self.matching.dropped {
            scene.remove(self.current.nodes[old])?;
        }
        self.spare.nodes.clear();
        self.spare.runs.clear();
        for run in runs_of(records) {
            self.place_run(scene, run)?;
        }
        let mut inherited = self.heirs.iter().flatten().peekable();
        for (index, run) in self.current.runs.iter().enumerate() {
            if inherited.next_if_eq(&&index).is_none() {
                scene.remove(run.node)?;
            }
        }
        std::mem::swap(&mut self.current, &mut self.spare);
        records.clone_into(&mut self.records);
        Ok(())
    }

    /// A new run takes over the node of the first old run that is still free and that one of its unmoved records is
    /// in. Those come in their old order, so a run's node never has to move.
    fn choose_heirs(&mut self, records: &[Record]) {
        self.heirs.clear();
        let old_runs = &self.current.runs;
        let (mut start, mut first_free) = (0, 0);
        for run in runs_of(records) {
            let heir = self.matching.origins[start..][..run.len()]
                .iter()
                .find_map(|origin| match *origin {
                    Origin::InOrder(old) if old >= first_free => {
                        Some(old_runs.partition_point(|run| run.end <= old))
                    }
                    _ => None,
                });
            first_free = heir.map_or(first_free, |heir| old_runs[heir].end);
            start += run.len();
            self.heirs.push(heir);
        }
    }

    fn check_limits(&self, scene: &Scene) -> Result<(), Error> {
        let new_runs = self.heirs.iter().filter(|heir| heir.is_none()).count();
        let new_records = self
            .matching
            .origins
            .iter()
            .filter(|&&origin| origin == Origin::New)
            .count();
        if scene.len() - self.matching.dropped.len() + new_runs + new_records > MAX_NODES {
            return Err(Error::TooManyNodes);
        }
        let level =
            std::iter::successors(Some(self.canvas), |&node| scene.parent(node).ok()?).count();
        if new_runs > 0 && level + 2 > MAX_NESTING {
            Err(Error::TooDeep)
        } else {
            Ok(())
        }
    }

    /// Puts the next run and its records in the scene and in `spare`. Whatever is new or has moved goes straight after
    /// its predecessor, which leaves it in order with all that stays.
    fn place_run(&mut self, scene: &mut Scene, records: &[Record]) -> Result<(), Error> {
        let Self { current, spare, .. } = self;
        let scissor = records[0].active_scissor();
        let parent = match self.heirs[spare.runs.len()].map(|heir| current.runs[heir]) {
            Some(old) if old.scissor == scissor => old.node,
            Some(old) => scene.set(old.node, run_node(scissor)).map(|()| old.node)?,
            None => {
                let place = spare
                    .runs
                    .last()
                    .map_or(Place::FirstIn(self.canvas), |run| Place::After(run.node));
                scene.add(place, run_node(scissor))?
            }
        };
        let mut place = Place::FirstIn(parent);
        for (record, &origin) in records
            .iter()
            .zip(&self.matching.origins[spare.nodes.len()..])
        {
            let node = match origin {
                Origin::New => scene.add(place, record.to_node())?,
                Origin::Moved(old) | Origin::InOrder(old) => {
                    let node = current.nodes[old];
                    if origin == Origin::Moved(old) || scene.parent(node)? != Some(parent) {
                        scene.move_to(node, place)?;
                    }
                    edit(scene, node, &self.records[old], record)?;
                    node
                }
            };
            spare.nodes.push(node);
            place = Place::After(node);
        }
        spare.runs.push(Run {
            node: parent,
            scissor,
            end: spare.nodes.len(),
        });
        Ok(())
    }
}

/// Turns the node of `old` into that of `new` by the edit that is cheapest to commit.
fn edit(scene: &mut Scene, node: NodeId, old: &Record, new: &Record) -> Result<(), Error> {
    let looks = |record: &Record| {
        (
            record.rect,
            record.radii,
            record.layer,
            record.flags & !Record::SCISSORED,
        )
    };
    if looks(old) != looks(new) {
        scene.set(node, new.to_node())
    } else if old.transform[..4] != new.transform[..4] {
        scene.set_transform(node, Transform::affine(new.transform))
    } else if old.transform != new.transform {
        scene.set_position(node, [new.transform[4], new.transform[5]])
    } else {
        Ok(())
    }
}
