// Decodes a frame, whose bytes docs/contributing/protocol.md describes.
import { FULL } from "../board/cell-image.js";
import { inflateSync } from "../vendor/fflate/esm/browser.js";

/** @import { About, FrameHeader, Status } from "./protocol.js" */

/**
 * @typedef {{x: bigint, y: bigint, width: bigint, height: bigint}} Rect
 * @typedef {{x: bigint, y: bigint, columns: number, rows: number, log2Scale: number, hasStates: boolean}} View
 *
 * @typedef {object} Explanation
 * @property {[neighbours: number, lives: boolean, reason: string][]} fates
 * @property {Uint8Array} places For each cell, the index of its fate.
 *
 * @typedef {{status: Status, about?: About, view: View, pixels: Uint8Array, explanation?: Explanation}} Frame
 */

/**
 * @param {ArrayBuffer} data
 * @returns {Frame}
 */
export function decodeFrame(data) {
  const bytes = inflateSync(new Uint8Array(data));
  const split = bytes.indexOf(10);
  /** @type {FrameHeader} */
  const { status, view, about, fates } = JSON.parse(new TextDecoder().decode(bytes.subarray(0, split)));
  const { columns, rows, log2_scale: log2Scale, bits } = view;
  const body = bytes.subarray(split + 1);
  const count = columns * rows;
  const pixels = bits === 8 ? body.slice(0, count) : bits === 4 ? unpackNibbles(body, count) : unpackBits(body, count);
  const explanation = fates && { fates, places: body.subarray(Math.ceil(count / 8)) };
  return {
    status,
    about,
    view: { x: BigInt(view.x), y: BigInt(view.y), columns, rows, log2Scale, hasStates: bits === 8 },
    pixels,
    explanation,
  };
}

/** For each four bits, the four bytes that they become. */
const SPREAD_BITS = new Uint32Array(
  Uint8Array.from({ length: 64 }, (_, at) => ((at >> 2) >> (at & 3)) % 2 && FULL).buffer,
);

/** @type {(bytes: Uint8Array, count: number) => Uint8Array} */
function unpackBits(bytes, count) {
  const length = Math.ceil(count / 8);
  const words = new Uint32Array(2 * length);
  for (let at = 0; at < length; at++) {
    words[2 * at] = SPREAD_BITS[bytes[at] & 15];
    words[2 * at + 1] = SPREAD_BITS[bytes[at] >> 4];
  }
  return new Uint8Array(words.buffer, 0, count);
}

/** @type {(bytes: Uint8Array, count: number) => Uint8Array} */
function unpackNibbles(bytes, count) {
  const values = new Uint8Array(count);
  for (let at = 0; at < count; at++) values[at] = (bytes[at >> 1] >> ((at & 1) << 2)) & 15;
  return values;
}
