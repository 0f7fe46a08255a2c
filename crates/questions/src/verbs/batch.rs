//! `solve --batch`: one position a line, one answer a line, in order.

use std::borrow::Cow;
use std::path::Path;

use itertools::Itertools;
use optiplay_core::erased::AnyGame;
use optiplay_core::{Detail, Progress};
use optiplay_read::{Hints, Reader};

use super::solve::{Wanted, outcome_alone, solution, solve};
use crate::args::GameVerb;
use crate::catalogue::Subject;
use crate::failure::{Failure, Obstacle, Result, Status};
use crate::reading::Reading;
use crate::records::{BadLine, Solution};
use crate::request::Request;
use crate::source::Given;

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

#[derive(Clone)]
struct Line<'a> {
    /// The text of a position, or why there is none.
    text: Result<Cow<'a, str>>,
    number: usize,
    hints: &'a Hints,
}

type Lines<'a, 't> = &'a mut dyn Iterator<Item = Line<'t>>;

/// A second type of the game, such as that of several tokens, which the lines for it share.
type Second<'a, 'g> = (Subject<'a>, &'a mut AnyGame<'g>);

/// Solves the next position of a group that has been announced.
type NextAnswer = Box<dyn FnMut(&mut AnyGame<'_>) -> Result<Solution>>;

pub(crate) fn batch(
    request: &Request<'_>,
    path: &Path,
    wanted: Wanted,
    answers: &mut dyn Answers,
) -> Result<Summary> {
    let Reading { hints, door, options, .. } = &request.rules.reading;
    let file = request.rules.reading.file(path)?;
    let mut reader = Reader::new(&file.text, hints, options);
    let is_judges = matches!(request.verb, GameVerb::Solve { cases: Some(_), .. });
    let read = if is_judges { reader.cases() } else { reader.batch() };
    let read = read.map_err(|error| door.refuse(error, Some(&file.name)))?;
    let (total, hints) = (read.count, &read.hints);
    let mut lines = read.lines.map(|line| Line {
        text: line.text.map_err(|error| door.refuse(error, None)),
        number: line.number,
        hints,
    });
    if total == 0 {
        return Err(Failure::input(format!("{} holds no positions", file.name)));
    }
    let summary = Summary { answered: 0, refused: 0, status: Status::Answered };
    let mut batch = Batch { request, file: &file.name, wanted, total, summary, answers };
    if request.is_made_from_position() {
        batch.solve_apart(&mut lines)?;
    } else {
        request.open(Given::Typed(""), |mut opened| batch.share(&mut lines, &mut opened.game))?;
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
    /// Makes a game for each line.
    fn solve_apart(&mut self, lines: Lines<'_, '_>) -> Result<()> {
        while let group @ [_, ..] = &self.next_group(lines)[..] {
            for line in group {
                let solved = given(line).and_then(|text| solve(self.request, text, self.wanted));
                self.report(line.number, solved)?;
            }
            self.end_group()?;
        }
        Ok(())
    }

    /// Opens a second type of the game as soon as a line needs one.
    fn share(&mut self, lines: Lines<'_, '_>, game: &mut AnyGame<'_>) -> Result<()> {
        let request = self.request;
        while let group @ [_, ..] = &self.next_group(lines)[..] {
            let other = group.iter().find_map(|line| request.redirected(given(line).ok()?));
            if let Some(other) = other.filter(|other| !other.is_made_from_position()) {
                let opened = other.open(Given::Typed(""), |mut second| {
                    let mut group = group.to_vec();
                    while !group.is_empty() {
                        let solved = second.game.scope(|second| {
                            self.solve_together(&group, game, Some((other.subject, second)))
                        });
                        if solved.is_err() {
                            return Ok(solved);
                        }
                        group = self.next_group(lines);
                    }
                    Ok(Ok(()))
                });
                // If it does not open, each of its lines says why.
                if let Ok(solved) = opened {
                    return solved;
                }
            }
            self.solve_together(group, game, None)?;
        }
        Ok(())
    }

    /// As many lines as can be held at once, as positions and perhaps as answers.
    fn next_group<'t>(&self, lines: Lines<'_, 't>) -> Vec<Line<'t>> {
        let has_lines = matches!(self.wanted, Wanted::Analysis(detail) if detail >= Detail::Line);
        let (most, mut bytes) = (if has_lines { 64 } else { 4096 }, 0);
        let has_room = |line: &Line<'t>| {
            bytes += line.text.as_ref().map_or(0, |text| text.len());
            bytes < 1 << 18
        };
        lines.take(most).take_while_inclusive(has_room).collect()
    }

    fn solve_together(
        &mut self,
        group: &[Line<'_>],
        game: &mut AnyGame<'_>,
        mut second: Option<Second<'_, '_>>,
    ) -> Result<()> {
        let request = self.request;
        let others = group.iter().map(|line| request.redirected(given(line).ok()?)).collect_vec();
        let routes = || group.iter().zip(&others);
        let mut in_second = second.as_mut().map(|(subject, game)| {
            let is_its = |other: &&Request<'_>| other.subject.is(*subject);
            let lines = routes().filter_map(|(line, it)| Some((line, it.as_ref().filter(is_its)?)));
            announce(game, lines, self.wanted)
        });
        game.scope(|game| {
            let own = routes().filter(|(_, other)| other.is_none());
            let mut in_first = announce(game, own.map(|(line, _)| (line, request)), self.wanted);
            for (line, other) in routes() {
                let solved = match (other, second.as_mut().zip(in_second.as_mut())) {
                    (None, _) => in_first(game),
                    (Some(other), Some(((subject, game), next))) if other.subject.is(*subject) => {
                        next(game)
                    }
                    (Some(other), _) => given(line).and_then(|it| solve(other, it, self.wanted)),
                };
                self.report(line.number, solved)?;
            }
            self.end_group()
        })
    }

    fn end_group(&mut self) -> Result<()> {
        self.answers.pause()?;
        self.checkpoint()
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

/// Reads the position of each line, and tells the engine that they are coming.
fn announce<'a>(
    game: &mut AnyGame<'_>,
    lines: impl Iterator<Item = (&'a Line<'a>, &'a Request<'a>)>,
    wanted: Wanted,
) -> NextAnswer {
    let starts = lines.map(|(line, request)| request.start(game, &request.source(given(line)?)));
    let starts = starts.collect_vec();
    let positions = starts.iter().flatten().map(|start| start.position).collect_vec();
    let mut starts = starts.into_iter();
    let mut next_start = move || starts.next().expect("each line is answered once");
    match wanted {
        Wanted::Outcome => {
            let mut found = game.outcomes(&positions).into_iter();
            Box::new(move |game| {
                outcome_alone(game, next_start()?, found.next().expect("each position has one")?)
            })
        }
        Wanted::Analysis(detail) => {
            let mut found = game.announce(&positions, detail).into_iter();
            Box::new(move |game| {
                let start = next_start()?;
                let analysis = match found.next().flatten() {
                    Some(analysis) => analysis,
                    None => game.analyse(start.position, detail)?,
                };
                solution(game, start, analysis, detail)
            })
        }
    }
}

fn given<'t>(line: &'t Line<'_>) -> Result<Given<'t>> {
    line.text.as_deref().map(|text| Given::Line(text, line.hints)).map_err(Failure::clone)
}
