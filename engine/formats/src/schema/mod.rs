//! The scene format. Each file reads and writes one part of it, so a new field is added in one
//! place. A baked file holds its scene in this format too, and so carries every field.
//!
//! The writer always states [`VERSION`]. The reader takes every field under any version up to that.
//! Only the meaning of a curved root's `scale` depends on the version, in `node`.

mod binding;
mod blocker;
mod camera;
mod canvas;
mod graphic;
mod interaction;
mod limits;
mod naming;
mod node;
mod path;
mod resource;
mod routing;
mod texels;
mod texture;
mod transform;
mod transition;
mod tree;

use hitlane::{NodeId, Ordering, Scene, YAxis};

use crate::json::{Choices, Reader, Writer};
use crate::{Document, Error, ErrorKind};
use naming::Naming;
pub(crate) use texels::{DistinctTexels, Texels};

/// The newest version.
const VERSION: u32 = 3;

const FIELDS: &[&str] = &[
    "version", "screen", "displays", "y_axis", "ordering", "cameras", "textures", "blockers",
    "nodes", "selected",
];
const Y_AXES: Choices<YAxis> = &[("down", YAxis::Down), ("up", YAxis::Up)];
const ORDERINGS: Choices<Ordering> = &[("nearest", Ordering::Nearest), ("depth", Ordering::Depth)];

pub(crate) fn read(text: &str, mut texels: Texels<'_>) -> Result<Document, Error> {
    let mut json = Reader::new(text);
    match json.peek() {
        Some(b'{') => {}
        Some(b'/') => return Err(json.error(ErrorKind::Syntax, "JSON does not allow comments")),
        Some(_) => {
            return Err(json.error(
                ErrorKind::Syntax,
                "not a scene file: it does not start with `{`",
            ));
        }
        None => return Err(json.error(ErrorKind::Syntax, "not a scene file: it is empty")),
    }
    let most_nodes = limits::check(text)?;
    // First of all, since a newer file may have fields that would look like mistakes.
    let version = json.member("version").map(read_version).transpose()?;

    let mut screen = None;
    let mut displays = Vec::new();
    let mut y_axis = YAxis::Down;
    let mut ordering = Ordering::Nearest;
    let [mut cameras, mut textures, mut blockers, mut nodes] = [None; 4];
    // Keys come in any order, but nodes name cameras and textures, so the lists are only checked
    // and marked here.
    let fields = json.object(FIELDS, |json, key| {
        let place = Some(*json);
        match key {
            "screen" => screen = Some(json.value()?),
            "displays" => displays = json.value()?,
            "y_axis" => y_axis = json.choice(Y_AXES)?,
            "ordering" => ordering = json.choice(ORDERINGS)?,
            "cameras" => cameras = json.skip().map(|()| place)?,
            "textures" => textures = json.skip().map(|()| place)?,
            "blockers" => blockers = json.skip().map(|()| place)?,
            "nodes" => nodes = json.skip().map(|()| place)?,
            _ => json.skip()?,
        }
        Ok(())
    })?;
    json.end()?;
    let version = fields.require("version", version)?;
    displays.insert(0, fields.require("screen", screen)?);
    let nodes = fields.require("nodes", nodes)?;

    let place_of = |key| fields.start.member(key).unwrap_or(fields.start);
    let mut scene =
        Scene::new(displays[0]).map_err(|error| place_of("screen").locate(error.into()))?;
    scene
        .set_displays(&displays)
        .map_err(|error| place_of("displays").locate(error.into()))?;
    scene.set_y_axis(y_axis);
    if let Texels::Baked { seed, .. } = texels {
        scene.seed_handles(seed);
    }
    scene.set_ordering(ordering);

    let mut document = Document::new(scene);
    resource::read_list(cameras, "camera", |json, name| {
        document.add_camera(name, camera::read(json)?)
    })?;
    texture::check_pictures(textures, &texels)?;
    let mut pictures = texture::Pictures::new();
    resource::read_list(textures, "texture", |json, name| {
        document.add_texture(
            name,
            texture::read(json, &mut texels, y_axis, &mut pictures)?,
        )
    })?;
    document.texture_files = pictures.into_keys().collect();
    resource::read_list(blockers, "blocker", |json, name| {
        document.add_blocker(name, blocker::read(json)?)
    })?;
    document.ids.reserve(most_nodes);
    tree::read(nodes, version, &mut document)?;
    document.scene.seed_handles(None);
    limits::check_paths(text, &document.scene)?;
    if let Some(place) = fields.start.member("selected") {
        let node = read_selected(place, &document);
        document.selected = Some(node.map_err(|error| place.locate(error.within("selected")))?);
    }
    Ok(document)
}

fn read_selected(mut json: Reader<'_>, document: &Document) -> Result<NodeId, Error> {
    document.ids.require(&json.string()?)
}

fn read_version(place: Reader<'_>) -> Result<u32, Error> {
    match { place }
        .value::<u32>()
        .map_err(|error| error.within("version"))?
    {
        0 => Err(place.error(ErrorKind::Invalid, "version: versions start at 1")),
        known @ 1..=VERSION => Ok(known),
        newer => {
            let cause = format!(
                "version {newer} is newer than this release, which reads up to version {VERSION}"
            );
            Err(place.error(ErrorKind::Version, cause))
        }
    }
}

/// With `texels`, it writes the form that baked files hold: no white space, and the textures' alpha
/// added there.
pub(crate) fn write(
    document: &Document,
    mut texels: Option<&mut DistinctTexels>,
) -> Result<String, Error> {
    let scene = &document.scene;
    let naming = Naming::new(document);
    let mut out = Writer::new(texels.is_none());
    out.open('{');
    out.line(1).field("version", &VERSION);
    out.line(1).field("screen", &scene.displays()[0]);
    out.field_or("displays", &scene.displays()[1..], &[]);
    out.choice_or_first("y_axis", Y_AXES, scene.y_axis());
    out.choice_or_first("ordering", ORDERINGS, scene.ordering());
    resource::write_list(
        &mut out,
        "cameras",
        scene.cameras(),
        &naming.cameras,
        camera::write,
    );
    resource::write_list(
        &mut out,
        "textures",
        scene.textures(),
        &naming.textures,
        |out, texture| {
            texture::write(out, texture, texels.as_deref_mut());
        },
    );
    resource::write_list(
        &mut out,
        "blockers",
        scene.blockers(),
        &naming.blockers,
        blocker::write,
    );
    if let Some(node) = document.selected.filter(|&node| scene.contains(node)) {
        out.line(1).field("selected", naming.nodes.of(node));
    }
    out.check()?;
    tree::write(out.line(1).key("nodes"), document, &naming)?;
    out.line(0).close('}');
    out.finish()
}
