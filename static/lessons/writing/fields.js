// The fields that the editor's forms are made of.
import { html, icon, live, nothing, withTarget } from "../../shell/dom.js";
import { isBottomSheet } from "../../shell/layout.js";
import { say } from "../../words.js";
import { stepRectOf } from "./step-board.js";

/** @import { StepRect } from "./requests.js" */
/** @typedef {Pick<import("../../app.js").App, "editor" | "messages" | "update">} Needs */

export const MAX_TITLE = 200;
const MAX_TEXT = 2000;

/** @typedef {(label: string, placeholder: string, value: string | undefined, set: (value: string, field: HTMLInputElement) => void) => unknown} TextField */

/** @type {TextField} */
export const lineField = (label, placeholder, value, set) => html`
  <input aria-label=${label} placeholder=${placeholder} maxlength=${MAX_TITLE} autocomplete="off"
    .value=${live(value ?? "")} @input=${withTarget((input) => set(input.value, input))}>`;

/** @type {TextField} */
export const textField = (label, placeholder, value, set) => html`
  <textarea aria-label=${label} placeholder=${placeholder} maxlength=${MAX_TEXT}
    .value=${live(value ?? "")} @input=${withTarget((input) => set(input.value, input))}></textarea>`;

/**
 * A listener for `beforeinput`. A browser says nothing when it cuts off what does not fit in a field.
 * @type {(app: Needs) => (event: InputEvent) => void}
 */
export const warnIfCut = (app) => (event) => {
  const { value, maxLength, selectionStart, selectionEnd } = /** @type {HTMLInputElement} */ (event.target);
  const length = value.length - (Number(selectionEnd) - Number(selectionStart)) + (event.data?.length ?? 0);
  if (maxLength > 0 && length > maxLength)
    app.messages.warn(say("This field takes {most} characters. The rest has been left out.", { most: maxLength }));
};

/**
 * A whole number, which is kept within its bounds. An empty field is undefined.
 * @param {{label: string, least: number, most: number, placeholder?: string}} field
 * @param {number | null | undefined} value
 * @param {(value: number | undefined) => void} set
 */
export function numberField({ label, least, most, placeholder = say("Any") }, value, set) {
  const type = withTarget((input) => {
    const digits = input.value.normalize("NFKC").replace(/\D/g, "");
    set(digits ? Math.min(Math.max(Number(digits), least), most) : undefined);
  });
  const tidy = withTarget((input) => {
    input.value = String(value ?? "");
  });
  return html`
    <label class="switch number">${label}
      <input inputmode="numeric" placeholder=${placeholder} autocomplete="off" .value=${String(value ?? "")}
        @input=${type} @blur=${tidy}>
    </label>`;
}

/**
 * A button with only an icon. If a click changes its `identity`, the second half of a double click is dropped.
 * @param {string} label
 * @param {string} picture
 * @param {(() => void) | false} run False if it cannot be used now. It then keeps the focus, which a disabled button would lose.
 * @param {unknown} [identity]
 */
export const squareButton = (label, picture, run, identity = "") => html`
  <button class="square" title=${label} aria-label=${label} data-action="${label}${identity}" aria-disabled=${!run}
    @click=${run || nothing}>${icon(picture)}</button>`;

/**
 * A rectangle of the board, which is set from the selection.
 * @param {Needs} app
 * @param {{label: string, usual: string}} field `usual` is the note that is shown while no rectangle is set.
 * @param {StepRect | null | undefined} box
 * @param {(box: StepRect | undefined) => void} set
 */
export function areaField(app, { label, usual }, box, set) {
  const use = () => {
    const { selection } = app.editor;
    if (!selection) {
      app.editor.tool = "select";
      app.update({ drawer: isBottomSheet() ? null : "lessons" });
      return app.messages.confirm(say("Drag over the cells, then press “Use the selection”."));
    }
    if (!stepRectOf(selection)) return app.messages.warn(say("That selection is too large or too far away."));
    set(stepRectOf(selection));
    app.editor.reset();
    app.messages.remove("toast");
    app.editor.tool = "pencil";
  };
  return html`
    <div class="row setting">
      <span class="words">${label}<span class="note">${box ? say("The frame of {width} × {height}", { width: box[2], height: box[3] }) : usual}</span></span>
      ${box ? squareButton(say("Remove the frame"), "x", () => set(undefined)) : nothing}
      <button class="outlined" @click=${use}>${app.editor.selection ? say("Use the selection") : say("Select…")}</button>
    </div>`;
}

/** @type {(title: string, contents: unknown, note?: string) => unknown} */
export const fold = (title, contents, note = "") => html`
  <details class="fold">
    <summary>${icon("chevron-right")}${title}<span class="credit">${note}</span></summary>
    <div class="fields">${contents}</div>
  </details>`;
