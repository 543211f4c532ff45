// The exact figures in a corner of the board: the cell under the pointer, the selection's size and population, and
// the scale of a view that does not show every cell.
import { boardRect, cellRect, overlap, piecesOf, rectOf, rectStrings } from "../board/rects.js";
import { derived, signal } from "../signals.js";
import { formatCount, listed, say, sayCount } from "../words.js";
import { element, html, nothing, render } from "./dom.js";

/** @import { Frame, Rect } from "../net/frame.js" */

export class Readout {
  #editor;
  #cellImage;
  #api;
  /** The server's count for a selection that the frame does not show cell by cell, and the request that got it. */
  #counted = signal({ key: "", population: "" });

  /**
   * @param {import("../edit/editor.js").Editor} editor
   * @param {import("../board/cell-image.js").CellImage} cellImage
   * @param {import("../net/api.js").RoomApi} api
   */
  constructor(editor, cellImage, api) {
    this.#editor = editor;
    this.#cellImage = cellImage;
    this.#api = api;
  }

  async sync() {
    const { selection, isBusy } = this.#editor;
    if (!selection || isBusy || this.#status?.playing || this.#status?.seek) return;
    const key = this.#keyOf(selection);
    if (key === this.#counted.peek().key || this.#populationInFrame(selection) !== null) return;
    this.#counted.value = { key, population: "" };
    const query = new URLSearchParams(rectStrings(selection));
    // The server refuses to count a selection of millions of cells, which is then shown without a count.
    const population = await this.#api.request(`population?${query}`).catch(() => "");
    if (key === this.#counted.peek().key) this.#counted.value = { key, population };
  }

  render() {
    const { selection, dragged } = this.#editor;
    const place = derived(() => this.#pointedPlace);
    const counted =
      selection && this.#counted.value.key === this.#keyOf(selection) ? this.#counted.value.population : "";
    const population = dragged?.cells.length ?? (selection && this.#populationInFrame(selection)) ?? counted;
    const alive = population !== "" && sayCount("{count} alive", "{count} alive", BigInt(population));
    const log2Scale = derived(() => this.#cellImage.frame?.view.log2Scale ?? 0);
    const side = formatCount(1n << BigInt(log2Scale));
    element("readout").hidden = !place && !selection && !log2Scale;
    render(
      html`
        ${selection ? html`<b>${listed([`${formatCount(selection.width)} × ${formatCount(selection.height)}`, alive])}</b>` : nothing}
        ${log2Scale ? html`<span>${say("Coarse view: a dot is {side} × {side} cells", { side })}</span>` : nothing}
        ${place ? html`<span>${place}</span>` : nothing}`,
      element("readout"),
    );
  }

  get #status() {
    return this.#cellImage.frame?.status;
  }

  /** The coordinates of the cell under the pointer or the cursor. Empty if that is off the board. */
  get #pointedPlace() {
    const [{ cell, isHovering, hasCursor }, status] = [this.#editor, this.#status];
    const board = status && boardRect(status);
    const isOnBoard = status && (!board || overlap(board, cellRect(cell)));
    return isOnBoard && (isHovering || hasCursor) ? `x ${cell.x}, y ${cell.y}` : "";
  }

  /** @param {Rect} rect */
  #keyOf(rect) {
    return `${this.#status?.game} ${this.#status?.revision} ${Object.values(rectStrings(rect))}`;
  }

  /**
   * The live cells in a rectangle, or null if the last frame does not show enough to count them.
   * @param {Rect} rect
   */
  #populationInFrame(rect) {
    const { frame } = this.#cellImage;
    const counts = piecesOf(rect, frame?.status ?? null).map(({ piece }) => this.#populationInPiece(piece));
    return counts.reduce((sum, count) => (sum === null || count === null ? null : sum + count));
  }

  /** @param {Rect} rect */
  #populationInPiece(rect) {
    const { frame } = this.#cellImage;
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
