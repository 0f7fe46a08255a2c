//! The partisan games against published figures, and against their own bare options.

use optiplay_core::solver::{Minimax, Solver};
use optiplay_core::{Engine, Options, Outcome, Side, check};
use optiplay_games::partisan::{BoardGame, Boards};
use optiplay_partisan::{OutcomeClass, Partisan, Turns, Value, value};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn value_of(game: BoardGame, text: &str) -> Value {
    value(&game, &game.read(text).unwrap(), &Options::new()).unwrap()
}

fn class(game: BoardGame, text: &str) -> &'static str {
    let turns = Turns(game);
    let mut engine = Engine::new(&turns, &Options::new());
    let outcomes =
        Side::BOTH.map(|side| engine.outcome(&(game.read(text).unwrap(), side)).unwrap());
    OutcomeClass::of(outcomes).unwrap().letter()
}

fn empty(rows: usize, columns: usize) -> String {
    vec![".".repeat(columns); rows].join("/")
}

/// Berlekamp, Conway and Guy, *Winning Ways*, chapters 1, 2, 3 and 5.
#[test]
fn values_from_winning_ways() {
    for (game, position, form) in [
        (BoardGame::DOMINEERING, "../..", "+-1"),
        (BoardGame::DOMINEERING, ".../...", "{2|-1/2}"),
        (BoardGame::DOMINEERING, ".#/..", "*"),
        (BoardGame::DOMINEERING, "..../..../....", "-3/2"),
        (BoardGame::HACKENBUSH, "BRR", "1/4"),
        (BoardGame::HACKENBUSH, "GB", "^*"),
        (BoardGame::TOADS_AND_FROGS, "TT.FF", "*"),
        (BoardGame::TOADS_AND_FROGS, "T.TFF", "^"),
    ] {
        assert_eq!(value_of(game, position), form.parse().unwrap(), "{position}");
    }
}

/// Breuker, Uiterwijk and van den Herik, "Solving 8x8 Domineering", 2000.
#[test]
fn who_wins_square_boards_of_domineering() {
    let classes = [2, 3, 4, 5].map(|size| class(BoardGame::DOMINEERING, &empty(size, size)));
    assert_eq!(classes, ["N", "N", "N", "P"]);
}

/// Albert, Grossman, Nowakowski and Wolfe, "An introduction to Clobber", 2005.
#[test]
fn the_first_player_wins_a_row_of_clobber_unless_it_has_six_stones() {
    for pairs in 1..=16 {
        assert_eq!(
            class(BoardGame::CLOBBER, &"XO".repeat(pairs)),
            if pairs == 3 { "P" } else { "N" }
        );
    }
}

#[test]
fn parts_cancel_however_large_they_are() {
    let sum = format!("{} + {} + ./.", empty(9, 12), empty(12, 9));
    let game = Turns(BoardGame::DOMINEERING);
    let outcome =
        Engine::new(&game, &Options::new()).outcome(&(game.0.read(&sum).unwrap(), Side::Right));
    assert_eq!(outcome, Ok(Outcome::Loss));
}

/// A game with nothing but its options.
struct Bare(BoardGame);

impl Partisan for Bare {
    type Position = Boards;

    fn options(&self, boards: &Boards, side: Side) -> impl IntoIterator<Item = Boards> {
        self.0.options(boards, side)
    }
}

fn boards() -> impl Strategy<Value = (BoardGame, String)> {
    let of = |game: BoardGame, marks: &'static [u8], rows: usize, columns: usize| {
        let row =
            vec(prop::sample::select(marks), columns).prop_map(|it| String::from_utf8(it).unwrap());
        vec(row, rows).prop_map(move |rows| (game, rows.join("/")))
    };
    prop_oneof![
        of(BoardGame::DOMINEERING, b"...#", 3, 5),
        of(BoardGame::CLOBBER, b"XOXO.", 3, 3),
        of(BoardGame::CLOBBER, b"XOXOXO.", 1, 11),
        of(BoardGame::NOGO, b"...XO", 3, 3),
        of(BoardGame::NOGO, b"....XO", 1, 9),
        of(BoardGame::TOADS_AND_FROGS, b"TF.", 2, 5),
        of(BoardGame::HACKENBUSH, b"BR", 1, 8),
        of(BoardGame::HACKENBUSH, b"BRG", 1, 6),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 160, rng_seed: RngSeed::Fixed(877), failure_persistence: None, ..Config::default() })]

    #[test]
    fn parts_symmetry_negatives_and_formulas_change_no_value((game, text) in boards()) {
        // In NoGo not every board can arise.
        let Ok(boards) = game.read(&text) else { return Err(TestCaseError::reject(text)) };
        let options = Options::new();
        let bare = value(&Bare(game), &boards, &options).unwrap();
        prop_assert_eq!(&value(&game, &boards, &options).unwrap(), &bare);
        prop_assert_eq!(value(&Bare(game), &game.negative(&boards).unwrap(), &options).unwrap(), -&bare);
        prop_assert_eq!(game.read(&game.show(&boards)).unwrap(), boards.clone());

        let turns = Turns(game);
        let mut plain = Minimax::new(&turns, &options);
        let outcomes = Side::BOTH.map(|side| plain.verdict(&(boards.clone(), side)).unwrap().outcome());
        prop_assert_eq!(OutcomeClass::of(outcomes), Some(bare.outcome_class()));
        let report = check(&turns, &(boards, Side::Right), &options).unwrap();
        prop_assert_eq!(report.violation(), None);
    }
}
