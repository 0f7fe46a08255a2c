//! The answer of `match`, for people.

use std::io::{self, Write};

use optiplay_core::{Match, Number, Objective};

use super::{PLAYS_FOR_LEAD, Readable, Style};
use crate::records::Matched;
use crate::refusal::Term;

/// The most final leads that people are shown.
const SCORES: usize = 20;

impl Readable for Matched {
    fn write_text(&self, style: &Style<'_>, out: &mut dyn Write) -> io::Result<()> {
        let Match { value, win, draw, loss, endless, plies, .. } = &self.played;
        let [first, second] = self.manners;
        write!(out, "{} {}: ", style.game, self.position)?;
        let mut rows = match self.objective {
            Objective::Minimize => vec![("the game ends", win)],
            Objective::Solitaire if self.is_scored => Vec::new(),
            Objective::Solitaire => vec![("win", win), ("draw", draw), ("loss", loss)],
            _ => vec![("first wins", win), ("draw", draw), ("second wins", loss)],
        };
        match self.objective.is_alone() {
            true => writeln!(out, "the player plays {first}.\n"),
            false => writeln!(out, "the first player plays {first}, and the second {second}.\n"),
        }?;
        let (points, expected) = match self.objective {
            Objective::Minimize => ("cost", "expected cost"),
            Objective::Solitaire => ("score", "expected score"),
            _ => ("lead", "expected lead"),
        };
        rows.extend((endless.to_f64() > 0.0).then_some(("endless play", endless)));
        rows.extend(self.is_scored.then_some((expected, value)));
        rows.push(("expected plies", plies));
        rows.iter().try_for_each(|(name, number)| writeln!(out, "  {name:16}{}", shown(number)))?;
        if self.is_scored {
            self.write_scores(points, style, out)?;
        }
        if self.plays_for_lead { writeln!(out, "\n{PLAYS_FOR_LEAD}") } else { Ok(()) }
    }
}

impl Matched {
    fn write_scores(&self, points: &str, style: &Style<'_>, out: &mut dyn Write) -> io::Result<()> {
        let scores = &self.played.scores;
        if scores.len() <= SCORES {
            if !scores.is_empty() {
                writeln!(out, "\n  {:16}chance", format!("final {points}"))?;
            }
            let mut rows = scores.iter().map(|(lead, chance)| (lead.to_string(), shown(chance)));
            return rows.try_for_each(|(lead, chance)| writeln!(out, "  {lead:15} {chance}"));
        }
        let total: f64 = scores.iter().map(|(_, chance)| chance.to_f64()).sum();
        let [low, median, high] = [0.05, 0.5, 0.95].map(|share| {
            let mut below = 0.0;
            let passed = scores.iter().take_while(|(_, chance)| {
                below += chance.to_f64();
                below < share * total
            });
            &scores[passed.count().min(scores.len() - 1)].0
        });
        let field = (style.spell)(&Term::Field("scores"));
        writeln!(
            out,
            "\nThe median {points} is {median}, and nine games in ten end between {low} and {high}.\n\
             {field} has the chance of each."
        )
    }
}

/// With six decimals, unless that would make a result look sure or impossible that is not.
fn shown(number: &Number) -> String {
    let float = number.to_f64();
    let rounded = (float * 1e6).round() / 1e6;
    let decimal = match rounded {
        f64::INFINITY => "infinite".into(),
        0.0 if float != 0.0 => format!("{float:.2e}"),
        1.0 => float.to_string(),
        _ => rounded.to_string(),
    };
    match number {
        Number::Exact(exact) if exact.to_i64().is_none() => format!("{decimal}, exactly {exact}"),
        _ => decimal,
    }
}
