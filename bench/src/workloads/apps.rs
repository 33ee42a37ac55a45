//! What applications do in a frame, with default nodes and one mouse. The rival is what an engine
//! has already: a walk down its tree, with no index.

use std::hint::black_box;

use hitlane::{Error, Node, NodeId, Place, Query, Scene, Transform};
use hitlane_bench::Random;
use hitlane_bench::scenes::Subject;

use crate::Outcome;
use crate::race::{Lap, Pace, Race, Summary};
use crate::report::Row;
use crate::runner::Runner;

/// The frames in a lap.
const FRAMES: usize = 64;

/// A container's position and scale in a frame.
type Pose = fn(f32) -> ([f32; 2], f32);

pub(super) fn run_all(runner: &mut Runner) -> Outcome {
    let rows: [(_, [&str; 2], Pose); 4] = [
        ("pan", ["board-2k", "board-100k"], |frame| {
            ([-23.0 * frame, -14.0 * frame], 1.0)
        }),
        ("zoom", ["board-2k", "board-100k"], |frame| {
            ([-23.0 * frame, 0.0], 0.5 + frame / 64.0)
        }),
        ("wheel", ["list-200", "list-10k"], |frame| {
            ([0.0, -97.0 * frame], 1.0)
        }),
        ("transition", ["ui-300", "ui-3k"], |frame| {
            ([4.0 * frame, 0.0], 1.0 - frame / 512.0)
        }),
    ];
    for (workload, scenes, pose) in rows {
        runner.measure(workload, &scenes, |subject, pace| {
            move_container(pose, subject, pace)
        })?;
    }
    runner.measure("relayout", &["ui-300", "ui-3k"], relayout)?;
    runner.measure("rebuild", &["ui-300", "ui-3k"], rebuild)
}

/// Moves the root's only child, or else the whole screen under a new root.
fn move_container(pose: Pose, subject: &Subject, pace: Pace) -> Outcome<Row> {
    let mut scene = subject.scene.clone();
    let mut root = scene.roots().next().ok_or("an empty scene")?;
    let children: Vec<_> = scene.children(root)?.collect();
    let container = match children[..] {
        [only] => only,
        _ => {
            let screen = std::mem::replace(&mut root, scene.add(Place::Root, Node::default())?);
            scene.move_to(screen, root).map(|()| screen)?
        }
    };
    let mut walk = TreeWalk::of(&scene)?;
    let mut query = Query::new();
    let own = |frame, point| {
        let ([x, y], scale) = pose(frame);
        scene.set_transform(container, Transform::affine([scale, 0.0, 0.0, scale, x, y]))?;
        Ok(query.top(&scene.commit(), point).map(|hit| hit.node))
    };
    let walked = |frame, point| {
        let widget = &mut walk.0[container.index()];
        (widget.position, widget.scale) = pose(frame);
        walk.top(root, point)
    };
    compare(subject, pace, own, walked)
}

/// A window is being resized, so every node gets a new place and size.
fn relayout(subject: &Subject, pace: Pace) -> Outcome<Row> {
    let (mut scene, mut walk) = (subject.scene.clone(), TreeWalk::of(&subject.scene)?);
    let home = |id| Ok((id, scene.position(id)?, scene.size(id)?));
    let homes: Vec<_> = scene.nodes().map(home).collect::<Result<_, Error>>()?;
    let laid_out = |frame: f32| {
        let squeeze = move |[x, y]: [f32; 2]| [x * (1.0 - frame / 512.0), y];
        (homes.iter()).map(move |&(id, position, size)| (id, squeeze(position), squeeze(size)))
    };
    let mut query = Query::new();
    let own = |frame, point| {
        for (id, position, size) in laid_out(frame) {
            scene.set_position(id, position)?;
            scene.set_size(id, size)?;
        }
        Ok(query.top(&scene.commit(), point).map(|hit| hit.node))
    };
    let walked = |frame, point| {
        for (id, position, [width, height]) in laid_out(frame) {
            let widget = &mut walk.0[id.index()];
            (widget.position, widget.rect) = (position, [0.0, 0.0, width, height]);
        }
        walk.top(homes[0].0, point)
    };
    compare(subject, pace, own, walked)
}

/// The screen is built, asked once and thrown away, as in a declarative UI.
fn rebuild(subject: &Subject, pace: Pace) -> Outcome<Row> {
    let model = &subject.scene;
    let describe = |id| Ok((id, model.parent(id)?, model.node(id)?));
    let nodes: Vec<_> = model.nodes().map(describe).collect::<Result<_, Error>>()?;
    let (mut scene, mut walk) = (Scene::new(model.displays()[0])?, TreeWalk::of(model)?);
    let root = scene.add(Place::Root, Node::default())?;
    let (mut query, mut copies) = (Query::new(), vec![root; walk.0.len()]);
    let own = |_, point| {
        for (id, parent, node) in &nodes {
            let parent = parent.map_or(root, |parent| copies[parent.index()]);
            copies[id.index()] = scene.add(parent, node.clone().with_user(id.to_bits()))?;
        }
        let top = query.top(&scene.commit(), point);
        scene.remove(copies[nodes[0].0.index()])?;
        Ok(top.and_then(|hit| NodeId::from_bits(hit.user)))
    };
    let walked = |_, point| {
        walk.0.clear();
        (nodes.iter()).for_each(|(id, parent, node)| walk.add(*id, *parent, node));
        walk.top(nodes[0].0, point)
    };
    compare(subject, pace, own, walked)
}

/// Each side plays a frame, by its number, and says what is under its point.
fn compare(
    subject: &Subject,
    pace: Pace,
    mut own: impl FnMut(f32, [f32; 2]) -> Result<Option<NodeId>, Error>,
    mut walked: impl FnMut(f32, [f32; 2]) -> Option<NodeId>,
) -> Outcome<Row> {
    let points = Random::seeded(2).points(subject.aim, FRAMES);
    let frames = || (0_u8..).map(f32::from).zip(points.iter().copied());
    for (frame, point) in frames() {
        if own(frame, point)? != walked(frame, point) {
            return Err("the tree walk disagrees with hitlane".into());
        }
    }
    let mut race = Race::default();
    race.enter("hitlane", || {
        Lap::time(FRAMES, || {
            frames().for_each(|(frame, point)| _ = black_box(own(frame, point)))
        })
    });
    race.enter("tree walk", || {
        Lap::time(FRAMES, || {
            frames().for_each(|(frame, point)| _ = black_box(walked(frame, point)))
        })
    });
    Ok(race.run(pace, Summary::Mean).faster_than("tree walk", None))
}

/// These scenes turn nothing, which spares the walk a matrix.
#[derive(Clone, Default)]
struct Widget {
    position: [f32; 2],
    scale: f32,
    rect: [f32; 4],
    children: Vec<NodeId>,
    has_graphic: bool,
    clips: bool,
}

/// Widgets by their handles' indexes.
struct TreeWalk(Vec<Widget>);

impl TreeWalk {
    fn of(scene: &Scene) -> Outcome<Self> {
        let mut walk = Self(Vec::new());
        for id in scene.nodes() {
            walk.add(id, scene.parent(id)?, &scene.node(id)?);
        }
        Ok(walk)
    }

    fn add(&mut self, id: NodeId, parent: Option<NodeId>, node: &Node) {
        let ([x, y, _], widgets) = (node.transform.position(), &mut self.0);
        widgets.resize(widgets.len().max(id.index() + 1), Widget::default());
        widgets[id.index()] = Widget {
            position: [x, y],
            scale: 1.0,
            rect: node.rect(),
            children: Vec::new(),
            has_graphic: node.graphic.is_some(),
            clips: node.clip.is_some(),
        };
        if let Some(parent) = parent {
            widgets[parent.index()].children.push(id);
        }
    }

    fn top(&self, id: NodeId, point: [f32; 2]) -> Option<NodeId> {
        let widget = &self.0[id.index()];
        let [x, y] = [0, 1].map(|axis| (point[axis] - widget.position[axis]) / widget.scale);
        let [left, top, right, bottom] = widget.rect;
        let is_inside = (left <= x) & (x <= right) & (top <= y) & (y <= bottom);
        if widget.clips && !is_inside {
            return None;
        }
        let above = widget
            .children
            .iter()
            .rev()
            .find_map(|&child| self.top(child, [x, y]));
        above.or((widget.has_graphic && is_inside).then_some(id))
    }
}
