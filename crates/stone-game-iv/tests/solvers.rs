//! Stone Game IV against published figures.

use optiplay_core::{Engine, Options, Outcome, Parts, Sum};
use optiplay_stone_game_iv::StoneGameIv;

/// OEIS A030193 begins 0, 2, 5, 7, 10, 12, and has 115 terms below 1000.
#[test]
fn every_solver_finds_the_losing_heaps() {
    for method in Engine::new(&StoneGameIv, &Options::new()).methods() {
        let mut engine = Engine::new(&StoneGameIv, &Options::new()).with_method(method).unwrap();
        let last = if method == optiplay_core::Method::AlphaBeta { 13 } else { 999 };
        let losing: Vec<u64> = (0..=last)
            .filter(|heap| engine.verdict(heap).unwrap().outcome() == Outcome::Loss)
            .collect();
        assert_eq!(losing[..6], [0, 2, 5, 7, 10, 12], "{method}");
        assert_eq!(losing.len(), if last == 999 { 115 } else { 6 }, "{method}");
    }
}

/// From SEN LLC's recomputation of David Eppstein's study of the game.
#[test]
fn there_are_14421_losing_heaps_below_2_to_the_20() {
    let sieved = Engine::new(&StoneGameIv, &Options::new()).losing_heaps((1 << 20) - 1).unwrap();
    assert_eq!(sieved.unwrap().count(), 14_421);
}

/// Project Euler, problem 310: 1160 of the triples `a <= b <= c <= 29` are lost.
#[test]
fn project_euler_310() {
    let game = Sum::new(StoneGameIv);
    let mut engine = Engine::new(&game, &Options::new());
    let triples = (0..30)
        .flat_map(|c| (0..=c).flat_map(move |b| (0..=b).map(move |a| Parts::from([a, b, c]))));
    assert_eq!(
        triples.filter(|heaps| engine.verdict(heaps).unwrap().outcome() == Outcome::Loss).count(),
        1160
    );
}
