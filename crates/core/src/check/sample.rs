//! Choosing the positions to test, smallest first.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::limits::error::Result;
use crate::limits::options::Options;
use crate::rules::game::{Game, legal_moves};

/// The most moves of one position that a test looks at.
pub(super) const MOVES: usize = 1000;
const POSITIONS: usize = 20_000;
const RANDOM_GAMES: usize = 40;

pub(super) struct Sample<S> {
    /// Each after those that it leads to, cycles apart. So the first to fail is a smallest one.
    pub(super) all: Vec<S>,
    /// Those whose every continuation is here too.
    pub(super) solvable: Vec<S>,
    pub(super) exhaustive: bool,
}

impl<S: Clone + Eq + std::hash::Hash> Sample<S> {
    pub(super) fn new<G: Game<State = S>>(game: &G, start: &S, options: &Options) -> Result<Self> {
        let mut known = FxHashSet::default();
        if let Some(all) = whole_game(game, start, POSITIONS, &mut known) {
            return Ok(Self { solvable: all.clone(), all, exhaustive: true });
        }

        let (mut solvable, mut large) = (Vec::new(), Vec::new());
        let mut seed = 0x9e37_79b9_7f4a_7c15;
        for _ in 0..RANDOM_GAMES {
            options.check_limits()?;
            let mut line = random_game(game, start, &mut seed);
            let mut room = POSITIONS / RANDOM_GAMES;
            while let Some(new) =
                line.last().and_then(|last| whole_game(game, last, room, &mut known))
            {
                room -= new.len();
                solvable.extend(new);
                line.pop();
            }
            large.extend(line.into_iter().rev());
        }
        let all = solvable.iter().cloned().chain(large).unique().collect();
        Ok(Self { all, solvable, exhaustive: false })
    }
}

/// All that is reachable from `start` and not yet `known`, if that is at most `room` positions.
fn whole_game<G: Game>(
    game: &G,
    start: &G::State,
    room: usize,
    known: &mut FxHashSet<G::State>,
) -> Option<Vec<G::State>> {
    let (mut seen, mut finished) = (FxHashSet::default(), Vec::new());
    let mut stack = vec![(start.clone(), false)];
    let mut moves_left = 100 * room;
    while let Some((state, expanded)) = stack.pop() {
        if expanded {
            finished.push(state);
        } else if !known.contains(&state) && seen.insert(state.clone()) {
            if seen.len() > room {
                return None;
            }
            stack.push((state.clone(), true));
            for mv in legal_moves(game, &state) {
                moves_left = moves_left.checked_sub(1)?;
                stack.push((game.play(&state, &mv).next, false));
            }
        }
    }
    known.extend(seen);
    Some(finished)
}

fn random_game<G: Game>(game: &G, start: &G::State, seed: &mut u64) -> Vec<G::State> {
    let next = |state: &G::State| {
        let moves = legal_moves(game, state).take(MOVES).collect_vec();
        // Knuth's linear congruential generator; its high bits are the good ones.
        *seed =
            seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let choice = ((*seed >> 33) as usize).checked_rem(moves.len())?;
        Some(game.play(state, &moves[choice]).next)
    };
    std::iter::successors(Some(start.clone()), next).take(POSITIONS / RANDOM_GAMES).collect()
}
