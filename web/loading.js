// Fetches the game, and shows how far it has got.

import { GAME_FILE, GAME_BYTES } from "./sizes.js";

const GZIP_STARTS_WITH = 0x1f;

/**
 * It is compressed on the host's disk, so that any host serves it small. Some hosts say that it is, and the browser
 * has then unpacked it already.
 * @param {(bytes: number, of: number | undefined) => void} onProgress Of how many is not known for unpacked bytes.
 */
export async function fetchTheGame(onProgress) {
  const response = await fetch(GAME_FILE);
  if (!response.ok || !response.body) throw new Error(`${GAME_FILE} could not be fetched (${response.status}).`);
  const [head, whole] = response.body.tee();
  const reader = head.getReader();
  const isPacked = (await reader.read()).value?.[0] === GZIP_STARTS_WITH;
  reader.cancel().catch(() => {});
  let bytes = 0;
  const counter = new TransformStream({
    transform(chunk, onward) {
      onProgress((bytes += chunk.length), isPacked ? GAME_BYTES : undefined);
      onward.enqueue(chunk);
    },
    flush: () => onProgress(GAME_BYTES, GAME_BYTES),
  });
  const counted = whole.pipeThrough(counter);
  const game = isPacked ? counted.pipeThrough(new DecompressionStream("gzip")) : counted;
  return new Response(game, { headers: { "Content-Type": "application/wasm" } });
}
