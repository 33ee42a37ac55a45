// Run by .ci/web.sh in a new project that has the tarball installed: the manual's examples for
// browsers, under the dev server and the build of Vite 7 and 8.

import assert from "node:assert/strict";
import { readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { fileURLToPath } from "node:url";

import { startBrowser } from "../scripts/browser.js";

const browser = await startBrowser();
afterEach(() => assert.deepEqual(browser.faults.splice(0), []));
after(() => browser.close());

for (const name of ["pixi.js", "konva", "three"]) symlinkSync(fileURLToPath(new URL(`../node_modules/${name}`, import.meta.url)), `node_modules/${name}`);

// Each logs "play" for a click at (60, 60).
const input = readdirSync("manual/js-browser").filter((name) => name.endsWith(".js")).map((name) => {
  writeFileSync(`${name}.html`, `<!doctype html><body style="margin: 0"><script type="module" src="/manual/js-browser/${name}"></script>`);
  return `${name}.html`;
});

for (const version of ["vite7", "vite"]) {
  const vite = await import(version);
  const place = { host: "127.0.0.1", port: 0 };
  const config = { logLevel: "error", optimizeDeps: { force: true }, build: { minify: false, rollupOptions: { input } }, server: place, preview: place };
  const starts = {
    "dev server": async () => (await vite.createServer(config)).listen(),
    build: async () => (await vite.build(config), vite.preview(config)),
  };
  for (const [kind, start] of Object.entries(starts)) {
    test(`every page takes a click under the ${kind} of Vite ${vite.version}`, async (context) => {
      const server = await start();
      context.after(() => server.close());
      for (const name of input) {
        const page = await browser.open(new URL(name, server.resolvedUrls.local[0]).href, { viewport: { width: 400, height: 300 } });
        await Promise.race([page.waitForSelector("canvas"), page.waitForEvent("pageerror")]);
        assert.deepEqual(browser.faults, [], name);
        const logged = page.waitForEvent("console", { predicate: (message) => message.type() === "log", timeout: 20_000 });
        await page.mouse.click(60, 60);
        assert.equal((await logged).text(), "play", name);
        await page.close();
      }
    });
  }
}
