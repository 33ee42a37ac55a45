//! Writes Unity files. Fields are given as the inside of a YAML flow mapping.

use std::fmt::Write;

use hitlane_tests::files::Scratch;

pub(crate) const IMAGE: &str =
    "m_Script: {fileID: 11500000, guid: fe87c0e1cc204ed48ad3b37840f39efc}";
pub(crate) const TEXT: &str =
    "m_Script: {fileID: 11500000, guid: 5f7201a12d95ffc409449d95f23cf332}";
pub(crate) const BUTTON: &str =
    "m_Script: {fileID: 11500000, guid: 4e29b1a8efbd4b44bb3f3716e73f07ff}";
pub(crate) const RAYCASTER: &str =
    "m_Script: {fileID: 11500000, guid: dc42784cf147c0c48a680349fa168899}";
pub(crate) const SCALER: &str =
    "m_Script: {fileID: 11500000, guid: 0cd44c1031e13a943bb63640046fad76}";
pub(crate) const ROW: &str = "m_Script: {fileID: 11500000, guid: 30649d3a9faa99c48a7b1166b86bf2a0}";
pub(crate) const COLUMN: &str =
    "m_Script: {fileID: 11500000, guid: 59f8146938fff824cb5fd77236b75775}";
pub(crate) const GRID: &str =
    "m_Script: {fileID: 11500000, guid: 8a8695521f0d02e499659fee002a26c2}";
pub(crate) const ELEMENT: &str =
    "m_Script: {fileID: 11500000, guid: 306cc8c2b49d7114eaa3623786fc2126}";
pub(crate) const FITTER: &str =
    "m_Script: {fileID: 11500000, guid: 3245ec927659c4140ac4f8d17403cc18}";
pub(crate) const CUSTOM: &str =
    "m_Script: {fileID: 11500000, guid: 0123456789abcdef0123456789abcdef}";
pub(crate) const STRETCH: &str =
    "m_AnchorMin: {x: 0, y: 0}, m_AnchorMax: {x: 1, y: 1}, m_SizeDelta: {x: 0, y: 0}";
/// How Unity saves a rect that layout drives.
pub(crate) const ZEROED: &str =
    "m_AnchorMin: {x: 0, y: 0}, m_AnchorMax: {x: 0, y: 0}, m_SizeDelta: {x: 0, y: 0}";

/// A script as uGUI's old DLL named it.
pub(crate) fn old(id: i32) -> String {
    format!("m_Script: {{fileID: {id}, guid: f5f67c52d1564df4a8936ccd202a3bd8}}")
}

/// A rect by its min corner in its parent, and its size.
pub(crate) fn at(x: i32, y: i32, width: i32, height: i32) -> String {
    format!(
        "m_AnchorMin: {{x: 0, y: 0}}, m_AnchorMax: {{x: 0, y: 0}}, m_Pivot: {{x: 0, y: 0}}, \
         m_AnchoredPosition: {{x: {x}, y: {y}}}, m_SizeDelta: {{x: {width}, y: {height}}}"
    )
}

/// An item of `m_Modifications`.
pub(crate) fn set(target: i64, property: &str, value: &str) -> String {
    format!("{{target: {{fileID: {target}, guid: x}}, propertyPath: {property}, value: {value}}}")
}

/// A node is known by the id of its transform; its game object's is 1 more. Parent 0 is the root.
pub(crate) struct UnityFile {
    pub(crate) text: String,
    last_id: i64,
}

impl UnityFile {
    pub(crate) fn prefab() -> Self {
        Self {
            text: "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n".to_owned(),
            last_id: 100,
        }
    }

    pub(crate) fn scene() -> Self {
        let mut file = Self::prefab();
        file.object(104, "m_Fog: 0");
        file
    }

    /// A scene, and in it an overlay named `C`.
    pub(crate) fn overlay() -> (Self, i64) {
        let mut file = Self::scene();
        let canvas = file.canvas(0, "C", "m_RenderMode: 0", "");
        (file, canvas)
    }

    pub(crate) fn object(&mut self, class: u32, fields: &str) -> i64 {
        self.last_id += 1;
        writeln!(
            self.text,
            "--- !u!{class} &{}\nObject: {{{fields}}}",
            self.last_id
        )
        .unwrap();
        self.last_id
    }

    /// `name` may go on with more fields of the game object.
    pub(crate) fn node(&mut self, class: u32, parent: i64, name: &str, fields: &str) -> i64 {
        let owner = self.last_id + 2;
        let id = self.object(
            class,
            &format!("m_GameObject: {{fileID: {owner}}}, m_Father: {{fileID: {parent}}}, {fields}"),
        );
        self.object(1, &format!("m_Name: {name}"));
        id
    }

    pub(crate) fn rect(&mut self, parent: i64, name: &str, fields: &str) -> i64 {
        self.node(224, parent, name, fields)
    }

    pub(crate) fn component(&mut self, class: u32, node: i64, fields: &str) -> i64 {
        self.object(
            class,
            &format!("m_GameObject: {{fileID: {}}}, {fields}", node + 1),
        )
    }

    pub(crate) fn script(&mut self, node: i64, script: &str, fields: &str) -> i64 {
        self.component(114, node, &format!("{script}, {fields}"))
    }

    pub(crate) fn image(&mut self, parent: i64, name: &str, fields: &str) -> i64 {
        let node = self.rect(parent, name, fields);
        self.script(node, IMAGE, "");
        node
    }

    pub(crate) fn canvas(&mut self, parent: i64, name: &str, canvas: &str, rect: &str) -> i64 {
        let node = self.rect(parent, name, rect);
        self.component(223, node, canvas);
        self.script(node, RAYCASTER, "");
        node
    }

    pub(crate) fn instance(
        &mut self,
        parent: i64,
        guid: &str,
        overrides: &[String],
        more: &str,
    ) -> i64 {
        let changes = format!(
            "m_TransformParent: {{fileID: {parent}}}, m_Modifications: [{}], {more}",
            overrides.join(", ")
        );
        self.object(
            1001,
            &format!(
                "m_Modification: {{{changes}}}, m_SourcePrefab: {{fileID: 100100000, guid: {guid}}}"
            ),
        )
    }

    pub(crate) fn stripped(&mut self, class: u32, instance: i64, source: i64) -> i64 {
        self.last_id += 1;
        let fields = format!(
            "m_CorrespondingSourceObject: {{fileID: {source}, guid: x}}, m_PrefabInstance: {{fileID: {instance}}}"
        );
        writeln!(
            self.text,
            "--- !u!{class} &{} stripped\nObject: {{{fields}}}",
            self.last_id
        )
        .unwrap();
        self.last_id
    }

    /// Makes later ids unlike those of other files, as Unity's random ones are.
    pub(crate) fn ids_from(&mut self, first: i64) {
        self.last_id = first - 1;
    }

    /// Saves it as a prefab whose GUID is its name.
    pub(crate) fn save(&self, project: &Scratch, name: &str) -> String {
        project.write(
            &format!("Assets/{name}.prefab.meta"),
            format!("fileFormatVersion: 2\nguid: {name}\n"),
        );
        project.write(&format!("Assets/{name}.prefab"), &self.text)
    }
}
