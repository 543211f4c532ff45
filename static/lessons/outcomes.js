// How one person's outcome at a step is shown. The signs differ in shape, so that they do not rely on colour.
import { html, icon, nothing } from "../shell/dom.js";

export const OUTCOMES = {
  right: { word: "Right", sign: "check" },
  wrong: { word: "Not right", sign: "x" },
  answered: { word: "Handed in", sign: "message-square-text" },
  started: { word: "Not handed in", sign: "pencil" },
};

/** The notes that a mark can have, each as a word for the table and a sentence for the dialog. */
export const NOTES = {
  late: { word: "late", sentence: "It arrived after the step had closed." },
  unconfirmed: { word: "unconfirmed", sentence: "It has not been run in your browser yet." },
  overruled: { word: "by you", sentence: "You gave this mark." },
};

/** @param {keyof typeof OUTCOMES | null | undefined} outcome */
export const outcomeMark = (outcome) =>
  outcome
    ? html`<span class="outcome ${outcome}" role="img" aria-label=${OUTCOMES[outcome].word} title=${OUTCOMES[outcome].word}>${icon(OUTCOMES[outcome].sign)}</span>`
    : nothing;
