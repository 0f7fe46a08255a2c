//! A user's own game, in a catalogue and with saved tables.

use std::panic::resume_unwind;

use optiplay::store::{SavedTable, save};
use optiplay::{About, Engine, Game, Input, InputError, Notation, Options, Outcome, Step};
use optiplay_questions::{
    Allowance, Catalogue, Given, Hints, OpenGame, RangeRequest, Request, Setup, TableRequest,
};

/// Take 1 to `most` coins. Heaps that agree modulo `period` are said to be the same.
pub(crate) struct Coins {
    most: u64,
    period: u64,
}

impl Game for Coins {
    type State = u64;
    type Move = u64;
    type Value = Outcome;

    fn moves(&self, &heap: &u64) -> impl IntoIterator<Item = u64> {
        1..=heap.min(self.most)
    }

    fn play(&self, heap: &u64, take: &u64) -> Step<Self> {
        Step::to(heap - take)
    }

    fn canonical(&self, heap: u64) -> u64 {
        // As a panic does, but with no backtrace, whose memory would count in other tests' children.
        heap.checked_rem(self.period).unwrap_or_else(|| resume_unwind(Box::new("no period")))
    }
}

impl Notation for Coins {
    const ABOUT: About =
        About::new("coins", "Take one or two coins.", "10").with_example_rules("1000");

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        Ok(Self { most: 2, period: input.rule_numbers()?[0] })
    }

    fn start(&self, input: &dyn Input) -> Result<u64, InputError> {
        input.heap()
    }
}

#[test]
fn a_wrong_symmetry_is_an_error_at_the_first_question() {
    let setup = Setup::new(Allowance::new(None, None, None));
    let ask = |game| {
        let named = Catalogue::default().game::<Coins>().find(game)?;
        let mut game = OpenGame::new(named, Hints::default(), Options::new())?;
        game.outcomes(&Request::new(&setup, Given::Typed("30")))
    };
    assert_eq!(ask("coins:1000").unwrap(), [Outcome::Loss]);
    assert!(ask("coins:4").unwrap_err().cause.contains("canonical"));
}

#[test]
fn a_table_does_not_answer_for_other_rules_of_the_same_name() {
    let (table, options) = (crate::file(""), Options::new());
    let saved = Coins { most: 2, period: u64::MAX };
    save(&Engine::new(&saved, &options).census(&50).unwrap(), "coins", table.path(), &options)
        .unwrap();

    let changed = Coins { most: 3, period: u64::MAX };
    let opened = SavedTable::open(table.path(), "coins").unwrap().into_solver(&changed);
    let answer = opened.map_err(|error| error.to_string()).and_then(|table| {
        let mut engine = Engine::new(&changed, &options).with_table(table);
        engine.verdict(&8).map_err(|error| error.to_string())
    });
    assert!(answer.unwrap_err().contains("other rules"));
}

/// A heap of 2 can only stay as it is. Any other loses one coin.
struct Stuck;

impl Game for Stuck {
    type State = u64;
    type Move = u64;
    type Value = Outcome;

    fn moves(&self, &heap: &u64) -> impl IntoIterator<Item = u64> {
        (heap > 0).then_some(u64::from(heap != 2))
    }

    fn play(&self, heap: &u64, take: &u64) -> Step<Self> {
        Step::to(heap - take)
    }
}

impl optiplay::Impartial for Stuck {}

impl Notation for Stuck {
    const ABOUT: About = About::new("stuck", "Take a coin, but none from two.", "2");

    fn from_input(_: &dyn Input) -> Result<Self, InputError> {
        Ok(Self)
    }

    fn start(&self, input: &dyn Input) -> Result<u64, InputError> {
        input.heap()
    }
}

#[test]
fn a_sum_with_a_cycle_is_counted_and_searched_for_a_pattern() {
    let setup = Setup::new(Allowance::new(None, None, None));
    let named = Catalogue::default().game::<optiplay::Sum<Stuck>>().find("stuck").unwrap();
    let mut game = OpenGame::new(named, Hints::default(), Options::new()).unwrap();
    let request = Request::new(&setup, Given::Typed("3 3"));
    let wanted = TableRequest { losing: true, count: true, ..TableRequest::default() };
    let count = game.table(&request, wanted, |table| table.list(&mut |_| Ok(()))).unwrap();
    // (0, 0) and (1, 1). With a larger heap, play is endless.
    assert_eq!(count, 2_u32.into());
    let sample = game.sample(&request, RangeRequest::new(None, false)).unwrap();
    assert_eq!(game.pattern(&request, &sample, true).unwrap().checked, 16);
}
