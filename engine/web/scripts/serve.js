import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
};

/**
 * Serves the package's folder to this machine alone.
 * @param {number} port 0 takes any that is free.
 * @returns {Promise<{ origin: string, close(): void }>}
 */
export function serve(port) {
  const server = createServer(async (request, response) => {
    // Parsing it as a URL resolves every "..", so the path stays in the folder.
    const path = URL.canParse(request.url ?? "", "http://host") ? new URL(request.url ?? "", "http://host").pathname : "";
    const file = new URL(`..${path.endsWith("/") ? `${path}index.html` : path}`, import.meta.url);
    const body = await readFile(file).catch(() => null);
    response.writeHead(body ? 200 : 404, {
      "Content-Type": TYPES[extname(file.pathname)] ?? "text/plain",
      // With these, performance.now() is good to 5 µs and not 100.
      "Cross-Origin-Opener-Policy": "same-origin",
      "Cross-Origin-Embedder-Policy": "require-corp",
    });
    response.end(body);
  });
  return new Promise((resolve, reject) => {
    server.once("error", reject).listen(port, "127.0.0.1", () => {
      const address = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({ origin: `http://127.0.0.1:${address.port}`, close: () => server.close() });
    });
  });
}
