//! Learning who listens from a project's scripts.

use hitlane_tests::files::{Scratch, saved_forms};
use hitlane_ui::EventKind::{self, *};
use serde_json::json;

use crate::Ui;
use crate::cocos_file::{CocosFile, id};
use crate::unity_file::*;

const META: &str = "guid: 0123456789abcdef0123456789abcdef\n";

fn handles(ui: &Ui, node: &str) -> Vec<EventKind> {
    ui.0.document
        .interactions
        .handles(ui.handle(node))
        .iter()
        .collect()
}

/// What a node with `Card.cs` on it listens for. The other files are in the project too.
fn card(source: impl AsRef<[u8]>, others: &[&str]) -> Vec<EventKind> {
    card_with_meta(source, META.as_bytes(), others)
}

fn card_with_meta(source: impl AsRef<[u8]>, meta: &[u8], others: &[&str]) -> Vec<EventKind> {
    let project = Scratch::new();
    project.write("Assets/Card.cs", source);
    project.write("Assets/Card.cs.meta", meta);
    for (index, source) in others.iter().enumerate() {
        project.write(&format!("Assets/Other{index}.cs"), source);
        project.write(
            &format!("Assets/Other{index}.cs.meta"),
            format!("guid: {index}\n"),
        );
    }
    let (mut file, canvas) = UnityFile::overlay();
    let node = file.image(canvas, "Card", &at(0, 0, 9, 9));
    file.script(node, CUSTOM, "");
    handles(
        &Ui::open(&project.write("Assets/a.unity", file.text), [99.0; 2]),
        "C/Card",
    )
}

#[test]
fn handlers_come_through_bases_interfaces_and_partial_classes() {
    let others = [
        "namespace Game { abstract class Tile<T> : MonoBehaviour, IGrabbed where T : class, IDropHandler {} }",
        "namespace Game { interface IGrabbed : UnityEngine.EventSystems.IDragHandler, IEndDragHandler {} }",
        "namespace Game.Cards; partial class Card : global::UnityEngine.EventSystems.IPointerDownHandler {}",
        "namespace Shop { class Tile<T> : IScrollHandler {} class Card : IScrollHandler {} }",
    ];
    let source = "namespace Game.Cards {\n partial class Card :\n Tile<List<IMoveHandler>>\n#if TOUCH\n, IPointerClickHandler\n#endif\n{} }";
    assert_eq!(card(source, &others), [Down, Click, Drag, EndDrag]);
}

#[test]
fn comments_strings_and_other_classes_do_not_count() {
    let source = r#"
        // class Card : IDropHandler {}
        /* class Card : IDropHandler {} */
        class Helper : IScrollHandler { string a = @"\"" class Card : IDropHandler {"; char b = '"'; }
        class Card : MonoBehaviour /* , IDragHandler */, IPointerUpHandler { class Inner : IDropHandler {} }"#;
    assert_eq!(card(source, &[]), [Up]);
    assert_eq!(
        card(
            "class Card : Loop, IDropHandler {",
            &["class Loop : Card {}"]
        ),
        [Drop]
    );
}

#[test]
fn a_script_reads_alike_however_it_was_saved() {
    let source = "// 卡片\nclass Card : MonoBehaviour,\n  IPointerClickHandler\n{\n}\n";
    for (form, bytes) in saved_forms(source) {
        assert_eq!(card(bytes, &[]), [Click], "{form}");
    }
    for (form, meta) in saved_forms(META) {
        assert_eq!(card_with_meta(source, &meta, &[]), [Click], "{form}");
    }
    for end in ["\n", "\r\n", "\r"] {
        let source = format!("'goes on \\{end} here'; class Card : IPointerClickHandler {{}}");
        assert_eq!(card(source, &[]), [Click], "{end:?}");
    }
    assert_eq!(
        card(
            b"// \xbf\xa8\xc6\xac in GBK\r\nclass Card : IPointerClickHandler {}",
            &[]
        ),
        [Click]
    );
}

#[test]
fn a_cocos_script_listens_on_the_nodes_that_it_names() {
    let project = Scratch::new();
    project.write(
        "assets/Base.ts.meta",
        r#"{"uuid": "00000000-0000-0000-0000-000000000000"}"#,
    );
    project.write(
        "assets/Base.ts",
        "export class Base extends cc.Component { onLoad() { this.node.on('touch-start', f) } }",
    );
    project.write(
        "assets/Pad.ts.meta",
        r#"{"uuid": "fc991dd7-0033-4b80-9d41-c8a86a702e59"}"#,
    );
    project.write(
        "assets/Pad.ts",
        "@ccclass('Pad') export class Pad extends Base { start() {
            this.stick!.node.on(Node.EventType.TOUCH_MOVE, this.move, this);
            for (let i = 0; i < 1; i++) this.keys[i]?.once(NodeEventType.TOUCH_END, () => {});
            const found = this.node.getChildByName('Found');
            found.on(Input.EventType.TOUCH_START, f);
            input.on(Input.EventType.TOUCH_END, f);
            // this.idle.on(Node.EventType.TOUCH_END, f);
            this.idle.on(Node.EventType.SIZE_CHANGED, f);
            this.idle.off(Node.EventType.TOUCH_END, f);
        } }",
    );
    let (mut file, canvas) = CocosFile::scene();
    let pad = file.node(Some(canvas), "Pad", [0, 0, 400, 400]);
    let [stick, key, idle, _] =
        ["Stick", "Key", "Idle", "Found"].map(|name| file.node(Some(pad), name, [0, 0, 9, 9]));
    let sprite = file.add(stick, "cc.Sprite", json!({}));
    file.add(
        pad,
        "fc9913XADNLgJ1ByKhqcC5Z",
        json!({"stick": id(sprite), "keys": [id(key)], "idle": id(idle)}),
    );

    let ui = Ui::open(
        &project.write("assets/a.scene", file.text()),
        [800.0, 600.0],
    );
    let heard =
        ["", "/Stick", "/Key", "/Idle", "/Found"].map(|name| handles(&ui, &format!("C/Pad{name}")));
    assert_eq!(
        heard,
        [
            vec![Down],
            vec![Drag],
            vec![Down, Up, Click],
            vec![],
            vec![Down]
        ]
    );
    assert_eq!(ui.top([300.0, 300.0]), Some("C/Pad"));
}

#[test]
fn a_script_that_is_cut_anywhere_keeps_what_came_before() {
    let source = "namespace A.B { class Card<T> : X.Y<Z<T>>, IDropHandler where T : class { /* é */ var s = @\"a\"\"\" + \"\"\"b\"\"\" + '\\''; } }";
    let named = source.find("IDropHandler").unwrap() + "IDropHandler".len();
    for (end, _) in source.char_indices() {
        assert_eq!(
            card(&source[..end], &[]).contains(&Drop),
            end >= named,
            "{}",
            &source[..end]
        );
    }
}
