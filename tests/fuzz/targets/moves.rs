#![no_main]

use optiplay_cli::fuzzing::moves;
use optiplay_core::{Parts, Sum};
use optiplay_games::{Kalah, Nim, Octal};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let kalah = Kalah::new(3, 2).unwrap();
    moves(&kalah, kalah.opening(), text);
    moves(&Sum::new(Nim), Parts::from([u64::MAX, 3]), text);
    if let Ok(game) = text.parse::<Octal>() {
        moves(&game, Parts::from([9]), "1+7");
    }
});
