//! Calling a game's functions as native code, which `optiplay._jit` has made with Numba.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pyo3::prelude::*;
use smallvec::SmallVec;

/// Every compiled function lists records of a fixed number of words. It passes over the first
/// `skip`, and writes at most `room` to `out`. It returns how many it has met after the skipped
/// ones, which exceeds `room` if there are more, or -1 if the function raised.
type Listing = unsafe extern "C" fn(state: *const i64, skip: i64, out: *mut i64, room: i64) -> i64;

/// The compiled function raised, and cannot say what.
pub(crate) struct Raised;

pub(crate) struct Function {
    listing: Listing,
    /// The words of a state, and of a record.
    width: usize,
    stride: usize,
    /// The most records of one state that it has counted. Some functions cannot stop early, and
    /// then are best given room for all at once.
    longest: AtomicUsize,
}

#[derive(FromPyObject)]
struct Addresses {
    width: usize,
    chance: bool,
    moves: usize,
    terminal: Option<usize>,
    canonical: Option<usize>,
    parts: Option<usize>,
}

/// The functions of a game, for states of one shape.
pub(crate) struct Compiled {
    /// A record is the next state, the gain, and 1 for an extra turn. With chance, that last word
    /// holds more flags, and a weight and a count of records follow.
    pub(crate) moves: Function,
    /// A record is the end, if there is one. With chance, a 1 follows if that is a float.
    pub(crate) terminal: Option<Function>,
    /// A record is a state.
    pub(crate) canonical: Option<Function>,
    pub(crate) parts: Option<Function>,
    /// The `optiplay._jit.Compiled` that owns the code.
    pub(crate) owner: Py<PyAny>,
}

impl Compiled {
    pub(crate) fn new(owner: Bound<'_, PyAny>) -> PyResult<Self> {
        let Addresses { width, chance, moves, terminal, canonical, parts } = owner.extract()?;
        #[allow(unsafe_code)]
        let function = |address: usize, stride| Function {
            // SAFETY: `_jit` gives only the addresses of C functions of this signature.
            listing: unsafe { std::mem::transmute::<usize, Listing>(address) },
            width,
            stride,
            longest: AtomicUsize::new(0),
        };
        Ok(Self {
            moves: function(moves, width + if chance { 4 } else { 2 }),
            terminal: terminal.map(|address| function(address, if chance { 2 } else { 1 })),
            canonical: canonical.map(|address| function(address, width)),
            parts: parts.map(|address| function(address, width)),
            owner: owner.unbind(),
        })
    }
}

/// So many words need no allocation.
const FEW_WORDS: usize = 48;

/// The records of one call, fetched a few at a time: a search may want only the first.
#[derive(Default)]
pub(crate) struct Records {
    words: SmallVec<[i64; FEW_WORDS]>,
    /// How many of `words` have been read.
    read: usize,
    fetched: usize,
    is_complete: bool,
}

impl Records {
    #[inline(always)]
    pub(crate) fn next(
        &mut self,
        function: &Function,
        state: &[i64],
    ) -> Result<Option<&[i64]>, Raised> {
        if self.read == self.words.len() && !self.is_complete {
            self.fetch(function, state)?;
        }
        let record = self.words.get(self.read..self.read + function.stride);
        self.read += record.map_or(0, <[i64]>::len);
        Ok(record)
    }

    /// How many have been read.
    pub(crate) fn taken(&self, function: &Function) -> usize {
        self.fetched - (self.words.len() - self.read) / function.stride
    }

    /// How many there are, once all have been fetched.
    pub(crate) fn count(&self) -> Option<usize> {
        self.is_complete.then_some(self.fetched)
    }

    fn fetch(&mut self, function: &Function, state: &[i64]) -> Result<(), Raised> {
        /// Bounds the buffer, whatever the number of moves.
        const MOST_WORDS: usize = 1 << 22;
        assert_eq!(state.len(), function.width, "the function is compiled for this shape");
        let Function { listing, stride, longest, .. } = function;
        let wanted = (3 * self.fetched).max(longest.load(Relaxed)) * stride;
        let room = (wanted.clamp(FEW_WORDS, MOST_WORDS) as u32 / *stride as u32).max(1) as usize;
        self.words.clear();
        self.words.reserve(room * stride);
        self.read = 0;

        // SAFETY: The function reads `width` words of the state, and writes within the `room`
        // records reserved above. It fills as many of them as it has met. Filling the buffer
        // beforehand would cost more than a short list does.
        #[allow(unsafe_code)]
        let met = unsafe {
            let met =
                listing(state.as_ptr(), self.fetched as i64, self.words.as_mut_ptr(), room as i64);
            let met = usize::try_from(met).map_err(|_| Raised)?;
            self.words.set_len(met.min(room) * stride);
            met
        };
        if met > room + 1 {
            longest.fetch_max(self.fetched + met, Relaxed);
        }
        (self.fetched, self.is_complete) = (self.fetched + met.min(room), met <= room);
        Ok(())
    }
}
