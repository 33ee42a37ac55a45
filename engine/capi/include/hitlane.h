// hitlane: says what is under each pointer in a scene of UI graphics. Made by cbindgen; do not edit.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Errors    A function that can fail returns a HitlaneStatus. Its last argument may be NULL, or a HitlaneError that
//           gets a message on failure. A refused edit changes nothing.
// Pointers  NULL is an error unless a comment allows it, or it is an array of length 0. Any other pointer must be
//           valid for the call and overlap no other. Input is copied, and no pointer is kept unless a comment says so.
// Structs   Start from the struct's `_default` function, and leave `reserved` at 0: later fields will go there.
// Handles   They are 64 bits, and 0 means none. One whose object was removed gives HITLANE_STATUS_STALE.
// Buffers   A list is written to your array of `capacity` items, and `count` gets its whole length. If it is longer,
//           what fits is written and the status is HITLANE_STATUS_BUFFER_TOO_SMALL. Text is UTF-8, and its length
//           includes the zero that ends it.
// Threads   Any number of threads may share a `const HitlaneScene *`, each with a HitlaneQuery of its own. A call that
//           takes an object without `const` must have it to itself. There is no global state and no thread is started.
// Memory    Queries, feeds, commits and frames stop allocating once they have seen work of the same size.

#ifndef HITLANE_H
#define HITLANE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How a call ended. Later releases may add failures.
enum HitlaneStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  HITLANE_STATUS_OK,
  // A pointer that is needed is NULL.
  HITLANE_STATUS_NULL,
  // A handle is 0, or its object has been removed.
  HITLANE_STATUS_STALE,
  // A value is not finite, or makes no sense where it is.
  HITLANE_STATUS_INVALID,
  // The input is past a documented limit.
  HITLANE_STATUS_LIMIT,
  // A camera or texture cannot be removed while a node names it.
  HITLANE_STATUS_IN_USE,
  // The scene has been edited since its last commit.
  HITLANE_STATUS_UNCOMMITTED,
  // The call needs an editable scene, and this one is baked.
  HITLANE_STATUS_BAKED,
  // The list is longer than the buffer. Its length has been written.
  HITLANE_STATUS_BUFFER_TOO_SMALL,
  // Nothing has that id, or there is no such point.
  HITLANE_STATUS_NOT_FOUND,
  // The system could not read or write a file.
  HITLANE_STATUS_IO,
  // The bytes are not a scene that this release can use: malformed, damaged, misaligned or newer.
  HITLANE_STATUS_BAD_FILE,
  // A filter is code, which no file can hold.
  HITLANE_STATUS_UNSTORABLE,
  // A fault in hitlane. The objects that the call was given should only be freed.
  HITLANE_STATUS_INTERNAL,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum HitlaneStatus HitlaneStatus;
#else
typedef uint32_t HitlaneStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How much of the stack under a pointer to return, top first.
enum HitlaneTake
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  HITLANE_TAKE_TOP,
  // Down to and including the first hit that is not `pass_through`.
  HITLANE_TAKE_TO_SOLID,
  HITLANE_TAKE_ALL,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum HitlaneTake HitlaneTake;
#else
typedef uint32_t HitlaneTake;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Whether a pointer can get to a node.
enum HitlaneReach
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The node is hit nowhere.
  HITLANE_REACH_NOWHERE,
  // The spot's pointer gets to it.
  HITLANE_REACH_AT,
  // It is hit, but always under something solid. The spot has the cover nearest to its middle.
  HITLANE_REACH_COVERED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum HitlaneReach HitlaneReach;
#else
typedef uint32_t HitlaneReach;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The form of a blocker, and the fields that it reads. The last three are 2D, flat in the plane z = position[2].
enum HitlaneBlockerKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // `half_size`.
  HITLANE_BLOCKER_KIND_BOX,
  // `radius`.
  HITLANE_BLOCKER_KIND_SPHERE,
  // `radius`, and `half_size[1]` from the centre to the centre of a cap.
  HITLANE_BLOCKER_KIND_CAPSULE,
  // `points`, with x, y and z for each, and `triangles`.
  HITLANE_BLOCKER_KIND_MESH,
  // The first two of `half_size`.
  HITLANE_BLOCKER_KIND_RECT,
  // `radius`.
  HITLANE_BLOCKER_KIND_CIRCLE,
  // `points`, with x and y for each.
  HITLANE_BLOCKER_KIND_POLYGON,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum HitlaneBlockerKind HitlaneBlockerKind;
#else
typedef uint32_t HitlaneBlockerKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a camera's view is described.
enum HitlaneLens
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // By a pose, planes and `fov`. It looks along its own +z, with its x and y along the screen's.
  HITLANE_LENS_PERSPECTIVE,
  // The same, with `ortho_size`.
  HITLANE_LENS_ORTHOGRAPHIC,
  // By `view`, `projection` and the three switches after them.
  HITLANE_LENS_MATRICES,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum HitlaneLens HitlaneLens;
#else
typedef uint32_t HitlaneLens;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A place in the tree, relative to an anchor node. Later siblings are above earlier ones, and all above their parent.
enum HitlanePlace
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // After the last root. The anchor is ignored.
  HITLANE_PLACE_ROOT,
  HITLANE_PLACE_FIRST_IN,
  HITLANE_PLACE_LAST_IN,
  HITLANE_PLACE_BEFORE,
  HITLANE_PLACE_AFTER,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum HitlanePlace HitlanePlace;
#else
typedef uint32_t HitlanePlace;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

enum HitlaneShapeKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  HITLANE_SHAPE_KIND_RECT,
  HITLANE_SHAPE_KIND_ELLIPSE,
  HITLANE_SHAPE_KIND_ROUNDED,
  HITLANE_SHAPE_KIND_POLYGON,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum HitlaneShapeKind HitlaneShapeKind;
#else
typedef uint32_t HitlaneShapeKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

enum HitlaneImageKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  HITLANE_IMAGE_KIND_SIMPLE,
  HITLANE_IMAGE_KIND_SLICED,
  HITLANE_IMAGE_KIND_TILED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum HitlaneImageKind HitlaneImageKind;
#else
typedef uint32_t HitlaneImageKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a root canvas's parent space is.
enum HitlaneCanvasMode
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The pixels of a display. Overlays are above all else.
  HITLANE_CANVAS_MODE_OVERLAY,
  // The pixels of a camera's viewport, `plane_distance` in front of it.
  HITLANE_CANVAS_MODE_CAMERA,
  // The world, seen through a camera.
  HITLANE_CANVAS_MODE_WORLD,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum HitlaneCanvasMode HitlaneCanvasMode;
#else
typedef uint32_t HitlaneCanvasMode;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The kinds of blocker that a canvas listens to.
enum HitlaneBlocking
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  HITLANE_BLOCKING_NONE,
  HITLANE_BLOCKING_TWO_D,
  HITLANE_BLOCKING_THREE_D,
  HITLANE_BLOCKING_ALL,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum HitlaneBlocking HitlaneBlocking;
#else
typedef uint32_t HitlaneBlocking;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Where a node stands in the stack under a pointer.
enum HitlaneOutcome
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // A rule rejects it.
  HITLANE_OUTCOME_MISSED,
  HITLANE_OUTCOME_TOP,
  // It is hit, and every hit above it is `pass_through`.
  HITLANE_OUTCOME_PASSED_TO,
  // It is hit, under a solid graphic.
  HITLANE_OUTCOME_COVERED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum HitlaneOutcome HitlaneOutcome;
#else
typedef uint32_t HitlaneOutcome;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A rule that keeps a pointer from hitting a node, and the `values` that go with it. Later releases may add rules.
enum HitlaneRule
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  HITLANE_RULE_OTHER,
  HITLANE_RULE_NO_GRAPHIC,
  HITLANE_RULE_INACTIVE,
  HITLANE_RULE_NOT_TARGET,
  // The graphic's layer.
  HITLANE_RULE_LAYER,
  HITLANE_RULE_NO_RAYCASTER,
  // The display that shows the node.
  HITLANE_RULE_OTHER_DISPLAY,
  HITLANE_RULE_OUTSIDE_VIEWPORT,
  HITLANE_RULE_COLLAPSED,
  HITLANE_RULE_EMPTY_RECT,
  HITLANE_RULE_MISSES_PLANE,
  // The pointer in the node's space.
  HITLANE_RULE_OUTSIDE_RECT,
  // The pointer in the node's space.
  HITLANE_RULE_OUTSIDE_SHAPE,
  HITLANE_RULE_CLIPPED,
  HITLANE_RULE_MASKED,
  HITLANE_RULE_GROUP,
  // The alpha there, and the threshold.
  HITLANE_RULE_ALPHA,
  HITLANE_RULE_REVERSED,
  // The distance from the near plane.
  HITLANE_RULE_OUT_OF_RANGE,
  // The blocker's distance.
  HITLANE_RULE_BLOCKED,
  // The pointer's `blocked_at`.
  HITLANE_RULE_HOST_BLOCKED,
  HITLANE_RULE_FILTERED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum HitlaneRule HitlaneRule;
#else
typedef uint32_t HitlaneRule;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The first rule that puts a hit above the next. Later releases may add rules.
enum HitlaneOrder
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It is the bottom hit.
  HITLANE_ORDER_NONE,
  HITLANE_ORDER_OVERLAY,
  HITLANE_ORDER_CAMERA_DEPTH,
  HITLANE_ORDER_SORTING_LAYER,
  HITLANE_ORDER_SORTING_ORDER,
  HITLANE_ORDER_LATER_ROOT,
  HITLANE_ORDER_DEPTH,
  HITLANE_ORDER_TREE_ORDER,
  HITLANE_ORDER_DISTANCE,
  HITLANE_ORDER_EARLIER_ROOT,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum HitlaneOrder HitlaneOrder;
#else
typedef uint32_t HitlaneOrder;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How hits of different root canvases are merged when their camera depth, layer and order tie.
enum HitlaneOrdering
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The smallest distance first. This is the default.
  HITLANE_ORDERING_NEAREST,
  // The highest graphic depth first, then the smallest distance.
  HITLANE_ORDERING_DEPTH,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum HitlaneOrdering HitlaneOrdering;
#else
typedef uint32_t HitlaneOrdering;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What happened, and the fields of the input that it reads.
enum HitlaneInputKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // `pointer` is now `at` a place.
  HITLANE_INPUT_KIND_MOVE,
  // `pointer`, `at`, `button`.
  HITLANE_INPUT_KIND_DOWN,
  // `pointer`, `at`, `button`.
  HITLANE_INPUT_KIND_UP,
  // `pointer`, `at`, and the wheel's `delta`.
  HITLANE_INPUT_KIND_SCROLL,
  // `pointer` left the window.
  HITLANE_INPUT_KIND_LEAVE,
  // The system took `pointer` away.
  HITLANE_INPUT_KIND_POINTER_CANCEL,
  // `pointer` acts as if `node` were its top hit, until its buttons are let go; 0 ends that.
  HITLANE_INPUT_KIND_CAPTURE,
  // Selects `node`, or with 0 nothing.
  HITLANE_INPUT_KIND_SELECT,
  // One step in `direction`.
  HITLANE_INPUT_KIND_NAVIGATE,
  // `direction`, which may be none, is held from now on.
  HITLANE_INPUT_KIND_HOLD,
  HITLANE_INPUT_KIND_SUBMIT,
  HITLANE_INPUT_KIND_CANCEL,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum HitlaneInputKind HitlaneInputKind;
#else
typedef uint32_t HitlaneInputKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A mouse button. A finger's presses count as the left one.
enum HitlaneButton
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  HITLANE_BUTTON_NONE,
  HITLANE_BUTTON_LEFT,
  HITLANE_BUTTON_RIGHT,
  HITLANE_BUTTON_MIDDLE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum HitlaneButton HitlaneButton;
#else
typedef uint32_t HitlaneButton;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

enum HitlaneDirection
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  HITLANE_DIRECTION_NONE,
  HITLANE_DIRECTION_UP,
  HITLANE_DIRECTION_DOWN,
  HITLANE_DIRECTION_LEFT,
  HITLANE_DIRECTION_RIGHT,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum HitlaneDirection HitlaneDirection;
#else
typedef uint32_t HitlaneDirection;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an event reports. A node listens for those up to POINTER_CANCEL; the rest are sent unasked. Later releases may
// add kinds.
enum HitlaneEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  HITLANE_EVENT_KIND_ENTER,
  HITLANE_EVENT_KIND_EXIT,
  HITLANE_EVENT_KIND_DOWN,
  HITLANE_EVENT_KIND_UP,
  HITLANE_EVENT_KIND_CLICK,
  HITLANE_EVENT_KIND_BEGIN_DRAG,
  HITLANE_EVENT_KIND_DRAG,
  HITLANE_EVENT_KIND_END_DRAG,
  HITLANE_EVENT_KIND_DROP,
  HITLANE_EVENT_KIND_SCROLL,
  HITLANE_EVENT_KIND_SELECT,
  HITLANE_EVENT_KIND_DESELECT,
  HITLANE_EVENT_KIND_MOVE,
  HITLANE_EVENT_KIND_SUBMIT,
  HITLANE_EVENT_KIND_CANCEL,
  // The system took away a pointer that was pressing or dragging the node. It comes in place of UP.
  HITLANE_EVENT_KIND_POINTER_CANCEL,
  // A usable button was clicked with the left button, or submitted.
  HITLANE_EVENT_KIND_ACTIVATE,
  // A selectable's state has changed.
  HITLANE_EVENT_KIND_STATE,
  // A selectable should be drawn in another state.
  HITLANE_EVENT_KIND_TRANSITION,
  // Navigation has selected a node that a clip hides, and it should be scrolled into view.
  HITLANE_EVENT_KIND_SCROLL_TO,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum HitlaneEventKind HitlaneEventKind;
#else
typedef uint32_t HitlaneEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The state of a selectable.
enum HitlaneState
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  HITLANE_STATE_NORMAL,
  HITLANE_STATE_HIGHLIGHTED,
  HITLANE_STATE_SELECTED,
  HITLANE_STATE_PRESSED,
  HITLANE_STATE_DISABLED,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum HitlaneState HitlaneState;
#else
typedef uint32_t HitlaneState;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Where the direction keys lead from a selectable.
enum HitlaneNavigation
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  HITLANE_NAVIGATION_NONE,
  HITLANE_NAVIGATION_HORIZONTAL,
  HITLANE_NAVIGATION_VERTICAL,
  HITLANE_NAVIGATION_AUTOMATIC,
  // To `up`, `down`, `left` and `right`.
  HITLANE_NAVIGATION_EXPLICIT,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum HitlaneNavigation HitlaneNavigation;
#else
typedef uint32_t HitlaneNavigation;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The bits of a record's `flags`.
enum HitlaneRecordFlag
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The record is hit only inside its scissor.
  HITLANE_RECORD_FLAG_SCISSORED = 1,
  // The shape is the ellipse in the rect.
  HITLANE_RECORD_FLAG_ELLIPSE = 2,
  // It is hit, but HITLANE_TAKE_TO_SOLID goes on below it.
  HITLANE_RECORD_FLAG_PASS_THROUGH = 4,
  // It is never hit, but keeps its node.
  HITLANE_RECORD_FLAG_HIDDEN = 8,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum HitlaneRecordFlag HitlaneRecordFlag;
#else
typedef uint32_t HitlaneRecordFlag;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Mirrors a draw list into a canvas, for hosts that have their own transforms and order and want no tree.
typedef struct HitlaneFeed HitlaneFeed;

// Options and reusable memory for queries on any scene. Each thread needs its own.
typedef struct HitlaneQuery HitlaneQuery;

// Nodes, cameras, textures and blockers, with an event system; or a baked scene, which can only be queried.
typedef struct HitlaneScene HitlaneScene;

// A rect of a display to select graphics with.
typedef struct HitlaneMarquee {
  // Any two opposite corners, in physical pixels.
  float from[2];
  float to[2];
  uint32_t display;
  // Selects only graphics whose padded rect lies wholly in it.
  bool wholly_inside;
  uint32_t reserved[4];
} HitlaneMarquee;

// A point on a display. One that is not finite hits nothing.
typedef struct HitlanePointer {
  // In physical pixels.
  float at[2];
  uint32_t display;
  // Where your own physics stops the pointer's ray. Hits on camera and world canvases must be nearer.
  float blocked_at;
  uint32_t reserved[2];
} HitlanePointer;

// Names a node. 0 is none.
typedef uint64_t HitlaneNodeId;

// Says whether a graphic is something to touch, from its node and user value alone. It must not edit the scene, use
// the running query, throw or jump out.
typedef bool (*HitlaneIsTarget)(HitlaneNodeId node, uint64_t user, void *context);

// A graphic under a pointer.
typedef struct HitlaneHit {
  HitlaneNodeId node;
  // That node's `user`.
  uint64_t user;
  // The point in the node's own space.
  float local[2];
  // Along the ray from the near plane; 0 on an overlay.
  float distance;
  bool pass_through;
  uint32_t reserved[2];
} HitlaneHit;

// A pointer that a query has chosen, and a hit under it. If there is none, `hit.node` is 0.
typedef struct HitlaneSpot {
  // It can be as close to an edge as a pointer can, so use it without rounding.
  struct HitlanePointer pointer;
  struct HitlaneHit hit;
} HitlaneSpot;

// Why a call failed. A call that succeeds leaves it alone.
typedef struct HitlaneError {
  HitlaneStatus status;
  // UTF-8 that ends in a zero, cut short if need be.
  char message[508];
} HitlaneError;

// A turn in the plane or in space. All 0 is no turn.
typedef struct HitlaneRotation {
  // About z, turning +x toward +y. It counts only while `quaternion` is all 0.
  float degrees;
  // x, y, z, w, of any length.
  float quaternion[4];
} HitlaneRotation;

// Something in the world that hides the camera and world canvases behind it, if they listen to it.
typedef struct HitlaneBlocker {
  // Your own value.
  uint64_t user;
  HitlaneBlockerKind kind;
  float position[3];
  struct HitlaneRotation rotation;
  float half_size[3];
  float radius;
  // 0 to 31.
  uint8_t layer;
  const float *points;
  size_t point_count;
  // Three indices into `points` for each.
  const uint32_t *triangles;
  size_t triangle_count;
  uint32_t reserved[8];
} HitlaneBlocker;

// Names a blocker. 0 is none.
typedef uint64_t HitlaneBlockerId;

// Turns pointers into rays. A ray starts on the near plane, and distances are measured along it.
typedef struct HitlaneCamera {
  // Your own value.
  uint64_t user;
  HitlaneLens lens;
  float position[3];
  struct HitlaneRotation rotation;
  float near_plane;
  float far_plane;
  // The vertical field of view in degrees.
  float fov;
  // Half the view's height.
  float ortho_size;
  // From the world to view space, column-major.
  float view[16];
  // From view space to clip space, column-major. Reversed depth and a missing far plane are fine.
  float projection[16];
  // The camera looks along -z, not +z.
  bool right_handed;
  // Clip depth runs from -1 to 1, as in OpenGL, not from 0 to 1.
  bool depth_minus_one_to_one;
  // Clip space's +y is the screen's -y.
  bool flip_y;
  // Without it the camera fills its display.
  bool has_viewport;
  // x, y, width and height in pixels.
  float viewport[4];
  // Hits under a camera with a higher depth are on top.
  float depth;
  uint32_t display;
  uint32_t reserved[8];
} HitlaneCamera;

// Names a camera. 0 is none.
typedef uint64_t HitlaneCameraId;

// Where a node lies in its parent's space: translate x rotate x scale, or a matrix.
typedef struct HitlaneTransform {
  // The node's pivot in its parent's space.
  float position[3];
  struct HitlaneRotation rotation;
  float scale[3];
  // Whether `axes` takes the place of `rotation` and `scale`.
  bool has_axes;
  // The x, y and z columns of a matrix.
  float axes[3][3];
  uint32_t reserved[2];
} HitlaneTransform;

// The outline of a graphic or clip, fitted to its padded rect. Edges are inside.
typedef struct HitlaneShape {
  HitlaneShapeKind kind;
  // Rounded: for the corners (min, min), (max, min), (max, max) and (min, max).
  float radii[4];
  // Polygon: x and y of each point in node space, filled even-odd.
  const float *points;
  size_t point_count;
} HitlaneShape;

// Names a texture. 0 is none.
typedef uint64_t HitlaneTextureId;

// A texture laid over a graphic's unpadded rect, for an alpha hit test.
typedef struct HitlaneImage {
  // 0 for no image.
  HitlaneTextureId texture;
  // The least alpha that is hit, from 0 to 1.
  float threshold;
  HitlaneImageKind kind;
  // x, y, width and height of a part of an atlas, in texels. It counts only with `has_rect`.
  float rect[4];
  // x_min, y_min, x_max, y_max in texels, for sliced and tiled images.
  float border[4];
  float pixels_per_unit;
  bool has_rect;
  bool flip[2];
  uint32_t reserved[4];
} HitlaneImage;

// Makes a node hittable.
typedef struct HitlaneGraphic {
  // Within a root canvas a higher depth is on top; ties go to tree order.
  int32_t depth;
  // x_min, y_min, x_max, y_max. Positive shrinks the hit rect, negative grows it.
  float padding[4];
  // 0 to 31.
  uint8_t layer;
  // False lets pointers through.
  bool raycast_target;
  // False ignores every clip and mask.
  bool maskable;
  // It is hit, but HITLANE_TAKE_TO_SOLID goes on below it.
  bool pass_through;
  struct HitlaneShape shape;
  struct HitlaneImage image;
  uint32_t reserved[4];
} HitlaneGraphic;

// Limits hits on a node and its descendants.
typedef struct HitlaneClip {
  // As on a graphic.
  float padding[4];
  // Hits count only outside the shape.
  bool invert;
  struct HitlaneShape shape;
  uint32_t reserved[4];
} HitlaneClip;

// Switches for a whole subtree.
typedef struct HitlaneGroup {
  // False lets pointers through the subtree.
  bool blocks_raycasts;
  // False disables the subtree's selectables.
  bool interactable;
  // Groups above this one do not count.
  bool ignore_parent_groups;
  uint32_t reserved[1];
} HitlaneGroup;

// Says where a subtree is shown, how it sorts and what can block it.
typedef struct HitlaneCanvas {
  // For a camera or world canvas.
  HitlaneCameraId camera;
  // It counts on a root only.
  HitlaneCanvasMode mode;
  // For an overlay.
  uint32_t display;
  float plane_distance;
  // On a nested canvas these two count only with `override_sorting`.
  int32_t sorting_layer;
  int32_t sorting_order;
  // Also frees a nested canvas from the clips, masks and `blocks_raycasts` of its ancestors.
  bool override_sorting;
  // False: graphics whose nearest canvas is this one are never hit.
  bool raycaster;
  // Whether graphics seen from behind are missed.
  bool ignore_reversed;
  // A field whose `has_` is false is inherited. On a root it is then: reversed graphics ignored, no blocking, and
  // every layer.
  bool has_ignore_reversed;
  bool has_blocking;
  bool has_blocking_mask;
  HitlaneBlocking blocking;
  // A bit for each blocker layer that counts.
  uint32_t blocking_mask;
  uint32_t reserved[5];
} HitlaneCanvas;

// A rect in a tree of transforms. Each of its parts counts only when the matching `has_` is set.
typedef struct HitlaneNode {
  // Your own value, returned in every hit.
  uint64_t user;
  struct HitlaneTransform transform;
  // The rect spans -pivot * size to (1 - pivot) * size in the node's own space.
  float size[2];
  float pivot[2];
  // False removes the node and its descendants from every query.
  bool active;
  // Makes moving the node cost the same however many descendants it has. Set it on a scroll view's content.
  bool scrolls;
  // Limits hits on the node and its descendants to its rect, and to its graphic's shape and image.
  bool mask;
  bool has_graphic;
  bool has_clip;
  bool has_group;
  // A root without one acts as a default overlay.
  bool has_canvas;
  struct HitlaneGraphic graphic;
  struct HitlaneClip clip;
  struct HitlaneGroup group;
  struct HitlaneCanvas canvas;
  uint32_t reserved[16];
} HitlaneNode;

// What became of one node under a pointer.
typedef struct HitlaneVerdict {
  // The graphic on top, or 0.
  HitlaneNodeId top;
  // The highest solid graphic above the node, or 0.
  HitlaneNodeId covered_by;
  // The nearest node, from this one up, with a z scale of 0. It does no harm here, but does in other engines.
  HitlaneNodeId zero_z_scale;
  HitlaneOutcome outcome;
  uint32_t reserved[5];
} HitlaneVerdict;

// One reason why a node is missed.
typedef struct HitlaneRejection {
  // The node or ancestor that is responsible, or 0.
  HitlaneNodeId node;
  // For HITLANE_RULE_BLOCKED.
  HitlaneBlockerId blocker;
  // The rule in words. It lives as long as the program.
  const char *text;
  HitlaneRule rule;
  float values[2];
  uint32_t reserved[5];
} HitlaneRejection;

// A hit, and what put it above the next.
typedef struct HitlaneRanked {
  struct HitlaneHit hit;
  // If the rule compares numbers: this hit's, then the next one's.
  double values[2];
  HitlaneOrder order;
  uint32_t reserved[3];
} HitlaneRanked;

// A graphic that you have already placed.
typedef struct HitlaneRecord {
  // Your own value, returned in every hit. A record keeps its node for as long as this value is in the list.
  uint64_t user;
  // a to f, for x' = ax + cy + e and y' = bx + dy + f, from the record's space to the canvas's.
  float transform[6];
  // x_min, y_min, x_max, y_max in the record's space.
  float rect[4];
  // For the corners (min, min), (max, min), (max, max) and (min, max).
  float radii[4];
  // x_min, y_min, x_max, y_max in the canvas's space.
  float scissor[4];
  // 0 to 31.
  uint32_t layer;
  // HitlaneRecordFlag values, or-ed together.
  uint32_t flags;
  uint32_t reserved[2];
} HitlaneRecord;

// What a filter is asked about.
typedef struct HitlaneCandidate {
  // The hit on the filter's node or on one of its descendants.
  struct HitlaneHit hit;
  // The pointer in screen pixels. A world-space ray has none.
  float at[2];
  // The pointer in the space of the filter's node, if it meets that node's plane.
  float local[2];
  bool has_at;
  bool has_local;
  uint32_t reserved[5];
} HitlaneCandidate;

// Returns false to let the pointer through. It runs on any thread that queries, any number of times, and must give the
// same answer each time. It must not edit the scene, use the running query, throw or jump out.
typedef bool (*HitlaneFilter)(const struct HitlaneCandidate *candidate, void *context);

// What your own raycaster has found. It sorts as a graphic alone on a world canvas that comes after the scene's.
typedef struct HitlaneHostHit {
  // From the camera's near plane, or from a ray's origin.
  float distance;
  float camera_depth;
  int32_t sorting_layer;
  int32_t sorting_order;
  bool pass_through;
  uint32_t reserved[3];
} HitlaneHostHit;

// One place in an order of the scene's hits and yours.
typedef struct HitlaneMerged {
  // A graphic of the scene, unless its `node` is 0.
  struct HitlaneHit hit;
  // Then it is the HitlaneHostHit at this index.
  size_t host_index;
} HitlaneMerged;

// A ray in the world, from an XR controller or a gaze. It meets camera and world canvases.
typedef struct HitlaneRay {
  float origin[3];
  // Of any length but 0.
  float direction[3];
  float max_distance;
  uint32_t reserved[3];
} HitlaneRay;

// The alpha channel of a picture.
typedef struct HitlaneTexture {
  // Your own value.
  uint64_t user;
  uint32_t width;
  uint32_t height;
  // width * height values, row by row from y_min.
  const uint8_t *alpha;
  uint32_t reserved[4];
} HitlaneTexture;

// How the event system reads input.
typedef struct HitlaneUiSettings {
  // A press adds to the click count if the one before began less than this many seconds ago.
  double double_click_time;
  // Seconds from a held direction's first step to its second.
  double repeat_delay;
  // Steps a second after that; 0 turns repeating off.
  double repeat_rate;
  // Pixels from a press at which a drag begins.
  float drag_threshold;
  // The most degrees by which a neighbour may lie off the direction. It counts only with `has_cone`.
  float cone;
  // A bit for each layer that pointers can hit.
  uint32_t layers;
  bool has_cone;
  // Navigation skips what is covered, and asks for clipped rows to be scrolled to.
  bool reachable_only;
  uint32_t reserved[8];
} HitlaneUiSettings;

// Names a pointer. Mice and fingers are numbered apart. Give a new finger the lowest number that is free.
typedef struct HitlanePointerId {
  uint32_t number;
  bool is_finger;
} HitlanePointerId;

// One thing that the player or the host did.
typedef struct HitlaneInput {
  HitlaneNodeId node;
  HitlaneInputKind kind;
  struct HitlanePointerId pointer;
  struct HitlanePointer at;
  HitlaneButton button;
  HitlaneDirection direction;
  float delta[2];
  uint32_t reserved[5];
} HitlaneInput;

// Something that happened to a node. A field that does not apply to the kind is 0.
typedef struct HitlaneEvent {
  HitlaneNodeId node;
  // For DROP, the dragged node; for SCROLL_TO, the node whose clip or mask hides this one.
  HitlaneNodeId related;
  HitlaneEventKind kind;
  // What caused it, if `has_pointer`. `display`, `position`, `delta` and `local` go with this.
  struct HitlanePointerId pointer;
  HitlaneButton button;
  uint32_t display;
  // In screen pixels.
  float position[2];
  // How far the pointer has just moved; for SCROLL, how far the wheel turned.
  float delta[2];
  // The pointer in the node's own space, if `has_local`.
  float local[2];
  // 1 for the events of a single press, 2 for those of the second in a double click, and so on.
  uint32_t count;
  // For MOVE.
  HitlaneDirection direction;
  // For STATE, the new state; for TRANSITION, the one to draw.
  HitlaneState state;
  bool has_pointer;
  bool has_local;
  // For TRANSITION, that it should not fade.
  bool instant;
  uint32_t reserved[5];
} HitlaneEvent;

// Gives a node the five states and a place in navigation. Draw it from its TRANSITION events.
typedef struct HitlaneSelectable {
  HitlaneNodeId up;
  HitlaneNodeId down;
  HitlaneNodeId left;
  HitlaneNodeId right;
  HitlaneNavigation navigation;
  // False disables it. So does a group on it or above it.
  bool interactable;
  // Whether a left click or a submit activates it.
  bool button;
  // Whether horizontal or vertical navigation goes on at the far end.
  bool wrap_around;
  uint32_t reserved[16];
} HitlaneSelectable;

// A node's plane in the world, or in screen pixels on an overlay. A hit's position there is
// origin + local[0] * x_axis + local[1] * y_axis.
typedef struct HitlanePlane {
  float origin[3];
  float x_axis[3];
  float y_axis[3];
  // Of unit length, on the front.
  float normal[3];
  uint32_t reserved[4];
} HitlanePlane;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// A marquee of no size on display 0, which selects what it touches.
struct HitlaneMarquee hitlane_marquee_default(void);

// The nearest uncovered target within `radius` pixels of a finger; if there is none, the top hit under the finger
// itself. If `is_target` is NULL, every graphic is one.
HitlaneStatus hitlane_query_touch(struct HitlaneQuery *query,
                                  const struct HitlaneScene *scene,
                                  struct HitlanePointer pointer,
                                  float radius,
                                  HitlaneIsTarget is_target,
                                  void *context,
                                  struct HitlaneSpot *spot,
                                  struct HitlaneError *error);

// Lists, in tree order, the graphics that a pointer somewhere in a marquee would hit. HITLANE_TAKE_ALL includes those
// that are covered.
HitlaneStatus hitlane_query_marquee(struct HitlaneQuery *query,
                                    const struct HitlaneScene *scene,
                                    const struct HitlaneMarquee *marquee,
                                    HitlaneTake take,
                                    HitlaneNodeId *nodes,
                                    size_t capacity,
                                    size_t *count,
                                    struct HitlaneError *error);

// Finds a pointer that gets to the first of `count` nodes that any can get to, or else what covers them. Give a button
// together with its descendants, since its label may take every pointer.
HitlaneStatus hitlane_query_reach(struct HitlaneQuery *query,
                                  const struct HitlaneScene *scene,
                                  const HitlaneNodeId *nodes,
                                  size_t count,
                                  HitlaneReach *reach,
                                  struct HitlaneSpot *spot,
                                  struct HitlaneError *error);

// A unit cube at the origin, on layer 0.
struct HitlaneBlocker hitlane_blocker_default(void);

// Adds a blocker. `id` may be NULL.
HitlaneStatus hitlane_blocker_add(struct HitlaneScene *scene,
                                  const struct HitlaneBlocker *blocker,
                                  HitlaneBlockerId *id,
                                  struct HitlaneError *error);

// Replaces a blocker and keeps its handle.
HitlaneStatus hitlane_blocker_set(struct HitlaneScene *scene,
                                  HitlaneBlockerId id,
                                  const struct HitlaneBlocker *blocker,
                                  struct HitlaneError *error);

// Removes a blocker.
HitlaneStatus hitlane_blocker_remove(struct HitlaneScene *scene, HitlaneBlockerId id, struct HitlaneError *error);

// Moves a blocker and keeps its shape, so that a mesh is not copied and indexed again. `position` has x, y and z.
HitlaneStatus hitlane_blocker_set_pose(struct HitlaneScene *scene,
                                       HitlaneBlockerId id,
                                       const float *position,
                                       const struct HitlaneRotation *rotation,
                                       struct HitlaneError *error);

// A perspective camera at the origin that fills display 0, with a field of view of 60 and planes at 0.3 and 1000.
struct HitlaneCamera hitlane_camera_default(void);

// Adds a camera. `id` may be NULL.
HitlaneStatus hitlane_camera_add(struct HitlaneScene *scene,
                                 const struct HitlaneCamera *camera,
                                 HitlaneCameraId *id,
                                 struct HitlaneError *error);

// Replaces a camera and keeps its handle.
HitlaneStatus hitlane_camera_set(struct HitlaneScene *scene,
                                 HitlaneCameraId id,
                                 const struct HitlaneCamera *camera,
                                 struct HitlaneError *error);

// Removes a camera that no node names.
HitlaneStatus hitlane_camera_remove(struct HitlaneScene *scene, HitlaneCameraId id, struct HitlaneError *error);

// Adds a node. `id` may be NULL.
HitlaneStatus hitlane_node_add(struct HitlaneScene *scene,
                               HitlanePlace place,
                               HitlaneNodeId anchor,
                               const struct HitlaneNode *node,
                               HitlaneNodeId *id,
                               struct HitlaneError *error);

// Replaces a node's description, and keeps its handle, place, children and filter.
HitlaneStatus hitlane_node_set(struct HitlaneScene *scene,
                               HitlaneNodeId id,
                               const struct HitlaneNode *node,
                               struct HitlaneError *error);

// Shows or hides a node and its descendants.
HitlaneStatus hitlane_node_set_active(struct HitlaneScene *scene,
                                      HitlaneNodeId id,
                                      bool active,
                                      struct HitlaneError *error);

// Moves a node in its parent's plane. This is the cheapest edit to commit.
HitlaneStatus hitlane_node_set_position(struct HitlaneScene *scene,
                                        HitlaneNodeId id,
                                        float x,
                                        float y,
                                        struct HitlaneError *error);

// Moves `count` nodes, all of them or none. `positions` has an x and a y for each.
HitlaneStatus hitlane_node_set_positions(struct HitlaneScene *scene,
                                         const HitlaneNodeId *ids,
                                         const float *positions,
                                         size_t count,
                                         struct HitlaneError *error);

// Resizes a node's rect.
HitlaneStatus hitlane_node_set_size(struct HitlaneScene *scene,
                                    HitlaneNodeId id,
                                    float width,
                                    float height,
                                    struct HitlaneError *error);

// Replaces a node's whole transform.
HitlaneStatus hitlane_node_set_transform(struct HitlaneScene *scene,
                                         HitlaneNodeId id,
                                         const struct HitlaneTransform *transform,
                                         struct HitlaneError *error);

// Reorders or reparents a node with its descendants. It keeps its local transform.
HitlaneStatus hitlane_node_move(struct HitlaneScene *scene,
                                HitlaneNodeId id,
                                HitlanePlace place,
                                HitlaneNodeId anchor,
                                struct HitlaneError *error);

// Removes a node and its descendants.
HitlaneStatus hitlane_node_remove(struct HitlaneScene *scene, HitlaneNodeId id, struct HitlaneError *error);

// Says what became of a node under a pointer, and lists every rule that rejects it. The scene must be editable, and
// needs no commit. This visits every node and allocates, so it is for debugging.
HitlaneStatus hitlane_explain_node(const struct HitlaneQuery *query,
                                   const struct HitlaneScene *scene,
                                   HitlaneNodeId id,
                                   struct HitlanePointer pointer,
                                   struct HitlaneVerdict *verdict,
                                   struct HitlaneRejection *rejections,
                                   size_t capacity,
                                   size_t *count,
                                   struct HitlaneError *error);

// Lists every hit under a pointer, top first, each with the rule that put it above the next. It costs as much as
// `hitlane_explain_node`.
HitlaneStatus hitlane_explain_stack(const struct HitlaneQuery *query,
                                    const struct HitlaneScene *scene,
                                    struct HitlanePointer pointer,
                                    struct HitlaneRanked *stack,
                                    size_t capacity,
                                    size_t *count,
                                    struct HitlaneError *error);

// A record of no size, with the transform that changes nothing.
struct HitlaneRecord hitlane_record_default(void);

// Makes an empty feed into `canvas`, which may be any node. It gives NULL on failure.
HitlaneStatus hitlane_feed_new(const struct HitlaneScene *scene,
                               HitlaneNodeId canvas,
                               struct HitlaneFeed **feed,
                               struct HitlaneError *error);

// Frees a feed and leaves its nodes in the scene. NULL is allowed.
void hitlane_feed_free(struct HitlaneFeed *feed);

// Replaces the list with `records`, from the bottom one to the top one, editing only what differs. The nodes belong to
// the feed: do not edit, move or remove them.
HitlaneStatus hitlane_feed_update(struct HitlaneFeed *feed,
                                  struct HitlaneScene *scene,
                                  const struct HitlaneRecord *records,
                                  size_t count,
                                  struct HitlaneError *error);

// Lists the node of each record.
HitlaneStatus hitlane_feed_nodes(const struct HitlaneFeed *feed,
                                 HitlaneNodeId *nodes,
                                 size_t capacity,
                                 size_t *count,
                                 struct HitlaneError *error);

// Reads a JSON or baked file into an editable scene.
HitlaneStatus hitlane_scene_open(const char *path, struct HitlaneScene **scene, struct HitlaneError *error);

// The same from memory. No file is opened, so a texture that names a PNG is an error.
HitlaneStatus hitlane_scene_read(const void *bytes,
                                 size_t size,
                                 struct HitlaneScene **scene,
                                 struct HitlaneError *error);

// Writes a scene as JSON, whole or not at all, for the `hitlane` command to explain, map or audit.
HitlaneStatus hitlane_scene_save_json(const struct HitlaneScene *scene, const char *path, struct HitlaneError *error);

// Writes a baked file, whole or not at all. Its nodes get handles of their own: know them by id or by user value.
HitlaneStatus hitlane_scene_save_baked(const struct HitlaneScene *scene, const char *path, struct HitlaneError *error);

// The same into memory. Asking for the size costs as much as baking.
HitlaneStatus hitlane_scene_bake(const struct HitlaneScene *scene,
                                 void *bytes,
                                 size_t capacity,
                                 size_t *count,
                                 struct HitlaneError *error);

// Maps a baked file, to be queried in place. Until the scene is freed, nothing may write to the file or cut it short.
// Renaming another over it is safe.
HitlaneStatus hitlane_scene_map_baked(const char *path, struct HitlaneScene **scene, struct HitlaneError *error);

// Queries the bytes of a baked file where they lie. They must start at a multiple of 64, and stay as they are until
// the scene is freed.
HitlaneStatus hitlane_scene_borrow_baked(const void *bytes,
                                         size_t size,
                                         struct HitlaneScene **scene,
                                         struct HitlaneError *error);

// Checks every byte of a baked scene against its checksum. Opening one checks only its header.
HitlaneStatus hitlane_scene_verify(const struct HitlaneScene *scene, struct HitlaneError *error);

// Makes an editable copy of a baked scene, with the same handles.
HitlaneStatus hitlane_scene_unbake(const struct HitlaneScene *scene,
                                   struct HitlaneScene **copy,
                                   struct HitlaneError *error);

// The node that has an id.
HitlaneStatus hitlane_node_find(const struct HitlaneScene *scene,
                                const char *name,
                                HitlaneNodeId *id,
                                struct HitlaneError *error);

// Writes the id that a node has in files. It is empty if the node has none yet.
HitlaneStatus hitlane_node_name(const struct HitlaneScene *scene,
                                HitlaneNodeId id,
                                char *name,
                                size_t capacity,
                                size_t *count,
                                struct HitlaneError *error);

// Gives a node an id for files, which no other may have.
HitlaneStatus hitlane_node_set_name(struct HitlaneScene *scene,
                                    HitlaneNodeId id,
                                    const char *name,
                                    struct HitlaneError *error);

// Sets the filter of a node and its descendants, or with NULL removes it. `context` is kept and passed to it.
HitlaneStatus hitlane_node_set_filter(struct HitlaneScene *scene,
                                      HitlaneNodeId id,
                                      HitlaneFilter filter,
                                      void *context,
                                      struct HitlaneError *error);

// A solid hit whose camera depth, sorting layer and sorting order are 0.
struct HitlaneHostHit hitlane_host_hit_default(float distance);

// Lists the hits under a pointer and your own in one order, top first.
HitlaneStatus hitlane_query_hits_with(struct HitlaneQuery *query,
                                      const struct HitlaneScene *scene,
                                      struct HitlanePointer pointer,
                                      const struct HitlaneHostHit *host_hits,
                                      size_t host_hit_count,
                                      HitlaneTake take,
                                      struct HitlaneMerged *merged,
                                      size_t capacity,
                                      size_t *count,
                                      struct HitlaneError *error);

// The same along a ray.
HitlaneStatus hitlane_query_ray_hits_with(struct HitlaneQuery *query,
                                          const struct HitlaneScene *scene,
                                          const struct HitlaneRay *ray,
                                          const struct HitlaneHostHit *host_hits,
                                          size_t host_hit_count,
                                          HitlaneTake take,
                                          struct HitlaneMerged *merged,
                                          size_t capacity,
                                          size_t *count,
                                          struct HitlaneError *error);

// An active node of no size and with no parts, each of which holds its own defaults.
struct HitlaneNode hitlane_node_default(void);

// Reads a node back, with its latest edits. Its polygons point into the scene until the scene's next edit, and may be
// passed to that edit.
HitlaneStatus hitlane_node_get(const struct HitlaneScene *scene,
                               HitlaneNodeId id,
                               struct HitlaneNode *node,
                               struct HitlaneError *error);

// A node's parent, or 0 for a root.
HitlaneStatus hitlane_node_parent(const struct HitlaneScene *scene,
                                  HitlaneNodeId id,
                                  HitlaneNodeId *parent,
                                  struct HitlaneError *error);

// Lists a node's children, or the roots if `id` is 0, from the bottom one to the top one.
HitlaneStatus hitlane_node_children(const struct HitlaneScene *scene,
                                    HitlaneNodeId id,
                                    HitlaneNodeId *children,
                                    size_t capacity,
                                    size_t *count,
                                    struct HitlaneError *error);

// An unblocked pointer on display 0.
struct HitlanePointer hitlane_pointer_default(float x, float y);

// An endless ray from the origin along +z.
struct HitlaneRay hitlane_ray_default(void);

// Makes a query for every layer, with the best SIMD level of this processor.
struct HitlaneQuery *hitlane_query_new(void);

// Frees a query. NULL is allowed.
void hitlane_query_free(struct HitlaneQuery *query);

// Limits hits to the graphics whose layer has its bit set.
HitlaneStatus hitlane_query_set_layers(struct HitlaneQuery *query, uint32_t layers, struct HitlaneError *error);

// Allows or forbids building the scene's tile grid, which is the one allocation that a warm batch may make.
HitlaneStatus hitlane_query_set_may_build_grid(struct HitlaneQuery *query,
                                               bool may_build_grid,
                                               struct HitlaneError *error);

// The top hit under a pointer. Its `node` is 0 if there is none.
HitlaneStatus hitlane_query_top(struct HitlaneQuery *query,
                                const struct HitlaneScene *scene,
                                struct HitlanePointer pointer,
                                struct HitlaneHit *hit,
                                struct HitlaneError *error);

// Lists the hits under a pointer, top first.
HitlaneStatus hitlane_query_hits(struct HitlaneQuery *query,
                                 const struct HitlaneScene *scene,
                                 struct HitlanePointer pointer,
                                 HitlaneTake take,
                                 struct HitlaneHit *hits,
                                 size_t capacity,
                                 size_t *count,
                                 struct HitlaneError *error);

// Lists the hits of many pointers, one stack after another. `ends` gets, for each pointer, the index after its last.
HitlaneStatus hitlane_query_batch(struct HitlaneQuery *query,
                                  const struct HitlaneScene *scene,
                                  const struct HitlanePointer *pointers,
                                  size_t pointer_count,
                                  HitlaneTake take,
                                  size_t *ends,
                                  struct HitlaneHit *hits,
                                  size_t capacity,
                                  size_t *count,
                                  struct HitlaneError *error);

// As `hitlane_query_batch`, for rays.
HitlaneStatus hitlane_query_rays(struct HitlaneQuery *query,
                                 const struct HitlaneScene *scene,
                                 const struct HitlaneRay *rays,
                                 size_t ray_count,
                                 HitlaneTake take,
                                 size_t *ends,
                                 struct HitlaneHit *hits,
                                 size_t capacity,
                                 size_t *count,
                                 struct HitlaneError *error);

// The fastest batch: the top node, or 0, at each of `count` points on display 0. `points` has an x and a y for each.
HitlaneStatus hitlane_query_top_ids(struct HitlaneQuery *query,
                                    const struct HitlaneScene *scene,
                                    const float *points,
                                    size_t count,
                                    HitlaneNodeId *nodes,
                                    struct HitlaneError *error);

// The library's version, such as "0.1.0".
const char *hitlane_version(void);

// Makes an empty scene whose display 0 has this size in pixels. Every function that makes a scene gives it
// committed, and gives NULL on failure.
HitlaneStatus hitlane_scene_new(float width, float height, struct HitlaneScene **scene, struct HitlaneError *error);

// Frees a scene. NULL is allowed.
void hitlane_scene_free(struct HitlaneScene *scene);

// Replaces the displays. `sizes` has a width and a height for each of the `count`, from display 0.
HitlaneStatus hitlane_scene_set_displays(struct HitlaneScene *scene,
                                         const float *sizes,
                                         size_t count,
                                         struct HitlaneError *error);

// Sets how root canvases are merged.
HitlaneStatus hitlane_scene_set_ordering(struct HitlaneScene *scene,
                                         HitlaneOrdering ordering,
                                         struct HitlaneError *error);

// Says whether +y points up the screen; by default it points down. Navigation needs it. No coordinate is flipped.
HitlaneStatus hitlane_scene_set_y_up(struct HitlaneScene *scene, bool y_up, struct HitlaneError *error);

// Packs the edits made since the last commit, so that the scene can be queried. Call it every frame.
HitlaneStatus hitlane_scene_commit(struct HitlaneScene *scene, struct HitlaneError *error);

// A texture that still needs its size and texels.
struct HitlaneTexture hitlane_texture_default(void);

// Adds a texture. `id` may be NULL.
HitlaneStatus hitlane_texture_add(struct HitlaneScene *scene,
                                  const struct HitlaneTexture *texture,
                                  HitlaneTextureId *id,
                                  struct HitlaneError *error);

// Replaces a texture and keeps its handle.
HitlaneStatus hitlane_texture_set(struct HitlaneScene *scene,
                                  HitlaneTextureId id,
                                  const struct HitlaneTexture *texture,
                                  struct HitlaneError *error);

// Removes a texture that no node names.
HitlaneStatus hitlane_texture_remove(struct HitlaneScene *scene, HitlaneTextureId id, struct HitlaneError *error);

// The transform that changes nothing.
struct HitlaneTransform hitlane_transform_default(void);

// The settings that a new scene has.
struct HitlaneUiSettings hitlane_ui_settings_default(void);

// Replaces the event system's settings.
HitlaneStatus hitlane_ui_set_settings(struct HitlaneScene *scene,
                                      const struct HitlaneUiSettings *settings,
                                      struct HitlaneError *error);

// Runs a frame of `count` inputs on the committed scene, at `time` in seconds. Call it in every frame, with input or
// without: hover follows the scene, and held keys repeat. On failure none of the input is taken.
HitlaneStatus hitlane_ui_frame(struct HitlaneScene *scene,
                               double time,
                               const struct HitlaneInput *inputs,
                               size_t count,
                               struct HitlaneError *error);

// Lists the events of the last frame, in order. They stay until the next, so edit the scene freely as you read them.
HitlaneStatus hitlane_ui_events(const struct HitlaneScene *scene,
                                struct HitlaneEvent *events,
                                size_t capacity,
                                size_t *count,
                                struct HitlaneError *error);

// The selected node, or 0, as of the last frame.
HitlaneStatus hitlane_ui_selection(const struct HitlaneScene *scene, HitlaneNodeId *node, struct HitlaneError *error);

// A selectable's state, as of the last frame. HITLANE_STATUS_NOT_FOUND if the node was not a selectable then.
HitlaneStatus hitlane_ui_state(const struct HitlaneScene *scene,
                               HitlaneNodeId id,
                               HitlaneState *state,
                               struct HitlaneError *error);

// The node that a pointer hovers, or 0, and whether it is over any graphic, so that the game should ignore it. Both are
// as of the last frame, and either output may be NULL.
HitlaneStatus hitlane_ui_hovered(const struct HitlaneScene *scene,
                                 struct HitlanePointerId pointer,
                                 HitlaneNodeId *node,
                                 bool *is_over_ui,
                                 struct HitlaneError *error);

// Where a direction leads from a selectable of the committed scene, or 0. It selects nothing.
HitlaneStatus hitlane_ui_neighbor(struct HitlaneScene *scene,
                                  HitlaneNodeId id,
                                  HitlaneDirection direction,
                                  HitlaneNodeId *neighbor,
                                  struct HitlaneError *error);

// An input of this kind from the left button of mouse 0, at the origin.
struct HitlaneInput hitlane_input_default(HitlaneInputKind kind);

// An interactable selectable with automatic navigation, which is not a button.
struct HitlaneSelectable hitlane_selectable_default(void);

// Makes a node selectable, or with NULL no longer. A transition that a file gave it is kept.
HitlaneStatus hitlane_ui_set_selectable(struct HitlaneScene *scene,
                                        HitlaneNodeId id,
                                        const struct HitlaneSelectable *selectable,
                                        struct HitlaneError *error);

// Enables or disables a selectable. HITLANE_STATUS_NOT_FOUND if the node is not one.
HitlaneStatus hitlane_ui_set_interactable(struct HitlaneScene *scene,
                                          HitlaneNodeId id,
                                          bool interactable,
                                          struct HitlaneError *error);

// Sets the events that a node listens for, besides a selectable's own: `1u << kind` for each HitlaneEventKind.
HitlaneStatus hitlane_ui_set_handles(struct HitlaneScene *scene,
                                     HitlaneNodeId id,
                                     uint32_t kinds,
                                     struct HitlaneError *error);

// Builds the tile grid now, so that no later batch has to. It lasts until the next commit that changes anything.
HitlaneStatus hitlane_scene_build_grid(const struct HitlaneScene *scene, struct HitlaneError *error);

// A node's plane.
HitlaneStatus hitlane_node_plane(const struct HitlaneScene *scene,
                                 HitlaneNodeId id,
                                 struct HitlanePlane *plane,
                                 struct HitlaneError *error);

// Writes a pointer's x and y in a node's space, even outside its rect. HITLANE_STATUS_NOT_FOUND if it misses the plane.
HitlaneStatus hitlane_node_local_point(const struct HitlaneScene *scene,
                                       HitlaneNodeId id,
                                       struct HitlanePointer pointer,
                                       float *local,
                                       struct HitlaneError *error);

// Where a point of a node's space is shown. HITLANE_STATUS_NOT_FOUND if it is behind the camera.
HitlaneStatus hitlane_node_screen_point(const struct HitlaneScene *scene,
                                        HitlaneNodeId id,
                                        float x,
                                        float y,
                                        struct HitlanePointer *pointer,
                                        struct HitlaneError *error);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* HITLANE_H */
