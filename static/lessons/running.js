// The lesson that this page takes part in: following the server's messages about it, moving through it, and handing in.
import { boardRect, boundingRect, cellRect, rectOf } from "../board/rects.js";
import { guestsHere, sendAsHost } from "../class/people.js";
import { offerToReplace } from "../input/open-pattern.js";
import { outline } from "../learn/signs.js";
import { messageOf } from "../net/api.js";
import { prefer } from "../preferences.js";
import { isPhone } from "../shell/layout.js";
import { derived, signal } from "../signals.js";
import { say } from "../words.js";
import { Draft, placeOf } from "./draft.js";
import { Prediction } from "./prediction.js";

/** @import { Signal } from "../signals.js" */
/** @import { RunView, TryVerdict } from "../net/protocol.js" */

const ENDED = say("The lesson has ended.");

export class RunningLesson {
  #app;
  /** The step at which a request is waiting for its answer. */
  #busyAt = signal("");
  /** Moves by clicker and by button share one queue, so that each starts from where the last one ended. */
  #moves = Promise.resolve();
  /**
   * The reply to the last request. It is shown only while `#subject` is what it was then.
   * @type {Signal<{subject: string, verdict?: TryVerdict | null, problem?: string | null} | null>}
   */
  #reply = signal(null);

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    this.draft = new Draft(app.state, app.outbox);
    this.prediction = new Prediction({
      get editor() {
        return app.editor;
      },
      get status() {
        return app.status;
      },
      messages: app.messages,
      state: app.state,
      draft: this.draft,
      results: () => app.api.request("lesson/prediction"),
      onStroke: () => app.outbox.flush(),
    });
  }

  get isBusy() {
    const { run } = this.#app.state;
    return Boolean(run) && this.#busyAt.value === String([run?.id, run?.step.index]);
  }

  get reply() {
    return this.#reply.value?.subject === this.#subject ? this.#reply.value : null;
  }

  /** A string that names the step and the work on it. It changes on reconnecting too, which clears a connection error. */
  get #subject() {
    const { status, state } = this.#app;
    const { run, connected } = state;
    return String([run?.id, run?.step.index, status?.placement, status?.drawing, this.draft.revision, connected]);
  }

  /** How many of the step's generations have yet to be stepped through. */
  get generationsLeft() {
    const { state, status } = this.#app;
    const isHeld = state.run?.step.hides_future && !state.run.is_revealed;
    const left = derived(() => Math.max((state.run?.step.generations ?? 0) - Number(status?.generation ?? 0), 0));
    return isHeld || !this.#app.hasRight("run") ? 0 : left;
  }

  /** On a phone, the part of the board that the step is about: its cells, labels and frame, or else its view's middle. */
  get subjectOnBoard() {
    const { status, state } = this.#app;
    if (!state.run || !status || !isPhone() || this.prediction.area) return undefined;
    const points = state.about?.annotations.flatMap((annotation) => annotation.points) ?? [];
    const labelled = points.map(([x, y]) => cellRect({ x: BigInt(x), y: BigInt(y) }));
    const parts = [rectOf(status.bounds), rectOf(state.run.step.frame), ...labelled].filter((part) => part !== null);
    if (parts.length) return boundingRect(parts, 0n);
    const view = rectOf(state.about?.view) ?? boardRect(status);
    return view ? cellRect({ x: view.x + view.width / 2n, y: view.y + view.height / 2n }) : undefined;
  }

  /** Whether this page can reveal the step's answer to the class. */
  get canReveal() {
    const { run } = this.#app.state;
    return Boolean(run?.tally && !run.is_revealed && run.step.has_reveal);
  }

  /** @param {RunView | null} run */
  receive(run) {
    const [app, last] = [this.#app, this.#app.state.run];
    const isNewRun = run && run.id !== last?.id;
    this.draft.follow(run);
    app.update({ run, ...(isNewRun && { drawer: null, results: null, hint: false }) });
    if (run?.id !== last?.id || run?.step.index !== last?.step.index) {
      app.messages.remove("toast");
      app.editor.tool = app.hasRight("draw") ? "pencil" : "hand";
      app.update({ menu: null });
    }
    if (run) app.messages.remove("ended");
    else if (last && !last.leads && !last.is_quick) app.messages.showFor("ended", { text: ENDED });
    this.prediction.follow(run);
  }

  /** @param {import("../board/painter.js").PaintTarget} target */
  paint(target) {
    const frame = rectOf(this.#app.state.run?.step.frame);
    if (this.prediction.area) this.prediction.paint(target);
    else if (frame) outline(target, frame, target.colours.accent);
  }

  /** Go to a step. Going past the last one ends the lesson. @param {number} step */
  goTo(step) {
    const runId = this.#app.state.run?.id;
    return this.#queue(async () => {
      if (this.#app.state.run?.id === runId) await this.#goTo(step);
    });
  }

  /** @param {() => Promise<void>} move */
  #queue(move) {
    this.#moves = this.#moves.then(move, move);
    return this.#moves;
  }

  /** @param {number} step */
  async #goTo(step) {
    const [app, { run }] = [this.#app, this.#app.state];
    if (!run || step < 0) return;
    if (step >= run.steps.length) return run.leads ? this.end() : undefined;
    app.editor.finish();
    app.outbox.flush();
    await sendAsHost(app, { type: "gotostep", run_id: run.id, step });
  }

  /**
   * A clicker goes through a step's reveal and its generations before it goes on to another step.
   * It ends a single step, but never a whole lesson.
   * @param {1 | -1} by
   */
  click(by) {
    const app = this.#app;
    this.#queue(async () => {
      await app.whenConnected();
      const { run, wall } = app.state;
      if (!run) return;
      const generation = Number(app.status?.generation);
      if (by > 0 && this.canReveal && !run.own_pace) await this.reveal();
      else if (by > 0 && run.is_quick && !run.is_revealed) await this.handIn();
      else if (by > 0 && this.generationsLeft && !wall) await this.runOn();
      else if (by < 0 && generation > 0 && generation <= run.step.generations) await app.send({ type: "back" });
      else if (!run.moves) await (by > 0 && run.leads && this.end());
      else if (run.step.index + by < run.steps.length) await this.#goTo(run.step.index + by);
      else if (run.leads) this.#askFirst(say("That was the last step."), say("End the lesson now"), () => this.end());
    });
  }

  /**
   * Offer to do something that is hard to take back. The offer goes when the step changes.
   * @param {string} text
   * @param {string} label
   * @param {() => unknown} run
   */
  #askFirst(text, label, run) {
    this.#app.messages.showFor("toast", { text, action: { label, run } });
  }

  /** Step one generation. A quick prediction shows a copy of the room's board, so it ends and steps the original. */
  runOn() {
    return this.#app.state.run?.is_quick ? this.end(true) : this.#app.send({ type: "step" });
  }

  /** @returns {Promise<void>} */
  async reveal(isSure = false) {
    const { run, people } = this.#app.state;
    if (run?.own_pace && people?.guests.length && !isSure) {
      const warning = say("This closes the step and gives everyone its answer, even those who have not reached it.");
      return this.#askFirst(warning, say("Reveal anyway"), () => this.reveal(true));
    }
    // Someone who has no class marks the cells themself, and those marks must arrive before the reveal.
    if (run && this.draft.unsavedAt(placeOf(run)).length) await this.draft.handIn(placeOf(run), this.draft.answer);
    if (run) await sendAsHost(this.#app, { type: "reveal", run_id: run.id, step: run.step.index });
  }

  async end(thenStep = false) {
    const [app, { run, people }] = [this.#app, this.#app.state];
    app.editor.finish();
    const hasDrawing = app.status?.is_drawn;
    if (!run || !(await sendAsHost(app, { type: "endlesson", run_id: run.id, then_step: thenStep }))) return;
    const isFinished = run.step.index + 1 === run.steps.length;
    if (!run.moves || !run.tally || (isFinished && !guestsHere(people))) {
      const action = { label: say("My boards"), run: () => app.update({ drawer: "boards" }) };
      if (hasDrawing) app.messages.offer(say("A copy of your drawing has been kept."), action, () => !app.state.drawer);
      return;
    }
    const action = isFinished
      ? { label: say("See the results"), run: () => app.results?.open(run.id) }
      : { label: say("Go on with it"), run: () => app.results?.goOn(run.id) };
    app.messages.showFor("toast", { text: ENDED, action });
  }

  /**
   * At one's own pace a prediction can be handed in only once, so one with no marks is asked about first.
   * @returns {Promise<void>}
   */
  async handIn(isSure = false) {
    const { run } = this.#app.state;
    if (run?.step.hides_future && run.own_pace && run.moves && !this.draft.marks.size && !isSure)
      return this.#askFirst(say("You have marked no cells."), say("None will be alive"), () => this.handIn(true));
    this.#app.messages.remove("toast");
    return this.#request(async (place, subject) => {
      this.#reply.value = { subject, problem: (await this.draft.handIn(place, this.draft.answer)).refusal };
    });
  }

  checkTry() {
    const [app, id] = [this.#app, this.#app.state.run?.step.id];
    return this.#request(async (place, subject) => {
      const { verdict, refusal } = await this.draft.handIn(place, {});
      this.#reply.value = { subject, verdict, problem: refusal };
      if (verdict?.solved && id) prefer(app, { solved: [...new Set([...app.state.solved, id])] });
    });
  }

  swapDrafts() {
    const { run } = this.#app.state;
    return run && sendAsHost(this.#app, { type: "swapdrafts", ...placeOf(run) });
  }

  startOver(query = "") {
    const app = this.#app;
    return this.#request(async (place) => {
      try {
        await app.api.request(`lesson/start-over${query}`, place);
        app.editor.tool = "pencil";
      } catch (error) {
        if (!offerToReplace(app, error, () => this.startOver("?anyway"))) throw error;
      }
    });
  }

  /** @param {(place: import("../net/outbox.js").StepPlace, subject: string) => Promise<void>} send */
  async #request(send) {
    const [app, { run }] = [this.#app, this.#app.state];
    if (this.isBusy || !run) return;
    const busyAt = String([run.id, run.step.index]);
    this.#busyAt.value = busyAt;
    await app.outbox.flushed();
    const subject = this.#subject;
    await send(placeOf(run), subject).catch((error) => {
      this.#reply.value = { subject, problem: messageOf(error) };
    });
    if (this.#busyAt.value === busyAt) this.#busyAt.value = "";
  }
}
