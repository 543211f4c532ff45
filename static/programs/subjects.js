// Whose program the editor holds: this browser's own, a lesson step's, or someone else's that is only being shown.
import { roomRequest } from "../net/api.js";

/** @import { App } from "../app.js" */

/**
 * @typedef {object} Subject
 * @property {string} title
 * @property {string} text The program, as it is when it is opened.
 * @property {string} [instructions] A teacher's words.
 * @property {import("../net/protocol.js").Task} [task] What it is marked on. By default, Life with dead edges.
 * @property {string} [starter] What Start again brings back.
 * @property {(text: string) => string} [save] Returns why the text cannot be kept, if it cannot.
 * @property {(text: string, marked: import("./marking.js").Marked) => Promise<void>} [handIn]
 * @property {() => string} [whyLocked] Why the program cannot be changed or tested now, if it cannot.
 * @property {() => void} [goBack] Returns to where a shown program was chosen.
 */

const [KEY, LESSON_KEY] = ["lifeboard.program", "lifeboard.lessonProgram"];
const MAX_STEP_CHARACTERS = 20_000;
const STARTER = `def game_of_life(board):
    rows, columns = len(board), len(board[0])
    for row in range(rows):
        for column in range(columns):
            # Count this cell's live neighbours, then decide its fate.
            pass
`;

/** Until it has been changed, it is the last that was written in a lesson, which so outlasts that. @returns {Subject} */
export function ownProgram() {
  let text = STARTER;
  try {
    text = localStorage.getItem(KEY) || localStorage.getItem(LESSON_KEY) || STARTER;
  } catch {}
  return { title: "Write it yourself", text, starter: STARTER, save: (changed) => store(KEY, changed) };
}

/** @type {(key: string, text: string) => string} */
function store(key, text) {
  try {
    localStorage.setItem(key, text);
    return "";
  } catch {
    return "This browser does not let the page save your program. Copy it before you leave.";
  }
}

/**
 * The program of the `code` step that this page is at. Each test of it is a try.
 * @param {App} app
 * @param {import("../net/protocol.js").RunView} run
 * @returns {Subject}
 */
export function stepProgram(app, { id, step }) {
  const { draft } = app.lesson;
  const starter = step.starter || STARTER;
  const whyLocked = () => {
    const { run } = app.state;
    if (!run) return "The lesson has ended. You can still copy your program.";
    if (run.id !== id || run.step.index !== step.index) return "The class has moved on. Your program is kept.";
    return draft.isOpen ? "" : "The host has paused everyone. Your program is kept.";
  };
  return {
    title: step.title || "Write a program",
    text: draft.text || starter,
    instructions: `${step.text}\n${step.limits}`.trim(),
    task: step.task,
    starter,
    whyLocked,
    save(text) {
      if (text.length > MAX_STEP_CHARACTERS) return "This is too long to be saved. The limit is 20,000 characters.";
      draft.change({ text });
      store(LESSON_KEY, text);
      return "";
    },
    async handIn(text, { results }) {
      await roomRequest(app, "lesson/program", { run_id: id, step: step.index, text, results });
      // Handing in clears the server's draft, which is newer if there was typing during the test.
      if (!whyLocked()) draft.change({ text: draft.text || text });
    },
  };
}
