// Sentences and numbers in the page's language.
import assert from "node:assert/strict";
import { test } from "node:test";

/** The module as a page in this language has it. */
async function wordsIn(lang, catalogue) {
  Object.assign(globalThis, { document: { documentElement: { lang } }, catalogue });
  return import(`../../static/words.js?${lang}`);
}

test("numbers are read as each language writes them, and never misread", async () => {
  const typed = ["1,000", "1.000", "1 000", "3,5", "3.5", "１２", "1.000,5", "1,00", "", "1e3", "-1"];
  const N = Number.NaN;
  const expected = {
    en: [1000, 1, 1000, N, 3.5, 12, N, N, N, N, N],
    "zh-Hans": [1000, 1, 1000, N, 3.5, 12, N, N, N, N, N],
    es: [1, 1000, 1000, 3.5, 3.5, 12, 1000.5, 1, N, N, N],
    fr: [1, 1, 1000, 3.5, 3.5, 12, N, 1, N, N, N],
  };
  for (const [lang, numbers] of Object.entries(expected)) {
    const { readNumber, formatCount } = await wordsIn(lang);
    assert.deepEqual(typed.map(readNumber), numbers, lang);
    assert.equal(readNumber(formatCount(1234567)), 1234567, lang);
  }
});

test("a plural takes the catalogue's form, however large the count, and values stay as they are", async () => {
  const forms = Array.from({ length: 200 }, (_, count) => (count % 10 === 1 && count % 100 !== 11 ? 0 : 1));
  const sentences = { "{count} cell": ["{count} one", "{count} many"], "key|Space": "Bar", "Hi {name}": "{name}!" };
  const { say, sayIn, sayCount } = await wordsIn("lv", { sentences, forms });
  const counted = [1, 11, 21, 10n ** 30n + 21n].map((count) => sayCount("{count} cell", "{count} cells", count));
  assert.deepEqual(
    counted.map((text) => text.match(/[a-z]+/)[0]),
    ["one", "many", "one", "one"],
  );
  assert.deepEqual([sayIn("key", "Space"), say("Space")], ["Bar", "Space"]);
  assert.equal(say("Hi {name}", { name: "{name} $& <b>" }), "{name} $& <b>!");
  assert.equal(sayCount("{count} row", "{count} rows", 2), "2 rows");
});

test("names are in the language's order", async () => {
  const sorted = async (lang, names) => names.sort((await wordsIn(lang)).compareNames).join(" ");
  assert.equal(await sorted("fr", ["Zoé", "Émile", "eva", "Fanny"]), "Émile eva Fanny Zoé");
  assert.equal(await sorted("es", ["Ñandú", "Nuria", "Olga"]), "Nuria Ñandú Olga");
  assert.equal(await sorted("zh-Hans", ["张", "王", "李", "陈"]), "陈 李 王 张");
});
