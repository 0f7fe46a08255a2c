//! What every Grundy solver needs: the options of a position, and the mex of their values.

use crate::limits::{Error, Result};
use crate::rules::{Edge, Game, Impartial, Outcome};

/// Whether the game is over by [`Game::terminal`]. Any end but a loss has no Grundy value.
#[inline]
pub(crate) fn has_ended<G: Impartial>(game: &G, state: &G::State) -> Result<bool> {
    match game.terminal(state) {
        None => Ok(false),
        Some(Outcome::Loss) => Ok(true),
        Some(_) => {
            Err(Error::broken(game, state, "an impartial game ends in something other than a loss"))
        }
    }
}

/// The state after a move. An extra turn has no Grundy value.
#[inline]
pub(crate) fn option<G: Game>(game: &G, state: &G::State, mv: &G::Move) -> Result<G::State> {
    let step = game.play(state, mv);
    if step.edge != Edge::default() {
        return Err(Error::broken(game, state, "an impartial game has an extra turn"));
    }
    Ok(step.next)
}

/// The least number not among `values`. It is at most their count, so larger ones do not matter.
#[inline]
pub(crate) fn mex(values: impl ExactSizeIterator<Item = u64>, seen: &mut Vec<bool>) -> u64 {
    let count = values.len();
    if count < 64 {
        return values.fold(0_u64, |seen, value| seen | 1 << value.min(63)).trailing_ones().into();
    }
    seen.clear();
    seen.resize(count + 1, false);
    values.for_each(|value| seen[value.min(count as u64) as usize] = true);
    seen[..count].iter().take_while(|&&seen| seen).count() as u64
}
