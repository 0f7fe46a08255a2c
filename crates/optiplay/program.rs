//! The list of built-in games.

use optiplay_questions::Catalogue;

use crate::course::COURSE;
use crate::games::connect_four::{Small, Tall, Wide};
use crate::games::partisan::BoardGame;
use crate::games::stones::{
    StoneGameIi, StoneGameIii, StoneGameIx, StoneGameV, StoneGameVi, StoneGameVii, StoneGameViii,
};
use crate::games::{
    Chomp, ConnectFour, Cram, Dodgem, Graph, Kalah, Nim, Octal, Pig, Piglet, Subtraction,
    TicTacToe, Tokens, Tree, Wythoff,
};
use crate::partisan::{Conway, Turns};
use crate::stone_game::StoneGame;
use crate::stone_game_iv::StoneGameIv;
use crate::{Cli, Input, Outcome, Score, Sum};

/// The command line over the built-in games. No part of the stable API.
#[inline]
pub fn program() -> Cli {
    Cli::new("optiplay").version(env!("CARGO_PKG_VERSION")).with_catalogue(catalogue())
}

/// The built-in games. No part of the stable API.
// Inline, so that their solvers are compiled only into the programs that call it.
#[inline]
pub fn catalogue() -> Catalogue {
    Catalogue::default()
        .checked()
        .with_course(&COURSE)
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
        .family([(Octal::GRUNDYS_GAME, |_: &dyn Input| Ok(Octal::grundys_game()))])
        .game::<Wythoff>()
        .game::<Chomp>()
        .game::<Cram>()
        .game::<TicTacToe>()
        .game::<ConnectFour<Small>>()
        .game::<ConnectFour<Wide>>()
        .game::<ConnectFour<Tall>>()
        .game::<Kalah>()
        .game::<Dodgem>()
        .game::<Pig>()
        .game::<Piglet>()
        .family(
            BoardGame::ALL.map(|game| {
                (game.about(), move |input: &dyn Input| game.sized_by(input).map(Turns))
            }),
        )
        .game::<Turns<Conway>>()
        .game::<Tokens>()
        .game::<Graph<Outcome>>()
        .game::<Graph<Score>>()
        .game::<Tree>()
}
