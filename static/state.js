// The page's own state. It is frozen, and only App replaces it.
import { ACTIONS } from "./input/actions.js";
import { LEARN_ENTRIES } from "./learn/learn-drawer.js";
import { loadPreferences } from "./preferences.js";

/** @import { About, People, RunView, SeatView } from "./net/protocol.js" */

/** @typedef {Readonly<ReturnType<typeof initialState>>} State */

/** @param {boolean} mayDraw */
export const initialState = (mayDraw) => ({
  connected: false,
  tool: /** @type {keyof typeof import("./edit/tools.js").TOOLS | "label" | "arrow" | "hand"} */ (
    mayDraw ? "pencil" : "hand"
  ),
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
  /** The brush's width, in cells. */
  brush: 1,
  /** How many copies of a stroke the mirrors make, with the stroke itself. */
  mirror: 1,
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

/**
 * The app's state, with a drawer and a panel that suit the rights and the status. The same object if they already do.
 * @param {import("./app.js").App} app
 * @returns {State}
 */
export function reconciled(app) {
  const { state } = app;
  const drawer = state.drawer && app.may(ACTIONS[state.drawer].needs) ? state.drawer : null;
  const panel = drawer === "learn" && state.panel && app.may(LEARN_ENTRIES[state.panel].needs) ? state.panel : null;
  const results = state.wall ? state.results : null;
  if (panel !== state.panel) return { ...state, drawer, results, panel, tool: app.learn.usualTool };
  return drawer === state.drawer && results === state.results ? state : { ...state, drawer, results };
}
