// What is on screen is what you get: whatever floats is placed before anything else acts on the board.
// Buttons and keys come through `perform`, and every other control through `listenForFloating`.
// If it cannot be placed, `Editor.reset` says so.
import { offerUndo } from "../shell/status-messages.js";

/** @import { App } from "../app.js" */

/** These belong to what floats, or do nothing to the cells, or are actions and so go through `perform`. */
const LEAVES_IT = `#context, #palette, #messages, #speed, #drawer > header, [type=search], dialog, .menu > button,
  [data-action]`;
const FIELDS = "input, select, textarea";

/** The placing that has yet to be answered. @type {Promise<void> | null} */
let placing = null;

/**
 * @param {App} app
 * @param {import("../shell/button.js").Action} action
 * @param {KeyboardEvent} [event]
 */
export function perform(app, action, event) {
  // A stamp that has been used is a tool, which stays in hand while the board is played and its edits are undone.
  const keepsStamp = app.editor.floating?.wasPlaced && (action.group === "run" || action.group === "edit");
  if (action.leavesFloating || keepsStamp) action.run(app, event);
  else afterPlacing(app, () => action.run(app, event));
}

/**
 * With nothing to place, `run` is called at once, since browsers allow some things only within the click itself.
 * @param {App} app
 * @param {() => void} run
 */
export function afterPlacing(app, run) {
  if (app.editor.hasUnplaced) {
    const started = place(app).finally(() => {
      if (placing === started) placing = null;
    });
    placing = started;
  } else if (app.editor.floating) app.editor.reset();
  if (!placing) run();
  else if (app.state.connected) placing.then(run);
  else setTimeout(run); // The cells wait in the outbox, and the page must go on working.
}

/** @param {App} app */
export function listenForFloating(app) {
  /** @type {(event: Event, selector: string) => HTMLElement | null} */
  const controlOf = ({ target }, selector) =>
    app.editor.floating && target instanceof Element && !target.closest(LEAVES_IT) ? target.closest(selector) : null;
  addEventListener(
    "click",
    (event) => {
      const control = controlOf(event, "button, a");
      if (!control) return;
      if (!app.editor.hasUnplaced) return app.editor.reset();
      event.preventDefault();
      event.stopPropagation();
      afterPlacing(app, () => control.click());
    },
    true,
  );
  // A field acts only once it has been changed, so there is time to place before that. Tab may be just passing through.
  for (const type of ["pointerdown", "input"])
    addEventListener(type, (event) => controlOf(event, `${FIELDS}, label`) && afterPlacing(app, () => {}), true);
}

/** @param {App} app */
async function place(app) {
  const { editor } = app;
  const { floating } = editor;
  // A stamp only follows the pointer. No one has chosen the spot where that left the board.
  if (!floating || floating.repeats) return editor.reset();
  if (!(await editor.place())) editor.reset();
  else if (floating.text === undefined) offerUndo(app, "The pattern was placed first.");
}
