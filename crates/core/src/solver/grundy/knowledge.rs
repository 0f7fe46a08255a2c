//! What the search by couples knows of one part's Grundy value.

/// The numbers below this have a bit in [`Knowledge::excluded`].
const TRACKED: u64 = u16::BITS as u64;

/// The numbers that a value cannot be, in eight bytes.
#[derive(Clone, Copy, Default)]
pub(super) struct Knowledge {
    /// No smaller number is the value.
    least: u32,
    /// Whether `least` is the value.
    exact: bool,
    /// Bit `n` is set if `n` is not the value.
    excluded: u16,
}

/// The reply to "is the value `n`?"
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reply {
    Yes,
    No,
    /// Not known yet. The way to find out is to ask whether the value is this number.
    Ask(u64),
}

impl Knowledge {
    /// The least number that the value can still be.
    pub(super) fn least(self) -> u64 {
        self.least.into()
    }

    pub(super) fn value(self) -> Option<u64> {
        self.exact.then_some(self.least())
    }

    #[inline(always)]
    pub(super) fn is(self, n: u64) -> Reply {
        if self.value() == Some(n) {
            Reply::Yes
        } else if self.exact || n < self.least() || self.excludes(n) {
            Reply::No
        } else if n < TRACKED {
            Reply::Ask(n)
        } else {
            // A no for `n` could not be recorded, so large numbers are ruled out in rising order.
            Reply::Ask(self.least())
        }
    }

    #[inline(always)]
    pub(super) fn is_open(self, n: u64) -> bool {
        matches!(self.is(n), Reply::Ask(_))
    }

    /// Records that the value is the least number still possible.
    pub(super) fn settle(&mut self) {
        self.exact = true;
    }

    /// Records that the value is not `n`.
    #[inline(always)]
    pub(super) fn exclude(&mut self, n: u64) {
        if n < TRACKED {
            self.excluded |= 1 << n;
        }
        while self.least() == n || self.excludes(self.least()) {
            self.least += 1;
        }
    }

    fn excludes(self, n: u64) -> bool {
        n < TRACKED && self.excluded >> n & 1 == 1
    }
}
