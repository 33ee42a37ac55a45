//! Finding room for labels, and lettering them in GNU Unifont, which has every script.

use unifont_bitmap::Unifont;

use super::palette::Colour;
use super::picture::Picture;

/// The height of a letter at zoom 1.
pub(super) const LINE: i32 = 16;

/// A box that lies wholly in one region, so that labels never overlap or name the wrong pixels.
#[derive(Clone, Copy, Default)]
pub(super) struct Room {
    pub(super) corner: [i32; 2],
    pub(super) size: [i32; 2],
}

/// For each region, the widest box in it that is at least `tall` pixels high.
pub(super) fn rooms(
    mut cells: impl Iterator<Item = u32>,
    [width, height]: [usize; 2],
    regions: usize,
    tall: i32,
) -> Vec<Room> {
    let mut rooms = vec![Room::default(); regions];
    // Each column's region in this row, and for how many rows it has lasted, up to `tall`.
    let mut columns = vec![(u32::MAX, 0); width];
    for bottom in 1..=height as i32 {
        for (column, cell) in columns.iter_mut().zip(&mut cells) {
            *column = (
                cell,
                if column.0 == cell {
                    tall.min(column.1 + 1)
                } else {
                    1
                },
            );
        }
        let mut left = 0;
        for run in columns.chunk_by(|a, b| a == b) {
            let ((region, height), wide) = (run[0], run.len() as i32);
            let room = &mut rooms[region as usize];
            if height == tall && wide > room.size[0] {
                *room = Room {
                    corner: [left, bottom - tall],
                    size: [wide, tall],
                };
            } else if height == tall
                && [left, wide, bottom - 1]
                    == [room.corner[0], room.size[0], room.corner[1] + room.size[1]]
            {
                room.size[1] += 1;
            }
            left += wide;
        }
    }
    rooms
}

pub(super) struct Font(Box<Unifont>);

impl Font {
    pub(super) fn new() -> Self {
        Self(Box::new(Unifont::open()))
    }

    pub(super) fn width(&mut self, text: &str) -> i32 {
        text.chars()
            .map(|letter| self.advance(letter))
            .fold(0, i32::saturating_add)
    }

    fn advance(&mut self, letter: char) -> i32 {
        if self.0.load_bitmap(letter.into()).is_wide() {
            16
        } else {
            8
        }
    }

    /// The last two segments of a path or else its last, if either fits in `width`.
    pub(super) fn ending<'a>(&mut self, id: &'a str, width: i32) -> Option<&'a str> {
        [1, 0]
            .map(|slashes| ending(id, slashes))
            .into_iter()
            .find(|text| self.width(text) <= width)
    }

    /// As much of a path's last segment as fits in `width` before an ellipsis, unless that is too little to tell by.
    pub(super) fn shortened(&mut self, id: &str, width: i32) -> Option<String> {
        let mut left = width - self.advance('…');
        let fits = |&letter: &char| {
            left -= self.advance(letter);
            left >= 0
        };
        let start: String = ending(id, 0).chars().take_while(fits).collect();
        (self.width(&start) >= 24).then(|| start + "…")
    }

    pub(super) fn draw(
        &mut self,
        picture: &mut Picture,
        text: &str,
        [mut left, top]: [i32; 2],
        zoom: i32,
        colour: Colour,
    ) {
        for letter in text.chars() {
            let glyph = self.0.load_bitmap(letter.into());
            let width = if glyph.is_wide() { 16 } else { 8 };
            for bit in (0..width * LINE)
                .filter(|bit| glyph.get_bytes()[*bit as usize / 8] << (bit % 8) & 0x80 != 0)
            {
                // Large letters get a bolder stroke, which survives being scaled down.
                picture.fill(
                    [left + bit % width * zoom, top + bit / width * zoom],
                    [2 * zoom - 1, zoom],
                    colour,
                );
            }
            left += width * zoom;
        }
    }
}

fn ending(path: &str, slashes: usize) -> &str {
    let slash = path.trim_end_matches('/').rmatch_indices('/').nth(slashes);
    slash.map_or(path, |(slash, _)| &path[slash + 1..])
}
