// The "Write it yourself" dialog, and its three tabs. The page loads this folder only when the dialog is first opened.

import { choice } from "../drawers/choice.js";
import { renderDialog } from "../shell/dialog.js";
import { caveat, element, html, iconButton, nothing } from "../shell/dom.js";
import { signal } from "../signals.js";
import { ManyFiles } from "./many-files.js";
import { PastedOutput } from "./pasted-output.js";
import { CANNOT_RUN, canRunPython } from "./python/python.js";
import { ownProgram, stepProgram } from "./subjects.js";
import { Workbench } from "./workbench.js";

/** @import { Signal } from "../signals.js" */
/** @import { Subject } from "./subjects.js" */

const TABS = { write: "Write in Python", output: "Check pasted output", files: "Mark many files" };

export class ProgramDialog {
  #app;
  /** @type {Signal<keyof typeof TABS>} */
  #tab = signal("write");
  /** Null unless the dialog is open on its first tab. @type {Signal<Workbench | null>} */
  #workbench = signal(null);
  #output;
  #files;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    this.#output = new PastedOutput(app.api, app.settings.testBoard);
    this.#files = new ManyFiles(app.api, (name, text) =>
      this.show({ title: name, text, goBack: () => this.#chooseTab("files") }),
    );
    element("program").addEventListener("keydown", (event) => this.#workbench.value?.walk?.onKey(event));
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

  /** Open it on the tab that it was left on, or at a lesson's `code` step, on that step's program. */
  open() {
    const { state } = this.#app;
    if (state.run?.step.kind !== "code") return this.#chooseTab(this.#tab.value);
    const whose = this.#app.hasRight("host") && state.seat?.whose;
    return this.show(
      whose
        ? {
            title: `${whose}'s program`,
            text: state.run.work.text || state.run.step.starter,
            task: state.run.step.task,
          }
        : stepProgram(this.#app, state.run, state.run.step),
    );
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
    else this.#closeWorkbench();
  }

  /** The form for pasted output stays rendered while it is hidden, to keep what was typed. */
  render() {
    const [workbench, tab] = [this.#workbench.value, this.#tab.value];
    const contents = html`
      ${this.#navigation()}
      ${tab === "output" || canRunPython() ? nothing : caveat(CANNOT_RUN)}
      ${workbench?.template() ?? nothing}
      <div ?hidden=${tab !== "output"}>${this.#output.template()}</div>
      ${tab === "files" && canRunPython() ? this.#files.template() : nothing}`;
    renderDialog(this.#app, "program", workbench?.subject.title ?? "Write it yourself", contents);
    workbench?.walk?.scrollToLine(element("program"));
  }

  #navigation() {
    const workbench = this.#workbench.value;
    const { goBack, handIn, save } = workbench?.subject ?? {};
    if (workbench && !workbench.isShowingEditor)
      return iconButton("way-back", "chevron-left", "Back to the program", () => workbench.show(null));
    if (goBack) return iconButton("way-back", "chevron-left", "Back to the list", goBack);
    return handIn || (workbench && !save)
      ? nothing
      : choice("How to check", TABS, this.#tab.value, (tab) => this.#chooseTab(tab));
  }

  /**
   * @param {keyof typeof TABS} tab
   * @param {Subject} [subject]
   */
  #chooseTab(tab, subject) {
    this.#closeWorkbench();
    this.#tab.value = tab;
    if (tab === "write" && canRunPython())
      this.#workbench.value = new Workbench(this.#app, subject ?? ownProgram(this.#app));
    this.#app.update({ dialog: "program" });
  }

  #closeWorkbench() {
    this.#workbench.value?.close();
    this.#workbench.value = null;
  }
}
