//! Kalah, with the rules of Irving, Donkers and Uiterwijk, "Solving Kalah" (2000).

use std::cmp::Reverse;

use itertools::Itertools;
use optiplay_core::{
    About, Bounds, Game, Indexed, Input, InputError, Notation, Score, Solvers, Step, Tiered,
};
use smallvec::SmallVec;

use crate::board::two_sizes;

const MOST_HOLES: usize = 8;

/// Sow seeds round a board and collect them in your store. A move is one of the mover's holes,
/// numbered from 0 in the direction of sowing.
#[derive(Clone, Copy, Debug)]
pub struct Kalah {
    holes: usize,
    seeds: u8,
}

/// The seeds in the holes of a [`Kalah`] board. The stores are no part of it: seeds that reach
/// them are the gains of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Holes {
    mover: [u8; MOST_HOLES],
    other: [u8; MOST_HOLES],
}

/// Two words hash much faster than two slices.
impl std::hash::Hash for Holes {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        (u64::from_le_bytes(self.mover), u64::from_le_bytes(self.other)).hash(hasher);
    }
}

#[inline]
fn total(side: [u8; MOST_HOLES]) -> Score {
    side.into_iter().map(Score::from).sum()
}

impl Kalah {
    /// A board with `holes` on each side and `seeds` in each hole.
    ///
    /// # Errors
    /// There must be 1 to 8 holes a side, and 1 to 255 seeds in all.
    pub fn new(holes: u32, seeds: u32) -> Result<Self, InputError> {
        if holes as usize > MOST_HOLES || !(1..=255 / 2).contains(&holes.saturating_mul(seeds)) {
            return Err(InputError::new(
                "kalah holds 1 to 8 holes a side, and 1 to 255 seeds in all",
            ));
        }
        Ok(Self { holes: holes as usize, seeds: seeds as u8 })
    }

    /// The board before any move.
    pub fn opening(&self) -> Holes {
        let side = std::array::from_fn(|hole| if hole < self.holes { self.seeds } else { 0 });
        Holes { mover: side, other: side }
    }

    fn in_order(&self, board: &Holes) -> impl DoubleEndedIterator<Item = u8> {
        board.mover[..self.holes].iter().chain(&board.other[..self.holes]).copied()
    }
}

impl Game for Kalah {
    type State = Holes;
    type Move = usize;
    type Value = Score;

    #[inline]
    fn moves(&self, board: &Holes) -> impl IntoIterator<Item = usize> {
        (0..self.holes).filter(|&hole| board.mover[hole] > 0)
    }

    #[inline]
    fn play(&self, &Holes { mut mover, mut other }: &Holes, &hole: &usize) -> Step<Self> {
        // Places round the board: the mover's holes, the mover's store, the opponent's holes.
        let store = self.holes;
        let (mut place, mut stored) = (hole, 0);
        for _ in 0..std::mem::take(&mut mover[hole]) {
            place = if place == 2 * store { 0 } else { place + 1 };
            match place.cmp(&store) {
                std::cmp::Ordering::Less => mover[place] += 1,
                std::cmp::Ordering::Equal => stored += 1,
                std::cmp::Ordering::Greater => other[place - store - 1] += 1,
            }
        }
        if place == store {
            return Step::to(Holes { mover, other }).gain(stored).again();
        }
        if place < store && mover[place] == 1 {
            mover[place] = 0;
            stored += 1 + Score::from(std::mem::take(&mut other[store - 1 - place]));
        }
        Step::to(Holes { mover: other, other: mover }).gain(stored)
    }

    /// When either side is empty, the other side's owner takes what is left.
    #[inline]
    fn terminal(&self, board: &Holes) -> Option<Score> {
        let over = board.mover == [0; MOST_HOLES] || board.other == [0; MOST_HOLES];
        over.then(|| total(board.mover) - total(board.other))
    }

    #[inline]
    fn bounds(&self, board: &Holes) -> Bounds<Score> {
        let seeds = total(board.mover) + total(board.other);
        Bounds::scores(-seeds, seeds)
    }

    /// Extra turns first, then the largest gains, then the holes nearest the store.
    #[inline]
    fn promising_moves(&self, board: &Holes) -> impl IntoIterator<Item = usize> {
        let promise = |hole| {
            let step = self.play(board, &hole);
            Reverse((step.is_extra_turn(), step.gained(), hole))
        };
        let mut moves: SmallVec<[_; MOST_HOLES]> =
            self.moves(board).into_iter().map(promise).collect();
        moves.sort_unstable();
        moves.into_iter().map(|Reverse((_, _, hole))| hole)
    }

    fn pot(&self, board: &Holes) -> Option<i128> {
        Some((total(board.mover) + total(board.other)).into())
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        let solvers = Solvers::new(self).alpha_beta();
        if 2 * self.holes * (usize::from(self.seeds) + 1) <= 64 {
            solvers.tiered_census()
        } else {
            solvers
        }
    }

    fn show(&self, board: &Holes) -> String {
        [board.mover, board.other].map(|side| side[..self.holes].iter().join(" ")).join(" | ")
    }
}

/// A 1 for each seed and a 0 after each hole. Valid while seeds and holes are at most 64 in all.
impl Indexed for Kalah {
    fn index(&self, board: &Holes) -> u64 {
        self.in_order(board).rev().fold(0, |index, seeds| index << 1 << seeds | ((1 << seeds) - 1))
    }

    fn state(&self, mut index: u64) -> Holes {
        let mut sides = [[0; MOST_HOLES]; 2];
        for seeds in sides.iter_mut().flat_map(|side| &mut side[..self.holes]) {
            *seeds = index.trailing_ones() as u8;
            index = index >> *seeds >> 1;
        }
        Holes { mover: sides[0], other: sides[1] }
    }
}

/// A move either stores a seed or only brings seeds nearer to their own side's store.
impl Tiered for Kalah {
    fn tier(&self, board: &Holes) -> usize {
        let distances = (1..=self.holes).rev().cycle();
        let distance: usize =
            self.in_order(board).zip(distances).map(|(seeds, far)| usize::from(seeds) * far).sum();
        self.in_order(board).map(usize::from).sum::<usize>() << 12 | distance
    }
}

impl Notation for Kalah {
    const ABOUT: About = About::new(
        "kalah",
        "Sow the seeds of one of your holes, numbered from 0, anticlockwise, through your store but not the \
         opponent's. Ending in your store gives another turn. Ending in an empty hole of yours captures that seed \
         and those opposite. When a side is empty, the other player keeps the rest. More seeds win.",
        "",
    )
    .with_example_rules("3,2");

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        let [holes, seeds] = two_sizes(input, "kalah:HOLES,SEEDS")?;
        Self::new(holes, seeds)
    }

    fn start(&self, _: &dyn Input) -> Result<Holes, InputError> {
        Ok(self.opening())
    }

    fn moves_run_together(&self) -> bool {
        true
    }

    fn draw(&self, board: &Holes) -> String {
        let row = |cells: &mut dyn Iterator<Item = &u8>| {
            cells.map(|seeds| format!("{seeds:>3}")).join("")
        };
        format!(
            "opponent ←{}\nto move   {} →\nhole      {}",
            row(&mut board.other[..self.holes].iter().rev()),
            row(&mut board.mover[..self.holes].iter()),
            (0..self.holes).map(|hole| format!("{hole:>3}")).join(""),
        )
    }
}
