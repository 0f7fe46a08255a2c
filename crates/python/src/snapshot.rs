//! What the data of some rules were when their last question ended. `optiplay._reach` decides what
//! belongs here. Comparing is native, because it comes before every question.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::gc::{PyTraverseError, PyVisit};
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};

/// How a holder is read. Each way gives any number of values.
#[derive(Clone, Copy, PartialEq)]
#[pyclass(eq, frozen, from_py_object, module = "optiplay._engine", rename_all = "UPPERCASE")]
pub(crate) enum Reading {
    /// The value of a mapping under the key, if there is one.
    Entry,
    /// The attribute that the key names, if there is one.
    Attribute,
    /// All that a container holds: in a dictionary, keys and values by turns.
    Items,
    /// The length.
    Size,
    /// The items of what the key, a function, makes of the holder.
    Call,
}

struct Place {
    reading: Reading,
    holder: Py<PyAny>,
    key: Py<PyAny>,
    values: Vec<Py<PyAny>>,
}

impl Place {
    /// Whether `test` holds for each value that is there now.
    #[inline(always)]
    fn all<'py>(
        &self,
        py: Python<'py>,
        mut test: impl FnMut(Bound<'py, PyAny>) -> bool,
    ) -> PyResult<bool> {
        let holder = self.holder.bind(py);
        let key = self.key.bind(py);
        let items = match (self.reading, holder.cast::<PyDict>()) {
            (Reading::Entry, Ok(dict)) => return Ok(dict.get_item(key)?.is_none_or(test)),
            (Reading::Entry, _) => return Ok(holder.get_item(key).ok().is_none_or(test)),
            (Reading::Attribute, _) => {
                return Ok(holder.getattr(key.cast::<PyString>()?).ok().is_none_or(test));
            }
            (Reading::Size, _) => return Ok(test(holder.len()?.into_pyobject(py)?.into_any())),
            (Reading::Items, Ok(dict)) => {
                return Ok(dict.iter().all(|(key, value)| test(key) && test(value)));
            }
            (Reading::Items, _) => holder.clone(),
            (Reading::Call, _) => key.call1((holder,))?,
        };
        if let Ok(list) = items.cast::<PyList>() {
            return Ok(list.iter().all(test));
        }
        if let Ok(tuple) = items.cast::<PyTuple>() {
            return Ok(tuple.iter().all(test));
        }
        for item in items.try_iter()? {
            if !test(item?) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn is_unchanged(&self, py: Python<'_>) -> PyResult<bool> {
        let mut old = self.values.iter();
        let all_same =
            self.all(py, |new| old.next().is_some_and(|old| is_same(old.bind(py), &new)));
        Ok(all_same? && old.next().is_none())
    }

    /// Notes the values that are there now. Adds to `found` those that are new and can hold more.
    /// Returns the old ones.
    fn read(&mut self, found: &Bound<'_, PyList>) -> PyResult<Vec<Py<PyAny>>> {
        let mut values = Vec::new();
        self.all(found.py(), |value| {
            values.push(value.unbind());
            true
        })?;
        for (at, value) in values.iter().enumerate() {
            let is_new = self.values.get(at).is_none_or(|old| !old.is(value));
            if is_new && !is_made_of(value.bind(found.py()), is_atom) {
                found.append(value)?;
            }
        }
        Ok(std::mem::replace(&mut self.values, values))
    }
}

#[inline(always)]
fn is_same(old: &Bound<'_, PyAny>, new: &Bound<'_, PyAny>) -> bool {
    old.is(new)
        || (is_atom(old) && old.get_type().is(new.get_type()) && old.eq(new).unwrap_or(false))
}

/// An integer, a text or `None`. No value of these types equals one of another of them.
pub(crate) fn is_plain(value: &Bound<'_, PyAny>) -> bool {
    value.is_exact_instance_of::<PyInt>()
        || value.is_exact_instance_of::<PyString>()
        || value.is_exact_instance_of::<PyBytes>()
        || value.is_none()
}

fn is_atom(value: &Bound<'_, PyAny>) -> bool {
    is_plain(value) || value.is_instance_of::<PyBool>() || value.is_exact_instance_of::<PyFloat>()
}

/// Whether the value is such a leaf, or a few levels of tuples of them.
pub(crate) fn is_made_of(value: &Bound<'_, PyAny>, is_leaf: fn(&Bound<'_, PyAny>) -> bool) -> bool {
    fn within(
        levels: u8,
        value: &Bound<'_, PyAny>,
        is_leaf: fn(&Bound<'_, PyAny>) -> bool,
    ) -> bool {
        match value.cast_exact::<PyTuple>() {
            Ok(tuple) => levels > 0 && tuple.iter().all(|it| within(levels - 1, &it, is_leaf)),
            Err(_) => is_leaf(value),
        }
    }
    within(4, value, is_leaf)
}

#[pyclass(frozen, module = "optiplay._engine")]
#[derive(Default)]
pub(crate) struct Snapshot {
    places: Mutex<Vec<Place>>,
    /// It is not while it is being taken, nor if that was interrupted.
    is_whole: AtomicBool,
    /// What was solved under another number is void.
    version: AtomicU64,
}

type Contents = Vec<(Py<PyAny>, Py<PyAny>, Vec<Py<PyAny>>)>;

#[pymethods]
impl Snapshot {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// Adds a place. Returns those of its values that can hold more.
    #[pyo3(signature = (reading, holder, key = None))]
    fn watch<'py>(
        &self,
        reading: Reading,
        holder: Bound<'py, PyAny>,
        key: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyList>> {
        let py = holder.py();
        let found = PyList::empty(holder.py());
        let key = key.unwrap_or_else(|| py.None());
        let mut place = Place { reading, holder: holder.unbind(), key, values: Vec::new() };
        place.read(&found)?;
        self.places(py).push(place);
        Ok(found)
    }

    /// Takes up what has changed. Returns the new values that can hold more, or `None` if an
    /// object has other attributes than it had.
    fn refresh<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyList>>> {
        // Dropping a value may run Python code, which must not happen under the lock.
        let found = PyList::empty(py);
        let mut old = Vec::new();
        let mut places = self.places(py);
        for place in places.iter_mut() {
            match place.is_unchanged(py)? {
                true => {}
                false if place.reading == Reading::Size => return Ok(None),
                false => old.push(place.read(&found)?),
            }
        }
        Ok(Some(found))
    }

    /// The holder, the key and the values of each place.
    fn contents(&self, py: Python<'_>) -> Contents {
        let copy = |it: &Py<PyAny>| it.clone_ref(py);
        let copy_all =
            |it: &Place| (copy(&it.holder), copy(&it.key), it.values.iter().map(copy).collect());
        self.places(py).iter().map(copy_all).collect()
    }

    fn clear(&self, py: Python<'_>) {
        let _old = std::mem::take(&mut *self.places(py));
    }

    fn set_whole(&self, is_whole: bool) {
        self.is_whole.store(is_whole, Relaxed);
    }

    fn next_version(&self) {
        self.version.fetch_add(1, Relaxed);
    }

    fn __len__(&self, py: Python<'_>) -> usize {
        self.places(py).len()
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        let Ok(places) = self.places.try_lock() else { return Ok(()) };
        let held = places.iter().flat_map(|it| it.values.iter().chain([&it.holder, &it.key]));
        held.into_iter().try_for_each(|it| visit.call(it))
    }

    fn __clear__(&self, py: Python<'_>) {
        self.clear(py);
    }
}

impl Snapshot {
    fn places(&self, py: Python<'_>) -> MutexGuard<'_, Vec<Place>> {
        self.places.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }

    fn is_unchanged(&self, py: Python<'_>) -> PyResult<bool> {
        for place in self.places(py).iter() {
            if !place.is_unchanged(py)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// An `optiplay._data.Data`, and its snapshot.
pub(crate) struct Data {
    pub(crate) source: Py<PyAny>,
    snapshot: Py<Snapshot>,
}

impl Data {
    /// Those of each game of an `optiplay._rules.Definition`.
    pub(crate) fn of_each(definition: &Bound<'_, PyAny>) -> PyResult<Vec<Self>> {
        let of_rules = |rules: PyResult<Bound<'_, PyAny>>| {
            let source = rules?.getattr("data")?;
            Ok(Self { snapshot: source.getattr("snapshot")?.extract()?, source: source.unbind() })
        };
        definition.getattr("rules")?.try_iter()?.map(of_rules).collect()
    }

    /// Call it before a question. The number that it returns changes whenever any of the data have.
    pub(crate) fn version(all: &[Self], py: Python<'_>) -> PyResult<u64> {
        all.iter().try_fold(0, |sum, Self { source, snapshot }| {
            let snapshot = snapshot.get();
            if !snapshot.is_whole.load(Relaxed) || !snapshot.is_unchanged(py)? {
                source.call_method0(py, "start_afresh")?;
            }
            Ok(sum + snapshot.version.load(Relaxed))
        })
    }

    /// Call it after one. What has changed meanwhile is the rules' own cache or counter.
    pub(crate) fn catch_up(all: &[Self], py: Python<'_>) -> PyResult<()> {
        for Self { source, snapshot } in all {
            if snapshot.get().is_whole.load(Relaxed) && !snapshot.get().is_unchanged(py)? {
                source.call_method0(py, "catch_up")?;
            }
        }
        Ok(())
    }

    pub(crate) fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.source).and_then(|()| visit.call(&self.snapshot))
    }
}
