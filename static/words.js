// Puts the page's sentences, numbers, dates and lists into its language.
//
// A sentence's English is its id in the catalogues, so it must be written out in the call. Whatever varies is a named
// value, as in "{name} was removed.". A page that is not in English has been given `catalogue` by an earlier script.

/**
 * @typedef {Record<string, string | number | bigint | null | undefined>} Values A number is written as the language writes it.
 * @typedef {object} Catalogue
 * @property {Record<string, string | string[]>} sentences By English, or by "context|English". A plural has a list of forms.
 * @property {number[]} forms The plural form of each count under 200. A larger count has that of 100 plus its last two digits.
 */

const { catalogue } = /** @type {{catalogue?: Catalogue}} */ (globalThis);
const LANGUAGE = globalThis.document?.documentElement.lang ?? "en";
/** Whether the browser is set to the page's language. If it is not, its user may be unable to read the page. */
export const IS_BROWSERS_OWN = Intl.DateTimeFormat().resolvedOptions().locale.split("-")[0] === LANGUAGE.split("-")[0];
/** Dates follow the reader's region too, where that is known. */
const DATES = IS_BROWSERS_OWN ? [] : LANGUAGE;
const LISTS = LANGUAGE === "en" ? "en-GB" : LANGUAGE;
const NUMBERS = new Intl.NumberFormat(LANGUAGE, { maximumFractionDigits: 8 });

export const PLACEHOLDER = /\{([a-z_0-9]+)\}/g;

/** @param {string} english */
export const translated = (english, id = english) => String(catalogue?.sentences[id] ?? english);

/** @type {(sentence: string, values: Values) => string} */
const filled = (sentence, values) =>
  sentence.replace(PLACEHOLDER, (whole, name) => {
    const value = name in values ? values[name] : whole;
    return typeof value === "number" || typeof value === "bigint" ? NUMBERS.format(value) : (value ?? "");
  });

/** @type {(english: string, values?: Values) => string} */
export const say = (english, values = {}) => filled(translated(english), values);

/** For a word or two whose translation depends on what they are used for. @type {(context: string, english: string, values?: Values) => string} */
export const sayIn = (context, english, values = {}) => filled(translated(english, `${context}|${english}`), values);

/** @type {(singular: string, plural: string, count: number | bigint, values?: Values) => string} */
export function sayCount(singular, plural, count, values = {}) {
  const index = Number(count < 200 ? count : 100n + (BigInt(count) % 100n));
  const form = catalogue?.sentences[singular]?.[catalogue.forms[index]];
  return filled(form ?? (index === 1 ? singular : plural), { count, ...values });
}

/** The sentences of a paragraph. Any that is empty is left out. @param {(string | false | 0 | null | undefined)[]} sentences */
export const inTurn = (...sentences) =>
  sentences.reduce(
    (/** @type {string} */ first, second) =>
      first && second ? say("{first} {second}", { first, second }) : first || second || "",
    "",
  );

/** As in "1, 2, 3". Any that is empty is left out. @param {(string | false)[]} items */
export const listed = (items) =>
  items.reduce(
    (/** @type {string} */ first, second) =>
      first && second ? say("{first}, {second}", { first, second }) : first || second || "",
    "",
  );

/** As in "1, 2 and 3". @param {string[]} items */
export const allOf = (items) => new Intl.ListFormat(LISTS).format(items);

/** As in "1, 2 or 3". @param {string[]} items */
export const either = (items) => new Intl.ListFormat(LISTS, { type: "disjunction" }).format(items);

/** @param {string | number | bigint} number A whole number, which as a string may be of any length. */
export const formatCount = (number) => NUMBERS.format(BigInt(number));

/** @type {(number: number, options: Intl.NumberFormatOptions) => string} */
export const formatNumber = (number, options) => number.toLocaleString(LANGUAGE, options);

/** @type {(seconds: number, timeStyle?: "short") => string} */
export const formatDate = (seconds, timeStyle) =>
  new Date(1000 * seconds).toLocaleString(DATES, { dateStyle: "medium", timeStyle });

/** Orders names as the language does, with 2 before 10. */
export const compareNames = new Intl.Collator(LANGUAGE, { numeric: true }).compare;

/** @type {<Named extends {name: string}>(all: Named[]) => Named[]} */
export const byName = (all) => [...all].sort((one, other) => compareNames(one.name, other.name));

/**
 * A number that is not negative, typed as the language writes it, or NaN. Digits may be of full width.
 * A point is taken for the decimal sign too, wherever it cannot be the sign between thousands.
 * @param {string} typed
 */
export function readNumber(typed) {
  const signs = Object.fromEntries(NUMBERS.formatToParts(12345.5).map(({ type, value }) => [type, value]));
  const text = typed.normalize("NFKC").trim();
  const grouped = new RegExp(`^[1-9]\\d{0,2}([ ${signs.group}]\\d{3})+(?=$|[${signs.decimal}])`);
  const plain = text.replace(grouped, (digits) => digits.replace(/\D/g, "")).replace(signs.decimal, ".");
  return /^\d+(\.\d+)?$/.test(plain) ? Number(plain) : Number.NaN;
}

/** Whether the language's decimal sign is a comma, which then parts a list of numbers only if a space follows it. */
export const HAS_DECIMAL_COMMA = NUMBERS.format(0.5).includes(",");
