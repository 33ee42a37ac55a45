//! Every way of asking gives the reference's answer, bit for bit.

use std::fmt::Debug;

use hitlane::reference::Reference;
use hitlane::{
    BlockerHit, Error, Hit, Hits, PackedScene, Pointer, Query, Scene, SimdLevel, Take, View,
};

use crate::sample::Probes;

const TAKES: [Take; 3] = [Take::Top, Take::ToSolid, Take::All];

/// Commits the scene and checks its invariants, then its answers without and with the grid.
pub fn matches_reference(scene: &mut Scene, probes: &Probes) {
    scene.commit();
    assert_eq!(hitlane::internals::check_invariants(scene), Ok(()));
    Answers::of_reference(scene, probes).check_with_and_without_grid(&scene.view().unwrap());
}

/// Commits the scene and checks the answers of its packed bytes, unless a host filter keeps it from
/// being stored.
pub fn packed_matches_reference(scene: &mut Scene, probes: &Probes) {
    let mut bytes = Vec::new();
    match scene.commit().write_packed(&mut bytes) {
        Err(Error::HasFilter { node }) => {
            return assert!(scene.node(node).unwrap().filter.is_some());
        }
        outcome => outcome.unwrap(),
    }
    let align = PackedScene::<&[u8]>::ALIGN;
    let mut room = vec![0; bytes.len() + align];
    let start = room.as_ptr().align_offset(align);
    let aligned = &mut room[start..start + bytes.len()];
    aligned.copy_from_slice(&bytes);
    let packed = PackedScene::new(&*aligned).unwrap();
    Answers::of_reference(scene, probes).check_with_and_without_grid(&packed.view());
}

/// Every hit that the reference finds for some probes.
pub struct Answers<'a> {
    scene: &'a Scene,
    probes: &'a Probes,
    /// For each pointer.
    pub stacks: Vec<Vec<Hit>>,
    /// For each ray.
    pub ray_stacks: Vec<Vec<Hit>>,
    /// The nearest blocker for each pointer, and for each ray.
    pub blockers: [Vec<Option<BlockerHit>>; 2],
}

impl<'a> Answers<'a> {
    /// Asks the reference.
    pub fn of_reference(scene: &'a Scene, probes: &'a Probes) -> Self {
        let mut reference = Reference::new(scene);
        reference.layers = probes.layers;
        let stacks = probes
            .pointers
            .iter()
            .map(|&pointer| reference.hits(pointer, Take::All))
            .collect();
        let ray_stacks = probes
            .rays
            .iter()
            .map(|&ray| reference.ray_hits(ray, Take::All))
            .collect();
        let (pointers, rays) = (probes.pointers.iter(), probes.rays.iter());
        let blockers = [
            pointers
                .map(|&it| reference.blocker(it, probes.layers))
                .collect(),
            rays.map(|&it| reference.ray_blocker(it, probes.layers))
                .collect(),
        ];
        let answers = Self {
            blockers,
            scene,
            probes,
            stacks,
            ray_stacks,
        };
        for (&pointer, stack) in probes.pointers.iter().zip(&answers.stacks).take(4) {
            for take in [Take::Top, Take::ToSolid] {
                answers.expect(
                    &reference.hits(pointer, take),
                    taken(stack, take),
                    &("reference", take, pointer),
                );
            }
        }
        answers
    }

    /// Checks every SIMD level. The grid is left built.
    pub fn check_with_and_without_grid(&self, view: &View<'_>) {
        for grid in ["grid not asked for", "grid built"] {
            for level in SimdLevel::available() {
                self.check(view, level, grid);
            }
            view.build_grid();
        }
    }

    /// Checks every form of query at one level, without building the grid. `note` goes into the
    /// report of a failure.
    pub fn check(&self, view: &View<'_>, level: SimdLevel, note: &str) {
        let (mut query, how) = (self.query(level), |form| {
            (form, level, note, self.probes.layers)
        });
        for (&pointer, stack) in self.probes.pointers.iter().zip(&self.stacks) {
            self.expect(
                query.top(view, pointer).as_slice(),
                taken(stack, Take::Top),
                &(how("top"), pointer),
            );
            for take in TAKES {
                self.expect(
                    query.hits(view, pointer, take),
                    taken(stack, take),
                    &(how("hits"), take, pointer),
                );
            }
        }
        self.check_batches(view, level, note);
    }

    /// The same for the forms that take many pointers or rays at once.
    pub fn check_batches(&self, view: &View<'_>, level: SimdLevel, note: &str) {
        let Probes {
            pointers,
            rays,
            layers,
        } = self.probes;
        let (mut query, how) = (self.query(level), |form| (form, level, note, layers));
        self.check_blockers(view, &mut query, &how("blockers"));
        let full: Vec<_> = pointers.iter().copied().zip(&self.stacks).collect();
        let is_bare =
            |pointer: &Pointer| pointer.display == 0 && pointer.blocked_at == f32::INFINITY;
        let bare: Vec<_> = full
            .iter()
            .copied()
            .filter(|(pointer, _)| is_bare(pointer))
            .collect();
        let points: Vec<[f32; 2]> = bare.iter().map(|(pointer, _)| pointer.at).collect();

        let (mut hits, mut ids) = (Hits::new(), Vec::new());
        for (form, batch, wanted) in [
            ("batch", pointers.into(), &full),
            ("batch of points", (&points).into(), &bare),
        ] {
            let batch: hitlane::Pointers<'_> = batch;
            for take in TAKES {
                query.batch(view, batch, take, &mut hits);
                assert_eq!(hits.len(), wanted.len(), "{:?}", how(form));
                for (got, (pointer, stack)) in hits.iter().zip(wanted) {
                    self.expect(got, taken(stack, take), &(how(form), take, pointer));
                }
            }
            query.top_ids(view, batch, &mut ids);
            assert_eq!(ids.len(), wanted.len(), "top_ids of {:?}", how(form));
            for (&got, (pointer, stack)) in ids.iter().zip(wanted) {
                assert_eq!(
                    got,
                    stack.first().map(|hit| hit.node),
                    "top_ids of {:?} at {pointer:?}",
                    how(form)
                );
            }
        }
        for (&ray, stack) in rays.iter().zip(&self.ray_stacks).take(4) {
            for take in TAKES {
                self.expect(
                    query.ray_hits(view, ray, take),
                    taken(stack, take),
                    &(how("one ray"), take, ray),
                );
            }
        }
        for take in TAKES {
            query.rays(view, rays, take, &mut hits);
            assert_eq!(hits.len(), rays.len());
            for ((got, ray), stack) in hits.iter().zip(rays).zip(&self.ray_stacks) {
                self.expect(got, taken(stack, take), &(how("rays"), take, ray));
            }
        }
    }

    fn check_blockers(&self, view: &View<'_>, query: &mut Query, how: &dyn Debug) {
        let (
            Probes {
                pointers,
                rays,
                layers,
            },
            mut got,
        ) = (self.probes, [vec![], vec![]]);
        query.blockers(view, pointers, *layers, &mut got[0]);
        query.ray_blockers(view, rays, *layers, &mut got[1]);
        for (got, wanted) in got.iter().zip(&self.blockers) {
            assert_eq!(got.len(), wanted.len());
            for (nth, (got, wanted)) in got.iter().zip(wanted).enumerate() {
                assert_eq!(
                    got,
                    wanted,
                    "{how:?}: {:?} or {:?}",
                    pointers[nth],
                    rays.get(nth)
                );
            }
        }
        for (&pointer, wanted) in pointers.iter().zip(&self.blockers[0]).take(4) {
            assert_eq!(query.blocker(view, pointer, *layers), *wanted, "{how:?}");
        }
        for (&ray, wanted) in rays.iter().zip(&self.blockers[1]).take(4) {
            assert_eq!(query.ray_blocker(view, ray, *layers), *wanted, "{how:?}");
        }
    }

    fn query(&self, level: SimdLevel) -> Query {
        let mut query = Query::new();
        (query.simd, query.layers, query.may_build_grid) = (level, self.probes.layers, false);
        query
    }

    fn expect(&self, got: &[Hit], wanted: &[Hit], asked: &dyn Debug) {
        let same = |got: &Hit, wanted: &Hit| got == wanted && bits(got) == bits(wanted);
        let place = got
            .iter()
            .zip(wanted)
            .take_while(|(got, wanted)| same(got, wanted))
            .count();
        if place == got.len().max(wanted.len()) {
            return;
        }
        let counts = (got.len(), wanted.len());
        let (got, wanted) = (got.get(place), wanted.get(place));
        let mut report = format!(
            "{asked:?}\nhit {place} of {counts:?} is\n  {got:?}\nand should be\n  {wanted:?}"
        );
        for hit in got.into_iter().chain(wanted) {
            report += "\nfrom the node up:";
            for id in
                std::iter::successors(Some(hit.node), |&id| self.scene.parent(id).ok().flatten())
            {
                report += &format!("\n  {id:?} {:?}", self.scene.node(id));
            }
        }
        let cameras: Vec<_> = self.scene.cameras().collect();
        panic!(
            "{report}\n{cameras:?}\n{:?} {:?}",
            self.scene,
            self.scene.ordering()
        );
    }
}

/// All of a hit but its handle, in a form that tells 0 from -0.
pub(super) fn bits(hit: &Hit) -> (u64, u32, u32, u32, bool) {
    (
        hit.user,
        hit.distance.to_bits(),
        hit.local[0].to_bits(),
        hit.local[1].to_bits(),
        hit.pass_through,
    )
}

fn taken(stack: &[Hit], take: Take) -> &[Hit] {
    match take {
        Take::All => stack,
        Take::Top => &stack[..stack.len().min(1)],
        _ => stack
            .split_inclusive(|hit| !hit.pass_through)
            .next()
            .unwrap_or_default(),
    }
}
