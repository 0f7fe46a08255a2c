//! A sum of different games: a Nim heap beside two heaps of Stone Game IV.

use optiplay::Either::{Left, Right};
use optiplay::games::Nim;
use optiplay::stone_game_iv::StoneGameIv;
use optiplay::{Game, Misere, OneOf, Parts, Sum, solve};

fn main() -> optiplay::Result<()> {
    let game = Sum::new(OneOf::new(Nim, StoneGameIv));
    let start = Parts::from([Left(5), Right(25), Right(9)]);

    let answer = solve(&game, &start)?;
    println!("{} is a {}", game.show(&start), answer.verdict());
    println!("winning move: {}", game.show_move(&start, &answer.line()[0]));

    // Grundy values say nothing about misère play, so this one is searched.
    println!("under misère rules it is a {}", solve(&Misere::new(game), &start)?.verdict());
    Ok(())
}
