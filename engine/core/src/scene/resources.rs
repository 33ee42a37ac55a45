//! Cameras, textures and blockers in a scene.

use super::Scene;
use crate::types::{Blocker, BlockerId, Camera, CameraId, Error, Texture, TextureId};

macro_rules! resource {
    ($kind:literal, $type:ident, $id:ident, $get:ident, $all:ident, $add:ident, $set:ident, $remove:ident, $check:expr) => {
        impl Scene {
            #[doc = concat!("Adds a ", $kind, ".")]
            pub fn $add(&mut self, $get: $type) -> Result<$id, Error> {
                $check(&*self, &$get)?;
                self.resources.changed = true;
                let (index, generation) = self.resources.$all.insert($get);
                Ok($id::new(index, generation))
            }

            #[doc = concat!("The ", $kind, " that `id` names.")]
            #[inline]
            pub fn $get(&self, id: $id) -> Result<&$type, Error> {
                match self.resources.$all.get(id.index(), id.generation()) {
                    Some(value) => Ok(value),
                    None => Err(Error::Stale { kind: $kind }),
                }
            }

            #[doc = concat!("Every ", $kind, ", in the order of their handles' indices.")]
            pub fn $all(&self) -> impl Iterator<Item = ($id, &$type)> {
                self.resources
                    .$all
                    .iter()
                    .map(|(index, generation, value)| ($id::new(index, generation), value))
            }

            #[doc = concat!("Replaces a ", $kind, " and keeps its handle.")]
            #[inline]
            pub fn $set(&mut self, id: $id, $get: $type) -> Result<(), Error> {
                self.$get(id)?;
                $check(&*self, &$get)?;
                self.resources.changed = true;
                self.resources.$all.replace(id.index(), Some($get));
                Ok(())
            }

            #[doc = concat!("Removes a ", $kind, " that no node names.")]
            pub fn $remove(&mut self, id: $id) -> Result<(), Error> {
                self.$get(id)?;
                if *self.resources.$all.users(id.index()) > 0 {
                    return Err(Error::InUse { kind: $kind });
                }
                self.resources.changed = true;
                self.resources.$all.replace(id.index(), None);
                Ok(())
            }
        }
    };
}

resource!(
    "camera",
    Camera,
    CameraId,
    camera,
    cameras,
    add_camera,
    set_camera,
    remove_camera,
    |_, camera: &Camera| camera.validate()
);
resource!(
    "texture",
    Texture,
    TextureId,
    texture,
    textures,
    add_texture,
    set_texture,
    remove_texture,
    |_, texture: &Texture| texture.validate()
);
resource!(
    "blocker",
    Blocker,
    BlockerId,
    blocker,
    blockers,
    add_blocker,
    set_blocker,
    remove_blocker,
    Scene::check_blocker
);

impl Scene {
    /// A mesh that is in the scene already is not read again.
    #[inline]
    fn check_blocker(&self, blocker: &Blocker) -> Result<(), Error> {
        blocker.validate_placement()?;
        match blocker.shape.mesh_identity() {
            Some(mesh) if self.committed.columns.meshes.contains(mesh) => Ok(()),
            _ => blocker.shape.validate(),
        }
    }
}
