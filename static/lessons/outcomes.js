// How one person's outcome at a step is shown. The signs differ in shape, so that they do not rely on colour.
import { html, icon, nothing } from "../shell/dom.js";
import { say } from "../words.js";

export const OUTCOMES = {
  right: { word: say("Right"), sign: "check" },
  wrong: { word: say("Not right"), sign: "x" },
  answered: { word: say("Handed in"), sign: "message-square-text" },
  started: { word: say("Not handed in"), sign: "pencil" },
};

/** The notes that a mark can have, each as a word for the table and a sentence for the dialog. */
export const NOTES = {
  late: { word: say("late"), sentence: say("It arrived after the step had closed.") },
  unconfirmed: { word: say("unconfirmed"), sentence: say("It has not been run in your browser yet.") },
  overruled: { word: say("by you"), sentence: say("You gave this mark.") },
};

/** @param {keyof typeof OUTCOMES | null | undefined} outcome */
export const outcomeMark = (outcome) =>
  outcome
    ? html`<span class="outcome ${outcome}" role="img" aria-label=${OUTCOMES[outcome].word} title=${OUTCOMES[outcome].word}>${icon(OUTCOMES[outcome].sign)}</span>`
    : nothing;
