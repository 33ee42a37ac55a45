//! Cameras, textures and blockers in a scene.

use super::{Blocker, BlockerId, Camera, CameraId, Scene, Texture, TextureId};
use crate::Error;

macro_rules! resource {
    ($kind:literal, $type:ident, $id:ident, $get:ident, $all:ident, $add:ident, $set:ident, $remove:ident) => {
        impl Scene {
            #[doc = concat!("Adds a ", $kind, ".")]
            pub fn $add(&mut self, $get: $type) -> Result<$id, Error> {
                $get.validate()?;
                let (index, generation) = self.stage.$all.insert($get);
                Ok($id::new(index, generation))
            }

            #[doc = concat!("The ", $kind, " that `id` names.")]
            pub fn $get(&self, id: $id) -> Result<&$type, Error> {
                self.stage
                    .$all
                    .get(id.index(), id.generation())
                    .ok_or(Error::Stale { kind: $kind })
            }

            #[doc = concat!("Every ", $kind, ", in the order of their handles' indices.")]
            pub fn $all(&self) -> impl Iterator<Item = ($id, &$type)> {
                self.stage
                    .$all
                    .iter()
                    .map(|(index, generation, value)| ($id::new(index, generation), value))
            }

            #[doc = concat!("Replaces a ", $kind, " and keeps its handle.")]
            pub fn $set(&mut self, id: $id, $get: $type) -> Result<(), Error> {
                self.$get(id)?;
                $get.validate()?;
                self.stage.$all.replace(id.index(), Some($get));
                Ok(())
            }

            #[doc = concat!("Removes a ", $kind, " that no node names.")]
            pub fn $remove(&mut self, id: $id) -> Result<(), Error> {
                self.$get(id)?;
                if *self.stage.$all.users(id.index()) > 0 {
                    return Err(Error::InUse { kind: $kind });
                }
                self.stage.$all.replace(id.index(), None);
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
    remove_camera
);
resource!(
    "texture",
    Texture,
    TextureId,
    texture,
    textures,
    add_texture,
    set_texture,
    remove_texture
);
resource!(
    "blocker",
    Blocker,
    BlockerId,
    blocker,
    blockers,
    add_blocker,
    set_blocker,
    remove_blocker
);
