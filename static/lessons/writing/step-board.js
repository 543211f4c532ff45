// Between the open step and the room's board: taking the board into the step, showing the step's, and comparing them.

import { boundingRect, rectOf } from "../../board/rects.js";
import { guestsHere } from "../../class/people.js";
import { switchesOf } from "../../learn/why.js";
import { messageOf } from "../../net/api.js";
import { isBottomSheet } from "../../shell/layout.js";
import { signal } from "../../signals.js";
import { say } from "../../words.js";
import { stepRequest } from "./requests.js";

/** @import { Signal } from "../../signals.js" */
/** @import { Rect } from "../../net/frame.js" */
/** @import { BoardComparison, SolutionVerdict } from "../../net/protocol.js" */
/** @import { StepRect, EditedStep } from "./requests.js" */
/** @typedef {Pick<import("../../app.js").App, "api" | "messages" | "outbox" | "state" | "status" | "update" | "viewport">} Needs */

const MAX_COORDINATE = 1_000_000;
const FASTEST = 1_000_000;
const USUAL_SPEED = 5;

export class StepBoard {
  #app;
  #edited;
  /** Requests go one at a time, so that a comparison never overtakes a change of board. */
  #queue = Promise.resolve();
  #asked = { placement: -1, comparison: "", verdict: "" };
  /** The last value of `#drawing` that can be replaced without loss, because it was opened or a step has it. */
  #spareDrawing = "";
  /** @type {Signal<{subject: string, answer: BoardComparison} | null>} */
  #comparison = signal(null);
  /** @type {Signal<{subject: string, answer: SolutionVerdict} | null>} */
  #verdict = signal(null);

  /**
   * @param {Needs} app
   * @param {import("./edited-lesson.js").EditedLesson} edited
   */
  constructor(app, edited) {
    this.#app = app;
    this.#edited = edited;
  }

  get comparison() {
    return this.#comparison.value?.subject === subjectOf(this.#edited.step) ? this.#comparison.value.answer : null;
  }

  /** Whether the open step's example solution meets its goal. */
  get verdict() {
    return this.#verdict.value?.subject === subjectOf(this.#edited.step, true) ? this.#verdict.value.answer : null;
  }

  /** The first thing in which the room differs from the open step: its board, speed or overlay. Null if none does. */
  get difference() {
    const [{ step }, { comparison }] = [this.#edited, this];
    if (!step || !comparison) return null;
    if (!comparison.matches) return "board";
    const { speed, overlay } = this.look;
    return speed !== (step.speed ?? USUAL_SPEED) ? "speed" : overlay !== (step.overlay ?? undefined) ? "overlay" : null;
  }

  /** The room's view, as a step keeps it. */
  get view() {
    const [seen, cells] = [this.#app.viewport.sharedRect, rectOf(this.#app.status?.bounds)];
    // On a phone the drawer covers most of the board, and so perhaps the drawing.
    const rect = seen && cells && isBottomSheet() ? boundingRect([seen, cells], 0n) : seen;
    return { view: rect ? stepRectOf(rect) : undefined, keep_in_view: !rect };
  }

  /** The room's speed and overlay, as a step keeps them. */
  get look() {
    const { status, state } = this.#app;
    return { speed: Math.min(Math.max(status?.speed ?? FASTEST, 0.5), FASTEST), overlay: overlayOf(state) };
  }

  get #drawing() {
    return JSON.stringify([this.#app.status?.drawing, this.#app.state.about?.annotations]);
  }

  sync() {
    const [app, { step }, drawing] = [this.#app, this.#edited, this.#drawing];
    const isOurs = app.state.connected && !app.state.run;
    if (!isOurs) this.#asked = { ...this.#asked, comparison: "", verdict: "" };
    if (!app.status || !isOurs) return;
    const { placement, is_drawn, playing } = app.status;
    if (placement !== this.#asked.placement && !is_drawn) this.#spareDrawing = drawing;
    const [subject, judged] = [subjectOf(step), subjectOf(step, true)];
    const [last, asked] = [
      this.#asked,
      { placement, comparison: subject + drawing + (playing || app.status.generation), verdict: judged },
    ];
    this.#asked = asked;
    if (step && asked.comparison !== last.comparison)
      this.#run(async () => {
        if (asked.comparison !== this.#asked.comparison) return;
        this.#comparison.value = { subject, answer: await stepRequest(app.api, "compare", step) };
        if (this.#comparison.value.answer.matches) this.#spareDrawing = drawing;
      }, true);
    if (step?.solution && judged !== last.verdict)
      this.#run(async () => {
        if (judged === this.#asked.verdict)
          this.#verdict.value = { subject: judged, answer: await stepRequest(app.api, "judge", step) };
      }, true);
  }

  /** Show the open step's board, unless that would replace a new drawing or a running lesson's board, or guests would see it. */
  follow() {
    this.sync();
    const { people, run } = this.#app.state;
    if (this.#drawing === this.#spareDrawing && !guestsHere(people) && !run) this.show();
  }

  show(isSolution = false) {
    const { step } = this.#edited;
    if (!step) return;
    if (this.#app.state.run) return this.#app.messages.warn(say("End the lesson that is running on this board first."));
    this.#run(async () => {
      await stepRequest(this.#app.api, isSolution ? "open?solution" : "open", step);
      this.showOverlay(step.overlay);
    }).then(() => this.sync());
    this.#asked.comparison = "";
    this.#comparison.value = null;
  }

  /** @param {EditedStep["overlay"]} overlay */
  showOverlay(overlay) {
    this.#app.update(switchesOf(overlay));
  }

  /** Add the room's board as the last step. */
  add() {
    return this.#run(async () => {
      const step = await stepRequest(this.#app.api, "take-board", { kind: "show" });
      this.#edited.insert({ ...step, ...this.look, ...this.view });
    });
  }

  /** Give the open step the room's board: as it was drawn, or at the generation that is showing. */
  take(isAsShown = false) {
    return this.#run(async () => {
      const { at } = this.#edited;
      const taken = await stepRequest(this.#app.api, isAsShown ? "take-board?shown" : "take-board", { kind: "show" });
      const { step } = this.#edited;
      if (!step || at !== this.#edited.at) return;
      // The solution is given the old corner as its own. Otherwise it would move when the step's cells do.
      const corner = step.solution_corner ?? step.corner ?? (step.size ? undefined : [0, 0]);
      const solution = step.solution ? { solution_corner: corner } : {};
      this.#edited.editStep({ ...boardOf(taken), ...this.look, ...this.view, ...solution });
      if (isAsShown) this.show();
    });
  }

  takeSolution() {
    return this.#run(async () => {
      const { step, at } = this.#edited;
      const taken = step && (await stepRequest(this.#app.api, "take-solution", step));
      if (taken && at === this.#edited.at && this.#edited.step?.kind === "make")
        this.#edited.editStep({ solution: taken.solution, solution_corner: taken.solution_corner });
    });
  }

  /** @param {() => Promise<unknown>} work Done once the strokes so far have been answered. */
  #run(work, isQuiet = false) {
    this.#queue = this.#queue.then(async () => {
      await this.#app.outbox.flushed();
      await work().catch((error) => isQuiet || this.#app.messages.warn(messageOf(error)));
    });
    return this.#queue;
  }
}

/** @type {(switches: {counts: boolean, fates: boolean}) => EditedStep["overlay"]} */
export const overlayOf = ({ counts, fates }) => (counts ? (fates ? "both" : "counts") : fates ? "fates" : undefined);

/** A rectangle as a step stores it, or undefined if it is too large or too far away. @param {Rect} rect */
export function stepRectOf({ x, y, width, height }) {
  const box = /** @type {StepRect} */ ([x, y, width, height].map(Number));
  return box.every((number) => Math.abs(number) <= MAX_COORDINATE) ? box : undefined;
}

/** @param {EditedStep} step */
const boardOf = ({ rule, table, edges, size, labels, arrows, corner, cells }) => ({
  rule,
  table,
  edges,
  size,
  labels,
  arrows,
  corner,
  cells,
});

/** A string that is equal for steps with the same board and solution, and with `withGoal`, the same goal. @param {EditedStep | null} step */
export const subjectOf = (step, withGoal = false) =>
  JSON.stringify(step && [boardOf(step), step.solution, step.solution_corner, withGoal && step.goal]);
