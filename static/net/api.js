// HTTP requests. Each rejects with an Error whose message can be shown to the user.
import { say } from "../words.js";

/**
 * @import * as Wire from "./protocol.js"
 *
 * @typedef {{
 *   census: Wire.Census, experiment: Wire.Trials, check: Wire.CheckReport, populations: string[][],
 *   settling: Wire.Settling, story: Wire.Story,
 *   formats: Wire.ExportFormat[], link: Wire.PatternLink, cut: Wire.Cut,
 *   share: Wire.Joining, listen: Wire.Joining, "stop-listening": Wire.Joining,
 *   "lesson/start": Wire.Started, "lesson/predict": Partial<Wire.Started>, "erase-class": object,
 *   "programs/mark": Wire.MarkingReply, "programs/preview": Wire.Preview, "programs/example": Wire.Example,
 *   "programs/brief": Wire.Brief, "programs/rule": Wire.Task, "programs/failure": string,
 *   "lesson/prediction": Wire.CellResult[], runs: Wire.RunSummary[], "hand-ins/settle": Wire.HandInReport,
 *   [path: `open${string}` | `experiment/open${string}` | `lesson/start-over${string}`]: Wire.Opened,
 *   [path: `runs/${string}/table`]: Wire.Results,
 *   [path: `runs/${string}/marking`]: Wire.LeftToMark,
 *   [path: `runs/${string}?guest=${string}`]: Wire.StepResults,
 *   [path: `runs/${string}/${"continue" | "erase" | "show" | "mark"}`]: object,
 *   [path: `exports/${string}`]: Wire.ExportProgress,
 *   [path: `clips${string}`]: Wire.Clip,
 *   [path: `population?${string}`]: string,
 *   [path: `walk?${string}`]: Wire.Trace,
 *   [path: `wall?${string}`]: Wire.WallChanges,
 * }} RoomRoutes The JSON that each path under /api/rooms/CODE/ answers with.
 */

/** No answer came, so the server may or may not have acted on the request. */
export class UnreachableError extends Error {
  message = say("The server cannot be reached.");
}

/** The server has understood the request, and would refuse it again. */
export class RefusedError extends Error {}

/** A refusal that the user can overrule. The request is then sent again with `anyway` in its query. */
export class NeedsConsentError extends RefusedError {}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function request(path, options) {
  const response = await fetch(path, options).catch(() => Promise.reject(new UnreachableError()));
  if (!response.ok) throw errorFrom(await response.text(), response.status);
  return response;
}

/** The routes under /api/rooms/CODE/. */
export class RoomApi {
  #code;
  #maxFileBytes;

  /**
   * @param {string} code
   * @param {() => number} maxFileBytes
   */
  constructor(code, maxFileBytes) {
    this.#code = code;
    this.#maxFileBytes = maxFileBytes;
  }

  /** @param {string} path */
  url(path) {
    return `/api/rooms/${this.#code}/${path}`;
  }

  /**
   * GET a route, or POST to it if there is a body. Resolves to the response.
   * @param {string} path
   * @param {object} [body]
   */
  fetch(path, body) {
    return request(this.url(path), body && { method: "POST", body: JSON.stringify(body) });
  }

  /**
   * The same, for a route that answers with JSON.
   * @template {keyof RoomRoutes} Path
   * @param {Path} path
   * @param {object} [body]
   * @returns {Promise<RoomRoutes[Path]>}
   */
  async request(path, body) {
    return (await this.fetch(path, body)).json();
  }

  /**
   * POST a file. This uses XMLHttpRequest, because fetch reports no progress of an upload.
   * @template {keyof RoomRoutes} Path
   * @param {Path} path
   * @param {Blob} body
   * @param {(fraction: number) => void} [onProgress]
   * @returns {Promise<RoomRoutes[Path]>}
   */
  async upload(path, body, onProgress) {
    const limit = this.#maxFileBytes();
    if (body.size > limit)
      throw new Error(say("This file is past the limit of {megabytes} MB.", { megabytes: limit / 2 ** 20 }));
    return new Promise((resolve, reject) => {
      const post = new XMLHttpRequest();
      post.upload.onprogress = (event) => onProgress?.(event.loaded / event.total);
      post.onload = () =>
        post.status === 200
          ? resolve(JSON.parse(post.responseText))
          : reject(errorFrom(post.responseText, post.status));
      post.onerror = () =>
        reject(new Error(say("That could not be sent. Check that it is a file, and that the server is running.")));
      post.open("POST", this.url(path));
      post.send(body);
    });
  }
}

/** @param {unknown} error */
export const messageOf = (error) => /** @type {Error} */ (error).message;

/** A wait between two requests. @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** A page on plain http has no `crypto.randomUUID`. */
export const randomId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** This browser's boards. @type {(room: string) => Promise<Wire.SavedBoard[]>} */
export const listBoards = async (room) => (await request(`/api/boards?room=${room}`)).json();

/**
 * POST to one of this browser's boards.
 * @param {string} path Its code, and whatever follows that.
 * @param {{title?: string, deleted?: boolean}} [changes]
 */
export const boardRequest = (path, changes) =>
  request(`/api/boards/${path}`, { method: "POST", body: JSON.stringify(changes) });

/**
 * @param {string} body
 * @param {number} status
 */
function errorFrom(body, status) {
  try {
    const mayPass = status === 429 || status >= 500;
    return new (status === 409 ? NeedsConsentError : mayPass ? Error : RefusedError)(JSON.parse(body).error);
  } catch {
    return new Error(say("The server refused that, with status {status}.", { status }));
  }
}
