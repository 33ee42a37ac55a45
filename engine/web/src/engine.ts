// An instance of the WebAssembly module, and the plumbing of a call to it.

import * as abi from "./abi.js";
import { type Codec, type Memory, type Options, u32 } from "./codec.js";
import { HitlaneError, invalid } from "./error.js";

interface Exports extends abi.Exports {
  memory: WebAssembly.Memory;
  js_alloc(size: number): number;
  js_free(block: number, size: number): void;
  js_filter(): number;
  js_is_target(): number;
  js_release(): number;
}

/** The module, its bytes, or where to get them. */
export type ModuleSource = URL | string | BufferSource | WebAssembly.Module;

/** A C function that writes a list by the header's rule for buffers. */
type Lister = (items: number, capacity: number, count: number, error: number) => number;

const SMALLEST_BLOCK = 1 << 16;
/** A larger block, as for a scene file, is given back after its call. */
const LARGEST_KEPT_BLOCK = 1 << 24;
const TOO_SMALL = abi.Status.numberOf("buffer_too_small", "status");
const NOT_FOUND = abi.Status.numberOf("not_found", "status");

/** @internal */
export class Engine implements Memory {
  readonly c: Exports;
  /** The last argument of every call. */
  readonly error: number;
  /** JavaScript has one thread, so every scene shares one query. */
  readonly query: number;
  /** The filters that the module holds, by their context. */
  readonly filters = new Map<number, (candidate: abi.Candidate) => boolean>();
  nextFilter = 1;
  isTarget: ((node: bigint, user: number) => boolean) | undefined;

  #bytes: Uint8Array;
  #data: DataView;
  /** Arguments are bump-allocated in the last block, and last until the next `begin`. */
  #blocks: { at: number; size: number }[] = [];
  #next = 0;
  #end = 0;
  /** Frees the objects that were made as arguments. */
  #temporaries: (() => void)[] = [];
  #inCallback = false;
  /** What a callback threw. It cannot unwind through the module, so it is thrown after the call. */
  #thrown: { value: unknown } | undefined;

  constructor(instance: WebAssembly.Instance) {
    this.c = instance.exports as unknown as Exports;
    this.#bytes = new Uint8Array(this.c.memory.buffer);
    this.#data = new DataView(this.c.memory.buffer);
    this.error = this.c.js_alloc(abi.Error.size);
    this.query = this.c.hitlane_query_new();
  }

  static async load(source: ModuleSource): Promise<Engine> {
    const host = {
      filter: (candidate: number, context: number) =>
        engine.#callBack(() => engine.filters.get(context)?.(abi.Candidate.read(engine, candidate >>> 0))),
      is_target: (node: bigint, user: bigint) =>
        engine.#callBack(() => engine.isTarget?.(BigInt.asUintN(64, node), user >> 53n ? NaN : Number(user))),
      release: (context: number) => engine.filters.delete(context),
    };
    const engine: Engine = new Engine(await WebAssembly.instantiate(await compile(source), { host }));
    return engine;
  }

  get isLite(): boolean {
    return !("hitlane_scene_read" in this.c);
  }

  get bytes(): Uint8Array {
    // Growing the memory detaches the old buffer, which empties its views.
    if (this.#bytes.length === 0) this.#follow();
    return this.#bytes;
  }

  get data(): DataView {
    if (this.#bytes.length === 0) this.#follow();
    return this.#data;
  }

  #follow(): void {
    this.#bytes = new Uint8Array(this.c.memory.buffer);
    this.#data = new DataView(this.c.memory.buffer);
  }

  #callBack(ask: () => unknown): number {
    this.#inCallback = true;
    try {
      return ask() ? 1 : 0;
    } catch (value) {
      this.#thrown ??= { value };
      return 0;
    } finally {
      this.#inCallback = false;
    }
  }

  /** Starts a call, and lets go of the arguments of the last. */
  begin(): void {
    if (this.#inCallback) throw new HitlaneError("invalid", "a filter cannot call hitlane");
    while (this.#temporaries.length > 0) this.#temporaries.pop()?.();
    const blocks = this.#blocks;
    while (blocks.length > 1 || (blocks.length === 1 && blocks[0].size > LARGEST_KEPT_BLOCK)) {
      this.c.js_free(blocks[0].at, blocks[0].size);
      blocks.shift();
    }
    this.#next = blocks.length === 0 ? 0 : blocks[0].at;
    this.#end = blocks.length === 0 ? 0 : blocks[0].at + blocks[0].size;
  }

  /** Keeps an object until the next `begin`, and gives its address back. */
  freeLater(address: number, free: (address: number) => void): number {
    this.#temporaries.push(() => free(address));
    return address;
  }

  /** Room for an argument or a result, aligned to 8 and not cleared. */
  reserve(size: number): number {
    const padded = Math.ceil(size / 8) * 8;
    if (this.#next + padded > this.#end) {
      const last = Math.min(this.#blocks.at(-1)?.size ?? 0, LARGEST_KEPT_BLOCK / 2);
      const blockSize = Math.max(padded, 2 * last, SMALLEST_BLOCK);
      const at = blockSize < 2 ** 31 ? this.c.js_alloc(blockSize) >>> 0 : 0;
      if (at === 0) throw new HitlaneError("limit", `WebAssembly has no room for ${size} more bytes`);
      this.#blocks.push({ at, size: blockSize });
      this.#next = at;
      this.#end = at + blockSize;
    }
    this.#next += padded;
    return this.#next - padded;
  }

  /**
   * Writes structs one after another, each over what `setDefaults` puts there, or else over zeros.
   */
  putAll<T>(codec: Codec<T>, values: ArrayLike<Options<T>>, name: string, setDefaults?: (at: number) => void): number {
    const start = this.reserve(values.length * codec.size);
    this.bytes.fill(0, start, start + values.length * codec.size);
    for (let index = 0; index < values.length; index++) {
      setDefaults?.(start + index * codec.size);
      codec.write(this, start + index * codec.size, values[index], name);
    }
    return start;
  }

  put<T>(codec: Codec<T>, value: Options<T>, name: string, setDefaults?: (at: number) => void): number {
    return this.putAll(codec, [value], name, setDefaults);
  }

  /** Copies numbers in, converted to `Type`'s. There must be `count` of them. */
  putArray<Item>(
    Type: {
      new (buffer: ArrayBuffer, at: number, length: number): { set(items: ArrayLike<Item>): void };
      BYTES_PER_ELEMENT: number;
    },
    items: ArrayLike<Item>,
    name: string,
    count: number,
  ): number {
    if (!Number.isInteger(items?.length)) throw invalid(name, "an array");
    if (items.length !== count) throw invalid(name, `${count} long, not ${items.length}`);
    const at = this.reserve(count * Type.BYTES_PER_ELEMENT);
    new Type(this.bytes.buffer as ArrayBuffer, at, count).set(items);
    return at;
  }

  putText(text: string, name: string): number {
    if (typeof text !== "string" || text.includes("\0")) throw invalid(name, "a string without U+0000");
    const bytes = new TextEncoder().encode(`${text}\0`);
    return this.putArray(Uint8Array, bytes, name, bytes.length);
  }

  readText(at: number): string {
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(this.bytes.subarray(at, this.bytes.indexOf(0, at)));
  }

  /** Throws unless a call went well. */
  check(status: number): void {
    const thrown = this.#thrown;
    if (thrown) {
      this.#thrown = undefined;
      throw thrown.value;
    }
    if (status !== 0) {
      throw new HitlaneError(abi.Status.nameOf(status), this.readText(this.error + abi.Error.fields.message.offset));
    }
  }

  /** Makes a call that writes one value. */
  get<T>(codec: Codec<T>, call: (out: number, error: number) => number): T {
    const out = this.reserve(codec.size);
    this.check(call(out, this.error));
    return codec.read(this, out);
  }

  /** The same, with null if there is no such value. */
  find<T>(codec: Codec<T>, call: (out: number, error: number) => number): T | null {
    const out = this.reserve(codec.size);
    const status = call(out, this.error);
    if (status === NOT_FOUND) return null;
    this.check(status);
    return codec.read(this, out);
  }

  /** Makes a call that writes a list, and again if the list is longer than `guess`. */
  fill(itemSize: number, call: Lister, guess = 64): { at: number; count: number } {
    const countAt = this.reserve(u32.size);
    let at = this.reserve(guess * itemSize);
    let status = call(at, guess, countAt, this.error);
    if (status === TOO_SMALL) {
      const needed = u32.read(this, countAt);
      at = this.reserve(needed * itemSize);
      status = call(at, needed, countAt, this.error);
    }
    this.check(status);
    return { at, count: u32.read(this, countAt) };
  }

  list<T>(codec: Codec<T>, call: Lister): T[] {
    const { at, count } = this.fill(codec.size, call);
    return this.readAll(codec, at, count);
  }

  readAll<T>(codec: Codec<T>, at: number, count: number): T[] {
    const items = [];
    for (let index = 0; index < count; index++) items.push(codec.read(this, at + index * codec.size));
    return items;
  }

  listIds(call: Lister): BigUint64Array {
    const { at, count } = this.fill(8, call);
    return new BigUint64Array(this.bytes.buffer, at, count).slice();
  }

  listBytes(call: Lister): Uint8Array<ArrayBuffer> {
    const { at, count } = this.fill(1, call);
    return this.bytes.slice(at, at + count);
  }

  listText(call: Lister): string {
    return this.readText(this.fill(1, call).at);
  }

  /** Throws if this is the lite module, which lacks `what`. */
  needFull(what: string): void {
    if (this.isLite) throw new HitlaneError("invalid", `${what} is not in hitlane/lite: call the init() of "hitlane"`);
  }
}

async function compile(source: ModuleSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source !== "string" && !(source instanceof URL)) return WebAssembly.compile(source);
  // Node cannot fetch a file. Asking for its module this way keeps bundlers from looking for it.
  const files = String(source).startsWith("file:") && globalThis.process?.getBuiltinModule("node:fs/promises");
  if (files) return WebAssembly.compile(await files.readFile(new URL(source)));
  const response = await fetch(source);
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (response.ok && String.fromCharCode(...bytes.subarray(0, 4)) === "\0asm") return WebAssembly.compile(bytes);
  // Many servers answer a request for a missing file with the app's page.
  const got = response.ok ? `${response.headers.get("content-type") ?? "something else"}, not WebAssembly` : `the status ${response.status}`;
  throw new HitlaneError(
    "io",
    `${source} gave ${got}. Pass init() the URL at which the module is served. With Vite, import it from ` +
      `"hitlane/hitlane.wasm?url" (or "hitlane/hitlane-lite.wasm?url"), or add "hitlane" to optimizeDeps.exclude`,
  );
}

/**
 * @internal Vite 7's dev server copies the script to a cache, and leaves the module in the package.
 */
export function inPackage(url: URL): string {
  return url.href.replace("/node_modules/.vite/deps/", "/node_modules/hitlane/dist/");
}

let current: Engine | undefined;
const loads: { full?: Promise<void>; lite?: Promise<void> } = {};

/** @internal Loads a module for new scenes, unless one that can do as much has been asked for. */
export function loadOnce(kind: "full" | "lite", source: ModuleSource): Promise<void> {
  return (loads[kind] ??=
    loads.full ??
    Engine.load(source).then(
      (engine) => {
        if (!current || !engine.isLite) current = engine;
      },
      (error) => {
        // So that a failed download can be tried again.
        if (loads.lite === loads[kind]) delete loads.lite;
        delete loads[kind];
        throw error;
      },
    ));
}

/** @internal */
export function currentEngine(): Engine {
  if (!current) throw new HitlaneError("invalid", "hitlane is not loaded: await init() first");
  current.begin();
  return current;
}
