// Keeps students' files apart in one list, whatever they are called.

/** @import { ProgramFile } from "./read-files.js" */

/**
 * The files that are not listed yet. Each listed file cancels only one new file with its path and text, so that
 * identical files from two students are both kept.
 * @param {ProgramFile[]} files
 * @param {ProgramFile[]} listed
 */
export function newAmong(files, listed) {
  const unmatched = [...listed];
  return files.filter(({ path, text, problem }) => {
    const at = unmatched.findIndex((one) => one.path === path && one.text === text && one.problem === problem);
    if (at >= 0) unmatched.splice(at, 1);
    return at < 0;
  });
}

/**
 * A different name for each path. A zip that holds them all is left off, and the second of a name gets "(2)".
 * @param {string[]} paths
 */
export function namesOf(paths) {
  const zip = paths[0]?.match(/^[^/]*\.zip\//i)?.[0] ?? "";
  const start = paths.every((path) => path.startsWith(zip)) ? zip.length : 0;
  /** @type {Map<string, number>} */
  const counts = new Map();
  return paths.map((path) => {
    const count = (counts.get(path) ?? 0) + 1;
    counts.set(path, count);
    return `${path.slice(start)}${count > 1 ? ` (${count})` : ""}`;
  });
}
