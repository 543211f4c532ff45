// Turns the last frame into an image of the same size, in the theme's colours. ageing.js explains a cell's "look".
import { observe, Trigger } from "../signals.js";
import { AGES, ageing, BORN, DIED, DRAWN, LOOKS, TRAIL_LENGTH } from "./ageing.js";

/** @import { Frame, Rect } from "../net/frame.js" */

/** @typedef {Record<(typeof GRADIENTS)[number], string[]>} Gradients Lists of colours, as #rrggbb. */

export const GRADIENTS = /** @type {const} */ (["shades", "trails", "ages", "drawn"]);
/** Cells with no age are coloured in this many diagonal bands, which repeat. */
const BANDS = 48;
/** The shade of a pixel whose cells are all alive. */
export const FULL = 15;
/** The shade of the halo around a lone pixel, when zoomed out. */
const GLOW = FULL + 1;

export class CellImage {
  /** @type {Frame | null} */
  frame = null;
  /** The last `about` that a frame has brought. @type {import("../net/protocol.js").About | null} */
  about = null;
  #coloured = new Trigger();
  /** Whether the looks are what watching every cell at every generation would give. */
  #areLooksExact = true;
  #isPlain = false;
  /** The frame that the looks belong to. Frames that arrive between two redraws are skipped. @type {Frame | null} */
  #shown = null;
  /** @type {Uint8Array} */
  #looks = new Uint8Array();
  /** The colour of each look, in each band. */
  #themed = new Uint32Array(BANDS * LOOKS);
  #plain = new Uint32Array(BANDS * LOOKS);
  #shades = new Uint32Array(GLOW + 1);
  /** The colour of each state, under a rule of many. */
  #states = new Uint32Array(256);
  /** @type {HTMLCanvasElement | null} */
  #canvas = null;
  /** @type {ImageData | null} */
  #data = null;
  #stale = true;

  constructor() {
    observe(this);
  }

  /** @param {Frame} frame */
  setFrame(frame) {
    if (frame.about) this.about = frame.about;
    this.frame = frame;
    this.#stale = true;
  }

  /** The frame on show, if it is coloured by age and some of those ages are only guesses. */
  get guessedFrame() {
    this.#coloured.depend();
    const frame = this.#shown;
    return frame === this.frame && !frame?.view.log2Scale && !this.#areLooksExact && !this.#isPlain ? frame : null;
  }

  /** @param {Uint8Array} looks The server's exact looks for the cells of `guessedFrame`. */
  setLooks(looks) {
    [this.#looks, this.#areLooksExact, this.#stale] = [looks, true, true];
  }

  /** @param {boolean} isPlain Whether to draw the cells without ages or trails. */
  setPlain(isPlain) {
    this.#stale ||= isPlain !== this.#isPlain;
    this.#isPlain = isPlain;
  }

  /**
   * @param {string} cell A colour, as #rrggbb.
   * @param {Gradients} gradients
   */
  setColours(cell, { shades, trails, ages, drawn }) {
    const bands = spread(drawn, BANDS);
    const looks = new Uint32Array(LOOKS);
    looks.set(spread(trails, TRAIL_LENGTH), DIED);
    looks.set(spread(ages, AGES), BORN);
    for (let band = 0; band < BANDS; band++) {
      looks[DRAWN] = bands[band];
      this.#themed.set(looks, band * LOOKS);
      this.#plain.fill(packed(cell), band * LOOKS + BORN, (band + 1) * LOOKS);
    }
    this.#shades.set([0, ...spread(shades, FULL), packed(shades[shades.length - 1], 128)]);
    this.#stale = true;
  }

  /** @param {string[]} colours The first is the colour of state 1. */
  setStateColours(colours) {
    this.#states.set(
      colours.map((colour) => packed(colour)),
      1,
    );
    this.#stale = true;
  }

  /** A cell's state. It is 0 if the cell is dead, or the frame does not show it singly. @param {import("./camera.js").Cell} cell */
  stateAt({ x, y }) {
    if (!this.frame || this.frame.view.log2Scale) return 0;
    const { view, pixels } = this.frame;
    const [column, row] = [Number(x - view.x), Number(y - view.y)];
    const pixel = column >= 0 && column < view.columns ? (pixels[row * view.columns + column] ?? 0) : 0;
    return view.hasStates ? pixel : pixel & 1;
  }

  /**
   * The live cells in a rectangle, counted from its corner; null unless the frame shows all of it, cell by cell.
   * @param {Rect} rect
   */
  cellsIn(rect) {
    if (!this.frame || this.frame.view.log2Scale) return null;
    const { view, pixels } = this.frame;
    const [left, top, width, height] = [rect.x - view.x, rect.y - view.y, rect.width, rect.height].map(Number);
    if (left < 0 || top < 0 || left + width > view.columns || top + height > view.rows) return null;
    const cells = [];
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const pixel = pixels[(top + y) * view.columns + left + x];
        if (pixel) cells.push(view.hasStates ? [x, y, pixel] : [x, y]);
      }
    }
    return cells;
  }

  /** A canvas that holds the coloured frame, or null if the frame has no pixels. */
  image() {
    const { frame } = this;
    if (!frame?.pixels.length) return null;
    this.#canvas ??= document.createElement("canvas");
    if (this.#stale) {
      const { columns, rows, log2Scale, hasStates } = frame.view;
      if (this.#data?.width !== columns || this.#data.height !== rows) {
        [this.#canvas.width, this.#canvas.height] = [columns, rows];
        this.#data = new ImageData(columns, rows);
      }
      const colours = new Uint32Array(this.#data.data.buffer);
      if (hasStates) colourByValue(colours, frame.pixels, this.#states);
      else if (log2Scale) colourByValue(colours, withLonePixelsBoosted(frame), this.#shades);
      else {
        const [looks, table, areExact] = ageing(frame, this.#shown, this.#looks, this.#areLooksExact);
        ageAndColour(colours, frame, looks, table, this.#isPlain ? this.#plain : this.#themed);
        [this.#looks, this.#areLooksExact] = [looks, areExact];
      }
      this.#canvas.getContext("2d")?.putImageData(this.#data, 0, 0);
      [this.#shown, this.#stale] = [hasStates ? null : frame, false];
      this.#coloured.notify();
    }
    return this.#canvas;
  }
}

/**
 * A colour as the word that ImageData holds.
 * @param {string} colour
 */
function packed(colour, opacity = 255) {
  const channels = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  return new Uint32Array(Uint8Array.of(...channels, opacity).buffer)[0];
}

/** @type {(colours: string[], count: number) => number[]} */
const spread = (colours, count) =>
  Array.from({ length: count }, (_, at) => packed(colours[Math.floor((at * colours.length) / count)]));

/** @type {(colours: Uint32Array, shades: Uint8Array, palette: Uint32Array) => void} */
function colourByValue(colours, shades, palette) {
  for (let at = 0; at < shades.length; at++) colours[at] = palette[shades[at]];
}

/**
 * Bring the looks up to date, and colour them. It is one pass, because a frame can have millions of cells.
 * @param {Uint32Array} colours
 * @param {Frame} frame
 * @param {Uint8Array} looks
 * @param {Uint8Array} table
 * @param {Uint32Array} palette
 */
function ageAndColour(colours, { view, pixels }, looks, table, palette) {
  const { columns, rows } = view;
  const firstBand = Number((view.x + view.y) % BigInt(BANDS)) + BANDS;
  const bands = Uint16Array.from({ length: columns + BANDS }, (_, at) => (at % BANDS) * LOOKS);
  const toAlive = LOOKS; // Reading an import in the loop is slow.
  for (let row = 0; row < rows; row++) {
    const start = row * columns;
    const toBand = ((firstBand + row) % BANDS) - start;
    for (let at = start; at < start + columns; at++) {
      const look = table[looks[at] + (pixels[at] & 1) * toAlive];
      looks[at] = look;
      colours[at] = palette[bands[at + toBand] + look];
    }
  }
}

/**
 * Brighten isolated pixels: zoomed out, a glider is one faint pixel, which a projector would lose.
 * @param {Frame} frame
 */
function withLonePixelsBoosted({ view: { columns }, pixels }) {
  const indexes = pixels.slice();
  const around = [-2, 2].flatMap((step) => [step, step * columns, step * (columns + 1), step * (columns - 1)]);
  const beside = [-1, 0, 1].flatMap((row) => [row * columns - 1, row * columns, row * columns + 1]);
  const margin = 2 * columns + 2;
  const padded = new Uint8Array(pixels.length + 2 * margin); // Reading past an array's end is slow.
  padded.set(pixels, margin);
  for (let at = 0; at < pixels.length; at++) {
    if (!pixels[at]) continue;
    let empty = 0;
    while (empty < around.length && !padded[margin + at + around[empty]]) empty++;
    if (empty < around.length) continue;
    indexes[at] = FULL;
    if (at % columns && (at + 1) % columns) for (const step of beside) indexes[at + step] ||= GLOW;
  }
  return indexes;
}
