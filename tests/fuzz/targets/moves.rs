//! Lists of moves, and boards.

#![no_main]

use optiplay_core::erased::{ByNotation, erase_at};
use optiplay_core::{Engine, Notation, Options, Parts, Sum};
use optiplay_games::{Kalah, Nim, Octal, TicTacToe};
use optiplay_read::{Error, Hints, Played, Reader};

fn play<G: Notation>(game: &G, state: G::State, text: &str) {
    let (options, hints) = (Options::new(), Hints::default());
    let (mut game, position) = erase_at(Engine::new(game, &options), ByNotation, state);
    let start = Played::at(position);
    let played = Reader::new(text, &hints, &options).position(game.as_mut(), start);
    assert!(!matches!(played, Err(Error::Stopped(_))));
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let kalah = Kalah::new(3, 2).unwrap();
    play(&kalah, kalah.opening(), text);
    play(&TicTacToe, Default::default(), text);
    play(&Sum::new(Nim), Parts::from([u64::MAX, 3]), text);
    if let Ok(game) = text.parse::<Octal>() {
        play(&game, Parts::from([9]), "1+7");
    }
});
