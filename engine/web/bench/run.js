// Usage: run.js [sizes] [calls] [pixi] [konva]
// Measures the downloads, calls from Node, and each adapter against its rivals in headless
// Chromium.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { init, Scene } from "hitlane";

import { startBrowser } from "../scripts/browser.js";

const ROUNDS = 40;
/**
 * The tenth percentile, which leaves out the rounds that were interrupted or not yet optimised.
 * @type {(times: number[]) => number}
 */
const typical = (times) => times.sort((a, b) => a - b)[Math.floor(times.length / 10)];
/** @type {(cells: unknown[]) => void} */
const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);

function sizes() {
  printRow(["import", "gzipped script", "gzipped module beside it"]);
  for (const [entry, module] of [["pixi/index"], ["konva/index"], ["lite", "hitlane-lite"], ["index", "hitlane"]]) {
    const options = { entryPoints: [`dist/${entry}.js`], external: ["pixi.js"], bundle: true, minify: true };
    const script = buildSync({ ...options, format: "esm", write: false }).outputFiles[0].contents;
    const files = module ? [script, readFileSync(`dist/${module}.wasm`)] : [script];
    printRow([entry, ...files.map((bytes) => gzipSync(bytes, { level: 9 }).length)]);
  }
}

async function calls() {
  await init();
  const scene = new Scene(1920, 1080);
  const root = scene.add({});
  const scatter = () => [1920 * Math.random(), 1080 * Math.random()];
  const nodes = BigUint64Array.from({ length: 10_000 }, () => scene.add({ position: scatter(), size: [24, 24], graphic: {} }, root));
  const points = Array.from({ length: 10_000 }, scatter);
  const flat = Float32Array.from(points.flat());
  const extents = new Float32Array(flat.length).fill(24);
  const tops = new BigUint64Array(points.length);
  scene.commit();
  // Each returns the number of pointers or nodes that it has dealt with.
  const timed = {
    top: () => points.slice(0, 1000).map((point) => scene.top(point)).length,
    topIds: () => scene.topIds(flat, tops).length,
    "addAll and commit": () => {
      const fresh = new Scene(1920, 1080);
      fresh.addAll({ positions: flat, sizes: extents }, fresh.add({}));
      fresh.commit();
      fresh.dispose();
      return nodes.length;
    },
    "setPositions and commit": () => {
      flat.forEach((value, index) => (flat[index] = value + 0.25));
      scene.setPositions(nodes, flat);
      scene.commit();
      return nodes.length;
    },
  };
  for (const [name, call] of Object.entries(timed)) {
    const times = Array.from({ length: 5 * ROUNDS }, () => {
      const start = performance.now();
      const count = call();
      return (1e6 * (performance.now() - start)) / count;
    });
    console.log(`Node, 10,000 rects, ${name}: ${typical(times).toFixed(0)} ns each`);
  }
}

/**
 * Times each side of a workload in turns, and prints a row with the last side's gain over the
 * others.
 * @type {(library: string, names: string[], workloads: [name: string, workload: object][]) =>
 * Promise<void>}
 */
async function race(library, names, workloads) {
  const browser = await startBrowser();
  printRow([library, ...names, ...names.slice(0, -1).map((name) => `gain over ${name}`)]);
  for (const [label, workload] of workloads) {
    if (!label.match(process.env.ONLY ?? "")) continue;
    const sides = [];
    for (const name of names) {
      const page = await browser.open("/scripts/blank.html");
      const prepared = `import("/bench/${library}.js").then(({ prepare }) => prepare("${name}", ${JSON.stringify(workload)}))`;
      const hovers = Number(await page.evaluate(`${prepared}.then((side) => (globalThis.side = side).hovers)`));
      sides.push({ page, hovers, times: /** @type {number[]} */ ([]) });
    }
    for (const { hovers } of sides) assert.ok(hovers > 5 && hovers === sides[0].hovers, "all sides must hover the same");
    for (let round = 0; round < ROUNDS; round++) {
      for (const { page, times } of sides) times.push(await page.evaluate("side.time()"));
    }
    const times = sides.map(({ times }) => typical(times));
    const gains = times.slice(0, -1).map((time) => `${(time / times[times.length - 1]).toFixed(1)}x`);
    printRow([label, ...times.map((time) => `${Math.round(time).toLocaleString("en")} µs`), ...gains]);
    for (const { page } of sides) await page.close();
  }
  await browser.close();
  assert.deepEqual(browser.faults, []);
}

const MAP = { count: 20_000, pans: true, globalMove: false };
const SPRITES = { count: 20_000, moving: 0.01, globalMove: false };
/** @type {Record<string, () => unknown>} */
const PARTS = {
  sizes,
  calls,
  pixi: () =>
    race("pixi", ["stock", "loop", "hitlane"], [
      ["pan and zoom", MAP],
      ["pan and zoom, the hit test without the dispatch", { ...MAP, isAlone: true }],
      ["pan and zoom, global moves on", { ...MAP, globalMove: true }],
      ["pan and zoom a render group", { ...MAP, isRenderGroup: true }],
      ["pan and zoom, a rect or circle `hitArea` on a tenth", { ...MAP, everyNth: 10 }],
      ["pan and zoom, one on each", { ...MAP, everyNth: 1 }],
      ["pan and zoom, a polygon of its own on each", { ...MAP, everyNth: 1, areas: "hexagons" }],
      ["the same, global moves on", { ...MAP, everyNth: 1, areas: "hexagons", globalMove: true }],
      ["1% moving", SPRITES],
      ["1% of 100,000 moving", { ...SPRITES, count: 100_000 }],
      ["all moving", { ...SPRITES, moving: 1 }],
      ["1% of 100 moving", { ...SPRITES, count: 100 }],
    ]),
  konva: () => race("konva", ["stock", "hitlane"], ["rects", "mixed", "sceneFunc"].map((kind) => [kind, { kind, count: 10_000 }])),
};
for (const part of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
  assert.ok(Object.hasOwn(PARTS, part), `${part} is none of ${Object.keys(PARTS).join(", ")}`);
  await PARTS[part]();
  console.log();
}
