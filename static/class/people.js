// Handles the `seat` message (this page's name and rights) and the `people` message (the guest list, for hosts).
import { toggle } from "../shell/dom.js";

/** @import { App } from "../app.js" */
/** @import { Command, People, Seat } from "../net/protocol.js" */

/**
 * @param {App} app
 * @param {Seat} seat
 */
export function applySeat(app, seat) {
  const { state, editor } = app;
  const [last, lastRights] = [state.seat, (state.seat ?? app.settings).rights];
  const hasNewRights = String(lastRights) !== String(seat.rights);
  if (hasNewRights && last?.whose) editor.finish();
  if (hasNewRights) {
    editor.reset();
    editor.hasCursor = false;
  }
  const isHost = seat.rights.includes("host");
  const lostRun = lastRights.includes("run") && !seat.rights.includes("run");
  app.update({
    seat,
    ...(hasNewRights && { tool: seat.rights.includes("draw") ? "pencil" : "hand" }),
    ...(!isHost && { people: null, wall: false }),
    ...(!isHost && state.dialog === "share" && { dialog: null }),
    ...(lostRun && { drawer: null, dialog: null }),
  });
  if (hasNewRights && state.connected) app.outbox.resume();
  if (!lostRun && seat.challenge && (hasNewRights || seat.challenge !== last?.challenge))
    app.learn.challenges.join(seat.challenge);
  const text = seatChangeText(last, seat);
  if (text) app.messages.confirm(text);
  else if (seat.whose && !app.may("run")) app.messages.remove("toast");
  if (text) app.update({ hint: false });
}

/**
 * @param {Seat | null} last
 * @param {Seat} seat
 */
function seatChangeText(last, seat) {
  const [had, has] = [last?.rights ?? [], seat.rights];
  if (has.includes("host")) return last && !had.includes("host") ? "You are a host now." : "";
  if (!last) return `You are ${seat.name}.${has.includes("draw") ? " Drag to draw." : ""}`;
  if (seat.whose && (seat.challenge || !has.includes("run"))) return "";
  if (seat.whose !== last.whose && !had.includes("host")) {
    return seat.whose ? "This board is your own. Draw, and press Play." : "Back with everyone. Your own board is kept.";
  }
  if (seat.whose || has.includes("draw") === had.includes("draw")) return "";
  return has.includes("draw") ? "You can draw now." : "Drawing is off.";
}

/**
 * The wall opens and closes on every host's page together, so that a second device can control the projector.
 * @param {App} app
 * @param {People} people
 */
export function applyPeople(app, people) {
  const last = app.state.people;
  const hasChanged =
    last?.own_boards !== people.own_boards || last.shown !== people.shown || last.challenge !== people.challenge;
  const wall = hasChanged ? people.own_boards && people.shown === null : app.state.wall;
  app.update({ people, wall, drawer: wall && hasChanged ? null : app.state.drawer });
  app.hostView.update();
}

/**
 * Send a classroom command and show any refusal. Resolves to whether it was accepted.
 * @param {App} app
 * @param {Command} command
 */
export async function sendAsHost(app, command) {
  const { error } = await app.emit(command);
  if (error) app.messages.warn(error);
  return !error;
}

/**
 * The toggles that the Share dialog and the Class drawer have in common.
 * @param {App} app
 */
export function roomToggles(app) {
  const { people, connected } = app.state;
  /** @type {(label: string, name: "guests_draw" | "closed") => unknown} */
  const setting = (label, name) => {
    const flip = async () => {
      if (!people) return;
      app.update({ people: { ...people, [name]: !people[name] } });
      if (!(await sendAsHost(app, { type: "arrange", [name]: !people[name] }))) app.update({ people });
    };
    return toggle(label, people?.[name] ?? false, flip, !people || !connected);
  };
  return [setting("Guests can draw", "guests_draw"), setting("Close the room to newcomers", "closed")];
}

/** @param {People | null} people */
export const guestsHere = (people) =>
  people?.guests.filter((guest) => guest.present && guest.standing === "guest").length ?? 0;

/** @param {People | null} people */
export function headCount(people) {
  const count = guestsHere(people);
  return count ? `${count} ${count === 1 ? "guest is" : "guests are"} here` : "No guests are here";
}
