//! The short answers, for people.

use std::io::{self, Write};

use itertools::Itertools;
use optiplay_teach::{result_in_words, wrap};

use super::Readable;
use crate::records::{BrokenLaw, Checked, Counts, Document, GameSummary, HeldLaw, PeriodFound};
use crate::terminal;

impl Readable for Counts {
    fn write_text(&self, game: &str, out: &mut dyn Write) -> io::Result<()> {
        let Self { position, positions, win, loss, draw, .. } = self;
        let merged = if self.symmetry { ", counting symmetric ones once" } else { "" };
        writeln!(out, "{game} {position}: {positions} positions are reachable{merged}.")?;
        writeln!(out, "For the player to move, {win} are won, {loss} lost and {draw} drawn.")?;
        if let Some(path) = &self.verified {
            writeln!(out, "Every block of {} passed its check.", path.display())?;
        }
        writeln!(out, "At the start, the player to move {}.", result_in_words(self.start.0))
    }
}

impl Readable for Checked {
    fn write_text(&self, game: &str, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{game} {}: ", self.position)?;
        match &self.broken {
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
        self.held.iter().try_for_each(|HeldLaw { law, positions }| match positions {
            0 => writeln!(out, "  {law:16} not tested: no position in the sample is small enough"),
            _ => writeln!(out, "  {law:16} holds in {positions} positions"),
        })
    }
}

impl Readable for PeriodFound {
    fn write_text(&self, game: &str, out: &mut dyn Write) -> io::Result<()> {
        let searched = self.searched;
        match self.period.zip(self.preperiod) {
            Some((period, from)) => writeln!(
                out,
                "{game}: the Grundy values have period {period} from heap {from}.\n\
                 G(n + {period}) = G(n) for all n >= {from}, proved from the values up to heap {searched}."
            ),
            None if self.provable => writeln!(
                out,
                "{game}: the Grundy values up to heap {searched} prove no period.\n\
                 There may still be one; --to N looks further."
            ),
            None => writeln!(
                out,
                "{game}: no period is claimed. The values were computed up to heap {searched},\n\
                 but no theorem here proves a period for such a game from finitely many."
            ),
        }
    }
}

impl Readable for Document {
    fn write_text(&self, _: &str, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Explanation(text) => out.write_all(wrap(text, terminal::width()).as_bytes()),
            Self::Dot(text) | Self::Svg(text) | Self::Html(text) => out.write_all(text.as_bytes()),
        }
    }
}

impl Readable for GameSummary {
    fn write_text(&self, _: &str, out: &mut dyn Write) -> io::Result<()> {
        let rules = wrap(self.rules, terminal::width().min(100).saturating_sub(4));
        let rules = rules.lines().map(|line| format!("    {line}")).join("\n");
        writeln!(out, "{}\n{rules}\n    $ {}\n", self.name, self.example)
    }
}
