// What a program has to do, in words.
import { html, icon, nothing } from "../shell/dom.js";
import { numberedBoard } from "./verdict.js";

/** @import { Example, Task } from "../net/protocol.js" */

export const STARTER = `def game_of_life(board):
    rows, columns = len(board), len(board[0])
    for row in range(rows):
        for column in range(columns):
            # Count this cell's live neighbours, then decide its fate.
            pass
`;
const LIFE = "B3/S23";
const NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"];
const EDGES = {
  dead: "Nothing lives beyond the edges.",
  wrap: "The edges wrap: the top row is beside the bottom one, and the left column beside the right. Every board is at least 3 × 3.",
};

/** The counts of neighbours for birth and for survival, in order. @param {Task} task */
const countsOf = ({ born = [3], survives = [2, 3] }) => [born, survives].map((counts) => [...counts].sort());

/** @param {Task} task */
function ruleOf(task) {
  const [born, survives] = countsOf(task).map((counts) => counts.join(""));
  return `B${born}/S${survives}`;
}

/** @param {Task} task */
export const ruleName = (task) => (ruleOf(task) === LIFE ? "Life" : ruleOf(task));

/**
 * @param {Task} task
 * @param {Example | null} example
 */
export function taskView(task, example) {
  const { edges = "dead" } = task;
  const [born, survives] = countsOf(task).map((counts) => counts.map((count) => NUMBERS[count]));
  /** @param {string[]} counts */
  const neighbours = (counts) =>
    `${counts.length === 1 ? "exactly " : ""}${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(counts)} live ${counts.at(-1) === "one" ? "neighbour" : "neighbours"}`;
  return html`
    <div class="details">
      <p>Write <code>game_of_life(board)</code>, which moves a board on by one generation. The board is a list of rows, with 1 for a live cell and 0 for a dead one.</p>
      <p>Each cell looks at the eight around it, as they were before any changed. ${EDGES[edges]}</p>
      <ul>
        <li>${survives.length ? `A live cell survives with ${neighbours(survives)}. Otherwise it dies.` : "Every live cell dies."}</li>
        <li>${born.length ? `A dead cell is born with ${neighbours(born)}.` : "No cell is ever born."}</li>
      </ul>
      ${example ? html`<div class="example">${numberedBoard("Before", example.before)}${icon("arrow-right")}${numberedBoard("After", example.expected)}</div>` : nothing}
      <p>Do it <b>in place</b>: change the board that you are given, and keep no copy of it.</p>
      <p class="note">A <code>class Solution</code> with <code>gameOfLife</code>${edges === "dead" && ruleOf(task) === LIFE ? ", pasted from LeetCode," : ""} works too.</p>
    </div>`;
}
