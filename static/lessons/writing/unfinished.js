// Says what a step lacks, naming the editor's fields and not the keys of a lesson file.
import { inTurn, say } from "../../words.js";

/** @import { StepProblem } from "../../net/protocol.js" */

/** The goal's numbers: the label of each one's field, and its bounds. */
export const GOAL_NUMBERS = {
  cells_at_most: { label: say("Cells in all, at most"), least: 0, most: 1000 },
  add_at_most: { label: say("Cells added, at most"), least: 0, most: 1000 },
  lasts_at_least: { label: say("Generations it lasts, at least"), least: 1, most: 5000 },
  cells_at_least: { label: say("Cells in all, at least"), least: 0, most: 1000 },
  period: { label: say("Generations in which it repeats"), least: 1, most: 1000 },
};

/** @param {StepProblem} problem */
export function problemText({ key, cause }) {
  const field = Object.entries(GOAL_NUMBERS).find(([name]) => key === `goal.${name}`)?.[1];
  return field ? inTurn(say("Change “{field}”.", { field: field.label }), cause) : cause;
}

/** A sentence on why a lesson is unfinished, or "" if it is finished. @param {(StepProblem | null)[]} problems One for each step. */
export function whatIsUnfinished(problems) {
  if (!problems.length) return say("It has no steps.");
  const problem = problems.find(Boolean);
  return problem
    ? inTurn(say("Step {number} is unfinished.", { number: problems.indexOf(problem) + 1 }), problemText(problem))
    : "";
}
