// A menu that unfolds from a button, and folds up again on Escape or a press anywhere else.
import { html, icon } from "./dom.js";

/** @typedef {{state: Menus, update: (changes: Menus) => void}} Needs */
/** @typedef {Pick<import("../state.js").State, "menu">} Menus */

/**
 * @param {Needs} app
 * @param {NonNullable<Needs["state"]["menu"]>} name
 * @param {{label: string, icon: string, classes?: string}} opener
 * @param {unknown} contents A click on them folds the menu, unless it is inside an element of the class "stays".
 */
export function menu(app, name, opener, contents) {
  const isOpen = app.state.menu === name;
  /** @param {MouseEvent} event */
  const fold = ({ target }) => /** @type {Element} */ (target).closest(".stays") || app.update({ menu: null });
  /** The focus must not be left on a button that has been hidden. @param {KeyboardEvent} event */
  const refocus = ({ key, currentTarget }) =>
    key === "Escape" &&
    /** @type {HTMLElement} */ (/** @type {Element} */ (currentTarget).previousElementSibling).focus();
  return html`
    <div class="menu ${name}">
      <button class="square ${opener.classes ?? ""}" aria-label=${opener.label} title=${opener.label} aria-expanded=${isOpen}
        @click=${() => app.update({ menu: isOpen ? null : name })}>${icon(opener.icon)}</button>
      <div class="island" ?hidden=${!isOpen} @click=${fold} @keydown=${refocus}>${contents}</div>
    </div>`;
}

/** @param {Needs} app */
export function listenForFolding(app) {
  for (const type of ["pointerdown", "focusin"]) {
    addEventListener(type, ({ target }) => {
      const { menu } = app.state;
      if (menu && !(target instanceof Element && target.closest(`.menu.${menu}`))) app.update({ menu: null });
    });
  }
}
