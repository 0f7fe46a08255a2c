"""The pages and the examples do what they say."""

import doctest
import re
import shlex
import subprocess
import sys

import pytest

import optiplay


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        *(
            f"docs/{it}.md"
            for it in ("python", "patterns", "matches", "partisan", "tutorial", "cycles-and-chance")
        ),
    ],
)
def test_page(root, page, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    result = doctest.testfile(str(root / page), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_docstring():
    result = doctest.testmod(optiplay)
    assert result.attempted and not result.failed


def test_commands_on_the_page(root, tmp_path):
    (tmp_path / "examples").symlink_to(root / "examples")
    commands = re.findall(r"^python (-m .*)", (root / "docs/python.md").read_text(), re.MULTILINE)
    for command in commands:
        subprocess.run([sys.executable, *shlex.split(command)], cwd=tmp_path, check=True)
    assert "<html" in (tmp_path / "lesson.html").read_text()


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("stone_game", "wins by 1, 9 to 8"),
        ("stone_game", "Take 5 on the left, which leaves (1, 4)."),
        ("stone_game_iv", "From 8, leave 7."),
        # OEIS A030193.
        ("stone_game_iv", "[0, 2, 5, 7, 10, 12, 15, 17, 20, 22, 34, 39]"),
        # The samples of LeetCode 464 and 913.
        ("can_i_win", "11: False\nNumbers to 10, total 0: True\nNumbers to 10, total 1: True"),
        ("cat_and_mouse", "a draw\nthe mouse wins"),
        # OEIS A002186: rows of 70, 100 and 171 have the values 6, 1 and 8.
        ("kayles", "[1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4]"),
        ("kayles", "wins (Grundy value 15)"),
    ],
)
def test_example(example, capsys, name, printed):
    example(name, run_name="__main__")
    assert printed in capsys.readouterr().out


def test_a_range_of_heaps_on_states_that_are_no_integers(root, tmp_path):
    def table(rules):
        command = [sys.executable, "-m", "optiplay", "table", rules, "--to", "12", "--grundy"]
        return subprocess.run([*command, "--format", "bfile"], capture_output=True, text=True)

    # OEIS A002186.
    kayles = table(root / "examples/python/kayles.py").stdout.split()[1::2]
    assert kayles == list("0123143214264")
    pairs = tmp_path / "pairs.py"
    pairs.write_text("import optiplay\ngame = optiplay.game(lambda s: [s[1]], impartial=True)\n")
    refused = table(pairs)
    assert refused.returncode == 2 and "not heaps" in refused.stderr
    assert "Traceback" not in refused.stderr
