// Runs one student's program, in Pyodide. It is served with a policy that allows no request at all, so the page hands
// it Pyodide's files. The first worker runs no program: it starts Python and sends back a snapshot of its memory,
// from which each later one starts in a fraction of the time.

/** @import { Files, Job, JobReply, PythonImage } from "./python.js" */

const MAX_MEMORY_BYTES = 256 * 2 ** 20;
const WASM_PAGE_BYTES = 2 ** 16;
const [CALL_MS, MS_A_CELL, INTERRUPT_AGAIN_MS] = [2000, 1, 500];
/** The time allowed for tracing, and for loading, which is slow when an import compiles part of the standard library. */
const SLOW_JOB_MS = 8000;
/** Python looks for a signal far more often than this, unless the computer is asleep or busy with something else. */
const LONGEST_GAP_MS = 250;
const SIGINT = 2;

/** @type {(request: string) => string} */
let answer;
/** @type {(zip: Blob) => Promise<void>} */
let addNumPy;
let interruptAt = Number.POSITIVE_INFINITY;
let [runMs, lookedAt] = [0, 0];
let wasRefusedMemory = false;

/** @param {MessageEvent<{files: Files, started?: PythonImage} | {numpy: Blob} | Job>} event */
self.onmessage = async ({ data }) => {
  try {
    const reply =
      "files" in data
        ? await start(data.files, data.started)
        : "numpy" in data
          ? await addNumPy(data.numpy)
          : run(data);
    if (wasRefusedMemory) throw new Error();
    postMessage({ reply });
  } catch (error) {
    report(error);
  }
};

/** @param {unknown} error */
function report(error) {
  postMessage({ error: String(error), wasRefusedMemory });
}

/**
 * @param {Files} files
 * @param {PythonImage} [started]
 * @returns {Promise<PythonImage | null>}
 */
async function start(files, started) {
  const module = started?.module ?? (await WebAssembly.compile(await files.wasm.arrayBuffer()));
  // Pyodide's loader fetches two files. The compiled module stands in for one, and the other is the standard library.
  globalThis.fetch = async () => new Response(files.library);
  WebAssembly.instantiateStreaming = async (_response, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports).catch((error) => {
      report(error); // The loader would only log it, and never finish.
      throw error;
    }),
  });
  // The loader leaves its other failures unhandled, and never finishes after those either.
  self.onunhandledrejection = (event) => {
    event.preventDefault();
    report(event.reason);
  };
  limitMemory();
  const [loader, runtime] = await Promise.all(
    [files.loader, files.runtime].map((file) => import(URL.createObjectURL(file))),
  );
  /** @type {import("pyodide").PyodideAPI} */
  const pyodide = await loader.loadPyodide({
    indexURL: "/",
    createPyodideModule: runtime.default,
    lockFileContents: await files.lock.text(),
    jsglobals: {},
    _makeSnapshot: !started,
    _loadSnapshot: started?.snapshot,
  });
  self.onunhandledrejection = null;
  if (!started) {
    pyodide.FS.mkdir("/lib/harness");
    for (const [name, source] of Object.entries(JSON.parse(await files.harness.text())))
      pyodide.FS.writeFile(`/lib/harness/${name}`, source);
    // Python is not translated.
    pyodide.runPython("import gc, sys; sys.path.append('/lib'); from harness.program import Program; sys.path.pop()");
    pyodide.runPython("gc.freeze()"); // Later collections need not look at what Python starts with.
    return { module, snapshot: pyodide.makeMemorySnapshot() };
  }
  addNumPy = async (zip) => {
    pyodide.unpackArchive(await zip.arrayBuffer(), "zip", { extractDir: pyodide.runPython("sys.path[-1]") });
    pyodide.runPython("import importlib; importlib.invalidate_caches(); import numpy; gc.freeze()");
  };
  // Python is not translated.
  answer = pyodide.runPython("Program().answer");
  pyodide.setInterruptBuffer(/** @type {Uint8Array} */ (/** @type {unknown} */ (interruptOnTime)));
  return null;
}

/** Python raises MemoryError when its memory cannot grow. */
function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    // Only Python sees this error, so it is not translated.
    if (this.buffer.byteLength + pages * WASM_PAGE_BYTES > MAX_MEMORY_BYTES) throw new RangeError("Out of memory");
    wasRefusedMemory = true; // This stays set only if `grow` throws. A later, smaller request can clear it.
    const before = grow.call(this, pages);
    wasRefusedMemory = false;
    return before;
  };
}

/** The milliseconds for which this worker has been running. Setting the clock adds nothing, and sleep next to nothing. */
function runningMs() {
  const now = performance.now();
  runMs += Math.min(now - lookedAt, LONGEST_GAP_MS);
  lookedAt = now;
  return runMs;
}

/** Python polls item 0 of this for a signal. Interrupting it, unlike ending the worker, tells which line it was at. */
const interruptOnTime = {
  get 0() {
    if (runningMs() < interruptAt) return 0;
    interruptAt = runningMs() + INTERRUPT_AGAIN_MS; // A bare `except` may swallow this one.
    return SIGINT;
  },
  set 0(_signal) {},
};

/**
 * Call a method of the harness with each input, until one fails.
 * @param {Job} job
 * @returns {JobReply<unknown>}
 */
function run({ method, inputs }) {
  const values = [];
  let printed = "";
  for (const input of inputs) {
    const isSlow = method === "load" || method === "trace";
    const cells = Array.isArray(input) ? input.length * input[0].length : 0;
    const allowedMs = isSlow ? SLOW_JOB_MS : CALL_MS + MS_A_CELL * cells;
    const deadline = runningMs() + allowedMs;
    interruptAt = deadline;
    const reply = JSON.parse(answer(JSON.stringify([method, input])));
    printed = reply.printed;
    // Loading skips a statement that is interrupted, and tracing keeps the lines that it has.
    if (interruptAt !== deadline && (!isSlow || reply.failure)) {
      return { values, printed, failure: reply.failure ?? null, stoppedAfter: Math.round(allowedMs / 1000) };
    }
    if (reply.failure) return { values, printed, failure: reply.failure };
    values.push(reply.value);
  }
  return { values, printed, failure: null };
}
