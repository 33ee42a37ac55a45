//! Pointers and rays, aimed where a wrong rounding would show.

use hitlane::{NodeId, Pointer, Query, Ray, Scene, Take, View};

use super::Sample;
use crate::choices::Choices;

const WILD: [f32; 9] = [
    f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::MAX,
    f32::MIN,
    1e-45,
    -0.0,
    4e4,
    3e9,
];

/// Questions to put to a scene.
#[derive(Clone, Debug)]
pub struct Probes {
    /// On edges and corners and one step of `f32` to each side, along scanlines, anywhere, and not
    /// finite.
    pub pointers: Vec<Pointer>,
    /// A quarter as many, aimed likewise.
    pub rays: Vec<Ray>,
    /// The layer mask to ask with.
    pub layers: u32,
}

impl Sample {
    /// Commits the scene, and aims `count` pointers at it.
    pub fn probes(&mut self, count: usize) -> Probes {
        Probes::aimed_at(&mut self.scene, &mut self.aim, count)
    }

    /// Commits the scene, and gives `rows` scanlines of `length` pixels, each through an aimed
    /// pointer.
    pub fn scanlines(&mut self, rows: usize, length: usize) -> Probes {
        let Probes {
            pointers, layers, ..
        } = self.probes(rows);
        let pointers = pointers
            .into_iter()
            .flat_map(|pointer| scanline(pointer, length, &mut self.aim))
            .collect();
        Probes {
            pointers,
            rays: Vec::new(),
            layers,
        }
    }
}

impl Probes {
    /// Commits any scene, and aims `count` pointers at it.
    pub fn aimed_at(scene: &mut Scene, choices: &mut Choices, count: usize) -> Self {
        scene.commit();
        let view = scene.view().unwrap();
        let mut aim = Aim {
            scene,
            view,
            nodes: scene.nodes().collect(),
            choices,
        };
        let mut pointers = Vec::new();
        while pointers.len() < count {
            let pointer = aim.pointer();
            // Neighbours share a tile of the grid, and are tested as a packet.
            let run = if aim.choices.chance(3) {
                aim.choices.between(8, 33)
            } else {
                1
            };
            pointers.extend(scanline(pointer, run, aim.choices));
        }
        pointers.truncate(count);
        let rays = (0..count / 4).map(|_| aim.ray()).collect();
        let layers = if choices.chance(25) {
            choices.pick(&[1, !1, !2, 1 << 31 | 1 << 16 | 1, 0])
        } else {
            u32::MAX
        };
        Self {
            pointers,
            rays,
            layers,
        }
    }
}

/// A line of pixels that has `pointer` somewhere in it. Most are rows; some slope, and some have
/// points out of line.
fn scanline(pointer: Pointer, length: usize, choices: &mut Choices) -> Vec<Pointer> {
    let slopes = [
        [0.0, 1.0],
        [-1.0, 0.0],
        [0.5, 0.5],
        [0.5, -0.5],
        [-0.5, 0.5],
    ];
    let step = if choices.chance(40) {
        choices.pick(&slopes)
    } else {
        [1.0, 0.0]
    };
    let (own_place, strays) = (choices.below(length), choices.pick(&[0, 0, 6]));
    let along = |place| {
        let mut at =
            [0, 1].map(|axis| pointer.at[axis] + (place as f32 - own_place as f32) * step[axis]);
        if choices.chance(strays) {
            at[choices.below(2)] += choices.pick(&[-40.0, 40.0, -5.0, 5.0, f32::NAN]);
        }
        if place == own_place {
            pointer
        } else {
            Pointer::new(at).with_display(pointer.display)
        }
    };
    (0..length).map(along).collect()
}

struct Aim<'a> {
    scene: &'a Scene,
    view: View<'a>,
    nodes: Vec<NodeId>,
    choices: &'a mut Choices,
}

impl Aim<'_> {
    fn pointer(&mut self) -> Pointer {
        let camera = self.choices.any(self.scene.cameras());
        let view = camera.map_or(self.view.clone(), |(id, _)| self.view.through(id));
        let aimed = self
            .spot()
            .and_then(|(node, local)| view.screen_point(node, local));
        let mut pointer = aimed
            .filter(|_| self.choices.chance(75))
            .unwrap_or_else(|| self.anywhere());
        pointer.at = pointer.at.map(|value| self.nudge(value));
        if self.choices.chance(3) {
            pointer.at[self.choices.below(2)] = self.choices.pick(&WILD);
        }
        if self.choices.chance(10) {
            let mut query = Query::new();
            query.may_build_grid = false;
            let hit = self
                .choices
                .any(query.hits(&self.view, pointer, Take::All).to_vec());
            pointer.blocked_at = self.limit(hit.map_or(10.0, |hit| hit.distance));
        }
        pointer
    }

    fn anywhere(&mut self) -> Pointer {
        let displays = self.scene.displays();
        let display = if self.choices.chance(15) {
            self.choices.below(displays.len() + 1)
        } else {
            0
        };
        let at = displays.get(display).unwrap_or(&displays[0]).map(|side| {
            match self.choices.below(10) {
                0 => self.choices.pick(&[0.0, side]),
                // The likely borders of tiles.
                1 | 2 => (self.choices.float(0.0, side) / 16.0).round() * 16.0,
                _ => self.choices.float(-0.02 * side, 1.02 * side),
            }
        });
        Pointer::new(at).with_display(display as u32)
    }

    fn ray(&mut self) -> Ray {
        let aimed = self
            .spot()
            .and_then(|(node, local)| Some(self.view.plane_at(node, local)?.point(local)));
        let blocker = self
            .choices
            .any(self.scene.blockers())
            .map(|(_, blocker)| blocker.position);
        let target = aimed.unwrap_or_default();
        let origin = match self.choices.below(8) {
            0 => blocker.unwrap_or_default(),
            1 | 2 => [
                target[0],
                target[1],
                target[2] - self.choices.pick(&[10.0, -10.0, 0.0]),
            ],
            _ => [
                self.choices.float(-8.0, 8.0),
                self.choices.float(-8.0, 8.0),
                self.choices.float(-14.0, 4.0),
            ],
        };
        let length = self.choices.pick(&[1.0, 1.0, 1.0, 0.1, 7.0, 1e-25, 1e25]);
        let mut ray = Ray::new(
            origin,
            std::array::from_fn(|axis| (target[axis] - origin[axis]) * length),
        );
        if self.choices.chance(4) {
            let vector = if self.choices.chance(50) {
                &mut ray.origin
            } else {
                &mut ray.direction
            };
            vector[self.choices.below(3)] = self.choices.pick(&WILD);
        }
        if self.choices.chance(20) {
            let distance = (0..3)
                .map(|axis| (target[axis] - origin[axis]).powi(2))
                .sum::<f32>()
                .sqrt();
            ray.max_distance = self.limit(distance);
        }
        ray
    }

    /// A node, and a point on the outline or inside of its rect, its hit rect or its clip.
    fn spot(&mut self) -> Option<(NodeId, [f32; 2])> {
        let id = (!self.nodes.is_empty()).then(|| self.choices.pick(&self.nodes))?;
        let node = self.scene.node(id).unwrap();
        let paddings = [
            node.graphic.as_ref().map(|graphic| graphic.padding),
            node.clip.as_ref().map(|clip| clip.padding),
        ];
        let padding = self
            .choices
            .any(paddings.into_iter().flatten())
            .filter(|_| self.choices.chance(80));
        let (rect, padding) = (node.rect(), padding.unwrap_or_default());
        let local = [0, 1].map(|axis| {
            let (min, max) = (
                rect[axis] + padding[axis],
                rect[axis + 2] - padding[axis + 2],
            );
            let inside = self.choices.float(min, max);
            self.choices
                .pick(&[min, max, (min + max) / 2.0, inside, inside])
        });
        Some((id, local))
    }

    fn nudge(&mut self, value: f32) -> f32 {
        self.choices
            .pick(&[value, value, value, value.next_up(), value.next_down()])
    }

    /// A limit on distance that is likely to fall right at `distance`.
    fn limit(&mut self, distance: f32) -> f32 {
        if self.choices.chance(15) {
            self.choices.pick(&WILD)
        } else {
            self.nudge(distance)
        }
    }
}
