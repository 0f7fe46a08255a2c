//! `optiplay.Chance`. To the engine such a move leads to a state of its own, a chance node.

use std::sync::{Arc, Mutex};

use indexmap::IndexSet;
use optiplay::{Options, Reservation, locked};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use rustc_hash::FxBuildHasher;

use crate::gather::gather;
use crate::interpreted::Interpreted;
use crate::key::Key;
use crate::refusal::brief;
use crate::rules::{Move, name_of, text_of};
use crate::watch::Fault;

/// A move whose result is drawn at random. It needs `chance=True`.
///
/// `results` are pairs of a weight, which is a positive integer, and a state or a `Step`.
#[pyclass(frozen, generic, module = "optiplay")]
pub(crate) struct Chance {
    #[pyo3(get)]
    pub(crate) results: Py<PyTuple>,
    #[pyo3(get)]
    pub(crate) name: Option<Py<PyAny>>,
}

#[pymethods]
impl Chance {
    #[new]
    #[pyo3(signature = (results, name = None))]
    fn new(results: &Bound<'_, PyAny>, name: Option<Py<PyAny>>) -> PyResult<Self> {
        let (results, _) = gather(results)?;
        Ok(Self { results: results.unbind(), name })
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (&self.results, &self.name).into_pyobject(py)
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        self.__getnewargs__(py)?.eq(other.__getnewargs__(py)?)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.__getnewargs__(py)?.hash()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let name = self.name.as_ref().map(|name| name.bind(py).repr()).transpose()?;
        let name = name.map(|name| format!(", name={name}")).unwrap_or_default();
        Ok(format!("Chance({}{name})", self.results.bind(py).to_list().repr()?))
    }
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct ChanceNode {
    pub(crate) from: Key,
    pub(crate) name: Option<String>,
    pub(crate) draws: Vec<Draw>,
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Draw {
    pub(crate) weight: u64,
    pub(crate) mv: Move,
    pub(crate) name: Option<String>,
}

pub(crate) struct ChanceNodes(Mutex<(IndexSet<Arc<ChanceNode>, FxBuildHasher>, Reservation)>);

impl ChanceNodes {
    pub(crate) fn new(options: &Options) -> Self {
        Self(Mutex::new((IndexSet::default(), options.reservation())))
    }

    /// The chance node that a key stands for, if it stands for one.
    #[inline(always)]
    pub(crate) fn get(&self, key: Key) -> Option<Arc<ChanceNode>> {
        key.chance_node_number().map(|number| Arc::clone(&locked(&self.0).0[number]))
    }

    fn key(&self, node: ChanceNode) -> optiplay::Result<Key> {
        let (chance_nodes, memory) = &mut *locked(&self.0);
        if let Some(number) = chance_nodes.get_index_of(&node) {
            return Ok(Key::of_chance_node(number));
        }
        let names = node.draws.iter().map(|draw| &draw.name).chain([&node.name]).flatten();
        let names: usize = names.map(|name| name.capacity() + 24).sum();
        memory.grow((160 + size_of_val(&node.draws[..]) + names) as u64)?;
        Ok(Key::of_chance_node(chance_nodes.insert_full(Arc::new(node)).0))
    }
}

impl Interpreted {
    /// The move to the chance node of a `Chance` that `moves` gave at the state `from`. With
    /// `again`, the same player moves after every result. A step that leads to it may give it its
    /// `name`.
    pub(crate) fn read_chance(
        &self,
        py: Python<'_>,
        from: Key,
        number: u32,
        chance: &Chance,
        again: bool,
        name: Option<&Py<PyAny>>,
    ) -> Result<Move, Fault> {
        let subject = || format!("a Chance at the state {}", self.name(py, from));
        let results = chance.results.bind(py);
        if !self.has_chance || results.is_empty() {
            let fault =
                if self.has_chance { "has no results" } else { "needs a game with chance=True" };
            return Err(PyValueError::new_err(format!("{} {fault}", subject())).into());
        }
        let mut memory = self.options.reserve((results.len() * size_of::<Draw>()) as u64)?;
        let mut draws = Vec::with_capacity(results.len());
        for (pair, place) in results.iter().zip(0..) {
            let Ok([weight, result]) = pair.extract::<[Bound<'_, PyAny>; 2]>() else {
                let why = format!(
                    "{} holds {}, which is no pair of a weight and a state",
                    subject(),
                    brief(&pair)
                );
                return Err(PyTypeError::new_err(why).into());
            };
            let bad = || {
                format!(
                    "{} has the weight {}; a weight is an integer from 1 to 2**64 - 1",
                    subject(),
                    brief(&weight)
                )
            };
            let weight = match weight.extract::<u64>() {
                Err(error) if error.is_instance_of::<PyTypeError>(py) => {
                    Err(PyTypeError::new_err(bad()))
                }
                Ok(0) | Err(_) => Err(PyValueError::new_err(bad())),
                weight => weight,
            }?;
            let name = name_of(&result)?;
            memory.grow(name.as_ref().map_or(0, String::len) as u64)?;
            draws.push(Draw { weight, mv: self.read_result(from, place, &result, again)?, name });
        }
        drop(memory);
        let name = name.or(chance.name.as_ref()).map(|name| text_of(name.bind(py))).transpose()?;
        Ok(Move {
            next: self.chance_nodes.key(ChanceNode { from, name, draws })?,
            gain: 0,
            number,
            again: true,
        })
    }
}
