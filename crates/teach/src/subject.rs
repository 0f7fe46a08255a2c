//! A solved game with its type erased: positions are numbers and moves are text. The rest of the
//! crate is written against this, and so is compiled once for all games.

use std::ops::Range;
use std::rc::Rc;

use optiplay_core::{
    Detail, Engine, Layout, Notation, Options, Period, Result, Step, Verdict, legal_moves,
};
use rustc_hash::FxHashMap;

/// A position.
pub(crate) type Id = usize;

/// A move and its value.
#[derive(Clone)]
pub(crate) struct Choice {
    pub(crate) name: String,
    pub(crate) to: Id,
    pub(crate) gain: i64,
    pub(crate) again: bool,
    /// For the mover.
    pub(crate) verdict: Verdict,
    /// For whoever moves next.
    pub(crate) after: Verdict,
    pub(crate) best: bool,
}

/// A position's value and its moves.
pub(crate) struct Study {
    pub(crate) verdict: Verdict,
    pub(crate) choices: Vec<Choice>,
    /// Whether `choices` holds every move.
    pub(crate) complete: bool,
}

impl Study {
    /// The move of the best line; none at the end of the game.
    pub(crate) fn best(&self) -> Option<&Choice> {
        self.choices
            .iter()
            .find(|choice| choice.best && choice.verdict.is_endless() == self.verdict.is_endless())
    }

    /// At most `most` choices, in order, the best among them.
    pub(crate) fn some(&self, most: usize) -> impl Iterator<Item = &Choice> {
        let best = self.best().and_then(|best| self.choices.element_offset(best)).unwrap_or(0);
        let late = self.choices.get(best).filter(|_| best >= most);
        self.choices.iter().take(most - usize::from(late.is_some())).chain(late)
    }
}

/// Where a position lies in its game's [`Layout`].
pub(crate) enum Place {
    Unplaced,
    Heaps(Vec<u64>),
    Interval(Range<usize>),
    /// One of this many numbered states.
    Numbered(usize),
}

pub(crate) trait Subject {
    fn name(&self, id: Id) -> String;
    fn picture(&self, id: Id) -> String;
    fn verdict(&mut self, id: Id) -> Result<Verdict>;
    fn study(&mut self, id: Id) -> Result<Rc<Study>>;
    /// Where the first `most` moves lead. Solves nothing.
    fn successors(&mut self, id: Id, most: usize) -> Vec<Id>;
    /// The position, the gain and the extra turn after the move that a person typed.
    fn typed_move(&mut self, id: Id, text: &str) -> Option<(Id, i64, bool)>;
    /// The independent parts of an impartial position.
    fn parts(&mut self, id: Id) -> Vec<Id>;
    fn place(&self, id: Id) -> Place;
    /// The position with these heap sizes, these two ends of an interval, or this number.
    fn at(&mut self, coordinates: &[u64]) -> Id;
    fn period(&self, to: u64) -> Result<Option<Period>>;
    fn model_note(&self) -> Option<&'static str>;
    fn options(&self) -> &Options;
}

pub(crate) struct Positions<'g, G: Notation> {
    engine: Engine<'g, G>,
    states: Vec<G::State>,
    ids: FxHashMap<G::State, Id>,
    studies: FxHashMap<Id, Rc<Study>>,
    memory: Option<optiplay_core::Reservation>,
}

impl<'g, G: Notation> Positions<'g, G> {
    pub(crate) fn new(engine: Engine<'g, G>) -> Self {
        Self {
            engine,
            states: Vec::new(),
            ids: FxHashMap::default(),
            studies: FxHashMap::default(),
            memory: None,
        }
    }

    pub(crate) fn id(&mut self, state: G::State) -> Id {
        *self.ids.entry(state).or_insert_with_key(|state| {
            self.states.push(state.clone());
            self.states.len() - 1
        })
    }

    fn follow(&mut self, step: Step<G>) -> (Id, i64, bool) {
        let (gain, again) = (step.gained(), step.is_extra_turn());
        (self.id(step.into_next()), gain, again)
    }

    fn charge(&mut self, choices: usize) -> Result<()> {
        let bytes = ((choices + 1) * (size_of::<Choice>() + 3 * size_of::<G::State>() + 48)) as u64;
        match &mut self.memory {
            Some(memory) => memory.grow(bytes),
            None => self.engine.options().reserve(bytes).map(|memory| self.memory = Some(memory)),
        }
    }
}

impl<G: Notation> Subject for Positions<'_, G> {
    fn name(&self, id: Id) -> String {
        self.engine.game().show(&self.states[id])
    }

    fn picture(&self, id: Id) -> String {
        self.engine.game().draw(&self.states[id])
    }

    fn verdict(&mut self, id: Id) -> Result<Verdict> {
        self.engine.verdict(&self.states[id])
    }

    fn study(&mut self, id: Id) -> Result<Rc<Study>> {
        if let Some(study) = self.studies.get(&id) {
            return Ok(Rc::clone(study));
        }
        let analysis = self.engine.analyse(&self.states[id], Detail::Moves)?;
        self.charge(analysis.moves().len())?;
        let choices = analysis.moves().iter().map(|valued| {
            let name = self.engine.game().show_move(&self.states[id], valued.mv());
            let (to, gain, again) = self.follow(valued.step().clone());
            Choice {
                name,
                to,
                gain,
                again,
                verdict: valued.verdict(),
                after: valued.verdict_after(),
                best: valued.is_best(),
            }
        });
        let study = Rc::new(Study {
            verdict: analysis.verdict(),
            choices: choices.collect(),
            complete: analysis.moves_complete(),
        });
        self.studies.insert(id, Rc::clone(&study));
        Ok(study)
    }

    fn successors(&mut self, id: Id, most: usize) -> Vec<Id> {
        let (game, state) = (self.engine.game(), self.states[id].clone());
        legal_moves(game, &state)
            .take(most)
            .map(|mv| self.id(game.play(&state, &mv).into_next()))
            .collect()
    }

    fn typed_move(&mut self, id: Id, text: &str) -> Option<(Id, i64, bool)> {
        let (game, state) = (self.engine.game(), &self.states[id]);
        let mv =
            game.read_move(state, text).or_else(|| game.read_move(state, &text.to_lowercase()))?;
        Some(self.follow(game.play(state, &mv)))
    }

    fn parts(&mut self, id: Id) -> Vec<Id> {
        let parts = self.engine.parts(&self.states[id]).unwrap_or_default();
        parts.into_iter().map(|part| self.id(part)).collect()
    }

    fn place(&self, id: Id) -> Place {
        match self.engine.game().layout() {
            Layout::Heaps { sizes, .. } => Place::Heaps(sizes(&self.states[id])),
            Layout::Intervals { piles, .. } => Place::Interval(piles(&self.states[id])),
            Layout::Numbered { count, .. } => Place::Numbered(count),
            _ => Place::Unplaced,
        }
    }

    fn at(&mut self, coordinates: &[u64]) -> Id {
        let state = match (self.engine.game().layout(), coordinates) {
            (Layout::Heaps { state, .. }, heaps) => state(heaps),
            (Layout::Intervals { state, .. }, &[start, end]) => {
                state(&(start as usize..end as usize))
            }
            (Layout::Numbered { state, .. }, &[number]) => state(number as usize),
            _ => unreachable!("coordinates come from the layout's own places"),
        };
        self.id(state)
    }

    fn period(&self, to: u64) -> Result<Option<Period>> {
        Ok(self.engine.period(Some(to))?.and_then(|search| search.proved()))
    }

    fn model_note(&self) -> Option<&'static str> {
        self.engine.model_note()
    }

    fn options(&self) -> &Options {
        self.engine.options()
    }
}
