"""The reader's options, as keywords of the built-in games."""

import pytest

import optiplay


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("4\n5\n3\n4\n5", {"counted": True}),
        ("5\n3\n4\n5\n17", {"totals": True}),
        ("piles 7\n5\n3\n4\n5", {"skip_lines": 1}),
        ("5.000 3 4 5", {"no_thousands": True}),
    ],
)
def test_a_refusal_names_the_keyword_that_settles_it(text, options):
    ((name, value),) = options.items()
    with pytest.raises(optiplay.InputError, match=f"{name}={value} "):
        optiplay.solve("stone-game", text)
    assert optiplay.solve("stone-game", text, **options).totals == [9, 8]


def test_attributes_of_a_graph_are_ignored_by_name(tmp_path):
    path = tmp_path / "graph.dot"
    path.write_text("digraph { a -> b [weight=-5]; b [owner=me, status=new] }")
    with pytest.raises(optiplay.InputError, match=r'line 1, column 19: .* gain="weight" if'):
        optiplay.solve(f"graph:{path}", "a")
    table = optiplay.table(f"graph:{path}", gain="weight", ignore=["owner", "status"])
    assert [row.value for row in table] == [-5, 0]


def test_a_game_of_ones_own_reads_no_input():
    with pytest.raises(TypeError, match="no option counted="):
        optiplay.game(lambda heap: range(heap)).solve(3, counted=True)


def test_trees_and_boards_are_lists():
    assert optiplay.solve("tree", [[3, 12], [2, 4], -1]).value == 3
    with pytest.raises(optiplay.InputError, match="empty"):
        optiplay.solve("tree", [[3, 12], []])
    rows = [["X", "X", ""], ["O", "O", " "], [None, None, None]]
    for board in (rows, [cell for row in rows for cell in row]):
        assert optiplay.solve("tic-tac-toe", board).position == "XX./OO./..."
