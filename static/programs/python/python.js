// Python in the browser. Each run of a program gets a new worker, so that no program can affect another.
import { messageOf, request, UnreachableError } from "../../net/api.js";
import { inTurn, say } from "../../words.js";
import { ask, BrowserError, NoAnswerError } from "./ask.js";

/**
 * @import { Batch, Brief, CallResult, Failure, Loading } from "../../net/protocol.js"
 * @typedef {Record<keyof typeof FILES, Blob>} Files
 * @typedef {{module: WebAssembly.Module, snapshot: Uint8Array}} PythonImage
 * @typedef {(number | string)[][]} Cells
 * @typedef {{line: number, variables: Record<string, string>, rows: Cells | null, read: number[][], wrote: number[][]}} Line
 * @typedef {{steps: Line[], failure: Failure | null, is_whole: boolean}} ProgramTrace
 * @typedef {{load: Loading, trace: ProgramTrace} & Record<NonNullable<Batch["method"]>, CallResult>} Methods What the harness answers.
 * @typedef {{source: string, helpers: Record<string, string>, brief: Brief}} Program `helpers` are sources, by their modules' names.
 * @typedef {{method: keyof Methods, inputs: (Program | Cells)[]}} Job
 */
/**
 * @template Value
 * @typedef {{values: Value[], failure: Failure | null, printed: string, stoppedAfter?: number}} JobReply
 *   `printed` is what loading and the last call printed. `stoppedAfter` is in seconds, and is there if the program ran out of time.
 */

const FILES = {
  loader: "../../vendor/pyodide/pyodide.mjs",
  runtime: "../../vendor/pyodide/pyodide.asm.mjs",
  wasm: "../../vendor/pyodide/pyodide.asm.wasm",
  library: "../../vendor/pyodide/python_stdlib.zip",
  lock: "../../vendor/pyodide/pyodide-lock.json",
  harness: "harness.json",
};
const NUMPY = "../../vendor/numpy/numpy.zip";
const IMPORTS_NUMPY = /^[^#\n]*\b(import|from)\b[^#\n]*\bnumpy\b/m;
/** A job is abandoned after this long. Its worker normally interrupts the program sooner. */
const MOST_JOB_SECONDS = 15;
const MOST_START_SECONDS = 60;
const EMPTY_MODULE = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);
export const CANNOT_RUN = say(
  "This browser is too old to run Python, or has WebAssembly turned off. It needs Safari 16.4, or a recent Chrome, Edge or Firefox.",
);

/** @type {Promise<{files: Files, started: PythonImage}> | null} */
let starting = null;
/** A worker that is started ahead of its use. @type {Promise<Worker> | null} */
let spare = null;
/** @type {Blob | undefined} */
let numpy;

/** Whether this browser has what Python and its editor need. It fetches nothing. */
export function canRunPython() {
  try {
    new WebAssembly.Module(EMPTY_MODULE);
    return typeof Worker === "function" && "adoptedStyleSheets" in ShadowRoot.prototype; // That came in Safari 16.4.
  } catch {
    return false;
  }
}

/** Download and start Python, once. After a failure, the next call tries again. */
export function startPython() {
  starting ??= download()
    .then(async (files) => {
      const [worker, started] = await startWorker({ files });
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
  #program;
  #worker = takeWorker();
  /** @type {Promise<JobReply<Loading>> | null} */
  #loading = null;
  #isStopped = false;

  /** The caller must `stop` it when it is no longer needed. @param {Program} program */
  constructor(program) {
    this.#program = program;
  }

  /**
   * What the program does wrong is a `failure` in the reply. If the browser or the connection fails, this rejects.
   * A worker that crashes or falls silent may be the fault of either. The program is blamed only if that happens in a second
   * worker too, and a third then runs a harmless program.
   * @template {Exclude<keyof Methods, "load">} Method
   * @param {Method} method
   * @param {Cells[]} boards
   * @returns {Promise<JobReply<Methods[Method]> & {has_loaded: boolean, loading?: Loading}>}
   */
  async run(method, boards) {
    for (let isRepeat = false; ; isRepeat = true) {
      const worker = await this.#worker;
      if (!this.#loading) await addNumPyFor(this.#program, worker);
      let has_loaded = false;
      try {
        this.#loading ??= askJob(worker, { method: "load", inputs: [this.#program] });
        const { failure, printed, values } = await this.#loading;
        if (failure) return { values: [], failure, printed, has_loaded };
        has_loaded = true;
        return { ...(await askJob(worker, { method, inputs: boards })), has_loaded, loading: values[0] };
      } catch (error) {
        worker.terminate();
        if (error instanceof BrowserError || this.#isStopped) throw error;
        if (isRepeat) {
          await checkPythonWorks();
          const message =
            error instanceof NoAnswerError
              ? say("It was stopped after {seconds} seconds.", { seconds: MOST_JOB_SECONDS })
              : say("It made Python crash.");
          return { values: [], failure: { message, line: null }, printed: "", has_loaded };
        }
        [this.#worker, this.#loading] = [newWorker(), null];
      }
    }
  }

  stop() {
    this.#isStopped = true;
    this.#worker.then(
      (worker) => worker.terminate(),
      () => {},
    );
  }
}

/** @type {(worker: Worker, job: Job) => Promise<JobReply<any>>} */
async function askJob(worker, job) {
  const { stoppedAfter: seconds, ...reply } = await ask(worker, job, MOST_JOB_SECONDS);
  if (!seconds) return reply;
  const message = say("It was stopped after {seconds} seconds. Is there a loop that never ends?", { seconds });
  return { ...reply, failure: { message, line: reply.failure?.line ?? null } };
}

/**
 * NumPy is downloaded only for a program that imports it. A failure here is never the program's fault.
 * @param {Program} program
 * @param {Worker} worker
 */
async function addNumPyFor({ source, helpers }, worker) {
  if (![source, ...Object.values(helpers)].some((text) => IMPORTS_NUMPY.test(text))) return;
  numpy ??= await downloaded(NUMPY);
  await ask(worker, { numpy }, MOST_START_SECONDS).catch((error) => {
    throw browserError(say("Python could not load NumPy in this browser."), error);
  });
}

async function checkPythonWorks() {
  const worker = await newWorker();
  try {
    const brief = { boards: [], takes_set: false, in_place: true };
    // This program is not translated.
    await askJob(worker, { method: "load", inputs: [{ source: "def game_of_life(board): pass", helpers: {}, brief }] });
    await askJob(worker, { method: "call", inputs: [[[0]]] });
  } catch (error) {
    throw browserError(say("Python has stopped working in this browser."), error);
  } finally {
    worker.terminate();
  }
}

/** @type {(what: string, cause: unknown) => Error} */
const browserError = (what, cause) =>
  new BrowserError(inTurn(what, say("Try again, or use another one."), `(${messageOf(cause)})`));

async function download() {
  if (!canRunPython()) throw new Error(CANNOT_RUN);
  const entries = Object.entries(FILES).map(async ([name, path]) => [name, await downloaded(path)]);
  return /** @type {Files} */ (Object.fromEntries(await Promise.all(entries)));
}

/** @param {string} path */
async function downloaded(path) {
  const response = await request(new URL(path, import.meta.url).href);
  return response.blob().catch(() => Promise.reject(new UnreachableError()));
}

function takeWorker() {
  const worker = spare?.catch(newWorker) ?? newWorker();
  spare = newWorker();
  spare.catch(() => {});
  return worker;
}

const newWorker = async () => (await startWorker(await startPython()))[0];

/**
 * @param {{files: Files, started?: PythonImage}} message
 * @returns {Promise<[Worker, PythonImage]>}
 */
async function startWorker(message) {
  let worker;
  try {
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    return [worker, await ask(worker, message, MOST_START_SECONDS)];
  } catch (error) {
    worker?.terminate();
    throw browserError(say("Python could not be started in this browser."), error);
  }
}
