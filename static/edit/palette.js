// Under a rule of many states: which state the tools draw, and the bar of named states that it is chosen from.
import { element, formatCount, html, nothing, render } from "../shell/dom.js";

/** @import { App } from "../app.js" */
/** @import { NamedState } from "../net/protocol.js" */

const DRAWING_TOOLS = ["pencil", "line", "rectangle"];

/** @param {NamedState} state */
export const colourOf = (state) =>
  document.documentElement.dataset.scheme === "dark" ? state.on_dark : state.on_light;

/**
 * Until a state is chosen, it is the rule's usual one. Where the states are teams, guests are dealt out between them.
 * @param {Pick<App, "state" | "settings" | "viewport">} app
 */
export function penState({ state, settings, viewport: { status } }) {
  const count = state.about?.states.length;
  if (!count || !status) return 1;
  const usual = status.scores.length
    ? 1 + ((state.seat?.number ?? 0) % count)
    : settings.presets.find(({ rule }) => rule === status.rule)?.pen;
  return Math.min(state.pens[status.rule] ?? usual ?? 1, count);
}

/** For someone who may not draw, it is only a key to the colours. @param {App} app */
export function renderPalette(app) {
  const { state, status } = app;
  const states = state.about?.states ?? [];
  const bar = element("palette");
  bar.hidden = !states.length || !status;
  if (!status || !states.length) return render(nothing, bar);
  const pen = penState(app);
  const items = states.map((named, at) => {
    const score = status.scores[at];
    const words = html`<svg viewBox="0 0 1 1" aria-hidden="true"><rect width="1" height="1" fill=${colourOf(named)}></rect></svg>
      <span>${named.name}</span>${score ? html`<b>${formatCount(score)}</b>` : nothing}`;
    const choose = () =>
      app.update({
        pens: { ...state.pens, [status.rule]: at + 1 },
        tool: DRAWING_TOOLS.includes(state.tool) ? state.tool : "pencil",
      });
    return app.may("draw")
      ? html`<button aria-label=${named.name} title=${named.name} aria-pressed=${pen === at + 1} @click=${choose}>${words}</button>`
      : html`<p>${words}</p>`;
  });
  return render(items, bar);
}
