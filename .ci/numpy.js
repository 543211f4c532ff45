// NumPy's own wheel for this Pyodide, which pip fetches. Its tests, headers and type stubs are left out.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { unzipSync, zipSync } from "fflate";

/** After an upgrade of Pyodide that changes its ABI, pip refuses this hash, and shows that of the new wheel. */
const REQUIREMENT = "numpy==2.6.0 --hash=sha256:25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc";
const UNUSED = /\/(tests|include|f2py|_examples|_pyinstaller)\/|\.(pyi|pxd|a)$|\.dist-info\/|\/$/;

function wheel() {
  const { info } = JSON.parse(readFileSync("node_modules/pyodide/pyodide-lock.json", "utf8"));
  const folder = mkdtempSync(join(tmpdir(), "numpy-"));
  try {
    writeFileSync(join(folder, "requirements.txt"), REQUIREMENT);
    const python = existsSync(".venv/bin/pip") ? ".venv/bin/python" : "python3";
    const target = ["--platform", `pyemscripten_${info.abi_version}_${info.arch}`, "--python-version", info.python];
    const quietly = ["--quiet", "--disable-pip-version-check", "--no-deps", "--only-binary=:all:"];
    const places = ["-r", join(folder, "requirements.txt"), "-d", folder];
    execFileSync(python, ["-m", "pip", "download", ...quietly, ...target, ...places], { stdio: "inherit" });
    const name = readdirSync(folder).find((file) => file.endsWith(".whl"));
    return readFileSync(join(folder, name));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The package as a zip that is not compressed, and all its licences as one text. Neither ever differs. */
export function numpyPackage() {
  const files = Object.entries(unzipSync(wheel()));
  const licences = files
    .filter(([path]) => /\.dist-info\/licenses\/.*[^/]$/.test(path))
    .map(([path, text]) => `# ${path.split("/licenses/")[1]}\n\n${Buffer.from(text)}`);
  const used = Object.fromEntries(files.filter(([path]) => !UNUSED.test(path)));
  return { zip: zipSync(used, { level: 0, mtime: new Date(2000, 0) }), licence: licences.join("\n\n") };
}
