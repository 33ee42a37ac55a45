//! Draw lists: fed into a scene, or asked as they are.

use std::mem::{MaybeUninit, offset_of};

use bytemuck::{Pod, Zeroable};

use crate::abi;
use crate::boundary::{Buffer, NodeId, array, from_default, given, hand_over};
use crate::query::Query;
use crate::scene::{Scene, editing, node_in};
use crate::status::{Error, Failure, Result, Status, call};

/// Mirrors a draw list into a canvas, for hosts that have their own transforms and order and want
/// no tree.
pub struct Feed(hitlane::Feed);

/// The bits of a record's `flags`.
#[repr(u32)]
pub enum RecordFlag {
    /// The record is hit only inside its scissor.
    Scissored = 1,
    /// The shape is the ellipse in the rect.
    Ellipse = 2,
    /// It is hit, but HITLANE_TAKE_TO_SOLID goes on below it.
    PassThrough = 4,
    /// It is never hit, but keeps its node.
    Hidden = 8,
}

/// A graphic that you have already placed.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Record {
    /// Your own value, returned in every hit. A record keeps its node for as long as this value is
    /// in the list.
    user: u64,
    /// a to f, for x' = ax + cy + e and y' = bx + dy + f, from the record's space to the canvas's.
    transform: [f32; 6],
    /// x_min, y_min, x_max, y_max in the record's space.
    rect: [f32; 4],
    /// For the corners (min, min), (max, min), (max, max) and (min, max).
    radii: [f32; 4],
    /// x_min, y_min, x_max, y_max in the canvas's space.
    scissor: [f32; 4],
    /// 0 to 31.
    layer: u32,
    /// HitlaneRecordFlag values, or-ed together.
    flags: u32,
    initialized: u64,
}

/// A caller's records are read in place as the core's.
macro_rules! same_as_core {
    ($($field:ident)*; $($flag:ident = $bit:ident),*) => {
        $(const _: () = assert!(offset_of!(Record, $field) == offset_of!(hitlane::Record, $field));)*
        $(const _: () = assert!(RecordFlag::$flag as u32 == hitlane::Record::$bit);)*
    };
}
same_as_core!(user transform rect radii scissor layer flags;
    Scissored = SCISSORED, Ellipse = ELLIPSE, PassThrough = PASS_THROUGH, Hidden = HIDDEN);

/// # Safety
///
/// `records` must follow the header's rule for pointers.
unsafe fn read_records<'a>(records: *const Record, count: usize) -> Result<&'a [hitlane::Record]> {
    // SAFETY: the caller promises it.
    let records = unsafe { array("records", records, count) }?;
    from_default(
        "records",
        records.iter().all(|record| record.initialized != 0),
    )?;
    Ok(bytemuck::cast_slice(records))
}

/// A record that is under a point.
#[derive(Default)]
#[repr(C)]
pub struct RecordHit {
    /// That record's `user`.
    user: u64,
    /// Its place in the list, or -1 if there is none. Ask the records before it for the next hit.
    index: i32,
    /// The point in the record's own space.
    local: [f32; 2],
    pass_through: bool,
}

/// A record of no size, with the transform that changes nothing.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_record_default(abi: u32) -> Record {
    abi::require(abi);
    Record {
        initialized: 1,
        ..bytemuck::cast(hitlane::Record::new(0, [0.0; 4]))
    }
}

/// Makes an empty feed into `canvas`, which may be any node. It gives NULL on failure.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_feed_new(
    scene: Option<&Scene>,
    canvas: NodeId,
    feed: Option<&mut MaybeUninit<Option<Box<Feed>>>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        hand_over("feed", feed, || {
            let (_, canvas) = node_in(scene, canvas)?;
            Ok(Feed(hitlane::Feed::new(canvas)))
        })
    })
}

/// Frees a feed and leaves its nodes in the scene. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn hitlane_feed_free(feed: Option<Box<Feed>>) {
    drop(feed);
}

/// Replaces the list with `records`, from the bottom one to the top one, editing only what differs.
/// The nodes belong to the feed: do not edit, move or remove them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_feed_update(
    feed: Option<&mut Feed>,
    scene: Option<&mut Scene>,
    records: *const Record,
    count: usize,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        // SAFETY: the header's rule for pointers.
        let records = unsafe { read_records(records, count) }?;
        Ok(given("feed", feed)?.0.update(editing(scene)?, records)?)
    })
}

/// Lists the node of each record.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_feed_nodes(
    feed: Option<&Feed>,
    nodes: *mut NodeId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let list = given("feed", feed)?
            .0
            .nodes()
            .iter()
            .map(|node| node.to_bits());
        // SAFETY: the header's rule for pointers.
        unsafe { Buffer::new("nodes", nodes, capacity) }?.fill(count, list)
    })
}

/// Writes the top record of a draw list under each of `count` points, which have an x and a y each.
/// It needs no scene, and reads the records where they lie, which suits a list that changes whole
/// in every frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitlane_query_top_records(
    query: Option<&mut Query>,
    records: *const Record,
    record_count: usize,
    points: *const f32,
    hits: *mut RecordHit,
    count: usize,
    error: Option<&mut MaybeUninit<Error>>,
) -> Status {
    call(error, || {
        let query = given("query", query)?;
        i32::try_from(record_count).map_err(|_| Failure::invalid("record_count", "below 2^31"))?;
        // SAFETY: the header's rule for pointers.
        let (records, points, mut hits) = unsafe {
            (
                read_records(records, record_count)?,
                array("points", points.cast::<[f32; 2]>(), count)?,
                Buffer::new("hits", hits, count)?,
            )
        };
        query
            .core
            .top_records(records, points, &mut query.records)?;
        hits.write(query.records.iter().map(|top| match top {
            Some(hit) => RecordHit {
                user: hit.user,
                index: hit.index as i32,
                local: hit.local,
                pass_through: hit.pass_through,
            },
            None => RecordHit {
                index: -1,
                ..RecordHit::default()
            },
        }));
        Ok(())
    })
}
