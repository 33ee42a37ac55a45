// Builds dist/: three WebAssembly modules, and the TypeScript. It needs stable Rust with the target
// wasm32-unknown-unknown.

import { execFile, execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const WASM = "wasm32-unknown-unknown";
const TARGET_DIR = "../../target/wasm";
const CARGO_FLAGS = ["--locked", "--target-dir", TARGET_DIR];
const NOT_IN_LITE = /_scene_(read|write_|bake|shrink)|_node_(find|name|set_name)|_(explain|binding|snapshot|feed|path)_|_query_(lasso|marquee|reach|touch|top_records)|_hits_with|_blockers/;

/**
 * Returns what a command prints. Its progress and its errors go to the terminal.
 * @type {(command: string, args: string[], env?: Record<string, string>) => Promise<string>}
 */
async function run(command, args, env) {
  const running = promisify(execFile)(command, args, { env: { ...process.env, ...env } });
  running.child.stderr?.pipe(process.stderr);
  return (await running).stdout;
}
/** @type {(...flags: string[]) => Promise<string>} */
const libsOf = async (...flags) => (await run(process.env.RUSTC ?? "rustc", ["--print", "target-libdir", ...flags])).trim();

if (!existsSync(await libsOf("--target", WASM))) {
  console.error(`Rust's WebAssembly target is not installed. Run:\n\n    rustup target add ${WASM}\n`);
  process.exit(1);
}

/**
 * Compiles a crate, and returns the folder of the result.
 * @type {(crate: string, profile: string, flags: string[]) => Promise<string>}
 */
async function compile(crate, profile, flags) {
  await run("cargo", ["rustc", ...CARGO_FLAGS, "-p", crate, "--target", WASM, "--profile", profile, ...flags], {
    RUSTFLAGS: "-C target-feature=+simd128",
  });
  return `${TARGET_DIR}/${WASM}/${profile}`;
}

/**
 * Makes a module of the C library. A cdylib would export every function; from a static library, the
 * linker keeps only what these reach.
 * @type {(name: string, profile: string, functions: string[]) => Promise<void>}
 */
async function link(name, profile, functions) {
  const folder = await compile("hitlane-capi", profile, ["--features", "javascript", "--crate-type", "staticlib"]);
  await run(join(await libsOf(), "../bin/rust-lld"), [
    ..."-flavor wasm --no-entry --strip-all --compress-relocations -O2 --stack-first -z stack-size=1048576".split(" "),
    ...functions.map((symbol) => `--export=${symbol}`),
    `${folder}/libhitlane_capi.a`,
    ...["-o", `dist/${name}.wasm`],
  ]);
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../../${licence}`, licence);

const boxes = readFileSync(`${await compile("hitlane-web", "web", ["--", "-Cstrip=symbols"])}/hitlane_web.wasm`, "base64");
writeFileSync("src/boxes-wasm.ts", `export const BOXES_WASM: string = "${boxes}";\n`);
for (const [file, output] of [["abi", "typescript"], ["status", "typescript-status"]]) {
  writeFileSync(`src/${file}.ts`, await run("cargo", ["run", ...CARGO_FLAGS, "-p", "hitlane-bindgen", output]));
}
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: ["ignore", 2, 2] });

const scripts = readdirSync("dist").filter((name) => name.endsWith(".js"));
const called = [...new Set(scripts.flatMap((name) => readFileSync(`dist/${name}`, "utf8").match(/\b(hitlane|js)_\w+/g) ?? []))];
const calledByLite = called.filter((symbol) => !NOT_IN_LITE.test(symbol));
await Promise.all([link("hitlane", "web", called), link("hitlane-lite", "web-lite", calledByLite)]);
