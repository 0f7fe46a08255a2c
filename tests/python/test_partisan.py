"""Partisan games, and their values."""

import itertools
import pickle
import random
from fractions import Fraction

import pytest

import optiplay
from optiplay import Step, Value


def clobber_options(row, side):
    mine, theirs = "XO" if side == "left" else "OX"
    for at in range(len(row) - 1):
        if row[at : at + 2] == mine + theirs:
            yield Step(f"{row[:at]}.{mine}{row[at + 2 :]}", name=f"{at + 1}-{at + 2}")
        if row[at : at + 2] == theirs + mine:
            yield Step(f"{row[:at]}{mine}.{row[at + 2 :]}", name=f"{at + 2}-{at + 1}")


clobber = optiplay.partisan(
    clobber_options,
    parts=lambda row: row.split("."),
    canonical=lambda row: min(row, row[::-1]),
    picture=lambda row: optiplay.Picture.grid(row, players="XO"),
    show=str,
)


def test_rules_in_python_agree_with_the_built_in_game():
    dice = random.Random(877)
    for _ in range(40):
        row = "".join(dice.choices("XOXOXO.", k=dice.randint(1, 12)))
        assert clobber.value(row) == optiplay.value("clobber", row)
        for first in ("left", "right"):
            own, other = (
                clobber.solve(row, first=first),
                optiplay.solve("clobber", row, first=first),
            )
            assert own.outcome_class == other["class"] == clobber.value(row).outcome_class
            assert {it.move: it.outcome for it in own.moves} == {
                it.move: it.outcome for it in other.moves
            }


def test_every_question_takes_the_side():
    assert clobber.outcomes(["XXO", "XOO"], first="right") == ["loss", "win"]
    assert clobber.best_move("XOO", first="right") == Step("O.O", name="2-1")
    assert clobber.moves("XXO", first="right") == [Step("XO.", name="3-2")]
    assert clobber.solve("XXO", first="right", after="3-2").side == "left"
    assert clobber.match("XXO", "random", opener="right").loss == 1
    strategy = clobber.strategy("XOXOO", first="right")
    assert clobber.check("XOXOO", strategy=strategy, first="right").ok
    assert "Right, moving first, loses" in clobber.explain("XXO", first="right")
    assert '"Left","Right"' in clobber.lesson("XXO")


def test_a_row_of_a_table_knows_its_side():
    rows = clobber.table(start="XOXO")
    assert {row.side for row in rows} == {"left", "right"}
    for row in rows:
        assert row.outcome == clobber.outcome(row.state, first=row.side)
        assert row.best_move == clobber.best_move(row.state, first=row.side)


def test_a_change_of_the_data_is_noticed():
    takes = {"left": [1], "right": [2]}
    game = optiplay.partisan(lambda n, side: [n - take for take in takes[side] if take <= n])
    assert game.value(1) == 1
    takes["right"].append(1)
    assert game.value(1) == Value("*")


def test_faults_of_the_rules_are_named():
    with pytest.raises(optiplay.CycleError, match="1 -> 2 -> 1"):
        optiplay.partisan(lambda n, side: [3 - n] if side == "left" else []).value(1)
    with pytest.raises(optiplay.Error, match="parts"):
        optiplay.partisan(clobber_options, parts=list).value("XOXXO")
    with pytest.raises(ZeroDivisionError):
        optiplay.partisan(lambda n, side: [n - 1 + 0 // n]).outcome(3)
    with pytest.raises(ValueError, match="again"):
        optiplay.partisan(lambda n, side: [Step(0, again=True)] * n).value(1)
    with pytest.raises(TypeError, match="no rule scored="):
        optiplay.partisan(scored=True)
    with pytest.raises(optiplay.InputError, match="left or right"):
        clobber.outcome("XO", first="up")


@pytest.mark.parametrize("question", ["value", "outcome"])
@pytest.mark.parametrize("limit", [{"memory": "5M"}, {"time_limit": 0.1}])
def test_limits_hold_on_endless_options(question, limit):
    game = optiplay.partisan(lambda n, side: itertools.count(1) if n == 0 else [-1] * (n > 0))
    with pytest.raises(optiplay.LimitError):
        getattr(game, question)(0, **limit)


def test_values_are_made_in_many_ways():
    half = Value("1/2")
    assert half == Value(Fraction(1, 2)) == Value([0], ["1"]) == Value(half) == 0.5
    assert hash(half) == hash(Fraction(1, 2))
    assert len({Value("{0|*}"), Value("^"), Value([0], [Value("*")])}) == 1
    assert pickle.loads(pickle.dumps(Value("{2|{1|^}}"))) == Value("{2|{1|^}}")
    assert repr(Value("^") + Value("^")) == 'Value("^2")'
    assert half != Fraction(1, 3)
    assert half > Fraction(1, 3) > Value("^") < 0.1
    assert not Value("+-1") > Fraction(1, 3) and not Value("+-1") < Fraction(1, 3)
    for wrong in ("{1|", Fraction(1, 3), 0.1, float("nan")):
        with pytest.raises(optiplay.InputError):
            Value(wrong)
    with pytest.raises(TypeError):
        Value("01", "2")


def test_values_add_up_and_are_partly_ordered():
    up, star, switch = Value("^"), Value("*"), Value("{3|1}")
    assert sum([up, up, star]) > 0
    assert 1 - switch == -switch + 1 == Value("{0|-2}")
    assert (up < star, up <= star, up == star, up >= star, up != star) == (*[False] * 4, True)
    assert (switch.mean, switch.temperature, switch.stops) == (2, 1, (3, 1))
    assert (switch.left, switch.right, switch.outcome_class) == ([3], [1], "L")
    assert switch.thermograph()._repr_svg_().startswith("<svg")
    assert not up - up
