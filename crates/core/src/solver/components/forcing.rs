//! The most that one player can get from a component by forcing play out of it.
//!
//! Call that player the forcer. This is Dijkstra's method, for two: a place where the forcer moves
//! is settled by its best offer, and one where the other moves once all its moves are. Settling
//! the largest worth first is right because no move within the component adds to it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::limits::{Options, Result, StepCounter};
use crate::solver::components::{Component, Link};

/// What the forcer gets, and how many plies it takes to leave. The other player delays.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Forced {
    pub(super) worth: i128,
    pub(super) plies: Reverse<u32>,
}

/// What moves are worth to the forcer. Each is told whether the forcer is the one who moves.
pub(super) trait Stakes {
    /// Whether that can be so at this place.
    fn is_possible(&self, place: usize, forcer_moves: bool) -> bool;
    /// A move out of the component; `None` if it is no better than never leaving.
    fn exit(&self, link: &Link, forcer_moves: bool) -> Option<i128>;
    /// A move within it, which must not be worth more than what comes `after`.
    fn inner(&self, link: &Link, forcer_moves: bool, after: i128) -> i128;
}

/// For each place, what is forced if the other player moves there, and if the forcer does.
pub(super) fn force(
    component: &Component,
    stakes: &dyn Stakes,
    options: &Options,
) -> Result<Vec<[Option<Forced>; 2]>> {
    let mut offers = BinaryHeap::new();
    // For the other player's places: the worst offer so far, and how many moves have made none.
    let mut waiting = Vec::new();
    for place in 0..component.len() {
        let exits = |forcer_moves| {
            let links = component.links(place).iter().filter(|link| !link.is_inner);
            let leave = |worth| Forced { worth, plies: Reverse(1) };
            links.filter_map(move |link| stakes.exit(link, forcer_moves).map(leave))
        };
        if stakes.is_possible(place, true) {
            offers.extend(exits(true).max().map(|best| (best, place, true)));
        }
        let worst = exits(false).min();
        let open = component.links(place).len() - exits(false).count();
        if stakes.is_possible(place, false) && open == 0 {
            offers.extend(worst.map(|worst| (worst, place, false)));
        }
        waiting.push((worst, open));
    }

    let arrivals = component.arrivals();
    let mut counter = StepCounter::new(options);
    let mut settled = vec![[None; 2]; component.len()];
    while let Some((forced, place, forcer_moves)) = offers.pop() {
        if settled[place][usize::from(forcer_moves)].is_some() {
            continue;
        }
        settled[place][usize::from(forcer_moves)] = Some(forced);
        for &(from, link) in &arrivals[place] {
            counter.step(component.len())?;
            let forcer_moved = forcer_moves == link.again;
            if !stakes.is_possible(from, forcer_moved) {
                continue;
            }
            let worth = stakes.inner(link, forcer_moved, forced.worth);
            let offer = Forced { worth, plies: Reverse(forced.plies.0 + 1) };
            if forcer_moved {
                offers.push((offer, from, true));
                continue;
            }
            let (worst, open) = &mut waiting[from];
            let worst = *worst.insert(worst.map_or(offer, |worst| worst.min(offer)));
            *open -= 1;
            offers.extend((*open == 0).then_some((worst, from, false)));
        }
    }
    Ok(settled)
}
