// Places a floating pattern before anything else acts on the board, so that what is on screen is what you get.
// Buttons and keys come through `perform`, and every other control through `listenForFloating`.
// If it cannot be placed, `Editor.reset` says so.
import { offerUndo } from "../shell/status-messages.js";
import { say } from "../words.js";

/** @import { App } from "../app.js" */

/** Controls that leave the pattern floating: they are its own, or change no cells, or go through `perform` instead. */
const LEAVES_IT = `#context, #palette, #messages, #speed, #drawer > header, [type=search], dialog, .menu > button,
  [data-action]`;
const FIELDS = "input, select, textarea";

/** Set while the server has yet to answer the placing of a pattern. @type {Promise<void> | null} */
let placing = null;

/**
 * @param {App} app
 * @param {import("../shell/button.js").Action} action
 * @param {KeyboardEvent} [event]
 */
export function perform(app, action, event) {
  // Once a stamp has been used, it goes on floating while the board is played or edits are undone.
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
  // A field acts only on `change`, so the pattern is placed when it is pressed or typed in, and not when Tab passes it.
  for (const type of ["pointerdown", "input"])
    addEventListener(type, (event) => controlOf(event, `${FIELDS}, label`) && afterPlacing(app, () => {}), true);
}

/** @param {App} app */
async function place(app) {
  const { editor } = app;
  const { floating } = editor;
  // A stamp is put away and not placed, since it is only where the pointer happened to leave the board.
  if (!floating || floating.repeats) return editor.reset();
  if (!(await editor.place())) editor.reset();
  else if (floating.text === undefined) offerUndo(app, say("The pattern was placed first."));
}
