/** Builds dist/ from the Rust crate, the weights and the TypeScript. It needs cargo with the target, and wasm-opt. */

import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { constants, gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const TARGET = "wasm32-unknown-unknown";
const FEATURES = ["simd", "bulk-memory", "sign-ext", "nontrapping-float-to-int", "multivalue", "reference-types"];
const ROWS_PER_BUCKET = 768;
const targetDirectory = resolve(process.env.CARGO_TARGET_DIR ?? "../../target", "wasm");

/** @type {(program: string, ...words: string[]) => void} */
const run = (program, ...words) => void execFileSync(program, words, { cwd: "wasm", stdio: "inherit" });

/** @type {(name: string, features: string) => void} */
function buildModule(name, features) {
  const common = ["--locked", "--target-dir", targetDirectory];
  run("cargo", "build", ...common, "--release", "--target", TARGET, "--features", features);
  const compiled = `${targetDirectory}/${TARGET}/release/tabiya_wasm.wasm`;
  run("cargo", "run", ...common, "--quiet", "--package", "bindgen", "--", compiled, "../generated", name);
  // The lowest addresses are the far end of the stack, so constant offsets may move into the loads.
  const passes = ["-O3", "--low-memory-unused", "--strip-debug", "--strip-producers"];
  // V8 may keep a hot loop's sums on the stack, once that loop is part of a huge function.
  passes.push("--one-caller-inline-max-function-size=100");
  const flags = [...passes, ...FEATURES.map((feature) => `--enable-${feature}`)];
  run("wasm-opt", ...flags, `../generated/${name}_bg.wasm`, "-o", `../dist/${name}.wasm`);
  // The glue holds one instance. As a function it can make another after a crash.
  /** @type {(extension: string, wrap: (text: string) => string) => void} */
  const rewrite = (extension, wrap) =>
    writeFileSync(`generated/${name}.${extension}`, wrap(readFileSync(`generated/${name}.${extension}`, "utf8")));
  rewrite("js", (glue) => `export default function () {\n${glue}\nreturn wasm_bindgen;\n}\n`);
  rewrite("d.ts", (types) => `${types}\nexport default function glue(): typeof wasm_bindgen;\n`);
}

/**
 * wasm/src/weights.rs describes the format.
 * @type {(name: string, file: Buffer, row: number, end: number) => void}
 */
function packWeights(name, file, row, end) {
  const header = new Uint8Array(Uint32Array.of(row, end).buffer);
  /** @type {(at: number, rows: number) => number} */
  const before = (at, rows) => (at >= rows * row ? file.readInt8(at - rows * row) : 0);
  /** @type {(at: number) => number} */
  const guess = (at) => (before(at, 1) + before(at, 8) + 2 * before(at, ROWS_PER_BUCKET) + 2) >> 2;
  const differences = file.map((byte, at) => (at < end ? byte - guess(at) : byte));
  // Weights have few repeats, and a search for them costs more bits than it saves.
  const packed = gzipSync(Buffer.concat([header, differences]), { level: 9, memLevel: 9, strategy: constants.Z_RLE });
  writeFileSync(`dist/${name}.bin`, packed);
}

function packNetwork() {
  const [headerBytes, widthAt, kingMapAt] = [128, 16, 64];
  const network = readFileSync("../../networks/default.nnue");
  const row = network.readUInt32LE(widthAt);
  const buckets = Math.max(...network.subarray(kingMapAt, headerBytes)) + 1;
  packWeights("network", network, row, headerBytes + buckets * ROWS_PER_BUCKET * row);
}

/** @type {(source: string, name: string, options: import("esbuild").BuildOptions) => void} */
function bundle(source, name, options) {
  const alias = { "#search": "./generated/search.js", "#review": "./generated/review.js" };
  const files = { entryPoints: [`src/${source}`], outfile: `dist/${name}`, alias };
  buildSync({ ...files, bundle: true, target: "es2022", ...options });
}

/**
 * A classic script has no `import.meta`, and knows its own place in another way.
 * @type {(url: string) => import("esbuild").BuildOptions}
 */
const classic = (url) => ({ format: "iife", minify: true, define: { "import.meta.url": url } });

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
buildModule("search", "");
buildModule("review", "review");
packNetwork();
packWeights("people", readFileSync("../../networks/people.model"), 0, 0);
bundle("browser/index.ts", "tabiya.js", { format: "esm" });
bundle("browser/worker.ts", "worker.js", classic("location.href"));
bundle("browser/uci.ts", "uci.js", classic("location.href"));
bundle("browser/index.ts", "tabiya.global.js", {
  ...classic("scriptUrl"),
  globalName: "exported",
  banner: { js: "var Tabiya = ((scriptUrl) => {" },
  footer: { js: "return exported })(document.currentScript.src);" },
});
for (const [source, name] of Object.entries({ index: "node", worker: "node-worker", command: "command" })) {
  bundle(`node/${source}.ts`, `${name}.js`, { format: "esm", platform: "node" });
}
chmodSync("dist/command.js", 0o755);
execFileSync("npx", ["tsc", "--project", "tsconfig.types.json"], { stdio: "inherit" });
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE", "LICENSE-WHATWG"])
  copyFileSync(`../../${licence}`, `dist/${licence}`);
