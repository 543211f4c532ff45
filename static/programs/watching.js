// Watch it run: a student's function beside a right one, on their drawing. It changes no board on the server.

import { cellPicture, squares } from "../learn/cell-picture.js";
import { messageOf, sleep } from "../net/api.js";
import { caveat, html, icon, nothing } from "../shell/dom.js";
import { signal } from "../signals.js";
import { inTurn, say, sayCount } from "../words.js";
import { failureInWords } from "./marking.js";
import { RunningProgram } from "./python/python.js";
import { ruleName } from "./task.js";
import { atLine } from "./verdict.js";

/** @import { Signal } from "../signals.js" */
/** @import { Cells, Program } from "./python/python.js" */

const GENERATION_MS = 160;

export class Watching {
  #program;
  #preview;
  #api;
  #task;
  #running;
  #isKnownWrong;
  #generation = signal(0);
  /** The board as the program has left it. @type {Signal<Cells>} */
  #cells = signal([]);
  /** @type {Signal<number | null>} */
  #firstDifferent = signal(null);
  #problem = signal("");
  #isPlaying = signal(false);
  #isLooping = false;

  /**
   * @param {import("../net/api.js").RoomApi} api
   * @param {Program} program
   * @param {import("../net/protocol.js").Task} task
   * @param {boolean} isKnownWrong
   */
  static async start(api, program, task, isKnownWrong) {
    return new Watching(api, program, task, await api.request("programs/preview", task), isKnownWrong);
  }

  /**
   * @param {import("../net/api.js").RoomApi} api
   * @param {Program} program
   * @param {import("../net/protocol.js").Task} task
   * @param {import("../net/protocol.js").Preview} preview
   * @param {boolean} isKnownWrong Whether it has failed its test.
   */
  constructor(api, program, task, preview, isKnownWrong) {
    this.#isKnownWrong = isKnownWrong;
    this.#program = program;
    this.#preview = preview;
    this.#api = api;
    this.#task = task;
    this.#running = new RunningProgram(program);
    this.#cells.value = preview.generations[0];
    this.#play();
  }

  stop() {
    this.#isPlaying.value = false;
    this.#running.stop();
  }

  get #isFinished() {
    return Boolean(this.#problem.value) || this.#generation.value + 1 === this.#preview.generations.length;
  }

  /** @param {(view: Watching) => void} show Replaces this with another. */
  template(show) {
    const life = this.#preview.generations[this.#generation.value];
    const box = [0, 0, life[0].length, life.length];
    const differing = where(this.#cells.value, (value, x, y) => value !== life[y][x]);
    /** @type {(label: string, cells: Cells, flags?: unknown) => unknown} */
    const figure = (label, cells, flags) =>
      html`<figure><figcaption>${label}</figcaption>${cellPicture(label, box, [squares("alive", where(cells, Boolean)), flags])}</figure>`;
    const flip = () => {
      if (this.#isPlaying.value) this.#isPlaying.value = false;
      else this.#play();
    };
    const again = () => show(new Watching(this.#api, this.#program, this.#task, this.#preview, this.#isKnownWrong));
    return html`
      <div class="watching">
        ${figure(say("Your program"), this.#cells.value, squares("differs", differing))}
        ${figure(ruleName(this.#task), life)}
      </div>
      <p id="watched" role=${this.#isPlaying.value ? nothing : "status"}><b>${say("Generation {generation}.", { generation: this.#generation.value })}</b> ${this.#describe(differing.length)}</p>
      ${caveat(this.#problem.value)}
      ${this.#preview.note ? html`<p class="note">${this.#preview.note}</p>` : nothing}
      <div class="row player">
        <button class="primary" ?disabled=${this.#isFinished} @click=${flip}>${icon(this.#isPlaying.value ? "pause" : "play")}${this.#isPlaying.value ? say("Pause") : say("Go on")}</button>
        <button class="outlined" @click=${again}>${icon("rotate-ccw")}${say("From the start")}</button>
      </div>`;
  }

  /** @param {number} differing */
  #describe(differing) {
    const generation = this.#firstDifferent.value;
    if (generation === this.#generation.value)
      return sayCount(
        "This is the first generation that is wrong: {count} cell differs. Go on to see what that leads to.",
        "This is the first generation that is wrong: {count} cells differ. Go on to see what that leads to.",
        differing,
      );
    if (generation)
      return sayCount(
        "It went wrong at generation {generation}. Now {count} cell differs.",
        "It went wrong at generation {generation}. Now {count} cells differ.",
        differing,
        { generation },
      );
    if (this.#problem.value) return "";
    const same = this.#isFinished
      ? say("It has matched {rule} all the way.", { rule: ruleName(this.#task) })
      : say("The same so far.");
    return inTurn(same, this.#isKnownWrong && say("The mistake that the test found has not shown on this pattern."));
  }

  async #play() {
    this.#isPlaying.value = true;
    if (this.#isLooping) return;
    this.#isLooping = true;
    for (await sleep(GENERATION_MS); this.#isPlaying.value; await sleep(GENERATION_MS)) {
      await this.#advance().catch((error) => {
        this.#problem.value = messageOf(error);
      });
      if (this.#isFinished || this.#firstDifferent.value === this.#generation.value) this.#isPlaying.value = false;
    }
    this.#isLooping = false;
  }

  async #advance() {
    const { values, failure } = await this.#running.run("call", [this.#cells.value]);
    if (failure) throw new Error(atLine(failure.line, await failureInWords(this.#api, this.#task, failure)));
    const cells = values[0].returned ?? values[0].written;
    const shapeOf = (/** @type {Cells | null} */ rows) => String(rows?.map((row) => row.length));
    if (!cells || shapeOf(cells) !== shapeOf(this.#cells.value))
      throw new Error(say("The program changed the board's shape."));
    [this.#cells.value, this.#generation.value] = [cells, this.#generation.value + 1];
    if (String(cells) !== String(this.#preview.generations[this.#generation.value]))
      this.#firstDifferent.value ??= this.#generation.value;
  }
}

/** @type {(rows: Cells, test: (value: number | string, x: number, y: number) => boolean) => number[][]} */
const where = (rows, test) => rows.flatMap((row, y) => row.flatMap((value, x) => (test(value, x, y) ? [[x, y]] : [])));
