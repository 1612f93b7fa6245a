// What the tests of both pages share: one browser, a scratch folder and the native programs in DAMIER_PROGRAMS.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import type { BrowserContext, BrowserContextOptions } from "playwright-core";
import { launch } from "./browser.js";

export const PATIENCE_MILLISECONDS = Number(process.env.PATIENCE ?? 120_000);

export const programs = process.env.DAMIER_PROGRAMS ?? "";
export const scratch = mkdtempSync(join(tmpdir(), "damier-web-"));
export const downloadsPath = mkdtempSync(join(scratch, "downloads-"));

export const browser = await launch({ downloadsPath });
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** What a native program prints. It runs in the scratch folder. */
export function native(command: string | string[], input = "") {
  const [program = "", ...words] = typeof command === "string" ? command.split(" ") : command;
  return execFileSync(join(programs, program), words, { cwd: scratch, input, encoding: "utf8", stdio: "pipe" });
}

/** Runs the checks in a browser that has never seen the page. No tab may raise an error, or ask for anything else. */
export async function watched(
  address: string,
  options: BrowserContextOptions,
  check: (context: BrowserContext) => Promise<void>,
) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  context.setDefaultTimeout(PATIENCE_MILLISECONDS);
  const faults: string[] = [];
  context.on("console", (message) => faults.push(message.text()));
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("request", (request) => {
    const url = request.url();
    if (!/^(blob|data):/.test(url) && url.split("#")[0] !== address.split("#")[0]) faults.push(`it asked for ${url}`);
  });
  try {
    await check(context);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}
