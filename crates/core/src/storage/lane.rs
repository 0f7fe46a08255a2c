//! Utilities in fewer than eight bytes.
//!
//! A narrow score is the same number. A narrow outcome keeps the shape of the
//! [scale](crate::rules::value::Utility), with a smaller number for "won now". So the same
//! arithmetic serves for both, as long as the numbers stay in range.

use crate::rules::{Utility, Value, WON};

/// A signed integer that holds a utility. Its least value is no utility.
pub(crate) trait Lane: Copy + Ord + Default + Into<Utility> + Send + Sync + 'static {
    const MIN: Self;
    const MAX: Utility;
    /// The narrow utility of a game that is won and over.
    const WON: Utility = if Self::MAX < WON { Self::MAX } else { WON };

    /// The low bits of a number.
    fn truncate(number: Utility) -> Self;

    /// A utility on this lane's scale, if it fits.
    #[inline(always)]
    fn narrow<V: Value>(utility: Utility) -> Option<Self> {
        let narrow =
            if V::IS_SCORE { utility } else { utility - utility.signum() * (WON - Self::WON) };
        let fits = narrow.unsigned_abs() <= Self::MAX as u64 && narrow.signum() == utility.signum();
        fits.then(|| Self::truncate(narrow))
    }

    #[inline(always)]
    fn widen<V: Value>(self) -> Utility {
        let narrow: Utility = self.into();
        if V::IS_SCORE { narrow } else { narrow + narrow.signum() * (WON - Self::WON) }
    }
}

macro_rules! lanes {
    ($($lane:ty),*) => {$(
        impl Lane for $lane {
            const MIN: Self = Self::MIN;
            const MAX: Utility = Self::MAX as Utility;

            #[inline(always)]
            fn truncate(number: Utility) -> Self {
                number as Self
            }
        }
    )*};
}

lanes!(i8, i16, i32, i64);
