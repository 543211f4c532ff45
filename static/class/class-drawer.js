// The Class drawer: what guests may do, and each guest by name.

import { ACTIONS } from "../input/actions.js";
import { button } from "../shell/button.js";
import { html, iconButton, nothing, repeat } from "../shell/dom.js";
import { derived, signal } from "../signals.js";
import { say } from "../words.js";
import { guestRow } from "./guest-row.js";
import { headCount, hideNamesToggle, roomToggles, sendAsHost } from "./people.js";

/** @import { Signal } from "../signals.js" */
/** @import { GuestView } from "../net/protocol.js" */

export class ClassDrawer {
  #app;
  /** The guest whose row is expanded. @type {Signal<number | null>} */
  #expanded = signal(null);
  /** Each guest's rank when first listed. It is kept while the drawer is open, so that no row moves under the pointer. */
  #ranks = new Map();

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @param {boolean} isOpen */
  sync(isOpen) {
    if (!isOpen) [this.#expanded.value, this.#ranks] = [null, new Map()];
    for (const { number, standing, present, same_as } of (isOpen && this.#app.state.people?.guests) || []) {
      if (!this.#ranks.has(number))
        this.#ranks.set(number, same_as ? -1 : standing === "removed" ? 2 : present ? 0 : 1);
    }
  }

  template() {
    const app = this.#app;
    const { people } = app.state;
    if (!people) return html`<p class="empty">${say("Waiting for the room…")}</p>`;
    const recallGuests = async () => {
      const { error } = await app.sharedView.recallGuests();
      if (error) app.messages.warn(error);
      else app.messages.confirm(say("Everyone sees what you see."));
    };
    const switchBoards = () => sendAsHost(app, { type: "arrange", own_boards: !people.own_boards });
    const players = people.guests.filter((guest) => guest.present && guest.standing === "guest");
    const teamCount = derived(() => app.status?.scores.length ?? 0);
    const sizes = Array.from({ length: teamCount }, (_, at) => players.filter(({ team }) => team === at + 1).length);
    const teams =
      players.length && teamCount && say("Even out the teams ({one} to {other})", { one: sizes[0], other: sizes[1] });
    const hasWall = people.own_boards || people.guests.some((guest) => guest.has_board);
    /** @param {GuestView} guest */
    const rank = (guest) => this.#ranks.get(guest.number);
    const guests = [...people.guests].sort((one, other) => rank(one) - rank(other));
    return html`
      <div class="scroll">
        <section class="tight">${roomToggles(app)}${hideNamesToggle(app)}</section>
        <section class="tight">
          ${iconButton("line", "users", people.own_boards ? say("Bring everyone back") : say("Everyone on their own board"), switchBoards)}
          ${hasWall ? iconButton("line", "grid-2x2", say("See the wall"), () => app.update({ wall: true, results: null, drawer: null })) : nothing}
          ${iconButton("line", "table-2", say("Results"), () => app.results?.open())}
          ${people.own_boards ? nothing : iconButton("line", "crosshair", say("Call everyone to my view"), recallGuests)}
          ${teams ? iconButton("line", "refresh-cw", teams, () => sendAsHost(app, { type: "dealteams" })) : nothing}
        </section>
        <section class="tight">
          <h3>${headCount(people)}</h3>
          <ul class="guests">${repeat(
            guests,
            (guest) => guest.number,
            (guest) => this.#row(guest),
          )}</ul>
          ${guests.length ? nothing : button(app, ACTIONS.share, "outlined")}
        </section>
      </div>`;
  }

  /** @param {GuestView} guest */
  #row(guest) {
    return guestRow(this.#app, guest, this.#expanded.value === guest.number, (isExpanded) => {
      this.#expanded.value = isExpanded ? guest.number : null;
    });
  }
}
