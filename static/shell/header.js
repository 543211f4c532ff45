// Along the top: the board's name and the menu; and under them, the pattern's caption.
import { guestsHere } from "../class/people.js";
import { ACTIONS } from "../input/actions.js";
import { perform } from "../input/floating.js";
import { flush } from "../signals.js";
import { IS_BROWSERS_OWN, say } from "../words.js";
import { button, buttons } from "./button.js";
import { caveat, element, html, icon, nothing, render } from "./dom.js";
import { isPhone } from "./layout.js";
import { menu } from "./menu.js";
import { presetOf } from "./presets.js";

/** @import { App } from "../app.js" */

const LONGEST_RULE = 20;
const LIFE = "B3/S23";

/** The menu, and a guest's own name. @param {App} app */
export function renderMenu(app) {
  const { seat, people } = app.state;
  const isGuest = seat?.name && !app.may("host");
  render(
    isGuest
      ? html`<span title=${say("Your name here")}>${icon("user")}<span class="name">${seat.name}</span></span>`
      : nothing,
    element("who"),
  );
  const { patterns, board, learn, themes, share, boards, about, history, projector, language, help } = ACTIONS;
  const folded = html`
    ${buttons(app, "narrow-only", board, ACTIONS.export)}${button(app, share, "phone-only")}
    ${buttons(app, "", boards)}${people?.guests.length ? nothing : button(app, ACTIONS.results)}
    ${buttons(app, "", about, history, projector, language, help)}`;
  render(
    html`
      ${buttons(app, "worded", patterns, learn)}${button(app, themes)}${button(app, board, "wide-only")}
      ${people?.guests.length ? html`<span class="counted">${button(app, ACTIONS.class)}<b aria-hidden="true">${guestsHere(people)}</b></span>` : nothing}
      ${button(app, ACTIONS.export, "square wide-only")}
      ${!app.hasRight("run") ? button(app, language, "square") : IS_BROWSERS_OWN ? nothing : button(app, language, "square wide-only")}
      ${app.hasRight("run") ? menu(app, "more", { label: say("More"), icon: "ellipsis" }, folded) : button(app, help, "square")}
      ${button(app, share, "share not-on-phone")}`,
    element("menu"),
  );
}

/** @param {App} app */
export function renderCaption(app) {
  const { about, caption } = app.state;
  // A guest always gets the note if the board has a title, since a phone's header has no room for that beside their name.
  const hasMore =
    about && (about.author || about.comments.length || about.warnings.length || (about.title && !app.may("edit")));
  const title = about?.title || about?.name;
  document.title = title ? `${title} · Lifeboard` : "Lifeboard";
  const name = html`<span class="name">${title || (hasMore || app.may("edit") ? say("Untitled") : "")}</span>`;
  const toggle = () => app.update({ caption: !caption });
  // Whoever presses the name types next. Outside a field, those keys would be taken for shortcuts.
  const rename = () => {
    ACTIONS.about.run(app);
    flush();
    const field = /** @type {HTMLInputElement | null} */ (document.getElementById("about-name"));
    field?.focus();
    field?.select();
  };
  render(
    hasMore
      ? html`<button title=${say("About this pattern")} aria-expanded=${caption} @click=${toggle}>${name}${icon("info")}</button>`
      : about && app.may("edit")
        ? html`<button title=${say("Name and notes")} @click=${rename}>${name}</button>`
        : name,
    element("name"),
  );
  const rule = app.status?.rule ?? LIFE;
  const preset = presetOf(app.settings, rule)?.name;
  const shortened = rule.length > LONGEST_RULE ? `${rule.slice(0, LONGEST_RULE - 1)}…` : rule;
  const label = say("Rule: {rule}", { rule: (/^W\d+$/.test(rule) ? rule : preset) ?? shortened });
  const showRule = () => app.update({ drawer: "board" });
  const chip = app.may("edit")
    ? html`<button title=${say("This is not Life's rule")} @click=${showRule}>${label}</button>`
    : html`<span>${label}</span>`;
  render(rule === LIFE ? nothing : chip, element("other-rule"));
  // On a phone the rule's chip moves from the header to above the notes, unless a lesson's card is there.
  const isInNotes = isPhone() && !app.state.run;
  if (isInNotes !== element("notes").contains(element("other-rule"))) {
    if (isInNotes) element("notes").prepend(element("other-rule"));
    else element("name").after(element("other-rule"));
  }
  render(
    hasMore && caption
      ? html`
        <section class="island" aria-label=${say("About this pattern")}>
          <div class="prose" tabindex="0">
            <h2>${about.name || say("Untitled")} <span class="credit">${about.author}</span></h2>
            ${about.warnings.map(caveat)}
            <p class="comments">${about.comments.join("\n").trim()}</p>
          </div>
          ${app.may("edit") ? html`<button class="square" aria-label=${say("Edit this note")} title=${say("Edit this note")} @click=${() => app.update({ caption: false, drawer: "about" })}>${icon("pencil")}</button>` : nothing}
          <button class="square" aria-label=${say("Hide this note")} @click=${toggle}>${icon("x")}</button>
        </section>`
      : nothing,
    element("caption"),
  );
}

/** The generation counter opens the History drawer, for those who may use that. @param {import("../app.js").App} app */
export function renderHistoryOpener(app) {
  const counter = /** @type {HTMLElement} */ (element("generation").parentElement);
  const mayOpen = app.may(ACTIONS.history.needs);
  counter.classList.toggle("opens", mayOpen);
  counter.title = mayOpen ? say("Show the population chart (I)") : "";
  counter.onclick = mayOpen ? () => perform(app, ACTIONS.history) : null;
}
