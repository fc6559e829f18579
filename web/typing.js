// A box of the page's own, in which a finger types for one of the game's fields. It brings up the phone's keyboard, and stays in
// sight above it. The other side is crates/window/src/ui/input/on_screen_keyboard.rs.

const bar = /** @type {HTMLElement} */ (document.getElementById("typing"));
const box = /** @type {HTMLTextAreaElement} */ (document.getElementById("typed"));
const game = /** @type {HTMLElement} */ (document.getElementById("game"));
/** A number's field takes the focus only in the frame after it is tapped. */
const FRAMES_TO_TAKE_THE_FOCUS = 5;

let isExpected = false;
let usesAFinger = false;
/**
 * The game's field that the box stands for.
 * @type {{ id: string, hasManyLines: boolean } | undefined}
 */
let field;
let framesWithNoField = 0;
let hasChanged = false;
let isEntered = false;

function open() {
  [bar.hidden, framesWithNoField] = [false, 0];
  box.focus();
}

function close() {
  if (bar.hidden) return;
  bar.hidden = true;
  game.focus();
}

game.addEventListener("pointerdown", (event) => (usesAFinger = event.pointerType !== "mouse"));
// An iPhone brings its keyboard up only from within a touch's own event.
game.addEventListener("touchend", (event) => {
  // The click that would follow would take the focus back.
  if (event.cancelable) event.preventDefault();
  if (isExpected) open();
});
box.addEventListener("input", () => (hasChanged = true));
box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || field?.hasManyLines) return;
  event.preventDefault();
  isEntered = true;
  close();
});
document.getElementById("done")?.addEventListener("click", () => {
  isEntered = !field?.hasManyLines;
  close();
});

export const typing = {
  expectTyping: (/** @type {boolean} */ isOnAField) => (isExpected = isOnAField),
  /**
   * @param {string} id
   * @param {string} text
   * @param {boolean} hasManyLines
   */
  edit(id, text, hasManyLines) {
    if (field?.id === id) {
      // The game may have changed it, as when it clears a die that it has taken.
      if (bar.hidden && !hasChanged) box.value = text;
      return;
    }
    field = { id, hasManyLines };
    if (!usesAFinger) return;
    Object.assign(box, { value: text, rows: hasManyLines ? 3 : 1, enterKeyHint: hasManyLines ? "enter" : "done" });
    open();
    box.select();
  },
  stopEditing() {
    if (field || ++framesWithNoField > FRAMES_TO_TAKE_THE_FOCUS) close();
    field = undefined;
  },
  isTyping: () => !bar.hidden || hasChanged || isEntered,
  takeTyped() {
    const typed = hasChanged ? box.value : undefined;
    hasChanged = false;
    return typed;
  },
  takeEnter() {
    const wasEntered = isEntered;
    isEntered = false;
    return wasEntered;
  },
};
