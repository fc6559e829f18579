// Starts the game, and does for it what crates/files/src/page.rs asks.

import start from "./shiftboss.js";
import { fetchTheGame } from "./loading.js";
import { askToKeepTheSaves, keepTheSiteForOfflinePlay } from "./keeping.js";
import { note } from "./notes.js";
import { SaveStore } from "./save_store.js";
import { typing } from "./typing.js";

const DOWNLOADS = "Downloads/";
/** The browser's own: reload, full screen, its tools, and the clipboard. */
const KEYS_LEFT_ALONE = /^(F5|F11|F12|Control\+[rlcvx]|Meta\+[rlcvx])$/i;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const progress = /** @type {HTMLProgressElement} */ (element("progress"));
const query = new URLSearchParams(location.search);
/** The code of a mine that a visitor has taken home from the booth. */
const visitorsMine = new URLSearchParams(location.hash.slice(1)).get("mine");
const touchScreen = matchMedia("(pointer: coarse)");

const saveStore = new SaveStore((why) => {
  element("warning").textContent = `This browser is not keeping your saves (${why}). Use “Download the save” in the menu.`;
  element("warning").hidden = false;
});

/** @type {boolean | undefined} */
let wasCopied;
let hasFailed = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let screenLock;

/** @type {{ picked?: string, dropped?: string }} */
const waiting = {};

/**
 * @param {"picked" | "dropped"} how
 * @param {File | undefined} file
 */
async function takeIn(how, file) {
  // A file that cannot be read is named all the same, and the game then says so.
  await file?.arrayBuffer().then((bytes) => saveStore.hold(file.name, new Uint8Array(bytes)), () => saveStore.files.delete(file.name));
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

/**
 * Takes the game's place with a message. The first is the cause of any others.
 * @param {string} message
 */
function stop(message) {
  if (hasFailed) return;
  hasFailed = true;
  element("status").textContent = message;
  element("curtain").hidden = false;
  progress.hidden = true;
}

function commandLine() {
  const start = visitorsMine !== null ? [`--from-the-booth=${visitorsMine}`] : query.has("booth") ? ["kiosk", "--windowed"] : [];
  return ["shiftboss", ...start, ...query.getAll("seed").map((seed) => `--seed=${seed}`)];
}

const page = {
  ...typing,
  /** What the game last said is on screen, for the browser test. */
  seen: "",
  isProbed: () => query.has("probe"),
  probe: (/** @type {string} */ seen) => (page.seen = seen),

  commandLine,
  address: () => location.origin + location.pathname,
  ready() {
    element("curtain").hidden = !hasFailed;
    element("game").focus();
    // The mine is now a save, and a reload must not begin it again.
    if (visitorsMine !== null) history.replaceState(null, "", location.pathname + location.search);
    keepTheSiteForOfflinePlay();
  },
  fail: (/** @type {string} */ why) => stop(`Shiftboss has stopped. Reload the page to go on from the last save.\n\n${why}`),
  refuseTheAddress(/** @type {string} */ why) {
    stop(`This link cannot be opened.\n${why}`);
    Object.assign(element("onward"), { href: location.pathname, hidden: false });
  },
  tellOfMissingLetters(/** @type {string} */ suchAs) {
    note("letters", `A browser gives the game no font for letters such as ${suchAs}, so they show as “?”. They are kept as they were typed, and the desktop program shows them.`);
  },

  isAMac: () => /^(Mac|iP)/.test(navigator.platform),
  isATouchScreen: () => touchScreen.matches,
  keepTheScreenOn(/** @type {boolean} */ isWanted) {
    if (isWanted) {
      screenLock ??= navigator.wakeLock?.request("screen").catch(() => undefined);
    } else {
      screenLock?.then((lock) => lock?.release());
      screenLock = undefined;
    }
  },

  names: () => [...saveStore.files.keys()],
  read: (/** @type {string} */ name) => saveStore.files.get(name)?.bytes,
  written: (/** @type {string} */ name) => saveStore.files.get(name)?.written,
  write(/** @type {string} */ name, /** @type {Uint8Array<ArrayBuffer>} */ bytes) {
    if (name.startsWith(DOWNLOADS)) return download(name.slice(DOWNLOADS.length), bytes);
    saveStore.keep(name, bytes);
    if (name.endsWith(".json")) askToKeepTheSaves();
  },
  remove: (/** @type {string} */ name) => saveStore.remove(name),
  refusalToKeep: () => saveStore.refusal(),

  async copy(/** @type {string} */ text) {
    wasCopied = undefined;
    try {
      await navigator.clipboard.writeText(text);
      wasCopied = true;
    } catch {
      wasCopied = false;
    }
  },
  wasCopied: () => wasCopied,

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

addEventListener("beforeunload", (event) => {
  if (saveStore.hasUnkeptFiles()) event.preventDefault();
});
element("game").addEventListener("webglcontextlost", () => page.fail("The browser has taken the graphics card away from this page."));
// A browser lets go of the screen whenever the page is hidden.
document.addEventListener("visibilitychange", () => (screenLock = undefined));
// A second code, scanned while the page is open, changes only the end of its address.
addEventListener("hashchange", () => location.hash.startsWith("#mine=") && location.reload());
element("game").addEventListener("contextmenu", (event) => event.preventDefault());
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

/**
 * @param {number} bytes
 * @param {number | undefined} of
 */
function showProgress(bytes, of) {
  if (hasFailed) return;
  const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);
  if (of) Object.assign(progress, { max: of, value: bytes });
  const sofar = of ? `${megabytes(bytes)} of ${megabytes(of)} MB` : `${megabytes(bytes)} MB unpacked`;
  element("status").textContent = bytes === of ? "Lighting the lamps…" : sofar;
}

try {
  if (!document.createElement("canvas").getContext("webgl2")) throw new Error("This browser has no WebGL2, which the game draws with.");
  const [game] = await Promise.all([fetchTheGame(showProgress), saveStore.open()]);
  await start({ module_or_path: game });
} catch (why) {
  page.fail(String(why));
}
