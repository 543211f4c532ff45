// What templates are made with: lit-html, and small helpers.
import { live } from "../vendor/lit-html/directives/live.js";
import { repeat } from "../vendor/lit-html/directives/repeat.js";
import { html, nothing, render, svg } from "../vendor/lit-html/lit-html.js";
import { PLACEHOLDER, translated } from "../words.js";

export { html, live, nothing, render, repeat, svg };

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} name One of those that .ci/vendor.js lists, or that tool-icons.svg has. */
export const icon = (name) =>
  html`<svg class="icon icon-${name}" aria-hidden="true"><use href="#icon-${name}"></use></svg>`;

const TYPED_IN =
  ".code-editor, textarea, select, input:not([type=range], [type=radio], [type=checkbox], [type=file], #paste-here)";

/** @param {EventTarget | null} target */
export const isTyping = (target) => target instanceof Element && target.matches(TYPED_IN);

/** @type {(handle: (input: HTMLInputElement) => void) => (event: Event) => void} */
export const withTarget = (handle) => (event) => handle(/** @type {HTMLInputElement} */ (event.currentTarget));

/**
 * A form's submit handler, which is given its fields.
 * @param {(field: (name: string) => string) => void} handle
 * @returns {(event: SubmitEvent) => void}
 */
export const onSubmit = (handle) => (event) => {
  event.preventDefault();
  const data = new FormData(/** @type {HTMLFormElement} */ (event.currentTarget));
  handle((name) => String(data.get(name)));
};

/** @type {Record<string, (contents: unknown) => unknown>} */
const TAGS = {
  b: (contents) => html`<b>${contents}</b>`,
  code: (contents) => html`<code>${contents}</code>`,
  span: (contents) => html`<span>${contents}</span>`,
};

/**
 * Like `say`, for a sentence with parts in one of TAGS, or with values that are templates. All else in it stays text.
 * @param {string} english
 * @param {Record<string, unknown>} [values]
 */
export function sayMarked(english, values = {}) {
  /** @param {string} text */
  const filled = (text) => text.split(PLACEHOLDER).map((part, at) => (at % 2 ? values[part] : part));
  const parts = translated(english).split(/<(b|code|span)>(.*?)<\/\1>/);
  // The parts are text, then the name of a tag, then its contents, and so on.
  return parts.map((part, at) => (at % 3 === 1 ? nothing : at % 3 ? TAGS[parts[at - 1]](filled(part)) : filled(part)));
}

/** @param {string} text If it is empty, nothing is shown. */
export const caveat = (text) =>
  text ? html`<p class="caveat" role="alert">${icon("triangle-alert")}${text}</p>` : nothing;

/**
 * @param {string} label
 * @param {boolean} isOn
 * @param {() => void} flip
 */
export const toggle = (label, isOn, flip, isDisabled = false) =>
  html`<label class="switch">${label}<input type="checkbox" .checked=${live(isOn)} ?disabled=${isDisabled} @change=${flip}></label>`;

/** @type {(classes: string, name: string, label: string, run: () => void) => unknown} */
export const iconButton = (classes, name, label, run) =>
  html`<button class=${classes} @click=${run}>${icon(name)}${label}</button>`;
