//! Retrograde analysis on a packed array, two bytes a state, with no stored edges.
//!
//! A first pass marks the states reachable from the start. Then round `d` decides the states
//! with remoteness `d`: only a predecessor of a state decided in round `d - 1` can be one, and
//! a look at its moves tells. A round ignores what the same round decides, so its result is
//! the same on any number of threads.
//!
//! A game's index limit covers the states that play reaches, but not always their mirror images.
//! Merging symmetric states can then miss a predecessor, so such a result is verified, and if it
//! fails the states are solved apart. A game that lists all predecessors is spared that.

use std::sync::atomic::{AtomicBool, AtomicU16, AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use crate::limits::error::{Error, Result};
use crate::limits::memory::Reservation;
use crate::limits::options::Options;
use crate::limits::progress::Progress;
use crate::rules::capability::Reversible;
use crate::rules::game::canonical_if;
use crate::rules::value::Outcome;
use crate::rules::verdict::Verdict;
use crate::solver::Solver;
use crate::storage::bits::ones;

/// A state's cell: one of three marks, or `DECIDED + 2 * remoteness + (1 if won)`.
#[derive(Clone, Copy, PartialEq)]
struct Cell(u16);

impl Cell {
    const UNREACHED: Self = Self(0);
    /// Not decided; an endless draw if it stays so.
    const OPEN: Self = Self(1);
    const TIE: Self = Self(2);
    const DECIDED: u16 = 4;
    const MOST_PLIES: u16 = (u16::MAX - Self::DECIDED) / 2;

    fn decided(won: bool, plies: u16) -> Self {
        Self(Self::DECIDED + 2 * plies + u16::from(won))
    }

    fn of_end(outcome: Outcome) -> Self {
        if outcome == Outcome::Draw { Self::TIE } else { Self::decided(outcome == Outcome::Win, 0) }
    }

    /// Whether the state is won, and in how many plies it ends.
    fn result(self) -> Option<(bool, u16)> {
        self.0.checked_sub(Self::DECIDED).map(|code| (code % 2 == 1, code / 2))
    }

    fn verdict(self) -> Option<Verdict> {
        match (self, self.result()) {
            (_, Some((true, plies))) => Some(Verdict::win_in(plies.into())),
            (_, Some((false, plies))) => Some(Verdict::loss_in(plies.into())),
            (Self::TIE, _) => Some(Verdict::TIE),
            (Self::OPEN, _) => Some(Verdict::ENDLESS),
            _ => None,
        }
    }
}

/// The indexes that the next pass will look at. Any thread may add to it.
struct Frontier {
    words: Vec<AtomicU64>,
    /// Which blocks of words hold anything, so that a small frontier is quick to walk.
    touched: Vec<AtomicBool>,
}

impl Frontier {
    const BLOCK: usize = 512;

    fn new(memory: &mut Reservation, limit: u64, options: &Options) -> Result<Self> {
        let words = zeroed(memory, limit.div_ceil(64), options)?;
        let touched = zeroed(memory, words.len().div_ceil(Self::BLOCK) as u64, options)?;
        Ok(Self { words, touched })
    }

    #[inline]
    fn insert(&self, index: u64) {
        let (at, bit) = ((index / 64) as usize, 1 << (index % 64));
        if self.words[at].load(Relaxed) & bit == 0 && self.words[at].fetch_or(bit, Relaxed) == 0 {
            self.touched[at / Self::BLOCK].store(true, Relaxed);
        }
    }

    /// Empties the set, visiting its members in parallel, and returns how many there were.
    fn drain(&self, options: &Options, visit: impl Fn(u64) -> Result<()> + Sync) -> Result<u64> {
        let touched = |&block: &usize| self.touched[block].load(Relaxed);
        let blocks: Vec<usize> = (0..self.touched.len()).filter(touched).collect();
        let visit_block = |block: usize| {
            options.check_limits()?;
            self.touched[block].store(false, Relaxed);
            let mut count = 0;
            for at in block * Self::BLOCK..self.words.len().min((block + 1) * Self::BLOCK) {
                let word = self.words[at].load(Relaxed);
                self.words[at].store(0, Relaxed);
                count += u64::from(word.count_ones());
                ones(word).try_for_each(|bit| visit(at as u64 * 64 + bit))?;
            }
            Ok(count)
        };
        blocks.into_par_iter().map(visit_block).sum()
    }
}

/// Filling a gigabyte takes a second, so this looks at the limits as it goes.
fn zeroed<T: Default>(memory: &mut Reservation, count: u64, options: &Options) -> Result<Vec<T>> {
    memory.grow_by::<T>(count)?;
    let mut items = Vec::with_capacity(count as usize);
    while items.len() < count as usize {
        options.check_limits()?;
        items.resize_with((count as usize).min(items.len() + (1 << 22)), T::default);
    }
    Ok(items)
}

pub(crate) struct Packed<'g, G: Reversible> {
    game: &'g G,
    options: Options,
    starts: Vec<G::State>,
    /// Whether `canonical` has changed any state.
    merged: AtomicBool,
    cells: Vec<AtomicU16>,
    memory: Reservation,
}

impl<'g, G: Reversible> Packed<'g, G> {
    pub(crate) fn new(game: &'g G, options: &Options) -> Self {
        Self {
            game,
            options: options.clone(),
            starts: Vec::new(),
            merged: AtomicBool::new(false),
            cells: Vec::new(),
            memory: options.reservation(),
        }
    }

    /// The index and verdict of every state solved, in rising order.
    pub(crate) fn solved(&self) -> impl Iterator<Item = (u64, Verdict)> {
        (0..self.cells.len() as u64).filter_map(|index| Some((index, self.cell(index).verdict()?)))
    }

    #[inline]
    fn index(&self, state: G::State) -> u64 {
        self.game.index(&canonical_if(self.game, self.options.symmetry(), state))
    }

    #[inline]
    fn cell(&self, index: u64) -> Cell {
        self.cells.get(index as usize).map_or(Cell::UNREACHED, |cell| Cell(cell.load(Relaxed)))
    }

    fn set(&self, index: u64, cell: Cell) {
        self.cells[index as usize].store(cell.0, Relaxed);
    }

    /// Whether the cells are those of canonical states only.
    pub(crate) fn merges_symmetry(&self) -> bool {
        self.options.symmetry()
    }

    /// Solves all that is reachable from `start` or from any other question, past or announced.
    fn solve(&mut self, start: &G::State) -> Result<()> {
        let solved = self.fill_cells(start);
        if G::ALL_PREDECESSORS || !self.merged.load(Relaxed) {
            return solved;
        }
        match solved.and_then(|()| self.options.in_pool(|| self.verify())) {
            Err(Error::BrokenLaw(_)) => {
                self.options = self.options.clone().with_symmetry(false);
                self.fill_cells(start)
            }
            verified => verified,
        }
    }

    fn fill_cells(&mut self, start: &G::State) -> Result<()> {
        let mut starts = std::mem::take(&mut self.starts);
        starts.push(start.clone());
        let limit = starts.iter().map(|start| self.game.index_limit(start)).max().unwrap_or(0);
        *self = Self { starts, ..Self::new(self.game, &self.options) };
        // Refuse before allocating anything: two bytes and four bits a state.
        drop(self.options.reserve(limit.saturating_mul(5) / 2)?);
        self.cells = zeroed(&mut self.memory, limit, &self.options)?;
        let mut memory = self.options.reservation();
        let mut frontier = || Frontier::new(&mut memory, limit, &self.options);
        let (scratch, ends, ties) = ([frontier()?, frontier()?], frontier()?, frontier()?);
        self.options.in_pool(|| {
            self.reach(start, &scratch, &ends, &ties)?;
            self.decide(&ends, &scratch[0])?;
            self.spread(&ties, &scratch[0], |state, _| {
                Ok(self.only_ties(state).then_some(Cell::TIE))
            })
        })
    }

    /// Marks reachable states as open, and files the finished ones under `ends` or `ties`.
    fn reach(
        &self,
        start: &G::State,
        [this, next]: &[Frontier; 2],
        ends: &Frontier,
        ties: &Frontier,
    ) -> Result<()> {
        let arrive = |frontier: &Frontier, state: G::State| {
            let index = self.index(state.clone());
            if self.merges_symmetry()
                && !self.merged.load(Relaxed)
                && index != self.game.index(&state)
            {
                self.merged.store(true, Relaxed);
            }
            if index >= self.cells.len() as u64 {
                return Err(Error::broken(
                    self.game,
                    start,
                    "play reaches an index beyond the limit",
                ));
            }
            if self.cell(index) == Cell::UNREACHED {
                self.set(index, Cell::OPEN);
                frontier.insert(index);
            }
            Ok(())
        };
        self.starts.iter().try_for_each(|start| arrive(this, start.clone()))?;

        let (mut this, mut next, mut reached) = (this, next, 0);
        loop {
            let count = this.drain(&self.options, |index| {
                let state = self.game.state(index);
                let mut end = self.game.terminal(&state);
                if end.is_none() {
                    end = Some(Outcome::Loss);
                    for mv in self.game.moves(&state) {
                        end = None;
                        arrive(next, self.game.play(&state, &mv).next)?;
                    }
                }
                if let Some(outcome) = end {
                    self.set(index, Cell::of_end(outcome));
                    if outcome == Outcome::Draw { ties } else { ends }.insert(index);
                }
                Ok(())
            })?;
            if count == 0 {
                return Ok(());
            }
            reached += count;
            self.options.checkpoint(Progress::new(reached, "positions found"))?;
            (this, next) = (next, this);
        }
    }

    fn decide(&self, ends: &Frontier, candidates: &Frontier) -> Result<()> {
        self.spread(ends, candidates, |state, round| match u16::try_from(round) {
            Ok(round) if round <= Cell::MOST_PLIES => Ok(self.decided_in(state, round)),
            _ => Err(Error::TooLarge(format!(
                "a packed array holds games of at most {} plies",
                Cell::MOST_PLIES
            ))),
        })
    }

    /// Round after round, offers the open predecessors of the states just settled to `judge`.
    fn spread(
        &self,
        settled: &Frontier,
        candidates: &Frontier,
        judge: impl Fn(&G::State, u64) -> Result<Option<Cell>> + Sync,
    ) -> Result<()> {
        let limit = self.cells.len() as u64;
        let mut total = 0;
        for round in 1.. {
            let count = settled.drain(&self.options, |index| {
                for state in self.game.predecessors(&self.game.state(index), limit) {
                    let index = self.index(state);
                    if self.cell(index) == Cell::OPEN {
                        candidates.insert(index);
                    }
                }
                Ok(())
            })?;
            if count == 0 {
                break;
            }
            total += count;
            self.options.checkpoint(Progress::new(total, "positions decided"))?;
            candidates.drain(&self.options, |index| {
                if let Some(cell) = judge(&self.game.state(index), round)? {
                    self.set(index, cell);
                    settled.insert(index);
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// The cell after each move, and whether the same player moves there.
    #[inline]
    fn successors(&self, state: &G::State) -> impl Iterator<Item = (Cell, bool)> {
        self.game.moves(state).into_iter().map(move |mv| {
            let step = self.game.play(state, &mv);
            (self.cell(self.index(step.next)), step.edge.again)
        })
    }

    fn decided_in(&self, state: &G::State, round: u16) -> Option<Cell> {
        let mut all_lose = true;
        for (cell, again) in self.successors(state) {
            match cell.result().filter(|&(_, plies)| plies < round) {
                Some((won, _)) if won == again => return Some(Cell::decided(true, round)),
                Some(_) => {}
                None => all_lose = false,
            }
        }
        all_lose.then(|| Cell::decided(false, round))
    }

    /// Whether every move from a drawn state either loses or leads to a tie.
    fn only_ties(&self, state: &G::State) -> bool {
        self.successors(state).all(|(cell, _)| cell != Cell::OPEN)
    }

    /// Confirms that no state could have been settled sooner than it was.
    fn verify(&self) -> Result<()> {
        const BLOCK: usize = 1 << 15;
        let blocks = self.cells.par_chunks(BLOCK).enumerate();
        blocks.try_for_each(|(block, cells)| {
            self.options.check_limits()?;
            for (cell, index) in cells.iter().zip((block * BLOCK) as u64..) {
                let cell = Cell(cell.load(Relaxed));
                let round_before = match cell.result() {
                    Some((_, plies @ 2..)) => plies - 1,
                    None if cell != Cell::UNREACHED => Cell::MOST_PLIES,
                    _ => continue,
                };
                let state = self.game.state(index);
                if cell == Cell::TIE && self.game.terminal(&state).is_some() {
                    continue;
                }
                if self.decided_in(&state, round_before).is_some()
                    || (cell == Cell::OPEN && self.only_ties(&state))
                {
                    return Err(Error::broken(self.game, &state, "a predecessor is missing"));
                }
            }
            Ok(())
        })
    }
}

impl<G: Reversible> Solver<G> for Packed<'_, G> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        if self.cell(self.index(state.clone())) == Cell::UNREACHED
            && let Err(error) = self.solve(state)
        {
            // Half-solved cells would pass for endless draws.
            *self = Self::new(self.game, &self.options);
            return Err(error);
        }
        Ok(self.cell(self.index(state.clone())).verdict().expect("solving reaches the start"))
    }

    fn prepare(&mut self, states: &[G::State]) {
        self.starts.extend_from_slice(states);
    }
}
