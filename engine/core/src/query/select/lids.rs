//! The largest solid graphics in an area. Most covered graphics lie wholly under one of them.

use super::shortcut::Shortcut;
use crate::geometry::DRect;
use crate::packed::order::Class;
use crate::packed::{Item, Packed, Space, flag};
use crate::tuning::LIDS;
use crate::types::Take;

#[derive(Clone)]
struct Lid {
    /// The pixels at which it is sure to be hit.
    core: DRect,
    /// The area of those that are of interest.
    size: f64,
    class: Class,
    root: u32,
    key: u64,
}

/// The largest first.
#[derive(Clone, Default)]
pub(super) struct Lids(Vec<Lid>);

impl Lids {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// Keeps those of a space's items that end a stack, and are among the largest in `area`.
    pub(super) fn offer<'a>(
        &mut self,
        packed: &Packed<'_>,
        space: &Space,
        items: impl Iterator<Item = (u32, &'a Item)>,
        area: &DRect,
        take: Take,
    ) {
        let Some(shortcut) = Shortcut::new(packed, space).filter(|_| !space.is_shared()) else {
            return;
        };
        for (index, item) in items.filter(|it| take == Take::Top || !it.1.has(flag::PASS_THROUGH)) {
            let Some(core) = shortcut.core(packed, index, item) else {
                continue;
            };
            let DRect { min, max } = core.cut(area);
            let size = (max.x - min.x) * (max.y - min.y);
            if min.x < max.x && self.0.get(LIDS - 1).is_none_or(|last| size > last.size) {
                let (class, root, key) = (space.class, space.root, item.key);
                self.0.truncate(LIDS - 1);
                let place = self.0.partition_point(|it| it.size >= size);
                self.0.insert(
                    place,
                    Lid {
                        core,
                        size,
                        class,
                        root,
                        key,
                    },
                );
            }
        }
    }

    /// Whether one is above an item at all of some pixels. Between the roots of a class, only a
    /// pointer can tell.
    #[inline]
    pub(super) fn bury(&self, space: &Space, item: &Item, pixels: impl FnOnce() -> DRect) -> bool {
        // The class of a shared space depends on the camera.
        if self.0.is_empty() || space.is_shared() {
            return false;
        }
        let pixels = &pixels();
        self.0.iter().any(|lid| {
            let is_in_list = lid.class == space.class && lid.root == space.root;
            lid.core.holds(pixels)
                && (lid.class < space.class || (is_in_list && lid.key > item.key))
        })
    }
}
