/// A small seeded generator (wyrand), so that every run and every contender sees the same numbers.
#[derive(Clone, Debug)]
pub struct Random(pub u64);

impl Random {
    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0xa076_1d64_78bd_642f);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0xe703_7ed1_a0b4_28db);
        (product >> 64) as u64 ^ product as u64
    }

    /// From 0 to just under `count`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.bits()) * count as u128) >> 64) as usize
    }

    /// From `low` to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * ((self.bits() >> 40) as f32 / (1 << 24) as f32)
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
