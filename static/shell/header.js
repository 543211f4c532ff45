// Along the top: the board's name, the counters and the menu; and under them, the pattern's caption.
import { guestsHere } from "../class/people.js";
import { ACTIONS } from "../input/actions.js";
import { tourCard } from "../learn/tour.js";
import { button, buttons } from "./button.js";
import { caveat, element, formatCount, html, icon, nothing, render } from "./dom.js";

/** @import { App } from "../app.js" */

const LIFE = "B3/S23";

/** @param {import("../net/protocol.js").Status} status */
export function renderCounters(status) {
  for (const id of /** @type {const} */ (["generation", "population"])) {
    // CSS spaces the groups of digits, so that the text is the plain number.
    render(
      status[id].split(/(?=(?:\d{3})+$)/).map((group) => html`<span>${group}</span>`),
      element(id),
    );
    element(id).title = status[id].length > 9 ? formatCount(status[id]) : "";
  }
}

/** @param {App} app */
export function renderHeader(app) {
  const { seat } = app.state;
  const isGuest = seat?.name && !app.may("host");
  render(isGuest ? html`<span title="Your name here">${icon("user")}${seat.name}</span>` : nothing, element("who"));
  render(button(app, ACTIONS.history, "square"), element("history"));
  renderMenu(app);
  renderCaption(app);
}

/** @param {App} app */
function renderMenu(app) {
  const { people, menuOpen } = app.state;
  const present = guestsHere(people);
  const hasClass = people?.guests.length;
  const rest = buttons(app, "square", ACTIONS.about, ACTIONS.export, ACTIONS.boards, ACTIONS.help);
  const folds = app.may("run");
  render(
    html`
      ${buttons(app, "", ACTIONS.patterns, ACTIONS.board, ACTIONS.learn, ACTIONS.themes)}
      ${hasClass ? html`<span class="counted">${button(app, ACTIONS.class)}<b aria-hidden="true">${present}</b></span>` : nothing}
      ${
        folds
          ? html`
            <button class="square unfold" aria-label="More" aria-expanded=${menuOpen} @click=${() => app.update({ menuOpen: !menuOpen })}>
              ${icon("ellipsis")}
            </button>
            <div class="folded" @click=${() => app.update({ menuOpen: false })}>${rest}</div>`
          : rest
      }
      ${button(app, ACTIONS.share, "share")}`,
    element("menu"),
  );
}

/** @param {App} app */
function renderCaption(app) {
  const { about, caption } = app.state;
  const hasMore = about && (about.author || about.comments.length || about.warnings.length);
  const title = about?.title || about?.name;
  document.title = title ? `${title} · Lifeboard` : "Lifeboard";
  const name = html`<span class="name">${title || (hasMore ? "Untitled" : "")}</span>`;
  const toggle = () => app.update({ caption: !caption });
  render(
    hasMore
      ? html`<button title="About this pattern" aria-expanded=${caption} @click=${toggle}>${name}${icon("info")}</button>`
      : name,
    element("name"),
  );
  const rule = app.status?.rule ?? LIFE;
  const preset = app.settings.presets.find(([, presetRule]) => presetRule === rule)?.[0];
  const showRule = () => app.update({ drawer: "board" });
  const chip = app.may("edit")
    ? html`<button title="This is not Life's rule" @click=${showRule}>Rule: ${preset ?? rule}</button>`
    : html`<span>Rule: ${preset ?? rule}</span>`;
  render(rule === LIFE ? nothing : chip, element("other-rule"));
  render(
    about?.tour
      ? tourCard(app, about.tour)
      : hasMore && caption
        ? html`
        <section class="island" aria-label="About this pattern">
          <div class="prose" tabindex="0">
            <h2>${about.name || "Untitled"} <span class="credit">${about.author}</span></h2>
            ${about.warnings.map(caveat)}
            <p class="comments">${about.comments.join("\n").trim()}</p>
          </div>
          <button class="square" aria-label="Hide this note" @click=${toggle}>${icon("x")}</button>
        </section>`
        : nothing,
    element("caption"),
  );
}
