// Editing state: the current gesture, unconfirmed strokes, the selection, a floating pattern and the cell cursor.
import { cellRect, overlap, piecesOf, withinBoard } from "../board/rects.js";
import { boardRect, rectOf } from "../net/frame.js";
import { penState } from "../shell/palette.js";
import { brushSpread } from "./brush.js";
import { rectSize, sizeOf, turned } from "./clip.js";
import { SelectionEdits } from "./selection-edits.js";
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
 * @property {boolean} [wasPlaced] Whether it has been placed at least once.
 * @property {() => Promise<boolean>} [makeRoom] Readies the board for it, and resolves to whether it can be placed.
 */

const OFF_BOARD = "That is off the edge of the board, so nothing was drawn.";
const UNPLACED_MS = 10000;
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
  /** The part of the board that a new size would keep. @type {Rect | null} */
  keptRect = null;
  /** The cells that were last copied in this page. @type {Offsets | null} */
  copied = null;
  /** Used instead of the chosen tool. @type {Tool | null} */
  toolOverride = null;
  /** @type {Gesture | null} */
  #gesture = null;
  /** @type {Cell} */
  #mirrorCentre = { x: NOWHERE, y: NOWHERE };
  #app;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    this.selectionEdits = new SelectionEdits(app);
  }

  get isBusy() {
    return this.#gesture !== null;
  }

  /** Whether cells float that are not on the board yet. @returns {boolean} */
  get hasUnplaced() {
    return Boolean(this.floating?.cells.length && !this.floating.wasPlaced);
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
    return this.#centre;
  }

  /** On the plane, bring the mirrors back to the middle of the view if they have left it. */
  keepMirrorInView() {
    if (this.mirrorCentre && !this.isBusy) this.#mirrorCentre = this.#app.viewport.nearestInView(this.#mirrorCentre);
  }

  /** Put the pointer's cell where the mirrors cross, or would if they were on. If that is out of view, in the middle. */
  pointAtCentre() {
    const { state, status, viewport } = this.#app;
    if (!status?.size)
      this.#mirrorCentre = state.mirror > 1 ? viewport.nearestInView(this.#mirrorCentre) : viewport.middle;
    this.pointAt(viewport.nearestInView(this.#centre));
  }

  /** @returns {Cell} */
  get #centre() {
    const size = this.#app.status?.size;
    return size ? { x: BigInt(size[0] >> 1), y: BigInt(size[1] >> 1) } : this.#mirrorCentre;
  }

  /** @returns {Preview | null} */
  get preview() {
    if (!this.floating) return this.dragged;
    const [x, y] = sizeOf(this.floating.cells).map((length) => BigInt(length >> 1));
    const origin = { x: this.cell.x - x, y: this.cell.y - y };
    return {
      origin: this.floating.text
        ? withinBoard({ ...origin, ...rectSize(this.floating.cells) }, this.#app.status)
        : origin,
      cells: this.floating.cells,
    };
  }

  /** Whether the pencil erases when it starts on a cell that it would not change. A thicker one always draws. @returns {boolean} */
  get pencilToggles() {
    return this.#app.state.brush === 1;
  }

  /** Whether the rule has more than two. @returns {boolean} */
  get hasStates() {
    return Boolean(this.#app.state.about?.states.length);
  }

  /** The state that the tools draw. @returns {number} */
  get pen() {
    return penState(this.#app);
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

  /** Drop the gesture, the floating pattern and the selection. A pattern that was never placed is offered back. */
  reset() {
    const [app, unplaced] = [this.#app, this.hasUnplaced && this.floating];
    this.cancel();
    this.floating = this.selection = null;
    this.#changed();
    if (!unplaced) return;
    const name = unplaced.text ?? unplaced.name;
    const run = () => {
      app.messages.remove("unplaced");
      this.float(unplaced);
    };
    const action = app.may("edit") ? { label: "Bring it back", run } : undefined;
    app.messages.showFor(
      "unplaced",
      { text: `${name ? `“${name}”` : "The pattern"} was not placed.`, action },
      UNPLACED_MS,
    );
  }

  /**
   * Unconfirmed strokes count too.
   * @param {Cell} cell
   */
  stateAt(cell) {
    return this.strokes.filter((stroke) => stroke.has(cell)).at(-1)?.state ?? this.#app.surface.cellImage.stateAt(cell);
  }

  /**
   * @param {Cell} origin
   * @param {number} drawnState
   */
  newStroke(origin, drawnState) {
    const { status, state } = this.#app;
    const centre = this.mirrorCentre;
    const spread = brushSpread(state.brush, centre ? state.mirror : 1, centre ?? origin, origin);
    const stroke = new Stroke(origin, drawnState, status?.size ?? null, state.seat?.max_stroke_cells ?? 1, spread);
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

  /** Under the pointer if that is on the board, and otherwise somewhere in view. @param {Floating} floating */
  float(floating) {
    const { viewport, readout } = this.#app;
    this.reset();
    this.floating = floating;
    this.cell = readout.isHovering ? viewport.nearestOnBoard(this.cell) : viewport.nearestInView(this.cell);
  }

  /** Resolves to whether the floating pattern was drawn. If it was refused, it floats on. */
  async place() {
    if (this.floating?.makeRoom && !(await this.floating.makeRoom())) return false;
    const { preview, floating } = this;
    if (!preview?.cells.length || !floating) return false;
    const stroke = this.newStroke(preview.origin, this.pen);
    stroke.cells = preview.cells;
    this.floating = floating.repeats ? { ...floating, wasPlaced: true } : null;
    const wasDrawn = await this.#app.outbox.send(stroke.command);
    if (!wasDrawn) this.floating ??= floating;
    this.removeStroke(stroke);
    return wasDrawn;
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

  /** @param {Cell} cell */
  isSelected(cell) {
    const pieces = this.selection ? piecesOf(this.selection, this.#app.status) : [];
    return pieces.some(({ piece }) => overlap(piece, cellRect(cell)));
  }

  /**
   * Rotate or flip the floating pattern, or else the selection, about its middle.
   * @param {Turn} turn
   */
  turn(turn) {
    const { floating } = this;
    if (floating)
      this.floating = { ...floating, cells: turned(floating.cells, turn, this.#app.state.about?.states ?? []) };
    else this.selectionEdits.turn(turn);
    this.#changed();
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
