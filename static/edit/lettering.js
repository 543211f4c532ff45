// Turns words into cells, by drawing them small in the system's font. So it knows every script that the device does.
import { atOrigin } from "./clip.js";

/** @import { Offsets } from "./clip.js" */

const LINE_SPACING = 1.15;
// A pixel that is darker than this, out of 255, is a live cell.
const THRESHOLD = 120;

/**
 * @param {string} text
 * @param {number} size The font's size, in cells.
 * @param {number} width Lines are broken between words to stay within this many cells.
 * @returns {Offsets} In reading order.
 */
export function cellsOfText(text, size, width) {
  const canvas = document.createElement("canvas");
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  const font = `600 ${size}px system-ui, sans-serif`;
  context.font = font;
  /** @type {string[]} */
  const lines = [];
  for (const word of text.trim().split(/\s+/)) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length && context.measureText(joined).width <= width) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  const [pitch, widths] = [Math.ceil(LINE_SPACING * size), lines.map((line) => context.measureText(line).width)];
  [canvas.width, canvas.height] = [Math.ceil(Math.max(...widths)) + 2 * size, pitch * lines.length + 2 * size];
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  Object.assign(context, { font, fillStyle: "black" });
  for (const [at, line] of lines.entries())
    context.fillText(line, Math.round((canvas.width - widths[at]) / 2), size + pitch * (at + 1));

  const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
  /** @type {Offsets} */
  const cells = [];
  for (let at = 0; at < data.length; at += 4) {
    const brightness = (data[at] + data[at + 1] + data[at + 2]) / 3;
    if (brightness < THRESHOLD) cells.push([(at / 4) % canvas.width, Math.floor(at / 4 / canvas.width)]);
  }
  return atOrigin(cells);
}
