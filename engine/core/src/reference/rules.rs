//! When a graphic is hit. Queries stop at the first rule that fails; explanations hear them all.

use std::ops::ControlFlow::{self, Continue};

use ultraviolet::DVec2;

use super::blockers::strike;
use super::{Reference, Rejection};
use crate::geometry::{DRect, ImageMap, PlaneHit, ProjectedPointer, Surface, narrow2};
use crate::types::{Blocker, Blocking, Candidate, Graphic, Hit, Node, NodeId, Pointer, Ray, Shape};

/// One of the ways in which a pointer may meet a canvas.
#[derive(Clone, Copy)]
pub(super) struct Way {
    /// Which of the canvas's cameras it goes through.
    pub(super) through: usize,
    /// Whether it is the second crossing of a curve.
    pub(super) is_second: bool,
}

pub(super) enum Target {
    Pointer(Pointer),
    Ray(Ray),
}

/// Hears a rejection, and says whether to go on.
pub(super) trait Report: FnMut(Rejection) -> ControlFlow<()> {
    fn unless(&mut self, holds: bool, rejection: Rejection) -> ControlFlow<()> {
        if holds { Continue(()) } else { self(rejection) }
    }

    /// For a rejection that leaves nothing more to check.
    fn last<T>(&mut self, rejection: Rejection) -> ControlFlow<(), Option<T>> {
        self(rejection).map_continue(|()| None)
    }
}

impl<F: FnMut(Rejection) -> ControlFlow<()>> Report for F {}

impl Reference<'_> {
    /// Reports each rule that fails, and gives the hit that there would be without them, if the
    /// pointer meets the node's plane. The order is by cost, not by the rules' numbers.
    pub(super) fn check(
        &self,
        place: usize,
        target: &Target,
        way: Way,
        report: &mut impl Report,
    ) -> ControlFlow<(), Option<Hit>> {
        let node = &self.layout.descriptions[place];
        let Some(graphic) = &node.graphic else {
            return report.last(Rejection::NoGraphic);
        };
        report.unless(graphic.raycast_target, Rejection::NotTarget)?;
        report.unless(
            self.layers >> graphic.layer & 1 == 1,
            Rejection::Layer {
                layer: graphic.layer,
            },
        )?;

        let mut projected = self.check_window(place, target, way.through, report)?;
        if way.is_second {
            projected = projected.map(|projected| projected.second_crossing());
        }
        let met = match &projected {
            Some(projected) => self.check_area(place, graphic, projected, report)?,
            None => None,
        };
        self.check_switches(place, report)?;
        let Some(projected) = projected else {
            return Continue(None);
        };
        self.check_walk_up(place, graphic, &projected, report)?;
        let Some((plane_hit, local)) = met else {
            return Continue(None);
        };

        let placed = &self.layout.nodes[place];

        let sees_front =
            plane_hit.front ^ (placed.affine.axes.determinant() < 0.0) ^ placed.mirrored;
        let is_facing = sees_front || !self.layout.is_one_sided(place);
        report.unless(is_facing, Rejection::Reversed)?;
        self.check_distance(place, &projected, plane_hit.distance, report)?;

        let (distance, pass_through) = (plane_hit.distance, graphic.pass_through);
        let hit = Hit {
            node: placed.id,
            user: node.user,
            distance,
            local: narrow2(local).into(),
            pass_through,
            through: 0,
        };
        for (above, node) in self.layout.up_from(place) {
            if let Some(filter) = &node.filter {
                let local = self
                    .intersect(above, &projected)
                    .map(|(_, local)| narrow2(local).into());
                let accepted = filter.accepts(&Candidate {
                    hit,
                    at: projected.at.map(Into::into),
                    local,
                });
                report.unless(
                    accepted,
                    Rejection::Filtered {
                        node: self.id(above),
                    },
                )?;
            }
        }
        let through = way.through as u8;
        Continue(Some(Hit { through, ..hit }))
    }

    fn id(&self, place: usize) -> NodeId {
        self.layout.nodes[place].id
    }

    /// The node and its ancestors are active, and its nearest canvas has a raycaster.
    pub(super) fn check_switches(&self, place: usize, report: &mut impl Report) -> ControlFlow<()> {
        for (above, node) in self.layout.up_from(place) {
            report.unless(
                node.active,
                Rejection::Inactive {
                    node: self.id(above),
                },
            )?;
        }
        let Some((above, canvas)) = self.layout.canvases(place).next() else {
            return Continue(());
        };
        report.unless(
            canvas.raycaster,
            Rejection::NoRaycaster {
                canvas: self.id(above),
            },
        )
    }

    /// The pointer is on the canvas's display, and inside the screen or viewport. A ray needs a
    /// canvas in the world.
    fn check_window(
        &self,
        place: usize,
        target: &Target,
        through: usize,
        report: &mut impl Report,
    ) -> ControlFlow<(), Option<ProjectedPointer>> {
        let root = self.layout.root(place);
        let (display, window) = root.windows[through];
        let projected = match target {
            Target::Ray(_) if root.cameras.is_empty() => {
                let top = self.layout.up_from(place).last();
                return report.last(Rejection::NotInWorld {
                    root: self.id(top.map_or(place, |(top, _)| top)),
                });
            }
            Target::Ray(ray) => match ProjectedPointer::of_ray(ray) {
                None => return report.last(Rejection::InvalidRay),
                projected => projected,
            },
            Target::Pointer(pointer) if !pointer.is_finite() => {
                return report.last(Rejection::OutsideViewport);
            }
            Target::Pointer(pointer) => {
                report.unless(
                    pointer.display == display,
                    Rejection::OtherDisplay { display },
                )?;
                report.unless(
                    window.contains(pointer.at.into()),
                    Rejection::OutsideViewport,
                )?;
                root.cameras
                    .get(through)
                    .map_or(Some(ProjectedPointer::flat(pointer)), |camera| {
                        camera.project_pointer(pointer)
                    })
            }
        };
        report
            .unless(projected.is_some(), Rejection::MissesPlane)
            .map_continue(|()| projected)
    }

    /// The ray meets the graphic's plane inside its padded rect and shape, where its image is
    /// opaque enough.
    fn check_area(
        &self,
        place: usize,
        graphic: &Graphic,
        projected: &ProjectedPointer,
        report: &mut impl Report,
    ) -> ControlFlow<(), Option<(PlaneHit, DVec2)>> {
        let node = &self.layout.descriptions[place];
        let rect = DRect::padded(node.size, node.pivot, graphic.padding);
        report.unless(!rect.is_empty(), Rejection::EmptyRect)?;
        let Some((plane_hit, local)) = self.intersect(place, projected) else {
            let collapsed = self
                .layout
                .up_from(place)
                .take_while(|&(above, _)| self.is_collapsed(above))
                .last();
            let culprit = collapsed.map(|(above, _)| Rejection::Collapsed {
                node: self.id(above),
            });
            return report.last(culprit.unwrap_or(Rejection::MissesPlane));
        };
        if !self.layout.nodes[place]
            .affine
            .covers(&rect, plane_hit.point)
        {
            report.unless(
                rect.is_empty(),
                Rejection::OutsideRect {
                    local: narrow2(local).into(),
                },
            )?;
        } else {
            let in_shape = graphic.shape.holds(&rect, local);
            report.unless(
                in_shape,
                Rejection::OutsideShape {
                    local: narrow2(local).into(),
                },
            )?;
            if let Some((alpha, threshold)) = self.alpha(node, graphic, local) {
                report.unless(alpha >= threshold, Rejection::Alpha { alpha, threshold })?;
            }
        }
        Continue(Some((plane_hit, local)))
    }

    /// Every clip, mask and group that rules the graphic lets the pointer in.
    fn check_walk_up(
        &self,
        place: usize,
        graphic: &Graphic,
        projected: &ProjectedPointer,
        report: &mut impl Report,
    ) -> ControlFlow<()> {
        let mut groups_count = true;
        for (above, node) in self.layout.rulers(place) {
            let id = self.id(above);
            if let Some(clip) = node.clip.as_ref().filter(|_| graphic.maskable) {
                let inside = self
                    .point_inside(above, clip.padding, &clip.shape, projected)
                    .is_some();
                report.unless(inside != clip.invert, Rejection::Clipped { node: id })?;
            }
            if node.mask && graphic.maskable {
                report.unless(
                    self.mask_admits(above, projected),
                    Rejection::Masked { node: id },
                )?;
            }
            if let Some(group) = node.group.filter(|_| groups_count) {
                report.unless(group.blocks_raycasts, Rejection::Group { node: id })?;
                groups_count = !group.ignore_parent_groups;
            }
        }
        Continue(())
    }

    /// The point is between the near and far planes, and nearer than whatever blocks the canvas.
    fn check_distance(
        &self,
        place: usize,
        projected: &ProjectedPointer,
        distance: f32,
        report: &mut impl Report,
    ) -> ControlFlow<()> {
        let Some(ray) = &projected.ray else {
            return Continue(());
        };
        report.unless(
            projected.reaches(distance),
            Rejection::OutOfRange { distance },
        )?;
        report.unless(
            projected.is_clear(distance),
            Rejection::HostBlocked {
                distance: projected.blocked_at,
            },
        )?;

        let (blocking, mask) = self.layout.blocking(place);
        let listens = |blocker: &Blocker| {
            let kind = if blocker.shape.is_2d() {
                Blocking::TwoD
            } else {
                Blocking::ThreeD
            };
            (blocking == kind || blocking == Blocking::All) && mask >> blocker.layer & 1 == 1
        };
        let heard = self
            .scene
            .blockers()
            .filter(|(_, blocker)| listens(blocker));
        match heard
            .map(|(id, blocker)| (id, strike(blocker, ray).0))
            .min_by(|a, b| a.1.total_cmp(&b.1))
        {
            Some((blocker, at)) => report.unless(
                distance < at,
                Rejection::Blocked {
                    blocker,
                    distance: at,
                },
            ),
            None => Continue(()),
        }
    }

    pub(super) fn is_collapsed(&self, place: usize) -> bool {
        let placed = &self.layout.nodes[place];
        self.layout.surfaces(place).any(Surface::is_collapsed) || placed.affine.axes.is_collapsed()
    }

    /// Where the pointer meets a node's plane, and that point in the node's space.
    pub(super) fn intersect(
        &self,
        place: usize,
        projected: &ProjectedPointer,
    ) -> Option<(PlaneHit, DVec2)> {
        let placed = &self.layout.nodes[place];
        let plane_hit = self
            .layout
            .intersect(place, projected)
            .filter(|_| !placed.affine.axes.is_collapsed())?;
        Some((plane_hit, placed.affine.to_local(plane_hit.point)))
    }

    /// The pointer in a node's space, if it is inside that node's rect less `padding`, and inside
    /// `shape`.
    fn point_inside(
        &self,
        place: usize,
        padding: [f32; 4],
        shape: &Shape,
        projected: &ProjectedPointer,
    ) -> Option<DVec2> {
        let node = &self.layout.descriptions[place];
        let rect = DRect::padded(node.size, node.pivot, padding);
        let (plane_hit, local) = self.intersect(place, projected)?;
        let covered = self.layout.nodes[place]
            .affine
            .covers(&rect, plane_hit.point);
        (covered && shape.holds(&rect, local)).then_some(local)
    }

    fn mask_admits(&self, place: usize, projected: &ProjectedPointer) -> bool {
        let node = &self.layout.descriptions[place];
        let graphic = node
            .graphic
            .as_ref()
            .filter(|graphic| graphic.raycast_target);
        let shape = graphic.map_or(&Shape::Rect, |graphic| &graphic.shape);
        self.point_inside(place, [0.0; 4], shape, projected)
            .is_some_and(|local| {
                let alpha = graphic.and_then(|graphic| self.alpha(node, graphic, local));
                alpha.is_none_or(|(alpha, threshold)| alpha >= threshold)
            })
    }

    /// The alpha of a graphic's image at a point, and its threshold.
    pub(super) fn alpha(&self, node: &Node, graphic: &Graphic, local: DVec2) -> Option<(f32, f32)> {
        let image = graphic.image.as_ref()?;
        let texture = self.scene.texture(image.texture).ok()?;
        Some((
            ImageMap::new(image, DRect::of_node(node.size, node.pivot))
                .alpha(texture.into(), local),
            image.threshold,
        ))
    }
}
