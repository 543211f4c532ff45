// The "Write it yourself" dialog, and its three tabs. The page loads this folder only when the dialog is first opened.
import { choice } from "../drawers/choice.js";
import { renderDialog } from "../shell/dialog.js";
import { caveat, element, html, iconButton, nothing } from "../shell/dom.js";
import { ManyFiles } from "./many-files.js";
import { PastedOutput } from "./pasted-output.js";
import { CANNOT_RUN, canRunPython } from "./python/python.js";
import { ownProgram, stepProgram } from "./subjects.js";
import { Workbench } from "./workbench.js";

/** @import { Subject } from "./subjects.js" */

const TABS = { write: "Write in Python", output: "Check pasted output", files: "Mark many files" };

export class ProgramDialog {
  #app;
  /** @type {keyof typeof TABS} */
  #tab = "write";
  /** It exists while the dialog is open on the first tab. @type {Workbench | null} */
  #workbench = null;
  #output;
  #files;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
    this.#output = new PastedOutput(app);
    this.#files = new ManyFiles(app, (name, text) =>
      this.show({ title: name, text, goBack: () => this.#chooseTab("files") }),
    );
    element("program").addEventListener("keydown", (event) => this.#workbench?.walk?.onKey(event));
    // Escape goes back from watching or stepping to the editor.
    element("program").addEventListener("cancel", (event) => {
      if (this.#workbench?.isShowingEditor !== false) return;
      event.preventDefault();
      this.#workbench.show(null);
    });
  }

  /** A lesson's editor stays open when its student is paused or moved on, and says so. */
  get locksItself() {
    return Boolean(this.#workbench?.subject.whyLocked);
  }

  /** Open it on the tab that it was left on, or at a lesson's `code` step, on that step's program. */
  open() {
    const { state } = this.#app;
    if (state.run?.step.kind !== "code") return this.#chooseTab(this.#tab);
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
    if (this.#app.state.dialog === "program") this.#workbench?.sync();
    else this.#closeWorkbench();
  }

  /** The form for pasted output stays rendered while it is hidden, to keep what was typed. */
  render() {
    const [workbench, tab] = [this.#workbench, this.#tab];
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
    const workbench = this.#workbench;
    const { goBack, handIn, save } = workbench?.subject ?? {};
    if (workbench && !workbench.isShowingEditor)
      return iconButton("way-back", "chevron-left", "Back to the program", () => workbench.show(null));
    if (goBack) return iconButton("way-back", "chevron-left", "Back to the list", goBack);
    return handIn || (workbench && !save)
      ? nothing
      : choice("How to check", TABS, this.#tab, (tab) => this.#chooseTab(tab));
  }

  /**
   * @param {keyof typeof TABS} tab
   * @param {Subject} [subject]
   */
  #chooseTab(tab, subject) {
    this.#closeWorkbench();
    this.#tab = tab;
    if (tab === "write" && canRunPython()) this.#workbench = new Workbench(this.#app, subject ?? ownProgram(this.#app));
    this.#app.update({ dialog: "program" });
  }

  #closeWorkbench() {
    this.#workbench?.close();
    this.#workbench = null;
  }
}
