//! The names and sentences for the core's rules.

use std::borrow::Cow;

use hitlane::reference::{OrderRule, Rejection};
use hitlane::{NodeId, Ray};
use hitlane_formats::Document;

/// One of the core's rules, put into words.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reason<Rule> {
    /// The rule and its figures.
    pub rule: Rule,
    /// The rule's stable name, such as `clipped`.
    pub name: &'static str,
    /// The node that is responsible, if the rule points at one.
    pub by: Option<NodeId>,
    /// For people. Ids are in it as they are, so escape it for a page or a terminal.
    pub message: String,
}

/// A node's id. One that has none gets a stand-in.
pub(crate) fn id(document: &Document, node: NodeId) -> Cow<'_, str> {
    document
        .ids
        .name(node)
        .map_or_else(|| format!("{node:?}").into(), Cow::Borrowed)
}

pub(crate) fn quoted(document: &Document, node: NodeId) -> String {
    format!("\"{}\"", id(document, node))
}

/// At most two decimals, unless that would hide that it is not 0.
pub(crate) fn number(value: f32) -> f32 {
    let rounded = ((f64::from(value) * 100.0).round() / 100.0) as f32;
    if rounded == 0.0 { value + 0.0 } else { rounded }
}

pub(crate) fn order(rule: OrderRule) -> Reason<OrderRule> {
    let (name, message) = match rule {
        OrderRule::Overlay => (
            "overlay",
            "overlays are above camera and world canvases".into(),
        ),
        OrderRule::CameraDepth([a, b]) => (
            "camera-depth",
            format!("higher camera depth ({a} over {b})"),
        ),
        OrderRule::SortingLayer([a, b]) => (
            "sorting-layer",
            format!("higher sorting layer ({a} over {b})"),
        ),
        OrderRule::SortingOrder([a, b]) => (
            "sorting-order",
            format!("higher sorting order ({a} over {b})"),
        ),
        OrderRule::LaterRoot => ("later-root", "later root".into()),
        OrderRule::Depth([a, b]) => ("depth", format!("higher depth ({a} over {b})")),
        OrderRule::TreeOrder => ("tree-order", "later in tree order".into()),
        OrderRule::Distance([a, b]) => ("distance", format!("nearer ({a} against {b})")),
        OrderRule::EarlierRoot => ("earlier-root", "earlier root, all else being equal".into()),
        _ => ("other", format!("{rule:?}")),
    };
    Reason {
        rule,
        name,
        by: None,
        message,
    }
}

/// What a node's own transform does to collapse it.
pub(crate) fn collapse(document: &Document, node: NodeId) -> &'static str {
    match document
        .scene
        .node(node)
        .unwrap_or_default()
        .transform
        .zero_axes()
    {
        [true, true, _] => "has an x and y scale of 0",
        [true, false, _] => "has an x scale of 0",
        [false, true, _] => "has a y scale of 0",
        [false, false, _] => "is turned edge-on or sheared flat",
    }
}

pub(crate) const ZERO_Z_SCALE: &str = "has a z scale of 0: hitlane ignores that, but engines that invert the matrix, such as Cocos Creator, lose all \
     input on and under it";

/// Why a pointer, or else `ray`, misses `subject`, which the message calls "it".
pub(crate) fn rejection(
    document: &Document,
    subject: NodeId,
    rule: Rejection,
    ray: Option<Ray>,
) -> Reason<Rejection> {
    let node = |id| document.scene.node(id).unwrap_or_default();
    let who = |id| {
        if id == subject {
            "it".to_owned()
        } else {
            format!("its ancestor {}", quoted(document, id))
        }
    };
    let whose = |part: &str, id| {
        if id == subject {
            format!("its own {part}")
        } else {
            format!("the {part} of {}", quoted(document, id))
        }
    };
    let point = |[x, y]: [f32; 2]| format!("{},{}", number(x), number(y));
    let (lands_at, lies) = match ray {
        Some(_) => ("the ray meets its plane at", "the ray passes"),
        None => ("the point is at", "the point is"),
    };

    let (name, by, message) = match rule {
        Rejection::NoGraphic => ("no-graphic", None, "it has no graphic".into()),
        Rejection::Inactive { node } => {
            ("inactive", Some(node), format!("{} is inactive", who(node)))
        }
        Rejection::NotTarget => ("not-target", None, "it is not a raycast target".into()),
        Rejection::Layer { layer } => (
            "layer",
            None,
            format!("the layer mask leaves out its layer, {layer}"),
        ),
        Rejection::NoRaycaster { canvas } => (
            "no-raycaster",
            Some(canvas),
            format!("its canvas {} has no raycaster", quoted(document, canvas)),
        ),
        Rejection::OtherDisplay { display } => {
            ("other-display", None, format!("it is on display {display}"))
        }
        Rejection::OutsideViewport => (
            "outside-viewport",
            None,
            "the point is outside the screen or the camera's viewport".into(),
        ),
        Rejection::Collapsed { node } => (
            "collapsed",
            Some(node),
            format!("{} {}", who(node), collapse(document, node)),
        ),
        Rejection::EmptyRect => {
            let [width, height] = node(subject).size.map(number);
            let padded = if width > 0.0 && height > 0.0 {
                " once it is padded"
            } else {
                ""
            };
            (
                "empty-rect",
                None,
                format!("its {width} x {height} rect has no area{padded}"),
            )
        }
        Rejection::MissesPlane => (
            "misses-plane",
            None,
            match ray {
                _ if is_curved(document, subject) => {
                    "the ray does not meet the cylinder of its curved canvas".into()
                }
                Some(_) => "the ray is parallel to its plane".into(),
                None => "the pointer's ray does not meet its plane".into(),
            },
        ),
        Rejection::OutsideRect { local } => {
            let node = node(subject);
            let [x_min, y_min, x_max, y_max] = node.rect();
            let pad = node.graphic.unwrap_or_default().padding;
            let min = point([x_min + pad[0], y_min + pad[1]]);
            let max = point([x_max - pad[2], y_max - pad[3]]);
            let rect = if pad == [0.0; 4] {
                "rect"
            } else {
                "padded rect"
            };
            (
                "outside-rect",
                None,
                format!(
                    "{lands_at} {} in its space, outside its {rect}, {min} to {max}",
                    point(local)
                ),
            )
        }
        Rejection::OutsideShape { local } => (
            "outside-shape",
            None,
            format!(
                "{lands_at} {} in its space, outside its shape",
                point(local)
            ),
        ),
        Rejection::Clipped { node: by } => {
            let is_hole = node(by).clip.is_some_and(|clip| clip.invert);
            let (side, clip) = if is_hole {
                ("inside", "inverted clip")
            } else {
                ("outside", "clip")
            };
            (
                "clipped",
                Some(by),
                format!("{lies} {side} {}", whose(clip, by)),
            )
        }
        Rejection::Masked { node } => (
            "masked",
            Some(node),
            format!("{lies} outside {}", whose("mask", node)),
        ),
        Rejection::Group { node } => (
            "group",
            Some(node),
            format!("{} does not block raycasts", whose("group", node)),
        ),
        Rejection::Alpha { alpha, threshold } => {
            let shown = if number(alpha) < threshold {
                number(alpha)
            } else {
                alpha
            };
            (
                "alpha",
                None,
                format!("its image's alpha there is {shown}, under its threshold of {threshold}"),
            )
        }
        Rejection::Reversed => (
            "reversed",
            None,
            "it is seen from behind, and its canvas ignores reversed graphics".into(),
        ),
        Rejection::OutOfRange { distance } => {
            let limit = match ray {
                Some(_) if distance < 0.0 => "behind the ray's origin".into(),
                Some(ray) => format!("past the ray's maximum distance of {}", ray.max_distance),
                None if distance < 0.0 => "before the camera's near plane".into(),
                None => "past the camera's far plane".to_owned(),
            };
            // Rounding must not bring it back within the maximum.
            let shown = match ray {
                Some(ray) if distance > 0.0 && number(distance) <= ray.max_distance => distance,
                _ => number(distance),
            };
            (
                "out-of-range",
                None,
                format!("it is {limit}, at distance {shown}"),
            )
        }
        Rejection::Blocked { blocker, distance } => {
            let name = document
                .blocker_names
                .name(blocker)
                .map_or_else(|| format!("{blocker:?}"), str::to_owned);
            (
                "blocked",
                None,
                format!(
                    "the blocker \"{name}\" is in front of it, at distance {}",
                    number(distance)
                ),
            )
        }
        Rejection::HostBlocked { distance } => (
            "host-blocked",
            None,
            format!(
                "the host blocks the pointer at distance {}",
                number(distance)
            ),
        ),
        Rejection::Filtered { node } => (
            "filtered",
            Some(node),
            format!("{} refuses the hit", whose("filter", node)),
        ),
        Rejection::NotInWorld { root } => (
            "not-in-world",
            Some(root),
            format!("{} is an overlay, and rays meet only camera and world canvases", who(root)),
        ),
        Rejection::InvalidRay => (
            "invalid-ray",
            None,
            "the ray is not finite, has no direction, or starts 1e30 or more from the world's origin".into(),
        ),
        Rejection::NearerCrossing { node } => (
            "nearer-crossing",
            Some(node),
            format!(
                "the ray crosses its curved canvas twice, and hits {} first",
                quoted(document, node)
            ),
        ),
        _ => ("other", None, format!("{rule:?}")),
    };
    Reason {
        rule,
        name,
        by,
        message,
    }
}

fn is_curved(document: &Document, node: NodeId) -> bool {
    let scene = &document.scene;
    let root = std::iter::successors(Some(node), |&node| scene.parent(node).ok()?).last();
    let canvas = root.and_then(|root| scene.node(root).ok()?.canvas);
    canvas.is_some_and(|canvas| canvas.curve != 0.0)
}

/// Why an importer was unsure of a node.
pub(crate) fn approximate(document: &Document, node: NodeId) -> String {
    let causes = document
        .notes
        .get(&node)
        .map(|notes| notes.approximate.join("; "))
        .unwrap_or_default();
    format!("{} is approximate: {causes}", quoted(document, node))
}
