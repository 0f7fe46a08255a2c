//! Stone Game (LeetCode 877): the winner, the margin, each move's value and the best line.

use optiplay::solve;
use optiplay::stone_game::{StoneGame, stone_game};

fn main() -> optiplay::Result<()> {
    println!("LeetCode's answer for 5 3 4 5: {}", stone_game(&[5, 3, 4, 5])?);

    let game = StoneGame::new([5, 100, 1, 3]);
    let answer = solve(&game, &game.opening())?;
    println!("5 100 1 3 is a {}, with totals {:?}", answer.verdict(), answer.totals());
    for valued in answer.moves() {
        println!("  {:?}: {}", valued.mv(), valued.verdict());
    }
    println!("best line: {:?}", answer.line());
    Ok(())
}
