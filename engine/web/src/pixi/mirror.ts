import { type Container, Matrix } from "pixi.js";

import { type Box, measure } from "./bounds.js";
import { Boxes } from "./boxes.js";
import { Entry, entryOf, setEntry } from "./entry.js";
import { GLOBAL_EVENTS, GLOBAL_HANDLERS } from "./hooks.js";

const measured: Box = { minX: 0.5, minY: 0.5, maxX: 0.5, maxY: 0.5 };

/** In a smaller tree, PixiJS has looked at every container before hitlane has been called. */
const SMALLEST_TREE = 128;
/** Placing a box costs about as much as this many of PixiJS's visits. */
const VISITS_PER_BOX = 8;
/** Hit tests to sit out after a busy one, so that the others of the same frame do not pay for its boxes. */
const PAUSE = 3;

/** A render group, which can move without a word to its children. */
interface Group {
  readonly world: Matrix;
  hasMoved: boolean;
  /** The number of containers that it took along when its boxes were last placed. */
  size: number;
}

function setMember(set: Set<Entry>, entry: Entry, isMember: boolean): void {
  if (isMember) set.add(entry);
  else if (set.size > 0) set.delete(entry);
}

function follows(container: Container): boolean {
  return GLOBAL_HANDLERS.some((name) => Object.hasOwn(container, name)) || GLOBAL_EVENTS.some((event) => container.listenerCount(event) > 0);
}

/** Follows a tree of containers, so as to say which few of them a pointer may hit. The hooks tell it what changes. */
export class Mirror {
  readonly root: Entry;
  /** Those that have or had a listener for a global move event. */
  readonly followers = new Set<Entry>();
  /** Those shown whose `eventMode` is `"dynamic"`. */
  readonly dynamic = new Set<Entry>();
  /** The number of containers. */
  size = 0;
  isDisposed = false;

  readonly #boxes = new Boxes();
  /** Those that have no box, and are candidates everywhere. */
  readonly #unbounded = new Set<Entry>();
  /** By their roots. */
  readonly #groups = new Map<Entry, Group>();
  readonly #added = new Set<Container>();
  readonly #changedModes = new Set<Entry>();
  #queue: Entry[] = [];
  /** The number of hit tests so far, and of containers that have moved since the last. */
  #tests = 0;
  #movers = 0;
  #pause = 0;

  constructor(root: Container) {
    this.root = this.#adopt(root, null);
    this.modeChanged(this.root);
  }

  get isSmall(): boolean {
    return this.size < SMALLEST_TREE && this.#added.size === 0;
  }

  added(container: Container): void {
    this.#added.add(container);
  }

  /** Its visibility or its `eventMode` changed, which bears on its descendants too. */
  modeChanged(entry: Entry): void {
    this.#changedModes.add(entry);
  }

  moved(entry: Entry): void {
    entry.hasMoved = true;
    if (!entry.isShown || !entry.listens || entry.movedAfter === this.#tests) return;
    entry.movedAfter = this.#tests;
    this.#movers++;
    this.queue(entry);
  }

  /** Has it measured again when boxes are next placed. */
  queue(entry: Entry): void {
    if (entry.isQueued) return;
    entry.isQueued = true;
    this.#queue.push(entry);
  }

  /** Lets go of a container and its descendants. */
  forget(container: Container): void {
    this.#added.delete(container);
    const entry = entryOf(container);
    if (entry?.mirror !== this) return;
    setEntry(container, undefined);
    entry.isRemoved = true;
    this.size--;
    this.#boxes.remove(entry);
    for (const set of [this.followers, this.dynamic, this.#unbounded, this.#groups, this.#changedModes]) set.delete(entry);
    for (const child of container.children) this.forget(child);
  }

  dispose(): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    this.forget(this.root.container);
    this.#boxes.dispose();
  }

  /** The containers that may be hit at a point, in no order; or null if it is quicker to visit them all. */
  candidates(x: number, y: number): Entry[] | null {
    this.#syncTree();
    if (this.#movers * VISITS_PER_BOX > this.size) this.#pause = PAUSE;
    else if (this.#pause > 0) this.#pause--;
    const isQuicker = this.#pause === 0 && !this.isSmall && Boxes.covers(x, y);
    if (isQuicker) this.#syncBoxes();
    this.#movers = 0;
    this.#tests++;
    if (!isQuicker) return null;

    const entries = this.#boxes.at(x, y);
    if (this.#unbounded.size > 0) for (const entry of this.#unbounded) entries.push(entry);
    return entries;
  }

  /** Appends those that listen for a global move event, and drops from `followers` those that have stopped. */
  addFollowers(entries: Entry[]): void {
    if (this.followers.size === 0) return;
    for (const entry of this.followers) {
      if (follows(entry.container)) entries.push(entry);
      else this.followers.delete(entry);
    }
  }

  #adopt(container: Container, above: Entry | null): Entry {
    // A container has room for one entry. A second renderer of the same tree will make its mirror again.
    const other = entryOf(container)?.mirror;
    if (other === this) this.forget(container);
    else other?.dispose();

    const entry = new Entry(this, container, above);
    setEntry(container, entry);
    this.size++;
    if (follows(container)) this.followers.add(entry);
    if (container.renderGroup) this.#groups.set(entry, { world: new Matrix(), hasMoved: false, size: 0 });
    container.children.forEach((child, index) => (this.#adopt(child, entry).index = index));
    return entry;
  }

  /** Calls `visit` on an entry, and on its children for as long as that returns true. */
  #descend(entry: Entry, visit: (entry: Entry) => boolean): void {
    if (!visit(entry)) return;
    for (const child of entry.container.children) {
      const below = entryOf(child);
      if (below) this.#descend(below, visit);
    }
  }

  #inheritMode(entry: Entry): boolean {
    const { container, above } = entry;
    const wasShown = entry.isShown;
    entry.isShown = (above?.isShown ?? true) && container.visible && container.renderable && container.eventMode !== "none";
    entry.listens = container.isInteractive() || (above?.listens ?? false);
    setMember(this.dynamic, entry, entry.isShown && container.eventMode === "dynamic");
    entry.hasMoved = true;
    this.queue(entry);
    return wasShown || entry.isShown;
  }

  #syncTree(): void {
    if (this.#added.size > 0) {
      for (const container of this.#added) {
        const above = container.parent && entryOf(container.parent);
        if (above?.mirror === this) this.modeChanged(this.#adopt(container, above));
      }
      this.#added.clear();
    }

    if (this.#changedModes.size > 0) {
      for (const entry of this.#changedModes) this.#descend(entry, (each) => this.#inheritMode(each));
      this.#changedModes.clear();
    }

    for (const [{ container }, group] of this.#groups) {
      if (group.world.equals(container.worldTransform)) continue;
      group.world.copyFrom(container.worldTransform);
      group.hasMoved = true;
      this.#movers += group.size;
    }

    // Boxes may not be placed for a long time, and the queue must not keep what has gone.
    if (this.#queue.length > 2 * this.size) this.#queue = this.#queue.filter((entry) => !entry.isRemoved);
  }

  #syncBoxes(): void {
    for (const [root, group] of this.#groups) {
      if (!group.hasMoved) continue;
      group.hasMoved = false;
      group.size = 0;
      this.#descend(root, (entry) => {
        // A group inside this one has its own turn.
        if (entry !== root && entry.container.renderGroup) return false;
        this.moved(entry);
        if (entry.listens) group.size++;
        return entry.isShown;
      });
    }

    const queue = this.#queue;
    let kept = 0;
    for (let index = 0; index < queue.length; index++) {
      const entry = queue[index];
      entry.isQueued = !entry.isRemoved && this.#update(entry);
      if (entry.isQueued) queue[kept++] = entry;
    }
    queue.length = kept;
  }

  /** Brings an entry's box up to date. Returns whether it can change again without a word. */
  #update(entry: Entry): boolean {
    const { container } = entry;
    const canBeHit = entry.isShown && entry.listens;
    const extent = canBeHit ? measure(container, measured) : "nowhere";
    const isResized =
      extent === "box" &&
      (measured.minX !== entry.minX || measured.minY !== entry.minY || measured.maxX !== entry.maxX || measured.maxY !== entry.maxY);
    if (entry.hasMoved || isResized || extent !== entry.extent) {
      entry.hasMoved = false;
      entry.extent = extent;
      entry.minX = measured.minX;
      entry.minY = measured.minY;
      entry.maxX = measured.maxX;
      entry.maxY = measured.maxY;
      const isPlaced = extent === "box" && this.#boxes.place(entry, container.worldTransform);
      if (!isPlaced) this.#boxes.remove(entry);
      setMember(this.#unbounded, entry, !isPlaced && extent !== "nowhere");
    }
    // A hit area is a plain object. A view reports one change, and no other until it has been drawn.
    return canBeHit && (container.didViewUpdate || Object.hasOwn(container, "hitArea") || !!container.hitArea);
  }
}
