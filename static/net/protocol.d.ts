// Generated from the server's structs, which describe the fields. Do not edit: run `npm run types`.

export type Step = ShowStep | PredictStep | AskStep | MakeStep | CodeStep;
export type StepView = ShowView | PredictView | AskView | MakeView | CodeView;
export type Command =
  | Annotate
  | Describe
  | Paint
  | Fill
  | Move
  | Advance
  | Clear
  | Random
  | Reshape
  | TakeBack
  | Undo
  | Redo
  | Arrange
  | HandOut
  | Pen
  | Show
  | SwapTeam
  | DealTeams
  | Appoint
  | Play
  | PlayUntil
  | Pause
  | Speed
  | StepForward
  | Back
  | GoTo
  | Reset
  | GoToStep
  | SetPace
  | Reveal
  | SwapDrafts
  | EndLesson
  | Introduce
  | Rename
  | SameStudent
  | RemoveDevice
  | SetRule
  | AddTable
  | Watch
  | FitScreen
  | Lead;

/**
 * Add a label or an arrow, change one, or with no `new`, delete one.
 */
export interface Annotate {
  type: "annotate";
  old?: Annotation | null;
  new?: Annotation | null;
  placement?: number | null;
  id?: number | null;
}
/**
 * A label has one point and text. An arrow has two points, the second of which is its head.
 */
export interface Annotation {
  points: [string, string][];
  text: string;
}
/**
 * Set the board's name, its author or its notes.
 */
export interface Describe {
  type: "describe";
  part: "author" | "comments" | "name";
  text: string;
  again?: boolean;
  id?: number | null;
}
/**
 * One stroke. Its `cells` are offsets from (x, y).
 */
export interface Paint {
  type: "paint";
  x: string;
  y: string;
  cells: [number, number][];
  alive: boolean;
  states?: number | number[];
  placement?: number | null;
  serial?: [string, number] | null;
  team?: number | null;
  is_stamp?: boolean;
  id?: number | null;
}
/**
 * Fill a selection at random. With a density of 0, this deletes it.
 */
export interface Fill {
  type: "fill";
  selection: Selection;
  density: number;
  id?: number | null;
  anyway?: boolean;
}
/**
 * A rectangle of any size.
 */
export interface Selection {
  x: string;
  y: string;
  width: string;
  height: string;
}
/**
 * Move a selection's corner to (x, y), and perhaps turn it.
 */
export interface Move {
  type: "move";
  x: string;
  y: string;
  turn?: "flip_x" | "flip_y" | "left" | "none" | "right";
  id?: number | null;
  selection: Selection;
  again?: boolean;
}
/**
 * Run only a selection's cells for one generation. The board's generation stays as it is.
 */
export interface Advance {
  type: "advance";
  id?: number | null;
  selection: Selection;
  again?: boolean;
}
/**
 * Remove all the cells, labels and arrows. A name, author or notes that a user wrote stay.
 */
export interface Clear {
  type: "clear";
  id?: number | null;
  anyway?: boolean;
}
export interface Random {
  type: "random";
  density: number;
  area?: Area | null;
  id?: number | null;
  anyway?: boolean;
}
/**
 * A rectangle no larger than a screen.
 */
export interface Area {
  x: string;
  y: string;
  width: number;
  height: number;
}
export interface Reshape {
  type: "reshape";
  edges: string;
  size?: [number, number] | null;
  cut?: boolean | string;
  id?: number | null;
}
/**
 * Remove one guest's strokes of the current generation, or just the last of them.
 */
export interface TakeBack {
  type: "takeback";
  guest: number;
  last?: boolean;
  id?: number | null;
}
/**
 * From a guest on the shared board, this takes back only their own last stroke.
 */
export interface Undo {
  type: "undo";
  id?: number | null;
}
export interface Redo {
  type: "redo";
  id?: number | null;
}
/**
 * Change those of the room's switches that are given.
 */
export interface Arrange {
  type: "arrange";
  guests_draw?: boolean | null;
  closed?: boolean | null;
  own_boards?: boolean | null;
  held?: boolean | null;
  asks_names?: boolean | null;
  hides_names?: boolean | null;
  id?: number | null;
}
/**
 * Put everyone on a fresh copy of the shared board.
 */
export interface HandOut {
  type: "handout";
  id?: number | null;
}
/**
 * Let one guest draw alone, or with None, no one.
 */
export interface Pen {
  type: "pen";
  guest: number | null;
  id?: number | null;
}
/**
 * Show the hosts one guest's own board, or with None, the shared board.
 */
export interface Show {
  type: "show";
  guest: number | null;
  id?: number | null;
}
export interface SwapTeam {
  type: "swapteam";
  guest: number;
  id?: number | null;
}
/**
 * Even out the teams among those who are here, moving as few as possible.
 */
export interface DealTeams {
  type: "dealteams";
  id?: number | null;
}
export interface Appoint {
  type: "appoint";
  guest: number;
  standing: "guest" | "host" | "removed";
  id?: number | null;
}
export interface Play {
  type: "play";
  id?: number | null;
}
/**
 * Play at the present speed, and pause at a generation.
 */
export interface PlayUntil {
  type: "playuntil";
  generation: string;
  drawing?: number | null;
  id?: number | null;
}
/**
 * Stop playing, or cancel a `goto`.
 */
export interface Pause {
  type: "pause";
  id?: number | null;
}
export interface Speed {
  type: "speed";
  speed: number | null;
  id?: number | null;
}
export interface StepForward {
  type: "step";
  id?: number | null;
}
export interface Back {
  type: "back";
  id?: number | null;
}
export interface GoTo {
  type: "goto";
  generation: string;
  id?: number | null;
}
/**
 * Go back to the start. The name and labels stay as they are; so do the rule, size and edges, if the cells fit.
 */
export interface Reset {
  type: "reset";
  id?: number | null;
  anyway?: boolean;
}
/**
 * A host moves the shared board, and with it the class unless each is at their own pace.
 */
export interface GoToStep {
  type: "gotostep";
  step: number;
  id?: number | null;
  run_id: string;
}
/**
 * At their own pace, each goes on from the last step that they saw.
 */
export interface SetPace {
  type: "setpace";
  own_pace: boolean;
  id?: number | null;
  run_id: string;
}
export interface Reveal {
  type: "reveal";
  step: number;
  id?: number | null;
  run_id: string;
}
/**
 * Open the draft that another of this student's devices had.
 */
export interface SwapDrafts {
  type: "swapdrafts";
  step: number;
  id?: number | null;
  run_id: string;
}
export interface EndLesson {
  type: "endlesson";
  then_step?: boolean;
  id?: number | null;
  run_id: string;
}
/**
 * A guest gives their name, once, if the host has asked for names.
 */
export interface Introduce {
  type: "introduce";
  name: string;
  id?: number | null;
}
export interface Rename {
  type: "rename";
  guest: number;
  name: string;
  id?: number | null;
}
/**
 * A guest is an earlier one on another device. From now on both have that one's name, and the work of both.
 */
export interface SameStudent {
  type: "samestudent";
  guest: number;
  earlier: number;
  id?: number | null;
}
/**
 * Undo `samestudent` for this guest, who has their own name and work again.
 */
export interface RemoveDevice {
  type: "removedevice";
  guest: number;
  id?: number | null;
}
export interface SetRule {
  type: "rule";
  rule: string;
  merge?: boolean;
  id?: number | null;
}
/**
 * Check a rule file, and let `rule` commands and opened patterns name it from now on.
 */
export interface AddTable {
  type: "addtable";
  text: string;
  id?: number | null;
}
/**
 * Say which cells this page's frames should have. `ViewRequest` describes the fields.
 */
export interface Watch {
  type: "watch";
  view: Area | null;
  log2_scale?: number;
  follow?: boolean;
  explain?: boolean;
  id?: number | null;
}
/**
 * Make a new room's board the size of this page's screen. Once anyone has changed the board, it does nothing.
 */
export interface FitScreen {
  type: "fitscreen";
  /**
   * @minItems 2
   * @maxItems 2
   */
  size: [number, number];
  /**
   * @minItems 4
   * @maxItems 4
   */
  free: [number, number, number, number];
  id?: number | null;
}
/**
 * Tell the other pages where this host is looking and pointing.
 */
export interface Lead {
  type: "lead";
  placement: number;
  view: Selection | null;
  pointer?: [string, string] | null;
  recall?: boolean;
  claims?: boolean;
  id?: number | null;
}
export interface Appearance {
  theme?: string;
  scheme?: "dark" | "light" | "system";
  calm?: boolean;
}
export interface BoardData {
  name: string;
  author: string;
  notes: string;
  annotations: Annotation[];
  rule: number;
  edges: string;
  size: [number, number] | null;
  ring: number[];
  origin: string[];
  tiles: [number, number, string][];
  generation: string;
  view?: string[] | null;
  keep_in_view?: boolean;
  speed?: number | null;
  plays?: boolean;
}
export interface NamedState {
  name: string;
  on_light: string;
  on_dark: string;
  turned: {
    [k: string]: number;
  };
}
export interface PageContents {
  kind: "board" | "gallery" | "lesson";
  title: string;
  appearance: Appearance;
  rules: RuleData[];
  boards: BoardData[];
  steps?: StepData[];
  lesson_id?: string;
  is_practice?: boolean;
  note?: string;
  styles?: string;
}
/**
 * Any rule, as a decision tree. life/rules/tree.py explains `cells` and `branches`.
 */
export interface RuleData {
  name: string;
  states: number;
  cells: [number, number][];
  branches: number[];
  named_states: NamedState[];
  is_hexagonal: boolean;
  pen: number;
  fates: [number, boolean, string][];
  fate_of_block: number[];
}
export interface StepData {
  key: string;
  view: ShowView | PredictView | AskView | MakeView | CodeView;
  solution: [number, number][];
}
export interface ShowView {
  kind: "show";
  index: number;
  id: string;
  title: string;
  text: string;
  overlay: ("both" | "counts" | "fates") | null;
  generations: number;
  has_reveal: boolean;
  is_judged_at_once: boolean;
  hides_future: boolean;
  is_drawn: boolean;
  limits?: string;
  frame?: [number, number, number, number] | null;
}
/**
 * Cells are counted from the frame's corner.
 */
export interface PredictView {
  kind: "predict";
  alive: [number, number][];
  lives: [number, number][];
  index: number;
  id: string;
  title: string;
  text: string;
  overlay: ("both" | "counts" | "fates") | null;
  generations: number;
  has_reveal: boolean;
  is_judged_at_once: boolean;
  hides_future: boolean;
  is_drawn: boolean;
  limits?: string;
  frame?: [number, number, number, number] | null;
}
export interface AskView {
  kind: "ask";
  choices: string[];
  right_answers: string[];
  index: number;
  id: string;
  title: string;
  text: string;
  overlay: ("both" | "counts" | "fates") | null;
  generations: number;
  has_reveal: boolean;
  is_judged_at_once: boolean;
  hides_future: boolean;
  is_drawn: boolean;
  limits?: string;
  frame?: [number, number, number, number] | null;
}
export interface MakeView {
  kind: "make";
  index: number;
  id: string;
  title: string;
  text: string;
  overlay: ("both" | "counts" | "fates") | null;
  generations: number;
  has_reveal: boolean;
  is_judged_at_once: boolean;
  hides_future: boolean;
  is_drawn: boolean;
  limits?: string;
  frame?: [number, number, number, number] | null;
}
export interface CodeView {
  kind: "code";
  starter: string;
  task: Task;
  index: number;
  id: string;
  title: string;
  text: string;
  overlay: ("both" | "counts" | "fates") | null;
  generations: number;
  has_reveal: boolean;
  is_judged_at_once: boolean;
  hides_future: boolean;
  is_drawn: boolean;
  limits?: string;
  frame?: [number, number, number, number] | null;
}
export interface Task {
  edges?: "dead" | "infinite" | "wrap";
  born?: number[];
  survives?: number[];
  in_place?: boolean;
}
/**
 * What the soups of one column of the chart have in common.
 */
export interface Condition {
  size: number;
  density: number;
  rule: string;
  edges: "dead" | "wrap";
}
export interface Experiment {
  conditions: Condition[];
  trials: number;
  seed: number;
  done?: number;
}
export interface FoundThing {
  name: string;
  count: number;
  cells: [number, number][];
}
export interface Soup {
  condition: Condition;
  seed: number;
  label?: [number, number, string] | null;
}
export interface Trial {
  condition: number;
  seed: number;
  settled_at?: number | null;
  population?: number | null;
  period?: number | null;
  things?: FoundThing[];
}
export interface Trials {
  trials: Trial[];
  limit: number;
}
export interface HandInReport {
  taken: number;
  repeats: number;
  run_id: string | null;
  unsettled: UnsettledHandIn[];
  students: [number, string][];
}
export interface UnsettledHandIn {
  ids: string[];
  name: string;
  title: string;
  file: string;
  doubt: "absent" | "changed" | "practice" | "unknown" | "unusable" | "whose";
  reason: string;
  likely: number | null;
}
export interface Settlement {
  ids?: string[];
  choice?: ("changed" | "class" | "discard" | "homework" | "new" | "practice" | "student") | null;
  student?: number | null;
}
/**
 * How a room's board, as it was drawn, stands to a step.
 */
export interface BoardComparison {
  matches: ("solution" | "step") | null;
  is_played: boolean;
}
export interface Cover {
  summary?: string;
  ages?: string;
  minutes?: number | null;
  picture?: string;
}
export interface Lesson {
  summary?: string;
  ages?: string;
  minutes?: number | null;
  picture?: string;
  format: number;
  title: string;
  notes?: string;
  step?: (ShowStep | PredictStep | AskStep | MakeStep | CodeStep)[];
}
export interface ShowStep {
  kind: "show";
  id?: string;
  title?: string;
  text?: string;
  rule?: string;
  table?: string;
  edges?: string;
  size?: [number, number] | null;
  view?: [number, number, number, number] | null;
  keep_in_view?: boolean;
  speed?: number;
  plays?: boolean;
  generations?: number;
  overlay?: ("both" | "counts" | "fates") | null;
  labels?: Label[];
  arrows?: Arrow[];
  corner?: [number, number] | null;
  cells?: string;
}
export interface Label {
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  text: string;
}
export interface Arrow {
  /**
   * @minItems 2
   * @maxItems 2
   */
  from: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  to: [number, number];
}
export interface PredictStep {
  kind: "predict";
  id?: string;
  title?: string;
  text?: string;
  rule?: string;
  table?: string;
  edges?: string;
  size?: [number, number] | null;
  view?: [number, number, number, number] | null;
  keep_in_view?: boolean;
  speed?: number;
  plays?: boolean;
  generations?: number;
  overlay?: ("both" | "counts" | "fates") | null;
  labels?: Label[];
  arrows?: Arrow[];
  corner?: [number, number] | null;
  cells?: string;
  frame?: [number, number, number, number] | null;
}
export interface AskStep {
  kind: "ask";
  id?: string;
  title?: string;
  text?: string;
  rule?: string;
  table?: string;
  edges?: string;
  size?: [number, number] | null;
  view?: [number, number, number, number] | null;
  keep_in_view?: boolean;
  speed?: number;
  plays?: boolean;
  generations?: number;
  overlay?: ("both" | "counts" | "fates") | null;
  labels?: Label[];
  arrows?: Arrow[];
  corner?: [number, number] | null;
  cells?: string;
  choices?: string[];
  answer?: string | string[];
}
export interface MakeStep {
  kind: "make";
  id?: string;
  title?: string;
  text?: string;
  rule?: string;
  table?: string;
  edges?: string;
  size?: [number, number] | null;
  view?: [number, number, number, number] | null;
  keep_in_view?: boolean;
  speed?: number;
  plays?: boolean;
  generations?: number;
  overlay?: ("both" | "counts" | "fates") | null;
  labels?: Label[];
  arrows?: Arrow[];
  corner?: [number, number] | null;
  cells?: string;
  goal?: Goal | null;
  solution_corner?: [number, number] | null;
  solution?: string;
}
/**
 * What a try at a `make` step must do. It has to meet every key that is given.
 */
export interface Goal {
  is?: ("oscillator" | "spaceship" | "still life") | null;
  becomes?: ("oscillator" | "spaceship" | "still life") | "empty" | null;
  period?: number | null;
  leaves?: {
    [k: string]: number;
  } | null;
  lasts_at_least?: number | null;
  cells_at_least?: number | null;
  cells_at_most?: number | null;
  keep_given?: boolean;
  add_at_most?: number | null;
  draw_in?: [number, number, number, number] | null;
  nothing_flies_off?: boolean;
}
export interface CodeStep {
  kind: "code";
  id?: string;
  title?: string;
  text?: string;
  rule?: string;
  table?: string;
  edges?: string;
  size?: [number, number] | null;
  view?: [number, number, number, number] | null;
  keep_in_view?: boolean;
  speed?: number;
  plays?: boolean;
  generations?: number;
  overlay?: ("both" | "counts" | "fates") | null;
  labels?: Label[];
  arrows?: Arrow[];
  corner?: [number, number] | null;
  cells?: string;
  starter?: string;
  exercise?: "in place" | "returned" | "set of cells";
}
export interface LessonSummary {
  id: string;
  title: string;
  steps: number;
  cover: Cover;
  changed_at?: number | null;
  deleted_at?: number | null;
}
export interface OpenedLesson {
  id: string;
  revision: number | null;
  lesson: Lesson;
  problems: (StepProblem | null)[];
}
/**
 * Why a step is not finished.
 */
export interface StepProblem {
  key: string;
  cause: string;
}
export interface SavedLesson {
  revision: number;
  problems: (StepProblem | null)[];
}
export interface SolutionVerdict {
  meets_goal: boolean;
  text: string;
}
export interface AttemptView {
  guest: number;
  name: string;
  order: number;
  try_number: number | null;
  cells: [number, number][];
  text: string;
  is_right: boolean | null;
  verdict: string;
  was_collected: boolean;
  notes: ("late" | "overruled" | "unconfirmed")[];
  is_accepted: boolean;
}
export interface LeftToMark {
  count: number;
  program: UnmarkedProgram | null;
}
export interface UnmarkedProgram {
  step: ShowView | PredictView | AskView | MakeView | CodeView;
  text: string;
  claims_right: boolean;
}
export interface LessonStatus {
  run: RunView | null;
}
export interface RunView {
  id: string;
  title: string;
  own_pace: boolean;
  is_quick: boolean;
  interrupts: boolean;
  is_trial: boolean;
  leads: boolean;
  moves: boolean;
  steps: StepSummary[];
  step: ShowView | PredictView | AskView | MakeView | CodeView;
  is_revealed: boolean;
  work: OwnWork;
  tally: Tally | null;
}
export interface StepSummary {
  title: string;
  outcome: ("answered" | "right" | "started" | "wrong") | null;
}
/**
 * One person's latest marks or words for a step.
 */
export interface OwnWork {
  cells: [number, number][];
  text: string;
  order: number;
  page: string;
  is_handed_in: boolean;
  is_late: boolean;
  has_other_draft: boolean;
  was_collected: boolean;
}
/**
 * How the class is doing at the step that a host sees.
 */
export interface Tally {
  students: number;
  handed_in: number;
  started: number;
  right: number;
  votes: number[];
  places: {
    [k: string]: Place;
  };
  has_unmarked: boolean;
}
export interface Place {
  step: number;
  outcome: ("answered" | "right" | "started" | "wrong") | null;
}
/**
 * The answer to a piece of work.
 */
export interface Receipt {
  is_saved: boolean;
  verdict?: TryVerdict | null;
  refusal?: string | null;
}
export interface TryVerdict {
  solved: boolean;
  text: string;
}
export interface ResultCell {
  outcome: ("answered" | "right" | "started" | "wrong") | null;
  tries: number;
  notes: ("late" | "overruled" | "unconfirmed")[];
}
export interface ResultRow {
  number: number;
  name: string;
  present: boolean;
  is_removed: boolean;
  step: number | null;
  cells: ResultCell[];
}
export interface Results {
  id: string;
  title: string;
  class_name: string;
  steps: (ShowView | PredictView | AskView | MakeView | CodeView)[];
  rows: ResultRow[];
  has_unmarked: boolean;
}
export interface RunSummary {
  id: string;
  title: string;
  started_at: number;
  is_open: boolean;
  students: number;
  is_homework: boolean;
}
export interface Started {
  was_open: boolean;
  is_outdated?: boolean;
}
export interface StepResults {
  step: ShowView | PredictView | AskView | MakeView | CodeView;
  attempts: AttemptView[];
}
/**
 * Boards to call the function on.
 */
export interface Batch {
  boards: number[][][];
  method?: "call" | "far" | "measure" | "observe";
}
export interface BatchResult {
  values: CallResult[];
  failure: Failure | null;
  has_loaded: boolean;
  loading?: Loading | null;
}
export interface CallResult {
  written: (number | string)[][] | null;
  returned: (number | string)[][] | null;
  extra_bytes?: number;
  has_strays?: boolean;
  marks?: (number | string)[][] | null;
  loops_again?: boolean;
}
export interface Failure {
  message: string;
  line: number | null;
  cause?: ("input" | "library" | "memory" | "no function" | "python 2" | "slashes" | "time") | null;
  elsewhere?: [string, number] | null;
  functions?: string[];
}
export interface Loading {
  function: string;
  others: string[];
  skipped: Failure[];
  sizes?: string[];
}
/**
 * What the harness needs in order to tell which of a file's functions is meant for the task.
 */
export interface Brief {
  boards: [number[][], number[][]][];
  takes_set: boolean;
  in_place: boolean;
}
/**
 * A board that the program fails on, or the one that is shown with the task.
 */
export interface Example {
  before: number[][];
  expected: number[][];
  got?: (number | string)[][] | null;
  reason?: string;
}
export interface Marking {
  verdict: "Error" | "Not in place" | "Right" | "Wrong";
  summary: string;
  line?: number | null;
  example?: Example | null;
  mistakes?: Mistake[];
  memory?: MemoryUse[];
  notes?: string[];
  remarks?: string[];
}
export interface Mistake {
  name: string;
  advice: string;
}
export interface MemoryUse {
  side: number;
  extra_bytes: number;
}
/**
 * Either more boards to run, or the verdict. With neither, the page is to wait a little and ask again.
 */
export interface MarkingReply {
  batch?: Batch | null;
  marking?: Marking | null;
}
export interface Preview {
  generations: number[][][];
  note: string;
}
/**
 * What is said about a board. It may be long, so a frame carries it only when it has changed.
 */
export interface About {
  title: string;
  name: string;
  author: string;
  comments: string[];
  annotations: Annotation[];
  warnings: string[];
  caption: boolean;
  view: string[] | null;
  keep_in_view: boolean;
  rule: RuleParts;
  is_hexagonal: boolean;
  states: NamedState[];
  no_counts: string | null;
  tables: string[];
}
/**
 * A rule as the page shows and edits it.
 */
export interface RuleParts {
  sentence: string;
  notes: string[];
  born: (string | null)[];
  survives: (string | null)[];
  suffix: string;
  neighbours: number;
  row_number?: number | null;
}
/**
 * What a `reshape` would do.
 */
export interface Cut {
  count: string;
  kept: string[];
}
export interface FrameHeader {
  status: Status;
  view: FrameView;
  about?: About;
  fates?: [number, boolean, string][];
}
/**
 * The state of a board, which every frame carries.
 */
export interface Status {
  game: string;
  revision: number;
  placement: number;
  drawing: number;
  generation: string;
  population: string;
  bounds: string[] | null;
  rule: string;
  scores: string[];
  edges: string;
  size: [number, number] | null;
  fills_screen: boolean;
  fits_screens: boolean;
  is_drawn: boolean;
  is_greeting: boolean;
  playing: boolean;
  speed: number | null;
  stride: string;
  seek: string[] | null;
  timeline: string[];
  lifted: string[] | null;
  can_undo: boolean;
  can_redo: boolean;
  authors: number[];
  ending: string | null;
  unsaved: string | null;
  notice: string | null;
}
/**
 * The cells that a frame's pixels cover.
 */
export interface FrameView {
  x: string;
  y: string;
  columns: number;
  rows: number;
  log2_scale: number;
  bits: number;
}
export interface GuestView {
  number: number;
  name: string;
  standing: "guest" | "host" | "removed";
  present: boolean;
  has_board: boolean;
  team: number;
  same_as: number | null;
}
/**
 * Where the leading host is looking and pointing.
 */
export interface HostView {
  placement: number;
  view: Selection | null;
  pointer: [string, string] | null;
  calls: number;
}
/**
 * A room's guests and switches, for its hosts. `Roster` and `Activity` describe the switches.
 */
export interface People {
  guests: GuestView[];
  guests_draw: boolean;
  pen: number | null;
  closed: boolean;
  own_boards: boolean;
  held: boolean;
  shown: number | null;
  asks_names: boolean;
  hides_names: boolean;
  has_waiting_hand_ins: boolean;
  pages: number;
  unsaved: string | null;
}
/**
 * The answer to a command that had an id, or to any bad message.
 */
export interface Reply {
  id: number | null;
  revision?: number;
  error?: string;
  would_lose?: boolean;
  rejoin?: boolean;
  is_browser_removed?: boolean;
  barred?: boolean;
  deleted?: boolean;
  warning?: string;
}
/**
 * Which board a page sees, and what it may do there.
 */
export interface SeatView {
  subscription: string;
  rights: ("draw" | "edit" | "host" | "run")[];
  number: number | null;
  name: string | null;
  whose: string | null;
  board: string;
  shown_try: string | null;
  needs_name: boolean;
  team: number | null;
  max_stroke_cells: number;
  max_file_bytes: number;
}
export interface Album {
  records: [number, number][];
  entries: AlbumEntry[];
}
export interface AlbumEntry {
  name: string;
  is_found: boolean;
  cells: [number, number][];
}
export interface Census {
  generation: string;
  summary: string;
  objects: CensusObject[];
  facts: Facts | null;
}
export interface CensusObject {
  name: string;
  count: number;
  places: string[][];
  facts: Facts | null;
}
/**
 * What there is to say about something that repeats.
 */
export interface Facts {
  kind: "empty" | "oscillator" | "spaceship" | "still life" | "unknown";
  period: number;
  speed: string | null;
  heat: number;
  size: string[];
  apgcode: string | null;
  cells: [number, number][];
  rotor: [number, number][];
}
export interface CheckReport {
  right: boolean;
  summary: string;
  rows: number[][] | null;
  differences: string[];
  mistakes: Mistake[];
  notes: string[];
}
/**
 * A pattern to place by hand.
 */
export interface Clip {
  name: string;
  rule: string;
  warnings: string[];
  cells: number[][] | null;
}
export interface Duplicate {
  code: string;
}
export interface ExportFormat {
  id: string;
  title: string;
  caveat: string | null;
  refusal: string | null;
  golly_reads: boolean;
}
export interface ExportProgress {
  done?: number;
  is_cancelled?: boolean;
}
export interface JoinLink {
  url: string;
  network: string;
}
export interface JoinedClass {
  code: string;
  title: string;
}
/**
 * How guests can reach a room.
 */
export interface Joining {
  links: JoinLink[];
  reach: "local" | "network" | "offline" | "public";
  may_listen: boolean;
  may_stop: boolean;
}
export interface LibraryEntry {
  id: string;
  name: string;
  text: string;
  credit: string;
  category: string;
}
export interface LibraryPage {
  categories: string[];
  problems: string[];
  total: number;
  entries: LibraryEntry[];
}
export interface Opened {
  kept: string | null;
  is_automatic?: boolean;
}
export interface OwnBrowser {
  id: string;
  name: string;
  added_at: number;
  is_this: boolean;
}
export interface OwnBrowsers {
  browsers: OwnBrowser[];
  address: string;
  is_reachable: boolean;
}
export interface OwnProgram {
  text: string | null;
}
export interface PatternLink {
  path: string;
}
/**
 * A rule that the page offers.
 */
export interface RulePreset {
  id: string;
  name: string;
  rule: string;
  text: string;
  pen: number;
  hint: string;
  example: string;
}
export interface SavedBoard {
  code: string;
  title: string;
  changed_at: number;
  deleted_at: number | null;
  is_automatic: boolean;
  guests: number;
}
/**
 * What the page is given in its HTML, before it connects.
 */
export interface Settings {
  room: string;
  rights: ("draw" | "edit" | "host" | "run")[];
  joining: Joining | null;
  presets: RulePreset[];
  tables: string[];
  classes: JoinedClass[];
  themes: ThemeSummary[];
  testBoard: string;
  maxSide: number;
  maxViewPixels: number;
}
export interface ThemeSummary {
  id: string;
  name: string;
  note: string;
}
export interface Settling {
  generation: string;
  drawing: number;
  ending: string;
}
export interface Story {
  text: string;
  has_counted: boolean;
}
export interface WallChanges {
  now: number;
  tiles: {
    [k: string]: WallTile;
  };
}
export interface WallTile {
  picture: string | null;
  generation?: string;
  population?: string;
}
export interface CellResult {
  x: number;
  y: number;
  verdict: ("extra" | "missed" | "right") | null;
  is_alive: boolean;
  lives: boolean;
  reason: string;
  votes: number;
}
export interface Trace {
  rows: number[][];
  note: string;
  source: string[];
  counting_source: string[];
  steps: TraceStep[];
  naive: NaiveUpdate;
}
/**
 * The state just after a line has run.
 */
export interface TraceStep {
  line: number;
  is_settling: boolean;
  is_counting: boolean;
  cell?: [number, number] | null;
  value?: number | null;
  neighbours?: number | null;
}
/**
 * The result of overwriting each cell at once: the board, the counts of neighbours it used, and its wrong cells.
 */
export interface NaiveUpdate {
  rows: number[][];
  counts: number[][];
  wrong: [number, number][];
}
