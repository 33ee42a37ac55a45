//! Every node and component of a file with its prefab instances expanded and their overrides applied.
//!
//! Each copy of a file is a *scope*. A change finds its target by a path of ids: one for each nested instance on the
//! way, and then the target's own.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::file::{CocosFile, Instance, index_of, items};
use crate::error::Quoted;
use crate::import::library::{File, Library, Prefab};
use crate::import::store::{Store, Stored};

/// The most instances within instances that a change reaches through.
const MAX_TARGET_PATH: usize = 64;

/// The first entry is the root.
pub(super) type Objects<'a> = Store<Entry<'a>, Scopes<'a>>;

#[derive(Default)]
pub(super) struct Scopes<'a> {
    files: Vec<&'a File<CocosFile>>,
    /// For each scope but the first, the line in the imported file of the instance that holds it.
    instance_lines: Vec<Option<u64>>,
    /// These three are keyed by a scope, and then by an instance's id, an object's id and an element's index.
    inner_scopes: HashMap<(usize, &'a str), usize>,
    by_id: HashMap<(usize, &'a str), usize>,
    by_element: HashMap<(usize, usize), usize>,
}

/// A node or a component.
pub(super) struct Entry<'a> {
    own: Scoped<'a>,
    element: usize,
    /// By the property's name, and that of its part if only a part is set. The last one counts.
    overrides: Vec<(&'a str, Option<&'a str>, Scoped<'a>)>,
    children: Vec<usize>,
    components: Vec<usize>,
    /// The node that a component is on.
    owner: usize,
    removed: bool,
    /// For what stands in for an instance, the id of the prefab that was not found.
    pub(super) missing: Option<&'a str>,
}

#[derive(Clone, Copy)]
struct Scoped<'a> {
    value: &'a Value,
    scope: usize,
}

/// One expanded instance.
struct Expanded<'a> {
    instance: Instance<'a>,
    /// The scope that holds it, and its own.
    outer: usize,
    inner: usize,
    root: usize,
}

/// An element that is yet to become the node `entry`.
struct Pending {
    entry: usize,
    scope: usize,
    element: usize,
}

/// Overrides name a property by its field or by its accessor.
fn property(name: &str) -> &str {
    match name {
        "position" => "lpos",
        "rotation" => "lrot",
        "scale" => "lscale",
        _ => name.strip_prefix('_').unwrap_or(name),
    }
}

impl<'a> Objects<'a> {
    pub(super) fn expand(library: &'a Library<'_, CocosFile>) -> Self {
        let mut objects = Self::new(Scopes {
            files: vec![library.top()],
            instance_lines: vec![None],
            ..Scopes::default()
        });
        let mut pending = Vec::new();
        let mut instances = Vec::new();
        objects.queue(0, library.top().source.root, &mut pending);
        while let Some(node) = pending.pop() {
            let file = objects.file(node.scope);
            objects
                .lookup
                .by_element
                .insert((node.scope, node.element), node.entry);
            let line = file.line(node.element);
            if let Some(fault) = file.faults.get(&node.element) {
                objects.add_fault(node.entry, || {
                    objects.lookup.files[node.scope].locate(line, fault)
                });
            }
            let Some(instance) = file.instance_at(node.element) else {
                objects.fill(&node, &mut pending);
                continue;
            };
            let inner = objects.lookup.files.len();
            let lines = &mut objects.lookup.instance_lines;
            lines.push(lines[node.scope].or(Some(line)));
            objects.lookup.inner_scopes.insert(
                (
                    node.scope,
                    instance.changes["fileId"].as_str().unwrap_or_default(),
                ),
                inner,
            );
            objects
                .lookup
                .by_id
                .insert((inner, instance.root_id), node.entry);
            instances.push(Expanded {
                instance,
                outer: node.scope,
                inner,
                root: node.entry,
            });
            match library.prefab(instance.asset) {
                Prefab::Found(prefab) => {
                    objects.lookup.files.push(prefab);
                    pending.push(Pending {
                        scope: inner,
                        element: prefab.source.root,
                        ..node
                    });
                }
                absent => {
                    objects.lookup.files.push(library.top());
                    objects.entries[node.entry].missing =
                        matches!(absent, Prefab::Missing).then_some(instance.asset);
                }
            }
            for change in items(&instance.changes["mountedChildren"]) {
                for element in items(&file.follow(change)["nodes"])
                    .iter()
                    .filter_map(index_of)
                {
                    objects.queue(node.scope, element, &mut pending);
                }
            }
        }
        // Inner instances first, so that the outermost override wins.
        instances
            .iter()
            .rev()
            .for_each(|expanded| objects.apply(expanded));
        objects
    }

    fn file(&self, scope: usize) -> &'a CocosFile {
        &self.lookup.files[scope].source
    }

    fn push(&mut self, scope: usize, element: usize, owner: Option<usize>) -> usize {
        let index = self.entries.len();
        let own = Scoped {
            value: self.file(scope).element(element),
            scope,
        };

        let owner = owner.unwrap_or(index);
        self.entries.push(Entry {
            own,
            element,
            overrides: Vec::new(),
            children: Vec::new(),
            components: Vec::new(),
            owner,
            removed: false,
            missing: None,
        });
        self.lookup.by_element.insert((scope, element), index);
        index
    }

    fn queue(&mut self, scope: usize, element: usize, pending: &mut Vec<Pending>) -> usize {
        let entry = self.push(scope, element, None);
        pending.push(Pending {
            entry,
            scope,
            element,
        });
        entry
    }

    fn fill(
        &mut self,
        &Pending {
            entry,
            scope,
            element,
        }: &Pending,
        pending: &mut Vec<Pending>,
    ) {
        let value = self.file(scope).element(element);
        self.entries[entry].own = Scoped { value, scope };
        self.entries[entry].element = element;
        self.register(scope, entry, "_prefab");
        for child in items(&value["_children"]).iter().filter_map(index_of) {
            let child = self.queue(scope, child, pending);
            self.entries[entry].children.push(child);
        }
        for component in items(&value["_components"]).iter().filter_map(index_of) {
            self.attach(scope, component, entry, scope);
        }
    }

    fn attach(&mut self, scope: usize, element: usize, node: usize, found_in: usize) {
        let component = self.push(scope, element, Some(node));
        self.entries[node].components.push(component);
        self.register(found_in, component, "__prefab");
    }

    /// Lets changes find an object in `scope`, by the id in its field `info`.
    fn register(&mut self, scope: usize, entry: usize, info: &str) {
        let own = self.entries[entry].own;
        if let Some(id) = self.file(own.scope).follow(&own.value[info])["fileId"].as_str() {
            self.lookup.by_id.entry((scope, id)).or_insert(entry);
        }
    }

    /// The scope and the object that a `cc.TargetInfo` names.
    fn target(&self, expanded: &Expanded<'a>, info: &'a Value) -> Option<(usize, usize)> {
        let path = items(&self.file(expanded.outer).follow(info)["localID"]);
        let (id, instances) = path
            .split_last()
            .filter(|_| path.len() <= MAX_TARGET_PATH)?;
        let step = |scope, id: &'a Value| {
            self.lookup
                .inner_scopes
                .get(&(scope, id.as_str()?))
                .copied()
        };
        let scope = instances.iter().try_fold(expanded.inner, step)?;
        Some((scope, *self.lookup.by_id.get(&(scope, id.as_str()?))?))
    }

    /// Changes to objects that the prefab no longer has are skipped, as the editor skips them.
    fn apply(&mut self, expanded: &Expanded<'a>) {
        let &Expanded {
            instance,
            outer,
            inner,
            root,
        } = expanded;
        let file = self.file(outer);
        let changes = |list| {
            items(&instance.changes[list])
                .iter()
                .map(|change| file.follow(change))
        };
        // Whatever was added anywhere in a missing prefab goes on its root.
        let fallback = self.entries[root].missing.map(|_| (inner, root));
        for change in changes("mountedChildren") {
            let Some((scope, node)) = self.target(expanded, &change["targetInfo"]).or(fallback)
            else {
                continue;
            };
            for element in items(&change["nodes"]).iter().filter_map(index_of) {
                let child = self.lookup.by_element[&(outer, element)];
                self.entries[node].children.push(child);
                self.register(scope, child, "_prefab");
            }
        }
        for change in changes("mountedComponents") {
            let Some((scope, node)) = self.target(expanded, &change["targetInfo"]) else {
                continue;
            };
            items(&change["components"])
                .iter()
                .filter_map(index_of)
                .for_each(|part| self.attach(outer, part, node, scope));
        }
        for change in changes("removedComponents") {
            if let Some((_, component)) = self.target(expanded, change) {
                self.entries[component].removed = true;
            }
        }
        for change in changes("propertyOverrides") {
            let path = items(&change["propertyPath"]);
            let name = path
                .first()
                .and_then(Value::as_str)
                .filter(|_| path.len() <= 2);
            if let Some(((_, target), name)) =
                self.target(expanded, &change["targetInfo"]).zip(name)
            {
                let value = Scoped {
                    value: &change["value"],
                    scope: outer,
                };
                self.entries[target].overrides.push((
                    property(name),
                    path.get(1).and_then(Value::as_str),
                    value,
                ));
            }
        }
    }

    pub(super) fn root(&'a self) -> Object<'a> {
        self.at(0)
    }
}

/// A node or component as the editor shows it: its saved fields under the overrides of the instances around it.
pub(super) type Object<'a> = Stored<'a, Entry<'a>, Scopes<'a>>;

impl<'a> Object<'a> {
    pub(super) fn children(self) -> impl DoubleEndedIterator<Item = Self> {
        self.entry()
            .children
            .iter()
            .map(move |&index| Self { index, ..self })
    }

    pub(super) fn components(self) -> impl Iterator<Item = Self> {
        self.entry()
            .components
            .iter()
            .map(move |&index| Self { index, ..self })
            .filter(|part| !part.entry().removed)
    }

    /// The node that it is or is on.
    pub(super) fn node(self) -> Self {
        Self {
            index: self.entry().owner,
            ..self
        }
    }

    pub(super) fn class(self) -> &'a str {
        self.entry().own.value["__type__"]
            .as_str()
            .unwrap_or_default()
    }

    pub(super) fn has(self, field: &str) -> bool {
        self.entry().own.value.get(field).is_some()
    }

    fn value(self, field: &str, part: Option<&str>) -> Scoped<'a> {
        let Entry { own, overrides, .. } = self.entry();
        let mut changes = overrides
            .iter()
            .rev()
            .filter(|(name, ..)| *name == property(field));
        let whole = match changes.find(|(_, changed, _)| changed.is_none() || *changed == part) {
            Some(&(_, Some(_), value)) => return value,
            Some(&(_, None, value)) => value,
            None => Scoped {
                value: &own.value[field],
                ..*own
            },
        };
        Scoped {
            value: part.map_or(whole.value, |part| &whole.value[part]),
            ..whole
        }
    }

    /// `None` for a field that is absent or null.
    fn read<T>(
        self,
        field: &str,
        part: Option<&str>,
        expected: &str,
        read: fn(&'a Value) -> Option<T>,
    ) -> Option<T> {
        let value = Some(self.value(field, part).value).filter(|value| !value.is_null())?;
        read(value).or_else(|| {
            self.objects.add_fault(self.index, || {
                let Entry { own, element, .. } = self.entry();
                let file = self.objects.lookup.files[own.scope];
                let value = value.to_string();
                let cause = format!(
                    "`{field}` holds {}, not {expected}, so its default is used",
                    Quoted(&value)
                );
                file.locate(file.source.line(*element), cause)
            });
            None
        })
    }

    /// Its line in the imported file, or that of its instance; and inside an instance, its prefab and its line there.
    pub(super) fn location(self) -> (u64, Option<(Arc<Path>, u64)>) {
        let Entry { own, element, .. } = self.entry();
        let Scopes {
            files,
            instance_lines,
            ..
        } = &self.objects.lookup;
        let line = files[own.scope].source.line(*element);
        (
            instance_lines[own.scope].unwrap_or(line),
            files[own.scope].path.clone().map(|path| (path, line)),
        )
    }

    /// The names of its saved fields.
    pub(super) fn fields(self) -> impl Iterator<Item = &'a str> {
        self.entry()
            .own
            .value
            .as_object()
            .into_iter()
            .flatten()
            .map(|(name, _)| name.as_str())
    }

    /// The nodes and components that a field names, alone or in a list.
    pub(super) fn references(self, field: &str) -> impl Iterator<Item = Self> + use<'a> {
        let Scoped { value, scope } = self.value(field, None);
        let named = items(value).iter().chain([value]).filter_map(index_of);
        let entries =
            named.filter_map(move |element| self.objects.lookup.by_element.get(&(scope, element)));
        entries.map(move |&index| Self { index, ..self })
    }

    pub(super) fn text(self, field: &str) -> Option<&'a str> {
        self.read(field, None, "text", Value::as_str)
    }

    pub(super) fn flag(self, field: &str, default: bool) -> bool {
        self.read(field, None, "true or false", Value::as_bool)
            .unwrap_or(default)
    }

    pub(super) fn integer(self, field: &str, default: i64) -> i64 {
        self.read(field, None, "a number", |value| {
            value.as_f64().map(|number| number as i64)
        })
        .unwrap_or(default)
    }

    pub(super) fn number(self, field: &str, default: f32) -> f32 {
        self.read(field, None, "a finite number", finite)
            .unwrap_or(default)
    }

    /// The named parts of a vector, size, rect or colour.
    pub(super) fn parts<const N: usize>(
        self,
        field: &str,
        names: [&str; N],
        default: [f32; N],
    ) -> [f32; N] {
        self.read(field, None, "an object", Value::as_object);
        std::array::from_fn(|n| {
            self.read(field, Some(names[n]), "a finite number", finite)
                .unwrap_or(default[n])
        })
    }

    /// The id of the asset that a field names.
    pub(super) fn asset(self, field: &str) -> Option<&'a str> {
        self.value(field, None).value["__uuid__"].as_str()
    }

    pub(super) fn reference(self, field: &str) -> Option<Self> {
        self.references(field).next()
    }
}

fn finite(value: &Value) -> Option<f32> {
    value
        .as_f64()
        .map(|number| number as f32)
        .filter(|number| number.is_finite())
}
