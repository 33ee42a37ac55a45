import * as abi from "./abi.js";
import * as codec from "./codec.js";
import {
  type BlockerOptions,
  type CameraOptions,
  describeNode,
  describeTransform,
  type NodeOptions,
  putBlocker,
  putCamera,
  putTexture,
  rawNode,
  rawRotation,
  rawTransform,
  type Rotation,
  rowCount,
  type TextureOptions,
  type TransformOptions,
} from "./describe.js";
import { currentEngine } from "./engine.js";
import { invalid } from "./error.js";
import { EventSystem } from "./events.js";
import { isRay, type Pointer, putPointerOrRay, type Ray } from "./pointer.js";
import { asBytes } from "./snapshot.js";
import { type Filter, Pair, View } from "./view.js";

type NodeId = abi.NodeId;

/**
 * A place in the tree. A node alone means `lastIn`, and null means after the last root. Later nodes
 * are on top.
 */
export type Place = NodeId | null | { firstIn: NodeId } | { lastIn: NodeId } | { before: NodeId } | { after: NodeId };

/** Nodes that differ only in these columns. */
export interface NodeColumns {
  /** An x and a y for each. */
  readonly positions: ArrayLike<number>;
  /** A width and a height for each. */
  readonly sizes: ArrayLike<number>;
  readonly users?: ArrayLike<number>;
  /** All else about them. By default each is a plain graphic. */
  readonly like?: NodeOptions;
}

/** What became of a node under a pointer, and every rule that rejects it. */
export interface Explanation extends abi.Verdict {
  rejections: abi.Rejection[];
}

const PLACES = { firstIn: "first_in", lastIn: "last_in", before: "before", after: "after" } as const;

function rawPlace(place: Place): [place: number, anchor: bigint] {
  if (place === null) return [abi.Place.numberOf("root", "place"), 0n];
  if (typeof place === "bigint") return [abi.Place.numberOf("last_in", "place"), place];
  const [[key, anchor] = [], extra] = Object.entries(place);
  if (!key || extra || !Object.hasOwn(PLACES, key)) throw invalid("place", "a node, null, or one of firstIn, lastIn, before and after");
  return [abi.Place.numberOf(PLACES[key as keyof typeof PLACES], "place"), anchor as bigint];
}

/**
 * Wraps a filter for the module. Only `holder` keeps it alive, so a scene that its filter refers to
 * can be collected.
 */
function holdFilter(holder: WeakMap<Filter, Filter>, filter: Filter): Filter {
  const weak = new WeakRef(filter);
  const wrapper: Filter = (candidate) => weak.deref()?.(candidate) ?? false;
  holder.set(wrapper, filter);
  return wrapper;
}

const Handle = codec.id as codec.Codec<bigint>;
/** The scene that `Scene.read` has made, on its way to the constructor. */
let adopted: number | undefined;

/** Nodes, cameras, textures and blockers. Edit it, commit it, then query it. */
export class Scene extends View {
  /** Selectables, input and events. */
  readonly ui: EventSystem = new EventSystem(this);

  /** An empty scene whose display 0 has this size in pixels. */
  constructor(width: number, height: number) {
    const engine = currentEngine();
    super(engine, adopted ?? engine.get(codec.u32, (...out) => engine.c.hitlane_scene_new(width, height, ...out, abi.ABI)));
    adopted = undefined;
  }

  /** Reads a scene file, whether JSON or baked, and commits it. Its textures must be inline. */
  static read(file: string | ArrayBuffer | ArrayBufferView): Scene {
    const engine = currentEngine();
    engine.needFull("Scene.read");
    const bytes = typeof file === "string" ? new TextEncoder().encode(file) : asBytes(file);
    const at = engine.putArray(Uint8Array, bytes, "file", bytes.length);
    adopted = engine.get(codec.u32, (...out) => engine.c.hitlane_scene_read(at, bytes.length, ...out, abi.ABI));
    return new Scene(0, 0);
  }

  /** The text of a scene file, for the `hitlane` command to explain, map or audit. */
  toJson(): string {
    const scene = this.begin();
    this.engine.needFull("toJson");
    return this.engine.listText((...list) => this.engine.c.hitlane_scene_write_json(scene, ...list));
  }

  /** The bytes of a baked file. */
  bake(): Uint8Array<ArrayBuffer> {
    const scene = this.begin();
    this.engine.needFull("bake");
    return this.engine.listBytes((...list) => this.engine.c.hitlane_scene_bake(scene, ...list));
  }

  /** Packs the edits made since the last commit, so that the scene can be queried. */
  commit(): void {
    this.call(this.engine.c.hitlane_scene_commit);
  }

  /**
   * Commits, and frees what removed nodes have left behind, for the module to use again. Handles
   * and answers stay.
   */
  shrinkToFit(): void {
    this.engine.needFull("shrinkToFit");
    this.call(this.engine.c.hitlane_scene_shrink_to_fit);
  }

  /**
   * Lets queries answer from the last commit while edits are pending, as event handlers need. By
   * default they throw.
   */
  setUsesLastCommit(usesLastCommit: boolean): void {
    this.call(this.engine.c.hitlane_scene_set_uses_last_commit, usesLastCommit ? 1 : 0);
  }

  /** Replaces the displays. `sizes` has a width and a height for each. */
  setDisplays(sizes: ArrayLike<number>): void {
    const scene = this.begin();
    const { engine } = this;
    const count = rowCount(sizes, 2, "sizes");
    const at = engine.putArray(Float32Array, sizes, "sizes", 2 * count);
    engine.check(engine.c.hitlane_scene_set_displays(scene, at, count, engine.error));
  }

  setOrdering(ordering: abi.Ordering): void {
    this.call(this.engine.c.hitlane_scene_set_ordering, abi.Ordering.numberOf(ordering, "ordering"));
  }

  /** Tells navigation that +y points up the screen. No coordinate is flipped. */
  setYUp(yUp: boolean): void {
    this.call(this.engine.c.hitlane_scene_set_y_up, yUp ? 1 : 0);
  }

  add(node: NodeOptions, place: Place = null): NodeId {
    const scene = this.begin();
    const { engine } = this;
    const at = engine.put(abi.Node, rawNode(engine, node), "node", engine.c.hitlane_node_default);
    return engine.get(Handle, (...out) => engine.c.hitlane_node_add(scene, ...rawPlace(place), at, ...out));
  }

  /** Adds many siblings in their order, all of them or none. This is the fastest way to build. */
  addAll({ positions, sizes, users, like = { graphic: {} } }: NodeColumns, place: Place = null): BigUint64Array {
    const scene = this.begin();
    const { engine } = this;
    const count = rowCount(positions, 2, "positions");
    if (users && users.length !== count) throw invalid("users", `${count} long, not ${users.length}`);
    const node = engine.put(abi.Node, rawNode(engine, like), "like", engine.c.hitlane_node_default);
    const corners = engine.putArray(Float32Array, positions, "positions", 2 * count);
    const extents = engine.putArray(Float32Array, sizes, "sizes", 2 * count);
    const values = users ? engine.putAll(codec.u64, users, "users") : 0;
    const ids = engine.reserve(8 * count);
    engine.check(engine.c.hitlane_node_add_copies(scene, ...rawPlace(place), node, corners, extents, values, ids, count, engine.error));
    return new BigUint64Array(engine.bytes.buffer, ids, count).slice();
  }

  /** Changes the fields that are given, in the node's parts too, and keeps the others. */
  update(node: NodeId, changes: NodeOptions): void {
    const scene = this.begin();
    const { engine } = this;
    const at = engine.put(abi.Node, rawNode(engine, changes), "node", (out) =>
      engine.check(engine.c.hitlane_node_get(scene, node, out, engine.error)),
    );
    engine.check(engine.c.hitlane_node_set(scene, node, at, engine.error));
  }

  /** Reorders or reparents a node with its descendants. It keeps its local transform. */
  move(node: NodeId, place: Place): void {
    this.call(this.engine.c.hitlane_node_move, node, ...rawPlace(place));
  }

  /** Removes a node and its descendants. */
  remove(node: NodeId): void {
    this.call(this.engine.c.hitlane_node_remove, node);
  }

  setActive(node: NodeId, active: boolean): void {
    this.call(this.engine.c.hitlane_node_set_active, node, active ? 1 : 0);
  }

  /** This is the cheapest edit to commit. */
  setPosition(node: NodeId, x: number, y: number): void {
    this.engine.check(this.engine.c.hitlane_node_set_position(this.begin(), node, x, y, this.engine.error));
  }

  setSize(node: NodeId, width: number, height: number): void {
    this.engine.check(this.engine.c.hitlane_node_set_size(this.begin(), node, width, height, this.engine.error));
  }

  /** Replaces a node's whole transform. */
  setTransform(node: NodeId, transform: TransformOptions): void {
    const scene = this.begin();
    const { engine } = this;
    const at = engine.put(abi.Transform, rawTransform(transform), "transform", engine.c.hitlane_transform_default);
    engine.check(engine.c.hitlane_node_set_transform(scene, node, at, engine.error));
  }

  /**
   * Moves many nodes: as in every bulk edit, all of them or none. `positions` has an x and a y for
   * each.
   */
  setPositions(nodes: ArrayLike<NodeId>, positions: ArrayLike<number>): void {
    this.#setMany(this.engine.c.hitlane_node_set_positions, nodes, Float32Array, positions, "positions", 2);
  }

  /** `sizes` has a width and a height for each node. */
  setSizes(nodes: ArrayLike<NodeId>, sizes: ArrayLike<number>): void {
    this.#setMany(this.engine.c.hitlane_node_set_sizes, nodes, Float32Array, sizes, "sizes", 2);
  }

  /** `matrices` has a to f for each node, for x' = ax + cy + e and y' = bx + dy + f. */
  setMatrices(nodes: ArrayLike<NodeId>, matrices: ArrayLike<number>): void {
    this.#setMany(this.engine.c.hitlane_node_set_matrices, nodes, Float32Array, matrices, "matrices", 6);
  }

  setDepths(nodes: ArrayLike<NodeId>, depths: ArrayLike<number>): void {
    this.#setMany(this.engine.c.hitlane_node_set_depths, nodes, Int32Array, depths, "depths", 1);
  }

  /** A flag that is 0 or false hides its node. */
  setActiveFlags(nodes: ArrayLike<NodeId>, flags: ArrayLike<number | boolean>): void {
    // C's bool must be exactly 0 or 1.
    const bytes = new Uint8Array(flags.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = flags[index] ? 1 : 0;
    this.#setMany(this.engine.c.hitlane_node_set_active_flags, nodes, Uint8Array, bytes, "flags", 1);
  }

  /** Replaces the transforms of many nodes in space. `setMatrices` is much faster for flat ones. */
  setTransforms(nodes: ArrayLike<NodeId>, transforms: readonly TransformOptions[]): void {
    const scene = this.begin();
    const { engine } = this;
    const ids = engine.putArray(BigUint64Array, nodes, "nodes", transforms.length);
    const at = engine.putAll(abi.Transform, transforms.map(rawTransform), "transforms", engine.c.hitlane_transform_default);
    engine.check(engine.c.hitlane_node_set_transforms(scene, ids, at, nodes.length, engine.error));
  }

  #setMany(
    edit: abi.Exports["hitlane_node_set_positions"],
    nodes: ArrayLike<NodeId>,
    Type: Float32ArrayConstructor | Int32ArrayConstructor | Uint8ArrayConstructor,
    values: ArrayLike<number>,
    name: string,
    width: number,
  ): void {
    const scene = this.begin();
    const { engine } = this;
    const ids = engine.putArray(BigUint64Array, nodes, "nodes", nodes.length);
    const at = engine.putArray(Type, values, name, width * nodes.length);
    engine.check(edit(scene, ids, at, nodes.length, engine.error));
  }

  /**
   * Sets the filter of a node and its descendants, which returns false to let a pointer through. It
   * may run any number of times, must give the same answer each time, and cannot call hitlane. What
   * it throws comes out of the query.
   */
  setFilter(node: NodeId, filter: Filter | null): void {
    const scene = this.begin();
    const { engine } = this;
    const context = engine.nextFilter++;
    if (filter) engine.filters.set(context, holdFilter(this.filters, filter));
    const callback = filter ? engine.c.js_filter() : 0;
    engine.check(engine.c.hitlane_node_set_filter(scene, node, callback, context, engine.c.js_release(), engine.error));
  }

  /** @internal Calls a C function that writes one value of a node. */
  read<T>(type: codec.Codec<T>, get: abi.Exports["hitlane_node_get"], node: NodeId): T {
    const scene = this.begin();
    return this.engine.get(type, (out, error) => get(scene, node, out, error));
  }

  /** A node's whole description, with its latest edits. */
  node(node: NodeId): NodeOptions {
    return describeNode(this.engine, this.read(abi.Node, this.engine.c.hitlane_node_get, node));
  }

  position(node: NodeId): [number, number] {
    return this.read(Pair, this.engine.c.hitlane_node_position, node);
  }

  size(node: NodeId): [number, number] {
    return this.read(Pair, this.engine.c.hitlane_node_size, node);
  }

  transform(node: NodeId): TransformOptions {
    return describeTransform(this.read(abi.Transform, this.engine.c.hitlane_node_transform, node));
  }

  isActive(node: NodeId): boolean {
    return this.read(codec.bool, this.engine.c.hitlane_node_is_active, node);
  }

  /** The depth of a node's graphic, or null if it has none. */
  depth(node: NodeId): number | null {
    const scene = this.begin();
    return this.engine.find(codec.i32, (...out) => this.engine.c.hitlane_node_depth(scene, node, ...out));
  }

  parent(node: NodeId): NodeId | null {
    return this.read(codec.id, this.engine.c.hitlane_node_parent, node);
  }

  /** The sibling just above a node, or null for the top one. */
  nextSibling(node: NodeId): NodeId | null {
    return this.read(codec.id, this.engine.c.hitlane_node_next_sibling, node);
  }

  /** A node's children, or the roots, from the bottom one to the top one. */
  children(node: NodeId | null = null): BigUint64Array {
    const scene = this.begin();
    return this.engine.listIds((...list) => this.engine.c.hitlane_node_children(scene, node ?? 0n, ...list));
  }

  /** The node that has this id in files. */
  find(name: string): NodeId | null {
    const scene = this.begin();
    this.engine.needFull("find");
    const at = this.engine.putText(name, "name");
    return this.engine.find(codec.id, (...out) => this.engine.c.hitlane_node_find(scene, at, ...out));
  }

  /** The id that a node has in files. It is empty if the node has none. */
  name(node: NodeId): string {
    const scene = this.begin();
    this.engine.needFull("name");
    return this.engine.listText((...list) => this.engine.c.hitlane_node_name(scene, node, ...list));
  }

  /** Gives a node an id for files, which no other may have. */
  setName(node: NodeId, name: string): void {
    this.engine.needFull("setName");
    this.set(this.engine.c.hitlane_node_set_name, node, () => this.engine.putText(name, "name"));
  }

  #addResource(add: abi.Exports["hitlane_camera_add"], put: () => number): bigint {
    const scene = this.begin();
    return this.engine.get(Handle, (...out) => add(scene, put(), ...out));
  }

  addCamera(camera: CameraOptions = {}): abi.CameraId {
    return this.#addResource(this.engine.c.hitlane_camera_add, () => putCamera(this.engine, camera));
  }

  /** Replaces a camera, and keeps its handle. */
  setCamera(id: abi.CameraId, camera: CameraOptions): void {
    this.set(this.engine.c.hitlane_camera_set, id, () => putCamera(this.engine, camera));
  }

  /** Removes a camera that no node names. */
  removeCamera(id: abi.CameraId): void {
    this.call(this.engine.c.hitlane_camera_remove, id);
  }

  addTexture(texture: TextureOptions): abi.TextureId {
    return this.#addResource(this.engine.c.hitlane_texture_add, () => putTexture(this.engine, texture));
  }

  /** Replaces a texture, and keeps its handle. */
  setTexture(id: abi.TextureId, texture: TextureOptions): void {
    this.set(this.engine.c.hitlane_texture_set, id, () => putTexture(this.engine, texture));
  }

  /** Removes a texture that no node names. */
  removeTexture(id: abi.TextureId): void {
    this.call(this.engine.c.hitlane_texture_remove, id);
  }

  addBlocker(blocker: BlockerOptions): abi.BlockerId {
    return this.#addResource(this.engine.c.hitlane_blocker_add, () => putBlocker(this.engine, blocker));
  }

  /** Replaces a blocker, and keeps its handle. */
  setBlocker(id: abi.BlockerId, blocker: BlockerOptions): void {
    this.set(this.engine.c.hitlane_blocker_set, id, () => putBlocker(this.engine, blocker));
  }

  /** Moves a blocker and keeps its shape, so that a mesh is not copied and indexed again. */
  setBlockerPose(id: abi.BlockerId, position: ArrayLike<number>, rotation: Rotation = 0): void {
    const scene = this.begin();
    const { engine } = this;
    const at = engine.putArray(Float32Array, position, "position", 3);
    const turn = engine.put(abi.Rotation, rawRotation(rotation) ?? {}, "rotation");
    engine.check(engine.c.hitlane_blocker_set_pose(scene, id, at, turn, engine.error));
  }

  removeBlocker(id: abi.BlockerId): void {
    this.call(this.engine.c.hitlane_blocker_remove, id);
  }

  /**
   * Why a node is or is not hit. It needs no commit, and visits every node, so it is for debugging.
   */
  explain(node: NodeId, pointer: Pointer | Ray): Explanation {
    const scene = this.beginQuery();
    const { engine } = this;
    engine.needFull("explain");
    const at = putPointerOrRay(engine, pointer);
    const verdict = engine.reserve(abi.Verdict.size);
    const explain = isRay(pointer) ? engine.c.hitlane_explain_ray_node : engine.c.hitlane_explain_node;
    const rejections = engine.list(abi.Rejection, (...list) => explain(engine.query, scene, node, at, verdict, ...list));
    return { ...abi.Verdict.read(engine, verdict), rejections };
  }

  /**
   * Every hit under a pointer or along a ray, top first, each with the rule that put it above the
   * next.
   */
  explainStack(pointer: Pointer | Ray): abi.Ranked[] {
    const scene = this.beginQuery();
    const { engine } = this;
    engine.needFull("explainStack");
    const at = putPointerOrRay(engine, pointer);
    const explain = isRay(pointer) ? engine.c.hitlane_explain_ray_stack : engine.c.hitlane_explain_stack;
    return engine.list(abi.Ranked, (...list) => explain(engine.query, scene, at, ...list));
  }
}
