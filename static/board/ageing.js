// Works out each cell's look: its age if it is alive, or how far its trail has faded. That follows from its look in the
// last frame, and whether it is alive in this one.
// This only compares frames: the page never works out a generation. So ages count frames, and miss skipped generations.
// Once the board is paused, `true-ages.js` asks the server for whatever the frames have not shown.

/** @import { Frame } from "../net/frame.js" */

// A cell's look is one number below LOOKS, and 0 is dead. A table is indexed by the last look, plus LOOKS if it is alive.
export const TRAIL_LENGTH = 16;
export const AGES = 32;
export const DIED = 1;
export const BORN = DIED + TRAIL_LENGTH;
const OLDEST = BORN + AGES - 1;
/** The look of a cell that was drawn or opened, and has not yet lived through a generation. */
export const DRAWN = OLDEST + 1;
/** The look of a cell that was out of view in the last frame. Most cells that come into view are at rest, so a live one is taken to be old. */
const UNSEEN = DRAWN + 1;
export const LOOKS = 64;

/** @param {number} look */
const isLive = (look) => look >= BORN && look <= DRAWN;
/** @param {number} look */
const isTrail = (look) => look >= DIED && look < BORN;

/**
 * @param {(look: number) => number} ifDead
 * @param {(look: number) => number} ifAlive
 */
const table = (ifDead, ifAlive) =>
  Uint8Array.from({ length: 2 * LOOKS }, (_, at) =>
    at < LOOKS ? ifDead(at) : at - LOOKS === UNSEEN ? OLDEST : ifAlive(at - LOOKS),
  );

const FORWARD = table(
  (look) => (isLive(look) ? DIED : isTrail(look) && isTrail(look + 1) ? look + 1 : 0),
  (look) => (look === DRAWN ? BORN + 1 : isLive(look) ? Math.min(look + 1, OLDEST) : BORN),
);
const BACKWARD = table(
  () => 0,
  (look) => (isLive(look) ? look : BORN),
);
const SAME_GENERATION = table(
  (look) => (isTrail(look) ? look : 0),
  (look) => (isLive(look) ? look : DRAWN),
);

/**
 * The last looks, moved to this frame's view; the table that brings them up to date; and whether the result is just what
 * watching every cell at every generation would give.
 * @param {Frame} frame
 * @param {Frame | null} last
 * @param {Uint8Array} looks
 * @param {boolean} wereExact
 * @returns {[looks: Uint8Array, table: Uint8Array, areExact: boolean]}
 */
export function ageing(frame, last, looks, wereExact) {
  const { status, view } = frame;
  const next = last && tableBetween(last, frame);
  if (!next) return [new Uint8Array(frame.pixels.length), SAME_GENERATION, status.generation === status.timeline[0]];
  const passed = BigInt(status.generation) - BigInt(last.status.generation);
  const kept = moved(looks, last.view, view);
  const wasSeen = kept === looks || !kept.includes(UNSEEN);
  return [kept, next, wereExact && wasSeen && (passed === 0n || passed === 1n)];
}

/**
 * The table that leads from one frame's looks to the next's, or null if the ages must start afresh.
 * @param {Frame} last
 * @param {Frame} frame
 */
function tableBetween({ status: before, view }, { status }) {
  if (view.log2Scale || status.game !== before.game || status.placement !== before.placement) return null;
  if (status.generation === status.timeline[0]) return null;
  const passed = Number(BigInt(status.generation) - BigInt(before.generation));
  if (!passed) return status.population === "0" && before.population !== "0" ? null : SAME_GENERATION;
  if (passed < 0) return -passed <= TRAIL_LENGTH ? BACKWARD : null;
  return passed <= TRAIL_LENGTH || status.playing || before.playing ? FORWARD : null;
}

/**
 * @param {Uint8Array} looks
 * @param {Frame["view"]} from
 * @param {Frame["view"]} to
 */
function moved(looks, from, to) {
  const [shiftX, shiftY] = [Number(to.x - from.x), Number(to.y - from.y)];
  if (!shiftX && !shiftY && to.columns === from.columns && to.rows === from.rows) return looks;
  const result = new Uint8Array(to.columns * to.rows).fill(UNSEEN);
  const [left, right] = [Math.max(0, -shiftX), Math.min(to.columns, from.columns - shiftX)];
  for (let row = Math.max(0, -shiftY); left < right && row < Math.min(to.rows, from.rows - shiftY); row++) {
    const start = (row + shiftY) * from.columns + shiftX;
    result.set(looks.subarray(start + left, start + right), row * to.columns + left);
  }
  return result;
}
