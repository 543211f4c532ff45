// Editing state: the current gesture, unconfirmed strokes, the selection, a floating pattern and the cell cursor.
import { clamped, overlap } from "../board/rects.js";
import { boardRect, rectOf, rectStrings } from "../net/frame.js";
import { brushSpread } from "./brush.js";
import { rectSize, sizeOf, turned } from "./clip.js";
import { Stroke } from "./stroke.js";
import { placing, TOOLS } from "./tools.js";

/** @import { Cell } from "../board/camera.js" */
/** @import { Rect } from "../net/frame.js" */
/** @import { Offsets, Turn } from "./clip.js" */
/** @import { Gesture, Tool } from "./tools.js" */

/**
 * @typedef {{origin: Cell, cells: Offsets}} Preview
 * @typedef {object} Floating A pattern that follows the pointer until it is placed.
 * @property {string} name
 * @property {Offsets} cells
 * @property {boolean} repeats Whether it floats on after it has been placed.
 * @property {() => void} [open] Opens it as the board instead.
 * @property {string} [text] The words that it spells, if it comes from the Text tool.
 * @property {() => void} [place] Replaces the usual way of placing it.
 */

const OFF_BOARD = "That is off the edge of the board, so nothing was drawn.";
const NOWHERE = 2n ** 80n;

export class Editor {
  /** Strokes in progress, or sent and not yet in a frame. @type {Stroke[]} */
  strokes = [];
  /** @type {Rect | null} */
  selection = null;
  /** The selection's cells, while it is dragged. @type {Preview | null} */
  dragged = null;
  /** @type {Floating | null} */
  floating = null;
  /** Where the pointer or the cursor last was. @type {Cell} */
  cell = { x: NOWHERE, y: NOWHERE };
  hasCursor = false;
  /** Used instead of the chosen tool. @type {Tool | null} */
  toolOverride = null;
  /** @type {Gesture | null} */
  #gesture = null;
  /** Where the last move left the selection. @type {Rect | null} */
  #moved = null;
  /** @type {Cell} */
  #mirrorCentre = { x: NOWHERE, y: NOWHERE };
  #app;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
  }

  get isBusy() {
    return this.#gesture !== null;
  }

  /** Whether a gesture now would set single cells, so that it matters just where it lands. @returns {boolean} */
  get marksCells() {
    const { tool } = this.#app.state;
    return (
      Boolean(this.toolOverride) || (!this.floating && this.#app.may("draw") && tool in TOOLS && tool !== "select")
    );
  }

  /** The cell where the mirrors cross: the board's middle, or on the plane a cell in view. Null with no mirror. */
  get mirrorCentre() {
    const { state, status } = this.#app;
    if (state.mirror === 1 || !status || !this.marksCells || this.toolOverride) return null;
    return status.size ? { x: BigInt(status.size[0] >> 1), y: BigInt(status.size[1] >> 1) } : this.#mirrorCentre;
  }

  /** On the plane, bring the mirrors back to the middle of the view if they have left it. */
  keepMirrorInView() {
    if (this.mirrorCentre && !this.isBusy) this.#mirrorCentre = this.#app.viewport.nearestInView(this.#mirrorCentre);
  }

  /** @returns {Preview | null} */
  get preview() {
    if (!this.floating) return this.dragged;
    const [x, y] = sizeOf(this.floating.cells).map((length) => BigInt(length >> 1));
    const origin = { x: this.cell.x - x, y: this.cell.y - y };
    return {
      origin: this.floating.text ? this.#withinBoard({ ...origin, ...rectSize(this.floating.cells) }) : origin,
      cells: this.floating.cells,
    };
  }

  /** Whether the pencil erases when it starts on a live cell. A thicker one always draws. @returns {boolean} */
  get pencilToggles() {
    return this.#app.state.brush === 1;
  }

  /** @param {Cell} cell */
  pointAt(cell) {
    this.cell = cell;
    this.#gesture?.moveTo(cell);
    if (this.#gesture || this.floating || this.hasCursor || this.#app.learn.isPointing) this.#changed();
  }

  /** Start a gesture where the pointer is. */
  begin() {
    const { tool } = this.#app.state;
    this.cancel();
    if (this.toolOverride) this.#gesture = this.toolOverride(this, this.cell);
    else if (this.#app.status && this.#app.may("draw"))
      this.#gesture = this.floating
        ? placing(this)
        : { ...TOOLS, ...this.#app.annotations.tools, hand: TOOLS.pencil }[tool](this, this.cell);
    this.#changed();
  }

  finish() {
    this.#end()?.finish();
  }

  cancel() {
    this.#end()?.cancel();
  }

  /** Drop the gesture, or else the floating pattern, or else the selection. Returns whether there was any. */
  escape() {
    if (this.#gesture) this.cancel();
    else if (this.floating) this.floating = null;
    else if (this.hasCursor || this.selection) [this.hasCursor, this.selection] = [false, null];
    else return false;
    this.#changed();
    return true;
  }

  /** Drop the gesture, the floating pattern and the selection. */
  reset() {
    this.cancel();
    this.floating = this.selection = null;
    this.#changed();
  }

  /**
   * Unconfirmed strokes count too.
   * @param {Cell} cell
   */
  isAlive(cell) {
    return this.strokes.filter((stroke) => stroke.has(cell)).at(-1)?.alive ?? this.#app.surface.cellImage.isAlive(cell);
  }

  /**
   * @param {Cell} origin
   * @param {boolean} alive
   */
  newStroke(origin, alive) {
    const { status, state } = this.#app;
    const centre = this.mirrorCentre;
    const spread = brushSpread(state.brush, centre ? state.mirror : 1, centre ?? origin, origin);
    const stroke = new Stroke(origin, alive, status?.size ?? null, state.seat?.max_stroke_cells ?? 1, spread);
    this.strokes.push(stroke);
    return stroke;
  }

  /** @param {Stroke} stroke */
  async commitStroke(stroke) {
    if (stroke.cutShort) this.#app.messages.warn("That stroke was too long, and only its start was drawn.");
    if (stroke.cells.length) await this.#app.outbox.send(stroke.command);
    else
      this.#app.messages.confirm(
        this.#app.may("edit") ? `${OFF_BOARD} Board, in the menu, can make it larger.` : OFF_BOARD,
      );
    this.removeStroke(stroke);
  }

  /** @param {Stroke} stroke */
  removeStroke(stroke) {
    this.strokes = this.strokes.filter((other) => other !== stroke);
    this.#changed();
  }

  /** @param {Floating} floating */
  float(floating) {
    this.reset();
    this.floating = floating;
    this.cell = this.#app.viewport.nearestInView(this.cell);
  }

  async place() {
    const { preview, floating } = this;
    if (!preview?.cells.length || !floating) return;
    const stroke = this.newStroke(preview.origin, true);
    stroke.cells = preview.cells;
    if (!floating.repeats) this.floating = null;
    const wasDrawn = await this.#app.outbox.send(stroke.command);
    if (!wasDrawn) this.floating ??= floating;
    this.removeStroke(stroke);
  }

  /** @param {Rect | null} rect */
  select(rect) {
    const board = this.#app.status && boardRect(this.#app.status);
    this.selection = rect && board ? overlap(rect, board) : rect;
    this.#changed();
  }

  selectAll() {
    this.reset();
    this.#app.update({ tool: "select" });
    this.select(rectOf(this.#app.status?.bounds));
  }

  /**
   * The live cells in a rectangle, if the last frame shows them all.
   * @param {Rect} rect
   */
  visibleCells(rect) {
    const bounds = rectOf(this.#app.status?.bounds);
    const part = bounds && overlap(rect, bounds);
    const cells = part ? this.#app.surface.cellImage.cellsIn(part) : [];
    const [x, y] = part ? [Number(part.x - rect.x), Number(part.y - rect.y)] : [0, 0];
    return /** @type {Offsets | null} */ (cells?.map((cell) => [cell[0] + x, cell[1] + y]) ?? null);
  }

  /**
   * Rotate or flip the floating pattern, or else the selection, about its middle.
   * @param {Turn} turn
   */
  turn(turn) {
    const { floating, selection: from } = this;
    if (floating) this.floating = { ...floating, cells: turned(floating.cells, turn) };
    else if (from) {
      const [width, height] = turn.startsWith("flip") ? [from.width, from.height] : [from.height, from.width];
      // Division goes towards zero, so four turns come back to the same place.
      const to = { x: from.x + (from.width - width) / 2n, y: from.y + (from.height - height) / 2n, width, height };
      this.move(from, this.#app.status?.edges === "dead" ? this.#withinBoard(to) : to, turn);
    }
    this.#changed();
  }

  /**
   * Move the selection, but not off the board.
   * @param {number} across
   * @param {number} down
   */
  nudge(across, down) {
    const from = this.selection;
    const to = from && this.#withinBoard({ ...from, x: from.x + BigInt(across), y: from.y + BigInt(down) });
    if (to && (to.x !== from.x || to.y !== from.y)) this.move(from, to);
    this.#changed();
  }

  /**
   * @param {Rect} from
   * @param {Rect} to
   * @param {Turn} [turn]
   */
  async move(from, to, turn) {
    const again = from === this.#moved;
    this.selection = this.#moved = to;
    const wasMoved = await this.#app.send({
      type: "move",
      selection: rectStrings(from),
      x: String(to.x),
      y: String(to.y),
      turn,
      again,
    });
    if (!wasMoved && this.selection === to) [this.selection, this.#moved] = [from, again ? from : null];
    this.dragged = null;
    this.#changed();
  }

  /** The selection shrinks or grows to hold just the cells that result. */
  async advanceSelection() {
    const from = this.selection;
    if (!from) return;
    const again = from === this.#moved;
    const wasAdvanced = await this.#app.send({ type: "advance", selection: rectStrings(from), again });
    if (wasAdvanced && this.selection === from) this.selection = this.#moved = rectOf(this.#app.status?.lifted) ?? from;
    this.#changed();
  }

  /**
   * @param {number} density 0 deletes.
   * @param {Rect | null} [rect]
   */
  fill(density, rect = this.selection) {
    if (rect) this.#app.send({ type: "fill", selection: rectStrings(rect), density });
  }

  /**
   * The nearest rectangle of that size that is on the board, or if there is none, the one that is centred on it.
   * @param {Rect} rect
   */
  #withinBoard(rect) {
    const board = this.#app.status && boardRect(this.#app.status);
    /** @type {(start: bigint, spare: bigint) => bigint} */
    const within = (start, spare) => (spare < 0n ? spare / 2n : clamped(start, 0n, spare));
    return board
      ? { ...rect, x: within(rect.x, board.width - rect.width), y: within(rect.y, board.height - rect.height) }
      : rect;
  }

  #end() {
    const gesture = this.#gesture;
    this.#gesture = null;
    this.#changed();
    return gesture;
  }

  #changed() {
    this.#app.surface.redraw();
  }
}
