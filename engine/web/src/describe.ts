// How nodes and resources are described: as the C structs are, but with scene files' forms for
// transforms and shapes.

import * as abi from "./abi.js";
import type { Options } from "./codec.js";
import type { Engine } from "./engine.js";
import { HitlaneError, invalid } from "./error.js";
import { describePath, type Path, type PathOptions, rawPath } from "./path.js";

type Vector = ArrayLike<number>;
/** Points or triangles, each as an array or all in one. */
export type Rows = Vector | readonly Vector[];
/** Degrees about z, turning +x toward +y, or a quaternion [x, y, z, w]. */
export type Rotation = number | Vector;
/**
 * `rounded` has one radius, or those of the corners (min, min), (max, min), (max, max) and (min,
 * max).
 */
export type Shape =
  | "rect"
  | "ellipse"
  | { readonly rounded: number | Vector }
  | { readonly polygon: Rows }
  | { readonly path: Path | PathOptions };

export interface TransformOptions {
  /** The node's pivot in its parent's space: 2 or 3 numbers. */
  readonly position?: Vector;
  readonly rotation?: Rotation;
  /** 2 or 3 numbers. */
  readonly scale?: Vector;
  /**
   * In place of the others: [a, b, c, d, e, f], for x' = ax + cy + e and y' = bx + dy + f, or 16 by
   * columns.
   */
  readonly matrix?: Vector;
}

export interface GraphicOptions extends Options<Omit<abi.Graphic, "shape" | "image">> {
  readonly shape?: Shape;
  readonly image?: Options<abi.Image> | null;
}

export interface ClipOptions extends Options<Omit<abi.Clip, "shape">> {
  readonly shape?: Shape;
}

export interface CanvasOptions extends Options<Omit<abi.Canvas, "camera" | "otherCameras">> {
  /** A world canvas may have a list of up to 8, and is hit through each. */
  readonly camera?: abi.CameraId | readonly abi.CameraId[] | null;
}

/** A node. `{}` gives it a part with all of its defaults, and null takes the part away. */
export interface NodeOptions extends TransformOptions, Options<Omit<abi.Node, "transform" | "graphic" | "clip" | "canvas">> {
  readonly canvas?: CanvasOptions | null;
  readonly graphic?: GraphicOptions | null;
  readonly clip?: ClipOptions | null;
}

export interface CameraOptions extends Options<Omit<abi.Camera, "rotation">> {
  readonly rotation?: Rotation;
}

type Pointed = "points" | "pointCount" | "triangles" | "triangleCount";
export interface BlockerOptions extends Options<Omit<abi.Blocker, "rotation" | Pointed>> {
  readonly rotation?: Rotation;
  /** x, y and z for a mesh; x and y for a polygon. */
  readonly points?: Rows;
  readonly triangles?: Rows;
}

export interface TextureOptions {
  readonly width: number;
  readonly height: number;
  /** From 0 to 255, row by row from y_min. */
  readonly alpha: Vector;
  readonly user?: number;
}

/** @internal The number of rows of `width` in an array. */
export function rowCount(items: ArrayLike<unknown>, width: number, name: string): number {
  if (items?.length % width !== 0) throw invalid(name, `an array with ${width} numbers for each item`);
  return items.length / width;
}

function flatten(rows: Rows, width: number, name: string): Vector {
  if (typeof rows?.[0] !== "object") return rows as Vector;
  return (rows as Vector[]).flatMap((row) => {
    if (row?.length !== width) throw invalid(name, `arrays of ${width}`);
    return Array.from(row);
  });
}

function putPoints(engine: Engine, rows: Rows, width: number, name: string) {
  const flat = flatten(rows, width, name);
  const pointCount = rowCount(flat, width, name);
  return { points: engine.putArray(Float32Array, flat, name, flat.length), pointCount };
}

function withZ(vector: Vector | undefined, z: number): Vector | undefined {
  return vector?.length === 2 ? [vector[0], vector[1], z] : vector;
}

/** @internal */
export function rawRotation(rotation: Rotation | undefined): Options<abi.Rotation> | undefined {
  if (rotation === undefined) return undefined;
  if (typeof rotation === "number") return { degrees: rotation, quaternion: [0, 0, 0, 0] };
  // In C that would mean to use the degrees.
  if (!Array.from(rotation ?? []).some((part) => part !== 0)) throw invalid("rotation", "degrees or a quaternion");
  return { quaternion: rotation };
}

/** @internal */
export function rawTransform({ position, rotation, scale, matrix }: TransformOptions): Options<abi.Transform> {
  if (matrix === undefined) {
    const axes = rotation === undefined && scale === undefined ? undefined : null;
    return { position: withZ(position, 0), rotation: rawRotation(rotation), scale: withZ(scale, 1), axes };
  }
  if (position !== undefined || rotation !== undefined || scale !== undefined) {
    throw new HitlaneError("invalid", "`matrix` excludes `position`, `rotation` and `scale`");
  }
  const m = Array.from(matrix ?? []);
  if (m.length === 6) return { axes: [[m[0], m[1], 0], [m[2], m[3], 0], [0, 0, 1]], position: [m[4], m[5], 0] };
  if (m.length !== 16 || m[3] !== 0 || m[7] !== 0 || m[11] !== 0 || m[15] !== 1) {
    throw invalid("matrix", "6 numbers, or the 16 of an affine transform");
  }
  return { axes: [m.slice(0, 3), m.slice(4, 7), m.slice(8, 11)], position: m.slice(12, 15) };
}

/** @internal */
export function describeTransform({ position, rotation, scale, axes }: abi.Transform): TransformOptions {
  if (axes) return { matrix: [...axes[0], 0, ...axes[1], 0, ...axes[2], 0, ...position, 1] };
  return { position, rotation: rotation.quaternion.some(Boolean) ? rotation.quaternion : rotation.degrees, scale };
}

function rawShape(engine: Engine, shape: Shape | undefined): Options<abi.Shape> | undefined {
  if (shape === undefined) return undefined;
  if (shape === "rect" || shape === "ellipse") return { kind: shape };
  if (typeof shape === "object" && shape !== null && Object.keys(shape).length === 1) {
    if ("polygon" in shape) return { kind: "polygon", ...putPoints(engine, shape.polygon, 2, "polygon") };
    if ("path" in shape) return rawPath(engine, shape.path);
    if ("rounded" in shape) {
      const { rounded } = shape;
      return { kind: "rounded", radii: typeof rounded === "number" ? [rounded, rounded, rounded, rounded] : rounded };
    }
  }
  throw invalid("shape", '"rect", "ellipse", { rounded }, { polygon } or { path }');
}

function describeShape(engine: Engine, shape: abi.Shape): Shape {
  const { kind, radii, points, pointCount } = shape;
  if (kind === "path") return { path: describePath(engine, shape.path) };
  if (kind === "rounded") return { rounded: radii };
  if (kind === "polygon") return { polygon: new Float32Array(engine.bytes.buffer, points, 2 * pointCount).slice() };
  return kind;
}

const OTHER_CAMERAS = abi.Canvas.fields.otherCameras.codec.size / 8;

function rawCanvas({ camera, ...rest }: CanvasOptions): Options<abi.Canvas> {
  if (camera === undefined) return rest;
  const [first, ...others] = [camera].flat();
  if (first === undefined || others.length > OTHER_CAMERAS) throw invalid("camera", `a list of 1 to ${OTHER_CAMERAS + 1} cameras`);
  return { ...rest, camera: first, otherCameras: Array.from({ length: OTHER_CAMERAS }, (_, nth) => others[nth] ?? null) };
}

function describeCanvas({ camera, otherCameras, ...rest }: abi.Canvas): CanvasOptions {
  const cameras = [camera, ...otherCameras].filter((it) => it !== null);
  return { ...rest, camera: cameras.length > 1 ? cameras : camera };
}

function assertPart(part: unknown, name: string): void {
  if (part !== undefined && typeof part !== "object") throw invalid(name, "an object or null");
}

/** @internal */
export function rawNode(engine: Engine, node: NodeOptions): Options<abi.Node> {
  const { position, rotation, scale, matrix, graphic, clip, canvas, ...rest } = node;
  assertPart(graphic, "graphic");
  assertPart(clip, "clip");
  assertPart(canvas, "canvas");
  if ("transform" in rest) throw new HitlaneError("invalid", '`node` has no field "transform"');
  return {
    ...rest,
    transform: rawTransform({ position, rotation, scale, matrix }),
    graphic: graphic && {
      ...graphic,
      shape: rawShape(engine, graphic.shape),
      image: graphic.image === null ? { texture: null } : graphic.image,
    },
    clip: clip && { ...clip, shape: rawShape(engine, clip.shape) },
    canvas: canvas && rawCanvas(canvas),
  };
}

/** @internal */
export function describeNode(engine: Engine, { transform, graphic, clip, canvas, ...rest }: abi.Node): NodeOptions {
  return {
    ...rest,
    ...describeTransform(transform),
    graphic: graphic && {
      ...graphic,
      shape: describeShape(engine, graphic.shape),
      image: graphic.image.texture === null ? null : graphic.image,
    },
    clip: clip && { ...clip, shape: describeShape(engine, clip.shape) },
    canvas: canvas && describeCanvas(canvas),
  };
}

/** @internal */
export function putCamera(engine: Engine, camera: CameraOptions): number {
  const raw = { ...camera, rotation: rawRotation(camera.rotation) };
  return engine.put(abi.Camera, raw, "camera", engine.c.hitlane_camera_default);
}

/** @internal */
export function putBlocker(engine: Engine, blocker: BlockerOptions): number {
  const triangles = flatten(blocker.triangles ?? [], 3, "triangles");
  const raw = {
    ...blocker,
    rotation: rawRotation(blocker.rotation),
    ...putPoints(engine, blocker.points ?? [], blocker.kind === "mesh" ? 3 : 2, "points"),
    triangleCount: rowCount(triangles, 3, "triangles"),
    triangles: engine.putArray(Uint32Array, triangles, "triangles", triangles.length),
  };
  return engine.put(abi.Blocker, raw, "blocker", engine.c.hitlane_blocker_default);
}

/** @internal */
export function putTexture(engine: Engine, texture: TextureOptions): number {
  const alpha = engine.putArray(Uint8ClampedArray, texture.alpha, "alpha", texture.width * texture.height);
  return engine.put(abi.Texture, { ...texture, alpha }, "texture", engine.c.hitlane_texture_default);
}
