//! Grundy values by their definition.
//!
//! ```text
//! grundy(state) = the XOR of grundy(part) over its parts
//! grundy(part)  = the least number that is not grundy(next) for any move    (the "mex")
//! ```

pub(crate) mod array;
pub(crate) mod couples;
mod mex;

use crate::limits::error::{Error, Result};
use crate::limits::memory::{Reservation, StackCharge};
use crate::limits::options::{Options, Pace};
use crate::rules::capability::Impartial;
use crate::rules::game::{Game, key};
use crate::rules::opaque_debug;
use crate::rules::verdict::Verdict;
use crate::solver::Solver;
use crate::solver::grundy::mex::{has_ended, mex, option};
use crate::solver::minimax::Minimax;
use crate::storage::state_map::Table;

/// The mark of a part whose options are being valued: meeting it again closes a cycle.
const OPEN: u64 = u64::MAX;
/// The mark of a part that was open when an error ended the work.
const ABANDONED: u64 = OPEN - 1;
/// The mark of a part that was open when a cycle ended the work.
const LEADS_TO_CYCLE: u64 = OPEN - 2;

/// Finds the Grundy value of every part reachable from the question, once.
///
/// ```
/// # use optiplay_core::{Game, Outcome, Step};
/// # struct Coins;
/// # impl Game for Coins {
/// #     type State = u64; type Move = u64; type Value = Outcome;
/// #     fn moves(&self, &n: &u64) -> impl IntoIterator<Item = u64> { 1..=n.min(2) }
/// #     fn play(&self, n: &u64, take: &u64) -> Step<Self> { Step::to(n - take) }
/// # }
/// use optiplay_core::solver::Grundy;
/// use optiplay_core::{Impartial, Options};
///
/// impl Impartial for Coins {}
///
/// assert_eq!(Grundy::new(&Coins, &Options::new()).grundy(&11)?, 2);
/// # Ok::<(), optiplay_core::Error>(())
/// ```
pub struct Grundy<'g, G: Game> {
    game: &'g G,
    table: Table<G::State, u64>,
    /// Parts to value, and whether each is on the current path.
    wanted: Vec<(G::State, bool)>,
    /// The values of one part's options.
    values: Vec<u64>,
    seen: Vec<bool>,
    split: bool,
    memory: Reservation,
    charge: StackCharge,
    pace: Pace,
}

impl<'g, G: Impartial> Grundy<'g, G> {
    /// A solver with an empty table.
    pub fn new(game: &'g G, options: &Options) -> Self {
        Self {
            game,
            table: Table::new(options),
            wanted: Vec::new(),
            values: Vec::new(),
            seen: Vec::new(),
            split: true,
            memory: options.reservation(),
            charge: StackCharge::default(),
            pace: Pace::new(options),
        }
    }

    /// A solver that trusts nothing but the rules, to test the rest against.
    pub(crate) fn unaided(game: &'g G, options: &Options) -> Self {
        Self { split: false, ..Self::new(game, &options.clone().with_symmetry(false)) }
    }

    /// The Grundy value of `state`.
    ///
    /// # Errors
    /// A limit was reached, or the game has a cycle or is not impartial after all.
    pub fn grundy(&mut self, state: &G::State) -> Result<u64> {
        // An error or a panic may have left parts open.
        self.close_path(ABANDONED);
        let value = self.value_wanted(state);
        if matches!(value, Err(Error::Cycle { .. })) && self.pace.options.expects_cycles {
            self.close_path(LEADS_TO_CYCLE);
        }
        value
    }

    fn close_path(&mut self, mark: u64) {
        for (part, _) in self.wanted.drain(..).filter(|&(_, on_path)| on_path) {
            if let Some(value) = self.table.get_mut(&part) {
                *value = mark;
            }
        }
    }

    fn value_wanted(&mut self, start: &G::State) -> Result<u64> {
        self.xor_of_parts(start.clone())?;
        while let Some((part, on_path)) = self.wanted.last_mut() {
            let part = part.clone();
            if !*on_path {
                if self.table.get(&part).is_some_and(|&value| value != ABANDONED) {
                    self.wanted.pop();
                    continue;
                }
                *on_path = true;
                self.table.set(part.clone(), OPEN)?;
            }
            // If options are missing they are now wanted, and this part's turn comes again.
            if let Some(mex) = self.mex_of_options(&part)? {
                self.wanted.pop();
                self.table.set(part, mex)?;
            }
        }
        self.xor_of_parts(start.clone())
    }

    /// The value of `part`, if all its options have one.
    fn mex_of_options(&mut self, part: &G::State) -> Result<Option<u64>> {
        let (game, wanted_before) = (self.game, self.wanted.len());
        self.values.clear();
        if !has_ended(game, part)? {
            game.moves(part).into_iter().try_for_each(|mv| {
                self.pace.step(self.table.len())?;
                let value = self.xor_of_parts(option(game, part, &mv)?)?;
                self.memory.push(&mut self.values, value)
            })?;
        }
        let complete = self.wanted.len() == wanted_before;
        Ok(complete.then(|| mex(self.values.iter().copied(), &mut self.seen)))
    }

    /// The XOR over the parts that have a value; the others become wanted.
    #[inline(always)]
    fn xor_of_parts(&mut self, state: G::State) -> Result<u64> {
        if !self.split {
            return self.value_of_part(state);
        }
        let (game, mut xor) = (self.game, 0);
        for part in game.parts(&state) {
            xor ^= match game.known_grundy(&part) {
                Some(value) => value,
                None => self.value_of_part(part)?,
            };
        }
        Ok(xor)
    }

    #[inline(always)]
    fn value_of_part(&mut self, part: G::State) -> Result<u64> {
        let part = key(self.game, self.pace.options.symmetry(), part);
        match self.table.get(&part) {
            Some(&OPEN) => {
                let path = self.wanted.iter().filter(|(_, on_path)| *on_path);
                Err(Error::cycle(self.game, path.map(|(part, _)| part), &part))
            }
            Some(&LEADS_TO_CYCLE) => Err(Error::known_cycle()),
            None | Some(&ABANDONED) => {
                self.charge.note(&mut self.memory, self.wanted.len(), &part)?;
                self.memory.push(&mut self.wanted, (part, false))?;
                Ok(0)
            }
            Some(&value) => Ok(value),
        }
    }
}

impl<G: Impartial> Solver<G> for Grundy<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        self.grundy(state).map(Verdict::from_grundy)
    }
}

opaque_debug!(Grundy);

pub(crate) struct WithGrundy<'g, G: Game> {
    pub(crate) minimax: Minimax<'g, G>,
    pub(crate) grundy: Grundy<'g, G>,
}

impl<G: Impartial> Solver<G> for WithGrundy<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        Ok(self.minimax.verdict(state)?.with_grundy(self.grundy.grundy(state)?))
    }
}
