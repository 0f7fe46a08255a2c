//! One command about one game: from its input to an erased game and a position in it.

use std::path::{Path, PathBuf};

use optiplay_core::erased::{AnyGame, Position};
use optiplay_core::{InputError, Method, Seat};
use optiplay_read::Played;
use optiplay_store::SavedTable;

use crate::args::{Common, GameVerb, Side};
use crate::catalogue::{GameType, Opening, Subject, example};
use crate::failure::{Failure, Obstacle, Result};
use crate::limits::Limits;
use crate::print::Form;
use crate::source::{Given, RulesText, Source, digest};

#[derive(Clone)]
pub(crate) struct Request<'a> {
    pub(crate) verb: &'a GameVerb,
    pub(crate) subject: Subject<'a>,
    /// All types of its name, for a line of a batch that needs another.
    pub(crate) namesakes: &'a [&'a GameType],
    pub(crate) limits: &'a Limits,
    pub(crate) rules: &'a RulesText<'a>,
    pub(crate) position: Given<'a>,
    /// The game's name and rules as one would type them.
    pub(crate) game: String,
    pub(crate) program: &'a str,
    /// Whether the program's own games are known to keep their laws.
    pub(crate) is_checked: bool,
    pub(crate) form: Form,
}

/// A game that has been made from the input.
pub(crate) struct Opened<'a, 'g> {
    pub(crate) game: AnyGame<'g>,
    pub(crate) source: &'a Source<'a>,
    /// The name under which a table of it is saved.
    pub(crate) identity: String,
}

impl<'a> Request<'a> {
    pub(crate) fn common(&self) -> &'a Common {
        self.verb.common()
    }

    /// The game as people should see it: `chomp:3x4`, `misère nim`.
    pub(crate) fn title(&self) -> String {
        if self.common().misere { format!("misère {}", self.game) } else { self.game.clone() }
    }

    pub(crate) fn has_position(&self) -> bool {
        !matches!(self.position, Given::Typed(""))
    }

    pub(crate) fn source(&self, position: Given<'a>) -> Source<'a> {
        Source::new(self.rules, position, self.uses_table())
    }

    /// The same request, of another type of the game that this position is meant for.
    pub(crate) fn redirected(&self, position: Given<'a>) -> Option<Self> {
        if self.namesakes.len() < 2 {
            return None;
        }
        let accepting =
            self.namesakes.iter().find(|game| (game.accepts)(&self.source(position)))?;
        let subject = Subject::Listed(accepting);
        (!subject.is(self.subject)).then(|| Self { subject, ..self.clone() })
    }

    pub(crate) fn endless_winner(&self) -> Option<Seat> {
        match (self.common().endless_wins, self.subject) {
            (Some(Side::First), _) => Some(Seat::First),
            (Some(Side::Second), _) => Some(Seat::Second),
            (None, Subject::Guest(guest)) => guest.endless_winner(),
            (None, Subject::Listed(_)) => None,
        }
    }

    fn uses_table(&self) -> bool {
        self.verb.uses_table()
    }

    /// Whether the game reads its position while it is made, as a row of piles does.
    pub(crate) fn is_made_from_position(&self) -> bool {
        let probe = self.source(Given::Typed(""));
        if let Subject::Listed(game) = self.subject {
            (game.probe)(&probe);
        }
        probe.position_read()
    }

    /// Makes the game, which may read `position` to do so, and hands it to `work`. Its engine is
    /// held to `--solver`, or answers from `--load`.
    pub(crate) fn open<T>(
        &self,
        position: Given<'a>,
        work: impl FnOnce(Opened<'_, '_>) -> Result<T>,
    ) -> Result<T> {
        let (mut work, mut result) = (Some(work), None);
        self.open_once(position, &mut |opened| {
            result = work.take().map(|work| work(opened)).transpose()?;
            Ok(())
        })?;
        Ok(result.expect("a game that opens is worked on"))
    }

    fn open_once(
        &self,
        position: Given<'a>,
        work: &mut dyn FnMut(Opened<'_, '_>) -> Result<()>,
    ) -> Result<()> {
        let (common, source) = (self.common(), &self.source(position));
        let table = || {
            if let Some(rules) = self.rules.unread() {
                let name = self.subject.name();
                return Err(Failure::input(format!(
                    "{name} takes nothing after a colon, so {rules:?} has no meaning"
                )));
            }
            let open = |path: &PathBuf| self.open_table(path, &self.identity(source)?);
            common.load.as_ref().map(open).transpose()
        };
        let mut work = |mut game: AnyGame<'_>, passed: Vec<Position>| {
            let mut rules = match self.subject {
                Subject::Listed(_) => game.rules_in_words().to_owned(),
                Subject::Guest(guest) => guest.rules_in_words().to_owned(),
            };
            if common.misere {
                rules += " In this misère form every end is reversed: whoever would lose, wins.";
                game.entitle(game.title().map(|title| format!("{title}, misère")));
            }
            game.describe(self.title(), rules);
            let mut work = |mut game: AnyGame<'_>, passed| {
                source.passed.get_or_init(|| passed);
                if let Some(method) = common.solver.0 {
                    game.hold_to(method)?;
                }
                work(Opened { game, source, identity: self.identity(source)? })
            };
            if !game.has_chance() && (common.exact || common.tolerance.is_some()) {
                let name = self.subject.name();
                return Err(Failure::input(format!(
                    "{name} has no chance in it, so --exact and --tolerance have no meaning"
                )));
            }
            let Some(winner) = self.endless_winner() else { return work(game, passed) };
            if self.uses_table() {
                return Err(Failure::input(
                    "a table is not saved or loaded where endless play wins",
                ));
            }
            game.with_endless_winner(winner, &passed, work)?
        };
        let (wants_heaps, wants_grundy) = match self.verb {
            GameVerb::Table { table, .. } => (table.to.is_some(), table.grundy),
            GameVerb::Period { .. } => (true, true),
            _ => (false, false),
        };
        let opening = Opening {
            misere: common.misere,
            options: &self.limits.options,
            wants_heaps,
            uses_table: self.uses_table(),
            is_check: matches!(self.verb, GameVerb::Check { .. }),
            wants_grundy,
            refuse: &|error| self.complaint(source, error),
            table: &table,
            work: &mut work,
        };
        self.subject.open(source, opening)
    }

    pub(crate) fn open_table(&self, path: &Path, identity: &str) -> Result<SavedTable> {
        Ok(match self.subject {
            Subject::Listed(_) => SavedTable::open(path, identity),
            Subject::Guest(_) => SavedTable::open_by_digest(path, identity, &self.limits.options),
        }?)
    }

    /// Refuses a game that is quickly seen to break a law which it declares. `check` finds that
    /// itself, and says more.
    pub(crate) fn spot_check(&self, game: &mut AnyGame<'_>, at: Position) -> Result<()> {
        let is_wanted = match self.subject {
            _ if matches!(self.verb, GameVerb::Check { .. }) => false,
            Subject::Listed(_) => !self.is_checked,
            Subject::Guest(guest) => guest.declares_laws(),
        };
        if is_wanted { Ok(game.spot_check(at)?) } else { Ok(()) }
    }

    /// Call it once the game is made, and before its start is read.
    fn identity(&self, source: &Source<'_>) -> Result<String> {
        let mut identity = self.subject.name().to_owned();
        if self.uses_table() {
            if let Subject::Guest(guest) = self.subject {
                identity += &format!(":{}", digest([guest.fingerprint()?].into_iter()));
            }
            identity.extend(self.rules.identity().map(|rules| format!(":{rules}")));
            identity.extend(source.position_identity().map(|position| format!(" {position}")));
            identity.extend(self.common().misere.then_some(" misere"));
        }
        Ok(identity)
    }

    /// The position that `source` describes, after the moves of `--after`.
    pub(crate) fn start(&self, game: &mut AnyGame<'_>, source: &Source<'_>) -> Result<Played> {
        let position = match source.passed.get().and_then(|passed| passed.first()) {
            Some(&position) => position,
            None => game.start(source)?.map_err(|error| self.complaint(source, error))?,
        };
        let mut played = Played { position, banked: [0; 2] };
        if !source.position_read() {
            played = source.play(game, played)?;
        }
        self.go_on_from(game, played)
    }

    /// Plays the moves of `--after`.
    pub(crate) fn go_on_from(&self, game: &mut AnyGame<'_>, played: Played) -> Result<Played> {
        let (mut after, mut ends) = (String::new(), Vec::new());
        for argument in &self.common().after {
            after += argument.trim();
            ends.push(after.len());
            after.push(' ');
        }
        let played = self
            .rules
            .read_flag("in --after", after.trim_end(), |it| it.moves(game, played, &ends))?;
        let position = game.as_start(played.position)?;
        self.spot_check(game, position)?;
        Ok(Played { position, ..played })
    }

    /// With no position at all, an example helps more than the place.
    fn complaint(&self, source: &Source<'_>, error: InputError) -> Failure {
        let mut failure = source.failure(error);
        if source.position_read()
            && source.is_empty()
            && let Some(about) = self.subject.about()
        {
            let example = example(&about);
            failure.message += &format!("; for example: {} solve {example}", self.program);
        }
        failure
    }

    /// For a verb that asks about the game as a whole.
    pub(crate) fn refuse_choice_of_solver(&self, verb: &str) -> Result<()> {
        if self.common().load.is_some() || self.common().solver.0.is_some() {
            return Err(Failure::input(format!(
                "{verb} chooses its own solvers, so it takes neither --solver nor --load"
            )));
        }
        Ok(())
    }

    /// Adds to a failure the advice that works for this command, if there is any.
    pub(crate) fn advise(&self, failure: Failure) -> Failure {
        self.limits.allowance.advise(failure.advised(Obstacle::Cycle, self.advice_on_cycles()))
    }

    fn advice_on_cycles(&self) -> &'static str {
        let wants_grundy = matches!(self.verb, GameVerb::Table { table, .. } if table.grundy);
        match (wants_grundy, self.common().solver.0) {
            (_, None | Some(Method::Retrograde | Method::Expectiminimax))
                if self.subject.is_scored() =>
            {
                match self.endless_winner() {
                    Some(_) => {
                        ". A gain on it favours the player who loses by endless play, so there is no value"
                    }
                    None => {
                        ". A move on it gains, so endless play has no score. If all its gains go to one player, --endless-wins can make it their win"
                    }
                }
            }
            (true, Some(_)) => {
                ". Endless play has no Grundy value; leave out --grundy and --solver"
            }
            (true, None) => ". Endless play has no Grundy value; leave out --grundy",
            (false, Some(_)) => {
                ". This solver needs every game to end; --solver retrograde allows cycles"
            }
            (false, None) => ". Endless play has no Grundy value",
        }
    }
}
