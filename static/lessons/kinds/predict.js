// A step at which everyone marks what they think the next generation is. ../prediction.js does the marking on the board.
import { cellPicture, squares } from "../../learn/cell-picture.js";
import { html, svg } from "../../shell/dom.js";
import { isTouchScreen } from "../../shell/layout.js";
import { say } from "../../words.js";
import { collectedNote, handInButton, handInStatus, revealButton } from "../handing-in.js";
import { areaField } from "../writing/fields.js";

/** @import { PredictView, PredictStep } from "../../net/protocol.js" */

/** @typedef {import("./kinds.js").Kind<PredictStep, PredictView>} Kind */

/** @type {Kind} */
export const predict = {
  name: say("Predict"),
  icon: "eye",
  prompt: say("Mark every cell that will be alive next."),
  usualTitle: say("Predict"),
  usualText: say("Mark every cell in the frame that will be alive next."),
  blank: { frame: undefined },
  form: ({ app, edited }, step) =>
    areaField(app, { label: say("Cells to predict"), usual: say("All that could change") }, step.frame, (frame) =>
      edited.editStep({ frame }),
    ),
  work,
  result: ({ cells }, step) => ({ shown: predictionPicture(step, cells) }),
};

/** @type {Kind["work"]} */
function work(app, run) {
  const { lesson } = app;
  const hint = html`<span class="note">${isTouchScreen() ? say("Tap cells in the frame to mark them.") : say("Click cells in the frame to mark them.")}</span>`;
  if (!run.is_revealed)
    return {
      status: handInStatus(app, run) || (run.tally?.students || !lesson.draft.isOpen ? "" : hint),
      buttons: revealButton(app) ?? handInButton(app, run),
    };
  const flip = () => (lesson.generationsLeft ? lesson.runOn() : app.send({ type: "back" }));
  const step = html`<button class="outlined" @click=${flip}>${lesson.generationsLeft ? say("Step to it") : say("Step back")}</button>`;
  return {
    status: [lesson.prediction.summary(), collectedNote(run)],
    buttons: app.hasRight("run") && !run.is_quick ? step : undefined,
  };
}

/**
 * A dot is a right mark, a cross an extra one, and a ring a cell that was missed.
 * @param {PredictView} step
 * @param {number[][]} marks
 */
function predictionPicture({ frame, alive, lives }, marks) {
  const [marked, living] = [new Set(marks.map(String)), new Set(lives.map(String))];
  const signs = [...marks, ...lives.filter((cell) => !marked.has(String(cell)))].map(([x, y]) =>
    living.has(`${x},${y}`)
      ? svg`<circle class=${marked.has(`${x},${y}`) ? "right" : "missed"} cx=${x + 0.5} cy=${y + 0.5} r=".24"></circle>`
      : svg`<path class="extra" d="M${x + 0.3} ${y + 0.3}l.4 .4m0 -.4l-.4 .4"></path>`,
  );
  return cellPicture(say("Their marks"), [0, 0, ...(frame?.slice(2) ?? [])], [squares("was-alive", alive), signs]);
}
