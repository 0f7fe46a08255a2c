//! A game that is open: it owns its engines, and keeps what they solve for the next question.

use std::cell::Cell;
use std::path::Path;
use std::sync::Arc;

use optiplay_core::erased::{Allowed, OwnedGame};
use optiplay_core::{Options, Reservation, Seat};
use optiplay_read::Hints;
use optiplay_store::SavedTable;
use optiplay_teach::Description;

use crate::asking::Asking;
use crate::catalogue::Named;
use crate::game_type::{GameType, Making};
use crate::listed::{Origin, of_another_game};
use crate::records::Heading;
use crate::refusal::{Kind, Refusal, Result, refuse_together};
use crate::request::{Given, Request, Setup};
use crate::source::{RulesText, Source, digest};

/// The most forms of one game that are kept.
const KEPT: usize = 8;

/// Its verbs are in the files of `verbs`.
pub struct OpenGame {
    types: Vec<Arc<dyn GameType>>,
    /// The name and the rules, as one would type them.
    name: String,
    pub(crate) rules: RulesText,
    options: Options,
    /// How many threads those options have, once a question has said.
    threads: Option<usize>,
    has_objects: bool,
    make_room: Option<Box<dyn Fn() -> bool + Send>>,
    /// The latest last.
    kept: Vec<Made>,
}

/// What a verb needs of its game, beyond what the request says.
#[derive(Clone, Copy, Default)]
pub(crate) struct Purpose {
    pub(crate) saves_table: bool,
    /// See [`Making::wants_heaps`].
    pub(crate) wants_heaps: bool,
    /// Whether it relies on no law, and so needs no spot check.
    pub(crate) trusts_nothing: bool,
}

/// What a game and its engine are made for. A question that differs in any of it needs others.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Form {
    /// Which of the types.
    number: usize,
    misere: bool,
    endless_wins: Option<Seat>,
    symmetry: bool,
    tolerance: Option<f64>,
    exact: bool,
    threads: usize,
    loads_table: bool,
    saves_table: bool,
    wants_heaps: bool,
}

/// The position that a game was made from, as a row of piles is.
#[derive(PartialEq)]
enum Basis {
    None,
    Text(String),
    File(String),
    /// A line of a batch, which will not come again.
    Line,
}

struct Made {
    form: Form,
    basis: Basis,
    game: OwnedGame,
    description: Description,
    /// All of the name of its saved tables that follows its own name and its fingerprint.
    identity: String,
    /// The checksum of the table that it answers from.
    table: Option<u32>,
    /// Pays for what the game has read.
    _memory: Vec<Reservation>,
}

type Work<'w> = &'w mut dyn FnMut(&mut Asking<'_>) -> Result<()>;

impl OpenGame {
    /// All its questions share the budget, the clock and the hooks of `options`. A door that asks
    /// several [renews](Options::renew) them for each.
    pub fn new(named: Named, hints: Hints, options: Options) -> Result<Self> {
        let name = named.as_typed();
        let default = named.about().and_then(|about| about.default_rules());
        let text = named.rules.or(default.map(String::from));
        Ok(Self {
            types: named.types,
            name,
            rules: RulesText::new(text, hints, named.may_read_files)?,
            options,
            threads: None,
            has_objects: false,
            make_room: None,
            kept: Vec::new(),
        })
    }

    /// Has its records hold states and moves as objects too.
    #[must_use]
    pub fn with_objects(self) -> Self {
        Self { has_objects: true, ..self }
    }

    /// For a game that shares its budget with others. `make_room` is called when memory runs out,
    /// and returns whether it has freed any.
    #[must_use]
    pub fn with_neighbours(self, make_room: impl Fn() -> bool + Send + 'static) -> Self {
        Self { make_room: Some(Box::new(make_room)), ..self }
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn heading(&self, setup: &Setup) -> Heading {
        Heading { game: self.name.clone(), misere: setup.misere }
    }

    /// Drops all that has been solved.
    pub fn forget(&mut self) {
        self.kept.clear();
    }

    /// Has `work` answer a request. This is the one policy for memory: what was kept from earlier
    /// questions must not refuse a later one, so `work` runs again without it.
    pub(crate) fn ask<T>(
        &mut self,
        request: &Request<'_>,
        purpose: Purpose,
        mut work: impl FnMut(&mut Asking<'_>) -> Result<T>,
    ) -> Result<T> {
        let mut answer = None;
        self.attend(request, purpose, &mut |asking| work(asking).map(|it| answer = Some(it)))?;
        Ok(answer.expect("work that succeeds has answered"))
    }

    fn attend(&mut self, request: &Request<'_>, purpose: Purpose, work: Work<'_>) -> Result<()> {
        let form = self.form(request, purpose)?;
        self.rules.forget_failure();
        // They are out of their place meanwhile, so a panic drops them.
        let mut kept = std::mem::take(&mut self.kept);
        let game_type = self.types[form.number].as_ref();
        let done = self.spare_files(request, game_type).and_then(|()| {
            game_type.attend(&self.options, &mut |has_changed| {
                if has_changed {
                    kept.clear();
                }
                let had_kept = !kept.is_empty();
                let done = self.attempt(&mut kept, request, form, purpose, work);
                if !is_out_of_memory(&done) {
                    return done;
                }
                let has_made_room = self.make_room.as_ref().is_some_and(|make_room| make_room());
                if had_kept || has_made_room {
                    return self.attempt(&mut kept, request, form, purpose, work);
                }
                done
            })
        });
        self.kept = kept;
        // Rules can open a file whenever they run.
        self.spare_files(request, game_type)?;
        done.map_err(|refusal| request.setup.allowance.advise(refusal))
    }

    fn attempt(
        &self,
        kept: &mut Vec<Made>,
        request: &Request<'_>,
        form: Form,
        purpose: Purpose,
        work: Work<'_>,
    ) -> Result<()> {
        let mut done = self.work_on(kept, request, form, purpose, work);
        let own = kept.iter().rfind(|made| made.form == form);
        let of_wrapped = own.and_then(|made| made.game.obstacle().cloned()).map(Refusal::from);
        if let Some(obstacle) = self.types[form.number].take_obstacle().or(of_wrapped) {
            kept.retain(|made| made.form != form);
            done = Err(obstacle);
        }
        if is_out_of_memory(&done) {
            kept.clear();
        }
        done
    }

    fn work_on(
        &self,
        kept: &mut Vec<Made>,
        request: &Request<'_>,
        form: Form,
        purpose: Purpose,
        work: Work<'_>,
    ) -> Result<()> {
        let game_type = self.types[form.number].as_ref();
        let source = self.source(request, form.loads_table || form.saves_table);
        match kept.iter().rposition(|made| made.form == form) {
            Some(place) if self.suits(&kept[place], request, &source)? => {
                kept[place..].rotate_left(1)
            }
            _ => {
                kept.retain(|made| made.form != form);
                kept.drain(..kept.len().saturating_sub(KEPT - 1));
                kept.push(self.make(request, form, &source)?);
            }
        }
        let made = kept.last_mut().expect("it has just been put there");
        if made.basis != Basis::None {
            source.note_position_read();
        }
        let game = made.game.get_mut();
        game.allow(request.setup.solver.map_or(Allowed::Any, Allowed::Only))?;
        game.scope(|game| {
            let mut asking = Asking {
                game,
                request,
                source: &source,
                game_type,
                description: &made.description,
                identity: &made.identity,
                has_objects: self.has_objects,
                needs_spot_check: game_type.needs_spot_check() && !purpose.trusts_nothing,
                wants_grundy: false,
            };
            work(&mut asking).map_err(|refusal| asking.advise_on_cycles(refusal))
        })
    }

    /// Refuses what is wrong with a request whatever its input holds.
    pub(crate) fn form(&mut self, request: &Request<'_>, purpose: Purpose) -> Result<Form> {
        let Setup { allowance, misere, endless_wins, symmetry, tolerance, exact, .. } =
            *request.setup;
        let loads_table = request.setup.load.is_some();
        refuse_together(("load", loads_table), &[("solver", request.setup.solver.is_some())])?;
        let number = self.type_for(request)?;
        if misere && self.types[number].is_scored() {
            let refusal =
                Refusal::input(format!("{} is played for points", self.types[number].name()));
            return Err(refusal.advise(", so {misere} has no meaning"));
        }
        let threads = allowance.threads;
        if self.threads.replace(threads) != Some(threads) {
            self.options = self.options.clone().with_threads(threads);
        }
        let Purpose { saves_table, wants_heaps, .. } = purpose;
        Ok(Form {
            number,
            misere,
            endless_wins,
            symmetry,
            tolerance,
            exact,
            threads,
            loads_table,
            saves_table,
            wants_heaps,
        })
    }

    /// The number of the type that plays the request's position.
    pub(crate) fn type_for(&self, request: &Request<'_>) -> Result<usize> {
        match request.position {
            Given::State(state) if state.origin.name == self.types[0].name() => {
                Ok(state.origin.number)
            }
            Given::State(state) => Err(of_another_game(state).into()),
            _ if self.types.len() == 1 => Ok(0),
            _ => {
                let accepts = |game: &Arc<dyn GameType>| game.accepts(&self.source(request, false));
                Ok(self.types.iter().position(accepts).unwrap_or(0))
            }
        }
    }

    /// Whether the game reads its position while it is made, as a row of piles does.
    pub(crate) fn is_made_from_position(&self, request: &Request<'_>) -> Result<bool> {
        let bare = request.at(Given::Typed(""));
        let probe = self.source(&bare, false);
        self.types[self.type_for(request)?].probe(&probe);
        Ok(probe.position_read())
    }

    pub(crate) fn first_type(&self) -> &dyn GameType {
        self.types[0].as_ref()
    }

    fn source<'a>(&'a self, request: &Request<'a>, for_table: bool) -> Source<'a> {
        Source::new(&self.rules, &self.options, request.targets, request.position, for_table)
    }

    fn spare_files(&self, request: &Request<'_>, game_type: &dyn GameType) -> Result<()> {
        if request.targets.is_empty() {
            return Ok(());
        }
        let mut files = game_type.files()?.into_iter().chain(self.rules.file());
        files.try_for_each(|file| request.targets.spare(&file))
    }

    /// Whether a game of the right form was also made from the right position and table.
    fn suits(&self, made: &Made, request: &Request<'_>, source: &Source<'_>) -> Result<bool> {
        let has_position = match (&made.basis, source.position()) {
            (Basis::None, _) => true,
            (Basis::Text(own), Given::Typed(text)) => own == text,
            (Basis::File(own), Given::File(file)) => *own == file.name,
            _ => false,
        };
        let Some(path) = request.setup.load.as_ref().filter(|_| has_position) else {
            return Ok(has_position);
        };
        let game_type = self.types[made.form.number].as_ref();
        let table = open_table(path, game_type, &made.identity, &self.options)?;
        Ok(made.table == Some(table.checksum()))
    }

    fn make(&self, request: &Request<'_>, form: Form, source: &Source<'_>) -> Result<Made> {
        let game_type = self.types[form.number].as_ref();
        let name = game_type.name();
        let uses_table = form.loads_table || form.saves_table;
        let identity = || if uses_table { source.identity(form.misere) } else { String::new() };
        let checksum = Cell::new(None);
        let table = || {
            if let Some(rules) = self.rules.unread() {
                return Err(Refusal::input(format!(
                    "{name} takes nothing after a colon, so {rules:?} has no meaning"
                )));
            }
            let Some(path) = &request.setup.load else { return Ok(None) };
            let table = open_table(path, game_type, &identity(), &self.options)?;
            checksum.set(Some(table.checksum()));
            Ok(Some(table))
        };
        let options = self.options().clone().with_symmetry(form.symmetry).with_exact(form.exact);
        let making = Making {
            misere: form.misere,
            options: &form.tolerance.into_iter().fold(options, Options::with_tolerance),
            wants_heaps: form.wants_heaps,
            uses_table,
            has_objects: self.has_objects,
            table: &table,
            refuse: &|error| source.complaint(error, game_type),
            origin: &|| self.origin(form.number, source),
        };
        let (mut game, mut description) = game_type.make(source, &making)?;

        if !game.get().rules().has_chance() && (form.exact || form.tolerance.is_some()) {
            let refusal = Refusal::input(format!("{name} has no chance in it"));
            return Err(refusal.advise(", so {exact} and {tolerance} have no meaning"));
        }
        description.name = self.heading(request.setup).title();
        description.endless_winner = form.endless_wins.or(description.endless_winner);
        if form.misere {
            description.rules +=
                " In this misère form every end is reversed: whoever would lose, wins.";
            description.title = description.title.map(|title| title + ", misère");
        }
        if let Some(winner) = description.endless_winner {
            if uses_table {
                return Err(Refusal::input(
                    "a table is not saved or loaded where endless play wins",
                ));
            }
            game = game.with_endless_winner(winner, self.has_objects)?;
        }
        let basis = match source.position() {
            _ if !source.position_read() => Basis::None,
            Given::Typed(text) => Basis::Text(text.into()),
            Given::File(file) => Basis::File(file.name.clone()),
            _ => Basis::Line,
        };
        let table = checksum.get();
        Ok(Made {
            form,
            basis,
            game,
            description,
            identity: identity(),
            table,
            _memory: source.take_memory(),
        })
    }

    fn origin(&self, number: usize, source: &Source<'_>) -> Origin {
        let position = match source.position() {
            Given::Typed(text) if source.position_read() => Some(text),
            _ => None,
        };
        Origin {
            name: self.types[number].name().into(),
            number,
            rules: self.rules.meaning(),
            graph: self.rules.graph(),
            position: position.map(|text| (text.into(), self.rules.hints.clone())),
        }
    }
}

fn is_out_of_memory(done: &Result<()>) -> bool {
    done.as_ref().is_err_and(|refusal| refusal.kind == Kind::Memory)
}

/// The name under which a table of a game is saved. `rest` is its [`Made::identity`].
pub(crate) fn table_name(game_type: &dyn GameType, rest: &str) -> Result<String> {
    let digest = game_type.fingerprint()?.map(|text| format!(":{}", digest([text].into_iter())));
    Ok(format!("{}{}{rest}", game_type.name(), digest.unwrap_or_default()))
}

pub(crate) fn open_table(
    path: &Path,
    game_type: &dyn GameType,
    rest: &str,
    options: &Options,
) -> Result<SavedTable> {
    let name = table_name(game_type, rest)?;
    Ok(match game_type.about() {
        Some(_) => SavedTable::open(path, &name),
        None => SavedTable::open_by_digest(path, &name, options),
    }?)
}
