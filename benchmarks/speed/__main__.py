import compileall
import tempfile
from itertools import chain
from pathlib import Path

import textual

import krgle
from benchmarks.speed import engine, screen
from benchmarks.speed.figure import HEADER

# Without .pyc files a launch is four times slower, for either app.
for package in (krgle, textual):
    compileall.compile_dir(Path(package.__file__).parent, quiet=1)

print(HEADER)
with tempfile.TemporaryDirectory() as folder:
    for figure in chain(engine.figures(Path(folder)), screen.figures(Path(folder))):
        print(figure, flush=True)
