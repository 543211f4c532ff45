// Handles the `seat` message (this page's name and rights) and the `people` message (the guest list, for hosts).
import { toggle } from "../shell/dom.js";
import { inTurn, say, sayCount } from "../words.js";

/** @import { App } from "../app.js" */
/** @import { Command, GuestView, People, SeatView } from "../net/protocol.js" */

/** The guest's number that a host has while trying a lesson as a student. */
const TRIAL_NUMBER = 0;

/**
 * @param {App} app
 * @param {SeatView} seat
 */
export function applySeat(app, seat) {
  const { state, editor } = app;
  const [last, lastRights] = [state.seat, (state.seat ?? app.settings).rights];
  const hasNewRights = String(lastRights) !== String(seat.rights);
  if (hasNewRights && last?.whose) editor.finish();
  if (hasNewRights) {
    editor.reset();
    editor.hasCursor = false;
    editor.tool = seat.rights.includes("draw") ? "pencil" : "hand";
  }
  const isHost = seat.rights.includes("host");
  const lostRun = lastRights.includes("run") && !seat.rights.includes("run");
  app.update({
    seat,
    ...(!isHost && { people: null, wall: false }),
    ...(!isHost && state.dialog === "share" && { dialog: null }),
    ...(lostRun && { drawer: null, ...(!app.learn.programs?.locksItself && { dialog: null }) }),
  });
  if (hasNewRights && state.connected) app.outbox.resume();
  if (isHost && last?.number === TRIAL_NUMBER) app.lessonsDrawer?.reopen();
  if (!seat.shown_try && last?.shown_try && app.results) app.results.leftAt = null;
  const text = seat.needs_name ? "" : seatChangeText(last?.needs_name ? null : last, seat, Boolean(state.run));
  const team = seat.team && last?.team && seat.team !== last.team && app.hasTeams && state.about?.states[seat.team - 1];
  if (text || team) app.messages.confirm(team ? say("Your team is now {name}.", { name: team.name }) : text);
  else if (seat.whose && !app.may("run")) app.messages.remove("toast");
  if (text) app.update({ hint: false });
}

/**
 * @param {SeatView | null} last
 * @param {SeatView} seat
 * @param {boolean} isInLesson In a lesson less is said, since the step's card says what to do.
 */
function seatChangeText(last, seat, isInLesson) {
  const [had, has] = [last?.rights ?? [], seat.rights];
  if ([last?.number, seat.number].includes(TRIAL_NUMBER)) return "";
  if (has.includes("host")) return last && !had.includes("host") ? say("You are a host now.") : "";
  if (seat.name !== last?.name)
    return inTurn(
      say("You are {name}.", { name: seat.name }),
      has.includes("draw") && !isInLesson && say("Drag to draw."),
    );
  if (isInLesson || (seat.whose && !has.includes("run"))) return "";
  if (seat.whose !== last.whose && !had.includes("host")) {
    return seat.whose
      ? say("This board is your own. Draw, and press Play.")
      : say("Back with everyone. Your own board is kept.");
  }
  if (seat.whose || has.includes("draw") === had.includes("draw")) return "";
  return has.includes("draw") ? say("You can draw now.") : say("Drawing is off.");
}

/**
 * The wall opens and closes on every host's page together, so that a second device can control the projector.
 * @param {App} app
 * @param {People} people
 */
export function applyPeople(app, people) {
  const last = app.state.people;
  const { run, results } = app.state;
  const hasChanged = !results && (last?.own_boards !== people.own_boards || last.shown !== people.shown);
  // Someone who goes through a lesson alone has no one's boards to look at.
  const isAlone = run && !guestsHere(people);
  const wall = hasChanged ? people.own_boards && people.shown === null && !isAlone : app.state.wall;
  app.update({ people, wall, drawer: wall && hasChanged ? null : app.state.drawer });
  for (const { number, name, same_as } of people.guests) {
    if (same_as && last && !last.guests.some((guest) => guest.number === number && guest.same_as)) {
      const run = () => app.update({ drawer: "class" });
      const holds = () => app.state.drawer !== "class" && Boolean(guestNumbered(app, number)?.same_as);
      app.messages.offer(
        say("{name} may be on a new device.", { name }),
        { label: say("Give them their work"), run },
        holds,
      );
    }
  }
  if (people.unsaved) {
    const text = say("Names and results are not being saved: {unsaved}. Free some space, or download the results.", {
      unsaved: people.unsaved,
    });
    app.messages.set("results", { text, warning: true, holds: () => Boolean(app.state.people?.unsaved) });
  }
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
export const roomToggles = (app) => [
  roomToggle(app, say("Guests can draw"), "guests_draw"),
  roomToggle(app, say("Close the room to newcomers"), "closed"),
  roomToggle(app, say("Students type their names"), "asks_names"),
];

/** @param {App} app */
export const hideNamesToggle = (app) => roomToggle(app, say("Hide names"), "hides_names");

/**
 * @param {App} app
 * @param {string} label
 * @param {"guests_draw" | "closed" | "asks_names" | "hides_names"} name
 */
function roomToggle(app, label, name) {
  const { people, connected } = app.state;
  const flip = async () => {
    if (!people) return;
    app.update({ people: { ...people, [name]: !people[name] } });
    if (!(await sendAsHost(app, { type: "arrange", [name]: !people[name] }))) app.update({ people });
  };
  return toggle(label, people?.[name] ?? false, flip, !people || !connected);
}

/**
 * Tell the server that a new guest is the same student as an earlier one, on another device.
 * @param {App} app
 * @param {GuestView} guest
 * @param {GuestView} earlier
 */
export async function joinDevices(app, guest, earlier) {
  if (!(await sendAsHost(app, { type: "samestudent", guest: guest.number, earlier: earlier.number }))) return;
  const run = () => sendAsHost(app, { type: "removedevice", guest: guest.number });
  const holds = () => guestNumbered(app, earlier.number)?.standing === "guest" && !guestNumbered(app, guest.number);
  app.messages.offer(
    say("Both devices are now {name}'s, with all their work.", { name: earlier.name }),
    { label: say("Undo"), run },
    holds,
  );
}

/** @type {(app: App, number: number) => GuestView | undefined} */
export const guestNumbered = (app, number) => app.state.people?.guests.find((guest) => guest.number === number);

/** @param {People | null} people */
export const guestsHere = (people) =>
  people?.guests.filter((guest) => guest.present && guest.standing === "guest").length ?? 0;

/** @param {People | null} people */
export function headCount(people) {
  const count = guestsHere(people);
  return count ? sayCount("{count} guest is here", "{count} guests are here", count) : say("No guests are here");
}
