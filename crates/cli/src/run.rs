//! Running a verb and printing its records.

use std::io::{self, BufReader, IsTerminal, Read, Write};
use std::path::Path;

use optiplay_core::Detail;
use optiplay_store::files::Blocking;
use optiplay_teach::TableStyle;

use crate::args::{Format, GameVerb, TableFlags};
use crate::failure::{Failure, Result, Status};
use crate::host::Passed;
use crate::output::Output;
use crate::print::rows::{Columns, RowPrinter};
use crate::print::{Form, Printer, Readable, write_json};
use crate::records::{BadLine, GameSummary, Solution};
use crate::request::Request;
use crate::source::Given;
use crate::terminal;
use crate::verbs::solve::Wanted;
use crate::verbs::table::Table;
use crate::verbs::{batch, census, check, period, solve, teach};

/// `typed` is what a person types in `play`.
pub(crate) fn run(request: &Request<'_>, typed: &mut dyn Read, out: &mut Output<'_>) -> Result<()> {
    let common = request.common();
    let (misere, form) = (common.misere, request.form);
    let printer = Printer { game: &request.game, title: request.title(), misere, form };
    match request.verb {
        GameVerb::Solve { .. } if matches!(request.position, Given::Passed(Passed::List)) => {
            solve::outcome_of_each(request, &mut |proved| Ok(write_json(&proved, out)?))?
        }
        GameVerb::Solve { brief, outcome_only, whole_line, .. } => {
            let line = if *whole_line { Detail::WholeLine } else { Detail::Line };
            let detail = if *brief { Detail::Verdict } else { line };
            let wanted = if *outcome_only { Wanted::Outcome } else { Wanted::Analysis(detail) };
            match request.verb.batch_file() {
                Some(path) => run_batch(request, path, wanted, &printer, out)?,
                None => printer.print(&solve::solve(request, request.position, wanted)?, out)?,
            }
        }
        GameVerb::Table { table, .. } => run_table(request, table, out)?,
        GameVerb::Period { to, .. } => printer.print(&period::period(request, *to)?, out)?,
        GameVerb::Census { census, .. } => printer.print(&census::census(request, census)?, out)?,
        GameVerb::Check { .. } => {
            let checked = check::check(request)?;
            printer.print(&checked, out)?;
            if !checked.ok && form != Form::Both {
                return Err(Failure::new(Status::Fault, ""));
            }
        }
        GameVerb::Explain { depth, .. } => printer.print(&teach::explain(request, *depth)?, out)?,
        GameVerb::Graph { depth, format, .. } => {
            printer.print(&teach::graph(request, *depth, *format)?, out)?
        }
        GameVerb::Lesson { hide_answers, .. } => {
            printer.print(&teach::lesson(request, *hide_answers)?, out)?
        }
        GameVerb::Play { side, .. } => {
            teach::play(request, *side, &mut BufReader::new(typed), out)?
        }
    }
    Ok(())
}

pub(crate) fn list_games(games: &[GameSummary], json: bool) -> Result<()> {
    let out = &mut Blocking(io::stdout());
    let print = |game: &GameSummary| {
        if json { write_json(game, out) } else { game.write_text(game.name, out) }
    };
    Ok(games.iter().try_for_each(print)?)
}

fn run_batch(
    request: &Request<'_>,
    path: &Path,
    wanted: Wanted,
    printer: &Printer<'_>,
    out: &mut dyn Write,
) -> Result<()> {
    let summary = batch::batch(request, path, wanted, &mut OneALine { printer, out })?;
    if summary.refused == 0 {
        return Ok(());
    }
    request.limits.bar.clear();
    let (refused, all) = (summary.refused, summary.answered + summary.refused);
    terminal::complain(&format!("{refused} of {all} lines could not be answered"));
    Err(Failure::new(summary.status, ""))
}

struct OneALine<'a> {
    printer: &'a Printer<'a>,
    out: &'a mut dyn Write,
}

impl batch::Answers for OneALine<'_> {
    fn take(&mut self, answer: Result<Solution, BadLine>) -> Result<()> {
        Ok(match (answer, self.printer.form != Form::Text) {
            (Ok(solution), true) => self.printer.print(&solution, self.out),
            (Ok(solution), false) => {
                writeln!(self.out, "{}", solution.headline(&self.printer.title))
            }
            (Err(bad), true) => write_json(&bad, self.out),
            (Err(bad), false) => writeln!(self.out, "error: {}", bad.error),
        }?)
    }

    fn pause(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }
}

fn run_table(request: &Request<'_>, flags: &TableFlags, out: &mut Output<'_>) -> Result<()> {
    let common = request.common();
    let format = flags.format.unwrap_or(if request.form == Form::Text {
        Format::Text
    } else {
        Format::Json
    });
    request.open(request.position, |opened| {
        let mut table = Table::new(request, opened, flags)?;
        let single_heaps = table.last_heap().is_some();
        let has_chance = table.has_chance();
        if format == Format::Bfile && (!single_heaps || has_chance) {
            return Err(Failure::input(
                "a b-file lists the values of single heaps; use --format csv for this table",
            ));
        }
        if format == Format::Text && !flags.losing && !flags.count && !common.exact {
            let colour = common.output.is_none() && terminal::wants_colour();
            let drawn;
            (drawn, table) = table.draw(TableStyle::new(terminal::width()).with_colour(colour))?;
            if let Some(text) = drawn {
                return Ok(out.verbatim().write_all(text.as_bytes())?);
            }
        }

        // CSV has no escapes, so its names stay as they are unless they go to a terminal.
        let on_screen = common.output_file().is_none() && io::stdout().is_terminal();
        let out = if format == Format::Csv && !on_screen { out.verbatim() } else { out };
        let columns = match has_chance {
            true => Columns::Chance { exact: common.exact },
            false => Columns::of(flags.grundy, request.subject.is_scored(), single_heaps),
        };
        let mut rows = RowPrinter::new(format, flags, columns, out);
        let total = table.list(&mut |row| rows.print(row))?;
        Ok(rows.finish(&total)?)
    })
}
