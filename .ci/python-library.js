// Pyodide's standard library is source only. Compiling its first modules ahead of time saves over half of its start.
import { readdirSync, readFileSync } from "node:fs";
import { unzipSync, zipSync } from "fflate";
import { loadPyodide } from "pyodide";

const HARNESS = "server/lifeboard/learn/marking/harness";
const COMPILE_IMPORTED = `
import importlib.util, marshal, sys, zipfile

UNCHECKED_HASH = (1).to_bytes(4, "little")  # The flags of a .pyc that is not compared with its source: see PEP 552.
library = zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip")))
imported = {getattr(module, "__file__", None) for module in sys.modules.values()}

def compiled(name):
    source = library.read(name)
    code = compile(source, f"{library.filename}/{name}", "exec", dont_inherit=True)
    return importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + importlib.util.source_hash(source) + marshal.dumps(code)

{f"{name}c": compiled(name) for name in library.namelist() if f"{library.filename}/{name}" in imported}
`;

/** The library's zip, with a .pyc in place of each module that Pyodide or the harness imports. It never differs. */
export async function libraryWithBytecode() {
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
  pyodide.FS.mkdir("harness");
  for (const name of readdirSync(HARNESS).filter((file) => file.endsWith(".py")))
    pyodide.FS.writeFile(`harness/${name}`, readFileSync(`${HARNESS}/${name}`));
  pyodide.runPython("import harness.program");
  const bytecode = pyodide.runPython(COMPILE_IMPORTED).toJs({ dict_converter: Object.fromEntries });
  const sources = unzipSync(readFileSync("node_modules/pyodide/python_stdlib.zip"));
  for (const name of Object.keys(bytecode)) delete sources[name.slice(0, -1)];
  return zipSync({ ...sources, ...bytecode }, { level: 9, mtime: new Date(2000, 0) });
}
