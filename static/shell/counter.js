// The counters of generations and live cells.

import { formatCount } from "../words.js";
import { element, html, render } from "./dom.js";

/**
 * @param {import("../net/protocol.js").Status | null} status
 * @param {"generation" | "population"} id
 */
export function renderCounter(status, id) {
  if (!status) return;
  // CSS spaces the groups of digits, so that the text is the plain number.
  const groups = status[id].split(/(?=(?:\d{3})+$)/).map((group) => html`<span>${group}</span>`);
  render(groups, element(id));
  element(id).title = status[id].length > 9 ? formatCount(status[id]) : "";
}
