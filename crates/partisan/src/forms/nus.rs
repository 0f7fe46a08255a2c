//! The values that have a name: a number, plus some ups, plus a nimber. Siegel calls them NUS.

use std::fmt::{self, Display};

use optiplay_core::{Error, Result, Side};

use crate::forms::Dyadic;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Nus {
    pub(crate) number: Dyadic,
    /// Never `i64::MIN`. Downs are negative.
    pub(crate) ups: i64,
    pub(crate) star: u64,
}

impl Nus {
    pub(crate) fn of_number(number: Dyadic) -> Self {
        Self { number, ups: 0, star: 0 }
    }

    pub(crate) fn is_number(&self) -> bool {
        self.ups == 0 && self.star == 0
    }

    pub(crate) fn plus(&self, other: &Self) -> Result<Self> {
        let ups = self.ups.checked_add(other.ups).filter(|&ups| ups != i64::MIN);
        let ups =
            ups.ok_or_else(|| Error::TooLarge("a count of ups does not fit in 64 bits".into()))?;
        Ok(Self { number: &self.number + &other.number, ups, star: self.star ^ other.star })
    }

    pub(crate) fn negative(&self) -> Self {
        Self { number: -self.number.clone(), ups: -self.ups, star: self.star }
    }

    /// One up is more than any nimber but `*`, and two are more than all.
    pub(crate) fn is_at_most(&self, other: &Self) -> bool {
        if self.number != other.number {
            return self.number < other.number;
        }
        match (i128::from(other.ups) - i128::from(self.ups), self.star ^ other.star) {
            (0, star) => star == 0,
            (1, star) => star != 1,
            (ups, _) => ups > 1,
        }
    }

    pub(crate) fn option_count(&self, side: Side) -> u64 {
        if self.ups == 0 && self.star > 0 { self.star } else { self.options(side).count() as u64 }
    }

    /// Those of its canonical form.
    pub(crate) fn options(&self, side: Side) -> impl Iterator<Item = Self> + use<> {
        // As the side sees it, so that it moves as Left does.
        let Self { number, ups, star } =
            if side == Side::Left { self.clone() } else { self.negative() };
        let unit = number.unit();
        // The first of the options, and how many there are. The others differ in their nimber.
        let (first, count) = match (ups, star) {
            (0, 0) => {
                let has_move = number > Dyadic::ZERO || unit < Dyadic::of_integer(1);
                (Self::of_number(&number - &unit), has_move.into())
            }
            (0, _) => (Self::of_number(number), star),
            (1, 1) => (Self::of_number(number), 2),
            (1.., _) | (-1, 1) => (Self::of_number(number), 1),
            _ => (Self { number, ups: ups + 1, star: star ^ 1 }, 1),
        };
        (0..count).map(move |more: u64| {
            let option = Self { star: first.star + more, ..first.clone() };
            if side == Side::Left { option } else { option.negative() }
        })
    }
}

/// As `-3/2`, `*2`, `v` or `1/2^3*`.
impl Display for Nus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.number != Dyadic::ZERO || self.is_number() {
            write!(f, "{}", self.number)?;
        }
        let arrow = if self.ups > 0 { '^' } else { 'v' };
        for (sign, count) in [(arrow, self.ups.unsigned_abs()), ('*', self.star)] {
            match count {
                0 => {}
                1 => write!(f, "{sign}")?,
                _ => write!(f, "{sign}{count}")?,
            }
        }
        Ok(())
    }
}
