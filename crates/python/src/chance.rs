//! `optiplay.Chance`. To the engine such a move leads to a state of its own, a chance node.

use std::sync::{Arc, Mutex};

use indexmap::IndexSet;
use optiplay::{Fraction, Options, Reservation, locked};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::gather::gather;
use crate::interpreted::Interpreted;
use crate::key::Key;
use crate::numbers::{Amount, exactly};
use crate::refusal::brief;
use crate::rules::{Move, name_of, text_of};
use crate::watch::Fault;

/// A move whose result is drawn at random. It needs `chance=True`.
///
/// `results` are pairs of a weight, and a state or a `Step`. A weight is an integer, a `Fraction`
/// or a float, and a result of weight 0 is left out.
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

    /// Each of the `results` is equally likely.
    #[staticmethod]
    #[pyo3(signature = (results, name = None))]
    fn uniform(results: &Bound<'_, PyAny>, name: Option<Py<PyAny>>) -> PyResult<Self> {
        let (each, _) = gather(results)?;
        let results = PyTuple::new(results.py(), each.iter().map(|result| (1, result)))?;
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
    /// Those of a weight above 0. The weights are whole.
    pub(crate) draws: Vec<(Fraction, Move)>,
    /// Compiled rules have no names, so with them a node is told from others without.
    labels: Option<Arc<Labels>>,
}

/// The name of a `Chance`, and those of its draws.
#[derive(Default, PartialEq, Eq, Hash)]
pub(crate) struct Labels {
    pub(crate) name: Option<String>,
    pub(crate) draws: Vec<Option<String>>,
}

pub(crate) struct ChanceNodes {
    is_compiled: bool,
    known: Mutex<Known>,
}

struct Known {
    nodes: IndexSet<Arc<ChanceNode>, FxBuildHasher>,
    /// With compiled rules: the labels of the nodes that the interpreter has met too.
    labels: FxHashMap<Key, Arc<Labels>>,
    memory: Reservation,
}

impl ChanceNodes {
    pub(crate) fn new(is_compiled: bool, options: &Options) -> Self {
        let memory = options.reservation();
        let known = Known { nodes: IndexSet::default(), labels: FxHashMap::default(), memory };
        Self { is_compiled, known: Mutex::new(known) }
    }

    /// The chance node that a key stands for, if it stands for one.
    #[inline(always)]
    pub(crate) fn get(&self, key: Key) -> Option<Arc<ChanceNode>> {
        key.chance_node_number().map(|number| Arc::clone(&locked(&self.known).nodes[number]))
    }

    pub(crate) fn weight(&self, key: Key, mv: &Move) -> Option<Fraction> {
        Some(
            locked(&self.known).nodes[key.chance_node_number()?].draws[mv.number as usize]
                .0
                .clone(),
        )
    }

    /// `None` until the interpreter has met the node.
    pub(crate) fn labels(&self, key: Key) -> Option<Arc<Labels>> {
        let known = locked(&self.known);
        let own = known.nodes[key.chance_node_number()?].labels.as_ref();
        own.or(known.labels.get(&key)).cloned()
    }

    /// The key of the node with these moves and weights, none of which is 0.
    pub(crate) fn key(
        &self,
        from: Key,
        moves: Vec<Move>,
        mut weights: Vec<Fraction>,
        labels: Option<Labels>,
    ) -> optiplay::Result<Key> {
        Fraction::make_whole(&mut weights);
        let names = labels.iter().flat_map(|it| it.draws.iter().chain([&it.name]));
        let label_bytes: usize =
            names.map(|name| 24 + name.as_ref().map_or(0, |it| it.len() + 16)).sum();
        let digits: u64 = weights.iter().map(Fraction::heap_bytes).sum();
        let labels = labels.map(Arc::new);
        let draws = Vec::from_iter(weights.into_iter().zip(moves));
        let bytes = (240 + size_of_val(&draws[..]) + label_bytes) as u64 + digits;
        let node = ChanceNode { from, draws, labels: labels.clone().filter(|_| !self.is_compiled) };

        let known = &mut *locked(&self.known);
        let number = match known.nodes.get_index_of(&node) {
            Some(number) => number,
            None => known.memory.grow(bytes).map(|()| known.nodes.insert_full(Arc::new(node)).0)?,
        };
        let key = Key::of_chance_node(number);
        if let Some(labels) =
            labels.filter(|_| self.is_compiled && !known.labels.contains_key(&key))
        {
            known.memory.grow(100 + label_bytes as u64)?;
            known.labels.insert(key, labels);
        }
        Ok(key)
    }
}

/// `owner` says whose weight it is, for an error.
pub(crate) fn read_weight(
    given: &Bound<'_, PyAny>,
    owner: impl Fn() -> String,
) -> PyResult<Fraction> {
    let why = || {
        format!(
            "{} has the weight {}; a weight is a finite number of at least 0",
            owner(),
            brief(given)
        )
    };
    match exactly(given) {
        Some(Some(weight)) if weight >= Fraction::ZERO => Ok(weight),
        Some(_) => Err(PyValueError::new_err(why())),
        None => Err(PyTypeError::new_err(why())),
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
        let mut memory = self.options.reserve((results.len() * 100) as u64)?;
        let mut moves = Vec::new();
        let mut weights = Vec::new();
        let mut labels = Labels::default();
        for pair in results {
            let Ok([weight, result]) = pair.extract::<[Bound<'_, PyAny>; 2]>() else {
                let why = format!(
                    "{} holds {}, which is no pair of a weight and a state",
                    subject(),
                    brief(&pair)
                );
                return Err(PyTypeError::new_err(why).into());
            };
            let weight = read_weight(&weight, subject)?;
            if weight == Fraction::ZERO {
                continue;
            }
            let name = name_of(&result)?;
            memory.grow(name.as_ref().map_or(0, String::len) as u64 + weight.heap_bytes())?;
            moves.push(self.read_result(from, moves.len() as u32, &result, again)?);
            weights.push(weight);
            labels.draws.push(name);
        }
        if moves.is_empty() {
            return Err(PyValueError::new_err(format!(
                "{} has only results of weight 0",
                subject()
            ))
            .into());
        }
        drop(memory);
        labels.name =
            name.or(chance.name.as_ref()).map(|name| text_of(name.bind(py))).transpose()?;
        let next = self.chance_nodes.key(from, moves, weights, Some(labels))?;
        Ok(Move::new(next, Amount::default(), number, true))
    }
}
