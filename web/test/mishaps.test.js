// Second tabs, reloads, and browsers and hosts that do not do as they are asked.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { openTheSite } from "./browser.js";

const folder = mkdtempSync(join(tmpdir(), "shiftboss-"));
after(() => rmSync(folder, { recursive: true }));

test("of two tabs on one game the first is told, and cannot write over the second", async (t) => {
  const first = await openTheSite(t);
  await first.load("seed=1");
  await first.click(/Gold tunnel/);
  await first.find(/Widow's Purse/);
  const second = await first.anotherTab();
  await second.load();
  await second.click(/^Continue$/);
  await second.find(/Widow's Purse/);
  await second.page.keyboard.press("w");
  const when = (await second.find(/Week 1, day [2-7]/i)).text;
  const kept = await second.files();

  await first.page.bringToFront();
  await first.find(/open in another tab/);
  await first.picture("web-another-tab");
  await first.page.keyboard.press("s");
  await first.find(/open in another tab/);
  assert.deepEqual(await first.files(), kept);
  await first.click(/Bring its latest save here/);
  await first.find(new RegExp(when));
  await second.find(/open in another tab/);
});

test("a reload on the form keeps the sheet, and a downloaded sheet holds its house rules", async (t) => {
  writeFileSync(join(folder, "house.toml"), "[cave_in]\nbare_percent = 37\n");
  const site = await openTheSite(t);
  site.page.on("filechooser", (dialog) => dialog.setFiles(join(folder, "house.toml")));
  await site.load();
  await site.click(/The party's mine$/);
  const { x, y } = await site.find(/^Name$/);
  await site.page.mouse.click(x + 190, y);
  await site.find(/^Name$/);
  await site.page.keyboard.type("Kept");
  await site.click(/^Rules$/);
  await site.click(/Edit the house rules/);
  await site.click(/Open a file/);
  await site.click(/Use these in this sheet/);
  await site.find(/holds house rules of its own/);

  await site.load();
  await site.click(/The party's mine$/);
  await site.find(/^Kept$/);
  await site.download(/Save the sheet/, join(folder, "kept.toml"));
  assert.match(readFileSync(join(folder, "kept.toml"), "utf8"), /name = "Kept"[^]*\[rules\.cave_in\]\nbare_percent = 37/);
});

test("what the browser refuses to keep or to copy is not said to be done", async (t) => {
  const site = await openTheSite(t);
  await site.page.addInitScript(`
    IDBObjectStore.prototype.put = function () { this.transaction.abort(); };
    if (isSecureContext) navigator.clipboard.writeText = () => Promise.reject(new DOMException("", "NotAllowedError"));`);
  await site.load("seed=1");
  await site.click(/Gold tunnel/);
  await site.find(/Widow's Purse/);
  await site.page.keyboard.press("Escape");
  await site.click(/Handouts/);
  await site.click(/Copy for a chat/);
  await site.find(/Not copied/);
  await site.click(/^Close$/);
  await site.find(/Paused/);
  await site.page.keyboard.press("Control+s");
  await site.find(/Not saved: this browser is not keeping files/);
  const [asked] = await Promise.all([site.page.waitForEvent("dialog"), site.page.close({ runBeforeUnload: true })]);
  assert.equal(asked.type(), "beforeunload");
});

test("a host may unpack the game on the way, and a lost graphics context is told", async (t) => {
  const site = await openTheSite(t, { saidToBeGzip: "game.bin" });
  await site.load();
  await site.find(/Gold tunnel/);
  await site.page.evaluate("document.getElementById('game').getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()");
  await site.page.getByText(/Reload the page to go on[^]*graphics card/).waitFor();
});

test("a file that does not arrive is told", async (t) => {
  for (const missing of ["shiftboss.js", "page.js", "game.bin"]) {
    const site = await openTheSite(t, { missing });
    await site.load();
    await site.page.getByText(/Shiftboss (could not be loaded|has stopped)\. Reload/).waitFor();
  }
});

test("Glowing is drawn, and a double tap counts once", async (t) => {
  const site = await openTheSite(t);
  await site.load();
  await site.click(/Settings$/);
  await site.click(/^Glowing$/);
  await site.find(/^Glowing$/);
  await site.click(/^Plain$/);
  await site.click(/^Done$/);
  await site.click(/The party's mine$/);
  await site.click(/^Workings$/);
  const tick = await site.find(/The shaft is down/);
  await site.tapAt(tick);
  await site.tapAt(tick);
  await site.click(/^As written$/);
  assert.match((await site.find(/count = 10/)).text, /\[workings\]/);
});
