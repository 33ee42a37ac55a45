import type { Matrix } from "pixi.js";

import { Scene } from "../scene.js";
import type { Entry } from "./entry.js";

/** An overlay is hit only on its screen, but PixiJS also follows a pointer that has left the canvas. */
const MARGIN = 4096;
const SIDE = 16384;
/** Pixels around each box. It is far more than f32 can lose at this size. */
const SLACK = 0.125;

/** A hitlane scene with an upright box on the screen for each container that can be hit. */
export class Boxes {
  readonly #scene = new Scene(SIDE, SIDE);
  readonly #root = this.#scene.add({});
  /** By user value. */
  readonly #entries: (Entry | undefined)[] = [];
  readonly #vacant: number[] = [];
  #isEdited = true;

  /** Whether a pointer there can be asked about. */
  static covers(x: number, y: number): boolean {
    return x + MARGIN >= 1 && x + MARGIN <= SIDE - 1 && y + MARGIN >= 1 && y + MARGIN <= SIDE - 1;
  }

  /** Puts an entry's box where `world` takes its bounds. Returns false if that is not a finite place. */
  place(entry: Entry, { a, b, c, d, tx, ty }: Matrix): boolean {
    const x = (entry.minX + entry.maxX) / 2;
    const y = (entry.minY + entry.maxY) / 2;
    const centreX = a * x + c * y + tx + MARGIN;
    const centreY = b * x + d * y + ty + MARGIN;
    const halfWidth = Math.abs(a) * (entry.maxX - x) + Math.abs(c) * (entry.maxY - y) + SLACK;
    const halfHeight = Math.abs(b) * (entry.maxX - x) + Math.abs(d) * (entry.maxY - y) + SLACK;
    // Past this, f64 itself is too coarse. NaN fails it too.
    if (!(Math.abs(centreX) + Math.abs(centreY) + halfWidth + halfHeight < 1e12)) return false;

    // A box that is far away needs no precision, only to stay off the screen. One that reaches in is cut.
    const left = centreX + halfWidth < 0 ? centreX - halfWidth : Math.max(centreX - halfWidth, -SIDE);
    const top = centreY + halfHeight < 0 ? centreY - halfHeight : Math.max(centreY - halfHeight, -SIDE);
    // Whole sizes, so that a box that only moves keeps its size.
    const width = Math.ceil(Math.min(centreX + halfWidth - left, 2 * SIDE));
    const height = Math.ceil(Math.min(centreY + halfHeight - top, 2 * SIDE));

    if (entry.node === null) {
      entry.user = this.#vacant.pop() ?? this.#entries.length;
      this.#entries[entry.user] = entry;
      entry.node = this.#scene.add({ user: entry.user, position: [left, top], size: [width, height], graphic: {} }, this.#root);
    } else {
      this.#scene.setPosition(entry.node, left, top);
      if (width !== entry.width || height !== entry.height) this.#scene.setSize(entry.node, width, height);
    }
    entry.width = width;
    entry.height = height;
    this.#isEdited = true;
    return true;
  }

  remove(entry: Entry): void {
    if (entry.node === null) return;
    this.#scene.remove(entry.node);
    entry.node = null;
    this.#entries[entry.user] = undefined;
    this.#vacant.push(entry.user);
    this.#isEdited = true;
  }

  /** The entries whose boxes hold a point. */
  at(x: number, y: number): Entry[] {
    if (this.#isEdited) this.#scene.commit();
    this.#isEdited = false;
    return this.#scene.hits([x + MARGIN, y + MARGIN]).map((hit) => this.#entries[hit.user] as Entry);
  }

  dispose(): void {
    this.#scene.dispose();
  }
}
