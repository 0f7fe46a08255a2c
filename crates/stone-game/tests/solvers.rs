//! Stone Game's solvers against plain recursion, each other and published figures.

use optiplay_core::{Detail, Engine, Error, Game, Method, Options};
use optiplay_stone_game::StoneGame;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const METHODS: [Method; 4] = [Method::Minimax, Method::Sweep, Method::Shortcut, Method::AlphaBeta];

fn lead(row: &[i64]) -> i64 {
    match row {
        [] => 0,
        _ => (row[0] - lead(&row[1..])).max(row[row.len() - 1] - lead(&row[..row.len() - 1])),
    }
}

fn euler_477(count: usize) -> StoneGame {
    StoneGame::new(
        std::iter::successors(Some(0), |pile| Some((pile * pile + 45) % 1_000_000_007))
            .take(count)
            .collect::<Vec<i64>>(),
    )
}

fn engine(game: &StoneGame, method: Method) -> Engine<'_, StoneGame> {
    Engine::new(game, &Options::new()).with_method(method).unwrap()
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(877), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_line_collects_the_totals(piles in prop::collection::vec(-6..=9i64, 0..11)) {
        let game = StoneGame::new(piles.clone());
        for method in METHODS {
            let answer = engine(&game, method).analyse(&game.opening(), Detail::Line).unwrap();
            prop_assert_eq!(answer.verdict().score(), Some(lead(&piles)));
            let (mut row, mut totals) = (game.opening(), [0; 2]);
            for (ply, end) in answer.line().iter().enumerate() {
                let step = game.play(&row, end);
                totals[ply % 2] += i128::from(step.gained());
                row = step.into_next();
            }
            prop_assert!(row.is_empty() && answer.line_complete());
            prop_assert_eq!(answer.totals(), Some(totals));
        }
    }

    #[test]
    fn the_linear_method_agrees_with_the_sweep(piles in prop::collection::vec(-50..=50i64, 0..120)) {
        let game = StoneGame::new(piles);
        prop_assert_eq!(engine(&game, Method::Shortcut).verdict(&game.opening()), engine(&game, Method::Sweep).verdict(&game.opening()));
    }
}

/// Project Euler, problem 477, gives F(100) = 26365463243 and F(10^4) = 2495838522951.
#[test]
fn project_euler_477() {
    for (count, method, total) in
        [(100, Method::Minimax, 26_365_463_243), (10_000, Method::Shortcut, 2_495_838_522_951)]
    {
        let game = euler_477(count);
        assert_eq!(
            engine(&game, method)
                .analyse(&game.opening(), Detail::Verdict)
                .unwrap()
                .totals()
                .unwrap()[0],
            total
        );
    }
}

#[test]
fn a_sweep_fits_a_budget_far_below_its_whole_table() {
    let game = euler_477(1500);
    let mut lean = Engine::new(&game, &Options::new().with_memory(200_000))
        .with_method(Method::Sweep)
        .unwrap();
    let answer = lean.analyse(&game.opening(), Detail::Line).unwrap();
    assert_eq!(Ok(answer.verdict()), engine(&game, Method::Shortcut).verdict(&game.opening()));
    assert!(!answer.line().is_empty() && !answer.line_complete());
}

#[test]
fn a_sweep_in_tiles_agrees_with_the_linear_method_on_either_side_of_16_bits() {
    for extreme in [500, 32_767, -32_767, -32_768, 32_768] {
        let pile = |place: i64| if place % 7 == 0 { extreme } else { place * place % 499 - 99 };
        let game = StoneGame::new(Vec::from_iter((0..1200).map(pile)));
        // A small budget keeps few tiers, so most are swept in tiles.
        let options = Options::new().with_memory(1 << 20);
        let swept = Engine::new(&game, &options)
            .with_method(Method::Sweep)
            .unwrap()
            .verdict(&game.opening());
        assert_eq!(swept, engine(&game, Method::Shortcut).verdict(&game.opening()));
    }
}

#[test]
fn only_a_long_row_goes_to_the_shortcut() {
    for (count, method) in [(500, Method::Sweep), (100_000, Method::Shortcut)] {
        let game = euler_477(count);
        assert_eq!(
            Engine::new(&game, &Options::new())
                .analyse(&game.opening(), Detail::Verdict)
                .unwrap()
                .method(),
            method
        );
    }
}

#[test]
fn a_margin_beyond_64_bits_is_an_error() {
    for method in METHODS {
        let game = StoneGame::new([i64::MAX, -i64::MAX]);
        assert_eq!(
            engine(&game, method).verdict(&game.opening()),
            Err(Error::Overflow),
            "{method}"
        );
    }
}
