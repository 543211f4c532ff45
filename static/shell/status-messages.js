// The messages that follow from the board's status.

import { edgesInWords } from "../board/edges.js";
import { ACTIONS } from "../input/actions.js";
import { hasLargeField } from "../lessons/kinds/kinds.js";
import { allOf, formatCount, say } from "../words.js";
import { isPhone } from "./layout.js";
import { presetOf } from "./presets.js";

/** @import { App } from "../app.js" */
/** @import { Status } from "../net/protocol.js" */

const ENDING_MS = 12000;

let lastNotice = "";

/**
 * Tell the user what has changed since the last frame.
 * @param {App} app
 * @param {Status} status
 * @param {Status | null} last
 */
export function reportStatus(app, status, last) {
  const { messages } = app;
  if (last?.placement !== status.placement) messages.removeWarning();
  if (last && last.game !== status.game && (last.can_undo || last.generation !== status.generation)) {
    messages.warn(say("This board was deleted, or the server stopped before saving it, so it has begun afresh."));
  }
  if (status.unsaved !== last?.unsaved) {
    const text = say("This board is not being saved: {unsaved}. Use Export to keep it.", { unsaved: status.unsaved });
    if (status.unsaved && app.hasRight("edit")) messages.set("unsaved", { text, warning: true });
    else messages.remove("unsaved");
  }
  reportNotice(app, status);
  if (last?.game === status.game && last.generation !== status.generation) reportOtherSettings(app, status, last);
  // Beside a question on a phone, the message would hide most of the board.
  if (!status.ending || (hasLargeField(app.state.run) && isPhone())) messages.remove("ending");
  else if (last && status.ending !== last.ending) {
    if (status.is_drawn && !app.state.run && app.may("edit")) app.learn.album.tell(status);
    else messages.showFor("ending", { text: status.ending }, ENDING_MS);
  }
}

/**
 * Show the status's notice once, and remove it as soon as the status no longer has it.
 * @param {App} app
 * @param {Status} status
 */
function reportNotice({ messages }, { game, drawing, generation, notice }) {
  const key = notice && `${game} ${drawing} ${generation} ${notice}`;
  if (!notice) messages.remove("notice");
  else if (key !== lastNotice) messages.showFor("notice", { text: notice, warning: true });
  lastNotice = key ?? lastNotice;
}

/**
 * Say so if going to another generation has changed the rule, edges or size, which the history also keeps.
 * @param {App} app
 * @param {Status} status
 * @param {Status} last
 */
function reportOtherSettings(app, { rule, edges, size, timeline }, last) {
  const name = presetOf(app.settings, rule)?.name ?? rule;
  const changes = [
    rule !== last.rule && say("the rule {rule}", { rule: name }),
    edges !== last.edges && edgesInWords(edges),
    size && String(size) !== String(last.size) && say("a size of {size}", { size: size.join(" × ") }),
  ].flatMap((change) => change || []);
  if (changes.length && timeline[0] !== timeline[2])
    app.messages.confirm(
      say("At this point in its history, the board has {settings}.", { settings: allOf(changes) }),
      () => app.status?.rule === rule,
    );
}

/**
 * Tell of a side effect of an edit, and offer to undo it. The offer lasts until the board changes again.
 * @param {App} app
 * @param {string} text
 */
export function offerUndo(app, text) {
  const drawing = app.status?.drawing;
  app.messages.offer(
    text,
    { label: say("Undo that"), run: () => ACTIONS.undo.run(app) },
    () => app.status?.drawing === drawing,
  );
}

/** @param {App} app */
export function syncSeekMessage(app) {
  const { status, messages } = app;
  if (!status?.seek || !app.state.connected) return messages.remove("seek");
  const [start, reached, target] = status.seek.map(BigInt);
  const cancel = { label: say("Cancel"), run: () => app.send({ type: "pause" }, { seek: null }) };
  return messages.set("seek", {
    text: say("Going to generation {target}", { target: formatCount(target) }),
    busy: true,
    progress: Number(reached - start) / Math.max(Number(target - start), 1),
    action: app.may("run") ? cancel : undefined,
    afterMs: 200,
  });
}

/** @param {App} app */
export function syncHint(app) {
  const { state, status } = app;
  const isFirstLook =
    state.hint && state.connected && app.editor.tool === "pencil" && !status?.playing && app.may("edit");
  const isBusy =
    state.caption || state.menu || state.drawer || state.dialog || state.wall || state.projector || state.run;
  if (isFirstLook && !(isBusy || status?.can_undo || ACTIONS.reset.enabled?.(app))) {
    app.messages.set("hint", { text: say("Drag to draw cells, then press Play.") });
  } else app.messages.remove("hint");
}
