//! Reading an iterable that may have no end, within the limits of a question.

use std::cell::RefCell;

use optiplay::{Options, Reservation};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::states::footprint;
use crate::watch::Fault;

thread_local! {
    /// Those of the question whose rules run on this thread.
    static LIMITS: RefCell<Option<Options>> = const { RefCell::new(None) };
}

/// While it lives, what rules gather on this thread is held to some options.
pub(crate) struct Limited {
    /// Rules may ask another game.
    outer: Option<Options>,
}

impl Limited {
    pub(crate) fn to(options: &Options) -> Self {
        Self { outer: LIMITS.replace(Some(options.clone())) }
    }
}

impl Drop for Limited {
    fn drop(&mut self) {
        LIMITS.set(self.outer.take());
    }
}

/// The items, and what pays for them.
pub(crate) type Gathered<'py> = (Bound<'py, PyTuple>, Option<Reservation>);

/// Outside a question there is no limit but Ctrl-C.
pub(crate) fn gather<'py>(iterable: &Bound<'py, PyAny>) -> Result<Gathered<'py>, Fault> {
    /// So few are not worth a look at the limits.
    const FEW: usize = 8;
    let py = iterable.py();
    if let Ok(list) = iterable.cast_exact::<PyList>() {
        return Ok((list.to_tuple(), None));
    }
    let mut items = Vec::new();
    let mut limits = None;
    for item in iterable.try_iter()? {
        let item = item?;
        if items.len() == FEW {
            limits = LIMITS.with_borrow(|it| it.as_ref().map(|it| (it.clone(), it.reservation())));
        }
        if let Some((options, memory)) = &mut limits {
            memory.grow(32 + footprint(&item)? as u64)?;
            options.check_limits()?;
        }
        py.check_signals()?;
        items.push(item);
    }
    Ok((PyTuple::new(py, items)?, limits.map(|(_, memory)| memory)))
}
