//! Writes Cocos Creator 3.x files. Nodes and components are known by their index.

use hitlane_tests::files::Scratch;
use serde_json::{Value, json};

pub(crate) const UI_LAYER: u32 = 1 << 25;

pub(crate) struct CocosFile(pub(crate) Vec<Value>);

pub(crate) fn id(index: usize) -> Value {
    json!({"__id__": index})
}

impl CocosFile {
    /// A scene (1) with a canvas `C` of 800x600, which is returned, and its camera.
    pub(crate) fn scene() -> (Self, usize) {
        let mut file = Self(vec![json!({"__type__": "cc.SceneAsset", "scene": id(1)})]);
        file.push("cc.Scene", json!({"_children": []}));
        let canvas = file.canvas("C", 0, UI_LAYER);
        (file, canvas)
    }

    /// A prefab whose root, 1, is 100x40.
    pub(crate) fn prefab(name: &str) -> Self {
        let mut file = Self(vec![json!({"__type__": "cc.Prefab", "data": id(1)})]);
        file.node(None, name, [0, 0, 100, 40]);
        file
    }

    pub(crate) fn canvas(&mut self, name: &str, priority: i64, visibility: u32) -> usize {
        let canvas = self.node(Some(1), name, [400, 300, 800, 600]);
        let eye = self.node(Some(canvas), "Eye", [0; 4]);
        let camera = self.add(
            eye,
            "cc.Camera",
            json!({"_projection": 0, "_priority": priority, "_visibility": visibility}),
        );
        self.add(canvas, "cc.Canvas", json!({"_cameraComponent": id(camera)}));
        self.add(canvas, "cc.Widget", json!({"_alignFlags": 45}));
        canvas
    }

    pub(crate) fn push(&mut self, class: &str, mut fields: Value) -> usize {
        fields["__type__"] = class.into();
        self.0.push(fields);
        self.0.len() - 1
    }

    fn list(&mut self, holder: usize, list: &str, item: usize) {
        self.0[holder][list].as_array_mut().unwrap().push(id(item));
    }

    /// A node by its centre and its size. Its id in a prefab is its name.
    pub(crate) fn node(
        &mut self,
        parent: Option<usize>,
        name: &str,
        [x, y, width, height]: [i32; 4],
    ) -> usize {
        let info = id(self.0.len() + 1);
        let fields = json!({"_name": name, "_children": [], "_components": [], "_lpos": {"x": x, "y": y}, "_prefab": info});
        let node = self.push("cc.Node", fields);
        self.push("cc.PrefabInfo", json!({"fileId": name}));
        self.add(
            node,
            "cc.UITransform",
            json!({"_contentSize": {"width": width, "height": height}}),
        );
        parent
            .into_iter()
            .for_each(|parent| self.list(parent, "_children", node));
        node
    }

    /// A component, whose id in a prefab is like `Ok cc.Button`.
    pub(crate) fn add(&mut self, node: usize, class: &str, mut fields: Value) -> usize {
        let file_id = format!("{} {class}", self.0[node]["_name"].as_str().unwrap());
        fields["__prefab"] = id(self.push("cc.CompPrefabInfo", json!({"fileId": file_id})));
        let component = self.push(class, fields);
        self.list(node, "_components", component);
        component
    }

    pub(crate) fn button(&mut self, parent: usize, name: &str, rect: [i32; 4]) -> usize {
        let node = self.node(Some(parent), name, rect);
        self.add(node, "cc.Button", json!({}));
        node
    }

    pub(crate) fn target(&mut self, path: &[&str]) -> Value {
        id(self.push("cc.TargetInfo", json!({"localID": path})))
    }

    pub(crate) fn set(&mut self, target: &[&str], property: &[&str], value: Value) -> Value {
        let fields =
            json!({"targetInfo": self.target(target), "propertyPath": property, "value": value});
        id(self.push("CCPropertyOverrideInfo", fields))
    }

    /// An instance of the prefab whose root and uuid are `prefab`.
    pub(crate) fn instance(&mut self, parent: usize, prefab: &str, changes: Value) {
        let instance = self.push("cc.PrefabInstance", changes);
        let info = self.push(
            "cc.PrefabInfo",
            json!({"asset": {"__uuid__": prefab}, "fileId": prefab, "instance": id(instance)}),
        );
        let node = self.push("cc.Node", json!({"_prefab": id(info)}));
        self.list(parent, "_children", node);
    }

    pub(crate) fn text(&self) -> String {
        serde_json::to_string(&self.0).unwrap()
    }

    pub(crate) fn save(&self, project: &Scratch, name: &str) -> String {
        project.write(
            &format!("assets/{name}.prefab.meta"),
            json!({"uuid": name}).to_string(),
        );
        project.write(&format!("assets/{name}.prefab"), self.text())
    }
}
