//! What the verbs answer: plain data, whose serialised fields are the same at every door.

mod census;
mod fields;

use optiplay_core::erased::{MoveObject, Object};
use optiplay_core::{
    About, Fraction, Match, Number, Objective, Outcome, Points, Seat, Side, Strategy, Verdict,
};
use optiplay_partisan::OutcomeClass;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use self::fields::{as_list, class_letter, outcome_name, side_name};
use crate::catalogue::example_game;
use crate::refusal::{Refusal, Spell, Term};

pub use census::{Counts, Extent, Histogram, Longest, RemotenessCount, ValueCount};
pub use fields::Figure;

/// Which game a record is about.
#[derive(Clone, Serialize)]
pub struct Heading {
    /// The name and the rules, as one would type them.
    pub game: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub misere: bool,
}

impl Heading {
    /// The game as people should see it: `chomp:3x4`, `misère nim`.
    pub fn title(&self) -> String {
        if self.misere { format!("misère {}", self.game) } else { self.game.clone() }
    }
}

/// A record under its heading.
#[derive(Serialize)]
pub struct Headed<'a, T> {
    #[serde(flatten)]
    pub heading: &'a Heading,
    #[serde(flatten)]
    pub record: &'a T,
}

/// The moves of a position, unsolved.
pub struct LegalMoves {
    pub moves: Vec<MoveObject>,
    /// One for each, if the move is drawn at random.
    pub weights: Option<Vec<Fraction>>,
}

/// A verdict as fields of a JSON object. Those that do not apply are absent.
#[derive(Clone, Copy)]
pub struct Fields(pub Verdict);

impl Serialize for Fields {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let verdict = self.0;
        let mut map = serializer.serialize_map(None)?;
        if let Some(expectation) = verdict.expectation() {
            map.serialize_entry("expected", &expectation.value())?;
            map.serialize_entry("low", &expectation.low())?;
            map.serialize_entry("high", &expectation.high())?;
            expectation.is_infinite().then(|| map.serialize_entry("endless", &true)).transpose()?;
            return map.end();
        }
        map.serialize_entry("outcome", verdict.outcome().name())?;
        if verdict.is_cost() && verdict.score().is_none() {
            map.serialize_entry("value", &f64::INFINITY)?;
        }
        verdict.score().map(|value| map.serialize_entry("value", &value)).transpose()?;
        verdict.remoteness().map(|plies| map.serialize_entry("remoteness", &plies)).transpose()?;
        verdict.grundy().map(|grundy| map.serialize_entry("grundy", &grundy)).transpose()?;
        if verdict.is_endless() || (verdict.outcome() == Outcome::Draw && verdict.score().is_none())
        {
            map.serialize_entry("endless", &verdict.is_endless())?;
        }
        map.end()
    }
}

/// What `solve` has proved. A bare outcome does not say whether a draw is endless.
#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
pub enum Proved {
    Verdict(Fields),
    Outcome {
        #[serde(serialize_with = "outcome_name")]
        outcome: Outcome,
    },
}

/// The answer of `solve`.
#[derive(Serialize)]
pub struct Solution {
    pub position: String,
    #[serde(flatten)]
    pub proved: Proved,
    /// Who moves, in a partisan game.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "side_name")]
    pub side: Option<Side>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "class_letter")]
    pub class: Option<OutcomeClass>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub misere_grundy: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_list")]
    pub totals: Option<[i128; 2]>,
    /// Totals that hold a final score are not what the players take, and people are not shown them.
    #[serde(skip)]
    pub has_final_score: bool,
    /// Points won by the moves played before the position.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_list")]
    pub banked: Option<[Points; 2]>,
    /// Who moves after those moves, counted from before them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mover: Option<&'static str>,
    #[serde(flatten)]
    pub play: Option<BestPlay>,
    pub solver: &'static str,
    #[serde(skip)]
    pub objective: Objective,
    #[serde(skip)]
    pub picture: Option<String>,
    #[serde(skip)]
    pub state: Option<Object>,
}

#[derive(Serialize)]
pub struct BestPlay {
    pub moves: Vec<Move>,
    #[serde(skip)]
    pub move_objects: Vec<MoveObject>,
    pub moves_complete: bool,
    pub line: Vec<String>,
    #[serde(skip)]
    pub line_objects: Vec<MoveObject>,
    pub line_complete: bool,
    /// Whether people are to be shown all of the line.
    #[serde(skip)]
    pub is_whole_wanted: bool,
}

#[derive(Serialize)]
pub struct Move {
    #[serde(rename = "move")]
    pub name: String,
    #[serde(flatten)]
    pub verdict: Fields,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact: Option<String>,
    /// For a move that is drawn at random.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<Figure>,
    pub best: bool,
}

/// In place of a solution, for a line of a batch.
pub struct BadLine {
    pub refusal: Refusal,
    pub number: usize,
}

/// One row of `table`.
#[derive(Serialize)]
pub struct Row {
    pub position: String,
    #[serde(flatten)]
    pub verdict: Fields,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact: Option<String>,
    /// Who moves, in a partisan game.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "side_name")]
    pub side: Option<Side>,
    /// With chance, a best move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<String>,
    #[serde(skip)]
    pub state: Option<Object>,
    /// Who wins endless play, if anyone does, counted from this row's position.
    #[serde(skip)]
    pub endless_winner: Option<Seat>,
    /// Its heaps, in a table of several.
    #[serde(skip)]
    pub heaps: Vec<u64>,
}

impl Row {
    pub fn new(position: String, verdict: Verdict) -> Self {
        Self {
            position,
            verdict: Fields(verdict),
            exact: None,
            side: None,
            best: None,
            state: None,
            endless_winner: None,
            heaps: Vec::new(),
        }
    }
}

/// The answer of `value`.
#[derive(Serialize)]
pub struct Valued {
    pub position: String,
    pub canonical: String,
    #[serde(serialize_with = "class_letter")]
    pub class: OutcomeClass,
    pub mean: String,
    pub temperature: String,
    /// Left's and Right's.
    pub stops: [String; 2],
}

/// The answer of `pattern`.
#[derive(Serialize)]
pub struct PatternFound {
    pub found: bool,
    pub proved: bool,
    /// The pattern, or else why none is offered.
    pub statement: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    pub checked: usize,
    /// Where the checked positions lie.
    #[serde(skip)]
    pub extent: String,
}

/// The answer of `period`.
#[derive(Serialize)]
pub struct PeriodFound {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preperiod: Option<u64>,
    pub proved: bool,
    pub searched: u64,
    /// Whether a longer search might prove one.
    #[serde(skip)]
    pub provable: bool,
    /// In misère play it is a period of the outcomes.
    #[serde(skip)]
    pub misere: bool,
}

/// The answer of `check`.
#[derive(Debug, Serialize)]
pub struct Checked {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub broken: Option<BrokenLaw>,
    pub exhaustive: bool,
    pub held: Vec<HeldLaw>,
    pub ok: bool,
    pub position: String,
    /// The value of the position, if a strategy has proved it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proves: Option<String>,
    /// Without any, people are not told of that law.
    #[serde(skip)]
    pub has_symmetry: bool,
}

impl Checked {
    /// The law that a strategy is held to.
    pub(crate) const STRATEGY: &str = "strategy";

    /// Nothing is tested yet.
    pub(crate) fn of(position: String) -> Self {
        let held = Vec::new();
        Self {
            broken: None,
            exhaustive: true,
            held,
            ok: true,
            position,
            proves: None,
            has_symmetry: false,
        }
    }

    /// Adds a law that held in so many positions.
    pub fn add_held(&mut self, law: &str, positions: usize) {
        self.held.push(HeldLaw { law: law.into(), positions });
    }

    /// Reports a broken law, in place of any other.
    pub fn set_broken(&mut self, law: &str, position: String, detail: String) {
        (self.ok, self.broken) = (false, Some(BrokenLaw { detail, law: law.into(), position }));
    }
}

#[derive(Debug, Serialize)]
pub struct HeldLaw {
    pub law: String,
    pub positions: usize,
}

#[derive(Debug, Serialize)]
pub struct BrokenLaw {
    pub detail: String,
    pub law: String,
    pub position: String,
}

pub struct FoundStrategy {
    pub strategy: Strategy,
    /// Each state and its move, if the game has objects.
    pub objects: Vec<(Object, MoveObject)>,
}

/// The answer of `match`.
pub struct Matched {
    pub position: String,
    pub played: Match,
    pub objective: Objective,
    pub is_scored: bool,
    /// Whether a player makes the best reply to luck, in a game of points.
    pub plays_for_lead: bool,
    /// How each plays, as in "at random".
    pub manners: [&'static str; 2],
}

impl Serialize for Matched {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Scores<'a>(&'a [(Fraction, Number)]);

        impl Serialize for Scores<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let scores =
                    self.0.iter().map(|(lead, chance)| (lead.to_string(), Figure(chance.clone())));
                serializer.collect_map(scores)
            }
        }

        let Match { value, win, draw, loss, endless, plies, scores, .. } = &self.played;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("position", &self.position)?;
        let names = ["value", "win", "draw", "loss", "endless", "plies"];
        for (name, number) in names.into_iter().zip([value, win, draw, loss, endless, plies]) {
            map.serialize_entry(name, &Figure(number.clone()))?;
        }
        self.is_scored.then(|| map.serialize_entry("scores", &Scores(scores))).transpose()?;
        map.end()
    }
}

/// One entry in the answer of `mistakes`.
pub struct FoundMistake {
    pub position: String,
    pub state: Option<Object>,
    /// The policy's move and a best one, if the game has objects.
    pub moves: Option<[MoveObject; 2]>,
    pub cost: Number,
}

/// The answer of `explain`, `graph`, `plot` or `lesson`.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Document {
    Explanation(String),
    Dot(String),
    Svg(String),
    Html(String),
}

impl Document {
    pub fn into_text(self) -> String {
        let (Self::Explanation(text) | Self::Dot(text) | Self::Svg(text) | Self::Html(text)) = self;
        text
    }
}

/// One game in the answer of `games`.
#[derive(Serialize)]
pub struct GameSummary {
    pub aliases: &'static [&'static str],
    pub example: String,
    pub name: &'static str,
    pub rules: &'static str,
}

impl GameSummary {
    pub fn new(about: &About, spell: Spell<'_>) -> Self {
        let example =
            spell(&Term::Example { game: example_game(about), position: about.example() });
        Self { aliases: about.aliases(), example, name: about.name(), rules: about.rules() }
    }
}
