//! Quicker calls than the stable ABI offers by default: of a class, and of the rules.
//!
//! CPython puts the keywords of `Step(next, gain=1)` in a new dictionary, which takes longer than
//! all that the engine does with the move. A class can avoid that by its field `tp_vectorcall`, but
//! the stable ABI offers no way to set it in all the versions that we support. Setting it directly
//! takes a third off the time of Stone Game.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::sync::OnceLock;

use pyo3::ffi::{self, Py_ssize_t, PyObject};
use pyo3::prelude::*;
use pyo3::types::{PyCFunction, PyType};

/// The C function behind a built-in function that takes keywords without a dictionary.
type Fastcall = unsafe extern "C" fn(
    *mut PyObject,
    *const *mut PyObject,
    Py_ssize_t,
    *mut PyObject,
) -> *mut PyObject;

static CONSTRUCTOR: OnceLock<Fastcall> = OnceLock::new();

/// Places in a `PyTypeObject`, in words. They are the same from CPython 3.8 to 3.14.
const TP_NEW: usize = 39;
const TP_VECTORCALL: usize = 50;

/// Has calls of `class` go to `constructor`, which must not use its module. Where the interpreter
/// is not one whose layout is known, they take the usual way. It serves one class.
pub(crate) fn redirect(class: &Bound<'_, PyType>, constructor: &Bound<'_, PyCFunction>) {
    if class.py().version_info() >= (3, 15) || cfg!(not(target_pointer_width = "64")) {
        return;
    }
    let words = class.as_ptr().cast::<*mut c_void>();
    let function = constructor.as_ptr();
    // SAFETY: In these versions a class is longer than 51 words, and `tp_new` in its place confirms
    // the layout. The flags confirm the function's signature. Its code is part of this library, and
    // so is never freed. No other thread can see the class while its module is being made.
    unsafe {
        let has_layout =
            *words.add(TP_NEW) == ffi::PyType_GetSlot(class.as_type_ptr(), ffi::Py_tp_new);
        let is_fastcall =
            ffi::PyCFunction_GetFlags(function) == ffi::METH_FASTCALL | ffi::METH_KEYWORDS;
        if let Some(code) =
            ffi::PyCFunction_GetFunction(function).filter(|_| has_layout && is_fastcall)
        {
            CONSTRUCTOR.get_or_init(|| std::mem::transmute::<ffi::PyCFunction, Fastcall>(code));
            *words.add(TP_VECTORCALL) = vectorcall as *mut c_void;
        }
    }
}

/// A vectorcall differs from a fastcall only by a flag in the highest bit of the count.
unsafe extern "C" fn vectorcall(
    class: *mut PyObject,
    arguments: *const *mut PyObject,
    count: usize,
    keywords: *mut PyObject,
) -> *mut PyObject {
    let constructor = CONSTRUCTOR.get().expect("it is set before the class is redirected");
    // SAFETY: CPython passes valid arguments, and holds the interpreter.
    unsafe { constructor(class, arguments, count as Py_ssize_t & Py_ssize_t::MAX, keywords) }
}

/// `function(argument)`. Before Python 3.12, PyO3's `call1` makes a tuple for every call, which
/// is about 3% of the time of a heap game.
#[inline]
pub(crate) fn call_with<'py>(
    function: &Bound<'py, PyAny>,
    argument: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let end = std::ptr::null_mut::<PyObject>();
    // SAFETY: Each `Bound` keeps its object alive, and proves that this thread holds the
    // interpreter. The arguments end with a null, and the result is a new reference or an error.
    unsafe {
        let result = ffi::PyObject_CallFunctionObjArgs(function.as_ptr(), argument.as_ptr(), end);
        Bound::from_owned_ptr_or_err(function.py(), result)
    }
}
