//! The colours of a plot. All lie on one scale from dark to light, so lightness alone tells them apart.

use itertools::Itertools;

use crate::sample::Subject;

pub(super) const LOST: &str = "#10143c";
pub(super) const POINT: &str = "#3f9fb0";

/// From navy through teal to pale yellow.
const SCALE: [[f64; 3]; 4] =
    [[16.0, 20.0, 60.0], [36.0, 104.0, 150.0], [110.0, 186.0, 160.0], [252.0, 243.0, 196.0]];

/// How many shades a map has at most, and how many its legend shows.
const SHADES: usize = 48;
const SHOWN: usize = 12;

/// From what a cell holds to its colour.
pub(super) struct Key {
    meaning: Meaning,
    largest: f64,
    /// The levels are 0 to this.
    top: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Outcome { has_draws: bool },
    ShareLost,
    Grundy,
}

impl Key {
    pub(super) fn new(
        subject: Subject,
        is_merged: bool,
        values: impl Iterator<Item = f64> + Clone,
    ) -> Self {
        let largest = values.clone().fold(0.0, f64::max);
        let (meaning, largest, top) = match subject {
            Subject::Losing if is_merged => {
                (Meaning::ShareLost, (2.0 * largest).clamp(1e-9, 1.0), 4)
            }
            Subject::Losing => (Meaning::Outcome { has_draws: { values }.contains(&1.0) }, 2.0, 2),
            Subject::Grundy => {
                let largest = largest.ceil().max(1.0);
                (Meaning::Grundy, largest, SHADES.min(largest as usize))
            }
        };
        Self { meaning, largest, top }
    }

    /// Only 0 has the level 0, so that what is lost always stands out.
    pub(super) fn level(&self, value: f64) -> usize {
        ((value * self.top as f64 / self.largest).ceil() as usize).min(self.top)
    }

    pub(super) fn colour(&self, level: usize) -> String {
        let share = level as f64 / self.top as f64;
        let lightness = match self.meaning {
            Meaning::ShareLost => 1.0 - share,
            _ if level == 0 => 0.0,
            _ => 0.25 + 0.75 * share,
        };
        let place = lightness * (SCALE.len() - 1) as f64;
        let below = (place as usize).min(SCALE.len() - 2);
        let mix = |(dark, light): (f64, f64)| dark + (light - dark) * (place - below as f64);
        let channels = SCALE[below].into_iter().zip(SCALE[below + 1]).map(mix);
        format!("#{:02x}", channels.map(|it| it.round() as u8).format(""))
    }

    /// Each colour with what it means.
    pub(super) fn legend(&self) -> Vec<(String, String)> {
        let entry = |level: usize| {
            let value = level as f64 * self.largest / self.top as f64;
            let meaning = match (self.meaning, level) {
                (Meaning::Outcome { has_draws: false }, 1) => return None,
                (Meaning::Outcome { .. }, _) => ["lost", "drawn", "won"][level].into(),
                (Meaning::ShareLost, 0) => "none lost".into(),
                (Meaning::ShareLost, _) => format!("up to {:.1}% lost", 100.0 * value),
                (Meaning::Grundy, 0) => "0: lost".into(),
                (Meaning::Grundy, _) => value.floor().to_string(),
            };
            Some((self.colour(level), meaning))
        };
        let levels = (0..self.top).step_by(self.top.div_ceil(SHOWN)).chain([self.top]);
        levels.filter_map(entry).collect()
    }
}
