//! What a move does, in words, as far as the pictures before and after it tell.
//!
//! Each clause starts with a verb, as in "take 4 from heap 2". The page adds an s for the third person.

use itertools::{Itertools, izip};
use optiplay_core::erased::{AnyStep, Figure, Position};
use optiplay_core::{Objective, Outcome, Points, Result};

use crate::max_min::Turn;
use crate::subject::{Choice, Subject};

/// Nothing for a move on a board or among pits, which is best seen there.
pub(crate) fn clauses(
    subject: &Subject<'_>,
    from: Position,
    name: &str,
    step: AnyStep,
) -> Result<Vec<String>> {
    let mut clauses = Vec::new();
    match [figure(subject, from)?, figure(subject, step.to)?] {
        [Some(Figure::Grid(_) | Figure::Pits(_)), _] => return Ok(clauses),
        [Some(Figure::Race(_, [own, _], stake)), Some(Figure::Race(_, scores, new_stake))] => {
            let banked = scores[usize::from(!step.again)].saturating_sub(own);
            let is_luck = subject.game.weights(from)?.is_some();
            let stakes = [stake, if step.again { new_stake } else { 0 }];
            return Ok(Vec::from_iter(in_a_race(banked, stakes, is_luck && !step.again)));
        }
        [Some(Figure::Heaps(old)), Some(Figure::Heaps(new))] => {
            clauses.extend(on_heaps(subject, (from, name, step), &old, &new)?);
        }
        _ => {}
    }
    clauses.extend(gain(subject, step));
    clauses.extend(is_extra_turn(subject, from, step)?.then(|| "move again".into()));
    if let Some(Figure::Tokens(_)) = figure(subject, from)? {
        clauses.extend(ending(subject, step)?);
    }
    Ok(clauses)
}

/// What a move on heaps does, where its name does not say.
pub(crate) fn gloss(subject: &Subject<'_>, choice: &Choice) -> Option<String> {
    let heaps = |at| match figure(subject, at) {
        Ok(Some(Figure::Heaps(heaps))) => Some(heaps),
        // The next question to the rules reports their failure.
        _ => None,
    };
    let mv = (choice.from, choice.name.as_str(), choice.step);
    on_heaps(subject, mv, &heaps(choice.from)?, &heaps(choice.step.to)?).ok()?
}

pub(crate) fn gain(subject: &Subject<'_>, step: AnyStep) -> Option<String> {
    let verb = if subject.objective() == Objective::Minimize { "pay" } else { "gain" };
    (step.points() != Points::ZERO).then(|| format!("{verb} {}", step.points()))
}

/// A player who chooses to roll is of course still to move, and an owner is named on the node.
pub(crate) fn is_extra_turn(subject: &Subject<'_>, from: Position, step: AnyStep) -> Result<bool> {
    Ok(step.again
        && !subject.objective().is_alone()
        && subject.game.weights(step.to)?.is_none()
        && subject.game.player(from).is_none())
}

fn figure(subject: &Subject<'_>, at: Position) -> Result<Option<Figure>> {
    Ok(subject.game.picture(at)?.map(|picture| picture.figure))
}

fn in_a_race(banked: u64, [stake, new_stake]: [u64; 2], is_bust: bool) -> Option<String> {
    let lost = stake.saturating_sub(new_stake);
    Some(match (lost, is_bust) {
        _ if banked > 0 => format!("bank {banked}"),
        _ if new_stake > stake => format!("raise the stake to {new_stake}"),
        (0, false) => return None,
        (0, true) => "lose the turn".into(),
        (_, false) => format!("lose the {lost} at stake"),
        (_, true) => format!("lose the {lost} at stake and the turn"),
    })
}

fn on_heaps(
    subject: &Subject<'_>,
    (from, name, step): (Position, &str, AnyStep),
    old: &[u64],
    new: &[u64],
) -> Result<Option<String>> {
    let source = |heap: usize| {
        if old.len() > 1 { format!(" from heap {}", heap + 1) } else { String::new() }
    };
    if old.len() == new.len() {
        let changed = izip!(0.., old, new).filter(|(_, old, new)| old != new);
        let takes: Option<Vec<_>> = changed
            .map(|(heap, old, &new)| Some(format!("{}{}", old.checked_sub(new)?, source(heap))))
            .collect();
        let takes = takes.filter(|takes| !takes.is_empty() && *takes != [name]);
        return Ok(takes.map(|takes| format!("take {}", takes.join(" and "))));
    }
    // Equal heaps may stand side by side, so only the cells tell which has gone or split.
    let cells = subject.game.touches(from, name, step)?;
    let Some(&(heap, _)) = cells.first().filter(|cell| cell.0 < old.len()) else { return Ok(None) };
    let pieces = new.strip_prefix(&old[..heap]).and_then(|it| it.strip_suffix(&old[heap + 1..]));
    let Some(pieces) = pieces else { return Ok(None) };
    let taken = pieces.iter().try_fold(old[heap], |rest, &piece| rest.checked_sub(piece));
    let left = pieces.iter().join(" and ");
    Ok(taken.map(|taken| match (taken, pieces) {
        (_, []) => format!("take {taken}{}", source(heap)),
        (0, _) if old.len() > 1 => format!("split heap {} into {left}", heap + 1),
        (0, _) => format!("split the heap into {left}"),
        _ => format!("take {taken}{}, leaving {left}", source(heap)),
    }))
}

/// On a graph, nothing else shows where the game ends.
fn ending(subject: &Subject<'_>, step: AnyStep) -> Result<Option<String>> {
    let game = &subject.game;
    let end = game.terminal(step.to)?;
    if end.is_none() && !game.move_names(step.to, 1)?.is_empty() {
        return Ok(None);
    }
    let result = match (Turn::at(subject, step.to), end) {
        (Some(turn), Some(end)) => match turn.value(end).to_string() {
            value if value == subject.name(step.to) => return Ok(None),
            value => format!(" with {value} for MAX"),
        },
        _ if game.rules().is_scored() => String::new(),
        _ => {
            let outcome = end.map_or(Outcome::Loss, |end| end.outcome());
            format!(" with a {}", if step.again { outcome } else { outcome.opposite() })
        }
    };
    Ok(Some(format!("end the game{result}")))
}
