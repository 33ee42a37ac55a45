//! Targets for whatever reads a scene: an error, or a scene that round-trips and answers as the
//! reference does.

use hitlane::{Hits, Marquee, Query, SimdLevel, Take};
use hitlane_formats::{Baked, Document, Error};
use hitlane_import::Importer;

use super::Case;
use super::text::message;
use crate::choices::Choices;
use crate::files::reseal;
use crate::oracle::{self, Answers, AreaQuestion};
use crate::sample::{Probes, Sample, Style};

/// Any bytes as a scene file.
pub fn scene_json(bytes: &[u8]) {
    check(Document::from_bytes(bytes, None));
}

/// Any bytes as a Unity or Cocos Creator file.
pub fn imported(bytes: &[u8]) {
    check(
        Importer::new()
            .read(bytes)
            .map(|imported| imported.document),
    );
}

/// A generated scene is stored without loss. Once its bytes are damaged they never open. With their
/// checksums mended, whatever opens can be queried.
pub fn baked(Case { size, mut choices }: Case) {
    let mut sample = Sample::storable(choices.fork(), choices.pick(&Style::ALL), size / 6);
    let probes = sample.probes(8);
    let whole = round_trip(&mut Document::new(sample.scene), &probes);
    let areas = area_questions(&whole, &probes, &mut choices.fork());
    for _ in 0..8 {
        let mut bytes = whole.clone();
        (0..choices.between(1, 4)).for_each(|_| damage(&mut bytes, &mut choices));
        let is_damaged = bytes != whole;
        assert_eq!(Document::from_bytes(&bytes, None).is_err(), is_damaged);
        assert_eq!(Baked::from_vec(bytes.clone()).is_err(), is_damaged);
        reseal(&mut bytes);
        if let Ok(baked) = Baked::from_vec(bytes) {
            ask_anything(&baked, &probes, &areas, &mut choices);
        }
    }
}

fn check(read: Result<Document, Error>) {
    match read {
        Ok(mut document) => {
            let probes = Probes::aimed_at(&mut document.scene, &mut Choices::seeded(0), 8);
            oracle::matches_reference(&mut document.scene, &probes);
            round_trip(&mut document, &probes);
        }
        Err(error) => drop(message(&error)),
    }
}

/// Checks that JSON and baked bytes hold the same scene, and returns the latter.
fn round_trip(document: &mut Document, probes: &Probes) -> Vec<u8> {
    let json = document.to_json().unwrap();
    let mut reread = Document::from_bytes(json.as_bytes(), None)
        .unwrap_or_else(|error| panic!("{error}\n{json}"));
    assert_eq!(reread.to_json().unwrap(), json);
    for (id, copy) in document.scene.nodes().zip(reread.scene.nodes()) {
        assert!(
            document
                .ids
                .name(id)
                .is_none_or(|name| reread.ids.name(copy) == Some(name)),
            "{id:?} is renamed"
        );
    }
    oracle::answers_alike(&mut document.scene, &mut reread.scene, probes);

    let bytes = document.bake().unwrap();
    let baked = Baked::from_vec(bytes.clone()).unwrap();
    let unbaked = baked.to_document().unwrap();
    assert_eq!(unbaked.to_json().unwrap(), json);
    Answers::of_reference(&unbaked.scene, probes).check(&baked.view(), SimdLevel::best(), "baked");
    bytes
}

fn damage(bytes: &mut Vec<u8>, choices: &mut Choices) {
    let words = bytes.len() / 4;
    if words == 0 {
        return;
    }
    // Mostly in the second half, where the packed columns are.
    let at = 4 * if choices.chance(20) {
        choices.below(words)
    } else {
        words - 1 - choices.below(words.div_ceil(2))
    };
    let other = 4 * choices.below(words);
    let values = [
        0,
        1,
        2,
        17,
        u32::MAX,
        u32::MAX >> 1,
        f32::NAN.to_bits(),
        f32::MAX.to_bits(),
        choices.bits(4),
    ];
    match choices.below(16) {
        0..10 => bytes[at..at + 4].copy_from_slice(&choices.pick(&values).to_le_bytes()),
        10..13 => bytes[at + choices.below(4)] ^= 1 << choices.below(8),
        13..15 => bytes.copy_within(
            other..(other + 64).min(4 * words - at + other).min(4 * words),
            at,
        ),
        _ => bytes.truncate(at),
    }
}

/// Questions in the handles of a baked scene, which are those of the scene that is read from it.
fn area_questions(baked: &[u8], probes: &Probes, choices: &mut Choices) -> Vec<AreaQuestion> {
    let mut scene = Document::from_bytes(baked, None).unwrap().scene;
    scene.commit();
    let mut all = AreaQuestion::around(&scene, probes, choices);
    // The reference is not asked, so these may be large.
    let corner = probes.pointers[0].at;
    let marquee = Marquee::new(corner, corner.map(|part| part - 64.0));
    all.push(AreaQuestion::Marquee(marquee, Take::ToSolid));
    all.push(AreaQuestion::Reach(Vec::from_iter(
        choices.any(scene.nodes()),
    )));
    all
}

/// The answers may be wrong, but there is one for each pointer.
fn ask_anything(baked: &Baked<'_>, probes: &Probes, areas: &[AreaQuestion], choices: &mut Choices) {
    let (view, mut query, mut hits, mut ids) =
        (baked.view(), Query::new(), Hits::new(), Vec::new());
    query.simd = choices.any(SimdLevel::available()).unwrap();
    // Enough bare points for the paths that take them a vector at a time.
    let row = |[x, y]: [f32; 2]| (0..9_u8).map(move |step| [x + f32::from(step), y]);
    let points = Vec::from_iter(probes.pointers.iter().flat_map(|pointer| row(pointer.at)));
    for _ in ["without the grid", "with it"] {
        for _ in 0..2 {
            std::hint::black_box(areas[choices.below(areas.len())].ask(&mut query, &view));
        }
        query.top_ids(&view, &points, &mut ids);
        query.batch(
            &view,
            &points,
            choices.pick(&[Take::Top, Take::ToSolid]),
            &mut hits,
        );
        assert_eq!((ids.len(), hits.len()), (points.len(), points.len()));
        for &node in ids.iter().flatten() {
            std::hint::black_box(baked.id(node));
        }

        query.rays(&view, &probes.rays, Take::All, &mut hits);
        query.top_ids(&view, &probes.pointers, &mut ids);
        query.batch(&view, &probes.pointers, Take::All, &mut hits);
        assert_eq!(
            (ids.len(), hits.len()),
            (probes.pointers.len(), probes.pointers.len())
        );
        for hit in hits.iter().flatten() {
            let pointer = view
                .screen_point(hit.node, hit.local)
                .unwrap_or(probes.pointers[0]);
            std::hint::black_box((
                query.top(&view, pointer),
                view.local_point(hit.node, pointer),
            ));
            std::hint::black_box((
                hit.world_position(&view),
                baked.id(hit.node).map(|id| baked.find(id)),
            ));
        }
        view.build_grid();
    }
}
