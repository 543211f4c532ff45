// What a program has to do, in words.
import { html, icon, nothing, sayMarked } from "../shell/dom.js";
import { either, inTurn, say, sayCount } from "../words.js";
import { numberedBoard } from "./verdict.js";

/** @import { Example, Task } from "../net/protocol.js" */

// Python is not translated.
export const STARTER = `def game_of_life(board):
    rows, columns = len(board), len(board[0])
    for row in range(rows):
        for column in range(columns):
            # ${say("Count this cell's live neighbours, then decide its fate.")}
            pass
`;
// Python is not translated.
const RETURNING_STARTER = `def game_of_life(board):
    rows, columns = len(board), len(board[0])
    new = [[0] * columns for _ in range(rows)]
    # ${say("Count each cell's live neighbours in board, and write its fate into new.")}
    return new
`;
// Python is not translated.
const SET_STARTER = `def game_of_life(cells):
    alive = set()
    # ${say("Add each (row, column) that is alive in the next generation.")}
    return alive
`;
export const EXERCISES = {
  "in place": say("In place"),
  returned: say("Return a new board"),
  "set of cells": say("A set of cells"),
};
const LIFE = "B3/S23";
const EDGES = {
  dead: say("Nothing lives beyond the edges."),
  wrap: say(
    "The edges wrap: the top row is beside the bottom one, and the left column beside the right. Every board is at least 3 × 3.",
  ),
  infinite: say("The board is infinite, so rows and columns may be negative, or very large."),
};

/** @param {Task} task */
export const starterFor = ({ edges, in_place = true }) =>
  edges === "infinite" ? SET_STARTER : in_place ? STARTER : RETURNING_STARTER;

/** The counts of neighbours for birth and for survival, in order. @param {Task} task */
const countsOf = ({ born = [3], survives = [2, 3] }) => [born, survives].map((counts) => [...counts].sort());

/** @param {Task} task */
export function ruleOf(task) {
  const [born, survives] = countsOf(task).map((counts) => counts.join(""));
  return `B${born}/S${survives}`;
}

/** @param {Task} task */
export const ruleName = (task) => (ruleOf(task) === LIFE ? say("Life") : ruleOf(task));

/**
 * @param {Task} task
 * @param {Example | null} example
 */
export function taskView(task, example) {
  const { edges = "dead", in_place = true } = task;
  const takesSet = edges === "infinite";
  const aim = takesSet
    ? html`<p>${sayMarked("Write <code>game_of_life(cells)</code>, which works out the next generation. It is given the live cells as a set of (row, column) pairs, such as <code>{(-1, 0), (0, 0), (1, 0)}</code>.")}</p>`
    : html`<p>${sayMarked("Write <code>game_of_life(board)</code>, which moves a board on by one generation. The board is a list of rows, with 1 for a live cell and 0 for a dead one.")}</p>`;
  const result = takesSet
    ? html`<p>${sayMarked("<b>Return</b> the set of cells that are alive next.")}</p>`
    : in_place
      ? html`<p>${sayMarked("Do it <b>in place</b>: change the board that you are given, and keep no copy of it.")}</p>`
      : html`<p>${sayMarked("<b>Return</b> the new board. You may make a copy.")}</p>`;
  const [born, survives] = countsOf(task);
  /** @param {number[]} counts */
  const neighbours = (counts) =>
    counts.length === 1
      ? sayCount("exactly {count} live neighbour", "exactly {count} live neighbours", counts[0])
      : sayCount("{counts} live neighbour", "{counts} live neighbours", Math.max(...counts), {
          counts: either(counts.map(String)),
        });
  return html`
    <div class="details">
      ${aim}
      <p>${inTurn(say("Each cell looks at the eight around it, as they were before any changed."), EDGES[edges])}</p>
      <ul>
        <li>${survives.length ? say("A live cell survives with {neighbours}. Otherwise it dies.", { neighbours: neighbours(survives) }) : say("Every live cell dies.")}</li>
        <li>${born.length ? say("A dead cell is born with {neighbours}.", { neighbours: neighbours(born) }) : say("No cell is ever born.")}</li>
      </ul>
      ${example ? html`<div class="example">${numberedBoard(say("Before"), example.before)}${icon("arrow-right")}${numberedBoard(say("After"), example.expected)}</div>` : nothing}
      ${result}
      <p class="note">${edges === "dead" && ruleOf(task) === LIFE ? say("The function may have another name, or be a method, such as one pasted from LeetCode.") : say("The function may have another name, or be a method.")}</p>
    </div>`;
}
