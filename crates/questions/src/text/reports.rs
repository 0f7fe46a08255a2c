//! The short answers, for people.

use std::io::{self, Write};

use itertools::Itertools;
use optiplay_core::{Law, Objective};
use optiplay_teach::{Lesson, result_for, the_mover, wrap};

use super::{Readable, Style};
use crate::records::{
    BrokenLaw, Checked, Counts, Document, Extent, GameSummary, HeldLaw, Histogram, Longest,
    PatternFound, PeriodFound, RemotenessCount, ValueCount, Valued,
};
use crate::refusal::{Spell, Term};

impl Readable for Valued {
    fn write_text(&self, Style { game, .. }: &Style<'_>, out: &mut dyn Write) -> io::Result<()> {
        let Self { position, canonical, class, mean, temperature, stops: [left, right] } = self;
        writeln!(out, "{game} {position}: the value is {canonical}.")?;
        // Elsewhere 10^6 is a million.
        let mut neighbours = position.bytes().tuple_windows();
        if neighbours.any(|(a, up, b)| a.is_ascii_digit() && up == b'^' && b.is_ascii_digit()) {
            writeln!(out, "In a value, ^ adds ups and is no power.")?;
        }
        writeln!(out, "The class is {}: {}.", class.letter(), class.in_words())?;
        writeln!(
            out,
            "The mean is {mean} and the temperature {temperature}. The stops are {left} and {right}."
        )
    }
}

impl Readable for Counts {
    fn write_text(&self, Style { game, .. }: &Style<'_>, out: &mut dyn Write) -> io::Result<()> {
        let Self { position, positions, win, loss, draw, .. } = self;
        let merged = self.merged.map(|it| format!(", counting {it} once")).unwrap_or_default();
        match self.extent {
            Extent::OneStart => {
                writeln!(out, "{game} {position}: {positions} positions are reachable{merged}.")
            }
            Extent::Starts(count) => writeln!(
                out,
                "{game}: {positions} positions are reachable from {count} starts{merged}."
            ),
            Extent::All => writeln!(out, "{game}: there are {positions} positions{merged}."),
        }?;
        let verdict = self.start.0;
        let has_chance = verdict.expectation().is_some();
        match self.objective {
            Objective::Minimize => {
                writeln!(out, "From {win} the end can be made sure, and from {loss} it cannot.")
            }
            Objective::Solitaire if has_chance || verdict.score().is_some() => Ok(()),
            Objective::Solitaire => {
                writeln!(out, "{win} can be won, {loss} are lost and {draw} drawn.")
            }
            _ if has_chance => writeln!(
                out,
                "{win} favour the player to move, {loss} the opponent, and {draw} neither, as far as can be told."
            ),
            _ => {
                let are = if self.win == 1 { "is" } else { "are" };
                writeln!(
                    out,
                    "For the player to move, {win} {are} won, {loss} lost and {draw} drawn."
                )
            }
        }?;
        if let Some(path) = &self.verified {
            writeln!(out, "Every block of {} passed its check.", path.display())?;
        }
        let start = if self.extent == Extent::OneStart { "the start" } else { position };
        let result = result_for(self.objective, verdict);
        writeln!(out, "At {start}, {} {result}.", the_mover(self.objective))?;
        self.histogram.write_text(out)
    }
}

impl Histogram {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        if let Some(rows) = &self.by_remoteness {
            writeln!(out, "\n{:>8} {:>12} {:>12}", "plies", "won", "lost")?;
            for RemotenessCount { remoteness, win, loss } in rows {
                writeln!(out, "{remoteness:>8} {win:>12} {loss:>12}")?;
            }
        }
        if let Some(rows) = &self.by_value {
            writeln!(out, "\n{:>8} {:>12}", "value", "positions")?;
            for ValueCount { value, positions } in rows {
                writeln!(out, "{value:>8} {positions:>12}")?;
            }
        }
        self.longest.iter().try_for_each(|Longest { position, remoteness }| {
            writeln!(out, "\nNo position takes more plies than {position}: {remoteness}.")
        })
    }
}

impl Readable for Checked {
    fn write_text(&self, style: &Style<'_>, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{} {}: ", style.game, self.position)?;
        if let (Some(value), [held]) = (&self.proves, &self.held[..]) {
            let value = if value.parse::<i64>().is_ok() {
                format!("value of {value}")
            } else {
                value.clone()
            };
            let positions = held.positions;
            return writeln!(
                out,
                "the strategy proves a {value} for the player to move, against every reply in {positions} positions."
            );
        }
        match &self.broken {
            Some(BrokenLaw { law, position, detail }) if law == Self::STRATEGY => {
                writeln!(out, "the strategy fails at {position}: {detail}.")?
            }
            Some(BrokenLaw { law, position, detail }) => {
                writeln!(out, "the law of {law} is broken at {position}: {detail}.")?
            }
            None if self.exhaustive => {
                writeln!(out, "every law holds in every reachable position.")?
            }
            None => writeln!(
                out,
                "no law is broken in a sample of positions. A smaller game is tested in full."
            )?,
        }
        let mut held = self
            .held
            .iter()
            .filter(|held| self.has_symmetry || held.law != Law::Symmetry.to_string());
        held.try_for_each(|HeldLaw { law, positions }| match positions {
            0 => writeln!(out, "  {law:16} not tested: no position in the sample is small enough"),
            _ => writeln!(out, "  {law:16} holds in {positions} positions"),
        })
    }
}

impl Readable for PeriodFound {
    fn write_text(&self, style: &Style<'_>, out: &mut dyn Write) -> io::Result<()> {
        let game = style.game;
        let searched = self.searched;
        match self.period.zip(self.preperiod) {
            Some((period, from)) if self.misere => writeln!(
                out,
                "{game}: the outcomes have period {period} from heap {from}, proved from the values up to heap {searched}."
            ),
            Some((period, from)) => writeln!(
                out,
                "{game}: the Grundy values have period {period} from heap {from}.\n\
                 G(n + {period}) = G(n) for all n >= {from}, proved from the values up to heap {searched}."
            ),
            None if self.provable => writeln!(
                out,
                "{game}: the Grundy values up to heap {searched} prove no period.\n\
                 There may still be one; {} looks further.",
                style.option("to")
            ),
            None => writeln!(
                out,
                "{game}: no period is claimed. The values were computed up to heap {searched},\n\
                 but no theorem here proves a period for such a game from finitely many."
            ),
        }
    }
}

impl Readable for PatternFound {
    fn write_text(&self, style: &Style<'_>, out: &mut dyn Write) -> io::Result<()> {
        let Self { statement, checked, extent, .. } = self;
        let evidence = match (self.found, self.proved) {
            (_, true) => "This is proved for all sizes, as the values have repeated for long enough to go on for ever.".into(),
            (true, _) => format!("This is not proved. It held on all {checked} positions, with {extent}."),
            _ => format!("The range had {extent}. A larger one may show more."),
        };
        let words = format!("{}: {statement}.\n{evidence}", style.game);
        out.write_all(wrap(&words, style.width).as_bytes())?;
        self.code.iter().try_for_each(|code| write!(out, "\n{code}"))
    }
}

impl Readable for Document {
    fn write_text(&self, style: &Style<'_>, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Explanation(text) => out.write_all(wrap(text, style.width).as_bytes()),
            Self::Dot(text) | Self::Svg(text) | Self::Html(text) => out.write_all(text.as_bytes()),
        }
    }
}

impl Readable for GameSummary {
    fn write_text(&self, style: &Style<'_>, out: &mut dyn Write) -> io::Result<()> {
        let rules = wrap(self.rules, style.width.min(100).saturating_sub(4));
        let rules = rules.lines().map(|line| format!("    {line}")).join("\n");
        writeln!(out, "{}\n{rules}\n    $ {}\n", self.name, self.example)
    }
}

/// What a teacher should know of a lesson before handing it out.
pub fn lesson_caveat(lesson: &Lesson, spell: Spell<'_>) -> Option<String> {
    (!lesson.is_whole).then(|| {
        format!(
            "the lesson holds only part of this game, {} positions, so play can reach its edge; \
             {} with the same game and position plays all of it",
            lesson.positions,
            spell(&Term::Verb("explore"))
        )
    })
}
