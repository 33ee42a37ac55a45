//! Random layouts that use everything the stock backend reads, under random edits.

use bevy_camera::visibility::Visibility;
use bevy_camera::{Camera, Viewport};
use bevy_ecs::prelude::*;
use bevy_math::{Rot2, UVec2, Vec2};
use bevy_picking::Pickable;
use bevy_picking::pointer::PointerId;
use bevy_text::TextSpan;
use bevy_ui::prelude::*;
use bevy_ui::{ComputedUiTargetCamera, UiGlobalTransform};
use bevy_window::Window;
use fastrand::Rng;

use crate::headless::{self, SCREEN};
use crate::rig::Rig;

const POINTERS: u64 = 64;

/// What has been spawned, and the source of what comes next.
struct Layout {
    rng: Rng,
    scale_factor: f32,
    /// Each with its window.
    cameras: Vec<(Entity, Entity)>,
    /// A node comes after its parent.
    nodes: Vec<Entity>,
    pointers: Vec<Entity>,
}

impl Layout {
    fn new(world: &mut World, window: Entity, seed: u64) -> Self {
        let scale_factor = [1.0, 1.5, 2.0][seed as usize % 3];
        let other_window = world.spawn(Window::default()).id();
        let cameras = [window, window, other_window].map(|window| {
            (
                world
                    .spawn((headless::camera(window, scale_factor), UiPickingCamera))
                    .id(),
                window,
            )
        });
        let pointers = (0..POINTERS)
            .map(|id| world.spawn(PointerId::Touch(id)).id())
            .collect();
        let mut layout = Self {
            rng: Rng::with_seed(seed),
            scale_factor,
            cameras: cameras.into(),
            nodes: Vec::new(),
            pointers,
        };
        (0..4).for_each(|_| layout.edit_camera(world));
        (0..150).for_each(|_| layout.spawn(world));
        layout
    }

    fn one_in(&mut self, n: u32) -> bool {
        self.rng.u32(..n) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn length(&mut self, min: i32, max: i32) -> Val {
        px(self.rng.i32(min..=max))
    }

    fn style(&mut self) -> Node {
        let axes = [
            OverflowAxis::Visible,
            OverflowAxis::Visible,
            OverflowAxis::Clip,
            OverflowAxis::Scroll,
        ];
        let visual_box = self.pick(&[
            VisualBox::BorderBox,
            VisualBox::PaddingBox,
            VisualBox::ContentBox,
        ]);
        let [a, b, c, d] = [(); 4].map(|()| {
            if self.one_in(2) {
                self.length(0, 120)
            } else {
                px(0)
            }
        });
        Node {
            display: if self.one_in(40) {
                Display::None
            } else {
                Display::Flex
            },
            position_type: self.pick(&[PositionType::Absolute, PositionType::Relative]),
            left: self.length(-40, 200),
            top: self.length(-40, 120),
            width: if self.one_in(30) {
                px(0)
            } else {
                self.length(20, 400)
            },
            height: self.length(20, 300),
            border: UiRect::all(self.length(0, 8)),
            padding: UiRect::all(self.length(0, 8)),
            border_radius: BorderRadius::new(a, b, c, d),
            overflow: Overflow {
                x: self.pick(&axes),
                y: self.pick(&axes),
            },
            overflow_clip_margin: OverflowClipMargin {
                visual_box,
                margin: self.pick(&[0.0, 12.0]),
            },
            ..Default::default()
        }
    }

    fn transform(&mut self) -> UiTransform {
        let scales = [1.0, 1.0, 1.0, 1.0, 1.0, 0.5, 1.7, -1.0];
        UiTransform {
            translation: Val2::new(self.length(-30, 30), self.length(-30, 30)),
            rotation: Rot2::degrees(self.pick(&[0.0, 0.0, 0.0, 90.0, 17.0, -130.0])),
            scale: Vec2::new(
                if self.one_in(60) {
                    0.0
                } else {
                    self.pick(&scales)
                },
                self.pick(&scales),
            ),
        }
    }

    fn spawn(&mut self, world: &mut World) {
        let mut node = world.spawn((self.style(), self.transform()));
        if self.nodes.is_empty() || self.one_in(7) {
            node.insert(UiTargetCamera(self.pick(&self.cameras.clone()).0));
        } else {
            node.insert(ChildOf(self.nodes[self.rng.usize(..self.nodes.len())]));
        }
        if self.one_in(6) {
            node.insert(Text::new("Some text, "))
                .with_child((TextSpan::new("and a span\nof it"), Pickable::default()));
        }
        if !self.one_in(3) {
            node.insert(Pickable {
                should_block_lower: self.one_in(4),
                is_hoverable: self.rng.bool(),
            });
        }
        let node = node.id();
        self.nodes.push(node);
        self.edit_node(world, node);
    }

    fn edit_node(&mut self, world: &mut World, node: Entity) {
        let mut node = world.entity_mut(node);
        match self.rng.u8(..12) {
            0 => node.insert(self.style()),
            1 | 2 => node.insert(self.transform()),
            3 => node.insert(self.pick(&[
                Visibility::Hidden,
                Visibility::Visible,
                Visibility::Inherited,
            ])),
            4 => node.insert(ZIndex(self.rng.i32(-2..3))),
            5 => node.insert(GlobalZIndex(self.rng.i32(-2..3))),
            6 => node.insert(OverrideClip),
            7 => node.remove::<(OverrideClip, Pickable, GlobalZIndex)>(),
            8 => node.insert(Pickable::IGNORE),
            9 => node.insert(ScrollPosition(
                Vec2::new(self.rng.f32(), self.rng.f32()) * 80.0,
            )),
            // Layout passes a new radius on without marking anything as changed.
            _ => {
                node.get_mut::<Node>().unwrap().border_radius =
                    BorderRadius::all(self.length(0, 200));
                &mut node
            }
        };
    }

    fn edit_camera(&mut self, world: &mut World) {
        let mut camera = world.entity_mut(self.pick(&self.cameras.clone()).0);
        if self.one_in(4) {
            camera.remove::<UiPickingCamera>();
        } else {
            camera.insert(UiPickingCamera);
        }
        let physical_position = UVec2::new(self.rng.u32(..400), self.rng.u32(..300));
        let physical_size = UVec2::new(self.rng.u32(300..1500), self.rng.u32(300..700));
        let mut camera = camera.get_mut::<Camera>().unwrap();
        camera.order = self.rng.isize(-2..3);
        camera.viewport = self.rng.bool().then(|| Viewport {
            physical_position,
            physical_size,
            ..Default::default()
        });
    }

    fn edit(&mut self, world: &mut World) {
        let index = self.rng.usize(1..self.nodes.len());
        let node = self.nodes[index];
        match self.rng.u8(..24) {
            0..=3 => self.spawn(world),
            4 if self.nodes.len() > 100 && index > 50 => {
                world.despawn(node);
                self.nodes.retain(|&node| world.get_entity(node).is_ok());
            }
            5 | 6 => drop(
                world
                    .entity_mut(node)
                    .insert(ChildOf(self.nodes[self.rng.usize(..index)])),
            ),
            7 => self.edit_camera(world),
            8 => world.resource_mut::<UiPickingSettings>().require_markers = self.one_in(3),
            9 => world.resource_mut::<UiScale>().0 = self.pick(&[1.0, 0.75, 1.25]),
            _ => self.edit_node(world, node),
        }
    }

    /// Puts most pointers in a node, many of them on its edges and corners, and the rest anywhere.
    fn aim(&mut self, world: &mut World) {
        for pointer in self.pointers.clone() {
            let node = world.entity(self.nodes[self.rng.usize(..self.nodes.len())]);
            let camera = node
                .get::<ComputedUiTargetCamera>()
                .and_then(ComputedUiTargetCamera::get);
            let (camera, window) = *self
                .cameras
                .iter()
                .find(|pair| Some(pair.0) == camera)
                .unwrap_or(&self.cameras[0]);
            let viewport = world
                .get::<Camera>(camera)
                .unwrap()
                .physical_viewport_rect()
                .unwrap();

            let fraction = Vec2::from([(); 2].map(|()| {
                let anywhere = self.rng.f32() - 0.5;
                self.pick(&[
                    -0.5, 0.5, -0.499_999, 0.499_999, -0.45, anywhere, anywhere, anywhere,
                ])
            }));
            let local = fraction * node.get::<ComputedNode>().unwrap().size;
            let in_node = node
                .get::<UiGlobalTransform>()
                .unwrap()
                .transform_point2(local)
                + viewport.min.as_vec2();
            let at = if self.one_in(8) {
                (fraction + 0.5) * SCREEN.as_vec2()
            } else {
                in_node
            };
            world
                .entity_mut(pointer)
                .insert(headless::location(window, at / self.scale_factor));
        }
    }
}

#[test]
fn reports_equal_the_stock_backends_under_random_edits() {
    let (mut asked, mut reported, mut stacks, mut spans, mut shared) = (0, 0, 0, 0, 0);
    for seed in 0..24 {
        println!("seed {seed}");
        let mut rig = Rig::new();
        let window = rig.window;
        let mut layout = Layout::new(rig.world(), window, seed);
        for _ in 0..40 {
            (0..4).for_each(|_| layout.edit(rig.world()));
            layout.aim(rig.world());
            let reports = rig.frame();
            let is_span = |entity| rig.app.world().get::<TextSpan>(entity).is_some();
            asked += POINTERS;
            reported += reports.chunk_by(|a, b| a.0 == b.0).count() as u64;
            stacks += reports.iter().filter(|report| report.2.len() > 2).count();
            spans += reports
                .iter()
                .flat_map(|report| &report.2)
                .filter(|pick| is_span(pick.0))
                .count();
            shared += reports
                .windows(2)
                .filter(|pair| pair[0].0 == pair[1].0)
                .count();
        }
    }
    println!(
        "{asked} pointers, {reported} with hits, {stacks} stacks, {spans} spans, {shared} under two cameras"
    );
    assert!(
        (asked / 4..asked * 9 / 10).contains(&reported),
        "there must be plenty of both hits and misses"
    );
    assert!(stacks > 500 && spans > 100 && shared > 500);
}
