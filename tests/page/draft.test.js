import assert from "node:assert/strict";
import { test } from "node:test";
import { Draft } from "../../static/lessons/draft.js";
import { offline, runAt, studentOf } from "./support.js";

function drafting(context) {
  const student = studentOf(context);
  const draft = new Draft(student.state, student.outbox);
  const receive = (run) => {
    draft.follow(run);
    student.state.run = run;
  };
  receive(runAt(0, { text: "start", order: 3 }));
  return { ...student, draft, receive };
}

test("a change is sent to its step, with the order of the draft that it was made from", async (context) => {
  const { draft, server, wait } = drafting(context);
  draft.change({ marks: new Set(["1,2"]) });
  await wait(400);
  const { serial: _, ...body } = server.posted[0];
  assert.deepEqual(body, { run_id: "run", step: 0, cells: [[1, 2]], text: "start", seen: 3 });
});

test("the server's copy replaces the page's only if another device made it, and nothing is unsent", async (context) => {
  const { draft, outbox, receive, wait } = drafting(context);
  draft.change({ text: "mine" });
  receive(runAt(0, { text: "theirs", page: "other" }));
  assert.equal(draft.text, "mine");
  await wait(400);
  receive(runAt(0, { text: "min", page: outbox.name }));
  assert.equal(draft.text, "mine");
  receive(runAt(0, { text: "theirs", page: "other" }));
  assert.equal(draft.text, "theirs");
});

test("an unsent draft comes back with its step, and after a reload", async (context) => {
  const { draft, receive, server, state, openPage, wait } = drafting(context);
  server.answerPost = offline;
  draft.change({ text: "unsent" });
  await wait(400);
  receive(runAt(1));
  assert.equal(draft.text, "");
  receive(runAt(0, { text: "start" }));
  const reloaded = new Draft(state, openPage());
  reloaded.follow(state.run);
  assert.deepEqual([draft.text, reloaded.text], ["unsent", "unsent"]);
});

test("it counts as handed in only while it is what the server has saved", async (context) => {
  const { draft, receive } = drafting(context);
  const receipt = draft.handIn({ run_id: "run", step: 0 }, draft.answer);
  assert.deepEqual([draft.isOnItsWay, draft.isHandedIn], [true, false]);
  await receipt;
  receive(runAt(0, { text: "start", is_handed_in: true }));
  assert.deepEqual([draft.isOnItsWay, draft.isHandedIn], [false, true]);
  draft.change({ text: "changed" });
  assert.equal(draft.isHandedIn, false);
});

test("it cannot be changed after the reveal, while paused, or by a host who is looking at it", async (context) => {
  const { draft, state, server, wait } = drafting(context);
  const open = { ...state };
  const closings = [
    { run: runAt(0, {}, { is_revealed: true }) },
    { seat: { whose: "Ada", rights: [] } },
    { seat: { whose: "Ada", rights: ["host"] } },
  ];
  for (const closing of closings) {
    Object.assign(state, open, closing);
    draft.change({ text: "changed" });
  }
  await wait(400);
  assert.deepEqual([draft.text, server.posted], ["start", []]);
});
