//! Grundy values without valuing every option, by the couples of Lemoine and Viennot.
//!
//! "Is the value of `part` equal to `n`?" is a game of win and loss: `part` beside a Nim heap of
//! `n`. One option of value `n` answers no, and the other options are never looked at. If there
//! is none, the value is `n` unless it is one of the numbers below.
//!
//! An option that splits has value `n` when its largest part has `n` XOR the values of the rest.
//! Only those small parts are valued outright.

use std::cmp::Reverse;

use itertools::Itertools;
use multiversion::multiversion;
use smallvec::SmallVec;

use crate::limits::error::{Error, Result};
use crate::limits::memory::{Reservation, StackCharge};
use crate::limits::options::{Options, Pace};
use crate::rules::capability::Impartial;
use crate::rules::game::{Game, key};
use crate::rules::verdict::Verdict;
use crate::solver::Solver;
use crate::solver::grundy::mex::{has_ended, option};
use crate::storage::cycle_watch::CycleWatch;
use crate::storage::state_map::Table;

/// What is known of a part's value, in eight bytes.
#[derive(Clone, Copy, Default)]
struct Knowledge {
    /// No smaller number is the value. It rises one at a time, each step the work of a search.
    least: u32,
    exact: bool,
    /// Bit `n` is set if `n` is not the value.
    excluded: u16,
}

/// The numbers below this have a bit in `excluded`. Larger ones are tested in rising order.
const TRACKED: u64 = u16::BITS as u64;

impl Knowledge {
    fn least(self) -> u64 {
        self.least.into()
    }

    fn value(self) -> Option<u64> {
        self.exact.then_some(self.least())
    }

    /// Whether the value is `n`, or else which number to test next in order to find out.
    fn equals(self, n: u64) -> Result<bool, u64> {
        match n {
            _ if self.exact => Ok(n == self.least()),
            _ if n < self.least() || self.excludes(n) => Ok(false),
            ..TRACKED => Err(n),
            _ => Err(self.least()),
        }
    }

    fn excludes(self, n: u64) -> bool {
        n < TRACKED && self.excluded >> n & 1 == 1
    }

    fn exclude(&mut self, n: u64) {
        self.excluded |= if n < TRACKED { 1 << n } else { 0 };
        while self.least() == n || self.excludes(self.least()) {
            self.least += 1;
        }
    }
}

/// The question whether `part` has the value `n`.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Couple<S> {
    part: S,
    n: u64,
}

/// An option of a couple: its unvalued parts, the largest first, and what they must XOR to.
struct Candidate<S> {
    parts: SmallVec<[S; 2]>,
    n: u64,
    difficulty: usize,
}

/// A part of an option and what the table knows of it. No part marks the end of the option.
struct Listed<S> {
    part: Option<S>,
    knowledge: Option<Knowledge>,
}

pub(crate) struct Couples<'g, G: Game> {
    game: &'g G,
    table: Table<G::State, Knowledge>,
    /// The open questions, each with the place where its candidates begin.
    path: Vec<(Couple<G::State>, usize)>,
    /// Options not yet ruled out, the easiest of the innermost question last.
    candidates: Vec<Candidate<G::State>>,
    listed: Vec<Listed<G::State>>,
    cycles: CycleWatch,
    memory: Reservation,
    charge: StackCharge,
    pace: Pace,
}

impl<'g, G: Impartial> Couples<'g, G> {
    pub(crate) fn new(game: &'g G, options: &Options) -> Self {
        Self {
            game,
            table: Table::new(options),
            path: Vec::new(),
            candidates: Vec::new(),
            listed: Vec::new(),
            cycles: CycleWatch::new(),
            memory: options.reservation(),
            charge: StackCharge::default(),
            pace: Pace::new(options),
        }
    }

    #[inline(always)]
    fn knowledge(&self, part: &G::State) -> Knowledge {
        self.table.get(part).copied().unwrap_or_default()
    }

    #[inline(always)]
    fn learn(&mut self, part: G::State, update: impl FnOnce(&mut Knowledge)) -> Result<()> {
        if let Some(knowledge) = self.table.get_mut(&part) {
            update(knowledge);
            return Ok(());
        }
        let mut knowledge = Knowledge::default();
        update(&mut knowledge);
        self.table.add(part, knowledge)
    }

    /// Opens a question, unless the options whose values are known already answer it.
    #[inline(always)]
    fn open(&mut self, couple: Couple<G::State>) -> Result<()> {
        let (game, first) = (self.game, self.candidates.len());
        let mut known = self.knowledge(&couple.part);
        let mut unvalued = 0;
        if !has_ended(game, &couple.part)? {
            let mut moves = game.moves(&couple.part).into_iter();
            // A few options at a time, so that the table's cache misses overlap.
            while known.equals(couple.n).is_err() && self.list_parts(&couple.part, &mut moves)? {
                let table = &self.table;
                self.listed.iter_mut().for_each(|listed| {
                    listed.knowledge =
                        listed.part.as_ref().and_then(|part| table.get(part)).copied()
                });
                unvalued += self.sort_out_options(couple.n, &mut known)?;
            }
        }
        known.exact |= unvalued == 0 && known.least() == couple.n;
        self.learn(couple.part.clone(), |knowledge| *knowledge = known)?;
        if known.equals(couple.n).is_ok() {
            self.candidates.truncate(first);
            return Ok(());
        }

        for candidate in &mut self.candidates[first..] {
            if candidate.parts.len() > 1 {
                candidate.parts.sort_unstable_by_key(|part| Reverse(game.part_size(part)));
            }
            candidate.difficulty =
                candidate.difficulty.saturating_add(game.part_size(&candidate.parts[0]));
        }
        // Among equals the game's own order decides, so that different lines meet in the same parts.
        self.candidates[first..].reverse();
        self.candidates[first..].sort_by_key(|candidate| Reverse(candidate.difficulty));
        self.charge.note(&mut self.memory, self.candidates.len(), &couple.part)?;
        self.memory.push(&mut self.path, (couple, first))?;
        self.refuse_cycle()
    }

    /// Lists the parts of the next few options. Returns whether there were any.
    #[inline(always)]
    fn list_parts(
        &mut self,
        state: &G::State,
        moves: &mut impl Iterator<Item = G::Move>,
    ) -> Result<bool> {
        let game = self.game;
        for mv in moves.take(4) {
            self.pace.step(self.table.len())?;
            for part in game.parts(&option(game, state, &mv)?) {
                let part = Some(key(game, self.pace.options.symmetry(), part));
                self.listed.push(Listed { part, knowledge: None });
            }
            self.listed.push(Listed { part: None, knowledge: None });
        }
        Ok(!self.listed.is_empty())
    }

    /// Excludes the values of the listed options that have one, and makes candidates of those that
    /// may have value `n`. Returns how many have no value yet.
    #[inline(always)]
    fn sort_out_options(&mut self, n: u64, known: &mut Knowledge) -> Result<usize> {
        let (mut parts, mut xor, mut last, mut unvalued) = (SmallVec::new(), 0, None, 0);
        for Listed { part, knowledge } in self.listed.drain(..) {
            if let Some(part) = part {
                match self.game.known_grundy(&part).or(knowledge.and_then(Knowledge::value)) {
                    Some(value) => xor ^= value,
                    None => {
                        parts.push(part);
                        last = knowledge;
                    }
                }
                continue;
            }
            let (parts, xor) = (std::mem::take(&mut parts), std::mem::take(&mut xor));
            if parts.is_empty() {
                known.exclude(xor);
                continue;
            }
            unvalued += 1;
            if parts.len() > 1 || last.is_none_or(|last| last.equals(n ^ xor).is_err()) {
                // A part that has been searched before is likely to be quicker now.
                let difficulty = if last.is_some() { 0 } else { 5 };
                self.memory
                    .push(&mut self.candidates, Candidate { parts, n: n ^ xor, difficulty })?;
            }
        }
        Ok(unvalued)
    }

    /// Works on the innermost question until it is answered or raises another.
    #[inline(always)]
    fn advance(&mut self) -> Result<Option<Couple<G::State>>> {
        let Some((Couple { part, n }, first)) = self.path.last().cloned() else { return Ok(None) };
        let mut is_n = true;
        while is_n && self.candidates.len() > first {
            let top = self.candidates.len() - 1;
            let candidate = &self.candidates[top];
            let smallest = candidate.parts[candidate.parts.len() - 1].clone();
            let knowledge = self.knowledge(&smallest);
            if candidate.parts.len() == 1 {
                match knowledge.equals(candidate.n) {
                    Ok(equal) => is_n = !equal,
                    Err(n) => return Ok(Some(Couple { part: smallest, n })),
                }
                self.candidates.pop();
            } else if knowledge.exact {
                self.candidates[top].n ^= knowledge.least();
                self.candidates[top].parts.pop();
            } else {
                return Ok(Some(Couple { part: smallest, n: knowledge.least() }));
            }
        }

        let known = self.knowledge(&part);
        if is_n && !known.exact && known.least() < n {
            return Ok(Some(Couple { part, n: known.least() }));
        }
        self.path.pop();
        self.candidates.truncate(first);
        if !known.exact {
            self.learn(
                part,
                |knowledge| if is_n { knowledge.exact = true } else { knowledge.exclude(n) },
            )?;
        }
        Ok(None)
    }

    #[inline(always)]
    fn refuse_cycle(&mut self) -> Result<()> {
        let couples = || self.path.iter().map(|(couple, _)| couple);
        let Some(repeated) = self.cycles.repeat(couples(), &self.pace.options)? else {
            return Ok(());
        };
        // A part may stand twice in a row, asked about two numbers.
        let parts = couples().map(|couple| &couple.part).dedup();
        Err(Error::cycle(self.game, parts, &repeated.part))
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn value_of<G: Impartial>(solver: &mut Couples<'_, G>, part: &G::State) -> Result<u64> {
    solver.path.clear();
    solver.candidates.clear();
    solver.listed.clear();
    solver.cycles = CycleWatch::new();
    loop {
        let question = if solver.path.is_empty() {
            let known = solver.knowledge(part);
            if let Some(value) = solver.game.known_grundy(part).or(known.value()) {
                return Ok(value);
            }
            Some(Couple { part: part.clone(), n: known.least() })
        } else {
            solver.advance()?
        };
        if let Some(couple) = question {
            solver.open(couple)?;
        }
    }
}

impl<G: Impartial> Solver<G> for Couples<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        let (game, mut xor) = (self.game, 0);
        for part in game.parts(state) {
            xor ^= value_of(self, &key(game, self.pace.options.symmetry(), part))?;
        }
        Ok(Verdict::from_grundy(xor))
    }
}
