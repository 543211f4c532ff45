// Watch it run: a student's function beside a right one, on their drawing. It changes no board on the server.
import { cellPicture, squares } from "../learn/cell-picture.js";
import { roomRequest } from "../net/api.js";
import { caveat, html, icon, messageOf, nothing } from "../shell/dom.js";
import { RunningProgram } from "./python/python.js";
import { ruleName } from "./task.js";

/** @import { Cells } from "./python/python.js" */

const GENERATION_MS = 160;

export class Watching {
  #app;
  #source;
  #preview;
  #ruleName;
  #program;
  #isKnownWrong;
  #generation = 0;
  /** The board as the program has left it. @type {Cells} */
  #cells;
  /** @type {number | null} */
  #firstDifferent = null;
  #problem = "";
  #isPlaying = false;
  #isLooping = false;

  /**
   * @param {import("../app.js").App} app
   * @param {string} source
   * @param {import("../net/protocol.js").Task} task
   * @param {boolean} isKnownWrong
   */
  static async start(app, source, task, isKnownWrong) {
    return new Watching(app, source, await roomRequest(app, "programs/preview", task), ruleName(task), isKnownWrong);
  }

  /**
   * @param {import("../app.js").App} app
   * @param {string} source
   * @param {import("../net/protocol.js").Preview} preview
   * @param {string} ruleName
   * @param {boolean} isKnownWrong Whether it has failed its test.
   */
  constructor(app, source, preview, ruleName, isKnownWrong) {
    this.#isKnownWrong = isKnownWrong;
    this.#app = app;
    this.#source = source;
    this.#preview = preview;
    this.#ruleName = ruleName;
    this.#program = new RunningProgram(source);
    this.#cells = preview.generations[0];
    this.#play();
  }

  stop() {
    this.#isPlaying = false;
    this.#program.stop();
  }

  get #isFinished() {
    return Boolean(this.#problem) || this.#generation + 1 === this.#preview.generations.length;
  }

  /** @param {(view: Watching) => void} show Replaces this with another. */
  template(show) {
    const life = this.#preview.generations[this.#generation];
    const box = [0, 0, life[0].length, life.length];
    const differing = where(this.#cells, (value, x, y) => value !== life[y][x]);
    /** @type {(label: string, cells: Cells, flags?: unknown) => unknown} */
    const figure = (label, cells, flags) =>
      html`<figure><figcaption>${label}</figcaption>${cellPicture(label, box, [squares("alive", where(cells, Boolean)), flags])}</figure>`;
    const flip = () => {
      if (this.#isPlaying) this.#isPlaying = false;
      else this.#play();
      this.#app.update();
    };
    const again = () => show(new Watching(this.#app, this.#source, this.#preview, this.#ruleName, this.#isKnownWrong));
    return html`
      <div class="watching">
        ${figure("Your program", this.#cells, squares("differs", differing))}
        ${figure(this.#ruleName, life)}
      </div>
      <p id="watched" role=${this.#isPlaying ? nothing : "status"}><b>Generation ${this.#generation}.</b> ${this.#describe(differing.length)}</p>
      ${caveat(this.#problem)}
      ${this.#preview.note ? html`<p class="note">${this.#preview.note}</p>` : nothing}
      <div class="row player">
        <button class="primary" ?disabled=${this.#isFinished} @click=${flip}>${icon(this.#isPlaying ? "pause" : "play")}${this.#isPlaying ? "Pause" : "Go on"}</button>
        <button class="outlined" @click=${again}>${icon("rotate-ccw")}From the start</button>
      </div>`;
  }

  /** @param {number} differing */
  #describe(differing) {
    const cells = `${differing} ${differing === 1 ? "cell differs" : "cells differ"}`;
    if (this.#firstDifferent === this.#generation)
      return `This is the first that is wrong: ${cells}. Go on to see what that leads to.`;
    if (this.#firstDifferent) return `It went wrong at generation ${this.#firstDifferent}. Now ${cells}.`;
    if (this.#problem) return "";
    const same = this.#isFinished ? `It has matched ${this.#ruleName} all the way.` : "The same so far.";
    return this.#isKnownWrong ? `${same} This pattern has not met the mistake that the test found.` : same;
  }

  async #play() {
    this.#isPlaying = true;
    if (this.#isLooping) return;
    for (this.#isLooping = true; this.#isPlaying; this.#app.update()) {
      await Promise.all([
        this.#advance().catch((error) => {
          this.#problem = messageOf(error);
        }),
        new Promise((resolve) => setTimeout(resolve, GENERATION_MS)),
      ]);
      if (this.#isFinished || this.#firstDifferent === this.#generation) this.#isPlaying = false;
    }
    this.#isLooping = false;
  }

  async #advance() {
    const { values, failure } = await this.#program.run("call", [this.#cells]);
    if (failure) throw new Error(`${failure.line ? `Line ${failure.line}: ` : ""}${failure.message}`);
    const cells = values[0].returned ?? values[0].written;
    const shapeOf = (/** @type {Cells | null} */ rows) => String(rows?.map((row) => row.length));
    if (!cells || shapeOf(cells) !== shapeOf(this.#cells)) throw new Error("The program changed the board's shape.");
    [this.#cells, this.#generation] = [cells, this.#generation + 1];
    if (String(cells) !== String(this.#preview.generations[this.#generation]))
      this.#firstDifferent ??= this.#generation;
  }
}

/** @type {(rows: Cells, test: (value: number | string, x: number, y: number) => boolean) => number[][]} */
const where = (rows, test) => rows.flatMap((row, y) => row.flatMap((value, x) => (test(value, x, y) ? [[x, y]] : [])));
