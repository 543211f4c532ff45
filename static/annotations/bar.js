// The bar beside the chosen label or arrow: a field for its text, and Delete. With none chosen, it may hold a hint.
import { element, html, icon, live, nothing, render, withTarget } from "../shell/dom.js";
import { slideBeside } from "../shell/layout.js";
import { say } from "../words.js";
import { kindOf, MAX_LABEL_CHARACTERS } from "./shapes.js";

/** @import { Box } from "../board/camera.js" */
/** @import { Annotations, Sketch } from "./annotations.js" */

const GAP = 16;
const MOST_ROWS = 4;

/** @param {Annotations} annotations */
export function listenToBar(annotations) {
  const bar = element("annotation");
  bar.tabIndex = -1;
  bar.setAttribute("role", "group");
  bar.setAttribute("aria-label", say("Label or arrow"));
  bar.addEventListener("focusout", ({ relatedTarget }) => {
    if (!bar.contains(/** @type {Node | null} */ (relatedTarget))) annotations.keep();
  });
  bar.addEventListener("keydown", (event) => {
    const { key, target, shiftKey } = event;
    const isInField = target instanceof HTMLTextAreaElement;
    if (key === "Enter" && !shiftKey && (isInField || target === bar)) annotations.keep();
    else if (["Delete", "Backspace"].includes(key) && !isInField) annotations.remove();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  // Keep the focus in the field when the board or a button is pressed. A tap sends its mousedown only after it ends.
  for (const pressed of [bar, element("board")]) {
    pressed.addEventListener("mousedown", (event) => {
      if (annotations.isOpen && !(event.target instanceof HTMLTextAreaElement)) event.preventDefault();
    });
  }
}

export function focusBar() {
  const field = element("annotation").querySelector("textarea");
  (field ?? element("annotation")).focus({ preventScroll: true });
  field?.setSelectionRange(field.value.length, field.value.length);
}

/**
 * @param {Annotations} annotations
 * @param {Sketch} sketch
 */
export function sketchTemplate(annotations, { old, shape }) {
  const kind = kindOf(shape);
  const label = kind === "label" ? say("Delete label") : say("Delete arrow");
  const remove = html`
    <button class=${kind === "label" ? "square" : ""} aria-label=${label} title=${label} @click=${() => annotations.remove()}>
      ${icon("trash")}<span class="label">${say("Delete")}</span>
    </button>`;
  if (kind === "arrow") return remove;
  return html`
    ${old ? remove : nothing}
    <textarea aria-label=${say("Label text")} placeholder=${say("Type a label")} dir="auto" enterkeyhint="done" maxlength=${MAX_LABEL_CHARACTERS}
      rows=${Math.min(Math.max(shape.text.split("\n").length, Math.ceil(shape.text.length / 24)), MOST_ROWS)}
      .value=${live(shape.text)} @input=${withTarget(({ value }) => annotations.type(value))}></textarea>
    <button class="square primary" aria-label=${say("Done")} title=${say("Done (Enter)")} @click=${() => annotations.keep()}>${icon("check")}</button>`;
}

/**
 * @param {unknown} contents Null hides the bar.
 * @param {Box | null} beside In CSS pixels. With none, the bar is at the top, and lets presses through.
 */
export function renderBar(contents, beside) {
  const bar = element("annotation");
  if (!contents && bar.hidden) return;
  bar.hidden = !contents;
  bar.classList.toggle("hint", !beside);
  render(contents ?? nothing, bar);
  slideBeside(bar, beside, GAP);
}
