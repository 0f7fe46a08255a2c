//! A quick test of what the rules promise beyond their options. A wrong `parts` would otherwise give
//! wrong values in silence.

use optiplay_core::{Error, Result, Side};

use crate::Value;
use crate::forms::Forms;
use crate::solver::numbering::{Numbered, Part};
use crate::solver::values::Values;

/// How many games are played, and about how many steps each may take.
const GAMES: u64 = 6;
const STEPS: u64 = 1500;

/// Plays a few games from `start`. From the end of each back, it compares each position's value by
/// its options alone with that by its parts.
pub(super) fn spot_check(
    rules: &dyn Numbered,
    forms: &mut Forms,
    trusted: &mut Values,
    start: Part,
) -> Result<()> {
    let mut plain = Values::new(false);
    for game in 0..GAMES {
        let mut line = vec![start];
        forms.within(STEPS, |forms| play_out(rules, forms, game, &mut line))?;
        forms.within(STEPS, |forms| {
            line.iter()
                .rev()
                .try_for_each(|&position| compare(rules, forms, &mut plain, trusted, position))
        })?;
    }
    Ok(())
}

fn play_out(
    rules: &dyn Numbered,
    forms: &mut Forms,
    seed: u64,
    line: &mut Vec<Part>,
) -> Result<()> {
    let mut dice = fastrand::Rng::with_seed(seed);
    loop {
        let mut options = Vec::new();
        for side in Side::BOTH {
            rules.options(line[line.len() - 1], side, false, &mut |whole| {
                options.extend_from_slice(whole);
                forms.step(0)
            })?;
        }
        let Some(next) = dice.choice(options) else { return Ok(()) };
        line.push(next);
    }
}

fn compare(
    rules: &dyn Numbered,
    forms: &mut Forms,
    plain: &mut Values,
    trusted: &mut Values,
    position: Part,
) -> Result<()> {
    let own = plain.of(rules, forms, position)?;
    let parts = rules.parts(position)?;
    let by_parts = trusted.of_sum(rules, forms, &parts)?;
    if own == by_parts {
        return Ok(());
    }
    let parts = rules.show_parts(position).join(" + ");
    Err(Error::BrokenLaw(format!(
        "at {}, the options give the value {}, but by `parts` and `canonical` it is [{parts}], with the value {}",
        rules.show(position),
        Value::of(forms, own),
        Value::of(forms, by_parts),
    )))
}
