// Bundles the script, styles and icons of an exported web page into static/vendor/takeaway. `npm run vendor` runs this,
// and `npm run takeaway` runs it alone.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const FOLDER = "static/vendor/takeaway";
const read = (path) => readFileSync(path, "utf8");
const bundled = (path) =>
  buildSync({ entryPoints: [path], bundle: true, minify: true, target: "es2022", legalComments: "none", write: false })
    .outputFiles[0].text;

const script = bundled("static/takeaway/main.js");
if (/<\/script|<!--\s*<script/i.test(script)) throw new Error("The script could not be put inside a script element.");
const icons = read("static/vendor/lucide-static/icons.svg").replace(/<symbol id="icon-(.*?)".*\n/g, (symbol, name) =>
  script.includes(`"${name}"`) ? symbol : "",
);
const libraries = ["fflate", "lit-html", "lucide-static", "signals-core"];
const licences = [read("LICENSE"), ...libraries.map((name) => `# ${name}\n\n${read(`static/vendor/${name}/LICENSE`)}`)];

mkdirSync(FOLDER, { recursive: true });
writeFileSync(`${FOLDER}/takeaway.js`, script);
writeFileSync(`${FOLDER}/takeaway.css`, bundled("static/takeaway/styles.css"));
writeFileSync(`${FOLDER}/takeaway.svg`, icons);
writeFileSync(`${FOLDER}/LICENSE`, licences.join("\n\n"));
