// The wall: the host's grid of thumbnails of the guests' own boards. It polls for those that have changed.

import { OUTCOMES, outcomeMark } from "../lessons/outcomes.js";
import { sleep } from "../net/api.js";
import { element, html, icon, nothing, render, repeat } from "../shell/dom.js";
import { tintIfPlain } from "../shell/tinted.js";
import { signal } from "../signals.js";
import { say } from "../words.js";
import { openGallery } from "./gallery-dialog.js";
import { headCount, hideNamesToggle, sendAsHost } from "./people.js";

/** @import { Signal } from "../signals.js" */
/** @import { GuestView, People, Place, WallChanges } from "../net/protocol.js" */

const REFRESH_MS = 200;
const TILE_SHAPE = 1.45;
const NARROWEST_TILE = 150;

export class Wall {
  #app;
  /** @type {Signal<WallChanges["tiles"]>} */
  #tiles = signal({});
  #isPolling = false;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
  }

  sync() {
    if (this.#app.state.wall && !this.#isPolling) this.#poll();
  }

  render() {
    const app = this.#app;
    const { people, wall, results } = app.state;
    element("wall").hidden = !wall;
    document.body.classList.toggle("with-wall", wall);
    if (!wall || !people) return render(nothing, element("wall"));
    render(results ? app.results?.template() : this.#template(people), element("wall"));
    // The focus must not stay on the board, which the wall hides.
    if (document.activeElement?.matches("body, #board")) element("wall-title").focus();
    const tiles = element("tiles");
    return tiles?.style.setProperty("--columns", String(columnsFor(tiles.childElementCount, tiles)));
  }

  /** @param {People} people */
  #template(people) {
    const [app, { run }] = [this.#app, this.#app.state];
    /** @param {GuestView} guest */
    const hasTile = ({ number, has_board, present }) =>
      run?.tally ? number in run.tally.places : has_board || (present && people.own_boards);
    const guests = people.guests.filter((guest) => guest.standing === "guest" && hasTile(guest));
    const handOut = async () => {
      if (await sendAsHost(app, { type: "handout" }))
        app.messages.confirm(say("Everyone has a fresh copy. Undo brings back a guest's old board."));
    };
    const running = html`
      <button class="outlined" aria-pressed=${people.held} @click=${() => sendAsHost(app, { type: "arrange", held: !people.held })}>
        ${icon("pause")}${say("Pause everyone")}
      </button>
      ${run ? nothing : html`<button class="outlined" title=${say("Give everyone a fresh copy of the shared board")} @click=${handOut}>${icon("copy")}${say("Hand out again")}</button>`}
      <button class=${run ? "outlined" : "primary"} title=${say("Move every guest to the shared board")} @click=${() => sendAsHost(app, { type: "arrange", own_boards: false })}>${say("Bring everyone back")}</button>`;
    return html`
        <header>
          <h2 id="wall-title" tabindex="-1">${say("Everyone's boards")} <span class="credit">${headCount(people)}</span></h2>
          <div class="row">
            ${hideNamesToggle(app)}
            ${guests.length ? html`<button title=${say("Everyone's drawing, to print or keep")} @click=${() => openGallery(app)}>${icon("images")}${say("Gallery")}</button>` : nothing}
            <button title=${say("Only your screen changes")} @click=${() => app.update({ wall: false })}>${icon("x")}${say("Hide the wall")}</button>
            ${people.own_boards ? running : nothing}
          </div>
        </header>
        <div id="tiles">
          ${repeat(
            guests,
            (guest) => guest.number,
            (guest) => this.#tile(guest),
          )}
          ${guests.length ? nothing : html`<p class="empty">${say("Each guest who joins gets a board, and appears here.")}</p>`}
        </div>`;
  }

  /** @param {GuestView} guest */
  #tile({ number, name, present }) {
    const { picture, generation } = this.#tiles.value[number] ?? {};
    const { run } = this.#app.state;
    const place = run?.tally?.places[number];
    const hasSolved = place?.outcome === "right";
    const where =
      place && run.own_pace
        ? say("step {number}", { number: place.step + 1 })
        : Number(generation)
          ? say("generation {number}", { number: BigInt(generation ?? 0) })
          : "";
    const show = async () => {
      if (await sendAsHost(this.#app, { type: "show", guest: number })) this.#app.update({ wall: false });
    };
    return html`
      <button class="tile ${present ? "" : "away"}" aria-label=${hasSolved ? say("Show {name}'s board, solved", { name }) : say("Show {name}'s board", { name })} @click=${show}>
        ${outcomeLabel(place?.outcome)}
        <span class="picture tinted">${picture ? html`<img alt="" src=${picture} @load=${tintIfPlain}>` : nothing}</span>
        <span class="row">
          <span class="name">${name}</span>
          <span class="credit">${present ? where : say("away")}</span>
        </span>
      </button>`;
  }

  async #poll() {
    const app = this.#app;
    let since = 0;
    for (this.#isPolling = true; app.state.wall; await sleep(REFRESH_MS)) {
      if (document.hidden || !app.state.connected || app.state.results) continue;
      const answer = await app.api.request(`wall?since=${since}`).catch(() => null); // A lost connection has its own message.
      since = answer?.now ?? 0;
      this.#tiles.value = { ...this.#tiles.value, ...answer?.tiles };
    }
    this.#isPolling = false;
  }
}

/** A verdict is in words, since a cross in a tile's corner looks like a button. @param {Place["outcome"]} [outcome] */
function outcomeLabel(outcome) {
  if (outcome === "right") return html`<span class="solved">${icon("check")}${say("Solved")}</span>`;
  return outcome === "wrong"
    ? html`<span class="outcome wrong worded">${OUTCOMES.wrong.word}</span>`
    : outcomeMark(outcome);
}

/**
 * The fewest columns that show all tiles without scrolling, unless the tiles would be too narrow.
 * @param {number} count
 * @param {HTMLElement} area
 */
function columnsFor(count, { clientWidth, clientHeight }) {
  const most = Math.max(Math.floor(clientWidth / NARROWEST_TILE), 1);
  let columns = Math.min(3, most);
  while (columns < most && Math.ceil(count / columns) * (clientWidth / columns / TILE_SHAPE) > clientHeight) columns++;
  return columns;
}
