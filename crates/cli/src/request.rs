//! One command about one game: from its input to a game, a position and an engine.

use optiplay_core::{Engine, InputError, Notation, Options};
use optiplay_store::SavedTable;

use crate::args::{Common, GameVerb};
use crate::failure::{Failure, Result};
use crate::limits::progress::Bar;
use crate::output::Output;
use crate::read::moves::{self, Played};
use crate::source::{Position, Rules, Source};

pub(crate) struct Request<'a> {
    pub(crate) verb: &'a GameVerb,
    pub(crate) options: &'a Options,
    pub(crate) rules: &'a Rules<'a>,
    pub(crate) position: Position<'a>,
    /// The game's name and rules as one would type them.
    pub(crate) game: String,
    /// The same as people should see them: `chomp:3x4`, `misère nim`.
    pub(crate) title: String,
    pub(crate) program: &'a str,
    pub(crate) bar: &'a Bar,
}

/// A game that has been made from the input.
pub(crate) struct Setup<'a, G> {
    pub(crate) game: G,
    pub(crate) source: Source<'a>,
    /// The name under which a table of it is saved.
    pub(crate) identity: String,
}

/// Where answers go.
pub(crate) type Out<'a, 'b> = &'a mut Output<'b>;

impl<'a> Request<'a> {
    pub(crate) fn common(&self) -> &'a Common {
        self.verb.common()
    }

    pub(crate) fn has_position(&self) -> bool {
        !matches!(self.position, Position::Typed(""))
    }

    pub(crate) fn source(&self, position: Position<'a>) -> Source<'a> {
        Source::new(self.rules, position, self.uses_table())
    }

    fn uses_table(&self) -> bool {
        self.common().load.is_some() || matches!(self.verb, GameVerb::Census { save: Some(_), .. })
    }

    /// Makes the game, which may read `position` to do so.
    pub(crate) fn setup<G: Notation>(&self, position: Position<'a>) -> Result<Setup<'a, G>> {
        let source = self.source(position);
        let game = G::from_input(&source).map_err(|error| self.complaint::<G>(&source, error))?;
        if let Some(rules) = self.rules.unread() {
            return Err(Failure::input(format!(
                "{} takes nothing after a colon, so {rules:?} has no meaning",
                G::ABOUT.name()
            )));
        }
        let mut identity = G::ABOUT.name().to_owned();
        if self.uses_table() {
            identity.extend(self.rules.identity().map(|rules| format!(":{rules}")));
            identity.extend(source.position_identity().map(|position| format!(" {position}")));
            identity.extend(self.common().misere.then_some(" misere"));
        }
        Ok(Setup { game, source, identity })
    }

    /// The position that `source` describes, after the moves of `--after`.
    pub(crate) fn start<G: Notation>(
        &self,
        game: &G,
        source: &Source<'_>,
    ) -> Result<Played<G::State>> {
        let state = game.start(source).map_err(|error| self.complaint::<G>(source, error))?;
        let mut played = Played { state, banked: [0; 2] };
        if !source.position_read() && source.plain_text() != "start" {
            played = moves::play(game, played, source.plain_text())
                .map_err(|flaw| source.locate(&flaw))?;
        }
        let after = self.common().after.iter().map(|mv| mv.trim()).collect::<Vec<_>>().join(" ");
        moves::play(game, played, &after)
            .map_err(|flaw| Failure::input(format!("in --after, {}", flaw.locate(&after, None))))
    }

    /// An engine held to `--solver`, or answering from `--load`.
    pub(crate) fn engine<'g, G: Notation>(&self, setup: &'g Setup<'_, G>) -> Result<Engine<'g, G>> {
        let engine = Engine::new(&setup.game, self.options);
        Ok(match (&self.common().load, self.common().solver.0) {
            (Some(path), _) => engine
                .with_table(SavedTable::open(path, &setup.identity)?.into_solver(&setup.game)?),
            (None, Some(method)) => engine.with_method(method)?,
            (None, None) => engine,
        })
    }

    /// With no position at all, an example helps more than the place.
    fn complaint<G: Notation>(&self, source: &Source<'_>, error: InputError) -> Failure {
        let mut failure = source.failure(error);
        if source.position_read() && source.plain_text().is_empty() {
            failure.message += &format!(
                "; for example: {} solve {}",
                self.program,
                crate::catalogue::example(&G::ABOUT)
            );
        }
        failure
    }
}
