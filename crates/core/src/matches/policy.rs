//! What a player does who is not perfect.

use crate::erased::AnyGame;
use crate::limits::{Error, Result};
use crate::rules::{Fraction, Objective};
use crate::solver::components::are_weights;
use crate::strategy::Strategy;
use crate::view::{AnyStep, Position};

/// Moves by their places among the legal ones, each with its weight. Or else what is wrong with
/// them, as in "gives no move".
pub type Picks = Result<Vec<(usize, Fraction)>, String>;

const UNSTEADY: &str =
    "gives another answer when it is asked again; to play at random, give each move a weight";

type Choose<'a> = Box<dyn Fn(&mut dyn AnyGame, Position) -> Result<Picks> + 'a>;

/// A [`Policy`](crate::Policy) with its type erased.
#[allow(missing_debug_implementations)]
#[doc(hidden)]
pub enum AnyPolicy<'a> {
    Best,
    Random,
    Greedy,
    Chosen(Choose<'a>),
}

impl<'a> AnyPolicy<'a> {
    pub fn following(strategy: &'a Strategy, game: &dyn AnyGame) -> Result<Self> {
        let choose = strategy.chooser(game.options())?;
        Ok(Self::Chosen(Box::new(move |game, at| {
            Ok(match choose(game, at)? {
                None => Err("has no move".into()),
                Some(number) if number >= game.rules().count_moves(at, usize::MAX) => {
                    Err("gives a move that is not legal".into())
                }
                Some(number) => Ok(vec![(number, Fraction::ONE)]),
            })
        })))
    }

    /// Puts in `weights` how likely it is to take each of the `steps` at a position. `who` names
    /// it in an error. A function is asked `repeats` more times, as one that rolls its own dice
    /// would give the figures of one sample.
    pub(super) fn weigh(
        &self,
        game: &mut dyn AnyGame,
        at: Position,
        steps: &[AnyStep],
        who: &str,
        repeats: usize,
        weights: &mut Vec<Fraction>,
    ) -> Result<()> {
        weights.clear();
        let is_even = matches!(self, Self::Best | Self::Random);
        weights.resize(steps.len(), if is_even { Fraction::ONE } else { Fraction::ZERO });
        match self {
            Self::Best | Self::Random => {}
            Self::Greedy => {
                let gains = game.rules().gains(at, steps);
                let minimizes = game.rules().objective() == Objective::Minimize;
                let best = if minimizes { gains.iter().min() } else { gains.iter().max() };
                weights[gains.iter().position(|gain| Some(gain) == best).unwrap_or(0)] =
                    Fraction::ONE;
            }
            Self::Chosen(choose) => {
                let mut picks = game.scope(|game| choose(game, at))?;
                for _ in 0..repeats {
                    if picks.is_ok() && game.scope(|game| choose(game, at))? != picks {
                        picks = Err(UNSTEADY.into());
                    }
                }
                let picks = picks.and_then(|picks| {
                    let weights = Vec::from_iter(picks.iter().map(|(_, weight)| weight.clone()));
                    match are_weights(&weights) {
                        _ if picks.is_empty() => Err("has no move".into()),
                        true => Ok(picks),
                        false => Err("gives a negative weight, or only weights of 0".into()),
                    }
                });
                let picks = match picks {
                    Ok(picks) => picks,
                    Err(fault) => {
                        return Err(Error::Unsupported(format!(
                            "at {}, {who} {fault}",
                            game.show(at)?
                        )));
                    }
                };
                for (number, weight) in picks {
                    let changed = || Error::Rules("the moves of a state have changed".into());
                    let sum = weights.get_mut(number).ok_or_else(changed)?;
                    *sum = &*sum + &weight;
                }
                Fraction::make_whole(weights);
            }
        }
        Ok(())
    }
}
