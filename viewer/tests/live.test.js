import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { node, open, press, scrub, titles, visit } from "./driver.js";
import { example, fixtures } from "./setup.js";

/** Starts `game.rs`, and opens its page once the agents are listed. */
async function start(context) {
  const game = spawn("cargo", example("viewer-game"), { stdio: ["pipe", "pipe", "inherit"] });
  context.after(() => game.stdin.end());
  const url = String(await once(game.stdout, "data")).trim();
  const page = await visit(context, url);
  await sees(page, "#agent-count", /^1,000$/);
  return { game, page, url };
}

const sees = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();
const numberIn = async (page, selector) => Number((await page.textContent(selector)).replace(/\D/g, ""));

/** Waits until the recording has that many more ticks. */
async function pass(page, ticks) {
  const goal = (await numberIn(page, "#last-tick")) + ticks;
  await page.waitForFunction((goal) => document.querySelector("#last-tick").textContent.replace(",", "") >= goal, goal);
}

async function pick(page, id) {
  await page.keyboard.press("a");
  await page.fill("#search", `#${id}`);
  await page.keyboard.press("Enter");
  await sees(page, "#agent", new RegExp(`#${id}$`));
  await page.locator("#stage").waitFor();
}

test("agents are listed and found, and the picked one is shown as it runs", async (context) => {
  const { page } = await start(context);
  assert.equal(await page.textContent("#notice"), "Pick an agent.");
  assert.equal(await page.textContent("#more-agents"), "Search to see the other 900.");
  await page.fill("#search", "대장");
  await sees(page, "#agent-count", "1 of 1,000");
  assert.match(await page.textContent("#agents"), /^<img src=x> 대장 #5"patrol" › "(look|rest)"$/);
  await page.click("#agents button");
  await sees(page, "#path", 'selector › "patrol" › "rest"');
  await sees(page, "#cause p", '"rest" had succeeded; started "look"');
  assert.match(await page.textContent("#values"), /^frame\d+ was \d+$/);
  assert.equal(await page.locator("img").count(), 0);
});

test("scrubbing back holds the view while the game goes on, even through a reload", async (context) => {
  const { page } = await start(context);
  await pick(page, 3);
  await pass(page, 30);
  const tick = await scrub(page, 0.01);
  await node(page, "startled").click();
  await pass(page, 30);
  assert.equal(await numberIn(page, "#tick"), tick);

  await page.reload();
  await sees(page, "#nodes > .selected", "startled");
  assert.equal(await numberIn(page, "#tick"), tick);
  await press(page, "End");
  await pass(page, 5);
  assert.ok((await numberIn(page, "#tick")) > 60);
});

test("a link leads to its agent", async (context) => {
  const { page, url } = await start(context);
  await pick(page, 3);
  await page.waitForFunction(() => location.hash === "#agent=3");
  await page.evaluate((link) => location.replace(link), `${url}#agent=9&node=2`);
  await sees(page, "#agent", "guard #9");
  await sees(page, "#nodes > .selected", "startled");
});

test("a breakpoint for any agent finds the one that flickers, and the game steps and continues", async (context) => {
  const { page } = await start(context);
  await press(page, "b");
  assert.equal(await page.inputValue("#scope"), "any");
  await press(page, "Tab", "Enter");
  await sees(page, "#hits", /^"patrol" flickeredguard #777/);
  await sees(page, "#cause p", /^startled became true; halted "(look|rest)"; started hide$/);
  assert.equal(await page.textContent("#source"), "cond(startled)");
  assert.equal(await page.textContent("#state"), "Paused");

  const tick = await numberIn(page, "#last-tick");
  await press(page, "n");
  await sees(page, "#tick", `tick ${tick + 1}`);
  await sees(page, "#state", "Paused");
  await press(page, "f");
  assert.equal(await numberIn(page, "#tick"), tick - 1);

  await page.click("#orders button");
  await press(page, "p");
  await pass(page, 50);
  assert.equal(await page.textContent("#state"), "Running");
});

test("a leaf is forced, and a breakpoint on another stops there", async (context) => {
  const { page } = await start(context);
  await pick(page, 3);
  await node(page, "hide").click();
  await page.click("[data-event=Start]");
  await node(page, "startled").click();
  assert.ok(await page.isHidden("#force-running"));
  await page.click("[data-result=Success]");
  await sees(page, "#hits", "hide started");
  await sees(page, "#nodes > .selected", "BREAK");
  assert.equal(await node(page, "startled").locator(".badge").textContent(), "FORCED SUCCESS");

  await node(page, "startled").click();
  await page.click("[data-result=Success][aria-pressed=true]");
  await page.click("#pause-game");
  await sees(page, "#path", "patrol");
});

test("a literal is tuned, with the edit to paste or the reason why not", async (context) => {
  const { page } = await start(context);
  await pick(page, 3);
  // A whole patrol, so that there is a change of branch to go back to.
  await pass(page, 60);
  await node(page, '"look"').click();
  await page.fill("#literals input", "1000");
  await press(page, "Enter");
  await sees(page, "#refusal", "As it was built, this node takes 0 to 255");
  await page.fill("#literals input", "0");
  await press(page, "Enter");
  await sees(page, "#orders ins", 'wait_ticks<"look", 0>');

  const [place, before] = await page.locator("#orders code > *").allTextContents();
  const [file, line] = place.split(":");
  assert.ok(readFileSync(join("..", file), "utf8").split("\n")[line - 1].includes(before));
  await node(page, '"rest"').click();
  await page.fill("#literals input", "1 h");
  await press(page, "Enter");
  await page.locator("#orders ins", { hasText: '"rest"' }).waitFor();
  await pass(page, 180);
  await press(page, "Space", "ArrowUp");
  assert.ok((await numberIn(page, "#last-tick")) - (await numberIn(page, "#tick")) > 60);

  await node(page, '"rest"').click();
  await page.fill("#literals input", "2s");
  await press(page, "Escape");
  await pass(page, 10);
  assert.equal(await page.inputValue("#literals input"), "1h");
  await page.fill("#literals input", "");
  await press(page, "Enter");
  await page.locator("#orders li").nth(1).waitFor({ state: "detached" });
});

test("the page says when the game has gone, and its recording can still be saved as a replay", async (context) => {
  const { game, page } = await start(context);
  await pick(page, 5);
  await pass(page, 30);
  game.stdin.end();
  await sees(page, "#state", "The game has gone");
  assert.ok(await page.isDisabled("#pause-game"));
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "d")]);
  await download.saveAs(join(fixtures, "saved.html"));

  const replay = await open(context, "saved");
  assert.equal(await replay.title(), "bt! replay");
  assert.equal(await press(replay), await press(page));
  assert.deepEqual(await titles(replay, ".path"), await titles(page, ".path"));
  assert.ok(await replay.isHidden("#game"));
});
