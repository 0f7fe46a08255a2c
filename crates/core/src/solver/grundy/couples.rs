//! Grundy values without valuing every option, by the couples of Lemoine and Viennot.
//!
//! A *couple* is the question "is the value of `part` equal to `n`?" By the definition of the mex:
//!
//! ```text
//! is(part, n):
//!     if is(option, n) for some option:    no      the other options are never looked at
//!     if is(part, m) for some m < n:       no
//!     otherwise:                           yes
//! ```
//!
//! The value of a part is the first of 0, 1, 2, ... to get a yes. An option that splits has value
//! `n` when its largest part has `n` XOR the values of the rest, so only those smaller parts are
//! valued outright.
//!
//! Each answer is a proof of who wins `part` beside a Nim heap of `n`, so it holds even if an
//! option that was never looked at leads to a cycle.

use std::cmp::Reverse;

use itertools::Itertools;
use multiversion::multiversion;
use smallvec::SmallVec;

use crate::limits::{Error, Options, Result};
use crate::rules::{Game, Impartial, Verdict, canonical_if};
use crate::solver::grundy::Grundy;
use crate::solver::grundy::knowledge::{Knowledge, Reply};
use crate::solver::grundy::mex::{has_ended, option};
use crate::solver::{IfCyclic, Listing, Method, Solver, Solvers, boxed};
use crate::storage::{SearchStack, StateMap};

/// How many options are listed before their parts are looked up. The look-ups of one batch do not
/// wait for each other, so their cache misses overlap.
const BATCH: usize = 4;
/// A part that has been searched before is likely to be quicker now. A new one counts as this much
/// larger.
const NEW_PART_PENALTY: usize = 5;

/// The question whether `part` has the value `n`.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Couple<S> {
    part: S,
    n: u64,
}

/// An option that may have the value asked about, and so answer its couple with a no.
struct Candidate<S> {
    /// Its parts that have no value yet, the largest first.
    parts: SmallVec<[S; 2]>,
    /// What their values must XOR to.
    n: u64,
    difficulty: usize,
}

/// A batch of options, laid end to end.
enum Item<S> {
    Part(S, Option<Knowledge>),
    EndOfOption,
}

struct Couples<'g, G: Game> {
    game: &'g G,
    memo: StateMap<G::State, Knowledge>,
    /// The open couples, each with its candidates, the easiest last.
    stack: SearchStack<Couple<G::State>, (), Candidate<G::State>>,
    batch: Vec<Item<G::State>>,
}

impl<'g, G: Impartial> Couples<'g, G> {
    fn new(game: &'g G, options: &Options) -> Self {
        let memo = StateMap::new(options);
        let stack = SearchStack::new(options);
        Self { game, memo, stack, batch: Vec::new() }
    }

    #[inline(always)]
    fn knowledge(&self, part: &G::State) -> Knowledge {
        self.memo.get(part).copied().unwrap_or_default()
    }

    /// Answers a couple from the options whose values are known, or else opens a call for it.
    #[inline(always)]
    fn ask(&mut self, couple: Couple<G::State>) -> Result<()> {
        let game = self.game;
        let mark = self.stack.mark();
        let mut known = self.knowledge(&couple.part);
        let mut all_valued = true;
        if !has_ended(game, &couple.part)? {
            let mut moves = game.moves(&couple.part).into_iter();
            while known.is_open(couple.n) && self.list_batch(&couple.part, &mut moves)? {
                all_valued &= self.sort_out_batch(couple.n, &mut known)?;
            }
        }
        if all_valued && known.least() == couple.n {
            known.settle();
        }
        self.memo.set(couple.part.clone(), known)?;
        if !known.is_open(couple.n) {
            self.stack.rewind(mark);
            return Ok(());
        }
        put_easiest_last(game, self.stack.since(mark));
        self.stack.open(couple, (), mark, |cycle| {
            // A part asked about a smaller number stands twice in a row, with no move between.
            let moves = cycle.into_iter().dedup_by(|a, b| a.part == b.part && a.n > b.n);
            Error::cycle(game, moves.map(|couple| &couple.part).collect())
        })
    }

    /// Lists the parts of the next few options, and looks them up. Returns whether there were any.
    #[inline(always)]
    fn list_batch(
        &mut self,
        state: &G::State,
        moves: &mut impl Iterator<Item = G::Move>,
    ) -> Result<bool> {
        let game = self.game;
        let symmetry = self.stack.options().symmetry();
        for mv in moves.take(BATCH) {
            self.stack.step(self.memo.len())?;
            for part in game.parts(&option(game, state, &mv)?) {
                self.batch.push(Item::Part(canonical_if(game, symmetry, part), None));
            }
            self.batch.push(Item::EndOfOption);
        }
        for item in &mut self.batch {
            if let Item::Part(part, knowledge) = item {
                *knowledge = self.memo.get(part).copied();
            }
        }
        Ok(!self.batch.is_empty())
    }

    /// Excludes from `known` the value of each option that has one, and makes a candidate of each
    /// other option that may have the value `n`. Returns whether all had a value.
    #[inline(always)]
    fn sort_out_batch(&mut self, n: u64, known: &mut Knowledge) -> Result<bool> {
        let mut all_valued = true;
        // Of the option being read: its parts with no value, what is known of the last of those,
        // and the XOR of the others' values.
        let mut unvalued = SmallVec::new();
        let mut last = None;
        let mut xor = 0;
        for item in self.batch.drain(..) {
            if let Item::Part(part, knowledge) = item {
                match self.game.known_grundy(&part).or(knowledge.and_then(Knowledge::value)) {
                    Some(value) => xor ^= value,
                    None => {
                        unvalued.push(part);
                        last = knowledge;
                    }
                }
                continue;
            }
            let parts = std::mem::take(&mut unvalued);
            let xor = std::mem::take(&mut xor);
            if parts.is_empty() {
                known.exclude(xor);
                continue;
            }
            all_valued = false;
            let ruled_out = parts.len() == 1 && last.is_some_and(|last| !last.is_open(n ^ xor));
            if !ruled_out {
                let difficulty = if last.is_some() { 0 } else { NEW_PART_PENALTY };
                if std::mem::needs_drop::<G::State>() {
                    self.stack.pay_for(&parts)?;
                }
                self.stack.push(Candidate { parts, n: n ^ xor, difficulty })?;
            }
        }
        Ok(all_valued)
    }

    /// Works on the innermost couple until it is answered, or returns one to ask first.
    #[inline(always)]
    fn resume(&mut self) -> Result<Option<Couple<G::State>>> {
        let mut an_option_is_n = false;
        while !an_option_is_n && let Some((_, [.., candidate])) = self.stack.top() {
            let is_last_part = candidate.parts.len() == 1;
            let smallest = &candidate.parts[candidate.parts.len() - 1];
            let knowledge = self.memo.get(smallest).copied().unwrap_or_default();
            if is_last_part {
                match knowledge.is(candidate.n) {
                    Reply::Ask(n) => return Ok(Some(Couple { part: smallest.clone(), n })),
                    reply => an_option_is_n = reply == Reply::Yes,
                }
                self.stack.next_item();
            } else if let Some(value) = knowledge.value() {
                candidate.n ^= value;
                candidate.parts.pop();
            } else {
                return Ok(Some(Couple { part: smallest.clone(), n: knowledge.least() }));
            }
        }

        let Some((frame, _)) = self.stack.top() else { return Ok(None) };
        let Couple { part, n } = &frame.state;
        let known = self.memo.get_mut(part).expect("an open couple's part is in the table");
        if known.value().is_none() {
            if an_option_is_n {
                known.exclude(*n);
            } else if known.least() < *n {
                return Ok(Some(Couple { part: part.clone(), n: known.least() }));
            } else {
                known.settle();
            }
        }
        self.stack.close();
        Ok(None)
    }
}

#[inline(always)]
fn put_easiest_last<G: Impartial>(game: &G, candidates: &mut [Candidate<G::State>]) {
    for Candidate { parts, difficulty, .. } in candidates.iter_mut() {
        if parts.len() > 1 {
            parts.sort_unstable_by_key(|part| Reverse(game.part_size(part)));
        }
        *difficulty = difficulty.saturating_add(game.part_size(&parts[0]));
    }
    // Among equals the game's own order decides, so that different lines meet in the same parts.
    candidates.reverse();
    candidates.sort_by_key(|candidate| Reverse(candidate.difficulty));
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn value_of<G: Impartial>(solver: &mut Couples<'_, G>, part: &G::State) -> Result<u64> {
    solver.stack.clear();
    solver.batch.clear();
    loop {
        let question = if solver.stack.top().is_some() {
            solver.resume()?
        } else {
            let known = solver.knowledge(part);
            if let Some(value) = solver.game.known_grundy(part).or(known.value()) {
                return Ok(value);
            }
            Some(Couple { part: part.clone(), n: known.least() })
        };
        if let Some(couple) = question {
            solver.ask(couple)?;
        }
    }
}

impl<G: Impartial> Solver<G> for Couples<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        let game = self.game;
        let symmetry = self.stack.options().symmetry();
        let mut xor = 0;
        for part in game.parts(state) {
            xor ^= value_of(self, &canonical_if(game, symmetry, part))?;
        }
        Ok(Verdict::from_grundy(xor))
    }
}

impl<G: Impartial> Solvers<'_, G> {
    /// Adds Grundy values by a search that skips most options. Better than
    /// [`grundy`](Solvers::grundy) where values are small and positions split.
    pub fn grundy_search(self) -> Self {
        let game = self.game;
        let search = Listing::new(Method::Grundy, |options| Couples::new(game, options));
        let plain = boxed(|options| Grundy::new(game, options));
        self.impartial().with(search.if_cyclic(IfCyclic::Replace(plain)))
    }
}
