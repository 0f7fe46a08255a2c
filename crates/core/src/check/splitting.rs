//! The law of splitting, tested against Grundy values that trust nothing but the moves.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::check::audit::Complaint;
use crate::limits::{Options, Result};
use crate::view::{Moves, Position, Rules};

/// The mex of every option, with no parts, no formulas and no symmetry.
pub(super) struct PlainGrundy<'a> {
    /// `None` for a position that leads to a cycle, or whose options are still being valued.
    values: FxHashMap<Position, Option<u64>>,
    options: &'a Options,
}

impl<'a> PlainGrundy<'a> {
    pub(super) fn new(options: &'a Options) -> Self {
        Self { values: FxHashMap::default(), options }
    }

    /// `None` if play can reach a cycle.
    pub(super) fn value(&mut self, rules: &mut dyn Rules, start: Position) -> Result<Option<u64>> {
        let mut stack = vec![(start, false)];
        while let Some((at, expanded)) = stack.pop() {
            if !expanded && self.values.contains_key(&at) {
                continue;
            }
            self.options.check_limits()?;
            let steps = rules.steps(at, Moves::Legal, usize::MAX)?;
            if expanded {
                let reached: Option<FxHashSet<u64>> =
                    steps.iter().map(|step| *self.values.get(&step.to)?).collect();
                let mex = reached.and_then(|reached| (0..).find(|n| !reached.contains(n)));
                self.values.insert(at, mex);
            } else {
                self.values.insert(at, None);
                stack.push((at, true));
                stack.extend(steps.iter().map(|step| (step.to, false)));
            }
        }
        Ok(self.values[&start])
    }

    /// `None` if play in any part can reach a cycle.
    pub(super) fn xor(&mut self, rules: &mut dyn Rules, parts: &[Position]) -> Result<Option<u64>> {
        let mut xor = 0;
        for &part in parts {
            let Some(value) = self.value(rules, part)? else { return Ok(None) };
            xor ^= value;
        }
        Ok(Some(xor))
    }
}

pub(super) fn test(rules: &mut dyn Rules, plain: &mut PlainGrundy<'_>, at: Position) -> Complaint {
    let Some(value) = plain.value(rules, at)? else { return Ok(None) };
    let parts = rules.parts(at)?;
    let Some(xor) = plain.xor(rules, &parts)? else { return Ok(None) };
    if xor != value {
        let parts = parts.iter().map(|&part| rules.show(part)).join(", ");
        return Ok(Some(format!(
            "its Grundy value is {value}, but its parts ({parts}) XOR to {xor}"
        )));
    }
    if let Some(claimed) = rules.known_grundy(at).filter(|&it| parts.len() == 1 && it != value) {
        return Ok(Some(format!("its Grundy value is {value}, not {claimed}")));
    }
    for wanted in 0..value {
        let (name, reached) = match rules.move_to_grundy(at, wanted)? {
            None => continue,
            Some((name, Some(to))) => (name, plain.value(rules, to)?),
            Some((name, None)) => (name, None),
        };
        if reached != Some(wanted) {
            return Ok(Some(format!("{name} is not a move to Grundy value {wanted}")));
        }
    }
    Ok(None)
}
