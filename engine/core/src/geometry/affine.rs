//! Transforms: in 3D between spaces, and in 2D inside one.

use bytemuck::{Pod, Zeroable};
use ultraviolet::{DMat3, DRotor3, DVec2, DVec3, f64x2};

use super::{DRect, greater, lesser, widen3};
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

    /// Whether it keeps the plane z = 0.
    pub(crate) fn is_planar(&self) -> bool {
        let [x, y, _] = self.axes.cols;
        x.z == 0.0 && y.z == 0.0 && self.origin.z == 0.0
    }

    /// What it does to the plane z = 0, with z projected away.
    #[inline]
    pub(crate) fn flat(&self) -> Affine2 {
        let [x, y, _] = self.axes.cols.map(|axis| axis.xy());
        Affine2 {
            axes: Axes { x, y },
            origin: self.origin.xy(),
        }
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

/// [`Affine3::is_planar`], with a shortcut for 2D transforms.
#[inline(always)]
pub(crate) fn keeps_plane(transform: &Transform) -> bool {
    match *transform {
        Transform::Parts {
            position: [.., z],
            rotation: Rotation::Degrees(_),
            ..
        } => z == 0.0,
        Transform::Matrix([x, y, _, origin]) => [x[2], y[2], origin[2]] == [0.0; 3],
        _ => Affine3::new(transform).is_planar(),
    }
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

/// The Taylor coefficients of `sin(x) / x` and `cos(x)`, by powers of `x` squared.
const SERIES: [[f64; 2]; 8] = {
    let mut series = [[1.0; 2]; 8];
    let mut power = 1;
    while power < series.len() {
        let n = 2.0 * power as f64;
        let [sin, cos] = series[power - 1];
        series[power] = [-sin / (n * (n + 1.0)), -cos / (n * (n - 1.0))];
        power += 1;
    }
    series
};

/// Exact at quarter turns, and within 2e-15 elsewhere. Unlike `libm`'s, it has no branch on the
/// angle to mispredict.
#[inline(always)]
fn sin_cos(degrees: f64) -> (f64, f64) {
    let degrees = if degrees.abs() < 1e6 {
        degrees
    } else {
        libm::fmod(degrees, 360.0)
    };
    // Adding this rounds to a whole number, which is then in the lowest bits.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let rounded = degrees * (1.0 / 90.0) + ROUNDER;

    let x = (degrees - 90.0 * (rounded - ROUNDER)).to_radians();

    // Estrin's scheme, whose steps wait less for each other than Horner's.
    let x2 = f64x2::splat(x * x);
    let x4 = x2 * x2;
    let pair = |at: usize| f64x2::new(SERIES[at]) + f64x2::new(SERIES[at + 1]) * x2;
    let sum = (pair(0) + pair(2) * x4) + (pair(4) + pair(6) * x4) * (x4 * x4);
    let [sin, cos] = (sum * f64x2::new([x, 1.0])).to_array();
    const TURNS: [[f64; 4]; 4] = [
        [1.0, 0.0, 0.0, 1.0],
        [0.0, -1.0, 1.0, 0.0],
        [-1.0, 0.0, 0.0, -1.0],
        [0.0, 1.0, -1.0, 0.0],
    ];
    let [of_sin, of_cos] = bytemuck::cast::<_, [f64x2; 2]>(TURNS[rounded.to_bits() as usize % 4]);
    (of_sin * sin + of_cos * cos).to_array().into()
}

/// The linear part of a 2D transform.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Axes {
    pub(crate) x: DVec2,
    pub(crate) y: DVec2,
}

impl Axes {
    pub(crate) const IDENTITY: Self = Self {
        x: DVec2::new(1.0, 0.0),
        y: DVec2::new(0.0, 1.0),
    };

    /// Those of [`Affine3::flat`], with shortcuts for 2D transforms.
    #[inline(always)]
    pub(crate) fn new(transform: &Transform) -> Self {
        match *transform {
            Transform::Parts {
                rotation: Rotation::Degrees(degrees),
                scale: [across, down, _],
                ..
            } => {
                let (sin, cos) = match degrees {
                    0.0 => (0.0, 1.0),
                    _ => sin_cos(degrees.into()),
                };
                Self {
                    x: DVec2::new(cos, sin) * f64::from(across),
                    y: DVec2::new(-sin, cos) * f64::from(down),
                }
            }
            _ => Affine3::new(transform).flat().axes,
        }
    }

    #[inline(always)]
    pub(crate) fn vector(&self, v: DVec2) -> DVec2 {
        self.x * v.x + self.y * v.y
    }

    #[inline(always)]
    pub(crate) fn then(&self, child: &Self) -> Self {
        Self {
            x: self.vector(child.x),
            y: self.vector(child.y),
        }
    }

    /// Negative if the turn from x to y is against the space's.
    #[inline(always)]
    pub(crate) fn determinant(&self) -> f64 {
        self.x.x * self.y.y - self.x.y * self.y.x
    }

    /// Whether they span no plane.
    #[inline(always)]
    pub(crate) fn is_collapsed(&self) -> bool {
        let area_sq = self.determinant() * self.determinant();
        !((area_sq < f64::INFINITY) & (area_sq > PARALLEL * self.x.mag_sq() * self.y.mag_sq()))
    }

    /// Whether a rect stays an axis-aligned box.
    #[inline(always)]
    pub(crate) fn is_upright(&self) -> bool {
        let Self { x, y } = self;
        x.y.abs() + y.x.abs() == 0.0 || x.x.abs() + y.y.abs() == 0.0
    }

    /// The box around `rect`. They must not be collapsed.
    #[inline(always)]
    pub(crate) fn bounds(&self, rect: &DRect) -> DRect {
        if rect.is_empty() {
            return DRect::EMPTY;
        }
        let span = |axis: DVec2, from: f64, to: f64| {
            let (a, b) = (axis * from, axis * to);
            let min = DVec2::new(lesser(a.x, b.x), lesser(a.y, b.y));
            (min, DVec2::new(greater(a.x, b.x), greater(a.y, b.y)))
        };
        let x = span(self.x, rect.min.x, rect.max.x);
        let y = span(self.y, rect.min.y, rect.max.y);
        DRect {
            min: x.0 + y.0,
            max: x.1 + y.1,
        }
    }

    /// The inverse of [`vector`](Self::vector). Dividing, and last, keeps whole numbers whole.
    #[inline(always)]
    pub(crate) fn to_local(self, v: DVec2) -> DVec2 {
        let Self { x, y } = self;
        DVec2::new(y.y * v.x - y.x * v.y, x.x * v.y - x.y * v.x) / self.determinant()
    }
}

/// From a node's own space to the 2D space that it lies in.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Affine2 {
    pub(crate) axes: Axes,
    pub(crate) origin: DVec2,
}

impl Affine2 {
    pub(crate) const IDENTITY: Self = Self {
        axes: Axes::IDENTITY,
        origin: DVec2::new(0.0, 0.0),
    };

    #[inline(always)]
    pub(crate) fn point(&self, local: DVec2) -> DVec2 {
        self.axes.vector(local) + self.origin
    }

    #[inline(always)]
    pub(crate) fn then(&self, child: &Self) -> Self {
        Self {
            axes: self.axes.then(&child.axes),
            origin: self.point(child.origin),
        }
    }

    #[inline(always)]
    pub(crate) fn to_local(self, point: DVec2) -> DVec2 {
        self.axes.to_local(point - self.origin)
    }

    /// The box around `rect`, in the space. It is empty if the transform is collapsed.
    #[inline]
    pub(crate) fn bounds(&self, rect: &DRect) -> DRect {
        if self.axes.is_collapsed() {
            DRect::EMPTY
        } else {
            self.axes.bounds(rect).shifted(self.origin)
        }
    }

    /// A box around every point that [`to_local`](Self::to_local) takes into `rect`. The transform
    /// must not be collapsed.
    #[inline]
    pub(crate) fn enclose(&self, rect: &DRect) -> DRect {
        if rect.is_empty() {
            return DRect::EMPTY;
        }
        let (x, y) = (self.axes.x.abs(), self.axes.y.abs());
        let farthest = rect.min.abs() + rect.max.abs();
        // Axes that are nearly parallel magnify the rounding of the inverse.
        let skew = (x.x * y.y + x.y * y.x) / self.axes.determinant().abs();
        let margin = ((x * farthest.x + y * farthest.y) * skew + self.origin.abs()) * 4e-15;
        let DRect { min, max } = self.axes.bounds(rect).shifted(self.origin);
        let bounds = DRect {
            min: min - margin,
            max: max + margin,
        };
        // Only an overflow leaves it empty.
        if bounds.is_empty() {
            DRect::ALL
        } else {
            bounds
        }
    }

    /// Whether `rect` covers a point of the space.
    ///
    /// The box is part of the definition, not an estimate of it. So an index of boxes cannot lose a
    /// hit, upright clips fold into a box exactly, and an upright rect is decided by its box alone.
    pub(crate) fn covers(&self, rect: &DRect, point: DVec2) -> bool {
        self.bounds(rect).contains(point)
            && (self.axes.is_upright() || rect.contains(self.to_local(point)))
    }
}
