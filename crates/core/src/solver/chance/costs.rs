//! Preparing a component in which a lone player must reach an end, at the least cost.
//!
//! Two things give its equations more solutions than the true one. From some places no way of
//! playing is sure to end, and their cost is infinite. And on a cycle that costs nothing, each
//! value only repeats the next. So the former are struck out, and each such cycle becomes one
//! place, with all the ways off it as its moves. That is de Alfaro's reduction to the stochastic
//! shortest paths of Bertsekas and Tsitsiklis.

use crate::limits::{Options, Result};
use crate::solver::chance::equations::{ENDLESS, Secured};
use crate::solver::chance::stalling::end_components_of;
use crate::solver::components::{Component, Kind, Link};

pub(super) struct Reduced {
    pub(super) component: Component,
    /// Where each place of the original has gone. `None` if its cost is infinite.
    pub(super) places: Vec<Option<usize>>,
}

impl Reduced {
    /// `may_stall` says whether the component has an end component.
    pub(super) fn of(
        original: &Component,
        known: &[Secured],
        may_stall: bool,
        options: &Options,
    ) -> Result<Self> {
        let is_finite = sure_to_end(original, known, may_stall, options)?;
        let is_usable = |link: &Link| is_usable(link, &is_finite, known);
        let free_cycles = match may_stall {
            true => {
                end_components_of(original, &|link| link.gain == 0 && is_usable(link), options)?
            }
            false => vec![None; original.len()],
        };

        // A free cycle is named by one of its places, and stands where that one did.
        let leader = |place: usize| free_cycles[place].unwrap_or(place);
        let mut order = Vec::from_iter((0..original.len()).filter(|&place| is_finite[place]));
        order.sort_by_key(|&place| leader(place));
        let groups = || order.chunk_by(|&a, &b| leader(a) == leader(b));
        let mut places = vec![None; original.len()];
        for (new_place, group) in groups().enumerate() {
            group.iter().for_each(|&place| places[place] = Some(new_place));
        }

        let mut component = original.emptied();
        for (new_place, group) in groups().enumerate() {
            let is_merged = free_cycles[group[0]].is_some();
            let kind = if is_merged { Kind::Choice } else { original.kinds[group[0]] };
            let links =
                group.iter().flat_map(|&place| original.links(place)).filter(|it| is_usable(it));
            let moved = links.map(|&link| match link.is_inner {
                true => Link { to: places[link.to as usize].expect("it is usable") as u32, ..link },
                false => link,
            });
            let stays = |link: &Link| link.is_inner && link.to as usize == new_place;
            component.push(kind, moved.filter(|link| kind == Kind::Chance || !stays(link)));
        }
        Ok(Self { component, places })
    }
}

fn is_usable(link: &Link, is_finite: &[bool], known: &[Secured]) -> bool {
    if link.is_inner { is_finite[link.to as usize] } else { known[link.to as usize] != ENDLESS }
}

/// The places from which the player can make sure of an exit of finite cost. They can reach one,
/// and luck cannot take them to a place that is not such a place itself.
fn sure_to_end(
    component: &Component,
    known: &[Secured],
    may_stall: bool,
    options: &Options,
) -> Result<Vec<bool>> {
    let mut is_finite = vec![true; component.len()];
    let has_bad_exit = component.all_links().any(|(_, link)| !is_usable(link, &is_finite, known));
    let has_exit = component.all_links().any(|(_, link)| !link.is_inner);
    if !has_bad_exit {
        // Every place reaches every other, and so an exit if there is any.
        return Ok(vec![has_exit; component.len()]);
    }
    let arrivals = component.arrivals();
    // How many more of its links a place can lose.
    let spare = |place: usize| match component.kinds[place] {
        Kind::Chance => 1,
        _ => component.links(place).len(),
    };
    let mut spare = Vec::from_iter((0..component.len()).map(spare));
    let bad_exits = component.all_links().filter(|(_, link)| !is_usable(link, &is_finite, known));
    let mut losers = Vec::from_iter(bad_exits.map(|(from, _)| from));
    while !losers.is_empty() {
        options.check_limits()?;
        while let Some(place) = losers.pop() {
            spare[place] = spare[place].saturating_sub(1);
            if spare[place] == 0 && std::mem::take(&mut is_finite[place]) {
                losers.extend(arrivals[place].iter().map(|&(from, _)| from));
            }
        }
        let mut can_leave = vec![!may_stall; component.len()];
        let exits = component
            .all_links()
            .filter(|(_, it)| !it.is_inner && is_usable(it, &is_finite, known));
        let mut waiting = Vec::from_iter(exits.map(|(from, _)| from));
        while let Some(place) = waiting.pop() {
            if is_finite[place] && !std::mem::replace(&mut can_leave[place], true) {
                waiting.extend(arrivals[place].iter().map(|&(from, _)| from));
            }
        }
        losers.extend((0..component.len()).filter(|&place| is_finite[place] && !can_leave[place]));
        losers.iter().for_each(|&place| spare[place] = 0);
    }
    Ok(is_finite)
}

/// The number of a move for each place of a reduced component, by which play is sure to leave it.
/// Those of `guess` are kept where they can be.
pub(super) fn sure_to_leave(component: &Component, mut guess: Vec<usize>) -> Vec<usize> {
    let arrivals = component.arrivals();
    let mut leaves = vec![false; component.len()];
    // The moves that get nearer to an exit, with those of the guess in front.
    let mut waiting = std::collections::VecDeque::new();
    let mut found = Vec::from_iter(component.all_links().filter(|(_, link)| !link.is_inner));
    loop {
        for (from, link) in found.drain(..) {
            let number = component.links(from).element_offset(link).expect("it leaves from there");
            match component.kinds[from] == Kind::Chance || guess[from] == number {
                true => waiting.push_front((from, number)),
                false => waiting.push_back((from, number)),
            }
        }
        let Some((place, number)) = waiting.pop_front() else { return guess };
        if !std::mem::replace(&mut leaves[place], true) {
            guess[place] = number;
            found.extend(&arrivals[place]);
        }
    }
}
