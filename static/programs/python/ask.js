// Asks a worker for one thing at a time, and never waits for ever.
import { say } from "../../words.js";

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
      if (seconds >= mostSeconds)
        reject(new NoAnswerError(say("There was no answer in {most_seconds} seconds.", { most_seconds: mostSeconds })));
    }, TICK_SECONDS * 1000);
    worker.onmessage = ({ data }) => {
      if (data.wasRefusedMemory)
        reject(new BrowserError(say("This browser is out of memory. Close some tabs, and try again.")));
      else if (data.error) reject(new Error(data.error));
      else resolve(data.reply);
    };
    worker.onerror = worker.onmessageerror = (/** @type {Event} */ event) => {
      event.preventDefault();
      reject(new Error(say("The worker failed.")));
    };
    worker.postMessage(message);
  }).finally(() => clearInterval(timer));
}
