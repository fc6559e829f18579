// What the page itself has to tell the player, over the top of the game.

/** @type {Set<string>} */
const told = new Set();

/**
 * Shows a note until it is put away. A subject is brought up only once in a visit.
 * @param {string} subject
 * @param {string} text
 * @param {() => void} onRead
 */
export function note(subject, text, onRead = () => {}) {
  if (told.has(subject)) return;
  told.add(subject);
  const [row, words, button] = ["div", "p", "button"].map((tag) => document.createElement(tag));
  [words.textContent, button.textContent] = [text, "OK"];
  button.onclick = () => {
    row.remove();
    document.getElementById("game")?.focus();
    onRead();
  };
  row.append(words, button);
  document.getElementById("notes")?.append(row);
}
