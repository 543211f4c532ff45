// The form for what the list of lessons shows of one: a sentence, its ages, its minutes and its picture.
import { html, live, nothing, withTarget } from "../../shell/dom.js";
import { say } from "../../words.js";
import { lineField, numberField, squareButton } from "./fields.js";
import { coverPicture, hasLiveCell, stepPicture } from "./step-summary.js";

const MAX_AGES_CHARACTERS = 20;
const MINUTES = { label: say("Minutes"), least: 1, most: 999, placeholder: "" };

/** @param {import("./edited-lesson.js").EditedLesson} edited */
export function coverForm(edited) {
  const { lesson, steps, step } = edited;
  const typeAges = withTarget(({ value }) => edited.edit({ ages: value }, { field: "ages" }));
  const usual = lesson.picture ? undefined : steps.find(({ cells }) => hasLiveCell(cells));
  return html`
    ${lineField(say("Summary"), say("What it is about, in one sentence"), lesson.summary, (summary) => edited.edit({ summary }, { field: "summary" }))}
    <label class="switch number">${say("Ages")}
      <input placeholder="11–14" maxlength=${MAX_AGES_CHARACTERS} autocomplete="off" .value=${live(lesson.ages ?? "")} @input=${typeAges}>
    </label>
    ${numberField(MINUTES, lesson.minutes, (minutes) => edited.edit({ minutes }, { field: "minutes" }))}
    <div class="row setting cover">
      ${usual ? stepPicture(usual) : coverPicture(lesson)}
      <span class="words">${say("Picture")}${lesson.picture ? nothing : html`<span class="note">${say("The first board")}</span>`}</span>
      ${lesson.picture ? squareButton(say("Remove the picture"), "x", () => edited.edit({ picture: undefined })) : nothing}
      <button class="outlined" ?disabled=${!hasLiveCell(step?.cells)} @click=${() => edited.edit({ picture: step?.cells })}>${say("From this step")}</button>
    </div>`;
}
