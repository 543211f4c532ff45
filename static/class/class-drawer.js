// The Class drawer: what guests may do, and each guest by name.
import { ACTIONS } from "../input/actions.js";
import { button } from "../shell/button.js";
import { html, icon, iconButton, nothing, repeat } from "../shell/dom.js";
import { headCount, roomToggles, sendAsHost } from "./people.js";

/** @import { Guest } from "../net/protocol.js" */

export class ClassDrawer {
  #app;
  /** The guest whose row is expanded. @type {number | null} */
  #expanded = null;
  /** Each guest's rank when first listed. It is kept while the drawer is open, so that no row moves under the pointer. */
  #ranks = new Map();

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @param {boolean} isOpen */
  sync(isOpen) {
    if (!isOpen) [this.#expanded, this.#ranks] = [null, new Map()];
    for (const { number, standing, present } of (isOpen && this.#app.state.people?.guests) || []) {
      if (!this.#ranks.has(number)) this.#ranks.set(number, standing === "removed" ? 2 : present ? 0 : 1);
    }
  }

  template() {
    const app = this.#app;
    const { people } = app.state;
    if (!people) return html`<p class="empty">Waiting for the room…</p>`;
    const recallGuests = async () => {
      const { error } = await app.hostView.recallGuests();
      if (error) app.messages.warn(error);
      else app.messages.confirm("Everyone sees what you see.");
    };
    const switchBoards = () => sendAsHost(app, { type: "arrange", own_boards: !people.own_boards });
    const hasWall = people.own_boards || people.guests.some((guest) => guest.has_board);
    /** @param {Guest} guest */
    const rank = (guest) => this.#ranks.get(guest.number);
    const guests = [...people.guests].sort((one, other) => rank(one) - rank(other));
    return html`
      <div class="scroll">
        <section class="tight">${roomToggles(app)}</section>
        <section class="tight">
          ${iconButton("line", "users", people.own_boards ? "Bring everyone back" : "Everyone on their own board", switchBoards)}
          ${hasWall ? iconButton("line", "grid-2x2", "See the wall", () => app.update({ wall: true, drawer: null })) : nothing}
          ${people.own_boards ? nothing : iconButton("line", "crosshair", "Call everyone to my view", recallGuests)}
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

  /** @param {Guest} guest */
  #row({ number, name, standing, present }) {
    const app = this.#app;
    const { people, seat } = app.state;
    const [hasPen, isExpanded] = [people?.pen === number, this.#expanded === number];
    /** @param {Guest["standing"]} standing */
    const appoint = (standing) => {
      if (standing === "guest") this.#expanded = null;
      return sendAsHost(app, { type: "appoint", guest: number, standing });
    };
    const remove = async () => {
      const undo = { label: "Undo", run: () => appoint("guest") };
      if (await appoint("removed")) app.messages.offer(`${name} was removed.`, undo);
    };
    const expand = () => {
      this.#expanded = isExpanded ? null : number;
      this.#app.update();
    };
    const takeBack = html`
      <button class="square" title="Take back their strokes" aria-label="Take back ${name}'s strokes"
        @click=${() => app.send({ type: "takeback", guest: number })}>${icon("undo-2")}</button>`;
    const tools = html`
      ${app.status?.authors.includes(number) ? takeBack : nothing}
      ${
        present
          ? html`<button class="square" title="Hand them the pen" aria-label="Hand the pen to ${name}" aria-pressed=${hasPen}
              @click=${() => sendAsHost(app, { type: "pen", guest: hasPen ? null : number })}>${icon("pencil")}</button>`
          : nothing
      }
      <button class="square" aria-label="More for ${name}" aria-expanded=${isExpanded} @click=${expand}>${icon("ellipsis")}</button>`;
    const restore = html`<button class="outlined" @click=${() => appoint("guest")}>${standing === "host" ? "Make a guest" : "Let back in"}</button>`;
    const note = number === seat?.number ? "you" : standing !== "guest" ? standing : present ? "" : "away";
    const choices = html`
      <button class="outlined" title="For your own second device" @click=${() => appoint("host")}>${icon("presentation")}Make a host</button>
      ${iconButton("outlined", "user-x", "Remove", remove)}`;
    // The outcome takes the place of the choices, so that the next guest's buttons do not move up into it.
    const outcome = html`<p class="note">${standing === "host" ? "They can do all that you can." : "They can no longer see this board."}</p>`;
    return html`
      <li class=${present ? "" : "away"}>
        <div class="row"><span class="name">${name} <span class="note">${note}</span></span>${standing === "guest" ? tools : restore}</div>
        ${isExpanded ? html`<div class="row even">${standing === "guest" ? choices : outcome}</div>` : nothing}
      </li>`;
  }
}
