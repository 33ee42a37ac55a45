// Measures the downloads, times calls from Node, then frames of stock PixiJS and of hitlane/pixi in headless Chromium, in turns.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { init, Scene } from "hitlane";

import { startBrowser } from "../scripts/browser.js";

const ROUNDS = 200;
/**
 * The tenth percentile, which leaves out the rounds that were interrupted or not yet optimised.
 * @type {(times: number[]) => number}
 */
const typical = (times) => times.sort((a, b) => a - b)[Math.floor(times.length / 10)];

for (const [entry, module] of [["lite", "hitlane-lite"], ["index", "hitlane"]]) {
  const { outputFiles } = buildSync({ entryPoints: [`dist/${entry}.js`], bundle: true, minify: true, format: "esm", write: false });
  const [wasm, script] = [readFileSync(`dist/${module}.wasm`), outputFiles[0].contents].map((bytes) => gzipSync(bytes, { level: 9 }).length);
  const target = entry === "lite" ? "; the target is 200,000" : "";
  console.log(`${module}, gzipped: ${wasm} bytes of WebAssembly and ${script} of minified script, ${wasm + script} in all${target}`);
}

await init();
const scene = new Scene(1920, 1080);
const root = scene.add({});
const scatter = () => [1920 * Math.random(), 1080 * Math.random()];
const nodes = BigUint64Array.from({ length: 10_000 }, () => scene.add({ position: scatter(), size: [24, 24], graphic: {} }, root));
const points = Array.from({ length: 10_000 }, scatter);
const flat = Float32Array.from(points.flat());
const tops = new BigUint64Array(points.length);
scene.commit();
// Each returns the number of pointers or nodes that it has dealt with.
const calls = {
  top: () => points.slice(0, 1000).map((point) => scene.top(point)).length,
  topIds: () => scene.topIds(flat, tops).length,
  "setPositions and commit": () => {
    flat.forEach((value, index) => (flat[index] = value + 0.25));
    scene.setPositions(nodes, flat);
    scene.commit();
    return nodes.length;
  },
};
for (const [name, call] of Object.entries(calls)) {
  const times = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    const count = call();
    return (1e6 * (performance.now() - start)) / count;
  });
  console.log(`Node, 10,000 rects, ${name}: ${typical(times).toFixed(0)} ns each`);
}

const browser = await startBrowser();
console.log("\n| sprites | moving | global move events | stock | hitlane | speed-up |");
for (const [count, moving, globalMove] of /** @type {const} */ ([
  [100, 0.01, true],
  [100, 0.01, false],
  [10_000, 0.01, true],
  [10_000, 0.01, false],
  [10_000, 1, true],
  [10_000, 1, false],
])) {
  const sides = [];
  for (const withHitlane of [false, true]) {
    const page = await browser.open("/scripts/blank.html");
    const workload = JSON.stringify({ count, moving, globalMove, withHitlane });
    const hovers = await page.evaluate(`import("/bench/page.js").then(async ({ prepare }) => (globalThis.side = await prepare(${workload})).hovers)`);
    sides.push({ page, hovers, times: /** @type {number[]} */ ([]) });
  }
  assert.ok(Number(sides[0].hovers) > 50 && sides[0].hovers === sides[1].hovers, "both sides must hover the same");
  for (let round = 0; round < (moving < 1 ? 2 * ROUNDS : ROUNDS / 4); round++) {
    for (const { page, times } of sides) times.push(await page.evaluate("side.time()"));
  }
  const [stock, own] = sides.map(({ times }) => typical(times));
  const cells = [count, `${100 * moving}%`, globalMove ? "on" : "off", `${stock.toFixed(1)} µs`, `${own.toFixed(1)} µs`];
  console.log(`| ${cells.join(" | ")} | ${(stock / own).toFixed(2)}x |`);
  for (const { page } of sides) await page.close();
}
await browser.close();
assert.deepEqual(browser.faults, []);
