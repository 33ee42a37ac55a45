//! What a query asks about.

/// A point on a display. `[x, y]` converts to one on display 0. A pointer that is not finite hits
/// nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pointer {
    /// In physical pixels.
    pub at: [f32; 2],
    /// The display that the pointer is on.
    pub display: u32,
    /// Where the host's own physics stops the pointer's ray. Hits on every camera and world canvas
    /// must be nearer.
    pub blocked_at: f32,
}

impl Pointer {
    /// An unblocked pointer on display 0, in physical pixels.
    #[inline]
    pub const fn new(at: [f32; 2]) -> Self {
        Self {
            at,
            display: 0,
            blocked_at: f32::INFINITY,
        }
    }

    /// The same in logical pixels, each of which is `scale_factor` physical ones.
    pub const fn logical([x, y]: [f32; 2], scale_factor: f32) -> Self {
        Self::new([x * scale_factor, y * scale_factor])
    }

    builders! {
        with_display: display u32,
        with_blocked_at: blocked_at f32,
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.at.iter().all(|part| part.is_finite())
    }
}

impl From<[f32; 2]> for Pointer {
    #[inline]
    fn from(at: [f32; 2]) -> Self {
        Self::new(at)
    }
}

/// A borrowed batch. A slice, array or `Vec` of `[x, y]` (on display 0) or of [`Pointer`]
/// converts to one.
#[derive(Clone, Copy, Debug)]
pub struct Pointers<'a>(pub(crate) Form<'a>);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Form<'a> {
    Points(&'a [[f32; 2]]),
    Full(&'a [Pointer]),
}

macro_rules! pointers_from {
    ($form:ident, $item:ty) => {
        impl<'a> From<&'a [$item]> for Pointers<'a> {
            fn from(items: &'a [$item]) -> Self {
                Self(Form::$form(items))
            }
        }

        impl<'a> From<&'a Vec<$item>> for Pointers<'a> {
            fn from(items: &'a Vec<$item>) -> Self {
                Self(Form::$form(items))
            }
        }

        impl<'a, const N: usize> From<&'a [$item; N]> for Pointers<'a> {
            fn from(items: &'a [$item; N]) -> Self {
                Self(Form::$form(items))
            }
        }
    };
}

pointers_from!(Points, [f32; 2]);
pointers_from!(Full, Pointer);

impl Pointers<'_> {
    #[inline]
    pub(crate) fn len(self) -> usize {
        match self.0 {
            Form::Points(points) => points.len(),
            Form::Full(pointers) => pointers.len(),
        }
    }

    #[inline]
    pub(crate) fn get(self, index: usize) -> Pointer {
        match self.0 {
            Form::Points(points) => Pointer::new(points[index]),
            Form::Full(pointers) => pointers[index],
        }
    }

    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = Pointer> {
        (0..self.len()).map(move |index| self.get(index))
    }

    /// Whether all are on one display and, if `counts_blocking`, unblocked.
    #[inline]
    pub(crate) fn differ_only_in_place(self, counts_blocking: bool) -> bool {
        let Form::Full(pointers @ [first, ..]) = self.0 else {
            return true;
        };
        let is_odd = |it: &Pointer| {
            (it.display != first.display) | (counts_blocking & (it.blocked_at != f32::INFINITY))
        };
        !pointers.iter().fold(false, |any, it| any | is_odd(it))
    }

    /// Runs of `len`, and then the rest.
    #[inline]
    pub(crate) fn chunks(self, len: usize) -> impl Iterator<Item = Self> {
        (0..self.len())
            .step_by(len)
            .map(move |start| self.part(start, len))
    }

    /// At most `len` pointers from `start`.
    pub(crate) fn part(self, start: usize, len: usize) -> Self {
        let range = start.min(self.len())..(start + len).min(self.len());
        Self(match self.0 {
            Form::Points(points) => Form::Points(&points[range]),
            Form::Full(pointers) => Form::Full(&pointers[range]),
        })
    }
}

/// A ray in the world, from an XR controller or a gaze.
///
/// It meets camera and world canvases and their blockers. Overlays, displays, viewports and the
/// cameras' near and far planes play no part. A ray that is not finite, or has no direction, hits
/// nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// Distances are measured from here.
    pub origin: [f32; 3],
    /// Of any length but 0.
    pub direction: [f32; 3],
    /// The farthest hit that counts.
    pub max_distance: f32,
}

impl Ray {
    /// A ray without end.
    pub const fn new(origin: [f32; 3], direction: [f32; 3]) -> Self {
        Self {
            origin,
            direction,
            max_distance: f32::INFINITY,
        }
    }

    builders! { with_max_distance: max_distance f32 }
}
