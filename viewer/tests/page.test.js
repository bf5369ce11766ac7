import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { frame, isInside, node, open, press, scrub, titles } from "./driver.js";
import { fixtures } from "./setup.js";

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
  await frame(page);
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
  assert.deepEqual(await titles(page), ["selector", '"leash"', "strayed", "walk_home", "Duty::new()"]);

  const place = () => node(page, "strayed").locator("rect").boundingBox();
  const before = await place();
  await page.mouse.move(100, 100);
  await page.mouse.down();
  await page.mouse.move(150, 100);
  await page.mouse.up();
  assert.equal(Math.round((await place()).x - before.x), 50);
  await page.mouse.wheel(0, -500);
  await frame(page);
  assert.equal(Math.round((await place()).width / before.width), 2);
});

test("a large tree follows its active branch at a readable size", async (context) => {
  const page = await open(context, "large");
  for (const share of [0.1, 0.5, 0.9]) {
    await scrub(page, share);
    const tip = page.locator("#nodes > .path rect").last();
    assert.ok((await tip.boundingBox()).height > 24 && (await isInside(tip, page.locator("#stage"))));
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
  assert.equal(await page.textContent("#flicker-count"), "1");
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

test("the costliest leaf comes first, though it was slow only once", async (context) => {
  const page = await open(context, "slow");
  const [total, title, place] = await page.locator("#slowest button:first-child > *").allTextContents();
  assert.match(total, /^\d{3} ms$/);
  assert.match(title, /^plan · at most \d{3} ms$/);
  assert.match(place, /^viewer\/tests\/fixtures.rs:\d+ · "think"$/);
  assert.doesNotMatch((await page.locator("#slowest span").allTextContents()).join(), /sequence|invert/);
  await page.click("#slowest button:first-child");
  await page.click("#longest");
  assert.equal(await press(page), "tick 412");
});

test("a selection never hides a cause, and can be cleared", async (context) => {
  const page = await open(context, "flicker");
  await node(page, '"hunt"').locator(".fold").click();
  assert.deepEqual(await titles(page, ".selected"), []);
  for (const clear of [() => press(page, "f"), () => press(page, "Escape"), () => page.mouse.click(300, 90)]) {
    await node(page, "walk_home").click();
    assert.equal(await page.textContent("#source"), "act(walk_home)");
    await clear();
    assert.equal(await page.textContent("#source"), "cond(strayed)");
  }
});

test("a folded node is found by name, and the address leads back to it and to a tick", async (context) => {
  const page = await open(context, "large");
  await press(page, "g", ..."1,234", "Enter", "/", ..."SMITH work", "ArrowDown", "ArrowDown", "Enter");
  const isThere = async () => {
    assert.equal(await press(page), "tick 1,234");
    assert.deepEqual(await titles(page, ".selected"), ['"work"']);
    assert.equal(await page.getAttribute("#nodes > .selected", "id"), "node-210");
    assert.ok(await isInside(page.locator("#nodes > .selected rect"), page.locator("#stage")));
  };
  await isThere();
  await page.waitForFunction(() => location.hash === "#tick=1234&node=210");
  await page.reload();
  await frame(page);
  await isThere();

  await page.evaluate(() => location.replace("#tick=7000&node=nonsense"));
  await page.locator("#tick", { hasText: "tick 7,000" }).waitFor();
  assert.equal(await press(page, "g", ..."99999", "Enter"), "tick 7,000");
  assert.match(await page.$eval("#go-to", (input) => input.validationMessage), /from 1 to 10,000/);
});

test("branches that run side by side each have a named lane, in any script", async (context) => {
  const page = await open(context, "wide");
  const { x, y } = await page.locator("#timeline").boundingBox();
  const names = [];
  for (let lane = 0; lane < 18; lane++) {
    await page.mouse.move(x + 100, y + 47 + 13 * lane);
    names.push(await page.getAttribute("#timeline", "title"));
  }
  assert.deepEqual(names.slice(0, 4), ['"👩‍🚀 ❤️"', '"ที่นี่"', '"नमस्ते"', '"say "hi""']);
  assert.equal(names.at(-1), '"the last of the limbs, whose name is far too long for its row"');
  assert.equal(new Set(names).size, 18);
  assert.equal((await page.getAttribute("#path", "title")).split("\n").length, 18);
});

test("a narrow window keeps the text readable and the running leaf in view", async (context) => {
  for (const name of ["flicker", "large"]) {
    const page = await open(context, name, { width: 700, height: 700 });
    for (const share of [0.05, 0.3, 0.5]) {
      await scrub(page, share);
      const tip = page.locator("#nodes > .path rect").last();
      assert.ok((await tip.boundingBox()).height > 26 && (await isInside(tip, page.locator("#stage"))));
      assert.ok(await isInside(page.locator("#path > :last-child"), page.locator("#path")));
    }
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 700);
    const change = page.locator("#changes .current");
    assert.equal((await change.getAttribute("title")).trim(), await change.locator("span").textContent());
  }
});

test("a resize keeps pan and zoom", async (context) => {
  const page = await open(context, "flicker");
  await press(page, "+", "+", "t", "+", "Shift+ArrowRight");
  const [view, tick] = [await page.getAttribute("#scene", "transform"), await scrub(page, 0.5)];
  await page.setViewportSize({ width: 1000, height: 600 });
  await frame(page);
  assert.deepEqual([await page.getAttribute("#scene", "transform"), await scrub(page, 0.5)], [view, tick]);
});

test("the keys walk and fold the tree, and are given back", async (context) => {
  const page = await open(context, "flicker");
  const selected = async (...keys) => {
    await press(page, ...keys);
    return titles(page, ".selected");
  };
  assert.deepEqual(await selected("t"), ['"stand watch"']);
  assert.deepEqual(await selected("ArrowUp", "ArrowLeft"), ['"hunt"']);
  assert.deepEqual(await selected("ArrowLeft", "ArrowDown"), ['"stand watch"']);
  assert.ok(!(await titles(page)).includes("chase"));
  assert.deepEqual(await selected("ArrowUp", "ArrowRight", "ArrowRight"), ["sees_player"]);
  assert.equal(await press(page), "tick 180");
  assert.equal(await press(page, "Escape", "ArrowLeft"), "tick 179");
});

test("shortcuts follow the letter, or its place on a layout that has no such letter", async (context) => {
  const page = await open(context, "flicker");
  const type = async (key, code) => {
    await page.dispatchEvent("body", "keydown", { key, code });
    return press(page);
  };
  assert.equal(await type("а", "KeyF"), "tick 77");
  assert.equal(await type("f", "KeyY"), "tick 78");
  assert.equal(await type("u", "KeyF"), "tick 78");
});

test("the speed menu gives the keys back, and Shift-click steps ten", async (context) => {
  const page = await open(context, "flicker");
  await page.click("#back", { modifiers: ["Shift"] });
  assert.equal(await press(page), "tick 170");
  await page.focus("#speed");
  assert.equal(await press(page, "ArrowUp"), "tick 142");
  await page.focus("#play");
  assert.equal(await press(page, "Tab", "ArrowUp", "ArrowLeft"), "tick 141");
  assert.equal(await page.inputValue("#speed"), "10");
});
