//! The example games, which the benchmark runs through a command line of its own.
// Each has a `main` that is not called here.
#![allow(dead_code)]

use std::process::ExitCode;

use optiplay::Cli;

#[path = "../../examples/breakthrough.rs"]
pub(crate) mod breakthrough;
#[path = "../../examples/dobutsu.rs"]
pub(crate) mod dobutsu;
#[path = "../../examples/domineering.rs"]
pub(crate) mod domineering;
#[path = "../../examples/dots_and_boxes.rs"]
pub(crate) mod dots_and_boxes;
#[path = "../../examples/hex.rs"]
pub(crate) mod hex;
#[path = "../../examples/mnk.rs"]
pub(crate) mod mnk;

/// The variable that makes the benchmark act as that command line.
pub(crate) const SWITCH: &str = "OPTIPLAY_EXAMPLES";

pub(crate) fn run() -> ExitCode {
    Cli::new("examples")
        .game::<dobutsu::Dobutsu>()
        .game::<domineering::Domineering>()
        .game::<dots_and_boxes::DotsAndBoxes>()
        .game::<hex::Hex>()
        .game::<mnk::Mnk>()
        .game::<breakthrough::Breakthrough>()
        .game::<crate::who_wins::Ordered>()
        .run()
}
