// The parts of the page that only a host uses. They are loaded when a page gets the host's right, so a guest never fetches them.
export { ResultsScreen } from "./results/results.js";
export { LessonsDrawer } from "./writing/lessons-drawer.js";
