//! A game from Python as a guest of the command line's verbs.

use std::cell::{Cell, OnceCell, RefCell};
use std::path::PathBuf;
use std::sync::Arc;

use optiplay::Seat;
use optiplay_cli::host::{Checked, Failure, Guest, MakeGuest, Opening};
use pyo3::prelude::*;

use crate::gather::Limited;
use crate::model::{AnyEngine, Model};
use crate::rules::Audit;
use crate::snapshot::Data;
use crate::watch::Watch;

/// What the verbs need to know of an `optiplay._rules.Definition`.
#[derive(Clone, FromPyObject)]
pub(crate) struct Description {
    name: String,
    words: String,
    scored: bool,
    declares_laws: bool,
    endless_wins: Option<String>,
}

/// Where a guest's engine comes from.
pub(crate) enum Stage<'a> {
    /// A session lends its own, and the states to ask about.
    Kept { model: &'a Model, engine: RefCell<&'a mut dyn AnyEngine>, states: &'a Py<PyAny> },
    /// On the command line, the engine is made for the command and reads its states from text.
    Fresh { definition: Py<PyAny>, watch: Arc<Watch> },
}

impl Stage<'_> {
    fn definition_and_watch(&self) -> (&Py<PyAny>, &Watch) {
        match self {
            Self::Kept { model, .. } => (&model.definition, &model.watch),
            Self::Fresh { definition, watch } => (definition, watch),
        }
    }
}

pub(crate) struct PythonGuest<'a> {
    description: Description,
    stage: Stage<'a>,
    audit: RefCell<Audit>,
    fingerprint: OnceCell<String>,
    /// That of the rules' data, when a fresh engine was made.
    version: Cell<u64>,
}

impl<'a> PythonGuest<'a> {
    pub(crate) fn new(description: Description, stage: Stage<'a>) -> Self {
        let (audit, fingerprint, version) = Default::default();
        Self { description, stage, audit, fingerprint, version }
    }

    fn data_version(&self, py: Python<'_>) -> PyResult<u64> {
        Data::version(&Data::of_each(self.stage.definition_and_watch().0.bind(py))?, py)
    }

    fn open_on(
        &self,
        model: &Model,
        engine: &mut dyn AnyEngine,
        states: Option<&Py<PyAny>>,
        opening: Opening<'_>,
    ) -> Result<(), Failure> {
        let audited = if opening.is_check { &model.rules[..] } else { &[] };
        audited.iter().for_each(|rules| rules.begin_audit());
        let done = engine.lend(opening, states);
        audited.iter().for_each(|rules| rules.finish_audit(&mut self.audit.borrow_mut()));
        model.rules.iter().for_each(|rules| rules.forget_names());
        match (model.watch.refusal(), model.watch.failure()) {
            (Some(limit), _) => Err(limit),
            (None, Some(why)) => Err(optiplay::Error::Rules(why).into()),
            (None, None) => done,
        }
    }
}

impl Guest for PythonGuest<'_> {
    fn name(&self) -> &str {
        &self.description.name
    }

    fn rules_in_words(&self) -> &str {
        &self.description.words
    }

    fn is_scored(&self) -> bool {
        self.description.scored
    }

    fn declares_laws(&self) -> bool {
        self.description.declares_laws
    }

    fn endless_winner(&self) -> Option<Seat> {
        let seat = self.description.endless_wins.as_deref()?;
        Some(if seat == "first" { Seat::First } else { Seat::Second })
    }

    fn fingerprint(&self) -> Result<String, Failure> {
        if let Some(fingerprint) = self.fingerprint.get() {
            return Ok(fingerprint.clone());
        }
        let (definition, watch) = self.stage.definition_and_watch();
        let made = Python::attach(|py| definition.call_method0(py, "fingerprint")?.extract(py));
        let made = made.map_err(|error: PyErr| watch.stop_for(error.into()))?;
        Ok(self.fingerprint.get_or_init(|| made).clone())
    }

    fn files(&self) -> Result<Vec<PathBuf>, Failure> {
        let (_, watch) = self.stage.definition_and_watch();
        let files = Python::attach(|py| {
            py.import("optiplay._files")?.call_method0("files_read")?.extract()
        });
        files.map_err(|error: PyErr| watch.stop_for(error.into()))
    }

    fn open(&self, opening: Opening<'_>) -> Result<(), Failure> {
        match &self.stage {
            Stage::Kept { model, engine, states } => {
                self.open_on(model, *engine.borrow_mut(), Some(states), opening)
            }
            Stage::Fresh { definition, watch } => {
                let model = Python::attach(|py| {
                    self.version.set(self.data_version(py)?);
                    Model::new(definition.bind(py), opening.misere, watch, opening.options)
                });
                let model = model.map_err(|error| watch.stop_for(error.into()))?;
                let _limited = Limited::to(opening.options);
                watch.note_the_deadline(opening.options);
                self.open_on(&model, model.engine().as_mut(), None, opening)
            }
        }
    }

    fn copies(&self) -> MakeGuest {
        let copy = |definition: &Py<PyAny>| Python::attach(|py| definition.clone_ref(py));
        let (description, definition) =
            (self.description.clone(), copy(self.stage.definition_and_watch().0));
        Box::new(move || {
            let stage = Stage::Fresh { definition: copy(&definition), watch: Arc::default() };
            Box::new(PythonGuest::new(description.clone(), stage))
        })
    }

    fn pause(&self, wait: &mut (dyn FnMut() + Send)) -> bool {
        Python::attach(|py| {
            let data = Data::of_each(self.stage.definition_and_watch().0.bind(py));
            let caught_up = data.and_then(|data| Data::catch_up(&data, py));
            py.detach(wait);
            caught_up.and_then(|()| self.data_version(py)).ok() == Some(self.version.get())
        })
    }

    fn amend(&self, checked: &mut Checked) {
        const LAW: &str = "compilation";
        match self.audit.take() {
            Audit { difference: Some((position, detail)), .. } => {
                checked.set_broken(LAW, position, detail)
            }
            Audit { positions: 0, .. } => {}
            Audit { positions, .. } => checked.add_held(LAW, positions),
        }
    }
}
