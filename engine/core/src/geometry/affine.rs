//! Transforms: in 3D between spaces, and in 2D inside one.

use bytemuck::{Pod, Zeroable};
use ultraviolet::{DMat3, DRotor3, DVec2, DVec3, Vec2};

use super::{Rect, greater, lesser, narrow2, widen2, widen3};
use crate::types::{Rotation, Transform};

/// Two axes span no plane if the square of the sine between them is no more than this. Rounding
/// leaves about that much of an angle between `f32` axes that are parallel on paper.
pub(super) const PARALLEL: f64 = 1e-13;

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Affine3 {
    pub(crate) axes: DMat3,
    pub(crate) origin: DVec3,
}

impl Affine3 {
    pub(crate) const IDENTITY: Self = Self {
        axes: DMat3::new(
            DVec3::new(1.0, 0.0, 0.0),
            DVec3::new(0.0, 1.0, 0.0),
            DVec3::new(0.0, 0.0, 1.0),
        ),
        origin: DVec3::new(0.0, 0.0, 0.0),
    };

    #[inline(always)]
    pub(crate) fn new(transform: &Transform) -> Self {
        let [x, y, z, origin] = match *transform {
            Transform::Parts {
                position,
                rotation,
                scale,
            } => {
                let ([x, y, z], scale) = (rotation.to_axes().cols, widen3(scale));
                [x * scale.x, y * scale.y, z * scale.z, widen3(position)]
            }
            Transform::Matrix([x, y, z, origin]) => {
                [widen3(x), widen3(y), widen3(z), widen3(origin)]
            }
        };
        Self {
            axes: DMat3::new(x, y, z),
            origin,
        }
    }

    pub(crate) fn then(&self, child: &Self) -> Self {
        Self {
            axes: self.axes * child.axes,
            origin: self.point(child.origin),
        }
    }

    #[inline(always)]
    pub(crate) fn point(&self, local: DVec3) -> DVec3 {
        self.axes * local + self.origin
    }

    pub(crate) fn determinant(&self) -> f64 {
        let [x, y, z] = self.axes.cols;
        x.cross(y).dot(z)
    }

    /// The transform within the plane z = 0, if it keeps that plane.
    pub(crate) fn planar(&self) -> Option<Affine2> {
        let [x, y, _] = self.axes.cols;
        let flat = |v: DVec3| Vec2::new(v.x as f32, v.y as f32);
        let is_planar = x.z == 0.0 && y.z == 0.0 && self.origin.z == 0.0;
        is_planar.then(|| Affine2 {
            x: flat(x),
            y: flat(y),
            origin: flat(self.origin),
        })
    }
}

/// Whether a transform mirrors, which reverses the turn from x to y without turning a graphic over.
#[inline(always)]
pub(crate) fn is_mirrored(transform: &Transform) -> bool {
    match transform {
        Transform::Parts { scale, .. } => (scale[0] < 0.0) != (scale[1] < 0.0),
        Transform::Matrix([x, y, z, _]) => {
            let facing = if *z == [0.0; 3] {
                DVec3::unit_z()
            } else {
                widen3(*z)
            };
            widen3(*x).cross(widen3(*y)).dot(facing) < 0.0
        }
    }
}

/// A transform's x and y axes if it keeps its parent's plane: [`Affine3::planar`], with shortcuts
/// for 2D transforms.
#[inline(always)]
pub(crate) fn planar_axes(transform: &Transform) -> Option<[Vec2; 2]> {
    match *transform {
        _ if transform.position()[2] != 0.0 => None,
        Transform::Parts {
            rotation: Rotation::Degrees(0.0),
            scale: [across, down, _],
            ..
        } => Some([Vec2::new(across, 0.0), Vec2::new(0.0, down)]),
        Transform::Parts {
            rotation: Rotation::Degrees(degrees),
            scale: [across, down, _],
            ..
        } => {
            let (sin, cos) = sin_cos(degrees.into());
            let scaled = |x: f64, y: f64, by: f32| {
                Vec2::new((x * f64::from(by)) as f32, (y * f64::from(by)) as f32)
            };
            Some([scaled(cos, sin, across), scaled(-sin, cos, down)])
        }
        Transform::Matrix([[a, b, 0.0], [c, d, 0.0], ..]) => {
            Some([Vec2::new(a, b), Vec2::new(c, d)])
        }
        _ => planar_axes_in_3d(*transform),
    }
}

#[inline(never)]
fn planar_axes_in_3d(transform: Transform) -> Option<[Vec2; 2]> {
    Affine3::new(&transform)
        .planar()
        .map(|local| [local.x, local.y])
}

impl Rotation {
    #[inline(always)]
    pub(crate) fn to_axes(self) -> DMat3 {
        match self {
            Self::Degrees(degrees) => {
                let (sin, cos) = sin_cos(degrees.into());
                DMat3::new(
                    DVec3::new(cos, sin, 0.0),
                    DVec3::new(-sin, cos, 0.0),
                    DVec3::unit_z(),
                )
            }
            Self::Quaternion([x, y, z, w]) => {
                // Dividing the matrix, rather than normalising first, keeps quarter and half turns
                // exact.
                let rotor =
                    DRotor3::from_quaternion_array([x.into(), y.into(), z.into(), w.into()]);
                let ([x, y, z], length_sq) = (rotor.into_matrix().cols, rotor.mag_sq());
                DMat3::new(x / length_sq, y / length_sq, z / length_sq)
            }
        }
    }
}

/// Exact at quarter turns.
#[inline]
fn sin_cos(degrees: f64) -> (f64, f64) {
    if degrees == 0.0 {
        return (0.0, 1.0);
    }
    let degrees = if degrees.abs() < 360.0 {
        degrees
    } else {
        libm::fmod(degrees, 360.0)
    };
    let quarters = (degrees / 90.0 + 4.5) as i32 - 4;
    let (sin, cos) = libm::sincos((degrees - 90.0 * f64::from(quarters)).to_radians());
    match quarters & 3 {
        0 => (sin, cos),
        1 => (cos, -sin),
        2 => (-sin, -cos),
        _ => (-cos, sin),
    }
}

/// Whether two axes span a plane.
#[inline]
pub(super) fn spans_plane(x: DVec2, y: DVec2) -> bool {
    let area = x.x * y.y - x.y * y.x;
    (area * area).is_finite() && area * area > PARALLEL * x.mag_sq() * y.mag_sq()
}

/// From a node's own space to the 2D space that it lies in.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Affine2 {
    pub(crate) x: Vec2,
    pub(crate) y: Vec2,
    pub(crate) origin: Vec2,
}

impl Affine2 {
    pub(crate) const IDENTITY: Self = Self {
        x: Vec2::new(1.0, 0.0),
        y: Vec2::new(0.0, 1.0),
        origin: Vec2::new(0.0, 0.0),
    };

    #[inline(always)]
    fn vector(&self, v: Vec2) -> Vec2 {
        self.x * v.x + self.y * v.y
    }

    #[inline(always)]
    pub(crate) fn point(&self, local: Vec2) -> Vec2 {
        self.vector(local) + self.origin
    }

    #[inline]
    pub(crate) fn then(&self, child: &Self) -> Self {
        Self {
            x: self.vector(child.x),
            y: self.vector(child.y),
            origin: self.point(child.origin),
        }
    }

    #[inline(always)]
    fn determinant(&self) -> f64 {
        let (x, y) = (widen2(self.x), widen2(self.y));
        x.x * y.y - x.y * y.x
    }

    /// Whether the turn from x to y is against the space's.
    #[inline]
    pub(crate) fn is_flipped(&self) -> bool {
        self.determinant() < 0.0
    }

    #[inline]
    pub(crate) fn is_collapsed(&self) -> bool {
        !spans_plane(widen2(self.x), widen2(self.y))
    }

    /// Whether a rect stays an axis-aligned box.
    #[inline]
    pub(crate) fn is_upright(&self) -> bool {
        (self.x.y == 0.0 && self.y.x == 0.0) || (self.x.x == 0.0 && self.y.y == 0.0)
    }

    /// The box around `rect`, relative to `origin`. It is empty if `rect` is, or if the transform
    /// is collapsed.
    #[inline]
    pub(crate) fn local_bounds(&self, rect: &Rect) -> Rect {
        if self.is_collapsed() {
            Rect::EMPTY
        } else {
            self.uncollapsed_bounds(rect)
        }
    }

    /// [`local_bounds`](Self::local_bounds), for a transform that is known not to be collapsed.
    #[inline]
    pub(crate) fn uncollapsed_bounds(&self, rect: &Rect) -> Rect {
        if rect.is_empty() {
            return Rect::EMPTY;
        }
        let span = |axis: Vec2, from: f32, to: f32| {
            let (a, b) = (axis * from, axis * to);
            Rect::new([
                lesser(a.x, b.x),
                lesser(a.y, b.y),
                greater(a.x, b.x),
                greater(a.y, b.y),
            ])
        };
        let (x, y) = (
            span(self.x, rect.min.x, rect.max.x),
            span(self.y, rect.min.y, rect.max.y),
        );
        Rect {
            min: x.min + y.min,
            max: x.max + y.max,
        }
    }

    /// The box around `rect`, in the space.
    pub(crate) fn bounds(&self, rect: &Rect) -> Rect {
        self.local_bounds(rect).shifted(self.origin)
    }

    /// In `f64`, where products of tiny or huge scales neither vanish nor overflow.
    #[inline(always)]
    pub(crate) fn to_local(self, point: Vec2) -> Vec2 {
        let x = widen2(self.x);
        let y = widen2(self.y);
        let offset = widen2(point) - widen2(self.origin);
        narrow2(
            DVec2::new(
                y.y * offset.x - y.x * offset.y,
                x.x * offset.y - x.y * offset.x,
            ) / self.determinant(),
        )
    }

    /// [`to_local`](Self::to_local), where the axes are the space's. `f64` has digits enough that
    /// rounding a difference twice is the same as rounding it once.
    #[inline(always)]
    pub(crate) fn to_local_unscaled(self, point: Vec2) -> Vec2 {
        let offset = point - self.origin;
        Vec2::new(super::clamp_finite(offset.x), super::clamp_finite(offset.y))
    }

    /// Whether `rect` covers a point of the space.
    ///
    /// The box is part of the definition, not an estimate of it. So an index of boxes cannot lose a
    /// hit, upright clips fold into a box exactly, and an upright rect is decided by its box alone.
    pub(crate) fn covers(&self, rect: &Rect, point: Vec2) -> bool {
        self.bounds(rect).contains(point)
            && (self.is_upright() || rect.contains(self.to_local(point)))
    }
}
