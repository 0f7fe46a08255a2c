//! Gathering a strategy from what the engine knows.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::erased::AnyGame;
use crate::limits::{Error, Progress, Result};
use crate::rules::{Outcome, Seat};
use crate::strategy::text::escaped;
use crate::strategy::{Claim, Strategy};
use crate::view::{AnyStep, Position};

/// Positions in the order in which play meets them, each with the place of its move.
type Choices = Vec<(Position, usize)>;

/// A position, and whether the strategy's player moves there.
type Met = FxHashSet<(Position, bool)>;

impl dyn AnyGame + '_ {
    /// A strategy that has passed its check, and the moves that it names.
    pub fn strategy(&mut self, start: Position) -> Result<(Strategy, Choices)> {
        self.refuse_chance()?;
        let is_scored = self.rules().is_scored();
        let claim = match is_scored.then(|| self.verdict(start)).transpose()? {
            Some(verdict) => verdict.score().map_or(Claim::Outcome(verdict.outcome()), Claim::Lead),
            None => Claim::Outcome(self.outcome(start)?),
        };
        // Who wins is quicker to find than a best move, but a winning move may only go round.
        let mut needs_best = is_scored;
        loop {
            let choices = self.choices(start, claim, needs_best)?;
            let mut memory = self.options().reservation();
            let mut moves = Vec::new();
            for &(at, number) in &choices {
                let position = escaped(&self.rules().table_key(at));
                let name = escaped(&self.move_names(at, number + 1)?.pop().unwrap_or_default());
                memory.grow(96 + 2 * (position.len() + name.len()) as u64)?;
                moves.push((position, name));
            }
            let start_key = escaped(&self.rules().table_key(start));
            let strategy = Strategy { game: None, start: start_key, claim, moves };
            match strategy.check_erased(self, start)? {
                Ok(_) => return Ok((strategy, choices)),
                Err(flaw) if needs_best => {
                    let why = format!(
                        "at {}, the solver's strategy fails: {}",
                        flaw.position, flaw.detail
                    );
                    return Err(Error::BrokenLaw(why));
                }
                Err(_) => needs_best = true,
            }
        }
    }

    /// A position has one move, whichever player meets it.
    fn choices(&mut self, start: Position, claim: Claim, needs_best: bool) -> Result<Choices> {
        let (seats, wanted) = match claim {
            Claim::Outcome(Outcome::Win) => (&[Seat::First][..], Outcome::Win),
            Claim::Outcome(Outcome::Loss) => (&[Seat::Second][..], Outcome::Win),
            _ => (&[Seat::First, Seat::Second][..], Outcome::Draw),
        };
        let mut memory = self.options().reservation();
        let mut choices = Vec::new();
        let mut chosen = FxHashMap::default();
        for &seat in seats {
            let mut stack = vec![(start, seat == Seat::First)];
            let mut met = Met::from_iter(stack.clone());
            while let Some((at, is_own)) = stack.pop() {
                self.options().checkpoint(Progress::new(choices.len() as u64, "moves chosen"))?;
                memory.grow(100)?;
                let mut steps = self.steps(at, usize::MAX)?;
                if is_own && !steps.is_empty() {
                    let number = match chosen.get(&at) {
                        Some(&number) => number,
                        None if needs_best => self.best_move(at, &steps, &met)?,
                        None => self.sufficient_move(at, &steps, &met, wanted)?,
                    };
                    if chosen.insert(at, number).is_none() {
                        choices.push((at, number));
                    }
                    steps = vec![steps[number]];
                }
                let next = steps.iter().map(|step| (step.to, is_own == step.again));
                stack.extend(next.filter(|&turn| met.insert(turn)));
            }
        }
        Ok(choices)
    }

    /// A best move, and if possible one to a position that the strategy has already.
    fn best_move(&mut self, at: Position, steps: &[AnyStep], met: &Met) -> Result<usize> {
        let (analysis, studied) = self.study(at)?;
        let best = analysis.moves.iter().zip(studied).filter(|(mv, _)| mv.best);
        let step =
            best.map(|(_, step)| step).min_by_key(|step| !met.contains(&(step.to, step.again)));
        steps.iter().position(|&it| Some(it) == step).ok_or_else(|| self.no_move(at))
    }

    /// A move that gets `wanted`. It looks first among those that add least to the strategy, and
    /// then among those that take no new search.
    fn sufficient_move(
        &mut self,
        at: Position,
        steps: &[AnyStep],
        met: &Met,
        wanted: Outcome,
    ) -> Result<usize> {
        let mut ranked = Vec::new();
        for (number, step) in steps.iter().enumerate() {
            if met.contains(&(step.to, step.again)) {
                return Ok(number);
            }
            let known = self.known_outcome(step.to).map(|after| step.outcome(after));
            let replies = self.rules().count_moves(step.to, 64);
            if known.is_none_or(|outcome| outcome >= wanted) {
                ranked.push((replies > 0, known.is_none(), replies, number));
            }
        }
        ranked.sort_unstable();
        for (.., number) in ranked {
            let step = steps[number];
            if step.outcome(self.outcome(step.to)?) >= wanted {
                return Ok(number);
            }
        }
        Err(self.no_move(at))
    }

    fn no_move(&self, at: Position) -> Error {
        Error::BrokenLaw(format!(
            "at {}, no move achieves the position's value",
            self.rules().show(at)
        ))
    }
}
