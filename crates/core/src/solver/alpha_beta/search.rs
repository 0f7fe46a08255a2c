//! A null-window search that trusts the game's own order of moves.

use std::sync::atomic::Ordering::Relaxed;

use multiversion::multiversion;

use crate::limits::{Error, Options, Result};
use crate::rules::{Edge, Game, HasUtility, WideUtility, canonical_if};
use crate::solver::alpha_beta::null_window::{
    Effort, NullWindow, Round, WATCHED, Window, settle_by_rules,
};
use crate::solver::alpha_beta::transposition::{Entry, TranspositionTable};
use crate::storage::{Frame, OVERLAP, SearchStack, hash_of};

/// Aligned so that no two threads write to one cache line.
#[repr(align(128))]
pub(super) struct Search<'g, G: Game> {
    game: &'g G,
    stack: SearchStack<G::State, Call, Child<G::State>>,
    /// The call to make when the search goes on, with its target.
    next_call: Option<(Child<G::State>, WideUtility)>,
    effort: Effort,
}

/// A move that is still to be searched.
struct Child<S> {
    state: S,
    hash: u64,
    edge: Edge,
    /// Its place among the promising moves.
    number: u8,
    /// Whether it may wait while another search is busy with it. The first move may not, as it
    /// is the likeliest to make the others needless, and none waits twice.
    may_wait: bool,
}

/// The variables of one call of the recursion.
struct Call {
    /// The move that led here.
    edge: Edge,
    hash: u64,
    window: Window,
    /// The number of the move that was tried last.
    last_move: u8,
    /// Whether its later children have been looked up.
    looked_ahead: bool,
    steps_before: u64,
}

/// What a finished call hands to its caller: the move that led to it, and its utility.
type Returned = Option<(Edge, WideUtility)>;

impl<'g, G: Game> NullWindow<'g, G::State> for Search<'g, G> {
    fn begin(&mut self, start: &G::State, target: WideUtility) {
        let state = canonical_if(self.game, self.stack.options().symmetry(), start.clone());
        let hash = hash_of(&state);
        let edge = Edge::default();
        self.next_call = Some((Child { state, hash, edge, number: 0, may_wait: false }, target));
        self.stack.clear();
    }

    fn advance(
        &mut self,
        round: &Round<'_, G::State>,
        effort: &mut Effort,
    ) -> Result<Option<WideUtility>> {
        let found = search_on_this_processor(self, round);
        *effort = std::mem::take(&mut self.effort);
        found
    }

    fn depth(&self) -> usize {
        self.stack.frames().len()
    }

    fn outer_calls(&self) -> Vec<u64> {
        self.stack.frames().iter().take(WATCHED).map(|frame| frame.locals.hash).collect()
    }

    fn helper(&self) -> Box<dyn NullWindow<'g, G::State> + 'g> {
        Box::new(Self::new(self.game, self.stack.options()))
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn search_on_this_processor<G: Game>(
    search: &mut Search<'_, G>,
    round: &Round<'_, G::State>,
) -> Result<Option<WideUtility>> {
    search.search(round)
}

impl<'g, G: Game> Search<'g, G> {
    pub(super) fn new(game: &'g G, options: &Options) -> Self {
        Self { game, stack: SearchStack::new(options), next_call: None, effort: Effort::default() }
    }

    #[inline(always)]
    fn search(&mut self, round: &Round<'_, G::State>) -> Result<Option<WideUtility>> {
        let (mut child, mut target) = self.next_call.take().expect("the search has begun");
        loop {
            let mut returned = self.call(child, target, round)?;
            if returned.is_none() && self.effort.visited.is_multiple_of(256) {
                returned = self.abandon_settled_calls(round.table);
            }
            // Hand utilities up the stack, until some call must try another move.
            (child, target) = loop {
                let Some((Frame { locals: call, .. }, children)) = self.stack.top() else {
                    return Ok(returned.map(|(_, utility)| utility));
                };
                if let Some((edge, utility)) = returned {
                    call.window.hear::<G::Value>(edge, utility);
                }
                if call.window.is_cut_off() || children.is_empty() {
                    returned = self.finish_call(round.table);
                    continue;
                }
                let (parent, child) = self.stack.next_item().expect("it has a child left");
                parent.locals.last_move = child.number;
                let target = parent.locals.window.target_after::<G::Value>(child.edge);
                break (child, target);
            };
            if self.effort.visited >= round.steps || round.over.load(Relaxed) {
                self.next_call = Some((child, target));
                self.stack.refuse_shallow_cycle(|cycle| Error::cycle(self.game, cycle))?;
                return Ok(None);
            }
        }
    }

    /// Answers at once if the rules or the table can, or else opens a call for `child`.
    #[inline(always)]
    fn call(
        &mut self,
        mut child: Child<G::State>,
        target: WideUtility,
        round: &Round<'_, G::State>,
    ) -> Result<Returned> {
        let game = self.game;
        let table = round.table;
        let mark = self.stack.mark();
        let edge = child.edge;
        let hash = child.hash;
        let steps_before = self.stack.steps();
        // The entry of a later child is in the cache by now, and many moves take long to list.
        let has_many_moves = self.stack.top().is_some_and(|(_, siblings)| siblings.len() >= 8);
        if (child.may_wait || has_many_moves || table.is_small())
            && let Some(utility) = table.get(hash, &child.state).settles(target)
        {
            return Ok(Some((edge, utility)));
        }
        let mut call = Call {
            edge,
            hash,
            window: Window::new(target),
            last_move: 0,
            looked_ahead: false,
            steps_before,
        };
        self.effort.visited += 1;
        // Otherwise the rules are quicker than memory, and what they settle takes no entry.
        if self.list_children(&child.state, &mut call, round)? || self.stack.mark() == mark {
            self.stack.rewind(mark);
            return Ok(Some((edge, call.window.best)));
        }

        let children = self.stack.since(mark);
        children.iter().take(OVERLAP).for_each(|child| table.prefetch(child.hash));
        if let cutoff @ Some(_) = self.find_sibling_cutoff(mark, table) {
            self.stack.rewind(mark);
            return Ok(cutoff);
        }
        let (entry, was_busy) = table.enter(hash, &child.state, target);
        if let Some(utility) = entry.settles(target) {
            self.stack.rewind(mark);
            return Ok(Some((edge, utility)));
        }
        if was_busy && std::mem::take(&mut child.may_wait) {
            self.stack.rewind(mark);
            // The last item is searched next, so the first is searched last.
            self.stack.push(child)?;
            self.stack.top().expect("a child has a parent").1.rotate_right(1);
            return Ok(None);
        }
        self.effort.revisited += u64::from(entry.is_known());
        put_in_order(self.stack.since(mark), entry.best_move);
        self.stack.open(child.state, call, mark, |cycle| Error::cycle(game, cycle))?;
        Ok(None)
    }

    /// Pushes the children that the rules do not settle, and returns whether one that they do
    /// settle is a cutoff.
    #[inline(always)]
    fn list_children(
        &mut self,
        state: &G::State,
        call: &mut Call,
        round: &Round<'_, G::State>,
    ) -> Result<bool> {
        let game = self.game;
        let symmetry = self.stack.options().symmetry();
        let mut count = 0u8;
        for mv in game.promising_moves(state) {
            self.stack.step((round.visited + self.effort.visited) as usize)?;
            let number = count;
            count = count.saturating_add(1);
            let step = game.play(state, &mv);
            let state = canonical_if(game, symmetry, step.next);
            let edge = step.edge;
            if let Some(utility) =
                settle_by_rules(game, &state, call.window.target_after::<G::Value>(edge))
            {
                if call.window.hear::<G::Value>(edge, utility) {
                    call.last_move = number;
                    return Ok(true);
                }
                continue;
            }
            let hash = hash_of(&state);
            self.stack.pay_for(&state)?;
            self.stack.push(Child { state, hash, edge, number, may_wait: true })?;
        }
        if count == 0 {
            return Err(Error::broken(game, state, "the promising moves are missing"));
        }
        Ok(false)
    }

    /// Before a call's first child is searched, looks up the others, as one may be a cutoff
    /// already: an enhanced transposition cutoff. By now their entries have arrived in the cache.
    #[inline(always)]
    fn find_sibling_cutoff(
        &mut self,
        mark: usize,
        table: &TranspositionTable<G::State>,
    ) -> Returned {
        let own = self.stack.mark() - mark;
        let (Frame { locals: parent, .. }, items) = self.stack.top()?;
        if std::mem::replace(&mut parent.looked_ahead, true) {
            return None;
        }
        for sibling in &items[..items.len() - own] {
            let target = parent.window.target_after::<G::Value>(sibling.edge);
            if let Some(utility) = table.get(sibling.hash, &sibling.state).settles(target)
                && G::Value::back_up_wide(sibling.edge, utility) >= parent.window.target
            {
                parent.last_move = sibling.number;
                return Some((sibling.edge, utility));
            }
        }
        None
    }

    #[inline(always)]
    fn finish_call(&mut self, table: &TranspositionTable<G::State>) -> Returned {
        let Frame { state, locals: call, .. } = self.stack.close()?;
        let work = self.stack.steps() - call.steps_before;
        table.store(
            call.hash,
            state,
            Entry::new(call.window.best, call.window.target, call.last_move, work),
        );
        self.effort.stores += 1;
        Some((call.edge, call.window.best))
    }

    /// Ends the outermost call that another search has settled meanwhile, and all within it.
    #[cold]
    fn abandon_settled_calls(&mut self, table: &TranspositionTable<G::State>) -> Returned {
        for (depth, Frame { state, locals: call, .. }) in
            self.stack.frames().iter().enumerate().take(WATCHED)
        {
            if let Some(utility) = table.get(call.hash, state).settles(call.window.target) {
                let edge = call.edge;
                while self.depth() > depth
                    && let Some(frame) = self.stack.close()
                {
                    table.leave(frame.locals.hash);
                }
                return Some((edge, utility));
            }
        }
        None
    }
}

/// Children are taken from the end: first the table's `best_move`, then the most promising.
#[inline(always)]
fn put_in_order<S>(children: &mut [Child<S>], best_move: u8) {
    children.reverse();
    if best_move > 0
        && let Some(at) = children.iter().position(|child| child.number == best_move)
    {
        children[at..].rotate_left(1);
    }
    if let Some(first) = children.last_mut() {
        first.may_wait = false;
    }
}
