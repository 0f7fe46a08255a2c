//! A person against perfect play, over any pair of streams.

use std::io::{self, BufRead, Write};

use itertools::Itertools;
use optiplay_core::erased::{AnyStep, Figure, Position};
use optiplay_core::{Objective, Outcome, Points, Result, Seat, Verdict};

use crate::Tutor;
use crate::subject::{Choice, Study};
use crate::words::{adjective, final_score, result_for};

#[derive(Clone, Copy)]
struct Turn {
    at: Position,
    persons_move: bool,
    /// The engine's points and the person's.
    points: [Points; 2],
    objective: Objective,
}

impl Turn {
    fn after(mut self, step: AnyStep) -> Self {
        self.points[usize::from(self.persons_move)] += step.points();
        Self { at: step.to, persons_move: self.persons_move == step.again, ..self }
    }

    /// How the whole game ends for the person under best play, and by how many points. A cost
    /// counts against them.
    fn prospect(self, verdict: Verdict) -> (Outcome, Points) {
        let Some(score) = final_score(verdict) else {
            let outcome = verdict.outcome();
            return (if self.persons_move { outcome } else { outcome.opposite() }, Points::ZERO);
        };
        let lead = self.points[1] - self.points[0] + if self.persons_move { score } else { -score };
        match self.objective {
            Objective::Minimize => (Outcome::Win, -lead),
            Objective::Solitaire => (Outcome::Win, lead),
            _ if lead == Points::ZERO => (Outcome::Draw, lead),
            _ => (if lead > Points::ZERO { Outcome::Win } else { Outcome::Loss }, lead),
        }
    }

    /// How the whole game ends if the person, who is to move, gets this verdict from here on.
    fn final_result(self, verdict: Verdict) -> String {
        let lead = self.points[1] - self.points[0];
        let result = result_for(self.objective, verdict);
        match (verdict.expectation(), verdict.score().map(|score| lead + score.into())) {
            _ if lead == Points::ZERO => result,
            _ if self.objective.is_alone() => result + " from here on",
            (Some(expected), _) if expected.is_margin() => {
                let standing = if lead > Points::ZERO { "ahead" } else { "behind" };
                format!("{result} from here on, and you are {} {standing}", lead.abs())
            }
            (_, Some(Points::ZERO)) => "ties".into(),
            (_, Some(lead)) if lead > Points::ZERO => format!("wins by {lead}"),
            (_, Some(lead)) => format!("loses by {}", -lead),
            _ => result,
        }
    }

    fn hint(self, best: &Choice) -> String {
        let name = &best.name;
        let result = self.final_result(best.verdict);
        if best.verdict.expectation().is_none() && self.prospect(best.verdict).0 == Outcome::Loss {
            format!("every move loses. {name} is as good as any: it {result}.")
        } else {
            format!("{name} is best. It {result}.")
        }
    }
}

/// With chance, play can go on for ever without the person.
const LONGEST_RUN: usize = 10_000;

const HELP: &str = "Type a move, or: moves, hint, undo, quit.";

impl Tutor<'_> {
    /// Plays one game against a person in `seat`, who types on `input` and reads `output`. Ends
    /// with the game, with `quit`, or at the end of the input.
    ///
    /// # Errors
    /// Those of the streams, and the engine's [`Error`](optiplay_core::Error) inside one of kind
    /// [`Other`](io::ErrorKind::Other).
    pub fn play(
        &mut self,
        seat: Seat,
        input: &mut dyn BufRead,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        writeln!(
            output,
            "{} {}\n{}{HELP}",
            self.name,
            self.subject.name(self.start),
            crate::wrap(&self.rules_from_here(), 80)
        )?;
        let ([mover, opponent], persons_move) = (self.points, seat == Seat::First);
        let points = if persons_move { [opponent, mover] } else { [mover, opponent] };
        let objective = self.subject.objective();
        let mut turn = Turn { at: self.start, persons_move, points, objective };
        let mut history = Vec::new();
        let mut engine_run = Vec::new();
        let mut dice = fastrand::Rng::new();
        let mut unasked = 0;
        loop {
            let study = self.subject.study(turn.at).map_err(io::Error::other)?;
            unasked += 1;
            if unasked > LONGEST_RUN && study.verdict.expectation().is_some() {
                return writeln!(
                    output,
                    "You have had no move for {LONGEST_RUN} turns, so the game is left unfinished."
                );
            }
            if let Some(drawn) = study.draw(&mut dice) {
                let who = if turn.persons_move { "You" } else { "I" };
                writeln!(output, "{who} get {}.", drawn.name)?;
                turn = turn.after(drawn.step);
                continue;
            }
            let Some(best) = study.best() else { return self.show_end(turn, &study, output) };
            if turn.persons_move {
                unasked = 0;
                engine_run.clear();
                match self.persons_turn(turn, &study, &mut history, input, output)? {
                    Some(next) => turn = next,
                    None => return writeln!(output, "Game left unfinished."),
                }
            } else if study.verdict.is_endless() && engine_run.contains(&turn.at) {
                let end = if study.verdict == Verdict::ENDLESS { "is drawn" } else { "never ends" };
                return writeln!(output, "I can keep the turn for ever, so the game {end}.");
            } else {
                engine_run.push(turn.at);
                let is_extra = best.step.again
                    && !self.subject.game.rules().has_chance()
                    && !objective.is_alone();
                let again = if is_extra { " and move again" } else { "" };
                writeln!(output, "I play {}{again}.", best.name)?;
                turn = turn.after(best.step);
            }
        }
    }

    /// Asks until the person moves or takes a move back. `None` if they leave.
    fn persons_turn(
        &mut self,
        turn: Turn,
        study: &Study,
        history: &mut Vec<Turn>,
        input: &mut dyn BufRead,
        output: &mut dyn Write,
    ) -> io::Result<Option<Turn>> {
        let more = if study.choices.len() > 20 || !study.complete { ", ..." } else { "" };
        let moves = format!(
            "Moves: {}{more}",
            study.choices.iter().take(20).map(|choice| &choice.name).join(", ")
        );
        self.show_board(turn, output)?;
        writeln!(output, "{moves}")?;
        loop {
            write!(output, "Your move> ")?;
            output.flush()?;
            let mut typed = Vec::new();
            if input.read_until(b'\n', &mut typed)? == 0 {
                return writeln!(output).map(|()| None);
            }
            let typed = String::from_utf8_lossy(&typed);
            let typed = typed.trim().trim_start_matches('\u{feff}');
            if let Some(step) = self.subject.typed_move(turn.at, typed).map_err(io::Error::other)? {
                history.push(turn);
                let next = turn.after(step);
                if study.verdict.expectation().is_some() {
                    comment_on_odds(turn.objective, study, step, output)?;
                } else {
                    self.comment(turn, study, next, output)?;
                }
                return Ok(Some(next));
            }
            match (typed.to_lowercase().as_str(), study.best()) {
                ("quit" | "q" | "exit", _) => return Ok(None),
                ("undo" | "u", _) => match history.pop() {
                    Some(earlier) => return Ok(Some(earlier)),
                    None => writeln!(output, "There is no move of yours to take back.")?,
                },
                ("hint" | "h", Some(best)) => writeln!(output, "Hint: {}", turn.hint(best))?,
                ("moves" | "help" | "?" | "", _) => writeln!(output, "{moves}\n{HELP}")?,
                _ => writeln!(output, "{typed:?} is not a legal move here. {moves}")?,
            }
        }
    }

    /// A word on a move that made the person's prospects worse.
    fn comment(
        &mut self,
        before: Turn,
        study: &Study,
        after: Turn,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        let verdict = self.subject.game.verdict(after.at).map_err(io::Error::other)?;
        let had = before.prospect(study.verdict);
        let has = after.prospect(verdict);
        // A win by endless play has no margin.
        let is_comparable =
            has.0 != had.0 || verdict.score().is_some() == study.verdict.score().is_some();
        let Some(best) = study.best().filter(|_| has < had && is_comparable) else { return Ok(()) };
        let loss = match had.0 {
            _ if had.0 == has.0 && had.1 - has.1 == 1.into() => "costs you 1 point".into(),
            _ if had.0 == has.0 => format!("costs you {} points", had.1 - has.1),
            Outcome::Win => "throws away the win".into(),
            _ => "throws away the draw".into(),
        };
        writeln!(output, "That move {loss}: {} was best. Type undo to take it back.", best.name)
    }

    /// A game draws itself from the mover's side. Where the players have sides, they keep them here.
    fn board(&self, turn: Turn) -> Result<String> {
        let Some(picture) = self.subject.game.picture(turn.at)? else {
            return self.subject.game.draw(turn.at);
        };
        let (yours, mine) = if turn.persons_move { (0, 1) } else { (1, 0) };
        match &picture.figure {
            Figure::Pits(sides) => {
                let row = |cells: &mut dyn Iterator<Item = String>| {
                    cells.map(|it| format!("{it:>3}")).join("")
                };
                let lines = [
                    format!("me  ←{}", row(&mut sides[mine].iter().rev().map(u64::to_string))),
                    format!("you  {} →", row(&mut sides[yours].iter().map(u64::to_string))),
                    format!("     {}", row(&mut picture.column_labels.iter().cloned())),
                    picture.caption,
                ];
                Ok(lines.join("\n").trim_end().into())
            }
            Figure::Race(goal, [mover, other], at_stake) => {
                let sides = [format!("{mover}, and {at_stake} this turn"), other.to_string()];
                Ok(format!("you: {}; me: {}; goal: {goal}", sides[yours], sides[mine]))
            }
            _ => self.subject.game.draw(turn.at),
        }
    }

    fn show_board(&self, turn: Turn, output: &mut dyn Write) -> io::Result<()> {
        writeln!(output, "\n{}", self.board(turn).map_err(io::Error::other)?)?;
        let [mine, yours] = turn.points;
        match turn.objective {
            _ if !self.subject.game.rules().is_scored() => Ok(()),
            Objective::Minimize => writeln!(output, "The cost so far is {}.", mine + yours),
            Objective::Solitaire => writeln!(output, "The score is {}.", mine + yours),
            _ => writeln!(output, "You have {yours}, I have {mine}."),
        }
    }

    fn show_end(&self, turn: Turn, study: &Study, output: &mut dyn Write) -> io::Result<()> {
        let mut last = turn;
        let score = final_score(study.verdict).unwrap_or_default();
        if turn.objective.is_alone() {
            self.show_board(turn, output)?;
            let total = turn.points[0] + turn.points[1] + score;
            return match turn.objective {
                _ if !self.subject.game.rules().is_scored() => {
                    writeln!(output, "Game over: it is {}.", adjective(study.verdict.outcome()))
                }
                Objective::Minimize => writeln!(output, "Game over: the cost is {total}."),
                _ => writeln!(output, "Game over: the score is {total}."),
            };
        }
        let is_yours = turn.persons_move == (score > Points::ZERO);
        // What is left of a pot is points that somebody takes. Any other final score is only a lead.
        let has_pot = self.subject.game.rules().pot(turn.at).is_some();
        if has_pot {
            last.points[usize::from(is_yours)] += score.abs();
        }
        self.show_board(last, output)?;
        if !has_pot && score != Points::ZERO {
            let favoured = if is_yours { "you" } else { "me" };
            writeln!(output, "The final position is worth {} to {favoured}.", score.abs())?;
        }
        let (outcome, lead) = turn.prospect(study.verdict);
        let margin =
            if lead == Points::ZERO { String::new() } else { format!(" by {}", lead.abs()) };
        match outcome {
            Outcome::Win => writeln!(output, "Game over: you win{margin}."),
            Outcome::Loss => writeln!(output, "Game over: I win{margin}."),
            Outcome::Draw => writeln!(output, "Game over: a tie."),
        }
    }
}

/// A word on a move that a game of chance has a better one for.
fn comment_on_odds(
    objective: Objective,
    study: &Study,
    step: AnyStep,
    output: &mut dyn Write,
) -> io::Result<()> {
    let chosen = study.choices.iter().find(|choice| choice.step == step);
    let Some((chosen, best)) = chosen.zip(study.best()).filter(|(chosen, _)| !chosen.best) else {
        return Ok(());
    };
    let [chosen_result, best_result] =
        [chosen, best].map(|choice| result_for(objective, choice.verdict));
    writeln!(output, "That move {chosen_result}; {} was best, and {best_result}.", best.name)
}
