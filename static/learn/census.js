// The "Name what is there" panel: lists the objects that the server finds, and outlines the chosen kind.

import { contains } from "../board/camera.js";
import { boundingRect, rectOf } from "../board/rects.js";
import { messageOf, sleep } from "../net/api.js";
import { caveat, element, html, nothing } from "../shell/dom.js";
import { flush, signal } from "../signals.js";
import { formatCount, inTurn, say } from "../words.js";
import { factsCard } from "./facts.js";
import { outline } from "./signs.js";

/** @import { Signal } from "../signals.js" */
/** @typedef {Pick<import("../app.js").App, "api" | "learn" | "state" | "status" | "viewport">} Needs */

const PAUSE_MS = 300;
const MIN_CELL_PIXELS = 3;
const MARGIN = 8n;

export class CensusPanel {
  #app;
  /** @type {Signal<import("../net/protocol.js").Census | null>} */
  #count = signal(null);
  #problem = signal("");
  #chosen = signal("");
  /** The value of #boardKey at the last count. */
  #countedKey = "";
  #isFetching = signal(false);

  /** @param {Needs} app */
  constructor(app) {
    this.#app = app;
  }

  sync() {
    if (this.#app.learn.panel === "census" && this.#boardKey !== this.#countedKey) this.#fetch();
  }

  template() {
    const { status } = this.#app;
    const count = this.#count.value;
    if (!count) return this.#problem.value ? caveat(this.#problem.value) : html`<p class="note">${say("Looking…")}</p>`;
    const rows = count.objects.map(
      ({ name, count }) => html`
        <button class="outlined" aria-pressed=${name === this.#chosen.value} @click=${() => this.#highlight(name)}>
          <span class="name">${name}</span><b>${formatCount(count)}</b>
        </button>`,
    );
    const chosen = count.objects.find(({ name }) => name === this.#chosen.value);
    const [first] = count.objects;
    const subject = chosen ?? (count.objects.length === 1 && first.count === 1 && first.facts ? first : null);
    const facts = subject ? subject.facts : count.facts;
    const again = html`<button class="outlined" @click=${() => this.#fetch()}>${say("Count again")}</button>`;
    return html`
      <div class="answer" role="status">
        <p>${status?.ending ?? count.summary}</p>
        <p class="note">${inTurn(say("At generation {generation}.", { generation: BigInt(count.generation) }), rows.length && say("Choose one to point it out, and see its facts."))}</p>
      </div>
      <div id="objects">${rows}</div>
      ${facts ? factsCard(subject?.name ?? say("The whole board"), facts) : nothing}
      ${subject && !facts ? html`<p id="facts" class="note">${say("This has no facts. It is still changing, leans on a neighbour, or is too large.")}</p>` : nothing}
      ${status?.playing ? again : nothing}`;
  }

  /** @param {import("../board/painter.js").PaintTarget} target */
  paint(target) {
    for (const rect of this.#places) outline(target, rect, target.colours.signal, 4);
  }

  /** A string that changes when a new count is due: after any change if paused, and only on settling if playing. */
  get #boardKey() {
    const { status, state } = this.#app;
    return `${state.connected} ${status?.game} ${status?.placement} ${status?.playing || status?.seek ? status.ending : status?.revision}`;
  }

  get #places() {
    const places = this.#count.value?.objects.find(({ name }) => name === this.#chosen.value)?.places ?? [];
    return places.flatMap((place) => rectOf(place) ?? []);
  }

  /** @param {string} name */
  #highlight(name) {
    const { viewport } = this.#app;
    this.#chosen.value = name === this.#chosen.value ? "" : name;
    flush();
    element("facts")?.scrollIntoView({ block: "nearest" });
    const [places, { camera, area, ratio }] = [this.#places, viewport];
    const areVisible =
      camera.pitch >= MIN_CELL_PIXELS * ratio && places.every((rect) => contains(area, camera.boxOf(rect)));
    if (places.length && !areVisible) {
      viewport.followsHost = false;
      viewport.setFollowsPattern(false);
      viewport.fit(boundingRect(places, MARGIN));
    }
  }

  async #fetch() {
    if (this.#isFetching.value) return;
    [this.#isFetching.value, this.#countedKey] = [true, this.#boardKey];
    try {
      [this.#count.value, this.#problem.value] = [await this.#app.api.request("census"), ""];
    } catch (error) {
      [this.#count.value, this.#problem.value] = [null, messageOf(error)];
    }
    await sleep(PAUSE_MS);
    this.#isFetching.value = false;
  }
}
