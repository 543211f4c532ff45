// A `predict` step on the board: marking cells, and the marks' verdicts. The server sends those only after the reveal.
import { clipTo, fill, setFont } from "../board/painter.js";
import { boardRect, cellRect, piecesOf, rectOf } from "../board/rects.js";
import { Stroke } from "../edit/stroke.js";
import { outline, paintSign, signIcon } from "../learn/signs.js";
import { html, nothing } from "../shell/dom.js";
import { derived, signal } from "../signals.js";
import { inTurn, say, sayCount, sayIn } from "../words.js";

/** @import { Signal } from "../signals.js" */
/** @import { Cell } from "../board/camera.js" */
/** @import { PaintTarget } from "../board/painter.js" */
/** @import { Rect } from "../net/frame.js" */
/** @import { CellResult, RunView } from "../net/protocol.js" */
/** @import { App } from "../app.js" */

/**
 * @typedef {object} Needs
 * @property {App["editor"]} editor
 * @property {App["messages"]} messages
 * @property {App["status"]} status
 * @property {Pick<App["state"], "run" | "seat">} state
 * @property {{marks: ReadonlySet<string>, change: (changes: {marks: ReadonlySet<string>}) => void}} draft
 * @property {() => Promise<CellResult[]>} results Asked for after the reveal.
 * @property {() => void} [onStroke]
 */

/** @typedef {NonNullable<CellResult["verdict"]>} Verdict */

/** @type {Record<Verdict, string>} */
const WORDS = { right: say("Right"), missed: say("Missed"), extra: say("Extra") };
/** @type {Record<Verdict, (count: number) => string>} */
const COUNTED = {
  right: (count) => sayCount("{count} right", "{count} right", count),
  missed: (count) => sayCount("{count} missed", "{count} missed", count),
  extra: (count) => sayCount("{count} extra", "{count} extra", count),
};
const MAX_STROKE_CELLS = 10_000;
const RETRY_MS = 1000;

export class Prediction {
  #app;
  /** Names the prediction that is shown, and whether it has been revealed. */
  #subject = "";
  /** @type {Signal<CellResult[] | null>} */
  #results = signal(null);

  /** @param {Needs} app */
  constructor(app) {
    this.#app = app;
  }

  /** The step that this page is at, or null if it is not a prediction. */
  get #step() {
    const step = this.#app.state.run?.step;
    return step?.kind === "predict" ? step : null;
  }

  /** The cells to predict, if there are any. */
  get area() {
    return rectOf(this.#step?.frame);
  }

  /** @param {RunView | null} run */
  follow(run) {
    const app = this.#app;
    const subject = this.area ? String([run?.id, run?.step.index, run?.is_revealed, run?.work.cells]) : "";
    if (Boolean(this.area) !== Boolean(app.editor.toolOverride)) app.editor.reset();
    app.editor.toolOverride = this.area && ((_editor, start) => this.#marking(start));
    if (subject === this.#subject) return;
    [this.#subject, this.#results.value] = [subject, null];
    if (this.area && run?.is_revealed) this.#fetch();
  }

  /** After the reveal: the count of each verdict, and the reason for the cell that is pointed at. */
  summary() {
    const [app, results] = [this.#app, this.#results.value ?? []];
    const tally = Object.entries(COUNTED).map(([verdict, words]) => {
      const count = results.filter((result) => result.verdict === verdict).length;
      return html`<span>${signIcon(/** @type {Verdict} */ (verdict))}${words(count)}</span>`;
    });
    const votes = this.#answered && say("Each number is how many students marked that cell.");
    const pointed = derived(() => this.#resultAt(app.editor.cell));
    if (derived(() => app.status?.generation !== "0"))
      return this.#showsOwn ? html`<p id="tally" class="legend">${tally}</p>` : nothing;
    return html`
      <p id="tally" class="legend">${this.#showsOwn ? tally : inTurn(say("The outlined cells will be alive."), votes)}</p>
      <p class="pointed">${pointed?.reason ?? html`<span class="note">${say("Point at a cell for its reason.")}</span>`}</p>`;
  }

  /** How many of the class answered. Only a host is told. */
  get #answered() {
    const { run, seat } = this.#app.state;
    return seat?.whose ? 0 : (run?.tally?.handed_in ?? 0);
  }

  /** Whether the verdicts are of one person's marks, and not the class's votes or the bare answer. */
  get #showsOwn() {
    return !this.#answered && Boolean(this.#app.state.run?.work.is_handed_in);
  }

  /** Describe a cell for a screen reader. @param {Cell} cell */
  describe(cell) {
    const result = this.#resultAt(cell);
    if (result) return `${result.verdict ? `${WORDS[result.verdict]}. ` : ""}${result.reason}`;
    return this.area && this.#app.draft.marks.has(this.#keyOf(cell)) ? sayIn("a cell, as alive next", "Marked") : "";
  }

  /** @param {PaintTarget} target */
  paint(target) {
    if (target.frame.status.generation !== "0") return;
    const board = boardRect(target.frame.status);
    if (board) this.#paintOverhang(target, board);
    this.#paintMarks(target, this.#rect);
    if (!board) return;
    // On a torus, the part of the rectangle that runs past an edge is drawn on the far side too.
    clipTo(target, board);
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
    const alive = new Set(this.#step?.alive.map(String));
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
    const [place, { pitch, rowPitch }] = [camera.placer(rect), camera];
    /** The pixel that is a share of a cell's width to the right of its middle, and below it. @type {(x: number, y: number, right: number, down: number) => [number, number]} */
    const near = (x, y, right, down) => {
      const [left, top] = place(x, y);
      return [left + (0.5 + right) * pitch, top + rowPitch / 2 + down * pitch];
    };
    /** @type {(x: number, y: number) => Rect} */
    const square = (x, y) => cellRect({ x: rect.x + BigInt(x), y: rect.y + BigInt(y) });
    /** @type {(sign: import("../learn/signs.js").Sign, x: number, y: number) => void} */
    const sign = (sign, x, y) => paintSign(target, sign, ...near(x, y, -0.36, -0.36), 0.72 * pitch);
    outline(target, rect, colours.accent);
    const marks = this.#results.value ? [] : [...this.#app.draft.marks].map((key) => key.split(",").map(Number));
    for (const [x, y] of marks) sign("mark", x, y);
    setFont(target);
    for (const { x, y, verdict, votes, lives } of this.#results.value ?? []) {
      if (this.#showsOwn) {
        if (verdict) sign(verdict, x, y);
        continue;
      }
      if (!votes && !lives) continue;
      if (lives && !this.#answered) outline(target, square(x, y), colours.signal, -2);
      if (!this.#answered) continue;
      const share = votes / this.#answered;
      for (const [colour, alpha] of /** @type {const} */ ([
        [colours.paper, 1],
        [colours.accent, votes && 0.12 + 0.88 * share],
      ])) {
        [context.fillStyle, context.globalAlpha] = [colour, alpha];
        context.beginPath();
        context.arc(...near(x, y, 0, 0), 0.36 * pitch, 0, 2 * Math.PI);
        context.fill();
      }
      [context.fillStyle, context.globalAlpha] = [share > 0.55 ? colours.paper : colours.cell, 1];
      context.fillText(String(votes), ...near(x, y, 0, 0.04), 0.6 * pitch);
      if (lives) outline(target, square(x, y), colours.signal, -2);
    }
    const pointed = derived(() => this.#resultAt(this.#app.editor.cell));
    if (pointed) outline(target, square(pointed.x, pointed.y), colours.cell, 2);
  }

  get #rect() {
    return this.area ?? cellRect({ x: 0n, y: 0n });
  }

  /** @type {(x: number, y: number) => Cell} */
  #cellAt(x, y) {
    return { x: this.#rect.x + BigInt(x), y: this.#rect.y + BigInt(y) };
  }

  /**
   * A cell, counted from the rectangle's corner. One on the far side of a torus counts as its copy in the overhang.
   * @param {Cell} cell
   */
  #inArea({ x, y }) {
    const [rect, [across, down]] = [this.#rect, this.#app.status?.size ?? [0, 0]];
    /** @type {(at: bigint, start: bigint, length: bigint, side: bigint) => bigint} */
    const offset = (at, start, length, side) =>
      (at >= 0n && at + side < start + length && side ? at + side : at) - start;
    return { x: offset(x, rect.x, rect.width, BigInt(across)), y: offset(y, rect.y, rect.height, BigInt(down)) };
  }

  /** @param {Cell} cell */
  #keyOf(cell) {
    const { x, y } = this.#inArea(cell);
    return `${x},${y}`;
  }

  /** @param {Cell} cell */
  #resultAt(cell) {
    const key = this.#keyOf(cell);
    return this.#results.value?.find(({ x, y }) => `${x},${y}` === key);
  }

  /**
   * The marking gesture. As with the pencil, the first cell decides between marking and unmarking.
   * @param {Cell} start
   * @returns {import("../edit/tools.js").Gesture}
   */
  #marking(start) {
    const { draft } = this.#app;
    const [rect, before, isMarking] = [this.#rect, draft.marks, !draft.marks.has(this.#keyOf(start))];
    const origin = this.#inArea(start);
    this.#app.messages.remove("toast"); // The toast may be asking whether to hand in with no cells marked.
    const stroke = new Stroke(origin, Number(isMarking), [Number(rect.width), Number(rect.height)], MAX_STROKE_CELLS);
    /** @param {ReadonlySet<string>} marks */
    const set = (marks) => draft.change({ marks });
    /** @param {Cell} cell */
    const moveTo = (cell) => {
      stroke.moveTo({ x: origin.x + cell.x - start.x, y: origin.y + cell.y - start.y });
      const touched = stroke.cells.map(([x, y]) => `${origin.x + BigInt(x)},${origin.y + BigInt(y)}`);
      set(new Set(isMarking ? [...before, ...touched] : [...before].filter((key) => !touched.includes(key))));
    };
    moveTo(start);
    return { moveTo, finish: () => this.#app.onStroke?.(), cancel: () => set(before) };
  }

  async #fetch() {
    const subject = this.#subject;
    const results = await this.#app.results().catch(() => null);
    if (subject !== this.#subject) return;
    if (!results) return void setTimeout(() => this.#fetch(), RETRY_MS);
    this.#results.value = results;
  }
}
