// The requests for lessons and their steps, and the types that they carry.
import { request } from "../../net/api.js";

/**
 * @import * as Wire from "../../net/protocol.js"
 *
 * @typedef {Wire.Step & Omit<Wire.MakeStep, "kind"> & Omit<Wire.PredictStep, "kind">} EditedStep
 *   The editor's board reads a frame, a goal and a solution from whichever step has them.
 * @typedef {[number, number, number, number]} StepRect x, y, width and height.
 * @typedef {{
 *   "take-board": EditedStep, "take-board?shown": EditedStep, "take-solution": EditedStep, open: object, "open?solution": object,
 *   compare: Wire.BoardComparison, judge: Wire.SolutionVerdict,
 * }} StepRoutes
 */

export const MAX_FILE_BYTES = 2 ** 20;

/** @type {(path: string, body?: BodyInit) => Promise<any>} */
const post = async (path, body) => (await request(path, { method: "POST", body })).json();

/** @type {(path: string) => Promise<any>} */
const get = async (path) => (await request(path)).json();

/** @type {() => Promise<Wire.LessonSummary[]>} */
export const listLessons = () => get("/api/lessons");

/** @type {() => Promise<Record<string, string>>} */
export const objectNames = () => get("/api/lessons/objects");

/** @type {(id: string) => Promise<Wire.OpenedLesson>} */
export const loadLesson = (id) => get(`/api/lessons/${id}`);

/** @type {() => Promise<Wire.OpenedLesson>} */
export const newLesson = () => post("/api/lessons/new");

/** @type {(id: string) => Promise<Wire.OpenedLesson>} */
export const copyLesson = (id) => post(`/api/lessons/${id}/copy`);

/** @type {(file: File) => Promise<Wire.OpenedLesson>} */
export const uploadLesson = (file) => post("/api/lessons/open", file);

/** @type {(id: string, isDeleted: boolean) => Promise<object>} */
export const setDeleted = (id, isDeleted) => post(`/api/lessons/${id}/${isDeleted ? "delete" : "restore"}`);

/** @type {(id: string, revision: number, lesson: Wire.Lesson) => Promise<Wire.SavedLesson>} */
export const saveLesson = (id, revision, lesson) => post(`/api/lessons/${id}`, JSON.stringify({ revision, lesson }));

/**
 * @template {keyof StepRoutes} Path
 * @param {import("../../net/api.js").RoomApi} api
 * @param {Path} path
 * @param {EditedStep} step
 * @returns {Promise<StepRoutes[Path]>}
 */
export const stepRequest = async (api, path, step) => (await api.fetch(`step/${path}`, step)).json();
