// Under a rule of many states: which state the tools draw, and the bar of named states that it is chosen from.
import { arrowOf, colourOf } from "../board/state-colours.js";
import { formatCount, say } from "../words.js";
import { element, html, nothing, render } from "./dom.js";
import { presetOf } from "./presets.js";

/** @typedef {Pick<import("../app.js").App, "editor" | "hasTeams" | "may" | "settings" | "state" | "status" | "update">} Needs */

const DRAWING_TOOLS = ["pencil", "line", "rectangle"];
/** With more states than this, only the chosen one's name is shown. */
const MOST_NAMED = 5;

/**
 * The state that the tools draw: the chosen one, or else the rule's usual one. A guest in a team draws the team's.
 * @param {Needs} app
 */
export function penState({ state, settings, status, hasTeams }) {
  const count = state.about?.states.length;
  if (!count || !status) return 1;
  if (hasTeams && state.seat?.team) return state.seat.team;
  const usual = presetOf(settings, status.rule)?.pen;
  return Math.min(state.pens[status.rule] ?? usual ?? 1, count);
}

/** @param {Needs} app */
export function renderPalette(app) {
  const { state, status } = app;
  /** @param {number} pen */
  const choose = (pen) => {
    if (!DRAWING_TOOLS.includes(app.editor.tool)) app.editor.tool = "pencil";
    app.update({ pens: { ...state.pens, [status?.rule ?? ""]: pen } });
  };
  const states = (status && state.about?.states) || [];
  if (!states.length) return renderStates([], { pen: 1 });
  const [scores, team] = [status?.scores, state.seat?.team];
  return renderStates(states, { pen: penState(app), choose: app.may("draw") ? choose : undefined, scores, team });
}

/**
 * With no `choose`, the bar is only a key to the colours.
 * @param {import("../net/protocol.js").NamedState[]} states
 * @param {{pen: number, choose?: (pen: number) => void, scores?: string[], team?: number | null}} options
 */
export function renderStates(states, { pen, choose, scores = [], team }) {
  const bar = element("palette");
  bar.hidden = !states.length;
  const isCompact = states.length > MOST_NAMED && Boolean(choose);
  bar.classList.toggle("compact", isCompact);
  const items = states.map((named, at) => {
    const score = scores[at];
    const isMine = score && team === at + 1;
    const swatch = html`<svg viewBox="0 0 16 16" aria-hidden="true"><rect width="16" height="16" fill=${colourOf(named)}></rect>
      <text x="8" y="12">${arrowOf(named) ?? (isCompact ? at + 1 : "")}</text></svg>`;
    const words = html`${swatch}<span>${isMine ? say("{team} (you)", { team: named.name }) : named.name}</span>${score ? html`<b>${formatCount(score)}</b>` : nothing}`;
    return choose && (isMine || !score || !team)
      ? html`<button aria-label=${named.name} title=${named.name} aria-pressed=${pen === at + 1} @click=${() => choose(at + 1)}>${isCompact ? swatch : words}</button>`
      : html`<p>${words}</p>`;
  });
  bar.tabIndex = choose ? -1 : 0; // A keyboard must be able to scroll it.
  return render([isCompact ? html`<p class="chosen"><span>${states[pen - 1]?.name}</span></p>` : nothing, items], bar);
}
