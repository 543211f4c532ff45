// The task, the editor and the verdict, with the three things to do to a program: test it, watch it, step through it.
import { roomRequest } from "../net/api.js";
import { caveat, element, html, icon, iconButton, messageOf, nothing } from "../shell/dom.js";
import { CodeEditor } from "./code-editor.js";
import { markProgram } from "./marking.js";
import { startPython } from "./python/python.js";
import { Stepping } from "./stepping.js";
import { taskView } from "./task.js";
import { isSmall, verdictBadge, verdictView } from "./verdict.js";
import { Watching } from "./watching.js";

/** @import { Subject } from "./subjects.js" */

export class Workbench {
  #app;
  #editor;
  #subject;
  #task;
  /** @type {import("../net/protocol.js").Example | null} */
  #example = null;
  /** The last test, and the text that it was made for. @type {(import("./marking.js").Marked & {text: string}) | null} */
  #tested = null;
  /** What has taken the editor's place. @type {Watching | Stepping | null} */
  #view = null;
  #busy = "";
  #problem = "";
  #unsaved = "";
  /** The text that Start again replaced, until the next change. @type {string | null} */
  #replaced = null;
  #isClosed = false;
  #whyLocked = "";

  /**
   * @param {import("../app.js").App} app
   * @param {Subject} subject
   */
  constructor(app, subject) {
    this.#app = app;
    this.#subject = subject;
    this.#task = subject.task ?? {};
    this.#editor = new CodeEditor({
      change: (text) => {
        [this.#unsaved, this.#problem, this.#replaced] = [subject.save?.(text) ?? "", "", null];
        app.update();
      },
      test: () => void this.#test(),
      leave: () => element("test-program").focus(),
    });
    this.#editor.open(subject.text);
    startPython().catch((error) => {
      this.#problem = messageOf(error);
      app.update();
    });
    roomRequest(app, "programs/example", this.#task).then(
      (example) => {
        this.#example = example;
        app.update();
      },
      () => {}, // The task's words are enough without it.
    );
    if (!subject.save) queueMicrotask(() => this.#test());
  }

  get subject() {
    return this.#subject;
  }

  get isShowingEditor() {
    return !this.#view;
  }

  get walk() {
    return this.#view instanceof Stepping ? this.#view.walk : null;
  }

  sync() {
    const latest = this.#subject.latest?.();
    // Replacing the text renders the page, which is being rendered now.
    if (latest) queueMicrotask(() => this.#subject.latest?.() === latest && this.#editor.replace(latest));
    this.#whyLocked = this.#subject.whyLocked?.() ?? "";
    this.#editor.setReadOnly(Boolean(this.#whyLocked));
    if (!this.#whyLocked) return;
    this.#view?.stop();
    this.#view = null;
  }

  close() {
    this.#isClosed = true;
    this.#view?.stop();
  }

  /** @param {Watching | Stepping | null} view */
  show(view) {
    this.#view?.stop();
    this.#view = view;
    if (this.#isClosed) view?.stop();
    this.#app.update();
  }

  template() {
    if (this.#view) return this.#view.template((view) => this.show(view));
    const { instructions, save } = this.#subject;
    const tested = this.#tested;
    const isStale = tested && tested.text !== this.#editor.text;
    const headline = this.#busy || (isStale ? "It has changed since this test." : "");
    const result = html`
      <div id="program-verdict" role="status">${headline || (tested ? verdictBadge(tested.marking.verdict) : nothing)}</div>
      ${caveat(this.#problem)}${caveat(this.#unsaved)}
      ${tested ? html`<div class="details ${headline ? "stale" : ""}">${verdictView(tested)}</div>` : nothing}`;
    return html`
      ${instructions ? html`<p class="task">${instructions}</p>` : nothing}
      <div class="workbench">
        ${this.#editor.element}
        <div id="program-side" tabindex="0">
          ${result}
          <details class="fold" ?open=${!tested && Boolean(save)}><summary>${icon("chevron-right")}The task</summary>${taskView(this.#task, this.#example)}</details>
        </div>
      </div>
      ${this.#buttons()}`;
  }

  #buttons() {
    const [app, editor, { starter, save }] = [this.#app, this.#editor, this.#subject];
    if (this.#whyLocked)
      return html`
        <div class="row player locked">
          ${caveat(this.#whyLocked)}
          <button class="primary" @click=${() => app.update({ dialog: null })}>Back to the board</button>
        </div>`;
    const replaced = this.#replaced;
    const startAgain = () => {
      const { text } = editor;
      editor.replace(replaced ?? starter ?? "");
      this.#replaced = replaced === null ? text : null;
      if (replaced === null) save?.(text); // Until the starter is changed, a reload brings the program back.
      app.update();
    };
    const restart = html`
      <button title="Start again from the starter" ?disabled=${replaced === null && editor.text === starter} @click=${startAgain}
        aria-label=${replaced === null ? "Start again" : "Bring mine back"}>${icon(replaced === null ? "refresh-cw" : "undo-2")}<span class="label">${replaced === null ? "Start again" : "Bring mine back"}</span></button>`;
    /** @type {(label: string, picture: string, by: 1 | -1) => unknown} */
    const indent = (label, picture, by) =>
      html`<button class="square for-touch" aria-label=${label} @click=${() => editor.indent(by)}>${icon(picture)}</button>`;
    const isKnownWrong = this.#tested?.text === editor.text && this.#tested.marking.verdict === "Wrong";
    const watch = () =>
      this.#work("Starting…", async (text) => this.show(await Watching.start(app, text, this.#task, isKnownWrong)));
    return html`
      <div class="row player">
        <button id="test-program" class="primary" aria-busy=${Boolean(this.#busy)} @click=${() => this.#test()}>Test</button>
        ${iconButton("outlined", "play", "Watch it run", watch)}
        ${iconButton("outlined", "step-forward", "Step through", () => this.#stepThrough())}
        <span class="note hint">${!save ? "Changes here are not kept." : html`<span class="for-keys">Ctrl+Enter tests. Esc leaves the editor.</span>`}</span>
        ${indent("Indent less", "list-indent-decrease", -1)}${indent("Indent more", "list-indent-increase", 1)}
        ${starter ? restart : nothing}
      </div>`;
  }

  async #test() {
    await this.#work("Testing…", async (text) => {
      const marked = await markProgram(this.#app, text, this.#task);
      this.#tested = { ...marked, text };
      if (text === this.#editor.text) this.#editor.flagLine(marked.marking.line);
      await this.#subject.handIn?.(text, marked).catch((error) => {
        throw new Error(`This try was not handed in. ${messageOf(error)}`);
      });
    });
  }

  #stepThrough() {
    return this.#work("Starting…", async (text) => {
      const failing = this.#tested?.text === text ? this.#tested.marking.example?.before : undefined;
      this.show(await Stepping.start(this.#app, text, failing && isSmall(failing) ? failing : undefined));
    });
  }

  /**
   * @param {string} label
   * @param {(text: string) => Promise<void>} work
   */
  async #work(label, work) {
    if (this.#busy || this.#whyLocked) return;
    /** @param {string} busy */
    const setBusy = (busy) => {
      this.#busy = busy;
      this.#app.update();
      document.getElementById("program-verdict")?.scrollIntoView({ block: "start" });
    };
    this.#problem = "";
    try {
      setBusy("Starting Python…");
      await startPython();
      setBusy(label);
      await work(this.#editor.text);
    } catch (error) {
      this.#problem = messageOf(error);
    }
    setBusy("");
  }
}
