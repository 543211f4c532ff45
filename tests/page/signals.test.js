import assert from "node:assert/strict";
import { test } from "node:test";
import { ExpectedStatus } from "../../static/net/expected-status.js";
import { derived, flush, observe, watch } from "../../static/signals.js";
import { settled } from "./support.js";

test("several changes make one run of each watcher that read them, in the order of registering", async () => {
  const [state, runs] = [observe({ x: 1, y: 1, z: 1 }), []];
  watch(() => runs.push(`y ${state.y}`));
  watch(() => runs.push(`sum ${state.x + state.y}`));
  watch(() => runs.push(`z ${state.z}`));
  watch(() => runs.push(`positive ${derived(() => state.x > 0)}`));
  flush();
  runs.length = 0;
  Object.assign(state, { x: 2, y: 3, z: 1 });
  await settled();
  assert.deepEqual(runs, ["y 3", "sum 5"]);
});

test("a watcher that throws is reported, and runs again after the next change", () => {
  const [state, errors, seen] = [observe({ value: null }), [], []];
  globalThis.reportError = (error) => errors.push(error);
  watch(() => seen.push(state.value.length));
  flush();
  state.value = "four";
  flush();
  assert.deepEqual([errors.length, seen], [1, [4]]);
});

test("a frame runs only the watchers of the fields that it changes", () => {
  const [status, runs] = [new ExpectedStatus(), []];
  for (const field of ["generation", "size"]) watch(() => runs.push(String(status.current?.[field])));
  for (const revision of [1, 2, 3]) {
    status.confirm({ revision, generation: `${revision}`, size: [30, 20] });
    flush();
  }
  assert.deepEqual(runs, ["1", "30,20", "2", "3"]);
});

test("a command's expected result is shown until its frame comes, or it is refused", async () => {
  const status = new ExpectedStatus();
  status.confirm({ revision: 1, speed: 10 });
  const done = status.expect({ speed: 30 }, Promise.resolve({ revision: 3 }));
  await settled();
  status.confirm({ revision: 2, speed: 10 });
  assert.equal(status.current.speed, 30);
  status.confirm({ revision: 3, speed: 20 });
  await done;
  await status.expect({ speed: 60 }, Promise.resolve({ error: "No." }));
  assert.equal(status.current.speed, 20);
});
