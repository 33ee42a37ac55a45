//! Generated scenes, by name.

mod paths;
mod ui;
mod world;

use hitlane::{Clip, Graphic, Node, NodeId, Place, Rotation, Scene, Transform};

use crate::Random;

/// The size of every generated scene's screen.
pub const SCREEN: [f32; 2] = [1920.0, 1080.0];
const WHOLE_SCREEN: [f32; 4] = [0.0, 0.0, SCREEN[0], SCREEN[1]];
const ONE_TILE: [f32; 4] = [644.0, 516.0, 668.0, 540.0];

/// A committed scene without a grid. Batches should query a clone, so that it stays without one.
#[derive(Debug)]
pub struct Subject {
    /// As given to [`generate`](Self::generate), or a file's.
    pub name: String,
    /// The scene itself.
    pub scene: Scene,
    /// How many nodes have a graphic.
    pub graphics: usize,
    /// Where pointers fall, as `[x_min, y_min, x_max, y_max]`.
    pub aim: [f32; 4],
    /// The graphics have no layout: their draw order says nothing of where they are, and they may
    /// move anywhere.
    pub is_scattered: bool,
}

impl Subject {
    /// Commits any scene, to be aimed at all over its first display.
    pub fn new(name: &str, mut scene: Scene) -> Self {
        scene.commit();
        let graphics = scene
            .nodes()
            .filter(|&id| scene.node(id).is_ok_and(|node| node.graphic.is_some()))
            .count();
        let [width, height] = scene.displays()[0];
        Self {
            name: name.to_owned(),
            scene,
            graphics,
            aim: [0.0, 0.0, width, height],
            is_scattered: false,
        }
    }

    /// Makes the scene `KIND-COUNT`, such as `ui-100`, `sprites-10k` or `ui-1M`. `None` for any
    /// other name.
    ///
    /// | kind | scene |
    /// | --- | --- |
    /// | `ui` | windows of panels with clipped lists and grids, about 5 hits a pointer |
    /// | `sprites` | scattered in random draw order, a fifth of them rotated, about 2 hits a pointer |
    /// | `world` | 100 tilted canvases under a perspective camera, and 1,000 blockers |
    /// | `curved` | small curved canvases of ten graphics each, under a perspective camera |
    /// | `wires` | a node graph of stroked curves, with about 5 of their boxes under a pointer |
    /// | `whiteboard` | notes and ellipses on a board far larger than the screen, and three wires in ten |
    /// | `coast` | one filled path of `COUNT` points |
    /// | `list` | a scroll view of `COUNT` rows |
    /// | `board` | shapes on a whiteboard that is larger than the screen, under one node |
    /// | `pile` | a deck of cards in one place, with pointers all over the screen |
    /// | `clips` | each graphic clips the next, which covers it |
    /// | `covered` | wide graphics on a curved canvas, all under one more |
    /// | `stacked` | every graphic covers the screen |
    /// | `one-tile` | sprites within 24 pixels, which is where the pointers are too |
    /// | `outlier` | sprites, one of them a million pixels from the rest |
    /// | `hidden` | `ui-100`, with `COUNT` graphics that have been hidden among its own |
    pub fn generate(name: &str) -> Option<Self> {
        let (kind, count) = name.rsplit_once('-')?;
        let count: usize = count
            .replace('k', "000")
            .replace('M', "000000")
            .parse()
            .ok()
            .filter(|&count| count >= 100)?;
        let mut scene = Scene::new(SCREEN).ok()?;
        let random = &mut Random::seeded(1);
        match kind {
            "ui" => ui::desktop(&mut scene, random, count),
            "sprites" => drop(sprites(&mut scene, random, count, WHOLE_SCREEN)),
            "world" => world::panels_and_blockers(&mut scene, random, count),
            "curved" => world::curved_plates(&mut scene, random, count),
            "wires" => paths::wires(&mut scene, random, count),
            "whiteboard" => paths::whiteboard(&mut scene, random, count),
            "coast" => paths::coast(&mut scene, random, count),
            "list" => ui::scroll_view(&mut scene, count),
            "board" => {
                let side = 100.0 * (count as f32).sqrt();
                cards(&mut scene, random, count, [0.0, 0.0, side, side], 30.0);
            }
            "pile" => cards(
                &mut scene,
                random,
                count,
                [900.0, 500.0, 904.0, 504.0],
                150.0,
            ),
            "clips" => clips(&mut scene, count),
            "covered" => world::covered_curve(&mut scene, count),
            "stacked" => stacked(&mut scene, count),
            "one-tile" => drop(sprites(&mut scene, random, count, ONE_TILE)),
            "outlier" => {
                let sprites = sprites(&mut scene, random, count, WHOLE_SCREEN);
                scene.set_position(sprites[count / 2], [1e6; 2]).ok()?;
            }
            "hidden" => hidden(&mut scene, random, count),
            _ => return None,
        }
        let aim = match kind {
            "one-tile" => ONE_TILE,
            "list" => ui::SCROLL_VIEW,
            _ => WHOLE_SCREEN,
        };
        Some(Self {
            aim,
            is_scattered: matches!(kind, "sprites" | "one-tile" | "outlier"),
            ..Self::new(name, scene)
        })
    }
}

fn graphic(position: [f32; 2], size: [f32; 2]) -> Node {
    Node::new(position, size).with_graphic(Graphic::new())
}

fn add(scene: &mut Scene, place: impl Into<Place>, node: Node) -> NodeId {
    scene.add(place, node).expect("generated nodes are valid")
}

fn sprites(scene: &mut Scene, random: &mut Random, count: usize, area: [f32; 4]) -> Vec<NodeId> {
    const HITS_A_POINTER: f32 = 2.0;
    let side = (HITS_A_POINTER * (area[2] - area[0]) * (area[3] - area[1]) / count as f32).sqrt();
    let root = add(scene, Place::Root, Node::default());
    let sprite = |_| {
        let [x, y] = random.point(area);
        let degrees = if random.below(5) == 0 {
            random.between(0.0, 360.0)
        } else {
            0.0
        };
        let transform = Transform::Parts {
            position: [x, y, 0.0],
            rotation: Rotation::Degrees(degrees),
            scale: [1.0; 3],
        };
        let size = [(); 2].map(|()| side * random.between(0.5, 1.5));
        add(
            scene,
            root,
            graphic([0.0; 2], size)
                .with_pivot([0.5; 2])
                .with_transform(transform),
        )
    };
    (0..count).map(sprite).collect()
}

/// Upright graphics from `least` to 150 pixels a side, under the root's one child.
fn cards(scene: &mut Scene, random: &mut Random, count: usize, area: [f32; 4], least: f32) {
    let root = add(scene, Place::Root, Node::default());
    let content = add(scene, root, Node::default());
    for _ in 0..count {
        let size = random.point([least, least, 150.0, 150.0]);
        add(scene, content, graphic(random.point(area), size));
    }
}

fn stacked(scene: &mut Scene, count: usize) {
    let root = add(scene, Place::Root, Node::default());
    for _ in 0..count {
        add(scene, root, graphic([0.0; 2], SCREEN));
    }
}

fn clips(scene: &mut Scene, count: usize) {
    let node = graphic([0.0; 2], [900.0; 2]).with_clip(Clip::new());
    (0..count).fold(None, |parent, _| Some(add(scene, parent, node.clone())));
}

/// The hidden graphics are committed while active first, since a game hides what it has shown.
fn hidden(scene: &mut Scene, random: &mut Random, count: usize) {
    ui::desktop(scene, random, 100);
    let shown: Vec<NodeId> = scene.nodes().collect();
    let extra = |index| {
        add(
            scene,
            shown[index % shown.len()],
            graphic(random.point([0.0, 0.0, 40.0, 20.0]), [30.0; 2]),
        )
    };
    let extras: Vec<NodeId> = (0..count).map(extra).collect();
    scene.commit();
    for id in extras {
        scene.set_active(id, false).expect("a live node");
    }
}

#[cfg(test)]
mod tests {
    use hitlane::{Hits, Query, Take};

    use super::*;

    #[test]
    fn scenes_have_the_graphics_and_hits_that_they_claim() {
        let claims = [
            ("ui-100", 100, 4.5..5.5),
            ("ui-1k", 1000, 4.5..5.5),
            ("ui-10k", 10_000, 4.5..5.5),
            ("sprites-1k", 1000, 1.5..2.5),
            ("one-tile-1k", 1000, 1.5..2.5),
            ("world-10k", 10_000, 1.0..4.0),
            ("hidden-1k", 1100, 4.5..5.5),
        ];
        for (name, graphics, hits_a_pointer) in claims {
            let (mut subject, mut hits) = (Subject::generate(name).unwrap(), Hits::new());
            Query::new().batch(
                &subject.scene.commit(),
                &Random::seeded(0).points(subject.aim, 1000),
                Take::All,
                &mut hits,
            );
            let mean = hits.iter().flatten().count() as f64 / 1000.0;
            assert_eq!(subject.graphics, graphics, "{name}");
            assert!(
                hits_a_pointer.contains(&mean),
                "{name} has {mean} hits a pointer"
            );
        }
    }
}
