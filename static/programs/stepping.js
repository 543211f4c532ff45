// Step through: a student's own function, line by line over a small board, with its marks showing in the cells.

import { cellTable } from "../learn/cell-table.js";
import { caveat, html, nothing } from "../shell/dom.js";
import { inTurn, say, sayCount } from "../words.js";
import { failureInWords } from "./marking.js";
import { RunningProgram } from "./python/python.js";
import { atLine } from "./verdict.js";
import { Walk } from "./walk.js";

/** @import { Cells, Line, Program, ProgramTrace } from "./python/python.js" */

export class Stepping {
  #source;
  #start;
  #trace;

  /**
   * @param {import("../net/api.js").RoomApi} api
   * @param {Program} program
   * @param {import("../net/protocol.js").Task} task
   * @param {{rows: Cells, note: string}} start The board to walk over, and a sentence about it.
   */
  static async start(api, program, task, start) {
    const running = new RunningProgram(program);
    const { values, failure } = await running.run("trace", [start.rows]).finally(() => running.stop());
    const [trace] = values;
    const fault = failure ?? trace.failure;
    if (fault) fault.message = await failureInWords(api, task, fault);
    if (trace?.steps.length) return new Stepping(program.source, start, trace);
    throw new Error(fault ? atLine(fault.line, fault.message) : say("It ran no line."));
  }

  /**
   * @param {string} source
   * @param {{rows: Cells, note: string}} start
   * @param {ProgramTrace} trace
   */
  constructor(source, start, trace) {
    this.#source = source.trimEnd().split("\n");
    this.#start = start;
    this.#trace = trace;
    this.walk = new Walk(trace.steps.length);
  }

  stop() {
    this.walk.stop();
  }

  template() {
    const [{ walk }, { steps, failure }, start] = [this, this.#trace, this.#start.rows];
    const step = steps[walk.at];
    const rows = steps.slice(0, walk.at + 1).reduce((last, one) => one.rows ?? last, start);
    const [read, wrote] = [step.read, step.wrote].map((cells) => new Set(cells.map(String)));
    const board = cellTable(say("The board, with your marks"), rows, (value, x, y) => {
      const mark = value === 0 || value === 1 ? value : start[y]?.[x] ? 3 : 2;
      const use = wrote.has(`${x},${y}`) ? "here" : read.has(`${x},${y}`) ? "near" : "";
      return { classes: `mark-${mark} ${use}`, contents: value };
    });
    const variables = Object.entries(step.variables).map(
      ([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`,
    );
    const figures = html`
      <figure><figcaption>${say("The board")}</figcaption>${board}<p id="walk-line" role=${walk.statusRole}>${this.#describe(step)}</p></figure>
      <figure><figcaption>${say("Variables")}</figcaption><dl class="variables python-text">${variables}</dl></figure>
      ${this.#start.note ? html`<p class="note">${this.#start.note}</p>` : nothing}`;
    const notes = caveat(walk.isAtEnd && failure ? failure.message : "");
    const next = steps.findIndex((one, at) => at > walk.at && (one.rows || one.wrote.length));
    const skip = { label: say("Next write"), to: next < 0 ? steps.length - 1 : next };
    return walk.template({ figures, source: this.#source, line: step.line - 1, notes }, skip);
  }

  /** @param {Line} step */
  #describe({ line, read, wrote }) {
    const { is_whole, failure } = this.#trace;
    if (failure && this.walk.isAtEnd) return say("Line {line} failed.", { line });
    const cells = wrote.length ? wrote : read;
    const [{ size }, [column, row] = []] = [new Set(cells.map(String)), cells[0]];
    const [ofOne, ofMany] = wrote.length
      ? [
          say("Line {line} wrote row {row}, column {column}.", { line, row, column }),
          sayCount("Line {line} wrote {count} cell.", "Line {line} wrote {count} cells.", size, { line }),
        ]
      : [
          say("Line {line} read row {row}, column {column}.", { line, row, column }),
          sayCount("Line {line} read {count} cell.", "Line {line} read {count} cells.", size, { line }),
        ];
    const ending = is_whole
      ? say("That was the last line.")
      : say("No more lines are shown, but the program goes on, perhaps for ever.");
    return inTurn(
      size > 1 ? ofMany : size ? ofOne : say("Line {line} has run.", { line }),
      this.walk.isAtEnd && ending,
    );
  }
}
