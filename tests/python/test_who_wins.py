"""The search for who wins, its hints, and strategies."""

import functools

import pytest

import optiplay
from optiplay import Step

LINES = [
    *(
        [4 * row + column for column in range(start, start + 3)]
        for row in range(3)
        for start in (0, 1)
    ),
    *([4 * row + column for row in range(3)] for column in range(4)),
    *([start, start + 5, start + 10] for start in (0, 1)),
    *([start, start + 3, start + 6] for start in (2, 3)),
]


def coins(heap):
    return [heap - take for take in (1, 3, 4) if take <= heap]


def marks(board):
    mark = "X" if board.count("X") == board.count("O") else "O"
    return [board[:at] + mark + board[at + 1 :] for at in range(12) if board[at] == "."]


def end(board):
    if any(board[a] == board[b] == board[c] != "." for a, b, c in LINES):
        return "loss"
    return None if "." in board else "draw"


@functools.cache
def value(board):
    return (
        {"loss": -1, "draw": 0}.get(end(board))
        if end(board)
        else max(-value(it) for it in marks(board))
    )


@pytest.mark.parametrize("form", [str, tuple, str.encode, lambda board: tuple(map(ord, board))])
def test_a_board_in_any_form_agrees_with_a_plain_memo(form):
    boards = {}

    def known(board):
        boards[form(board)] = board
        return form(board)

    game = optiplay.game(
        lambda it: map(known, marks(boards[it])), terminal=lambda it: end(boards[it])
    )
    openings = marks("." * 12)
    assert [game.value(known(board)) for board in openings] == list(map(value, openings))
    winning = [boards[step.next] for step in game.winning_moves(known("." * 12))]
    assert winning == [board for board in openings if value(board) == -1]


def test_a_generator_is_left_after_a_winning_move():
    drawn = []
    lazy = optiplay.game(lambda n: (drawn.append(to) or to for to in range(n)), constant=True)
    assert lazy.outcome(10**15, time_limit=5) == "win"
    assert drawn == [0]


def test_winning_moves_in_a_game_of_points_count_their_gain():
    moves = {
        0: [Step(1, gain=3), Step(1, gain=2), Step(2, gain=-1, again=True)],
        1: [Step(3, gain=2)],
        2: [Step(3, gain=2)],
    }
    game = optiplay.game(lambda node: moves.get(node, []), scored=True)
    assert game.winning_moves(0) == [moves[0][0], moves[0][2]]


@pytest.mark.parametrize("jit", [False, True])
def test_hints_spare_the_search(jit):
    def bounds(heap):
        return ("loss", "loss") if heap % 7 in (0, 2) else (1, 1)

    assert optiplay.game(coins, bounds=bounds, jit=jit).outcome(7 * 10**12) == "loss"

    def to_a_loss(heap):
        return [it for it in coins(heap) if it % 7 in (0, 2)] or coins(heap)

    game = optiplay.game(coins, promising_moves=to_a_loss, jit=jit)
    assert game.outcomes(range(30)) == optiplay.game(coins).outcomes(range(30))
    assert game.check(30).ok


@pytest.mark.parametrize(
    ("hint", "why"),
    [
        ({"bounds": lambda heap: ("win", "win")}, "bounds"),
        ({"bounds": lambda heap: (1, -1)}, "the lower comes first"),
        ({"bounds": lambda heap: (0, 5)}, "each is 'loss', 'draw' or 'win'"),
        ({"bounds": lambda heap: 3}, r"give \(low, high\)"),
        ({"promising_moves": lambda heap: [heap - 2]}, "is not one of the moves"),
        ({"promising_moves": lambda heap: coins(heap)[:1]}, "promising"),
        ({"promising_moves": lambda heap: []}, "promising"),
    ],
)
def test_a_wrong_hint_is_refused_at_the_first_question(hint, why):
    with pytest.raises((optiplay.Error, ValueError), match=why):
        optiplay.game(coins, **hint).outcome(30)


def test_a_strategy_is_checked_as_it_is_as_a_file_and_as_a_mapping(tmp_path):
    game = optiplay.game(coins)
    strategy = game.strategy(10)
    strategy.save(tmp_path / "moves.txt")
    by_state = {heap: step.next for heap, step in strategy.items()}
    for given in (strategy, tmp_path / "moves.txt", dict(strategy), by_state):
        assert optiplay.game(coins).check(10, strategy=given).proves == "win"
    assert game.check(7, strategy=dict(game.strategy(7))).proves == "loss"
    assert not game.check(11, strategy=strategy)
    assert game.check(10, strategy={**by_state, 10: 8}).broken.position == "10"


def test_a_strategy_that_only_goes_round_fails():
    game = optiplay.game(lambda node: {0: [1, 2], 1: [0], 2: []}[node])
    assert "cycle" in game.check(0, strategy={0: 1}).broken.detail
    assert dict(game.strategy(0)) == {0: Step(2)}


def test_states_with_any_text_and_built_in_games_have_strategies(tmp_path):
    names = ["", " a", "a\tb", "a\nb", "a\\", "a ", "#"]
    game = optiplay.game(
        lambda n: [Step(n - 1, name=names[n])] if n else [], show=names.__getitem__
    )
    game.strategy(6).save(tmp_path / "odd.txt")
    assert game.check(6, strategy=tmp_path / "odd.txt").proves == "loss"
    stones = optiplay.built_in("stone-game")
    assert stones.check([5, 3, 4, 5], strategy=dict(stones.strategy([5, 3, 4, 5]))).proves == "1"
