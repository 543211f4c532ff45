// Edits of the selection's cells. On a torus, a selection that runs past one side goes on from the other.
import { overlap, piecesOf, rectOf, rectStrings, withinBoard } from "../board/rects.js";

/** @import { Rect } from "../net/frame.js" */
/** @import { Offsets, Turn } from "./clip.js" */

export class SelectionEdits {
  #editor;
  #cellImage;
  #sink;
  /** Where the last edit left the selection. The server keeps those cells apart from their neighbours for the next edit. @type {Rect | null} */
  #lifted = null;

  /**
   * @param {import("./editor.js").Editor} editor
   * @param {import("../board/cell-image.js").CellImage} cellImage
   * @param {import("./editor.js").EditSink} sink
   */
  constructor(editor, cellImage, sink) {
    this.#editor = editor;
    this.#cellImage = cellImage;
    this.#sink = sink;
  }

  /**
   * The live cells in a rectangle, counted from its corner, if the last frame shows them all.
   * @param {Rect} rect
   */
  visibleCells(rect) {
    const { status } = this.#editor;
    const bounds = rectOf(status?.bounds);
    /** @type {Offsets[]} */
    const found = [];
    for (const { piece, corner } of piecesOf(rect, status)) {
      const part = bounds && overlap(piece, bounds);
      if (!part) continue;
      const cells = this.#cellImage.cellsIn(part);
      if (!cells) return null;
      const [across, down] = [Number(part.x - corner.x), Number(part.y - corner.y)];
      found.push(cells.map(([x, y, ...state]) => [x + across, y + down, ...state]));
    }
    return found.flat();
  }

  /**
   * Rotate or flip the selection about its middle.
   * @param {Turn} turn
   */
  turn(turn) {
    const from = this.#editor.selection;
    if (!from) return;
    if (this.#cellImage.about?.is_hexagonal) {
      this.#refit({ type: "move", x: String(from.x), y: String(from.y), turn });
      return;
    }
    const [width, height] = turn.startsWith("flip") ? [from.width, from.height] : [from.height, from.width];
    // Division goes towards zero, so four turns come back to the same place.
    const to = { x: from.x + (from.width - width) / 2n, y: from.y + (from.height - height) / 2n, width, height };
    this.move(from, this.#stoppedByEdges(to), turn);
  }

  /**
   * @param {number} across
   * @param {number} down
   */
  nudge(across, down) {
    const from = this.#editor.selection;
    const to = from && this.#stoppedByEdges({ ...from, x: from.x + BigInt(across), y: from.y + BigInt(down) });
    if (to && (to.x !== from.x || to.y !== from.y)) this.move(from, to);
  }

  /**
   * @param {Rect} from
   * @param {Rect} to
   * @param {Turn} [turn]
   */
  async move(from, to, turn) {
    const editor = this.#editor;
    const { status } = editor;
    const again = from === this.#lifted;
    const landed = status?.edges === "wrap" ? { ...to, ...piecesOf(to, status)[0].corner } : to;
    editor.selection = this.#lifted = landed;
    const [x, y] = [String(to.x), String(to.y)];
    const wasMoved = await this.#sink.send({ type: "move", selection: rectStrings(from), x, y, turn, again });
    if (!wasMoved && editor.selection === landed) [editor.selection, this.#lifted] = [from, again ? from : null];
    editor.dragged = null;
  }

  /** Advance only the selected cells by a generation. The selection then fits the cells that result. */
  advance() {
    return this.#refit({ type: "advance" });
  }

  /**
   * Send a command about the selection, and then select the rectangle that the server has put its cells in.
   * @param {{type: "advance"} | {type: "move", x: string, y: string, turn: Turn}} command
   */
  async #refit(command) {
    const editor = this.#editor;
    const from = editor.selection;
    if (!from) return;
    const isDone = await this.#sink.send({
      ...command,
      selection: rectStrings(from),
      again: from === this.#lifted,
    });
    if (isDone && editor.selection === from) editor.selection = this.#lifted = rectOf(editor.status?.lifted) ?? from;
  }

  /**
   * @param {number} density The share of cells that are made alive, at random. 0 deletes them all.
   * @param {Rect | null} [rect]
   */
  fill(density, rect = this.#editor.selection) {
    if (rect) this.#sink.send({ type: "fill", selection: rectStrings(rect), density });
  }

  /** @param {Rect} rect */
  #stoppedByEdges(rect) {
    const { status } = this.#editor;
    return status?.edges === "wrap" ? rect : withinBoard(rect, status);
  }
}
