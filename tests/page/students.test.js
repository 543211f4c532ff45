import assert from "node:assert/strict";
import { test } from "node:test";
import { helpersAmong, studentsOf } from "../../static/programs/students.js";

/** Each student's name and how many files are theirs. */
function students(texts) {
  const files = Object.entries(texts).map(([path, text]) => ({ path, text, addition: 1 }));
  return studentsOf(helpersAmong(files)).map(([name, own]) => `${name}: ${own.length}`);
}

test("a program and its helpers are one student's, but programs that share a helper are not", () => {
  assert.deepEqual(students({ "a.zip/main.py": "from kit import rules", "a.zip/kit/rules.py": "" }), ["a: 2"]);
  const sharing = { "c.zip/a.py": "import rules", "c.zip/b.py": "import os, rules as r", "c.zip/rules.py": "" };
  assert.deepEqual(students(sharing), ["a: 1", "b: 1", "rules: 1"]);
});

test("files that only look like Canvas's are not taken for one student's", () => {
  assert.deepEqual(students({ "name_101_2030_a.py": "", "name_101_2031_b.py": "" }), ["name: 2"]);
  assert.deepEqual(students({ "cs_101_2030_a.py": "", "cs_101_2030_b.py": "" }), [
    "cs_101_2030_a: 1",
    "cs_101_2030_b: 1",
  ]);
});
