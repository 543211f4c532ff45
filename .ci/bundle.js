// Bundles the board page into static/vendor/page, and an exported web page into static/vendor/takeaway. The results are
// committed, so that running Lifeboard needs no Node. `npm run bundle` runs this, and so does `npm run vendor`.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, relative } from "node:path";
import { build, buildSync } from "esbuild";

const PAGE = "static/vendor/page";
const FOLDER = "static/vendor/takeaway";
const read = (path) => readFileSync(path, "utf8");
const OPTIONS = { bundle: true, minify: true, target: "es2022", legalComments: "none" };
const bundled = (path) => buildSync({ ...OPTIONS, entryPoints: [path], write: false, metafile: true });

// A module that finds other files from its own address must go on doing so from the address of its source.
const ownAddresses = {
  name: "own addresses",
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.js$/ }, ({ path }) => {
      const source = JSON.stringify(relative(PAGE, path).replaceAll("\\", "/"));
      return { contents: read(path).replaceAll("import.meta.url", `new URL(${source}, import.meta.url)`) };
    }),
};

rmSync(PAGE, { recursive: true, force: true });
const { metafile } = await build({
  ...OPTIONS,
  entryPoints: { main: "static/main.js", page: "static/css/page.css" },
  outdir: PAGE,
  format: "esm",
  splitting: true,
  metafile: true,
  plugins: [ownAddresses],
});
const atOnce = metafile.outputs[`${PAGE}/main.js`].imports.filter(({ kind }) => kind === "import-statement");
writeFileSync(`${PAGE}/preloaded.json`, JSON.stringify(atOnce.map(({ path }) => basename(path))));

const takeaway = bundled("static/takeaway/main.js");
const script = takeaway.outputFiles[0].text;
if (/<\/script|<!--\s*<script/i.test(script)) throw new Error("The script could not be put inside a script element.");
const icons = read("static/vendor/lucide-static/icons.svg").replace(/<symbol id="icon-(.*?)".*\n/g, (symbol, name) =>
  script.includes(`"${name}"`) ? symbol : "",
);
const libraries = ["fflate", "lit-html", "lucide-static", "signals-core"];
const licences = [read("LICENSE"), ...libraries.map((name) => `# ${name}\n\n${read(`static/vendor/${name}/LICENSE`)}`)];

mkdirSync(FOLDER, { recursive: true });
writeFileSync(`${FOLDER}/takeaway.js`, script);
writeFileSync(`${FOLDER}/takeaway.css`, bundled("static/takeaway/styles.css").outputFiles[0].text);
// An exported page is given the translations of these modules alone.
const [{ inputs }] = Object.values(takeaway.metafile.outputs);
writeFileSync(
  `${FOLDER}/modules.json`,
  JSON.stringify(Object.keys(inputs).filter((path) => inputs[path].bytesInOutput)),
);
writeFileSync(`${FOLDER}/takeaway.svg`, icons);
writeFileSync(`${FOLDER}/LICENSE`, licences.join("\n\n"));
