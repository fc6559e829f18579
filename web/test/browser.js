// The built site in the browser that PLAYED_IN names, served from this machine and read through the game's probe.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, extname, join } from "node:path";
import { after } from "node:test";
import { chromium, firefox } from "playwright-core";

/** @typedef {{ frame: number, words: { text: string, x: number, y: number }[], unfit_for_a_phone: string[] }} Seen */
/** @typedef {{ x: number, y: number }} Place */

/** Only a game that has hung takes this long over anything. */
const PATIENCE_MS = 120_000;
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".txt": "text/plain", ".js": "text/javascript", ".json": "application/json", ".png": "image/png", ".jpg": "image/jpeg" };
export const IN_FIREFOX = process.env.PLAYED_IN === "firefox";
const ON_A_PHONE = process.env.PLAYED_IN === "phone";
/** The screen's own pixels to each of the page's. */
const DENSITY = ON_A_PHONE ? 2 : 1;

const downloadsPath = mkdtempSync(join(tmpdir(), "shiftboss-"));
after(() => rmSync(downloadsPath, { recursive: true }));

function launch() {
  const firefoxUserPrefs = {
    "webgl.force-enabled": true,
    "dom.w3c_touch_events.enabled": 1,
    // It plays no sound without a sound card, real or made up.
    "media.cubeb.force_mock_context": true,
    "browser.download.alwaysOpenPanel": false,
    "browser.download.folderList": 2,
    "browser.download.dir": downloadsPath,
  };
  if (IN_FIREFOX) return firefox.launch({ channel: "moz-firefox", executablePath: setting("FIREFOX"), headless: false, firefoxUserPrefs, downloadsPath });
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-quic"];
  return chromium.launch({ executablePath: setting("CHROMIUM"), args: [...args, `--force-device-scale-factor=${DENSITY}`] });
}

/** @param {string} name */
export function setting(name) {
  return process.env[name] ?? assert.fail(`${name} is not set: run scripts/web-test`);
}

/**
 * @param {import("node:test").TestContext} test
 * @param {{ missing?: string, saidToBeGzip?: string, stalled?: { name: string, until: Promise<unknown> }, redirectsToFolders?: boolean, refusesToKeepSaves?: boolean }} host
 *   Files that the host lacks, sends with a Content-Encoding, or stops sending half way; whether it redirects index.html; and how the browser answers for its storage.
 */
export async function openTheSite(test, host = {}) {
  const server = createServer((request, response) => {
    const name = basename(new URL(request.url ?? "", "http://localhost").pathname).replace(/^(mines)?$/, "index.html");
    if (host.redirectsToFolders && request.url?.includes("index.html")) return response.writeHead(308, { Location: "./" }).end();
    if (name === host.saidToBeGzip) response.setHeader("Content-Encoding", "gzip");
    readFile(join(setting("SITE"), name === host.missing ? "nothing" : name)).then(
      async (bytes) => {
        const half = bytes.length >> 1;
        response.setHeader("Content-Type", TYPES[extname(name)] ?? "application/octet-stream").setHeader("Content-Length", bytes.length);
        response.write(bytes.subarray(0, half));
        if (name === host.stalled?.name) await host.stalled.until;
        response.end(bytes.subarray(half));
      },
      () => response.writeHead(404).end(),
    );
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  // In a folder, as a project's pages usually are.
  const address = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/mines/`;
  const browser = await launch();
  const shutTheHostDown = () => server.close().closeAllConnections();
  test.after(async () => {
    await browser.close();
    shutTheHostDown();
  });
  const phone = { viewport: { width: 390, height: 740 }, deviceScaleFactor: DENSITY, isMobile: true, hasTouch: true };
  const context = await browser.newContext(ON_A_PHONE ? phone : { viewport: { width: 1280, height: 720 } });
  await context.addInitScript(`if (isSecureContext) StorageManager.prototype.persist = async () => ${!host.refusesToKeepSaves}`);
  return Object.assign(new Site(await context.newPage(), address), { shutTheHostDown });
}

class Site {
  /**
   * Errors, and requests to any other host.
   * @type {string[]}
   */
  complaints = [];
  /** @type {import("playwright-core").CDPSession | undefined} */
  #touchScreen;
  /** @type {Place[]} */
  #fingers = [];

  /**
   * @param {import("playwright-core").Page} page
   * @param {string} address
   */
  constructor(page, address) {
    this.page = page;
    this.address = address;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.complaints.push(String(error)));
    page.on("console", (line) => /ERROR/.test(line.text()) && this.complaints.push(line.text()));
    page.on("request", (request) => !request.url().includes(new URL(address).host) && !request.url().startsWith("data:") && this.complaints.push(request.url()));
  }

  async anotherTab() {
    return new Site(await this.page.context().newPage(), this.address);
  }

  /**
   * The text of each file that the page holds, by its name.
   * @returns {Promise<Record<string, string>>}
   */
  files() {
    return this.page.evaluate("Object.fromEntries(shiftbossPage.names().map((name) => [name, new TextDecoder().decode(shiftbossPage.read(name))]))");
  }

  /** @param {string} query */
  load(query = "") {
    return this.page.goto(`${this.address}?probe&${query}`, { waitUntil: "commit" });
  }

  /** Places are in the page's pixels. */
  async seen() {
    /** @type {Seen} */
    const seen = JSON.parse((await this.page.evaluate("globalThis.shiftbossPage?.seen")) || '{ "frame": 0, "words": [] }');
    return { ...seen, words: seen.words.map(({ text, x, y }) => ({ text, x: x / DENSITY, y: y / DENSITY })) };
  }

  /**
   * @param {string} what
   * @param {(seen: Seen) => unknown} isSo
   */
  async waitUntil(what, isSo) {
    for (const start = Date.now(); ; await this.page.waitForTimeout(50)) {
      const seen = await this.seen();
      assert.deepEqual(this.complaints, []);
      if (isSo(seen)) return seen;
      if (Date.now() - start < PATIENCE_MS) continue;
      await this.picture(`never-saw-${start}`);
      assert.fail(`never saw ${what}; last seen: ${seen.words.map((words) => words.text)}`);
    }
  }

  /**
   * The topmost words that match, once the game has acted on all the input so far.
   * @param {RegExp} pattern
   */
  async find(pattern) {
    const { frame } = await this.waitUntil("a frame", (seen) => seen.frame);
    const matching = (/** @type {Seen} */ seen) => seen.words.findLast((words) => pattern.test(words.text));
    return matching(await this.waitUntil(String(pattern), (seen) => seen.frame > frame + 3 && matching(seen))) ?? assert.fail();
  }

  /**
   * Puts fingers down, moves them or lifts them, and lets the game act on it.
   * @param {"touchStart" | "touchMove" | "touchEnd"} type
   * @param {{ x: number, y: number }[]} fingers Where each one that is down now is.
   */
  async touch(type, ...fingers) {
    await this.#send(type, fingers);
    const { frame } = await this.waitUntil("a frame", (seen) => seen.frame);
    return this.waitUntil("more frames", (seen) => seen.frame > frame + 2);
  }

  /**
   * Firefox cannot be sent a touch, so there the page is given the events that one would make.
   * @param {"touchStart" | "touchMove" | "touchEnd"} type
   * @param {Place[]} fingers
   */
  async #send(type, fingers) {
    if (!IN_FIREFOX) {
      this.#touchScreen ??= await this.page.context().newCDPSession(this.page);
      return void (await this.#touchScreen.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(({ x, y }, id) => ({ x, y, id })) }));
    }
    this.#fingers = type === "touchEnd" ? this.#fingers : fingers;
    const name = { touchStart: "pointerdown", touchMove: "pointermove", touchEnd: "pointerup" }[type];
    const events = this.#fingers.map(({ x, y }, nth) => ({ pointerType: "touch", pointerId: 10 + nth, button: type === "touchMove" ? -1 : 0, clientX: x, clientY: y }));
    await this.page.evaluate(({ name, events }) => {
      for (const event of events.map((fields) => new PointerEvent(name, fields))) {
        document.getElementById("game")?.dispatchEvent(Object.assign(event, { getCoalescedEvents: () => [event] }));
      }
    }, { name, events });
  }

  /** @param {Place} place */
  async tapAt(place) {
    await this.#send("touchStart", [place]);
    await this.#send("touchEnd", []);
  }

  /**
   * @param {Place} from
   * @param {Place} to
   */
  async drag(from, to) {
    const isShort = Math.hypot(to.x - from.x, to.y - from.y) < 20;
    // On a slow renderer, waiting for frames would make a long press of a short slide.
    const step = isShort ? this.#send.bind(this) : (/** @type {"touchStart" | "touchMove"} */ type, /** @type {Place[]} */ at) => this.touch(type, ...at);
    await step("touchStart", [from]);
    for (const share of [0.4, 1]) await step("touchMove", [{ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) }]);
    await this.touch("touchEnd");
  }

  /**
   * Drags a phone's panel up by its edge until these words are well in sight.
   * @param {RegExp} pattern
   */
  async scrollTo(pattern) {
    for (let drags = 0; !(await this.find(/./).then(() => this.seen())).words.some((words) => pattern.test(words.text) && words.y < 660); drags++) {
      assert(drags < 8, `never came to ${pattern}`);
      await this.drag({ x: 24, y: 620 }, { x: 24, y: 440 });
    }
  }

  /**
   * Once these words are up: no type is under 14 pixels, no target under 44, nothing is cut off, and nothing speaks of keys.
   * @param {string} name
   * @param {RegExp} pattern
   */
  async checkTheLayout(name, pattern) {
    await this.find(pattern);
    await this.picture(name);
    assert.deepEqual((await this.seen()).unfit_for_a_phone, []);
  }

  /**
   * Where these words come to rest. Panels and the camera take a few frames to find their places.
   * @param {RegExp} pattern
   */
  async placeOf(pattern) {
    for (let before = await this.find(pattern); ; ) {
      const now = await this.find(pattern);
      if (before.x === now.x && before.y === now.y) return now;
      before = now;
    }
  }

  /** @param {RegExp} pattern */
  async tap(pattern) {
    await this.tapAt(await this.placeOf(pattern));
  }

  /** @param {RegExp} pattern */
  async click(pattern) {
    // Panels take a few frames to find their places.
    for (let [before, now] = [{ x: -1, y: -1 }, await this.find(pattern)]; before.x !== now.x || before.y !== now.y; ) {
      await this.page.mouse.move(now.x, now.y);
      [before, now] = [now, await this.find(pattern)];
    }
    await this.page.mouse.down();
    await this.page.mouse.up();
  }

  /**
   * @param {RegExp} button
   * @param {string} path
   */
  async download(button, path) {
    if (IN_FIREFOX) {
      // It does not tell Playwright of a download, so its folder is watched. The file is empty until it is whole.
      const whole = () => readdirSync(downloadsPath).map((name) => join(downloadsPath, name)).find((file) => !file.endsWith(".part") && statSync(file).size);
      await this.click(button);
      await this.waitUntil("a download", whole);
      return renameSync(whole() ?? assert.fail(), path);
    }
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.click(button)]);
    await file.saveAs(path);
  }

  /** With PICTURES set to a folder, for looking at. */
  async picture(/** @type {string} */ name) {
    if (process.env.PICTURES) await this.page.screenshot({ path: join(process.env.PICTURES, `${name}.png`) });
  }
}
