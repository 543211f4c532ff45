// Whose program the editor holds: this browser's own, a lesson step's, or someone else's that is only being shown.
import { placeOf } from "../lessons/draft.js";
import { request } from "../net/api.js";
import { formatCount, inTurn, say } from "../words.js";
import { STARTER, starterFor } from "./task.js";

/** @typedef {Pick<import("../app.js").App, "lesson" | "outbox" | "state">} Needs */

/**
 * @typedef {object} Subject
 * @property {string} title
 * @property {string} text The program, as it is when it is opened.
 * @property {string} [instructions] A teacher's words.
 * @property {import("../net/protocol.js").Task} [task] What it is marked on. By default, Life with dead edges.
 * @property {Record<string, string>} [helpers] The student's own modules that it imports, by their names.
 * @property {() => string | null} [latest] The program as it is now, if another device can change it.
 * @property {string} [starter] What Start again brings back.
 * @property {(text: string) => string} [save] Returns why the text cannot be kept, if it cannot.
 * @property {(text: string, marked: import("./marking.js").Marked) => Promise<void>} [handIn]
 * @property {() => string} [whyLocked] Why the program cannot be changed or tested now, if it cannot.
 * @property {() => void} [goBack] Returns to where a shown program was chosen.
 */

const [KEY, LESSON_KEY] = ["lifeboard.program", "lifeboard.lessonProgram"];
const OWN_PATH = "/api/program";
const [MAX_STEP_CHARACTERS, MAX_OWN_CHARACTERS] = [20_000, 200_000];
const TYPING_MS = 1000;

/** This page's copy of what localStorage has, for a browser that keeps nothing there. @type {Record<string, string>} */
const remembered = {};

/** @param {string} key */
function recall(key) {
  try {
    return localStorage.getItem(key) ?? remembered[key];
  } catch {
    return remembered[key];
  }
}

/** @type {(key: string, text: string) => void} */
function remember(key, text) {
  remembered[key] = text;
  try {
    localStorage.setItem(key, text);
  } catch {}
}

/** @param {number} limit */
const tooLong = (limit) =>
  say("This is too long to be saved. The limit is {limit} characters.", { limit: formatCount(limit) });

/** @type {(app: Needs, text: string) => string} */
function saveOwnProgram({ outbox }, text) {
  if (text.length > MAX_OWN_CHARACTERS) return tooLong(MAX_OWN_CHARACTERS);
  remember(KEY, text);
  outbox.post(OWN_PATH, { text }, { key: "program", afterMs: TYPING_MS });
  return "";
}

/**
 * The server keeps this browser's own program, since localStorage may be erased. Call this before `ownProgram`.
 * @param {Needs} app
 */
export async function fetchOwnProgram(app) {
  /** @type {import("../net/protocol.js").OwnProgram} */
  const { text } = await (await request(OWN_PATH)).json();
  const local = recall(KEY);
  if (!local && text) remember(KEY, text);
  else if (local && local !== text) saveOwnProgram(app, local);
}

/**
 * This browser's own program. Until it has been changed, it is the last one that was written in a lesson.
 * @param {Needs} app
 * @returns {Subject}
 */
export function ownProgram(app) {
  const text = recall(KEY) || recall(LESSON_KEY) || STARTER;
  return { title: say("Write it yourself"), text, starter: STARTER, save: (changed) => saveOwnProgram(app, changed) };
}

/**
 * The program of the `code` step that this page is at. Each test of it is a try.
 * @param {Needs} app
 * @param {import("../net/protocol.js").RunView} startedIn
 * @param {import("../net/protocol.js").CodeView} step
 * @returns {Subject}
 */
export function stepProgram(app, startedIn, step) {
  const [{ draft }, place] = [app.lesson, placeOf(startedIn)];
  const starter = step.starter || starterFor(step.task);
  let typed = draft.text;
  const isAtStep = () => app.state.run?.id === place.run_id && app.state.run.step.index === place.step;
  const whyLocked = () => {
    if (isAtStep() && draft.isOpen) return "";
    const cause = !app.state.run
      ? say("The lesson has ended.")
      : isAtStep()
        ? say("The host has paused everyone.")
        : say("The class has moved on.");
    const fate =
      typed.length > MAX_STEP_CHARACTERS
        ? say("Your program is too long to be kept, so copy it.")
        : draft.unsavedAt(place).length
          ? say("Your program is still being sent.")
          : say("Your program is kept.");
    return inTurn(cause, fate);
  };
  return {
    title: step.title || say("Write a program"),
    text: draft.text || starter,
    instructions: `${step.text}\n${step.limits}`.trim(),
    task: step.task,
    starter,
    whyLocked,
    latest: () => (isAtStep() && typed.length <= MAX_STEP_CHARACTERS && draft.text !== typed ? draft.text : null),
    save(text) {
      typed = text;
      if (text.length > MAX_STEP_CHARACTERS) return tooLong(MAX_STEP_CHARACTERS);
      if (text !== draft.text) draft.change({ text });
      remember(LESSON_KEY, text);
      return "";
    },
    async handIn(text, { results }) {
      if (text.length > MAX_STEP_CHARACTERS) throw new Error(tooLong(MAX_STEP_CHARACTERS));
      const receipt = draft.handIn(place, { text, results });
      // What is handed in becomes the draft, so anything that was typed during the test is sent again after it.
      if (typed && typed !== text && typed.length <= MAX_STEP_CHARACTERS) draft.keep(place, { text: typed });
      const { refusal } = await receipt;
      if (refusal) throw new Error(refusal);
    },
  };
}
