import assert from "node:assert/strict";
import { test } from "node:test";
import { EditedLesson } from "../../static/lessons/writing/edited-lesson.js";
import { offline, seeded, studentOf } from "./support.js";

function editing(context) {
  const { server, wait } = studentOf(context);
  server.answerPost = ({ revision }) => Response.json({ revision: revision + 1, problems: [] });
  const lesson = { title: "Gliders", step: ["a", "b", "c"].map((title) => ({ kind: "show", title })) };
  return { edited: new EditedLesson({ id: "id", revision: 1, lesson, problems: [] }, 0), server, wait };
}

const titles = (edited) => edited.steps.map(({ title }) => title).join(" ");

test("Undo and Redo go back and forth through every edit, and the last version is saved", async (context) => {
  const [{ edited, server, wait }, random] = [editing(context), seeded(1)];
  const versions = [edited.lesson];
  for (let count = 0; count < 100; count++) {
    edited.open(random(0, edited.steps.length - 1));
    const edits = [
      () => edited.insert({ kind: "ask", title: `new${count}` }, random(0, edited.steps.length)),
      () => edited.editStep({ text: `text ${count}` }),
      () => edited.move(random(0, edited.steps.length - 1)),
      () => edited.remove(),
    ];
    edits[random(0, edited.steps.length > 1 ? 3 : 2)]();
    versions.push(edited.lesson);
  }
  for (const version of versions.slice(0, -1).reverse()) {
    edited.undo();
    assert.equal(edited.lesson, version);
  }
  assert.equal(edited.canUndo, false);
  for (const version of versions.slice(1)) {
    edited.redo();
    assert.equal(edited.lesson, version);
  }
  await wait(0);
  assert.deepEqual([server.posted.at(-1).lesson, edited.saver.isSaved], [versions.at(-1), true]);
});

test("typing in one field is one step of Undo, and one save", async (context) => {
  const { edited, server, wait } = editing(context);
  for (const title of ["x", "xy", "xyz"]) edited.editStep({ title }, "title");
  await wait(300);
  assert.deepEqual([titles(edited), server.posted.length], ["xyz b c", 1]);
  edited.undo();
  assert.deepEqual([titles(edited), edited.canUndo], ["a b c", false]);
});

test("a deleted step comes back in its place, without undoing what was typed since", (context) => {
  const { edited } = editing(context);
  edited.open(1);
  edited.remove();
  edited.edit({ title: "Renamed" });
  edited.bringBack();
  assert.deepEqual([titles(edited), edited.at, edited.lesson.title], ["a b c", 1, "Renamed"]);
});

test("a kind's fields are not saved with another kind, and come back with their own", async (context) => {
  const { edited, server, wait } = editing(context);
  const keys = ["kind", "plays", "choices"];
  edited.editStep({ plays: true });
  edited.switchStep({ from: "show", to: "ask", keys }, { kind: "ask", choices: ["", ""] });
  await wait(0);
  assert.deepEqual(server.posted.at(-1).lesson.step[0], { kind: "ask", title: "a", choices: ["", ""] });
  edited.switchStep({ from: "ask", to: "show", keys }, { kind: "show" });
  assert.deepEqual([edited.step.plays, edited.step.choices], [true, undefined]);
});

test("a save that got no answer is sent again before a newer one", async (context) => {
  const { edited, server, wait } = editing(context);
  const { answerPost } = server;
  server.answerPost = offline;
  edited.edit({ title: "First" });
  await wait(0);
  assert.ok(edited.saver.failure);
  server.answerPost = answerPost;
  edited.edit({ title: "Second" });
  await wait(0);
  const sent = server.posted.map(({ revision, lesson }) => `${revision} ${lesson.title}`);
  assert.deepEqual([sent, edited.saver.failure], [["1 First", "1 First", "2 Second"], ""]);
});

test("saving stops when another tab has saved since", async (context) => {
  const { edited, server, wait } = editing(context);
  server.answerPost = () => Response.json({ error: "It has changed." }, { status: 409 });
  edited.edit({ title: "Mine" });
  for (let round = 0; round < 3; round++) await wait(2000);
  assert.deepEqual([edited.saver.isBehind, await edited.saver.flush(), server.posted.length], [true, false, 1]);
});
