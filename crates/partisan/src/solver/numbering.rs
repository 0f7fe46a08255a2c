//! A game's parts as numbers, so that the rest of the solver is compiled once for all games.

use std::sync::Mutex;

use optiplay_core::{Error, Options, Reservation, Result, Side, heap_bytes, locked};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Partisan, Value};

/// The number of a position.
pub(super) type Part = u32;
pub(super) type Parts = SmallVec<[Part; 4]>;

pub(super) trait Numbered: Send + Sync {
    /// Shows `visit` the canonical parts of each of a side's options. Unless `trusts` holds, it gets
    /// each option whole, as the rules gave it.
    fn options(
        &self,
        part: Part,
        side: Side,
        trusts: bool,
        visit: &mut dyn FnMut(&[Part]) -> Result<()>,
    ) -> Result<()>;
    /// How many options each side has, as far as it is worth counting.
    fn mobility(&self, part: Part) -> [u32; 2];
    fn parts(&self, position: Part) -> Result<Parts>;
    /// Its negative, if the rules give that and it is one part.
    fn negative(&self, part: Part) -> Result<Option<Part>>;
    fn known_value(&self, part: Part) -> Option<Value>;
    fn show(&self, part: Part) -> String;
    /// As the rules give them, and so as they lie in the position.
    fn show_parts(&self, position: Part) -> Vec<String>;
    /// An error if the rules have failed.
    fn confirm(&self) -> Result<()>;
}

pub(super) struct Numbering<'g, P: Partisan> {
    game: &'g P,
    merges_symmetry: bool,
    known: Mutex<Known<P::Position>>,
}

struct Known<T> {
    positions: Vec<T>,
    numbers: FxHashMap<T, Part>,
    memory: Reservation,
}

impl<'g, P: Partisan> Numbering<'g, P> {
    pub(super) fn new(game: &'g P, options: &Options) -> Self {
        let known = Known {
            positions: Vec::new(),
            numbers: FxHashMap::default(),
            memory: options.reservation(),
        };
        Self { game, merges_symmetry: options.symmetry(), known: Mutex::new(known) }
    }

    pub(super) fn number(&self, position: P::Position) -> Result<Part> {
        let Known { positions, numbers, memory } = &mut *locked(&self.known);
        if let Some(&number) = numbers.get(&position) {
            return Ok(number);
        }
        let number = Part::try_from(positions.len()).ok().filter(|&it| it < 1 << 31);
        let number =
            number.ok_or_else(|| Error::TooLarge("there are too many positions".into()))?;
        memory.grow(3 * size_of::<(P::Position, Part)>() as u64 + 2 * heap_bytes(&position))?;
        memory.push(positions, position.clone())?;
        numbers.insert(position, number);
        Ok(number)
    }

    fn position(&self, number: Part) -> P::Position {
        locked(&self.known).positions[number as usize].clone()
    }

    fn split(&self, position: &P::Position) -> Result<Parts> {
        let canonical = |part| if self.merges_symmetry { self.game.canonical(part) } else { part };
        self.game.parts(position).into_iter().map(|part| self.number(canonical(part))).collect()
    }
}

impl<P: Partisan> Numbered for Numbering<'_, P> {
    fn options(
        &self,
        part: Part,
        side: Side,
        trusts: bool,
        visit: &mut dyn FnMut(&[Part]) -> Result<()>,
    ) -> Result<()> {
        for option in self.game.options(&self.position(part), side) {
            if trusts { visit(&self.split(&option)?) } else { visit(&[self.number(option)?]) }?;
        }
        self.confirm()
    }

    fn mobility(&self, part: Part) -> [u32; 2] {
        let position = self.position(part);
        Side::BOTH
            .map(|side| self.game.options(&position, side).into_iter().take(1 << 10).count() as u32)
    }

    fn parts(&self, position: Part) -> Result<Parts> {
        let parts = self.split(&self.position(position));
        self.confirm().and(parts)
    }

    fn negative(&self, part: Part) -> Result<Option<Part>> {
        let Some(negative) = self.game.negative(&self.position(part)) else { return Ok(None) };
        let parts = self.split(&negative)?;
        Ok((parts.len() == 1).then(|| parts[0]))
    }

    fn known_value(&self, part: Part) -> Option<Value> {
        self.game.known_value(&self.position(part))
    }

    fn show(&self, part: Part) -> String {
        self.game.show(&self.position(part))
    }

    fn show_parts(&self, position: Part) -> Vec<String> {
        let position = self.position(position);
        self.game.parts(&position).into_iter().map(|part| self.game.show(&part)).collect()
    }

    fn confirm(&self) -> Result<()> {
        self.game.failure().map_or(Ok(()), |why| Err(Error::Rules(why)))
    }
}
