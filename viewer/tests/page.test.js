import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { browser, fixtures } from "./setup.js";

/** Opens a replay, and fails the test if the page reports an error or asks for another file. */
async function open(context, name) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 760 }, offline: true });
  const url = pathToFileURL(join(fixtures, `${name}.html`)).href;
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => troubles.push(message.text()));
  page.on("request", (request) => request.url() !== url && troubles.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(troubles, []);
  });
  await page.goto(url);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return page;
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  return page.textContent("#tick");
}

const titles = (page, filter = "") => page.locator(`#nodes > g${filter} .title`).allTextContents();
const node = (page, title) => page.locator("#nodes > g", { has: page.getByText(title, { exact: true }) });

/** Clicks the timeline at this share of its length, and gives the tick that it goes to. */
async function scrub(page, share, drag = share) {
  const { x, y, width } = await page.locator("#timeline").boundingBox();
  const xOf = (share) => x + 170 + share * (width - 186);
  await page.mouse.move(xOf(share), y + 30);
  await page.mouse.down();
  await page.mouse.move(xOf(drag), y + 30);
  await page.mouse.up();
  return Number((await page.textContent("#tick")).replace(/\D/g, ""));
}

test("keys and buttons step, and jump to changes", async (context) => {
  const page = await open(context, "flicker");
  assert.equal(await press(page), "tick 180");
  assert.equal(await press(page, "ArrowRight", "ArrowLeft", "Shift+ArrowLeft"), "tick 169");
  assert.equal(await press(page, "Home", "ArrowLeft", "ArrowRight"), "tick 2");
  assert.equal(await press(page, "ArrowDown", "ArrowDown", "ArrowUp"), "tick 26");
  await page.click("#next-change");
  assert.equal(await press(page), "tick 77");
  await page.click("#changes button:first-child");
  assert.equal(await press(page), "tick 26");
});

test("a flicker shows its cause, values and source line", async (context) => {
  const page = await open(context, "flicker");
  assert.equal(await press(page, "f"), "tick 77");
  assert.equal(await page.textContent("#cause p"), "strayed became true; halted chase; started walk_home");
  assert.equal(await page.textContent("#path"), 'selector › "leash" › walk_home');
  assert.equal(await page.textContent("#values dd"), "612 was 600");
  assert.deepEqual(await titles(page, ".blamed"), ["strayed"]);
  assert.deepEqual(await titles(page, ".halted"), ["Duty::new()", "selector", '"hunt"', "chase"]);

  await node(page, "chase").click();
  const [file, line] = (await page.textContent("#line")).split(":");
  assert.match(readFileSync(join("..", file), "utf8").split("\n")[line - 1], /act\(chase\)/);
});

test("each state has a sign as well as a colour", async (context) => {
  const page = await open(context, "flicker");
  await press(page, "f", "ArrowRight");
  const signs = ["strayed", "sees_player", "chase", "walk_home", "strike"].map((title) =>
    node(page, title).locator("use").getAttribute("href"),
  );
  assert.deepEqual(await Promise.all(signs), ["#failure", "#success", "#running", "#halted", "#idle"]);
});

test("the timeline scrubs and zooms", async (context) => {
  const page = await open(context, "flicker");
  assert.equal(await scrub(page, 0.1, 90.5 / 180), 91);
  await page.mouse.wheel(0, -500);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  assert.ok(Math.abs((await scrub(page, 0.25)) - 68) <= 1);
});

test("play runs to the end, and pauses", async (context) => {
  const page = await open(context, "flicker");
  await page.selectOption("#speed", "2");
  await press(page, "Space");
  await page.locator("#tick", { hasText: /^tick \d\d?$/ }).waitFor();
  await press(page, "Space");
  assert.equal(await page.textContent("#play"), "Play");
  await page.selectOption("#speed", "600");
  await page.click("#play");
  await page.locator("#tick", { hasText: "tick 180" }).waitFor();
  assert.equal(await page.textContent("#play"), "Play");
});

test("the tree folds, pans and zooms", async (context) => {
  const page = await open(context, "flicker");
  await node(page, "Duty::new()").locator(".fold").click();
  assert.deepEqual(await titles(page), ["selector", '"leash"', "Duty::new()", "strayed", "walk_home"]);

  const place = () => node(page, "strayed").locator("rect").boundingBox();
  const before = await place();
  await page.mouse.move(100, 100);
  await page.mouse.down();
  await page.mouse.move(150, 100);
  await page.mouse.up();
  assert.equal(Math.round((await place()).x - before.x), 50);
  await page.mouse.wheel(0, -500);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  assert.equal(Math.round((await place()).width / before.width), 2);
});

test("a large tree follows its active branch at a readable size", async (context) => {
  const page = await open(context, "large");
  const stage = await page.locator("#stage").boundingBox();
  for (const share of [0.1, 0.5, 0.9]) {
    await scrub(page, share);
    const tip = await page.locator("#nodes > .path rect").last().boundingBox();
    assert.ok(tip.height > 24 && tip.x > stage.x && tip.x + tip.width < stage.x + stage.width);
    assert.ok(tip.y > stage.y && tip.y + tip.height < stage.y + stage.height);
    assert.ok((await titles(page)).length < 50);
  }
  await page.click("#unfold");
  assert.equal((await titles(page)).length, 544);
  await page.click("#unused button:last-child");
  assert.match(await page.textContent("#node"), /never ran/);
});

test("one odd tick in ten thousand is marked and can be jumped to", async (context) => {
  const page = await open(context, "large");
  const marked = await page.$eval("#timeline", (canvas) => {
    const pixel = canvas.getContext("2d").getImageData(170 + 0.7 * (canvas.width - 186), 23, 1, 1);
    return [...pixel.data];
  });
  assert.deepEqual(marked, [0xc2, 0x18, 0x9b, 0xff]);
  await scrub(page, 0.698);
  assert.equal(await press(page, "f"), "tick 7,000");
  assert.match(await page.textContent("#cause p"), /^alarm became true; halted .*; started hide$/);
});

test("markup and Korean stay text", async (context) => {
  const page = await open(context, "hostile");
  const markup = `</script><img src=x onerror="document.title='run'"><!--`;
  assert.deepEqual(await page.locator("#values > *").allTextContents(), [markup, markup, "체력", "NaN"]);
  const tooltips = await page.locator("#nodes title").allTextContents();
  const outline = readFileSync(join(fixtures, "hostile.txt"), "utf8").split("\n");
  assert.deepEqual(
    tooltips.map((tooltip) => tooltip.split("\n")[0]),
    outline.map((line) => line.trim()),
  );
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.title(), "bt! replay");
});

test("a halt and a change of tree", async (context) => {
  const page = await open(context, "swapped");
  assert.deepEqual(await titles(page), ["hide"]);
  assert.equal(await press(page, "ArrowLeft"), "before tick 2");
  assert.equal(await page.textContent("#cause p"), 'the tree was halted; halted "walk there"');
  assert.deepEqual(await titles(page, ".halted"), ["guard", "mem_sequence", '"walk there"']);
});

test("an error shows in its own tick, as text, and is no flicker", async (context) => {
  const page = await open(context, "erring");
  const errors = () => page.locator("#errors > *").allTextContents();
  assert.equal(await press(page, "Home", "e"), "tick 4");
  assert.deepEqual(await errors(), ["alarm", "stale handle"]);
  assert.equal(await page.innerText("#errors-heading"), "An error ended this tick");
  assert.equal(await page.textContent("#cause p"), "alarm gave an error: stale handle; halted hide");
  assert.deepEqual(await titles(page, ".erred"), ["alarm"]);
  assert.deepEqual(await titles(page, ".failure"), ["selector", "sequence", "alarm"]);

  assert.equal(await press(page, "e"), "tick 5");
  assert.deepEqual(await errors(), ["alarm", `</script><img src=x onerror="document.title='run'"><!--`]);
  assert.equal(await page.locator("img").count(), 0);

  for (const keys of [["ArrowRight"], ["e", "ArrowLeft"]]) {
    await press(page, ...keys);
    assert.deepEqual(await titles(page, ".erred"), []);
    assert.ok(await page.isHidden("#errors-section"));
  }
  assert.equal(await page.textContent("#flicker-count"), "0");

  const marked = await page.$eval("#timeline", (canvas) => {
    const row = canvas.getContext("2d").getImageData(170, 45, canvas.width - 186, 1);
    const isRed = (at) => row.data[4 * Math.floor(((at + 0.5) / 8) * row.width)] === 0xc9;
    return [1, 2, 3, 4, 5, 6, 7, 8].filter((tick) => isRed(tick - 1));
  });
  assert.deepEqual(marked, [4, 5]);
});

test("a node's line tells of events, resumptions and holds", async (context) => {
  const page = await open(context, "interrupted");
  const line = async (title) => {
    await node(page, title).click();
    return page.textContent("#node dd");
  };
  assert.ok(await page.isHidden("#next-error"));
  assert.equal(await line('"work"'), "held by its running child, running");
  await press(page, "Home", "ArrowRight");
  assert.equal(await line('"bell"'), "had an event, success");
  await press(page, "ArrowRight");
  assert.equal(await line("resumable"), "resumed, running");
});

test("an empty recording says what to do", async (context) => {
  assert.match(await (await open(context, "empty")).innerText("body"), /^Nothing was recorded/);
});
