//! The game being taught, and what has been worked out about its positions.

use std::cell::RefCell;
use std::fmt::{self, Display};
use std::rc::Rc;

use optiplay_core::erased::{AnyGame, AnyStep, Place, Position};
use optiplay_core::{Either, Error, Fraction, Method, Objective, Reservation, Result, Verdict};
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use crate::words::result_for;

pub(crate) type Json = Box<RawValue>;

/// A position, and who moves there: 0 or 1.
pub(crate) type Seated = (Position, usize);

/// A move and its value.
#[derive(Clone)]
pub(crate) struct Choice {
    pub(crate) from: Position,
    pub(crate) name: String,
    pub(crate) step: AnyStep,
    /// For the mover.
    pub(crate) verdict: Verdict,
    /// For whoever moves next.
    pub(crate) after: Verdict,
    pub(crate) best: bool,
    /// For a move that is drawn at random.
    pub(crate) odds: Option<Odds>,
}

impl Choice {
    /// Where it leads if it is made by the player in this seat.
    pub(crate) fn leads_to(&self, seat: usize) -> Seated {
        (self.step.to, seat ^ usize::from(!self.step.again))
    }
}

/// A move's weight, and the total of its chance node.
#[derive(Clone)]
pub(crate) struct Odds {
    weight: Fraction,
    total: Fraction,
}

impl Odds {
    pub(crate) fn probability(&self) -> f64 {
        self.weight.share_of(&self.total)
    }
}

impl Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.weight, self.total)
    }
}

/// A position's value and its moves.
pub(crate) struct Study {
    pub(crate) verdict: Verdict,
    pub(crate) choices: Vec<Choice>,
    /// Whether `choices` holds every move.
    pub(crate) complete: bool,
    pub(crate) method: Method,
}

impl Study {
    /// Whether the move is drawn at random.
    pub(crate) fn is_chance_node(&self) -> bool {
        self.choices.first().is_some_and(|choice| choice.odds.is_some())
    }

    /// The move of a chance node that these dice give.
    pub(crate) fn draw(&self, dice: &mut fastrand::Rng) -> Option<&Choice> {
        let probability = |choice: &Choice| choice.odds.as_ref().map_or(0.0, Odds::probability);
        let mut possible = self.choices.iter().filter(|choice| probability(choice) > 0.0);
        let last = possible.next_back();
        let mut ticket = dice.f64();
        let drawn = possible.find(|choice| {
            ticket -= probability(choice);
            ticket < 0.0
        });
        drawn.or(last)
    }

    /// The move of the best line; none at a chance node, or at the end of the game.
    pub(crate) fn best(&self) -> Option<&Choice> {
        self.choices
            .iter()
            .find(|choice| choice.best && choice.verdict.is_endless() == self.verdict.is_endless())
    }

    pub(crate) fn is_the_best(&self, choice: &Choice) -> bool {
        self.best().is_some_and(|best| std::ptr::eq(best, choice))
    }

    /// At most `most` choices, in order, the best among them.
    pub(crate) fn some(&self, most: usize) -> impl Iterator<Item = &Choice> {
        let best = self.best().and_then(|best| self.choices.element_offset(best)).unwrap_or(0);
        let late = self.choices.get(best).filter(|_| best >= most);
        self.choices.iter().take(most - usize::from(late.is_some())).chain(late)
    }
}

/// A game that is the tutor's own, or only lent.
pub(crate) type Held<'g> = Either<Box<dyn AnyGame + 'g>, &'g mut (dyn AnyGame + 'g)>;

pub(crate) struct Subject<'g> {
    pub(crate) game: Held<'g>,
    /// The seat that wins endless play, if one does.
    pub(crate) endless_winner: Option<usize>,
    /// Whether an impartial game is told by its Grundy values, or only as won and lost.
    pub(crate) shows_grundy: bool,
    studies: FxHashMap<Position, Rc<Study>>,
    /// Who moves, 0 or 1, on the first line of play found to each position that a study has met.
    seats: FxHashMap<Position, usize>,
    /// Pays for the studies and for all text handed out, or holds the first failure to do so.
    account: RefCell<Result<Reservation>>,
}

impl<'g> Subject<'g> {
    pub(crate) fn new(game: Held<'g>, endless_winner: Option<usize>) -> Self {
        let account = RefCell::new(game.options().reserve(0));
        Self {
            game,
            endless_winner,
            shows_grundy: true,
            studies: FxHashMap::default(),
            seats: FxHashMap::default(),
            account,
        }
    }

    pub(crate) fn begin_at(&mut self, start: Position, seat: usize) {
        self.seats = FxHashMap::from_iter([(start, seat)]);
    }

    pub(crate) fn objective(&self) -> Objective {
        self.game.rules().objective()
    }

    /// What a verdict does for its player, as in "wins by 3".
    pub(crate) fn result(&self, verdict: Verdict) -> String {
        result_for(self.objective(), verdict)
    }

    pub(crate) fn seat(&self, at: Position) -> usize {
        self.seats.get(&at).copied().unwrap_or(0)
    }

    /// Says who moves at a position, where either player can reach it.
    pub(crate) fn reseat(&mut self, (at, seat): Seated) {
        self.seats.insert(at, seat);
    }

    pub(crate) fn seated(&self, at: Position) -> Seated {
        (at, self.seat(at))
    }

    /// The position on one line. It is empty after a failure, which [`Subject::confirm`] reports.
    pub(crate) fn name(&self, at: Position) -> String {
        self.text(|| self.game.show(at))
    }

    /// Whether a move has no name but that of the position which it reaches.
    pub(crate) fn is_unnamed(&self, choice: &Choice) -> bool {
        let all =
            self.studies[&choice.from].choices.iter().map(|it| (it.name.as_str(), it.step.to));
        self.is_unnamed_among(choice.from, (&choice.name, choice.step.to), all)
    }

    /// The same for a name and where it leads, among `all` the moves of a position. A number can
    /// fit by chance, as when 9 is taken from 18, so then the other moves must fit too.
    pub(crate) fn is_unnamed_among<'a>(
        &self,
        from: Position,
        mv: (&'a str, Position),
        all: impl Iterator<Item = (&'a str, Position)>,
    ) -> bool {
        let fits = |(name, to): (&str, Position)| name == self.name(to);
        if !fits(mv) || mv.0.parse::<i128>().is_err() {
            return fits(mv);
        }
        let numbered = Vec::from_iter(all.filter(|it| it.0.parse::<i128>().is_ok()).take(3));
        let is_heap = matches!(self.game.place(from), Place::Heaps(_));
        !is_heap && numbered.into_iter().all(fits)
    }

    /// The position in several lines. It is empty after a failure, as a name is.
    pub(crate) fn drawn(&self, at: Position) -> String {
        self.text(|| self.game.draw(at))
    }

    fn text(&self, write: impl FnOnce() -> Result<String>) -> String {
        let mut account = self.account.borrow_mut();
        let Ok(memory) = account.as_mut() else { return String::new() };
        // Text is copied into a sentence, and that into a page.
        let paid = write().and_then(|text| memory.grow(3 * text.len() as u64).map(|()| text));
        paid.unwrap_or_else(|failure| {
            *account = Err(failure);
            String::new()
        })
    }

    /// `data` as JSON, which takes a fraction of the memory. The budget pays for so many `copies`.
    pub(crate) fn json(&self, data: &impl Serialize, copies: u64) -> Result<Json> {
        let json = to_raw_value(data).expect("the page's data has plain keys");
        let mut account = self.account.borrow_mut();
        account.as_mut().map_err(|it| it.clone())?.grow(copies * json.get().len() as u64)?;
        Ok(json)
    }

    /// Passes on `work`, unless some of its text could not be written.
    pub(crate) fn confirm<T>(&self, work: T) -> Result<T> {
        self.account.borrow().as_ref().map(|_| work).map_err(Error::clone)
    }

    pub(crate) fn study(&mut self, at: Position) -> Result<Rc<Study>> {
        self.confirm(())?;
        if let Some(study) = self.studies.get(&at) {
            return Ok(Rc::clone(study));
        }
        let (analysis, steps) = self.game.study(at)?;
        let names: usize = analysis.moves.iter().map(|mv| mv.name.capacity() + 16).sum();
        if let Ok(memory) = self.account.get_mut() {
            // A name is copied into sentences and labels, and those into a page.
            memory.grow(((steps.len() + 2) * (size_of::<Choice>() + 32) + 3 * names) as u64)?;
        }
        let seat = self.seat(at);
        for step in &steps {
            self.seats.entry(step.to).or_insert(seat ^ usize::from(!step.again));
        }
        let mut odds = self.odds(at)?.into_iter();
        let choices = analysis.moves.into_iter().zip(steps).map(|(mv, step)| {
            let name = mv.name;
            let verdict = mv.verdict;
            let after = mv.after;
            let best = mv.best;
            Choice { from: at, name, step, verdict, after, best, odds: odds.next() }
        });
        let study = Rc::new(Study {
            verdict: analysis.verdict,
            choices: choices.collect(),
            complete: analysis.moves_complete,
            method: analysis.method,
        });
        self.studies.insert(at, Rc::clone(&study));
        Ok(study)
    }

    /// Those of each move, if it is drawn at random.
    pub(crate) fn odds(&self, at: Position) -> Result<Vec<Odds>> {
        let weights = self.game.weights(at)?.unwrap_or_default();
        let total: Fraction = weights.iter().cloned().sum();
        Ok(weights.into_iter().map(|weight| Odds { weight, total: total.clone() }).collect())
    }

    /// The move that a person typed, in any case.
    pub(crate) fn typed_move(&mut self, at: Position, text: &str) -> Result<Option<AnyStep>> {
        match self.game.play(at, text)? {
            None => self.game.play(at, &text.to_lowercase()),
            step => Ok(step),
        }
    }
}
