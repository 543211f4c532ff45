// The pace at which a lesson will run, and the class that it will run with.
//
// Another class is another room. The page goes there, with the lesson to start in its address's fragment.
import { listBoards } from "../../net/api.js";
import { html, live, nothing, withTarget } from "../../shell/dom.js";
import { flush, signal } from "../../signals.js";
import { say } from "../../words.js";
import { startLesson } from "../start.js";

/** @import { Signal } from "../../signals.js" */
/** @typedef {Pick<import("../../app.js").App, "api" | "editor" | "messages" | "outbox" | "send" | "settings" | "state" | "update">} Needs */

const NEW_CLASS = "new";

export class StartOptions {
  #app;
  #isOwnPace = false;
  /** A room's code, or NEW_CLASS. */
  #room = signal("");
  #newName = "";
  /** @type {Signal<import("../../net/protocol.js").SavedBoard[]>} */
  #otherClasses = signal([]);

  /** @param {Needs} app */
  constructor(app) {
    this.#app = app;
    this.#room.value = app.settings.room;
  }

  get isHere() {
    return this.#room.value === this.#app.settings.room;
  }

  async load() {
    const { room } = this.#app.settings;
    const boards = await listBoards(room).catch(() => []);
    this.#otherClasses.value = boards.filter(({ code, guests, deleted_at }) => guests && !deleted_at && code !== room);
  }

  /** @param {{lesson: string, step?: number, is_one_step?: boolean}} start */
  async start(start) {
    if (this.isHere) return startLesson(this.#app, { ...start, own_pace: this.#isOwnPace });
    const name = /** @type {HTMLInputElement | null} */ (document.getElementById("class-name"));
    if (name && !name.reportValidity()) return;
    const fragment = new URLSearchParams({ lesson: start.lesson, start: String(start.step ?? 0) });
    if (start.is_one_step) fragment.set("is_one_step", "");
    if (this.#isOwnPace) fragment.set("own_pace", "");
    if (name) fragment.set("class", this.#newName.trim());
    location.assign(`${name ? "/new" : `/r/${this.#room.value}`}#${fragment}`);
  }

  template() {
    const app = this.#app;
    const choosePace = withTarget(({ value }) => {
      this.#isOwnPace = value === "own";
    });
    const chooseRoom = withTarget(({ value }) => {
      this.#room.value = value;
      flush();
      if (value === NEW_CLASS) document.getElementById("class-name")?.focus();
    });
    const typeName = withTarget(({ value }) => {
      this.#newName = value;
    });
    const rooms = [
      { code: app.settings.room, title: app.state.about?.title || say("On this board") },
      ...this.#otherClasses.value,
      { code: NEW_CLASS, title: say("A new class…") },
    ];
    const nameField = html`
      <input id="class-name" aria-label=${say("The class's name")} placeholder=${say("The class's name, such as 7B")} required pattern=".*\\S.*"
        maxlength="200" .value=${this.#newName} @input=${typeName}>`;
    return html`
      <div class="row even start-options">
        <select aria-label=${say("Pace")} @change=${choosePace}>
          <option value="teacher" .selected=${live(!this.#isOwnPace)}>${say("Teacher-paced")}</option>
          <option value="own" .selected=${live(this.#isOwnPace)}>${say("Each at their own pace")}</option>
        </select>
        <select aria-label=${say("Which class")} @change=${chooseRoom}>
          ${rooms.map(({ code, title }) => html`<option value=${code} .selected=${live(code === this.#room.value)}>${title}</option>`)}
        </select>
      </div>
      ${this.#room.value === NEW_CLASS ? nameField : nothing}`;
  }
}

/**
 * Start the lesson that another room's page has sent this one to start.
 * @param {Needs} app
 * @param {URLSearchParams} fragment
 */
export async function startFromFragment(app, fragment) {
  // A link on another site must not be able to start a lesson for a class.
  if (!fragment.has("start") || !document.referrer.startsWith(`${location.origin}/`)) return;
  const name = fragment.get("class");
  if (name) await app.send({ type: "describe", part: "name", text: name });
  await startLesson(app, {
    lesson: String(fragment.get("lesson")),
    step: Number(fragment.get("start")),
    own_pace: fragment.has("own_pace"),
    is_one_step: fragment.has("is_one_step"),
  });
}
