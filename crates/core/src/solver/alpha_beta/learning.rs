//! A null-window search that learns its order of moves, for a game that has nothing but rules.
//!
//! Before it searches any child, it looks whether the rules or the table settle one. Of the rest, it
//! tries first the move that the opponent has just used to refute a sibling, in games where that
//! pays: a square that is good for one player may be good for the other. Then it goes by the
//! [`History`].

use std::sync::atomic::Ordering::Relaxed;

use crate::limits::{Error, Options, Result};
use crate::rules::{Edge, Game, HasUtility, WideUtility, canonical_if};
use crate::solver::alpha_beta::history::{History, MoveKey};
use crate::solver::alpha_beta::null_window::{
    Effort, NullWindow, Round, WATCHED, Window, settle_by_rules,
};
use crate::solver::alpha_beta::transposition::{Entry, TranspositionTable};
use crate::storage::{Frame, SearchStack, hash_of};

/// How many moves are drawn before any is searched. More are drawn only if none of them will do.
const FIRST_MOVES: usize = 64;

/// One of a call's first moves is likely to make all others needless. So until this many have
/// failed, a search joins the move that another is busy with, whatever its own history says.
const SEARCHED_TOGETHER: usize = 3;

/// A frame holds the state as play has reached it, and not its canonical one. So a move keeps its
/// meaning from one ply to the next. Aligned so that no two threads write to one cache line.
#[repr(align(128))]
pub(super) struct Learning<'g, G: Game> {
    game: &'g G,
    stack: SearchStack<G::State, Call<G::State>, Child<G>>,
    /// The first call, until it is made.
    start: Option<(G::State, WideUtility)>,
    history: History,
    /// How many calls it has opened.
    opened: u64,
}

/// A move that neither the rules nor the table have settled.
struct Child<G: Game> {
    mv: G::Move,
    key: MoveKey,
    edge: Edge,
    /// Where it leads, as the table files that.
    filed: Filed<G::State>,
    /// Whether it has been put off because another search was busy with it.
    has_waited: bool,
    /// Whether it was tried as the reply that had just refuted a sibling.
    was_threat: bool,
}

#[derive(Clone)]
struct Filed<S> {
    state: S,
    hash: u64,
}

/// The variables of one call of the recursion.
struct Call<S> {
    filed: Filed<S>,
    window: Window,
    /// How many of its moves have been drawn, and whether there may be more.
    drawn: usize,
    has_more: bool,
    /// Its first children, so many, have been tried. The last of them is being searched.
    tried: usize,
    /// The reply that refuted the last of them.
    threat: Option<MoveKey>,
    /// The move that gave its cutoff.
    cutoff: Option<MoveKey>,
    opened_before: u64,
    /// Whether another search seems to be in this call too.
    is_shared: bool,
}

impl<'g, G: Game> NullWindow<'g, G::State> for Learning<'g, G> {
    fn begin(&mut self, start: &G::State, target: WideUtility) {
        self.stack.clear();
        self.start = Some((start.clone(), target));
    }

    fn advance(
        &mut self,
        round: &Round<'_, G::State>,
        effort: &mut Effort,
    ) -> Result<Option<WideUtility>> {
        if let Some((start, target)) = self.start.take() {
            let filed = self.file(start.clone());
            if let Some(utility) = round.table.get(filed.hash, &filed.state).settles(target) {
                return Ok(Some(utility));
            }
            self.open(start, filed, target, true)?;
        }
        while effort.visited < round.steps && !round.over.load(Relaxed) {
            let (Frame { locals: call, .. }, children) = self.stack.top().expect("a call is open");
            let has_children = call.tried < children.len();
            if call.window.is_cut_off() || !(has_children || call.has_more) {
                effort.stores += 1;
                if let found @ Some(_) = self.finish_call(round.table) {
                    return Ok(found);
                }
            } else if has_children {
                self.try_next_child(round.table, effort)?;
            } else {
                self.draw_moves(round.table, (round.visited + effort.visited) as usize)?;
            }
        }
        self.stack.refuse_shallow_cycle(|cycle| Error::cycle(self.game, cycle))?;
        Ok(None)
    }

    fn depth(&self) -> usize {
        self.stack.frames().len()
    }

    fn outer_calls(&self) -> Vec<u64> {
        self.stack.frames().iter().take(WATCHED).map(|frame| frame.locals.filed.hash).collect()
    }

    fn helper(&self) -> Box<dyn NullWindow<'g, G::State> + 'g> {
        Box::new(Self {
            history: self.history.clone(),
            ..Self::new(self.game, self.stack.options())
        })
    }
}

impl<'g, G: Game> Learning<'g, G> {
    pub(super) fn new(game: &'g G, options: &Options) -> Self {
        Self {
            game,
            stack: SearchStack::new(options),
            start: None,
            history: History::new(),
            opened: 0,
        }
    }

    #[inline(always)]
    fn file(&self, state: G::State) -> Filed<G::State> {
        let state = canonical_if(self.game, self.stack.options().symmetry(), state);
        Filed { hash: hash_of(&state), state }
    }

    #[inline(always)]
    fn open(
        &mut self,
        state: G::State,
        filed: Filed<G::State>,
        target: WideUtility,
        is_shared: bool,
    ) -> Result<()> {
        let call = Call {
            filed,
            window: Window::new(target),
            drawn: 0,
            has_more: true,
            tried: 0,
            threat: None,
            cutoff: None,
            opened_before: self.opened,
            is_shared,
        };
        self.opened += 1;
        let game = self.game;
        self.stack.open(state, call, self.stack.mark(), |cycle| Error::cycle(game, cycle))
    }

    /// Gives the innermost call its next children, unless one of them is a cutoff at once. The ends
    /// come first, as about half of all calls have a move that wins on the spot.
    #[inline(always)]
    fn draw_moves(&mut self, table: &TranspositionTable<G::State>, visited: usize) -> Result<()> {
        let game = self.game;
        let symmetry = self.stack.options().symmetry();
        let (Frame { state, locals: call, .. }, mut children) = self.stack.refill();
        let earlier = call.drawn;
        let most = FIRST_MOVES.max(8 * earlier);
        call.tried = 0;
        for mv in game.promising_moves(state).into_iter().skip(earlier).take(most) {
            children.step(visited)?;
            call.drawn += 1;
            let step = game.play(state, &mv);
            let edge = step.edge;
            if let Some(end) = game.terminal(&step.next) {
                if call.window.hear::<G::Value>(edge, end.utility().into()) {
                    call.cutoff = Some(key_of(game, state, &mv));
                    return Ok(());
                }
                continue;
            }
            children.pay_for(&step.next)?;
            let filed = Filed { state: step.next, hash: 0 };
            children.push(Child {
                mv,
                key: 0,
                edge,
                filed,
                has_waited: false,
                was_threat: false,
            })?;
        }
        if call.drawn == 0 {
            return Err(Error::broken(game, state, "the promising moves are missing"));
        }
        call.has_more = call.drawn == earlier + most;

        let all = children.all();
        for Child { filed, .. } in all.iter_mut() {
            if symmetry {
                filed.state = game.canonical(filed.state.clone());
            }
            filed.hash = hash_of(&filed.state);
            table.prefetch(filed.hash);
        }
        // Meanwhile their entries arrive in the cache.
        all.iter_mut().for_each(|child| child.key = key_of(game, state, &child.mv));
        let mut kept = 0;
        for place in 0..all.len() {
            let Child { key, edge, ref filed, .. } = all[place];
            let target = call.window.target_after::<G::Value>(edge);
            match table.get(filed.hash, &filed.state).settles(target) {
                Some(utility) if call.window.hear::<G::Value>(edge, utility) => {
                    call.cutoff = Some(key);
                    break;
                }
                Some(_) => {}
                None => {
                    all.swap(kept, place);
                    kept += 1;
                }
            }
        }
        children.truncate(kept);
        Ok(())
    }

    #[inline(always)]
    fn try_next_child(
        &mut self,
        table: &TranspositionTable<G::State>,
        effort: &mut Effort,
    ) -> Result<()> {
        let game = self.game;
        let (Frame { state, locals: call, .. }, children) =
            self.stack.top().expect("a call is open");
        let untried = &mut children[call.tried..];
        let is_early = call.drawn - untried.len() < SEARCHED_TOGETHER;
        let is_busy = |child: &Child<G>| table.is_busy(child.filed.hash);
        let joined =
            if call.is_shared && is_early { untried.iter().position(is_busy) } else { None };
        let place = joined.unwrap_or_else(|| {
            most_promising(untried, call.threat, &self.history, table.is_overfull)
        });
        untried[..=place].rotate_right(1);
        let child = &mut untried[0];
        let target = call.window.target_after::<G::Value>(child.edge);
        let (entry, was_busy) = table.enter(child.filed.hash, &child.filed.state, target);
        let known = entry.settles(target);
        if known.is_none() && was_busy && !is_early && !child.has_waited {
            child.has_waited = true;
            return Ok(());
        }

        call.tried += 1;
        child.was_threat = call.threat.take() == Some(child.key);
        let next = game.play(state, &child.mv).next;
        let by_rules =
            || settle_by_rules(game, &next, target).inspect(|_| table.leave(child.filed.hash));
        if let Some(utility) = known.or_else(by_rules) {
            if call.window.hear::<G::Value>(child.edge, utility) {
                call.cutoff = Some(child.key);
            }
            return Ok(());
        }
        effort.visited += 1;
        effort.revisited += u64::from(entry.is_known());
        let filed = child.filed.clone();
        self.open(next, filed, target, was_busy)?;
        if effort.visited.is_multiple_of(256) {
            self.abandon_settled_calls(table);
        }
        Ok(())
    }

    /// Hands the innermost call's utility to its caller, or returns it if it has none.
    #[inline(always)]
    fn finish_call(&mut self, table: &TranspositionTable<G::State>) -> Option<WideUtility> {
        let (Frame { locals: call, .. }, children) = self.stack.top()?;
        let work = self.opened - call.opened_before;
        if call.window.is_cut_off() {
            for child in &children[..call.tried] {
                let gave_cutoff = Some(child.key) == call.cutoff;
                self.history.note(child.key, gave_cutoff, work);
                if child.was_threat {
                    self.history.note_threat(gave_cutoff, work);
                }
            }
        }
        let Call { filed, window, cutoff, is_shared, .. } = self.stack.close()?.locals;
        table.store(filed.hash, filed.state, Entry::new(window.best, window.target, 0, work));

        let Some((Frame { locals: caller, .. }, siblings)) = self.stack.top() else {
            return Some(window.best);
        };
        let child = &siblings[caller.tried - 1];
        if caller.window.hear::<G::Value>(child.edge, window.best) {
            caller.cutoff = Some(child.key);
        }
        caller.threat = cutoff;
        caller.is_shared |= is_shared;
        None
    }

    /// Ends the outermost call that another search has settled meanwhile, and all within it.
    #[cold]
    fn abandon_settled_calls(&mut self, table: &TranspositionTable<G::State>) {
        let settled =
            self.stack.frames().iter().take(WATCHED).enumerate().find_map(|(depth, frame)| {
                let Call { filed, window, .. } = &frame.locals;
                Some((depth, table.get(filed.hash, &filed.state).settles(window.target)?))
            });
        let Some((depth, utility)) = settled else { return };
        while self.depth() > depth + 1
            && let Some(frame) = self.stack.close()
        {
            table.leave(frame.locals.filed.hash);
        }
        let (Frame { locals: call, .. }, _) = self.stack.refill();
        call.window.best = utility;
        call.is_shared = true;
        call.tried = 0;
        call.has_more = false;
    }
}

#[inline(never)]
fn key_of<G: Game>(game: &G, state: &G::State, mv: &G::Move) -> MoveKey {
    hash_of(&game.move_key(state, mv)) as MoveKey
}

/// The place of the child to try next. Of equals it is the first, in the game's own order.
#[inline(always)]
fn most_promising<G: Game>(
    children: &[Child<G>],
    threat: Option<MoveKey>,
    history: &History,
    is_forgetting: bool,
) -> usize {
    let threat = threat.filter(|_| history.threats_pay());
    // What the table has lost is searched again. A steady order then takes the same moves as
    // before, and so meets what is left of the old proof. But where good moves carry over from one
    // position to the next, the history is worth more than that.
    let steadiness = if is_forgetting && !history.threats_pay() { 0.05 } else { 0.0 };
    let mut best = (0, f32::MIN);
    for (place, child) in children.iter().take(FIRST_MOVES).enumerate() {
        let merit = match child {
            Child { has_waited: true, .. } => -100.0,
            _ if Some(child.key) == threat => return place,
            _ => history.merit(child.key) - steadiness * place as f32,
        };
        if merit > best.1 {
            best = (place, merit);
        }
    }
    best.0
}
