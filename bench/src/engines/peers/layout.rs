//! The host's side of a peer on an overlay: transforms, clips, boxes and the exact test.
//!
//! It has what the benchmark's scenes use: 2D transforms, depth, and graphics and clips that are rects, rounded or not.
//! Whatever a move cannot change is worked out once, and upright rects are decided by their clipped box alone.

use hitlane::{Canvas, Graphic, Node, NodeId, Rotation, Scene, Shape, Transform};
use ultraviolet::{Mat2, Vec2};

use super::{Bounds, NOWHERE, bounds_of, contains, corners, max, min};
use crate::engines::Spare;

const NONE: u32 = u32::MAX;
const EVERYWHERE: Bounds = [
    f32::NEG_INFINITY,
    f32::NEG_INFINITY,
    f32::INFINITY,
    f32::INFINITY,
];

/// Nodes are numbered in tree order from 1, under a node 0 that stands for the screen.
#[derive(Clone)]
pub(super) struct Layout {
    links: Vec<Link>,
    placed: Vec<Placed>,
    outlines: Vec<Outline>,
    /// By rank, as are the next three. [`NOWHERE`] for a graphic that is absent, clipped away or off the screen.
    pub(super) boxes: Vec<Bounds>,
    /// The first of the outlines that a point in the box has to be inside, or `NONE`.
    tests: Vec<u32>,
    pub(super) ids: Vec<NodeId>,
    pub(super) details: Vec<Detail>,
    /// Each rank whose box has changed, with the box that it had.
    pub(super) changes: Vec<(u32, Bounds)>,
}

/// What it takes to place a node, once its parent is placed.
#[derive(Clone)]
struct Link {
    parent: u32,
    /// The node after its last descendant.
    end: u32,
    rank: u32,
    is_present: bool,
    position: Vec2,
    parent_axes: Mat2,
    /// The bounds of its graphic and of its clip, from its origin.
    graphic: Bounds,
    clip: Bounds,
}

#[derive(Clone, Copy)]
struct Placed {
    origin: Vec2,
    /// What the clips from here up leave of the screen.
    window: Bounds,
}

/// A graphic or clip that does not fill its box.
#[derive(Clone)]
struct Outline {
    node: u32,
    next: u32,
    inverse: Mat2,
    rect: Bounds,
    radii: [f32; 4],
}

/// What a whole hit is made from.
#[derive(Clone)]
pub(super) struct Detail {
    pub(super) id: NodeId,
    pub(super) user: u64,
    pub(super) origin: Vec2,
    pub(super) inverse: Mat2,
}

impl Layout {
    /// `None` if the scene uses something that this layout lacks.
    pub(super) fn new(scene: &Scene, absent: &[Spare]) -> Option<Self> {
        let ids: Vec<NodeId> = scene.nodes().collect();
        let mut numbers = vec![0; ids.iter().map(|id| id.index() + 1).max()?];
        let (identity, [width, height]) = (Mat2::identity(), scene.displays()[0]);
        let (position, graphic, clip) = (Vec2::zero(), NOWHERE, EVERYWHERE);
        let blank = Link {
            parent: 0,
            end: 1,
            rank: NONE,
            is_present: true,
            position,
            parent_axes: identity,
            graphic,
            clip,
        };
        let (mut links, mut outlines, mut graphics) = (vec![blank.clone()], Vec::new(), Vec::new());
        // For each node: its axes on the screen, its chain of clip outlines, and its root.
        let mut inherited = vec![(identity, NONE, 0)];

        for (number, &id) in (1..).zip(&ids) {
            numbers[id.index()] = number;
            let node = scene.node(id).ok().filter(is_supported)?;
            let parent = scene
                .parent(id)
                .ok()?
                .map_or(0, |parent| numbers[parent.index()]);
            let (parent_axes, mut chain, root) = inherited[parent as usize];
            let root = if parent == 0 { number } else { root };
            let (axes, rect) = (parent_axes * axes_of(&node.transform)?, node.rect());
            let (inverse, has_area) = (axes.inversed(), rect[0] < rect[2] && rect[1] < rect[3]);
            let extent = if has_area {
                bounds_of(corners(rect).map(|corner| (axes * Vec2::from(corner)).into()))
            } else {
                NOWHERE
            };
            let mut chained = |shape: &Shape, next| {
                let radii = fitted_radii(shape, rect);
                if radii == [0.0; 4] && axes.cols[0].y == 0.0 && axes.cols[1].x == 0.0 {
                    return next;
                }
                outlines.push(Outline {
                    node: number,
                    next,
                    inverse,
                    rect,
                    radii,
                });
                outlines.len() as u32 - 1
            };
            let [x, y, _] = node.transform.position();
            let mut link = Link {
                parent,
                end: number + 1,
                position: Vec2::new(x, y),
                parent_axes,
                graphic: extent,
                ..blank
            };
            if let Some(clip) = &node.clip {
                (link.clip, chain) = (extent, chained(&clip.shape, chain));
            }
            if let Some(graphic) = node
                .graphic
                .as_ref()
                .filter(|graphic| graphic.raycast_target)
            {
                let detail = Detail {
                    id,
                    user: node.user,
                    origin: Vec2::zero(),
                    inverse,
                };
                graphics.push((
                    (root, graphic.depth, number),
                    chained(&graphic.shape, chain),
                    detail,
                ));
            }
            links.push(link);
            inherited.push((axes, chain, root));
        }

        for number in (1..links.len()).rev() {
            let Link { parent, end, .. } = links[number];
            links[parent as usize].end = links[parent as usize].end.max(end);
        }
        graphics.sort_unstable_by_key(|(order, ..)| *order);
        (0..)
            .zip(&graphics)
            .for_each(|(rank, ((.., number), ..))| links[*number as usize].rank = rank);
        absent
            .iter()
            .for_each(|spare| links[spare.ordinal as usize + 1].is_present = false);
        let mut layout = Self {
            placed: vec![
                Placed {
                    origin: Vec2::zero(),
                    window: [0.0, 0.0, width, height]
                };
                links.len()
            ],
            links,
            outlines,
            boxes: vec![NOWHERE; graphics.len()],
            tests: graphics.iter().map(|(_, test, _)| *test).collect(),
            ids: graphics.iter().map(|(.., detail)| detail.id).collect(),
            details: graphics.into_iter().map(|(.., detail)| detail).collect(),
            changes: Vec::new(),
        };
        layout.place(1..layout.links.len());
        layout.changes.clear();
        Some(layout)
    }

    /// Whether a point in the box of `rank` hits it.
    #[inline]
    pub(super) fn passes(&self, rank: u32, point: [f32; 2]) -> bool {
        let mut next = self.tests[rank as usize];
        while let Some(outline) = self.outlines.get(next as usize) {
            if !outline.contains(
                outline.inverse * (Vec2::from(point) - self.placed[outline.node as usize].origin),
            ) {
                return false;
            }
            next = outline.next;
        }
        true
    }

    /// Either many nodes, or nodes of which none is under another.
    pub(super) fn move_nodes(&mut self, ordinals: &[u32], positions: &[[f32; 2]]) {
        let is_most = ordinals.len() * 4 > self.links.len();
        for (&ordinal, &position) in ordinals.iter().zip(positions) {
            let number = ordinal as usize + 1;
            self.links[number].position = position.into();
            if !is_most {
                self.place(number..self.links[number].end as usize);
            }
        }
        if is_most {
            self.place(1..self.links.len());
        }
    }

    pub(super) fn set_present(&mut self, spare: &Spare, is_present: bool) {
        let number = spare.ordinal as usize + 1;
        self.links[number].is_present = is_present;
        self.place(number..number + 1);
    }

    #[inline]
    fn place(&mut self, numbers: std::ops::Range<usize>) {
        for (number, link) in numbers.clone().zip(&self.links[numbers]) {
            let parent = self.placed[link.parent as usize];
            let origin = parent.origin + link.parent_axes * link.position;
            let window = cut(link.clip, origin, parent.window);
            self.placed[number] = Placed { origin, window };
            let Some(stored) = self.boxes.get_mut(link.rank as usize) else {
                continue;
            };
            let bounds = cut(link.graphic, origin, window);
            let bounds = if link.is_present & (bounds[0] <= bounds[2]) & (bounds[1] <= bounds[3]) {
                bounds
            } else {
                NOWHERE
            };
            self.details[link.rank as usize].origin = origin;
            if *stored != bounds {
                self.changes
                    .push((link.rank, std::mem::replace(stored, bounds)));
            }
        }
    }
}

impl Outline {
    #[inline]
    fn contains(&self, local: Vec2) -> bool {
        let is_cut_off = |(corner, radius): ([f32; 2], f32)| {
            let inward = Vec2::broadcast(radius) - (local - Vec2::from(corner)).abs();
            inward.x > 0.0 && inward.y > 0.0 && inward.mag_sq() > radius * radius
        };
        contains(&self.rect, local.into())
            && (self.radii == [0.0; 4]
                || !corners(self.rect)
                    .into_iter()
                    .zip(self.radii)
                    .any(is_cut_off))
    }
}

/// The part of `window` that `extent` covers when it is put at `origin`.
#[inline]
fn cut(extent: Bounds, origin: Vec2, window: Bounds) -> Bounds {
    let [left, top, right, bottom] = [
        extent[0] + origin.x,
        extent[1] + origin.y,
        extent[2] + origin.x,
        extent[3] + origin.y,
    ];
    [
        max(left, window[0]),
        max(top, window[1]),
        min(right, window[2]),
        min(bottom, window[3]),
    ]
}

fn fitted_radii(shape: &Shape, rect: Bounds) -> [f32; 4] {
    let Shape::Rounded(radii) = shape else {
        return [0.0; 4];
    };
    let radii = radii.map(|radius| radius.max(0.0));
    let sides = [rect[2] - rect[0], rect[3] - rect[1]];
    let fit = (0..4)
        .map(|side| sides[side % 2] / (radii[side] + radii[(side + 1) % 4]))
        .fold(1.0, f32::min);
    radii.map(|radius| radius * fit)
}

fn axes_of(transform: &Transform) -> Option<Mat2> {
    let &Transform::Parts {
        rotation: Rotation::Degrees(degrees),
        scale: [x, y, _],
        ..
    } = transform
    else {
        return None;
    };
    let (sin, cos) = degrees.to_radians().sin_cos();
    (x * y != 0.0).then(|| Mat2::new(Vec2::new(cos, sin) * x, Vec2::new(-sin, cos) * y))
}

fn is_supported(node: &Node) -> bool {
    let is_known = |shape: &Shape| matches!(shape, Shape::Rect | Shape::Rounded(_));
    let is_plain = |graphic: &Graphic| {
        graphic.padding == [0.0; 4] && graphic.maskable && graphic.image.is_none()
    };
    node.active
        && !node.mask
        && node.group.is_none_or(|group| group.blocks_raycasts)
        && node.canvas.is_none_or(|canvas| canvas == Canvas::overlay())
        && node
            .graphic
            .as_ref()
            .is_none_or(|graphic| is_plain(graphic) && is_known(&graphic.shape))
        && node
            .clip
            .as_ref()
            .is_none_or(|clip| clip.padding == [0.0; 4] && !clip.invert && is_known(&clip.shape))
}
