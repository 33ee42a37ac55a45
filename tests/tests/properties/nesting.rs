//! Nesting at the limit works on a stack of 1 MiB, and one level more is refused.

use hitlane::{
    Canvas, Clip, Error, Filter, Graphic, Group, MAX_NESTING, Node, NodeId, Place, Query, Scene,
    Shape, Take,
};
use hitlane_tests::oracle;
use hitlane_tests::sample::Probes;

/// Puts a chain of `node`s through every kind of work, down to dropping it.
fn works_at_the_limit(node: Node) {
    let work = move || {
        let node = node.with_graphic(Graphic::new());
        let mut scene = Scene::new([200.0; 2]).unwrap();
        let mut chain: Vec<NodeId> = Vec::new();
        for _ in 0..MAX_NESTING {
            chain.push(scene.add(chain.last().copied(), node.clone()).unwrap());
        }
        let (top, bottom) = (chain[0], chain[MAX_NESTING - 1]);
        let other = scene.add(Place::Root, Node::default()).unwrap();
        assert_eq!(scene.add(bottom, Node::default()), Err(Error::TooDeep));
        assert_eq!(scene.move_to(top, other), Err(Error::TooDeep));

        let count_at = |scene: &mut Scene, at: [f32; 2]| {
            Query::new().hits(&scene.commit(), at, Take::All).len()
        };
        assert_eq!(count_at(&mut scene, [50.0; 2]), MAX_NESTING);
        scene.set_position(top, [100.0; 2]).unwrap();
        assert_eq!(
            (
                count_at(&mut scene, [50.0; 2]),
                count_at(&mut scene, [150.0; 2])
            ),
            (0, MAX_NESTING)
        );
        scene.move_to(chain[1], other).unwrap();
        assert_eq!(count_at(&mut scene, [50.0; 2]), MAX_NESTING - 1);

        let probes = Probes {
            pointers: vec![[50.0; 2].into()],
            rays: Vec::new(),
            layers: u32::MAX,
        };
        oracle::packed_matches_reference(&mut scene.clone(), &probes);
        oracle::matches_reference(&mut scene, &probes);
        scene.set_active(chain[1], false).unwrap();
        assert_eq!(count_at(&mut scene, [50.0; 2]), 0);
        scene.remove(other).unwrap();
        assert_eq!((count_at(&mut scene, [150.0; 2]), scene.len()), (1, 1));
    };
    std::thread::Builder::new()
        .stack_size(1 << 20)
        .spawn(work)
        .unwrap()
        .join()
        .unwrap();
}

fn square() -> Node {
    Node::new([0.0; 2], [100.0; 2])
}

#[test]
fn of_clips_and_groups() {
    works_at_the_limit(square().with_clip(Clip::new()).with_group(Group::new()));
}

#[test]
fn of_shaped_clips_and_filters() {
    let clip = Clip::new().with_shape(Shape::Ellipse);
    works_at_the_limit(square().with_clip(clip).with_filter(Filter::new(|_| true)));
}

#[test]
fn of_scrolling_masks() {
    works_at_the_limit(square().with_scrolls(true).with_mask(true));
}

#[test]
fn of_canvases() {
    works_at_the_limit(square().with_canvas(Canvas::overlay().with_override_sorting(true)));
}
