// Python in the browser. Each run of a program gets a new worker, so that no program can affect another.
import { request } from "../../net/api.js";

/**
 * @import { CallResult, Failure } from "../../net/protocol.js"
 * @typedef {Record<keyof typeof FILES, Blob>} Files
 * @typedef {{module: WebAssembly.Module, snapshot: Uint8Array}} Started
 * @typedef {(number | string)[][]} Cells
 * @typedef {{line: number, variables: Record<string, string>, rows: Cells | null, read: number[][], wrote: number[][]}} Line
 * @typedef {{steps: Line[], failure: Failure | null, is_whole: boolean}} ProgramTrace
 * @typedef {{load: null, call: CallResult, measure: CallResult, trace: ProgramTrace}} Methods What the harness answers.
 * @typedef {{method: keyof Methods, inputs: (string | Cells)[]}} Job
 */
/**
 * @template Value
 * @typedef {{values: Value[], failure: Failure | null, printed: string}} Reply `printed` is of loading and the last call.
 */

const FILES = {
  loader: "../../vendor/pyodide/pyodide.mjs",
  runtime: "../../vendor/pyodide/pyodide.asm.mjs",
  wasm: "../../vendor/pyodide/pyodide.asm.wasm",
  library: "../../vendor/pyodide/python_stdlib.zip",
  lock: "../../vendor/pyodide/pyodide-lock.json",
  harness: "harness.py",
};
/** A worker interrupts its own program sooner than this, if it can. */
const MOST_REQUEST_MS = 15_000;
export const TOO_OLD = "This browser is too old to run Python. Update it, or use another one.";

/** @type {Promise<{files: Files, started: Started}> | null} */
let starting = null;
/** A worker that is started ahead of its use. @type {Promise<Worker> | null} */
let spare = null;

/** Download and start Python, once. After a failure, the next call tries again. */
export function startPython() {
  starting ??= download()
    .then(async (files) => {
      const [worker, started] = await startWorker({ files }).catch((error) => {
        throw new Error(`${TOO_OLD} (${error.message})`);
      });
      worker.terminate();
      return { files, started };
    })
    .catch((error) => {
      starting = null;
      throw error;
    });
  return starting;
}

export class RunningProgram {
  #source;
  #worker;
  /** @type {Promise<Reply<null>> | null} */
  #loading = null;

  /** Stop it when it is no longer needed. @param {string} source */
  constructor(source) {
    this.#source = source;
    this.#worker = spare?.catch(newWorker) ?? newWorker();
    spare = newWorker();
    spare.catch(() => {});
  }

  /**
   * @template {"call" | "measure" | "trace"} Method
   * @param {Method} method
   * @param {Cells[]} boards
   * @returns {Promise<Reply<Methods[Method]> & {has_loaded: boolean}>}
   */
  async run(method, boards) {
    this.#loading ??= this.#ask({ method: "load", inputs: [this.#source] });
    const { failure, printed } = await this.#loading;
    if (failure) return { values: [], failure, printed, has_loaded: false };
    return { ...(await this.#ask({ method, inputs: boards })), has_loaded: true };
  }

  stop() {
    this.#worker.then(
      (worker) => worker.terminate(),
      () => {},
    );
  }

  /**
   * @param {Job} message
   * @returns {Promise<Reply<any>>}
   */
  async #ask(message) {
    const worker = await this.#worker;
    let timer = 0;
    const tooLong = new Promise((resolve) => {
      timer = setTimeout(resolve, MOST_REQUEST_MS, failed(`It was stopped after ${MOST_REQUEST_MS / 1000} seconds.`));
    });
    const reply = await Promise.race([ask(worker, message).catch(() => failed("It made Python crash.")), tooLong]);
    clearTimeout(timer);
    return reply;
  }
}

/** @param {string} message */
const failed = (message) => ({ values: [], failure: { message, line: null }, printed: "" });

async function download() {
  if (typeof WebAssembly === "undefined") throw new Error(TOO_OLD);
  const entries = Object.entries(FILES).map(async ([name, path]) => {
    const response = await request(new URL(path, import.meta.url).href);
    return [name, await response.blob()];
  });
  return /** @type {Files} */ (Object.fromEntries(await Promise.all(entries)));
}

const newWorker = async () => (await startWorker(await startPython()))[0];

/**
 * @param {{files: Files, started?: Started}} message
 * @returns {Promise<[Worker, Started]>}
 */
async function startWorker(message) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  try {
    return [worker, await ask(worker, message)];
  } catch (error) {
    worker.terminate();
    throw error;
  }
}

/** @type {(worker: Worker, message: object) => Promise<any>} */
const ask = (worker, message) =>
  new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data.reply));
    worker.onerror = worker.onmessageerror = (/** @type {Event} */ event) => {
      event.preventDefault();
      reject(new Error("The worker failed."));
    };
    worker.postMessage(message);
  });
