//! Formulas against the plain solver, boards typed back, and Pig against published figures.

use itertools::iproduct;
use optiplay_core::{
    Detail, Engine, Error, Game, Method, Misere, Notation, Options, Outcome, Parts, Sum, check,
    solve,
};
use optiplay_games::connect_four::{Tall, Wide};
use optiplay_games::{
    Chomp, ConnectFour, Cram, Dodgem, Kalah, Nim, Pig, PigState, Piglet, Subtraction, TicTacToe,
    Wythoff,
};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn by<G: Game>(game: &G, method: Method) -> Engine<'_, G> {
    Engine::new(game, &Options::new()).with_method(method).unwrap()
}

/// The formula finds the outcome, and its line keeps it to the end.
#[track_caller]
fn assert_formula_holds<G: Game>(game: &G, states: impl IntoIterator<Item = G::State>) {
    let (mut formula, mut plain) = (by(game, Method::Shortcut), by(game, Method::Minimax));
    for state in states {
        let answer = formula.analyse(&state, Detail::Line).unwrap();
        assert_eq!(answer.verdict().outcome(), plain.outcome(&state).unwrap(), "{state:?}");
        assert!(answer.line_complete());
    }
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(877), failure_persistence: None, ..Config::default() })]

    #[test]
    fn misere_nim(sums in vec(vec(0..6_u64, 0..5), 10)) {
        assert_formula_holds(&Misere::new(Sum::new(Nim)), sums.into_iter().map(Parts::from_iter));
    }

    #[test]
    fn misere_subtraction(takes in btree_set(1..12_u64, 1..5), sums in vec(vec(0..20_u64, 1..4), 10)) {
        let game = Subtraction::list(takes).unwrap();
        assert_formula_holds(&Misere::new(Sum::new(game.clone())), sums.into_iter().map(Parts::from_iter));

        let game = Misere::new(game);
        let mut plain = by(&game, Method::Minimax);
        let lost = Vec::from_iter((0..3000).map(|heap| plain.outcome(&heap) == Ok(Outcome::Loss)));
        let engine = Engine::new(&game, &Options::new());
        let proved = engine.period(None).unwrap().unwrap().proved().unwrap();
        let repeats = |from: usize, period: usize| (from..2000).all(|heap| lost[heap] == lost[heap + period]);
        let period = (1..1000).find(|&period| repeats(1000, period)).unwrap();
        let preperiod = (0..).find(|&from| repeats(from, period)).unwrap();
        prop_assert_eq!((proved.preperiod(), proved.period()), (preperiod as u64, period as u64));
        let count = lost.iter().filter(|&&lost| lost).count() as u64;
        prop_assert_eq!(engine.count_losing_heaps(2999).unwrap(), Some(count));
    }

    #[test]
    fn losing_heaps_by_the_period(takes in btree_set(1..30_u64, 1..5), to in 5000..9000_u64) {
        let game = Subtraction::list(takes).unwrap();
        let engine = Engine::new(&game, &Options::new());
        prop_assert_eq!(engine.count_losing_heaps(to).unwrap(), engine.losing_heaps(to).unwrap().map(|it| it.count()));
    }

    /// No large position can be searched, but every move of the line must keep its outcome.
    #[test]
    fn wythoff_on_any_heaps(heaps: [u64; 2]) {
        let answer = solve(&Wythoff, &heaps).unwrap();
        let after = Wythoff.play(&heaps, &answer.line()[0]).into_next();
        prop_assert_eq!(by(&Wythoff, Method::Shortcut).outcome(&after).unwrap(), answer.verdict().outcome().opposite());
    }
}

#[test]
fn wythoff() {
    assert_formula_holds(&Wythoff, iproduct!(0..40, 0..40).map(<[u64; 2]>::from));
    // The Fibonacci numbers F(2n) and F(2n + 1) are lost, as 1 2 and 3 5 are. Here 2n is 86.
    let [a, b, c] = [420196140727489673, 679891637638612258, 1100087778366101931];
    let outcome = |heaps| Engine::new(&Wythoff, &Options::new()).outcome(&heaps).unwrap();
    assert_eq!([outcome([a, b]), outcome([b, c])], [Outcome::Loss, Outcome::Win]);
}

#[test]
fn misere_nim_on_huge_heaps() {
    let game = Misere::new(Sum::new(Nim));
    let answer = solve(&game, &Parts::from([1, 1_000_000_000, 1])).unwrap();
    assert_eq!(answer.line()[0], (1, 999_999_999));
}

#[track_caller]
fn assert_typed_back<G: Notation>(game: &G, start: G::State) {
    let mut read = 0;
    let census = Engine::new(game, &Options::new().with_symmetry(false)).walk_census(
        &[start],
        |state, _| {
            assert_eq!(game.read_position(&game.show(state)), Some(Ok(state.clone())));
            read += 1;
        },
    );
    assert_eq!(census.unwrap().positions(), read);
}

#[test]
fn every_board_can_be_typed_back() {
    assert_typed_back(&TicTacToe, Default::default());
    for [a, b] in [[1, 4], [4, 1], [3, 4]] {
        let (chomp, cram) = (Chomp::new(a, b).unwrap(), Cram::new(a, b).unwrap());
        assert_typed_back(&chomp, chomp.opening());
        assert_typed_back(&cram, cram.opening());
        let small: ConnectFour = ConnectFour::new(a, b).unwrap();
        let (wide, tall) =
            (ConnectFour::<Wide>::new(a, b).unwrap(), ConnectFour::<Tall>::new(a, b).unwrap());
        assert_typed_back(&small, small.opening());
        assert_typed_back(&wide, wide.opening());
        assert_typed_back(&tall, tall.opening());
    }
    let (kalah, dodgem) = (Kalah::new(3, 2).unwrap(), Dodgem::new(3).unwrap());
    assert_typed_back(&kalah, kalah.opening());
    assert_typed_back(&dodgem, dodgem.opening());
}

#[test]
fn standard_kalah_keeps_the_laws() {
    let game = Kalah::new(3, 2).unwrap().with_standard_capture();
    assert_eq!(check(&game, &game.opening(), &Options::new()).unwrap().violation(), None);
    // The last seed lands opposite an empty hole.
    let board = game.read_position("1 0 0 | 1 0 1").unwrap().unwrap();
    let gains = [game, Kalah::new(3, 2).unwrap()].map(|game| game.play(&board, &0).gained());
    assert_eq!(gains, [0, 1]);
}

/// Neller and Presser, "Optimal Play of the Dice Game Pig", UMAP Journal 25(1), 2004.
#[test]
fn piglet_and_pig() {
    let game = Piglet::new(2).unwrap();
    let mut engine = Engine::new(&game, &Options::new().with_exact(true));
    let states = [(0, 0, 0), (0, 0, 1), (0, 1, 0), (0, 1, 1), (1, 0, 0), (1, 1, 0)];
    let exact = states.map(|(own, other, turn)| {
        let answer = engine.analyse(&PigState::new(own, other, turn), Detail::Verdict).unwrap();
        answer.exact().unwrap().to_string()
    });
    assert_eq!(exact, ["4/7", "5/7", "2/5", "3/5", "4/5", "2/3"]);

    let game: Pig = Pig::new(100).unwrap();
    let chance = solve(&game, &PigState::default()).unwrap().verdict().expectation().unwrap();
    assert_eq!(format!("{chance:.4}"), "0.5306");
}

#[test]
fn a_size_that_cannot_fit_is_refused_before_any_work() {
    let (chomp, pig): (_, Pig) = (Chomp::new(20, 40).unwrap(), Pig::new(10_000).unwrap());
    let refusals =
        [solve(&chomp, &chomp.opening()).map(drop), solve(&pig, &PigState::default()).map(drop)];
    assert!(refusals.iter().all(|it| matches!(it, Err(Error::Memory { reached: None, .. }))));
}
