// The state that many parts of the page share. Each field is a signal.

import { ACTIONS } from "./input/actions.js";
import { LEARN_ENTRIES } from "./learn/learn-drawer.js";
import { loadPreferences } from "./preferences.js";
import { observe } from "./signals.js";

/** @import { About, People, RunView, SeatView } from "./net/protocol.js" */

/** @typedef {Readonly<ReturnType<typeof initialState>>} State */

export const initialState = () =>
  observe({
    connected: false,
    drawer:
      /** @type {"patterns" | "board" | "themes" | "about" | "history" | "export" | "boards" | "class" | "learn" | "lessons" | null} */ (
        null
      ),
    about: /** @type {About | null} */ (null),
    caption: false,
    hint: true,
    dialog: /** @type {"help" | "share" | "walk" | "program" | "attempts" | "erase" | null} */ (null),
    /** The menu that is unfolded. */
    menu: /** @type {"more" | "tools" | "lesson" | "results" | null} */ (null),
    /** The state that was last chosen to draw with, under each rule. */
    pens: /** @type {Record<string, number>} */ ({}),
    /** An index into the Text tool's sizes. */
    textSize: 1,
    seat: /** @type {SeatView | null} */ (null),
    people: /** @type {People | null} */ (null),
    /** The lesson that this page takes part in. */
    run: /** @type {RunView | null} */ (null),
    wall: false,
    /** The id of the run whose results are shown in the wall's place. */
    results: /** @type {string | null} */ (null),
    projector: false,
    /** What the Learn drawer shows. Null for its list. */
    panel: /** @type {"why" | "predict" | "census" | null} */ (null),
    counts: false,
    fates: false,
    ...loadPreferences(),
  });

/** Close a drawer or a panel that needs a right which cannot be used now. @param {import("./app.js").App} app */
export function closeWhatIsNotAllowed(app) {
  const { state } = app;
  const drawer = state.drawer && app.may(ACTIONS[state.drawer].needs) ? state.drawer : null;
  const panel = drawer === "learn" && state.panel && app.may(LEARN_ENTRIES[state.panel].needs) ? state.panel : null;
  if (panel !== state.panel) app.editor.tool = app.learn.usualTool;
  app.update({ drawer, panel, results: state.wall ? state.results : null });
}
