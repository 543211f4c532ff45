// The controls with which a teacher sets the task for many files.
import { messageOf } from "../net/api.js";
import { caveat, html, live, withTarget } from "../shell/dom.js";
import { signal } from "../signals.js";
import { inTurn, say, sayIn } from "../words.js";
import { EXERCISES, ruleOf } from "./task.js";

/** @import { Signal } from "../signals.js" */
/** @import { Task } from "../net/protocol.js" */

const EDGES = { dead: sayIn("edges", "Dead"), wrap: sayIn("edges", "Wrapping") };

export class TaskForm {
  #api;
  #onChange;
  /** @type {Signal<Task>} */
  #task = signal({});
  #problem = signal("");

  /**
   * @param {import("../net/api.js").RoomApi} api
   * @param {() => void} onChange
   */
  constructor(api, onChange) {
    this.#api = api;
    this.#onChange = onChange;
  }

  get task() {
    return this.#task.value;
  }

  template() {
    const { edges = "dead", in_place = true } = this.task;
    const isInfinite = edges === "infinite";
    /** @type {(options: Record<string, string>, chosen: string) => unknown} */
    const options = (all, chosen) =>
      Object.entries(all).map(
        ([value, text]) => html`<option value=${value} .selected=${live(value === chosen)}>${text}</option>`,
      );
    /** @param {string} exercise */
    const setExercise = (exercise) =>
      this.#change({
        edges: exercise === "set of cells" ? "infinite" : isInfinite ? "dead" : edges,
        in_place: exercise === "in place",
      });
    return html`
      <div class="task-form" role="group" aria-label=${say("The task")}>
        <label>${say("Task")}
          <select aria-label=${say("Task")} @change=${withTarget(({ value }) => setExercise(value))}>
            ${options(EXERCISES, isInfinite ? "set of cells" : in_place ? "in place" : "returned")}
          </select>
        </label>
        <label>${say("Edges")}
          <select aria-label=${say("Edges")} ?disabled=${isInfinite} @change=${withTarget(({ value }) => this.#change({ edges: value === "wrap" ? "wrap" : "dead" }))}>
            ${options(isInfinite ? { infinite: sayIn("edges", "None") } : EDGES, edges)}
          </select>
        </label>
        <label>${say("Rule")}
          <input aria-label=${say("Rule")} type="text" maxlength="40" spellcheck="false" autocapitalize="off" .value=${ruleOf(this.task)}
            aria-invalid=${Boolean(this.#problem.value)} @change=${withTarget(({ value }) => this.#setRule(value))}>
        </label>
      </div>
      ${caveat(this.#problem.value)}`;
  }

  /** @param {string} rule */
  async #setRule(rule) {
    try {
      const { born, survives } = await this.#api.request("programs/rule", { rule });
      this.#problem.value = "";
      this.#change({ born, survives });
    } catch (error) {
      this.#problem.value = inTurn(
        messageOf(error),
        say("The files are still marked under {rule}.", { rule: ruleOf(this.task) }),
      );
    }
  }

  /** @param {Task} changes */
  #change(changes) {
    this.#task.value = { ...this.task, ...changes };
    this.#onChange();
  }
}
