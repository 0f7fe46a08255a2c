//! Retrograde analysis on a packed array, two bytes a state, with no stored edges.
//!
//! A first pass marks the states reachable from the start. Then round `d` decides the states
//! with remoteness `d`: only a predecessor of a state decided in round `d - 1` can be one, and
//! a look at its moves tells. Where turns alternate, the predecessor of a loss is won without that
//! look. A round ignores what the same round decides, so its result is the same on any number of
//! threads.
//!
//! A later question solves only the states that are new. No old state has a move to one of them,
//! so the old cells stay right. A new state with a move to an old one is woken in the round in
//! which that move can decide it.
//!
//! A game's index limit covers the states that play reaches, but not always their mirror images.
//! Merging symmetric states can then miss a predecessor, so such a result is verified, and if it
//! fails the states are solved apart. A game that lists all predecessors is spared that.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU16, Ordering::Relaxed};

use crate::limits::{Error, Options, Progress, Reservation, Result, locked};
use crate::rules::{Outcome, Reversible, Verdict, canonical_if};
use crate::solver::Solver;
use crate::solver::retrograde::cell::Cell;
use crate::storage::{Frontier, extend_table};

/// For each round, the states to look at in it though no new state calls for that.
type Alarms = BTreeMap<u16, Vec<u64>>;

/// What the first pass has met in the states that are new.
#[derive(Default)]
struct Seen {
    /// A state that `canonical` changes.
    merging: AtomicBool,
    extra_turn: AtomicBool,
    tie: AtomicBool,
}

/// Threads that only read a flag do not take its cache line from each other.
#[inline]
fn raise_if(condition: bool, flag: &AtomicBool) {
    if condition && !flag.load(Relaxed) {
        flag.store(true, Relaxed);
    }
}

pub(crate) struct Packed<'g, G: Reversible> {
    game: &'g G,
    options: Options,
    cells: Vec<AtomicU16>,
    /// The states that the question at hand is the first to reach.
    new: Frontier,
    /// States just decided, whose predecessors are yet to be looked at.
    settled: Frontier,
    /// Open states that may be won in this round, and those that may only be lost.
    candidates: [Frontier; 2],
    seen: Seen,
    /// Whether any state of any question was changed by `canonical`.
    merged: bool,
    memory: Reservation,
}

impl<'g, G: Reversible> Packed<'g, G> {
    pub(crate) fn new(game: &'g G, options: &Options) -> Self {
        Self {
            game,
            options: options.clone(),
            cells: Vec::new(),
            new: Frontier::default(),
            settled: Frontier::default(),
            candidates: Default::default(),
            seen: Seen::default(),
            merged: false,
            memory: options.reservation(),
        }
    }

    /// The index and verdict of every state solved, in rising order.
    pub(crate) fn solved(&self) -> impl Iterator<Item = (u64, Verdict)> {
        (0..self.cells.len() as u64).filter_map(|index| Some((index, self.cell(index).verdict()?)))
    }

    #[inline(always)]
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

    /// Solves all that is reachable from `start`.
    fn solve(&mut self, start: &G::State) -> Result<()> {
        let solved = self.fill_cells(start);
        self.merged |= self.seen.merging.load(Relaxed);
        let needs_proof = self.merged && !G::ALL_PREDECESSORS;
        let verify = |index| if needs_proof { self.verify(index) } else { Ok(()) };
        match solved.and_then(|()| self.new.drain(&self.options, verify)) {
            Err(Error::BrokenLaw(_)) if needs_proof => {
                *self = Self::new(self.game, &self.options.clone().with_symmetry(false));
                self.solve(start)
            }
            verified => verified.map(drop),
        }
    }

    fn fill_cells(&mut self, start: &G::State) -> Result<()> {
        let has_old_states = !self.cells.is_empty();
        self.extend(self.game.index_limit(start))?;
        self.seen = Seen::default();
        self.reach(start)?;
        let mut memory = self.options.reservation();
        let alarms = if has_old_states { self.alarms(&mut memory)? } else { Alarms::new() };
        self.decide(alarms)?;
        if self.seen.tie.load(Relaxed) { self.find_ties() } else { Ok(()) }
    }

    fn extend(&mut self, limit: u64) -> Result<()> {
        let memory = &mut self.memory;
        let options = &self.options;
        let Some(more @ 1..) = limit.checked_sub(self.cells.len() as u64) else { return Ok(()) };
        // Refuse before allocating anything: two bytes and four bits a state.
        drop(options.reserve(more.saturating_mul(5) / 2)?);
        extend_table(&mut self.cells, limit, AtomicU16::default, memory, options)?;
        let frontiers = self.candidates.iter_mut().chain([&mut self.new, &mut self.settled]);
        frontiers.into_iter().try_for_each(|frontier| frontier.extend(limit, memory, options))
    }

    /// Marks the new states that `start` reaches as open, or as finished.
    fn reach(&self, start: &G::State) -> Result<()> {
        let [mut this, mut next] = self.candidates.each_ref();
        let mut reached = 0;
        self.arrive(start, start.clone(), this)?;
        loop {
            let count = this.drain(&self.options, |index| {
                self.new.insert(index);
                let state = self.game.state(index);
                let end = self.game.terminal(&state);
                let mut last = None;
                if end.is_none() {
                    self.game.moves(&state).into_iter().try_for_each(|mv| {
                        let step = self.game.play(&state, &mv);
                        raise_if(step.edge.again, &self.seen.extra_turn);
                        self.arrive(start, step.next, next).map(|index| last = Some(index))
                    })?;
                }
                let cell = last.map_or(Cell::of_end(end.unwrap_or(Outcome::Loss)), Cell::watching);
                self.set(index, cell);
                raise_if(cell == Cell::TIE, &self.seen.tie);
                if cell.result().is_some() {
                    self.settled.insert(index);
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

    /// Opens `state` and adds it to `frontier`, if it is new. Returns its index.
    #[inline(always)]
    fn arrive(&self, start: &G::State, state: G::State, frontier: &Frontier) -> Result<u64> {
        let watches_merging = !G::ALL_PREDECESSORS && self.merges_symmetry();
        let own_index =
            (watches_merging && !self.seen.merging.load(Relaxed)).then(|| self.game.index(&state));
        let index = self.index(state);
        raise_if(own_index.is_some_and(|own| own != index), &self.seen.merging);
        match self.cells.get(index as usize).map(|cell| Cell(cell.load(Relaxed))) {
            Some(Cell::UNREACHED) => {
                self.set(index, Cell::watching(index));
                frontier.insert(index);
            }
            Some(cell) => raise_if(cell == Cell::TIE, &self.seen.tie),
            None => {
                let fault = "play reaches an index beyond the limit";
                return Err(Error::broken(self.game, start, fault));
            }
        }
        Ok(index)
    }

    /// Of a new state's moves to decided ones, only the quickest win can decide it or, if there
    /// is none, the slowest loss.
    fn alarms(&self, memory: &mut Reservation) -> Result<Alarms> {
        let alarms = Mutex::new((Alarms::new(), memory));
        self.new.visit(&self.options, |index| {
            if !self.cell(index).is_open() {
                return Ok(());
            }
            let mut quickest_win = None::<u16>;
            let mut slowest_loss = None;
            for (cell, again) in self.successors(&self.game.state(index)) {
                match cell.result() {
                    Some((won, plies)) if won == again => {
                        quickest_win = Some(quickest_win.map_or(plies, |other| other.min(plies)));
                    }
                    Some((_, plies)) => slowest_loss = slowest_loss.max(Some(plies)),
                    None => {}
                }
            }
            let Some(plies) = quickest_win.or(slowest_loss) else { return Ok(()) };
            let (alarms, memory) = &mut *locked(&alarms);
            memory.push(alarms.entry(plies + 1).or_default(), index)
        })?;
        Ok(alarms.into_inner().expect("nothing panics under the lock").0)
    }

    fn decide(&self, mut alarms: Alarms) -> Result<()> {
        let [may_win, may_only_lose] = &self.candidates;
        let turns_alternate = !self.seen.extra_turn.load(Relaxed);
        let mut round = 0;
        let mut total = 0;
        loop {
            let count = self.offer_predecessors(|settled, cell, open| match cell.result() {
                Some((true, _)) if turns_alternate => {
                    (open == Cell::watching(settled)).then_some(may_only_lose)
                }
                _ => Some(may_win),
            })?;
            round = match (count, alarms.first_key_value()) {
                (0, None) => return Ok(()),
                (0, Some((&later, _))) => later,
                _ => round + 1,
            };
            total += count;
            self.options.checkpoint(Progress::new(total, "positions decided"))?;

            let mut judged = 0;
            if turns_alternate {
                judged += self.judge(may_win, |_| Some(Cell::decided(true, round)))?;
            }
            for index in alarms.remove(&round).into_iter().flatten() {
                may_win.insert(index);
                may_only_lose.insert(index);
            }
            judged +=
                self.judge(may_win, |index| self.decided_in(&self.game.state(index), round))?;
            judged += self.judge(may_only_lose, |index| self.lost_in(index, round))?;
            if judged > 0 && round > Cell::MOST_PLIES {
                let why =
                    format!("a packed array holds games of at most {} plies", Cell::MOST_PLIES);
                return Err(Error::TooLarge(why));
            }
        }
    }

    /// Among the new states that are drawn, finds those whose every best line ends.
    fn find_ties(&self) -> Result<()> {
        let [candidates, _] = &self.candidates;
        self.new.visit(&self.options, |index| {
            candidates.insert(index);
            Ok(())
        })?;
        let tie = |index| self.only_ties(&self.game.state(index)).then_some(Cell::TIE);
        while self.judge(candidates, tie)? > 0 {
            self.offer_predecessors(|_, _, _| Some(candidates))?;
        }
        Ok(())
    }

    /// Files each open predecessor of a state just settled in the frontier, if any, that `pick`
    /// chooses from that state's index, its cell, and the predecessor's. Returns how many were settled.
    fn offer_predecessors<'a>(
        &self,
        pick: impl Fn(u64, Cell, Cell) -> Option<&'a Frontier> + Sync,
    ) -> Result<u64> {
        let limit = self.cells.len() as u64;
        self.settled.drain(&self.options, |settled| {
            let state = self.game.state(settled);
            let cell = self.cell(settled);
            self.game.predecessors(&state, limit).into_iter().for_each(|before| {
                let index = self.index(before);
                let open = self.cell(index);
                if open.is_open()
                    && let Some(candidates) = pick(settled, cell, open)
                {
                    candidates.insert(index);
                }
            });
            Ok(())
        })
    }

    /// Settles the open candidates for which `test` gives a cell. Returns how many it was offered.
    fn judge(
        &self,
        candidates: &Frontier,
        test: impl Fn(u64) -> Option<Cell> + Sync,
    ) -> Result<u64> {
        candidates.drain(&self.options, |index| {
            if self.cell(index).is_open()
                && let Some(cell) = test(index)
            {
                self.set(index, cell);
                self.settled.insert(index);
            }
            Ok(())
        })
    }

    /// The cell after each move, and whether the same player moves there.
    #[inline(always)]
    fn successors(&self, state: &G::State) -> impl Iterator<Item = (Cell, bool)> {
        self.game.moves(state).into_iter().map(move |mv| {
            let step = self.game.play(state, &mv);
            (self.cell(self.index(step.next)), step.edge.again)
        })
    }

    fn decided_in(&self, state: &G::State, round: u16) -> Option<Cell> {
        let mut all_lose = true;
        let wins = self.successors(state).any(|(cell, again)| {
            let won = cell.won_before(round);
            all_lose &= won.is_some();
            won == Some(again)
        });
        (wins || all_lose).then(|| Cell::decided(wins, round))
    }

    /// For a state with no move that wins yet. If one does not lose either, the state watches it.
    fn lost_in(&self, index: u64, round: u16) -> Option<Cell> {
        let state = self.game.state(index);
        let open_move = self.game.moves(&state).into_iter().find_map(|mv| {
            let step = self.game.play(&state, &mv);
            let next = self.index(step.next);
            (self.cell(next).won_before(round) != Some(!step.edge.again)).then_some(next)
        });
        let Some(next) = open_move else { return Some(Cell::decided(false, round)) };
        self.set(index, Cell::watching(next));
        None
    }

    /// Whether every move from a drawn state either loses or leads to a tie.
    fn only_ties(&self, state: &G::State) -> bool {
        self.successors(state).all(|(cell, _)| !cell.is_open())
    }

    /// Confirms that a state could not have been settled sooner than it was.
    fn verify(&self, index: u64) -> Result<()> {
        let cell = self.cell(index);
        let round_before = match cell.result() {
            Some((_, plies @ 2..)) => plies - 1,
            Some(_) => return Ok(()),
            None => Cell::MOST_PLIES + 1,
        };
        let state = self.game.state(index);
        if cell == Cell::TIE && self.game.terminal(&state).is_some() {
            return Ok(());
        }
        if self.decided_in(&state, round_before).is_some()
            || (cell.is_open() && self.only_ties(&state))
        {
            return Err(Error::broken(self.game, &state, "a predecessor is missing"));
        }
        Ok(())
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
}
