use super::*;
pub(super) struct Comparison {
    pub(super) path: String,
    pub(super) pairs: Vec<(f32, f32)>,
    pub(super) guessed: bool,
}
#[test]
#[ignore]
fn dump() {
    for f in std::env::var("FILES").unwrap().lines() {
        let p = Path::new(f);
        println!("== {f}");
        let i = match Importer::new().open(p) {
            Ok(i) => i,
            Err(e) => {
                println!("ERR {e}");
                continue;
            }
        };
        let d = &i.document;
        println!(
            "{:?} {} / {} / {}",
            d.scene.displays(),
            d.scene.len(),
            d.scene.nodes().filter(|&n| d.scene.node(n).unwrap().graphic.is_some()).count(),
            d.interactions.selectables().filter(|s| s.1.button).count()
        );
        println!("{} warnings", i.warnings.len());
        for w in i.warnings.iter().take(7) {
            println!("  W {w}");
        }
        let b = std::fs::read(p).unwrap();
        let pr = Project::at(Project::root_of(p));
        let c = if unity::recognises(&b) { unity::driven_rects(&b, None, &pr) } else { cocos::driven_rects(&b, &pr) }
            .unwrap();
        let c: Vec<_> = c.into_iter().filter(|c| !c.pairs.is_empty()).collect();
        let bad: Vec<_> = c.iter().filter(|c| c.pairs.iter().any(|(a, b)| (a - b).abs() > 0.01)).collect();
        println!("{} compared, {} guessed, {} differ", c.len(), c.iter().filter(|c| c.guessed).count(), bad.len());
        for c in bad.iter().take(14) {
            println!(
                "  D {} {} {:?}",
                c.path,
                c.guessed,
                c.pairs.iter().filter(|(a, b)| (a - b).abs() > 0.01).collect::<Vec<_>>()
            );
        }
    }
}
