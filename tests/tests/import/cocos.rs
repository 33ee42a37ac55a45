//! Cocos Creator's listeners, cameras, masks, widgets and layouts.

use hitlane::Transform;
use hitlane_tests::files::Scratch;
use serde_json::{Value, json};

use crate::Ui;
use crate::cocos_file::*;

const SCREEN: [f32; 2] = [800.0, 600.0];
const CENTRE: [f32; 2] = [400.0, 300.0];

#[test]
fn only_listeners_take_touches() {
    for (class, fields, listens) in [
        ("cc.Sprite", json!({}), false),
        ("cc.Label", json!({}), false),
        ("cc.Button", json!({"_enabled": false}), false),
        ("a625fScript", json!({}), false),
        ("cc.Button", json!({"_interactable": false}), true),
        ("a625fSubclass", json!({"_zoomScale": 1.2}), true),
        ("cc.Toggle", json!({}), true),
        ("cc.Slider", json!({}), true),
        ("cc.EditBox", json!({}), true),
        ("cc.ScrollView", json!({}), true),
        ("cc.PageView", json!({}), true),
        ("cc.RichText", json!({}), true),
        ("cc.BlockInputEvents", json!({}), true),
    ] {
        let (mut file, canvas) = CocosFile::scene();
        file.button(canvas, "Under", [0, 0, 100, 100]);
        let over = file.node(Some(canvas), "Over", [0, 0, 100, 100]);
        file.add(over, class, fields);
        assert_eq!(
            Ui::read(&file.text(), SCREEN).top(CENTRE),
            Some(if listens { "C/Over" } else { "C/Under" }),
            "{class}"
        );
    }
}

#[test]
fn camera_priority_comes_before_tree_order() {
    for (priority, expected) in [(-1, "C/A"), (0, "D/B"), (1, "D/B")] {
        let (mut file, canvas) = CocosFile::scene();
        file.button(canvas, "A", [0, 0, 100, 100]);
        let other = file.canvas("D", priority, 2);
        for (name, layer) in [("B", 2), ("Unseen", 4)] {
            let button = file.button(other, name, [0, 0, 100, 100]);
            file.0[button]["_layer"] = layer.into();
        }
        let ui = Ui::read(&file.text(), SCREEN);
        assert_eq!(ui.top(CENTRE), Some(expected));
        ui.warns(&["D/Unseen", "no camera sees"]);
    }
}

#[test]
fn z_points_at_the_viewer_and_may_be_flat() {
    let (mut file, canvas) = CocosFile::scene();
    let button = file.button(canvas, "Card", [0, 0, 100, 100]);
    file.0[button]["_lpos"]["z"] = 5.into();
    file.0[button]["_lscale"] = json!({"x": 1, "y": 1, "z": 0});
    file.0[button]["_lrot"] = json!({"x": 0, "y": 1, "z": 0, "w": 0});
    let ui = Ui::read(&file.text(), SCREEN);
    assert!(matches!(
        ui.node("C/Card").transform,
        Transform::Parts {
            position: [.., -5.0],
            scale: [.., 0.0],
            ..
        }
    ));
    assert_eq!(ui.top(CENTRE), Some("C/Card"));
}

#[test]
fn masks_may_be_round_or_inverted() {
    for (kind, inverted, expected) in [
        (0, false, [true, true, false]),
        (1, false, [true, false, false]),
        (1, true, [false, true, true]),
    ] {
        let (mut file, canvas) = CocosFile::scene();
        let mask = file.node(Some(canvas), "Mask", [0, 0, 100, 100]);
        file.add(
            mask,
            "cc.Mask",
            json!({"_type": kind, "_inverted": inverted}),
        );
        file.button(mask, "A", [0, 0, 300, 300]);
        let ui = Ui::read(&file.text(), SCREEN);
        assert_eq!(
            [0.0, 45.0, 60.0].map(|offset| ui.top(CENTRE.map(|at| at + offset)).is_some()),
            expected
        );
    }
}

#[test]
fn widgets_align_the_scaled_rect() {
    for (fields, expected) in [
        (
            json!({"_alignFlags": 9, "_left": 10, "_top": 20}),
            [210.0, 340.0, 290.0, 380.0],
        ),
        (
            json!({"_alignFlags": 36, "_right": 0.25, "_isAbsRight": false}),
            [420.0, 200.0, 500.0, 240.0],
        ),
        (
            json!({"_alignFlags": 18, "_horizontalCenter": 5}),
            [365.0, 280.0, 445.0, 320.0],
        ),
        (
            json!({"_alignFlags": 40, "_left": 10, "_right": 30}),
            [210.0, 280.0, 570.0, 320.0],
        ),
        (
            json!({"_alignFlags": 12, "_target": id(2)}),
            [0.0, 0.0, 80.0, 40.0],
        ),
    ] {
        let (mut file, canvas) = CocosFile::scene();
        let panel = file.node(Some(canvas), "Panel", [0, 0, 400, 200]);
        let button = file.button(panel, "A", [0, 0, 40, 20]);
        file.0[button]["_lscale"] = json!({"x": 2, "y": 2, "z": 1});
        file.add(button, "cc.Widget", fields.clone());
        assert_eq!(
            Ui::read(&file.text(), SCREEN).rect("C/Panel/A"),
            expected,
            "{fields}"
        );
    }
}

#[test]
fn the_project_says_how_the_design_fits_the_screen() {
    let (mut file, canvas) = CocosFile::scene();
    let button = file.button(canvas, "A", [0, 0, 40, 20]);
    file.add(button, "cc.Widget", json!({"_alignFlags": 12}));
    for (wide, high, expected) in [
        (true, false, [0.0, 0.0, 80.0, 40.0]),
        (false, true, [0.0, 0.0, 40.0, 20.0]),
        (true, true, [400.0, 0.0, 440.0, 20.0]),
        (false, false, [0.0, -300.0, 80.0, -260.0]),
    ] {
        let project = Scratch::new();
        let design = json!({"width": 800, "height": 600, "fitWidth": wide, "fitHeight": high});
        project.write(
            "settings/v2/packages/project.json",
            json!({"general": {"designResolution": design}}).to_string(),
        );
        let ui = Ui::open(
            &project.write("assets/main.scene", file.text()),
            [1600.0, 600.0],
        );
        assert_eq!((ui.rect("C/A"), ui.0.warnings.len()), (expected, 0));
    }
    Ui::read(&file.text(), SCREEN).warns(&["project.json", "800x600"]);
}

/// The rects of a 100x100 layout and of its three 40x20 children, from the centre of the screen.
fn arranged(fields: Value) -> [[f32; 4]; 4] {
    let (mut file, canvas) = CocosFile::scene();
    let layout = file.node(Some(canvas), "L", [0, 0, 100, 100]);
    file.add(layout, "cc.Layout", fields);
    for name in ["0", "Off", "1", "2"] {
        let child = file.button(layout, name, [0, 0, 40, 20]);
        file.0[child]["_active"] = (name != "Off").into();
    }
    let ui = Ui::read(&file.text(), SCREEN);
    ["C/L", "C/L/0", "C/L/1", "C/L/2"]
        .map(|id| std::array::from_fn(|edge| ui.rect(id)[edge] - CENTRE[edge % 2]))
}

#[test]
fn layouts_resize_the_container_or_the_children() {
    assert_eq!(
        arranged(json!({"_layoutType": 2, "_resizeMode": 1, "_spacingY": 5, "_paddingTop": 10})),
        [
            [-50.0, -40.0, 50.0, 40.0],
            [-20.0, 10.0, 20.0, 30.0],
            [-20.0, -15.0, 20.0, 5.0],
            [-20.0, -40.0, 20.0, -20.0]
        ]
    );
    assert_eq!(
        arranged(
            json!({"_layoutType": 1, "_resizeMode": 2, "_spacingX": 5, "_horizontalDirection": 1})
        )[1..],
        [
            [20.0, -10.0, 50.0, 10.0],
            [-15.0, -10.0, 15.0, 10.0],
            [-50.0, -10.0, -20.0, 10.0]
        ]
    );
    assert_eq!(
        arranged(json!({"_layoutType": 3, "_resizeMode": 1, "_spacingX": 10, "_spacingY": 10})),
        [
            [-50.0, -25.0, 50.0, 25.0],
            [-50.0, 5.0, -10.0, 25.0],
            [0.0, 5.0, 40.0, 25.0],
            [-50.0, -25.0, -10.0, -5.0]
        ]
    );
}
