//! Marquees and lassos in a node's own space, against the reference.

use hitlane::reference::Reference;
use hitlane::{Lasso, Marquee, Query, Scene, Take};

use crate::choices::Choices;
use crate::sample::Probes;

/// Checks a region of each kind around each pointer, in the space of some node that has children.
/// The scene must be committed. Returns the number of graphics selected.
pub fn regions_match_reference(scene: &Scene, probes: &Probes, choices: &mut Choices) -> usize {
    let (view, mut reference, mut query) =
        (scene.view().unwrap(), Reference::new(scene), Query::new());
    (reference.layers, query.layers) = (probes.layers, probes.layers);
    let mut selected = 0;
    for &pointer in &probes.pointers {
        let parents = scene.nodes().filter_map(|node| scene.parent(node).unwrap());
        let Some(node) = choices.any(parents) else {
            break;
        };
        let middle = view.local_point(node, pointer).unwrap_or(pointer.at);
        let points = [(); 5].map(|()| middle.map(|part| part + choices.float(-30.0, 30.0)));
        let (inside, take) = (
            choices.chance(20),
            choices.pick(&[Take::ToSolid, Take::All]),
        );

        let marquee = Marquee::new(points[0], points[1]).with_wholly_inside(inside);
        let boxed = reference.marquee_in(node, marquee, take).unwrap();
        let found = query.marquee_in(scene, node, marquee, take).unwrap();
        assert_eq!(found, boxed, "{marquee:?} in {node:?}, {take:?}");

        let lasso = Lasso::new(&points).unwrap().with_wholly_inside(inside);
        let roped = reference.lasso_in(node, lasso, take).unwrap();
        let found = query.lasso_in(scene, node, lasso, take).unwrap();
        assert_eq!(found, roped, "{lasso:?} in {node:?}, {take:?}");
        selected += boxed.len() + roped.len();
    }
    selected
}
