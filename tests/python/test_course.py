"""The course's Python says what its engine found, and lessons take a teacher's choices."""

import json
import math

import pytest

import optiplay


def data_of(page):
    return json.loads(page.split('id="data">')[1].split("</script>")[0])


@pytest.mark.parametrize(
    "chapter", data_of(optiplay.course())["course"]["chapters"], ids=lambda it: it["title"]
)
def test_a_chapters_rules_give_the_value_of_its_game(chapter):
    rules, question = chapter["python"].rsplit("\n", 1)
    names = {"optiplay": optiplay, "Step": optiplay.Step, "Chance": optiplay.Chance}
    names["isqrt"] = math.isqrt
    exec(rules, names)
    assert str(eval(question, names)) == question.split("  # ")[1]


def test_a_lesson_takes_a_title_and_a_choice_of_values():
    nim = optiplay.game(range, impartial=True)
    for values, recurrence in [(None, "mex"), ("grundy", "mex"), ("outcomes", "outcome")]:
        lesson = data_of(nim.lesson(3, title="Week 1", values=values))["lesson"]
        assert lesson["heading"]["lessonTitle"] == "Week 1"
        assert lesson["parts"]["table"]["table"]["recurrence"] == recurrence
    with pytest.raises(optiplay.InputError, match="outcomes or grundy"):
        optiplay.lesson("nim", 3, values="both")


def test_a_lesson_finds_a_pattern_only_among_the_states_that_play_reaches():
    takes = {heap: [it for it in (heap - 1, heap - 2) if it >= 0] for heap in range(41)}
    (finding,) = data_of(optiplay.game(takes.__getitem__).lesson(40))["lesson"]["parts"]["pattern"]
    assert finding["checked"] == 41 and "0 modulo 3" in finding["statement"]
