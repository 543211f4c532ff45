// Name what is there: the server's census, and pointing its objects out.
import { holds } from "../board/camera.js";
import { around } from "../board/rects.js";
import { askRoom } from "../net/api.js";
import { rectOf } from "../net/frame.js";
import { caveat, grouped, messageOf } from "../shell/dom.js";
import { html, nothing } from "../vendor/lit-html/lit-html.js";
import { outline } from "./signs.js";

/** @typedef {{generation: string, summary: string, objects: {name: string, count: number, places: string[][]}[]}} Count */

const PAUSE_MS = 300;
const CLEAR_CELL_PIXELS = 3;
const MARGIN = 8n;

export class Census {
  #app;
  #changed;
  /** @type {Count | null} */
  #count = null;
  #problem = "";
  #chosen = "";
  /** What the board was when it was last asked about. */
  #askedAt = "";
  #isAsking = false;

  /**
   * @param {import("../app.js").App} app
   * @param {() => void} changed
   */
  constructor(app, changed) {
    this.#app = app;
    this.#changed = changed;
  }

  template() {
    const { status } = this.#app;
    if (this.#moment !== this.#askedAt) this.#ask();
    const count = this.#count;
    if (!count) return this.#problem ? caveat(this.#problem) : html`<p class="note">Looking…</p>`;
    const rows = count.objects.map(
      ({ name, count }) => html`
        <button class="outlined" aria-pressed=${name === this.#chosen} @click=${() => this.#pointOut(name)}>
          ${name}<b>${grouped(count)}</b>
        </button>`,
    );
    const again = html`<button class="outlined" @click=${() => this.#ask()}>Count again</button>`;
    return html`
      <div class="answer" role="status">
        <p>${status?.ending ?? count.summary}</p>
        <p class="note">At generation ${grouped(count.generation)}.${rows.length ? " Choose one to point it out." : ""}</p>
      </div>
      <div id="objects">${rows}</div>
      ${status?.playing ? again : nothing}`;
  }

  /** @param {import("../board/painter.js").Brush} brush */
  paint(brush) {
    for (const rect of this.#places) outline(brush, rect, brush.colours.signal, 4);
  }

  /** A board that is playing is counted again only when it settles. */
  get #moment() {
    const { status } = this.#app;
    return `${status?.game} ${status?.placement} ${status?.playing || status?.seek ? status.ending : status?.revision}`;
  }

  get #places() {
    const places = this.#count?.objects.find(({ name }) => name === this.#chosen)?.places ?? [];
    return places.flatMap((place) => rectOf(place) ?? []);
  }

  /** @param {string} name */
  #pointOut(name) {
    const { viewport } = this.#app;
    this.#chosen = name === this.#chosen ? "" : name;
    const [places, { camera, clear, ratio }] = [this.#places, viewport];
    const areClear =
      camera.pitch >= CLEAR_CELL_PIXELS * ratio && places.every((rect) => holds(clear, camera.boxOf(rect)));
    if (places.length && !areClear) {
      viewport.isLed = false;
      viewport.setFollowing(false);
      viewport.fit(around(places, MARGIN));
    }
    this.#changed();
  }

  async #ask() {
    if (this.#isAsking) return;
    [this.#isAsking, this.#askedAt] = [true, this.#moment];
    try {
      [this.#count, this.#problem] = [await askRoom(this.#app, "census"), ""];
    } catch (error) {
      [this.#count, this.#problem] = [null, messageOf(error)];
    }
    this.#changed();
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    this.#isAsking = false;
    this.#changed();
  }
}
