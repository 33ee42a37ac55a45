//! Every link in the manual leads to a file, and to a heading if it names one.

use hitlane_manual::{Page, pages};

/// The anchor that GitHub gives each heading.
fn anchors(page: &Page) -> impl Iterator<Item = String> {
    let headings = page.prose.iter().filter(|line| line.starts_with('#'));
    headings.map(|line| {
        let mut anchor = line.trim_start_matches('#').trim().replace(' ', "-");
        anchor.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
        anchor.to_lowercase()
    })
}

#[test]
fn no_link_is_broken() {
    let pages = pages();
    let leads_somewhere = |from: &Page, link: &str| {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let path = match file {
            "" => from.path.clone(),
            _ => from.path.with_file_name(file),
        };
        path.canonicalize().is_ok_and(|path| {
            let mut named = pages.iter();
            let page = named.find(|page| page.path.canonicalize().unwrap() == path);
            anchor.is_empty() || page.is_some_and(|page| anchors(page).any(|each| each == anchor))
        })
    };
    let (mut checked, mut broken) = (0, Vec::new());
    for page in &pages {
        for rest in page.prose.iter().flat_map(|line| line.split("](").skip(1)) {
            let link = rest.split(')').next().unwrap();
            checked += 1;
            if !link.starts_with("https://") && !leads_somewhere(page, link) {
                broken.push(format!("{}: {link}", page.name()));
            }
        }
    }
    assert!(checked > 0 && broken.is_empty(), "{broken:#?}");
}
