//! [`AnyGame`] for a game whose type is known. It is compiled for each game, so keep it thin.

use std::any::Any;

use itertools::Itertools;

use crate::census::Census;
use crate::census::keys::Keys;
use crate::engine::Engine;
use crate::engine::analysis::{Analysis, Detail};
use crate::erased::{
    Allowed, AnyAnalysis, AnyGame, AnyLayout, AnyMove, AnyNotation, CensusPlan, MoveObject, Object,
    Objects, Place,
};
use crate::limits::{Error, Options, Result, heap_bytes};
use crate::notation::{Input, InputError, Layout, Picture, PictureCell};
use crate::rules::{
    Game, HeapRule, Outcome, Player, Seat, Side, Step, Verdict, canonical_if, confirm,
};
use crate::solver::heap::period::PeriodSearch;
use crate::solver::heap::sieve::LosingHeaps;
use crate::solver::{AnySolver, Fit, Method, Role, Solvers};
use crate::view::{AnyStep, Moves, NameAccount, Position, Rules, TypedRules, any_move};

/// Erases the type of an engine's game. With `objects`, its analyses hold them too.
pub fn erase<'g, G: Game>(
    engine: Engine<'g, G>,
    notation: impl AnyNotation<G> + 'g,
    objects: Option<Box<dyn Objects<G> + 'g>>,
) -> Box<dyn AnyGame + 'g> {
    Box::new(TypedGame { objects, ..TypedGame::new(engine, Box::new(notation)) })
}

/// The same with no objects, and the position of `start`.
pub fn erase_at<'g, G: Game>(
    engine: Engine<'g, G>,
    notation: impl AnyNotation<G> + 'g,
    start: G::State,
) -> (Box<dyn AnyGame + 'g>, Position) {
    let mut game = TypedGame::new(engine, Box::new(notation));
    let start = game.rules.start_at(start);
    (Box::new(game), start)
}

struct TypedGame<'g, G: Game> {
    game: &'g G,
    rules: TypedRules<'g, G>,
    engine: Engine<'g, G>,
    notation: Box<dyn AnyNotation<G> + 'g>,
    objects: Option<Box<dyn Objects<G> + 'g>>,
    /// The checker's solvers, each with its place in the list.
    solvers: Vec<(usize, AnySolver<'g, G>)>,
    spot_checked: usize,
}

impl<'g, G: Game> TypedGame<'g, G> {
    fn new(engine: Engine<'g, G>, notation: Box<dyn AnyNotation<G> + 'g>) -> Self {
        let game = engine.game();
        let rules = TypedRules::new(game, engine.solvers.claims, engine.options());
        Self { game, rules, engine, notation, objects: None, solvers: Vec::new(), spot_checked: 0 }
    }

    fn confirmed<T>(&self, result: Result<T>) -> Result<T> {
        self.rules.confirm().and(result)
    }

    #[inline(never)]
    fn states(&self, positions: &[Position]) -> Vec<G::State> {
        positions.iter().map(|&at| self.rules.state(at).clone()).collect_vec()
    }

    #[inline(never)]
    fn position_read(
        &mut self,
        read: Result<G::State, InputError>,
    ) -> Result<Result<Position, InputError>> {
        confirm(self.game)?;
        match read {
            Ok(state) => self.rules.position(state).map(Ok),
            Err(error) => Ok(Err(error)),
        }
    }

    /// The name of a move, and its object if the game has any.
    #[inline(never)]
    fn describe(
        &self,
        state: &G::State,
        mv: &G::Move,
        step: &Step<G>,
        account: &mut NameAccount<'_>,
    ) -> Result<(String, Option<MoveObject>)> {
        /// About what the caller needs to hold a move and its state.
        const OBJECT_BYTES: u64 = 256;
        let name = account.pay_for(self.game.show_move(state, mv))?;
        let Some(objects) = &self.objects else { return Ok((name, None)) };
        account.memory.grow(OBJECT_BYTES + heap_bytes(&step.next))?;
        let object = MoveObject {
            name: name.clone(),
            next: objects.object(&step.next)?,
            gain: self.rules.further_gain(state, mv).unwrap_or_default() + step.edge.gain.into(),
            again: step.edge.again,
            given: objects.given(state, mv)?,
        };
        Ok((name, Some(object)))
    }

    #[inline(never)]
    fn erase(&self, at: Position, analysis: &Analysis<G>) -> Result<AnyAnalysis> {
        let mut erased = AnyAnalysis {
            verdict: analysis.verdict(),
            method: analysis.method(),
            moves: Vec::new(),
            move_objects: Vec::new(),
            moves_complete: analysis.moves_complete(),
            line: Vec::new(),
            line_objects: Vec::new(),
            line_complete: analysis.line_complete(),
            totals: analysis.totals(),
            has_final_score: analysis.has_final_score,
            exact: analysis.exact().cloned(),
        };
        let mut state = self.rules.state(at).clone();
        let mut account = NameAccount::new(self.engine.options());
        account.memory.make_room(&mut erased.moves, analysis.moves().len())?;
        for valued in analysis.moves() {
            let (name, object) = self.describe(&state, valued.mv(), valued.step(), &mut account)?;
            erased.move_objects.extend(object);
            erased.moves.push(AnyMove {
                name,
                verdict: valued.verdict(),
                after: valued.verdict_after(),
                best: valued.is_best(),
                exact: valued.exact().cloned(),
            });
        }
        for mv in analysis.line() {
            let step = self.game.play(&state, mv);
            let (name, object) = self.describe(&state, mv, &step, &mut account)?;
            erased.line.push(name);
            erased.line_objects.extend(object);
            state = step.next;
        }
        confirm(self.game).map(|()| erased)
    }
}

impl<G: Game> AnyGame for TypedGame<'_, G> {
    fn rules(&self) -> &dyn Rules {
        &self.rules
    }

    fn rules_mut(&mut self) -> &mut dyn Rules {
        &mut self.rules
    }

    fn options(&self) -> &Options {
        self.engine.options()
    }

    fn allow(&mut self, allowed: Allowed) -> Result<Allowed> {
        self.engine.allow(allowed)
    }

    fn verdict(&mut self, at: Position) -> Result<Verdict> {
        self.engine.verdict(self.rules.state(at))
    }

    fn outcome(&mut self, at: Position) -> Result<Outcome> {
        self.engine.outcome(self.rules.state(at))
    }

    fn misere_grundy(&mut self, at: Position) -> Result<Option<u64>> {
        self.engine.misere_grundy(self.rules.state(at))
    }

    fn appraise(&mut self, at: Position, is_brief: bool) -> Result<Option<Object>> {
        self.engine.appraise(self.rules.state(at), is_brief)
    }

    fn verdicts_of(
        &mut self,
        objects: &dyn Any,
        take: &mut dyn FnMut(Verdict) -> Result<()>,
    ) -> Result<Option<Position>> {
        let reader = self.objects.as_ref().ok_or_else(no_objects)?;
        let mut states = Vec::new();
        reader.read(objects, &mut |state| {
            if states.len() == 256 {
                self.engine.verdicts(&states)?.into_iter().try_for_each(&mut *take)?;
                states.clear();
            }
            states.push(state);
            Ok(())
        })?;
        self.engine.verdicts(&states)?.into_iter().try_for_each(take)?;
        states.pop().map(|state| self.rules.position(state)).transpose()
    }

    fn known_outcome(&self, at: Position) -> Option<Outcome> {
        self.engine.dispatcher.known_outcome(self.rules.state(at))
    }

    fn analyse(&mut self, at: Position, detail: Detail) -> Result<AnyAnalysis> {
        let analysis = self.engine.analyse(self.rules.state(at), detail)?;
        self.erase(at, &analysis)
    }

    fn study(&mut self, at: Position) -> Result<(AnyAnalysis, Vec<AnyStep>)> {
        let analysis = self.engine.analyse(self.rules.state(at), Detail::Moves)?;
        let erased = self.erase(at, &analysis)?;
        let mut steps = Vec::new();
        // Moved, not cloned: the states are no longer charged to the analysis.
        for valued in analysis.moves {
            steps.push(self.rules.erase(at, &valued.mv, valued.step)?);
        }
        Ok((erased, steps))
    }

    fn announce(&mut self, positions: &[Position], detail: Detail) -> Vec<Option<AnyAnalysis>> {
        let states = self.states(positions);
        let found = self.engine.announce(&states, detail);
        let mut erased = Vec::new();
        for (analysis, &at) in found.iter().zip(positions) {
            erased.push(analysis.as_ref().and_then(|analysis| self.erase(at, analysis).ok()));
        }
        erased
    }

    fn census(&self, starts: &[Position], plan: CensusPlan<'_>) -> Result<Census<'_>> {
        let method = plan.method.or(self.engine.method());
        let by_state = plan.visit.map(|visit| {
            move |state: &G::State, verdict| visit(&|| self.game.show(state), verdict)
        });
        let by_state = by_state.as_ref().map(|it| it as _);
        self.engine.census_by(&self.states(starts), method, plan.workplace, by_state)
    }

    fn census_key(&self, at: Position, symmetry: bool, scheme: &str) -> Result<Vec<u8>> {
        let state = canonical_if(self.game, symmetry, self.rules.state(at).clone());
        self.confirmed(Ok(Keys::preferring(self.game, scheme).key(&state)))
    }

    fn has_tiers(&self) -> bool {
        self.engine.solvers.tiered.is_some()
    }

    fn losing_heaps(&self, to: u64) -> Result<Option<LosingHeaps>> {
        self.engine.losing_heaps(to)
    }

    fn count_losing_heaps(&self, to: u64) -> Result<Option<u64>> {
        self.engine.count_losing_heaps(to)
    }

    fn grundy_histograms(&self, bounds: &[u64]) -> Result<Option<Vec<Vec<u128>>>> {
        self.engine.grundy_histograms(bounds)
    }

    fn adds_heaps(&self) -> bool {
        let Solvers { claims, heaps, .. } = &self.engine.solvers;
        let splits = claims.sum.is_some() || matches!(heaps, Some(HeapRule::Break(_)));
        let may_add = matches!(self.engine.method(), None | Some(Method::Grundy));
        may_add && splits && claims.impartial.is_some() && self.layout() == AnyLayout::Heaps(1)
    }

    fn period(&self, to: Option<u64>) -> Result<Option<PeriodSearch>> {
        self.engine.period(to)
    }

    fn endless_winner(&self, at: Position) -> Option<Seat> {
        self.engine.solvers.endless_winner.as_ref().map(|winner| winner(self.rules.state(at)))
    }

    fn model_note(&self) -> Option<&'static str> {
        self.engine.model_note()
    }

    fn start(&mut self, input: &dyn Input) -> Result<Result<Position, InputError>> {
        self.position_read(self.notation.start(self.game, input))
    }

    fn read_position(&mut self, text: &str) -> Result<Option<Result<Position, InputError>>> {
        let read = self.notation.read_position(self.game, text);
        read.map(|read| self.position_read(read)).transpose()
    }

    fn play(&mut self, at: Position, text: &str) -> Result<Option<AnyStep>> {
        let state = self.rules.state(at);
        let mv = self.notation.read_move(self.game, state, text);
        confirm(self.game)?;
        let Some(mv) = mv else { return Ok(None) };
        self.rules.erase(at, &mv, self.game.play(state, &mv)).map(Some)
    }

    fn as_start(&mut self, at: Position) -> Result<Position> {
        let start = self.notation.as_start(self.rules.state(at));
        start.map_or(Ok(at), |state| self.rules.position(state))
    }

    fn moves_run_together(&self) -> bool {
        self.notation.moves_run_together(self.game)
    }

    fn player(&self, at: Position) -> Option<Player> {
        self.notation.player(self.game, self.rules.state(at))
    }

    fn seat(&self, at: Position) -> Seat {
        let own = || self.notation.seat(self.game, self.rules.state(at));
        self.rules.side(at).map_or_else(own, Side::seat)
    }

    fn draw(&self, at: Position) -> Result<String> {
        self.confirmed(Ok(self.notation.draw(self.game, self.rules.state(at))))
    }

    fn picture(&self, at: Position) -> Result<Option<Picture>> {
        self.confirmed(Ok(self.notation.picture(self.game, self.rules.state(at))))
    }

    fn own_touches(&self, at: Position, name: &str) -> Option<Vec<PictureCell>> {
        self.notation.touches(self.game, self.rules.state(at), name)
    }

    fn layout(&self) -> AnyLayout {
        match self.notation.layout(self.game) {
            Layout::Reachable => AnyLayout::Reachable,
            Layout::Heaps { count, .. } => AnyLayout::Heaps(count),
            Layout::Intervals { .. } => AnyLayout::Intervals,
            Layout::Numbered { count, .. } => AnyLayout::Numbered(count),
        }
    }

    fn place(&self, at: Position) -> Place {
        match self.notation.layout(self.game) {
            Layout::Heaps { sizes, .. } => Place::Heaps(sizes(self.rules.state(at))),
            Layout::Intervals { piles, .. } => Place::Interval(piles(self.rules.state(at))),
            Layout::Reachable | Layout::Numbered { .. } => {
                self.notation.numbers(self.rules.state(at)).map_or(Place::Listed, Place::Numbers)
            }
        }
    }

    fn at(&mut self, coordinates: &[u64]) -> Result<Position> {
        let state = match (self.notation.layout(self.game), coordinates) {
            (Layout::Heaps { state, .. }, heaps) => state(heaps),
            (Layout::Intervals { state, .. }, &[start, end]) => {
                state(&(start as usize..end as usize))
            }
            (Layout::Numbered { count, state }, &[number]) if number < count as u64 => {
                state(number as usize)
            }
            _ => return Err(Error::Unsupported("the game's layout has no such place".into())),
        };
        confirm(self.game)?;
        self.rules.position(state)
    }

    fn positions_of(&mut self, objects: &dyn Any) -> Result<Vec<Position>> {
        let mut positions = Vec::new();
        let reader = self.objects.as_ref().ok_or_else(no_objects)?;
        reader
            .read(objects, &mut |state| self.rules.position(state).map(|at| positions.push(at)))?;
        Ok(positions)
    }

    fn object(&self, at: Position) -> Result<Option<Object>> {
        self.objects.as_ref().map(|objects| objects.object(self.rules.state(at))).transpose()
    }

    fn move_objects(&self, at: Position) -> Result<Vec<MoveObject>> {
        let state = self.rules.state(at);
        let mut account = NameAccount::new(self.engine.options());
        let mut moves = Vec::new();
        let mut listed = Ok(());
        any_move(self.game, state, Moves::Legal, &mut |_, mv| {
            match self.describe(state, &mv, &self.game.play(state, &mv), &mut account) {
                Ok((_, object)) => moves.extend(object),
                Err(error) => listed = Err(error),
            }
            listed.is_err()
        });
        self.confirmed(listed.map(|()| moves))
    }

    fn spot_checked(&mut self) -> &mut usize {
        &mut self.spot_checked
    }

    fn has_compact_census(&self) -> bool {
        self.engine.solvers.census.is_some()
    }

    fn listings(&self) -> Vec<(Method, Role)> {
        self.engine.dispatcher.candidates.iter().map(|it| (it.method, it.role)).collect()
    }

    fn build_solver(&mut self, listing: usize, options: &Options, coming: &[Position]) -> usize {
        let mut solver = (self.engine.dispatcher.listing(listing).build)(options);
        solver.prepare(&self.states(coming));
        self.solvers.push((listing, solver));
        self.solvers.len() - 1
    }

    fn ask_solver(&mut self, solver: usize, at: Position) -> Result<Option<Verdict>> {
        let (listing, solver) = &mut self.solvers[solver];
        let state = self.rules.state(at);
        match self.engine.dispatcher.listing(*listing).fit(state) {
            Fit::No => Ok(None),
            Fit::Good | Fit::Slow => solver.verdict(state).map(Some),
        }
    }

    fn drop_solvers(&mut self, first: usize) {
        self.solvers.truncate(first);
    }
}

fn no_objects() -> Error {
    Error::Unsupported("this game takes its positions as text".into())
}
