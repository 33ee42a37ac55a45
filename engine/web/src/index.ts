import { inPackage, loadOnce, type ModuleSource } from "./engine.js";

export * from "./api.js";
export { type BindingSource, BindingTable, type BindingValue } from "./bindings.js";
export { Feed, RecordFlag, type RecordHit, type Records, topRecords } from "./feed.js";
export { Path, type PathOptions } from "./path.js";
export { Snapshot } from "./snapshot.js";

/**
 * Loads the WebAssembly module, from beside this file unless you say otherwise. Later calls do
 * nothing more.
 */
export function init(source: ModuleSource = inPackage(new URL("./hitlane.wasm", import.meta.url))): Promise<void> {
  return loadOnce("full", source);
}
