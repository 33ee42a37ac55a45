//! The flat feed: a list of placed graphics in, the fewest scene edits out.
//!
//! Under the canvas there is one node for each run of records with equal scissors, which carries
//! the clip, and under each of those one node for each record. An update is planned and checked in
//! full before its first edit.

mod matching;
mod record;
mod scan;

use crate::scene::{FeedUpdate, Scene};
use crate::store::{Slot, same_bits};
use crate::types::{Error, MAX_NESTING, MAX_NODES, NONE, NodeId, Place, Transform};
use matching::{Matching, Move, Origin};
pub use record::Record;
use record::{Frame, run_node};
pub use scan::RecordHit;

/// Mirrors a draw list into a canvas, for hosts that have their own transforms and order and want
/// no tree.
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
/// A record keeps its node for as long as its [`user`](Record::user) value is in the list, wherever
/// it moves to. The nodes belong to the feed: read them, but do not edit, move or remove them. To
/// undo by cloning, clone the feed with its scene: it refuses a clone that lacks its last update.
#[derive(Clone, Debug)]
pub struct Feed {
    canvas: NodeId,
    last_update: Option<FeedUpdate>,
    records: Vec<Record>,
    current: Mirror,
    /// The mirror before last, kept for its memory.
    spare: Mirror,
    matching: Matching,
    /// Whether every record that continues an old one has that one's scissor.
    keeps_scissors: bool,
    /// Whether the runs hold no nodes of the host's.
    is_alone: bool,
    /// For each new run: one past its last record, and the old run whose node it takes over.
    new_runs: Vec<(usize, Option<usize>)>,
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

impl Feed {
    /// An empty feed into `canvas`: a root of any mode, or any other node, whose space the records
    /// are placed in. They lie below the children that it already has.
    pub fn new(canvas: NodeId) -> Self {
        Self {
            canvas,
            last_update: None,
            records: Vec::new(),
            current: Mirror::default(),
            spare: Mirror::default(),
            matching: Matching::default(),
            keeps_scissors: true,
            is_alone: true,
            new_runs: Vec::new(),
        }
    }

    /// The node of each record of the last list.
    pub fn nodes(&self) -> &[NodeId] {
        &self.current.nodes
    }

    /// Replaces the list with `records`, from the bottom one to the top one. An empty list removes
    /// the feed's nodes.
    ///
    /// Only what differs is edited, so call it every frame if that is convenient. It allocates
    /// nothing once it has seen lists and changes of this size. On an error neither the scene nor
    /// the feed has changed.
    pub fn update(&mut self, scene: &mut Scene, records: &[Record]) -> Result<(), Error> {
        scene.tree.find(self.canvas)?;
        if self.last_update.is_some_and(|it| !scene.lineage.holds(it)) {
            return Err(Error::OtherHistory);
        }
        self.is_alone = self
            .check_nodes(scene)
            .ok_or(Error::Stale { kind: "node" })?;
        self.apply(scene, records)?;
        self.last_update = Some(scene.lineage.next_update());
        Ok(())
    }

    fn apply(&mut self, scene: &mut Scene, records: &[Record]) -> Result<(), Error> {
        let head = self.matching.match_head(&self.records, records);
        let keeps_order = head == records.len() && head == self.records.len();
        if !keeps_order {
            if records.len() > MAX_NODES {
                return Err(Error::TooManyNodes);
            }
            self.matching.match_rest(&self.records, records, head);
        }
        self.keeps_scissors = self.validate_changes(records)?;
        if keeps_order && self.keeps_scissors {
            self.apply_moves(scene);
            for &(index, _) in &self.matching.changed {
                let (old, new) = (&mut self.records[index as usize], &records[index as usize]);
                edit(scene, self.current.nodes[index as usize], old, new)?;
                *old = *new;
            }
            return Ok(());
        }
        if keeps_order {
            self.matching.match_rest(&self.records, records, head);
        }
        self.rearrange(scene, records)
    }

    /// With every node where the feed left it, no later edit can fail on a handle. Says whether the
    /// host has put no nodes of its own among them.
    fn check_nodes(&self, scene: &Scene) -> Option<bool> {
        let slots = &scene.tree.slots[..];
        let find = |parent: NodeId, node: NodeId| {
            let is_in = |it: &&Slot| (it.id == node) & (it.parent as usize == parent.index());
            slots.get(node.index()).filter(is_in)
        };
        let mut is_alone = true;
        for (run, range) in self.current.ranges() {
            let mut next = find(self.canvas, run.node)?.first_child;
            for &node in &self.current.nodes[range] {
                is_alone &= next as usize == node.index();
                next = find(run.node, node)?.next_sibling;
            }
            is_alone &= next == NONE;
        }
        Some(is_alone)
    }

    /// Reports the first record that is not valid. Says whether all that have changed keep their
    /// scissors.
    fn validate_changes(&self, records: &[Record]) -> Result<bool, Error> {
        let mut keeps_scissors = true;
        for &(index, old) in &self.matching.changed {
            let record = &records[index as usize];
            if record.validate().is_err() {
                Record::validate_all(records)?;
            }
            keeps_scissors &= self
                .records
                .get(old as usize)
                .is_none_or(|old| old.active_scissor() == record.active_scissor());
        }
        Ok(keeps_scissors)
    }

    fn apply_moves(&mut self, scene: &mut Scene) {
        for &Move {
            old,
            position,
            rect,
        } in &self.matching.moves
        {
            let index = self.current.nodes[old as usize].index() as u32;
            let record = &mut self.records[old as usize];
            if !same_bits(record.rect, rect) {
                record.rect = rect;
                Frame::of(rect).give_to(&mut scene.tree, index);
            }
            let [.., x, y] = &mut record.transform;
            if !same_bits([*x, *y], position) {
                [*x, *y] = position;
                scene.tree.set_position(index, position);
            }
        }
    }

    /// How many records from `start` are sure to follow one another in one old run, and keep their
    /// scissor. It is at least 1, and spares a long list with one edit a look at every record.
    #[inline]
    fn unbroken_from(&self, start: usize) -> usize {
        let Matching {
            middle, origins, ..
        } = &self.matching;
        match origins[start] {
            Origin::InOrder(old) if self.keeps_scissors && !middle.contains(&start) => {
                let end = if start < middle.start {
                    middle.start
                } else {
                    origins.len()
                };
                let runs = &self.current.runs;
                let run = runs.partition_point(|run| run.end <= old as usize);
                (end - start).min(runs[run].end - old as usize)
            }
            _ => 1,
        }
    }

    fn rearrange(&mut self, scene: &mut Scene, records: &[Record]) -> Result<(), Error> {
        self.plan_runs(records);
        self.check_limits(scene)?;

        for &old in &self.matching.dropped {
            scene.remove(self.current.nodes[old as usize])?;
        }
        self.apply_moves(scene);
        for &(index, old) in self
            .matching
            .changed
            .iter()
            .filter(|&&(_, old)| old != NONE)
        {
            edit(
                scene,
                self.current.nodes[old as usize],
                &self.records[old as usize],
                &records[index as usize],
            )?;
        }
        let mut placed = std::mem::take(&mut self.spare);
        placed.nodes.clear();
        placed.runs.clear();
        for &(end, _) in &self.new_runs {
            self.place_run(scene, &records[placed.nodes.len()..end], &mut placed)?;
        }
        let mut inherited = self
            .new_runs
            .iter()
            .filter_map(|&(_, heir)| heir)
            .peekable();
        for (index, run) in self.current.runs.iter().enumerate() {
            if inherited.next_if_eq(&index).is_none() {
                scene.remove(run.node)?;
            }
        }
        self.spare = std::mem::replace(&mut self.current, placed);
        if self.matching.is_shuffled {
            self.put_runs_in_order(scene)?;
        }
        records.clone_into(&mut self.records);
        Ok(())
    }

    /// A new run takes over the node of the first old run that is still free and that one of its
    /// unmoved records is in. Those come in their old order, so a run's node never has to move.
    /// After a shuffle any old run will do.
    fn plan_runs(&mut self, records: &[Record]) {
        self.new_runs.clear();
        let old_runs = &self.current.runs;
        let mut start = 0;
        let mut first_free = 0;
        while let Some(first) = records.get(start) {
            let mut end = start;
            while records
                .get(end)
                .is_some_and(|it| it.active_scissor() == first.active_scissor())
            {
                end += self.unbroken_from(end);
            }
            let heir = if self.matching.is_shuffled {
                Some(self.new_runs.len()).filter(|&nth| nth < old_runs.len())
            } else {
                self.matching.origins[start..end]
                    .iter()
                    .find_map(|origin| match *origin {
                        Origin::InOrder(old) if old as usize >= first_free => {
                            Some(old_runs.partition_point(|run| run.end <= old as usize))
                        }
                        _ => None,
                    })
            };
            first_free = heir.map_or(first_free, |heir| old_runs[heir].end);
            self.new_runs.push((end, heir));
            start = end;
        }
    }

    fn check_limits(&self, scene: &Scene) -> Result<(), Error> {
        let new_runs = self
            .new_runs
            .iter()
            .filter(|(_, heir)| heir.is_none())
            .count();
        let new_records = self
            .matching
            .changed
            .iter()
            .filter(|&&(_, old)| old == NONE)
            .count();
        if scene.len() - self.matching.dropped.len() + new_runs + new_records > MAX_NODES {
            return Err(Error::TooManyNodes);
        }
        let level = usize::from(scene.tree.spec(self.canvas.index() as u32).level);
        if new_runs > 0 && level + 2 > MAX_NESTING {
            Err(Error::TooDeep)
        } else {
            Ok(())
        }
    }

    /// Puts the next run and its records in the scene and in `placed`. Whatever is new or has moved
    /// goes straight after its predecessor, which leaves it in order with all that stays. After a
    /// shuffle, the order is left for later.
    fn place_run(
        &self,
        scene: &mut Scene,
        records: &[Record],
        placed: &mut Mirror,
    ) -> Result<(), Error> {
        let Self {
            current, matching, ..
        } = self;
        let scissor = records[0].active_scissor();
        let heir = self.new_runs[placed.runs.len()].1;
        let parent = match heir.map(|heir| current.runs[heir]) {
            Some(old) if old.scissor == scissor => old.node,
            Some(old) => scene.set(old.node, run_node(scissor)).map(|()| old.node)?,
            None => {
                let place = placed
                    .runs
                    .last()
                    .map_or(Place::FirstIn(self.canvas), |run| Place::After(run.node));
                scene.add(place, run_node(scissor))?
            }
        };
        // The old records whose nodes are under `parent` already.
        let own = heir.map_or(0..0, |heir| current.range(heir));
        let start = placed.nodes.len();
        while placed.nodes.len() < start + records.len() {
            let nth = placed.nodes.len() - start;
            let origin = matching.origins[start + nth];
            if let Origin::InOrder(old) = origin
                && own.contains(&(old as usize))
            {
                let count = self.unbroken_from(start + nth);
                placed.nodes.extend(&current.nodes[old as usize..][..count]);
                continue;
            }
            let place = || {
                if nth == 0 {
                    Place::FirstIn(parent)
                } else {
                    Place::After(placed.nodes[start + nth - 1])
                }
            };
            let node = match origin {
                Origin::New => scene.add(place(), records[nth].to_node())?,
                Origin::Moved(old) | Origin::InOrder(old) => {
                    let node = current.nodes[old as usize];
                    if !own.contains(&(old as usize))
                        || (origin == Origin::Moved(old) && !matching.is_shuffled)
                    {
                        scene.move_to(node, place())?;
                    }
                    node
                }
            };
            placed.nodes.push(node);
        }
        placed.runs.push(Run {
            node: parent,
            scissor,
            end: placed.nodes.len(),
        });
        Ok(())
    }

    /// Relinks each run whole, which costs less than moving most of its nodes one by one.
    fn put_runs_in_order(&self, scene: &mut Scene) -> Result<(), Error> {
        for (run, range) in self.current.ranges() {
            let parent = run.node.index() as u32;
            let nodes = &self.current.nodes[range];
            if self.is_alone {
                scene
                    .tree
                    .reorder_children(parent, nodes.iter().map(|node| node.index() as u32));
            } else {
                nodes
                    .iter()
                    .try_for_each(|&node| scene.move_to(node, run.node))?;
            }
        }
        Ok(())
    }
}

impl Mirror {
    /// The records of a run.
    fn range(&self, run: usize) -> std::ops::Range<usize> {
        run.checked_sub(1).map_or(0, |before| self.runs[before].end)..self.runs[run].end
    }

    fn ranges(&self) -> impl Iterator<Item = (&Run, std::ops::Range<usize>)> {
        self.runs
            .iter()
            .enumerate()
            .map(|(nth, run)| (run, self.range(nth)))
    }
}

/// Turns the node of `old` into that of `new` by the edits that are cheapest to commit.
#[inline(always)]
fn edit(scene: &mut Scene, node: NodeId, old: &Record, new: &Record) -> Result<(), Error> {
    let looks = |record: &Record| {
        (
            record.radii,
            record.layer,
            record.flags & !(Record::SCISSORED | Record::HIDDEN),
        )
    };
    if looks(old) != looks(new) {
        return scene.set(node, new.to_node());
    }
    let index = node.index() as u32;
    if old.rect != new.rect {
        Frame::of(new.rect).give_to(&mut scene.tree, index);
    }
    if old.transform[..4] != new.transform[..4] {
        scene
            .tree
            .set_transform(index, &Transform::affine(new.transform));
    } else if old.transform[4..] != new.transform[4..] {
        scene
            .tree
            .set_position(index, [new.transform[4], new.transform[5]]);
    }
    scene
        .tree
        .set_active(index, new.flags & Record::HIDDEN == 0);
    Ok(())
}
