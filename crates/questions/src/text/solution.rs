//! The answer of `solve`, for people.

use std::io::{self, Write};

use itertools::Itertools;
use optiplay_core::{Measure, Objective, Outcome, Points};
use optiplay_teach::{result_for, the_mover, with_points_taken, wrap};

use super::{PLAYS_FOR_LEAD, Readable, Style};
use crate::records::{BestPlay, Figure, Proved, Solution};
use crate::refusal::Term;

/// How many moves, and how many plies of the line, people are shown.
const MOVES: usize = 20;
const PLIES: usize = 60;

impl Readable for Solution {
    fn write_text(&self, style: &Style<'_>, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.headline(style.game))?;
        let Some(play) = &self.play else { return Ok(()) };
        if let Some(picture) = &self.picture {
            writeln!(out, "\n{picture}")?;
        }
        if play.moves.is_empty() {
            return writeln!(out, "The game is over.");
        }
        writeln!(out, "\n{}", play.moves_table(self.objective, style))?;
        let shown = if play.is_whole_wanted { usize::MAX } else { PLIES };
        let cut = if play.line.len() > shown || !play.line_complete { ", ..." } else { "" };
        let line = format!("Best line: {}{cut}", play.line.iter().take(shown).join(", "));
        if !play.line.is_empty() {
            write!(out, "{}", wrap(&line, style.width))?;
        }
        if play.line.len() > shown
            && !matches!(self.proved, Proved::Verdict(fields) if fields.0.is_endless())
        {
            writeln!(out, "{} shows all of it.", style.option("whole_line"))?;
        }
        writeln!(out, "Solved by {}.", self.solver)
    }
}

impl Solution {
    /// The position as it was read, and the verdict in one sentence.
    pub fn headline(&self, game: &str) -> String {
        let verdict = match self.proved {
            Proved::Verdict(fields) => fields.0,
            Proved::Outcome { outcome } => return self.outcome_in_words(game, outcome),
        };
        let objective = self.objective;
        let result = result_for(objective, verdict);
        let mut line = format!("{game} {}: {} {result}", self.position, self.the_mover());
        line.extend(self.exact.iter().map(|exact| format!(", exactly {exact}")));
        let totals = self.totals.filter(|_| !self.has_final_score && !objective.is_alone());
        line.extend(totals.map(|[own, other]| format!(", {own} to {other}")));
        line.extend(verdict.grundy().map(|grundy| format!(" (Grundy value {grundy})")));
        line.extend(self.misere_grundy.map(|grundy| format!(" (misère Grundy value {grundy})")));
        line += &with_points_taken(objective, verdict, self.banked.unwrap_or_default());
        let may_not_end = verdict.is_endless() && verdict.score().is_some_and(|score| score != 0);
        line += if may_not_end { ". Best play need not end." } else { "." };
        line.extend(
            self.class
                .map(|class| format!(" The class is {}: {}.", class.letter(), class.in_words())),
        );
        if !objective.is_alone()
            && verdict.expectation().is_some_and(|it| it.measure() == Measure::Lead)
        {
            line = format!("{line} {PLAYS_FOR_LEAD}");
        }
        line
    }

    fn outcome_in_words(&self, game: &str, outcome: Outcome) -> String {
        let verb = match outcome {
            Outcome::Win => "wins",
            Outcome::Draw => "draws",
            Outcome::Loss if self.objective.is_alone() => "cannot win",
            Outcome::Loss => "loses",
        };
        let apart = |[own, other]: [Points; 2]| {
            format!(", from here on. That leaves out the {own} to {other} already taken")
        };
        let apart = self.banked.map(apart).unwrap_or_default();
        format!("{game} {}: {} {verb}{apart}.", self.position, self.the_mover())
    }

    fn the_mover(&self) -> String {
        self.side.map_or_else(
            || the_mover(self.objective).into(),
            |side| format!("{side}, moving first,"),
        )
    }
}

impl BestPlay {
    /// In the game's order, or with the best first if not all can be shown.
    fn moves_table(&self, objective: Objective, style: &Style<'_>) -> String {
        let all = self.moves.len() <= MOVES && self.moves_complete;
        let shown =
            self.moves.iter().sorted_by_key(|mv| !all && !mv.best).take(MOVES).collect_vec();
        let results = shown.iter().map(|mv| {
            let exact = mv.exact.iter().map(|exact| format!(", exactly {exact}"));
            [result_for(objective, mv.verdict.0)].into_iter().chain(exact).collect::<String>()
        });
        let results = results.collect_vec();
        // A name or a fraction may be of any length, and then stands out of its column.
        const WIDEST: usize = 200;
        let name_width = shown.iter().map(|mv| mv.name.chars().count()).fold(4, usize::max);
        let name_width = name_width.min(WIDEST);
        let result_width = results.iter().map(String::len).max().unwrap_or(0).min(WIDEST);
        let mut table = format!("  {:name_width$}  result\n", "move");
        for (mv, result) in shown.iter().zip(results) {
            let line = format!(
                "  {:name_width$}  {result:result_width$}  {}",
                mv.name,
                match &mv.weight {
                    Some(Figure(weight)) => format!("drawn with weight {weight}"),
                    None => if mv.best { "best" } else { "" }.into(),
                }
            );
            table.extend([line.trim_end(), "\n"]);
        }
        if !self.moves_complete {
            table += "  ... and more moves than can be listed\n";
        } else if !all {
            let field = (style.spell)(&Term::Field("moves"));
            table +=
                &format!("  ... and {} more; {field} lists them all\n", self.moves.len() - MOVES);
        }
        table
    }
}
