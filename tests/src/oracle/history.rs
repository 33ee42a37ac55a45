//! Answers depend on the scene alone, and never on how it came about.

use std::collections::HashMap;

use hitlane::{Hit, Hits, NodeId, Query, Scene, SimdLevel, Take};

use super::agreement::{Answers, bits};
use crate::choices::Choices;
use crate::sample::{Probes, Sample};

/// Plays `frames` frames of edits, as [`survives_frame`] does, and ends with
/// [`survives_rebuilding`].
pub fn survives_edits(sample: &mut Sample, mut choices: Choices, frames: usize, pointers: usize) {
    sample.scene.commit();
    for _ in 0..frames {
        survives_frame(sample, &mut choices, pointers);
    }
    survives_rebuilding(sample, pointers * 4);
}

/// Makes a few edits. The scene must then hold its invariants, read back as the model does, and
/// answer `pointers` pointers as the reference does.
pub fn survives_frame(sample: &mut Sample, choices: &mut Choices, pointers: usize) {
    let levels: Vec<_> = SimdLevel::available().collect();
    hitlane::internals::set_commit_level(&mut sample.scene, choices.pick(&levels));
    // A lone edit shows a missed update that a broader one in the same commit would hide.
    for _ in 0..choices.pick(&[1, 1, 1, 2, 3, 8]) {
        sample.edit();
    }
    if choices.chance(5) {
        sample.scene.shrink_to_fit();
    }
    let probes = sample.probes(pointers);
    sample.check_model();
    let view = sample.scene.view().unwrap();
    if choices.chance(50) {
        view.build_grid();
    }
    assert_eq!(hitlane::internals::check_invariants(&sample.scene), Ok(()));
    Answers::of_reference(&sample.scene, &probes).check(
        &view,
        choices.pick(&levels),
        "after edits",
    );
}

/// The scene must answer as a fresh build does, and as its packed bytes do.
pub fn survives_rebuilding(sample: &mut Sample, pointers: usize) {
    let probes = sample.probes(pointers);
    matches_fresh_build(&mut sample.scene, &probes);
    super::packed_matches_reference(&mut sample.scene, &probes);
}

/// Commits the scene, and compares it with a copy that is built node by node.
pub fn matches_fresh_build(scene: &mut Scene, probes: &Probes) {
    answers_alike(&mut build_afresh(scene), scene, probes);
}

/// Commits two scenes and compares their answers, in which nodes are told apart by their place in
/// tree order.
pub fn answers_alike(scene: &mut Scene, other: &mut Scene, probes: &Probes) {
    assert_eq!(scene.len(), other.len());
    let twins: HashMap<NodeId, NodeId> = scene.nodes().zip(other.nodes()).collect();
    for (index, (first, second)) in stacks(scene, probes)
        .iter()
        .zip(stacks(other, probes))
        .enumerate()
    {
        let same_nodes = first
            .iter()
            .zip(&second)
            .all(|(first, second)| twins[&first.node] == second.node);
        assert!(
            same_nodes && same_bits(first, &second),
            "probe {index} hits\n{first:?}\nand also\n{second:?}"
        );
    }
}

/// Adds a leaf and removes another. Neither may change the answer to a probe that does not hit it.
pub fn ignores_unhit_leaves(sample: &mut Sample, probes: &Probes) {
    let before = stacks(&mut sample.scene, probes);
    let added = sample.add_leaf();
    let between = stacks(&mut sample.scene, probes);
    let removed = sample.remove_leaf().unwrap();
    let after = stacks(&mut sample.scene, probes);
    for (leaf, without) in [(added, before), (removed, after)] {
        for (with, without) in between.iter().zip(&without) {
            let is_hit = with.iter().any(|hit| hit.node == leaf);
            assert!(
                is_hit || same_bits(with, without),
                "{leaf:?} turns\n{without:?}\ninto\n{with:?}"
            );
        }
    }
}

fn same_bits(a: &[Hit], b: &[Hit]) -> bool {
    a.iter().map(bits).eq(b.iter().map(bits))
}

/// The hits of each pointer, and then of each ray.
fn stacks(scene: &mut Scene, probes: &Probes) -> Vec<Vec<Hit>> {
    let (view, mut query) = (scene.commit(), Query::new());
    let (mut of_pointers, mut of_rays) = (Hits::new(), Hits::new());
    query.layers = probes.layers;
    query.batch(&view, &probes.pointers, Take::All, &mut of_pointers);
    query.rays(&view, &probes.rays, Take::All, &mut of_rays);
    of_pointers
        .iter()
        .chain(of_rays.iter())
        .map(<[Hit]>::to_vec)
        .collect()
}

/// Cameras, textures and blockers go in backwards, since their slots must not matter.
fn build_afresh(scene: &Scene) -> Scene {
    fn backwards<T>(items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        items.collect::<Vec<_>>().into_iter().rev()
    }

    let mut fresh = Scene::new([0.0; 2]).unwrap();
    fresh.set_displays(scene.displays()).unwrap();
    fresh.set_ordering(scene.ordering());
    let cameras: HashMap<_, _> = backwards(scene.cameras())
        .map(|(id, camera)| (id, fresh.add_camera(*camera).unwrap()))
        .collect();
    let textures: HashMap<_, _> = backwards(scene.textures())
        .map(|(id, texture)| (id, fresh.add_texture(texture.clone()).unwrap()))
        .collect();
    for (_, blocker) in backwards(scene.blockers()) {
        fresh.add_blocker(blocker.clone()).unwrap();
    }
    let mut copies: HashMap<NodeId, NodeId> = HashMap::new();
    for id in scene.nodes() {
        let mut node = scene.node(id).unwrap();
        node.scrolls = scene.scrolls(id).unwrap();
        if let Some(canvas) = &mut node.canvas {
            canvas.map_cameras(|camera| cameras[&camera]);
        }
        if let Some(image) = node
            .graphic
            .as_mut()
            .and_then(|graphic| graphic.image.as_mut())
        {
            image.texture = textures[&image.texture];
        }
        let parent = scene.parent(id).unwrap().map(|parent| copies[&parent]);
        copies.insert(id, fresh.add(parent, node).unwrap());
    }
    fresh
}
