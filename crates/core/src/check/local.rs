//! The laws that can be tested by looking at a position and its neighbours.

use itertools::Itertools;

use crate::check::audit::Complaint;
use crate::check::sample::MOVES;
use crate::limits::{Options, Result};
use crate::rules::{Outcome, Verdict};
use crate::solver::components::{BAD_WEIGHTS, are_weights};
use crate::storage::StateMap;
use crate::view::{AnyStep, Moves, Position, Rules, Text};

pub(super) type LocalLaw = fn(&mut (dyn Rules + '_), Position) -> Complaint;

/// The moves of a position by name, with where they lead.
fn named_steps(rules: &mut dyn Rules, at: Position) -> Result<Vec<(String, AnyStep)>> {
    let names = rules.move_names(at, Moves::Legal, MOVES, Text::Shown)?;
    Ok(names.into_iter().zip(rules.steps(at, Moves::Legal, MOVES)?).collect())
}

/// The first complaint that `fault` has about a move.
fn about_a_move(
    rules: &mut dyn Rules,
    at: Position,
    fault: &dyn Fn(&dyn Rules, AnyStep) -> Option<String>,
) -> Complaint {
    for (number, step) in rules.steps(at, Moves::Legal, MOVES)?.into_iter().enumerate() {
        if let Some(what) = fault(rules, step) {
            let name = rules.move_names(at, Moves::Legal, number + 1, Text::Shown)?.pop();
            let name = name.unwrap_or_default();
            let to = rules.show(step.to);
            return Ok(Some(format!("move {name}, to {to}, {what}")));
        }
    }
    Ok(None)
}

pub(super) fn determinism(rules: &mut (dyn Rules + '_), at: Position) -> Complaint {
    // Each question is put twice running, which also catches rules that alternate.
    let ends = [(); 2].map(|()| rules.terminal(at));
    let names = || rules.move_names(at, Moves::Legal, MOVES, Text::Shown);
    let names = [names()?, names()?];
    let steps = [rules.steps(at, Moves::Legal, MOVES)?, rules.steps(at, Moves::Legal, MOVES)?];
    let [first, second] =
        [0, 1].map(|it| (ends[it], names[it].iter().zip(&steps[it]).collect_vec()));
    let in_words = |(end, steps): &(Option<Verdict>, Vec<(&String, &AnyStep)>)| {
        let step = |(name, step): &(&String, &AnyStep)| {
            let gain = if step.gain == 0 { String::new() } else { format!(" for {}", step.gain) };
            let again = if step.again { " and again" } else { "" };
            format!("{name} to {}{gain}{again}", rules.write(step.to, Text::Debug))
        };
        end.map_or_else(
            || format!("[{}]", steps.iter().map(step).join(", ")),
            |end| format!("a {end}"),
        )
    };
    Ok((first != second)
        .then(|| format!("the rules gave {} and then {}", in_words(&first), in_words(&second))))
}

pub(super) fn notation(
    options: &Options,
) -> impl FnMut(&mut (dyn Rules + '_), Position) -> Complaint {
    let mut keys = StateMap::<String, Position>::new(options);
    move |rules, at| {
        let key = rules.table_key(at);
        if let Some(&other) = keys.get(&key) {
            let [one, other] = [at, other].map(|at| rules.write(at, Text::Debug));
            let fault = "are written alike, and have the same `table_key`";
            return Ok(Some(format!("{one} and {other} {fault}")));
        }
        keys.add(key, at)?;
        let mut steps = named_steps(rules, at)?;
        steps.sort_by(|a, b| a.0.cmp(&b.0));
        let twins = steps.array_windows().find(|[a, b]| a.0 == b.0 && a.1 != b.1);
        Ok(twins.map(|[(name, _), _]| format!("two different moves are written {name}")))
    }
}

pub(super) fn pot(rules: &mut (dyn Rules + '_), at: Position) -> Complaint {
    let Some(pot) = rules.pot(at) else { return Ok(None) };
    if rules.is_over(at) {
        let paid = i128::from(rules.terminal(at).and_then(|end| end.score()).unwrap_or(0)).abs();
        let fault = || format!("the game ends paying {paid}, with {pot} in the pot");
        return Ok((pot != paid).then(fault));
    }
    about_a_move(rules, at, &|rules, AnyStep { to, gain, .. }| {
        let left = rules.pot(to)?;
        (pot - i128::from(gain) != left)
            .then(|| format!("gains {gain} but takes the pot from {pot} to {left}"))
    })
}

pub(super) fn weights(rules: &mut (dyn Rules + '_), at: Position) -> Complaint {
    Ok(rules.weights(at).filter(|weights| !are_weights(weights)).map(|_| BAD_WEIGHTS.into()))
}

pub(super) fn index(rules: &mut (dyn Rules + '_), at: Position) -> Complaint {
    let Some(index) = rules.index(at) else { return Ok(None) };
    let stranger = rules.with_index(index)?.filter(|&back| back != at);
    Ok(stranger.map(|back| format!("its index {index} stands for {}", rules.show(back))))
}

pub(super) fn predecessors(rules: &mut (dyn Rules + '_), at: Position) -> Complaint {
    let Some((index, (limit, descends))) = rules.index(at).zip(rules.index_limit(at)) else {
        return Ok(None);
    };
    if index >= limit {
        return Ok(Some(format!("its index {index} is not below the limit {limit}")));
    }
    if descends && rules.terminal(at) == Some(Verdict::TIE) {
        return Ok(Some("a game that descends cannot end in a draw".into()));
    }
    let claimed = rules.predecessors(at, limit.saturating_add(64), MOVES)?;
    if let Some(&stranger) = claimed.iter().find(|&&before| !rules.may_move_to(before, at, MOVES)) {
        let fault = match rules.terminal(stranger) {
            Some(_) => "is a finished game, so leave it out",
            None => "has no move to it",
        };
        return Ok(Some(format!("its predecessor {} {fault}", rules.show(stranger))));
    }
    about_a_move(rules, at, &|rules, AnyStep { to, again, .. }| {
        if !rules.may_precede(at, to, limit, MOVES) {
            Some("is missing from the predecessors there".into())
        } else if rules.index_limit(to)?.0 > limit {
            Some("raises the index limit".into())
        } else if descends && (rules.index(to)? >= index || again) {
            Some("does not lower the index and pass the turn".into())
        } else {
            None
        }
    })
}

pub(super) fn tiers(rules: &mut (dyn Rules + '_), at: Position) -> Complaint {
    // A game that claims both kinds is held to the stricter.
    let least_drop = usize::from(rules.tier(at).is_some());
    let tier_of = |rules: &dyn Rules, at| rules.tier(at).or(rules.cyclic_tier(at));
    let Some(tier) = tier_of(rules, at) else { return Ok(None) };
    let canonical = rules.canonical(at)?;
    if tier_of(rules, canonical) != Some(tier) {
        return Ok(Some("its canonical state lies in another tier".into()));
    }
    about_a_move(rules, at, &|rules, step| {
        let next = tier_of(rules, step.to)?;
        (tier.checked_sub(next) < Some(least_drop))
            .then(|| format!("goes from tier {tier} to tier {next}"))
    })
}

pub(super) fn spans(rules: &mut (dyn Rules + '_), at: Position) -> Complaint {
    let Some((tier, (place, reach))) = rules.tier(at).zip(rules.place_in_tier(at)) else {
        return Ok(None);
    };
    if rules.with_place(tier, place)? != Some(at) {
        return Ok(Some(format!("place {place} of tier {tier} holds another state")));
    }
    if rules.span(at, tier).is_some_and(|span| !span.contains(&place)) {
        return Ok(Some("it lies outside its own span".into()));
    }
    if rules.has_wrong_small_gain(at) {
        return Ok(Some("a move's small gain is not its gain".into()));
    }
    about_a_move(rules, at, &|rules, step| {
        let (lower, (place, _)) = (rules.tier(step.to)?, rules.place_in_tier(step.to)?);
        if let Some(largest) = rules.largest_gain().filter(|&it| step.gain.unsigned_abs() > it) {
            return Some(format!(
                "gains {}, but the largest gain is given as {largest}",
                step.gain
            ));
        }
        if lower.saturating_add(reach) < tier {
            return Some(format!("goes down more than {reach} tiers"));
        }
        (!rules.span(at, lower)?.contains(&place)).then(|| "leaves the spans".into())
    })
}

pub(super) fn impartial(rules: &mut (dyn Rules + '_), at: Position) -> Complaint {
    match rules.terminal(at).map(|end| end.outcome()) {
        Some(end @ (Outcome::Win | Outcome::Draw)) => {
            Ok(Some(format!("the game ends in a {end} for the player to move")))
        }
        _ => about_a_move(rules, at, &|_, step| step.again.then(|| "gives an extra turn".into())),
    }
}

pub(super) fn subtraction(rules: &mut (dyn Rules + '_), at: Position) -> Complaint {
    let Some((heap, set)) = rules.as_heap(at) else { return Ok(None) };
    let takes = |heap| set.first_moves(heap, MOVES).into_iter().map(|(take, _)| take).collect_vec();
    let here = takes(heap);
    let below = heap.checked_sub(1).map(takes).unwrap_or_default();
    let most = heap.min(set.largest().unwrap_or(heap));
    if !here.is_sorted_by(|a, b| a < b) || here.iter().any(|take| !(1..=most).contains(take)) {
        return Ok(Some(format!("the takes {here:?} do not rise from 1 to at most {most}")));
    }
    if here.strip_suffix(&[heap]).unwrap_or(&here) != below {
        return Ok(Some(format!("the takes are {here:?}, but {below:?} from one counter fewer")));
    }
    let wrong = set.first_moves(heap, MOVES).into_iter().find(|&(take, left)| left != heap - take);
    Ok(wrong.map(|(take, _)| format!("taking {take} does not leave {}", heap - take)))
}
