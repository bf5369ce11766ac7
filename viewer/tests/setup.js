import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { chromium, firefox } from "playwright-core";

/** The arguments with which cargo runs an example. */
export const example = (name) => ["run", "--quiet", "--manifest-path", resolve("../Cargo.toml"), "--example", name];

/** The directory with what the examples wrote. */
export const fixtures = mkdtempSync(join(tmpdir(), "bt-viewer-"));
for (const name of ["flicker", "viewer-fixtures"]) execFileSync("cargo", example(name), { cwd: fixtures });

const pathOf = (...programs) =>
  execFileSync("sh", ["-c", programs.map((it) => `command -v ${it}`).join(" || ")], { encoding: "utf8" }).trim();

export const browser = await (process.env.BT_BROWSER === "firefox"
  ? // This channel is the Firefox that users have, and not Playwright's patched one.
    firefox.launch({ channel: "moz-firefox", executablePath: pathOf("firefox-esr", "firefox") })
  : // Chromium refuses to run its sandbox as root.
    chromium.launch({ executablePath: pathOf("chromium"), chromiumSandbox: process.getuid() !== 0 }));

after(async () => {
  await browser.close();
  rmSync(fixtures, { recursive: true });
});
