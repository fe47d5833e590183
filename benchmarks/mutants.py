"""How many small errors, planted one at a time, the tests notice. It lists those that survive."""

import ast
import os
import shutil
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from pathlib import Path
from queue import Queue
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.arguments import parse_with_names

ROOT = Path(__file__).parent.parent
_LONGEST_RUN_SECONDS = 120


class Part(NamedTuple):
    files: str
    """Under `src/krgle`. A file may be followed by the functions to change, as `file:one,two`."""
    tests: str
    """The quickest first, since a run stops at its first failure."""


_FLOW_TESTS = (
    "tests/play/test_terms.py tests/play/test_windows.py tests/play/test_resume.py "
    "tests/play/test_match.py tests/play/test_scores.py tests/play/test_session.py "
    "tests/records/test_saved.py tests/records/test_released.py tests/play/test_evening.py "
    "tests/play/test_standings.py tests/play/test_flow.py tests/play/test_setup.py"
)
PARTS = {
    "scores": Part("play/counting.py play/scores.py play/standings.py", _FLOW_TESTS),
    "terms": Part(
        "play/match.py play/new_game.py play/player.py play/controllers/session.py "
        "play/coach.py:coaching,remember_coaching",
        _FLOW_TESTS,
    ),
    "resume": Part(
        "play/resume.py records/waiting.py records/versions.py records/played_at.py:played_at "
        "records/saved.py:_listed,_recency",
        _FLOW_TESTS,
    ),
    "branches": Part(
        "play/session.py play/study.py:as_practice,_against_computer "
        "records/autosave.py:take_in_remarks,has_gone_on_elsewhere,_reclaim_file,_write",
        f"{_FLOW_TESTS} tests/play/test_study.py",
    ),
    "story": Part(
        "analysis/story.py analysis/facts.py "
        "analysis/review.py:judge_second_try,_in_hindsight,_part_shown_here,_grade "
        "analysis/faults.py:_at_the_ends,ground_given_up",
        "tests/analysis/test_judgement.py tests/analysis/test_facts.py "
        "tests/analysis/test_story.py tests/text/test_review.py",
    ),
}

_OTHER_OPERATOR = {
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.BitAnd: ast.BitOr,
}
_OTHER_FUNCTION = {"min": "max", "max": "min", "any": "all", "all": "any", "reversed": "list"}


class Mutant(NamedTuple):
    file: str
    source: bytes
    description: str


def errors_in(node: ast.AST) -> Iterator[ast.AST]:
    """Yields each wrong version of one node."""
    match node:
        case ast.Compare(left, [operator], [right]):
            yield ast.Compare(left, [_OTHER_OPERATOR[type(operator)]()], [right])
        case ast.BinOp(left, operator, right) if type(operator) in _OTHER_OPERATOR:
            yield ast.BinOp(left, _OTHER_OPERATOR[type(operator)](), right)
        case ast.BoolOp(operator, values):
            for left_out in range(len(values)):
                yield ast.BoolOp(operator, values[:left_out] + values[left_out + 1 :])
        case ast.UnaryOp(ast.Not(), operand):
            yield operand
        case ast.IfExp(_test, body, otherwise):
            yield from (body, otherwise)
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield ast.Constant(value + 1)
        case ast.Call(ast.Name(name)) if name in _OTHER_FUNCTION:
            call = copy(node)
            call.func = ast.Name(_OTHER_FUNCTION[name])
            yield call
        case ast.Expr(ast.Call()):
            yield ast.Constant(None)


def mutants_of(target: str) -> Iterator[Mutant]:
    file, _colon, functions = target.partition(":")
    source = (ROOT / "src" / "krgle" / file).read_bytes()
    nodes = {
        node: None
        for function in ast.walk(ast.parse(source))
        if isinstance(function, ast.FunctionDef)
        and (not functions or function.name in functions.split(","))
        for statement in function.body
        for node in ast.walk(statement)
    }
    lines = source.splitlines(keepends=True)
    for node in nodes:
        for error in errors_in(node):
            start = len(b"".join(lines[: node.lineno - 1])) + node.col_offset
            end = len(b"".join(lines[: node.end_lineno - 1])) + node.end_col_offset
            wrong = ast.unparse(error)
            description = f"{file}:{node.lineno}: {ast.unparse(node)}  ->  {wrong}"
            yield Mutant(file, source[:start] + f"({wrong})".encode() + source[end:], description)


def tests_pass(tests: str, copy_of_source: Path) -> bool:
    command = [sys.executable, "-B", "-m", "pytest", "-xq", "-n0", "--ff", *tests.split()]
    command += ["-o", f"cache_dir={copy_of_source / 'cache'}"]
    environment = os.environ | {"PYTHONPATH": str(copy_of_source)}
    try:
        run = subprocess.run(
            command, cwd=ROOT, env=environment, capture_output=True, timeout=_LONGEST_RUN_SECONDS
        )
    except subprocess.TimeoutExpired:
        return False
    return run.returncode == 0


def survives(mutant: Mutant, tests: str, free_copies: Queue[Path]) -> bool:
    folder = free_copies.get()
    path = folder / "krgle" / mutant.file
    original = path.read_bytes()
    path.write_bytes(mutant.source)
    has_survived = tests_pass(tests, folder)
    path.write_bytes(original)
    free_copies.put(folder)
    if has_survived:
        print(f"  {mutant.description}", flush=True)
    return has_survived


def measure(name: str, scratch: Path) -> None:
    part, free_copies, cores = PARTS[name], Queue[Path](), os.cpu_count() or 1
    for core in range(cores):
        free_copies.put(shutil.copytree(ROOT / "src", scratch / f"{name}-{core}"))
    if not tests_pass(part.tests, scratch / f"{name}-0"):
        sys.exit(f"{name}: the tests fail with nothing planted")
    mutants = [mutant for target in part.files.split() for mutant in mutants_of(target)]
    with ThreadPoolExecutor(cores) as pool:
        survivors = sum(pool.map(lambda mutant: survives(mutant, part.tests, free_copies), mutants))
    print(f"{name}: {len(mutants) - survivors} of {len(mutants)} killed", flush=True)


def main() -> None:
    names = parse_with_names(ArgumentParser(description=__doc__), "part", PARTS).names
    with TemporaryDirectory() as scratch:
        for name in names:
            measure(name, Path(scratch))


if __name__ == "__main__":
    main()
