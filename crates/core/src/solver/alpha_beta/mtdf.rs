//! MTD(f): null-window searches over one transposition table, until the two bounds meet. The
//! targets here come from bisection, which needs fewer searches than stepping by one.

use crate::limits::{Error, Result};
use crate::rules::{Bounds, Outcome, Utility, Value, Verdict, WON, WideUtility};

/// Asks whether the state is worth at least a target: see the [module](super) for its contract.
type NullWindow<'a> = &'a mut dyn FnMut(WideUtility) -> Result<WideUtility>;

/// A bound on a score at the very end of the range stands for no bound: the true score may lie
/// beyond it, and must then be refused.
#[inline(always)]
pub(super) fn is_bound<V: Value>(utility: Utility) -> bool {
    !V::IS_SCORE || utility.unsigned_abs() != Utility::MAX.unsigned_abs()
}

/// Narrows `bounds` until the least and the most are `close_enough`, and returns the least.
fn narrow<V: Value>(
    bounds: Bounds<V>,
    close_enough: fn(WideUtility, WideUtility) -> bool,
    search: NullWindow<'_>,
) -> Result<WideUtility> {
    // One step past the range stands for every score that does not fit.
    let mut least =
        WideUtility::from(bounds.least) - WideUtility::from(!is_bound::<V>(bounds.least));
    let mut most = WideUtility::from(bounds.most) + WideUtility::from(!is_bound::<V>(bounds.most));
    while !close_enough(least, most) {
        let target =
            if V::IS_SCORE { score_target(least, most) } else { outcome_target(least, most) };
        match search(target)? {
            utility if utility >= target => least = utility,
            utility => most = utility,
        }
    }
    Ok(least)
}

pub(super) fn prove_value<V: Value>(bounds: Bounds<V>, search: NullWindow<'_>) -> Result<Verdict> {
    let utility = narrow(bounds, |least, most| least >= most, search)?;
    let utility = Utility::try_from(utility).ok().filter(|&utility| utility != Utility::MIN);
    utility.map(V::verdict).ok_or(Error::Overflow)
}

/// The sign of the utility is enough, and at most two searches find it.
pub(super) fn prove_outcome<V: Value>(
    bounds: Bounds<V>,
    search: NullWindow<'_>,
) -> Result<Outcome> {
    let utility = narrow(bounds, |least, most| least.signum() >= most.signum(), search)?;
    Ok(Outcome::of_sign(utility.signum() as i64))
}

/// The next question to ask of a score known to lie in `least..=most`: outwards from zero until
/// it is bracketed closely, then by halves.
fn score_target(least: WideUtility, most: WideUtility) -> WideUtility {
    let middle = least.midpoint(most).max(least + 1);
    match (least, most) {
        (..0, 0..) => 0,
        (0.., _) => middle.min(least + least / 4 + 1),
        _ => middle.max(most + most / 4),
    }
}

/// The next question to ask of an outcome: who wins, then how soon, by halves.
fn outcome_target(least: WideUtility, most: WideUtility) -> WideUtility {
    /// "Is it over within `n` plies?", for an `n` in `soonest..latest`.
    fn plies(soonest: WideUtility, latest: WideUtility) -> WideUtility {
        soonest.midpoint(latest).min(2 * soonest + 8)
    }
    let won = WideUtility::from(WON);
    match (least, most) {
        (1.., _) => won - plies(won - most, won - least),
        (_, ..=-1) => -won + plies(won + least, won + most) + 1,
        (_, 1..) => 1,
        _ => 0,
    }
}
