// A row of options, of which one is chosen.
import { html, live } from "../shell/dom.js";

/**
 * @template {string} Value
 * @param {string} label
 * @param {Record<Value, unknown>} options What each value is shown as.
 * @param {NoInfer<Value>} chosen
 * @param {(value: Value) => void} choose
 */
export function choice(label, options, chosen, choose) {
  const items = /** @type {[Value, unknown][]} */ (Object.entries(options)).map(
    ([value, text]) =>
      html`<label><input type="radio" name=${label} .checked=${live(value === chosen)} @change=${() => choose(value)}>${text}</label>`,
  );
  return html`<div class="choice" role="radiogroup" aria-label=${label}>${items}</div>`;
}
