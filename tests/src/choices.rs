//! The source of every decision that a generator makes.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// A fuzzer's bytes for as long as they last, and then an endless stream that they seed.
///
/// A byte of 0 makes the plainest choice, so that a minimised input describes a plain scene.
#[derive(Clone, Debug)]
pub struct Choices {
    /// In reverse, to be popped.
    bytes: Vec<u8>,
    stream: SplitMix64,
}

impl Choices {
    /// The same choices for the same seed, on every machine.
    pub fn seeded(seed: u64) -> Self {
        Self {
            bytes: Vec::new(),
            stream: SplitMix64::seed_from_u64(seed),
        }
    }

    /// Choices that a fuzzer steers.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let seed = bytes.iter().fold(0, |hash: u64, &byte| {
            hash.wrapping_mul(257).wrapping_add(byte.into())
        });
        Self {
            bytes: bytes.iter().rev().copied().collect(),
            ..Self::seeded(seed)
        }
    }

    /// A separate stream, whose use does not shift the choices that follow on this one.
    pub fn fork(&mut self) -> Self {
        Self::seeded(self.bits(4).into())
    }

    /// From 0 to just under `count`, which must not be 0.
    pub fn below(&mut self, count: usize) -> usize {
        let width = if self.bytes.is_empty() {
            4
        } else {
            (count.ilog2() / 8 + 1).min(4)
        };
        self.bits(width) as usize % count
    }

    /// From `low` to `high`, both included.
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.below(high - low + 1)
    }

    /// True `percent` times in a hundred.
    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) + percent >= 100
    }

    /// One of `options`, which must not be empty.
    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    /// One of `options`, if there is any.
    pub fn any<T>(&mut self, options: impl IntoIterator<Item = T>) -> Option<T> {
        let mut options: Vec<T> = options.into_iter().collect();
        (!options.is_empty()).then(|| options.swap_remove(self.below(options.len())))
    }

    /// From `low` to `high`, both included.
    pub fn float(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.bits(2) as f32 / f32::from(u16::MAX))
    }

    /// A number that is `width` bytes wide, from 1 to 4.
    pub fn bits(&mut self, width: u32) -> u32 {
        if self.bytes.is_empty() {
            return (self.stream.next_u64() >> (64 - 8 * width)) as u32;
        }
        (0..width).fold(0, |bits, _| {
            bits << 8 | u32::from(self.bytes.pop().unwrap_or(0))
        })
    }
}
