// hitlane finds the few containers whose boxes hold a pointer, and PixiJS's own hit test then runs on a tree of those
// alone. So every rule is PixiJS's, and so is every answer.

import { type Container, EventBoundary, EventsTicker, type Point, type Renderer } from "pixi.js";

import type { ModuleSource } from "../engine.js";
import { init } from "../lite.js";
import { type Entry, entryOf } from "./entry.js";
import { explain, type Reason } from "./explain.js";
import { installHooks } from "./hooks.js";
import { Mirror } from "./mirror.js";

export type { PixiRule, Reason } from "./explain.js";

/** The protected parts of an `EventBoundary`, over containers or over the entries that stand in for them. */
interface Boundary<Node> {
  rootTarget: Node;
  moveOnAll: boolean;
  enableGlobalMoveEvents: boolean;
  _isPointerMoveEvent: boolean;
  _allInteractiveElements: Node[];
  _hitElements: Node[];
  hitTest(x: number, y: number): Node | null | undefined;
  hitTestFn(node: Node, point: Point): boolean;
  hitPruneFn(node: Node, point: Point): boolean;
}

/** An entry's index among its siblings. They are counted again only when the order has changed. */
function indexOf(entry: Entry, siblings: Container[]): number {
  if (siblings[entry.index] !== entry.container) {
    siblings.forEach((sibling, index) => {
      const other = entryOf(sibling);
      if (other) other.index = index;
    });
  }
  return entry.index;
}

/** Drops from the receivers of a global move those that do not listen, since telling them costs more than the test. */
function keepFollowers(receivers: Container[], { followers }: Mirror): void {
  let kept = 0;
  if (followers.size > 0) {
    for (const container of receivers) {
      const entry = entryOf(container);
      if (!entry || followers.has(entry)) receivers[kept++] = container;
    }
  }
  receivers.length = kept;
}

/** The hit test of one renderer. */
class PixiHitTest {
  readonly #renderer: Renderer;
  readonly #boundary: Boundary<Container>;
  readonly #stockHitTest: Boundary<Container>["hitTest"];
  readonly #judge = new EventBoundary() as unknown as Boundary<Entry>;
  #mirror: Mirror | undefined;
  #round = 0;
  /** The entries that have been given children in this round. */
  readonly #parents: Entry[] = [];
  #isEnabled = true;

  /** @internal */
  constructor(renderer: Renderer) {
    const boundary = renderer.events.rootBoundary as unknown as Boundary<Container>;
    this.#renderer = renderer;
    this.#boundary = boundary;
    this.#stockHitTest = boundary.hitTest.bind(boundary);
    this.#judge.hitTestFn = (entry, point) => boundary.hitTestFn(entry.container, point);
    this.#judge.hitPruneFn = (entry, point) => boundary.hitPruneFn(entry.container, point);
    boundary.hitTest = (x, y) => this.#hitTest(x, y);
  }

  /** Turning it off frees its memory and brings back the stock hit test. */
  get enabled(): boolean {
    return this.#isEnabled;
  }

  set enabled(enabled: boolean) {
    this.#isEnabled = enabled;
    if (!enabled) this.refresh();
  }

  /** Reads the whole tree again. Call it after assigning a `containsPoint`, or changing `children` by hand. */
  refresh(): void {
    this.#mirror?.dispose();
    this.#mirror = undefined;
  }

  /** Why a container is not the target at a global point. The list is empty if it is. */
  explain(container: Container, x: number, y: number): Reason[] {
    this.#boundary.rootTarget = this.#renderer.lastObjectRendered;
    return explain(this.#renderer.events.rootBoundary, container, x, y);
  }

  #hitTest(x: number, y: number): Container | null | undefined {
    const boundary = this.#boundary;
    const root = boundary.rootTarget;
    // Only a tree that has been rendered reports its changes, and `moveOnAll` needs every container anyway.
    const isHelpful = root?.renderGroup && !(boundary._isPointerMoveEvent && boundary.moveOnAll);
    if (!this.#isEnabled || !isHelpful) return this.#stockHitTest(x, y);

    if (this.#mirror?.root.container !== root || this.#mirror.isDisposed) {
      this.refresh();
      this.#mirror = new Mirror(root);
    }
    const mirror = this.#mirror;
    const isGlobalMove = boundary._isPointerMoveEvent && boundary.enableGlobalMoveEvents;
    const candidates = mirror.isSmall ? null : mirror.candidates(x, y);
    // A stand-in costs several times what a container does.
    if (candidates && 4 * (candidates.length + (isGlobalMove ? mirror.followers.size : 0)) <= mirror.size) {
      if (isGlobalMove) mirror.addFollowers(candidates);
      return this.#testAmong(mirror, candidates, x, y, isGlobalMove);
    }

    const target = this.#stockHitTest(x, y);
    if (isGlobalMove) keepFollowers(boundary._allInteractiveElements, mirror);
    return target;
  }

  #testAmong(mirror: Mirror, candidates: Entry[], x: number, y: number, isGlobalMove: boolean) {
    const boundary = this.#boundary;
    this.#prune(mirror.root, candidates);
    const judge = this.#judge;
    judge.rootTarget = mirror.root;
    judge._isPointerMoveEvent = isGlobalMove;
    try {
      const target = judge.hitTest(x, y);
      if (mirror.dynamic.size > 0) EventsTicker.pauseUpdate = false;
      for (const entry of judge._allInteractiveElements) boundary._allInteractiveElements.push(entry.container);
      for (const entry of judge._hitElements) boundary._hitElements.push(entry.container);
      return target && target.container;
    } finally {
      judge._allInteractiveElements.length = 0;
      judge._hitElements.length = 0;
      for (const parent of this.#parents) parent.children = null;
      this.#parents.length = 0;
    }
  }

  /** Links each candidate to the root through `children`, in the order of the containers. */
  #prune(root: Entry, candidates: Entry[]): void {
    const round = ++this.#round;
    root.round = round;
    for (const candidate of candidates) {
      for (let entry = candidate; entry.round !== round && entry.above; entry = entry.above) {
        entry.round = round;
        if (entry.above.children) {
          entry.above.children.push(entry);
        } else {
          entry.above.children = [entry];
          this.#parents.push(entry.above);
        }
      }
    }
    for (const { children, container } of this.#parents) {
      if (children && children.length > 1) {
        for (const child of children) indexOf(child, container.children);
        children.sort((a, b) => a.index - b.index);
      }
    }
  }
}

export type { PixiHitTest };

const installed = new WeakMap<Renderer, PixiHitTest>();

/**
 * Replaces the hit test of an initialised `Application` or a renderer. Events, listeners and cursors work as before.
 *
 * @param source The lite WebAssembly module, if it does not lie beside this package's files.
 */
export async function useHitlane(app: { renderer: Renderer } | Renderer, source?: ModuleSource): Promise<PixiHitTest> {
  const renderer = "events" in app ? app : app.renderer;
  if (!renderer?.events) throw new Error("hitlane/pixi needs a renderer with events: await app.init() first");
  await init(source);
  installHooks();
  const hitTest = installed.get(renderer) ?? new PixiHitTest(renderer);
  installed.set(renderer, hitTest);
  hitTest.enabled = true;
  return hitTest;
}
