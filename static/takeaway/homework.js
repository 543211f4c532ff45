// An exported lesson: its card, and the way from step to step. Nothing is marked here but a prediction, which the rule reveals.

import { rectOf } from "../board/rects.js";
import { outline } from "../learn/signs.js";
import { paintOverlays, switchesOf } from "../learn/why.js";
import { Prediction } from "../lessons/prediction.js";
import { element, html, icon, nothing, render } from "../shell/dom.js";
import { isPhone } from "../shell/layout.js";
import { listenForFolding, menu } from "../shell/menu.js";
import { signal, untracked, watch } from "../signals.js";
import { say } from "../words.js";
import { HandInDialog } from "./hand-in.js";
import { renderEditor, workOn } from "./step-work.js";
import { Work } from "./work.js";

/** @import { CellResult, RunView, StepData } from "../net/protocol.js" */
/** @import { Page } from "./page.js" */

const NOT_KEPT = say("This browser is not keeping your work. Press Hand in before you close the page.");

export class Homework {
  #index = signal(0);
  /** Whether the step's answer is on show, in a practice copy. */
  showsAnswer = signal(false);
  #prediction;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.steps = page.contents.steps ?? [];
    this.work = new Work(page.contents, () => this.goTo(this.#index.value));
    this.#prediction = new Prediction(this.#forPrediction());
    const handIn = new HandInDialog(this);
    element("lesson").hidden = false;
    document.body.classList.add("with-lesson");
    listenForFolding(page);
    watch(() => this.#render());
    watch(() => renderEditor(this));
    watch(() => handIn.render());
    watch(() => {
      const run = this.#run;
      untracked(() => this.#prediction.follow(run));
    });
    page.messages.set("not-kept", { text: NOT_KEPT, warning: true, holds: () => !this.work.isKept.value });
    queueMicrotask(() => this.goTo(Math.min(this.work.saved.step, this.steps.length - 1)));
  }

  /** @returns {StepData} */
  get step() {
    return this.steps[this.#index.value];
  }

  get wantsPlainCells() {
    return Boolean(this.step.view.overlay || this.step.view.hides_future);
  }

  /** After a prediction has been checked, its verdict. */
  get summary() {
    return this.#prediction.summary();
  }

  menu() {
    return html`<button class="primary worded" @click=${() => this.page.update({ dialog: "hand-in" })}>${say("Hand in")}</button>`;
  }

  opening() {
    const { view } = this.step;
    const subject = isPhone() && !view.hides_future ? rectOf(view.frame ?? this.page.player.status?.bounds) : null;
    return { view: this.#prediction.area, subject: subject ?? undefined };
  }

  /** @param {import("../board/painter.js").PaintTarget} target */
  paint(target) {
    if (this.#prediction.area) return this.#prediction.paint(target);
    paintOverlays(target, switchesOf(this.step.view.overlay));
    const frame = rectOf(this.step.view.frame);
    return frame && outline(target, frame, target.colours.accent);
  }

  /** @param {number} index */
  goTo(index) {
    const { page, work } = this;
    [this.#index.value, this.showsAnswer.value] = [index, false];
    const { step } = this;
    work.change({ step: index });
    page.player.onDrawn = step.view.is_drawn ? (cells) => work.answer(step, { cells }) : null;
    page.player.explains = Boolean(step.view.overlay);
    page.viewport.isForTapping = step.view.is_drawn;
    page.editor.tool = "pencil";
    page.open(index, step.view.is_drawn ? work.answerTo(step).cells : undefined);
  }

  /** @param {StepData} step */
  titleOf({ view }) {
    return view.title || say("Step {number}", { number: view.index + 1 });
  }

  #render() {
    const { page, steps, work, step } = this;
    const { view } = step;
    const [index, isLast] = [view.index, view.index + 1 === steps.length];
    const text = view.text || (view.hides_future ? say("Mark every cell in the frame that will be alive next.") : "");
    const isQuestion = view.kind === "ask";
    page.state.mayRun = !view.hides_future || Boolean(work.answerTo(step).isFinal);
    page.state.mayDraw = !view.hides_future && !(isQuestion && isPhone());
    document.body.classList.toggle("with-question", isQuestion);
    document.body.classList.toggle("with-drawing-task", view.is_drawn);
    const list = steps.map(
      (one, at) => html`
        <button aria-current=${at === index ? "step" : nothing} @click=${() => this.goTo(at)}>
          <span class="credit">${at + 1}</span><span class="name">${this.titleOf(one)}</span>
          ${work.isAnswered(one) ? html`<span class="outcome" role="img" aria-label=${say("Answered")}>${icon("pencil")}</span>` : nothing}
        </button>`,
    );
    const nextLabel = isLast ? say("Finish") : say("Next step");
    const next = () => (isLast ? page.update({ dialog: "hand-in" }) : this.goTo(index + 1));
    const hasMoreToDo = (view.has_reveal || view.is_judged_at_once) && !(work.isAnswered(step) && page.state.mayRun);
    render(
      html`
        <div class="step-bar" aria-hidden="true">${steps.map((_, at) => html`<i class=${at === index ? "here" : ""}></i>`)}</div>
        <div class="step-words" role="status">
          <h2 id="step-title">${this.titleOf(step)} <span class="credit">${say("{number} of {total}", { number: index + 1, total: steps.length })}</span></h2>
          <p tabindex=${text.length > 200 ? 0 : nothing}>${text}${view.limits ? html`<span class="step-limits">${view.limits}</span>` : nothing}</p>
        </div>
        <div class="step-buttons">
          ${menu(page, "lesson", { label: say("All steps"), icon: "list" }, html`<div class="steps">${list}</div>`)}
          <button class="square outlined" aria-label=${say("Previous step")} title=${say("Previous step")} ?disabled=${!index}
            @click=${() => this.goTo(index - 1)}>${icon("chevron-left")}</button>
          <button id="next-step" class=${hasMoreToDo ? "outlined" : "primary"} aria-label=${nextLabel} @click=${next}>
            <span class="label">${nextLabel}</span>${icon(isLast ? "check" : "chevron-right")}
          </button>
        </div>
        ${workOn(this)}`,
      element("lesson"),
    );
  }

  /** The step and the work on it, in the form in which a server tells them to a Prediction. */
  get #run() {
    const [{ view, key }, { cells = [], isFinal = false }] = [this.step, this.work.answerTo(this.step)];
    return /** @type {RunView} */ ({
      id: key,
      step: view,
      is_revealed: isFinal,
      work: { cells, is_handed_in: isFinal },
    });
  }

  /** @returns {CellResult[]} */
  #judged() {
    const { player } = this.page;
    const [left, top, width, height] = this.step.view.frame ?? [0, 0, 0, 0];
    const marked = new Set(this.work.answerTo(this.step).cells?.map(String));
    // On a torus, the frame may run past the board's edge.
    const onBoard = /** @type {(at: number, axis: number) => bigint} */ (at, axis) =>
      BigInt(player.board.size ? at % player.board.size[axis] : at);
    return Array.from({ length: width * height }, (_, at) => {
      const [x, y] = [at % width, Math.floor(at / width)];
      const [, lives, reason] = player.fateAt(onBoard(left + x, 0), onBoard(top + y, 1));
      const verdict = marked.has(`${x},${y}`) ? (lives ? "right" : "extra") : lives ? "missed" : null;
      return /** @type {CellResult} */ ({ x, y, verdict, lives, reason, votes: 0 });
    });
  }

  /** @returns {import("../lessons/prediction.js").Needs} */
  #forPrediction() {
    const [homework, { editor, messages, player }] = [this, this.page];
    const cells = () => this.work.answerTo(this.step).cells ?? [];
    return {
      editor,
      messages,
      get status() {
        return player.status;
      },
      get state() {
        return { run: homework.#run, seat: null };
      },
      get draft() {
        return {
          marks: new Set(cells().map(String)),
          change: (/** @type {{marks: ReadonlySet<string>}} */ { marks }) => homework.#mark(marks),
        };
      },
      results: async () => this.#judged(),
    };
  }

  /** @param {ReadonlySet<string>} marks */
  #mark(marks) {
    const cells = [...marks].map((key) => /** @type {[number, number]} */ (key.split(",").map(Number)));
    if (!this.work.answerTo(this.step).isFinal) this.work.answer(this.step, { cells });
  }
}
