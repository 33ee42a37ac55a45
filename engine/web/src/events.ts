import * as abi from "./abi.js";
import * as codec from "./codec.js";
import type { Options } from "./codec.js";
import type { Engine } from "./engine.js";
import { HitlaneError, invalid } from "./error.js";
import type { Owned } from "./owned.js";
import { type Pointer, rawPointer } from "./pointer.js";

type NodeId = abi.NodeId;

/**
 * One thing that the player or the host did. By default it comes from the left button of pointer 0,
 * which is a mouse unless the input has a `ray` or a `tip`.
 */
export interface Input extends Options<Omit<abi.Input, "kind" | "at">> {
  readonly kind: abi.InputKind;
  readonly at?: Pointer;
}

/** Something that happened to a node. */
export interface UiEvent extends abi.Event {
  node: NodeId;
}

/**
 * Settings to change. The profile is applied first, and `rules` then turns single rules on or off.
 */
export interface Settings extends Options<Omit<abi.UiSettings, "rules">> {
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

/** WebAssembly would take anything else as player 0. */
function wholePlayer(player: number): number {
  if (!Number.isInteger(player)) throw invalid("player", "a whole number");
  return player;
}

function putInputs(engine: Engine, inputs: readonly Input[]): number {
  const raw = inputs.map(({ kind, at, ...rest }) => {
    if ([at, rest.ray, rest.tip].filter(Boolean).length > 1) {
      throw new HitlaneError("invalid", "an input has only one of `at`, `ray` and `tip`");
    }
    const device = rest.device ?? (rest.ray ? "ray" : rest.tip ? "tip" : "mouse");
    // An input must say its kind, so a missing one is refused and not left at the default.
    return { ...rest, device, kind: kind ?? null, at: at && rawPointer(at) };
  });
  return engine.putAll(abi.Input, raw, "input", (out) => engine.c.hitlane_input_default(out, 0));
}

/** The selectables, input and events of one scene. */
export class EventSystem {
  readonly #scene: Owned;

  /** @internal */
  constructor(scene: Owned) {
    this.#scene = scene;
  }

  /** Changes the settings that are given, and keeps the others. */
  configure({ profile, rules = {}, ...changes }: Settings): void {
    const scene = this.#scene.begin();
    const { engine } = this.#scene;
    const { c, error } = engine;
    const named = (on: boolean) => (Object.keys(rules) as abi.UiRule[]).filter((rule) => rules[rule] === on);
    const apply = () => {
      const old = engine.get(abi.UiSettings, (...out) => c.hitlane_ui_get_settings(scene, ...out));
      const bits = (old.rules | bitsOf(abi.UiRule, named(true), "rules")) & ~bitsOf(abi.UiRule, named(false), "rules");
      const at = engine.put(abi.UiSettings, { ...changes, rules: bits >>> 0 }, "settings", (out) =>
        engine.check(c.hitlane_ui_get_settings(scene, out, error)),
      );
      engine.check(c.hitlane_ui_set_settings(scene, at, error));
    };
    const chosen = profile === undefined ? null : abi.Profile.numberOf(profile, "profile");
    // Also before the profile, so that a refused change leaves that alone.
    apply();
    if (chosen === null) return;
    engine.check(c.hitlane_ui_set_profile(scene, chosen, error));
    apply();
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

  /**
   * Passes a node's drags and scrolls that have these headings to the next node up that handles
   * them.
   */
  setDeclines(node: NodeId, headings: readonly abi.Heading[]): void {
    this.#scene.call(this.#scene.engine.c.hitlane_ui_set_declines, node, bitsOf(abi.Heading, headings, "headings"));
  }

  /**
   * Replaces the device's drag threshold where this is the nearest node that handles drags. Null
   * gives it back.
   */
  setDragThreshold(node: NodeId, threshold: number | null): void {
    this.#scene.call(this.#scene.engine.c.hitlane_ui_set_drag_threshold, node, threshold ?? -1);
  }

  /**
   * Passes a mouse's drags with any other button to the next node up. Other pointers count as the
   * left one.
   */
  setDragButtons(node: NodeId, buttons: readonly abi.Button[]): void {
    this.#scene.call(this.#scene.engine.c.hitlane_ui_set_drag_buttons, node, bitsOf(abi.Button, buttons, "buttons"));
  }

  /**
   * Makes a node a focus scope, such as a dialog: while it is the one shown last, keys act only
   * inside it. It holds everyone's keys, or those of one player.
   */
  setScope(node: NodeId, scope: boolean | { readonly player: number }): void {
    const [kind, player] = scope instanceof Object ? (["player", scope.player] as const) : ([scope ? "everyone" : "none", 0] as const);
    this.#scene.call(this.#scene.engine.c.hitlane_ui_set_scope, node, abi.Scope.numberOf(kind, "scope"), wholePlayer(player));
  }

  /**
   * Makes a direction that enters a node from outside select what the player last selected in it.
   */
  setRemembers(node: NodeId, remembers: boolean): void {
    this.#scene.call(this.#scene.engine.c.hitlane_ui_set_remembers, node, remembers ? 1 : 0);
  }

  /** Queues an input for the next frame, as a DOM listener would. */
  push(input: Input): void {
    const scene = this.#scene.begin();
    const { engine } = this.#scene;
    engine.check(engine.c.hitlane_ui_push(scene, putInputs(engine, [input]), engine.error));
  }

  /**
   * Runs a frame of what has been pushed and then `inputs` on the committed scene, at `time` in
   * seconds, and returns its events in order. Call it in every frame, with input or without: hover
   * follows the scene, and held keys repeat. If it throws, none of `inputs` is taken.
   */
  frame(time: number, inputs: readonly Input[] = []): UiEvent[] {
    const scene = this.#scene.begin();
    const { engine } = this.#scene;
    engine.check(engine.c.hitlane_ui_frame(scene, time, putInputs(engine, inputs), inputs.length, engine.error));
    return engine.list(abi.Event, (...list) => engine.c.hitlane_ui_events(scene, ...list)) as UiEvent[];
  }

  /** The node that a player has selected, as of the last frame. */
  selection(player = 0): NodeId | null {
    const scene = this.#scene.begin();
    const { engine } = this.#scene;
    return engine.get(codec.id, (...out) => engine.c.hitlane_ui_selection(scene, wholePlayer(player), ...out));
  }

  /** A node's state as of the last frame, or null if it was not a selectable then. */
  state(node: NodeId): abi.State | null {
    const scene = this.#scene.begin();
    const { engine } = this.#scene;
    return engine.find(abi.State, (...out) => engine.c.hitlane_ui_state(scene, node, ...out));
  }

  /**
   * The node that a pointer hovers, and whether it is over any graphic, so that the game should
   * ignore it.
   */
  hovered(device: abi.Device = "mouse", pointer = 0): { node: NodeId | null; isOverUi: boolean } {
    const scene = this.#scene.begin();
    const { engine } = this.#scene;
    const kind = abi.Device.numberOf(device, "device");
    const node = engine.reserve(codec.id.size);
    const isOverUi = engine.get(codec.bool, (...out) => engine.c.hitlane_ui_device_hovered(scene, kind, pointer, node, ...out));
    return { node: codec.id.read(engine, node), isOverUi };
  }

  /** What a pointer hit in the last frame and where, so that a laser or a cursor can end on it. */
  hit(device: abi.Device = "mouse", pointer = 0): abi.PointerHit | null {
    const scene = this.#scene.begin();
    const { engine } = this.#scene;
    const kind = abi.Device.numberOf(device, "device");
    return engine.find(abi.PointerHit, (...out) => engine.c.hitlane_ui_device_hit(scene, kind, pointer, ...out));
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

  /**
   * Makes a selectable show its state by the sprites of these names. A state without one shows the
   * graphic's own.
   */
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

  /**
   * Sets the node whose graphic a selectable tints or swaps the sprite of. Null is the selectable's
   * own.
   */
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

  /**
   * Binds a property to the source with this path, or with null unbinds it. Make a new
   * `BindingTable` after either.
   */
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
