//! The laws that can be tested by looking at a state and its neighbours.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::check::sample::MOVES;
use crate::check::{Law, Probe, first_fault};
use crate::limits::options::Options;
use crate::rules::capability::{Impartial, Indexed, Reversible, Subtractive, Sweepable, Tiered};
use crate::rules::game::{Game, end_value, legal_moves};
use crate::rules::step::Step;
use crate::rules::value::{Outcome, Ranked};

pub(crate) use super::values::splitting;

/// The moves of a state, by name, with where they lead.
fn steps<G: Game>(game: &G, state: &G::State) -> Vec<(String, Step<G>)> {
    legal_moves(game, state)
        .take(MOVES)
        .map(|mv| (game.show_move(state, &mv), game.play(state, &mv)))
        .collect()
}

/// The first complaint that `fault` has about a move.
fn any_move<G: Game>(
    game: &G,
    state: &G::State,
    fault: impl Fn(&Step<G>) -> Option<String>,
) -> Option<String> {
    legal_moves(game, state).take(MOVES).find_map(|mv| {
        let step = game.play(state, &mv);
        fault(&step).map(|what| {
            format!("move {}, to {}, {what}", game.show_move(state, &mv), game.show(&step.next))
        })
    })
}

pub(super) fn determinism<G: Game>(game: &G) -> Probe<'_, G::State> {
    Probe::local(Law::Determinism, game, |state| {
        let ask = || (game.terminal(state), steps(game, state));
        let (first, second) = (ask(), ask());
        (first != second).then(|| format!("the rules gave {first:?} and then {second:?}"))
    })
}

pub(super) fn notation<G: Game>(game: &G) -> Probe<'_, G::State> {
    let test = move |states: &[G::State], options: &Options| {
        let mut written = FxHashMap::default();
        first_fault(game, states, options, &mut |state| {
            if let Some(other) = written.insert(game.table_key(state), state.clone()) {
                return Ok(Some(format!(
                    "{state:?} and {other:?} are written alike, and have the same `table_key`"
                )));
            }
            let steps =
                steps(game, state).into_iter().sorted_by(|a, b| a.0.cmp(&b.0)).collect_vec();
            let twins = steps.array_windows().find(|[a, b]| a.0 == b.0 && a.1 != b.1);
            Ok(twins.map(|[(name, _), _]| format!("two different moves are written {name}")))
        })
    };
    Probe { law: Law::Notation, solves: false, test: Box::new(test) }
}

pub(super) fn pot<G: Game>(game: &G) -> Probe<'_, G::State> {
    Probe::local(Law::Pot, game, |state| {
        let pot = game.pot(state)?;
        if let Some(end) = end_value(game, state) {
            let paid = i128::from(end.rank()).abs();
            return (pot != paid)
                .then(|| format!("the game ends paying {paid}, with {pot} in the pot"));
        }
        any_move(game, state, |step| {
            let (gain, left) = (step.edge.gain, game.pot(&step.next)?);
            (pot - i128::from(gain) != left)
                .then(|| format!("gains {gain} but takes the pot from {pot} to {left}"))
        })
    })
}

pub(crate) fn index<G: Indexed>(game: &G) -> Probe<'_, G::State> {
    Probe::local(Law::Index, game, |state| {
        let index = game.index(state);
        let back = game.state(index);
        (back != *state).then(|| format!("its index {index} stands for {}", game.show(&back)))
    })
}

pub(crate) fn predecessors<G: Reversible>(game: &G) -> Probe<'_, G::State> {
    Probe::local(Law::Predecessors, game, |state| {
        let (index, limit) = (game.index(state), game.index_limit(state));
        if index >= limit {
            return Some(format!("its index {index} is not below the limit {limit}"));
        }
        if G::DESCENDS && game.terminal(state) == Some(Outcome::Draw) {
            return Some("a game that descends cannot end in a draw".into());
        }
        // Checking a predecessor walks its moves, so a wide state is left to its smaller peers.
        let moves_to_it = |before: &G::State| {
            legal_moves(game, before)
                .enumerate()
                .any(|(at, mv)| at == MOVES || game.play(before, &mv).next == *state)
        };
        let mut claimed =
            game.predecessors(state, limit.saturating_add(64)).into_iter().take(MOVES);
        if let Some(stranger) = claimed.find(|before| !moves_to_it(before)) {
            return Some(format!("its predecessor {} has no move to it", game.show(&stranger)));
        }
        any_move(game, state, |step| {
            let mut before = game.predecessors(&step.next, limit).into_iter().enumerate();
            if !before.any(|(at, before)| at == MOVES || before == *state) {
                Some("is missing from the predecessors there".into())
            } else if game.index_limit(&step.next) > limit {
                Some("raises the index limit".into())
            } else {
                let descends = game.index(&step.next) < index && !step.edge.again;
                (G::DESCENDS && !descends)
                    .then(|| "does not lower the index and pass the turn".into())
            }
        })
    })
}

pub(crate) fn tiers<G: Tiered>(game: &G) -> Probe<'_, G::State> {
    Probe::local(Law::Tiers, game, |state| {
        let tier = game.tier(state);
        if game.tier(&game.canonical(state.clone())) != tier {
            return Some("its canonical state lies in another tier".into());
        }
        any_move(game, state, |step| {
            let next = game.tier(&step.next);
            (next >= tier).then(|| format!("goes from tier {tier} to tier {next}"))
        })
    })
}

pub(crate) fn spans<G: Sweepable>(game: &G) -> Probe<'_, G::State> {
    Probe::local(Law::Spans, game, |state| {
        let (tier, place) = (game.tier(state), game.place(state));
        if game.state_at(tier, place) != *state {
            return Some(format!("place {place} of tier {tier} holds another state"));
        }
        if !game.span(state, tier).contains(&place) {
            return Some("it lies outside its own span".into());
        }
        any_move(game, state, |step| {
            let lower = game.tier(&step.next);
            if lower + G::REACH < tier {
                return Some(format!("goes down more than {} tiers", G::REACH));
            }
            (!game.span(state, lower).contains(&game.place(&step.next)))
                .then(|| "leaves the spans".into())
        })
    })
}

pub(crate) fn impartial<G: Impartial>(game: &G) -> Probe<'_, G::State> {
    Probe::local(Law::Impartial, game, |state| match game.terminal(state) {
        Some(end @ (Outcome::Win | Outcome::Draw)) => {
            Some(format!("the game ends in a {end} for the player to move"))
        }
        _ => any_move(game, state, |step| step.edge.again.then(|| "gives an extra turn".into())),
    })
}

pub(crate) fn subtraction<G: Subtractive>(game: &G) -> Probe<'_, u64> {
    Probe::local(Law::Subtraction, game, |&heap| {
        let takes = |heap| legal_moves(game, &heap).take(MOVES).collect_vec();
        let (here, below) = (takes(heap), heap.checked_sub(1).map(takes).unwrap_or_default());
        let most = heap.min(game.largest_take().unwrap_or(heap));
        if !here.is_sorted_by(|a, b| a < b) || here.iter().any(|take| !(1..=most).contains(take)) {
            return Some(format!("the takes {here:?} do not rise from 1 to at most {most}"));
        }
        if here.strip_suffix(&[heap]).unwrap_or(&here) != below {
            return Some(format!("the takes are {here:?}, but {below:?} from one counter fewer"));
        }
        let wrong = here.iter().find(|&take| game.play(&heap, take).next != heap - take);
        wrong.map(|take| format!("taking {take} does not leave {}", heap - take))
    })
}
