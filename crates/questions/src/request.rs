//! What every question says: the position, the form of the game, and the limits.

use std::any::Any;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use optiplay_core::erased::MoveObject;
use optiplay_core::{Method, Options, Seat, Side};
use optiplay_read::Hints;

use crate::listed::ListedState;
use crate::machine;
use crate::reading::TextFile;
use crate::refusal::{Kind, Refusal, Result};
use crate::targets::Targets;

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub setup: &'a Setup,
    pub position: Given<'a>,
    /// Moves to play first.
    pub after: &'a [Move<'a>],
    pub targets: &'a Targets,
    /// Whether the record may be [shown as text](crate::text), which takes a little more work.
    pub is_for_people: bool,
}

impl<'a> Request<'a> {
    pub fn new(setup: &'a Setup, position: Given<'a>) -> Self {
        Self { setup, position, after: &[], targets: Targets::none(), is_for_people: false }
    }

    pub(crate) fn has_position(&self) -> bool {
        !matches!(self.position, Given::Typed(""))
    }

    pub(crate) fn at(&self, position: Given<'a>) -> Self {
        Self { position, ..*self }
    }
}

/// A position, as it reaches a door.
#[derive(Clone, Copy)]
pub enum Given<'a> {
    /// Text with no space round it. Empty if there is no position.
    Typed(&'a str),
    /// A line of a batch or a cell of it, with the hints that are left to apply.
    Line(&'a str, &'a Hints),
    File(&'a TextFile),
    /// A state that an earlier answer has held.
    State(&'a ListedState),
    /// One or more states, for the game's own [`Objects`](optiplay_core::erased::Objects) to read.
    Objects(&'a (dyn Any + Sync)),
}

/// Picks one of the legal moves, by its place.
type Pick<'a> = Box<dyn Fn(&[MoveObject]) -> Result<usize> + Sync + Send + 'a>;

/// A move to play.
pub enum Move<'a> {
    /// One or more, as they are printed.
    Named(String),
    Picked(Pick<'a>),
}

/// The form of the game, and how it is to be solved.
#[derive(Clone, Debug)]
pub struct Setup {
    pub allowance: Allowance,
    pub variant: Variant,
    /// Who moves first in a partisan game. `None` leaves that to the position.
    pub first: Option<Side>,
    /// `None` lets the engine choose.
    pub solver: Option<Method>,
    /// A saved table to answer from.
    pub load: Option<PathBuf>,
}

/// Each needs an engine of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Variant {
    pub misere: bool,
    pub endless_wins: Option<Seat>,
    /// Whether symmetric states are kept apart.
    pub no_symmetry: bool,
    /// With chance, how far apart bounds may be.
    pub tolerance: Option<f64>,
    /// With chance, whether fractions are wanted.
    pub exact: bool,
}

impl Setup {
    /// The game as it is, solved in the usual way.
    pub fn new(allowance: Allowance) -> Self {
        Self { allowance, variant: Variant::default(), first: None, solver: None, load: None }
    }

    /// For a verb that asks about the game as a whole.
    pub(crate) fn refuse_choice_of_solver(&self, verb: &str) -> Result<()> {
        if self.load.is_some() || self.solver.is_some() {
            let refusal = Refusal::input(format!("{verb} chooses its own solvers"));
            return Err(refusal.advise(", so it takes neither {solver} nor {load}"));
        }
        Ok(())
    }
}

/// What the user and the machine allow.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// The budget, in bytes.
    pub memory: u64,
    pub threads: usize,
    pub time_limit: Option<Duration>,
    /// The largest budget that the system would allow.
    most_memory: u64,
}

impl Allowance {
    /// By default, most of the memory that is available, all cores and no time limit.
    pub fn new(memory: Option<u64>, threads: Option<usize>, time_limit: Option<Duration>) -> Self {
        let threads =
            threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
        let most_memory = machine::largest_budget(threads);
        let memory = memory.unwrap_or_else(machine::default_budget).min(most_memory);
        Self { memory, threads, time_limit, most_memory }
    }

    /// Options whose clock starts now.
    pub fn options(&self) -> Options {
        let options = Options::new().with_threads(self.threads);
        options.renew(self.memory, self.time_limit);
        options
    }

    /// Adds to a refusal for want of memory what can be done about it.
    pub fn advise(&self, mut refusal: Refusal) -> Refusal {
        if refusal.kind != Kind::Memory || refusal.has_advice() {
            return refusal;
        }
        refusal.cause += ". Try a smaller position";
        refusal.advise(if self.memory < self.most_memory {
            ", or a larger {memory}"
        } else {
            ": a cgroup or ulimit allows no larger budget"
        })
    }
}
