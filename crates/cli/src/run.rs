//! Putting a verb's question to an open game, and printing the answer.

use std::io::{self, BufReader, IsTerminal, Write};
use std::path::Path;
use std::sync::Arc;

use optiplay_core::Detail;
use optiplay_questions::records::Document;
use optiplay_questions::text::lesson_caveat;
use optiplay_questions::{
    BatchFile, GraphFormat, LessonRequest, Offered, OpenGame, Plays, Refusal, Request, Result,
    TextFile, detail,
};
use optiplay_store::files::{Blocking, check_writable, write_whole};
use optiplay_teach::TableStyle;

use crate::args::{Common, Format, GameVerb, Picture, TableFlags};
use crate::door::Status;
use crate::limits::Limits;
use crate::output::Output;
use crate::print::{BatchPrinter, Printer};
use crate::rows::{Columns, RowPrinter};
use crate::terminal;

pub(crate) struct Run<'a> {
    pub(crate) game: OpenGame,
    pub(crate) request: Request<'a>,
    pub(crate) limits: &'a Limits,
    pub(crate) printer: Printer,
}

impl Run<'_> {
    /// A batch with bad lines, or a check that finds a fault, has still given its whole answer.
    pub(crate) fn answer(&mut self, verb: &GameVerb, out: &mut Output<'_>) -> Result<Status> {
        let Self { game, request, limits, printer } = self;
        match verb {
            GameVerb::Solve { brief, outcome_only, whole_line, strategy, .. } => {
                let wanted = detail(*brief, *outcome_only, *whole_line)?;
                if let Some(file) = verb.batch_file() {
                    return self.batch(file, wanted, out);
                }
                if let Some(path) = strategy {
                    check_writable(path).map_err(|error| Refusal::file("write", path, &error))?;
                }
                let solution = game.solve(request, wanted)?;
                if let Some(path) = strategy {
                    let failed = |error| Refusal::file("write", path, &error);
                    let found = game.strategy(request)?.strategy;
                    write_whole(path, failed, |file| write!(file, "{found}").map_err(failed))?;
                }
                printer.print(&solution, out)?;
            }
            GameVerb::Value { common }
                if !common.json
                    && ending(common.output.as_deref()).is_some_and(|it| it == "svg") =>
            {
                let thermograph = game.conway_value(request)?.thermograph();
                printer.print(&Document::Svg(thermograph.to_svg()), out)?;
            }
            GameVerb::Value { .. } => printer.print(&game.valued(request)?, out)?,
            GameVerb::Table { table, common } => self.table(table, common, out)?,
            GameVerb::Period { to, .. } => printer.print(&game.period(request, *to)?, out)?,
            GameVerb::Pattern { range, .. } => {
                let sample = game.sample(request, range.to_request())?;
                printer.print(&game.pattern(request, &sample, true)?, out)?;
            }
            GameVerb::Plot { range, common } => {
                if let Some(other) =
                    ending(common.output.as_deref()).filter(|it| it != "svg" && !common.json)
                {
                    return Err(Refusal::input(format!(
                        "plot writes .svg, not .{other}; rename the file"
                    )));
                }
                let sample = game.sample(request, range.to_request())?;
                printer.print(&game.plot(request, &sample)?, out)?;
            }
            GameVerb::Census { census, .. } => {
                let mut wanted = census.to_request();
                wanted.team = limits.ranks.as_ref().map(|ranks| Arc::clone(ranks) as _);
                printer.print(&game.census(request, &wanted)?, out)?;
            }
            GameVerb::Match { first_plays, second_plays, common } => {
                let hints = common.hints.to_hints();
                let read = |given| Plays::read(given, &hints, game.options(), request.targets);
                let players = [read(first_plays)?, read(second_plays)?];
                printer.print(&game.play_match(request, &players)?, out)?;
            }
            GameVerb::Check { strategy, common } => {
                let checked = match strategy {
                    None => game.check(request)?,
                    Some(path) => {
                        let hints = common.hints.to_hints();
                        let file = TextFile::read(path, &hints, game.options(), request.targets)?;
                        game.check_strategy(request, Offered::Written(&file.strategy()?))?
                    }
                };
                printer.print(&checked, out)?;
                return Ok(if checked.ok { Status::Answered } else { Status::Fault });
            }
            GameVerb::Explain { depth, .. } => {
                printer.print(&game.explain(request, *depth)?, out)?
            }
            GameVerb::Graph { depth, format, common } => {
                let format = graph_format(*format, common.output.as_deref())?;
                printer.print(&game.graph(request, *depth, format)?, out)?;
            }
            GameVerb::Lesson { title, values, hide_answers, .. } => {
                let wanted = LessonRequest {
                    title: title.as_deref(),
                    hide_answers: *hide_answers,
                    values: *values,
                };
                let lesson = game.lesson(request, &wanted)?;
                if let Some(caveat) = lesson_caveat(&lesson, &|term| printer.door.spell(term)) {
                    limits.bar.clear();
                    terminal::warn(&caveat);
                }
                printer.print(&Document::Html(lesson.html), out)?;
            }
            GameVerb::Play { common, .. } if common.json || common.output.is_some() => {
                return Err(Refusal::input(
                    "play is a conversation, so it takes neither --json nor -o",
                ));
            }
            GameVerb::Play { side, .. } => {
                game.play(request, side.seat(), &mut BufReader::new(Blocking(io::stdin())), out)?;
            }
        }
        Ok(Status::Answered)
    }

    fn batch(
        &mut self,
        file: BatchFile<'_>,
        wanted: Detail,
        out: &mut dyn Write,
    ) -> Result<Status> {
        let mut answers = BatchPrinter::new(&self.printer, out);
        self.game.batch(&self.request, file, wanted, &mut answers)?;
        let BatchPrinter { lines, refused, status, .. } = answers;
        if refused > 0 {
            self.limits.bar.clear();
            terminal::complain(&format!("{refused} of {lines} lines could not be answered"));
        }
        Ok(status)
    }

    /// It is the game's first question, so no row is printed twice.
    fn table(&mut self, flags: &TableFlags, common: &Common, out: &mut Output<'_>) -> Result<()> {
        let format = flags.format.unwrap_or(if common.json { Format::Json } else { Format::Text });
        self.game.table(&self.request, flags.to_request(), |mut table| {
            let heaps = table.heaps().map_or(0, |heaps| heaps.len());
            let single_heaps = heaps == 1;
            let has_chance = table.has_chance();
            if format == Format::Bfile && (!(single_heaps || heaps > 1 && flags.losing) || has_chance) {
                return Err(Refusal::input(
                    "a b-file lists the values of single heaps, or losing heaps; use --format csv for this table",
                ));
            }
            if format == Format::Text && !flags.losing && !flags.count && !flags.unordered && !common.exact {
                let colour = common.output.is_none() && terminal::wants_colour();
                if let Some(text) =
                    table.draw(TableStyle::new(terminal::width()).with_colour(colour))?
                {
                    return Ok(out.verbatim().write_all(text.as_bytes())?);
                }
            }

            // CSV has no escapes, so its names stay as they are unless they go to a terminal.
            let on_screen = common.output_file().is_none() && io::stdout().is_terminal();
            if format == Format::Csv && !on_screen {
                out.verbatim();
            }
            let columns = match has_chance {
                true => Columns::Chance { exact: common.exact },
                false => Columns::of(flags.grundy, table.is_scored(), single_heaps),
            };
            let mut rows = RowPrinter::new(format, flags, columns, out);
            let total = table.list(&mut |row| rows.print(row))?;
            Ok(rows.finish(&total)?)
        })
    }
}

fn ending(path: Option<&Path>) -> Option<String> {
    path.and_then(Path::extension).map(|ending| ending.to_string_lossy().to_lowercase())
}

fn graph_format(format: Option<Picture>, path: Option<&Path>) -> Result<GraphFormat> {
    match (format, ending(path).as_deref()) {
        (Some(Picture::Svg), _) | (None, Some("svg")) => Ok(GraphFormat::Svg),
        (Some(Picture::Dot), _) | (None, Some("dot" | "gv") | None) => Ok(GraphFormat::Dot),
        (None, Some(other)) => Err(Refusal::input(format!(
            "graph writes .svg or .dot, not .{other}; rename the file, or give --format"
        ))),
    }
}
