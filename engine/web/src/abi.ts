// From hitlane.h, by `cargo run -p hitlane-bindgen`. Do not edit.

import * as codec from "./codec.js";
import type * as status from "./status.js";

/** Names the release that these declarations are of. */
export const ABI = 2223903380;

/** Names a node. 0 is none. */
export type NodeId = bigint;

/** Names a blocker. 0 is none. */
export type BlockerId = bigint;

/** Names a texture. 0 is none. */
export type TextureId = bigint;

/** Names a camera. 0 is none. */
export type CameraId = bigint;

export type Status = status.Status;
export const Status = codec.enumeration<Status>({ ok: 0, null: 1, stale: 2, invalid: 3, limit: 4, in_use: 5, uncommitted: 6, baked: 7, buffer_too_small: 8, not_found: 9, io: 10, bad_file: 11, unstorable: 12, internal: 13, other_release: 14 });

/** How much of the stack under a pointer to return, top first. */
export type Take =
  | "top"
  /** Down to and including the first hit that is not `pass_through`. */
  | "to_solid"
  | "all";
export const Take = codec.enumeration<Take>({ top: 0, to_solid: 1, all: 2 });

/** Whether a pointer can get to a node. */
export type Reach =
  /** The node is hit nowhere. */
  | "nowhere"
  /** The spot's pointer gets to it. */
  | "at"
  /** It is hit, but always under something solid. The spot has the cover nearest to its middle. */
  | "covered";
export const Reach = codec.enumeration<Reach>({ nowhere: 0, at: 1, covered: 2 });

/** A part of a node that can be bound. */
export type Property =
  /** A bool. */
  | "active"
  /** A bool, on the node's selectable or else on its group. */
  | "interactable"
  /** A bool. */
  | "raycast_target"
  /** A pair. */
  | "position"
  /** A pair. */
  | "size"
  /** A number, on the node's image. */
  | "alpha_threshold";
export const Property = codec.enumeration<Property>({ active: 0, interactable: 1, raycast_target: 2, position: 3, size: 4, alpha_threshold: 5 });

/** What a value holds. */
export type ValueKind =
  /** Nothing. What is bound to it is left as it is. */
  | "none"
  | "bool"
  | "number"
  | "pair";
export const ValueKind = codec.enumeration<ValueKind>({ none: 0, bool: 1, number: 2, pair: 3 });

/** The form of a blocker, and the fields that it reads. The last three are 2D, flat in the plane z = position[2]. */
export type BlockerKind =
  /** `half_size`. */
  | "box"
  /** `radius`. */
  | "sphere"
  /** `radius`, and `half_size[1]` from the centre to the centre of a cap. */
  | "capsule"
  /** `points`, with x, y and z for each, and `triangles`. */
  | "mesh"
  /** The first two of `half_size`. */
  | "rect"
  /** `radius`. */
  | "circle"
  /** `points`, with x and y for each. */
  | "polygon";
export const BlockerKind = codec.enumeration<BlockerKind>({ box: 0, sphere: 1, capsule: 2, mesh: 3, rect: 4, circle: 5, polygon: 6 });

/** A place in the tree, relative to an anchor node. Later siblings are above earlier ones, and all above their parent. */
export type Place =
  /** After the last root. The anchor is ignored. */
  | "root"
  | "first_in"
  | "last_in"
  | "before"
  | "after";
export const Place = codec.enumeration<Place>({ root: 0, first_in: 1, last_in: 2, before: 3, after: 4 });

export type ShapeKind =
  | "rect"
  | "ellipse"
  | "rounded"
  | "polygon"
  | "path";
export const ShapeKind = codec.enumeration<ShapeKind>({ rect: 0, ellipse: 1, rounded: 2, polygon: 3, path: 4 });

export type ImageKind =
  | "simple"
  | "sliced"
  | "tiled";
export const ImageKind = codec.enumeration<ImageKind>({ simple: 0, sliced: 1, tiled: 2 });

/** What a root canvas's parent space is. */
export type CanvasMode =
  /** The pixels of a display. Overlays are above all else. */
  | "overlay"
  /** The pixels of a camera's viewport, `plane_distance` in front of it. */
  | "camera"
  /** The world, seen through a camera. */
  | "world";
export const CanvasMode = codec.enumeration<CanvasMode>({ overlay: 0, camera: 1, world: 2 });

/** The kinds of blocker that a canvas listens to. */
export type Blocking =
  | "none"
  | "two_d"
  | "three_d"
  | "all";
export const Blocking = codec.enumeration<Blocking>({ none: 0, two_d: 1, three_d: 2, all: 3 });

/** How a camera's view is described. */
export type Lens =
  /** By a pose, planes and `fov`. It looks along its own +z, with its x and y along the screen's. */
  | "perspective"
  /** The same, with `ortho_size`. */
  | "orthographic"
  /** By `view`, `projection` and the three switches after them. */
  | "matrices";
export const Lens = codec.enumeration<Lens>({ perspective: 0, orthographic: 1, matrices: 2 });

/** Where a node stands in the stack under a pointer. */
export type Outcome =
  /** A rule rejects it. */
  | "missed"
  | "top"
  /** It is hit, and every hit above it is `pass_through`. */
  | "passed_to"
  /** It is hit, under a solid graphic. */
  | "covered";
export const Outcome = codec.enumeration<Outcome>({ missed: 0, top: 1, passed_to: 2, covered: 3 });

/** A rule that keeps a pointer from hitting a node, and the `values` that go with it. */
export type Rule =
  | "other"
  | "no_graphic"
  | "inactive"
  | "not_target"
  /** The graphic's layer. */
  | "layer"
  | "no_raycaster"
  /** The display that shows the node. */
  | "other_display"
  | "outside_viewport"
  | "collapsed"
  | "empty_rect"
  | "misses_plane"
  /** The pointer in the node's space. */
  | "outside_rect"
  /** The pointer in the node's space. */
  | "outside_shape"
  | "clipped"
  | "masked"
  | "group"
  /** The alpha there, and the threshold. */
  | "alpha"
  | "reversed"
  /** The distance from the near plane. */
  | "out_of_range"
  /** The blocker's distance. */
  | "blocked"
  /** The pointer's `blocked_at`. */
  | "host_blocked"
  | "filtered"
  /** Its `node` is the top graphic at the nearer crossing of a curved canvas. */
  | "nearer_crossing";
export const Rule = codec.enumeration<Rule>({ other: 0, no_graphic: 1, inactive: 2, not_target: 3, layer: 4, no_raycaster: 5, other_display: 6, outside_viewport: 7, collapsed: 8, empty_rect: 9, misses_plane: 10, outside_rect: 11, outside_shape: 12, clipped: 13, masked: 14, group: 15, alpha: 16, reversed: 17, out_of_range: 18, blocked: 19, host_blocked: 20, filtered: 21, nearer_crossing: 22 });

/** The first rule that puts a hit above the next. */
export type OrderRule =
  /** It is the bottom hit. */
  | "none"
  | "overlay"
  | "camera_depth"
  | "sorting_layer"
  | "sorting_order"
  | "later_root"
  | "depth"
  | "tree_order"
  | "distance"
  | "earlier_root";
export const OrderRule = codec.enumeration<OrderRule>({ none: 0, overlay: 1, camera_depth: 2, sorting_layer: 3, sorting_order: 4, later_root: 5, depth: 6, tree_order: 7, distance: 8, earlier_root: 9 });

/** The state of a selectable. */
export type State =
  | "normal"
  | "highlighted"
  | "selected"
  | "pressed"
  | "disabled";
export const State = codec.enumeration<State>({ normal: 0, highlighted: 1, selected: 2, pressed: 3, disabled: 4 });

/** What a look asks you to do. */
export type LookKind =
  | "none"
  /** Multiply the target's graphic by `color`, fading to it. */
  | "tint"
  /** Show the sprite of the look's name on the target's graphic. */
  | "sprite"
  /** Show the target's own sprite again. */
  | "own_sprite"
  /** Set the trigger of the look's name on the target's animator. */
  | "trigger";
export const LookKind = codec.enumeration<LookKind>({ none: 0, tint: 1, sprite: 2, own_sprite: 3, trigger: 4 });

/** Which points a path encloses. Open subpaths are closed for filling. */
export type Fill =
  | "nonzero"
  | "evenodd"
  | "none";
export const Fill = codec.enumeration<Fill>({ nonzero: 0, evenodd: 1, none: 2 });

/** What a stroke has at each end of an open subpath. */
export type Cap =
  | "round"
  | "butt"
  | "square";
export const Cap = codec.enumeration<Cap>({ round: 0, butt: 1, square: 2 });

/** What a stroke has on the outside of a corner. */
export type Join =
  | "round"
  | "miter"
  | "bevel";
export const Join = codec.enumeration<Join>({ round: 0, miter: 1, bevel: 2 });

export type SegmentKind =
  /** Starts a subpath at its one point. */
  | "move"
  /** A line to its one point. */
  | "line"
  /** A quadratic curve: its control point, then its end. */
  | "quad"
  /** A cubic curve: its two control points, then its end. */
  | "cubic"
  /** A line to the start of the subpath. */
  | "close";
export const SegmentKind = codec.enumeration<SegmentKind>({ move: 0, line: 1, quad: 2, cubic: 3, close: 4 });

/** How hits of different root canvases are merged when their camera depth, layer and order tie. */
export type Ordering =
  /** The smallest distance first. This is the default. */
  | "nearest"
  /** The highest graphic depth first, then the smallest distance. */
  | "depth";
export const Ordering = codec.enumeration<Ordering>({ nearest: 0, depth: 1 });

/** What happened, and the fields of the input that it reads. */
export type InputKind =
  /** `pointer` is now at a place: `at`, `ray` or `tip`, by its device. */
  | "move"
  /** `pointer`, its place, `button`. */
  | "down"
  /** `pointer`, its place, `button`. */
  | "up"
  /** `pointer`, its place, and the wheel's `delta`. */
  | "scroll"
  /** `pointer` left the window. */
  | "leave"
  /** The system took `pointer` away. */
  | "pointer_cancel"
  /** `pointer` acts as if `node` were its top hit, until its buttons are let go; 0 ends that. */
  | "capture"
  /** Selects `node`, or with 0 nothing. */
  | "select"
  /** One step in `direction`. */
  | "navigate"
  /** `direction`, which may be none, is held from now on. */
  | "hold"
  | "submit"
  | "cancel"
  /** `pointer`'s drag goes to the nearest node that handles DRAG, from `node` up, and begins there at once. */
  | "hand_drag"
  /** The presses that `pointer` holds will not click. */
  | "suppress_click"
  /** A stick leans by `delta`, from -1 to 1 along the scene's x and y. Past the dead zone it holds a direction. */
  | "stick"
  /** Selects the next selectable by `tab_index`, then in tree order. */
  | "next"
  | "previous"
  /** In this frame, your own raycaster has a `hit` for `pointer`. Where that sorts on top it takes the pointer, whose events then go to `node`, or with 0 to nothing. */
  | "host_hit";
export const InputKind = codec.enumeration<InputKind>({ move: 0, down: 1, up: 2, scroll: 3, leave: 4, pointer_cancel: 5, capture: 6, select: 7, navigate: 8, hold: 9, submit: 10, cancel: 11, hand_drag: 12, suppress_click: 13, stick: 14, next: 15, previous: 16, host_hit: 17 });

/** The kind of a pointer. Each kind is numbered apart. */
export type Device =
  | "mouse"
  | "finger"
  /** It hovers, as a mouse does. */
  | "pen"
  /** A controller or a gaze. Its place is an input's `ray`. */
  | "ray"
  /** A fingertip in the world. Its place is the `tip` of a MOVE. It presses where it goes in through a graphic's front, and releases where it comes back out. */
  | "tip";
export const Device = codec.enumeration<Device>({ mouse: 0, finger: 1, pen: 2, ray: 3, tip: 4 });

/** A mouse button. A finger's presses count as the left one. */
export type Button =
  | "none"
  | "left"
  | "right"
  | "middle";
export const Button = codec.enumeration<Button>({ none: 0, left: 1, right: 2, middle: 3 });

export type Direction =
  | "none"
  | "up"
  | "down"
  | "left"
  | "right";
export const Direction = codec.enumeration<Direction>({ none: 0, up: 1, down: 2, left: 3, right: 4 });

/** What an event reports. ACTIVATE, STATE, TRANSITION and SCROLL_TO are sent unasked; a node listens for the rest. */
export type EventKind =
  | "enter"
  | "exit"
  | "down"
  | "up"
  | "click"
  | "begin_drag"
  | "drag"
  | "end_drag"
  | "drop"
  | "scroll"
  | "select"
  | "deselect"
  | "move"
  | "submit"
  | "cancel"
  /** The system took away a pointer that was pressing or dragging the node. It comes in place of UP. */
  | "pointer_cancel"
  /** A usable button was clicked with the left button, or submitted. */
  | "activate"
  /** A selectable's state has changed. */
  | "state"
  /** A selectable should be drawn in another state. */
  | "transition"
  /** A clip hides the new selection, which should be scrolled into view. */
  | "scroll_to"
  /** A press has stayed within its threshold for a while. No click follows. */
  | "long_press"
  /** Two fingers on the node have moved. */
  | "pinch"
  /** A pointer that hovers the node has moved. */
  | "hover_move"
  /** A pointer that hovers the node has rested for a while. */
  | "hover_rest"
  /** A click of count 1 was followed by no second press within the double-click time. */
  | "single_click";
export const EventKind = codec.enumeration<EventKind>({ enter: 0, exit: 1, down: 2, up: 3, click: 4, begin_drag: 5, drag: 6, end_drag: 7, drop: 8, scroll: 9, select: 10, deselect: 11, move: 12, submit: 13, cancel: 14, pointer_cancel: 15, activate: 16, state: 17, transition: 18, scroll_to: 19, long_press: 20, pinch: 21, hover_move: 22, hover_rest: 23, single_click: 24 });

/** Where the direction keys lead from a selectable. */
export type Navigation =
  | "none"
  | "horizontal"
  | "vertical"
  | "automatic"
  /** To `up`, `down`, `left` and `right`. */
  | "explicit";
export const Navigation = codec.enumeration<Navigation>({ none: 0, horizontal: 1, vertical: 2, automatic: 3, explicit: 4 });

/** Whose keys a node holds while it is shown. */
export type Scope =
  | "none"
  | "everyone"
  | "player";
export const Scope = codec.enumeration<Scope>({ none: 0, everyone: 1, player: 2 });

/** A choice of rules and drag thresholds. */
export type Profile =
  /** Every rule is on, and each device has its own threshold. A new scene has it. */
  | "modern"
  /** Exactly what Unity's uGUI does. */
  | "ugui";
export const Profile = codec.enumeration<Profile>({ modern: 0, ugui: 1 });

/** The bits of a record's `flags`. */
export type RecordFlag =
  /** The record is hit only inside its scissor. */
  | "scissored"
  /** The shape is the ellipse in the rect. */
  | "ellipse"
  /** It is hit, but HITLANE_TAKE_TO_SOLID goes on below it. */
  | "pass_through"
  /** It is never hit, but keeps its node. */
  | "hidden";
export const RecordFlag = codec.enumeration<RecordFlag>({ scissored: 1, ellipse: 2, pass_through: 4, hidden: 8 });

/** The axis and sign of the larger component of a drag or a scroll. */
export type Heading =
  | "plus_x"
  | "minus_x"
  | "plus_y"
  | "minus_y";
export const Heading = codec.enumeration<Heading>({ plus_x: 0, minus_x: 1, plus_y: 2, minus_y: 3 });

/** A way in which the modern profile departs from uGUI. The manual describes each under the same name. */
export type UiRule =
  | "presses_end"
  | "whole_drags"
  | "one_dragger"
  | "near_clicks"
  | "ignore_echoes"
  | "pass_through"
  | "wheel_stays"
  | "focus_survives"
  | "score_rects"
  | "ordered_input"
  | "scroll_to_selection";
export const UiRule = codec.enumeration<UiRule>({ presses_end: 0, whole_drags: 1, one_dragger: 2, near_clicks: 3, ignore_echoes: 4, pass_through: 5, wheel_stays: 6, focus_survives: 7, score_rects: 8, ordered_input: 9, scroll_to_selection: 10 });

/** A rect of a display to select graphics with. */
export interface Marquee {
  /** Any two opposite corners, in physical pixels. */
  from: [number, number];
  to: [number, number];
  /** A node of an editable scene, or 0. The corners are then in its space, and only its descendants count, shown or not. */
  within: NodeId | null;
  display: number;
  /** Selects only graphics whose shape, cut by its padded rect, lies wholly in it. */
  whollyInside: boolean;
}
export const Marquee = codec.struct<Marquee>(32, {
  from: { codec: codec.array(codec.f32, 2), offset: 0 },
  to: { codec: codec.array(codec.f32, 2), offset: 8 },
  within: { codec: codec.id, offset: 16 },
  display: { codec: codec.u32, offset: 24 },
  whollyInside: { codec: codec.bool, offset: 28 },
});

/** How a polygon selects graphics. The fields are as a marquee's. */
export interface Lasso {
  within: NodeId | null;
  display: number;
  whollyInside: boolean;
}
export const Lasso = codec.struct<Lasso>(16, {
  within: { codec: codec.id, offset: 0 },
  display: { codec: codec.u32, offset: 8 },
  whollyInside: { codec: codec.bool, offset: 12 },
});

/** A point on a display. One that is not finite hits nothing. */
export interface Pointer {
  /** In physical pixels. */
  at: [number, number];
  display: number;
  /** Where your own physics stops the pointer's ray. Hits on camera and world canvases must be nearer. */
  blockedAt: number;
}
export const Pointer = codec.struct<Pointer>(20, {
  at: { codec: codec.array(codec.f32, 2), offset: 0 },
  display: { codec: codec.u32, offset: 8 },
  blockedAt: { codec: codec.f32, offset: 12 },
});

/** A graphic under a pointer. */
export interface Hit {
  node: NodeId | null;
  /** That node's `user`. */
  user: number;
  /** The point in the node's own space. */
  local: [number, number];
  /** Along the ray from the near plane; 0 on an overlay. */
  distance: number;
  passThrough: boolean;
}
export const Hit = codec.struct<Hit>(32, {
  node: { codec: codec.id, offset: 0 },
  user: { codec: codec.u64, offset: 8 },
  local: { codec: codec.array(codec.f32, 2), offset: 16 },
  distance: { codec: codec.f32, offset: 24 },
  passThrough: { codec: codec.bool, offset: 28 },
});

/** A pointer that a query has chosen, and a hit under it. If there is none, `hit.node` is 0. */
export interface Spot {
  /** It can be as close to an edge as a pointer can, so use it without rounding. */
  pointer: Pointer;
  hit: Hit;
}
export const Spot = codec.struct<Spot>(56, {
  pointer: { codec: Pointer, offset: 0 },
  hit: { codec: Hit, offset: 24 },
});

/** Why a call failed. A call that succeeds leaves it alone. Its layout is the same in every release. */
export interface Error {
  status: Status;
  /** UTF-8 that ends in a zero, cut short if need be. */
  message: number[];
}
export const Error = codec.struct<Error>(512, {
  status: { codec: Status, offset: 0 },
  message: { codec: codec.array(codec.u8, 508), offset: 4 },
});

/** A member of your data that properties can be bound to. */
export interface Source {
  /** Names joined by dots, as in "shop.offer.shown". */
  path: string;
  /** An id for each name, which is unique among its siblings and never changes, so that bindings survive a rename. */
  ids: number;
  idCount: number;
  kind: ValueKind;
}
export const Source = codec.struct<Source>(16, {
  path: { codec: codec.text, offset: 0 },
  ids: { codec: codec.u32, offset: 4 },
  idCount: { codec: codec.u32, offset: 8 },
  kind: { codec: ValueKind, offset: 12 },
});

/** A value of your data. All 0 is none. */
export interface Value {
  kind: ValueKind;
  flag: boolean;
  number: number;
  pair: [number, number];
}
export const Value = codec.struct<Value>(20, {
  kind: { codec: ValueKind, offset: 0 },
  flag: { codec: codec.bool, offset: 4 },
  number: { codec: codec.f32, offset: 8 },
  pair: { codec: codec.array(codec.f32, 2), offset: 12 },
});

/** A turn in the plane or in space. All 0 is no turn. */
export interface Rotation {
  /** About z, turning +x toward +y. It counts only while `quaternion` is all 0. */
  degrees: number;
  /** x, y, z, w, of any length. */
  quaternion: [number, number, number, number];
}
export const Rotation = codec.struct<Rotation>(20, {
  degrees: { codec: codec.f32, offset: 0 },
  quaternion: { codec: codec.array(codec.f32, 4), offset: 4 },
});

/** Something in the world that hides the camera and world canvases behind it, if they listen to it. */
export interface Blocker {
  /** Your own value. */
  user: number;
  kind: BlockerKind;
  position: [number, number, number];
  rotation: Rotation;
  halfSize: [number, number, number];
  radius: number;
  /** 0 to 31. */
  layer: number;
  points: number;
  pointCount: number;
  /** Three indices into `points` for each. */
  triangles: number;
  triangleCount: number;
}
export const Blocker = codec.struct<Blocker>(80, {
  user: { codec: codec.u64, offset: 0 },
  kind: { codec: BlockerKind, offset: 8 },
  position: { codec: codec.array(codec.f32, 3), offset: 12 },
  rotation: { codec: Rotation, offset: 24 },
  halfSize: { codec: codec.array(codec.f32, 3), offset: 44 },
  radius: { codec: codec.f32, offset: 56 },
  layer: { codec: codec.u8, offset: 60 },
  points: { codec: codec.u32, offset: 64 },
  pointCount: { codec: codec.u32, offset: 68 },
  triangles: { codec: codec.u32, offset: 72 },
  triangleCount: { codec: codec.u32, offset: 76 },
});

/** Where a node lies in its parent's space: translate x rotate x scale, or a matrix. */
export interface Transform {
  /** The node's pivot in its parent's space. */
  position: [number, number, number];
  rotation: Rotation;
  scale: [number, number, number];
  /** The x, y and z columns of a matrix. */
  axes: [[number, number, number], [number, number, number], [number, number, number]] | null;
}
export const Transform = codec.struct<Transform>(88, {
  position: { codec: codec.array(codec.f32, 3), offset: 0 },
  rotation: { codec: Rotation, offset: 12 },
  scale: { codec: codec.array(codec.f32, 3), offset: 32 },
  axes: { codec: codec.array(codec.array(codec.f32, 3), 3), offset: 48, flag: 44 },
});

/** The outline of a graphic or clip, fitted to its padded rect. Edges are inside. */
export interface Shape {
  kind: ShapeKind;
  /** Rounded: for the corners (min, min), (max, min), (max, max) and (min, max). */
  radii: [number, number, number, number];
  /** Polygon: x and y of each point in node space, filled even-odd. */
  points: number;
  pointCount: number;
  /** Path: the node keeps it, so it may be freed once the node is added or set. */
  path: number;
}
export const Shape = codec.struct<Shape>(32, {
  kind: { codec: ShapeKind, offset: 0 },
  radii: { codec: codec.array(codec.f32, 4), offset: 4 },
  points: { codec: codec.u32, offset: 20 },
  pointCount: { codec: codec.u32, offset: 24 },
  path: { codec: codec.u32, offset: 28 },
});

/** A texture laid over a graphic's unpadded rect, for an alpha hit test. */
export interface Image {
  /** 0 for no image. */
  texture: TextureId | null;
  /** The least alpha that is hit, from 0 to 1. */
  threshold: number;
  kind: ImageKind;
  /** x, y, width and height of a part of an atlas, in texels. It counts only with `has_rect`. */
  rect: [number, number, number, number] | null;
  /** x_min, y_min, x_max, y_max in texels, for sliced and tiled images. */
  border: [number, number, number, number];
  pixelsPerUnit: number;
  flip: [boolean, boolean];
}
export const Image = codec.struct<Image>(56, {
  texture: { codec: codec.id, offset: 0 },
  threshold: { codec: codec.f32, offset: 8 },
  kind: { codec: ImageKind, offset: 12 },
  rect: { codec: codec.array(codec.f32, 4), offset: 16, flag: 52 },
  border: { codec: codec.array(codec.f32, 4), offset: 32 },
  pixelsPerUnit: { codec: codec.f32, offset: 48 },
  flip: { codec: codec.array(codec.bool, 2), offset: 53 },
});

/** Makes a node hittable. */
export interface Graphic {
  /** Within a root canvas a higher depth is on top; ties go to tree order. */
  depth: number;
  /** x_min, y_min, x_max, y_max. Positive shrinks the hit rect, negative grows it. */
  padding: [number, number, number, number];
  /** 0 to 31. */
  layer: number;
  /** False lets pointers through. */
  raycastTarget: boolean;
  /** False ignores every clip and mask. */
  maskable: boolean;
  /** It is hit, but HITLANE_TAKE_TO_SOLID goes on below it. */
  passThrough: boolean;
  shape: Shape;
  image: Image;
}
export const Graphic = codec.struct<Graphic>(120, {
  depth: { codec: codec.i32, offset: 0 },
  padding: { codec: codec.array(codec.f32, 4), offset: 4 },
  layer: { codec: codec.u8, offset: 20 },
  raycastTarget: { codec: codec.bool, offset: 21 },
  maskable: { codec: codec.bool, offset: 22 },
  passThrough: { codec: codec.bool, offset: 23 },
  shape: { codec: Shape, offset: 24 },
  image: { codec: Image, offset: 56 },
});

/** Limits hits on a node and its descendants. */
export interface Clip {
  /** As on a graphic. */
  padding: [number, number, number, number];
  /** Hits count only outside the shape. */
  invert: boolean;
  shape: Shape;
}
export const Clip = codec.struct<Clip>(52, {
  padding: { codec: codec.array(codec.f32, 4), offset: 0 },
  invert: { codec: codec.bool, offset: 16 },
  shape: { codec: Shape, offset: 20 },
});

/** Switches for a whole subtree. */
export interface Group {
  /** False lets pointers through the subtree. */
  blocksRaycasts: boolean;
  /** False disables the subtree's selectables. */
  interactable: boolean;
  /** Groups above this one do not count. */
  ignoreParentGroups: boolean;
}
export const Group = codec.struct<Group>(4, {
  blocksRaycasts: { codec: codec.bool, offset: 0 },
  interactable: { codec: codec.bool, offset: 1 },
  ignoreParentGroups: { codec: codec.bool, offset: 2 },
});

/** Says where a subtree is shown, how it sorts and what can block it. */
export interface Canvas {
  /** For a camera or world canvas. */
  camera: CameraId | null;
  /** More cameras that a world canvas is hit through, and 0 for none. A graphic is still hit only once: through the camera of the highest depth, and of those the first. */
  otherCameras: (CameraId | null)[];
  /** It counts on a root only. */
  mode: CanvasMode;
  /** For an overlay. */
  display: number;
  planeDistance: number;
  /** On a nested canvas these two count only with `override_sorting`. */
  sortingLayer: number;
  sortingOrder: number;
  /** Also frees a nested canvas from the clips, masks and `blocks_raycasts` of its ancestors. */
  overrideSorting: boolean;
  /** False: graphics whose nearest canvas is this one are never hit. */
  raycaster: boolean;
  /** Whether graphics seen from behind are missed. */
  ignoreReversed: boolean | null;
  blocking: Blocking | null;
  /** A bit for each blocker layer that counts. */
  blockingMask: number | null;
  /** The radius of the cylinder that a root in the world is bent around, in its own units; 0 for a flat canvas. A positive one curves toward the viewer. */
  curve: number;
  /** Whether a flat root in the world takes the rotation of the camera that asks, and for a ray that of `camera`. */
  billboard: boolean;
}
export const Canvas = codec.struct<Canvas>(112, {
  camera: { codec: codec.id, offset: 0 },
  otherCameras: { codec: codec.array(codec.id, 7), offset: 8 },
  mode: { codec: CanvasMode, offset: 64 },
  display: { codec: codec.u32, offset: 68 },
  planeDistance: { codec: codec.f32, offset: 72 },
  sortingLayer: { codec: codec.i32, offset: 76 },
  sortingOrder: { codec: codec.i32, offset: 80 },
  overrideSorting: { codec: codec.bool, offset: 84 },
  raycaster: { codec: codec.bool, offset: 85 },
  ignoreReversed: { codec: codec.bool, offset: 86, flag: 87 },
  blocking: { codec: Blocking, offset: 92, flag: 88 },
  blockingMask: { codec: codec.u32, offset: 96, flag: 89 },
  curve: { codec: codec.f32, offset: 100 },
  billboard: { codec: codec.bool, offset: 104 },
});

/** A rect in a tree of transforms. Each of its parts counts only when the matching `has_` is set. */
export interface Node {
  /** Your own value, returned in every hit. */
  user: number;
  transform: Transform;
  /** The rect spans -pivot * size to (1 - pivot) * size in the node's own space. */
  size: [number, number];
  pivot: [number, number];
  /** False removes the node and its descendants from every query. */
  active: boolean;
  /** Prepares a container for moving when it is added. A large one otherwise prepares itself on its first move. */
  scrolls: boolean;
  /** Limits hits on the node and its descendants to its rect, and to its graphic's shape and image. */
  mask: boolean;
  graphic: Graphic | null;
  clip: Clip | null;
  group: Group | null;
  canvas: Canvas | null;
}
export const Node = codec.struct<Node>(416, {
  user: { codec: codec.u64, offset: 0 },
  transform: { codec: Transform, offset: 8 },
  size: { codec: codec.array(codec.f32, 2), offset: 96 },
  pivot: { codec: codec.array(codec.f32, 2), offset: 104 },
  active: { codec: codec.bool, offset: 112 },
  scrolls: { codec: codec.bool, offset: 113 },
  mask: { codec: codec.bool, offset: 114 },
  graphic: { codec: Graphic, offset: 120, flag: 115 },
  clip: { codec: Clip, offset: 240, flag: 116 },
  group: { codec: Group, offset: 292, flag: 117 },
  canvas: { codec: Canvas, offset: 296, flag: 118 },
});

/** Turns pointers into rays. A ray starts on the near plane, and distances are measured along it. */
export interface Camera {
  /** Your own value. */
  user: number;
  lens: Lens;
  position: [number, number, number];
  rotation: Rotation;
  nearPlane: number;
  farPlane: number;
  /** The vertical field of view in degrees. */
  fov: number;
  /** Half the view's height. */
  orthoSize: number;
  /** From the world to view space, column-major. */
  view: number[];
  /** From view space to clip space, column-major. Reversed depth and a missing far plane are fine. */
  projection: number[];
  /** The camera looks along -z, not +z. */
  rightHanded: boolean;
  /** Clip depth runs from -1 to 1, as in OpenGL, not from 0 to 1. */
  depthMinusOneToOne: boolean;
  /** Clip space's +y is the screen's -y. */
  flipY: boolean;
  /** x, y, width and height in pixels. */
  viewport: [number, number, number, number] | null;
  /** Hits under a camera with a higher depth are on top. */
  depth: number;
  display: number;
}
export const Camera = codec.struct<Camera>(216, {
  user: { codec: codec.u64, offset: 0 },
  lens: { codec: Lens, offset: 8 },
  position: { codec: codec.array(codec.f32, 3), offset: 12 },
  rotation: { codec: Rotation, offset: 24 },
  nearPlane: { codec: codec.f32, offset: 44 },
  farPlane: { codec: codec.f32, offset: 48 },
  fov: { codec: codec.f32, offset: 52 },
  orthoSize: { codec: codec.f32, offset: 56 },
  view: { codec: codec.array(codec.f32, 16), offset: 60 },
  projection: { codec: codec.array(codec.f32, 16), offset: 124 },
  rightHanded: { codec: codec.bool, offset: 188 },
  depthMinusOneToOne: { codec: codec.bool, offset: 189 },
  flipY: { codec: codec.bool, offset: 190 },
  viewport: { codec: codec.array(codec.f32, 4), offset: 192, flag: 191 },
  depth: { codec: codec.f32, offset: 208 },
  display: { codec: codec.u32, offset: 212 },
});

/** What became of one node under a pointer. */
export interface Verdict {
  /** The graphic on top, or 0. */
  top: NodeId | null;
  /** The highest solid graphic above the node, or 0. */
  coveredBy: NodeId | null;
  /** The nearest node, from this one up, with a z scale of 0. It does no harm here, but does in other engines. */
  zeroZScale: NodeId | null;
  outcome: Outcome;
}
export const Verdict = codec.struct<Verdict>(32, {
  top: { codec: codec.id, offset: 0 },
  coveredBy: { codec: codec.id, offset: 8 },
  zeroZScale: { codec: codec.id, offset: 16 },
  outcome: { codec: Outcome, offset: 24 },
});

/** One reason why a node is missed. */
export interface Rejection {
  /** The node or ancestor that is responsible, or 0. */
  node: NodeId | null;
  /** For HITLANE_RULE_BLOCKED. */
  blocker: BlockerId | null;
  /** The rule in words. It lives as long as the program. */
  text: string;
  rule: Rule;
  values: [number, number];
}
export const Rejection = codec.struct<Rejection>(32, {
  node: { codec: codec.id, offset: 0 },
  blocker: { codec: codec.id, offset: 8 },
  text: { codec: codec.text, offset: 16 },
  rule: { codec: Rule, offset: 20 },
  values: { codec: codec.array(codec.f32, 2), offset: 24 },
});

/** A ray in the world, from an XR controller or a gaze. It meets camera and world canvases. */
export interface Ray {
  origin: [number, number, number];
  /** Of any length but 0. */
  direction: [number, number, number];
  maxDistance: number;
}
export const Ray = codec.struct<Ray>(32, {
  origin: { codec: codec.array(codec.f32, 3), offset: 0 },
  direction: { codec: codec.array(codec.f32, 3), offset: 12 },
  maxDistance: { codec: codec.f32, offset: 24 },
});

/** A hit, and what put it above the next. */
export interface Ranked {
  hit: Hit;
  /** If the rule compares numbers: this hit's, then the next one's. */
  values: [number, number];
  order: OrderRule;
}
export const Ranked = codec.struct<Ranked>(56, {
  hit: { codec: Hit, offset: 0 },
  values: { codec: codec.array(codec.f64, 2), offset: 32 },
  order: { codec: OrderRule, offset: 48 },
});

/** A graphic that you have already placed. */
export interface Record {
  /** Your own value, returned in every hit. A record keeps its node for as long as this value is in the list. */
  user: number;
  /** a to f, for x' = ax + cy + e and y' = bx + dy + f, from the record's space to the canvas's. */
  transform: [number, number, number, number, number, number];
  /** x_min, y_min, x_max, y_max in the record's space. */
  rect: [number, number, number, number];
  /** For the corners (min, min), (max, min), (max, max) and (min, max). */
  radii: [number, number, number, number];
  /** x_min, y_min, x_max, y_max in the canvas's space. */
  scissor: [number, number, number, number];
  /** 0 to 31. */
  layer: number;
  /** HitlaneRecordFlag values, or-ed together. */
  flags: number;
}
export const Record = codec.struct<Record>(96, {
  user: { codec: codec.u64, offset: 0 },
  transform: { codec: codec.array(codec.f32, 6), offset: 8 },
  rect: { codec: codec.array(codec.f32, 4), offset: 32 },
  radii: { codec: codec.array(codec.f32, 4), offset: 48 },
  scissor: { codec: codec.array(codec.f32, 4), offset: 64 },
  layer: { codec: codec.u32, offset: 80 },
  flags: { codec: codec.u32, offset: 84 },
});

/** A record that is under a point. */
export interface RecordHit {
  /** That record's `user`. */
  user: number;
  /** Its place in the list, or -1 if there is none. Ask the records before it for the next hit. */
  index: number;
  /** The point in the record's own space. */
  local: [number, number];
  passThrough: boolean;
}
export const RecordHit = codec.struct<RecordHit>(24, {
  user: { codec: codec.u64, offset: 0 },
  index: { codec: codec.i32, offset: 8 },
  local: { codec: codec.array(codec.f32, 2), offset: 12 },
  passThrough: { codec: codec.bool, offset: 20 },
});

/** What a filter is asked about. */
export interface Candidate {
  /** The hit on the filter's node or on one of its descendants. */
  hit: Hit;
  /** The pointer in screen pixels. A world-space ray has none. */
  at: [number, number] | null;
  /** The pointer in the space of the filter's node, if it meets that node's plane. */
  local: [number, number] | null;
}
export const Candidate = codec.struct<Candidate>(56, {
  hit: { codec: Hit, offset: 0 },
  at: { codec: codec.array(codec.f32, 2), offset: 32, flag: 48 },
  local: { codec: codec.array(codec.f32, 2), offset: 40, flag: 49 },
});

/** What your own raycaster has found. It sorts as a graphic alone on a world canvas that comes after the scene's. */
export interface HostHit {
  /** From the camera's near plane, or from a ray's origin. */
  distance: number;
  cameraDepth: number;
  sortingLayer: number;
  sortingOrder: number;
  passThrough: boolean;
}
export const HostHit = codec.struct<HostHit>(20, {
  distance: { codec: codec.f32, offset: 0 },
  cameraDepth: { codec: codec.f32, offset: 4 },
  sortingLayer: { codec: codec.i32, offset: 8 },
  sortingOrder: { codec: codec.i32, offset: 12 },
  passThrough: { codec: codec.bool, offset: 16 },
});

/** One place in an order of the scene's hits and yours. */
export interface Merged {
  /** A graphic of the scene, unless its `node` is 0. */
  hit: Hit;
  /** Then it is the HitlaneHostHit at this index. */
  hostIndex: number;
}
export const Merged = codec.struct<Merged>(40, {
  hit: { codec: Hit, offset: 0 },
  hostIndex: { codec: codec.u32, offset: 32 },
});

/** A colour for each state, as red, green, blue and alpha. */
export interface Tint {
  normal: [number, number, number, number];
  highlighted: [number, number, number, number];
  selected: [number, number, number, number];
  pressed: [number, number, number, number];
  disabled: [number, number, number, number];
  /** Scales all four channels, so that a tint can brighten. */
  multiplier: number;
  /** Seconds from one colour to the next. */
  fade: number;
}
export const Tint = codec.struct<Tint>(32, {
  normal: { codec: codec.array(codec.u8, 4), offset: 0 },
  highlighted: { codec: codec.array(codec.u8, 4), offset: 4 },
  selected: { codec: codec.array(codec.u8, 4), offset: 8 },
  pressed: { codec: codec.array(codec.u8, 4), offset: 12 },
  disabled: { codec: codec.array(codec.u8, 4), offset: 16 },
  multiplier: { codec: codec.f32, offset: 20 },
  fade: { codec: codec.f32, offset: 24 },
});

/** What to draw for one state of a selectable. */
export interface Look {
  /** The node to draw on. */
  target: NodeId | null;
  kind: LookKind;
  /** Red, green, blue and alpha, where 1 is full, with the multiplier applied. */
  color: [number, number, number, number];
  /** Seconds to reach the colour. */
  fade: number;
}
export const Look = codec.struct<Look>(32, {
  target: { codec: codec.id, offset: 0 },
  kind: { codec: LookKind, offset: 8 },
  color: { codec: codec.array(codec.f32, 4), offset: 12 },
  fade: { codec: codec.f32, offset: 28 },
});

/** How a path is hit: in its fill, or on its stroke. */
export interface PathStyle {
  fill: Fill;
  /** The width of the stroke; 0 for none. */
  stroke: number;
  cap: Cap;
  join: Join;
  /** The longest miter, in stroke widths; a longer one becomes a bevel. 0 means 4. */
  miterLimit: number;
  /** How far from a curve the lines that index it may lie. 0 means 0.05, or 1/4096 of the path's size if less. */
  tolerance: number;
}
export const PathStyle = codec.struct<PathStyle>(24, {
  fill: { codec: Fill, offset: 0 },
  stroke: { codec: codec.f32, offset: 4 },
  cap: { codec: Cap, offset: 8 },
  join: { codec: Join, offset: 12 },
  miterLimit: { codec: codec.f32, offset: 16 },
  tolerance: { codec: codec.f32, offset: 20 },
});

/** One step of a path, from where the last has ended. */
export interface Segment {
  kind: SegmentKind;
  /** In node space. Only as many count as its kind has. */
  points: [[number, number], [number, number], [number, number]];
}
export const Segment = codec.struct<Segment>(28, {
  kind: { codec: SegmentKind, offset: 0 },
  points: { codec: codec.array(codec.array(codec.f32, 2), 3), offset: 4 },
});

/** The nearest blocker under a pointer or along a ray. */
export interface BlockerHit {
  /** 0 if there is none. */
  blocker: BlockerId | null;
  /** That blocker's `user`. */
  user: number;
  /** From the camera's near plane, or from a ray's origin. */
  distance: number;
  /** In the world. */
  point: [number, number, number];
  /** Of unit length, on the side that the ray comes from. */
  normal: [number, number, number];
  /** On a mesh, an index into its triangles. */
  triangle: number | null;
  /** The weights of that triangle's second and third vertices. */
  barycentric: [number, number];
  /** The same hit, to sort with graphics or to give to the event system. */
  hostHit: HostHit;
}
export const BlockerHit = codec.struct<BlockerHit>(80, {
  blocker: { codec: codec.id, offset: 0 },
  user: { codec: codec.u64, offset: 8 },
  distance: { codec: codec.f32, offset: 16 },
  point: { codec: codec.array(codec.f32, 3), offset: 20 },
  normal: { codec: codec.array(codec.f32, 3), offset: 32 },
  triangle: { codec: codec.u32, offset: 48, flag: 44 },
  barycentric: { codec: codec.array(codec.f32, 2), offset: 52 },
  hostHit: { codec: HostHit, offset: 60 },
});

/** The alpha channel of a picture. */
export interface Texture {
  /** Your own value. */
  user: number;
  width: number;
  height: number;
  /** width * height values, row by row from y_min. */
  alpha: number;
}
export const Texture = codec.struct<Texture>(24, {
  user: { codec: codec.u64, offset: 0 },
  width: { codec: codec.u32, offset: 8 },
  height: { codec: codec.u32, offset: 12 },
  alpha: { codec: codec.u32, offset: 16 },
});

/** One thing that the player or the host did. */
export interface Input {
  node: NodeId | null;
  kind: InputKind;
  /** The kind of `pointer`. */
  device: Device;
  /** The pointer's number. Give a new finger the lowest that is free. */
  pointer: number;
  /** Whose key or SELECT it is, from 0 to 63. Each player has a selection. Pointers belong to player 0. */
  player: number;
  /** The place of a mouse, finger or pen. */
  at: Pointer;
  ray: Ray;
  tip: [number, number, number];
  button: Button;
  direction: Direction;
  delta: [number, number];
  hit: HostHit;
}
export const Input = codec.struct<Input>(128, {
  node: { codec: codec.id, offset: 0 },
  kind: { codec: InputKind, offset: 8 },
  device: { codec: Device, offset: 12 },
  pointer: { codec: codec.u32, offset: 16 },
  player: { codec: codec.u32, offset: 20 },
  at: { codec: Pointer, offset: 24 },
  ray: { codec: Ray, offset: 44 },
  tip: { codec: codec.array(codec.f32, 3), offset: 76 },
  button: { codec: Button, offset: 88 },
  direction: { codec: Direction, offset: 92 },
  delta: { codec: codec.array(codec.f32, 2), offset: 96 },
  hit: { codec: HostHit, offset: 104 },
});

/** Something that happened to a node. A field that does not apply to the kind is 0. */
export interface Event {
  node: NodeId | null;
  /** That of `node`. */
  user: number;
  /** For DROP, the dragged node; for SCROLL_TO, the node whose clip or mask hides this one. */
  related: NodeId | null;
  kind: EventKind;
  /** The kind of `pointer`. */
  device: Device;
  /** The number of the pointer that caused it, if `has_pointer`. `display`, `position` and `delta` go with this. */
  pointer: number | null;
  /** Whose key or selection caused it. */
  player: number;
  button: Button;
  display: number;
  /** In screen pixels; for a ray or a fingertip, in the node's space. For PINCH, the fingers' centre. */
  position: [number, number];
  /** How far `position` has just moved; for SCROLL, how far the wheel turned. */
  delta: [number, number];
  /** The pointer in the node's own space, if `has_local`. */
  local: [number, number] | null;
  /** 1 for the events of a single press, 2 for those of the second in a double click, and so on. The events of one pinch are counted from 1. */
  count: number;
  /** For MOVE. */
  direction: Direction;
  /** For STATE, the new state; for TRANSITION, the one to draw. */
  state: State;
  /** For TRANSITION, that it should not fade. */
  instant: boolean;
  /** `local` in the world, if `has_local`. */
  world: [number, number, number];
  /** The `position` at which the press or the pinch began. */
  pressPosition: [number, number];
  /** For END_DRAG, how far `position` was moving in a second at the release. */
  velocity: [number, number];
  /** For PINCH, the distance between the fingers over what it was when the second landed. */
  scale: number;
  /** For PINCH, the degrees that they have turned since then, from +x toward +y. */
  rotation: number;
}
export const Event = codec.struct<Event>(128, {
  node: { codec: codec.id, offset: 0 },
  user: { codec: codec.u64, offset: 8 },
  related: { codec: codec.id, offset: 16 },
  kind: { codec: EventKind, offset: 24 },
  device: { codec: Device, offset: 28 },
  pointer: { codec: codec.u32, offset: 32, flag: 84 },
  player: { codec: codec.u32, offset: 36 },
  button: { codec: Button, offset: 40 },
  display: { codec: codec.u32, offset: 44 },
  position: { codec: codec.array(codec.f32, 2), offset: 48 },
  delta: { codec: codec.array(codec.f32, 2), offset: 56 },
  local: { codec: codec.array(codec.f32, 2), offset: 64, flag: 85 },
  count: { codec: codec.u32, offset: 72 },
  direction: { codec: Direction, offset: 76 },
  state: { codec: State, offset: 80 },
  instant: { codec: codec.bool, offset: 86 },
  world: { codec: codec.array(codec.f32, 3), offset: 88 },
  pressPosition: { codec: codec.array(codec.f32, 2), offset: 100 },
  velocity: { codec: codec.array(codec.f32, 2), offset: 108 },
  scale: { codec: codec.f32, offset: 116 },
  rotation: { codec: codec.f32, offset: 120 },
});

/** What a pointer is on. */
export interface PointerHit {
  /** The graphic's node. For a hit of your own, the node that it was given, or 0. */
  node: NodeId | null;
  /** From a ray's origin, a fingertip or the camera's near plane; 0 on an overlay. */
  distance: number;
  /** The point in the world, or in screen pixels on an overlay. */
  world: [number, number, number];
  /** Of unit length, on the graphic's front. A hit of your own has none. */
  normal: [number, number, number] | null;
}
export const PointerHit = codec.struct<PointerHit>(40, {
  node: { codec: codec.id, offset: 0 },
  distance: { codec: codec.f32, offset: 8 },
  world: { codec: codec.array(codec.f32, 3), offset: 12 },
  normal: { codec: codec.array(codec.f32, 3), offset: 28, flag: 24 },
});

/** Gives a node the five states and a place in navigation. Draw it from its TRANSITION events. */
export interface Selectable {
  up: NodeId | null;
  down: NodeId | null;
  left: NodeId | null;
  right: NodeId | null;
  navigation: Navigation;
  /** False disables it. So does a group on it or above it. */
  interactable: boolean;
  /** Whether a left click or a submit activates it. */
  button: boolean;
  /** Whether horizontal or vertical navigation goes on at the far end. */
  wrapAround: boolean;
  /** `1u << direction` for each HitlaneDirection that sends it MOVE and leaves the selection alone. */
  keeps: number;
  /** NEXT and PREVIOUS go by rising index, then by tree order. */
  tabIndex: number;
}
export const Selectable = codec.struct<Selectable>(56, {
  up: { codec: codec.id, offset: 0 },
  down: { codec: codec.id, offset: 8 },
  left: { codec: codec.id, offset: 16 },
  right: { codec: codec.id, offset: 24 },
  navigation: { codec: Navigation, offset: 32 },
  interactable: { codec: codec.bool, offset: 36 },
  button: { codec: codec.bool, offset: 37 },
  wrapAround: { codec: codec.bool, offset: 38 },
  keeps: { codec: codec.u32, offset: 40 },
  tabIndex: { codec: codec.i32, offset: 44 },
});

/** How the event system reads input. */
export interface UiSettings {
  /** A press adds to the click count if the one before began less than this many seconds ago. */
  doubleClickTime: number;
  /** Seconds until LONG_PRESS. */
  longPressTime: number;
  /** Seconds until HOVER_REST. */
  hoverRestTime: number;
  /** Seconds from a held direction's first step to its second. */
  repeatDelay: number;
  /** Steps a second after that; 0 turns repeating off. */
  repeatRate: number;
  /** Logical pixels from a press at which a mouse's drag begins. */
  dragThreshold: number;
  /** The same for a pen. A negative number takes the mouse's. */
  penThreshold: number;
  /** The same for a finger. */
  fingerThreshold: number;
  /** Degrees off the pressed point at which a ray's drag begins. */
  rayThreshold: number;
  /** World units along the surface at which a fingertip's drag begins. */
  tipThreshold: number;
  /** World units from which a fingertip hovers a graphic. */
  tipHoverDistance: number;
  /** Logical pixels within which a finger finds a selectable or a node that handles CLICK. */
  touchRadius: number;
  /** The same for a mouse or a pen. */
  mouseRadius: number;
  /** Physical pixels to a logical one. */
  scaleFactor: number;
  /** How far a stick must lean to hold a direction, where 1 is all the way. */
  deadZone: number;
  /** The most degrees by which a neighbour may lie off the direction. It counts only with `has_cone`. */
  cone: number | null;
  /** A bit for each layer that pointers can hit. */
  layers: number;
  /** `1u << rule` for each HitlaneUiRule that is on. */
  rules: number;
  /** Navigation skips what is covered, and asks for clipped rows to be scrolled to. */
  reachableOnly: boolean;
}
export const UiSettings = codec.struct<UiSettings>(96, {
  doubleClickTime: { codec: codec.f64, offset: 0 },
  longPressTime: { codec: codec.f64, offset: 8 },
  hoverRestTime: { codec: codec.f64, offset: 16 },
  repeatDelay: { codec: codec.f64, offset: 24 },
  repeatRate: { codec: codec.f64, offset: 32 },
  dragThreshold: { codec: codec.f32, offset: 40 },
  penThreshold: { codec: codec.f32, offset: 44 },
  fingerThreshold: { codec: codec.f32, offset: 48 },
  rayThreshold: { codec: codec.f32, offset: 52 },
  tipThreshold: { codec: codec.f32, offset: 56 },
  tipHoverDistance: { codec: codec.f32, offset: 60 },
  touchRadius: { codec: codec.f32, offset: 64 },
  mouseRadius: { codec: codec.f32, offset: 68 },
  scaleFactor: { codec: codec.f32, offset: 72 },
  deadZone: { codec: codec.f32, offset: 76 },
  cone: { codec: codec.f32, offset: 80, flag: 92 },
  layers: { codec: codec.u32, offset: 84 },
  rules: { codec: codec.u32, offset: 88 },
  reachableOnly: { codec: codec.bool, offset: 93 },
});

/** A node's plane in the world, or in screen pixels on an overlay. A hit's position there is origin + local[0] * x_axis + local[1] * y_axis. */
export interface Plane {
  origin: [number, number, number];
  xAxis: [number, number, number];
  yAxis: [number, number, number];
  /** Of unit length, on the front. */
  normal: [number, number, number];
}
export const Plane = codec.struct<Plane>(48, {
  origin: { codec: codec.array(codec.f32, 3), offset: 0 },
  xAxis: { codec: codec.array(codec.f32, 3), offset: 12 },
  yAxis: { codec: codec.array(codec.f32, 3), offset: 24 },
  normal: { codec: codec.array(codec.f32, 3), offset: 36 },
});

/** A struct is passed by its address, and returned through an address in front. */
export interface Exports {
  hitlane_marquee_default(outMarquee: number): void;
  hitlane_lasso_default(outLasso: number): void;
  hitlane_query_touch(query: number, scene: number, pointer: number, radius: number, isTarget: number, context: number, spot: number, error: number): number;
  hitlane_query_marquee(query: number, scene: number, marquee: number, take: number, nodes: number, capacity: number, count: number, error: number): number;
  hitlane_query_lasso(query: number, scene: number, points: number, pointCount: number, lasso: number, take: number, nodes: number, capacity: number, count: number, error: number): number;
  hitlane_query_reach(query: number, scene: number, nodes: number, count: number, reach: number, spot: number, error: number): number;
  hitlane_binding_set(scene: number, id: bigint, property: number, path: number, error: number): number;
  hitlane_binding_path(scene: number, id: bigint, property: number, path: number, capacity: number, count: number, error: number): number;
  hitlane_binding_table_new(scene: number, sources: number, count: number, table: number, error: number): number;
  hitlane_binding_table_free(table: number): void;
  hitlane_binding_table_apply(table: number, scene: number, values: number, count: number, edits: number, error: number): number;
  hitlane_blocker_default(outBlocker: number): void;
  hitlane_blocker_add(scene: number, blocker: number, id: number, error: number): number;
  hitlane_blocker_set(scene: number, id: bigint, blocker: number, error: number): number;
  hitlane_blocker_remove(scene: number, id: bigint, error: number): number;
  hitlane_blocker_set_pose(scene: number, id: bigint, position: number, rotation: number, error: number): number;
  hitlane_node_add_all(scene: number, place: number, anchor: bigint, nodes: number, ids: number, count: number, error: number): number;
  hitlane_node_add_copies(scene: number, place: number, anchor: bigint, like: number, positions: number, sizes: number, users: number, ids: number, count: number, error: number): number;
  hitlane_node_set_positions(scene: number, ids: number, positions: number, count: number, error: number): number;
  hitlane_node_set_sizes(scene: number, ids: number, sizes: number, count: number, error: number): number;
  hitlane_node_set_transforms(scene: number, ids: number, transforms: number, count: number, error: number): number;
  hitlane_node_set_matrices(scene: number, ids: number, matrices: number, count: number, error: number): number;
  hitlane_node_set_active_flags(scene: number, ids: number, flags: number, count: number, error: number): number;
  hitlane_node_set_depths(scene: number, ids: number, depths: number, count: number, error: number): number;
  hitlane_camera_default(outCamera: number): void;
  hitlane_camera_add(scene: number, camera: number, id: number, error: number): number;
  hitlane_camera_set(scene: number, id: bigint, camera: number, error: number): number;
  hitlane_camera_remove(scene: number, id: bigint, error: number): number;
  hitlane_node_add(scene: number, place: number, anchor: bigint, node: number, id: number, error: number): number;
  hitlane_node_set(scene: number, id: bigint, node: number, error: number): number;
  hitlane_node_set_active(scene: number, id: bigint, active: number, error: number): number;
  hitlane_node_set_position(scene: number, id: bigint, x: number, y: number, error: number): number;
  hitlane_node_set_size(scene: number, id: bigint, width: number, height: number, error: number): number;
  hitlane_node_set_transform(scene: number, id: bigint, transform: number, error: number): number;
  hitlane_node_move(scene: number, id: bigint, place: number, anchor: bigint, error: number): number;
  hitlane_node_remove(scene: number, id: bigint, error: number): number;
  hitlane_explain_node(query: number, scene: number, id: bigint, pointer: number, verdict: number, rejections: number, capacity: number, count: number, error: number): number;
  hitlane_explain_ray_node(query: number, scene: number, id: bigint, ray: number, verdict: number, rejections: number, capacity: number, count: number, error: number): number;
  hitlane_explain_stack(query: number, scene: number, pointer: number, stack: number, capacity: number, count: number, error: number): number;
  hitlane_explain_ray_stack(query: number, scene: number, ray: number, stack: number, capacity: number, count: number, error: number): number;
  hitlane_record_default(outRecord: number): void;
  hitlane_feed_new(scene: number, canvas: bigint, feed: number, error: number): number;
  hitlane_feed_free(feed: number): void;
  hitlane_feed_update(feed: number, scene: number, records: number, count: number, error: number): number;
  hitlane_feed_nodes(feed: number, nodes: number, capacity: number, count: number, error: number): number;
  hitlane_query_top_records(query: number, records: number, recordCount: number, points: number, hits: number, count: number, error: number): number;
  hitlane_node_position(scene: number, id: bigint, position: number, error: number): number;
  hitlane_node_size(scene: number, id: bigint, size: number, error: number): number;
  hitlane_node_transform(scene: number, id: bigint, transform: number, error: number): number;
  hitlane_node_is_active(scene: number, id: bigint, active: number, error: number): number;
  hitlane_node_depth(scene: number, id: bigint, depth: number, error: number): number;
  hitlane_scene_open(path: number, scene: number, error: number, abi: number): number;
  hitlane_scene_read(bytes: number, size: number, scene: number, error: number, abi: number): number;
  hitlane_scene_save_json(scene: number, path: number, error: number): number;
  hitlane_scene_write_json(scene: number, json: number, capacity: number, count: number, error: number): number;
  hitlane_scene_save_baked(scene: number, path: number, error: number): number;
  hitlane_scene_bake(scene: number, bytes: number, capacity: number, count: number, error: number): number;
  hitlane_scene_open_baked(path: number, scene: number, error: number, abi: number): number;
  hitlane_scene_read_baked(bytes: number, size: number, scene: number, error: number, abi: number): number;
  hitlane_scene_unbake(scene: number, copy: number, error: number): number;
  hitlane_node_find(scene: number, name: number, id: number, error: number): number;
  hitlane_node_name(scene: number, id: bigint, name: number, capacity: number, count: number, error: number): number;
  hitlane_node_set_name(scene: number, id: bigint, name: number, error: number): number;
  hitlane_node_set_filter(scene: number, id: bigint, filter: number, context: number, release: number, error: number): number;
  hitlane_path_shape(path: number, shape: number, error: number): number;
  hitlane_host_hit_default(outHostHit: number, distance: number): void;
  hitlane_query_hits_with(query: number, scene: number, pointer: number, hostHits: number, hostHitCount: number, take: number, merged: number, capacity: number, count: number, error: number): number;
  hitlane_query_ray_hits_with(query: number, scene: number, ray: number, hostHits: number, hostHitCount: number, take: number, merged: number, capacity: number, count: number, error: number): number;
  hitlane_tint_default(outTint: number): void;
  hitlane_look_set_tint(scene: number, id: bigint, tint: number, error: number): number;
  hitlane_look_set_sprites(scene: number, id: bigint, normal: number, highlighted: number, selected: number, pressed: number, disabled: number, error: number): number;
  hitlane_look_set_triggers(scene: number, id: bigint, normal: number, highlighted: number, selected: number, pressed: number, disabled: number, error: number): number;
  hitlane_look_set_target(scene: number, id: bigint, target: bigint, error: number): number;
  hitlane_look_get(scene: number, id: bigint, state: number, instant: number, look: number, error: number): number;
  hitlane_look_name(scene: number, id: bigint, state: number, name: number, capacity: number, count: number, error: number): number;
  hitlane_node_default(outNode: number): void;
  hitlane_node_get(scene: number, id: bigint, node: number, error: number): number;
  hitlane_node_parent(scene: number, id: bigint, parent: number, error: number): number;
  hitlane_node_next_sibling(scene: number, id: bigint, sibling: number, error: number): number;
  hitlane_path_node(path: number, node: number, error: number): number;
  hitlane_node_children(scene: number, id: bigint, children: number, capacity: number, count: number, error: number): number;
  hitlane_path_style_default(outPathStyle: number): void;
  hitlane_path_new(segments: number, count: number, style: number, path: number, error: number, abi: number): number;
  hitlane_path_parse(data: number, style: number, path: number, error: number, abi: number): number;
  hitlane_path_share(path: number, shared: number, error: number): number;
  hitlane_path_free(path: number): void;
  hitlane_path_style(path: number, style: number, error: number): number;
  hitlane_path_data(path: number, data: number, capacity: number, count: number, error: number): number;
  hitlane_path_bounds(path: number, bounds: number, error: number): number;
  hitlane_query_blockers(query: number, scene: number, pointers: number, hits: number, count: number, layers: number, error: number): number;
  hitlane_query_ray_blockers(query: number, scene: number, rays: number, hits: number, count: number, layers: number, error: number): number;
  hitlane_pointer_default(outPointer: number, x: number, y: number): void;
  hitlane_ray_default(outRay: number): void;
  hitlane_query_new(): number;
  hitlane_query_free(query: number): void;
  hitlane_query_set_layers(query: number, layers: number, error: number): number;
  hitlane_query_set_may_build_grid(query: number, mayBuildGrid: number, error: number): number;
  hitlane_query_top(query: number, scene: number, pointer: number, hit: number, error: number): number;
  hitlane_query_hits(query: number, scene: number, pointer: number, take: number, hits: number, capacity: number, count: number, error: number): number;
  hitlane_query_ray_hits(query: number, scene: number, ray: number, take: number, hits: number, capacity: number, count: number, error: number): number;
  hitlane_query_batch(query: number, scene: number, pointers: number, pointerCount: number, take: number, ends: number, hits: number, capacity: number, count: number, error: number): number;
  hitlane_query_rays(query: number, scene: number, rays: number, rayCount: number, take: number, ends: number, hits: number, capacity: number, count: number, error: number): number;
  hitlane_query_top_ids(query: number, scene: number, points: number, count: number, nodes: number, error: number): number;
  hitlane_version(): number;
  hitlane_scene_new(width: number, height: number, scene: number, error: number, abi: number): number;
  hitlane_scene_free(scene: number): void;
  hitlane_scene_set_displays(scene: number, sizes: number, count: number, error: number): number;
  hitlane_scene_set_ordering(scene: number, ordering: number, error: number): number;
  hitlane_scene_set_y_up(scene: number, yUp: number, error: number): number;
  hitlane_scene_commit(scene: number, error: number): number;
  hitlane_scene_shrink_to_fit(scene: number, error: number): number;
  hitlane_scene_memory(scene: number, bytes: number, error: number): number;
  hitlane_scene_set_uses_last_commit(scene: number, usesLastCommit: number, error: number): number;
  hitlane_snapshot_new(snapshot: number, error: number, abi: number): number;
  hitlane_snapshot_refresh(snapshot: number, scene: number, error: number): number;
  hitlane_scene_write_packed(scene: number, bytes: number, capacity: number, count: number, error: number): number;
  hitlane_snapshot_from_packed(bytes: number, size: number, snapshot: number, error: number, abi: number): number;
  hitlane_texture_default(outTexture: number): void;
  hitlane_texture_add(scene: number, texture: number, id: number, error: number): number;
  hitlane_texture_set(scene: number, id: bigint, texture: number, error: number): number;
  hitlane_texture_remove(scene: number, id: bigint, error: number): number;
  hitlane_transform_default(outTransform: number): void;
  hitlane_ui_push(scene: number, input: number, error: number): number;
  hitlane_ui_frame(scene: number, time: number, inputs: number, count: number, error: number): number;
  hitlane_ui_events(scene: number, events: number, capacity: number, count: number, error: number): number;
  hitlane_ui_selection(scene: number, player: number, node: number, error: number): number;
  hitlane_ui_state(scene: number, id: bigint, state: number, error: number): number;
  hitlane_ui_device_hovered(scene: number, device: number, pointer: number, node: number, isOverUi: number, error: number): number;
  hitlane_ui_device_hit(scene: number, device: number, pointer: number, hit: number, error: number): number;
  hitlane_ui_neighbor(scene: number, id: bigint, direction: number, neighbor: number, error: number): number;
  hitlane_input_default(outInput: number, kind: number): void;
  hitlane_selectable_default(outSelectable: number): void;
  hitlane_ui_set_selectable(scene: number, id: bigint, selectable: number, error: number): number;
  hitlane_ui_set_interactable(scene: number, id: bigint, interactable: number, error: number): number;
  hitlane_ui_set_handles(scene: number, id: bigint, kinds: number, error: number): number;
  hitlane_ui_set_declines(scene: number, id: bigint, headings: number, error: number): number;
  hitlane_ui_set_drag_threshold(scene: number, id: bigint, threshold: number, error: number): number;
  hitlane_ui_set_drag_buttons(scene: number, id: bigint, buttons: number, error: number): number;
  hitlane_ui_set_scope(scene: number, id: bigint, scope: number, player: number, error: number): number;
  hitlane_ui_set_remembers(scene: number, id: bigint, remembers: number, error: number): number;
  hitlane_ui_settings_default(outUiSettings: number): void;
  hitlane_ui_get_settings(scene: number, settings: number, error: number): number;
  hitlane_ui_set_settings(scene: number, settings: number, error: number): number;
  hitlane_ui_set_profile(scene: number, profile: number, error: number): number;
  hitlane_scene_build_grid(scene: number, error: number): number;
  hitlane_node_plane_at(scene: number, id: bigint, x: number, y: number, plane: number, error: number): number;
  hitlane_node_plane_through(scene: number, id: bigint, camera: bigint, x: number, y: number, plane: number, error: number): number;
  hitlane_node_camera_for(scene: number, id: bigint, pointer: number, camera: number, error: number): number;
  hitlane_node_local_point(scene: number, id: bigint, pointer: number, local: number, error: number): number;
  hitlane_node_ray_local_point(scene: number, id: bigint, ray: number, local: number, error: number): number;
  hitlane_node_nearest_local_point(scene: number, id: bigint, x: number, y: number, z: number, local: number, error: number): number;
  hitlane_node_screen_point(scene: number, id: bigint, x: number, y: number, pointer: number, error: number): number;
  hitlane_camera_pointer_ray(scene: number, id: bigint, pointer: number, ray: number, error: number): number;
  hitlane_camera_project(scene: number, id: bigint, x: number, y: number, z: number, pointer: number, error: number): number;
}
