//! The scene in tree order, with each node's transform worked out.

use bytemuck::Zeroable;

use crate::geometry::{
    Affine2, Affine3, Mount, PackedCamera, PlaneHit, ProjectedPointer, Rect, Surface, is_mirrored,
};
use crate::scene::Scene;
use crate::tuning::CLIP_CHAIN;
use crate::types::{Blocking, CameraId, Canvas, CanvasMode, Error, Node, NodeId, Transform};

/// A node's *place* is its index in tree order.
pub(super) struct Layout {
    pub(super) nodes: Vec<Placed>,
    /// The description of the node at each place.
    pub(super) descriptions: Vec<Node>,
    /// Each with the one that it is nested in, if any.
    surfaces: Vec<(Surface, Option<usize>)>,
    pub(super) roots: Vec<RootCanvas>,
    /// The place of each handle's index.
    places: Vec<usize>,
}

pub(super) struct Placed {
    pub(super) id: NodeId,
    pub(super) parent: Option<usize>,
    /// Into `Layout::roots`.
    pub(super) root: usize,
    /// Into `Layout::surfaces`.
    surface: usize,
    /// How many clips and masks are at and above it in its space.
    clips: usize,
    pub(super) affine: Affine2,
    /// Whether an odd number of mirrorings lie between the root's parent space and the node.
    pub(super) mirrored: bool,
}

pub(super) struct RootCanvas {
    /// Empty for an overlay.
    pub(super) cameras: Vec<PackedCamera>,
    /// For each camera, or for the overlay: the display, and the viewport or the whole screen.
    pub(super) windows: Vec<(u32, Rect)>,
    pub(super) canvas: Canvas,
    transform: Transform,
}

impl RootCanvas {
    fn new(scene: &Scene, canvas: Canvas, transform: Transform) -> Self {
        let cameras: Vec<_> = canvas
            .cameras()
            .map(|id| packed_camera(scene, id))
            .collect();
        let mut windows: Vec<_> = cameras.iter().map(|it| (it.display, it.viewport)).collect();
        if let CanvasMode::Overlay { display } = canvas.mode {
            let size = scene.displays().get(display as usize);
            windows.push((
                display,
                size.map_or(Rect::EMPTY, |&it| Rect::of_display(it)),
            ));
        }
        Self {
            cameras,
            windows,
            canvas,
            transform,
        }
    }

    /// Where a camera stands among the canvas's own; 0 if it is not one of them.
    pub(super) fn nth_of(&self, camera: u32) -> usize {
        self.cameras
            .iter()
            .position(|it| it.index == camera)
            .unwrap_or(0)
    }

    fn mount(&self) -> (Mount<'_>, Affine3) {
        Mount::of_root(&self.canvas, self.cameras.first(), &self.transform)
    }
}

pub(super) fn packed_camera(scene: &Scene, id: CameraId) -> PackedCamera {
    let camera = scene
        .camera(id)
        .map(|it| PackedCamera::new(it, scene.displays()));
    let mut camera = camera.unwrap_or(PackedCamera::without_pixels());
    camera.index = id.index() as u32;
    camera
}

impl Layout {
    pub(super) fn new(scene: &Scene) -> Self {
        let tree = &scene.tree;
        let (mut nodes, mut descriptions) = (Vec::<Placed>::new(), Vec::new());
        let (mut surfaces, mut roots, mut frames) = (Vec::new(), Vec::new(), Vec::<Affine3>::new());
        let mut places = vec![0; tree.slots.len()];

        for id in scene.nodes() {
            let mut node = tree.describe(id.index() as u32);
            let parent = scene
                .parent(id)
                .ok()
                .flatten()
                .map(|parent| places[parent.index()]);
            let local = Affine3::new(&node.transform);
            let frame = match parent {
                Some(parent) => frames[parent].then(&local),
                None => {
                    let canvas = *node.canvas.get_or_insert(Canvas::overlay());
                    roots.push(RootCanvas::new(scene, canvas, node.transform));
                    roots[roots.len() - 1].mount().1
                }
            };
            let root = roots.len() - 1;
            let own_clips = usize::from(node.clip.is_some()) + usize::from(node.mask);
            let mut clips = own_clips;
            let (surface, affine) = match parent.filter(|_| local.is_planar()) {
                Some(parent) => {
                    let above = &nodes[parent];
                    let affine = above.affine.then(&local.flat());
                    let ends_chain = own_clips > 0 && above.clips >= CLIP_CHAIN;
                    if ends_chain || node.canvas.is_some() || scene.scrolls(id) == Ok(true) {
                        let mut nested = Surface::zeroed();
                        nested.nest(&affine);
                        surfaces.push((nested, Some(above.surface)));
                        (surfaces.len() - 1, Affine2::IDENTITY)
                    } else {
                        clips += above.clips;
                        (above.surface, affine)
                    }
                }
                None => {
                    surfaces.push((Surface::new(&roots[root].mount().0, &frame), None));
                    (surfaces.len() - 1, Affine2::IDENTITY)
                }
            };
            let mirrored =
                is_mirrored(&node.transform) != parent.is_some_and(|parent| nodes[parent].mirrored);

            places[id.index()] = nodes.len();
            nodes.push(Placed {
                id,
                parent,
                root,
                surface,
                clips,
                affine,
                mirrored,
            });
            descriptions.push(node);
            frames.push(frame);
        }
        Self {
            nodes,
            descriptions,
            surfaces,
            roots,
            places,
        }
    }

    pub(super) fn place_of(&self, scene: &Scene, id: NodeId) -> Result<usize, Error> {
        scene.tree.find(id).map(|index| self.places[index as usize])
    }

    /// The surface of a node's space and then those that it is nested in. Pointers meet the last.
    pub(super) fn surfaces(&self, place: usize) -> impl Iterator<Item = &Surface> {
        let first = Some(self.nodes[place].surface);
        std::iter::successors(first, |&it| self.surfaces[it].1).map(|it| &self.surfaces[it].0)
    }

    /// The last of [`surfaces`](Self::surfaces), and the way from the node's space to it.
    pub(super) fn top_surface(&self, place: usize) -> (&Surface, Affine2) {
        let (mut surface, mut affine) = (self.nodes[place].surface, self.nodes[place].affine);
        while let (nested, Some(above)) = &self.surfaces[surface] {
            (surface, affine) = (*above, nested.map.then(&affine));
        }
        (&self.surfaces[surface].0, affine)
    }

    /// Where a pointer meets a node's space.
    pub(super) fn intersect(&self, place: usize, projected: &ProjectedPointer) -> Option<PlaneHit> {
        let root = self.root(place);
        let camera = root.cameras.get(root.nth_of(projected.camera));
        self.meet(self.nodes[place].surface, camera, projected)
    }

    pub(super) fn root(&self, place: usize) -> &RootCanvas {
        &self.roots[self.nodes[place].root]
    }

    fn meet(
        &self,
        surface: usize,
        camera: Option<&PackedCamera>,
        projected: &ProjectedPointer,
    ) -> Option<PlaneHit> {
        match &self.surfaces[surface] {
            (nested, Some(above)) => nested.enter(self.meet(*above, camera, projected)?),
            (top, None) => top.facing(camera).intersect(projected),
        }
    }

    /// The node at `place`, then its ancestors, each with its place.
    pub(super) fn up_from(&self, place: usize) -> impl Iterator<Item = (usize, &Node)> {
        std::iter::successors(Some(place), |&place| self.nodes[place].parent)
            .map(|place| (place, &self.descriptions[place]))
    }

    /// The canvases at and above `place`, nearest first. Every root has one.
    pub(super) fn canvases(&self, place: usize) -> impl Iterator<Item = (usize, &Canvas)> {
        self.up_from(place)
            .filter_map(|(place, node)| Some((place, node.canvas.as_ref()?)))
    }

    /// The nodes whose clips, masks and groups rule the one at `place`: those up to the root, or to
    /// the first canvas that overrides sorting.
    pub(super) fn rulers(&self, place: usize) -> impl Iterator<Item = (usize, &Node)> {
        let mut has_ended = false;
        self.up_from(place).take_while(move |(_, node)| {
            let ends = node.canvas.is_some_and(|it| it.override_sorting);
            !std::mem::replace(&mut has_ended, ends)
        })
    }

    /// The kinds of blocker that the node at `place` listens to, and their layers.
    pub(super) fn blocking(&self, place: usize) -> (Blocking, u32) {
        let kinds = self.canvases(place).find_map(|(_, it)| it.blocking);
        let layers = self.canvases(place).find_map(|(_, it)| it.blocking_mask);
        (kinds.unwrap_or_default(), layers.unwrap_or(u32::MAX))
    }

    pub(super) fn is_one_sided(&self, place: usize) -> bool {
        self.canvases(place).find_map(|(_, it)| it.ignore_reversed) != Some(false)
    }
}
