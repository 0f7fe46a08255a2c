"""Pictures, and the explorer on a game from Python."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest

import optiplay
from optiplay import Picture, Step

QUIET = {"port": 0, "no_open": True, "block": False}


def fetch(url, method="GET", path="/", body=None):
    connection = HTTPConnection(url.split("/")[2], timeout=30)
    try:
        connection.request(method, path, body)
        reply = connection.getresponse()
        return reply.status, reply.read().decode()
    finally:
        connection.close()


def ask(url, position=None, moves=()):
    data = fetch(url)[1].split('id="data">')[1].split("</script>")[0]
    setting = json.loads(data)["explorer"]["start"] | ({"position": position} if position else {})
    question = {"setting": setting, "query": {"want": "part", "part": "play", "moves": list(moves)}}
    status, reply = fetch(url, "POST", "/jobs", json.dumps(question))
    while status == 202:
        time.sleep(0.02)
        status, reply = fetch(url, path=f"/jobs/{json.loads(reply)['job']}")
    return json.loads(reply)


def crosses(strip):
    for at in range(len(strip)):
        if "X" not in strip[max(at - 1, 0) : at + 2]:
            yield strip[:at] + "X" + strip[at + 1 :]


def test_a_move_touches_the_cells_that_it_changes(capsys):
    game = optiplay.game(crosses, picture=lambda strip: Picture.grid([strip], players="XO"))
    with game.explore("X...", **QUIET) as explorer:
        assert capsys.readouterr().out == explorer.url + "\n"
        node = ask(explorer.url)
        assert node["picture"] == {"kind": "grid", "rows": ["X..."], "players": ["X", "O"]}
        assert [move["cells"] for move in node["moves"]] == [["0,2"], ["0,3"]]
        assert ask(explorer.url, "'....'")["value"]["outcome"] == game.outcome("....") == "loss"
        assert "not a Python literal" in ask(explorer.url, "open('x')")["error"]
    with pytest.raises(ConnectionError):
        fetch(explorer.url)


def test_touches_gets_the_name_of_the_move():
    @optiplay.game(picture=Picture.heaps, touches=lambda heap, take: [(0, take - 1)])
    def coins(heap):
        return [Step(heap - take, name=take) for take in (1, 3) if take <= heap]

    with coins.explore(5, **QUIET) as explorer:
        assert [move["cells"] for move in ask(explorer.url)["moves"]] == [["0,0"], ["0,2"]]
    with optiplay.sum(*[optiplay.game(range, impartial=True, picture=Picture.heaps)] * 2).explore(
        (1, 2), **QUIET
    ) as explorer:
        assert ask(explorer.url)["picture"] == {"kind": "heaps", "heaps": ["1", "2"]}


def test_a_game_with_no_picture_has_its_text_and_a_start_that_cannot_be_typed():
    game = optiplay.game(lambda left: [left - {card} for card in sorted(left)])
    with game.explore(frozenset({1, 2}), **QUIET) as explorer:
        node = ask(explorer.url, moves=["frozenset({2})"])
        assert (node["text"], node["value"]["outcome"]) == ("frozenset({2})", "win")


def test_moves_of_one_name_are_told_apart():
    game = optiplay.game(lambda heap: [Step(left, name="take") for left in range(heap)])
    with game.explore(3, **QUIET) as explorer:
        assert [it.get("key") for it in ask(explorer.url)["moves"]] == [None, "take#2", "take#3"]
        assert ask(explorer.url, moves=["take#3"])["name"] == "2"


def test_an_exception_or_a_limit_concerns_only_its_own_request():
    def moves(heap):
        if heap == 13:
            raise KeyError("unlucky")
        return [heap - 1] if heap > 0 else [heap - 1, heap - 2] if heap < 0 else []

    with optiplay.game(moves).explore(3, time_limit=1, **QUIET) as explorer:
        with ThreadPoolExecutor(8) as pool:
            positions = ["-1", "20", *map(str, range(6))]
            endless, unlucky, *fine = pool.map(lambda it: ask(explorer.url, it), positions)
        assert "time limit" in endless["error"] and "at the state 13." in unlucky["error"]
        assert "KeyError: 'unlucky' (test_explorer.py, line" in unlucky["error"]
        assert [node["value"]["outcome"] for node in fine] == ["loss", "win"] * 3


@pytest.mark.parametrize(
    ("picture", "text"),
    [
        (Picture.piles([5, 3, 4], range(1, 3)), "[. 3 4]"),
        (Picture.heaps(2, caption="two"), "2 ●●\ntwo"),
        (Picture.grid("X./.O", row_labels=range(9)), "X .\n. O"),
        (Picture.pits([1, 2], (3, 4)), "1 2 | 3 4"),
        (Picture.race(10, 1, 2, at_stake=3), "1 and 3 at stake, against 2; goal: 10"),
        (Picture.tokens([("a", [1, 2])]), "a → 1, 2"),
    ],
)
def test_a_picture_is_text_on_a_terminal(picture, text):
    assert repr(picture) == text


def test_the_built_in_games_and_bad_input():
    with optiplay.explore("nim", [1, 2], **QUIET) as explorer:
        assert ask(explorer.url)["value"]["outcome"] == "win"
    with pytest.raises(optiplay.InputError, match="three"):
        optiplay.explore("nim", "three", **QUIET)


@pytest.mark.parametrize("is_script", [True, False])
def test_a_script_or_a_command_serves_until_it_is_interrupted(tmp_path, ctrl_c, is_script):
    rules = tmp_path / "rules.py"
    rules.write_text(
        "import optiplay\nnim = optiplay.game(range)\n"
        "if __name__ == '__main__':\n    nim.explore(3, port=0, no_open=True)\n"
    )
    command = ["-m", "optiplay", "explore", rules, "3", "--port", "0", "--no-open"]
    arguments = [sys.executable, *([rules] if is_script else command)]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert ask(server.stdout.readline().strip())["value"]["outcome"] == "win"
            server.send_signal(ctrl_c)
            assert server.wait(20) == (0 if is_script else -ctrl_c)
        finally:
            server.kill()


def test_outside_the_explorer_an_exception_gets_no_note():
    with pytest.raises(KeyError) as raised:
        optiplay.game(lambda heap: [{}[heap]]).solve(5)
    assert not hasattr(raised.value, "__notes__")
