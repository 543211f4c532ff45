// One guest in the Class drawer, and what a host can do for them.

import { colourOf } from "../board/state-colours.js";
import { html, icon, iconButton, nothing, onSubmit, withTarget } from "../shell/dom.js";
import { say } from "../words.js";
import { guestNumbered, joinDevices, sendAsHost } from "./people.js";

/** @import { App } from "../app.js" */
/** @import { GuestView } from "../net/protocol.js" */

/**
 * @param {App} app
 * @param {GuestView} guest
 * @param {boolean} isExpanded
 * @param {(isExpanded: boolean) => void} expand
 */
export function guestRow(app, guest, isExpanded, expand) {
  const { number, name, standing, present } = guest;
  const { people, seat } = app.state;
  const hasPen = people?.pen === number;
  /** @param {GuestView["standing"]} standing */
  const appoint = (standing) => {
    if (standing === "guest") expand(false);
    return sendAsHost(app, { type: "appoint", guest: number, standing });
  };
  const remove = async () => {
    const undo = { label: say("Undo"), run: () => appoint("guest") };
    const holds = () => guestNumbered(app, number)?.standing === "removed";
    if (await appoint("removed")) app.messages.offer(say("{name} was removed.", { name }), undo, holds);
  };
  const takeBack = html`
    <button class="square" title=${say("Take back their strokes")} aria-label=${say("Take back {name}'s strokes", { name })}
      @click=${() => app.send({ type: "takeback", guest: number })}>${icon("undo-2")}</button>`;
  const pen = html`
    <button class="square" title=${say("Hand them the pen")} aria-label=${say("Hand the pen to {name}", { name })} aria-pressed=${hasPen}
      @click=${() => sendAsHost(app, { type: "pen", guest: hasPen ? null : number })}>${icon("pencil")}</button>`;
  const tools = html`
    ${app.status?.authors.includes(number) ? takeBack : nothing}${teamButton(app, guest)}${present ? pen : nothing}
    <button class="square" aria-label=${say("More for {name}", { name })} aria-expanded=${isExpanded} @click=${() => expand(!isExpanded)}>${icon("ellipsis")}</button>`;
  const restore = html`<button class="outlined" @click=${() => appoint("guest")}>${standing === "host" ? say("Make a guest") : say("Let back in")}</button>`;
  const notes = { host: say("host"), removed: say("removed"), guest: present ? "" : say("away") };
  const note = number === seat?.number ? say("you") : notes[standing];
  const choices = html`
    <button class="outlined" title=${say("For your own second device")} @click=${() => appoint("host")}>${icon("presentation")}${say("Make a host")}</button>
    ${iconButton("outlined", "user-x", say("Remove"), remove)}`;
  // The outcome takes the place of the choices, so that the next guest's buttons do not move up into it.
  const outcome = html`<p class="note">${standing === "host" ? say("They can do all that you can.") : say("They can no longer see this board. Their results are kept.")}</p>`;
  const details = html`${naming(app, guest)}<div class="row even">${standing === "guest" ? choices : outcome}</div>`;
  const earlier = guest.same_as && guestNumbered(app, guest.same_as);
  return html`
    <li class=${present ? "" : "away"}>
      <div class="row"><span class="name">${name} <span class="note">${note}</span></span>${standing === "guest" ? tools : restore}</div>
      ${earlier && !isExpanded ? newDeviceOffer(app, guest, earlier, () => expand(true)) : nothing}
      ${isExpanded ? details : nothing}
    </li>`;
}

/** If the rule has teams, a button that shows this guest's team and moves them to the other. @type {(app: App, guest: GuestView) => unknown} */
function teamButton(app, { number, name, team }) {
  const named = app.hasTeams && app.state.about?.states[team - 1];
  if (!named) return nothing;
  return html`
    <button class="team" title=${say("Move them to the other team")} aria-label=${say("{name}'s team: {team}", { name, team: named.name })}
      @click=${() => sendAsHost(app, { type: "swapteam", guest: number })}>
      <svg viewBox="0 0 16 16" aria-hidden="true"><rect width="16" height="16" rx="4" fill=${colourOf(named)}></rect></svg>${named.name}
    </button>`;
}

/** @type {(app: App, guest: GuestView, earlier: GuestView, rename: () => void) => unknown} */
const newDeviceOffer = (app, guest, earlier, rename) => html`
  <div class="offer">
    <span>${say("Someone has joined under this name before. Is this the same student, on a new device?")}</span>
    <button class="primary" @click=${() => joinDevices(app, guest, earlier)}>${say("Yes, give them their work")}</button>
    <button @click=${rename}>${say("No, rename")}</button>
  </div>`;

/**
 * @param {App} app
 * @param {GuestView} guest
 */
function naming(app, guest) {
  const { people } = app.state;
  const isOff = guest.standing !== "guest";
  const others = people?.guests.filter((other) => other.standing === "guest" && other.number < guest.number) ?? [];
  const rename = onSubmit((field) => sendAsHost(app, { type: "rename", guest: guest.number, name: field("name") }));
  const join = withTarget(({ value }) => value && joinDevices(app, guest, others[Number(value)]));
  const sameStudent = html`
    <div class="row even">
      <select aria-label=${say("On a new device")} ?disabled=${isOff} @change=${join}>
        <option value="">${say("On a new device? Give them the work of…")}</option>
        ${others.map((other, at) => html`<option value=${at}>${other.name}</option>`)}
      </select>
    </div>`;
  return html`
    <form class="row rename" @submit=${rename}>
      <input name="name" aria-label=${say("Name of {name}", { name: guest.name })} maxlength="40" required autocomplete="off" ?disabled=${isOff} .value=${people?.hides_names ? "" : guest.name}>
      <button class="outlined" ?disabled=${isOff}>${say("Rename")}</button>
    </form>
    ${others.length ? sameStudent : nothing}`;
}
