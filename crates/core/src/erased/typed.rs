//! The part of an [`AnyGame`](super::AnyGame) that is compiled for each game. Keep it thin.

use either::Either;
use itertools::Itertools;

use crate::census::Census;
use crate::census::keys::Keys;
use crate::engine::Engine;
use crate::engine::analysis::{Analysis, Detail};
use crate::erased::notation::DynNotation;
use crate::erased::records::{AnyAnalysis, AnyLayout, AnyMove, Place};
use crate::limits::error::{Error, Result};
use crate::limits::options::Options;
use crate::notation::input::{Input, InputError};
use crate::notation::layout::Layout;
use crate::notation::picture::{Picture, PictureCell};
use crate::rules::game::{Game, canonical_if};
use crate::rules::player::Player;
use crate::rules::value::Outcome;
use crate::rules::verdict::Verdict;
use crate::solver::heap::period::PeriodSearch;
use crate::solver::heap::sieve::LosingHeaps;
use crate::solver::list::{AnySolver, Fit, Role};
use crate::solver::method::Method;
use crate::storage::workplace::Workplace;
use crate::view::typed::{NameAccount, TypedRules};
use crate::view::{AnyStep, Moves, Position, Rules, Text};

/// Receives a way to write a position, and its verdict.
pub(crate) type Visit<'a> = &'a dyn Fn(&dyn Fn() -> String, Verdict);

/// An engine, asked about positions. The methods are those of `AnyGame`, except the last few.
pub(crate) trait DynEngine<'g>: Send {
    fn rules(&self) -> &(dyn Rules + 'g);
    fn rules_mut(&mut self) -> &mut (dyn Rules + 'g);
    fn options(&self) -> &Options;
    fn hold_to(&mut self, method: Method) -> Result<()>;
    fn prefer_ranges(&mut self);
    /// Drops all that has been solved.
    fn forget(&mut self);
    fn model_note(&self) -> Option<&'static str>;

    fn verdict(&mut self, at: Position) -> Result<Verdict>;
    fn outcomes(&mut self, positions: &[Position]) -> Vec<Result<(Outcome, Method)>>;
    /// Adds to `steps`, if there are any, where each move leads.
    fn analyse(
        &mut self,
        at: Position,
        detail: Detail,
        steps: Option<&mut Vec<AnyStep>>,
    ) -> Result<AnyAnalysis>;
    fn announce(&mut self, positions: &[Position], detail: Detail) -> Vec<Option<AnyAnalysis>>;
    /// By `method`, or else as the engine would.
    fn census(
        &self,
        starts: &[Position],
        method: Option<Method>,
        visit: Option<Visit<'_>>,
    ) -> Result<Census<'g>>;
    fn census_key(&self, at: Position, symmetry: bool, scheme: &str) -> Vec<u8>;
    fn has_tiers(&self) -> bool;
    fn work_at(&mut self, workplace: Workplace);
    fn losing_heaps(&self, to: u64) -> Result<Option<LosingHeaps>>;
    fn count_losing_heaps(&self, to: u64) -> Result<Option<u64>>;
    fn period(&self, to: Option<u64>) -> Result<Option<PeriodSearch>>;

    fn start(&mut self, input: &dyn Input) -> Result<Result<Position, InputError>>;
    fn play(&mut self, at: Position, text: &str) -> Result<Option<AnyStep>>;
    fn read_position(&mut self, text: &str) -> Result<Option<Result<Position, InputError>>>;
    fn as_start(&mut self, at: Position) -> Result<Position>;
    fn moves_run_together(&self) -> bool;
    fn player(&self, at: Position) -> Option<Player>;
    fn draw(&self, at: Position) -> String;
    fn picture(&self, at: Position) -> Option<Picture>;
    fn touches(&self, at: Position, mv: &str) -> Option<Vec<PictureCell>>;
    fn layout(&self) -> AnyLayout;
    fn place(&self, at: Position) -> Place;
    fn at(&mut self, coordinates: &[u64]) -> Result<Position>;

    // For the checker, which tests each solver on its own.

    fn spot_checked(&mut self) -> &mut usize;
    fn has_compact_census(&self) -> bool;
    /// The solvers in the engine's list.
    fn listings(&self) -> Vec<(Method, Role)>;
    /// Builds the solver at that place in the list, apart from the engine's own, and tells it of
    /// the questions to come. Returns its number.
    fn build_solver(&mut self, listing: usize, options: &Options, coming: &[Position]) -> usize;
    /// The verdict of the solver with this number, unless it cannot be asked about the position.
    fn ask_solver(&mut self, solver: usize, at: Position) -> Result<Option<Verdict>>;
    /// Drops the solvers from this number on.
    fn drop_solvers(&mut self, first: usize);
}

/// `'e` is how long the engine is held, and `'g` how long that borrows its game.
pub(super) struct TypedEngine<'e, 'g, G: Game> {
    pub(super) rules: TypedRules<'g, G>,
    engine: Held<'e, 'g, G>,
    notation: Option<Box<dyn DynNotation<G::State, G::Move> + 'e>>,
    /// The checker's solvers, each with its place in the list.
    solvers: Vec<(usize, AnySolver<'g, G>)>,
}

/// An engine that is owned, or only lent.
pub(super) type Held<'e, 'g, G> = Either<Box<Engine<'g, G>>, &'e mut Engine<'g, G>>;

impl<'e, 'g, G: Game> TypedEngine<'e, 'g, G> {
    pub(super) fn new(engine: Held<'e, 'g, G>) -> Self {
        let rules = TypedRules::new(engine.game(), engine.solvers.claims, engine.options());
        Self { rules, engine, notation: None, solvers: Vec::new() }
    }

    pub(super) fn with_notation(
        mut self,
        notation: impl DynNotation<G::State, G::Move> + 'e,
    ) -> Self {
        self.notation = Some(Box::new(notation));
        self
    }

    fn arrangement(&self) -> Layout<'_, G::State> {
        self.notation.as_ref().map_or(Layout::Reachable, |notation| notation.arrangement())
    }

    #[inline(never)]
    fn states(&self, positions: &[Position]) -> Vec<G::State> {
        positions.iter().map(|&at| self.rules.state(at).clone()).collect_vec()
    }

    #[inline(never)]
    fn erase(&self, at: Position, analysis: &Analysis<G>) -> Result<AnyAnalysis> {
        let (game, mut state) = (self.engine.game(), self.rules.state(at).clone());
        let (mut moves, mut line) = (Vec::new(), Vec::new());
        let mut names = NameAccount::new(self.engine.options());
        names.memory.make_room(&mut moves, analysis.moves().len())?;
        for valued in analysis.moves() {
            moves.push(AnyMove {
                name: names.pay_for(game.show_move(&state, valued.mv()))?,
                verdict: valued.verdict(),
                after: valued.verdict_after(),
                best: valued.is_best(),
                exact: valued.exact().cloned(),
            });
        }
        for mv in analysis.line() {
            line.push(names.pay_for(game.show_move(&state, mv))?);
            state = game.play(&state, mv).next;
        }
        Ok(AnyAnalysis {
            verdict: analysis.verdict(),
            method: analysis.method(),
            moves,
            moves_complete: analysis.moves_complete(),
            line,
            line_complete: analysis.line_complete(),
            totals: analysis.totals(),
            has_final_score: analysis.has_final_score,
            exact: analysis.exact().cloned(),
        })
    }
}

impl<'e, G: Game> DynEngine<'e> for TypedEngine<'e, '_, G> {
    fn rules(&self) -> &(dyn Rules + 'e) {
        &self.rules
    }

    fn rules_mut(&mut self) -> &mut (dyn Rules + 'e) {
        &mut self.rules
    }

    fn options(&self) -> &Options {
        self.engine.options()
    }

    fn hold_to(&mut self, method: Method) -> Result<()> {
        self.engine.hold_to(method)
    }

    fn prefer_ranges(&mut self) {
        self.engine.prefer_ranges();
    }

    fn forget(&mut self) {
        self.engine.dispatcher.forget();
    }

    fn model_note(&self) -> Option<&'static str> {
        self.engine.model_note()
    }

    fn verdict(&mut self, at: Position) -> Result<Verdict> {
        self.engine.verdict(self.rules.state(at))
    }

    fn outcomes(&mut self, positions: &[Position]) -> Vec<Result<(Outcome, Method)>> {
        let states = self.states(positions);
        self.engine.outcomes(&states)
    }

    fn analyse(
        &mut self,
        at: Position,
        detail: Detail,
        steps: Option<&mut Vec<AnyStep>>,
    ) -> Result<AnyAnalysis> {
        let analysis = self.engine.analyse(self.rules.state(at), detail)?;
        let erased = self.erase(at, &analysis)?;
        if let Some(steps) = steps {
            // Moved, not cloned: the states are no longer charged to the analysis.
            for step in analysis.into_steps() {
                steps.push(self.rules.erase(step)?);
            }
        }
        Ok(erased)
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

    fn census(
        &self,
        starts: &[Position],
        method: Option<Method>,
        visit: Option<Visit<'_>>,
    ) -> Result<Census<'e>> {
        let (game, method) = (self.engine.game(), method.or(self.engine.method));
        let by_state = visit
            .map(|visit| move |state: &G::State, verdict| visit(&|| game.show(state), verdict));
        self.engine.census_by(&self.states(starts), method, by_state.as_ref().map(|it| it as _))
    }

    fn census_key(&self, at: Position, symmetry: bool, scheme: &str) -> Vec<u8> {
        let game = self.engine.game();
        Keys::preferring(game, scheme).key(&canonical_if(
            game,
            symmetry,
            self.rules.state(at).clone(),
        ))
    }

    fn has_tiers(&self) -> bool {
        self.engine.solvers.tiered.is_some()
    }

    fn work_at(&mut self, workplace: Workplace) {
        self.engine.workplace = Some(workplace);
    }

    fn losing_heaps(&self, to: u64) -> Result<Option<LosingHeaps>> {
        self.engine.losing_heaps(to)
    }

    fn count_losing_heaps(&self, to: u64) -> Result<Option<u64>> {
        self.engine.count_losing_heaps(to)
    }

    fn period(&self, to: Option<u64>) -> Result<Option<PeriodSearch>> {
        self.engine.period(to)
    }

    fn start(&mut self, input: &dyn Input) -> Result<Result<Position, InputError>> {
        match self.notation.as_ref().map(|notation| notation.read_start(input)) {
            Some(Ok(state)) => self.rules.position(state).map(Ok),
            Some(Err(error)) => Ok(Err(error)),
            None => Err(Error::Unsupported("this game does not say how it is read".into())),
        }
    }

    fn play(&mut self, at: Position, text: &str) -> Result<Option<AnyStep>> {
        let Some(notation) = &self.notation else { return play_by_name(&mut self.rules, at, text) };
        let state = self.rules.state(at);
        let Some(mv) = notation.move_named(state, text) else { return Ok(None) };
        self.rules.erase(self.engine.game().play(state, &mv)).map(Some)
    }

    fn read_position(&mut self, text: &str) -> Result<Option<Result<Position, InputError>>> {
        Ok(match self.notation.as_ref().and_then(|notation| notation.state_named(text)) {
            Some(Ok(state)) => Some(Ok(self.rules.position(state)?)),
            Some(Err(error)) => Some(Err(error)),
            None => None,
        })
    }

    fn as_start(&mut self, at: Position) -> Result<Position> {
        let start =
            self.notation.as_ref().and_then(|notation| notation.as_start(self.rules.state(at)));
        start.map_or(Ok(at), |state| self.rules.position(state))
    }

    fn moves_run_together(&self) -> bool {
        self.notation.as_ref().is_some_and(|notation| notation.has_short_moves())
    }

    fn player(&self, at: Position) -> Option<Player> {
        self.notation.as_ref()?.mover(self.rules.state(at))
    }

    fn draw(&self, at: Position) -> String {
        match &self.notation {
            Some(notation) => notation.drawn(self.rules.state(at)),
            None => self.rules().show(at),
        }
    }

    fn picture(&self, at: Position) -> Option<Picture> {
        self.notation.as_ref()?.pictured(self.rules.state(at))
    }

    fn touches(&self, at: Position, mv: &str) -> Option<Vec<PictureCell>> {
        self.notation.as_ref()?.touched(self.rules.state(at), mv)
    }

    fn layout(&self) -> AnyLayout {
        match self.arrangement() {
            Layout::Reachable => AnyLayout::Reachable,
            Layout::Heaps { count, .. } => AnyLayout::Heaps(count),
            Layout::Intervals { .. } => AnyLayout::Intervals,
            Layout::Numbered { count, .. } => AnyLayout::Numbered(count),
        }
    }

    fn place(&self, at: Position) -> Place {
        match self.arrangement() {
            Layout::Heaps { sizes, .. } => Place::Heaps(sizes(self.rules.state(at))),
            Layout::Intervals { piles, .. } => Place::Interval(piles(self.rules.state(at))),
            Layout::Reachable | Layout::Numbered { .. } => Place::Listed,
        }
    }

    fn at(&mut self, coordinates: &[u64]) -> Result<Position> {
        let state = match (self.arrangement(), coordinates) {
            (Layout::Heaps { state, .. }, heaps) => state(heaps),
            (Layout::Intervals { state, .. }, &[start, end]) => {
                state(&(start as usize..end as usize))
            }
            (Layout::Numbered { count, state }, &[number]) if number < count as u64 => {
                state(number as usize)
            }
            _ => return Err(Error::Unsupported("the game's layout has no such place".into())),
        };
        self.rules.position(state)
    }

    fn spot_checked(&mut self) -> &mut usize {
        &mut self.engine.spot_checked
    }

    fn has_compact_census(&self) -> bool {
        self.engine.solvers.census.is_some()
    }

    fn listings(&self) -> Vec<(Method, Role)> {
        self.engine.dispatcher.listings().map(|listing| (listing.method, listing.role)).collect()
    }

    fn build_solver(&mut self, listing: usize, options: &Options, coming: &[Position]) -> usize {
        let mut solver = (self.engine.dispatcher.listing(listing).build)(options);
        solver.prepare(&self.states(coming));
        self.solvers.push((listing, solver));
        self.solvers.len() - 1
    }

    fn ask_solver(&mut self, solver: usize, at: Position) -> Result<Option<Verdict>> {
        let ((listing, solver), state) = (&mut self.solvers[solver], self.rules.state(at));
        match self.engine.dispatcher.listing(*listing).fit(state) {
            Fit::No => Ok(None),
            Fit::Good | Fit::Slow => solver.verdict(state).map(Some),
        }
    }

    fn drop_solvers(&mut self, first: usize) {
        self.solvers.truncate(first);
    }
}

fn play_by_name(rules: &mut dyn Rules, at: Position, text: &str) -> Result<Option<AnyStep>> {
    let names = rules.move_names(at, Moves::Legal, 100_000, Text::Shown)?;
    match names.iter().position(|name| name == text) {
        Some(number) => rules.step(at, number),
        None => Ok(None),
    }
}
