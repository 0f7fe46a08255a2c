//! Thermographs: what becomes of a game's stops when every move is taxed.
//!
//! Under a tax `t`, Left's stop is the best of Right's stops after Left's moves, less `t`. Right's is
//! the same the other way round. At some tax the two meet, and from there on nobody wants to move.

mod svg;

use itertools::Itertools;
use optiplay_core::{Fraction, Side};

use crate::forms::{Dyadic, Form};

/// Made by [`Value::thermograph`](crate::Value::thermograph).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thermograph {
    /// Each as its own side sees it, so that Right's is negated. Both end where they meet.
    walls: [Wall; 2],
    temperature: Dyadic,
}

/// A stop by the tax, as its corners from a tax of 0 up. It is level or falls as the tax rises.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Wall(Vec<Corner>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Corner {
    tax: Dyadic,
    stop: Dyadic,
}

impl Thermograph {
    /// For the last of some forms, each of which comes after its options.
    pub(crate) fn of(forms: &[Form]) -> Self {
        let numbers = forms
            .iter()
            .filter_map(|it| if let Form::Named(nus) = it { Some(&nus.number) } else { None });
        let (least, most) = numbers.minmax().into_option().expect("play comes to a named form");
        // No form is so hot.
        let top = &(most - least) + &Dyadic::of_integer(1);

        let mut all = Vec::<Self>::new();
        for form in forms {
            all.push(match form {
                Form::Named(nus) => {
                    let stops = [nus.number.clone(), -nus.number.clone()];
                    let temperature =
                        if nus.is_number() { -nus.number.unit() } else { Dyadic::ZERO };
                    Self {
                        walls: stops.map(|stop| Wall(vec![Corner { tax: Dyadic::ZERO, stop }])),
                        temperature,
                    }
                }
                Form::Options(options) => Self::between(Side::BOTH.map(|side| {
                    let walls = options[side as usize]
                        .iter()
                        .map(|&id| &all[id as usize].walls[side.opponent() as usize]);
                    walls
                        .map(|wall| wall.taxed(&top))
                        .reduce(|a, b| a.higher(&b))
                        .expect("it has options")
                })),
            });
        }
        all.pop().expect("there is a form")
    }

    /// Cuts the two sides' stops off where they meet.
    fn between([left, right]: [Wall; 2]) -> Self {
        let gap = |tax: &Dyadic| &left.at(tax) + &right.at(tax);
        let taxes = left.taxes_with(&right);
        let closed =
            taxes.iter().position(|tax| gap(tax) <= Dyadic::ZERO).expect("they meet below the top");
        let temperature = match closed.checked_sub(1).map(|open| &taxes[open]) {
            None => Dyadic::ZERO,
            // The gap closes from one side, or from both.
            Some(open) if &gap(open) - &gap(&taxes[closed]) == &taxes[closed] - open => {
                open + &gap(open)
            }
            Some(open) => open + &gap(open).half(),
        };
        let cut = |wall: &Wall| {
            let below = wall.0.iter().filter(|corner| corner.tax < temperature).cloned();
            Wall(
                below
                    .chain([Corner { tax: temperature.clone(), stop: wall.at(&temperature) }])
                    .collect(),
            )
        };
        Self { walls: [cut(&left), cut(&right)], temperature }
    }

    /// The stops with no tax: Left's, and then Right's.
    pub fn stops(&self) -> [Fraction; 2] {
        Side::BOTH.map(|side| self.wall(side).swap_remove(0).1)
    }

    /// Where the walls meet.
    pub fn mean(&self) -> Fraction {
        self.walls[0].last().stop.to_fraction()
    }

    /// The tax at which the walls meet. That of a number is below 0.
    pub fn temperature(&self) -> Fraction {
        self.temperature.to_fraction()
    }

    /// The corners of a side's wall from a tax of 0 to where the walls meet, each as the tax and the stop.
    pub fn wall(&self, side: Side) -> Vec<(Fraction, Fraction)> {
        let seen_by_left =
            |stop: &Dyadic| if side == Side::Left { stop.clone() } else { -stop.clone() };
        let corners = self.walls[side as usize].0.iter();
        corners
            .map(|Corner { tax, stop }| (tax.to_fraction(), seen_by_left(stop).to_fraction()))
            .collect()
    }
}

impl Wall {
    fn last(&self) -> &Corner {
        &self.0[self.0.len() - 1]
    }

    fn at(&self, tax: &Dyadic) -> Dyadic {
        let place = self.0.partition_point(|corner| corner.tax <= *tax) - 1;
        let below = &self.0[place];
        match self.0.get(place + 1) {
            Some(above) if above.stop != below.stop => &below.stop - &(tax - &below.tax),
            _ => below.stop.clone(),
        }
    }

    /// What the opponent gets who moves to this wall's game, and pays the tax, up to `top`.
    fn taxed(&self, top: &Dyadic) -> Self {
        let end = Corner { tax: top.clone(), stop: self.last().stop.clone() };
        let taxed =
            |Corner { tax, stop }: &Corner| Corner { tax: tax.clone(), stop: -(stop + tax) };
        Self(self.0.iter().chain([&end]).map(taxed).collect()).straightened()
    }

    fn taxes_with(&self, other: &Self) -> Vec<Dyadic> {
        let [own, other] = [self, other].map(|wall| wall.0.iter().map(|corner| corner.tax.clone()));
        own.merge(other).dedup().collect()
    }

    /// The higher of two, at every tax.
    fn higher(&self, other: &Self) -> Self {
        let lead = |tax: &Dyadic| &self.at(tax) - &other.at(tax);
        let mut taxes = self.taxes_with(other);
        let crossings = taxes.iter().tuple_windows().filter_map(|(below, above)| {
            let signs = [below, above].map(|tax| lead(tax).cmp(&Dyadic::ZERO) as i8);
            (signs[0] * signs[1] < 0).then(|| below + &lead(below).max(-lead(below)))
        });
        taxes.extend(crossings.collect_vec());
        taxes.sort();
        Self(
            taxes
                .into_iter()
                .map(|tax| Corner { stop: self.at(&tax).max(other.at(&tax)), tax })
                .collect(),
        )
        .straightened()
    }

    /// Without the corners at which it goes straight on.
    fn straightened(self) -> Self {
        let mut corners = Vec::<Corner>::new();
        for corner in self.0 {
            if let [.., first, second] = &corners[..]
                && (first.stop == second.stop) == (second.stop == corner.stop)
            {
                corners.pop();
            }
            corners.push(corner);
        }
        Self(corners)
    }
}
