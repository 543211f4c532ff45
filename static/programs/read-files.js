// Reads the programs among some files, and inside any folders and zips, each with its whole path.
import { textOf } from "../drawers/files.js";
import { formatCount } from "../shell/dom.js";
import { BlobReader, BlobWriter, ZipReader } from "../vendor/zip/zip.js";
import { codeOfNotebook } from "./notebook.js";

/**
 * @typedef {{path: string, text: string, problem?: string}} ProgramFile If it has a `problem`, it cannot be run.
 * @typedef {{path: string, size: number, isEncrypted?: boolean, read: () => Promise<Blob>}} Item A file, in a zip or not.
 */

export const MAX_FILES = 500;
const MAX_ITEMS = 10_000;
const MAX_PROGRAM_BYTES = 200_000;
const MAX_NOTEBOOK_BYTES = 20 * 2 ** 20;
const MAX_ZIP_BYTES = 100 * 2 ** 20;
const MAX_INNER_ZIPS_BYTES = 200 * 2 ** 20;
const MAX_ZIP_DEPTH = 3;
/** macOS puts a hidden twin of each file into its zips. */
const HIDDEN = /(^|\/)(\.(?!\.?\/)|__MACOSX\/|__pycache__\/)/;
const FOR_GOLLY = /\.(rle|mcl?|cells|life?|rule|lua)$/i;
/** Nothing is written to disk, so no name is unsafe. The page's policy allows no worker that is made from a blob. */
const ZIP_OPTIONS = /** @type {const} */ ({ filenameValidation: "tolerant", useWebWorkers: false, checkCrc32: true });

/** This error stops all the reading. Any other affects only one file. */
class TooManyError extends Error {}

/**
 * @param {File[]} files
 * @param {FileSystemEntry[]} folders
 * @returns {Promise<{programs: ProgramFile[], leftOut: string[], unread: string[]}>} `leftOut` are the files that are
 *   not Python, and `unread` those that the browser failed to read, which is no fault of theirs.
 */
export async function readPrograms(files, folders) {
  const reading = new Reading();
  for (const file of files) await reading.add({ path: file.name, size: file.size, read: async () => file });
  for (const folder of folders) await reading.addFromDisk(folder);
  return reading;
}

/**
 * Whether a zip holds files for Golly, and no Python but Golly's own scripts.
 * @param {File} zip
 */
export async function isGollysZip(zip) {
  const found = await readPrograms([zip], []).catch(() => null);
  const isScript = (/** @type {ProgramFile} */ { text }) => /^[ \t]*(import|from) +(golly|glife)\b/m.test(text);
  return Boolean(found?.programs.every(isScript) && found.leftOut.some((path) => FOR_GOLLY.test(path)));
}

class Reading {
  /** @type {ProgramFile[]} */
  programs = [];
  /** @type {string[]} */
  leftOut = [];
  /** @type {string[]} */
  unread = [];
  #items = 0;
  #innerZipsBytes = 0;

  /**
   * A size is checked before its file is unpacked, and zip.js stops at an entry that outgrows its stated size.
   * @param {Item} item
   * @param {number} depth How many zips it is inside.
   */
  async add({ path: written, size, isEncrypted, read }, depth = 0) {
    const path = written.normalize(); // macOS writes ü as u and a mark.
    const [isPython, isNotebook, isZip] = [/\.py$/i, /\.ipynb$/i, /\.zip$/i].map((ending) => ending.test(path));
    if (!isPython && !isNotebook && !isZip) return void this.leftOut.push(path);
    /** @param {string} problem */
    const refuse = (problem) => this.#keep({ path, text: "", problem });
    if (isEncrypted) return refuse("This file is encrypted, so it was not run. Ask for it without a password.");
    if (isPython && size > MAX_PROGRAM_BYTES) return refuse("This file is past the limit of 200 KB.");
    if (isNotebook && size > MAX_NOTEBOOK_BYTES) return refuse("This notebook is past the limit of 20 MB.");
    if (isZip && size > MAX_ZIP_BYTES) return refuse("This zip is past the limit of 100 MB.");
    if (isZip && depth === MAX_ZIP_DEPTH) return refuse(`This zip is inside ${depth} others. Unpack it first.`);
    if (isZip && depth) this.#innerZipsBytes += size;
    if (this.#innerZipsBytes > MAX_INNER_ZIPS_BYTES)
      throw new TooManyError("The zips inside that are past the limit of 200 MB at a time.");
    try {
      if (isZip) return await this.#addZip(path, await read(), depth + 1);
      const contents = await textOf(await read());
      const text = isNotebook ? codeOfNotebook(contents) : contents;
      if (text.length > MAX_PROGRAM_BYTES) refuse("This notebook's code is past the limit of 200 KB.");
      else this.#keep({ path, text });
    } catch (error) {
      if (error instanceof TooManyError) throw error;
      if (error instanceof DOMException) this.unread.push(path);
      else refuse(`This ${isZip ? "zip" : "file"} is damaged, or packed in a way that cannot be read.`);
    }
  }

  /** @param {FileSystemEntry} entry */
  async addFromDisk(entry) {
    this.#count();
    if (HIDDEN.test(`${entry.name}/`)) return;
    const path = entry.fullPath.slice(1);
    if (entry.isFile) {
      /** @type {File | null} */
      const file = await new Promise((resolve) =>
        /** @type {FileSystemFileEntry} */ (entry).file(resolve, () => resolve(null)),
      );
      if (file) await this.add({ path, size: file.size, read: async () => file });
      else this.unread.push(path);
      return;
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** A folder is listed in parts, of which the last is empty. @type {() => Promise<FileSystemEntry[]>} */
    const nextPart = () => new Promise((...settle) => reader.readEntries(...settle));
    for (let part = await nextPart(); part.length; part = await nextPart())
      for (const inner of part) await this.addFromDisk(inner);
  }

  /**
   * @param {string} path
   * @param {Blob} zip
   * @param {number} depth
   */
  async #addZip(path, zip, depth) {
    let isEmpty = true;
    for await (const entry of new ZipReader(new BlobReader(zip), ZIP_OPTIONS).getEntriesGenerator()) {
      this.#count();
      const name = entry.filename.replaceAll("\\", "/"); // PowerShell's zips have backslashes.
      if (entry.directory || name.endsWith("/") || HIDDEN.test(name)) continue;
      isEmpty = false;
      const read = () => entry.getData(new BlobWriter());
      await this.add(
        { path: `${path}/${name}`, size: entry.uncompressedSize, isEncrypted: entry.encrypted, read },
        depth,
      );
    }
    if (isEmpty) this.#keep({ path, text: "", problem: "This zip is empty." });
  }

  /** @param {ProgramFile} program */
  #keep(program) {
    if (this.programs.push(program) > MAX_FILES)
      throw new TooManyError(`That is past the limit of ${MAX_FILES} programs.`);
  }

  #count() {
    if (++this.#items > MAX_ITEMS)
      throw new TooManyError(`That is past the limit of ${formatCount(MAX_ITEMS)} files and folders.`);
  }
}
