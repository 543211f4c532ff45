// Decodes a frame, whose bytes docs/protocol.md describes.
import { inflateSync } from "../vendor/fflate/esm/browser.js";

/** @import { About, FrameHeader, Status } from "./protocol.js" */

/**
 * @typedef {{x: bigint, y: bigint, width: bigint, height: bigint}} Rect
 * @typedef {{x: bigint, y: bigint, columns: number, rows: number, log2Scale: number}} View
 *
 * @typedef {object} Explanation
 * @property {[lives: boolean, reason: string][][]} fates For a dead cell and then a live one, by its count of neighbours.
 * @property {Uint8Array} counts
 *
 * @typedef {{status: Status, about?: About, view: View, pixels: Uint8Array, explanation?: Explanation}} Frame
 */

export const FULL = 15;

/**
 * @param {ArrayBuffer} data
 * @returns {Frame}
 */
export function decodeFrame(data) {
  const bytes = inflateSync(new Uint8Array(data));
  const split = bytes.indexOf(10);
  /** @type {FrameHeader} */
  const { status, view, about, fates } = JSON.parse(new TextDecoder().decode(bytes.subarray(0, split)));
  const { columns, rows, log2_scale: log2Scale } = view;
  const body = bytes.subarray(split + 1);
  const count = columns * rows;
  const pixels = log2Scale ? unpacked(body, count, 4, 1) : unpacked(body, count, 1, FULL);
  const explanation = fates && { fates, counts: unpacked(body.subarray(Math.ceil(count / 8)), count, 4, 1) };
  return {
    status,
    about,
    view: { x: BigInt(view.x), y: BigInt(view.y), columns, rows, log2Scale },
    pixels,
    explanation,
  };
}

/**
 * @param {Uint8Array} bytes
 * @param {number} count
 * @param {number} depth Bits per value.
 * @param {number} weight
 */
function unpacked(bytes, count, depth, weight) {
  const [values, mask, length] = [new Uint8Array(count), 2 ** depth - 1, Math.ceil((count * depth) / 8)];
  for (let index = 0; index < length; index++) {
    for (let bits = bytes[index], at = (index * 8) / depth; bits; bits >>= depth) values[at++] = (bits & mask) * weight;
  }
  return values;
}

/**
 * @param {(string | number)[] | null} [numbers] x, y, width and height
 * @returns {Rect | null}
 */
export function rectOf(numbers) {
  if (!numbers) return null;
  const [x, y, width, height] = numbers.map(BigInt);
  return { x, y, width, height };
}

/** @param {Status} status */
export const boardRect = (status) => rectOf(status.size && [0, 0, ...status.size]);

/** @param {Rect} rect */
export const rectStrings = ({ x, y, width, height }) => ({
  x: `${x}`,
  y: `${y}`,
  width: `${width}`,
  height: `${height}`,
});
