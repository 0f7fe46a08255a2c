//! Minimax on all threads.
//!
//! Every thread searches from the start, each with its own order of moves, so they spread over
//! different parts of the game, and each finds in the memo what the others have valued. A state
//! that two reach at once is merely valued twice.
//!
//! They work in rounds, and the memo grows only between two. What it cannot take during a round
//! waits in each search's own notes.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::limits::{Error, Options, Result};
use crate::rules::{Game, HasUtility, Utility, Verdict, canonical_if};
use crate::solver::Solver;
use crate::solver::minimax::memo::{Access, Memo};
use crate::solver::minimax::search::Search;
use crate::storage::{OVERLAP, StateMap, release_freed_memory};

pub(crate) struct Team<'g, G: Game, M> {
    game: &'g G,
    pub(super) memo: M,
    /// States that lead to a cycle, where the engine expects some.
    cyclic: StateMap<G::State, ()>,
    /// The first is always there. The others join a large question, and leave after it.
    members: Vec<Member<'g, G>>,
    options: Options,
}

/// Aligned so that no two threads write to one cache line.
#[repr(align(128))]
struct Member<'g, G: Game> {
    search: Search<'g, G>,
    notes: StateMap<G::State, Utility>,
    room: usize,
    result: Result<Option<Utility>>,
}

impl<'g, G: Game> Member<'g, G> {
    #[inline(never)]
    fn new(game: &'g G, number: usize, options: &Options) -> Self {
        let search = Search::new(game, number, options);
        Self { search, notes: StateMap::new(options), room: 0, result: Ok(None) }
    }
}

impl<'g, G: Game, M: Memo<G::State>> Team<'g, G, M> {
    #[inline(never)]
    pub(crate) fn new(game: &'g G, memo: M, options: &Options) -> Self {
        let cyclic = StateMap::new(options);
        let members = vec![Member::new(game, 0, options)];
        Self { game, memo, cyclic, members, options: options.clone() }
    }

    fn solve(&mut self, start: &G::State, threads: usize) -> Result<Utility> {
        let round = self.options.round();
        self.members.truncate(1);
        let search = &mut self.members[0].search;
        search.begin(start);
        for rounds in 1.. {
            let table = Access::Alone(&mut self.memo);
            if let Some(utility) = search.advance(table, &self.cyclic, round)? {
                return Ok(utility);
            }
            self.memo.adapt(search.is_thin(), &self.options);
            // In a long thin game, a second search would only follow the first.
            if threads > 1 && rounds * round / 32 >= search.stack.frames().len() as u64 {
                break;
            }
        }
        for number in 1..threads {
            self.members.push(Member::new(self.game, number, &self.options));
            self.members[number].search.begin(start);
        }
        loop {
            if let Some(utility) = self.play_round(round)? {
                return Ok(utility);
            }
            self.memo.adapt(self.members[0].search.is_thin(), &self.options);
        }
    }

    fn play_round(&mut self, steps: u64) -> Result<Option<Utility>> {
        let memo = &self.memo;
        let cyclic = &self.cyclic;
        let over = &AtomicBool::new(false);
        let share = memo.spare_room() / self.members.len();
        self.options.side_by_side(
            &mut self.members,
            &|Member { search, notes, room, result }| {
                *room = share;
                *result = search.advance(Access::Shared { memo, room, notes, over }, cyclic, steps);
                over.store(true, Relaxed);
            },
        )?;
        self.memo.count_added(self.members.iter().map(|member| share - member.room).sum());
        // If notes are lost, the memo holds states without their children. A search that went on
        // would pass over those, and a census would miss them.
        self.file_notes().inspect_err(|_| self.disband())?;
        let mut found = None;
        for member in &mut self.members {
            found = found.or(std::mem::replace(&mut member.result, Ok(None))?);
        }
        Ok(found)
    }

    fn file_notes(&mut self) -> Result<()> {
        for member in self.members.iter_mut().filter(|member| member.notes.len() > 0) {
            let mut notes = member.notes.drain();
            while notes.len() > 0 {
                let next = notes.as_slice().iter().take(OVERLAP);
                self.memo.prefetch(next.map(|(state, _)| self.memo.key(state)));
                for (state, utility) in notes.by_ref().take(OVERLAP) {
                    self.memo.store(self.memo.key(&state), state, utility)?;
                }
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn disband(&mut self) {
        self.members = vec![Member::new(self.game, 0, &self.options)];
    }
}

impl<G: Game, M: Memo<G::State>> Solver<G> for Team<'_, G, M> {
    fn verdict(&mut self, state: &G::State) -> Result<Verdict> {
        let mut utility = self.solve(state, self.options.threads());
        if self.members.len() > 1 {
            self.disband();
            // Which fault a team meets first depends on its size, so one search goes on alone.
            if utility.is_err() {
                self.options.check_limits()?;
                release_freed_memory();
                utility = self.solve(state, 1);
            }
        }
        if utility.as_ref().is_err_and(Error::comes_of_a_cycle)
            && self.options.standing.expects_cycles
        {
            while let Some(frame) = self.members[0].search.stack.close() {
                self.cyclic.set(frame.state, ())?;
            }
        }
        utility.map(G::Value::verdict)
    }

    fn known(&self, state: &G::State) -> Option<Verdict> {
        let state = canonical_if(self.game, self.options.symmetry(), state.clone());
        self.memo.utility(self.memo.key(&state), &state).map(G::Value::verdict)
    }
}
