//! Works out what the audit needs to know of each node: above all, which ones the game shows and
//! hides.

use hitlane_formats::editor::{Control, EditorNode, Look, Placement, Switching};

use super::Import;
use super::class;
use super::objects::Object;
use super::role::{Component, Control as Selectable, GraphicKind, Role};
use super::tree::GameObject;
use crate::scripts::Script;

/// At or below this alpha nothing can be seen. Projects use 1 in 255 to keep Unity from culling a
/// blocker.
const CLEAR: f32 = 0.01;

impl<'t, 'a> Import<'t, 'a> {
    /// The code of a component that is a project's own class.
    pub(super) fn script(&self, part: &Component<'_>) -> Option<&'t Script> {
        let id = part.object.text("m_Script.guid").unwrap_or_default();
        part.is_custom.then(|| self.project.script(id))
    }

    pub(super) fn add_facts(&mut self) {
        if self.handles.iter().all(Option::is_none) {
            return;
        }
        let nodes = &self.tree.nodes;
        let mut facts: Vec<_> = (0..nodes.len()).map(|node| self.own_facts(node)).collect();
        let mut is_animated = vec![false; nodes.len()];
        let mut is_searched = vec![false; nodes.len()];
        for (index, node) in nodes.iter().enumerate() {
            // A clip may switch or move anything under its animator.
            is_animated[index] = node.any(Role::Animator).is_some()
                || node.parent.is_some_and(|parent| is_animated[parent]);
            if is_animated[index] {
                raise(&mut facts[index], Switching::Possible);
                facts[index].has_switched_group = true;
            }
            if node.parent.is_some_and(|parent| is_searched[parent]) {
                is_searched[index] = true;
                raise(&mut facts[index], Switching::Possible);
            }
            for part in &node.components {
                let script = self.script(part);
                is_searched[index] |= script.is_some_and(|script| script.searches_descendants);
                if script.is_some_and(|script| script.switches_children) {
                    node.children
                        .iter()
                        .for_each(|&child| raise(&mut facts[child], Switching::Likely));
                }
                self.follow_references(part, script, &mut facts);
                // A dropdown opens a copy of its template, on a canvas above all others.
                if part.role == Role::Selectable(Selectable::Dropdown)
                    && let Some(list) = self.tree.node_at(part.object, "m_Template")
                {
                    facts[list].placement = Placement::Pending;
                }
            }
        }
        for (index, mut facts) in facts.into_iter().enumerate() {
            let Some(handle) = self.handles[index] else {
                continue;
            };
            // A root canvas's parents are not imported, but hiding one would hide the canvas.
            let is_root = nodes[index].root_canvas == Some(index);
            if is_root && nodes[index].parent.is_some() {
                raise(&mut facts, Switching::Likely);
            }
            self.out.document.editor.insert(handle, facts);
        }
    }

    /// Marks the nodes that a component's fields and events name, since its code may do anything to
    /// them.
    fn follow_references(
        &self,
        part: &Component<'a>,
        script: Option<&Script>,
        facts: &mut [EditorNode],
    ) {
        let is_wanted = |field: &str| match field {
            "m_Placeholder" | "m_HorizontalScrollbar" | "m_VerticalScrollbar" => true,
            _ => field.ends_with(".m_Target") || script.is_some() && !class::is_engine_field(field),
        };
        if part.object.class() != class::SCRIPT {
            return;
        }
        for target in part.object.references(is_wanted) {
            let Some(node) = self.tree.owner(target) else {
                continue;
            };
            // A field for a text, an image or a control is mostly there to fill it in or listen to
            // it.
            let is_content = self.tree.nodes[node].components.iter().any(|other| {
                other.object.index == target.index
                    && matches!(other.role, Role::Graphic(_) | Role::Selectable(_))
            });
            raise(
                &mut facts[node],
                if is_content {
                    Switching::Possible
                } else {
                    Switching::Likely
                },
            );
            facts[node].has_switched_group = true;
            facts[node].may_gain_listener |= script.is_some_and(|script| script.adds_components);
            facts[node].has_scripted_target |= script.is_some_and(|script| script.switches_targets);
            facts[node].has_scripted_group |= script.is_some_and(|script| script.switches_groups);
        }
    }

    fn own_facts(&self, index: usize) -> EditorNode {
        let node = &self.tree.nodes[index];
        let Some((object, _)) = node.saved else {
            return EditorNode::default();
        };
        let scripts = || node.components.iter().filter_map(|part| self.script(part));
        let lookups = &self.project.scripts().lookups;
        let group = node.get(Role::CanvasGroup);
        let is_prefab_root = !self.tree.is_scene
            && node
                .parent
                .is_none_or(|parent| self.tree.nodes[parent].saved.is_none());
        let is_panel = !node.active
            || is_prefab_root
            || node.any(Role::CanvasGroup).is_some()
            || node.any(Role::Animator).is_some()
            || node.any(Role::Canvas).is_some_and(|canvas| !canvas.enabled);
        let (line, definition) = object.location();
        EditorNode {
            line: Some(line),
            definition,
            switching: lookups.switching(
                node.name,
                is_panel,
                scripts().map(|it| it.switches_itself),
            ),
            placement: self.placement(index),
            look: look(node),
            is_faded_out: group.is_some_and(|group| group.number("m_Alpha", 1.0) <= CLEAR),
            has_switched_group: is_prefab_root
                || !node.active
                || scripts().next().is_some()
                || lookups.is_sought(node.name),
            control: self.control(node),
            has_no_action: node
                .get(Role::Selectable(Selectable::Button))
                .is_some_and(|button| {
                    button.text("m_OnClick.m_PersistentCalls.m_Calls.Array.size") == Some("0")
                }),
            has_unread_script: scripts().any(|script| script.is_incomplete),
            may_gain_listener: scripts().any(|script| script.adds_components)
                || lookups.may_gain_component(node.name),
            has_scripted_target: scripts().any(|script| script.switches_targets),
            has_scripted_group: scripts().any(|script| script.switches_groups),
            is_estimated: self.frames[index].guess.is_some(),
            is_incomplete: false,
            needs_z_scale: false,
            is_prefab_root,
        }
    }

    fn placement(&self, index: usize) -> Placement {
        let node = &self.tree.nodes[index];
        let parent = node.parent.map(|parent| &self.tree.nodes[parent]);
        // A world canvas and its camera both move, so where they were saved says little.
        let is_in_world = node.root_canvas == Some(index)
            && matches!(self.tree.mode(index), super::cameras::Mode::World(_));
        if is_in_world || parent.is_some_and(|parent| parent.saved.is_none()) {
            Placement::Assumed
        } else if !node.active && parent.and_then(super::layout::group_of).is_some() {
            Placement::Pending
        } else {
            Placement::Known
        }
    }

    fn control(&self, node: &GameObject<'a>) -> Control {
        let slider = node.get(Role::Selectable(Selectable::Slider));

        if slider.is_some_and(|slider| self.tree.node_at(slider, "m_HandleRect").is_none()) {
            Control::Gauge
        } else if node.get(Role::Selectable(Selectable::Scrollbar)).is_some() {
            Control::Scrollbar
        } else if node
            .enabled()
            .any(|part| matches!(part.role, Role::Selectable(_)))
        {
            Control::Plain
        } else if node.get(Role::ScrollRect).is_some() {
            Control::ScrollView
        } else {
            Control::Script
        }
    }
}

fn raise(facts: &mut EditorNode, switching: Switching) {
    facts.switching = facts.switching.max(switching);
}

fn look(node: &GameObject<'_>) -> Look {
    let Some(graphic) = node.graphic().filter(|graphic| graphic.enabled) else {
        return Look::Unknown;
    };
    let saved: Object<'_> = graphic.object;
    let only_masks = node
        .get(Role::Mask)
        .is_some_and(|mask| !mask.flag("m_ShowMaskGraphic", true));
    match graphic.role {
        _ if only_masks || saved.number("m_Color.a", 1.0) <= CLEAR => Look::Clear,
        Role::Graphic(GraphicKind::Text) => Look::Text,
        // A material of its own may draw anything.
        _ if saved.asset("m_Material").is_some() => Look::Picture,
        Role::Graphic(GraphicKind::Image) => {
            let is_framed =
                matches!(saved.integer("m_Type", 0), 1 | 2) && saved.flag("m_FillCenter", true);
            if is_framed || saved.asset("m_Sprite").is_none() {
                Look::Fill
            } else {
                Look::Picture
            }
        }
        _ => Look::Picture,
    }
}
