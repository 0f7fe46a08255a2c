//! The `optiplay` program: the command line over the built-in games.

use std::process::ExitCode;

use optiplay::games::connect_four::{Small, Tall, Wide};
use optiplay::games::stones::{
    StoneGameIi, StoneGameIii, StoneGameIx, StoneGameV, StoneGameVi, StoneGameVii, StoneGameViii,
};
use optiplay::games::{
    Chomp, ConnectFour, Cram, Dodgem, Graph, GrundysGame, Kalah, Nim, Octal, Subtraction,
    TicTacToe, Wythoff,
};
use optiplay::stone_game::StoneGame;
use optiplay::stone_game_iv::StoneGameIv;
use optiplay::{Cli, Outcome, Score, Sum};

fn main() -> ExitCode {
    Cli::new("optiplay")
        .version(env!("CARGO_PKG_VERSION"))
        .game::<StoneGame>()
        .game::<Sum<StoneGameIv>>()
        .game::<StoneGameIi>()
        .game::<StoneGameIii>()
        .game::<StoneGameV>()
        .game::<StoneGameVi>()
        .game::<StoneGameVii>()
        .game::<StoneGameViii>()
        .game::<StoneGameIx>()
        .game::<Sum<Nim>>()
        .game::<Sum<Subtraction>>()
        .game::<Octal>()
        .game::<GrundysGame>()
        .game::<Wythoff>()
        .game::<Chomp>()
        .game::<Cram>()
        .game::<TicTacToe>()
        .game::<ConnectFour<Small>>()
        .game::<ConnectFour<Wide>>()
        .game::<ConnectFour<Tall>>()
        .game::<Kalah>()
        .game::<Dodgem>()
        .game::<Graph<Outcome>>()
        .game::<Graph<Score>>()
        .run()
}
