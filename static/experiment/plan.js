// What an experiment varies, and the conditions that follow from what has been typed.
import { HAS_DECIMAL_COMMA, readNumber, say } from "../words.js";

/** @import { Condition } from "../net/protocol.js" */

/** @typedef {keyof typeof VARIABLES} Variable */

export const VARIABLES = {
  density: {
    name: say("Density"),
    question: say("Does the starting density matter?"),
    axis: say("Cells alive at the start (%)"),
    several: "5, 10, 20, 30, 40, 50, 60, 70, 80, 90",
    one: "35",
  },
  size: {
    name: say("Size"),
    question: say("Does a larger board last longer?"),
    axis: say("Cells along each side"),
    several: "16, 32, 48, 64, 96, 128",
    one: "64",
  },
  rule: {
    name: say("Rule"),
    question: say("What does a small change of rule do?"),
    axis: say("Rule"),
    // The names of rules are not translated.
    several: "Life, HighLife, B3/S238, B38/S23, B3/S234, B34/S23",
    // The name of a rule is not translated.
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
    const number = readNumber(text.replace(/[%％]/, ""));
    if (variable === "size" ? Number.isInteger(number) : number >= 0) return number;
    const values = { setting: VARIABLES[variable].name, text: text.trim() };
    throw new Error(
      variable === "size"
        ? say("{setting}: “{text}” is not a whole number.", values)
        : say("{setting}: “{text}” is not a number.", values),
    );
  };
  // Where 12,5 is a number, 10,20,30 can still only be a list.
  const hasFractions = varied === "density" && HAS_DECIMAL_COMMA && !/,\d+,\d/.test(typed.density);
  const parts = typed[varied].split(hasFractions ? /, |[;；]/ : /[,;，；、]/).filter((part) => part.trim());
  const values = [...new Set(parts.map((part) => read(varied, part)))];
  if (varied !== "rule") values.sort((one, other) => Number(one) - Number(other));
  if (!values.length || values.length > MOST_CONDITIONS)
    throw new Error(
      say("{setting}: give from 1 to {most} values, with commas between them.", {
        setting: VARIABLES[varied].name,
        most: MOST_CONDITIONS,
      }),
    );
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
