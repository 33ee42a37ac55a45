//! Nodes and their parts.

use hitlane::{
    Blocking, Canvas, CanvasMode, Clip, Filter, Graphic, Group, Image, ImageKind,
    MAX_CANVAS_CAMERAS, Node, Rotation, Scene, Shape, Transform,
};

use super::Style;
use super::draw::{Draw, Feature};

/// How wide a world canvas is, in a world whose cameras stand 10 units from the origin.
const WORLD_CANVAS_SIDE: f32 = 12.0;

impl Draw {
    pub(super) fn root(&mut self, scene: &Scene) -> Node {
        let canvas = self
            .canvas(scene)
            .with_raycaster(self.style == Style::Crowd || !self.chance(4));
        let mut node = Node::new([0.0; 2], self.screen).with_canvas(canvas);
        if matches!(canvas.mode, CanvasMode::World { .. }) {
            let scale = WORLD_CANVAS_SIDE / self.screen[0].max(self.screen[1]);
            let [x, y] = self.numbers(-8.0, -4.0);
            let position = [x, y, self.number(-4.0, 4.0)];
            let tilts = self
                .choices
                .chance(if self.style == Style::Ties { 20 } else { 60 });
            let rotation = if tilts {
                self.tilt()
            } else {
                Rotation::default()
            };
            let depth = self.maybe(20, |draw| draw.number(-2.0, 2.0)).unwrap_or(1.0);
            node.transform = Transform::Parts {
                position,
                rotation,
                scale: [scale, scale, depth * scale],
            };
        } else if self.chance(30) {
            node.transform = self.transform(self.screen.map(|side| side / 4.0));
        } else if self.chance(5) {
            node.canvas = None;
        }
        self.dress(scene, node)
    }

    pub(super) fn child(&mut self, scene: &Scene, parent_size: [f32; 2]) -> Node {
        let room = parent_size.map(|side| side.clamp(16.0, 1e5));
        let (reach, least, most) = match self.style {
            Style::Crowd if !self.choices.chance(2) => (1.0, 0.01, 0.12),
            Style::Flat if self.choices.chance(50) => (1.0, 0.02, 0.3),
            Style::Stacks => (0.15, 0.7, 1.0),
            Style::Ties => (0.25, 0.5, 1.0),
            _ => (0.7, 0.2, 0.9),
        };
        let mut node = Node::new([0.0; 2], self.within(room, least, most));
        node.transform = self.transform(room.map(|side| side * reach));
        if self.uses(Feature::Padding, 20) {
            node.pivot = if self.chance(50) {
                self.numbers(-0.2, 1.0)
            } else {
                [0.5; 2]
            };
        }
        if self.uses(Feature::Switch, 3) {
            node.size[self.below(2)] = self.pick(&[0.0, -10.0]);
        }
        if self.uses(Feature::Canvas, 8) {
            let canvas = self.canvas(scene).with_override_sorting(self.chance(60));
            node.canvas = Some(canvas.with_raycaster(!self.chance(10)));
        }
        if self.uses(Feature::Far, 4) {
            return self.far_node(scene, node);
        }
        self.dress(scene, node)
    }

    /// A node whose rect is about where it was, but whose own coordinates there are large: it has
    /// scrolled far, or counts in a finer unit.
    fn far_node(&mut self, scene: &Scene, mut node: Node) -> Node {
        let mut position = node.transform.position();
        let mut scale = 1.0;
        if self.chance(30) {
            scale = self.pick(&[0.01, 0.0625, 0.06]);
            node.size = node.size.map(|side| side.clamp(-1e5, 1e5) / scale);
        } else {
            let axis = self.below(2);
            let offset = self.pick(&[131_072.0, 4e5, -4e5, -1e7]);
            position[axis] += offset;
            node.pivot[axis] = offset / node.size[axis].max(1.0);
        }
        node.transform = Transform::Parts {
            position,
            rotation: Rotation::default(),
            scale: [scale; 3],
        };
        let scrolls = self.chance(60);
        self.dress(scene, node).with_scrolls(scrolls)
    }

    /// A transform whose position is within about `reach` of the origin.
    pub(super) fn transform(&mut self, reach: [f32; 2]) -> Transform {
        let [x, y] = self.within(reach, -0.125, 0.875);
        let (mut z, mut rotation, mut scale) = (0.0, Rotation::default(), [1.0; 3]);
        if self.uses(Feature::Turn, 20) {
            rotation = self.turn();
        }
        if self.uses(Feature::Tilt, 6) {
            rotation = self.tilt();
        }
        if self.uses(Feature::Lift, 4) {
            z = self.number(-40.0, 40.0);
        }
        if self.uses(Feature::Scale, 20) {
            scale = self.numbers(0.5, 1.5);
            scale[self.below(3)] *= self.pick(&[1.0, 1.0, 1.0, -1.0, -1.0, 0.0]);
        }
        if self.uses(Feature::Turn, 6) {
            let ([a, d], [b, c]) = (self.numbers(0.5, 1.5), self.numbers(-1.0, 1.0));
            let ([tilt_x, tilt_y], z_axis) = (self.numbers(-0.5, 0.5), self.numbers(-1.0, 1.0));
            return self.pick(&[
                Transform::affine([a, b, c, d, x, y]),
                Transform::affine([-a, 0.0, c, d, x, y]),
                Transform::affine([a, b, a, b, x, y]),
                Transform::Matrix([[a, b, tilt_x], [c, d, tilt_y], z_axis, [x, y, z]]),
                Transform::Matrix([[a, b, 0.0], [c, d, 0.0], [0.0; 3], [x, y, z]]),
                Transform::Matrix([[0.0, 0.0, a], [0.0, d, 0.0], [-1.0, 0.0, 0.0], [x, y, z]]),
            ]);
        }
        Transform::Parts {
            position: [x, y, z],
            rotation,
            scale,
        }
    }

    fn dress(&mut self, scene: &Scene, mut node: Node) -> Node {
        let size = node.size.map(|side| side.clamp(4.0, 1e5));
        node.active = !self.uses(Feature::Switch, 3);
        node.scrolls = self.uses(Feature::Scrolls, 8);
        node.mask = self.uses(Feature::Mask, 8);
        if !self.chance(12) {
            node.graphic = Some(self.graphic(scene, size));
        }
        if self.uses(Feature::Clip, 16) {
            let clip = Clip::new()
                .with_padding(self.padding(size))
                .with_shape(self.shape(size));
            node.clip = Some(clip.with_invert(self.chance(20)));
        }
        if self.uses(Feature::Group, 12) {
            let group = Group::new()
                .with_blocks_raycasts(!self.chance(30))
                .with_interactable(!self.chance(30));
            node.group = Some(group.with_ignore_parent_groups(self.chance(40)));
        }
        if self.uses(Feature::Filter, 4) {
            node.filter = Some(self.filter(size));
        }
        node
    }

    fn graphic(&mut self, scene: &Scene, size: [f32; 2]) -> Graphic {
        let mut graphic = Graphic::new()
            .with_padding(self.padding(size))
            .with_shape(self.shape(size));
        graphic.raycast_target = !self.uses(Feature::Switch, 6);
        graphic.maskable = !self.uses(Feature::Mask, 10);
        graphic.pass_through = self.uses(Feature::Layer, 50);
        if self.uses(Feature::Depth, 30) {
            graphic.depth = self.sort_key();
        }
        if self.uses(Feature::Layer, 40) {
            graphic.layer = self.pick(&[1, 2, 15, 16, 31]);
        }
        if self.uses(Feature::Image, 15) {
            graphic.image = self.image(scene);
        }
        graphic
    }

    fn sort_key(&mut self) -> i32 {
        if self.chance(6) {
            self.pick(&[i32::MAX, i32::MIN, 65_536, -32_769])
        } else {
            self.pick(&[0, 1, -1, 2])
        }
    }

    fn padding(&mut self, size: [f32; 2]) -> [f32; 4] {
        let side = size[0].min(size[1]);
        if self.uses(Feature::Padding, 20) {
            self.numbers(-0.3 * side, 0.3 * side)
        } else {
            [0.0; 4]
        }
    }

    fn shape(&mut self, size: [f32; 2]) -> Shape {
        if !self.uses(Feature::Shape, 30) {
            return Shape::Rect;
        }
        let side = size[0].min(size[1]);
        match self.below(4) {
            0 => Shape::Ellipse,
            1 => Shape::Rounded(self.numbers(-0.1 * side, 0.9 * side)),
            2 => self.polygon(size),
            _ => self.path(size),
        }
    }

    fn image(&mut self, scene: &Scene) -> Option<Image> {
        let (texture, _) = self.any(scene.textures())?;
        let mut image = Image::new(texture, self.pick(&[0.5, 0.5, 0.25, 0.75, 1.0, 0.0, 1.5]));
        image.rect = self.maybe(30, |draw| draw.numbers(0.0, 6.0).map(f32::abs));
        image.kind = self.pick(&[ImageKind::Simple, ImageKind::Sliced, ImageKind::Tiled]);
        image.border = self.numbers(0.0, 4.0).map(f32::abs);
        image.pixels_per_unit = self.number(0.125, 2.0).abs().max(f32::from_bits(1));
        image.flip = [self.chance(30), self.chance(30)];
        Some(image)
    }

    /// No filter looks at a handle, since those differ in a scene that is built afresh.
    fn filter(&mut self, size: [f32; 2]) -> Filter {
        let middle = self.screen[1] / 2.0;
        match self.below(4) {
            0 => Filter::new(|candidate| candidate.hit.user % 3 != 0),
            1 => Filter::new(move |candidate| {
                candidate.local.is_some_and(|[x, _]| x < size[0] / 2.0)
            }),
            2 => Filter::new(move |candidate| candidate.at.is_none_or(|[_, y]| y < middle)),
            // One wrong bit in what the filter is shown changes its answer.
            _ => Filter::new(|candidate| {
                let shown = [
                    candidate.hit.local,
                    candidate.local.unwrap_or_default(),
                    [candidate.hit.distance, 0.0],
                ];
                shown
                    .as_flattened()
                    .iter()
                    .map(|value| value.to_bits().count_ones())
                    .sum::<u32>()
                    % 3
                    != 0
            }),
        }
    }

    fn canvas(&mut self, scene: &Scene) -> Canvas {
        let overlays = match self.style {
            Style::Ties | Style::Spaces => 15,
            Style::Flat => 85,
            _ => 45,
        };
        let mut canvas = match self
            .any(scene.cameras())
            .filter(|_| self.chance(100 - overlays))
        {
            None => Canvas::overlay().with_mode(CanvasMode::Overlay {
                display: self.display(),
            }),
            Some((camera, _)) if self.style != Style::Flat && self.chance(50) => {
                Canvas::world(camera)
            }
            Some((camera, _)) => Canvas::camera(camera, self.number(6.0, 14.0)),
        };
        canvas.sorting_layer = self.maybe(20, Self::sort_key).unwrap_or(0);
        canvas.sorting_order = self.maybe(30, Self::sort_key).unwrap_or(0);
        canvas.ignore_reversed = self.maybe(50, |draw| draw.chance(30));
        if matches!(canvas.mode, CanvasMode::World { .. }) && self.uses(Feature::Curve, 50) {
            // From more than a whole turn to a gentle bend, with the cameras inside and outside.
            let radius = self.number(0.5, 1.0) * self.pick(&[0.1, 0.25, 0.3, 0.4, 2.0, 50.0]);
            let radius = radius * self.screen[0] * self.pick(&[1.0, -1.0]);
            canvas.curve = radius.clamp(f32::MIN, f32::MAX);
            // A ray that crosses it twice sees it from both sides.
            canvas.ignore_reversed = Some(self.chance(20));
        }
        if let CanvasMode::World { camera } = canvas.mode {
            canvas.billboard = canvas.curve == 0.0 && self.uses(Feature::Billboard, 40);
            if self.uses(Feature::Cameras, 40) {
                let others = scene.cameras().map(|(id, _)| id).filter(|&id| id != camera);
                let cameras = [camera]
                    .into_iter()
                    .chain(others.filter(|_| self.chance(80)));
                let cameras = Vec::from_iter(cameras.take(MAX_CANVAS_CAMERAS));
                canvas = canvas.with_cameras(&cameras).unwrap();
            }
        }
        let kinds = [
            Blocking::All,
            Blocking::All,
            Blocking::ThreeD,
            Blocking::TwoD,
            Blocking::None,
        ];
        canvas.blocking = self
            .maybe(60, |draw| draw.pick(&kinds))
            .filter(|_| self.style != Style::Flat);
        canvas.blocking_mask = self.maybe(30, |draw| draw.pick(&[1, 2, 1 << 31 | 1, 0, u32::MAX]));
        canvas
    }
}
