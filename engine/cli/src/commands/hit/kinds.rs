//! The queries beyond a plain pointer: rays, blockers, touches, marquees, lassos, reachable points
//! and a host's own hits.

use std::collections::HashSet;

use hitlane::{
    BlockerHit, HostHit, Lasso, Marquee, Merged, NodeId, Pointer, Ray, Reach, Scene, Take,
};
use hitlane_formats::Document;
use hitlane_ui::EventKind;

use super::HitArgs;
use super::backend::Backend;
use super::print::{Found, Printer, Question};
use crate::exit::Failure;
use crate::load::{self, Queryable};

/// Flags that do not apply to a query without a pointer.
const OF_POINTERS: [&str; 2] = ["display", "scale_factor"];
/// Flags that do not apply to a query with a single answer.
const OF_STACKS: [&str; 3] = ["all", "to_solid", "host_hit"];

#[derive(clap::Args)]
#[command(next_help_heading = "Other queries")]
pub(super) struct KindArgs {
    /// A ray in the world: its origin, then its direction; give it again for more
    #[arg(long, group = "input", value_name = "X,Y,Z,DX,DY,DZ", value_parser = load::ray, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = OF_POINTERS)]
    ray: Vec<Ray>,
    /// How far each --ray goes [default: without end]
    #[arg(long, value_name = "DISTANCE", value_parser = load::length, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["at", "pointers", "marquee", "lasso", "reach"])]
    max_distance: Option<f32>,
    /// Name the nearest blocker under each pointer or along each --ray, and no graphics;
    /// --layer-mask then applies to the blockers' layers
    #[arg(long, conflicts_with_all = ["marquee", "lasso", "reach", "radius", "target"])]
    #[arg(conflicts_with_all = OF_STACKS)]
    pub(super) blockers: bool,
    /// Take each pointer as a finger: find the nearest uncovered target within this many pixels
    #[arg(long, value_name = "PIXELS", value_parser = load::length, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["ray", "marquee", "lasso", "reach"], conflicts_with_all = OF_STACKS)]
    radius: Option<f32>,
    /// A node that --radius looks for, with its descendants [default: selectables, and nodes that
    /// handle click]
    #[arg(long, value_name = "ID", requires = "radius")]
    #[arg(conflicts_with_all = ["ray", "marquee", "lasso", "reach"], conflicts_with_all = OF_STACKS)]
    target: Vec<String>,
    /// Two opposite corners of a rect to select graphics with; --all includes covered ones
    #[arg(long, group = "input", value_name = "X,Y,X,Y", value_parser = load::finite::<4>, allow_hyphen_values = true)]
    marquee: Vec<[f32; 4]>,
    /// The corners of a polygon to select graphics with, by the even-odd rule
    #[arg(long, group = "input", value_name = "X,Y,X,Y,X,Y...", value_parser = polygon, allow_hyphen_values = true)]
    lasso: Vec<Polygon>,
    /// Take the --marquee or --lasso in this node's space, and select among its descendants, shown
    /// or not
    #[arg(long = "in", value_name = "ID", conflicts_with_all = ["at", "pointers", "ray", "reach"])]
    #[arg(conflicts_with_all = OF_POINTERS)]
    within: Option<String>,
    /// Select only graphics that lie wholly inside the --marquee or --lasso
    #[arg(long, conflicts_with_all = ["at", "pointers", "ray", "reach"])]
    inside: bool,
    /// Find a pointer that gets to this node or a descendant, or else what covers it
    #[arg(long, group = "input", value_name = "ID", conflicts_with_all = OF_POINTERS, conflicts_with_all = OF_STACKS)]
    reach: Vec<String>,
    /// A hit from another raycaster, to merge into each answer
    #[arg(long, value_name = "DISTANCE[,LAYER,ORDER[,CAMERA_DEPTH]]", value_parser = host_hit)]
    #[arg(allow_hyphen_values = true, conflicts_with_all = ["marquee", "lasso"])]
    host_hit: Vec<HostHit>,
}

impl KindArgs {
    /// Whether the query needs the hierarchy, the listeners or the blockers' names, which a baked
    /// view does not give.
    pub(super) fn needs_document(&self) -> bool {
        self.blockers || self.radius.is_some() || !self.reach.is_empty() || self.within.is_some()
    }
}

/// Asks the backend whatever the flags say.
pub(super) struct Kinds<'a> {
    args: &'a HitArgs,
    targets: HashSet<NodeId>,
    /// The subtree of each `--reach`.
    subtrees: Vec<Vec<NodeId>>,
    /// The node of `--in`.
    within: Option<(&'a Scene, NodeId)>,
}

impl<'a> Kinds<'a> {
    pub(super) fn new(args: &'a HitArgs, scene: &'a Queryable) -> Result<Self, Failure> {
        let mut kinds = Self {
            args,
            targets: HashSet::new(),
            subtrees: Vec::new(),
            within: None,
        };
        let Queryable::Read(document) = scene else {
            return Ok(kinds);
        };
        let subtree = |id: &String| {
            Ok(document
                .scene
                .subtree(args.scene.node(document, id)?)?
                .collect())
        };
        kinds.subtrees = args
            .kinds
            .reach
            .iter()
            .map(subtree)
            .collect::<Result<_, Failure>>()?;
        if let Some(id) = &args.kinds.within {
            kinds.within = Some((&document.scene, args.scene.node(document, id)?));
        }
        if args.kinds.radius.is_some() {
            let named = args
                .kinds
                .target
                .iter()
                .map(|id| args.scene.node(document, id));
            kinds.targets = targets(document, &named.collect::<Result<_, _>>()?);
        }
        Ok(kinds)
    }

    /// Answers the rays, marquees, lassos or nodes to reach. Says whether there were any.
    pub(super) fn answer_others(
        &self,
        backend: &mut Backend<'_>,
        printer: &mut Printer<'_>,
    ) -> Result<bool, Failure> {
        let (
            HitArgs {
                kinds,
                display,
                scale_factor,
                ..
            },
            take,
        ) = (self.args, self.args.take());
        let physical = |part: f32| (part * scale_factor).clamp(f32::MIN, f32::MAX);
        if !kinds.ray.is_empty() {
            let ray =
                |ray: &Ray| ray.with_max_distance(kinds.max_distance.unwrap_or(f32::INFINITY));
            let answer = |it| match kinds.blockers {
                true => Vec::from_iter(backend.ray_blocker(ray(it)).map(Found::Blocker)),
                false => self.found(&backend.ray_hits_with(ray(it), &kinds.host_hit, take)),
            };
            printer.print(&kinds.ray, &Vec::from_iter(kinds.ray.iter().map(answer)))?;
        } else if !kinds.marquee.is_empty() {
            let answer = |corners: &[f32; 4]| {
                let [from_x, from_y, to_x, to_y] = corners.map(physical);
                let marquee = Marquee::new([from_x, from_y], [to_x, to_y]).with_display(*display);
                backend.marquee(self.within, marquee.with_wholly_inside(kinds.inside), take)
            };
            let answers = kinds
                .marquee
                .iter()
                .map(answer)
                .collect::<Result<Vec<_>, _>>()?;
            printer.print(&kinds.marquee, &answers)?;
        } else if !kinds.lasso.is_empty() {
            let answer = |polygon: &Polygon| {
                let points = Vec::from_iter(polygon.0.iter().map(|point| point.map(physical)));
                let lasso = Lasso::new(&points)?.with_display(*display);
                backend.lasso(self.within, lasso.with_wholly_inside(kinds.inside), take)
            };
            let answers = kinds
                .lasso
                .iter()
                .map(answer)
                .collect::<Result<Vec<_>, _>>()?;
            printer.print(&kinds.lasso, &answers)?;
        } else if !kinds.reach.is_empty() {
            let answer = |nodes: &Vec<NodeId>| match backend.reach(nodes) {
                Reach::At(spot) => vec![Found::Spot(spot)],
                Reach::Covered(spot) => vec![Found::Cover(spot)],
                _ => Vec::new(),
            };
            printer.print(
                &kinds.reach,
                &Vec::from_iter(self.subtrees.iter().map(answer)),
            )?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// `None` unless the pointers are fingers, ask for blockers or come with a host's hits.
    pub(super) fn answer_pointers(
        &self,
        backend: &mut Backend<'_>,
        pointers: &[Pointer],
    ) -> Option<Vec<Vec<Found>>> {
        let HitArgs {
            kinds,
            scale_factor,
            ..
        } = self.args;
        let answer = |&pointer: &Pointer| match kinds.radius {
            Some(radius) => {
                Vec::from_iter(backend.touch(pointer, radius * scale_factor, &self.targets))
            }
            None if kinds.blockers => Vec::from_iter(backend.blocker(pointer).map(Found::Blocker)),
            None => self.found(&backend.hits_with(pointer, &kinds.host_hit, self.args.take())),
        };
        (kinds.blockers || kinds.radius.is_some() || !kinds.host_hit.is_empty())
            .then(|| pointers.iter().map(answer).collect())
    }

    fn found(&self, merged: &[Merged]) -> Vec<Found> {
        let found = |merged: &Merged| match *merged {
            Merged::Graphic(hit) => Found::Hit(hit),
            Merged::Host(index) => Found::Host {
                index,
                distance: self.args.kinds.host_hit[index].distance,
            },
        };
        merged.iter().map(found).collect()
    }
}

/// The `named` nodes, or without any those that take clicks, and all their descendants.
fn targets(document: &Document, named: &HashSet<NodeId>) -> HashSet<NodeId> {
    let Document {
        scene,
        interactions,
        ..
    } = document;
    let takes_clicks = |node| {
        interactions.selectable(node).is_some()
            || interactions.handles(node).contains(EventKind::Click)
    };
    let mut targets = HashSet::new();
    for node in scene.nodes() {
        let is_target = if named.is_empty() {
            takes_clicks(node)
        } else {
            named.contains(&node)
        };
        if is_target
            || scene
                .parent(node)
                .is_ok_and(|parent| parent.is_some_and(|it| targets.contains(&it)))
        {
            targets.insert(node);
        }
    }
    targets
}

impl Backend<'_> {
    fn hits_with(&mut self, pointer: Pointer, host: &[HostHit], take: Take) -> Vec<Merged> {
        match self {
            Self::Simd { view, query, .. } => query.hits_with(view, pointer, host, take).to_vec(),
            Self::Scalar { reference, .. } => reference.hits_with(pointer, host, take),
        }
    }

    fn ray_hits_with(&mut self, ray: Ray, host: &[HostHit], take: Take) -> Vec<Merged> {
        match self {
            Self::Simd { view, query, .. } => query.ray_hits_with(view, ray, host, take).to_vec(),
            Self::Scalar { reference, .. } => reference.ray_hits_with(ray, host, take),
        }
    }

    fn blocker(&mut self, pointer: Pointer) -> Option<BlockerHit> {
        match self {
            Self::Simd { view, query, .. } => query.blocker(view, pointer, query.layers),
            Self::Scalar { reference, .. } => reference.blocker(pointer, reference.layers),
        }
    }

    fn ray_blocker(&mut self, ray: Ray) -> Option<BlockerHit> {
        match self {
            Self::Simd { view, query, .. } => query.ray_blocker(view, ray, query.layers),
            Self::Scalar { reference, .. } => reference.ray_blocker(ray, reference.layers),
        }
    }

    fn touch(&mut self, pointer: Pointer, radius: f32, targets: &HashSet<NodeId>) -> Option<Found> {
        let is_target = |node, _| targets.contains(&node);
        let spot = match self {
            Self::Simd { view, query, .. } => query.touch(view, pointer, radius, is_target),
            Self::Scalar { reference, .. } => reference.touch(pointer, radius, is_target),
        };
        spot.map(Found::Spot)
    }

    fn marquee(
        &mut self,
        within: Option<(&Scene, NodeId)>,
        marquee: Marquee,
        take: Take,
    ) -> Result<Vec<NodeId>, hitlane::Error> {
        Ok(match (self, within) {
            (Self::Simd { view, query, .. }, None) => query.marquee(view, marquee, take).to_vec(),
            (Self::Simd { query, .. }, Some((scene, node))) => {
                query.marquee_in(scene, node, marquee, take)?.to_vec()
            }
            (Self::Scalar { reference, .. }, None) => reference.marquee(marquee, take),
            (Self::Scalar { reference, .. }, Some((_, node))) => {
                reference.marquee_in(node, marquee, take)?
            }
        })
    }

    fn lasso(
        &mut self,
        within: Option<(&Scene, NodeId)>,
        lasso: Lasso<'_>,
        take: Take,
    ) -> Result<Vec<NodeId>, hitlane::Error> {
        Ok(match (self, within) {
            (Self::Simd { view, query, .. }, None) => query.lasso(view, lasso, take).to_vec(),
            (Self::Simd { query, .. }, Some((scene, node))) => {
                query.lasso_in(scene, node, lasso, take)?.to_vec()
            }
            (Self::Scalar { reference, .. }, None) => reference.lasso(lasso, take),
            (Self::Scalar { reference, .. }, Some((_, node))) => {
                reference.lasso_in(node, lasso, take)?
            }
        })
    }

    fn reach(&mut self, nodes: &[NodeId]) -> Reach {
        match self {
            Self::Simd { view, query, .. } => query.reach(view, nodes.iter().copied()),
            Self::Scalar { reference, .. } => reference.reach(nodes.iter().copied()),
        }
    }
}

impl Question for Ray {
    fn label(&self) -> String {
        Vec::from_iter(
            self.origin
                .iter()
                .chain(&self.direction)
                .map(f32::to_string),
        )
        .join(",")
    }
}

impl Question for [f32; 4] {
    fn label(&self) -> String {
        self.map(|part| part.to_string()).join(",")
    }
}

/// The corners of a `--lasso`.
#[derive(Clone)]
struct Polygon(Vec<[f32; 2]>);

impl Question for Polygon {
    fn label(&self) -> String {
        let [x, y] = self.0[0];
        format!("{x},{y} and {} more", self.0.len() - 1)
    }
}

fn polygon(text: &str) -> Result<Polygon, &'static str> {
    let number = |part: &str| part.trim().parse().ok().filter(|it: &f32| it.is_finite());
    let numbers: Option<Vec<_>> = text.split(',').map(number).collect();
    match numbers.as_deref().map(<[f32]>::as_chunks) {
        Some((points @ [_, _, _, ..], [])) => Ok(Polygon(points.to_vec())),
        _ => Err("expected three or more points, as finite numbers X,Y,X,Y,X,Y"),
    }
}

impl Question for String {
    fn label(&self) -> String {
        self.clone()
    }
}

fn host_hit(text: &str) -> Result<HostHit, &'static str> {
    let parse = || {
        let [distance, layer, order, camera_depth] =
            match Vec::from_iter(text.split(',').map(str::trim))[..] {
                [distance] => [distance, "0", "0", "0"],
                [distance, layer, order] => [distance, layer, order, "0"],
                ref parts => parts.try_into().ok()?,
            };
        let hit = HostHit::new(load::length(distance).ok()?)
            .with_camera_depth(camera_depth.parse().ok()?);
        let hit = hit
            .with_sorting_layer(layer.parse().ok()?)
            .with_sorting_order(order.parse().ok()?);
        (hit.distance.is_finite() && hit.camera_depth.is_finite()).then_some(hit)
    };
    parse().ok_or("expected a distance of 0 or more, then perhaps a whole sorting layer and order, then a camera depth")
}
