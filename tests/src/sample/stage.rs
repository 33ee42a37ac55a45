//! Displays, cameras, textures and blockers.

use hitlane::{Blocker, BlockerShape, Camera, Lens, Projection, Rotation, Scene, Texture};

use super::draw::{Draw, Feature};
use super::{Convention, Pose, Style};

impl Draw {
    pub(super) fn displays(&mut self) -> Vec<[f32; 2]> {
        let count = self.between(1, 3);
        let size = |display| match display {
            0 if !self.chance(20) => self.screen,
            _ => self.within(self.screen, 0.5, 1.5).map(f32::abs),
        };
        (0..count).map(size).collect()
    }

    /// Sometimes one that the scene does not have.
    pub(super) fn display(&mut self) -> u32 {
        if self.uses(Feature::Display, 15) {
            self.pick(&[1, 1, 1, 2, 7])
        } else {
            0
        }
    }

    /// One that looks at the origin from about 10 units away.
    pub(super) fn camera(&mut self) -> Camera {
        let mut camera = Camera::default().with_display(self.display());
        camera.depth = self.pick(&[0.0, 0.0, 0.0, -0.0, 1.0, -0.5]);
        camera.viewport = self.maybe(30, |draw| {
            let ([x, y], [width, height]) = (
                draw.within(draw.screen, -0.1, 0.3),
                draw.within(draw.screen, 0.5, 1.0),
            );
            [x, y, width.abs(), height.abs()]
        });
        let pose = self.pose();
        let [_, _, width, height] =
            camera
                .viewport
                .unwrap_or([0.0, 0.0, self.screen[0], self.screen[1]]);
        camera.lens = match self.maybe(30, |draw| draw.any(Convention::all())).flatten() {
            Some(convention) => {
                let mut matrices = pose.matrices(width / height, convention);
                // Moves the view off centre.
                matrices.projection[8] = self.pick(&[0.0, 0.0, 0.25]) * matrices.projection[11];
                Lens::Matrices(matrices)
            }
            None => pose.lens(),
        };
        let is_valid = Scene::new(self.screen).and_then(|mut scene| scene.add_camera(camera));
        assert!(
            is_valid.is_ok() || self.style == Style::Extreme,
            "{camera:?} is refused: {is_valid:?}"
        );
        if is_valid.is_err() {
            camera.lens = Lens::default();
        }
        camera
    }

    fn pose(&mut self) -> Pose {
        let mut pose = Pose::default();
        if self
            .choices
            .chance(if self.style == Style::Ties { 15 } else { 60 })
        {
            let ([x, y], [pitch, yaw, roll]) = (self.numbers(-2.0, 2.0), self.numbers(-0.15, 0.15));
            (pose.position, pose.rotation) = match self.chance(15) {
                false => ([x, y, self.number(-14.0, -6.0)], [pitch, yaw, roll, 1.0]),
                true => ([x, y, self.number(6.0, 14.0)], [pitch, 1.0, roll, yaw]),
            };
        }
        pose.projection = match self.chance(35) {
            false => Projection::Perspective {
                fov: self.number(40.0, 100.0),
            },
            true => Projection::Orthographic {
                size: self.number(4.0, 8.0),
            },
        };
        if self.chance(30) {
            (pose.near, pose.far) = (self.number(1.0, 9.0), self.number(10.0, 18.0));
        }
        pose
    }

    pub(super) fn texture(&mut self) -> Texture {
        let (width, height) = (self.between(1, 9), self.between(1, 9));
        let mut texels = self.fork();
        let alpha: Vec<u8> = (0..width * height)
            .map(|_| texels.pick(&[255, 255, 255, 0, 0, 128, 127, 64]))
            .collect();
        Texture::new(width as u32, height as u32, alpha)
    }

    pub(super) fn blocker(&mut self) -> Blocker {
        // Where blockers are many they are small, or nothing would be hit.
        let most = if self.style == Style::Spaces {
            0.6
        } else {
            2.0
        };
        let least = -most / 20.0;
        let shape = match self.below(7) {
            0 => BlockerShape::Sphere(self.number(least, most)),
            1 => BlockerShape::Box(self.numbers(least, most)),
            2 => BlockerShape::Capsule {
                radius: self.number(least, most),
                half_length: self.number(least, most),
            },
            3 => BlockerShape::Rect(self.numbers(least, most)),
            4 => BlockerShape::Circle(self.number(least, most)),
            5 => BlockerShape::Polygon(
                (0..self.between(0, 7))
                    .map(|_| self.numbers(-most, most))
                    .collect(),
            ),
            _ => self.mesh(most),
        };
        let rotation = match self.below(3) {
            0 => Rotation::default(),
            1 => self.turn(),
            _ => self.tilt(),
        };
        Blocker::new(shape, self.blocker_position())
            .with_rotation(rotation)
            .with_layer(self.pick(&[0, 0, 1, 31]))
    }

    pub(super) fn blocker_position(&mut self) -> [f32; 3] {
        let [x, y] = self.numbers(-6.0, 6.0);
        [x, y, self.number(-12.0, 4.0)]
    }

    /// A bumpy sheet with holes, whose triangles share edges.
    fn mesh(&mut self, half_size: f32) -> BlockerShape {
        let is_big = self.style == Style::Spaces && self.chance(10);
        let (cells, half_size) = if is_big {
            (self.between(8, 24), 2.0)
        } else {
            (self.between(1, 4), half_size)
        };
        let (mut detail, bumps) = (self.fork(), self.number(0.0, 0.5));
        let along = |step| (step as f32 / cells as f32 * 2.0 - 1.0) * half_size;
        let side = cells + 1;
        let vertex = |index| {
            [
                along(index % side),
                along(index / side),
                detail.float(-1.0, 1.0) * bumps,
            ]
        };
        let vertices = (0..side * side).map(vertex).collect();
        let corners = (0..cells * cells).map(|cell| cell / cells * side + cell % cells);
        let triangles =
            corners.flat_map(|at| [[at, at + 1, at + side], [at + 1, at + side, at + side + 1]]);
        let triangles = triangles
            .filter(|_| !detail.chance(25))
            .map(|triangle| triangle.map(|index| index as u32));
        BlockerShape::Mesh {
            vertices,
            triangles: triangles.collect(),
        }
    }
}
