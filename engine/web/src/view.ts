import * as abi from "./abi.js";
import * as codec from "./codec.js";
import type { Options } from "./codec.js";
import { rowCount } from "./describe.js";
import type { Engine } from "./engine.js";
import { invalid } from "./error.js";
import { Owned } from "./owned.js";
import { type Batch, Hit, isRay, type Pointer, putPointer, putPointerOrRay, putRay, type Ray, readBatch, spread } from "./pointer.js";

/** A pointer that a query has chosen, and the hit under it. */
export interface Spot {
  pointer: abi.Pointer;
  hit: Hit;
}

/** The nearest blocker under a pointer or along a ray. */
export interface BlockerHit extends abi.BlockerHit {
  blocker: abi.BlockerId;
}

/** Returns false to let a pointer through. */
export type Filter = (candidate: abi.Candidate) => boolean;

/** @internal */
export const Pair = codec.array(codec.f32, 2) as codec.Codec<[number, number]>;

const takeOf = (take: abi.Take) => abi.Take.numberOf(take, "take");
const spotOf = (spot: abi.Spot) => (spot.hit.node === null ? null : (spot as Spot));

/** What can be queried: a scene as last committed, or a snapshot. */
export abstract class View extends Owned {
  /** A bit for each layer whose graphics can be hit. */
  layers = 0xffff_ffff;
  /**
   * @internal Keeps each filter alive until the module lets go of its wrapper. Snapshots share
   * their scene's.
   */
  filters = new WeakMap<Filter, Filter>();
  /** The number of hits in the last batch, as a guess at the next. */
  #batchSize = 0;

  /** @internal */
  protected constructor(engine: Engine, address: number) {
    super(engine, address, engine.c.hitlane_scene_free);
  }

  /** @internal Starts a query, and gives the scene's address. */
  beginQuery(): number {
    const scene = this.begin();
    const { c, query, error } = this.engine;
    c.hitlane_query_set_layers(query, this.layers, error);
    return scene;
  }

  /** The top hit under a pointer. */
  top(pointer: Pointer): Hit | null {
    const scene = this.beginQuery();
    const { engine } = this;
    const out = engine.reserve(Hit.size);
    engine.check(engine.c.hitlane_query_top(engine.query, scene, putPointer(engine, pointer), out, engine.error));
    const hit = Hit.read(engine, out);
    return hit.node === 0n ? null : hit;
  }

  /** The hits under a pointer or along a ray, top first. */
  hits(pointer: Pointer | Ray, take: abi.Take = "all"): Hit[] {
    const scene = this.beginQuery();
    const { engine } = this;
    const at = putPointerOrRay(engine, pointer);
    const call = isRay(pointer) ? engine.c.hitlane_query_ray_hits : engine.c.hitlane_query_hits;
    return engine.list(Hit, (...list) => call(engine.query, scene, at, takeOf(take), ...list));
  }

  /**
   * The fastest batch: the top node, or 0n, at each point on display 0. `points` has an x and a y
   * for each.
   */
  topIds(points: ArrayLike<number>, out?: BigUint64Array): BigUint64Array {
    const scene = this.beginQuery();
    const { engine } = this;
    const count = rowCount(points, 2, "points");
    if (out && out.length < count) throw invalid("out", `at least ${count} long`);
    const at = engine.putArray(Float32Array, points, "points", 2 * count);
    const nodes = engine.reserve(8 * count);
    engine.check(engine.c.hitlane_query_top_ids(engine.query, scene, at, count, nodes, engine.error));
    out ??= new BigUint64Array(count);
    out.set(new BigUint64Array(engine.bytes.buffer, nodes, count));
    return out;
  }

  /**
   * The hits under many pointers. `points` has an x and a y for each, and `shared` what they have
   * in common.
   */
  batch(points: ArrayLike<number>, take: abi.Take = "all", shared: Options<Omit<abi.Pointer, "at">> = {}): Batch {
    const scene = this.beginQuery();
    const count = rowCount(points, 2, "points");
    const first = putPointer(this.engine, { ...shared, at: [0, 0] });
    const pointers = spread(this.engine, first, abi.Pointer.size, points, count);
    return this.#batch(this.engine.c.hitlane_query_batch, scene, pointers, count, take);
  }

  /**
   * The hits along many rays in the world. `rays` has six numbers for each: its origin, then its
   * direction.
   */
  rays(rays: ArrayLike<number>, take: abi.Take = "all", maxDistance = Infinity): Batch {
    const scene = this.beginQuery();
    const count = rowCount(rays, 6, "rays");
    const first = putRay(this.engine, { maxDistance });
    const at = spread(this.engine, first, abi.Ray.size, rays, count);
    return this.#batch(this.engine.c.hitlane_query_rays, scene, at, count, take);
  }

  #batch(call: abi.Exports["hitlane_query_batch"], scene: number, items: number, stacks: number, take: abi.Take): Batch {
    const { engine } = this;
    const ends = engine.reserve(4 * stacks);
    const { at, count } = engine.fill(
      Hit.size,
      (...list) => call(engine.query, scene, items, stacks, takeOf(take), ends, ...list),
      take === "top" ? stacks : stacks + 2 * this.#batchSize,
    );
    this.#batchSize = count;
    return readBatch(engine, ends, stacks, at, count);
  }

  /**
   * The hits under a pointer or along a ray, and those of your own raycaster, in one order. Yours
   * are given as indices.
   */
  hitsWith(pointer: Pointer | Ray, hostHits: readonly Options<abi.HostHit>[], take: abi.Take = "all"): (Hit | number)[] {
    const scene = this.beginQuery();
    const { engine } = this;
    engine.needFull("hitsWith");
    const asker = putPointerOrRay(engine, pointer);
    const call = isRay(pointer) ? engine.c.hitlane_query_ray_hits_with : engine.c.hitlane_query_hits_with;
    const own = engine.putAll(abi.HostHit, hostHits, "hostHits", (at) => engine.c.hitlane_host_hit_default(at, 0));
    return engine
      .list(abi.Merged, (...list) => call(engine.query, scene, asker, own, hostHits.length, takeOf(take), ...list))
      .map(({ hit, hostIndex }) => (hit.node === null ? hostIndex : (hit as Hit)));
  }

  /**
   * The nearest blocker along a ray, or under a pointer through the highest camera whose viewport
   * holds it. `layers` has a bit for each blocker layer that counts.
   */
  blocker(pointer: Pointer | Ray, layers = 0xffff_ffff): BlockerHit | null {
    const scene = this.beginQuery();
    return this.#blockers(isRay(pointer), scene, putPointerOrRay(this.engine, pointer), 1, layers)[0];
  }

  /** The same under many pointers, which are given as to `batch`. */
  blockers(points: ArrayLike<number>, layers = 0xffff_ffff, shared: Options<Omit<abi.Pointer, "at">> = {}): (BlockerHit | null)[] {
    const scene = this.beginQuery();
    const count = rowCount(points, 2, "points");
    const first = putPointer(this.engine, { ...shared, at: [0, 0] });
    return this.#blockers(false, scene, spread(this.engine, first, abi.Pointer.size, points, count), count, layers);
  }

  /** The same along many rays, which are given as to `rays`. */
  rayBlockers(rays: ArrayLike<number>, layers = 0xffff_ffff, maxDistance = Infinity): (BlockerHit | null)[] {
    const scene = this.beginQuery();
    const count = rowCount(rays, 6, "rays");
    const first = putRay(this.engine, { maxDistance });
    return this.#blockers(true, scene, spread(this.engine, first, abi.Ray.size, rays, count), count, layers);
  }

  #blockers(areRays: boolean, scene: number, items: number, count: number, layers: number): (BlockerHit | null)[] {
    const { engine } = this;
    engine.needFull("picking a blocker");
    const call = areRays ? engine.c.hitlane_query_ray_blockers : engine.c.hitlane_query_blockers;
    const hits = engine.reserve(count * abi.BlockerHit.size);
    engine.check(call(engine.query, scene, items, hits, count, layers, engine.error));
    return engine.readAll(abi.BlockerHit, hits, count).map((hit) => (hit.blocker === null ? null : (hit as BlockerHit)));
  }

  /**
   * The nearest uncovered target within `radius` pixels of a finger, or else the top hit under the
   * finger itself.
   */
  touch(pointer: Pointer, radius: number, isTarget?: (node: abi.NodeId, user: number) => boolean): Spot | null {
    const scene = this.beginQuery();
    const { engine } = this;
    engine.needFull("touch");
    const at = putPointer(engine, pointer);
    const callback = isTarget ? engine.c.js_is_target() : 0;
    engine.isTarget = isTarget;
    try {
      return spotOf(
        engine.get(abi.Spot, (...out) => engine.c.hitlane_query_touch(engine.query, scene, at, radius, callback, 0, ...out)),
      );
    } finally {
      engine.isTarget = undefined;
    }
  }

  /**
   * In tree order, the graphics that a pointer somewhere in a rect would hit. `"all"` includes
   * covered ones.
   */
  marquee(marquee: Options<abi.Marquee>, take: abi.Take = "all"): BigUint64Array {
    const scene = this.beginQuery();
    const { engine } = this;
    engine.needFull("marquee");
    const at = engine.put(abi.Marquee, marquee, "marquee", engine.c.hitlane_marquee_default);
    return engine.listIds((...list) => engine.c.hitlane_query_marquee(engine.query, scene, at, takeOf(take), ...list));
  }

  /** As `marquee`, for a polygon by the even-odd rule: an x and a y for each point. */
  lasso(points: ArrayLike<number>, lasso: Options<abi.Lasso> = {}, take: abi.Take = "all"): BigUint64Array {
    const scene = this.beginQuery();
    const { engine } = this;
    engine.needFull("lasso");
    const count = rowCount(points, 2, "points");
    const corners = engine.putArray(Float32Array, points, "points", 2 * count);
    const at = engine.put(abi.Lasso, lasso, "lasso", engine.c.hitlane_lasso_default);
    return engine.listIds((...list) =>
      engine.c.hitlane_query_lasso(engine.query, scene, corners, count, at, takeOf(take), ...list),
    );
  }

  /**
   * Finds a pointer that gets to one of the nodes, or else what covers them. Give a button with its
   * descendants.
   */
  reach(nodes: ArrayLike<abi.NodeId>): { reach: abi.Reach; spot: Spot | null } {
    const scene = this.beginQuery();
    const { engine } = this;
    engine.needFull("reach");
    const ids = engine.putArray(BigUint64Array, nodes, "nodes", nodes.length);
    const reach = engine.reserve(abi.Reach.size);
    const spot = engine.get(abi.Spot, (...out) =>
      engine.c.hitlane_query_reach(engine.query, scene, ids, nodes.length, reach, ...out),
    );
    return { reach: abi.Reach.read(engine, reach), spot: spotOf(spot) };
  }

  /**
   * A node's plane in the world, or in screen pixels on an overlay. On a curved canvas it touches
   * the node at x, y. A billboard faces `camera`, or else its first.
   */
  plane(node: abi.NodeId, x = 0, y = 0, camera: abi.CameraId | null = null): abi.Plane {
    const scene = this.begin();
    return this.engine.get(abi.Plane, (...out) => this.engine.c.hitlane_node_plane_through(scene, node, camera ?? 0n, x, y, ...out));
  }

  /** The camera that a pointer sees a node through, or null on an overlay. */
  cameraFor(node: abi.NodeId, pointer: Pointer): abi.CameraId | null {
    const scene = this.begin();
    const at = putPointer(this.engine, pointer);
    return this.engine.get(codec.id, (...out) => this.engine.c.hitlane_node_camera_for(scene, node, at, ...out));
  }

  /** A pointer's ray through a camera, or null if the camera's viewport does not hold it. */
  pointerRay(camera: abi.CameraId, pointer: Pointer): abi.Ray | null {
    const scene = this.begin();
    const at = putPointer(this.engine, pointer);
    return this.engine.find(abi.Ray, (...out) => this.engine.c.hitlane_camera_pointer_ray(scene, camera, at, ...out));
  }

  /** Where a camera shows a point of the world, or null if that is before its near plane. */
  project(camera: abi.CameraId, x: number, y: number, z: number): abi.Pointer | null {
    const scene = this.begin();
    return this.engine.find(abi.Pointer, (...out) => this.engine.c.hitlane_camera_project(scene, camera, x, y, z, ...out));
  }

  /**
   * A pointer or a ray in a node's space, even outside its rect, or null if it misses the node's
   * plane.
   */
  localPoint(node: abi.NodeId, pointer: Pointer | Ray): [number, number] | null {
    const scene = this.begin();
    const { engine } = this;
    const at = putPointerOrRay(engine, pointer);
    const call = isRay(pointer) ? engine.c.hitlane_node_ray_local_point : engine.c.hitlane_node_local_point;
    return engine.find(Pair, (...out) => call(scene, node, at, ...out));
  }

  /** The point of a node's space that is nearest to a point of the world, such as a fingertip. */
  nearestLocalPoint(node: abi.NodeId, x: number, y: number, z: number): [number, number] | null {
    const scene = this.begin();
    return this.engine.find(Pair, (...out) => this.engine.c.hitlane_node_nearest_local_point(scene, node, x, y, z, ...out));
  }

  /** Where a point of a node's space is shown, or null if it is behind the camera. */
  screenPoint(node: abi.NodeId, x: number, y: number): abi.Pointer | null {
    const scene = this.begin();
    return this.engine.find(abi.Pointer, (...out) => this.engine.c.hitlane_node_screen_point(scene, node, x, y, ...out));
  }

  /**
   * Builds the tile grid now, so that no later batch has to. Commits keep it up to date while that
   * pays.
   */
  buildGrid(): void {
    this.engine.check(this.engine.c.hitlane_scene_build_grid(this.begin(), this.engine.error));
  }

  /**
   * Bytes for `Snapshot.fromPacked` in a worker that runs the same version. To keep a scene, bake
   * it.
   */
  toPacked(): Uint8Array<ArrayBuffer> {
    const scene = this.begin();
    this.engine.needFull("toPacked");
    return this.engine.listBytes((...list) => this.engine.c.hitlane_scene_write_packed(scene, ...list));
  }
}
