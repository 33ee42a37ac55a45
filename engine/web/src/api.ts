// What `hitlane` and `hitlane/lite` both export.

export type {
  BlockerId,
  Button,
  CameraId,
  Candidate,
  Device,
  Direction,
  EventKind,
  Heading,
  HostHit,
  InputKind,
  Lasso,
  Marquee,
  NodeId,
  Ordering,
  Plane,
  PointerHit,
  Profile,
  Property,
  Ranked,
  Reach,
  Rejection,
  State,
  Status,
  Take,
  TextureId,
  Tint,
  UiRule,
} from "./abi.js";
export type { Options } from "./codec.js";
export type {
  BlockerOptions,
  CameraOptions,
  CanvasOptions,
  ClipOptions,
  GraphicOptions,
  NodeOptions,
  Rotation,
  Shape,
  TextureOptions,
  TransformOptions,
} from "./describe.js";
export type { ModuleSource } from "./engine.js";
export { HitlaneError } from "./error.js";
export type { EventSystem, Input, Look, SelectableOptions, Settings, UiEvent } from "./events.js";
export type { Batch, Hit, Pointer, Ray } from "./pointer.js";
export { type Explanation, type NodeColumns, type Place, Scene } from "./scene.js";
export type { BlockerHit, Spot, View } from "./view.js";
