//! Choosing the positions to test, smallest first.

use std::ops::ControlFlow;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::limits::{Options, Result};
use crate::view::{Moves, Position, Rules};

/// The most moves of one position that a test looks at.
pub(super) const MOVES: usize = 1000;

pub(super) struct Sample {
    /// Each after those that it leads to, cycles apart. So the first to fail is a smallest one.
    pub(super) all: Vec<Position>,
    /// Those whose every continuation is here too.
    pub(super) solvable: Vec<Position>,
    pub(super) exhaustive: bool,
}

/// How large a sample is.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub(super) positions: usize,
    /// How many moves a position may have on average, in a part of the game that is solved.
    pub(super) moves: usize,
    /// In a larger game, how many random games are played, and for how many plies.
    pub(super) games: usize,
    pub(super) plies: usize,
    /// From how many of a position's first moves they choose.
    pub(super) choices: usize,
    /// Whether the last goes on in one part of each position, and so is soon near an end.
    pub(super) enters_parts: bool,
}

pub(super) const FULL: Size = Size {
    positions: 20_000,
    moves: 100,
    games: 40,
    plies: 500,
    choices: MOVES,
    enters_parts: false,
};

impl Sample {
    pub(super) fn new(
        rules: &mut dyn Rules,
        start: Position,
        size: Size,
        options: &Options,
    ) -> Result<Self> {
        let mut known = FxHashSet::default();
        if let Some(all) = whole_game(rules, start, size, &mut known, options)? {
            return Ok(Self { solvable: all.clone(), all, exhaustive: true });
        }

        let mut solvable = Vec::new();
        let mut large = Vec::new();
        let mut dice = fastrand::Rng::with_seed(877);
        for game in 1..=size.games {
            let size = Size { enters_parts: size.enters_parts && game == size.games, ..size };
            let mut line = random_game(rules, start, size, &mut dice, options)?;
            let mut room = Size { positions: size.positions / size.games, ..size };
            while let Some(&last) = line.last()
                && let Some(new) = whole_game(rules, last, room, &mut known, options)?
            {
                room.positions -= new.len();
                solvable.extend(new);
                line.pop();
            }
            large.extend(line.into_iter().rev());
        }
        let all = solvable.iter().copied().chain(large).unique().collect();
        Ok(Self { all, solvable, exhaustive: false })
    }
}

/// All that is reachable from `start` and not yet `known`, if that fits the `room`.
pub(super) fn whole_game(
    rules: &mut dyn Rules,
    start: Position,
    room: Size,
    known: &mut FxHashSet<Position>,
    options: &Options,
) -> Result<Option<Vec<Position>>> {
    let count_before = rules.count();
    let mut met = FxHashSet::from_iter(Some(start).filter(|start| !known.contains(start)));
    let mut opened = FxHashSet::default();
    let mut finished = Vec::new();
    let mut moves = 0;
    let mut stack = vec![(start, false)];
    while let Some((at, expanded)) = stack.pop() {
        if expanded {
            finished.push(at);
        } else if !known.contains(&at) && opened.insert(at) {
            options.check_limits()?;
            stack.push((at, true));
            let mut fits = met.len() <= room.positions;
            rules.follow(at, Moves::Legal, 0..usize::MAX, &mut |step| {
                moves += 1;
                met.extend(Some(step.to).filter(|to| !known.contains(to)));
                stack.push((step.to, false));
                fits = met.len() <= room.positions && moves <= room.moves * room.positions;
                if fits { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
            if !fits {
                rules.truncate(count_before);
                return Ok(None);
            }
        }
    }
    known.extend(met);
    Ok(Some(finished))
}

/// The positions along some seeded random games.
pub(super) fn random_games(
    rules: &mut dyn Rules,
    start: Position,
    options: &Options,
) -> Result<Vec<Position>> {
    let mut dice = fastrand::Rng::with_seed(877);
    let games = (0..FULL.games).map(|_| random_game(rules, start, FULL, &mut dice, options));
    games.flatten_ok().collect()
}

fn random_game(
    rules: &mut dyn Rules,
    start: Position,
    size: Size,
    dice: &mut fastrand::Rng,
    options: &Options,
) -> Result<Vec<Position>> {
    let mut line = vec![start];
    let mut at = start;
    while line.len() < size.plies
        && let moves @ 1.. = rules.count_moves(at, size.choices)
        && let Some(step) = rules.step(at, dice.u32(..moves as u32) as usize)?
    {
        options.check_limits()?;
        let parts = if size.enters_parts { rules.parts(step.to)? } else { Vec::new() };
        at = dice.choice(parts).unwrap_or(step.to);
        line.push(at);
    }
    Ok(line)
}
