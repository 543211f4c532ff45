// What an experiment varies, and the conditions that follow from what has been typed.

/** @import { Condition } from "../net/protocol.js" */

/** @typedef {keyof typeof VARIABLES} Variable */

export const VARIABLES = {
  density: {
    name: "Density",
    question: "Does the starting density matter?",
    axis: "Cells alive at the start (%)",
    several: "5, 10, 20, 30, 40, 50, 60, 70, 80, 90",
    one: "35",
  },
  size: {
    name: "Size",
    question: "Does a larger board last longer?",
    axis: "Cells along each side",
    several: "16, 32, 48, 64, 96, 128",
    one: "64",
  },
  rule: {
    name: "Rule",
    question: "What does a small change of rule do?",
    axis: "Rule",
    several: "Life, HighLife, B3/S238, B38/S23, B3/S234, B34/S23",
    one: "Life",
  },
};
const MOST_CONDITIONS = 20;

/**
 * Throws an Error that says what is wrong with the text.
 * @param {Variable} varied
 * @param {Record<Variable, string>} typed
 * @param {Condition["edges"]} edges
 * @returns {{conditions: Condition[], values: (number | string)[]}} `values` has what differs, as the chart shows it.
 */
export function conditionsFrom(varied, typed, edges) {
  /** @type {(variable: Variable, text: string) => number | string} */
  const read = (variable, text) => {
    if (variable === "rule") return text.trim();
    if ((variable === "size" ? /^\d+$/ : /^\d+(\.\d+)?$/).test(text.replace("%", "").trim()))
      return Number.parseFloat(text);
    throw new Error(
      `${VARIABLES[variable].name}: “${text.trim()}” is not a ${variable === "size" ? "whole " : ""}number.`,
    );
  };
  const parts = typed[varied].split(/[,;]/).filter((part) => part.trim());
  const values = [...new Set(parts.map((part) => read(varied, part)))];
  if (varied !== "rule") values.sort((one, other) => Number(one) - Number(other));
  if (!values.length || values.length > MOST_CONDITIONS)
    throw new Error(`${VARIABLES[varied].name}: give from 1 to ${MOST_CONDITIONS} values, with commas between them.`);
  const conditions = values.map((value) => {
    const of = /** @param {Variable} variable */ (variable) =>
      variable === varied ? value : read(variable, typed[variable]);
    return {
      density: Number((Number(of("density")) / 100).toFixed(8)),
      size: Number(of("size")),
      rule: String(of("rule")),
      edges,
    };
  });
  return { conditions, values };
}
