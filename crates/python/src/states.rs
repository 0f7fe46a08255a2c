//! From Python states to keys and back. Equal values get one key, and no others do.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use optiplay::{Options, Reservation, locked};
use pyo3::exceptions::PyTypeError;
use pyo3::gc::{PyTraverseError, PyVisit};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyDict, PyInt, PyList, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, intern};
use rustc_hash::FxHashMap;

use crate::chance::Chance;
use crate::key::{Key, NumberKeys, Numbers};
use crate::refusal::brief;
use crate::step::Step;
use crate::watch::Fault;

/// Plain integers and their tuples are kept as numbers alone, and made again when they are needed.
/// Any other state is kept as it was first given.
pub(crate) struct States {
    pub(crate) numbers: NumberKeys,
    /// From each kept object to its place in `objects`.
    places: Py<PyDict>,
    objects: Py<PyList>,
    /// Some objects equal plain numbers, as `(3, True)` and a named tuple do. They take those
    /// numbers' key, but the rules must still get the object.
    lookalikes: Mutex<Lookalikes>,
    has_lookalikes: AtomicBool,
    memory: Mutex<Reservation>,
}

#[derive(Default)]
struct Lookalikes {
    /// The key of each object in `objects`, as far as any differs from its place.
    keys: Vec<Key>,
    places: FxHashMap<Key, usize>,
}

impl States {
    pub(crate) fn new(py: Python<'_>, options: &Options) -> Self {
        Self {
            numbers: NumberKeys::new(options),
            places: PyDict::new(py).unbind(),
            objects: PyList::empty(py).unbind(),
            lookalikes: Mutex::default(),
            has_lookalikes: AtomicBool::new(false),
            memory: Mutex::new(options.reservation()),
        }
    }

    #[inline(always)]
    pub(crate) fn key(&self, state: &Bound<'_, PyAny>) -> Result<Key, Fault> {
        if let Some(number) = plain_integer(state.as_borrowed()) {
            return Ok(self.numbers.key(false, &[number])?);
        }
        self.key_of_compound(state)
    }

    fn key_of_compound(&self, state: &Bound<'_, PyAny>) -> Result<Key, Fault> {
        if let Ok(tuple) = state.cast_exact::<PyTuple>() {
            let mut numbers = Numbers::default();
            let mut add = |item| plain_integer(item).map(|word| numbers.words.push(word)).is_some();
            if tuple.iter_borrowed().all(&mut add) {
                return Ok(self.numbers.key(true, &numbers.words)?);
            }
        }
        match self.places.bind(state.py()).get_item(state) {
            Ok(Some(place)) => Ok(self.key_at(place.extract()?)),
            Ok(None) => self.keep(state),
            Err(error) => Err(explained(state, error).into()),
        }
    }

    /// The key of a state that a question names. The rules get it in this very form.
    pub(crate) fn asked_key(&self, state: &Bound<'_, PyAny>) -> Result<Key, Fault> {
        let key = self.key(state)?;
        if let Some(place) = key.object_number() {
            self.objects.bind(state.py()).set_item(place, state)?;
        } else if self.has_lookalikes.load(Relaxed) {
            let kept = self.places.bind(state.py()).get_item(state)?;
            if let Some(place) = kept.map(|place| place.extract()).transpose()? {
                self.objects.bind(state.py()).set_item(place, state)?;
            }
        }
        Ok(key)
    }

    fn key_at(&self, place: usize) -> Key {
        let lookalike = || locked(&self.lookalikes).keys.get(place).copied();
        self.has_lookalikes.load(Relaxed).then(lookalike).flatten().unwrap_or(Key::of_object(place))
    }

    fn keep(&self, state: &Bound<'_, PyAny>) -> Result<Key, Fault> {
        /// Its entries in the dictionary and the list, with room to grow, and its place as an
        /// object.
        const ENTRY_BYTES: usize = 120;
        if state.is_instance_of::<Step>() || state.is_instance_of::<Chance>() {
            let why = format!("{} is a move, and stands where a state belongs", brief(state));
            return Err(PyTypeError::new_err(why).into());
        }
        let py = state.py();
        let numbers = equal_numbers(state);
        let bytes = ENTRY_BYTES + footprint(state)? + if numbers.is_some() { 48 } else { 0 };
        locked(&self.memory).grow(bytes as u64)?;
        let key = numbers.map(|it| self.numbers.key(it.is_tuple, &it.words)).transpose()?;

        let place = self.objects.bind(py).len();
        self.objects.bind(py).append(state)?;
        self.places.bind(py).set_item(state, place)?;
        let Some(key) = key else { return Ok(Key::of_object(place)) };
        let mut lookalikes = locked(&self.lookalikes);
        let known = lookalikes.keys.len();
        lookalikes.keys.extend((known..place).map(Key::of_object).chain([key]));
        lookalikes.places.insert(key, place);
        self.has_lookalikes.store(true, Relaxed);
        Ok(key)
    }

    pub(crate) fn state<'py>(&self, py: Python<'py>, key: Key) -> PyResult<Bound<'py, PyAny>> {
        let lookalike = || locked(&self.lookalikes).places.get(&key).copied();
        let kept =
            key.object_number().or_else(|| self.has_lookalikes.load(Relaxed).then(lookalike)?);
        if let Some(place) = kept {
            return self.objects.bind(py).get_item(place);
        }
        let mut numbers = Numbers::default();
        self.numbers.read(key, &mut numbers);
        to_python(py, &numbers)
    }

    pub(crate) fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.places).and_then(|()| visit.call(&self.objects))
    }
}

#[inline(always)]
fn plain_integer(value: Borrowed<'_, '_, PyAny>) -> Option<i64> {
    if value.is_exact_instance_of::<PyInt>() { value.extract().ok() } else { None }
}

pub(crate) fn to_python<'py>(py: Python<'py>, numbers: &Numbers) -> PyResult<Bound<'py, PyAny>> {
    if numbers.is_tuple {
        PyTuple::new(py, &numbers.words).map(Bound::into_any)
    } else {
        numbers.words[0].into_bound_py_any(py)
    }
}

/// The plain integer or tuple that an object equals, if there is one.
fn equal_numbers(state: &Bound<'_, PyAny>) -> Option<Numbers> {
    let py = state.py();
    let truncated = |value: Bound<'_, PyAny>| {
        let real = || value.getattr_opt(intern!(py, "real")).ok()?;
        let whole = || py.get_type::<PyInt>().call1((real()?,)).ok()?.extract().ok();
        if value.is_instance_of::<PyInt>() { value.extract::<i64>().ok() } else { whole() }
    };
    let numbers = match state.cast::<PyTuple>() {
        Ok(tuple) => {
            Numbers { is_tuple: true, words: tuple.iter().map(truncated).collect::<Option<_>>()? }
        }
        Err(_) => {
            Numbers { is_tuple: false, words: [truncated(state.clone())?].into_iter().collect() }
        }
    };
    state.eq(to_python(py, &numbers).ok()?).ok()?.then_some(numbers)
}

/// About how many bytes an object keeps alive. A part is shared out among those who refer to it,
/// and one that many share, such as a class, counts for nothing.
pub(crate) fn footprint<'py>(object: &Bound<'py, PyAny>) -> PyResult<usize> {
    static SIZE_OF: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    static REFERENTS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    const MANY_OWNERS: usize = 16;
    let py = object.py();
    let mut bytes = 0;
    let mut waiting = vec![(object.clone(), 1)];
    while let Some((object, owners)) = waiting.pop() {
        // `borrowed` of a part's references are this function's own.
        let mut visit = |part: Bound<'py, PyAny>, borrowed: usize| {
            let owners = owners * reference_count(&part).saturating_sub(borrowed).max(1);
            waiting.extend((owners < MANY_OWNERS).then_some((part, owners)));
        };
        let own = if let Ok(tuple) = object.cast_exact::<PyTuple>() {
            tuple.iter().for_each(|item| visit(item, 1));
            48 + 8 * tuple.len()
        } else if plain_integer(object.as_borrowed()).is_some() {
            32
        } else {
            if !object.is_instance_of::<PyString>() && !object.is_instance_of::<PyBytes>() {
                let referents = REFERENTS.import(py, "gc", "get_referents")?.call1((&object,))?;
                referents.cast::<PyList>()?.iter().for_each(|part| visit(part, 2));
            }
            SIZE_OF.import(py, "sys", "getsizeof")?.call1((&object,))?.extract::<usize>()? + 8
        };
        bytes += own / owners;
    }
    Ok(bytes)
}

/// `sys.getrefcount` would add references of its own, as many as the way of calling it makes.
#[allow(unsafe_code)]
fn reference_count(object: &Bound<'_, PyAny>) -> usize {
    // SAFETY: A `Bound` keeps its object alive, and proves that this thread holds the interpreter.
    unsafe { pyo3::ffi::Py_REFCNT(object.as_ptr()) as usize }
}

/// Python's own message for an unhashable value names only a type.
fn explained(state: &Bound<'_, PyAny>, error: PyErr) -> PyErr {
    let is_unhashable = error.is_instance_of::<PyTypeError>(state.py()) && state.hash().is_err();
    if !is_unhashable {
        return error;
    }
    let explained = PyTypeError::new_err(format!(
        "the state {} is not hashable; use a tuple for a list, and a frozenset for a set",
        brief(state)
    ));
    explained.set_cause(state.py(), Some(error));
    explained
}
