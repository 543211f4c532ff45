// Prints the page's sentences as JSON, for .ci/words.py. It fails if any English is shown without going through them.
// A statement or property is passed over if the comment before it says that it is "not translated".
import { readdirSync, readFileSync } from "node:fs";
import { parse } from "acorn";

/** For each function that takes English, what its first arguments are. */
const CALLS = { say: ["id"], sayMarked: ["id"], sayIn: ["context", "id"], sayCount: ["id", "plural"] };
const ENGLISH =
  /^[\s“(]*[A-Z]([a-z]+\b(?!-[A-Z])| [a-z])|[\s\0][A-Z][a-z]+ [a-z]|(^| )(the|is) [a-z\0]|[a-z]{2} [a-z]{2,}[.?…]$/;
const KEY = /^(.|Mod\+.*|Enter|Escape|Tab|Backspace|Delete|Page(Up|Down)|Arrow\w+)$/;
const NAMES = /Lifeboard$|\b(CSV|apgcode)\b/g;
const SPOKEN = /\s(?:aria-label|aria-valuetext|title|placeholder|alt)="([^"]*)"/g;

const isString = (node) => node?.type === "Literal" && typeof node.value === "string";
const hasWords = (text) => /[A-Za-z]{2}/.test(text.replace(NAMES, ""));
/** A template's text, with a null character for each value. */
const textOf = (template) => template.quasis.map(({ value }) => value.cooked).join("\0");

/** Whether a string is there for the program, and not for a reader. */
function isForProgram(node, parent) {
  if (parent.key === node || parent.property === node || ["===", "!=="].includes(parent.operator)) return true;
  if (parent.type === "ArrayExpression") return parent.elements.every((one) => isString(one) && KEY.test(one.value));
  return parent.key?.name === "verdict" || (node.value !== "Delete" && KEY.test(node.value ?? textOf(node)));
}

/** The sentences in a file, and the nodes whose English is in none. */
function read(file) {
  const [source, comments, sentences, escaped] = [readFileSync(file, "utf8"), [], [], []];
  const tree = parse(source, { ecmaVersion: "latest", sourceType: "module", locations: true, onComment: comments });
  const passedOver = comments
    .filter(({ value }) => value.includes("not translated"))
    .map(({ loc }) => loc.end.line + 1);
  const visit = (node, parent, isPassedOver) => {
    const isLeft = isPassedOver || passedOver.includes(node.loc.start.line);
    const parts = node.type === "CallExpression" && Object.hasOwn(CALLS, node.callee.name) && CALLS[node.callee.name];
    let children = Object.values(node).flat();
    if (parts) {
      const written = node.arguments.slice(0, parts.length);
      if (written.every(isString))
        sentences.push({ ...Object.fromEntries(parts.map((part, at) => [part, written[at].value])), file });
      else escaped.push(node);
      children = node.arguments.slice(parts.length);
    } else if (node.type === "TaggedTemplateExpression") {
      const markup = textOf(node.quasi);
      const texts = [markup.replace(/<[^>]*>/g, ""), ...[...markup.matchAll(SPOKEN)].map(([, text]) => text)];
      if (!isLeft && texts.some(hasWords)) escaped.push(node);
      children = node.quasi.expressions;
    } else if (isString(node) || node.type === "TemplateLiteral") {
      const text = (node.value ?? textOf(node)).replace(NAMES, "");
      if (!isLeft && ENGLISH.test(text) && !isForProgram(node, parent)) escaped.push(node);
    }
    for (const child of children) if (child?.loc) visit(child, node, isLeft);
  };
  visit(tree, null, false);
  return { source, sentences, escaped };
}

const files = readdirSync("static", { recursive: true })
  .map((path) => `static/${path.replaceAll("\\", "/")}`)
  .filter((path) => path.endsWith(".js") && !path.startsWith("static/vendor/"))
  .sort();
const all = files.flatMap((file) => {
  const { source, sentences, escaped } = read(file);
  for (const { loc, start } of escaped) {
    console.error(`${file}:${loc.start.line}: this text cannot be translated: ${source.slice(start, start + 70)}`);
    process.exitCode = 1;
  }
  return sentences;
});
console.log(JSON.stringify(all));
