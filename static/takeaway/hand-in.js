// The Hand in dialog of an exported lesson. It saves the work as a file, or copies it as text.

import { save } from "../drawers/files.js";
import { copy } from "../input/copy.js";
import { renderDialog } from "../shell/dialog.js";
import { caveat, html, icon, live, nothing, withTarget } from "../shell/dom.js";
import { signal } from "../signals.js";
import { allOf, say } from "../words.js";

/** @import { Homework } from "./homework.js" */

export class HandInDialog {
  #homework;
  /** The hand-in that was last made. It is shown too, in case this browser would neither save nor copy it. */
  #made = signal("");

  /** @param {Homework} homework */
  constructor(homework) {
    this.#homework = homework;
  }

  render() {
    const { page, work, steps } = this.#homework;
    if (page.state.dialog !== "hand-in") {
      this.#made.value = "";
      return renderDialog(page, "hand-in", say("Hand in"), nothing);
    }
    const asked = steps.filter(({ view }) => view.has_reveal || view.is_judged_at_once);
    const left = asked.filter((step) => !work.isAnswered(step)).map(({ view }) => String(view.index + 1));
    const unanswered =
      left.length === 1
        ? say("You have not answered step {number}.", { number: left[0] })
        : say("You have not answered steps {numbers}.", { numbers: allOf(left) });
    const rename = withTarget(({ value }) => {
      work.change({ name: value });
      this.#made.value = "";
    });
    // A course site's frame may forbid forms to be submitted, so the buttons only take clicks.
    /** @type {(copies: boolean) => (event: Event) => void} */
    const handIn = (copies) => (event) => {
      event.preventDefault();
      if (/** @type {HTMLButtonElement} */ (event.currentTarget).form?.reportValidity()) this.#handIn(copies);
    };
    const made = html`
      <label for="hand-in-text" class="note">${say("If nothing was saved or copied, copy all of this:")}</label>
      <textarea id="hand-in-text" readonly .value=${this.#made.value} @focus=${withTarget((field) => field.select())}></textarea>`;
    return renderDialog(
      page,
      "hand-in",
      say("Hand in"),
      html`
        <form>
          ${left.length ? caveat(unanswered) : html`<p>${say("You have answered every step.")}</p>`}
          <label for="student-name">${say("Your name, as your teacher knows it")}</label>
          <input id="student-name" required pattern=".*\\S.*" maxlength="40" autocomplete="off" autocapitalize="words"
            .value=${live(work.saved.name)} @input=${rename}>
          <div class="row even">
            <button class="primary" @click=${handIn(false)}>${icon("download")}${say("Save a file")}</button>
            <button class="outlined" @click=${handIn(true)}>${icon("copy")}${say("Copy as text")}</button>
          </div>
          <p class="note">${say("Then send it to your teacher. This page sends nothing. You can change your work, and hand it in again.")}</p>
          ${this.#made.value ? made : nothing}
        </form>
        <button class="afresh" @click=${() => this.#startAfresh()}>${say("Start afresh, as someone else")}</button>`,
    );
  }

  /** Predictions that have marks are revealed, and so can no longer be changed. @param {boolean} copies */
  async #handIn(copies) {
    const { page, work, steps } = this.#homework;
    for (const step of steps)
      if (step.view.hides_future && work.isAnswered(step) && !work.answerTo(step).isFinal)
        work.answer(step, { isFinal: true });
    const text = work.packed();
    this.#made.value = text;
    if (!copies) {
      const name = `${work.saved.name.trim()} - ${page.contents.title}`.replace(/[\\/:*?"<>|]/g, "").slice(0, 100);
      save(new File([text], `${name}.txt`, { type: "text/plain" }));
      page.messages.confirm(say("Look for it in your downloads, and send it to your teacher."));
    } else if (await copy(text))
      page.messages.confirm(say("Copied. Paste it into an email or a form for your teacher."));
    else page.messages.warn(say("This browser would not copy it."));
  }

  #startAfresh() {
    const homework = this.#homework;
    const undo = homework.work.startAfresh();
    homework.page.update({ dialog: null });
    homework.goTo(0);
    const run = () => {
      undo();
      homework.goTo(homework.work.saved.step);
    };
    homework.page.messages.offer(say("The earlier work has been cleared."), { label: say("Bring it back"), run });
  }
}
