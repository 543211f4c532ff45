// The "Predict, then reveal" panel. The server sends the right answer only after the reveal.
import { fill } from "../board/painter.js";
import { cellRect, piecesOf } from "../board/rects.js";
import { guestsHere } from "../class/people.js";
import { Stroke } from "../edit/stroke.js";
import { roomRequest } from "../net/api.js";
import { boardRect, rectOf, rectStrings } from "../net/frame.js";
import { html, nothing, toggle } from "../shell/dom.js";
import { outline, paintSign, setFont, signIcon } from "./signs.js";

/** @import { Cell } from "../board/camera.js" */
/** @import { PaintTarget } from "../board/painter.js" */
/** @import { Rect } from "../net/frame.js" */
/** @import { CellResult, PredictionStatus } from "../net/protocol.js" */

/** @typedef {NonNullable<CellResult["verdict"]>} Verdict */

/** @type {Record<Verdict, string>} */
const WORDS = { right: "Right", missed: "Missed", extra: "Extra" };
const MAX_LISTED = 40;
const MAX_STROKE_CELLS = 10_000;

export class Prediction {
  #app;
  /** @type {PredictionStatus | null} */
  #prediction = null;
  /** The marked cells, as "x,y" from the corner of the prediction's rectangle. @type {Set<string>} */
  #marks = new Set();
  /** The cells that are alive now, counted like the marks. @type {number[][]} */
  #alive = [];
  #isHandedIn = false;
  #hasAnswer = false;
  /** @type {CellResult[] | null} */
  #results = null;
  #showsClass = false;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @param {PredictionStatus | null} prediction */
  applyStatus(prediction) {
    const [app, last] = [this.#app, this.#prediction];
    this.#prediction = prediction;
    if (prediction?.number === last?.number && prediction?.revealed === last?.revealed) return;
    app.editor.reset();
    app.editor.toolOverride = prediction && ((_editor, start) => this.#marking(start));
    if (prediction?.number !== last?.number) {
      [this.#marks, this.#isHandedIn, this.#hasAnswer, this.#results] = [new Set(), false, false, null];
      this.#alive = [];
      if (prediction) app.learn.show("predict");
      else if (!app.hasRight("edit") || app.state.about?.tour) app.update({ drawer: null, panel: null });
      if (prediction) app.viewport.showPart(this.#rect);
      else app.viewport.leavePart();
    }
    if (prediction) this.#fetch();
    this.#app.learn.refresh();
  }

  /** The stages put their buttons on alternate lines, so that a second click does not go on to the next stage. */
  template() {
    const [app, prediction] = [this.#app, this.#prediction];
    const hasClass = guestsHere(app.state.people) > 0 || Boolean(prediction?.answered);
    if (!prediction) {
      const { selection } = app.editor;
      const start = () => app.send({ type: "predict", selection: selection && rectStrings(selection) });
      return html`
        <button class="primary" @click=${start}>${hasClass ? "Ask the class" : "Start"}</button>
        <p>${hasClass ? "Everyone marks" : "Mark"} the cells that will be alive in the next generation. A few cells are best: draw them, or select part of the board.</p>`;
    }
    return prediction.revealed ? this.#revealed(prediction.answered) : this.#open(prediction.answered, hasClass);
  }

  /**
   * @param {number} answered
   * @param {boolean} hasClass
   */
  #open(answered, hasClass) {
    const app = this.#app;
    if (!app.hasRight("edit")) {
      const isIn = this.#isHandedIn;
      return html`
        <p role="status">${isIn ? "Handed in. You can change it until the reveal." : "Tap every cell that will be alive next."}</p>
        <button class="primary" ?disabled=${isIn} @click=${() => this.#send(true)}>Hand it in</button>`;
    }
    const reveal = async () => {
      if ((hasClass && !this.#marks.size) || (await this.#send(true))) app.send({ type: "reveal" });
    };
    const count = `${answered} of ${Math.max(guestsHere(app.state.people), answered)} have answered`;
    return html`
      <div class="answer" role="status">
        <p>${hasClass ? count : "What comes next?"}</p>
        <p>Mark every cell in the frame that will be alive.</p>
      </div>
      <div class="row even">
        <button class="outlined" @click=${() => app.send({ type: "dismiss" })}>Cancel</button>
        <button class="primary" @click=${reveal}>Reveal</button>
      </div>`;
  }

  /** @param {number} answered */
  #revealed(answered) {
    const [app, results] = [this.#app, this.#results];
    if (!results) return html`<p class="note">Revealing…</p>`;
    const pointed = this.#resultAt(app.editor.cell);
    const flip = () => {
      this.#showsClass = !this.#showsClass;
      this.#app.learn.refresh();
    };
    const tally = Object.entries(WORDS).map(([verdict, word]) => {
      const count = results.filter((result) => result.verdict === verdict).length;
      return html`<span>${signIcon(/** @type {Verdict} */ (verdict))}${count} ${word.toLowerCase()}</span>`;
    });
    const heat = html`<span>Each number is how many marked that cell, out of ${answered}. The outlined cells will be alive.</span>`;
    const listed = results
      .flatMap(({ verdict, ...rest }) => (verdict && !this.#showsClass ? [{ verdict, ...rest }] : []))
      .sort((one, other) => Number(one.verdict === "right") - Number(other.verdict === "right"))
      .slice(0, MAX_LISTED)
      .map(({ x, y, verdict, reason }) => {
        const point = () => app.editor.pointAt(this.#cellAt(x, y));
        return html`<li><button class="line" aria-label="${WORDS[verdict]}. ${reason}" @click=${point}>${signIcon(verdict)}${reason}</button></li>`;
      });
    const ending = html`
      <div class="row even">
        <button class="outlined" @click=${() => app.send({ type: "dismiss" })}>Done</button>
        <button class="primary" @click=${() => app.send({ type: "step" })}>Step to it</button>
      </div>`;
    return html`
      ${app.hasRight("edit") ? ending : nothing}
      <p id="tally" class="legend" role="status">${this.#showsClass ? heat : tally}</p>
      <p class="pointed">${pointed?.reason ?? html`<span class="note">Point at a cell for its reason.</span>`}</p>
      ${answered && this.#hasAnswer ? toggle("The class's answers", this.#showsClass, flip) : nothing}
      <ul class="reasons">${listed}</ul>`;
  }

  /** Describe a cell for a screen reader. @param {Cell} cell */
  describe(cell) {
    const result = this.#resultAt(cell);
    if (result) return `${result.verdict ? `${WORDS[result.verdict]}. ` : ""}${result.reason}`;
    return this.#prediction && this.#marks.has(this.#keyOf(cell)) ? "Marked" : "";
  }

  /** @param {PaintTarget} target */
  paint(target) {
    if (!this.#prediction) return;
    const { context, camera } = target;
    const board = boardRect(target.frame.status);
    if (board) this.#paintOverhang(target, board);
    this.#paintMarks(target, this.#rect);
    if (!board) return;
    // The cells of the overhang are also on the far side of the board.
    const { left, top, right, bottom } = camera.boxOf(board);
    context.beginPath();
    context.rect(left, top, right - left, bottom - top);
    context.clip();
    for (const { corner } of piecesOf(this.#rect, target.frame.status).slice(1))
      this.#paintMarks(target, { ...this.#rect, ...corner });
  }

  /**
   * On a torus the rectangle may run past the board's edge. Its cells are drawn there, to be seen in one piece.
   * @param {PaintTarget} target
   * @param {Rect} board
   */
  #paintOverhang({ context, camera, colours, ratio }, board) {
    const { width, height } = this.#rect;
    const alive = new Set(this.#alive.map(String));
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const cell = this.#cellAt(x, y);
        if (cell.x < board.width && cell.y < board.height) continue;
        const box = camera.boxOf(cellRect(cell));
        const inner = { ...box, right: box.right - Math.floor(ratio), bottom: box.bottom - Math.floor(ratio) };
        fill(context, colours.paper, box);
        fill(context, colours.grid, box);
        fill(context, alive.has(`${x},${y}`) ? colours.cell : colours.paper, inner);
      }
    }
  }

  /**
   * @param {PaintTarget} target
   * @param {Rect} rect Where to draw the prediction's rectangle.
   */
  #paintMarks(target, rect) {
    const { context, camera, colours } = target;
    const [{ left, top }, { pitch }] = [camera.boxOf(rect), camera];
    /** @type {(x: number, y: number) => Rect} */
    const square = (x, y) => cellRect({ x: rect.x + BigInt(x), y: rect.y + BigInt(y) });
    /** @type {(sign: import("./signs.js").Sign, x: number, y: number) => void} */
    const sign = (sign, x, y) =>
      paintSign(target, sign, left + (x + 0.14) * pitch, top + (y + 0.14) * pitch, 0.72 * pitch);
    outline(target, rect, colours.accent);
    if (!this.#results) for (const [x, y] of this.#pairs) sign("mark", x, y);
    setFont(target);
    for (const { x, y, verdict, votes, lives } of this.#results ?? []) {
      if (!this.#showsClass) {
        if (verdict) sign(verdict, x, y);
        continue;
      }
      if (!votes && !lives) continue;
      const share = votes / (this.#prediction?.answered || 1);
      for (const [colour, alpha] of /** @type {const} */ ([
        [colours.paper, 1],
        [colours.accent, votes && 0.12 + 0.88 * share],
      ])) {
        [context.fillStyle, context.globalAlpha] = [colour, alpha];
        context.fillRect(left + (x + 0.1) * pitch, top + (y + 0.1) * pitch, 0.8 * pitch, 0.8 * pitch);
      }
      [context.fillStyle, context.globalAlpha] = [share > 0.55 ? colours.paper : colours.cell, 1];
      context.fillText(String(votes), left + (x + 0.5) * pitch, top + (y + 0.54) * pitch, 0.7 * pitch);
      if (lives) outline(target, square(x, y), colours.signal, -2);
    }
    const pointed = this.#resultAt(this.#app.editor.cell);
    if (pointed) outline(target, square(pointed.x, pointed.y), colours.cell, 2);
  }

  get #rect() {
    return /** @type {Rect} */ (rectOf(this.#prediction?.rect ?? [0, 0, 0, 0]));
  }

  get #pairs() {
    return [...this.#marks].map((key) => /** @type {[number, number]} */ (key.split(",").map(Number)));
  }

  /** @type {(x: number, y: number) => Cell} */
  #cellAt(x, y) {
    return { x: this.#rect.x + BigInt(x), y: this.#rect.y + BigInt(y) };
  }

  /**
   * A cell, counted from the rectangle's corner. One on the far side of a torus counts as its copy in the overhang.
   * @param {Cell} cell
   */
  #inFrame({ x, y }) {
    const [rect, [across, down]] = [this.#rect, this.#app.status?.size ?? [0, 0]];
    /** @type {(at: bigint, start: bigint, length: bigint, side: bigint) => bigint} */
    const offset = (at, start, length, side) =>
      (at >= 0n && at + side < start + length && side ? at + side : at) - start;
    return { x: offset(x, rect.x, rect.width, BigInt(across)), y: offset(y, rect.y, rect.height, BigInt(down)) };
  }

  /** @param {Cell} cell */
  #keyOf(cell) {
    const { x, y } = this.#inFrame(cell);
    return `${x},${y}`;
  }

  /** @param {Cell} cell */
  #resultAt(cell) {
    const key = this.#keyOf(cell);
    return this.#prediction && this.#results?.find(({ x, y }) => `${x},${y}` === key);
  }

  /**
   * The marking gesture. As with the pencil, the first cell decides between marking and unmarking.
   * @param {Cell} start
   * @returns {import("../edit/tools.js").Gesture}
   */
  #marking(start) {
    const [rect, before, isMarking] = [this.#rect, this.#marks, !this.#marks.has(this.#keyOf(start))];
    const origin = this.#inFrame(start);
    const stroke = new Stroke(origin, isMarking, [Number(rect.width), Number(rect.height)], MAX_STROKE_CELLS);
    /** @param {Set<string>} all */
    const set = (all) => {
      if (!this.#prediction?.revealed) this.#marks = all;
      this.#app.learn.refresh();
    };
    /** @param {Cell} cell */
    const moveTo = (cell) => {
      stroke.moveTo({ x: origin.x + cell.x - start.x, y: origin.y + cell.y - start.y });
      const touched = stroke.cells.map(([x, y]) => `${origin.x + BigInt(x)},${origin.y + BigInt(y)}`);
      set(new Set(isMarking ? [...before, ...touched] : [...before].filter((key) => !touched.includes(key))));
    };
    moveTo(start);
    return { moveTo, finish: () => this.#prediction?.revealed || this.#send(false), cancel: () => set(before) };
  }

  /** @param {boolean} handIn */
  async #send(handIn) {
    const isAccepted = await this.#app.send({ type: "answer", marks: this.#pairs, hand_in: handIn });
    this.#isHandedIn ||= isAccepted && handIn;
    this.#app.learn.refresh();
    return isAccepted;
  }

  /** Fetch the marks made before a reload and, after the reveal, the results. */
  async #fetch() {
    const prediction = this.#prediction;
    const saved = await roomRequest(this.#app, "prediction").catch(() => null);
    if (prediction?.number !== this.#prediction?.number) return;
    if (!saved) return void setTimeout(() => this.#fetch(), 1000);
    if (saved.marks && (saved.cells || !this.#marks.size)) this.#marks = new Set(saved.marks.map(String));
    [this.#isHandedIn, this.#hasAnswer, this.#alive] = [saved.handed_in, Boolean(saved.marks), saved.alive ?? []];
    [this.#results, this.#showsClass] = [saved.cells ?? null, !saved.marks];
    this.#app.learn.refresh();
  }
}
