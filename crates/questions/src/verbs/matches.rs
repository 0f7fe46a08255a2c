//! `match` and `mistakes`: players who need not be perfect.

use std::path::Path;

use optiplay_core::erased::{AnyGame, MoveObject, Object};
use optiplay_core::{AnyPolicy, Error, Options, Picks, Strategy};
use optiplay_read::Hints;

use crate::open::{OpenGame, Purpose};
use crate::reading::TextFile;
use crate::records::{FoundMistake, Matched};
use crate::refusal::{Refusal, Result};
use crate::request::Request;
use crate::targets::Targets;

type Pick<'a> = Box<dyn Fn(&Object, &[MoveObject]) -> Result<Picks, Error> + Sync + Send + 'a>;

/// How a player chooses their moves.
pub enum Plays<'a> {
    Best,
    Random,
    Greedy,
    Written(Strategy),
    /// Picks among the moves of a state, in a game that has objects.
    Picked(Pick<'a>),
}

impl Plays<'_> {
    /// `best`, `random`, `greedy`, or else the file of a strategy.
    pub fn read(given: &Path, hints: &Hints, options: &Options, targets: &Targets) -> Result<Self> {
        match given.to_str() {
            Some("best") => Ok(Self::Best),
            Some("random") => Ok(Self::Random),
            Some("greedy") => Ok(Self::Greedy),
            name if name == Some("-") || given.exists() => {
                TextFile::read(given, hints, options, targets)?.strategy().map(Self::Written)
            }
            _ => Err(Refusal::input(format!(
                "{given:?} is no policy: it is not best, random or greedy, and there is no such file"
            ))),
        }
    }

    fn manner(&self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Random => "at random",
            Self::Greedy => "greedily",
            Self::Written(_) => "by a strategy",
            Self::Picked(_) => "by a policy",
        }
    }

    fn policy(&self, game: &dyn AnyGame) -> Result<AnyPolicy<'_>> {
        Ok(match self {
            Self::Best => AnyPolicy::Best,
            Self::Random => AnyPolicy::Random,
            Self::Greedy => AnyPolicy::Greedy,
            Self::Written(strategy) => AnyPolicy::following(strategy, game)?,
            Self::Picked(pick) => AnyPolicy::Chosen(Box::new(move |game, at| {
                let state = game.object(at)?.expect("only a game with objects is offered picks");
                pick(&state, &game.move_objects(at)?)
            })),
        })
    }
}

impl OpenGame {
    pub fn play_match(
        &mut self,
        request: &Request<'_>,
        players: &[Plays<'_>; 2],
    ) -> Result<Matched> {
        request.setup.refuse_choice_of_solver("match")?;
        self.ask(request, Purpose { adds_chance: true, ..Purpose::default() }, |asking| {
            let start = asking.start()?.position;
            let game = &mut *asking.game;
            let policies = [players[0].policy(game)?, players[1].policy(game)?];
            let played = game.play_match(start, policies)?;
            let objective = game.rules().objective();
            let manners = players.each_ref().map(Plays::manner);
            Ok(Matched {
                position: game.show(start)?,
                plays_for_lead: played.scores.len() > 1
                    && !objective.is_alone()
                    && manners.contains(&"best"),
                played,
                objective,
                is_scored: game.rules().is_scored(),
                manners,
            })
        })
    }

    /// Those at the request's positions, in their order.
    pub fn mistakes(
        &mut self,
        request: &Request<'_>,
        plays: &Plays<'_>,
    ) -> Result<Vec<FoundMistake>> {
        /// About what one takes, here and as the caller's objects.
        const BYTES: u64 = 1500;
        self.ask(request, Purpose { adds_chance: true, ..Purpose::default() }, |asking| {
            let starts = asking.starts()?;
            let game = &mut *asking.game;
            let policy = plays.policy(game)?;
            let mut memory = game.options().reservation();
            let mut found = Vec::new();
            for at in starts {
                game.options().check_limits()?;
                let Some(mistake) = game.scope(|game| game.mistake(at, &policy))? else { continue };
                memory.grow(BYTES)?;
                let moves = game.move_objects(at)?;
                let moves = moves.get(mistake.played).zip(moves.get(mistake.best));
                found.push(FoundMistake {
                    position: game.show(at)?,
                    state: game.object(at)?,
                    moves: moves.map(|(played, best)| [played.clone(), best.clone()]),
                    cost: mistake.cost,
                });
            }
            Ok(found)
        })
    }
}
