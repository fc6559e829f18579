// What the browser keeps, and what the page tells the player for itself.

import assert from "node:assert/strict";
import { test } from "node:test";
import { IN_FIREFOX, openTheSite } from "./browser.js";

test("after one visit it can be installed, and plays with no network", async (t) => {
  const site = await openTheSite(t, { redirectsToFolders: true });
  await site.load();
  await site.find(/Gold tunnel/);
  await site.page.evaluate("navigator.serviceWorker.ready.then(() => {})");
  if (!IN_FIREFOX) {
    const { installabilityErrors } = await (await site.page.context().newCDPSession(site.page)).send("Page.getInstallabilityErrors");
    // The test's browser keeps no profile.
    assert.deepEqual(installabilityErrors.filter((error) => error.errorId !== "in-incognito"), []);
  }
  site.shutTheHostDown();
  await site.load("seed=1");
  await site.click(/Gold tunnel/);
  await site.find(/Widow's Purse/);
});

test("it starts in a frame of another host's page, as on itch.io", async (t) => {
  const site = await openTheSite(t);
  await site.page.goto(site.address.replace("127.0.0.1", "localhost") + "OFL.txt");
  await site.page.setContent(`<iframe width="1000" height="600" src="${site.address}index.html"></iframe>`);
  const curtain = site.page.frameLocator("iframe").locator("#curtain");
  await curtain.waitFor({ state: "attached" });
  await curtain.waitFor({ state: "hidden" });
});

test("it asks for its saves to be kept, and warns once if they may not be", async (t) => {
  const site = await openTheSite(t, { refusesToKeepSaves: true });
  const warning = site.page.getByText(/may delete your saves/);
  await site.load("seed=1");
  await site.click(/Gold tunnel/);
  await warning.waitFor();
  await site.picture("web-storage");
  await site.page.getByRole("button", { name: "OK" }).click();
  await site.load("seed=1");
  await site.click(/Gem mine/);
  await site.find(/in the purse|net so far/);
  assert.equal(await warning.count(), 0);
});

test("a bad address gets a player's message, and a way on", async (t) => {
  const site = await openTheSite(t);
  for (const [query, cause] of [["seed=seven", /whole number/], ["seed=1&seed=2", /whole number/], ["#mine=7.52_-8", /cut short/]]) {
    await site.load(String(query));
    await site.page.getByText(/This link cannot be opened/).waitFor();
    const said = await site.page.locator("#status").innerText();
    assert(new RegExp(cause).test(said) && !/--|Reload/.test(said), said);
  }
  await site.picture("web-bad-address");
  await site.page.getByRole("link", { name: "Go on to the game" }).click();
  await site.page.locator("#curtain").waitFor({ state: "hidden" });
});

test("it says that it has no font for a name in another script", async (t) => {
  const site = await openTheSite(t);
  await site.load();
  await site.find(/Gold tunnel/);
  assert.equal(await site.page.getByText(/no font/).count(), 0);
  await site.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['name = "金山の坑道"'], "mine.toml"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await site.page.getByText(/no font for letters such as 金/).waitFor();
});
