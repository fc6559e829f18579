// Asks the browser to keep the site and its saves.

import { note } from "./notes.js";

const HAS_BEEN_WARNED = "shiftboss: warned that saves may be cleared";
let hasAsked = false;

/** Only a secure address, such as one with https, can have it. */
export function keepTheSiteForOfflinePlay() {
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}

/** A browser that refuses may delete the saves when it is short of room, and Safari does after a week without a visit. */
export async function askToKeepTheSaves() {
  if (hasAsked) return;
  hasAsked = true;
  try {
    if ((await navigator.storage?.persist()) || localStorage.getItem(HAS_BEEN_WARNED)) return;
  } catch {
    // Its storage is closed altogether, and the page says so already.
    return;
  }
  const when = navigator.vendor.startsWith("Apple") ? "after seven days without a visit" : "when it is short of room";
  const text = `This browser may delete your saves ${when}. To keep them, install the game from its menu, or use “Download the save”.`;
  note("storage", text, () => localStorage.setItem(HAS_BEEN_WARNED, "yes"));
}
