//! The answer of `solve`, as JSON and for people.

use itertools::Itertools;
use optiplay_core::{Analysis, Detail, Notation, Outcome, Value, Verdict};
use optiplay_teach::{result_in_words, wrap};
use serde::{Serialize, Serializer};
use std::io::Write;

use crate::failure::Result;
use crate::read::moves::Played;
use crate::request::{Out, Request};
use crate::terminal;

/// How many moves, and how many plies of the line, people are shown.
const MOVES: usize = 20;
const PLIES: usize = 60;

/// A verdict as fields of a JSON object. Those that do not apply are absent.
#[derive(Clone, Copy)]
pub(super) struct Fields(pub(super) Verdict);

impl Serialize for Fields {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;
        let (verdict, mut map) = (self.0, serializer.serialize_map(None)?);
        map.serialize_entry("outcome", &format_args!("{}", verdict.outcome()))?;
        verdict.score().map(|value| map.serialize_entry("value", &value)).transpose()?;
        verdict.remoteness().map(|plies| map.serialize_entry("remoteness", &plies)).transpose()?;
        verdict.grundy().map(|grundy| map.serialize_entry("grundy", &grundy)).transpose()?;
        if verdict.outcome() == Outcome::Draw && verdict.score().is_none() {
            map.serialize_entry("endless", &verdict.is_endless())?;
        }
        map.end()
    }
}

#[derive(Serialize)]
pub(super) struct Answer {
    #[serde(skip)]
    title: String,
    position: String,
    #[serde(flatten)]
    verdict: Fields,
    #[serde(skip_serializing_if = "Option::is_none")]
    totals: Option<[i128; 2]>,
    /// Points won by the moves played before the position.
    #[serde(skip_serializing_if = "Option::is_none")]
    banked: Option<[i128; 2]>,
    #[serde(flatten)]
    play: Option<Play>,
    solver: &'static str,
    #[serde(skip)]
    picture: Option<String>,
}

#[derive(Serialize)]
struct Play {
    moves: Vec<Move>,
    moves_complete: bool,
    line: Vec<String>,
    line_complete: bool,
}

#[derive(Serialize)]
struct Move {
    #[serde(rename = "move")]
    name: String,
    #[serde(flatten)]
    verdict: Fields,
    best: bool,
}

impl Answer {
    pub(super) fn new<G: Notation>(
        request: &Request<'_>,
        game: &G,
        start: &Played<G::State>,
        analysis: &Analysis<G>,
        detail: Detail,
    ) -> Self {
        let state = &start.state;
        let play = (detail > Detail::Verdict).then(|| {
            let moves = analysis.moves().iter().map(|valued| Move {
                name: game.show_move(state, valued.mv()),
                verdict: Fields(valued.verdict()),
                best: valued.is_best(),
            });
            let line = analysis.line().iter().scan(state.clone(), |state, mv| {
                let name = game.show_move(state, mv);
                *state = game.play(state, mv).into_next();
                Some(name)
            });
            Play {
                moves: moves.collect(),
                moves_complete: analysis.moves_complete(),
                line: line.collect(),
                line_complete: analysis.line_complete(),
            }
        });
        Self {
            title: request.title.clone(),
            position: game.show(state),
            verdict: Fields(analysis.verdict()),
            totals: analysis.totals(),
            banked: Some(start.banked).filter(|&banked| G::Value::IS_SCORE && banked != [0; 2]),
            picture: (play.is_some() && !request.common().json)
                .then(|| game.draw(state))
                .filter(|picture| (2..=20).contains(&picture.lines().count())),
            play,
            solver: analysis.method().name(),
        }
    }

    pub(super) fn write(&self, request: &Request<'_>, out: Out<'_, '_>) -> Result<()> {
        if request.common().json {
            return super::write_about_game(request, self, out);
        }
        writeln!(out, "{}", self.headline())?;
        let Some(play) = &self.play else { return Ok(()) };
        if let Some(picture) = &self.picture {
            writeln!(out, "\n{picture}")?;
        }
        if play.moves.is_empty() {
            return Ok(writeln!(out, "The game is over.")?);
        }
        writeln!(out, "\n{}", play.moves_table())?;
        let cut = if play.line.len() > PLIES || !play.line_complete { ", ..." } else { "" };
        write!(
            out,
            "{}",
            wrap(
                &format!("Best line: {}{cut}", play.line.iter().take(PLIES).join(", ")),
                terminal::width()
            )
        )?;
        Ok(writeln!(out, "Solved by {}.", self.solver)?)
    }

    /// The position as it was read, and the verdict in one sentence.
    pub(super) fn headline(&self) -> String {
        let verdict = self.verdict.0;
        let mut line = format!(
            "{} {}: the player to move {}",
            self.title,
            self.position,
            result_in_words(verdict)
        );
        line.extend(self.totals.map(|[own, other]| format!(", {own} to {other}")));
        line.extend(verdict.grundy().map(|grundy| format!(" (Grundy value {grundy})")));
        if let Some(([own, other], score)) = self.banked.zip(verdict.score()) {
            let lead = own - other + i128::from(score);
            let result = if lead == 0 {
                "is tied".into()
            } else {
                format!("is {} by {}", if lead > 0 { "won" } else { "lost" }, lead.abs())
            };
            line += &format!(
                ", from here on. With the {own} to {other} already taken, the whole game {result}"
            );
        }
        line + "."
    }
}

impl Play {
    /// In the game's order, or with the best first if not all can be shown.
    fn moves_table(&self) -> String {
        let all = self.moves.len() <= MOVES && self.moves_complete;
        let shown =
            self.moves.iter().sorted_by_key(|mv| !all && !mv.best).take(MOVES).collect_vec();
        let results = shown.iter().map(|mv| result_in_words(mv.verdict.0)).collect_vec();
        let name_width = shown.iter().map(|mv| mv.name.chars().count()).fold(4, usize::max);
        let result_width = results.iter().map(String::len).max().unwrap_or(0);
        let mut table = format!("  {:name_width$}  result\n", "move");
        for (mv, result) in shown.iter().zip(results) {
            let line = format!(
                "  {:name_width$}  {result:result_width$}  {}",
                mv.name,
                if mv.best { "best" } else { "" }
            );
            table.extend([line.trim_end(), "\n"]);
        }
        if !self.moves_complete {
            table += "  ... and more moves than can be listed\n";
        } else if !all {
            table +=
                &format!("  ... and {} more; --json lists them all\n", self.moves.len() - MOVES);
        }
        table
    }
}
