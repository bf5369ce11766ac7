// Measures how long a frame takes while the 544 nodes of the large replay play: `npm run bench`.

import { test } from "node:test";
import { open, press } from "./driver.js";

const VIEWS = {
  following: async () => {},
  unfolded: (page) => page.click("#unfold"),
  "all in view": async (page) => {
    await page.click("#unfold");
    await page.click("#fit");
  },
  "all in view, timeline zoomed in": async (page) => {
    await VIEWS["all in view"](page);
    await press(page, "+", "+", "+", "+", "+", "+", "+");
  },
};

for (const [name, arrange] of Object.entries(VIEWS)) {
  for (const speed of ["60", "600"]) {
    test(`${name}, ${speed} ticks a second`, async (context) => {
      const page = await open(context, "large");
      await page.selectOption("#speed", speed);
      await press(page, "g", ..."4000", "Enter");
      await arrange(page);
      await press(page, "Space");
      const times = await page.evaluate(async () => {
        const stamps = [];
        while (stamps.length <= 180) stamps.push(await new Promise(requestAnimationFrame));
        return stamps.slice(1).map((stamp, nth) => stamp - stamps[nth]);
      });
      const mean = times.reduce((sum, time) => sum + time) / times.length;
      context.diagnostic(`${mean.toFixed(1)} ms a frame, at most ${Math.max(...times).toFixed(0)}`);
    });
  }
}
