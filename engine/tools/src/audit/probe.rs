//! Asking the reference why a listener is missed, at a few points of its own graphics.

use hitlane::reference::Rejection;
use hitlane::{Pointer, Query};

use super::Audit;

/// The most graphics of one listener that are probed.
const GRAPHICS: usize = 8;
/// Where a rect is probed, as fractions of it along each axis.
const FRACTIONS: [f32; 3] = [0.5, 0.15, 0.85];

pub(super) struct Probe {
    /// The place of the graphic that it is aimed at.
    pub(super) graphic: usize,
    pointer: Pointer,
    /// Empty if the graphic is hit.
    pub(super) rejections: Vec<Rejection>,
}

impl Probe {
    /// Whether its graphic would be missed wherever it lay.
    fn fails_anywhere(&self) -> bool {
        self.rejections.iter().any(holds_anywhere)
    }
}

fn holds_anywhere(rejection: &Rejection) -> bool {
    use Rejection::*;
    matches!(
        rejection,
        Collapsed { .. } | EmptyRect | NoRaycaster { .. } | Group { .. }
    )
}

impl Audit<'_> {
    /// They are made as they are asked for, since the reference tests every blocker for each.
    fn probes(&self, listener: usize) -> impl Iterator<Item = Probe> {
        let probes_of = move |graphic| {
            let [x_min, y_min, x_max, y_max] = self.survey.hit_rect(graphic);
            let local = move |x: f32, y: f32| {
                [x_min * (1.0 - x) + x_max * x, y_min * (1.0 - y) + y_max * y]
            };
            FRACTIONS
                .into_iter()
                .flat_map(move |x| FRACTIONS.map(|y| self.probe(graphic, local(x, y))))
        };
        self.survey
            .targets_of(listener)
            .take(GRAPHICS)
            .flat_map(probes_of)
    }

    /// The probe that comes nearest to hitting a listener; `None` if it has no raycast target.
    pub(super) fn best_probe(&self, listener: usize) -> Option<Probe> {
        let mut missed = Vec::new();
        for probe in self.probes(listener) {
            if let [] | [Rejection::Blocked { .. }] = probe.rejections[..] {
                return Some(probe);
            }
            missed.push(probe);
        }
        missed
            .into_iter()
            .min_by_key(|probe| (probe.fails_anywhere(), probe.rejections.len()))
    }

    pub(super) fn probe(&self, graphic: usize, local: [f32; 2]) -> Probe {
        let entry = &self.survey[graphic];
        let aimed = self
            .view
            .screen_point(entry.id, local)
            .filter(|it| it.at.iter().all(|part| part.is_finite()));
        let pointer = aimed.unwrap_or(Pointer::new([0.0; 2]).with_display(entry.display));
        let mut rejections = self
            .reference
            .rejections(entry.id, pointer)
            .unwrap_or_default();
        if aimed.is_none() {
            // No pointer is over this point, so what the stand-in says of the graphic's area means nothing.
            rejections.retain(holds_anywhere);
            rejections.push(Rejection::OutsideViewport);
        }
        Probe {
            graphic,
            pointer,
            rejections,
        }
    }

    /// The place of the graphic on top at a probe.
    pub(super) fn top_at(&self, probe: &Probe) -> Option<usize> {
        Query::new()
            .top(self.view, probe.pointer)
            .map(|hit| self.survey.place(hit.node))
    }

    /// Whether most of a listener is out of sight for no other reason than where it is scrolled to.
    pub(super) fn is_scrolled_away(&self, listener: usize) -> bool {
        use Rejection::*;
        let survey = self.survey;
        let is_window = |node| {
            let place = survey.place(node);
            place < listener && survey.node(place).clip.is_none_or(|clip| !clip.invert)
        };
        let in_scroller = survey
            .up_from(listener)
            .skip(1)
            .any(|above| survey[above].can_scroll());
        let mut ancestors = survey
            .up_from(listener)
            .skip(1)
            .map(|above| survey.node(above));
        if !in_scroller && !ancestors.any(|node| node.mask || node.clip.is_some()) {
            return false;
        }
        let hides = |rejection: &Rejection| match *rejection {
            Clipped { node } | Masked { node } => is_window(node),
            OutsideViewport => in_scroller,
            _ => false,
        };
        let sound = self
            .probes(listener)
            .filter(|probe| !probe.fails_anywhere());
        sound
            .map(|probe| {
                if probe.rejections.iter().any(hides) {
                    1
                } else {
                    -1
                }
            })
            .sum::<i32>()
            > 0
    }
}
