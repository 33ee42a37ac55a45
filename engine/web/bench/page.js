// One side of the PixiJS benchmark. Each side has a page of its own, so stock PixiJS runs without hitlane's hooks.

import { Application, Sprite, Texture, Ticker, updateRenderGroupTransforms } from "pixi.js";

const [WIDTH, HEIGHT] = [1280, 720];

/** @typedef {{ count: number, moving: number, globalMove: boolean, withHitlane: boolean }} Workload */

/**
 * Builds the scene. The result's `time` runs frames for a few milliseconds, and gives the microseconds that one takes.
 * @param {Workload} workload
 */
export async function prepare({ count, moving, globalMove, withHitlane }) {
  const app = new Application();
  await app.init({ width: WIDTH, height: HEIGHT, autoStart: false, eventFeatures: { globalMove } });
  Ticker.system.stop();
  document.body.append(app.canvas);
  if (withHitlane) await (await import("hitlane/pixi")).useHitlane(app);

  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  let hovers = 0;
  const side = Math.sqrt((WIDTH * HEIGHT) / count);
  const sprites = Array.from({ length: count }, () => {
    const sprite = new Sprite({ texture: Texture.WHITE, anchor: 0.5, eventMode: "static", rotation: random() });
    sprite.setSize(side * (0.5 + random()));
    sprite.position.set(random() * WIDTH, random() * HEIGHT);
    return app.stage.addChild(sprite.on("pointerover", () => hovers++));
  });
  app.render();

  let next = 0;
  function frame() {
    for (let moved = 0; moved < count * moving; moved++) {
      const sprite = sprites[next++ % count];
      sprite.position.set((sprite.x + 3 * random()) % WIDTH, (sprite.y + 3 * random()) % HEIGHT);
    }
    // The part of rendering that hitlane hooks. Drawing is the same on both sides, and is left out.
    updateRenderGroupTransforms(app.stage.renderGroup, true);
    const at = { clientX: random() * WIDTH, clientY: random() * HEIGHT };
    app.canvas.dispatchEvent(new PointerEvent("pointermove", { ...at, pointerType: "mouse", bubbles: true }));
  }

  for (let warm = 0; warm < 300; warm++) frame();
  return {
    /** Both sides must agree on this. */
    hovers,
    time() {
      const start = performance.now();
      let frames = 0;
      for (; performance.now() - start < 3; frames += 8) for (let each = 0; each < 8; each++) frame();
      return (1000 * (performance.now() - start)) / frames;
    },
  };
}
