//! The checker of strategies. It asks for moves and for ends, and trusts no solver, bound or symmetry.
//!
//! One player follows the strategy, and the other makes every move. A win counts 1, a draw 0 and a
//! loss -1, so outcomes and points are checked alike. The player secures the least that any play
//! gives, whether it ends or goes round for ever.

use rustc_hash::FxHashMap;

use crate::erased::AnyGame;
use crate::limits::{Error, Progress, Result};
use crate::rules::{Objective, Outcome, Seat};
use crate::strategy::Claim;
use crate::view::Position;

/// What a sound strategy proves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// The value of its start.
    pub claim: Claim,
    /// Through how many positions it was followed.
    pub positions: usize,
}

/// Where a strategy fails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flaw {
    /// The position, as it is shown.
    pub position: String,
    /// What goes wrong there.
    pub detail: String,
}

/// Gives the place of the strategy's move among the legal ones, if it has a move there. That of an
/// illegal move lies past their end.
type Choose<'a> = &'a mut dyn FnMut(&mut dyn AnyGame, Position) -> Result<Option<usize>>;

/// More than any score: the worth of endless play to whoever wins by it.
const INFINITE: i128 = i128::MAX / 2;

/// A position, and whether the strategy's player moves there.
type Turn = (Position, bool);

/// The least that a player can be held to, and a position at which that happens.
#[derive(Clone, Copy)]
struct Secured {
    seat: Seat,
    lead: i128,
    at: Position,
    how: &'static str,
    /// How many the player can meet.
    positions: usize,
}

impl dyn AnyGame + '_ {
    /// Whether the moves prove `claim` or, if there is none, any value of `start`.
    pub fn verify(
        &mut self,
        start: Position,
        claim: Option<Claim>,
        choose: Choose<'_>,
    ) -> Result<Result<Verified, Flaw>> {
        self.refuse_chance()?;
        let is_scored = self.rules().is_scored();
        let win = if is_scored { INFINITE } else { 1 };
        // A cost is a lead with the other sign.
        let sign = if self.rules().objective() == Objective::Minimize { -1 } else { 1 };
        let claimed = match claim {
            Some(Claim::Lead(_)) if !is_scored => {
                let detail = "it claims a lead, but the game has no points".into();
                return Ok(Err(Flaw { position: self.show(start)?, detail }));
            }
            Some(Claim::Lead(lead)) => Some(sign * i128::from(lead)),
            Some(Claim::Outcome(outcome)) => Some((outcome as i128 - 1) * win),
            None => None,
        };
        // With no claim, the second player must hold the first to whatever the first secures.
        let first = claimed
            .is_none_or(|value| value > -win)
            .then(|| secured(self, start, Seat::First, choose));
        let first = first.transpose()?;
        let value = claimed.or(first.map(|it| it.lead.clamp(-win, win))).unwrap_or(-win);
        let second =
            (value < win).then(|| secured(self, start, Seat::Second, choose)).transpose()?;

        let mut failed = first.filter(|it| it.lead < value && value > -win);
        failed = failed.or(second.filter(|it| it.lead < -value));
        if failed.is_some() && claimed.is_none() && choose(self, start)?.is_some() {
            // Moves that begin at the start were meant for the first player.
            failed = first;
        }
        if let Some(Secured { seat, at, how, .. }) = failed {
            let detail = match seat {
                _ if !self.rules().objective().is_alone() => {
                    format!("the {} player {how}", seat.name())
                }
                Seat::First => format!("the player {how}"),
                Seat::Second => "the player can do better than it claims, by way of here".into(),
            };
            return Ok(Err(Flaw { position: self.show(at)?, detail }));
        }
        let positions = first.iter().chain(&second).map(|it| it.positions).sum();
        let claim = match i64::try_from(sign * value) {
            Ok(lead) if is_scored => Claim::Lead(lead),
            _ => Claim::Outcome(Outcome::of_sign(value.signum() as i64)),
        };
        Ok(Ok(Verified { claim, positions }))
    }

    pub(super) fn refuse_chance(&self) -> Result<()> {
        let why = "in a game of chance no strategy is sure of its result";
        if self.rules().has_chance() { Err(Error::Unsupported(why.into())) } else { Ok(()) }
    }
}

fn secured(
    game: &mut dyn AnyGame,
    start: Position,
    seat: Seat,
    choose: Choose<'_>,
) -> Result<Secured> {
    let minimizes = game.rules().objective() == Objective::Minimize;
    let endless = game
        .winner_of_endless_play(start)
        .map_or(0, |winner| if winner == seat { INFINITE } else { -INFINITE });
    let start = (start, seat == Seat::First);
    let mut memory = game.options().reservation();
    // The moves that can be made, each with the points that it brings the player.
    let mut moves = FxHashMap::<Turn, Vec<(Turn, i128)>>::default();
    // Where play can stop, or come back for ever, and what that is worth.
    let mut stops = Vec::new();
    // Depth first. A turn is open while it is on the path, and in `finished` afterwards.
    let mut is_open = FxHashMap::<Turn, bool>::default();
    let mut finished = Vec::new();
    let mut stack = vec![(start, false)];
    while let Some((turn @ (at, is_own), is_leaving)) = stack.pop() {
        if is_leaving {
            is_open.insert(turn, false);
            finished.push(turn);
            continue;
        }
        match is_open.get(&turn) {
            Some(true) => stops.push((turn, endless, "lets play go round a cycle for ever")),
            Some(false) => {}
            None => {
                game.options()
                    .checkpoint(Progress::new(moves.len() as u64, "positions checked"))?;
                let sign = if is_own != minimizes { 1 } else { -1 };
                let mut steps = game.steps(at, usize::MAX)?;
                if steps.is_empty() {
                    let end = game.rules().payoff(at).to_i64().expect("only chance has fractions");
                    game.rules().confirm()?;
                    stops.push((turn, sign * i128::from(end), "gets too little at this end"));
                } else if is_own {
                    let chosen = choose(game, at)?;
                    let Some(&step) = chosen.and_then(|number| steps.get(number)) else {
                        let how = chosen.map_or("is given no move", |_| "is given an illegal move");
                        return Ok(Secured { seat, lead: -INFINITE, at, how, positions: 0 });
                    };
                    steps = vec![step];
                }
                memory.grow(200 + 64 * steps.len() as u64)?;
                let next = steps
                    .iter()
                    .map(|step| ((step.to, is_own == step.again), sign * i128::from(step.gain)));
                is_open.insert(turn, true);
                stack.push((turn, true));
                stack.extend(next.clone().map(|(next, _)| (next, false)));
                moves.insert(turn, next.collect());
            }
        }
    }

    // The least lead with which the player can come to each turn. Without cycles, one pass finds it.
    let mut leads = FxHashMap::from_iter([(start, 0)]);
    for pass in 0.. {
        game.options().check_limits()?;
        let mut lowered = None;
        for turn in finished.iter().rev() {
            for &(next, points) in &moves[turn] {
                let lead = leads[turn] + points;
                if leads.get(&next).is_none_or(|&least| lead < least) {
                    leads.insert(next, lead);
                    lowered = Some(next);
                }
            }
        }
        match lowered {
            None => break,
            Some((at, _)) if pass > moves.len() => {
                let how = "can be made to lose points for ever";
                return Ok(Secured { seat, lead: -INFINITE, at, how, positions: 0 });
            }
            Some(_) => {}
        }
    }
    let stops = stops.into_iter().map(|(turn, worth, how)| {
        let lead = if worth.abs() == INFINITE { worth } else { leads[&turn] + worth };
        Secured { seat, lead, at: turn.0, how, positions: moves.len() }
    });
    Ok(stops.min_by_key(|stop| stop.lead).expect("play ends or goes round"))
}
