//! Kalah, with the rules of Irving, Donkers and Uiterwijk, "Solving Kalah" (2000).

use itertools::Itertools;
use optiplay_core::{
    About, Bounds, Game, Indexed, Input, InputError, Notation, Picture, PictureCell, Score,
    Solvers, Step, Tiered,
};

use crate::board::{BestFirst, two_sizes};

const MOST_HOLES: usize = 8;
/// A seed in every hole of a side.
const ONE_EACH: u64 = u64::MAX / 0xff;

/// Sow seeds round a board and collect them in your store. A move is one of the mover's holes,
/// numbered from 0 in the direction of sowing.
#[derive(Clone, Copy, Debug)]
pub struct Kalah {
    holes: usize,
    seeds: u8,
    /// Whether a capture needs seeds in the opposite hole.
    is_standard: bool,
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

/// The multiplication adds all holes up in the top byte.
#[inline]
fn total(side: [u8; MOST_HOLES]) -> Score {
    (u64::from_le_bytes(side).wrapping_mul(ONE_EACH) >> 56) as Score
}

/// How many bytes are 0. Adding 127 to the low seven bits of a byte carries into the eighth, unless they are all 0.
#[inline]
fn zeros(side: [u8; MOST_HOLES]) -> Score {
    let word = u64::from_le_bytes(side);
    let low_bits = ONE_EACH * 0x7f;
    (((word & low_bits) + low_bits) | word | low_bits).count_zeros().into()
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
        Ok(Self { holes: holes as usize, seeds: seeds as u8, is_standard: false })
    }

    /// The same board with the usual rule: a last seed in an empty hole captures only if there are
    /// seeds opposite.
    #[must_use]
    pub const fn with_standard_capture(self) -> Self {
        Self { is_standard: true, ..self }
    }

    fn read_holes(&self, mover: &str, other: &str) -> Result<Holes, InputError> {
        let side = |text: &str| {
            let seeds: Vec<u8> = text
                .split([' ', ','])
                .filter(|it| !it.is_empty())
                .map(str::parse)
                .try_collect()
                .ok()?;
            (seeds.len() == self.holes)
                .then(|| std::array::from_fn(|hole| seeds.get(hole).copied().unwrap_or(0)))
        };
        let holes = self.holes;
        let most = 2 * self.holes * usize::from(self.seeds);
        let board = side(mover).zip(side(other)).map(|(mover, other)| Holes { mover, other });
        board.filter(|board| self.in_order(board).map(usize::from).sum::<usize>() <= most).ok_or_else(|| {
            InputError::new(format!("write the mover's {holes} holes, a |, and the opponent's {holes}, with at most {most} seeds in all"))
        })
    }

    /// The board before any move.
    pub fn opening(&self) -> Holes {
        let side = std::array::from_fn(|hole| if hole < self.holes { self.seeds } else { 0 });
        Holes { mover: side, other: side }
    }

    /// How many holes of a side hold just enough seeds to reach its store.
    #[inline]
    fn extra_turns(&self, side: [u8; MOST_HOLES]) -> Score {
        let distances =
            u64::from_le_bytes([8, 7, 6, 5, 4, 3, 2, 1]) >> (8 * (MOST_HOLES - self.holes));
        let spare = (MOST_HOLES - self.holes) as Score;
        zeros((u64::from_le_bytes(side) ^ distances).to_le_bytes()) - spare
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

    #[inline(always)]
    fn play(&self, board: &Holes, &hole: &usize) -> Step<Self> {
        // A side is one word, so that one addition sows a run of holes. No hole can overflow.
        let sides = [board.mover, board.other].map(u64::from_le_bytes);
        let run = |holes: usize| ((u128::from(ONE_EACH) << (8 * holes)) >> 64) as u64;
        // Places round the board: the mover's holes, the mover's store, the opponent's holes.
        let store = self.holes;
        let mut laps = 0;
        let mut last = hole + usize::from(board.mover[hole]);
        while last > 2 * store {
            (laps, last) = (laps + 1, last - (2 * store + 1));
        }
        // Sow from the first hole up to the last place, and take back what went in too early.
        let whole = laps * run(store);
        let emptied = sides[0] & !(0xff << (8 * hole));
        let own = whole.wrapping_add(run(store.min(last + 1))).wrapping_sub(run(hole + 1));
        let mut mover = emptied + own;
        let mut other = sides[1] + whole + run(last.saturating_sub(store));
        let mut stored = laps + u64::from(last >= store);
        if last < store && mover >> (8 * last) & 0xff == 1 {
            let opposite = 8 * (store - 1 - last);
            let captured = other >> opposite & 0xff;
            if captured > 0 || !self.is_standard {
                stored += 1 + captured;
                mover &= !(0xff << (8 * last));
                other &= !(0xff << opposite);
            }
        }
        let again = last == store;
        let [mover, other] = if again { [mover, other] } else { [other, mover] };
        let next = Holes { mover: mover.to_le_bytes(), other: other.to_le_bytes() };
        Step::to(next).gain(stored as Score).again_if(again)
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

    /// Extra turns first, from the store backwards. The weights for the other moves were fitted to
    /// make the search of some 6,4 positions small. They change no result.
    #[inline(always)]
    fn promising_moves(&self, board: &Holes) -> impl IntoIterator<Item = usize> {
        let mut sorted = BestFirst::<MOST_HOLES>::new();
        for hole in self.moves(board) {
            let step = self.play(board, &hole);
            let Holes { mover: opponent, other: own } = *step.next();
            let promise = if step.is_extra_turn() {
                1 << 20
            } else {
                26 * step.gained() + 4 * hole as Score - Score::from(board.mover[hole])
                    + 2 * (total(own) - total(opponent))
                    + (6 * self.extra_turns(own) - 4 * self.extra_turns(opponent))
                    + 4 * (zeros(opponent) - zeros(own))
            };
            sorted.add(hole as u8, promise as i32);
        }
        sorted.moves().map(usize::from)
    }

    fn pot(&self, board: &Holes) -> Option<i128> {
        Some((total(board.mover) + total(board.other)).into())
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        let solvers = Solvers::new(self).acyclic().alpha_beta();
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
         and those opposite; with ,standard after the sizes, only if there are some. When a side is empty, the other player keeps the rest. More seeds win.",
        "",
    ).with_title("Kalah")
    .with_example_rules("3,2");

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        const FORM: &str = "kalah:HOLES,SEEDS or kalah:HOLES,SEEDS,standard";
        let rules = input.rules().unwrap_or_default().to_lowercase();
        let Some((sizes, word)) =
            rules.rsplit_once(',').filter(|(_, word)| word.trim().starts_with(char::is_alphabetic))
        else {
            let [holes, seeds] = two_sizes(input, FORM)?;
            return Self::new(holes, seeds);
        };
        match (sizes.split([',', 'x']).map(|size| size.trim().parse()).collect_tuple(), word.trim())
        {
            (Some((Ok(holes), Ok(seeds))), "standard") => {
                Self::new(holes, seeds).map(Self::with_standard_capture)
            }
            _ => Err(InputError::new(format!("write {FORM}"))),
        }
    }

    fn start(&self, _: &dyn Input) -> Result<Holes, InputError> {
        Ok(self.opening())
    }

    fn read_position(&self, text: &str) -> Option<Result<Holes, InputError>> {
        text.split_once('|').map(|(mover, other)| self.read_holes(mover, other))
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

    fn picture(&self, board: &Holes) -> Option<Picture> {
        let pits = Picture::pits(&board.mover[..self.holes], &board.other[..self.holes]);
        Some(pits.with_column_labels(0..))
    }

    fn touches(&self, _: &Holes, &hole: &usize) -> Option<Vec<PictureCell>> {
        Some(vec![(0, hole)])
    }

    fn title(&self) -> Option<String> {
        Some(format!("Kalah, {} holes of {}", self.holes, self.seeds))
    }

    fn rules_in_words(&self) -> String {
        let condition = if self.is_standard { ", if there are some" } else { "" };
        format!(
            "Sow the seeds of one of your holes, numbered from 0, anticlockwise, through your store but not \
             the opponent's. Ending in your store gives another turn. Ending in an empty hole of yours \
             captures that seed and those opposite{condition}. When a side is empty, the other player \
             keeps the rest. More seeds win."
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rules as they are played, a seed at a time.
    fn sow(holes: usize, board: &Holes, hole: usize) -> (Holes, Score, bool) {
        let mut ring = [&board.mover[..holes], &[0], &board.other[..holes]].concat();
        let mut place = hole;
        for _ in 0..std::mem::take(&mut ring[hole]) {
            place = (place + 1) % ring.len();
            ring[place] += 1;
        }
        if place < holes && ring[place] == 1 {
            ring[holes] +=
                std::mem::take(&mut ring[place]) + std::mem::take(&mut ring[2 * holes - place]);
        }
        let side = |first| std::array::from_fn(|at| if at < holes { ring[first + at] } else { 0 });
        let [mover, other] = if place == holes { [0, holes + 1] } else { [holes + 1, 0] }.map(side);
        (Holes { mover, other }, ring[holes].into(), place == holes)
    }

    #[test]
    fn sowing_by_words_matches_sowing_by_seeds() {
        for (holes, seeds) in [(1, 127), (2, 63), (3, 7), (6, 4), (6, 13), (8, 1), (8, 15)] {
            let game = Kalah::new(holes, seeds).unwrap();
            for line in 0..50 {
                let mut board = game.opening();
                let mut turn = 0;
                while game.terminal(&board).is_none() {
                    let steps = game.moves(&board).into_iter().map(|hole| {
                        let step = game.play(&board, &hole);
                        let found = (*step.next(), step.gained(), step.is_extra_turn());
                        assert_eq!(found, sow(holes as usize, &board, hole));
                        step.into_next()
                    });
                    let next = steps.collect_vec();
                    turn += line;
                    board = next[turn * turn / 7 % next.len()];
                }
            }
        }
    }
}
