//! Checks of a whole scene, for a game's CI.

mod coverage;
mod finding;
mod lattice;
mod navigation;
mod probe;
mod reach;
mod structure;

use hitlane::reference::Reference;
use hitlane::{NodeId, View};
use hitlane_formats::Document;

use crate::error::{Error, require};
use crate::progress::Progress;
use crate::scanner::Scanner;
use crate::survey::Survey;
use crate::wording;
pub use finding::{Check, Finding, Severity};

/// What [`audit`] asks of a scene.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AuditOptions {
    /// The least width and height of something to press, in screen pixels. It is 24 by default.
    pub min_size: f32,
    /// Findings to allow, beyond the scene's own allowances: each on a node and its descendants, or else everywhere.
    pub allow: Vec<(Check, Option<NodeId>)>,
}

impl Default for AuditOptions {
    fn default() -> Self {
        Self {
            min_size: 24.0,
            allow: Vec::new(),
        }
    }
}

/// Finds what a player cannot reach on any display of a committed scene.
///
/// The findings are sorted by severity, then by check, then in tree order. `progress` hears how far the work has come,
/// from 0 to 1.
pub fn audit(
    document: &Document,
    options: &AuditOptions,
    mut progress: impl FnMut(f32),
) -> Result<Vec<Finding>, Error> {
    require(
        options.min_size >= 0.0 && options.min_size.is_finite(),
        "min_size",
        "0 or more pixels",
    )?;
    let (view, survey) = (document.scene.view()?, Survey::new(document)?);
    let allowed = allowances(&survey, options)?;

    let audit = Audit {
        survey: &survey,
        view: &view,
        reference: Reference::new(&document.scene),
    };
    let mut progress = Progress::new(&mut progress);
    let mut findings = audit.navigation(&mut progress)?;
    findings.extend(audit.reach(
        &mut Scanner::new(&view, survey.entries.len(), progress),
        options.min_size,
    )?);
    findings.extend(audit.transforms());
    findings.extend(audit.links());
    findings.extend(audit.idle());

    for finding in &mut findings {
        finding.allowed = allowed[survey.place(finding.node)] & bit(finding.check) != 0;
    }
    findings.sort_by_key(|finding| (finding.severity, finding.check, survey.place(finding.node)));
    Ok(findings)
}

fn bit(check: Check) -> u32 {
    1 << check as u32
}

/// For each place, a bit for each check that is allowed there.
fn allowances(survey: &Survey<'_>, options: &AuditOptions) -> Result<Vec<u32>, Error> {
    let document = survey.document;
    let (mut allowed, mut everywhere) = (vec![0; survey.entries.len()], 0);
    for (&node, notes) in document
        .notes
        .iter()
        .filter(|&(&node, _)| document.scene.contains(node))
    {
        for name in &notes.allow {
            let unknown = |_| Error::UnknownCheck {
                name: name.clone(),
                node: Some(wording::id(document, node).into()),
            };
            allowed[survey.place(node)] |= bit(name.parse().map_err(unknown)?);
        }
    }
    for &(check, node) in &options.allow {
        match node {
            Some(node) => {
                allowed[document.scene.is_active(node).map(|_| survey.place(node))?] |= bit(check)
            }
            None => everywhere |= bit(check),
        }
    }
    for place in 0..allowed.len() {
        allowed[place] |= survey[place]
            .parent
            .map_or(everywhere, |parent| allowed[parent]);
    }
    Ok(allowed)
}

/// All that the checks look at. Each file adds some.
struct Audit<'a> {
    survey: &'a Survey<'a>,
    view: &'a View<'a>,
    reference: Reference<'a>,
}

impl Audit<'_> {
    fn quoted(&self, place: usize) -> String {
        wording::quoted(self.survey.document, self.survey[place].id)
    }

    /// Makes a finding uncertain if any of the nodes that it rests on is approximate, and says which.
    fn resting_on(&self, mut finding: Finding, places: impl IntoIterator<Item = usize>) -> Finding {
        if let Some(place) = places
            .into_iter()
            .find_map(|place| self.survey[place].approximate)
        {
            finding.severity = Severity::Uncertain;
            finding.message += &format!(
                " ({})",
                wording::approximate(self.survey.document, self.survey[place].id)
            );
        }
        finding
    }
}
