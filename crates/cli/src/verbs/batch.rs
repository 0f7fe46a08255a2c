//! `solve --batch`: one position a line, one answer a line, in order.

use std::io::Write;
use std::path::Path;

use itertools::Itertools;
use optiplay_core::{Detail, Engine, Notation, Progress};
use serde_json::json;

use super::answer::Answer;
use crate::failure::{Failure, Result, Status};
use crate::read::batch;
use crate::request::{Out, Request, Setup};
use crate::source::{Position, TextFile};

pub(super) fn run<G: Notation>(
    request: &Request<'_>,
    path: &Path,
    detail: Detail,
    out: Out<'_, '_>,
) -> Result<()> {
    let file = TextFile::read(path, &request.common().hints, request.options)?;
    let (total, lines) = request.rules.read(Position::File(&file), batch::positions)?;
    if total == 0 {
        return Err(Failure::input(format!("{} holds no positions", file.name)));
    }

    // A game that asks for a position while it is made has to be made again for each line.
    let probe = request.source(Position::Typed(""));
    let _ = G::from_input(&probe);
    let shared =
        if probe.position_read() { None } else { Some(request.setup::<G>(Position::Typed(""))?) };
    let mut engine = shared.as_ref().map(|setup| request.engine(setup)).transpose()?;

    let mut report =
        Report { request, file: &file.name, status: Status::Answered, answered: 0, refused: 0 };
    // Whole lines are long, so fewer of those are held at once.
    for chunk in &lines.chunks(if detail == Detail::Verdict { 4096 } else { 64 }) {
        let (positions, numbers): (Vec<_>, Vec<_>) =
            chunk.map(|(position, number)| (position.map_err(Failure::input), number)).unzip();
        let positions = positions
            .iter()
            .map(|text| text.as_deref().map(Position::Typed).map_err(Failure::clone));
        let answers = match shared.as_ref().zip(engine.as_mut()) {
            Some((setup, engine)) => together(request, setup, engine, positions, detail),
            None => {
                positions.map(|position| super::solve::<G>(request, position?, detail)).collect()
            }
        };
        numbers
            .into_iter()
            .zip(answers)
            .try_for_each(|(number, answer)| report.line(number, answer, out))?;
        out.flush()?;
        request
            .options
            .checkpoint(Progress::new(report.answered + report.refused, "lines").of(total))?;
    }
    report.finish()
}

fn together<'a, G: Notation>(
    request: &Request<'a>,
    setup: &Setup<'_, G>,
    engine: &mut Engine<'_, G>,
    positions: impl Iterator<Item = Result<Position<'a>>>,
    detail: Detail,
) -> Vec<Result<Answer>> {
    let starts = positions
        .map(|position| request.start(&setup.game, &request.source(position?)))
        .collect_vec();
    let states = starts.iter().flatten().map(|start| start.state.clone()).collect_vec();
    let mut analyses = engine.analyse_batch(&states, detail).into_iter();
    let answer = |start: Result<_>| {
        let start = start?;
        let analysis = analyses.next().expect("there is an analysis for each state")?;
        Ok(Answer::new(request, &setup.game, &start, &analysis, detail))
    };
    starts.into_iter().map(answer).collect()
}

struct Report<'a> {
    request: &'a Request<'a>,
    file: &'a str,
    status: Status,
    answered: u64,
    refused: u64,
}

impl Report<'_> {
    fn line(&mut self, number: usize, answer: Result<Answer>, out: Out<'_, '_>) -> Result<()> {
        let as_json = self.request.common().json;
        let failure = match answer {
            Ok(answer) => {
                self.answered += 1;
                return if as_json {
                    answer.write(self.request, out)
                } else {
                    Ok(writeln!(out, "{}", answer.headline())?)
                };
            }
            Err(failure) => failure,
        };
        // Time and Ctrl-C end the batch; anything else is this line's own trouble.
        self.request.options.checkpoint(Progress::new(self.answered + self.refused, "lines"))?;
        let header = self.answered + self.refused == 0 && failure.status == Status::BadInput;
        let advice = if header {
            format!(" (if it is a header, give --skip-lines {number})")
        } else {
            String::new()
        };
        let message = format!(
            "{}, line {number}: {}{advice}",
            self.file,
            failure.message.lines().next().unwrap_or_default()
        );
        self.refused += 1;
        if self.status != Status::BadInput {
            self.status = failure.status;
        }
        if as_json {
            super::write_json(&json!({"error": message, "input_line": number}), out)
        } else {
            Ok(writeln!(out, "error: {message}")?)
        }
    }

    fn finish(self) -> Result<()> {
        if self.refused == 0 {
            return Ok(());
        }
        self.request.bar.clear();
        let _ = writeln!(
            std::io::stderr(),
            "error: {} of {} lines could not be answered",
            self.refused,
            self.answered + self.refused
        );
        Err(Failure::new(self.status, ""))
    }
}
