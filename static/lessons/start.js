// Starting a lesson, or one prediction, in this room.
import { rectStrings } from "../board/rects.js";
import { guestsHere } from "../class/people.js";
import { messageOf } from "../net/api.js";
import { html } from "../shell/dom.js";
import { inTurn, say } from "../words.js";
import { loadLesson } from "./writing/requests.js";

/** @typedef {Pick<import("../app.js").App, "api" | "editor" | "messages" | "outbox" | "state" | "update">} Needs */

let isStarting = false;

/**
 * Shows any refusal. Resolves to whether the lesson started.
 * @param {Needs} app
 * @param {{lesson: string, step?: number, own_pace?: boolean, as_student?: boolean, is_one_step?: boolean, afresh?: boolean, resumes?: boolean}} start
 */
export async function startLesson(app, start) {
  const started = await request(app, "lesson/start", start);
  if (started?.was_open) {
    const id = app.state.run?.id;
    const text = started.is_outdated
      ? say("This lesson was open already, and goes on where it was, without your changes.")
      : say("This lesson was open already, and goes on where it was.");
    const run = () => startLesson(app, { ...start, afresh: true });
    app.update({ drawer: null });
    app.messages.offer(text, { label: say("Start afresh"), run }, () => app.state.run?.id === id);
  }
  return Boolean(started);
}

/**
 * A host who has a class chooses a challenge to set. Anyone else goes straight to the first that they have not solved.
 * @param {Needs & Pick<import("../app.js").App, "hasRight" | "lessonsDrawer">} app
 */
export async function openChallenges(app) {
  const hasClass = app.state.people?.guests.some(({ standing }) => standing !== "removed");
  if (hasClass && app.hasRight("host")) return app.lessonsDrawer?.open("challenges");
  const opened = await loadLesson("challenges").catch(() => null); // If the server is away, starting will say so.
  const step = opened?.lesson.step?.findIndex(({ id = "" }) => !app.state.solved.includes(id)) ?? 0;
  await startLesson(app, { lesson: "challenges", step: Math.max(step, 0), resumes: true });
}

/** The Learn drawer's panel from which a prediction is asked for. @param {Needs} app */
export function predictPanel(app) {
  const hasClass = guestsHere(app.state.people) > 0;
  const ask = () =>
    request(app, "lesson/predict", { selection: app.editor.selection && rectStrings(app.editor.selection) });
  return html`
    <button class="primary half" @click=${ask}>${hasClass ? say("Ask the class") : say("Start")}</button>
    <p>${inTurn(hasClass ? say("Everyone marks the cells that will be alive in the next generation.") : say("Mark the cells that will be alive in the next generation."), say("A few cells are best: draw them, or select part of the board."))}</p>`;
}

/**
 * @param {Needs} app
 * @param {"lesson/start" | "lesson/predict"} path
 * @param {object} body
 */
async function request(app, path, body) {
  if (isStarting) return null;
  isStarting = true;
  try {
    await app.outbox.flushed();
    return await app.messages.during({ text: say("Starting…"), afterMs: 500 }, app.api.request(path, body));
  } catch (error) {
    app.messages.warn(messageOf(error));
    return null;
  } finally {
    isStarting = false;
  }
}
