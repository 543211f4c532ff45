// What the editor must not let a teacher miss: a failed save, a drawing that is in no step, and an unfinished step.
import { html, icon, nothing } from "../../shell/dom.js";
import { inTurn, say } from "../../words.js";
import { problemText } from "./unfinished.js";

/** @import { LessonEditor } from "./lesson-editor.js" */

/** @type {(classes: string, text: string, actions: Record<string, () => unknown>) => unknown} */
const notice = (classes, text, actions) => html`
  <div class="notice ${classes}">
    <p>${text}</p>
    <div class="row">${Object.entries(actions).map(([label, run]) => html`<button @click=${run}>${label}</button>`)}</div>
  </div>`;

/** @param {LessonEditor} editor */
export function editorNotices(editor) {
  const { at, saver } = editor.edited;
  const problem = at !== null && saver.problems[at];
  return html`
    <div class="notices" role="status">
      ${saver.failure ? savingNotice(editor) : boardNotice(editor)}
      ${problem && !saver.failure ? html`<p class="lacking">${icon("triangle-alert")}${problemText(problem)}</p>` : nothing}
    </div>`;
}

/** @param {LessonEditor} editor */
function savingNotice({ app, edited }) {
  const { saver } = edited;
  if (!saver.isBehind) return notice("warning", inTurn(say("Not saved yet."), saver.failure, say("Trying again…")), {});
  return notice("warning", inTurn(say("Not saved."), saver.failure), {
    [say("Use that version")]: () =>
      app.messages.warnOfFailure(saver.catchUp().then((lesson) => edited.replace(lesson))),
    [say("Keep this one")]: () => app.messages.warnOfFailure(saver.catchUp()),
  });
}

/** @param {LessonEditor} editor */
function boardNotice({ app, edited, board }) {
  const [{ difference, comparison }, number] = [board, Number(edited.at) + 1];
  const show = { [say("Show step {number}", { number })]: () => board.show() };
  if (app.state.run)
    return notice("brief", say("A running lesson has the board."), { [say("End it")]: () => app.lesson.end() });
  if (difference) {
    const mayBeSolution = difference === "board" && edited.step?.kind === "make";
    const texts = {
      board: say("The board you see is not the one in step {number}.", { number }),
      speed: say("The speed you see is not the one in step {number}.", { number }),
      overlay: say("The overlay you see is not the one in step {number}.", { number }),
    };
    return notice("", texts[difference], {
      [say("Use it here")]: () => (difference === "board" ? board.take() : edited.editStep(board.look)),
      ...(mayBeSolution && { [say("It is a solution")]: () => board.takeSolution() }),
      ...show,
    });
  }
  if (comparison?.matches === "solution") return notice("brief", say("This is the example solution."), show);
  if (comparison?.is_played && !app.status?.playing)
    return notice("brief", say("The step starts as it was drawn."), {
      [say("Start it from here")]: () => board.take(true),
    });
  return nothing;
}
