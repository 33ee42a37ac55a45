//! PNG textures.

use hitlane_formats::{Document, Error, ErrorKind};
use hitlane_tests::files::{Scratch, data};
use png::{BitDepth, ColorType};

use crate::scene_json;

fn encode(
    size: [u32; 2],
    kind: (ColorType, BitDepth),
    transparency: &[u8],
    data: &[u8],
) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size[0], size[1]);
    encoder.set_color(kind.0);
    encoder.set_depth(kind.1);
    if kind.0 == ColorType::Indexed {
        encoder.set_palette(vec![0; 12]);
    }
    if !transparency.is_empty() {
        encoder.set_trns(transparency);
    }
    encoder
        .write_header()
        .unwrap()
        .write_image_data(data)
        .unwrap();
    file
}

fn alpha_of(png: &[u8], y_axis: &str) -> Result<Vec<u8>, Error> {
    let scratch = Scratch::new();
    scratch.write("art/a.png", png);
    let json = scene_json(
        &format!(r#""textures": [{{"png": "art\\a.png"}}], "y_axis": "{y_axis}","#),
        "",
    );
    let document = Document::open(scratch.write("scene.json", json))?;
    Ok(document.scene.textures().next().unwrap().1.alpha.to_vec())
}

#[test]
fn every_colour_type_gives_its_alpha() {
    use BitDepth::{Eight, One, Sixteen, Two};
    use ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};
    let cases: [(_, &[u8], &[u8], [u8; 2]); 9] = [
        ((Rgba, Eight), &[], &[1, 2, 3, 40, 5, 6, 7, 80], [40, 80]),
        ((GrayscaleAlpha, Eight), &[], &[1, 40, 2, 80], [40, 80]),
        (
            (GrayscaleAlpha, Sixteen),
            &[],
            &[1, 1, 40, 40, 2, 2, 80, 80],
            [40, 80],
        ),
        ((Indexed, Two), &[0, 40], &[0b0111_0000], [40, 255]),
        ((Indexed, Eight), &[], &[0, 1], [255, 255]),
        (
            (Rgb, Eight),
            &[0, 1, 0, 2, 0, 3],
            &[1, 2, 3, 4, 5, 6],
            [0, 255],
        ),
        ((Rgb, Sixteen), &[], &[9; 12], [255, 255]),
        ((Grayscale, Eight), &[], &[0, 9], [255, 255]),
        ((Grayscale, One), &[0, 1], &[0b0100_0000], [255, 0]),
    ];
    for (kind, transparency, data, expected) in cases {
        assert_eq!(
            alpha_of(&encode([2, 1], kind, transparency, data), "down").unwrap(),
            expected,
            "{kind:?}"
        );
    }
}

#[test]
fn a_picture_is_upright_whichever_way_y_runs() {
    let png = encode(
        [2, 3],
        (ColorType::GrayscaleAlpha, BitDepth::Eight),
        &[],
        &[0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6],
    );
    assert_eq!(alpha_of(&png, "down").unwrap(), [1, 2, 3, 4, 5, 6]);
    assert_eq!(alpha_of(&png, "up").unwrap(), [5, 6, 3, 4, 1, 2]);
}

#[test]
fn an_interlaced_picture_is_put_in_order() {
    let png = std::fs::read(data("pictures/interlaced.png")).unwrap();
    assert_eq!(alpha_of(&png, "down").unwrap(), Vec::from_iter(0..11 * 9));
}

#[test]
fn a_picture_past_the_limit_is_refused() {
    let png = encode(
        [16_385, 1],
        (ColorType::Grayscale, BitDepth::Eight),
        &[],
        &[0; 16_385],
    );
    assert_eq!(alpha_of(&png, "down").unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn textures_share_a_picture_that_they_all_name() {
    let scratch = Scratch::new();
    scratch.write(
        "a.png",
        encode(
            [1024, 1024],
            (ColorType::Grayscale, BitDepth::One),
            &[],
            &vec![0; 1 << 17],
        ),
    );
    let textures = (0..400).map(|user| {
        format!(
            r#"{{"png": "{}a.png", "user": {user}}}"#,
            "./".repeat(user % 9)
        )
    });
    let json = scene_json(
        &format!(r#""textures": [{}],"#, Vec::from_iter(textures).join(",")),
        "",
    );
    let document = Document::open(scratch.write("scene.json", json)).unwrap();
    let textures = Vec::from_iter(document.scene.textures().map(|(_, texture)| texture));
    assert!(
        textures
            .iter()
            .all(|texture| std::sync::Arc::ptr_eq(&texture.alpha, &textures[0].alpha))
    );
    assert_eq!((textures[399].user, document.texture_files.len()), (399, 1));
    assert_eq!(document.to_json().unwrap_err().kind(), ErrorKind::Limit);
}
