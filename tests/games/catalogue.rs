//! The catalogue against published figures, and against its own laws.

use std::collections::HashSet;

use optiplay_core::erased::{BareRules, erase_at};
use optiplay_core::solver::{AlphaBeta, Minimax, Solver};
use optiplay_core::{
    Engine, Game, Misere, Options, Outcome, Parts, Sum, Verdict, check, legal_moves,
};
use optiplay_games::connect_four::{BitLayout, Small, Tall, Wide};
use optiplay_games::stones::{
    StoneGameIi, StoneGameIii, StoneGameIx, StoneGameV, StoneGameVi, StoneGameVii, StoneGameViii,
};
use optiplay_games::{
    Chomp, ConnectFour, Cram, Dodgem, Kalah, Nim, Octal, Subtraction, TicTacToe, Wythoff,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn verdict<G: Game>(game: &G, state: &G::State) -> Verdict {
    Engine::new(game, &Options::new()).verdict(state).unwrap()
}

/// Positions won, drawn and lost, with symmetric ones apart.
fn census<G: Game>(game: &G, state: &G::State) -> [u64; 3] {
    let census = Engine::new(game, &Options::new().with_symmetry(false)).census(state).unwrap();
    [Outcome::Win, Outcome::Draw, Outcome::Loss].map(|outcome| census.count(outcome))
}

#[track_caller]
fn assert_lawful<G: Game>(game: &G, state: &G::State) {
    let report = check(game, state, &Options::new()).unwrap();
    assert_eq!(report.violation(), None);
    assert!(!report.held().is_empty());
    assert!(report.held().iter().all(|&(_, tested)| tested > 0));
    // The program spares its own games the spot check, but a user's may list them too.
    let engine = Engine::new(game, &Options::new());
    let (mut game, start) = erase_at(engine, BareRules, state.clone());
    assert_eq!(game.spot_check(start), Ok(()));
}

/// GamesCrafters, UC Berkeley.
#[test]
fn tic_tac_toe() {
    assert_eq!(census(&TicTacToe, &Default::default()), [2836, 1068, 1574]);
    assert_lawful(&TicTacToe, &Default::default());
}

/// John Tromp counts 161,029 positions of 4x4, a draw. Christophe Steininger has 6x4 end on ply 24,
/// won by the second player.
#[test]
fn connect_four() {
    let game = ConnectFour::<Small>::new(4, 4).unwrap();
    assert_eq!(census(&game, &game.opening()).iter().sum::<u64>(), 161_029);
    let game = ConnectFour::<Small>::new(6, 4).unwrap();
    assert_eq!(verdict(&game, &game.opening()), Verdict::loss_in(24));
}

#[test]
fn connect_four_keeps_its_laws_in_each_layout() {
    fn lawful<L: BitLayout>(width: u32, height: u32) {
        let game = ConnectFour::<L>::new(width, height).unwrap();
        assert_lawful(&game, &game.opening());
    }
    for (width, height) in [(1, 1), (4, 3), (5, 4), (4, 5), (8, 7)] {
        lawful::<Small>(width, height);
    }
    lawful::<Wide>(16, 2);
    lawful::<Tall>(3, 15);
}

/// The checker only samples a board this large, and the even-rows rule applies to few positions.
#[test]
fn connect_four_bounds_change_no_verdict() {
    for (width, height) in [(4, 4), (5, 3)] {
        let (game, options) = (ConnectFour::<Small>::new(width, height).unwrap(), Options::new());
        let (mut plain, mut search) =
            (Minimax::new(&game, &options), AlphaBeta::new(&game, &options));
        let (mut seen, mut waiting) = (HashSet::new(), vec![game.opening()]);
        while let Some(discs) = waiting.pop() {
            assert_eq!(search.verdict(&discs), plain.verdict(&discs), "{discs:?}");
            let next = legal_moves(&game, &discs).map(|mv| *game.play(&discs, &mv).next());
            waiting.extend(next.filter(|next| seen.insert(*next)));
        }
    }
}

/// Irving, Donkers and Uiterwijk, "Solving Kalah", ICGA Journal, 2000.
#[test]
fn kalah() {
    for (holes, seeds, margin) in [(4, 1, 2), (4, 2, 6), (4, 3, 8), (5, 1, 0), (6, 1, 2)] {
        let game = Kalah::new(holes, seeds).unwrap();
        assert_eq!(verdict(&game, &game.opening()).score(), Some(margin));
    }
    let game = Kalah::new(3, 2).unwrap();
    assert_lawful(&game, &game.opening());
}

/// SEN LLC, reproducing GamesCrafters.
#[test]
fn dodgem() {
    let game = Dodgem::new(3).unwrap();
    assert_eq!(verdict(&game, &game.opening()), Verdict::win_in(19));
    assert_eq!(census(&game, &game.opening()), [1123, 0, 840]);
    assert_lawful(&game, &game.opening());
}

/// Julien Lemoine and Simon Viennot, arXiv 1011.5841, and Piotr Beling.
#[test]
fn cram() {
    for (rows, columns, grundy) in [(3, 6, 4), (6, 3, 4), (3, 8, 3), (4, 5, 2)] {
        let game = Cram::new(rows, columns).unwrap();
        assert_eq!(verdict(&game, &game.opening()).grundy(), Some(grundy));
    }
    for (rows, columns) in [(4, 4), (1, 9), (7, 1), (8, 8)] {
        let game = Cram::new(rows, columns).unwrap();
        assert_lawful(&game, &game.opening());
    }
}

/// One row is a Nim heap, and by strategy stealing every larger bar is won.
#[test]
fn chomp() {
    let game = Chomp::new(1, 40).unwrap();
    assert_eq!(verdict(&game, &game.opening()).grundy(), Some(39));
    for (rows, columns) in [(4, 5), (2, 9)] {
        let game = Chomp::new(rows, columns).unwrap();
        assert_eq!(verdict(&game, &game.opening()).outcome(), Outcome::Win);
        assert_lawful(&game, &game.opening());
    }
}

/// Achim Flammenkamp's table of octal games.
#[test]
fn octal_periods() {
    for (code, preperiod, period) in
        [("0.77", 71, 12), (".07", 53, 34), ("0.45", 498, 20), ("0.156", 3479, 349)]
    {
        let game: Octal = code.parse().unwrap();
        let proved =
            Engine::new(&game, &Options::new()).period(None).unwrap().unwrap().proved().unwrap();
        assert_eq!((proved.preperiod(), proved.period()), (preperiod, period));
    }
}

#[test]
fn heap_games_keep_their_laws() {
    assert_lawful(&Sum::new(Nim), &Parts::from([3, 4, 5]));
    assert_lawful(&Sum::new(Subtraction::primes()), &Parts::from([30, 7]));
    assert_lawful(&Sum::new(Subtraction::squares()), &Parts::from([60]));
    assert_lawful(&"4.37".parse::<Octal>().unwrap(), &Parts::from([8]));
    assert_lawful(&Octal::grundys_game(), &Parts::from([12]));
    assert_lawful(&Wythoff, &[9, 14]);
}

/// The losing pairs are the floors of `n * phi` and `n * phi^2`.
#[test]
fn wythoff_loses_on_the_golden_ratio() {
    assert_eq!(verdict(&Wythoff, &[1618, 2618]).outcome(), Outcome::Loss);
    assert_eq!(verdict(&Wythoff, &[1617, 2617]).outcome(), Outcome::Win);
}

/// The examples of LeetCode 1140, 1406, 1563, 1686, 1690, 1872 and 2029.
#[test]
fn the_stone_game_family() {
    macro_rules! value {
        ($game:expr) => {{
            let game = $game;
            verdict(&game, &game.opening())
        }};
    }
    assert_eq!(value!(StoneGameIi::new([2, 7, 9, 4, 4]).unwrap()).score(), Some(10 - 16));
    assert_eq!(value!(StoneGameIii::new([1, 2, 3, 6]).unwrap()).outcome(), Outcome::Draw);
    assert_eq!(value!(StoneGameV::new([7; 7]).unwrap()).score(), Some(28));
    assert_eq!(value!(StoneGameVi::new(&[2, 4, 3], &[1, 6, 7]).unwrap()).outcome(), Outcome::Loss);
    assert_eq!(
        value!(StoneGameVii::new([7, 90, 5, 1, 100, 10, 10, 2]).unwrap()).score(),
        Some(122)
    );
    assert_eq!(value!(StoneGameViii::new([7, -6, 5, 10, 5, -2, -6]).unwrap()).score(), Some(13));
    assert_eq!(value!(StoneGameIx::new([5, 1, 2, 4, 3])).outcome(), Outcome::Loss);
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(2029), failure_persistence: None, ..Config::default() })]

    /// The checker compares each smaller model with the literal rules, in every position.
    #[test]
    fn the_smaller_models_match_the_literal_rules(stones in vec((-9..=9i64, -9..=9i64), 1..8)) {
        let (alice, bob): (Vec<_>, Vec<_>) = stones.into_iter().unzip();
        let (vi, viii, ix) = (StoneGameVi::new(&alice, &bob).unwrap(), StoneGameViii::new(bob).unwrap(), StoneGameIx::new(alice));
        assert_lawful(&vi, &vi.opening());
        assert_lawful(&viii, &viii.opening());
        assert_lawful(&ix, &ix.opening());
    }

    /// Bouton: as in normal play, unless no heap is above 1.
    #[test]
    fn misere_nim_follows_boutons_rule(heaps in vec(0..5u64, 1..4)) {
        let xor = heaps.iter().fold(0, |xor, heap| xor ^ heap);
        let lost = xor == u64::from(heaps.iter().all(|&heap| heap <= 1));
        let outcome = verdict(&Misere::new(Sum::new(Nim)), &heaps.into_iter().collect()).outcome();
        prop_assert_eq!(outcome == Outcome::Loss, lost);
    }
}
