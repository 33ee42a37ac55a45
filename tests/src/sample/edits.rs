//! Every edit that a scene takes.

use hitlane::{Error, NodeId, Ordering, Place, Shape};

use super::{Sample, Style};

impl Sample {
    /// Makes one edit, or one burst of like edits, and does not commit.
    pub fn edit(&mut self) {
        let Some(id) = self.any_node() else {
            self.add_leaf();
            return;
        };
        match self.draw.below(24) {
            0..=5 => self.move_or_resize(),
            6..=8 => _ = self.add_leaf(),
            9 => self.add_burst(id),
            10 if self.model.subtree(id).count() <= 4 + self.scene.len() / 2 => self.remove(id),
            10 | 11 => self.remove_run(),
            12 | 13 => self.reparent(id),
            14..=17 => self.change(id),
            18 => self.raise(id),
            19 => self.change_depths(),
            20 | 21 => self.reshape_clip(),
            _ => self.edit_resources(),
        }
    }

    /// Moves, resizes, turns, shows or hides one node, some or all, as a game's frame does.
    pub fn move_or_resize(&mut self) {
        let count = self.scene.len();
        let ids: Vec<NodeId> = match self.draw.below(4) {
            0 | 1 => self.any_node().into_iter().collect(),
            2 => (0..=count / 8).filter_map(|_| self.any_node()).collect(),
            _ => self
                .scene
                .nodes()
                .filter(|&id| self.model.parent(id).is_some())
                .collect(),
        };
        let kind = self.draw.below(8);
        let far = self.draw.pick(&[0, 5, 100]);
        let mut values = Vec::new();
        for &id in &ids {
            let parent_size = self
                .model
                .parent(id)
                .map_or([8.0; 2], |parent| self.model.node(parent).size);
            let room = parent_size.map(|side| side.clamp(8.0, 1e5));
            let node = self.model.node_mut(id);
            match kind {
                0..=4 => {
                    let [x, y, _] = node.transform.position();
                    let near = [x, y].map(|value| value + self.draw.float(-3.0, 3.0));
                    let position = if self.draw.chance(far) {
                        self.draw.within(room, -0.125, 0.875)
                    } else {
                        near
                    };
                    node.transform.position_mut()[..2].copy_from_slice(&position);
                    values.push(position);
                }
                5 => {
                    node.size =
                        self.draw
                            .within(node.size.map(|side| side.clamp(8.0, 1e5)), 0.5, 1.5);
                    values.push(node.size);
                }
                6 => node.transform = self.draw.transform(room),
                _ => node.active = !node.active || self.draw.chance(70),
            }
        }
        let transforms: Vec<_> = ids
            .iter()
            .map(|&id| self.model.node(id).transform)
            .collect();
        match (kind, &ids[..]) {
            (0..=4, &[id]) => self.scene.set_position(id, values[0]),
            (0..=4, _) => self.scene.set_positions(&ids, &values),
            (5, &[id]) => self.scene.set_size(id, values[0]),
            (5, _) => self.scene.set_sizes(&ids, &values),
            (6, &[id]) => self.scene.set_transform(id, transforms[0]),
            (6, _) => self.scene.set_transforms(&ids, &transforms),
            (_, &[id]) => self.scene.set_active(id, self.model.node(id).active),
            _ => {
                let flags: Vec<_> = ids.iter().map(|&id| self.model.node(id).active).collect();
                self.scene.set_active_flags(&ids, &flags)
            }
        }
        .unwrap();
    }

    /// Brings a node to the front of its siblings.
    fn raise(&mut self, id: NodeId) {
        let place = self.model.parent(id).into();
        self.scene.move_to(id, place).unwrap();
        self.model.move_to(id, place);
    }

    /// Gives some graphics new depths, in one call.
    fn change_depths(&mut self) {
        let (mut ids, mut depths) = (Vec::new(), Vec::new());
        for _ in 0..self.draw.pick(&[1, 3, 1 + self.scene.len() / 8]) {
            let Some(id) = self.any_node() else { return };
            if let Some(graphic) = &mut self.model.node_mut(id).graphic {
                graphic.depth = self.draw.pick(&[0, 1, -1, 2]);
                ids.push(id);
                depths.push(graphic.depth);
            }
        }
        self.scene.set_depths(&ids, &depths).unwrap();
    }

    /// Changes a clip and keeps it, which has a commit path of its own.
    fn reshape_clip(&mut self) {
        let clipping = self
            .scene
            .nodes()
            .filter(|&id| self.model.node(id).clip.is_some());
        let Some(id) = self.draw.any(clipping) else {
            return;
        };
        let node = self.model.node_mut(id);
        let size = node.size.map(|side| side.clamp(4.0, 1e5));
        let Some(clip) = &mut node.clip else { return };
        match self.draw.below(4) {
            0 => clip.invert ^= true,
            1 => clip.padding = self.draw.numbers(-8.0, 8.0),
            2 => {
                clip.shape = self.draw.pick(&[
                    Shape::Rect,
                    Shape::Ellipse,
                    Shape::Rounded([size[0] / 4.0; 4]),
                ])
            }
            _ => node.size = self.draw.within(size, 0.5, 1.5),
        }
        self.scene.set(id, node.clone()).unwrap();
    }

    /// Adds many nodes at one place, which uses up the gaps in the order there and splits the
    /// index.
    fn add_burst(&mut self, mut anchor: NodeId) {
        let most = if self.draw.style == Style::Crowd {
            200
        } else {
            20
        };
        let place_at =
            self.draw
                .pick(&[Place::After, Place::Before, Place::FirstIn, Place::LastIn]);
        let follows =
            matches!(place_at(anchor), Place::After(_) | Place::Before(_)) && self.draw.chance(50);
        let commits = self.draw.pick(&[0, 10, 100]);
        for _ in 0..self.draw.between(2, most) {
            let added = self.add_at(place_at(anchor));
            if follows && self.draw.chance(50) {
                anchor = added;
            }
            if self.draw.chance(commits) {
                self.scene.commit();
            }
        }
    }

    /// Removes leaves that are neighbours in tree order, which empties nodes of the index.
    fn remove_run(&mut self) {
        let start = self.draw.below(self.scene.len());
        let end = self
            .scene
            .len()
            .min(start + self.draw.between(1, 1 + self.scene.len() / 5));
        for position in (start..end).rev() {
            let id = self.model.nth(position);
            if self.model.subtree(id).count() == 1 {
                self.remove(id);
            }
        }
    }

    fn reparent(&mut self, id: NodeId) {
        let place = self.place();
        if self.model.is_within(self.model.parent_at(place), id) {
            assert_eq!(self.scene.move_to(id, place), Err(Error::Cycle));
        } else {
            self.scene.move_to(id, place).unwrap();
            self.model.move_to(id, place);
        }
    }

    /// Changes one part of a node alone, since a commit must notice each.
    fn change(&mut self, id: NodeId) {
        let other = self.node_under(self.model.parent(id));
        let node = self.model.node_mut(id);
        match (self.draw.below(18), &mut node.graphic, &mut node.canvas) {
            (0, ..) => node.scrolls ^= true,
            (1, ..) => node.mask ^= true,
            (2, ..) => {
                node.clip = other
                    .clip
                    .or_else(|| node.clip.is_none().then(Default::default))
            }
            (3, ..) => node.group = other.group,
            (4, ..) => node.filter = other.filter,
            (5, ..) => node.pivot = self.draw.numbers(0.0, 1.0),
            (6, ..) => node.user = other.user,
            (7, ..) => node.canvas = other.canvas,
            (8, ..) => node.graphic = other.graphic,
            (9..=13, _, Some(canvas)) => match self.draw.below(6) {
                0 => canvas.sorting_order = self.draw.pick(&[0, 1, -1]),
                1 => canvas.sorting_layer = self.draw.pick(&[0, 1, -1]),
                2 => canvas.override_sorting ^= true,
                3 => canvas.raycaster ^= true,
                4 => canvas.ignore_reversed = Some(canvas.ignore_reversed == Some(false)),
                _ => canvas.blocking = other.canvas.and_then(|other| other.blocking),
            },
            (9..=16, Some(graphic), _) => {
                match (self.draw.below(8), other.graphic.unwrap_or_default()) {
                    (0, _) => graphic.depth = self.draw.pick(&[0, 1, -1, 2]),
                    (1, _) => graphic.raycast_target ^= true,
                    (2, _) => graphic.maskable ^= true,
                    (3, _) => graphic.pass_through ^= true,
                    (4, _) => graphic.layer ^= 1,
                    (5, _) => graphic.padding = self.draw.numbers(-8.0, 8.0),
                    (6, other) => graphic.shape = other.shape,
                    (_, other) => graphic.image = other.image,
                }
            }
            _ => *node = other,
        }
        self.scene.set(id, node.clone()).unwrap();
    }

    fn edit_resources(&mut self) {
        let Self { scene, draw, .. } = self;
        let camera = draw.any(scene.cameras()).map(|(id, _)| id);
        let texture = draw.any(scene.textures()).map(|(id, _)| id);
        let blocker = draw
            .any(scene.blockers())
            .map(|(id, blocker)| (id, blocker.clone()));
        let nodes = || scene.nodes().map(|id| scene.node(id).unwrap());
        match (draw.below(13), camera, texture, blocker) {
            (0, ..) => scene.set_ordering(draw.pick(&[Ordering::Nearest, Ordering::Depth])),
            (1, ..) => scene.set_displays(&draw.displays()).unwrap(),
            (2, ..) => _ = scene.add_camera(draw.camera()).unwrap(),
            (3, ..) => _ = scene.add_texture(draw.texture()).unwrap(),
            (4 | 5, Some(id), ..) => scene.set_camera(id, draw.camera()).unwrap(),
            (6, Some(id), ..) => {
                let is_used = nodes()
                    .filter_map(|node| node.canvas)
                    .any(|it| it.cameras().any(|camera| camera == id));
                assert_eq!(
                    scene.remove_camera(id).err(),
                    is_used.then_some(Error::InUse { kind: "camera" })
                );
            }
            (7, _, Some(id), _) => scene.set_texture(id, draw.texture()).unwrap(),
            (8, _, Some(id), _) => {
                let is_used = nodes()
                    .filter_map(|node| node.graphic?.image)
                    .any(|image| image.texture == id);
                assert_eq!(
                    scene.remove_texture(id).err(),
                    is_used.then_some(Error::InUse { kind: "texture" })
                );
            }
            (9, .., Some((id, _))) => scene.set_blocker(id, draw.blocker()).unwrap(),
            (10, .., Some((id, _))) => scene.remove_blocker(id).unwrap(),
            (11, ..) => {
                for (id, mut moved) in scene
                    .blockers()
                    .map(|(id, blocker)| (id, blocker.clone()))
                    .collect::<Vec<_>>()
                {
                    if draw.chance(50) {
                        moved.position = draw.blocker_position();
                        scene.set_blocker(id, moved).unwrap();
                    }
                }
            }
            _ => (0..draw.between(1, 20))
                .for_each(|_| _ = scene.add_blocker(draw.blocker()).unwrap()),
        }
    }
}
