// The state that many parts of the page share. Each field is a signal.

import { ACTIONS } from "./input/actions.js";
import { LEARN_ENTRIES } from "./learn/learn-drawer.js";
import { loadPreferences } from "./preferences.js";
import { observe } from "./signals.js";

/** @import { About, People, RunView, SeatView } from "./net/protocol.js" */
/** @typedef {Pick<import("./app.js").App, "editor" | "learn" | "may" | "state" | "update">} Needs */

/** @typedef {Readonly<ReturnType<typeof initialState>>} State */

export const initialState = () =>
  observe({
    connected: false,
    drawer:
      /** @type {"patterns" | "board" | "themes" | "about" | "history" | "export" | "boards" | "class" | "learn" | "lessons" | null} */ (
        null
      ),
    about: /** @type {About | null} */ (null),
    /** Whether the pattern's note is unfolded. */
    caption: false,
    /** Whether the user has yet to do anything, and so may be shown how to begin. */
    hint: true,
    dialog:
      /** @type {"help" | "share" | "browsers" | "experiment" | "population-chart" | "gallery" | "homework" | "hand-in" | "program" | "attempts" | "hand-ins" | "erase" | null} */ (
        null
      ),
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
    /** Whether the wall of guests' boards is shown in the board's place. */
    wall: false,
    /** The id of the run whose results are shown in the wall's place. */
    results: /** @type {string | null} */ (null),
    projector: false,
    /** The panel that the Learn drawer shows, or null if it shows its list. */
    panel: /** @type {"why" | "predict" | "census" | "album" | null} */ (null),
    /** Whether neighbour counts are drawn on the cells, and whether births and deaths are. */
    counts: false,
    fates: false,
    ...loadPreferences(),
  });

/** Close a drawer or a panel that needs a right which cannot be used now. @param {Needs} app */
export function closeWhatIsNotAllowed(app) {
  const { state } = app;
  const drawer = state.drawer && app.may(ACTIONS[state.drawer].needs) ? state.drawer : null;
  const panel = drawer === "learn" && state.panel && app.may(LEARN_ENTRIES[state.panel].needs) ? state.panel : null;
  if (panel !== state.panel) app.editor.tool = app.learn.usualTool;
  app.update({ drawer, panel, results: state.wall ? state.results : null });
}
