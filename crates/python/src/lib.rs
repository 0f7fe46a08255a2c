//! `optiplay._engine`: the engine, and Python's door to its questions.
//!
//! | Module | Job |
//! |---|---|
//! | `key`, `states` | Python states as plain numbers, so that no solver ever calls Python to compare two |
//! | `step`, `vectorcall` | `Step`, and making one quickly |
//! | `chance`, `numbers` | `Chance`, the states that it adds, and weights and points that are not whole |
//! | `interpreted`, `compiled`, `rules` | calling a game's functions |
//! | `game`, `model`, `definition` | those rules as a `Game`, erased, and as a type that can be opened |
//! | `partisan`, `value` | rules with two sides, and `Value` |
//! | `session`, `verbs` | an open game, and its questions |
//! | `keywords`, `strategy`, `policy`, `records`, `objects` | options, strategies and policies on their way in, and answers on their way out |
//! | `program` | the built-in games, and `python -m optiplay` |
//! | `snapshot` | noticing that the data of the rules have changed |
//! | `picture`, `explorer` | `Picture`, and the server of `explore` |
//! | `watch`, `gather`, `streams`, `refusal` | signals, limits, progress, output and exceptions |
#![cfg(feature = "extension")]

mod chance;
mod compiled;
mod definition;
mod explorer;
mod game;
mod gather;
mod interpreted;
mod key;
mod keywords;
mod model;
mod numbers;
mod objects;
mod partisan;
mod picture;
mod policy;
mod program;
mod ranges;
mod records;
mod refusal;
mod rules;
mod session;
mod snapshot;
mod states;
mod step;
mod strategy;
mod streams;
mod value;
mod vectorcall;
mod verbs;
mod watch;

use pyo3::prelude::*;

#[pymodule(gil_used = true)]
mod _engine {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        chance::Chance, explorer::Server, objects::BuiltInState, picture::Picture,
        program::command_line, program::course, program::games, records::Text, session::Session,
        snapshot::Reading, snapshot::Snapshot, step::Step, streams::write_whole, value::Value,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let constructor = wrap_pyfunction!(crate::step::step, module)?;
        crate::vectorcall::redirect(&module.py().get_type::<Step>(), &constructor);
        Ok(())
    }
}
