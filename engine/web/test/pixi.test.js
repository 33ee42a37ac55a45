// hitlane/pixi against stock PixiJS in headless Chromium, and the demo.

import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";

import { startBrowser } from "../scripts/browser.js";

const SEEDS = Number(process.env.SEEDS ?? 12);
/** Without a GPU it draws much faster than WebGL, which the other tests use. */
const CANVAS = { preference: "canvas" };
const browser = await startBrowser();
afterEach(() => assert.deepEqual(browser.faults.splice(0), []));
after(() => browser.close());

/** A page with the globals PIXI, World, app and hitlane. */
async function openApp(withHitlane, options = {}, device = {}) {
  const page = await browser.open("/scripts/blank.html", { viewport: { width: 500, height: 500 }, ...device });
  await page.evaluate(
    async ([withHitlane, options]) => {
      const { World, makeApp } = await import("/test/generated.js");
      Object.assign(globalThis, { PIXI: await import("pixi.js"), World }, await makeApp(withHitlane, options));
    },
    [withHitlane, options],
  );
  return page;
}
/* global PIXI, World, app, hitlane, world */

for (const [name, options, device] of [
  ["with global move events", CANVAS, {}],
  ["without them, at twice the resolution", { ...CANVAS, eventFeatures: { globalMove: false }, resolution: 2, autoDensity: true }, { hasTouch: true }],
]) {
  test(`a real mouse gives the same events ${name}`, async () => {
    const pages = [await openApp(false, options, device), await openApp(true, options, device)];
    const logs = await Promise.all(
      pages.map(async (page) => {
        const log = [];
        for (const seed of [1, 6]) {
          await page.evaluate((seed) => void (globalThis.world = new World(app, seed)), seed);
          for (let step = 0; step < 30; step++) {
            // Some lie off the canvas.
            const [x, y] = await page.evaluate(() => [world.edit(), world.random(0, 440), world.random(0, 440)].slice(1));
            await page.mouse.move(x, y);
            if (step % 5 === 0) await page.mouse.click(x, y, { button: step % 2 ? "right" : "left" });
            if (step % 5 === 1) await page.mouse.down();
            if (step % 5 === 3) await page.mouse.up();
            if (step % 5 === 4 && device.hasTouch) await page.touchscreen.tap(y, x);
          }
          log.push(...(await page.evaluate(() => world.log)));
        }
        await page.close();
        return log;
      }),
    );
    assert.deepEqual(logs[1], logs[0]);
    const kinds = new Set(logs[0].map((line) => line.split(" ")[0]));
    for (const kind of ["pointerover", "pointerleave", "click", "rightclick", "pointerupoutside", device.hasTouch ? "tap" : "global"]) {
      assert.ok(kinds.has(kind), `the script must cause ${kind}`);
    }
  });
}

test("every target is the same through many edits, and explain agrees", async () => {
  const page = await openApp(true, { resolution: 0.1 });
  for (let seed = 1; seed <= SEEDS; seed++) {
    const { wrong, hits, ownTests, stockTests } = await page.evaluate((seed) => {
      const world = new World(app, seed);
      const [own, stock] = [app.renderer.events.rootBoundary, new PIXI.EventBoundary(app.stage)];
      own.rootTarget = app.stage;
      const result = { wrong: [], hits: 0, ownTests: 0, stockTests: 0 };
      const ask = (boundary, counter, x, y, isMove) => {
        boundary.hitPruneFn = (...args) => (result[counter]++, PIXI.EventBoundary.prototype.hitPruneFn.apply(boundary, args));
        Object.assign(boundary, { _isPointerMoveEvent: isMove, _hitElements: [], _allInteractiveElements: [] });
        const target = boundary.hitTest(x, y) ?? boundary._hitElements[0];
        boundary._isPointerMoveEvent = false;
        return target;
      };
      for (let step = 0; step < 25; step++) {
        world.edit();
        for (let count = 0; count < 200; count++) {
          const [x, y, isMove] = [world.random(-60, 460), world.random(-60, 460), count % 2 === 1];
          const [got, expected] = [ask(own, "ownTests", x, y, isMove), ask(stock, "stockTests", x, y, isMove)];
          if (got !== expected) result.wrong.push(`step ${step} at ${x}, ${y}: ${got?.label}, not ${expected?.label}`);
          if (expected) result.hits++;
          if (count > 0) continue;
          const { ownTests } = result;
          for (const node of world.all()) {
            if ((hitlane.explain(node, x, y).length === 0) !== (node === expected)) result.wrong.push(`explain ${node.label}`);
          }
          result.ownTests = ownTests;
        }
      }
      return result;
    }, seed);
    assert.deepEqual(wrong.slice(0, 3), [], `seed ${seed}`);
    assert.ok(hits > 500, `seed ${seed} has only ${hits} hits`);
    assert.ok(ownTests < stockTests / 2, `seed ${seed}: hitlane must spare PixiJS most of its tests`);
  }
  await page.close();
});

test("it can be installed late and turned off, and says why a sprite is missed", async () => {
  const page = await openApp(false);
  const results = await page.evaluate(async () => {
    const square = (label, more) => new PIXI.Sprite({ texture: PIXI.Texture.WHITE, width: 50, height: 50, eventMode: "static", label, ...more });
    const panel = app.stage.addChild(new PIXI.Container({ label: "panel" }));
    const [under, over] = [panel.addChild(square("under")), panel.addChild(square("over", { hitArea: new PIXI.Rectangle(0, 0, 1, 1) }))];
    app.render();
    const hitlane = await (await import("hitlane/pixi")).useHitlane(app);
    const why = (x) => hitlane.explain(under, x, 5).map(({ rule, container }) => `${rule} ${container.label}`).join();
    const results = [why(5), why(60)];
    over.hitArea.x = 1;
    results.push(why(5));
    hitlane.enabled = false;
    panel.interactiveChildren = false;
    hitlane.enabled = true;
    results.push(why(5));
    Object.assign(panel, { interactiveChildren: true, mask: square("mask", { x: 200 }), visible: false });
    panel.mask.containsPoint = () => false;
    results.push(why(5));
    Object.assign(panel, { mask: null, visible: true });

    const paused = [PIXI.EventsTicker.pauseUpdate];
    under.eventMode = "dynamic";
    app.renderer.events.rootBoundary.hitTest(300, 300);
    paused.push(PIXI.EventsTicker.pauseUpdate);
    under.containsPoint = () => true;
    hitlane.refresh();
    results.push(why(300));
    under.removeFromParent();
    return [...results, why(5), paused.join()];
  });
  assert.deepEqual(results, [
    "covered over",
    "outside_shape under",
    "",
    "interactive_children panel",
    "hidden panel,masked panel",
    "",
    "detached under",
    "true,false",
  ]);
  await page.close();
});

test("the demo times both hit tests and explains a click", async () => {
  const page = await browser.open("/demo/", { viewport: { width: 1100, height: 560 } });
  await page.waitForFunction(() => /^[1-9]/.test(document.getElementById("stock-cost").value));
  for (const engine of ["stock", "hitlane"]) {
    await page.selectOption("#count", "100");
    await page.check(`#use-${engine}`);
    await page.mouse.click(370, 102);
    assert.match(await page.textContent("#why"), /button 2 does not: panel 2 has interactiveChildren off/);
    await page.mouse.click(606, 102);
    assert.match(await page.textContent("#why"), /button 2 takes the click/);
  }
  await page.close();
});
