//! An `optiplay._rules.Definition` as a type of game that can be opened.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, Weak};

use optiplay::erased::OwnedGame;
use optiplay::teach::Description;
use optiplay::{Input, Options, Seat, locked};
use optiplay_questions::records::Checked;
use optiplay_questions::{GameType, Making, Refusal};
use pyo3::gc::{PyTraverseError, PyVisit};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::gather::Limited;
use crate::model::{Asked, Model};
use crate::rules::{Audit, Filing, Rules};
use crate::snapshot::{Data, is_made_of, is_plain};
use crate::watch::Watch;

/// The fields of a definition that are plain data.
#[derive(Clone, FromPyObject)]
struct Fields {
    name: String,
    words: String,
    scored: bool,
    chance: bool,
    jit: bool,
    misere: bool,
    declares_laws: bool,
    endless_wins: Option<String>,
    summands: Option<Vec<usize>>,
}

pub(crate) struct Definition {
    source: Arc<Py<PyAny>>,
    fields: Fields,
    data: Arc<[Data]>,
    watch: Arc<Watch>,
    /// A session holds the interpreter as a question begins and ends, and so calls
    /// [`begin`](Definition::begin) and [`end`](Definition::end) itself.
    has_session: bool,
    seen: Mutex<Seen>,
    /// Those of every game that has been made from it, and is still kept.
    rules: Mutex<Vec<Weak<Rules>>>,
}

/// What must stay the same for earlier work to hold.
#[derive(Default)]
struct Seen {
    /// That of the rules' data.
    version: u64,
    /// The set of the types in the states asked about whose values can pass for plain ones, as a
    /// NumPy integer does. Equal states are one, but rules may treat them differently.
    lookalikes: Option<Py<PyAny>>,
}

impl Definition {
    pub(crate) fn new(
        source: &Bound<'_, PyAny>,
        watch: &Arc<Watch>,
        has_session: bool,
    ) -> PyResult<Self> {
        Ok(Self {
            source: Arc::new(source.clone().unbind()),
            fields: source.extract()?,
            data: Data::of_each(source)?.into(),
            watch: Arc::clone(watch),
            has_session,
            seen: Mutex::default(),
            rules: Mutex::default(),
        })
    }

    /// Whether the solvers can do without the interpreter.
    pub(crate) fn is_compiled(&self) -> bool {
        self.fields.jit
    }

    /// A number that changes whenever the data of the rules have.
    pub(crate) fn version(&self, py: Python<'_>) -> PyResult<u64> {
        Data::version(&self.data, py)
    }

    /// Call it before a question. Returns whether earlier work is void.
    pub(crate) fn begin(&self, py: Python<'_>, asked: Option<&Asked>) -> PyResult<bool> {
        let version = self.version(py)?;
        let lookalikes = asked.map(|asked| self.note_states(py, asked)).transpose()?.flatten();
        let copy = lookalikes.as_ref().map(|it| it.clone_ref(py));
        let before =
            std::mem::replace(&mut *locked(&self.seen), Seen { version, lookalikes: copy });
        let are_alike = match (&lookalikes, &before.lookalikes) {
            (Some(now), Some(before)) => now.bind(py).eq(before)?,
            (now, before) => now.is_none() && before.is_none(),
        };
        Ok(version != before.version || !are_alike)
    }

    /// Holds the rules to the limits of a question, for as long as the result lives.
    pub(crate) fn hold_to(&self, options: &Options) -> Option<Limited> {
        self.fields.chance.then(|| Limited::to(options))
    }

    /// Call it after a question.
    pub(crate) fn end(&self, py: Python<'_>) -> PyResult<()> {
        if self.watch.has_leftovers.load(Relaxed) {
            self.watch.has_leftovers.store(false, Relaxed);
            self.for_each_rules(Rules::end_question);
        }
        // Compiled rules change no data.
        if self.is_compiled() { Ok(()) } else { Data::catch_up(&self.data, py) }
    }

    /// Has the data that the states lead to watched, and returns their [`Seen::lookalikes`].
    fn note_states(&self, py: Python<'_>, asked: &Asked) -> PyResult<Option<Py<PyAny>>> {
        let is_unusual = |state: &Bound<'_, PyAny>| !is_made_of(state, is_plain);
        let unusual: Vec<_> = match asked {
            Asked::One(state) => {
                Some(state.bind(py).clone()).into_iter().filter(is_unusual).collect()
            }
            Asked::Many(states) => {
                states.bind(py).cast::<PyTuple>().into_iter().flatten().filter(is_unusual).collect()
            }
        };
        if unusual.is_empty() {
            return Ok(None);
        }
        Ok(self.source.call_method1(py, intern!(py, "note_states"), (unusual,))?.extract(py)?)
    }

    /// The list is out of its lock meanwhile, as `work` may run Python code.
    fn for_each_rules(&self, mut work: impl FnMut(&Rules)) {
        let all = std::mem::take(&mut *locked(&self.rules));
        all.iter().filter_map(Weak::upgrade).for_each(|rules| work(&rules));
        *locked(&self.rules) = all;
    }

    fn attempt<T>(&self, work: impl FnOnce(Python<'_>) -> PyResult<T>) -> Result<T, Refusal> {
        Python::attach(work).map_err(|error| self.watch.stop_for(error.into()).into())
    }

    /// Call it only while no question is at work.
    pub(crate) fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(self.source.as_ref())?;
        visit.call(&locked(&self.seen).lookalikes)?;
        self.data.iter().try_for_each(|data| data.traverse(visit))?;
        locked(&self.rules).iter().filter_map(Weak::upgrade).try_for_each(|it| it.traverse(visit))
    }
}

impl GameType for Definition {
    fn name(&self) -> &str {
        &self.fields.name
    }

    fn is_scored(&self) -> bool {
        self.fields.scored
    }

    fn needs_spot_check(&self) -> bool {
        self.fields.declares_laws
    }

    fn make(
        &self,
        _: &dyn Input,
        making: &Making<'_>,
    ) -> Result<(OwnedGame, Description), Refusal> {
        let Fields { name, words, misere, endless_wins, summands, .. } = self.fields.clone();
        let mut options = making.options.clone();
        if !self.is_compiled() {
            // One thread means the caller's, which holds the interpreter.
            options = options.with_threads(1).with_slow_rules();
        }
        let table = (making.table)()?;
        let filing = match &table {
            Some(table) if table.version() == 1 => Filing::ByRepr,
            Some(table) => Filing::Saved { merges_symmetry: table.merges_symmetry() },
            None if making.uses_table => Filing::Saved { merges_symmetry: options.symmetry() },
            None => Filing::Unsaved,
        };
        let rules = self.attempt(|py| {
            let sources = self.source.bind(py).getattr("rules")?.try_iter()?;
            let rules =
                sources.map(|it| Rules::new(&it?, &self.watch, &options, filing).map(Arc::new));
            rules.collect::<PyResult<Vec<_>>>()
        })?;
        locked(&self.rules).retain(|rules| rules.strong_count() > 0);
        locked(&self.rules).extend(rules.iter().map(Arc::downgrade));

        let misere = misere != making.misere;
        let model = Model { definition: &self.source, rules, options, misere, table, making };
        let endless_winner =
            endless_wins.map(|it| if it == "first" { Seat::First } else { Seat::Second });
        Ok((
            model.erase(summands)?,
            Description { name, title: None, rules: words, endless_winner },
        ))
    }

    fn copy(&self) -> Arc<dyn GameType> {
        Arc::new(Self {
            source: Arc::clone(&self.source),
            fields: self.fields.clone(),
            data: Arc::clone(&self.data),
            watch: Arc::default(),
            has_session: false,
            seen: Mutex::default(),
            rules: Mutex::default(),
        })
    }

    fn fingerprint(&self) -> Result<Option<String>, Refusal> {
        self.attempt(|py| self.source.call_method0(py, "fingerprint")?.extract(py))
    }

    fn files(&self) -> Result<Vec<PathBuf>, Refusal> {
        self.attempt(|py| py.import("optiplay._files")?.call_method0("files_read")?.extract())
    }

    fn attend(
        &self,
        options: &Options,
        question: &mut dyn FnMut(bool) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        if self.has_session {
            return question(false);
        }
        let has_changed = self.attempt(|py| self.begin(py, None))?;
        let _limited = self.hold_to(options);
        // Taking the interpreter once spares each call of the rules from doing so.
        let done = match self.is_compiled() {
            true => question(has_changed),
            false => Python::attach(|_| question(has_changed)),
        };
        self.attempt(|py| self.end(py)).and(done)
    }

    fn take_obstacle(&self) -> Option<Refusal> {
        self.watch.take_obstacle()
    }

    fn audit(
        &self,
        check: &mut dyn FnMut() -> Result<Checked, Refusal>,
    ) -> Result<Checked, Refusal> {
        const LAW: &str = "compilation";
        self.for_each_rules(Rules::begin_audit);
        let checked = check();
        let mut audit = Audit::default();
        self.for_each_rules(|rules| rules.finish_audit(&mut audit));
        let mut checked = checked?;
        match audit {
            Audit { difference: Some((position, detail)), .. } => {
                checked.set_broken(LAW, position, detail)
            }
            Audit { positions: 0, .. } => {}
            Audit { positions, .. } => checked.add_held(LAW, positions),
        }
        Ok(checked)
    }
}
