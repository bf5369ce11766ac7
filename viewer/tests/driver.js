// Opening the page, and working it as a user would.

import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { browser, fixtures } from "./setup.js";

/** Opens an address, and fails the test if the page reports an error or asks for another file. */
export async function visit(context, url, viewport = { width: 1280, height: 760 }) {
  const page = await browser.newPage({ viewport });
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => troubles.push(message.text()));
  page.on("request", (request) => request.url().split("#")[0] !== url && troubles.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(troubles, []);
  });
  await page.goto(url);
  await frame(page);
  return page;
}

export const open = (context, name, viewport) =>
  visit(context, pathToFileURL(join(fixtures, `${name}.html`)).href, viewport);

/** Waits until the page has been laid out and drawn. */
export async function frame(page) {
  for (let nth = 0; nth < 3; nth++) await page.evaluate(() => new Promise(requestAnimationFrame));
}

export async function isInside(inner, outer) {
  const [a, b] = [await inner.boundingBox(), await outer.boundingBox()];
  return a.x >= b.x && a.y >= b.y && a.x + a.width <= b.x + b.width + 1 && a.y + a.height <= b.y + b.height + 1;
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  return page.textContent("#tick");
}

export const titles = (page, filter = "") => page.locator(`#nodes > g${filter} .title`).allTextContents();
export const node = (page, title) => page.locator("#nodes > g", { has: page.getByText(title, { exact: true }) });

/** Clicks the timeline at this share of its length, and gives the tick that it goes to. */
export async function scrub(page, share, drag = share) {
  const { x, y, width } = await page.locator("#timeline").boundingBox();
  const xOf = (share) => x + 170 + share * (width - 186);
  await page.mouse.move(xOf(share), y + 30);
  await page.mouse.down();
  await page.mouse.move(xOf(drag), y + 30);
  await page.mouse.up();
  return Number((await page.textContent("#tick")).replace(/\D/g, ""));
}
