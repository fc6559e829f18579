import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { openTheSite, setting } from "./browser.js";

const folder = mkdtempSync(join(tmpdir(), "shiftboss-"));
after(() => rmSync(folder, { recursive: true }));

/** @param {string} line */
const onTheDesktop = (line) => execFileSync(setting("PROGRAM"), line.split(" "), { cwd: folder, encoding: "utf8", maxBuffer: 1e8 });

test("it shows a picture and its progress, and a game that is dug in goes on after a reload and on the desktop", async (t) => {
  const progress = new EventEmitter();
  const site = await openTheSite(t, { stalled: { name: "game.bin", until: once(progress, "seen") } });
  await site.load("seed=1");
  await site.page.getByText(/\d of [\d.]+ MB/).waitFor();
  assert(await site.page.evaluate("performance.getEntriesByType('resource').some((file) => file.name.endsWith('loading.jpg'))"));
  await site.picture("web-loading");
  progress.emit("seen");
  await site.click(/Gold tunnel/);
  await site.find(/Widow's Purse/);
  await site.page.keyboard.press("w");
  const when = (await site.find(/Week 1, day [2-7]/i)).text;
  await site.picture("web-game");
  await site.page.waitForFunction("shiftbossPage.names().some((name) => name.includes('auto'))");
  await site.find(/Widow's Purse/);

  await site.load();
  await site.click(/^Continue$/);
  await site.find(new RegExp(when));
  await site.page.keyboard.press("Escape");
  await site.download(/Download the save/, join(folder, "dug.json"));
  const report = JSON.parse(onTheDesktop("run dug.json --weeks 0 --json"));
  assert(report.dug_cu_ft > 0);
  assert.deepEqual(report, JSON.parse(onTheDesktop(`run example:gold --seed 1 --shifts ${report.shifts} --json`)));
});

test("a sheet and a seed give the same report as on the desktop", async (t) => {
  // The owner is away on the desktop too, as he is while the weeks away are played.
  const sheet = `name = "Both Sides"\nseed = 7\nfind = { product = "gold", life_man_weeks = 900 }\nclaim.kind = "wilderness"\nowner.present = false
    orders = { sell = "raw", replace_losses = true }\ncrew = [{ count = 12 }, { count = 9, race = "dwarf", face = 2 }]`;
  writeFileSync(join(folder, "sheet.toml"), sheet);
  const site = await openTheSite(t);
  site.page.on("filechooser", (dialog) => dialog.setFiles(join(folder, "sheet.toml")));
  await site.load();
  await site.click(/Open…/);
  await site.click(/They were away 6 weeks/);
  await site.click(/^Close$/);
  await site.click(/Handouts/);
  await site.download(/Markdown/, join(folder, "browser.md"));
  await site.click(/^Close$/);
  await site.find(/They were away/);
  await site.page.keyboard.press("Escape");
  await site.download(/Download the save/, join(folder, "away.json"));

  const report = onTheDesktop("run sheet.toml --weeks 6 --json");
  assert(JSON.parse(report).cave_ins.length > 0);
  assert.deepEqual(JSON.parse(onTheDesktop("run away.json --weeks 0 --json")), JSON.parse(report));
  onTheDesktop("export sheet.toml --weeks 6 --players --out desktop.md");
  assert.equal(readFileSync(join(folder, "browser.md"), "utf8"), readFileSync(join(folder, "desktop.md"), "utf8"));
});

test("the booth starts at a touch, and leads to the bench", async (t) => {
  const site = await openTheSite(t);
  await site.load("booth");
  await site.find(/^127\.0\.0\.1.*mines$/);
  await site.picture("web-booth");
  await site.tapAt({ x: 640, y: 300 });
  await site.find(/Drag a tunnel/);
  await site.page.locator("#game").focus();

  await site.page.keyboard.press("Control+Alt+b");
  await site.find(/Type your d100/);
  await site.page.keyboard.type("95");
  await site.find(/^95$/);
  await site.page.keyboard.press("Enter");
  await site.find(/The vein holds gold/);
  await site.picture("web-bench");
});

test("a code from a desktop's booth opens the same mine", async (t) => {
  const site = await openTheSite(t);
  for (const code of readFileSync("../crates/exhibits/src/booth/recorded.codes", "utf8").trim().split("\n")) {
    await site.page.goto("about:blank");
    await site.load(`#mine=${code}`);
    await site.find(/This is your mine from the booth/);
  }
});

test("a finger draws a gallery, and two fingers zoom without drawing", async (t) => {
  const sheet = `seed = 1\noptions.hazards = []\nsite.deep = true\ncrew = [{ count = 12 }]\nfind = { product = "gold", depth_ft = 40, life_man_weeks = 900 }
    workings.path = [{ length_ft = 120, heading_deg = 90 }]\nnotes = [{ passage = "drift 1", at_ft = 60, text = "Here" }]`;
  writeFileSync(join(folder, "drift.toml"), sheet);
  const site = await openTheSite(t);
  site.page.on("filechooser", (dialog) => dialog.setFiles(join(folder, "drift.toml")));
  await site.load();
  await site.click(/Open…/);
  await site.tap(/Dig$/);
  await site.tap(/Plan$/);
  // The shaft's name is about as far above the drift as the note is below it.
  const [shaft, note] = [await site.placeOf(/Shaft$/), await site.placeOf(/Here$/)];
  const [x, y] = [note.x, (shaft.y + note.y) / 2];
  let seen = await site.touch("touchStart", { x, y });
  for (let step = 2; !seen.words.some((words) => words.text.includes("30 ft north: 3,000 cu ft")); step++) {
    assert(step < 40, "the line never came to 30 ft");
    seen = await site.touch("touchMove", { x, y: y - 8 * step });
  }
  await site.touch("touchEnd");
  await site.picture("web-finger");

  const fingers = (/** @type {number} */ apart) => [-apart, apart].map((aside) => ({ x: x + aside, y }));
  await site.touch("touchStart", ...fingers(100));
  for (const apart of [85, 70, 55]) await site.touch("touchMove", ...fingers(apart));
  await site.touch("touchEnd");
  const [shaftAfter, noteAfter] = [await site.placeOf(/Shaft$/), await site.placeOf(/Here$/)];
  assert(noteAfter.x - shaftAfter.x < 0.85 * (note.x - shaft.x));
  await site.find(/30 ft north: 3,000 cu ft/);
  await site.tap(/Dig it$/);
  await site.find(/12 humans, on North gallery/);
});

test("a tap goes down the shaft, the tour comes to the face, and the picks are heard", async (t) => {
  const sheet = `seed = 1\noptions.hazards = []\nsite.deep = true\ncrew = [{ count = 3 }]\nfind = { product = "gold", depth_ft = 20, life_man_weeks = 900 }
    workings.path = [{ length_ft = 50, heading_deg = 90 }]`;
  writeFileSync(join(folder, "walk.toml"), sheet);
  const site = await openTheSite(t);
  site.page.on("filechooser", (dialog) => dialog.setFiles(join(folder, "walk.toml")));
  await site.page.addInitScript(() => {
    const copy = AudioBuffer.prototype.copyToChannel;
    /** @type {AudioBuffer["copyToChannel"]} @this {AudioBuffer} */
    const listen = function (samples, ...rest) {
      if (samples.some((sample) => Math.abs(sample) > 0.005)) document.documentElement.dataset.heard = "yes";
      copy.call(this, samples, ...rest);
    };
    AudioBuffer.prototype.copyToChannel = listen;
  });
  await site.load();
  await site.click(/Open…/);
  await site.tap(/Walk in$/);
  await site.find(/On the ladder/);
  await site.touch("touchStart", { x: 640, y: 600 });
  await site.touch("touchEnd");
  await site.find(/ft below the camp/);
  await site.tap(/Take the tour$/);
  await site.find(/are at work/);
  await site.page.waitForFunction(() => document.documentElement.dataset.heard);
  await site.picture("web-on-foot");
  await site.tap(/Walk out$/);
  await site.find(/Walk in$/);
});

test("a mountain begins, and a finger drags a gang to a pin", async (t) => {
  const site = await openTheSite(t);
  await site.load("seed=1");
  await site.click(/The mountain$/);
  await site.click(/Begin$/);
  await site.find(/due week/);
  const [gang, pin] = [await site.placeOf(/Badgers 1/), await site.placeOf(/ gp, /)];
  await site.touch("touchStart", gang);
  for (const share of [0.3, 0.7, 1]) await site.touch("touchMove", { x: gang.x + share * (pin.x - gang.x), y: gang.y + share * (pin.y - gang.y) });
  await site.touch("touchEnd");
  await site.find(/2 of 9/);
  await site.picture("web-mountain");
});

test("a players' file opens, and a plan that is drawn in it outlasts a reload and goes back to the DM", async (t) => {
  const sheet = `seed = 1\noptions.hazards = []\ncrew = [{ count = 8 }]\nfind = { product = "gold", life_man_weeks = 900 }\nworkings.drift_ft = [60, 0]`;
  writeFileSync(join(folder, "party.toml"), sheet);
  onTheDesktop("run party.toml --weeks 2 --save dm.json");
  onTheDesktop("export dm.json --players --out party.shiftboss");
  const site = await openTheSite(t);
  const toOpen = ["party.shiftboss", "party.shiftboss", "dm.json", "plans.txt"];
  site.page.on("filechooser", (dialog) => dialog.setFiles(join(folder, toOpen.shift() ?? "")));
  await site.load();
  await site.click(/Open…/);
  await site.tap(/^Draw a plan$/);
  await site.find(/Drag from a wall/);
  await site.page.keyboard.press("b");
  await site.find(/Now click where/);
  await site.page.keyboard.press("b");
  await site.tap(/Ask for it$/);
  await site.find(/Send 1 request/);
  await site.picture("web-players-file");

  await site.load();
  await site.click(/Open…/);
  await site.download(/Save as a file/, join(folder, "plans.txt"));
  await site.load();
  await site.click(/Open…/);
  await site.click(/Open their plans/);
  await site.click(/^Take it$/);
  await site.click(/Dig$/);
  await site.find(/^1 plan$/);
});
