// A Jupyter notebook as one program.

/** A line for IPython or the shell, such as %matplotlib or !pip. A line that goes on with `% 2` or `!= 0` is not one. */
const MAGIC = /^([ \t]*)(%%?[a-z]|![a-z]).*/gm;

/**
 * Its code cells, each under the line by which the harness knows a cell. This throws if the text is no notebook.
 * @param {string} text
 */
export function codeOfNotebook(text) {
  /** @type {{cell_type: string, source: string | string[]}[]} */
  const cells = JSON.parse(text).cells;
  return cells
    .filter(({ cell_type }) => cell_type === "code")
    .map(({ source }, at) => {
      const code = [source].flat().join("").trimEnd();
      // The harness looks for this heading, so it is not translated.
      return `# %% Cell ${at + 1}\n${code.replace(MAGIC, (line, indent) => `${indent}pass  # ${line.trim()}`)}\n`;
    })
    .join("\n");
}
