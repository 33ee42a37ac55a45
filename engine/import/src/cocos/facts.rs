//! Works out what the audit needs to know of each node: above all, which ones the game shows and
//! hides.

use hitlane_formats::editor::{Control, EditorNode, Look, Placement, Switching};

use super::objects::CocosObject;
use super::tree::{CocosNode, CocosRole, CocosTree};
use crate::project::Project;
use crate::scripts::{Script, script_id};

/// At or below this alpha, of 255, nothing can be seen.
const CLEAR: f32 = 2.0;

/// The code of a component that is a project's own class.
pub(super) fn script<'p>(project: &'p Project, component: CocosObject<'_>) -> Option<&'p Script> {
    let class = component.class();
    // The engine's classes are in namespaces, such as `cc.` and `sp.`.
    (!class.contains('.')).then(|| project.script(&script_id(class).unwrap_or_default()))
}

/// The facts of each node.
pub(super) fn of(tree: &CocosTree<'_>, project: &Project) -> Vec<EditorNode> {
    let mut facts: Vec<_> = tree
        .nodes
        .iter()
        .map(|node| own_facts(tree, node, project))
        .collect();
    let mut raise = |node: usize, switching: Switching| {
        facts[node].switching = facts[node].switching.max(switching);
    };
    let mut is_animated = vec![false; tree.nodes.len()];
    let mut is_searched = vec![false; tree.nodes.len()];
    for (index, node) in tree.nodes.iter().enumerate() {
        // A clip may switch or move anything under its animation.
        is_animated[index] = node.get(CocosRole::Animation).is_some()
            || node.parent.is_some_and(|parent| is_animated[parent]);
        is_searched[index] = node.parent.is_some_and(|parent| is_searched[parent]);
        if is_animated[index] || is_searched[index] {
            raise(index, Switching::Possible);
        }
        for &(_, component) in &node.components {
            let Some(script) = script(project, component) else {
                continue;
            };
            is_searched[index] |= script.searches_descendants;
            if script.switches_children {
                node.children
                    .iter()
                    .for_each(|&child| raise(child, Switching::Likely));
            }
            for target in component
                .fields()
                .filter(|&field| field != "node")
                .flat_map(|field| component.references(field))
            {
                // A field for a label, a sprite or a control is mostly there to fill it in or
                // listen to it.
                let is_content = target.class().starts_with("cc.") && target.class() != "cc.Node";
                if let Some(node) = tree.owner(target) {
                    raise(
                        node,
                        if is_content {
                            Switching::Possible
                        } else {
                            Switching::Likely
                        },
                    );
                }
            }
        }
    }
    facts
}

fn own_facts(tree: &CocosTree<'_>, node: &CocosNode<'_>, project: &Project) -> EditorNode {
    let Some(saved) = node.saved else {
        return EditorNode::default();
    };
    let scripts = || {
        node.components
            .iter()
            .filter_map(|&(_, component)| script(project, component))
    };
    let lookups = &project.scripts().lookups;
    let has = |role| node.get(role).is_some();
    let parent = node.parent.map(|parent| &tree.nodes[parent]);
    let is_on_default_canvas = parent.is_some_and(|parent| parent.saved.is_none());
    let is_prefab_root = !tree.is_scene && (parent.is_none() || is_on_default_canvas);
    let is_panel =
        !node.active || is_prefab_root || has(CocosRole::Opacity) || has(CocosRole::Animation);
    let is_control = [
        CocosRole::Button,
        CocosRole::Toggle,
        CocosRole::Slider,
        CocosRole::EditBox,
        CocosRole::ScrollView,
    ]
    .into_iter()
    .any(has);
    let (line, definition) = saved.location();
    EditorNode {
        line: Some(line),
        definition,
        switching: lookups.switching(node.name, is_panel, scripts().map(|it| it.switches_itself)),
        placement: if is_on_default_canvas {
            Placement::Assumed
        } else if !node.active
            && parent.is_some_and(|parent| parent.get(CocosRole::Layout).is_some())
        {
            Placement::Pending
        } else {
            Placement::Known
        },
        look: look(node, scripts().next().is_some() || is_control),
        is_faded_out: node
            .get(CocosRole::Opacity)
            .is_some_and(|opacity| opacity.number("_opacity", 255.0) <= CLEAR),

        control: if has(CocosRole::ScrollView) {
            Control::ScrollView
        } else if is_control {
            Control::Plain
        } else if has(CocosRole::InputBlock) || has(CocosRole::RichText) {
            Control::Shield
        } else {
            Control::Script
        },
        has_unread_script: scripts().any(|script| script.is_incomplete),

        needs_z_scale: true,
        is_prefab_root,
        ..EditorNode::default()
    }
}

fn look(node: &CocosNode<'_>, has_code: bool) -> Look {
    let Some(picture) = node
        .get(CocosRole::Picture)
        .or(node.get(CocosRole::RichText))
    else {
        return if has_code { Look::Unknown } else { Look::Clear };
    };
    let [alpha] = picture.parts("_color", ["a"], [255.0]);
    if alpha <= CLEAR {
        Look::Clear
    } else if picture.has("_string") {
        Look::Text
    } else if matches!(picture.integer("_type", 0), 1 | 2)
        || picture.asset("_spriteFrame").is_some_and(is_plain_colour)
    {
        Look::Fill
    } else {
        Look::Picture
    }
}

/// Whether a sprite frame is the editor's `default_sprite_splash`, a white square that is tinted to
/// any colour.
fn is_plain_colour(frame: &str) -> bool {
    frame.starts_with("7d8f9b89-4fd1-4c9f-a3ab-38ec7cded7ca")
}
