// Turns the compiled engine, its data and its worker into the modules that supplied.d.ts declares.
// Usage: node supply.js OUT_FOLDER RUNTIME.js NAME=FILE...

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const [out, runtime, ...files] = process.argv.slice(2);
const supply = (name, text) => writeFileSync(join(out, `${name}.js`), `export default ${JSON.stringify(text)};\n`);

for (const [name, file] of files.map((each) => each.split(/=(.*)/)))
  supply(name, gzipSync(readFileSync(file)).toString("base64"));

await build({
  entryPoints: [runtime],
  format: "esm",
  // Emscripten's code for Node is CommonJS, in which a bundler would go looking for Node's modules.
  define: { require: "process.getBuiltinModule", __dirname: '""' },
  outfile: join(out, "runtime.js"),
});

const worker = await build({
  entryPoints: [join(import.meta.dirname, "worker.ts")],
  bundle: true,
  minify: true,
  write: false,
  target: "es2022",
});
supply("worker", worker.outputFiles[0].text);
