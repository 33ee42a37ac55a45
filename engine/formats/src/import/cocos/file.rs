//! One Cocos Creator file: an array of objects that name each other by index.

use serde_json::Value;

use crate::error::Quoted;
use crate::import::Result;
use crate::import::library::{Size, Source};
use crate::{Error, ErrorKind, json};

pub(super) struct CocosFile {
    elements: Vec<Value>,
    /// The `cc.Scene`, or a prefab's root node.
    pub(super) root: usize,
    pub(super) is_scene: bool,
    /// The asset of each prefab instance.
    instances: Vec<String>,
    size: Size,
}

/// A node that stands for a prefab, and the `cc.PrefabInstance` that says how it differs.
#[derive(Clone, Copy)]
pub(super) struct Instance<'a> {
    pub(super) asset: &'a str,
    pub(super) changes: &'a Value,
    /// The id that the prefab's root has in it.
    pub(super) root_id: &'a str,
}

pub(super) fn index_of(reference: &Value) -> Option<usize> {
    reference["__id__"]
        .as_f64()
        .filter(|index| *index >= 0.0 && index.fract() == 0.0)
        .map(|index| index as usize)
}

fn not_a_reference(value: &Value) -> Error {
    Error::new(
        ErrorKind::Invalid,
        format!(
            "expected an `__id__` with the index of an element, not {}",
            Quoted(&value.to_string())
        ),
    )
}

pub(super) fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

impl CocosFile {
    /// Null if there is none.
    pub(super) fn element(&self, index: usize) -> &Value {
        self.elements.get(index).unwrap_or(&Value::Null)
    }

    /// What a reference names, or the value itself if it is none.
    pub(super) fn follow<'a>(&'a self, value: &'a Value) -> &'a Value {
        index_of(value).map_or(value, |index| self.element(index))
    }

    pub(super) fn instance_at(&self, node: usize) -> Option<Instance<'_>> {
        let info = self.follow(&self.element(node)["_prefab"]);
        let changes = Some(self.follow(&info["instance"])).filter(|changes| changes.is_object())?;
        // A prefab's root names the file itself, which is no instance.
        let asset = info["asset"]["__uuid__"]
            .as_str()
            .or(info["asset"].is_null().then_some("(deleted)"))?;
        Some(Instance {
            asset,
            changes,
            root_id: info["fileId"].as_str().unwrap_or_default(),
        })
    }

    /// Walks all that expansion will, and counts it. Refusing any element that is used twice rules out loops, and
    /// keeps the walk as short as the file.
    fn survey(&mut self) -> Result<()> {
        let mut used = vec![false; self.elements.len()];
        let (mut size, mut instances) = (Size::default(), Vec::new());
        let mut claim = |reference: &Value| {
            size.parts += 1;
            // The editor leaves a null where a script's class was missing.
            if reference.is_null() {
                return Ok(None);
            }
            let index = index_of(reference).ok_or_else(|| not_a_reference(reference))?;
            match used
                .get_mut(index)
                .map(|used| std::mem::replace(used, true))
            {
                Some(false) => Ok(Some(index)),
                Some(true) => Err(Error::new(
                    ErrorKind::Duplicate,
                    format!("element {index} is used in two places"),
                )),
                None => Err(Error::new(
                    ErrorKind::Missing,
                    format!("element {index} is named, but not in the file"),
                )),
            }
        };
        let mut nodes = 0;
        let mut pending = vec![&self.elements[0][if self.is_scene { "scene" } else { "data" }]];
        while let Some(reference) = pending.pop() {
            let Some(index) = claim(reference)? else {
                continue;
            };
            let node = self.element(index);
            let Some(instance) = self.instance_at(index) else {
                nodes += 1;
                pending.extend(items(&node["_children"]));
                items(&node["_components"])
                    .iter()
                    .try_for_each(|component| claim(component).map(drop))?;
                continue;
            };
            instances.push(instance.asset.to_owned());
            claim(&node["_prefab"])?;
            claim(&self.follow(&node["_prefab"])["instance"])?;
            for list in [
                "mountedChildren",
                "mountedComponents",
                "propertyOverrides",
                "removedComponents",
            ] {
                for change in items(&instance.changes[list]) {
                    // One target may be shared by several changes.
                    claim(if list == "removedComponents" {
                        &Value::Null
                    } else {
                        change
                    })?;
                    let change = self.follow(change);
                    pending.extend(
                        items(&change["nodes"])
                            .iter()
                            .filter(|_| list == "mountedChildren"),
                    );
                    for component in items(&change["components"])
                        .iter()
                        .filter(|_| list == "mountedComponents")
                    {
                        claim(component)?;
                    }
                }
            }
        }
        (self.size, self.instances) = (Size { nodes, ..size }, instances);
        Ok(())
    }
}

impl Source for CocosFile {
    /// In bytes of JSON, which take many times as much in memory.
    const BUDGET: usize = 128 << 20;

    fn parse(bytes: &[u8], budget: &mut usize) -> Result<Self> {
        let too_large = || {
            Error::new(
                ErrorKind::Limit,
                "past the limit of 128 MiB for a Cocos file and its prefabs",
            )
        };
        *budget = budget.checked_sub(bytes.len()).ok_or_else(too_large)?;
        let elements: Vec<Value> = json::parse(bytes)?;
        let is_version_2 = |element: &Value| {
            matches!(element["__type__"].as_str(), Some("cc.Node" | "cc.Scene"))
                && ["_trs", "_contentSize", "_anchorPoint"]
                    .iter()
                    .any(|&field| element.get(field).is_some())
        };
        if elements.iter().any(is_version_2) {
            let cause = "this file is from Cocos Creator 2.x, and only 3.x is read; import the project into 3.x first";
            return Err(Error::new(ErrorKind::Version, cause));
        }
        let header = elements.first().unwrap_or(&Value::Null);
        let is_scene = header.get("scene").is_some();
        let root = header
            .get(if is_scene { "scene" } else { "data" })
            .ok_or_else(|| {
                Error::new(
                    ErrorKind::Invalid,
                    "its first element is neither a scene nor a prefab",
                )
            })?;
        let root = index_of(root).ok_or_else(|| not_a_reference(root))?;
        let mut file = Self {
            elements,
            root,
            is_scene,
            instances: Vec::new(),
            size: Size::default(),
        };
        file.survey().map(|()| file)
    }

    fn size(&self) -> Size {
        self.size
    }

    fn instance(&self, n: usize) -> Option<&str> {
        self.instances.get(n).map(String::as_str)
    }
}
