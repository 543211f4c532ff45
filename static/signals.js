// How the page follows its state. State is held in signals, and a function that reads some of them is run again after
// one of those changes. Such reruns wait for a microtask, so that several changes make one render, and they go in the
// order in which the functions were registered, so that a part can measure what an earlier part has rendered.
import { computed, effect, Signal, signal, untracked } from "./vendor/signals-core/signals-core.js";
import { say } from "./words.js";

export { Signal, signal, untracked };

const MOST_RUNS_IN_A_FLUSH = 2000;

/** @type {{run: () => unknown, isDue: boolean}[]} */
const watchers = [];
/** @type {(() => void)[]} */
const afterFlush = [];
let isFlushing = false;

/**
 * Back some of an object's fields with signals. They are still read and assigned as plain fields.
 * @template {object} Target
 * @param {Target} target
 * @param {(keyof Target)[]} keys By default, all of its fields.
 */
export function observe(target, keys = /** @type {(keyof Target)[]} */ (Object.keys(target))) {
  for (const key of keys) {
    const field = signal(target[key]);
    Object.defineProperty(target, key, {
      get: () => field.value,
      set(value) {
        field.value = value;
      },
    });
  }
  return target;
}

/** Takes the place of a signal for something that is changed in place, or is kept by the browser. */
export class Trigger {
  #count = signal(0);

  /** Have the function that is being tracked run again after the next `notify`. */
  depend() {
    return this.#count.value;
  }

  notify() {
    this.#count.value = this.#count.peek() + 1;
  }
}

/**
 * The result of `read`. The caller is run again only if that result changes, and not for every signal that `read` reads.
 * @template Value
 * @param {() => Value} read
 */
export const derived = (read) => computed(read).value;

/**
 * Run a function now, and call `onStale` once, when a signal that it read changes. Returns a function that cancels this.
 * @param {() => unknown} run
 * @param {() => void} onStale
 */
export function track(run, onStale) {
  let hasRun = false;
  return effect(() => {
    if (hasRun) return onStale();
    hasRun = true;
    try {
      run();
    } catch (error) {
      reportError(error); // An effect that throws is disposed of, and its part of the page would never recover.
    }
  });
}

/** Run a function in the next flush, and again whenever a signal that it read has changed. @param {() => unknown} run */
export function watch(run) {
  watchers.push({ run, isDue: true });
  queueMicrotask(flush);
}

/** @param {() => void} run Called after each flush that has run a watcher. */
export const afterEachFlush = (run) => afterFlush.push(run);

/** Run the watchers that are due, without waiting. Call this before focusing or measuring what a change will render. */
export function flush() {
  if (isFlushing) return;
  isFlushing = true;
  let runs = 0;
  for (; runs < MOST_RUNS_IN_A_FLUSH; runs++) {
    const watcher = watchers.find(({ isDue }) => isDue);
    if (!watcher) break;
    watcher.isDue = false;
    track(watcher.run, () => {
      watcher.isDue = true;
      if (!isFlushing) queueMicrotask(flush);
    });
  }
  isFlushing = false;
  if (runs === MOST_RUNS_IN_A_FLUSH) throw new Error(say("A watcher keeps changing a signal that it reads."));
  if (runs) for (const run of afterFlush) run();
}
