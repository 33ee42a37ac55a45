//! Every object of a file with its prefab instances expanded and their overrides applied.
//!
//! An object inside an instance has its source's id XOR the instance's. So each copy of a file has one *salt*, the XOR
//! of the instances around it, which turns any id in that file into an id here. Copies share their file's records.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

use super::class;
use super::file::{self, UnityFile};
use super::yaml::{self, Record};

use crate::error::Quoted;
use crate::import::excerpt;
use crate::import::library::{File, Library, Prefab};
use crate::import::store::{Store, Stored};

/// No editor writes a number with more characters, and one value may be read very often.
const MAX_NUMBER: usize = 64;

pub(super) type Objects<'a> = Store<Entry<'a>, ById>;

/// An id as one copy of a file gives it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Id {
    salt: u64,
    local: u64,
}

/// Finds an entry by its id.
#[derive(Default)]
pub(super) struct ById {
    salted: HashMap<u64, usize>,
    /// The objects whose salted id is also that of an object in another copy. Unity avoids such ids, but an object can
    /// be added to a prefab after its instance was saved.
    clashing: HashMap<Id, usize>,
}

impl ById {
    fn get(&self, id: Id) -> Option<usize> {
        self.clashing
            .get(&id)
            .or_else(|| self.salted.get(&(id.local ^ id.salt)))
            .copied()
    }

    fn insert(&mut self, id: Id, index: usize) {
        if *self.salted.entry(id.local ^ id.salt).or_insert(index) != index {
            self.clashing.insert(id, index);
        }
    }
}

pub(super) struct Entry<'a> {
    class: u32,
    own: Saved<'a>,
    /// By property path: the instance that sets it, and the place in that instance's list.
    overrides: BTreeMap<&'a str, (Saved<'a>, usize)>,
    removed: bool,
    /// For the root of an instance, the transform that it hangs from.
    outer_parent: Option<Id>,
    /// The line in the imported file of the instance that holds it.
    instance_line: Option<usize>,
    /// For a child that was added to an instance, its place among its siblings; negative for the end.
    pub(super) insert_at: Option<(i64, usize)>,
    /// For what stands in for an instance, the GUID of the prefab that was not found.
    pub(super) missing: Option<&'a str>,
}

/// A record in one copy of its file.
#[derive(Clone, Copy)]
struct Saved<'a> {
    record: &'a Record,
    file: &'a File<UnityFile>,
    salt: u64,
}

/// One copy of a file.
#[derive(Clone, Copy)]
struct FileCopy<'a> {
    file: &'a File<UnityFile>,
    salt: u64,
    parent: Option<Id>,
    /// The line in the imported file of the instance that holds this copy.
    line: Option<usize>,
    /// The instance whose root is this copy's root, since a scene lists its roots by either.
    instance: Option<u64>,
}

impl FileCopy<'_> {
    fn id(&self, local: u64) -> Id {
        Id {
            salt: self.salt,
            local,
        }
    }

    /// The salt of one of the file's instances. Nothing outside a scene names its objects, and its ids can be small
    /// enough to collide under XOR, so there they are scrambled.
    fn salt_of(&self, instance: u64) -> u64 {
        let scrambled = instance.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29) >> 1;
        self.salt
            ^ if self.file.source.is_scene {
                scrambled
            } else {
                instance
            }
    }
}

impl<'a> Objects<'a> {
    pub(super) fn expand(library: &'a Library<'_, UnityFile>) -> Self {
        let mut objects = Self::new(ById::default());
        let mut copies = vec![FileCopy {
            file: library.top(),
            salt: 0,
            parent: None,
            line: None,
            instance: None,
        }];
        let mut stand_ins = HashMap::new();
        let mut next = 0;
        while let Some(&copy) = copies.get(next) {
            next += 1;
            for record in &copy.file.source.objects {
                objects.push(record, &copy);
            }
            for record in &copy.file.source.instances {
                let own_parent = record
                    .id_at("m_Modification.m_TransformParent")
                    .map(|id| copy.id(id));
                let outer = copy.instance.filter(|_| own_parent.is_none());
                let instance = outer.or(Some(record.id ^ copy.salt));
                let inner = FileCopy {
                    salt: copy.salt_of(record.id),
                    parent: own_parent.or(copy.parent),
                    line: copy.line.or(Some(record.line)),
                    instance,
                    ..copy
                };
                let guid = file::source_guid(record).unwrap_or_default();
                match library.prefab(guid) {
                    Prefab::Found(file) => copies.push(FileCopy { file, ..inner }),
                    absent => {
                        let missing = matches!(absent, Prefab::Missing).then_some(guid);
                        stand_ins
                            .insert(inner.salt, objects.push_stand_in(record, &inner, missing));
                    }
                }
            }
        }
        // Inner copies first, so that the outermost override wins.
        for copy in copies.iter().rev() {
            objects.resolve_stripped(copy, &stand_ins);
            copy.file
                .source
                .instances
                .iter()
                .for_each(|record| objects.apply(record, copy));
        }
        objects
    }

    fn push(&mut self, record: &'a Record, copy: &FileCopy<'a>) {
        let id = copy.id(record.id);
        let is_twin = |&index: &usize| {
            let own = self.entries[index].own;
            own.salt == copy.salt && own.record.id == record.id
        };
        if let Some(first) = self.lookup.get(id).filter(is_twin) {
            let cause = format_args!(
                "the id {} is used twice, so this object is left out",
                record.id
            );
            return self.add_fault(first, || copy.file.locate(record.line as u64, cause));
        }
        let is_root = class::is_transform(record.class) && record.id_at("m_Father").is_none();
        let index = self.push_entry(record.class, record, copy, is_root);
        self.lookup.insert(id, index);
        self.report_fault(index, record, copy);
    }

    fn report_fault(&self, index: usize, record: &Record, copy: &FileCopy<'a>) {
        if let Some(fault) = &record.fault {
            self.add_fault(index, || {
                copy.file
                    .locate(fault.line().unwrap_or_default(), fault.cause())
            });
        }
    }

    fn push_entry(
        &mut self,
        class: u32,
        record: &'a Record,
        copy: &FileCopy<'a>,
        is_root: bool,
    ) -> usize {
        let index = self.entries.len();
        if let Some(instance) = copy.instance.filter(|_| is_root) {
            self.lookup.salted.entry(instance).or_insert(index);
        }
        self.entries.push(Entry {
            class,
            own: Saved {
                record,
                file: copy.file,
                salt: copy.salt,
            },
            overrides: BTreeMap::new(),
            removed: false,
            outer_parent: copy.parent.filter(|_| is_root),
            instance_line: copy.line,
            insert_at: None,
            missing: None,
        });
        index
    }

    /// One object as both the root and its transform. Unity overrides the name and place of every instance's root,
    /// which tells their ids.
    fn push_stand_in(
        &mut self,
        instance: &Record,
        copy: &FileCopy<'a>,
        missing: Option<&'a str>,
    ) -> usize {
        let target_of = |property| {
            let mut items = instance.items(file::OVERRIDES);
            let item = items
                .find(|item| instance.text(&format!("{item}.propertyPath")) == Some(property))?;
            instance.id_at(&format!("{item}.target"))
        };
        let rect = target_of("m_Pivot.x");
        let class = if rect.is_some() {
            class::RECT_TRANSFORM
        } else {
            class::TRANSFORM
        };
        let index = self.push_entry(class, Record::EMPTY, copy, true);
        self.entries[index].missing = missing;
        for id in [
            target_of("m_Name"),
            rect.or_else(|| target_of("m_LocalRotation.w")),
        ]
        .into_iter()
        .flatten()
        {
            self.lookup.insert(copy.id(id), index);
        }
        index
    }

    fn resolve_stripped(&mut self, copy: &FileCopy<'a>, stand_ins: &HashMap<u64, usize>) {
        for record in &copy.file.source.stripped {
            let either = |new, old| record.id_at(new).or_else(|| record.id_at(old));
            let Some(instance) = either("m_PrefabInstance", "m_PrefabInternal") else {
                continue;
            };
            let salt = copy.salt_of(instance);
            let source = either("m_CorrespondingSourceObject", "m_PrefabParentObject");
            // Children that were added anywhere in an absent prefab hang from its root.
            let stand_in = || {
                stand_ins
                    .get(&salt)
                    .copied()
                    .filter(|_| class::is_transform(record.class))
            };
            if let Some(index) = source
                .and_then(|local| self.lookup.get(Id { salt, local }))
                .or_else(stand_in)
            {
                self.lookup.insert(copy.id(record.id), index);
            }
        }
    }

    /// Overrides of objects that the prefab no longer has are common, and Unity skips them too.
    fn apply(&mut self, instance: &'a Record, copy: &FileCopy<'a>) {
        // The instance's id stands for its root. In a variant it has none, and its root is the first entry.
        self.report_fault(
            self.lookup.get(copy.id(instance.id)).unwrap_or(0),
            instance,
            copy,
        );
        let Self {
            entries,
            lookup: by_id,
            ..
        } = self;
        let inner_salt = copy.salt_of(instance.id);
        let find = |path: &str, salt: u64| {
            by_id.get(Id {
                salt,
                local: instance.id_at(path)?,
            })
        };
        let saved = Saved {
            record: instance,
            file: copy.file,
            salt: copy.salt,
        };
        for (place, item) in instance.items(file::OVERRIDES).enumerate() {
            let property = instance.text(&format!("{item}.propertyPath"));
            if let Some((index, property)) =
                find(&format!("{item}.target"), inner_salt).zip(property)
            {
                entries[index].overrides.insert(property, (saved, place));
            }
        }
        for index in file::REMOVED
            .iter()
            .flat_map(|list| instance.items(list))
            .filter_map(|item| find(&item, inner_salt))
        {
            entries[index].removed = true;
        }
        for (place, item) in instance.items(file::ADDED).enumerate() {
            if let Some(index) = find(&format!("{item}.addedObject"), copy.salt) {
                let at = instance
                    .text(&format!("{item}.insertIndex"))
                    .and_then(|at| at.parse().ok());
                entries[index].insert_at = Some((at.unwrap_or(-1), place));
            }
        }
    }

    pub(super) fn iter(&'a self) -> impl Iterator<Item = Object<'a>> {
        (0..self.entries.len()).map(|index| self.at(index))
    }
}

/// An object as the editor shows it: its saved fields under the overrides of the instances around it.
pub(super) type Object<'a> = Stored<'a, Entry<'a>, ById>;

impl<'a> Object<'a> {
    pub(super) fn class(self) -> u32 {
        self.entry().class
    }

    pub(super) fn is_removed(self) -> bool {
        self.entry().removed
    }

    fn value(self, path: &str) -> Option<(Saved<'a>, &'a str)> {
        let Entry { own, overrides, .. } = self.entry();
        match overrides.get(path) {
            Some(&(by, place)) => Some((
                by,
                by.record
                    .text(&(yaml::item(file::OVERRIDES, place) + ".value"))?,
            )),
            None => Some((*own, own.record.text(path)?)),
        }
    }

    pub(super) fn text(self, path: &str) -> Option<&'a str> {
        self.value(path).map(|(_, text)| text)
    }

    fn parse<T>(self, path: &str, expected: &str, parse: fn(&str) -> Option<T>) -> Option<T> {
        self.parse_saved(self.value(path)?, path, expected, parse)
    }

    fn parse_saved<T>(
        self,
        (saved, text): (Saved<'_>, &str),
        path: &str,
        expected: &str,
        parse: fn(&str) -> Option<T>,
    ) -> Option<T> {
        Some(text)
            .filter(|text| text.len() <= MAX_NUMBER)
            .and_then(parse)
            .or_else(|| {
                self.objects.add_fault(self.index, || {
                    let cause = format!(
                        "`{path}` is {}, not {expected}, so its default is used",
                        Quoted(text)
                    );
                    saved.file.locate(saved.record.line as u64, cause)
                });
                None
            })
    }

    pub(super) fn number(self, path: &str, default: f32) -> f32 {
        self.parse(path, "a finite number", |text| {
            text.parse().ok().filter(|number: &f32| number.is_finite())
        })
        .unwrap_or(default)
    }

    pub(super) fn integer(self, path: &str, default: i64) -> i64 {
        self.parse(path, "a whole number", |text| text.parse().ok())
            .unwrap_or(default)
    }

    pub(super) fn flag(self, path: &str, default: bool) -> bool {
        self.integer(path, default.into()) != 0
    }

    /// The first `N` of a value's `x`, `y`, `z` and `w`.
    pub(super) fn vector<const N: usize>(self, path: &str, default: [f32; N]) -> [f32; N] {
        // A vector has no text of its own, only that of its parts.
        self.parse::<()>(path, "a vector", |_| None);
        std::array::from_fn(|axis| {
            self.number(
                &format!("{path}.{}", ["x", "y", "z", "w"][axis]),
                default[axis],
            )
        })
    }

    /// The record that holds the reference at `path`, and the reference's path in that record.
    fn holder(self, path: &str) -> (Saved<'a>, String) {
        match self.entry().overrides.get(path) {
            Some(&(by, place)) => (by, yaml::item(file::OVERRIDES, place) + ".objectReference"),
            None => (self.entry().own, path.to_owned()),
        }
    }

    /// Unless the reference at `path` is null: who holds it, its file id, and its GUID if it points into another asset.
    fn target(self, path: &str) -> Option<(Saved<'a>, u64, Option<&'a str>)> {
        let (saved, place) = self.holder(path);
        let text = saved.record.text(&format!("{place}.fileID"))?;
        let id = self
            .parse_saved((saved, text), path, "a file id", yaml::parse_id)
            .filter(|&id| id != 0)?;
        Some((saved, id, saved.record.guid_at(&place)))
    }

    /// The object that a reference names, unless that is null or in another asset.
    pub(super) fn reference(self, path: &str) -> Option<Self> {
        let (saved, id, None) = self.target(path)? else {
            return None;
        };
        self.with_id(Id {
            salt: saved.salt,
            local: id,
        })
    }

    /// The objects that are named by those of its fields that are `wanted`.
    pub(super) fn references(self, wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = Self> {
        let Entry { own, overrides, .. } = self.entry();
        let fields = own.record.references().chain(overrides.keys().copied());
        // A script's own field may be called `fileID` and hold anything, so what is no id is no fault here.
        fields
            .filter(move |field| wanted(field))
            .filter_map(move |field| {
                let (saved, path) = self.holder(field);
                let local = saved
                    .record
                    .id_at(&path)
                    .filter(|_| saved.record.guid_at(&path).is_none())?;
                self.with_id(Id {
                    salt: saved.salt,
                    local,
                })
            })
    }

    /// Its line in the imported file, or that of its instance; and inside an instance, its prefab and its line there.
    pub(super) fn location(self) -> (u64, Option<(Arc<Path>, u64)>) {
        let Entry {
            own, instance_line, ..
        } = self.entry();
        let definition = own.file.path.clone().filter(|_| own.record.line > 0);
        (
            instance_line.unwrap_or(own.record.line) as u64,
            definition.map(|path| (path, own.record.line as u64)),
        )
    }

    /// The GUID and file id of the asset that a reference names.
    pub(super) fn asset(self, path: &str) -> Option<(&'a str, u64)> {
        let (_, id, guid) = self.target(path)?;
        Some((excerpt(guid?), id))
    }

    /// The path of each item of a list, as the object itself saved it.
    pub(super) fn items(self, list: &str) -> impl Iterator<Item = String> {
        self.entry().own.record.items(list)
    }

    /// The path of each item of a list that an instance may have resized. `field` is one that every item has.
    pub(super) fn resized_items(self, list: &str, field: &str) -> impl Iterator<Item = String> {
        let length = usize::try_from(self.integer(&format!("{list}.Array.size"), 0)).unwrap_or(0);
        let items = (0..length).map(move |index| yaml::item(list, index));
        items.take_while(move |item| self.text(&format!("{item}.{field}")).is_some())
    }

    /// A transform's parent: `None` for a root, and `Some(None)` for a parent that does not exist.
    pub(super) fn father(self) -> Option<Option<Self>> {
        let Entry {
            own, outer_parent, ..
        } = self.entry();
        own.record
            .id_at("m_Father")
            .map(|local| Id {
                salt: own.salt,
                local,
            })
            .or(*outer_parent)
            .map(|id| self.with_id(id))
    }

    fn with_id(self, id: Id) -> Option<Self> {
        self.objects
            .lookup
            .get(id)
            .map(|index| Self { index, ..self })
    }
}
