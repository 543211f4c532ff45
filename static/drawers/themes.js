// The Colours drawer: the theme, light or dark, and Reduce flashing.
import { flashingToggle, prefer, themeOf } from "../preferences.js";
import { html, icon } from "../shell/dom.js";
import { say } from "../words.js";
import { choice } from "./choice.js";

/** @typedef {Pick<import("../app.js").App, "settings" | "state" | "update">} Needs */

// A swatch is the theme's gradient under a sheet of paper, from which these cells are cut out.
const SWATCH_CELLS = [
  ".................",
  "..#...##...#..##.",
  "...#.#..#..#..##.",
  ".###..##...#.....",
  ".................",
];
const SWATCH_MASK = SWATCH_CELLS.flatMap((row, y) =>
  [...row].map((cell, x) => (cell === "#" ? `M${x + 0.05} ${y + 0.05}v.9h.9v-.9z` : "")),
).reduce((path, hole) => path + hole, "M-50-50h120v120h-120z");

export class ThemesDrawer {
  #app;

  /** @param {Needs} app */
  constructor(app) {
    this.#app = app;
  }

  template() {
    const app = this.#app;
    const chosen = themeOf(app);
    const swatches = Object.fromEntries(app.settings.themes.map(({ id, name }) => [id, html`${swatch(id)}${name}`]));
    const schemes = {
      light: html`${icon("sun")}${say("Light")}`,
      dark: html`${icon("moon")}${say("Dark")}`,
      system: html`${icon("monitor")}${say("System")}`,
    };
    return html`
      <div id="colours" class="scroll">
        ${choice(say("Theme"), swatches, chosen.id, (theme) => prefer(app, { theme }))}
        <p class="note">${app.state.about?.states.length ? say("Under this rule each state has its own colour, and a theme changes the paper.") : chosen.note}</p>
        ${choice(say("Light or dark"), schemes, app.state.scheme, (scheme) => prefer(app, { scheme }))}
        ${flashingToggle(app)}
      </div>`;
  }
}

/** @param {string} theme */
const swatch = (theme) =>
  html`<span class="swatch" data-theme=${theme}><svg viewBox="0 0 17 5" aria-hidden="true"><path d=${SWATCH_MASK}></path></svg></span>`;
