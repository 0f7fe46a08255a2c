//! Stone Game IV (LeetCode 1510): many questions to one engine, which keeps what it has solved.

use optiplay::stone_game_iv::{StoneGameIv, winner_square_game};
use optiplay::{Detail, Engine, Options};

fn main() -> optiplay::Result<()> {
    println!("LeetCode's answer for 100000: {}", winner_square_game(100_000)?);

    let mut engine = Engine::new(&StoneGameIv, &Options::new());
    for heap in 0..=10 {
        let answer = engine.analyse(&heap, Detail::Moves)?;
        let winning = answer
            .moves()
            .iter()
            .filter(|valued| valued.verdict().outcome() == optiplay::Outcome::Win);
        let takes: Vec<u64> = winning.map(|valued| *valued.mv()).collect();
        println!("{heap:2}: {}, winning takes {takes:?}", answer.verdict());
    }
    Ok(())
}
