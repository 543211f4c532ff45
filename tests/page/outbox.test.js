import assert from "node:assert/strict";
import { test } from "node:test";
import { offline, runAt, seeded, settled, studentOf } from "./support.js";

const PAINT = { type: "paint", x: "0", y: "0", cells: [[0, 0]], alive: true };

test("work arrives in order, and is forgotten once it is saved, whatever requests and answers are lost", async (context) => {
  const { outbox, server, storage, shown, wait } = studentOf(context);
  const [random, saved] = [seeded(1), []];
  server.answerPost = ({ text, serial }) => {
    if (!random(0, 3)) offline();
    if (serial[1] >= saved.length) saved.push(text);
    return random(0, 3) ? Response.json({ is_saved: true }) : offline();
  };
  const texts = Array.from({ length: 40 }, (_, at) => `answer ${at}`);
  for (const text of texts) {
    outbox.post("/work", { text });
    await wait(random(0, 3000));
  }
  for (let round = 0; round < 40; round++) await wait(2000);
  assert.deepEqual(saved, texts);
  assert.ok(server.posted.length > texts.length);
  assert.deepEqual([Object.keys(storage), outbox.isBehind, shown.size], [[], false, 0]);
});

test("of the drafts that are typed in a burst, only the last is sent", async (context) => {
  const { outbox, server, wait } = studentOf(context);
  for (const text of ["g", "gl", "glider"]) outbox.post("/work", { text }, { key: "draft", afterMs: 400 });
  await wait(400);
  assert.deepEqual(
    server.posted.map(({ text }) => text),
    ["glider"],
  );
});

test("work that could not be sent says so, and is sent by the next page with its old serial number", async (context) => {
  const { outbox, openPage, server, storage, shown } = studentOf(context);
  server.answerPost = offline;
  outbox.post("/work", { text: "kept" });
  await settled();
  assert.ok(outbox.isBehind && !outbox.hasUnstoredWork);
  assert.match(shown.get("outbox"), /when the connection is back/);
  server.answerPost = () => Response.json({ is_saved: true });
  openPage().resume();
  await settled();
  assert.deepEqual(server.posted, [server.posted[0], server.posted[0]]);
  assert.deepEqual(Object.keys(storage), []);
});

test("work that the server cannot store is kept and sent again", async (context) => {
  const { outbox, server, shown, wait } = studentOf(context);
  server.answerPost = () => Response.json({ is_saved: server.posted.length > 1 });
  await outbox.post("/work", { text: "kept" });
  await settled();
  assert.match(shown.get("outbox"), /cannot store it/);
  await wait(2000);
  assert.deepEqual([server.posted.length, outbox.unsaved("/work"), shown.size], [2, [], 0]);
});

test("a refusal is final, and a busy server's is not", async (context) => {
  const { outbox, server, shown, wait } = studentOf(context);
  server.answerPost = () => Response.json({ error: "No." }, { status: server.posted.length > 1 ? 400 : 429 });
  const receipt = outbox.post("/work", { text: "late" });
  for (let round = 0; round < 3; round++) await wait(2000);
  assert.deepEqual([(await receipt).refusal, shown.get("toast"), server.posted.length], ["No.", "No.", 2]);
});

test("a stroke waits for the connection, and then goes over the socket", async (context) => {
  const { outbox, server, state } = studentOf(context);
  state.connected = false;
  const wasDrawn = outbox.send(PAINT);
  await settled();
  assert.deepEqual(server.strokes, []);
  state.connected = true;
  outbox.resume();
  assert.deepEqual([await wasDrawn, server.strokes.length, server.posted], [true, 1, []]);
});

test("a stroke is posted to its own step if the class has moved on", async (context) => {
  const { outbox, server, state } = studentOf(context);
  state.connected = false;
  const wasDrawn = outbox.send(PAINT);
  await settled();
  Object.assign(state, { connected: true, run: runAt(1) });
  outbox.resume();
  assert.ok(await wasDrawn);
  assert.deepEqual([server.strokes, server.posted[0].step, server.posted[0].stroke.cells], [[], 0, PAINT.cells]);
});

test("outside a lesson, a waiting stroke would be lost by a reload, and a refused one is not sent again", async (context) => {
  const { outbox, server, state, shown } = studentOf(context);
  Object.assign(state, { run: null, seat: { whose: null, rights: ["draw"] } });
  server.answerStroke = () => ({ error: "Drawing is off." });
  const wasDrawn = outbox.send(PAINT);
  assert.ok(outbox.hasUnstoredWork);
  assert.deepEqual([await wasDrawn, shown.get("toast"), outbox.hasUnstoredWork], [false, "Drawing is off.", false]);
});
