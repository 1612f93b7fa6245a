// The npm package as it is installed. .ci/web runs this file, where `install` has put it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { build, createServer, preview } from "vite";
import { browser, native, PATIENCE_MILLISECONDS } from "../harness.js";
import "./board.test.js";
import "./engine.test.js";

const here = import.meta.dirname;
const installed = (name: string) => readFileSync(join(here, "../node_modules/damier", name), "utf8");

test("the package has the engine's version, and the notices of what is in it", () => {
  assert.ok(native("damier --version").includes(` ${JSON.parse(installed("package.json")).version}`));
  assert.match(installed("NOTICES.txt"), /== Emscripten ==.*== musl ==.*== libc\+\+ ==.*== fmt ==.*== nlohmann/s);
});

test("the manual's examples print what their comments say, and Node then exits", () => {
  const manual = readFileSync(join(process.env.DAMIER_SOURCE ?? "", "docs/javascript.md"), "utf8");
  const examples = [...manual.matchAll(/```js\n(.*?)```/gs)].map(([, example]) => example);
  assert.ok(examples.length > 0);
  for (const example of examples) {
    const expected = [...example.matchAll(/console\.log.*; \/\/ (.*\n)/g)].map(([, line]) => line).join("");
    writeFileSync(join(here, "example.js"), example);
    const options = { cwd: here, encoding: "utf8", timeout: PATIENCE_MILLISECONDS } as const;
    assert.equal(execFileSync(process.execPath, ["example.js"], options), expected);
  }
});

/** Goes through the site, and gives the addresses that it asked for before the full engine. */
async function visit(address = "") {
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  const failure = new Promise((_, reject) => page.on("pageerror", reject));
  const shows = (text: RegExp) => Promise.race([page.getByText(text).waitFor(), failure]);
  try {
    await page.goto(address, { waitUntil: "commit" });
    await shows(/^TimeoutError\s22x31\s$/);
    const forSmall = requests.filter((url) => url.startsWith("http"));
    await page.getByRole("button").click();
    await shows(/22x31\sDraw\s$/);
    return forSmall;
  } finally {
    await page.close();
  }
}

const site = { root: join(here, "site"), logLevel: "error" } as const;
const listening = { host: "127.0.0.1", port: 0 };

test("a site built with Vite has an opponent within 1.5 MB, and loads the rest on request", async (context) => {
  await build(site);
  const server = await preview({ ...site, preview: listening });
  context.after(() => server.close());
  let bytes = 0;
  for (const url of await visit(server.resolvedUrls?.local[0]))
    bytes += gzipSync(await (await fetch(url)).arrayBuffer()).length;
  context.diagnostic(`${bytes} bytes with gzip`);
  assert.ok(bytes <= 1_500_000, `${bytes} bytes`);
});

test("the site also runs in Vite's development server", async (context) => {
  const server = await createServer({ ...site, server: listening });
  context.after(() => server.close());
  await server.listen();
  await visit(server.resolvedUrls?.local[0]);
});
