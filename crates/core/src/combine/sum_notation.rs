//! A game on one heap, read and laid out as a game on several.

use std::cell::Cell;
use std::sync::Arc;

use crate::combine::sum::Sum;
use crate::limits::Result;
use crate::notation::{About, EdgeList, Input, InputError, Layout, Notation, draw_heaps};
use crate::rules::{Game, Impartial};

/// A game on one heap becomes a game on several.
impl<G: Notation + Impartial<State = u64>> Notation for Sum<G> {
    const ABOUT: About = G::ABOUT;

    fn accepts(input: &dyn Input) -> bool {
        G::accepts(input)
    }

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        G::from_input(input).map(Self::new)
    }

    fn start(&self, input: &dyn Input) -> Result<Self::State, InputError> {
        let start_of = |heap| {
            let input = OneHeap { input, heap, read: Cell::new(false) };
            let part = self.game.start(&input)?;
            // A game that reads no position has one start, which says nothing of this heap.
            Ok(if input.read.get() { part } else { heap })
        };
        input.heaps()?.into_iter().map(start_of).collect()
    }

    fn read_move(&self, parts: &Self::State, text: &str) -> Option<Self::Move> {
        let (at, text) = match text.split_once(':') {
            Some((number, text)) => (number.parse::<usize>().ok()?.checked_sub(1)?, text),
            None => (parts.len() == 1).then_some((0, text))?,
        };
        Some((at, self.game.read_move(parts.get(at)?, text)?))
    }

    fn draw(&self, parts: &Self::State) -> String {
        let Layout::Heaps { sizes, .. } = self.layout() else { return self.show(parts) };
        draw_heaps(&sizes(parts))
    }

    fn title(&self) -> Option<String> {
        self.game.title()
    }

    fn rules_in_words(&self) -> String {
        self.game.rules_in_words()
    }

    /// Heaps become parts as the game's own layout says, or else a heap is its own state.
    fn layout(&self) -> Layout<'_, Self::State> {
        match self.game.layout() {
            Layout::Heaps { count: 1, state, sizes } => Layout::heaps(
                1,
                move |heaps| heaps.iter().map(|&heap| state(&[heap])).collect(),
                move |parts: &Self::State| parts.iter().flat_map(&sizes).collect(),
            ),
            _ => Layout::heaps(
                1,
                |heaps| heaps.iter().copied().collect(),
                |parts: &Self::State| parts.to_vec(),
            ),
        }
    }
}

/// The input of a sum, with one of its heaps as the whole position.
struct OneHeap<'a> {
    input: &'a dyn Input,
    heap: u64,
    read: Cell<bool>,
}

impl Input for OneHeap<'_> {
    fn rules(&self) -> Option<&str> {
        self.input.rules()
    }

    fn rule_numbers(&self) -> Result<Vec<u64>, InputError> {
        self.input.rule_numbers()
    }

    fn rule_set(&self) -> Result<Vec<u64>, InputError> {
        self.input.rule_set()
    }

    fn graph(&self) -> Result<Arc<EdgeList>, InputError> {
        self.input.graph()
    }

    fn text(&self) -> Result<String, InputError> {
        self.heap().map(|heap| heap.to_string())
    }

    fn row(&self) -> Result<Vec<i64>, InputError> {
        let too_large = |_| InputError::new(format!("{} does not fit in 63 bits", self.heap));
        Ok(vec![self.heap()?.try_into().map_err(too_large)?])
    }

    fn rows(&self) -> Result<Vec<Vec<i64>>, InputError> {
        self.row().map(|row| vec![row])
    }

    fn heaps(&self) -> Result<Vec<u64>, InputError> {
        self.heap().map(|heap| vec![heap])
    }

    fn heap(&self) -> Result<u64, InputError> {
        self.read.set(true);
        Ok(self.heap)
    }
}
