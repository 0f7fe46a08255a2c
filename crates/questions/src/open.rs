//! A game that is open: it owns its engines, and keeps what they solve for the next question.

use std::sync::Arc;

use optiplay_core::Options;
use optiplay_core::erased::Allowed;
use optiplay_read::Hints;

use crate::asking::{Asking, Sought};
use crate::catalogue::Named;
use crate::game_type::GameType;
use crate::listed::of_another_game;
use crate::made::{Basis, Form, Made};
use crate::records::Heading;
use crate::refusal::{Kind, Refusal, Result, refuse_together};
use crate::request::{Given, Request, Setup, Variant};
use crate::source::{RulesText, Source};

/// The most forms of one game that are kept.
const KEPT: usize = 8;

/// Its verbs are in the files of `verbs`.
pub struct OpenGame {
    pub(crate) types: Vec<Arc<dyn GameType>>,
    /// The name and the rules, as one would type them.
    name: String,
    pub(crate) rules: RulesText,
    pub(crate) options: Options,
    /// How many threads those options have, once a question has said.
    threads: Option<usize>,
    pub(crate) has_objects: bool,
    make_room: Option<Box<dyn Fn() -> bool + Send>>,
    /// The latest last.
    kept: Vec<Made>,
}

/// What a verb needs of its game, beyond what the request says.
#[derive(Clone, Copy, Default)]
pub(crate) struct Purpose {
    pub(crate) saves_table: bool,
    /// See [`Making::wants_heaps`](crate::Making::wants_heaps).
    pub(crate) wants_heaps: bool,
    /// Whether it relies on no law, and so needs no spot check.
    pub(crate) trusts_nothing: bool,
    /// Whether its answer has chances in it, even if the game has none.
    pub(crate) adds_chance: bool,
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
            rules: RulesText::new(text, hints, named.files)?,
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
        Heading { game: self.name.clone(), misere: setup.variant.misere }
    }

    /// Whether the game has asked for the text after its colon, in the questions so far.
    pub fn has_read_rules(&self) -> bool {
        self.rules.is_read()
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
        let Variant { exact, tolerance, .. } = form.variant;
        if (exact || tolerance.is_some()) && !game.rules().has_chance() && !purpose.adds_chance {
            let refusal = Refusal::input(format!("{} has no chance in it", game_type.name()));
            return Err(refusal.advise(", so {exact} and {tolerance} have no meaning"));
        }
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
                sought: Sought::Verdict,
            };
            work(&mut asking).map_err(|refusal| asking.advise_on_cycles(refusal))
        })
    }

    /// Refuses what is wrong with a request whatever its input holds.
    pub(crate) fn form(&mut self, request: &Request<'_>, purpose: Purpose) -> Result<Form> {
        let Setup { allowance, variant, .. } = *request.setup;
        let loads_table = request.setup.load.is_some();
        let solver = ("solver", request.setup.solver.is_some());
        // A table has the bounds with which it was saved, and no fractions.
        let tolerance = ("tolerance", variant.tolerance.is_some());
        refuse_together(("load", loads_table), &[solver, ("exact", variant.exact), tolerance])?;
        let endless_wins = ("endless_wins", variant.endless_wins.is_some());
        refuse_together(("first", request.setup.first.is_some()), &[endless_wins])?;
        let number = self.type_for(request)?;
        if variant.misere && self.types[number].is_scored() {
            let refusal =
                Refusal::input(format!("{} is played for points", self.types[number].name()));
            return Err(refusal.advise(", so {misere} has no meaning"));
        }
        let threads = allowance.threads;
        if self.threads.replace(threads) != Some(threads) {
            self.options = self.options.clone().with_threads(threads);
        }
        let Purpose { saves_table, wants_heaps, .. } = purpose;
        Ok(Form { number, variant, threads, loads_table, saves_table, wants_heaps })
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
}

fn is_out_of_memory(done: &Result<()>) -> bool {
    done.as_ref().is_err_and(|refusal| refusal.kind == Kind::Memory)
}
