//! A game of any of the three types, and its engine, behind traits that take Python states.

use std::sync::Arc;

use optiplay::erased::{AnyGame, Dialect};
use optiplay::{
    Either, Engine, Game, Input, InputError, Layout, Misere, Options, Outcome, Parts, Picture,
    PictureCell, Score, Sum,
};
use optiplay_cli::host::{Failure, Opening};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::gc::{PyTraverseError, PyVisit};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::game::{Single, Stakes, Summands};
use crate::key::Key;
use crate::locked;
use crate::picture::side_by_side;
use crate::refusal::{brief, refusal_of_input};
use crate::rules::{Filing, Rules};
use crate::watch::{Fault, Watch};

/// An `optiplay._rules.Definition`, made ready to solve.
pub(crate) struct Model {
    /// One for each different game.
    pub(crate) rules: Vec<Arc<Rules>>,
    pub(crate) options: Options,
    pub(crate) watch: Arc<Watch>,
    /// Whether the solvers can do without the interpreter.
    pub(crate) is_compiled: bool,
    declares_laws: bool,
    pub(crate) definition: Py<PyAny>,
    game: Box<dyn AnyType>,
}

impl Model {
    /// `reversed` reverses every end, over and above what the definition says.
    pub(crate) fn new(
        definition: &Bound<'_, PyAny>,
        reversed: bool,
        watch: &Arc<Watch>,
        options: &Options,
    ) -> PyResult<Self> {
        let flag = |name: &str| definition.getattr(name)?.is_truthy();
        let (is_compiled, misere) = (flag("jit")?, flag("misere")? != reversed);
        let declares_laws = flag("declares_laws")?;
        // One thread means the caller's, which holds the interpreter.
        let options = if is_compiled {
            options.clone()
        } else {
            options.clone().with_threads(1).with_slow_rules()
        };
        let sources = definition.getattr("rules")?.try_iter()?;
        let rules = sources.map(|source| Rules::new(&source?, watch, &options).map(Arc::new));
        let rules = rules.collect::<PyResult<Vec<_>>>()?;
        let game: Box<dyn AnyType> = match definition.getattr("summands")?.extract()? {
            Some(order) => {
                let summands = Summands(rules.clone());
                // Keys are given out in the order in which states are met.
                let sum = Sum::new(summands.clone()).sorting_keys(|it| {
                    *locked(&it.0[0].filing) == Filing::Saved { merges_symmetry: true }
                });
                let game = Misere::when(misere, sum);
                Box::new(Typed { game, translator: SumOf { summands, order } })
            }
            None if flag("scored")? => Box::new(single::<Score>(&rules[0], misere)),
            None => Box::new(single::<Outcome>(&rules[0], misere)),
        };
        let (definition, watch) = (definition.clone().unbind(), Arc::clone(watch));
        Ok(Self { rules, options, watch, is_compiled, declares_laws, definition, game })
    }

    pub(crate) fn has_chance(&self) -> bool {
        self.rules[0].interpreted.has_chance
    }

    pub(crate) fn engine(&self) -> Box<dyn AnyEngine + '_> {
        self.game.engine(self)
    }

    pub(crate) fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.definition)?;
        self.rules.iter().try_for_each(|rules| rules.traverse(visit))
    }
}

fn single<V: Stakes>(rules: &Arc<Rules>, misere: bool) -> Typed<Single<V>, Arc<Rules>> {
    Typed { game: Misere::when(misere, Single::new(rules)), translator: Arc::clone(rules) }
}

/// Between Python's states and a game's own.
trait Translator<S>: Send + Sync {
    fn state(&self, state: &Bound<'_, PyAny>) -> Result<S, Fault>;

    fn picture(&self, state: &S) -> Option<Either<Picture, String>>;

    fn touches(&self, _state: &S, _mv: &str) -> Option<Vec<PictureCell>> {
        None
    }

    /// The strip of heaps, if a state can be one integer.
    fn heaps(&self) -> Option<Layout<'_, S>> {
        None
    }
}

impl Translator<Key> for Arc<Rules> {
    fn state(&self, state: &Bound<'_, PyAny>) -> Result<Key, Fault> {
        self.asked_key(state)
    }

    fn picture(&self, &state: &Key) -> Option<Either<Picture, String>> {
        Rules::picture(self, state)
    }

    fn touches(&self, &state: &Key, mv: &str) -> Option<Vec<PictureCell>> {
        Rules::touches(self, state, mv)
    }

    fn heaps(&self) -> Option<Layout<'_, Key>> {
        Some(Layout::heaps(
            1,
            |heaps| self.key_of_heap(heaps[0]),
            |&key| self.heap_of(key).into_iter().collect(),
        ))
    }
}

struct SumOf {
    summands: Summands,
    /// Which of them each part is played by.
    order: Vec<usize>,
}

impl Translator<Parts<(usize, Key)>> for SumOf {
    fn state(&self, state: &Bound<'_, PyAny>) -> Result<Parts<(usize, Key)>, Fault> {
        let count = self.order.len();
        let Some(parts) = state.cast::<PyTuple>().ok().filter(|parts| parts.len() == count) else {
            let why = format!(
                "a state of this sum is a tuple of {count} states, and not {}",
                brief(state)
            );
            return Err(refusal_of_input(why).into());
        };
        let part = |(part, &game): (_, &usize)| Ok((game, self.summands.0[game].asked_key(&part)?));
        parts.iter().zip(&self.order).map(part).collect()
    }

    fn picture(&self, parts: &Parts<(usize, Key)>) -> Option<Either<Picture, String>> {
        let pictures = parts
            .iter()
            .map(|&(game, state)| Rules::picture(&self.summands.0[game], state)?.left());
        side_by_side(pictures).map(Either::Left)
    }
}

trait AnyType: Send + Sync {
    fn engine<'m>(&'m self, model: &'m Model) -> Box<dyn AnyEngine + 'm>;
}

struct Typed<G, T> {
    game: Misere<G>,
    translator: T,
}

impl<G: Game + Send, T: Translator<G::State>> AnyType for Typed<G, T> {
    fn engine<'m>(&'m self, model: &'m Model) -> Box<dyn AnyEngine + 'm> {
        let engine = Engine::new(&self.game, &model.options);
        Box::new(TypedEngine { engine, translator: &self.translator, model, table: None })
    }
}

/// An engine, asked about Python states.
pub(crate) trait AnyEngine: Send {
    fn outcome(&mut self, state: &Bound<'_, PyAny>) -> Result<Outcome, Fault>;

    /// `states` is an iterable.
    fn outcomes(&mut self, states: &Bound<'_, PyAny>) -> Result<Vec<Outcome>, Fault>;

    /// `None` if the solver that answers finds no Grundy values.
    fn grundy(&mut self, state: &Bound<'_, PyAny>) -> Result<Option<u64>, Fault>;

    /// Runs a verb. `states`, an iterable, stand in for the text of a position. Call it without
    /// the interpreter.
    fn lend(&mut self, opening: Opening<'_>, states: Option<&Py<PyAny>>) -> Result<(), Failure>;
}

struct TypedEngine<'m, G: Game> {
    engine: Engine<'m, Misere<G>>,
    translator: &'m dyn Translator<G::State>,
    model: &'m Model,
    /// The checksum of the table that the engine answers from, and has tested as far as it was asked.
    table: Option<u32>,
}

impl<G: Game> TypedEngine<'_, G> {
    /// Does work on the states that are `asked` about, without the interpreter if it needs none.
    fn solving<T: Send>(
        &mut self,
        py: Python<'_>,
        asked: &[G::State],
        work: impl FnOnce(&mut Engine<'_, Misere<G>>) -> optiplay::Result<T> + Send,
    ) -> Result<T, Fault> {
        let Self { translator, model, ref mut engine, .. } = *self;
        for state in asked.iter().rev() {
            if !model.declares_laws || !engine.wants_spot_check() {
                break;
            }
            let dialect = PythonDialect { translator, model, wants_heaps: false };
            let (mut game, start) = AnyGame::lent(engine, &dialect, std::slice::from_ref(state))?;
            game.spot_check(start[0])?;
        }
        Ok(if self.model.is_compiled { py.detach(|| work(engine)) } else { work(engine) }?)
    }

    /// Has the engine answer from the question's table, if it has one.
    fn take_up_table(&mut self, opening: &Opening<'_>) -> Result<(), Failure> {
        let table = (opening.table)()?;
        let filing = match &table {
            Some(table) if table.version() == 1 => Filing::ByRepr,
            Some(table) => Filing::Saved { merges_symmetry: table.merges_symmetry() },
            None if opening.uses_table => {
                Filing::Saved { merges_symmetry: self.model.options.symmetry() }
            }
            None => Filing::Unsaved,
        };
        self.model.rules.iter().for_each(|rules| *locked(&rules.filing) = filing);
        if let Some(table) = table.filter(|table| self.table != Some(table.checksum())) {
            let checksum = table.checksum();
            self.engine.answer_from(table.into_solver(self.engine.game())?);
            self.table = Some(checksum);
        }
        Ok(())
    }

    fn states(&self, states: &Bound<'_, PyAny>) -> Result<Vec<G::State>, Fault> {
        const SOME: usize = 1 << 12;
        let (mut read, mut memory) = (Vec::new(), self.model.options.reservation());
        for state in states.try_iter()? {
            read.push(self.translator.state(&state?)?);
            if read.len().is_multiple_of(SOME) {
                memory.grow((2 * SOME * size_of::<G::State>()) as u64)?;
                self.model.options.check_limits()?;
            }
        }
        Ok(read)
    }
}

impl<G: Game> AnyEngine for TypedEngine<'_, G> {
    fn outcome(&mut self, state: &Bound<'_, PyAny>) -> Result<Outcome, Fault> {
        let asked = [self.translator.state(state)?];
        self.solving(state.py(), &asked, |engine| engine.outcome(&asked[0]))
    }

    fn outcomes(&mut self, states: &Bound<'_, PyAny>) -> Result<Vec<Outcome>, Fault> {
        let asked = self.states(states)?;
        self.solving(states.py(), &asked, |engine| {
            let mut outcomes = Vec::new();
            for some in asked.chunks(1 << 12) {
                engine.options().check_limits()?;
                for state in some {
                    outcomes.push(engine.outcome(state)?);
                }
            }
            Ok(outcomes)
        })
    }

    fn grundy(&mut self, state: &Bound<'_, PyAny>) -> Result<Option<u64>, Fault> {
        let asked = [self.translator.state(state)?];
        self.solving(state.py(), &asked, |engine| Ok(engine.verdict(&asked[0])?.grundy()))
    }

    fn lend(&mut self, opening: Opening<'_>, states: Option<&Py<PyAny>>) -> Result<(), Failure> {
        let Self { translator, model, .. } = *self;
        self.take_up_table(&opening)?;
        let states = states.map(|states| Python::attach(|py| self.states(states.bind(py))));
        let states = states.transpose().map_err(|fault| model.watch.stop_for(fault))?;
        let dialect = PythonDialect { translator, model, wants_heaps: opening.wants_heaps };
        let work = || opening.lend(&mut self.engine, &dialect, &states.unwrap_or_default());
        // Taking the interpreter once spares each call of the rules from doing so.
        if model.is_compiled { work() } else { Python::attach(|_| work()) }
    }
}

struct PythonDialect<'m, S> {
    translator: &'m dyn Translator<S>,
    model: &'m Model,
    wants_heaps: bool,
}

impl<S> Dialect<S> for PythonDialect<'_, S> {
    fn start(&self, input: &dyn Input) -> Result<S, InputError> {
        let text = input.text()?;
        Python::attach(|py| {
            let state = self.model.definition.bind(py).call_method1("read_state", (text,));
            state.map_err(Fault::from).and_then(|state| self.translator.state(&state)).map_err(
                |fault| match fault {
                    Fault::Raised(error)
                        if error.is_instance_of::<PyValueError>(py)
                            || error.is_instance_of::<PyTypeError>(py) =>
                    {
                        InputError::new(error.value(py).to_string())
                    }
                    fault => InputError::new(self.model.watch.stop_for(fault).message),
                },
            )
        })
    }

    fn draw(&self, state: &S) -> Option<String> {
        self.translator.picture(state).map(|picture| picture.to_string())
    }

    fn picture(&self, state: &S) -> Option<Picture> {
        self.translator.picture(state)?.left()
    }

    fn touches(&self, state: &S, mv: &str) -> Option<Vec<PictureCell>> {
        self.translator.touches(state, mv)
    }

    fn layout(&self) -> Layout<'_, S> {
        self.translator.heaps().filter(|_| self.wants_heaps).unwrap_or(Layout::Reachable)
    }
}
