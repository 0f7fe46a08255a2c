//! How play goes between players who are perfect, greedy or random.

use itertools::iproduct;
use optiplay_core::erased::Position;
use optiplay_core::{AnyPolicy, Result};
use serde::Serialize;

use super::optional;
use crate::subject::Subject;
use crate::walk::reachable;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Manner {
    Best,
    Greedy,
    Random,
}

#[derive(Serialize)]
pub(super) struct Pairing {
    manners: [Manner; 2],
    /// Those of a win, a draw and a loss for the player to move.
    chances: [f64; 3],
    /// The expected lead, score or cost. JSON has `null` for an infinite one.
    value: f64,
}

/// `None` if play reaches more than `most` positions.
pub(super) fn part(
    subject: &mut Subject<'_>,
    start: Position,
    most: usize,
) -> Result<Option<Vec<Pairing>>> {
    let game = &mut *subject.game;
    if optional(game.scope(|game| reachable(game, start, most, 20 * most)))?.flatten().is_none() {
        return Ok(None);
    }
    let has_gains = game.rules().is_scored() && game.player(start).is_none();
    let manners = [Manner::Best, Manner::Greedy, Manner::Random];
    let manners = manners.into_iter().filter(|&it| has_gains || it != Manner::Greedy);
    let replies = if game.rules().objective().is_alone() { 1 } else { usize::MAX };
    let mut pairings = Vec::new();
    for (first, second) in iproduct!(manners.clone(), manners.take(replies)) {
        let policies = [first, second].map(|manner| match manner {
            Manner::Best => AnyPolicy::Best,
            Manner::Greedy => AnyPolicy::Greedy,
            Manner::Random => AnyPolicy::Random,
        });
        let played = optional(game.scope(|game| game.play_match(start, policies)))?;
        pairings.extend(played.map(|it| Pairing {
            manners: [first, second],
            chances: [it.win, it.draw, it.loss].map(|chance| chance.to_f64()),
            value: it.value.to_f64(),
        }));
    }
    Ok((!pairings.is_empty()).then_some(pairings))
}
