// The kinds of step. To add one, write a file here that exports a Kind, and list it in KINDS.
// The server has a file for each kind too, in learn/lessons/kinds.
import { ask } from "./ask.js";
import { code } from "./code.js";
import { make } from "./make.js";
import { predict } from "./predict.js";
import { show } from "./show.js";

/** @import { App } from "../../app.js" */
/** @import { AttemptView, RunView, Step, StepView } from "../../net/protocol.js" */

/**
 * @template {Step} ItsStep
 * @template {StepView} ItsView
 * @typedef {object} Kind
 * @property {string} name
 * @property {string} icon
 * @property {string} prompt What the editor's empty field for the step's text says.
 * @property {string} usualTitle
 * @property {string} [usualText]
 * @property {Partial<ItsStep>} blank Each key that only this kind uses, with its value in a new step.
 * @property {(editor: import("../writing/lesson-editor.js").LessonEditor, step: ItsStep) => unknown} form
 * @property {(app: App, run: Omit<RunView, "step"> & {step: ItsView}) => {field?: unknown, status?: unknown, buttons?: unknown}} work
 *   The lower part of the step's card.
 * @property {boolean} [hasLargeField] Whether that field takes the place of the drawing tools on a phone.
 * @property {(attempt: AttemptView, step: ItsView, openers: Openers) => {shown: unknown, button?: unknown}} [result]
 *   Shows one try or draft on the results screen.
 * @property {(step: ItsView) => boolean} [isWritten] Whether answers are in the students' own words.
 * @property {(step: ItsView) => boolean} [isMarked] Whether, once revealed, it has a right answer. By default it has.
 */

/**
 * @typedef {object} Openers The ways to put a student's work on the host's screen.
 * @property {() => void} showBoard
 * @property {(task: import("../../net/protocol.js").Task) => void} showProgram
 */

/** @type {Record<string, Kind<any, any>>} */
export const KINDS = { show, predict, ask, make, code };

/** @param {StepView} step */
export const titleOf = ({ kind, title }) => title || KINDS[kind].usualTitle;

/** @param {RunView | null} run */
export const hasLargeField = (run) => Boolean(run && KINDS[run.step.kind].hasLargeField);

/** @param {StepView} step */
export const takesAnswer = (step) => step.has_reveal || step.is_judged_at_once;
