// The "Write it yourself" dialog, and its four tabs. The page loads this folder only when the dialog is first opened.

import { choice } from "../drawers/choice.js";
import { renderDialog } from "../shell/dialog.js";
import { caveat, element, html, iconButton, nothing } from "../shell/dom.js";
import { signal } from "../signals.js";
import { say } from "../words.js";
import { InPlace } from "./in-place.js";
import { ManyFiles } from "./many-files.js";
import { PastedOutput } from "./pasted-output.js";
import { CANNOT_RUN, canRunPython } from "./python/python.js";
import { ownProgram, stepProgram } from "./subjects.js";
import { Workbench } from "./workbench.js";

/** @import { Signal } from "../signals.js" */
/** @import { Subject } from "./subjects.js" */

const TABS = {
  write: say("Write in Python"),
  inPlace: say("In place, step by step"),
  output: say("Check pasted output"),
  files: say("Mark many files"),
};

export class ProgramDialog {
  #app;
  /** @type {Signal<keyof typeof TABS>} */
  #tab = signal("write");
  /** Null unless the dialog is open on its first tab. @type {Signal<Workbench | null>} */
  #workbench = signal(null);
  /** Null unless it is open on that tab. @type {Signal<InPlace | null>} */
  #inPlace = signal(null);
  #output;
  #files;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    this.#output = new PastedOutput(app.api, app.settings.testBoard);
    this.#files = new ManyFiles(app.api, (subject) =>
      this.show({ ...subject, goBack: () => this.#chooseTab("files") }),
    );
    element("program").addEventListener("keydown", (event) => this.#walk?.onKey(event));
    // Escape goes back from watching or stepping to the editor.
    element("program").addEventListener("cancel", (event) => {
      if (this.#workbench.value?.isShowingEditor !== false) return;
      event.preventDefault();
      this.#workbench.value.show(null);
    });
  }

  /** Whether the editor holds a step's program. It then turns read-only, and need not close, when its student is paused. */
  get locksItself() {
    return Boolean(this.#workbench.value?.subject.whyLocked);
  }

  get #walk() {
    return this.#workbench.value?.walk ?? this.#inPlace.value?.walk;
  }

  /** Open it on the tab that it was left on, or at a lesson's `code` step, on that step's program. */
  open() {
    this.#chooseTab(this.#app.state.run?.step.kind === "code" ? "write" : this.#tab.value);
  }

  /** The program of the lesson's `code` step, or else this person's own. @returns {Subject} */
  #usualSubject() {
    const { run, seat } = this.#app.state;
    if (run?.step.kind !== "code") return ownProgram(this.#app);
    const whose = this.#app.hasRight("host") && seat?.whose;
    return whose
      ? { title: `${whose}'s program`, text: run.work.text || run.step.starter, task: run.step.task }
      : stepProgram(this.#app, run, run.step);
  }

  /** @param {Subject} subject */
  show(subject) {
    this.#chooseTab("write", subject);
  }

  /**
   * @param {File[]} files
   * @param {FileSystemEntry[]} folders
   */
  markFiles(files, folders) {
    this.#chooseTab("files");
    if (canRunPython()) this.#files.mark(files, folders);
  }

  sync() {
    if (this.#app.state.dialog === "program") this.#workbench.value?.sync();
    else this.#leaveTab();
  }

  /** The form for pasted output stays rendered while it is hidden, to keep what was typed. */
  render() {
    const [workbench, tab] = [this.#workbench.value, this.#tab.value];
    const contents = html`
      ${this.#navigation()}
      ${tab === "output" || tab === "inPlace" || canRunPython() ? nothing : caveat(CANNOT_RUN)}
      ${workbench?.template() ?? nothing}
      ${this.#inPlace.value?.template() ?? nothing}
      <div ?hidden=${tab !== "output"}>${this.#output.template()}</div>
      ${tab === "files" && canRunPython() ? this.#files.template() : nothing}`;
    renderDialog(this.#app, "program", workbench?.subject.title ?? say("Write it yourself"), contents);
    this.#walk?.scrollToLine(element("program"));
  }

  #navigation() {
    const workbench = this.#workbench.value;
    const { goBack, handIn, save } = workbench?.subject ?? {};
    if (workbench && !workbench.isShowingEditor)
      return iconButton("way-back", "chevron-left", say("Back to the program"), () => workbench.show(null));
    if (goBack) return iconButton("way-back", "chevron-left", say("Back to the list"), goBack);
    return (handIn && !this.#app.hasRight("host")) || (workbench && !save)
      ? nothing
      : choice(say("How to check"), TABS, this.#tab.value, (tab) => this.#chooseTab(tab));
  }

  /**
   * @param {keyof typeof TABS} tab
   * @param {Subject} [subject]
   */
  #chooseTab(tab, subject) {
    this.#leaveTab();
    this.#tab.value = tab;
    if (tab === "write" && canRunPython())
      this.#workbench.value = new Workbench(this.#app, subject ?? this.#usualSubject());
    if (tab === "inPlace") this.#inPlace.value = new InPlace(this.#app);
    this.#app.update({ dialog: "program" });
  }

  #leaveTab() {
    this.#workbench.value?.close();
    this.#inPlace.value?.walk?.stop();
    [this.#workbench.value, this.#inPlace.value] = [null, null];
  }
}
