"""Running a target under atheris, which is installed by hand: `pip install atheris`.

Arguments go to libFuzzer. The corpus and any find are kept in a temporary folder, whose name is printed.
Give a find's path as the only argument to run it again.
"""

import gc
import sys
import tempfile
from pathlib import Path
from types import FunctionType

from lifeboard.life.factory import new_engine
from lifeboard.life.quota import Quota


def fuzz(target, seeds, words=()):
    import atheris

    for edges in "infinite", "dead", "klein":  # This imports each engine.
        new_engine(edges, (1, 1), Quota())
    for function in _plain_functions():
        atheris.instrument_func(function)
    folder = Path(tempfile.mkdtemp(prefix="lifeboard-fuzz-"))
    (corpus := folder / "corpus").mkdir()
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_bytes(seed)
    options = [f"-artifact_prefix={folder}/", "-timeout=30", "-max_len=2000", "-print_final_stats=1"]
    options.append("-rss_limit_mb=6000")  # A process grows by gigabytes in ten minutes, but only when instrumented.
    if words:
        (folder / "words").write_text("".join('"' + "".join(map("\\x{:02x}".format, word)) + '"\n' for word in words))
        options.append(f"-dict={folder / 'words'}")
    paths = [argument for argument in sys.argv[1:] if not argument.startswith("-")]
    print(f"Working in {folder}", flush=True)
    atheris.Setup([sys.argv[0], *options, *sys.argv[1:], *([] if paths else [str(corpus)])], target)
    atheris.Fuzz()


def _plain_functions():
    """Numba cannot compile what has been instrumented, so modules that hold kernels are left out."""
    functions = [one for one in gc.get_objects() if type(one) is FunctionType]
    ours = [one for one in functions if one.__globals__.get("__name__", "").startswith("lifeboard.")]
    return [one for one in ours if not {"kernel", "piece"} & set(one.__globals__)]
