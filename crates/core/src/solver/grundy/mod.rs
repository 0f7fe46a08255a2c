//! Grundy values by their definition.
//!
//! ```text
//! grundy(state) = the XOR of grundy(part) over its parts
//! grundy(part)  = the least number that is not grundy(next) for any move    (the "mex")
//! ```
//!
//! This is [`textbook::grundy`](super::textbook::grundy()) on an explicit stack, part by part.

mod array;
mod couples;
mod knowledge;
mod memo;
pub(crate) mod mex;
mod tame;

use crate::limits::{Declined, Error, Options, Reservation, Result};
use crate::rules::{Game, Impartial, Verdict, canonical_if, opaque_debug};
use crate::solver::grundy::memo::Memo;
use crate::solver::grundy::mex::{has_ended, mex, option};
use crate::solver::minimax::Minimax;
use crate::solver::{Listing, Method, Solver, Solvers};
use crate::storage::SearchStack;

/// In the table, in place of a value.
const LEADS_TO_CYCLE: u64 = u64::MAX;

/// Finds the Grundy value of every part reachable from the question, once.
///
/// ```
#[doc = crate::coins!()]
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
    memo: Memo<G>,
    /// Each open call is a part, and waits for the parts of its options that have no value yet.
    stack: SearchStack<G::State, (), G::State>,
    /// The values of one part's options.
    values: Vec<u64>,
    seen: Vec<bool>,
    /// In misère play nothing splits, and a position with no move has the value 1.
    is_misere: bool,
    memory: Reservation,
}

impl<'g, G: Impartial> Grundy<'g, G> {
    /// A solver with an empty table.
    pub fn new(game: &'g G, options: &Options) -> Self {
        Self {
            game,
            memo: Memo::new(options),
            stack: SearchStack::new(options),
            values: Vec::new(),
            seen: Vec::new(),
            is_misere: false,
            memory: options.reservation(),
        }
    }

    pub(crate) fn for_misere(game: &'g G, options: &Options) -> Self {
        Self { is_misere: true, ..Self::new(game, options) }
    }

    /// The Grundy value of `state`.
    ///
    /// # Errors
    /// A limit was reached, or the game has a cycle or is not impartial after all.
    pub fn grundy(&mut self, state: &G::State) -> Result<u64> {
        let game = self.game;
        let symmetry = self.stack.options().symmetry();
        if self.is_misere {
            return self.value_of(canonical_if(game, symmetry, state.clone()));
        }
        let mut xor = 0;
        for part in game.parts(state) {
            xor ^= match game.known_grundy(&part) {
                Some(value) => value,
                None => self.value_of(canonical_if(game, symmetry, part))?,
            };
        }
        Ok(xor)
    }

    fn value_of(&mut self, part: G::State) -> Result<u64> {
        self.stack.clear();
        let value = self.search(part);
        if value.as_ref().is_err_and(Error::comes_of_a_cycle)
            && self.stack.options().standing.expects_cycles
        {
            while let Some(frame) = self.stack.close() {
                if self.memo.get(&frame.state).is_none() {
                    self.memo.add(frame.state, LEADS_TO_CYCLE)?;
                }
            }
        }
        value
    }

    fn search(&mut self, start: G::State) -> Result<u64> {
        let mut part = start;
        loop {
            let value = match self.look_up(&part)? {
                Some(value) => Some(value),
                None => self.call(part)?,
            };
            // A call that waits for nothing more is made again, and then finds its value.
            part = match self.stack.next_item() {
                Some((_, awaited)) => awaited,
                None => match self.stack.close() {
                    Some(frame) => frame.state,
                    None => return Ok(value.expect("the outermost call has returned")),
                },
            };
        }
    }

    #[inline(always)]
    fn look_up(&self, part: &G::State) -> Result<Option<u64>> {
        match self.memo.get(part) {
            Some(LEADS_TO_CYCLE) => Err(Error::Declined(Declined::KnownCycle)),
            value => Ok(value),
        }
    }

    /// Values `part` if all its options have a value, or else opens a call that waits for them.
    fn call(&mut self, part: G::State) -> Result<Option<u64>> {
        let game = self.game;
        let mark = self.stack.mark();
        self.values.clear();
        if !has_ended(game, &part)? {
            game.moves(&part).into_iter().try_for_each(|mv| {
                self.stack.step(self.memo.count())?;
                let next = option(game, &part, &mv)?;
                let value = match self.is_misere {
                    true => self.value_or_push(next)?,
                    false => self.xor_of_valued_parts(&next)?,
                };
                self.memory.push(&mut self.values, value)
            })?;
        }
        if self.stack.mark() > mark {
            self.stack.open(part, (), mark, |cycle| Error::cycle(game, cycle))?;
            if self.stack.is_crowded() {
                self.stack
                    .look_ahead(&|_, part| part.clone(), &|cycle| Error::cycle(game, cycle))?;
            }
            return Ok(None);
        }
        let value = match self.is_misere && self.values.is_empty() {
            true => 1,
            false => mex(self.values.iter().copied(), &mut self.seen),
        };
        self.memo.add(part, value)?;
        Ok(Some(value))
    }

    /// The XOR over the parts that have a value. The others are pushed on the stack.
    #[inline(always)]
    fn xor_of_valued_parts(&mut self, state: &G::State) -> Result<u64> {
        let game = self.game;
        let mut xor = 0;
        for part in game.parts(state) {
            xor ^= match game.known_grundy(&part) {
                Some(value) => value,
                None => self.value_or_push(part)?,
            };
        }
        Ok(xor)
    }

    /// The value of a part. If it has none yet, that is 0, and the part is pushed on the stack.
    #[inline(always)]
    fn value_or_push(&mut self, part: G::State) -> Result<u64> {
        let part = canonical_if(self.game, self.stack.options().symmetry(), part);
        if let Some(value) = self.look_up(&part)? {
            return Ok(value);
        }
        self.stack.pay_for(&part)?;
        self.stack.push(part).map(|()| 0)
    }
}

impl<G: Impartial> Solver<G> for Grundy<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        self.grundy(state).map(Verdict::from_grundy)
    }

    fn known(&self, state: &G::State) -> Option<Verdict> {
        let game = self.game;
        let symmetry = self.stack.options().symmetry();
        let value_of = |part| self.look_up(&canonical_if(game, symmetry, part)).ok().flatten();
        if self.is_misere {
            return value_of(state.clone()).map(Verdict::from_grundy);
        }
        let xor =
            game.parts(state).into_iter().try_fold(0, |xor, part| Some(xor ^ value_of(part)?));
        xor.map(Verdict::from_grundy)
    }
}

opaque_debug!(Grundy);

/// Grundy values, with the remoteness that minimax finds.
struct WithRemoteness<'g, G: Game> {
    minimax: Minimax<'g, G>,
    grundy: Grundy<'g, G>,
}

impl<G: Impartial> Solver<G> for WithRemoteness<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        Ok(self.minimax.verdict(state)?.with_grundy(self.grundy.grundy(state)?))
    }
}

impl<G: Impartial> Solvers<'_, G> {
    /// Adds Grundy values by the mex of every option.
    pub fn grundy(self) -> Self {
        let game = self.game;
        self.impartial().with(Listing::new(Method::Grundy, |options| Grundy::new(game, options)))
    }

    /// Adds Grundy values together with the plies to the end, at the cost of minimax.
    pub fn grundy_with_remoteness(self) -> Self {
        let game = self.game;
        self.impartial().with(Listing::new(Method::Grundy, |options| WithRemoteness {
            minimax: Minimax::new(game, options),
            grundy: Grundy::new(game, options),
        }))
    }
}
