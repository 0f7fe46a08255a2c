"""The verbs, as methods, as functions and on the command line."""

import io
import json
import pickle
import subprocess
import sys
import time
import types
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import optiplay

RULES = """
import optiplay

TAKES = (1, 3, 4)

@optiplay.game(impartial=True)
def coins(heap):
    if heap == 13:
        raise KeyError("unlucky")
    return [heap - take for take in TAKES if take <= heap]
"""


@pytest.fixture
def coins():
    def coins(heap):
        """Take 1, 3 or 4."""
        return [heap - take for take in (1, 3, 4) if take <= heap]

    return optiplay.game(coins, impartial=True)


@pytest.fixture
def run(tmp_path):
    (tmp_path / "rules.py").write_text(RULES)

    def run(command, typed=""):
        arguments = [sys.executable, "-m", "optiplay", *command.split()]
        return subprocess.run(arguments, cwd=tmp_path, input=typed, capture_output=True, text=True)

    return run


def test_an_answer_is_the_command_lines_record(run, coins):
    assert coins.solve(9) == json.loads(run("solve rules.py 9 --json").stdout)
    assert f"{coins.solve(9)}\n" == run("solve rules.py:coins 9").stdout
    assert optiplay.census("nim", [1, 2]) == json.loads(run("census nim 1 2 --json").stdout)
    answer = pickle.loads(pickle.dumps(coins.solve(9)))
    assert (answer.value, answer.grundy, answer.moves[0].endless) == (None, 0, None)
    assert not hasattr(answer, "valeu")


@pytest.mark.parametrize(
    ("command", "typed", "status", "words"),
    [
        ("table rules.py --to 9 --losing", "", 0, "0\n2\n7\n9\n"),
        ("table rules.py --to 4 --grundy --format bfile", "", 0, "3 1\n4 2\n"),
        ("solve rules.py 1 --misere --brief", "", 0, "loses"),
        ("solve rules.py 8 --after 7 --brief", "", 0, "coins 7"),
        ("solve rules.py --batch - --brief", "7\nx\n8\n", 2, "coins 8: the player to move wins"),
        ("solve rules.py --batch - --brief", "7\n13\n8\n", 1, 'raise KeyError("unlucky")'),
        ("play rules.py 4", "0\n", 0, "you win"),
        ("solve rules.py 14", "", 1, 'raise KeyError("unlucky")'),
        ("solve rules.py seven", "", 2, "not a Python literal"),
        ("solve rules.py [7]", "", 2, "not hashable"),
        ("solve rules.py", "", 2, "position is missing"),
        ("solve rules.py:other 7", "", 2, "write rules.py:coins"),
        ("solve absent.py 7", "", 2, "no file absent.py"),
        ("solve stone-game 5 3 4 5", "", 0, "wins by 1"),
        ("--version", "", 0, optiplay.__version__),
    ],
)
def test_command_line(run, command, typed, status, words):
    done = run(command, typed)
    assert done.returncode == status and words in done.stdout + done.stderr


def test_a_saved_table_answers_only_for_the_same_rules(run, tmp_path):
    assert run("census rules.py 12 --save coins.table").returncode == 0
    assert "Solved by table" in run("solve rules.py 9 --load coins.table").stdout
    (tmp_path / "rules.py").write_text(RULES.replace("(1, 3, 4)", "(1, 2)"))
    assert run("solve rules.py 9 --load coins.table").returncode == 2


def test_options_do_not_outlast_their_question(coins, tmp_path):
    coins.census(9, save=tmp_path / "table")
    assert coins.solve(8, load=tmp_path / "table").solver == "table"
    assert coins.solve(8, solver="retrograde").remoteness == 5
    assert coins.outcome(1, misere=True) == "loss"
    assert (coins.solve(80).solver, coins.outcome(1)) == ("grundy", "win")


def test_built_in_positions_are_python_values():
    assert optiplay.solve("stone-game", np.array([1, 100, 200, 3])).totals == [201, 103]
    assert optiplay.solve("stone-game", [4, 9, 9, 9, 9]).totals == [22, 18]
    assert optiplay.solve("stone-game", (1,)).value == 1
    assert optiplay.solve("stone-game-vi", [[1, 3], [2, 1]]).outcome == "win"
    assert optiplay.solve("nim", 0).outcome == "loss"
    assert optiplay.solve("connect-four:4x4", [1, 2]) == optiplay.solve("connect-four:4x4", "12")
    assert optiplay.period("octal:0.137").period == 34
    assert all(optiplay.check(it.name) for it in optiplay.games() if it.name == "nim")
    assert "stone-game" in [it.name for it in optiplay.games()]


def test_tables_go_into_pandas(coins):
    frame = pd.DataFrame(coins.table(range(5)))
    assert frame.to_dict("list") == {
        "position": ["0", "1", "2", "3", "4"],
        "outcome": ["loss", "win", "loss", "win", "win"],
        "grundy": [0, 1, 0, 1, 2],
    }
    assert coins.table([]) == []
    assert repr(coins.table(range(1000))).endswith("[1000 rows]")


def test_a_users_text_stays_text():
    hostile = "<script>\x1b[2J&"
    game = optiplay.game(
        lambda n: [optiplay.Step(n - 1, name=hostile)] if n else [],
        show=lambda n: f"{hostile}{n}",
        name=hostile,
    )
    for answer in (game.solve(2), game.table([1]), game.census(2), game.check(2), game.explain(2)):
        assert "<script>" not in answer._repr_html_() and "\x1b" not in repr(answer)
    assert "<script>" not in game.lesson(2)._repr_html_()
    assert ElementTree.fromstring(game.graph(2)._repr_svg_()).tag.endswith("svg")
    assert game.solve(2).line == [hostile, hostile]


def test_documents(coins, tmp_path):
    assert "7 is lost" in coins.explain(7)
    assert coins.graph(4, format="dot").startswith("digraph")
    coins.lesson(7).save(tmp_path / "lesson.html")
    assert "Take 1, 3 or 4." in (tmp_path / "lesson.html").read_text(encoding="utf-8")


def test_play_uses_pythons_streams(coins, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO("hint\n7\n"))
    coins.play(8)
    printed = capsys.readouterr().out
    assert "Your move> Hint: 7 is best" in printed and "left unfinished" in printed


def test_long_work_shows_progress_in_a_notebook(monkeypatch):
    shown = []
    handle = types.SimpleNamespace(update=lambda bundle, raw: shown.append(bundle["text/html"]))
    shell = types.SimpleNamespace(get_ipython=lambda: types.SimpleNamespace(kernel=None))
    monkeypatch.setitem(sys.modules, "IPython", shell)
    display = types.SimpleNamespace(
        display=lambda bundle, **_: handle.update(bundle, True) or handle
    )
    monkeypatch.setitem(sys.modules, "IPython.display", display)
    with pytest.raises(ZeroDivisionError):
        optiplay.game(lambda n: time.sleep(1e-5) or [n + 1 // (not shown)]).outcome(0)
    assert "<progress" in shown[0] and shown[-1] == ""


def test_a_census_in_a_work_folder(tmp_path):
    assert optiplay.census("dodgem:3", workdir=tmp_path) == optiplay.census("dodgem:3")
    assert (tmp_path / "census.txt").exists()


def test_every_field_of_an_answer_is_declared():
    def undeclared(record):
        parts = [
            it for value in record.values() for it in (value if type(value) is list else [value])
        ]
        inner = [name for it in parts if isinstance(it, dict) for name in undeclared(it)]
        return [name for name in record if name not in record._fields] + inner

    for record in [
        optiplay.solve("stone-game", [5, 3, 4], after="left"),
        optiplay.solve("nim", [1, 2], misere=True),
        optiplay.solve("nim", [1, 2]),
        optiplay.solve("dodgem:3"),
        optiplay.solve("pig:4", after="roll", exact=True),
        optiplay.census("nim", [1, 2], histogram=True),
        optiplay.census("stone-game", [1, 2], histogram=True),
        optiplay.check("nim"),
        optiplay.period("octal:0.77"),
        *optiplay.table("pig:4", exact=True),
        *optiplay.games(),
    ]:
        assert undeclared(record) == []
