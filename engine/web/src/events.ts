import * as abi from "./abi.js";
import * as codec from "./codec.js";
import type { Options } from "./codec.js";
import type { Engine } from "./engine.js";
import { HitlaneError, invalid } from "./error.js";
import { type Pointer, rawPointer, type Ray } from "./pointer.js";
import type { Scene } from "./scene.js";

type NodeId = abi.NodeId;

/** One thing that the player or the host did. By default it comes from the left button of mouse 0. */
export interface Input extends Options<Omit<abi.Input, "kind" | "at">> {
  readonly kind: abi.InputKind;
  readonly at?: Pointer;
  /** In place of `at`, for a controller or a gaze. */
  readonly ray?: Ray;
  /** In place of `at` in a `"move"`, for a fingertip at a point of the world. */
  readonly tip?: ArrayLike<number>;
}

/** Something that happened to a node. */
export interface UiEvent extends abi.Event, abi.Gesture {
  node: NodeId;
}

/** Settings to change. The profile is applied first, and `rules` then turns single rules on or off. */
export interface Settings extends Options<abi.UiSettings>, Options<Omit<abi.UiOptions, "rules">> {
  readonly profile?: abi.Profile;
  readonly rules?: Partial<Record<abi.UiRule, boolean>>;
}

export interface SelectableOptions extends Options<Omit<abi.Selectable, "keeps">> {
  /** The directions that send it `"move"` and leave the selection alone, as a slider needs. */
  readonly keeps?: readonly abi.Direction[];
}

/** What to draw for one state of a selectable. */
export interface Look extends abi.Look {
  /** That of the sprite or the trigger. */
  name: string;
}

const STATES = ["normal", "highlighted", "selected", "pressed", "disabled"] as const;
type Five = [number, number, number, number, number];

function bitsOf<T>(type: codec.Enumeration<T>, values: readonly T[], name: string): number {
  return values.reduce((bits, value) => bits | (1 << type.numberOf(value, name)), 0) >>> 0;
}

function putInput(engine: Engine, { kind, at, ray, tip, ...rest }: Input) {
  if ([at, ray, tip].filter(Boolean).length > 1 || (tip && kind !== "move")) {
    throw new HitlaneError("invalid", 'an input has one of `at`, `ray` and `tip`, and `tip` only in a "move"');
  }
  // An input must say its kind, so a missing one is refused and not left at the default.
  const raw = { ...rest, kind: kind ?? null, at: at && rawPointer(at) };
  if (tip && tip.length !== 3) throw invalid("tip", "an array of 3");
  return {
    input: engine.put(abi.Input, raw, "input", (out) => engine.c.hitlane_input_default(out, 0)),
    ray: ray && engine.put(abi.Ray, ray, "ray", engine.c.hitlane_ray_default),
  };
}

/** The selectables, input and events of one scene. */
export class EventSystem {
  readonly #scene: Scene;

  /** @internal */
  constructor(scene: Scene) {
    this.#scene = scene;
  }

  /** Changes the settings that are given, and keeps the others. */
  configure({ profile, rules = {}, ...changes }: Settings): void {
    const scene = this.#scene.begin();
    const { engine } = this.#scene;
    const { c, error } = engine;
    const entries = Object.entries(changes);
    const isOption = ([key]: [string, unknown]) => Object.hasOwn(abi.UiOptions.fields, key);
    const options = Object.fromEntries(entries.filter(isOption));
    const settings = Object.fromEntries(entries.filter((entry) => !isOption(entry)));
    const named = (on: boolean) => (Object.keys(rules) as abi.UiRule[]).filter((rule) => rules[rule] === on);
    const readSettings = (out: number) => engine.check(c.hitlane_ui_get_settings(scene, out, error));
    const readOptions = (out: number) => engine.check(c.hitlane_ui_get_options(scene, out, error));
    const write = (settingsAt: number, optionsAt: number) => {
      engine.check(c.hitlane_ui_set_settings(scene, settingsAt, error));
      engine.check(c.hitlane_ui_set_options(scene, optionsAt, error));
    };

    const oldSettings = engine.put(abi.UiSettings, {}, "settings", readSettings);
    const oldOptions = engine.put(abi.UiOptions, {}, "settings", readOptions);
    try {
      if (profile !== undefined) engine.check(c.hitlane_ui_set_profile(scene, abi.Profile.numberOf(profile, "profile"), error));
      const bits = engine.get(abi.UiOptions, (...out) => c.hitlane_ui_get_options(scene, ...out)).rules;
      const newBits = (bits | bitsOf(abi.UiRule, named(true), "rules")) & ~bitsOf(abi.UiRule, named(false), "rules");
      write(
        engine.put(abi.UiSettings, settings, "settings", readSettings),
        engine.put(abi.UiOptions, { ...options, rules: newBits >>> 0 }, "settings", readOptions),
      );
    } catch (refusal) {
      write(oldSettings, oldOptions);
      throw refusal;
    }
  }

  /** Makes a node selectable, or with null no longer. */
  setSelectable(node: NodeId, selectable: SelectableOptions | null = {}): void {
    const { engine } = this.#scene;
    const raw = selectable && { ...selectable, keeps: bitsOf(abi.Direction, selectable.keeps ?? [], "keeps") };
    this.#scene.set(engine.c.hitlane_ui_set_selectable, node, () =>
      raw === null ? 0 : engine.put(abi.Selectable, raw, "selectable", engine.c.hitlane_selectable_default),
    );
  }

  setInteractable(node: NodeId, interactable: boolean): void {
    this.#scene.call(this.#scene.engine.c.hitlane_ui_set_interactable, node, interactable ? 1 : 0);
  }

  /** Sets the events that a node listens for, besides a selectable's own. */
  setHandles(node: NodeId, kinds: readonly abi.EventKind[]): void {
    this.#scene.call(this.#scene.engine.c.hitlane_ui_set_handles, node, bitsOf(abi.EventKind, kinds, "kinds"));
  }

  /** Passes a node's drags and scrolls that have these headings to the next node up that handles them. */
  setDeclines(node: NodeId, headings: readonly abi.Heading[]): void {
    this.#scene.call(this.#scene.engine.c.hitlane_ui_set_declines, node, bitsOf(abi.Heading, headings, "headings"));
  }

  /** Replaces the device's drag threshold where this is the nearest node that handles drags. Null gives it back. */
  setDragThreshold(node: NodeId, threshold: number | null): void {
    this.#scene.call(this.#scene.engine.c.hitlane_ui_set_drag_threshold, node, threshold ?? -1);
  }

  /** Makes a node a focus scope, such as a dialog: while it is the one shown last, keys act only inside it. */
  setScope(node: NodeId, scope: boolean): void {
    this.#scene.call(this.#scene.engine.c.hitlane_ui_set_scope, node, scope ? 1 : 0);
  }

  /** Queues an input for the next frame, as a DOM listener would. */
  push(input: Input): void {
    const scene = this.#scene.begin();
    const { engine } = this.#scene;
    const { c, error } = engine;
    const at = putInput(engine, input);
    const { tip, pointer } = input;
    if (tip) engine.check(c.hitlane_ui_push_tip(scene, pointer?.number ?? 0, tip[0], tip[1], tip[2], error));
    else if (at.ray) engine.check(c.hitlane_ui_push_ray(scene, at.input, at.ray, error));
    else engine.check(c.hitlane_ui_push(scene, at.input, error));
  }

  /** Gives a pointer a hit of your own raycaster for the next frame. Where that is on top, events go to `node`. */
  pushHostHit(hit: Options<abi.HostHit>, node: NodeId | null, device: abi.Device = "mouse", number = 0): void {
    const scene = this.#scene.begin();
    const { engine } = this.#scene;
    const at = engine.put(abi.HostHit, hit, "hit", (out) => engine.c.hitlane_host_hit_default(out, 0));
    engine.check(engine.c.hitlane_ui_push_host_hit(scene, abi.Device.numberOf(device, "device"), number, at, node ?? 0n, engine.error));
  }

  /**
   * Pushes `inputs`, runs a frame on the committed scene at `time` in seconds, and returns its events in order. Call it
   * in every frame, with input or without: hover follows the scene, and held keys repeat. If it throws, what has been
   * pushed stays queued.
   */
  frame(time: number, inputs: readonly Input[] = []): UiEvent[] {
    for (const input of inputs) this.push(input);
    const scene = this.#scene.begin();
    const { engine } = this.#scene;
    engine.check(engine.c.hitlane_ui_frame(scene, time, 0, 0, engine.error));
    const gestures = engine.list(abi.Gesture, (...list) => engine.c.hitlane_ui_gestures(scene, ...list));
    const events = engine.list(abi.Event, (...list) => engine.c.hitlane_ui_events(scene, ...list));
    return events.map((event, index) => Object.assign(event, gestures[index]) as UiEvent);
  }

  /** The selected node, as of the last frame. */
  selection(): NodeId | null {
    const scene = this.#scene.begin();
    const { engine } = this.#scene;
    return engine.get(codec.id, (...out) => engine.c.hitlane_ui_selection(scene, ...out));
  }

  /** A node's state as of the last frame, or null if it was not a selectable then. */
  state(node: NodeId): abi.State | null {
    const scene = this.#scene.begin();
    const { engine } = this.#scene;
    return engine.find(abi.State, (...out) => engine.c.hitlane_ui_state(scene, node, ...out));
  }

  /** The node that a pointer hovers, and whether it is over any graphic, so that the game should ignore it. */
  hovered(device: abi.Device = "mouse", number = 0): { node: NodeId | null; isOverUi: boolean } {
    const scene = this.#scene.begin();
    const { engine } = this.#scene;
    const kind = abi.Device.numberOf(device, "device");
    const node = engine.reserve(codec.id.size);
    const isOverUi = engine.get(codec.bool, (...out) => engine.c.hitlane_ui_device_hovered(scene, kind, number, node, ...out));
    return { node: codec.id.read(engine, node), isOverUi };
  }

  /** Where a direction leads from a selectable. It selects nothing. */
  neighbor(node: NodeId, direction: abi.Direction): NodeId | null {
    const scene = this.#scene.begin();
    const { engine } = this.#scene;
    const way = abi.Direction.numberOf(direction, "direction");
    return engine.get(codec.id, (...out) => engine.c.hitlane_ui_neighbor(scene, node, way, ...out));
  }

  /** Makes a selectable show its state by a tint, or with null not at all. */
  setTint(node: NodeId, tint: Options<abi.Tint> | null): void {
    const { engine } = this.#scene;
    this.#scene.set(engine.c.hitlane_look_set_tint, node, () =>
      tint === null ? 0 : engine.put(abi.Tint, tint, "tint", engine.c.hitlane_tint_default),
    );
  }

  /** Makes a selectable show its state by the sprites of these names. A state without one shows the graphic's own. */
  setSprites(node: NodeId, sprites: Partial<Record<abi.State, string>>): void {
    this.#setNames(this.#scene.engine.c.hitlane_look_set_sprites, node, sprites);
  }

  /** Makes a selectable show its state by the animator's triggers of these names. */
  setTriggers(node: NodeId, triggers: Record<abi.State, string>): void {
    this.#setNames(this.#scene.engine.c.hitlane_look_set_triggers, node, triggers);
  }

  #setNames(set: abi.Exports["hitlane_look_set_sprites"], node: NodeId, names: Partial<Record<abi.State, string>>): void {
    const scene = this.#scene.begin();
    const { engine } = this.#scene;
    for (const state in names) abi.State.numberOf(state as abi.State, "each key");
    const texts = STATES.map((state) => (names[state] === undefined ? 0 : engine.putText(names[state], state)));
    engine.check(set(scene, node, ...(texts as Five), engine.error));
  }

  /** Sets the node whose graphic a selectable tints or swaps the sprite of. Null is the selectable's own. */
  setLookTarget(node: NodeId, target: NodeId | null): void {
    this.#scene.call(this.#scene.engine.c.hitlane_look_set_target, node, target ?? 0n);
  }

  /** What to draw for a `"transition"` event. */
  look({ node, state, instant = false }: { node: NodeId; state: abi.State; instant?: boolean }): Look {
    const scene = this.#scene.begin();
    const { engine } = this.#scene;
    const number = abi.State.numberOf(state, "state");
    return {
      ...engine.get(abi.Look, (...out) => engine.c.hitlane_look_get(scene, node, number, instant ? 1 : 0, ...out)),
      name: engine.listText((...list) => engine.c.hitlane_look_name(scene, node, number, ...list)),
    };
  }

  /** Binds a property to the source with this path, or with null unbinds it. Make a new `BindingTable` after either. */
  bind(node: NodeId, property: abi.Property, path: string | null): void {
    const scene = this.#scene.begin();
    const { engine } = this.#scene;
    engine.needFull("bind");
    const at = path === null ? 0 : engine.putText(path, "path");
    engine.check(engine.c.hitlane_binding_set(scene, node, abi.Property.numberOf(property, "property"), at, engine.error));
  }

  /** The path that a property is bound to. */
  binding(node: NodeId, property: abi.Property): string | null {
    const scene = this.#scene.begin();
    const { engine } = this.#scene;
    engine.needFull("binding");
    const number = abi.Property.numberOf(property, "property");
    try {
      return engine.listText((...list) => engine.c.hitlane_binding_path(scene, node, number, ...list));
    } catch (error) {
      if (error instanceof HitlaneError && error.status === "not_found") return null;
      throw error;
    }
  }
}
