//! The solved positions that a lesson carries, to be played offline.

use std::collections::{BTreeMap, VecDeque};

use optiplay_core::Result;
use optiplay_core::erased::{Place, Position};
use rustc_hash::FxHashSet;

use super::COPIES;
use super::node::{BUTTONS, Node};
use crate::subject::{Json, Subject};

/// About how many moves a page holds.
const MOVES: usize = 20_000;

/// Who is to choose at a position, on one way of reaching it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Chooser {
    Person,
    Engine,
    /// The person plays both sides.
    Anyone,
}

/// The positions by their numbers, and whether they are the whole game. If it is too large, they
/// are those that a person reaches against the engine with the fewest mistakes.
pub(super) fn playable(
    subject: &mut Subject<'_>,
    start: Position,
) -> Result<(BTreeMap<u32, Json>, bool)> {
    let mut positions = BTreeMap::new();
    let mut moves_held = 0;
    let mut is_whole = true;
    let mut visited = FxHashSet::default();
    for choosers in [&[Chooser::Person, Chooser::Engine][..], &[Chooser::Anyone]] {
        let mut waiting: VecDeque<_> = choosers.iter().map(|&chooser| (start, chooser)).collect();
        while let Some((id, chooser)) = waiting.pop_front() {
            if !visited.insert((id, chooser)) {
                continue;
            }
            let is_new = !positions.contains_key(&id.number());
            if is_new && moves_held >= MOVES {
                return Ok((positions, false));
            }
            let study = subject.study(id)?;
            for choice in study.some(if study.is_chance_node() { usize::MAX } else { BUTTONS }) {
                let next = match chooser {
                    Chooser::Person if !choice.step.again => Chooser::Engine,
                    Chooser::Engine if !choice.step.again => Chooser::Person,
                    same => same,
                };
                if study.is_the_best(choice) {
                    waiting.push_front((choice.step.to, next));
                } else if chooser != Chooser::Engine || study.is_chance_node() {
                    waiting.push_back((choice.step.to, next));
                }
            }
            if is_new {
                let node = Node::solved(subject, id)?;
                is_whole &= study.complete && node.moves.len() == study.choices.len();
                // Each position of a long row is solved anew, so it counts as many moves.
                let piles = match subject.game.place(id) {
                    Place::Interval(piles) => piles.len(),
                    _ => 0,
                };
                moves_held += node.moves.len().max(study.choices.len() / 10).max(piles / 1000);
                positions.insert(id.number(), subject.json(&node, COPIES)?);
            }
        }
    }
    Ok((positions, is_whole))
}
