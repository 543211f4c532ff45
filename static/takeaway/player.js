// Plays one board in the browser. It is the BoardView's source of frames, and its sink for edits.

import { FULL } from "../board/cell-image.js";
import { throttleFrames } from "../board/reduce-flashing.js";
import { observe } from "../signals.js";
import { say } from "../words.js";
import { Universe } from "./universe.js";

/** @import { Frame } from "../net/frame.js" */
/** @import { About, BoardData, Paint, RuleData, Status, Watch } from "../net/protocol.js" */
/** @import { Snapshot } from "./universe.js" */

const TOO_LARGE = say(
  "This pattern has grown too large for this page, so it has paused. Lifeboard itself can run it on.",
);
const WORK_MS = 11;
const MOST_UNDOS = 50;

export class Player {
  // Each public field is a signal.
  isPlaying = false;
  /** Generations a second, or null for as many as it can. @type {number | null} */
  speed = 10;
  isCalm = false;
  /** The status of the frame that is on screen. @type {Status | null} */
  status = null;
  /** The cells and the start that each edit replaced. @type {Snapshot[][]} */
  undos = [];
  /** Whether frames bring each cell's fate. */
  explains = false;
  /** If set, the board is a drawing to be handed in, and this is told its cells after each edit. @type {((cells: [number, number][]) => void) | null} */
  onDrawn = null;
  /** @type {BoardData} */
  board;
  /** @type {RuleData} */
  rule;
  #universe;
  #original;
  /** What Reset goes back to. */
  #start;
  #placement = 0;
  /** @type {Watch | null} */
  #view = null;
  /** The view that the last frame was made for. @type {Watch | null} */
  #sentView = null;
  /** @type {(frame: Frame, isFirst: boolean) => void} */
  #show = () => {};
  #animation = 0;
  /** @type {import("../shell/messages.js").Messages} */
  #messages;

  /**
   * @param {BoardData} board
   * @param {RuleData} rule
   * @param {import("../shell/messages.js").Messages} messages
   */
  constructor(board, rule, messages) {
    [this.board, this.rule, this.#messages] = [board, rule, messages];
    this.#universe = new Universe(board, rule);
    this.#original = this.#start = this.#universe.snapshot();
    observe(this);
  }

  get maxViewPixels() {
    return 2048;
  }

  /**
   * @param {BoardData} board
   * @param {RuleData} rule
   * @param {number[][]} [cells] Live cells that replace the board's own.
   */
  open(board, rule, cells) {
    this.pause();
    Object.assign(this, { board, rule, speed: board.speed ?? null, undos: [] });
    this.#universe = new Universe(board, rule);
    this.#original = this.#universe.snapshot();
    if (cells) this.#replaceCells(cells);
    this.#start = this.#universe.snapshot();
    this.#placement++;
    this.#messages.remove("toast");
    this.#send(true);
    if (board.plays && !this.isCalm) this.play();
  }

  /** @param {(frame: Frame, isAnotherBoard?: boolean) => void} show */
  listen(show) {
    const showBoth = /** @type {typeof this.#show} */ (
      (frame, isFirst) => {
        this.status = frame.status;
        show(frame, isFirst);
      }
    );
    this.#show = throttleFrames(() => this.isCalm, showBoth);
  }

  /** @param {Watch} view */
  request(view) {
    if (JSON.stringify(view) === JSON.stringify(this.#view)) return;
    this.#view = view;
    queueMicrotask(() => this.#placement && !this.isPlaying && this.#send());
  }

  /** @param {Paint} paint */
  async paint({ x, y, cells, alive, states }) {
    if (this.onDrawn && this.#universe.passed) {
      this.reset();
      this.#messages.confirm(say("This is your drawing again. Change it here."));
      return false;
    }
    const [left, top] = this.#local(x, y);
    const painted = cells.map(([across, down]) => [left + across, top + down, alive ? Number(states) : 0]);
    return this.#edit(() => this.#universe.paint(painted));
  }

  /** There are no selections here, which are all that a BoardView sends other commands for. */
  async send() {
    return false;
  }

  play() {
    if (this.isPlaying) return;
    this.isPlaying = true;
    let [last, owed] = [0, 1];
    /** @param {number} now */
    const animate = (now) => {
      this.#animation = requestAnimationFrame(animate);
      const [deadline, passed] = [performance.now() + WORK_MS, this.#universe.passed];
      owed += this.speed === null ? Infinity : (this.speed * Math.min(last ? now - last : 0, 100)) / 1000;
      last = now;
      // Rounding keeps a speed that equals the screen's at one generation for every frame.
      for (; owed >= 0.5 && this.isPlaying && performance.now() < deadline; owed--) this.#advance();
      owed = Math.min(owed, 0.5);
      if (passed !== this.#universe.passed || this.#view !== this.#sentView) this.#send();
    };
    this.#animation = requestAnimationFrame(animate);
  }

  pause() {
    cancelAnimationFrame(this.#animation);
    if (!this.isPlaying) return;
    this.isPlaying = false;
    this.#send();
  }

  step() {
    this.pause();
    this.#advance();
    this.#send();
  }

  /** Go back to the drawing. From there, or if it is empty, go back to the board as it was exported. */
  reset() {
    this.pause();
    const isAtStart = !this.#universe.passed || !this.#start.tiles.size;
    if (isAtStart && !this.onDrawn) return this.startOver();
    this.#universe.restore(this.#start);
    return this.#send();
  }

  startOver() {
    this.pause();
    this.#edit(() => this.#universe.restore(this.#original) ?? true);
  }

  /** @param {number[][]} cells The live cells from now on, at the first generation. */
  replace(cells) {
    this.pause();
    this.#edit(() => this.#replaceCells(cells));
  }

  undo() {
    const [cells, start] = this.undos.at(-1) ?? [];
    if (!cells) return;
    this.pause();
    [this.undos, this.#start] = [this.undos.slice(0, -1), start];
    this.#universe.restore(this.onDrawn ? start : cells);
    this.#tellOfEdit();
  }

  /** What will become of one cell. The rule must have two states. @type {(x: bigint, y: bigint) => RuleData["fates"][0]} */
  fateAt(x, y) {
    const [block] = this.#universe.blocksIn(...this.#local(x, y), 1, 1);
    return this.rule.fates[this.rule.fate_of_block[block]];
  }

  /** @param {number[][]} cells */
  #replaceCells(cells) {
    this.#universe.restore({ tiles: new Map(), passed: 0 });
    return this.#universe.paint(cells.map(([x, y]) => [...this.#local(x, y), 1]));
  }

  /** @param {() => boolean} change It returns whether it could be made. */
  #edit(change) {
    const before = [this.#universe.snapshot(), this.#start];
    if (!change()) {
      this.#messages.warn(say("That was not drawn: the pattern would be too large for this page."));
      return false;
    }
    this.undos = [...this.undos.slice(1 - MOST_UNDOS), before];
    if (!this.#universe.passed) this.#start = this.#universe.snapshot();
    this.#tellOfEdit();
    return true;
  }

  #tellOfEdit() {
    const [left, top] = this.board.origin.map(Number);
    /** @type {[number, number][]} */
    const cells = [];
    if (this.onDrawn) this.#universe.eachCell((x, y) => cells.push([left + x, top + y]));
    this.onDrawn?.(cells);
    this.#send();
  }

  #advance() {
    if (this.#universe.step()) return;
    this.pause();
    this.#messages.warn(TOO_LARGE);
  }

  /** @type {(x: string | number | bigint, y: string | number | bigint) => [number, number]} */
  #local(x, y) {
    const [left, top] = this.board.origin.map(BigInt);
    return [Number(BigInt(x) - left), Number(BigInt(y) - top)];
  }

  #send(isFirst = false) {
    const { board, rule } = this;
    const [{ passed, bounds, population }, origin] = [this.#universe, board.origin.map(BigInt)];
    const status = /** @type {Status} */ ({
      game: "",
      placement: this.#placement,
      generation: String(BigInt(board.generation) + BigInt(passed)),
      timeline: [board.generation],
      population: String(population),
      bounds: bounds?.map((number, at) => String(BigInt(number) + (origin[at] ?? 0n))) ?? null,
      edges: board.edges,
      size: board.size,
      playing: this.isPlaying,
    });
    const about = {
      states: rule.named_states,
      is_hexagonal: rule.is_hexagonal,
      view: board.view,
      keep_in_view: board.keep_in_view,
    };
    this.#sentView = this.#view;
    this.#show({ status, about: isFirst ? /** @type {About} */ (about) : undefined, ...this.#picture() }, isFirst);
  }

  /** The cells in view, as the server's frames have them. @returns {Omit<Frame, "status">} */
  #picture() {
    const { x = "0", y = "0", width: columns = 0, height: rows = 0 } = this.#view?.view ?? {};
    const [log2Scale, hasStates, [left, top]] = [this.#view?.log2_scale ?? 0, this.rule.states > 2, this.#local(x, y)];
    const [scale, pixels] = [2 ** log2Scale, new Uint8Array(columns * rows)];
    const counts = log2Scale && !hasStates ? new Float32Array(pixels.length) : null;
    /** @type {(x: number, y: number, state: number) => void} */
    const plot = (x, y, state) => {
      const [column, row] = [Math.floor((x - left) / scale), Math.floor((y - top) / scale)];
      if (column < 0 || row < 0 || column >= columns || row >= rows) return;
      const at = row * columns + column;
      pixels[at] = counts ? Math.ceil(FULL * Math.sqrt(Math.sqrt(++counts[at]) / scale)) : hasStates ? state : FULL;
    };
    this.#universe.eachCell(plot, left, top, left + columns * scale, top + rows * scale);
    const view = { x: BigInt(x), y: BigInt(y), columns, rows, log2Scale, hasStates };
    const { fates, fate_of_block } = this.rule;
    if (!this.explains || log2Scale) return { view, pixels };
    const places = Uint8Array.from(this.#universe.blocksIn(left, top, columns, rows), (block) => fate_of_block[block]);
    return { view, pixels, explanation: { fates, places } };
  }
}
