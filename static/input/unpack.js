// Lists the files in a drop, and those inside its folders and zips, each with its whole path.
import { BlobReader, BlobWriter, ZipReader } from "../vendor/zip/zip.js";
import { formatCount, say } from "../words.js";

/**
 * @typedef {object} Item A file, in a zip or not.
 * @property {string} path
 * @property {number} size Check it before reading: zip.js stops at an entry that outgrows its stated size.
 * @property {() => Promise<Blob>} read A DOMException from it is the browser's fault, and not the file's.
 * @property {boolean} [isEncrypted]
 * @property {string} [problem] Why this zip was not unpacked.
 * @property {boolean} [isUnread] Whether the browser failed to read it.
 */

const MAX_ITEMS = 10_000;
const MAX_ZIP_BYTES = 100 * 2 ** 20;
const MAX_INNER_ZIPS_BYTES = 200 * 2 ** 20;
const MAX_ZIP_DEPTH = 3;
/** macOS puts a hidden twin of each file into its zips. */
const HIDDEN = /(^|\/)(\.(?!\.?\/)|__MACOSX\/|__pycache__\/)/;
/** Nothing is written to disk, so no name is unsafe. The page's policy allows no worker that is made from a blob. */
const ZIP_OPTIONS = /** @type {const} */ ({ filenameValidation: "tolerant", useWebWorkers: false, checkCrc32: true });

/** This error stops all the reading. Any other affects only one file. */
class TooManyError extends Error {}

/**
 * @param {File[]} files
 * @param {FileSystemEntry[]} folders
 */
export async function itemsIn(files, folders) {
  const listing = new Listing();
  for (const file of files) await listing.add({ path: file.name, size: file.size, read: async () => file });
  for (const folder of folders) await listing.addFromDisk(folder);
  return listing.items;
}

class Listing {
  /** @type {Item[]} */
  items = [];
  #seen = 0;
  #innerZipsBytes = 0;

  /**
   * @param {Item} written
   * @param {number} depth How many zips it is inside.
   */
  async add(written, depth = 0) {
    const item = { ...written, path: written.path.normalize() }; // macOS writes ü as u and a mark.
    if (!/\.zip$/i.test(item.path) || item.isEncrypted) return void this.items.push(item);
    /** @param {string} problem */
    const refuse = (problem) => void this.items.push({ ...item, problem });
    if (item.size > MAX_ZIP_BYTES) return refuse(say("This zip is past the limit of 100 MB."));
    if (depth === MAX_ZIP_DEPTH) return refuse(say("This zip is inside {depth} others. Unpack it first.", { depth }));
    if (depth) this.#innerZipsBytes += item.size;
    if (this.#innerZipsBytes > MAX_INNER_ZIPS_BYTES)
      throw new TooManyError(say("The zips inside that are past the limit of 200 MB at a time."));
    try {
      const before = this.items.length;
      await this.#addZip(item.path, await item.read(), depth + 1);
      if (this.items.length === before) refuse(say("This zip is empty."));
    } catch (error) {
      if (error instanceof TooManyError) throw error;
      if (error instanceof DOMException) this.items.push({ ...item, isUnread: true });
      else refuse(say("This zip is damaged, or packed in a way that cannot be read."));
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
      else this.items.push({ path, size: 0, read: async () => new Blob(), isUnread: true });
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
    for await (const entry of new ZipReader(new BlobReader(zip), ZIP_OPTIONS).getEntriesGenerator()) {
      this.#count();
      const name = entry.filename.replaceAll("\\", "/"); // PowerShell's zips have backslashes.
      if (entry.directory || name.endsWith("/") || HIDDEN.test(name)) continue;
      const read = () => entry.getData(new BlobWriter());
      await this.add(
        { path: `${path}/${name}`, size: entry.uncompressedSize, isEncrypted: entry.encrypted, read },
        depth,
      );
    }
  }

  #count() {
    if (++this.#seen > MAX_ITEMS)
      throw new TooManyError(
        say("That is past the limit of {most} files and folders.", { most: formatCount(MAX_ITEMS) }),
      );
  }
}
