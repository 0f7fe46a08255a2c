//! `solve --batch`: one position a line, one answer a line, in order.

use std::borrow::Cow;
use std::path::Path;

use itertools::{Either, Itertools};
use optiplay_core::erased::AnyGame;
use optiplay_core::{Detail, Progress};

use super::solve::{Wanted, outcome_alone, solution, solve};
use crate::args::GameVerb;
use crate::failure::{Failure, Obstacle, Result, Status};
use crate::read;
use crate::read::moves::Played;
use crate::records::{BadLine, Solution};
use crate::request::Request;
use crate::source::{Given, TextFile};

/// Where the answers go.
pub(crate) trait Answers {
    fn take(&mut self, answer: Result<Solution, BadLine>) -> Result<()>;

    /// The next answer may be a while in coming.
    fn pause(&mut self) -> Result<()>;
}

/// How the lines of a batch have fared.
pub(crate) struct Summary {
    pub(crate) answered: u64,
    pub(crate) refused: u64,
    pub(crate) status: Status,
}

/// The text of a position or why there is none, and the number of its line.
type Line<'a> = (Result<Cow<'a, str>, String>, usize);

/// Solves the next position of a group that has been announced.
type NextAnswer = Box<dyn FnMut(&mut AnyGame<'_>, Played) -> Result<Solution>>;

pub(crate) fn batch(
    request: &Request<'_>,
    path: &Path,
    wanted: Wanted,
    answers: &mut dyn Answers,
) -> Result<Summary> {
    let hints = &request.common().hints;
    let file = TextFile::read(path, hints, &request.limits.options, request.rules.targets)?;
    let (total, lines) = if let GameVerb::Solve { cases: Some(_), .. } = request.verb {
        let cases = request.rules.read(Given::File(&file), read::cases::positions)?;
        (cases.len() as u64, Either::Left(cases.into_iter()))
    } else {
        let (total, lines) = request.rules.read(Given::File(&file), read::batch::positions)?;
        (total, Either::Right(lines))
    };
    if total == 0 {
        return Err(Failure::input(format!("{} holds no positions", file.name)));
    }
    let summary = Summary { answered: 0, refused: 0, status: Status::Answered };
    let mut batch = Batch { request, file: &file.name, wanted, total, summary, answers };
    if request.is_made_from_position() {
        batch.run(lines, None)?;
    } else {
        request.open(Given::Typed(""), |mut opened| batch.run(lines, Some(&mut opened.game)))?;
    }
    Ok(batch.summary)
}

struct Batch<'a> {
    request: &'a Request<'a>,
    file: &'a str,
    wanted: Wanted,
    total: u64,
    summary: Summary,
    answers: &'a mut dyn Answers,
}

impl Batch<'_> {
    /// Without a `shared` game, one is made for each line.
    fn run<'t>(
        &mut self,
        mut lines: impl Iterator<Item = Line<'t>>,
        mut shared: Option<&mut AnyGame<'_>>,
    ) -> Result<()> {
        while let group @ [_, ..] = &self.next_group(&mut lines)[..] {
            match &mut shared {
                Some(game) => game.scope(|game| self.solve_together(game, group))?,
                None => group.iter().try_for_each(|line| {
                    let solved =
                        given(line).and_then(|text| solve(self.request, text, self.wanted));
                    self.report(line.1, solved)
                })?,
            }
            self.answers.pause()?;
            self.checkpoint()?;
        }
        Ok(())
    }

    /// As many lines as can be held at once, as positions and perhaps as answers.
    fn next_group<'t>(&self, lines: &mut impl Iterator<Item = Line<'t>>) -> Vec<Line<'t>> {
        let has_lines = matches!(self.wanted, Wanted::Analysis(detail) if detail >= Detail::Line);
        let (most, mut bytes) = (if has_lines { 64 } else { 4096 }, 0);
        let has_room = |(text, _): &Line<'t>| {
            bytes += text.as_ref().map_or(0, |text| text.len());
            bytes < 1 << 18
        };
        lines.take(most).take_while_inclusive(has_room).collect()
    }

    fn solve_together(&mut self, game: &mut AnyGame<'_>, group: &[Line<'_>]) -> Result<()> {
        let request = self.request;
        let start = |line| request.start(game, &request.source(given(line)?));
        let starts = group.iter().map(start).collect_vec();
        let positions = starts.iter().flatten().map(|start| start.position).collect_vec();
        let mut answer: NextAnswer = match self.wanted {
            Wanted::Outcome => {
                let mut found = game.outcomes(&positions).into_iter();
                Box::new(move |game, start| {
                    outcome_alone(game, start, found.next().expect("each position has one")?)
                })
            }
            Wanted::Analysis(detail) => {
                let mut found = game.announce(&positions, detail).into_iter();
                Box::new(move |game, start| {
                    let analysis = match found.next().flatten() {
                        Some(analysis) => analysis,
                        None => game.analyse(start.position, detail)?,
                    };
                    solution(game, start, analysis, detail)
                })
            }
        };
        for (start, line) in starts.into_iter().zip(group) {
            let solved = match start {
                Ok(start) => answer(game, start),
                Err(failure) => {
                    match given(line).ok().and_then(|text| Some((request.redirected(text)?, text)))
                    {
                        Some((request, text)) => solve(&request, text, self.wanted),
                        None => Err(failure),
                    }
                }
            };
            self.report(line.1, solved)?;
        }
        Ok(())
    }

    fn checkpoint(&self) -> Result<()> {
        let progress = Progress::new(self.summary.answered + self.summary.refused, "lines");
        Ok(self.request.limits.options.checkpoint(progress.of(self.total))?)
    }

    fn report(&mut self, number: usize, solved: Result<Solution>) -> Result<()> {
        let failure = match solved {
            Ok(solution) => {
                self.summary.answered += 1;
                return self.answers.take(Ok(solution));
            }
            Err(failure) => failure,
        };
        // Time, Ctrl-C and failed rules end the batch; anything else is this line's own trouble.
        self.checkpoint()?;
        if failure.obstacle == Some(Obstacle::Rules) {
            return Err(failure);
        }
        let may_be_header = self.summary.answered + self.summary.refused == 0
            && failure.status == Status::BadInput
            && failure.obstacle.is_none();
        let failure = self.request.advise(failure);
        let cause = failure.message.lines().next().unwrap_or_default();
        let mut error = format!("{}, line {number}: {cause}", self.file);
        if may_be_header {
            error += &format!(" (if it is a header, give --skip-lines {number})");
        }
        self.summary.refused += 1;
        if self.summary.status != Status::BadInput {
            self.summary.status = failure.status;
        }
        self.answers.take(Err(BadLine { error, input_line: number }))
    }
}

fn given<'t>((text, _): &'t Line<'_>) -> Result<Given<'t>> {
    text.as_deref().map(Given::Typed).map_err(Failure::input)
}
