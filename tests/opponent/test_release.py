"""An earlier commit as a player, from a repository made for the purpose."""

import shutil
import subprocess

import pytest

from benchmarks.release import REPOSITORY, Release, server_for
from tests.games import TWO_LINES, game_of

# No search would choose so, which shows whose code is running.
LAST_TURN_AS_TEXT = """
def choose_turn(game, level, seconds, seed):
    if level == "expert":
        assert (seconds, seed) == (0.25, 7)
        assert (game.rules.ties, game.rules.blanks, game.rules.limit) == ("lead", "lenient", 9)
        return max(game.legal_turns(), key=str)
"""


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    repository = tmp_path_factory.mktemp("repository")
    source, package = REPOSITORY / "src" / "krgle", repository / "src" / "krgle"
    shutil.copytree(source / "rules", package / "rules")
    shutil.copy(source / "__init__.py", package)
    (package / "opponent.py").write_text(LAST_TURN_AS_TEXT)
    git = ["git", "-C", repository, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in ("init --quiet", "add .", "commit --quiet --no-gpg-sign --message=Release"):
        subprocess.run([*git, *command.split()], check=True)
    release = Release("HEAD", 0.25, repository)
    yield release
    server_for(release).communicate()


@pytest.mark.parametrize(
    "setting", [{"turns": "g3-f4 c7-d6"}, {"start": TWO_LINES, "captures": "one"}]
)
def test_the_commits_own_code_plays_the_game_under_its_rules(release, setting):
    game = game_of(**setting, blanks="lenient", limit=9, ties="lead")
    assert release.choose(game, seed=7) == max(game.legal_turns(), key=str)


def test_a_commit_that_the_clone_lacks_is_named(release):
    with pytest.raises(LookupError, match="cannot run commit 1234567"):
        Release("1234567", 0.25, release.repository).choose(game_of(), seed=7)
