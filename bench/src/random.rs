/// Seeded numbers, so that every run and every contender sees the same ones.
#[derive(Clone, Debug)]
pub struct Random(fastrand::Rng);

impl Random {
    /// The same numbers for the same seed.
    pub fn seeded(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// From 0 to just under `count`.
    pub fn below(&mut self, count: usize) -> usize {
        self.0.usize(..count)
    }

    /// From `low` to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.f32()
    }

    /// A point in `[x_min, y_min, x_max, y_max]`.
    pub fn point(&mut self, area: [f32; 4]) -> [f32; 2] {
        [
            self.between(area[0], area[2]),
            self.between(area[1], area[3]),
        ]
    }

    /// `count` points in `[x_min, y_min, x_max, y_max]`.
    pub fn points(&mut self, area: [f32; 4], count: usize) -> Vec<[f32; 2]> {
        (0..count).map(|_| self.point(area)).collect()
    }

    /// Moves a random choice of `count` items to the front, and returns them.
    pub fn choose<'a, T>(&mut self, items: &'a mut [T], count: usize) -> &'a [T] {
        for index in 0..count {
            items.swap(index, index + self.below(items.len() - index));
        }
        &items[..count]
    }
}
