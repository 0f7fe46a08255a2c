//! Grundy values without valuing every option, by the couples of Lemoine and Viennot.
//!
//! "Is the value of `part` equal to `n`?" is a game of win and loss: `part` beside a Nim heap of
//! `n`. One option of value `n` answers no, and the other options are never looked at. If there
//! is none, the value is `n` unless it is one of the numbers below.
//!
//! An option that splits has value `n` when its largest part has `n` XOR the values of the rest.
//! Only those small parts are valued outright.

use multiversion::multiversion;
use smallvec::SmallVec;

use super::{has_ended, option};
use crate::game::key;
use crate::memory::{StackCharge, Table};
use crate::options::Pace;
use crate::solver::{Solver, first_repeat};
use crate::{Error, Game, Impartial, Options, Reservation, Result, Verdict};

/// What is known of a part's value.
#[derive(Clone, Copy, Default)]
struct Knowledge {
    /// No smaller number is the value.
    least: u64,
    exact: bool,
    /// Bit `n` is set if `n` is not the value.
    excluded: u32,
}

impl Knowledge {
    /// Whether the value is `n`, or else which number to test next in order to find out.
    fn equals(self, n: u64) -> Result<bool, u64> {
        match n {
            _ if self.exact => Ok(n == self.least),
            _ if n < self.least || self.excludes(n) => Ok(false),
            ..32 => Err(n),
            _ => Err(self.least),
        }
    }

    fn excludes(self, n: u64) -> bool {
        n < 32 && self.excluded >> n & 1 == 1
    }

    fn exclude(&mut self, n: u64) {
        self.excluded |= if n < 32 { 1 << n } else { 0 };
        while self.least == n || self.excludes(self.least) {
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

pub(crate) struct Couples<'g, G: Game> {
    game: &'g G,
    table: Table<G::State, Knowledge>,
    /// The open questions, each with the place where its candidates begin.
    path: Vec<(Couple<G::State>, usize)>,
    /// Options not yet ruled out, the easiest of the innermost question last.
    candidates: Vec<Candidate<G::State>>,
    next_cycle_check: usize,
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
            next_cycle_check: 0,
            memory: options.reservation(),
            charge: StackCharge::default(),
            pace: Pace::new(options),
        }
    }

    #[inline(always)]
    fn knowledge(&self, part: &G::State) -> Knowledge {
        match self.game.known_grundy(part) {
            Some(least) => Knowledge { least, exact: true, excluded: 0 },
            None => self.table.map.get(part).copied().unwrap_or_default(),
        }
    }

    #[inline(always)]
    fn learn(&mut self, part: G::State, update: impl FnOnce(&mut Knowledge)) -> Result<()> {
        if let Some(knowledge) = self.table.map.get_mut(&part) {
            update(knowledge);
            return Ok(());
        }
        let mut knowledge = Knowledge::default();
        update(&mut knowledge);
        self.table.insert(part, knowledge)
    }

    /// Opens a question, unless an option already known to have value `n` answers it.
    #[inline(always)]
    fn open(&mut self, couple: Couple<G::State>) -> Result<()> {
        let (game, first) = (self.game, self.candidates.len());
        let mut answered = false;
        if !has_ended(game, &couple.part)? {
            for mv in game.moves(&couple.part) {
                self.pace.step(self.table.map.len())?;
                let mut candidate =
                    Candidate { parts: SmallVec::new(), n: couple.n, difficulty: 0 };
                let mut last = Knowledge::default();
                for part in game.parts(&option(game, &couple.part, &mv)?) {
                    let part = key(game, self.pace.options.symmetry(), part);
                    match self.knowledge(&part) {
                        Knowledge { least, exact: true, .. } => candidate.n ^= least,
                        partial => {
                            last = partial;
                            candidate.parts.push(part);
                        }
                    }
                }
                match candidate.parts.len() {
                    0 if candidate.n == 0 => answered = true,
                    0 => {}
                    1 if last.equals(candidate.n).is_ok() => {}
                    _ => self.memory.push(&mut self.candidates, candidate)?,
                }
                if answered {
                    break;
                }
            }
        }
        if answered {
            self.candidates.truncate(first);
            return self.learn(couple.part, |knowledge| knowledge.exclude(couple.n));
        }

        let size = |part: &G::State| game.moves(part).into_iter().count();
        for candidate in &mut self.candidates[first..] {
            if candidate.parts.len() > 1 {
                candidate.parts.sort_unstable_by_key(|part| std::cmp::Reverse(size(part)));
            }
            candidate.difficulty = size(&candidate.parts[0]);
        }
        self.candidates[first..]
            .sort_unstable_by_key(|candidate| std::cmp::Reverse(candidate.difficulty));
        self.charge.note(&mut self.memory, self.candidates.len(), &couple.part)?;
        self.memory.push(&mut self.path, (couple, first))?;
        if self.path.len() >= self.next_cycle_check {
            self.refuse_cycle()?;
        }
        Ok(())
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
                self.candidates[top].n ^= knowledge.least;
                self.candidates[top].parts.pop();
            } else {
                return Ok(Some(Couple { part: smallest, n: knowledge.least }));
            }
        }

        let known = self.knowledge(&part);
        if is_n && !known.exact && known.least < n {
            return Ok(Some(Couple { part, n: known.least }));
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

    #[cold]
    fn refuse_cycle(&mut self) -> Result<()> {
        self.next_cycle_check *= 2;
        // A part may stand twice in a row, asked about two numbers.
        let mut parts: Vec<_> = self.path.iter().map(|(couple, _)| &couple.part).collect();
        parts.dedup();
        match first_repeat(self.path.iter().map(|(couple, _)| couple)) {
            None => Ok(()),
            Some(repeated) => Err(Error::cycle(self.game, parts, &repeated.part)),
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn value_of<G: Impartial>(solver: &mut Couples<'_, G>, part: &G::State) -> Result<u64> {
    solver.path.clear();
    solver.candidates.clear();
    solver.next_cycle_check = 128;
    loop {
        let question = if solver.path.is_empty() {
            match solver.knowledge(part) {
                Knowledge { least, exact: true, .. } => return Ok(least),
                Knowledge { least, .. } => Some(Couple { part: part.clone(), n: least }),
            }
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
