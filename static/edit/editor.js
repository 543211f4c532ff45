// Editing state: the current gesture, unconfirmed strokes, the selection, a floating pattern and the cell cursor.
import { boardRect, cellRect, overlap, piecesOf, rectOf, withinBoard } from "../board/rects.js";
import { observe, signal } from "../signals.js";
import { inTurn, say } from "../words.js";
import { brushSpread } from "./brush.js";
import { rectSize, sizeOf, turned, turnedHexagons } from "./clip.js";
import { SelectionEdits } from "./selection-edits.js";
import { Stroke } from "./stroke.js";
import { placing, TOOLS } from "./tools.js";

/** @import { Signal } from "../signals.js" */
/** @import { Cell } from "../board/camera.js" */
/** @import { CellImage } from "../board/cell-image.js" */
/** @import { Viewport } from "../board/viewport.js" */
/** @import { Rect } from "../net/frame.js" */
/** @import { Command, Paint } from "../net/protocol.js" */
/** @import { Offsets, Turn } from "./clip.js" */
/** @import { Gesture, Tool } from "./tools.js" */

/**
 * @typedef {{origin: Cell, cells: Offsets}} PlacedCells
 * @typedef {object} Floating A pattern that follows the pointer until it is placed.
 * @property {string} name
 * @property {Offsets} cells
 * @property {boolean} repeats Whether it is a stamp, which still floats after it has been placed.
 * @property {() => void} [open] Opens it as the board instead.
 * @property {string} [text] The words that it spells, if it comes from the Text tool.
 * @property {boolean} [wasPlaced] Whether it has been placed at least once.
 * @property {() => Promise<boolean>} [makeRoom] Readies the board for it, and resolves to whether it can be placed.
 */

/**
 * @typedef {object} EditSink Each function resolves once its edit is in a frame, or to false if it was refused.
 * @property {(paint: Paint) => Promise<boolean>} paint
 * @property {(command: Command) => Promise<boolean>} send Moves, advances or fills a selection.
 *
 * @typedef {object} EditorOptions
 * @property {Pick<import("../shell/messages.js").Messages, "confirm" | "warn" | "showFor" | "removeWarning">} [messages]
 * @property {(right: "draw" | "edit") => boolean} [may] By default, everything is allowed.
 * @property {() => number} [pen] The state that the tools draw. By default, 1.
 * @property {() => number} [maxStrokeCells]
 * @property {Partial<Record<ToolName, Tool>>} [moreTools]
 *
 * @typedef {keyof typeof TOOLS | "label" | "arrow" | "hand"} ToolName
 */

const MAX_STROKE_CELLS = 100_000;
const OFF_BOARD = say("That is off the edge of the board, so nothing was drawn.");
const UNPLACED_MS = 10000;
const NOWHERE = 2n ** 80n;

export class Editor {
  // Each public field is a signal.
  /** @type {ToolName} */
  tool = "pencil";
  /** The brush's width, in cells. */
  brush = 1;
  /** How many copies of a stroke the mirrors make, counting the stroke itself. */
  mirror = 1;
  /** Strokes in progress, or sent and not yet in a frame. @type {Stroke[]} */
  strokes = [];
  /** @type {Rect | null} */
  selection = null;
  /** The selection's cells, while it is dragged. @type {PlacedCells | null} */
  dragged = null;
  /** @type {Floating | null} */
  floating = null;
  /** Where the pointer or the cursor last was. @type {Cell} */
  cell = { x: NOWHERE, y: NOWHERE };
  hasCursor = false;
  /** Whether a mouse or a pen is over the board. */
  isHovering = false;
  /** The part of the board that a new size would keep. @type {Rect | null} */
  keptRect = null;
  /** The cells that were last copied in this page. @type {Offsets | null} */
  copied = null;
  /** Used instead of the chosen tool. @type {Tool | null} */
  toolOverride = null;
  /** @type {Signal<Gesture | null>} */
  #gesture = signal(null);
  /** @type {Cell} */
  #mirrorCentre = { x: NOWHERE, y: NOWHERE };
  #viewport;
  #cellImage;
  #sink;
  #options;

  /**
   * @param {Viewport} viewport
   * @param {CellImage} cellImage
   * @param {EditSink} sink
   * @param {EditorOptions} [options]
   */
  constructor(viewport, cellImage, sink, options = {}) {
    this.#viewport = viewport;
    this.#cellImage = cellImage;
    this.#sink = sink;
    this.#options = options;
    /** @type {SelectionEdits} */
    this.selectionEdits = new SelectionEdits(this, cellImage, sink);
    observe(this);
  }

  /** The last frame's status. Reading it does not make a watcher run for every frame. */
  get status() {
    return this.#viewport.status;
  }

  /** @param {"draw" | "edit"} right */
  may(right) {
    return this.#options.may?.(right) ?? true;
  }

  get isBusy() {
    return this.#gesture.value !== null;
  }

  /** Whether a pattern is floating that has never been placed. @returns {boolean} */
  get hasUnplaced() {
    return Boolean(this.floating?.cells.length && !this.floating.wasPlaced);
  }

  /** Whether a gesture now would set single cells, so that it matters just where it lands. @returns {boolean} */
  get marksCells() {
    const { tool } = this;
    return Boolean(this.toolOverride) || (!this.floating && this.may("draw") && tool in TOOLS && tool !== "select");
  }

  /** The cell where the mirrors cross: the board's middle, or on the plane a cell in view. Null with no mirror. */
  get mirrorCentre() {
    if (this.mirror === 1 || !this.status || !this.marksCells || this.toolOverride) return null;
    return this.#centre;
  }

  /** On the plane, bring the mirrors back to the middle of the view if they have left it. */
  keepMirrorInView() {
    if (this.mirrorCentre && !this.isBusy) this.#mirrorCentre = this.#viewport.nearestInView(this.#mirrorCentre);
  }

  /** Point at the board's middle cell, or on the plane at the mirrors' crossing. If that is out of view, at the view's middle. */
  pointAtCentre() {
    const viewport = this.#viewport;
    if (!this.status?.size)
      this.#mirrorCentre = this.mirror > 1 ? viewport.nearestInView(this.#mirrorCentre) : viewport.middle;
    this.pointAt(viewport.nearestInView(this.#centre));
  }

  /** @returns {Cell} */
  get #centre() {
    const size = this.status?.size;
    return size ? { x: BigInt(size[0] >> 1), y: BigInt(size[1] >> 1) } : this.#mirrorCentre;
  }

  /** @returns {PlacedCells | null} */
  get preview() {
    if (!this.floating) return this.dragged;
    const [x, y] = sizeOf(this.floating.cells).map((length) => BigInt(length >> 1));
    const origin = { x: this.cell.x - x, y: this.cell.y - y };
    return {
      origin: this.floating.text ? withinBoard({ ...origin, ...rectSize(this.floating.cells) }, this.status) : origin,
      cells: this.floating.cells,
    };
  }

  /** Whether the rule has more than two states. @returns {boolean} */
  get hasStates() {
    return Boolean(this.#cellImage.about?.states.length);
  }

  /** The state that the tools draw. @returns {number} */
  get pen() {
    return this.#options.pen?.() ?? 1;
  }

  /** @param {Cell} cell */
  pointAt(cell) {
    if (cell.x !== this.cell.x || cell.y !== this.cell.y) this.cell = cell;
    if (!this.#gesture.value) return;
    this.#gesture.value.moveTo(cell);
    this.strokes = [...this.strokes]; // A stroke grows in place, which no signal would show.
  }

  /** Start a gesture where the pointer is. */
  begin() {
    this.cancel();
    const tool = { ...TOOLS, hand: TOOLS.pencil, ...this.#options.moreTools }[this.tool];
    if (this.toolOverride) this.#gesture.value = this.toolOverride(this, this.cell);
    else if (this.status && this.may("draw"))
      this.#gesture.value = (this.floating ? placing : tool)?.(this, this.cell) ?? null;
  }

  finish() {
    this.#end()?.finish();
  }

  cancel() {
    this.#end()?.cancel();
  }

  /** Drop the gesture, or else the floating pattern, or else the selection. Returns whether there was any. */
  escape() {
    if (this.#gesture.value) this.cancel();
    else if (this.floating) this.floating = null;
    else if (this.hasCursor || this.selection) [this.hasCursor, this.selection] = [false, null];
    else return false;
    return true;
  }

  /** Drop the gesture, the floating pattern and the selection. A pattern that was never placed is offered back. */
  reset() {
    const unplaced = this.hasUnplaced && this.floating;
    this.cancel();
    this.floating = this.selection = null;
    if (!unplaced) return;
    const name = unplaced.text ?? unplaced.name;
    const text = name ? say("“{name}” was not placed.", { name }) : say("The pattern was not placed.");
    const action = this.may("edit") ? { label: say("Bring it back"), run: () => this.float(unplaced) } : undefined;
    this.#options.messages?.showFor("unplaced", { text, action }, UNPLACED_MS);
  }

  /**
   * A cell's state, counting the strokes that are not in a frame yet.
   * @param {Cell} cell
   */
  stateAt(cell) {
    return this.strokes.filter((stroke) => stroke.has(cell)).at(-1)?.state ?? this.#cellImage.stateAt(cell);
  }

  /**
   * @param {Cell} origin
   * @param {number} drawnState
   */
  newStroke(origin, drawnState) {
    const centre = this.mirrorCentre;
    const spread = brushSpread(
      this.brush,
      centre ? this.mirror : 1,
      centre ?? origin,
      origin,
      this.#cellImage.about?.is_hexagonal,
    );
    const limit = this.#options.maxStrokeCells?.() ?? MAX_STROKE_CELLS;
    const stroke = new Stroke(origin, drawnState, this.status?.size ?? null, limit, spread);
    this.strokes = [...this.strokes, stroke];
    return stroke;
  }

  /** @param {Stroke} stroke */
  async commitStroke(stroke) {
    if (stroke.cutShort) this.#options.messages?.warn(say("That stroke was too long, and only its start was drawn."));
    if (stroke.cells.length) await this.#sink.paint(stroke.command);
    else
      this.#options.messages?.confirm(
        inTurn(OFF_BOARD, this.may("edit") && say("To make the board larger, open Board in the menu.")),
      );
    this.removeStroke(stroke);
  }

  /** @param {Stroke} stroke */
  removeStroke(stroke) {
    this.strokes = this.strokes.filter((other) => other !== stroke);
  }

  /** Float a pattern: under the pointer if that is over the board, and otherwise somewhere in view. @param {Floating} floating */
  float(floating) {
    const viewport = this.#viewport;
    this.reset();
    this.floating = floating;
    this.cell = this.isHovering ? viewport.nearestOnBoard(this.cell) : viewport.nearestInView(this.cell);
  }

  /** Resolves to whether the floating pattern was drawn. If it was refused, it goes on floating. */
  async place() {
    if (this.floating?.makeRoom && !(await this.floating.makeRoom())) return false;
    const { preview, floating } = this;
    if (!preview?.cells.length || !floating) return false;
    const stroke = this.newStroke(preview.origin, this.pen);
    stroke.cells = preview.cells;
    this.floating = floating.repeats ? { ...floating, wasPlaced: true } : null;
    this.#options.messages?.removeWarning(); // It may be the refusal of the last place that was tried.
    const wasDrawn = await this.#sink.paint({ ...stroke.command, is_stamp: floating.text === undefined });
    if (!wasDrawn) this.floating ??= floating;
    this.removeStroke(stroke);
    return wasDrawn;
  }

  /** @param {Rect | null} rect */
  select(rect) {
    const board = this.status && boardRect(this.status);
    this.selection = rect && board ? overlap(rect, board) : rect;
  }

  selectAll() {
    this.reset();
    this.tool = "select";
    this.select(rectOf(this.status?.bounds));
  }

  /** @param {Cell} cell */
  isSelected(cell) {
    const pieces = this.selection ? piecesOf(this.selection, this.status) : [];
    return pieces.some(({ piece }) => overlap(piece, cellRect(cell)));
  }

  /**
   * Rotate or flip the floating pattern, or else the selection, about its middle.
   * @param {Turn} turn
   */
  turn(turn) {
    const [{ floating }, { about }] = [this, this.#cellImage];
    if (!floating) this.selectionEdits.turn(turn);
    else if (about?.is_hexagonal) this.floating = { ...floating, cells: turnedHexagons(floating.cells, turn) };
    else this.floating = { ...floating, cells: turned(floating.cells, turn, about?.states ?? []) };
  }

  #end() {
    const gesture = this.#gesture.value;
    this.#gesture.value = null;
    return gesture;
  }
}
