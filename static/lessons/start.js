// Starting a lesson, or one prediction, in this room.
import { guestsHere } from "../class/people.js";
import { roomRequest } from "../net/api.js";
import { rectStrings } from "../net/frame.js";
import { html, messageOf } from "../shell/dom.js";

/** @import { App } from "../app.js" */

let isStarting = false;

/**
 * Shows any refusal. Resolves to whether the lesson started.
 * @param {App} app
 * @param {{lesson: string, step?: number, own_pace?: boolean, as_student?: boolean, resumes?: boolean}} start
 */
export const startLesson = (app, start) => request(app, "lesson/start", start);

/** The Learn drawer's panel from which a prediction is asked for. @param {App} app */
export function predictPanel(app) {
  const hasClass = guestsHere(app.state.people) > 0;
  const ask = () =>
    request(app, "lesson/predict", { selection: app.editor.selection && rectStrings(app.editor.selection) });
  return html`
    <button class="primary half" @click=${ask}>${hasClass ? "Ask the class" : "Start"}</button>
    <p>${hasClass ? "Everyone marks" : "Mark"} the cells that will be alive in the next generation. A few cells are best: draw them, or select part of the board.</p>`;
}

/**
 * @param {App} app
 * @param {"lesson/start" | "lesson/predict"} path
 * @param {object} body
 */
async function request(app, path, body) {
  if (isStarting) return false;
  isStarting = true;
  try {
    await app.outbox.flushed();
    await app.messages.during({ text: "Starting…", afterMs: 500 }, roomRequest(app, path, body));
    return true;
  } catch (error) {
    app.messages.warn(messageOf(error));
    return false;
  } finally {
    isStarting = false;
  }
}
