//! The call stack of a depth-first search, kept on the heap so that no game is too deep.
//!
//! ```text
//! frames    [ start      | child   | grandchild ]     one for each call that is open
//! pending   [ a  b  c    | d  e    | f  g  h    ]     what each call has yet to try
//! ```
//!
//! The stack also does what every search must: it pays for its memory, looks at the limits, and
//! notices when the search goes round a cycle.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::limits::{Error, Options, Reservation, Result, StepCounter, heap_bytes};

/// The depth at which the stack first looks for a cycle.
const FIRST_LOOK: usize = 128;
/// The number of pending items at which it first looks one move ahead for one.
const FIRST_LOOK_AHEAD: usize = 1 << 18;

/// One open call: its state, and the search's own variables for it.
pub(crate) struct Frame<S, V> {
    pub(crate) state: S,
    pub(crate) locals: V,
    /// Where its items begin in `pending`.
    first_pending: usize,
}

/// `S` is a state, `V` the variables of one call, and `P` something to try, such as a move.
pub(crate) struct SearchStack<S, V, P> {
    frames: Vec<Frame<S, V>>,
    pending: Vec<P>,
    /// Going round a cycle deepens the stack without end. So it is enough to look for a repeated
    /// state whenever the depth doubles, which costs a constant amount for each call.
    next_look: usize,
    /// With thousands of moves a state, the items could fill the memory before a cycle closes.
    next_look_ahead: usize,
    /// How many frames, and how many items, have had the heap memory of a state paid for.
    paid_depth: usize,
    paid_items: usize,
    memory: Reservation,
    counter: StepCounter,
}

impl<S: Eq + Hash, V, P> SearchStack<S, V, P> {
    pub(crate) fn new(options: &Options) -> Self {
        Self {
            frames: Vec::new(),
            pending: Vec::new(),
            next_look: FIRST_LOOK,
            next_look_ahead: FIRST_LOOK_AHEAD,
            paid_depth: 0,
            paid_items: 0,
            memory: options.reservation(),
            counter: StepCounter::new(options),
        }
    }

    #[inline(always)]
    pub(crate) fn options(&self) -> &Options {
        &self.counter.options
    }

    /// Drops the calls that an error or a panic has left open.
    pub(crate) fn clear(&mut self) {
        self.frames.clear();
        self.pending.clear();
        (self.next_look, self.next_look_ahead) = (FIRST_LOOK, FIRST_LOOK_AHEAD);
    }

    /// Counts one step of work, with `positions` met so far, and now and then looks at the limits.
    #[inline(always)]
    pub(crate) fn step(&mut self, positions: usize) -> Result<()> {
        self.counter.step(positions + self.frames.len())
    }

    /// The steps counted so far.
    #[inline(always)]
    pub(crate) fn steps(&self) -> u64 {
        self.counter.steps()
    }

    /// The open calls, outermost first.
    #[inline(always)]
    pub(crate) fn frames(&self) -> &[Frame<S, V>] {
        &self.frames
    }

    /// Where the items of a call that is about to open will begin.
    #[inline(always)]
    pub(crate) fn mark(&self) -> usize {
        self.pending.len()
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: P) -> Result<()> {
        self.memory.push(&mut self.pending, item)
    }

    /// Call this before pushing an item that holds `state`, to pay for its heap memory.
    #[inline(always)]
    pub(crate) fn pay_for(&mut self, state: &impl Hash) -> Result<()> {
        pay_for(state, self.pending.len(), &mut self.paid_items, &mut self.memory)
    }

    /// The items pushed since `mark`.
    #[inline(always)]
    pub(crate) fn since(&mut self, mark: usize) -> &mut [P] {
        &mut self.pending[mark..]
    }

    /// Drops the items pushed since `mark`, for a call that need not open after all.
    #[inline(always)]
    pub(crate) fn rewind(&mut self, mark: usize) {
        self.pending.truncate(mark);
    }

    /// Opens a call, whose items are those pushed since `mark`. If the open calls go round a
    /// cycle, `refuse` makes the error from its states, the first repeated at the end.
    #[inline(always)]
    pub(crate) fn open(
        &mut self,
        state: S,
        locals: V,
        mark: usize,
        refuse: impl FnOnce(Vec<&S>) -> Error,
    ) -> Result<()> {
        if std::mem::needs_drop::<S>() && self.frames.len() == self.paid_depth {
            self.memory.grow(heap_bytes(&state))?;
            self.paid_depth += 1;
        }
        self.memory.push(&mut self.frames, Frame { state, locals, first_pending: mark })?;
        if self.frames.len() >= self.next_look {
            self.next_look *= 2;
            return self.find_cycle()?.map_or(Ok(()), |cycle| Err(refuse(cycle)));
        }
        Ok(())
    }

    /// A search that prunes can go round a cycle again and again, and never get deep. So it calls
    /// this now and then.
    pub(crate) fn refuse_shallow_cycle(&self, refuse: impl FnOnce(Vec<&S>) -> Error) -> Result<()> {
        let is_shallow = self.frames.len() < 8 * FIRST_LOOK;
        let cycle = if is_shallow { self.find_cycle()? } else { None };
        cycle.map_or(Ok(()), |cycle| Err(refuse(cycle)))
    }

    /// Whether it is time to [look ahead](SearchStack::look_ahead).
    #[inline(always)]
    pub(crate) fn is_crowded(&self) -> bool {
        self.pending.len() >= self.next_look_ahead
    }

    /// Refuses a cycle that an item of the innermost call would close. `leads_to` gives the state
    /// that an item would open a call for.
    #[cold]
    pub(crate) fn look_ahead(
        &mut self,
        leads_to: &dyn Fn(&S, &P) -> S,
        refuse: &dyn Fn(Vec<&S>) -> Error,
    ) -> Result<()> {
        self.next_look_ahead = 2 * self.pending.len();
        // In a deep and narrow search, the usual look does as well.
        let Some(top) = self.frames.last().filter(|_| self.pending.len() > 16 * self.frames.len())
        else {
            return Ok(());
        };
        let state = |depth: usize| &self.frames[depth].state;
        let hash = |&depth: &usize| FxBuildHasher.hash_one(state(depth));
        let open = table_of_places(self.frames.len(), &hash);
        // Large states are slow to make, so only some of their moves are tried.
        let most = (1 << 22) / heap_bytes(&top.state).max(1) as usize;
        for item in self.pending[top.first_pending..].iter().take(most) {
            let next = leads_to(&top.state, item);
            if let Some(&first) = open.find(FxBuildHasher.hash_one(&next), |&at| *state(at) == next)
            {
                return Err(refuse((first..self.frames.len()).map(state).chain([&next]).collect()));
            }
        }
        Ok(())
    }

    /// The innermost call, and its items.
    #[inline(always)]
    pub(crate) fn top(&mut self) -> Option<(&mut Frame<S, V>, &mut [P])> {
        let frame = self.frames.last_mut()?;
        let items = &mut self.pending[frame.first_pending..];
        Some((frame, items))
    }

    /// Drops the items of the innermost call, so that it can be given others.
    #[inline(always)]
    pub(crate) fn refill(&mut self) -> (&mut Frame<S, V>, Refill<'_, P>) {
        let Self { frames, pending, paid_items, memory, counter, .. } = self;
        let frame = frames.last_mut().expect("a call is open");
        let first = frame.first_pending;
        pending.truncate(first);
        (frame, Refill { pending, first, paid_items, memory, counter })
    }

    /// Takes the last item of the innermost call, if it has any left.
    #[inline(always)]
    pub(crate) fn next_item(&mut self) -> Option<(&mut Frame<S, V>, P)> {
        let frame = self.frames.last_mut()?;
        if self.pending.len() == frame.first_pending {
            return None;
        }
        Some((frame, self.pending.pop()?))
    }

    /// Ends the innermost call.
    #[inline(always)]
    pub(crate) fn close(&mut self) -> Option<Frame<S, V>> {
        let frame = self.frames.pop()?;
        self.pending.truncate(frame.first_pending);
        Some(frame)
    }

    #[cold]
    fn find_cycle(&self) -> Result<Option<Vec<&S>>> {
        let state = |depth: usize| &self.frames[depth].state;
        let hash = |depth| FxBuildHasher.hash_one(state(depth));
        let same = |a, b| state(a) == state(b);
        let repeat = first_repeat(self.frames.len(), &hash, &same, self.options())?;
        Ok(repeat.map(|(first, again)| (first..again + 1).map(state).collect()))
    }
}

/// The items of the innermost call, while its frame is lent too.
pub(crate) struct Refill<'a, P> {
    pending: &'a mut Vec<P>,
    first: usize,
    paid_items: &'a mut usize,
    memory: &'a mut Reservation,
    counter: &'a mut StepCounter,
}

impl<P> Refill<'_, P> {
    #[inline(always)]
    pub(crate) fn step(&mut self, positions: usize) -> Result<()> {
        self.counter.step(positions)
    }

    #[inline(always)]
    pub(crate) fn pay_for(&mut self, state: &impl Hash) -> Result<()> {
        pay_for(state, self.pending.len(), self.paid_items, self.memory)
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: P) -> Result<()> {
        self.memory.push(self.pending, item)
    }

    #[inline(always)]
    pub(crate) fn all(&mut self) -> &mut [P] {
        &mut self.pending[self.first..]
    }

    #[inline(always)]
    pub(crate) fn truncate(&mut self, count: usize) {
        self.pending.truncate(self.first + count);
    }
}

#[inline(always)]
fn pay_for(
    state: &impl Hash,
    place: usize,
    paid: &mut usize,
    memory: &mut Reservation,
) -> Result<()> {
    if place >= *paid {
        memory.grow(heap_bytes(state))?;
        *paid = place + 1;
    }
    Ok(())
}

/// The first of `count` items that is the same as an earlier one: that one's place, and its own.
fn first_repeat(
    count: usize,
    hash: &dyn Fn(usize) -> u64,
    same: &dyn Fn(usize, usize) -> bool,
    options: &Options,
) -> Result<Option<(usize, usize)>> {
    let _memory = options.reserve(3 * (size_of::<usize>() * count) as u64)?;
    let mut seen = HashTable::with_capacity(count);
    for place in 0..count {
        let own_hash = hash(place);
        if let Some(&earlier) = seen.find(own_hash, |&earlier| same(earlier, place)) {
            return Ok(Some((earlier, place)));
        }
        seen.insert_unique(own_hash, place, |&place| hash(place));
    }
    Ok(None)
}

fn table_of_places(count: usize, hash: &dyn Fn(&usize) -> u64) -> HashTable<usize> {
    let mut table = HashTable::with_capacity(count);
    for place in 0..count {
        table.insert_unique(hash(&place), place, hash);
    }
    table
}
