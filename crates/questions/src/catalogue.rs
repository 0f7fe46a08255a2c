//! The games that a program knows, and finding one by name.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use optiplay_core::{About, Input, InputError, Notation};
use optiplay_teach::course::Course;

use crate::game_type::GameType;
use crate::listed::{FromInput, Listed};
use crate::refusal::{Refusal, Result, Term};

#[derive(Clone, Default)]
#[must_use]
pub struct Catalogue {
    games: Vec<(About, Arc<dyn GameType>)>,
    is_checked: bool,
    pub(crate) course: Option<&'static Course>,
}

/// What the name of a game stands for.
#[derive(Clone)]
pub struct Named {
    /// The types of that name. The first that accepts the input plays it.
    pub(crate) types: Vec<Arc<dyn GameType>>,
    /// The text after the colon.
    pub rules: Option<String>,
    pub files: Files,
}

/// Where a file comes from that the text after the colon names.
#[derive(Clone, Copy)]
pub enum Files {
    OnDisk,
    /// Any name stands for this text.
    Given(&'static str),
    Forbidden,
}

impl Catalogue {
    /// Spares the games that are added next their spot check, as tests run the whole check on them.
    pub fn checked(self) -> Self {
        Self { is_checked: true, ..self }
    }

    /// Adds a course on these games.
    pub fn with_course(self, course: &'static Course) -> Self {
        Self { course: Some(course), ..self }
    }

    pub fn has_course(&self) -> bool {
        self.course.is_some()
    }

    pub fn game<G: Notation + Send + 'static>(self) -> Self {
        self.entry(G::ABOUT, G::accepts, Arc::new(G::from_input))
    }

    /// Adds games of one type, each with its entry and the way to make it. They share their
    /// compiled solvers.
    pub fn family<G: Notation + Send + 'static>(
        self,
        games: impl IntoIterator<
            Item = (About, impl Fn(&dyn Input) -> Result<G, InputError> + Send + Sync + 'static),
        >,
    ) -> Self {
        games
            .into_iter()
            .fold(self, |all, (about, make)| all.entry(about, |_| true, Arc::new(make)))
    }

    fn entry<G: Notation + Send + 'static>(
        mut self,
        about: About,
        accepts: fn(&dyn Input) -> bool,
        from_input: FromInput<G>,
    ) -> Self {
        let listed = Listed { is_checked: self.is_checked, about, accepts, from_input };
        self.games.push((about, Arc::new(listed)));
        self
    }

    /// One entry for each name.
    pub fn entries(&self) -> impl Iterator<Item = About> {
        self.games.iter().map(|&(about, _)| about).dedup()
    }

    /// The game that `NAME[:RULES]` stands for.
    pub fn find(&self, text: &str) -> Result<Named> {
        let (name, rules) = match text.split_once(':') {
            Some((name, rules)) => (name, Some(rules.into())),
            None => (text, None),
        };
        let wanted = plain(name);
        let found = self.games.iter().filter(|(about, _)| names(about).contains(&wanted));
        let types = found.map(|(_, game)| Arc::clone(game)).collect_vec();
        if types.is_empty() {
            return Err(self.unknown(name));
        }
        Ok(Named { types, rules, files: Files::OnDisk })
    }

    fn unknown(&self, name: &str) -> Refusal {
        let wanted = plain(name);
        let likeness = |about: &About| {
            names(about).map(|name| (strsim::jaro_winkler(&name, &wanted) * 1000.0) as u32).max()
        };
        let nearest = self.games.iter().rev().map(|&(about, _)| about).max_by_key(likeness);
        let ending = match nearest.filter(|about| likeness(about) > Some(800)) {
            Some(about) => format!("; did you mean {}?", about.name()),
            None => ".".into(),
        };
        let refusal = Refusal::input(format!("no game is called {name:?}{ending}"));
        refusal.advise(" ").naming(Term::Verb("games")).advise(" lists them")
    }
}

impl fmt::Debug for Catalogue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.entries().map(|about| about.name())).finish()
    }
}

impl Named {
    /// A game that is in no catalogue.
    pub fn unlisted(game: Arc<dyn GameType>) -> Self {
        Self { types: vec![game], rules: None, files: Files::OnDisk }
    }

    pub fn about(&self) -> Option<About> {
        self.types[0].about()
    }

    /// The name and the rules, as one would type them.
    pub fn as_typed(&self) -> String {
        [self.types[0].name()].into_iter().chain(self.rules.as_deref()).join(":")
    }

    /// See [`GameType::copy`].
    #[must_use]
    pub fn copy(&self) -> Self {
        let types = self.types.iter().map(|game| game.copy()).collect();
        Self { types, rules: self.rules.clone(), ..*self }
    }
}

/// `Stone_Game IV` and `stone-game-iv` are one name.
fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn names(about: &About) -> impl Iterator<Item = String> {
    [about.name()].into_iter().chain(about.aliases().iter().copied()).map(plain)
}

/// The game of an entry's example, as one would type it.
pub fn example_game(about: &About) -> String {
    [about.name(), about.example_rules()].iter().filter(|part| !part.is_empty()).join(":")
}
