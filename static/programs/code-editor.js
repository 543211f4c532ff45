// The Python editor. CodeMirror adds its own styles, which the page's policy allows only inside a shadow root.
import { observe } from "../signals.js";
import * as cm from "../vendor/codemirror/codemirror.js";
import { say } from "../words.js";
import { codeOfNotebook } from "./notebook.js";

const { tags } = cm;
const COLOURS = cm.HighlightStyle.define([
  { tag: tags.keyword, color: "var(--on-tint)", fontWeight: "600" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--wrong-ink)" },
  { tag: tags.string, color: "var(--right-ink)" },
  { tag: tags.comment, color: "var(--quiet)", fontStyle: "italic" },
  { tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)], fontWeight: "600" },
]);
const THEME = cm.EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "inherit", lineHeight: "1.55" },
  ".cm-content": { padding: "8px 0", caretColor: "var(--text)" },
  ".cm-gutters": { border: "0", background: "var(--hover)", color: "var(--quiet)" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "34px", paddingRight: "8px" },
  "&.cm-focused .cm-matchingBracket": { background: "var(--tint)" },
  ".failed": { background: "var(--caveat)" },
});

/** A notebook that is dropped or pasted becomes its code. @param {string} text */
function codeIfNotebook(text) {
  try {
    return codeOfNotebook(text);
  } catch {
    return text;
  }
}

export class CodeEditor {
  element = Object.assign(document.createElement("div"), { className: "code-editor" });
  /** The program as it stands. It is a signal, and only this class assigns to it. */
  text = "";
  #view;
  #extensions;
  #failedLine = new cm.Compartment();
  #readOnly = new cm.Compartment();

  /** @param {{change: (text: string) => void, test: () => void, leave: () => void}} on */
  constructor(on) {
    observe(this, ["text"]);
    /** @type {(key: string, run: () => void) => {key: string, run: () => boolean}} */
    const binding = (key, run) => ({ key, run: () => run() ?? true });
    this.#extensions = [
      cm.keymap.of([binding("Mod-Enter", on.test), binding("Escape", on.leave), cm.indentWithTab]),
      cm.keymap.of([...cm.defaultKeymap, ...cm.historyKeymap]),
      cm.pythonLanguage,
      cm.indentUnit.of("    "),
      cm.indentOnInput(),
      cm.history(),
      cm.lineNumbers(),
      cm.bracketMatching(),
      cm.syntaxHighlighting(COLOURS),
      THEME,
      cm.EditorView.clipboardInputFilter.of(codeIfNotebook),
      this.#failedLine.of([]),
      this.#readOnly.of([]),
      cm.EditorView.contentAttributes.of({ "aria-label": say("Your program"), tabindex: "0" }),
      cm.EditorView.updateListener.of(({ docChanged, state }) => {
        if (!docChanged) return;
        this.text = state.doc.toString();
        this.flagLine(null);
        on.change(this.text);
      }),
    ];
    const root = this.element.attachShadow({ mode: "open" });
    this.#view = new cm.EditorView({ parent: root, root });
  }

  /** Show another program, with no Undo back to this one. @param {string} text */
  open(text) {
    this.#view.setState(cm.EditorState.create({ doc: text, extensions: this.#extensions }));
    this.text = this.#view.state.doc.toString();
  }

  /** Replace the text, as one step of Undo. @param {string} text */
  replace(text) {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: text } });
  }

  /** A read-only editor keeps the focus, so that keys which are still being typed do not act as shortcuts. @param {boolean} isReadOnly */
  setReadOnly(isReadOnly) {
    if (isReadOnly === this.#view.state.readOnly) return;
    this.#view.dispatch({ effects: this.#readOnly.reconfigure(cm.EditorState.readOnly.of(isReadOnly)) });
  }

  /** @param {1 | -1} by */
  indent(by) {
    (by > 0 ? cm.indentMore : cm.indentLess)(this.#view);
    this.#view.focus();
  }

  /** Highlight the line that failed, until the next change. @param {number | null | undefined} number */
  flagLine(number) {
    const { doc } = this.#view.state;
    const at = number ? doc.line(Math.min(number, doc.lines)).from : null;
    const flags = cm.Decoration.set(at === null ? [] : cm.Decoration.line({ class: "failed" }).range(at));
    const effects = [this.#failedLine.reconfigure(cm.EditorView.decorations.of(flags))];
    this.#view.dispatch({ effects: at === null ? effects : [...effects, cm.EditorView.scrollIntoView(at)] });
  }
}
