// Asks a worker for one thing at a time, and never waits for ever.

/** A wait is counted in ticks, so that a computer's sleep, however long, uses up only one. */
const TICK_SECONDS = 3;

/** The browser has failed, and the program in the worker is not to blame. */
export class BrowserError extends Error {}

export class NoAnswerError extends Error {}

/**
 * @param {Worker} worker
 * @param {object} message
 * @param {number} mostSeconds
 * @returns {Promise<any>}
 */
export function ask(worker, message, mostSeconds) {
  let [timer, seconds] = [0, 0];
  return new Promise((resolve, reject) => {
    timer = setInterval(() => {
      seconds += TICK_SECONDS;
      if (seconds >= mostSeconds) reject(new NoAnswerError(`There was no answer in ${mostSeconds} seconds.`));
    }, TICK_SECONDS * 1000);
    worker.onmessage = ({ data }) =>
      data.error ? reject(new (data.isBrowsersFault ? BrowserError : Error)(data.error)) : resolve(data.reply);
    worker.onerror = worker.onmessageerror = (/** @type {Event} */ event) => {
      event.preventDefault();
      reject(new Error("The worker failed."));
    };
    worker.postMessage(message);
  }).finally(() => clearInterval(timer));
}
