// Loads the game, and does for it what src/page.rs asks.

import start from "./shiftboss.js";
import { GAME_FILE, GAME_BYTES } from "./sizes.js";
import { Shelf } from "./shelf.js";

const DOWNLOADS = "Downloads/";
/** The browser's own: reload, full screen, its tools, and the clipboard. */
const KEYS_LEFT_ALONE = /^(F5|F11|F12|Control\+[rlcvx]|Meta\+[rlcvx])$/i;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const progress = /** @type {HTMLProgressElement} */ (element("progress"));
const query = new URLSearchParams(location.search);

const shelf = new Shelf((why) => {
  element("warning").textContent = `This browser is not keeping your saves (${why}). Use “Download the save” in the menu.`;
  element("warning").hidden = false;
});

/** @type {{ picked?: string, dropped?: string }} */
const waiting = {};

/**
 * @param {"picked" | "dropped"} how
 * @param {File | undefined} file
 */
async function takeIn(how, file) {
  // A file that cannot be read is named all the same, and the game then says so.
  await file?.arrayBuffer().then((bytes) => shelf.hold(file.name, new Uint8Array(bytes)), () => shelf.files.delete(file.name));
  waiting[how] = file?.name ?? "";
}

/** @param {"picked" | "dropped"} how */
function take(how) {
  const name = waiting[how];
  delete waiting[how];
  return name;
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const page = {
  /** What the game last said is on screen, for the browser test. */
  seen: "",
  isProbed: () => query.has("probe"),
  probe: (/** @type {string} */ seen) => (page.seen = seen),

  commandLine: () => ["shiftboss", ...(query.has("booth") ? ["kiosk", "--windowed"] : []), ...query.getAll("seed").map((seed) => `--seed=${seed}`)],
  address: () => location.origin + location.pathname,
  ready() {
    element("curtain").hidden = true;
    element("game").focus();
  },
  fail(/** @type {string} */ why) {
    element("status").textContent = `Shiftboss has stopped. Reload the page to go on from the last save.\n\n${why}`;
    element("curtain").hidden = false;
    progress.hidden = true;
  },

  names: () => [...shelf.files.keys()],
  read: (/** @type {string} */ name) => shelf.files.get(name)?.bytes,
  written: (/** @type {string} */ name) => shelf.files.get(name)?.written,
  write(/** @type {string} */ name, /** @type {Uint8Array<ArrayBuffer>} */ bytes) {
    if (name.startsWith(DOWNLOADS)) download(name.slice(DOWNLOADS.length), bytes);
    // The game goes back to a sheet or a rules file that it has saved.
    if (!name.startsWith(DOWNLOADS) || name.endsWith(".toml")) shelf.keep(name, bytes);
  },

  pick(/** @type {string} */ accept) {
    const input = Object.assign(document.createElement("input"), { type: "file", accept });
    input.onchange = input.oncancel = () => takeIn("picked", input.files?.[0]);
    try {
      input.showPicker();
    } catch {
      takeIn("picked", undefined);
    }
  },
  takePicked: () => take("picked"),
  takeDropped: () => take("dropped") || undefined,
};
Object.assign(globalThis, { shiftbossPage: page });

addEventListener("contextmenu", (event) => event.preventDefault());
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  takeIn("dropped", event.dataTransfer?.files[0]);
});
element("game").addEventListener("wheel", (event) => event.preventDefault(), { passive: false });
element("game").addEventListener("keydown", (event) => {
  const chord = (event.ctrlKey ? "Control+" : "") + (event.metaKey ? "Meta+" : "") + event.key;
  if (!KEYS_LEFT_ALONE.test(chord)) event.preventDefault();
});

/** It is compressed on the host's disk, so that any host serves it small. */
async function fetchTheGame() {
  const response = await fetch(GAME_FILE);
  if (!response.ok || !response.body) throw new Error(`${GAME_FILE} could not be fetched (${response.status}).`);
  const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);
  Object.assign(progress, { max: GAME_BYTES, value: 0 });
  const counted = new TransformStream({
    transform(chunk, onward) {
      progress.value += chunk.length;
      element("status").textContent = `${megabytes(progress.value)} of ${megabytes(GAME_BYTES)} MB`;
      onward.enqueue(chunk);
    },
    flush() {
      element("status").textContent = "Lighting the lamps…";
    },
  });
  const game = response.body.pipeThrough(counted).pipeThrough(new DecompressionStream("gzip"));
  return new Response(game, { headers: { "Content-Type": "application/wasm" } });
}

try {
  if (!document.createElement("canvas").getContext("webgl2")) throw new Error("This browser has no WebGL2, which the game draws with.");
  const [game] = await Promise.all([fetchTheGame(), shelf.open()]);
  await start({ module_or_path: game });
} catch (why) {
  if (!progress.hidden) page.fail(String(why));
}
