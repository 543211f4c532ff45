// The objects that an experiment's soups left, from the commonest to the rarest.

import { objectPicture, squares } from "../learn/cell-picture.js";
import { html, nothing } from "../shell/dom.js";
import { formatCount, say } from "../words.js";

/** @import { FoundThing, Trial } from "../net/protocol.js" */

const MOST_SHOWN = 60;

/**
 * @param {Trial[]} trials
 * @param {(trial: Trial, thing: FoundThing) => void} open
 */
export function tally(trials, open) {
  /** @type {Map<string, {count: number, trial: Trial, thing: FoundThing}>} */
  const byName = new Map();
  for (const trial of trials) {
    for (const thing of trial.things ?? []) {
      const kind = byName.get(thing.name) ?? { count: 0, trial, thing };
      kind.count += thing.count;
      byName.set(thing.name, kind);
    }
  }
  const untold = byName.get("")?.count;
  byName.delete("");
  const kinds = [...byName.values()].sort((one, other) => other.count - one.count);
  // With very many kinds, the middle of the list is left out.
  const shown = kinds.filter((_, at) => at < MOST_SHOWN / 2 || at >= kinds.length - MOST_SHOWN / 2);
  const cards = shown.map(
    ({ count, trial, thing }) => html`
      <button class="outlined" title=${say("Open the soup that made the first {name}", { name: thing.name })} @click=${() => open(trial, thing)}>
        ${objectPicture(thing.cells, squares("alive", thing.cells))}<span class="name">${thing.name}</span><b>${formatCount(count)}</b>
      </button>`,
  );
  if (!kinds.length && !untold) return nothing;
  return html`
    <h3>${say("What turned up")}</h3>
    <div id="tally-of-objects">${cards}</div>
    ${kinds.length > shown.length ? html`<p class="note">${say("Of {total} kinds, these are the commonest and the rarest.", { total: formatCount(kinds.length) })}</p>` : nothing}
    ${untold ? html`<p class="note">${say("Not counted, because they are too large or do not repeat by themselves: {untold}.", { untold: formatCount(untold) })}</p>` : nothing}`;
}
