// The exact figures in a corner of the board: the cell under the pointer, the selection's size and population, and
// the scale of a view that does not show every cell.
import { cellRect, overlap, piecesOf } from "../board/rects.js";
import { roomRequest } from "../net/api.js";
import { boardRect, rectOf, rectStrings } from "../net/frame.js";
import { element, formatCount, html, nothing, render } from "./dom.js";

/** @import { Frame, Rect } from "../net/frame.js" */

export class Readout {
  #app;
  #isHovering = false;
  /** The server's count for a selection that the frame does not show cell by cell, and the request that got it. */
  #counted = { key: "", population: "" };

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
  }

  /** Whether a mouse or a pen is over the board. */
  get isHovering() {
    return this.#isHovering;
  }

  /** @param {boolean} isHovering */
  setHovering(isHovering) {
    this.#isHovering = isHovering;
    this.render();
  }

  sync() {
    const { editor, status } = this.#app;
    const { selection } = editor;
    if (!selection || editor.isBusy || status?.playing || status?.seek) return;
    const key = this.#keyOf(selection);
    if (key === this.#counted.key || this.#populationInFrame(selection) !== null) return;
    this.#counted = { key, population: "" };
    const counted = this.#counted;
    roomRequest(this.#app, `population?${new URLSearchParams(rectStrings(selection))}`).then(
      (population) => {
        counted.population = population;
        this.render();
      },
      () => {}, // A selection of millions of cells goes without a count.
    );
  }

  render() {
    const { editor, status } = this.#app;
    const { cell, selection, dragged } = editor;
    const board = status && boardRect(status);
    const hasCell = status && (this.#isHovering || editor.hasCursor) && (!board || overlap(board, cellRect(cell)));
    const counted = selection && this.#counted.key === this.#keyOf(selection) ? this.#counted.population : "";
    const population = dragged?.cells.length ?? (selection && this.#populationInFrame(selection)) ?? counted;
    const alive = population === "" ? "" : `, ${formatCount(population)} alive`;
    const log2Scale = this.#app.surface.cellImage.frame?.view.log2Scale ?? 0;
    const side = formatCount(1n << BigInt(log2Scale));
    element("readout").hidden = !hasCell && !selection && !log2Scale;
    render(
      html`
        ${selection ? html`<b>${formatCount(selection.width)} × ${formatCount(selection.height)}${alive}</b>` : nothing}
        ${log2Scale ? html`<span>Coarse view: a dot is ${side} × ${side} cells</span>` : nothing}
        ${hasCell ? html`<span>x ${cell.x}, y ${cell.y}</span>` : nothing}`,
      element("readout"),
    );
  }

  /** @param {Rect} rect */
  #keyOf(rect) {
    return `${this.#app.status?.game} ${this.#app.status?.revision} ${Object.values(rectStrings(rect))}`;
  }

  /**
   * Null unless the last frame is enough to tell.
   * @param {Rect} rect
   */
  #populationInFrame(rect) {
    const { frame } = this.#app.surface.cellImage;
    const counts = piecesOf(rect, frame?.status ?? null).map(({ piece }) => this.#populationInPiece(piece));
    return counts.reduce((sum, count) => (sum === null || count === null ? null : sum + count));
  }

  /** @param {Rect} rect */
  #populationInPiece(rect) {
    const { frame } = this.#app.surface.cellImage;
    const bounds = rectOf(frame?.status.bounds);
    const part = bounds && overlap(rect, bounds);
    if (!frame || !bounds || !part) return 0n;
    return part.width === bounds.width && part.height === bounds.height
      ? BigInt(frame.status.population)
      : countIn(frame, part);
  }
}

/**
 * @param {Frame} frame
 * @param {Rect} rect
 */
function countIn({ view, pixels }, rect) {
  const [left, top, width, height] = [rect.x - view.x, rect.y - view.y, rect.width, rect.height].map(Number);
  if (view.log2Scale || left < 0 || top < 0 || left + width > view.columns || top + height > view.rows) return null;
  let count = 0;
  for (let y = top; y < top + height; y++) {
    for (let x = left; x < left + width; x++) if (pixels[y * view.columns + x]) count++;
  }
  return BigInt(count);
}
