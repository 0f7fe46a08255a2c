//! Stone Game VI (LeetCode 1686).

use std::cmp::Reverse;

use itertools::Itertools;
use optiplay_core::{About, Game, Input, InputError, Notation, Picture, Score, Solvers, Step};

use super::taken::{Taken, show_left, unlisted_gaps};

/// Take any stone; each player values the stones differently. A move is a stone's place in the
/// lists, from 1.
#[derive(Clone, Debug)]
pub struct StoneGameVi {
    model: TopStoneFirst,
    /// For each place in the lists, the stone's slot in the model.
    slot_of: Vec<usize>,
}

impl StoneGameVi {
    /// The game in which the first player values the stones as `alice`, and the second as `bob`.
    ///
    /// # Errors
    /// The lists differ in length.
    pub fn new(alice: &[Score], bob: &[Score]) -> Result<Self, InputError> {
        if alice.len() != bob.len() {
            let (a, b) = (alice.len(), bob.len());
            return Err(InputError::new(format!(
                "the lists must be equally long, but have {a} and {b} values"
            )));
        }
        let at_stake = |&place: &usize| Reverse(i128::from(alice[place]) + i128::from(bob[place]));
        let places = (0..alice.len()).sorted_by_key(at_stake).collect_vec();
        let slot_of = (0..places.len()).sorted_by_key(|&slot| places[slot]).collect();
        let stones = places
            .iter()
            .map(|&place| Stone { number: place + 1, values: [alice[place], bob[place]] })
            .collect();
        Ok(Self { model: TopStoneFirst { stones }, slot_of })
    }

    /// The state before any move.
    pub fn opening(&self) -> Taken {
        Taken::default()
    }

    /// What a stone is worth to each player, as `2/1`.
    fn values(&self, place: usize) -> String {
        self.model.stones[self.slot_of[place]].values.iter().join("/")
    }

    /// The places of the stones not yet taken.
    fn left(&self, taken: &Taken) -> impl Iterator<Item = usize> {
        (0..self.slot_of.len()).filter(|&place| !taken.contains(self.slot_of[place]))
    }
}

impl Game for StoneGameVi {
    type State = Taken;
    type Move = usize;
    type Value = Score;

    fn moves(&self, taken: &Taken) -> impl IntoIterator<Item = usize> {
        let stones = &self.model.stones;
        (taken.first_left()..stones.len())
            .filter(|&slot| !taken.contains(slot))
            .map(|slot| stones[slot].number)
    }

    fn play(&self, taken: &Taken, number: &usize) -> Step<Self> {
        self.model.play(taken, &self.slot_of[number - 1]).map(|taken| taken)
    }

    /// Valuing a move costs a step for each better stone, so a long list gets only its top moves valued.
    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).acyclic().smaller_model(&self.model, Taken::clone, WHY).move_limit(1000)
    }

    fn show(&self, taken: &Taken) -> String {
        show_left(self.left(taken), |place| self.values(place))
    }

    fn table_key(&self, taken: &Taken) -> String {
        self.show(taken) + &unlisted_gaps(self.left(taken), self.slot_of.len())
    }
}

const WHY: &str = "Taking a stone gains your value for it and denies the opponent theirs, so to either player it is \
    worth the sum of the two. Swapping any other choice for the stone with the largest sum never hurts. That leaves \
    one move a position, and one position for each stone in place of one for each subset.";

#[derive(Clone, Debug)]
struct Stone {
    number: usize,
    values: [Score; 2],
}

/// The same game with the stones sorted by what is at stake, and only the top one on offer.
#[derive(Clone, Debug)]
struct TopStoneFirst {
    stones: Vec<Stone>,
}

impl Game for TopStoneFirst {
    type State = Taken;
    /// A stone's slot in that order.
    type Move = usize;
    type Value = Score;

    fn moves(&self, taken: &Taken) -> impl IntoIterator<Item = usize> {
        Some(taken.first_left()).filter(|&slot| slot < self.stones.len())
    }

    fn play(&self, taken: &Taken, &slot: &usize) -> Step<Self> {
        Step::to(taken.with(slot)).gain(self.stones[slot].values[taken.count() % 2])
    }
}

impl Notation for StoneGameVi {
    const ABOUT: About = About::new(
        "stone-game-vi",
        "Take any stone, by its place in the lists. The first player scores its value in the first list, and the \
         second player its value in the second. The larger total wins. (LeetCode 1686)",
        "[2,4,3] [1,6,7]",
    ).with_title("Stone Game VI")
    .with_aliases(&["1686", "stone-game-6"]);

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        match &input.rows()?[..] {
            [alice, bob] => Self::new(alice, bob),
            _ => Err(InputError::new(
                "give two bracketed lists, one for each player, as in [1,3] [2,1]",
            )),
        }
    }

    fn start(&self, _: &dyn Input) -> Result<Taken, InputError> {
        Ok(self.opening())
    }

    fn picture(&self, taken: &Taken) -> Option<Picture> {
        let is_left = |place: usize| !taken.contains(self.slot_of[place]);
        Some(Picture::row(self.slot_of.len(), is_left, |place| self.values(place)))
    }
}
