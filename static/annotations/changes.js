// The board's labels and arrows, with this page's changes shown at once.
//
// A change waits while the connection is down, and is sent again if it goes unanswered. A repeat does no harm.
import { signal } from "../signals.js";
import { annotationOf, isSame, shapeOf } from "./shapes.js";

/** @import { Signal } from "../signals.js" */
/** @import { Shape } from "./shapes.js" */
/** @typedef {Pick<import("../app.js").App, "messages" | "state" | "submit">} Needs */

/** @typedef {{old: Shape | null, shape: Shape | null, placement: number | undefined}} Change */

export class Changes {
  #app;
  /** The changes that no frame includes yet. @type {Signal<{change: Change, isSent: boolean}[]>} */
  #pending = signal([]);
  #onRefused;

  /**
   * @param {Needs} app
   * @param {(change: Change) => void} onRefused
   */
  constructor(app, onRefused) {
    this.#app = app;
    this.#onRefused = onRefused;
    addEventListener("beforeunload", (event) => this.#pending.value.length && event.preventDefault());
  }

  get shapes() {
    const confirmed = this.#app.state.about?.annotations.map(shapeOf) ?? [];
    return this.#pending.value.reduce((shapes, { change }) => withChange(shapes, change), confirmed);
  }

  /** @param {Change} change */
  add(change) {
    this.#pending.value = [...this.#pending.value, { change, isSent: false }];
    this.send();
  }

  send() {
    const app = this.#app;
    for (const entry of this.#pending.value) {
      if (!app.state.connected || entry.isSent) continue;
      const { old, shape, placement } = entry.change;
      entry.isSent = true;
      app
        .submit({ type: "annotate", old: old && annotationOf(old), new: shape && annotationOf(shape), placement })
        .then(({ dropped, error }) => {
          entry.isSent = false;
          if (dropped) return;
          this.#pending.value = this.#pending.value.filter((other) => other !== entry);
          if (!error) return;
          app.messages.warn(error);
          this.#onRefused(entry.change);
        });
    }
  }
}

/** @type {(shapes: Shape[], change: Change) => Shape[]} */
export const withChange = (shapes, { old, shape }) => [
  ...shapes.filter((one) => !isSame(one, old) && !isSame(one, shape)),
  ...(shape ? [shape] : []),
];
