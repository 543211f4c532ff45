// The Lessons drawer, which shows the list of lessons, one lesson, or the editor.
import { messageOf } from "../../net/api.js";
import { element, html, icon, nothing, repeat } from "../../shell/dom.js";
import { signal } from "../../signals.js";
import { inTurn, say } from "../../words.js";
import { bookmarkIn, putBookmark } from "./bookmark.js";
import { renderHomeworkDialog } from "./homework-dialog.js";
import { LessonEditor } from "./lesson-editor.js";
import { LessonList } from "./lesson-list.js";
import { LessonPage } from "./lesson-page.js";
import { loadLesson, MAX_FILE_BYTES, uploadLesson } from "./requests.js";
import { startFromFragment } from "./start-options.js";
import { lessonName } from "./step-summary.js";

/** @import { Signal } from "../../signals.js" */

const OFFER_MS = 10000;

export class LessonsDrawer {
  #app;
  /** @type {Signal<LessonList | LessonPage | LessonEditor>} */
  #page;
  #hasArrived = false;
  #wasShowing = false;
  /** @type {number | null | undefined} */
  #lastStep;
  /** @type {LessonEditor | null} */
  #lastEditor = null;

  /** @param {import("../../app.js").App} app */
  constructor(app) {
    this.#app = app;
    this.#page = signal(new LessonList(app));
    element("drawer").addEventListener("keydown", (event) => this.#undoOnKey(event));
    document.addEventListener("visibilitychange", () => this.#editor?.edited.saver.flush());
    addEventListener("beforeunload", (event) => this.#editor?.edited.saver.failure && event.preventDefault());
    addEventListener("pagehide", () => this.#hasArrived && this.#bookmark());
  }

  get title() {
    return this.#page.value.title;
  }

  /** The open editor. Null if there is none, or while the host is trying a lesson as a student. */
  get #editor() {
    return this.#page.value instanceof LessonEditor && this.#app.hasRight("host") ? this.#page.value : null;
  }

  /** Open the drawer on one lesson, or on the list. @param {string | null} id */
  async open(id) {
    const [app, page] = [this.#app, this.#page.value];
    const leave = () => {
      if (page instanceof LessonEditor) page.edited.saver.stop();
      this.#show(id ? new LessonPage(app, id) : new LessonList(app));
    };
    if (!(page instanceof LessonEditor) || (await page.edited.saver.flush())) return leave();
    this.reopen();
    const action = { label: say("Leave anyway"), run: leave };
    app.messages.showFor("toast", { text: say("Your latest changes are not saved."), warning: true, action }, OFFER_MS);
  }

  /** Open the drawer where it was. */
  reopen() {
    this.#app.update({ drawer: "lessons", wall: false });
  }

  /** @param {import("../../net/protocol.js").OpenedLesson} opened */
  edit(opened, at = 0) {
    const editor = new LessonEditor(this.#app, opened, at);
    this.#show(editor);
    editor.board.follow();
  }

  /** Add a lesson file to My lessons, and show it. @param {File} file */
  async openFile(file) {
    const app = this.#app;
    try {
      if (file.size > MAX_FILE_BYTES) throw new Error(say("A lesson file may take at most 1 MB."));
      const { id } = await app.messages.during({ text: say("Opening the lesson…"), afterMs: 150 }, uploadLesson(file));
      await this.open(id);
    } catch (error) {
      app.messages.warn(
        inTurn(say("Could not open {name}.", { name: file.name || say("the lesson") }), messageOf(error)),
      );
    }
  }

  /** @param {boolean} isOpen */
  sync(isOpen) {
    const [{ connected }, editor, last] = [this.#app.state, this.#editor, this.#lastEditor];
    if (connected && !this.#hasArrived) {
      this.#hasArrived = true;
      setTimeout(() => this.#arrive());
    }
    if (isOpen && connected && !this.#wasShowing) this.#page.value.load();
    this.#wasShowing = isOpen && connected;
    editor?.board.sync();
    // A step's overlay must not stay on in the lesson that is tried or run next.
    if (editor !== this.#lastEditor)
      queueMicrotask(() => (editor ?? last)?.board.showOverlay(editor?.edited.step?.overlay));
    this.#lastEditor = editor;
    const step = isOpen ? editor?.edited.at : undefined;
    if (step !== this.#lastStep) queueMicrotask(() => editor?.showOpenStep());
    this.#lastStep = step;
  }

  renderHomework() {
    renderHomeworkDialog(this.#app);
  }

  backButton() {
    const [app, editor] = [this.#app, this.#editor];
    const toLearn = this.#page.value instanceof LessonList;
    const back = () => (toLearn ? app.learn.show(null) : this.open(editor?.edited.saver.id ?? null));
    const label = toLearn ? say("Back to Learn") : editor ? say("Finish editing") : say("Back to the lessons");
    return html`
      <button class="square back" aria-label=${label} title=${label} @click=${back}>${icon("chevron-left")}</button>
      ${editor?.headerTools() ?? nothing}`;
  }

  /** What the banner should say while a lesson is being edited and its drawer is closed. */
  get banner() {
    const editor = this.#editor;
    if (!editor || this.#app.state.drawer === "lessons") return null;
    const { edited, board } = editor;
    let text = say("Editing “{title}”", { title: lessonName(edited.lesson) });
    if (board.difference === "board") text = say("This board is not in the lesson yet");
    if (edited.saver.failure) text = say("Your lesson is not saved");
    return { text, label: say("Back to the lesson"), run: () => this.reopen() };
  }

  /** @param {import("../../board/painter.js").PaintTarget} target */
  paint(target) {
    this.#editor?.paint(target);
  }

  template() {
    const page = this.#page.value;
    if (page instanceof LessonEditor && !this.#editor) return nothing;
    // Each page has elements of its own, and so starts scrolled to the top.
    return repeat(
      [page],
      (one) => one,
      () => page.template(),
    );
  }

  /** @param {LessonList | LessonPage | LessonEditor} page */
  #show(page) {
    [this.#page.value, this.#wasShowing] = [page, false];
    this.#app.messages.removeWarning();
    this.reopen();
  }

  /** Go to the lesson that the address names, or back to the one that was being edited. */
  async #arrive() {
    const [app, fragment] = [this.#app, new URLSearchParams(location.hash.slice(1))];
    const [id, bookmark] = [fragment.get("lesson"), bookmarkIn(app.settings.room)];
    if (id) {
      history.replaceState(null, "", location.pathname);
      if (!/^[\w-]+$/.test(id) || !app.hasRight("host")) return;
      this.open(id);
      startFromFragment(app, fragment);
    } else if (bookmark) {
      const opened = await loadLesson(bookmark.id).catch(() => null);
      if (!opened) return;
      const { unsaved, at } = bookmark;
      const editor = new LessonEditor(app, { ...opened, revision: unsaved?.revision ?? opened.revision }, at);
      this.#page.value = editor;
      if (unsaved) editor.edited.replace(unsaved.lesson);
      if (app.hasRight("host")) this.#show(editor);
    }
  }

  #bookmark() {
    if (!(this.#page.value instanceof LessonEditor)) return putBookmark(null);
    const { saver, lesson, at } = this.#page.value.edited;
    const unsaved = saver.isSaved ? null : { revision: saver.revision, lesson };
    putBookmark({ room: this.#app.settings.room, id: saver.id, at: at ?? 0, unsaved });
  }

  /** While the focus is in the editor, the keys for Undo and Redo are the lesson's. @param {KeyboardEvent} event */
  #undoOnKey(event) {
    const key = event.key?.toLowerCase();
    if (!this.#editor || this.#app.state.drawer !== "lessons") return;
    if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    event.stopPropagation();
    this.#editor.travel(key === "y" || event.shiftKey ? "redo" : "undo");
  }
}
