// A gallery: every drawing at once, each of which plays, and opens on the page's board when it is pressed.

import { colourOf } from "../board/state-colours.js";
import { element, html, iconButton, nothing, render } from "../shell/dom.js";
import { signal, watch } from "../signals.js";
import { say } from "../words.js";
import { Universe } from "./universe.js";

/** @import { Page } from "./page.js" */

const [WIDTH, HEIGHT] = [480, 360];
const LARGEST_CELL = 30;
const [STEP_MS, CALM_STEP_MS] = [200, 360];

export class Gallery {
  #page;
  #drawings;
  #timer = signal(0);

  /** @param {Page} page */
  constructor(page) {
    const { boards, rules } = page.contents;
    this.#page = page;
    this.#drawings = boards.map((board) => {
      const universe = new Universe(board, rules[board.rule]);
      const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
      return { board, universe, canvas, start: universe.snapshot(), bounds: universe.bounds ?? [0, 0, 1, 1] };
    });
    watch(() => this.#render());
    addEventListener("appearancechange", () => this.#paintAll());
    addEventListener("beforeprint", () => this.#reset());
    if (location.hash === "#print") setTimeout(print, 200);
  }

  menu() {
    const goBack = () => {
      this.#page.player.pause();
      this.#page.update({ showsGallery: true });
    };
    return iconButton("outlined worded", "layout-grid", say("Gallery"), goBack);
  }

  #render() {
    const [page, isPlaying] = [this.#page, Boolean(this.#timer.value)];
    element("gallery").hidden = !page.state.showsGallery;
    document.body.classList.toggle("with-gallery", page.state.showsGallery);
    /** @param {number} index */
    const open = (index) => {
      this.#pause();
      page.update({ showsGallery: false });
      page.open(index);
    };
    const tiles = this.#drawings.map(
      ({ board, canvas }, at) =>
        html`<button class="island" @click=${() => open(at)}>${canvas}<span class="name">${board.name}</span></button>`,
    );
    render(
      html`
        <header>
          <h1>${page.contents.title}</h1>
          <div class="row">
            ${iconButton("outlined", "printer", say("Print"), () => print())}
            ${iconButton("outlined", "rotate-ccw", say("Reset"), () => this.#reset())}
            ${isPlaying ? iconButton("primary", "pause", say("Pause"), () => this.#pause()) : iconButton("primary", "play", say("Play all"), () => this.#play())}
          </div>
        </header>
        ${page.contents.note ? html`<p class="note">${page.contents.note}</p>` : nothing}
        <div class="drawings">${tiles}</div>`,
      element("gallery"),
    );
    this.#paintAll();
  }

  #play() {
    const advance = () => {
      for (const { universe } of this.#drawings) universe.step();
      this.#paintAll();
    };
    this.#timer.value = setInterval(advance, this.#page.player.isCalm ? CALM_STEP_MS : STEP_MS);
  }

  #pause() {
    clearInterval(this.#timer.value);
    this.#timer.value = 0;
  }

  #reset() {
    this.#pause();
    for (const { universe, start } of this.#drawings) universe.restore(start);
    this.#paintAll();
  }

  /** Each is framed on its drawing, with room around it to grow into. */
  #paintAll() {
    const ink = getComputedStyle(document.body).getPropertyValue("--cell");
    for (const { board, universe, canvas, bounds } of this.#drawings) {
      const [[x, y, width, height], context] = [
        bounds,
        /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")),
      ];
      const fitting = Math.min(LARGEST_CELL, WIDTH / (1.2 * width + 4), HEIGHT / (1.2 * height + 4));
      const pitch = fitting > 3 ? Math.floor(fitting) : fitting;
      const [left, top] = [WIDTH / 2 - (x + width / 2) * pitch, HEIGHT / 2 - (y + height / 2) * pitch].map(Math.round);
      const colours = this.#page.contents.rules[board.rule].named_states.map(colourOf);
      const side = pitch > 8 ? pitch - 2 : Math.max(pitch, 1);
      context.clearRect(0, 0, WIDTH, HEIGHT);
      universe.eachCell((x, y, state) => {
        context.fillStyle = colours[state - 1] ?? ink;
        context.fillRect(left + x * pitch, top + y * pitch, side, side);
      });
    }
  }
}
