// How one person's outcome at a step is shown. The signs differ in shape, so that they do not rely on colour.
import { html, icon, nothing } from "../shell/dom.js";

export const OUTCOMES = {
  right: { word: "Right", sign: "check" },
  wrong: { word: "Not right", sign: "x" },
  answered: { word: "Handed in", sign: "message-square-text" },
  started: { word: "Not handed in", sign: "pencil" },
};

/** @param {keyof typeof OUTCOMES | null | undefined} outcome */
export const outcomeMark = (outcome) =>
  outcome
    ? html`<span class="outcome ${outcome}" role="img" aria-label=${OUTCOMES[outcome].word} title=${OUTCOMES[outcome].word}>${icon(OUTCOMES[outcome].sign)}</span>`
    : nothing;
