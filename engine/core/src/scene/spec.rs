//! How a node's description is stored, and what each change to it leaves the next commit to do.

use super::tree::{NONE, Tree, dirt};
use super::{Canvas, Clip, Filter, Graphic, Group, Image, Node, Shape, Transform};

/// The rest of a node, with what few nodes have kept out of line.
#[derive(Clone, Default)]
pub(crate) struct Spec {
    transform: Transform,
    pub(crate) size: [f32; 2],
    pub(crate) pivot: [f32; 2],
    pub(crate) user: u64,
    pub(super) extras: Option<Box<Extras>>,
    pub(crate) graphic: Option<Basics>,
    pub(super) last_child: u32,
    pub(super) previous_sibling: u32,
    /// 1 for a root.
    pub(crate) level: u16,
    pub(crate) active: bool,
    pub(crate) scrolls: bool,
    pub(crate) mask: bool,
}

/// The fields of a [`Graphic`] that are stored in line.
#[derive(Clone, Copy)]
pub(crate) struct Basics {
    pub(crate) depth: i32,
    pub(crate) layer: u8,
    pub(crate) raycast_target: bool,
    pub(crate) maskable: bool,
    pub(crate) pass_through: bool,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Extras {
    pub(crate) padding: [f32; 4],
    pub(crate) shape: Shape,
    pub(crate) image: Option<Image>,
    pub(crate) clip: Option<Clip>,
    pub(crate) group: Option<Group>,
    pub(crate) canvas: Option<Canvas>,
    pub(crate) filter: Option<Filter>,
}

pub(super) static NO_EXTRAS: Extras = Extras {
    padding: [0.0; 4],
    shape: Shape::Rect,
    image: None,
    clip: None,
    group: None,
    canvas: None,
    filter: None,
};

const _: () = assert!(size_of::<Spec>() <= 112);

impl Spec {
    /// Of a node with no children and no siblings.
    pub(super) fn unlinked() -> Self {
        Self {
            last_child: NONE,
            previous_sibling: NONE,
            ..Self::default()
        }
    }

    #[inline]
    pub(crate) fn extras(&self) -> &Extras {
        self.extras.as_deref().unwrap_or(&NO_EXTRAS)
    }

    /// Whether the node's rect, shape or image limits its descendants.
    fn is_gate(&self) -> bool {
        self.mask || self.extras().clip.is_some()
    }
}

impl Tree {
    #[inline]
    pub(crate) fn transform(&self, index: u32) -> Transform {
        let mut transform = self.spec(index).transform;
        transform.position_mut()[..2].copy_from_slice(&self.slot(index).position);
        transform
    }

    pub(crate) fn set_size(&mut self, index: u32, size: [f32; 2]) {
        let spec = self.spec_mut(index);
        spec.size = size;
        let what = if spec.is_gate() {
            dirt::RULES
        } else {
            dirt::OWN
        };
        self.mark(index, what);
    }

    pub(crate) fn set_transform(&mut self, index: u32, transform: &Transform) {
        let [x, y, _] = transform.position();
        let mut shifted = self.spec(index).transform;
        shifted.position_mut()[..2].copy_from_slice(&[x, y]);
        self.spec_mut(index).transform = *transform;
        self.slot_mut(index).position = [x, y];
        self.mark(
            index,
            if shifted == *transform {
                dirt::MOVED
            } else {
                dirt::RULES
            },
        );
    }

    pub(crate) fn describe(&self, index: u32) -> Node {
        let spec = self.spec(index);
        let Extras {
            padding,
            shape,
            image,
            clip,
            group,
            canvas,
            filter,
        } = spec.extras().clone();
        let graphic = spec.graphic.map(
            |Basics {
                 depth,
                 layer,
                 raycast_target,
                 maskable,
                 pass_through,
             }| Graphic {
                raycast_target,
                depth,
                padding,
                shape,
                maskable,
                layer,
                pass_through,
                image,
            },
        );
        let &Spec {
            size,
            pivot,
            user,
            active,
            scrolls,
            mask,
            ..
        } = spec;
        let transform = self.transform(index);
        Node {
            active,
            transform,
            size,
            pivot,
            user,
            scrolls,
            graphic,
            clip,
            mask,
            group,
            canvas,
            filter,
        }
    }

    /// Writes a description into a slot, and marks as little as will bring the commit up to date.
    pub(crate) fn store(&mut self, index: u32, node: Node) {
        let Node {
            active,
            transform,
            size,
            pivot,
            user,
            scrolls,
            graphic,
            clip,
            mask,
            group,
            canvas,
            filter,
        } = node;
        let basics = graphic.as_ref().map(
            |&Graphic {
                 depth,
                 layer,
                 raycast_target,
                 maskable,
                 pass_through,
                 ..
             }| Basics {
                depth,
                layer,
                raycast_target,
                maskable,
                pass_through,
            },
        );
        let Graphic {
            padding,
            shape,
            image,
            ..
        } = graphic.unwrap_or_default();
        let new = Extras {
            padding,
            shape,
            image,
            clip,
            group,
            canvas,
            filter,
        };

        let (spec, old) = (self.spec(index), self.spec(index).extras());
        // Descendants link to the records of a clip, mask or filter, and a commit makes those anew.
        let is_linked = spec.is_gate()
            || mask
            || new.clip.is_some()
            || old.filter.is_some()
            || new.filter.is_some();
        let what = if spec.active != active || old.group != new.group {
            dirt::RULES | dirt::SWITCHED
        } else if is_linked || spec.scrolls != scrolls || old.canvas != new.canvas {
            dirt::RULES
        } else {
            dirt::OWN
        };
        self.mark(index, what);
        if self.transform(index) != transform {
            self.set_transform(index, &transform);
        }

        let spec = &mut self.specs[index as usize];
        if spec.extras.is_none() && new != NO_EXTRAS {
            spec.extras = Some(
                self.spare_extras
                    .pop()
                    .unwrap_or_else(|| Box::new(NO_EXTRAS.clone())),
            );
        }
        if let Some(extras) = &mut spec.extras {
            **extras = new;
        }
        (spec.size, spec.pivot, spec.user, spec.graphic) = (size, pivot, user, basics);
        (spec.active, spec.scrolls, spec.mask) = (active, scrolls, mask);
    }
}
