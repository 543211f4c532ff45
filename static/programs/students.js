// Whose each file is, and which of the others it imports.
import { namesOf } from "./file-names.js";

/** @import { ProgramFile } from "./read-files.js" */

/** Each matches a student's part of a path in a download of all submissions: their name, and then their number. */
const MOODLE = /(?<=^|\/)([^/]+?)_(\d+)_assignsubmission_[a-z]+(?:_?\/|_)/;
const CANVAS = /(?<=^|\/)([^/_]+)_(?:LATE_|late_)?(\d{3,})_\d{4,}_/;
const IMPORT = /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+([\w., \t]*)/gm;
const ENDING = /\.(py|ipynb|zip)$/i;

/**
 * The student that Moodle or Canvas has named in a path, and the path with their files as a folder of their own.
 * @param {string} path
 */
export function submissionOf(path) {
  const match = MOODLE.exec(path) ?? CANVAS.exec(path);
  if (!match) return null;
  const [whole, name, number] = match;
  const file = path.slice(match.index + whole.length);
  // Canvas adds -1, -2 and so on to a file that is handed in again. No module's own name can end so.
  const module = file.replace(/-\d+(?=\.py$)/i, "");
  return { name, student: `${name}_${number}`, file, path: `${path.slice(0, match.index)}${name}_${number}/${module}` };
}

/**
 * Of these paths, one for each student of Moodle's or Canvas's who has none of the programs.
 * @param {string[]} paths
 * @param {ProgramFile[]} programs
 */
export function withNoProgram(paths, programs) {
  const byStudent = new Map(paths.map((path) => [submissionOf(path)?.student, path]));
  for (const { path } of programs) byStudent.delete(submissionOf(path)?.student);
  byStudent.delete(undefined);
  return [...byStudent.values()];
}

/** @param {ProgramFile} file */
const placeOf = ({ path }) => submissionOf(path)?.path ?? path;

/** The folders round a path, each with its last slash, from the innermost to "". @param {string} path */
const foldersOf = (path) => [...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1)).reverse(), ""];

/** The names of the modules that a text may import. @param {string} text */
function importsOf(text) {
  return [...text.matchAll(IMPORT)].flatMap(([, from, list]) => {
    const [base, names] = [from?.replace(/^\.+/, ""), list.split(",").map((item) => item.trim().split(/\s/)[0])];
    return base ? [base, ...names.map((name) => `${base}.${name}`)] : names;
  });
}

/**
 * For each file, the files that it imports, directly or not, by the names of their modules. They are looked for in its
 * folder and then in those round it. Of two with one path, the one that was added along with it is taken.
 * @template {ProgramFile & {addition: number}} File
 * @param {File[]} files
 * @returns {Map<File, Map<string, File>>}
 */
export function helpersAmong(files) {
  /** @type {Map<string, File[]>} */
  const byPlace = new Map();
  for (const file of files.filter(({ problem }) => !problem))
    byPlace.set(placeOf(file), [...(byPlace.get(placeOf(file)) ?? []), file]);
  /** @param {File} file */
  const helpersOf = (file) => {
    const [helpers, importers] = [new Map(), [file]];
    for (const importer of importers)
      for (const name of importsOf(importer.text)) {
        const stem = name.replaceAll(".", "/");
        const found = foldersOf(placeOf(file))
          .flatMap((folder) => [`${folder}${stem}.py`, `${folder}${stem}/__init__.py`])
          .map((place) => byPlace.get(place)?.filter((other) => other !== file))
          .find((some) => some?.length);
        if (!found || helpers.has(name)) continue;
        helpers.set(name, found.find(({ addition }) => addition === file.addition) ?? found[0]);
        importers.push(helpers.get(name));
      }
    return helpers;
  };
  return new Map(files.map((file) => [file, helpersOf(file)]));
}

/**
 * The files of each student, by a name that is theirs alone. Unless Moodle or Canvas says whose they are, a folder or
 * a zip is one student's if it has one program and that program's helpers. Any other file is a student's by itself.
 * @template {ProgramFile} File
 * @param {Map<File, Map<string, File>>} helpers
 * @returns {[string, File[]][]}
 */
export function studentsOf(helpers) {
  const files = [...helpers.keys()];
  const imported = new Set([...helpers.values()].flatMap((some) => [...some.values()]));
  const programs = files.filter((file) => !imported.has(file) && !file.path.endsWith("/__init__.py"));
  /** @type {(folder: string) => boolean} */
  const hasOneProgram = (folder) => programs.filter(({ path }) => path.startsWith(folder)).length === 1;
  // Canvas gives each upload a number of its own, so cs_101_2030_a.py beside cs_101_2030_b.py is not its work.
  const uploads = files.map(({ path }) => ({ path, start: CANVAS.exec(path)?.[0] }));
  /** @type {(path: string, start: string) => string} */
  const uploadIn = (path, start) => path.slice(path.indexOf(start)).split("/")[0];
  /** @param {string} path */
  const onlyLooksLikeCanvas = (path, start = CANVAS.exec(path)?.[0]) =>
    start && uploads.some((other) => other.start === start && uploadIn(other.path, start) !== uploadIn(path, start));
  /** @type {Map<unknown, {name: string, files: File[]}>} */
  const students = new Map();
  for (const file of files) {
    const submission = onlyLooksLikeCanvas(file.path) ? null : submissionOf(file.path);
    const folder = foldersOf(file.path).reverse().find(hasOneProgram);
    const key = submission?.student ?? folder ?? file;
    const path = folder === undefined ? file.path : folder.slice(0, -1) || programs[0].path.split("/")[0];
    const name = submission?.name ?? path;
    students.set(key, { name, files: [...(students.get(key)?.files ?? []), file] });
  }
  const groups = [...students.values()];
  const shared = foldersOf(groups[0]?.name ?? "").find((folder) => groups.every(({ name }) => name.startsWith(folder)));
  const names = namesOf(groups.map(({ name }) => name.slice(shared?.length).replace(ENDING, "")));
  return groups.map((group, at) => [names[at], group.files]);
}
