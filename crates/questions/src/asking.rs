//! One question in progress: from its input to positions of the erased game.

use itertools::Itertools;
use optiplay_core::erased::{Allowed, AnyGame, Position};
use optiplay_core::{Method, Objective};
use optiplay_read::Played;
use optiplay_teach::{Description, Tutor};

use crate::game_type::GameType;
use crate::refusal::{Kind, Refusal, Result};
use crate::request::{Given, Move, Request};
use crate::source::Source;

pub(crate) struct Asking<'a> {
    pub(crate) game: &'a mut dyn AnyGame,
    pub(crate) request: &'a Request<'a>,
    /// That of the request's position.
    pub(crate) source: &'a Source<'a>,
    pub(crate) game_type: &'a dyn GameType,
    pub(crate) description: &'a Description,
    /// For [`table_name`](crate::made::table_name).
    pub(crate) identity: &'a str,
    pub(crate) has_objects: bool,
    pub(crate) needs_spot_check: bool,
    pub(crate) sought: Sought,
}

/// What a question is after, which decides why a cycle is in its way.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sought {
    Verdict,
    GrundyValue,
    ConwayValue,
}

impl Asking<'_> {
    /// The request's position, after the moves that are played first.
    pub(crate) fn start(&mut self) -> Result<Played> {
        let played = self.read(self.request.position, self.source)?;
        self.go_on_from(played)
    }

    /// The same from another position of this game.
    pub(crate) fn start_at(&mut self, position: Given<'_>) -> Result<Played> {
        let played = self.read(position, &self.source.of(position))?;
        self.go_on_from(played)
    }

    /// The same for each position, where the request gives several as objects.
    pub(crate) fn starts(&mut self) -> Result<Vec<Position>> {
        let Given::Objects(objects) = self.request.position else {
            return Ok(vec![self.start()?.position]);
        };
        let mut positions = self.game.positions_of(objects)?;
        // The last is likely the largest, and so makes the best spot check.
        for position in positions.iter_mut().rev() {
            let start = self.with_first(*position)?;
            *position = self.go_on_from(start)?.position;
        }
        Ok(positions)
    }

    fn read(&mut self, position: Given<'_>, source: &Source<'_>) -> Result<Played> {
        let start = match position {
            Given::Objects(objects) => self.game.positions_of(objects)?[0],
            Given::State(state) => self.game.positions_of(state)?[0],
            _ => {
                let start = self.game.start(source)?;
                let start = start.map_err(|it| source.complaint(it, self.game_type))?;
                if source.position_read() {
                    return self.with_first(start);
                }
                let start = self.with_first(start)?;
                match source.play(self.game, start)? {
                    // It was a position, and not the moves so far.
                    Played { mover: None, position, .. } => position,
                    played => return Ok(played),
                }
            }
        };
        self.with_first(start)
    }

    /// The position with that side to move which the request names, if any.
    fn with_first(&mut self, at: Position) -> Result<Played> {
        let Some(side) = self.request.setup.first else { return Ok(Played::at(at)) };
        self.game.rules_mut().with_side(at, side)?.map(Played::at).ok_or_else(|| {
            let game = &self.description.name;
            Refusal::input(format!("{game} is not a partisan game"))
                .advise(", so {first} has no meaning")
        })
    }

    fn go_on_from(&mut self, mut played: Played) -> Result<Played> {
        // Names that follow one another are read as one text, since a name may be several words.
        let are_names =
            |a: &Move<'_>, b: &Move<'_>| matches!((a, b), (Move::Named(_), Move::Named(_)));
        for moves in self.request.after.chunk_by(are_names) {
            if let [Move::Picked(pick)] = moves {
                let number = pick(&self.game.move_objects(played.position)?)?;
                let step = self.game.rules_mut().step(played.position, number)?;
                played
                    .advance(step.ok_or_else(|| Refusal::new(Kind::Rules, "a move has vanished"))?);
            } else {
                played = self.play_names(played, moves)?;
            }
        }
        played.position = self.game.as_start(played.position)?;
        self.spot_check(played.position)?;
        Ok(played)
    }

    fn play_names(&mut self, played: Played, moves: &[Move<'_>]) -> Result<Played> {
        let mut text = String::new();
        let mut ends = Vec::new();
        for mv in moves {
            let Move::Named(name) = mv else { continue };
            text += name.trim();
            ends.push(text.len());
            text.push(' ');
        }
        let read =
            self.source.read_plainly(text.trim_end(), |it| it.moves(self.game, played, &ends));
        read.map_err(|it| if it.kind == Kind::Input { it.advise(" (in {after})") } else { it })
    }

    /// Refuses a game that is quickly seen to break a law which it declares.
    pub(crate) fn spot_check(&mut self, at: Position) -> Result<()> {
        if self.needs_spot_check { Ok(self.game.spot_check(at)?) } else { Ok(()) }
    }

    pub(crate) fn tutor(&mut self, start: Played) -> Tutor<'_> {
        Tutor::borrowing(self.game, start.position, self.description.clone())
            .with_points(start.banked)
    }

    /// Lets only the solvers of Grundy values answer.
    pub(crate) fn hold_to_grundy(&mut self) -> Result<()> {
        let setup = self.request.setup;
        if setup.load.is_some() || setup.solver.is_some_and(|method| method != Method::Grundy) {
            let refusal = Refusal::input("only the grundy solver finds Grundy values");
            return Err(refusal.advise("; leave out {solver} and {load}"));
        }
        if self.sought == Sought::Verdict {
            self.sought = Sought::GrundyValue;
        }
        self.game.allow(Allowed::ForGrundyValues).map(drop).map_err(|_| {
            let game = &self.description.name;
            Refusal::input(format!("{game} is not an impartial game, so it has no Grundy values"))
        })
    }

    /// Adds to the refusal of a cycle the advice that works for this question.
    pub(crate) fn advise_on_cycles(&self, mut refusal: Refusal) -> Refusal {
        if refusal.kind != Kind::Cycle || refusal.has_advice() {
            return refusal;
        }
        let solver = self.request.setup.solver;
        let objective = self.game.rules().objective();
        let allows_cycles =
            matches!(solver, None | Some(Method::Retrograde | Method::Expectiminimax));
        let (why, advice) = if allows_cycles && self.game_type.is_scored() {
            match self.description.endless_winner {
                _ if objective == Objective::Minimize => {
                    ("A move on it has a negative cost, which no move on a cycle may", "")
                }
                _ if objective.is_alone() => (
                    "A move on it gains, so endless play has no score. If its gains are all losses, \
                     make them costs to minimize",
                    "",
                ),
                None if self.game.rules().has_chance() => {
                    ("A move on it gains, so endless play has no score", "")
                }
                Some(_) => (
                    "A gain on it favours the player who loses by endless play, so there is no value",
                    "",
                ),
                None => (
                    "A move on it gains, so endless play has no score",
                    ". If all its gains go to one player, {endless_wins} can make it their win",
                ),
            }
        } else if self.sought == Sought::ConwayValue {
            ("Only a game in which no position can come again has a value", "")
        } else if solver.is_some() && self.sought == Sought::Verdict {
            ("This solver needs every game to end", "; {solver=retrograde} allows cycles")
        } else {
            ("Endless play has no Grundy value", "")
        };
        refusal.cause = [&refusal.cause, why].iter().join(". ");
        refusal.advise(advice)
    }
}
