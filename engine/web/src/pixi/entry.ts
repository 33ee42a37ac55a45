import type { Container, EventMode } from "pixi.js";

import type { NodeId } from "../abi.js";
import type { Box, Extent } from "./bounds.js";
import type { Mirror } from "./mirror.js";

/** A property is much faster to read than a WeakMap, and this is read whenever anything moves. */
const ENTRY = Symbol("hitlane");
type Tagged = Container & { [ENTRY]?: Entry };

export const entryOf = (container: Container): Entry | undefined => (container as Tagged)[ENTRY];

export function setEntry(container: Container, entry: Entry | undefined): void {
  (container as Tagged)[ENTRY] = entry;
}

/**
 * What a mirror knows of a container. It also stands in for the container in PixiJS's own hit test, with only the
 * children that lead to a candidate.
 */
export class Entry implements Box {
  /** Whether it and all above it are shown and take events. */
  isShown = false;
  /** Whether it or any container above it is interactive. */
  listens = false;
  /** Whether it is in the mirror's list of those to look at again. */
  isQueued = false;
  /** Whether its transform may have changed since its box was placed. */
  hasMoved = true;
  /** The number of hit tests before it last moved. */
  movedAfter = -1;
  isRemoved = false;

  /** Its last measure, in its own space. */
  extent: Extent = "nowhere";
  minX = 0.5;
  minY = 0.5;
  maxX = 0.5;
  maxY = 0.5;

  /** Its box on the screen, the user value of that node, and the size that the node was last given. */
  node: NodeId | null = null;
  user = 0;
  width = 0;
  height = 0;

  /** Where it last was among its siblings. */
  index = 0;
  /** The number of the last hit test that it took part in. */
  round = 0;
  children: Entry[] | null = null;

  constructor(
    readonly mirror: Mirror,
    readonly container: Container,
    readonly above: Entry | null,
  ) {}

  get parent(): Container | null {
    return this.container.parent;
  }

  get visible(): boolean {
    return this.container.visible;
  }

  get renderable(): boolean {
    return this.container.renderable;
  }

  get measurable(): boolean {
    return this.container.measurable;
  }

  get eventMode(): EventMode | undefined {
    return this.container.eventMode;
  }

  get interactiveChildren(): boolean | undefined {
    return this.container.interactiveChildren;
  }

  isInteractive(): boolean {
    return this.container.isInteractive();
  }
}
