//! Charging memory to the budget before it is allocated.

use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use crate::limits::{Error, Progress, Result, locked};

/// A share of the memory budget, given back when dropped. Made by [`Options::reserve`](crate::Options::reserve).
#[derive(Debug)]
#[must_use]
pub struct Reservation {
    ledger: Arc<Ledger>,
    /// It fails once the ledger would pass this, even within the budget.
    ceiling: u64,
    bytes: u64,
}

impl Reservation {
    pub(crate) fn new(ledger: Arc<Ledger>, ceiling: u64) -> Self {
        Self { ledger, ceiling, bytes: 0 }
    }

    /// Charges `bytes` more.
    ///
    /// # Errors
    /// [`Error::Memory`] if they do not fit.
    pub fn grow(&mut self, bytes: u64) -> Result<()> {
        if let Err((needed, budget)) = self.ledger.charge(bytes, self.ceiling) {
            return Err(Error::Memory { needed, budget, reached: self.ledger.reached() });
        }
        self.bytes += bytes;
        Ok(())
    }

    /// How much it pays for.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    pub(crate) fn shrink(&mut self, bytes: u64) {
        self.bytes -= bytes;
        self.ledger.refund(bytes);
    }

    /// Takes over what another reservation of the same budget pays for.
    pub(crate) fn absorb(&mut self, mut other: Self) {
        self.bytes += std::mem::take(&mut other.bytes);
    }

    /// Charges for `count` values of type `T`.
    pub(crate) fn grow_by<T>(&mut self, count: u64) -> Result<()> {
        self.grow(count.saturating_mul(size_of::<T>() as u64))
    }

    /// `count` copies of `value`, charged first.
    pub(crate) fn filled<T: Clone>(&mut self, value: T, count: u64) -> Result<Vec<T>> {
        self.grow_by::<T>(count)?;
        Ok(vec![value; count as usize])
    }

    /// Pushes on a vector whose capacity this reservation pays for.
    #[inline(always)]
    #[doc(hidden)]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<()> {
        if items.len() == items.capacity() {
            self.enlarge(items)?;
        }
        items.push(item);
        Ok(())
    }

    /// Gives a full vector more room. A large one gets less, as spare room is charged too.
    #[cold]
    pub(crate) fn enlarge<T>(&mut self, items: &mut Vec<T>) -> Result<()> {
        let share = if size_of_val(&items[..]) < 32 << 20 { 2 } else { 8 };
        self.make_room(items, (items.len() / share).max(16))
    }

    /// Gives a vector that this reservation pays for room for `more` items.
    #[cold]
    pub(crate) fn make_room<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<()> {
        self.grow_by::<T>(items.len().saturating_add(more).saturating_sub(items.capacity()) as u64)?;
        items.reserve_exact(more);
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.shrink(self.bytes);
    }
}

/// An estimate of what a state owns on the heap: a `Vec` hashes about as many bytes as it holds.
#[inline]
pub fn heap_bytes<S: Hash>(state: &S) -> u64 {
    struct ByteCount(u64);

    impl Hasher for ByteCount {
        fn write(&mut self, bytes: &[u8]) {
            self.0 += bytes.len() as u64;
        }

        fn finish(&self) -> u64 {
            self.0
        }
    }

    if !std::mem::needs_drop::<S>() {
        return 0;
    }
    const ALLOCATOR_OVERHEAD: u64 = 16;
    let mut count = ByteCount(ALLOCATOR_OVERHEAD);
    state.hash(&mut count);
    // A vector that has grown has spare capacity, and a `SmallVec` rounds up to a power of two.
    let bytes = count.finish();
    (bytes * 3 / 2).max((bytes - ALLOCATOR_OVERHEAD).next_power_of_two())
}

/// What all work under one budget has in common.
#[derive(Debug, Default)]
pub(crate) struct Ledger {
    budget: AtomicU64,
    pub(crate) used: AtomicU64,
    pub(super) reached: Mutex<Option<Progress>>,
    /// A larger budget, which pays for all that this one does.
    whole: Option<Arc<Ledger>>,
}

impl Ledger {
    pub(super) fn new(budget: u64, whole: Option<Arc<Ledger>>) -> Self {
        let ledger = Self { whole, ..Self::default() };
        ledger.set_budget(budget);
        ledger
    }

    /// The error is the total that was needed, and the budget that it would have passed.
    fn charge(&self, bytes: u64, ceiling: u64) -> Result<(), (u64, u64)> {
        let budget = self.budget().min(ceiling);
        let fits = |used: u64| used.checked_add(bytes).filter(|&total| total <= budget);
        let charged = self.used.fetch_update(Relaxed, Relaxed, fits);
        charged.map_err(|used| (used.saturating_add(bytes), budget))?;
        let Some(whole) = &self.whole else { return Ok(()) };
        whole.charge(bytes, u64::MAX).inspect_err(|_| {
            self.used.fetch_sub(bytes, Relaxed);
        })
    }

    fn refund(&self, bytes: u64) {
        self.used.fetch_sub(bytes, Relaxed);
        self.whole.iter().for_each(|whole| whole.refund(bytes));
    }

    pub(super) fn budget(&self) -> u64 {
        self.budget.load(Relaxed)
    }

    pub(super) fn set_budget(&self, bytes: u64) {
        self.budget.store(bytes.min(isize::MAX as u64), Relaxed);
    }

    pub(crate) fn reached(&self) -> Option<Progress> {
        *locked(&self.reached)
    }
}
