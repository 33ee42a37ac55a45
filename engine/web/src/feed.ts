import * as abi from "./abi.js";
import { u32, u64 } from "./codec.js";
import { rowCount } from "./describe.js";
import { currentEngine, type Engine } from "./engine.js";
import { invalid } from "./error.js";
import { Owned } from "./owned.js";
import type { Scene } from "./scene.js";

/** The bits of a record's flags. */
export const RecordFlag = {
  /** The record is hit only inside its scissor. */
  scissored: abi.RecordFlag.numberOf("scissored", "flag"),
  /** The shape is the ellipse in the rect. */
  ellipse: abi.RecordFlag.numberOf("ellipse", "flag"),
  /** It is hit, but `"to_solid"` goes on below it. */
  passThrough: abi.RecordFlag.numberOf("pass_through", "flag"),
  /** It is never hit, but keeps its node. */
  hidden: abi.RecordFlag.numberOf("hidden", "flag"),
} as const;

/** A draw list from the bottom to the top, with a column for each field of a record. */
export interface Records {
  /** Returned in hits. A record keeps its node for as long as its value is in the list. */
  readonly users: ArrayLike<number>;
  /** x_min, y_min, x_max and y_max for each, in its own space. */
  readonly rects: ArrayLike<number>;
  /** a to f for each, from its space to the canvas's. */
  readonly transforms?: ArrayLike<number>;
  /** Four for each, for the corners (min, min), (max, min), (max, max) and (min, max). */
  readonly radii?: ArrayLike<number>;
  /**
   * x_min, y_min, x_max and y_max for each, in the canvas's space. They count only with
   * `RecordFlag.scissored`.
   */
  readonly scissors?: ArrayLike<number>;
  readonly layers?: ArrayLike<number>;
  readonly flags?: ArrayLike<number>;
}

const { fields, size: STRIDE } = abi.Record;
const COLUMNS = [
  ["rects", fields.rect, Float32Array],
  ["transforms", fields.transform, Float32Array],
  ["radii", fields.radii, Float32Array],
  ["scissors", fields.scissor, Float32Array],
  ["layers", fields.layer, Uint32Array],
  ["flags", fields.flags, Uint32Array],
] as const;

function putRecords(engine: Engine, records: Records): number {
  const count = records.users.length;
  const at = engine.reserve(count * STRIDE);
  for (let index = 0; index < count; index++) {
    engine.c.hitlane_record_default(at + index * STRIDE);
    u64.write(engine, at + index * STRIDE + fields.user.offset, records.users[index], "users");
  }
  for (const [name, { codec, offset }, Type] of COLUMNS) {
    const column = records[name];
    if (column === undefined && name !== "rects") continue;
    const width = codec.size / 4;
    if (column?.length !== count * width) throw invalid(name, `${width} numbers for each of the ${count} users`);
    const words = new Type(engine.bytes.buffer as ArrayBuffer, at, (count * STRIDE) / 4);
    for (let index = 0, start = offset / 4; index < count; index++, start += STRIDE / 4) {
      for (let word = 0; word < width; word++) words[start + word] = column[index * width + word];
    }
  }
  return at;
}

/** A record that is under a point. Its `index` is its place in the list. */
export type RecordHit = abi.RecordHit;

/**
 * The top record of a draw list under each point. It needs no scene and keeps nothing, which suits
 * a list that changes whole in every frame. `points` has an x and a y for each.
 */
export function topRecords(records: Records, points: ArrayLike<number>, layers = 0xffff_ffff): (RecordHit | null)[] {
  const engine = currentEngine();
  engine.needFull("topRecords");
  const { c, query, error } = engine;
  const count = rowCount(points, 2, "points");
  const at = engine.putArray(Float32Array, points, "points", 2 * count);
  const hits = engine.reserve(count * abi.RecordHit.size);
  c.hitlane_query_set_layers(query, layers, error);
  engine.check(c.hitlane_query_top_records(query, putRecords(engine, records), records.users.length, at, hits, count, error));
  return engine.readAll(abi.RecordHit, hits, count).map((hit) => (hit.index < 0 ? null : hit));
}

/**
 * Mirrors a draw list into a node, for hosts that have their own transforms and order and want no
 * tree.
 */
export class Feed extends Owned {
  readonly #scene: Scene;

  constructor(scene: Scene, canvas: abi.NodeId) {
    const { engine } = scene;
    engine.needFull("Feed");
    super(engine, scene.read(u32, engine.c.hitlane_feed_new, canvas), engine.c.hitlane_feed_free);
    this.#scene = scene;
  }

  /**
   * Replaces the list, editing only what differs. The nodes belong to the feed: do not edit, move
   * or remove them.
   */
  update(records: Records): void {
    const { engine } = this;
    const feed = this.begin();
    const scene = this.#scene.begin();
    const at = putRecords(engine, records);
    engine.check(engine.c.hitlane_feed_update(feed, scene, at, records.users.length, engine.error));
  }

  /** The node of each record. */
  nodes(): BigUint64Array {
    const feed = this.begin();
    return this.engine.listIds((...list) => this.engine.c.hitlane_feed_nodes(feed, ...list));
  }
}
