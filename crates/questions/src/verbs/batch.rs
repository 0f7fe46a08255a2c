//! Solving a file of positions: one a line, one answer a line, in order.

use std::borrow::Cow;
use std::path::Path;

use itertools::Itertools;
use optiplay_core::{Detail, Options, Progress};
use optiplay_read::{Hint, Hints, Reader};

use super::solve::solution;
use crate::asking::Asking;
use crate::open::{OpenGame, Purpose};
use crate::reading::TextFile;
use crate::records::{BadLine, Solution};
use crate::refusal::{Kind, Refusal, Result, Term};
use crate::request::{Given, Request};

/// A file of positions. `-` is standard input.
#[derive(Clone, Copy)]
pub enum BatchFile<'a> {
    Lines(&'a Path),
    /// A judge's: a count of cases, and then the cases.
    Cases(&'a Path),
}

/// Where the answers go.
pub trait Answers {
    fn take(&mut self, answer: Result<Solution, BadLine>) -> Result<()>;

    /// The next answer may be a while in coming.
    fn pause(&mut self) -> Result<()>;
}

struct Line<'a> {
    /// The text of a position, or why there is none.
    text: Result<Cow<'a, str>>,
    number: usize,
    hints: &'a Hints,
}

impl Line<'_> {
    fn given(&self) -> Result<Given<'_>> {
        self.text.as_deref().map(|text| Given::Line(text, self.hints)).map_err(Refusal::clone)
    }
}

impl OpenGame {
    /// The request has no position of its own.
    pub fn batch(
        &mut self,
        request: &Request<'_>,
        file: BatchFile<'_>,
        detail: Detail,
        answers: &mut dyn Answers,
    ) -> Result<()> {
        let (BatchFile::Lines(path) | BatchFile::Cases(path)) = file;
        let options = self.options().clone();
        let hints = self.rules.hints.clone();
        let text = TextFile::read(path, &hints, &options, request.targets)
            .map_err(|refusal| request.setup.allowance.advise(refusal))?;
        let mut reader = Reader::new(&text.text, &hints, &options);
        let read =
            if matches!(file, BatchFile::Cases(_)) { reader.cases() } else { reader.batch() };
        let read = read.map_err(|error| text.refuse(error))?;
        if read.count == 0 {
            return Err(Refusal::input(format!("{} holds no positions", text.name)));
        }
        let mut lines = read.lines.map(|line| Line {
            text: line.text.map_err(|error| Refusal::of_text(error, None)),
            number: line.number,
            hints: &read.hints,
        });

        // Rules that make no game are refused once, and not for each line.
        let is_shared = !self.is_made_from_position(request)?;
        if is_shared {
            self.ask(request, Purpose::default(), |_| Ok(()))?;
        }
        self.form(request, Purpose::default())?;
        let request = &Request { is_for_people: false, ..*request };
        let total = read.count;
        let mut batch =
            Batch { request, options: &options, file: &text, detail, total, done: 0, answers };
        while let group @ [_, ..] = &next_group(&mut lines, detail)[..] {
            if is_shared {
                batch.solve_by_type(self, group)?;
            } else {
                group.iter().try_for_each(|line| batch.solve_apart(self, line))?;
            }
            batch.answers.pause()?;
            batch.checkpoint()?;
        }
        Ok(())
    }
}

/// As many lines as can be held at once, as positions and perhaps as answers.
fn next_group<'t>(lines: &mut dyn Iterator<Item = Line<'t>>, detail: Detail) -> Vec<Line<'t>> {
    let mut bytes = 0;
    let has_room = |line: &Line<'t>| {
        bytes += line.text.as_ref().map_or(0, |text| text.len());
        bytes < 1 << 18
    };
    lines
        .take(if detail >= Detail::Line { 64 } else { 4096 })
        .take_while_inclusive(has_room)
        .collect()
}

struct Batch<'a> {
    request: &'a Request<'a>,
    options: &'a Options,
    file: &'a TextFile,
    detail: Detail,
    total: u64,
    /// How many lines have been reported.
    done: u64,
    answers: &'a mut dyn Answers,
}

impl Batch<'_> {
    fn solve_apart(&mut self, open: &mut OpenGame, line: &Line<'_>) -> Result<()> {
        let solved =
            line.given().and_then(|given| open.solve(&self.request.at(given), self.detail));
        self.report(line.number, solved)
    }

    /// Lines that follow one another share their work if they are for one type of the game.
    fn solve_by_type(&mut self, open: &mut OpenGame, group: &[Line<'_>]) -> Result<()> {
        let type_of = |line: &Line<'_>| open.type_for(&self.request.at(line.given().ok()?)).ok();
        let types = group.iter().map(type_of).collect_vec();
        let mut rest = group;
        for run in types.chunk_by(PartialEq::eq) {
            let lines;
            (lines, rest) = rest.split_at(run.len());
            let first = self.done;
            let mut ended = Ok(());
            // If they cannot be read together, each line that is left says why, or fits alone.
            let _ = lines[0].given().and_then(|given| {
                open.ask(&self.request.at(given), Purpose::default(), |asking| {
                    ended = self.solve_together(asking, &lines[(self.done - first) as usize..])?;
                    Ok(())
                })
            });
            ended?;
            let left = &lines[(self.done - first) as usize..];
            left.iter().try_for_each(|line| self.solve_apart(open, line))?;
        }
        Ok(())
    }

    /// The outer error is for the open game to deal with. The inner one ends the batch.
    fn solve_together(
        &mut self,
        asking: &mut Asking<'_>,
        lines: &[Line<'_>],
    ) -> Result<Result<()>> {
        if asking.source.position_read() {
            return Err(Refusal::input("this type of the game is made anew for each line"));
        }
        let mut starts = Vec::new();
        for line in lines {
            match line.given().and_then(|given| asking.start_at(given)) {
                Err(refusal) if refusal.kind == Kind::Memory => return Err(refusal),
                start => starts.push(start),
            }
        }
        let positions = starts.iter().flatten().map(|start| start.position).collect_vec();
        let mut found = asking.game.announce(&positions, self.detail).into_iter();
        for (line, start) in lines.iter().zip(starts) {
            let game = &mut *asking.game;
            let solved = start.and_then(|start| {
                let found = found.next().flatten();
                let analysis =
                    found.map_or_else(|| game.analyse(start.position, self.detail), Ok)?;
                solution(game, start, analysis, self.detail)
            });
            let solved = match solved {
                Err(refusal) if refusal.kind == Kind::Rules => return Err(refusal),
                solved => solved.map_err(|refusal| asking.advise_on_cycles(refusal)),
            };
            if let ended @ Err(_) = self.report(line.number, solved) {
                return Ok(ended);
            }
        }
        Ok(Ok(()))
    }

    fn checkpoint(&self) -> Result<()> {
        Ok(self.options.checkpoint(Progress::new(self.done, "lines").of(self.total))?)
    }

    fn report(&mut self, number: usize, solved: Result<Solution>) -> Result<()> {
        let answer = match solved {
            Ok(solution) => Ok(solution),
            Err(refusal) => {
                // Time, Ctrl-C and failed rules end the batch; anything else is this line's own trouble.
                self.checkpoint()?;
                if refusal.kind == Kind::Rules {
                    return Err(refusal);
                }
                Err(self.bad_line(number, refusal))
            }
        };
        self.done += 1;
        self.answers.take(answer)
    }

    fn bad_line(&self, number: usize, refusal: Refusal) -> BadLine {
        let mut refusal = self.file.doubt_encoding(self.request.setup.allowance.advise(refusal));
        refusal.place.insert_str(0, &format!("{}, line {number}: ", self.file.name));
        refusal.excerpt = None;
        if self.done == 0 && refusal.kind == Kind::Input {
            let skip = Term::Values(vec![Hint::Number("skip_lines", number)]);
            refusal = refusal.advise(" (if it is a header, give ").naming(skip).advise(")");
        }
        BadLine { refusal, number }
    }
}
