// The task, the editor and the verdict, with the three things to do to a program: test it, watch it, step through it.
import { messageOf } from "../net/api.js";
import { caveat, element, html, icon, iconButton, nothing } from "../shell/dom.js";
import { flush, signal } from "../signals.js";
import { inTurn, say } from "../words.js";
import { CodeEditor } from "./code-editor.js";
import { boardToWalk } from "./in-place.js";
import { markProgram, programFor } from "./marking.js";
import { startPython } from "./python/python.js";
import { Stepping } from "./stepping.js";
import { taskView } from "./task.js";
import { isSmall, verdictBadge, verdictView } from "./verdict.js";
import { Watching } from "./watching.js";

/** @import { Signal } from "../signals.js" */
/** @import { Subject } from "./subjects.js" */
/** @typedef {Pick<import("../app.js").App, "api" | "editor" | "messages" | "state" | "update">} Needs */

export class Workbench {
  #app;
  #editor;
  #subject;
  #task;
  /** @type {Signal<import("../net/protocol.js").Example | null>} */
  #example = signal(null);
  /** The last test, and the text that it was made for. @type {Signal<(import("./marking.js").Marked & {text: string}) | null>} */
  #tested = signal(null);
  /** What has taken the editor's place. @type {Signal<Watching | Stepping | null>} */
  #view = signal(null);
  #busy = signal("");
  #problem = signal("");
  #unsaved = signal("");
  /** The text that Start again replaced, until the next change. @type {Signal<string | null>} */
  #replaced = signal(null);
  #isClosed = false;

  /**
   * @param {Needs} app
   * @param {Subject} subject
   */
  constructor(app, subject) {
    this.#app = app;
    this.#subject = subject;
    this.#task = subject.task ?? {};
    this.#editor = new CodeEditor({
      change: (text) => {
        [this.#unsaved.value, this.#problem.value, this.#replaced.value] = [subject.save?.(text) ?? "", "", null];
      },
      test: () => void this.#test(),
      leave: () => element("test-program").focus(),
    });
    this.#editor.open(subject.text);
    startPython().catch((error) => {
      this.#problem.value = messageOf(error);
    });
    app.api.request("programs/example", this.#task).then(
      (example) => {
        this.#example.value = example;
      },
      () => {}, // The task's words are enough without it.
    );
    if (!subject.save) queueMicrotask(() => this.#test());
  }

  get subject() {
    return this.#subject;
  }

  get isShowingEditor() {
    return !this.#view.value;
  }

  get walk() {
    return this.#view.value instanceof Stepping ? this.#view.value.walk : null;
  }

  get #whyLocked() {
    return this.#subject.whyLocked?.() ?? "";
  }

  sync() {
    const latest = this.#subject.latest?.();
    if (latest) this.#editor.replace(latest);
    this.#editor.setReadOnly(Boolean(this.#whyLocked));
    if (!this.#whyLocked) return;
    this.#view.value?.stop();
    this.#view.value = null;
  }

  close() {
    this.#isClosed = true;
    this.#view.value?.stop();
  }

  /** @param {Watching | Stepping | null} view */
  show(view) {
    this.#view.value?.stop();
    this.#view.value = view;
    if (this.#isClosed) view?.stop();
  }

  template() {
    if (this.#view.value) return this.#view.value.template((view) => this.show(view));
    const { instructions, save } = this.#subject;
    const tested = this.#tested.value;
    const isStale = tested && tested.text !== this.#editor.text;
    const headline = this.#busy.value || (isStale ? say("It has changed since this test.") : "");
    const result = html`
      <div id="program-verdict" role="status">${headline || (tested ? verdictBadge(tested.marking.verdict) : nothing)}</div>
      ${caveat(this.#problem.value)}${caveat(this.#unsaved.value)}
      ${tested ? html`<div class="details ${headline ? "stale" : ""}">${verdictView(tested)}</div>` : nothing}`;
    return html`
      ${instructions ? html`<p class="task">${instructions}</p>` : nothing}
      <div class="workbench">
        ${this.#editor.element}
        <div id="program-side" tabindex="0">
          ${result}
          <details class="fold" ?open=${!tested && Boolean(save)}><summary>${icon("chevron-right")}${say("The task")}</summary>${taskView(this.#task, this.#example.value)}</details>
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
          <button class="primary" @click=${() => app.update({ dialog: null })}>${say("Back to the board")}</button>
        </div>`;
    const replaced = this.#replaced.value;
    const startAgain = () => {
      const { text } = editor;
      editor.replace(replaced ?? starter ?? "");
      this.#replaced.value = replaced === null ? text : null;
      if (replaced === null) save?.(text); // Until the starter is changed, a reload brings the program back.
    };
    const restart = html`
      <button title=${say("Start again from the starter")} ?disabled=${replaced === null && editor.text === starter} @click=${startAgain}
        aria-label=${replaced === null ? say("Start again") : say("Bring mine back")}>${icon(replaced === null ? "refresh-cw" : "undo-2")}<span class="label">${replaced === null ? say("Start again") : say("Bring mine back")}</span></button>`;
    /** @type {(label: string, picture: string, by: 1 | -1) => unknown} */
    const indent = (label, picture, by) =>
      html`<button class="square for-touch" aria-label=${label} @click=${() => editor.indent(by)}>${icon(picture)}</button>`;
    const isKnownWrong = this.#tested.value?.text === editor.text && this.#tested.value.marking.verdict === "Wrong";
    const watch = () =>
      this.#work(say("Starting…"), async (text) =>
        this.show(await Watching.start(app.api, await this.#program(text), this.#task, isKnownWrong)),
      );
    return html`
      <div class="row player">
        <button id="test-program" class="primary" aria-busy=${Boolean(this.#busy.value)} @click=${() => this.#test()}>${say("Test")}</button>
        ${iconButton("outlined", "play", say("Watch it run"), watch)}
        ${iconButton("outlined", "step-forward", say("Step through"), () => this.#stepThrough())}
        <span class="note hint">${!save ? say("Changes here are not kept.") : html`<span class="for-keys">${say("Ctrl+Enter tests. Esc leaves the editor.")}</span>`}</span>
        ${indent(say("Indent less"), "list-indent-decrease", -1)}${indent(say("Indent more"), "list-indent-increase", 1)}
        ${starter ? restart : nothing}
      </div>`;
  }

  /** @param {string} text */
  #program(text) {
    return programFor(this.#app.api, text, this.#task, this.#subject.helpers);
  }

  async #test() {
    await this.#work(say("Testing…"), async (text) => {
      const marked = await markProgram(this.#app.api, text, this.#task, this.#subject.helpers);
      this.#tested.value = { ...marked, text };
      if (text === this.#editor.text) this.#editor.flagLine(marked.marking.line);
      await this.#subject.handIn?.(text, marked).catch((error) => {
        throw new Error(inTurn(say("This try was not handed in."), messageOf(error)));
      });
    });
  }

  #stepThrough() {
    return this.#work(say("Starting…"), async (text) => {
      const failing = this.#tested.value?.text === text ? this.#tested.value.marking.example?.before : undefined;
      const own = failing && isSmall(failing) && { rows: failing, note: say("This is the board that it fails on.") };
      this.show(
        await Stepping.start(
          this.#app.api,
          await this.#program(text),
          this.#task,
          own || (await boardToWalk(this.#app)),
        ),
      );
    });
  }

  /**
   * @param {string} label
   * @param {(text: string) => Promise<void>} work
   */
  async #work(label, work) {
    if (this.#busy.value || this.#whyLocked) return;
    /** @param {string} busy */
    const setBusy = (busy) => {
      this.#busy.value = busy;
      flush();
      document.getElementById("program-verdict")?.scrollIntoView({ block: "start" });
    };
    this.#problem.value = "";
    try {
      setBusy(say("Starting Python…"));
      await startPython();
      setBusy(label);
      await work(this.#editor.text);
    } catch (error) {
      this.#problem.value = messageOf(error);
    }
    setBusy("");
  }
}
