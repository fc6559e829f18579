// The built site in Chromium, served from this machine and read through the game's probe.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { chromium } from "playwright-core";

/** @typedef {{ frame: number, words: { text: string, x: number, y: number }[] }} Seen */

/** Only a game that has hung takes this long over anything. */
const PATIENCE_MS = 120_000;
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript" };

/** @param {string} name */
export function setting(name) {
  return process.env[name] ?? assert.fail(`${name} is not set: run scripts/web-test`);
}

/**
 * @param {import("node:test").TestContext} test
 * @param {{ missing?: string, saidToBeGzip?: string, stalled?: { name: string, until: Promise<unknown> } }} host
 *   Files that the host lacks, sends with a Content-Encoding, or stops sending half way.
 */
export async function openTheSite(test, host = {}) {
  const server = createServer((request, response) => {
    const name = basename(new URL(request.url ?? "", "http://localhost").pathname).replace(/^(mines)?$/, "index.html");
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
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-quic"];
  const browser = await chromium.launch({ executablePath: setting("CHROMIUM"), args });
  test.after(async () => {
    await browser.close();
    server.close();
  });
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, hasTouch: true });
  return new Site(await context.newPage(), address);
}

class Site {
  /**
   * Errors, and requests to any other host.
   * @type {string[]}
   */
  complaints = [];
  /** @type {import("playwright-core").CDPSession | undefined} */
  #touchScreen;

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

  /**
   * @param {string} what
   * @param {(seen: Seen) => unknown} isSo
   */
  async waitUntil(what, isSo) {
    for (const start = Date.now(); ; await this.page.waitForTimeout(50)) {
      /** @type {Seen} */
      const seen = JSON.parse((await this.page.evaluate("globalThis.shiftbossPage?.seen")) || '{ "frame": 0, "words": [] }');
      assert.deepEqual(this.complaints, []);
      if (isSo(seen)) return seen;
      assert(Date.now() - start < PATIENCE_MS, `never saw ${what}; last seen: ${seen.words.map((words) => words.text)}`);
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
    this.#touchScreen ??= await this.page.context().newCDPSession(this.page);
    await this.#touchScreen.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(({ x, y }, id) => ({ x, y, id })) });
    const { frame } = await this.waitUntil("a frame", (seen) => seen.frame);
    return this.waitUntil("more frames", (seen) => seen.frame > frame + 2);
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
    const { x, y } = await this.placeOf(pattern);
    await this.page.touchscreen.tap(x, y);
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
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.click(button)]);
    await file.saveAs(path);
  }

  /** With PICTURES set to a folder, for looking at. */
  async picture(/** @type {string} */ name) {
    if (process.env.PICTURES) await this.page.screenshot({ path: join(process.env.PICTURES, `${name}.png`) });
  }
}
