// The timeline slider on top of the controls. It appears once there is more than one generation.

import { clamped } from "../board/rects.js";
import { signal } from "../signals.js";
import { inTurn, say } from "../words.js";
import { element, html, live, nothing, render, withTarget } from "./dom.js";

/** @import { Signal } from "../signals.js" */
/** @typedef {Pick<import("../app.js").App, "send" | "state" | "status">} Needs */

const MAX_STOPS = 1_000_000n;

export class Timeline {
  #app;
  /** Where the user has dragged to, until the board gets there. @type {Signal<bigint | null>} */
  #wanted = signal(null);

  /** @param {Needs} app */
  constructor(app) {
    this.#app = app;
  }

  render() {
    const { status, state } = this.#app;
    const [start, earliest, end] = (status?.timeline ?? ["0", "0", "0"]).map(BigInt);
    if (!status || end === start) return render(nothing, element("timeline"));
    const span = end - start;
    const stops = span < MAX_STOPS ? span : MAX_STOPS;
    const at = this.#wanted.value ?? BigInt(status.seek?.[2] ?? status.generation);
    /** @param {bigint} generation */
    const percent = (generation) => `${Math.min(100, (100 * Number(generation - start)) / Number(span))}%`;
    const scrub = withTarget(({ value }) => {
      const generation = start + (BigInt(value) * span) / stops;
      this.#goTo(clamped(generation, earliest, end));
    });
    const forgotten =
      earliest > start && say("Generations before {earliest} are forgotten, except the start.", { earliest });
    element("timeline").style.setProperty("--forgotten", percent(earliest));
    element("timeline").style.setProperty("--reached", percent(at));
    return render(
      html`<input type="range" aria-label=${say("Timeline")} min="0" max=${String(stops)} ?disabled=${!state.connected}
        .value=${live(String(((at - start) * stops) / span))} aria-valuetext=${say("Generation {generation}", { generation: at })}
        title=${inTurn(say("Generations {start} to {end}.", { start, end }), forgotten)} @input=${scrub}>`,
      element("timeline"),
    );
  }

  /**
   * Send one command at a time, because a drag passes far more generations than a large board could go to.
   * @param {bigint} generation
   */
  async #goTo(generation) {
    const isSending = this.#wanted.value !== null;
    this.#wanted.value = generation;
    if (isSending) return;
    let sent;
    while (sent !== this.#wanted.value) {
      sent = this.#wanted.value;
      await this.#app.send({ type: "goto", generation: String(sent) }, { playing: false });
    }
    this.#wanted.value = null;
  }
}
