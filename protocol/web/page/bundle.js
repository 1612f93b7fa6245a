// Makes one file of the page, its libraries and the compiled engine.
// Usage: node bundle.js OUT.html      binding/supply.js must have run.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const [out] = process.argv.slice(2);
const here = import.meta.dirname;
const root = join(here, "../../..");

async function bundled(entry, options = {}) {
  const { outputFiles } = await build({
    entryPoints: [join(here, entry)],
    bundle: true,
    minify: true,
    write: false,
    target: ["chrome123", "firefox121", "safari17.5"],
    legalComments: "none",
    loader: { ".woff2": "dataurl" },
    ...options,
  });
  return outputFiles[0].text;
}

// The file is passed on by itself, so it carries the notices of all that is in it.
function notices() {
  const packages = Object.entries(JSON.parse(readFileSync(join(root, "package-lock.json"), "utf8")).packages)
    .filter(([folder, { dev }]) => folder && !dev)
    .map(([folder]) => {
      const licence = readdirSync(join(root, folder)).find((name) => /^licen[cs]e/i.test(name));
      return `==== ${folder.replace("node_modules/", "")} ====\n\n${readFileSync(join(root, folder, licence), "utf8").trim()}`;
    });
  return readFileSync(join(root, "supplied/NOTICES.txt"), "utf8") + packages.join("\n\n");
}

const style = await bundled("styles/all.css");
const script = await bundled("main.ts", { define: { NOTICES: JSON.stringify(notices()) } });
if (script.includes("<!--")) throw new Error('"<!--" in the script would change where its element ends');

// Only this script and this style may run, and nothing may be fetched.
const hashOf = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
const policy = [
  "default-src 'none'",
  `script-src ${hashOf(script)} 'wasm-unsafe-eval'`,
  `style-src ${hashOf(style)}`,
  "worker-src blob:",
  "img-src data:",
  "font-src data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const parts = {
  policy: `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
  style: `<style>${style}</style>`,
  scripts: `<script>${script}</script>`,
};
const page = readFileSync(join(here, "index.html"), "utf8").replace(/<!-- (\w+) -->/g, (_, name) => parts[name]);
writeFileSync(out, page);
