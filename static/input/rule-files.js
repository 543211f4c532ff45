// Golly's .rule files, dropped, chosen or pasted. The server checks each, and remembers it for this board.
import { textOf } from "../drawers/files.js";
import { inTurn, say } from "../words.js";

/** @typedef {Pick<import("../app.js").App, "messages" | "send" | "submit">} Needs */

const MAX_BYTES = 2 * 2 ** 20;

/** Whether this is a rule with no pattern beside it. @type {(name: string, start: string) => boolean} */
export const isRuleFile = (name, start) =>
  /\.rule$/i.test(name) || (/^\s*@RULE\s/.test(start) && !/^\s*(x\s*=\s*\d+\s*,\s*y|\[M2\]|#MCell)/m.test(start));

/**
 * Resolves to the rule's name, or to null if it was refused.
 * @param {Needs} app
 * @param {File} file
 */
export async function addRuleFile(app, file) {
  if (file.size > MAX_BYTES) {
    app.messages.warn(say("That rule file is past the limit of 2 MB."));
    return null;
  }
  const text = await textOf(file);
  return (await app.send({ type: "addtable", text })) ? (text.match(/@RULE\s+(\S+)/)?.[1] ?? null) : null;
}

/**
 * @param {Needs} app
 * @param {string} rule
 */
export async function switchRule(app, rule, merge = false) {
  const { error, would_lose } = await app.submit({ type: "rule", rule, merge });
  const action = { label: say("Change it anyway"), run: () => switchRule(app, rule, true) };
  const warning = {
    text: inTurn(say("{rule} has been added to this board's rules.", { rule }), error),
    warning: true,
    action,
  };
  if (would_lose) app.messages.showFor("toast", warning);
  else if (error) app.messages.warn(error);
  else app.messages.confirm(say("The rule is now {rule}.", { rule }));
}
