//! The vector kernels, each written once over `fearless_simd` and picked at run time.
//!
//! A kernel gets its instruction set only by being inlined into [`dispatch!`]; one that is not runs some twenty times
//! slower. Hence `#[inline(always)]` on everything that is generic over `S: Simd`, and loops in place of closures.

pub(crate) mod blockers;
pub(crate) mod boxes;
pub(crate) mod frustum;
pub(crate) mod order;
pub(crate) mod shift;

use std::fmt;

use fearless_simd::Level;
pub(crate) use fearless_simd::dispatch;

/// An instruction set that this CPU is known to have. Answers are the same at every level.
#[derive(Clone, Copy)]
pub struct SimdLevel(pub(crate) Level);

impl SimdLevel {
    /// The widest level that this CPU has.
    pub fn best() -> Self {
        Self(Level::new())
    }

    /// Every level that this CPU has, from the widest down.
    pub fn available() -> impl Iterator<Item = Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let lower = [
            best.as_avx2().map(Level::Avx2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_sse2().map(Level::Sse2),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let lower: [Option<Level>; 0] = [];
        let lower = lower
            .into_iter()
            .flatten()
            .map(Self)
            .filter(move |&level| level != Self(best));
        std::iter::once(Self(best)).chain(lower)
    }

    /// `"avx512"`, `"avx2"`, `"sse4.2"`, `"sse2"`, `"neon"`, `"simd128"` or `"scalar"`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => "avx512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "avx2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) => "sse4.2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse2(_) => "sse2",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::WasmSimd128(_) => "simd128",
            _ => "scalar",
        }
    }
}

impl Default for SimdLevel {
    fn default() -> Self {
        Self::best()
    }
}

impl PartialEq for SimdLevel {
    fn eq(&self, other: &Self) -> bool {
        std::mem::discriminant(&self.0) == std::mem::discriminant(&other.0)
    }
}

impl Eq for SimdLevel {}

impl fmt::Display for SimdLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for SimdLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The positions of the set bits, from the lowest.
#[inline(always)]
pub(crate) fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
