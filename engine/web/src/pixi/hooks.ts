// PixiJS has no public word of what changes, and looking at every container would cost as much as its own hit test.
// So a few of its methods and properties are wrapped. For a container in no mirror, each wrapper only passes through.

import { Container, RenderGroup } from "pixi.js";

import { type Entry, entryOf } from "./entry.js";

export const GLOBAL_EVENTS = ["globalpointermove", "globalmousemove", "globaltouchmove"] as const;
export const GLOBAL_HANDLERS = ["onglobalpointermove", "onglobalmousemove", "onglobaltouchmove"] as const;

type Notify = (entry: Entry) => void;

function notify(container: Container, listener: Notify): void {
  const entry = entryOf(container);
  if (entry) listener(entry);
}

/** Wraps the setter of an accessor. */
function afterSetting(name: "eventMode" | "visible" | "renderable", listener: Notify): void {
  const property = Object.getOwnPropertyDescriptor(Container.prototype, name);
  const set = property?.set;
  if (!set) throw new Error(`hitlane/pixi needs Container.${name}: is "pixi.js/events" imported?`);
  Object.defineProperty(Container.prototype, name, {
    ...property,
    set(this: Container, value: unknown) {
      const old = this[name];
      set.call(this, value);
      if (this[name] !== old) notify(this, listener);
    },
  });
}

/** Notices when a container first gets its own value of a plain property. From then on, the mirror watches it. */
function afterFirstSetting(name: string, listener: Notify): void {
  const inherited = (Container.prototype as unknown as Record<string, unknown>)[name];
  Object.defineProperty(Container.prototype, name, {
    configurable: true,
    enumerable: true,
    get: () => inherited,
    set(this: Container, value: unknown) {
      Object.defineProperty(this, name, { value, configurable: true, enumerable: true, writable: true });
      if (Object.hasOwn(this, "children")) notify(this, listener);
    },
  });
}

let isInstalled = false;

export function installHooks(): void {
  if (isInstalled) return;
  const containers = Container.prototype;
  const groups = RenderGroup.prototype;

  for (const name of ["eventMode", "visible", "renderable"] as const) {
    afterSetting(name, (entry) => entry.mirror.modeChanged(entry));
  }
  isInstalled = true;
  afterFirstSetting("hitArea", (entry) => entry.mirror.queue(entry));
  for (const name of GLOBAL_HANDLERS) afterFirstSetting(name, (entry) => entry.mirror.followers.add(entry));
  for (const name of ["on", "once", "addListener"] as const) {
    const listen = containers[name] as (this: Container, ...args: unknown[]) => Container;
    containers[name] = function (this: Container, ...args: unknown[]) {
      if ((GLOBAL_EVENTS as readonly unknown[]).includes(args[0])) notify(this, (entry) => entry.mirror.followers.add(entry));
      return listen.apply(this, args);
    };
  }

  // Rendering calls this on exactly the containers whose transforms it is about to recompute.
  const { updateLocalTransform } = containers;
  containers.updateLocalTransform = function (this: Container) {
    const entry = entryOf(this);
    entry?.mirror.moved(entry);
    updateLocalTransform.call(this);
  };

  const { addChild, removeChild, onChildViewUpdate } = groups;
  groups.addChild = function (this: RenderGroup, child) {
    if (child.parent) entryOf(child.parent)?.mirror.added(child);
    addChild.call(this, child);
  };
  groups.removeChild = function (this: RenderGroup, child) {
    if (this.root) entryOf(this.root)?.mirror.forget(child);
    removeChild.call(this, child);
  };
  groups.onChildViewUpdate = function (this: RenderGroup, child) {
    const entry = entryOf(child);
    entry?.mirror.queue(entry);
    onChildViewUpdate.call(this, child);
  };
}
