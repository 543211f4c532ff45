"""Scores each student's file in a folder: python examples/autograder.py FOLDER

It runs their code with your own rights, so use it in a container, as autograding services do.
"""

import runpy
import sys
from pathlib import Path

import lifeboard

POINTS = {"Right": 10, "Not in place": 7, "Wrong": 0, "Error": 0}

for path in sorted(Path(sys.argv[1]).glob("*.py")):
    try:
        function = runpy.run_path(str(path))["game_of_life"]
    except (Exception, SystemExit) as error:
        print(f"{path.stem}: 0 points\nIts game_of_life could not be loaded: {error!r}\n")
        continue
    marking = lifeboard.mark(function)
    print(f"{path.stem}: {POINTS[marking.verdict]} points\n{marking}\n")
