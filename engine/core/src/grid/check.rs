//! The grid in plain form, for tests to compare a patched one with.

use super::Grid;
use super::screen_box::SpaceMap;
use super::sync::order;
use super::tiling::Span;
use crate::bvh::ensure;
use crate::packed::Packed;

impl Grid {
    /// Checks that a grid which is up to date has every item's box in its tiles, in order, and
    /// nothing else.
    pub(super) fn check(&self, packed: &Packed<'_>) -> Result<(), String> {
        let mut expected: Vec<_> = self
            .tiles
            .iter()
            .map(|tiles| vec![Vec::new(); tiles.tiling.len()])
            .collect();
        let mut items: Vec<u32> = (1..packed.items.len() as u32)
            .filter(|&it| packed.locate(it).is_some())
            .collect();
        items.sort_unstable_by(|&a, &b| order(packed, a, b));
        for index in items {
            let Some((item, space)) = packed.locate(index) else {
                continue;
            };
            let map = SpaceMap::new(packed, space, self.is_complete);
            let fresh = map.box_of(packed, index, item).0;
            let stored = self.boxes[index as usize];
            ensure!(
                fresh.bounds == stored.bounds,
                "item {index} has a stale box in the grid"
            );
            if fresh.bounds.is_empty() {
                continue;
            }
            ensure!(
                fresh == stored && self.id_of(index) == Some(item.id(index)),
                "item {index} is stale in the grid"
            );
            let tiles = &self.tiles[usize::from(map.display)];
            let (spans, entry) = self.cover(index);
            let [across, down] = spans;
            for (column, row) in down
                .tiles()
                .flat_map(|row| across.tiles().map(move |column| (column, row)))
            {
                let list = &mut expected[usize::from(map.display)][tiles.tiling.tile(column, row)];
                list.push(Span::encode(&spans, [column, row], entry));
            }
        }
        for (tiles, lists) in self.tiles.iter().zip(expected) {
            for (tile, list) in lists.into_iter().enumerate() {
                ensure!(tiles.list(tile).eq(list), "tile {tile} is out of date");
            }
        }
        Ok(())
    }
}
