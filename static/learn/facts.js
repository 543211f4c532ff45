// The facts about something that repeats, beside a picture that tells the cells which change from those which do not.

import { html, nothing } from "../shell/dom.js";
import { formatCount, formatNumber, say, sayCount } from "../words.js";
import { objectPicture, squares } from "./cell-picture.js";

/**
 * @param {string} title
 * @param {import("../net/protocol.js").Facts} facts
 */
export function factsCard(title, { period, speed, heat, size, apgcode, cells, rotor }) {
  /** @type {(name: string, value: unknown, hint?: string) => unknown} */
  const row = (name, value, hint) =>
    value ? html`<dt title=${hint ?? nothing}>${name}</dt><dd>${value}</dd>` : nothing;
  const changing = new Set(rotor.map(String));
  const still = cells.filter((cell) => !changing.has(String(cell)));
  const picture = () => objectPicture([...cells, ...rotor], [squares("alive", still), squares("rotor", rotor)]);
  return html`
    <div id="facts" role="group" aria-label=${say("Facts about {title}", { title })}>
      <h3>${title}</h3>
      ${cells.length ? picture() : html`<span></span>`}
      <dl>
        ${row(say("Period"), formatCount(period))}${row(say("Speed"), speed)}
        ${row(say("Heat"), formatNumber(heat, { maximumFractionDigits: 2 }), say("How many cells change in a generation, on average"))}
        ${row(say("Bounding box"), size.map(formatCount).join(" × "))}
      </dl>
      ${rotor.length ? html`<p class="note"><i class="rotor"></i>${sayCount("{count} changes", "{count} change", rotor.length)} <i></i>${sayCount("{count} stands still", "{count} stand still", still.length)}</p>` : nothing}
      ${apgcode ? html`<p class="note">apgcode <code>${apgcode}</code></p>` : nothing}
    </div>`;
}
