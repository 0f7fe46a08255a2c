//! A person against perfect play, over any pair of streams.

use std::io::{self, BufRead, Write};

use itertools::Itertools;
use optiplay_core::erased::Position;
use optiplay_core::{Outcome, Verdict};

use crate::Tutor;
use crate::subject::Study;
use crate::words::result_in_words;

/// Which player the person is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The player to move at the start.
    First,
    /// The other.
    Second,
}

#[derive(Clone, Copy)]
struct Turn {
    at: Position,
    persons_move: bool,
    /// The engine's points and the person's.
    points: [i128; 2],
}

impl Turn {
    fn after(mut self, to: Position, gain: i64, again: bool) -> Self {
        self.points[usize::from(self.persons_move)] += i128::from(gain);
        Self { at: to, persons_move: self.persons_move == again, ..self }
    }

    /// How the whole game ends for the person under best play, and by how many points.
    fn prospect(self, verdict: Verdict) -> (Outcome, i128) {
        let Some(score) = verdict.score().map(i128::from) else {
            return (
                if self.persons_move { verdict.outcome() } else { verdict.outcome().opposite() },
                0,
            );
        };
        let lead = self.points[1] - self.points[0] + if self.persons_move { score } else { -score };
        (Verdict::from_score(lead.signum() as i64).outcome(), lead)
    }
}

const HELP: &str = "Type a move, or: moves, hint, undo, quit.";

impl Tutor<'_> {
    /// Plays one game against a person, who types on `input` and reads `output`. Ends with the
    /// game, with `quit`, or at the end of the input.
    ///
    /// # Errors
    /// Those of the streams, and the engine's [`Error`](optiplay_core::Error) inside one of kind
    /// [`Other`](io::ErrorKind::Other).
    pub fn play(
        &mut self,
        side: Side,
        input: &mut dyn BufRead,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        writeln!(
            output,
            "{} {}\n{}{HELP}",
            self.title,
            self.subject.name(self.start),
            crate::wrap(&self.rules, 80)
        )?;
        let mut turn = Turn { at: self.start, persons_move: side == Side::First, points: [0; 2] };
        let (mut history, mut engine_run) = (Vec::new(), Vec::new());
        loop {
            let study = self.subject.study(turn.at).map_err(io::Error::other)?;
            let Some(best) = study.best() else { return self.show_end(turn, &study, output) };
            if turn.persons_move {
                engine_run.clear();
                match self.persons_turn(turn, &study, &mut history, input, output)? {
                    Some(next) => turn = next,
                    None => return writeln!(output, "Game left unfinished."),
                }
            } else if study.verdict.is_endless() && engine_run.contains(&turn.at) {
                return writeln!(output, "I can keep the turn for ever, so the game is drawn.");
            } else {
                engine_run.push(turn.at);
                writeln!(
                    output,
                    "I play {}{}.",
                    best.name,
                    if best.again { " and move again" } else { "" }
                )?;
                turn = turn.after(best.to, best.gain, best.again);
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
        self.show_board(turn, study, output)?;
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
                let next = turn.after(step.to, step.gain, step.again);
                self.comment(turn, study, next, output)?;
                return Ok(Some(next));
            }
            match (typed.to_lowercase().as_str(), study.best()) {
                ("quit" | "q" | "exit", _) => return Ok(None),
                ("undo" | "u", _) => match history.pop() {
                    Some(earlier) => return Ok(Some(earlier)),
                    None => writeln!(output, "There is no move of yours to take back.")?,
                },
                ("hint" | "h", Some(best)) => {
                    let from_here =
                        if best.verdict.score().is_some() { " from here on" } else { "" };
                    writeln!(
                        output,
                        "Hint: {} is best. It {}{from_here}.",
                        best.name,
                        result_in_words(best.verdict)
                    )?;
                }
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
        let verdict = self.subject.verdict(after.at).map_err(io::Error::other)?;
        let (had, has) = (before.prospect(study.verdict), after.prospect(verdict));
        let Some(best) = study.best().filter(|_| has < had) else { return Ok(()) };
        let loss = match had.0 {
            _ if had.0 == has.0 => format!("costs {} of your lead", had.1 - has.1),
            Outcome::Win => "throws away the win".into(),
            _ => "throws away the draw".into(),
        };
        writeln!(output, "That move {loss}: {} was best. Type undo to take it back.", best.name)
    }

    fn show_board(&self, turn: Turn, study: &Study, output: &mut dyn Write) -> io::Result<()> {
        writeln!(output, "\n{}", self.subject.game.draw(turn.at).map_err(io::Error::other)?)?;
        if study.verdict.score().is_some() {
            writeln!(output, "You have {}, I have {}.", turn.points[1], turn.points[0])?;
        }
        Ok(())
    }

    fn show_end(&self, turn: Turn, study: &Study, output: &mut dyn Write) -> io::Result<()> {
        let mut last = turn;
        // A final score goes to the player whom it favours.
        let score = study.verdict.score().unwrap_or(0);
        last.points[usize::from(turn.persons_move == (score > 0))] += i128::from(score).abs();
        self.show_board(last, study, output)?;
        let (outcome, lead) = turn.prospect(study.verdict);
        let margin = if lead == 0 { String::new() } else { format!(" by {}", lead.abs()) };
        match outcome {
            Outcome::Win => writeln!(output, "Game over: you win{margin}."),
            Outcome::Loss => writeln!(output, "Game over: I win{margin}."),
            Outcome::Draw => writeln!(output, "Game over: a tie."),
        }
    }
}
