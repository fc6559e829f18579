// A phone, worked by touch alone.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { openTheSite } from "./browser.js";

const SIDEWAYS = { width: 800, height: 340 };

test("a mountain is begun with a typed seed, a gang is dragged, and the view is moved, upright and sideways", async (t) => {
  const site = await openTheSite(t);
  await site.load("seed=25");
  await site.checkTheLayout("phone-title", /The mountain$/);
  await site.tap(/The mountain$/);
  await site.scrollTo(/^25$/);
  await site.tap(/^25$/);
  const box = site.page.getByRole("textbox", { name: "What you are typing" });
  assert.equal(await box.and(site.page.locator(":focus")).inputValue(), "25");
  await site.picture("phone-typing");
  await site.page.keyboard.insertText("1");
  await site.find(/Grey Pike/);
  await site.page.getByRole("button", { name: "Done" }).tap();
  await box.waitFor({ state: "hidden" });

  // A finger rolls as it lifts.
  const begin = await site.placeOf(/Begin$/);
  await site.drag(begin, { x: begin.x + 9, y: begin.y + 5 });
  await site.checkTheLayout("phone-mountain", /1 of 9/);
  await site.drag(await site.placeOf(/Badgers 1/), await site.placeOf(/ gp, /));
  await site.find(/2 of 9/);
  await site.tap(/Run on$/);
  await site.find(/3 of 9/);

  const [before, fingers] = [await site.placeOf(/Badgers 1/), (/** @type {number} */ x) => [{ x, y: 150 }, { x: x + 60, y: 150 }]];
  await site.touch("touchStart", ...fingers(60));
  for (const x of [80, 110, 140]) await site.touch("touchMove", ...fingers(x));
  await site.touch("touchEnd");
  assert((await site.placeOf(/Badgers 1/)).x > before.x + 30);

  await site.page.setViewportSize(SIDEWAYS);
  await site.tap(/^Build$/);
  await site.checkTheLayout("phone-sideways", /Timber drives/);
});

test("a tap picks an area of the region, and a forecast leaves the page alive and is cancelled", async (t) => {
  const site = await openTheSite(t);
  await site.load("seed=1");
  await site.scrollTo(/Gold tunnel/);
  await site.tap(/Gold tunnel/);
  await site.find(/Widow's/);
  await site.tapAt({ x: 75, y: 26 });
  await site.find(/Tap an area/);
  await site.tapAt({ x: (await site.placeOf(/^C$/)).x, y: (await site.placeOf(/^2$/)).y });
  await site.checkTheLayout("phone-region", /C2/);

  await site.tapAt({ x: 26, y: 26 });
  await site.scrollTo(/Forecast$/);
  await site.tap(/Forecast$/);
  await site.tap(/^10,000 futures$/);
  const first = (await site.find(/^Playing future [1-9].* of 10,000/)).text;
  await site.waitUntil("it get on", (seen) => seen.words.some((words) => /^Playing future/.test(words.text) && words.text !== first));
  await site.scrollTo(/^Cancel$/);
  await site.tap(/^Cancel$/);
  await site.find(/Play the futures/);
  await site.tap(/^500 futures$/);
  await site.checkTheLayout("phone-forecast", /^Chance of a loss$/);
  await site.scrollTo(/how often each profit comes/);
});

test("the booth is played by touch, and its code, scanned from the screen, opens the visitor's own mine once", async (t) => {
  const site = await openTheSite(t);
  await site.load("booth&seed=1");
  await site.tap(/Tap anywhere/);
  const name = (await site.find(/^Tunnel 1 of 5/).then(() => site.seen())).words[0].text;
  await site.checkTheLayout("phone-booth", /Drag a tunnel/);
  for (let turn = 1; turn <= 5; turn++) {
    await site.find(new RegExp(`^Tunnel ${turn} of`));
    await site.drag({ x: 195, y: 200 }, await site.placeOf(/^1$/));
    await site.tap(/Timber it$/);
  }
  for (const key of [/^J$/, /^O$/, /^Done$/]) await site.tap(key);
  await site.checkTheLayout("phone-scores", /1\. {2}JO/);
  const link = execFileSync("zbarimg", ["--raw", "--quiet", "--nodbus", "-"], { input: await site.page.screenshot(), encoding: "utf8" }).trim();

  await site.page.goto(link.replace("#", "?probe#"));
  await site.find(/This is your mine from the booth/);
  await site.checkTheLayout("phone-own-mine", new RegExp(`^${name}$`));
  await site.page.reload();
  await site.find(new RegExp(`^${name}, week 1\\d`));
});
