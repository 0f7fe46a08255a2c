//! What the verbs answer: plain data, whose fields are those of `--json`.

use std::path::PathBuf;

use optiplay_core::{Outcome, Verdict};
use serde::{Serialize, Serializer};

/// A verdict as fields of a JSON object. Those that do not apply are absent.
#[derive(Clone, Copy)]
pub(crate) struct Fields(pub(crate) Verdict);

impl Serialize for Fields {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;
        let (verdict, mut map) = (self.0, serializer.serialize_map(None)?);
        if let Some(expectation) = verdict.expectation() {
            map.serialize_entry("expected", &expectation.value())?;
            map.serialize_entry("low", &expectation.low())?;
            map.serialize_entry("high", &expectation.high())?;
            return map.end();
        }
        map.serialize_entry("outcome", verdict.outcome().name())?;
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
pub(crate) enum Proved {
    Verdict(Fields),
    Outcome {
        #[serde(serialize_with = "outcome_name")]
        outcome: Outcome,
    },
}

fn outcome_name<S: Serializer>(outcome: &Outcome, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(outcome.name())
}

/// The answer of `solve`.
#[derive(Serialize)]
pub(crate) struct Solution {
    pub(crate) position: String,
    #[serde(flatten)]
    pub(crate) proved: Proved,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) exact: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) totals: Option<[i128; 2]>,
    /// Totals that hold a final score are not what the players take, and people are not shown them.
    #[serde(skip)]
    pub(crate) has_final_score: bool,
    /// Points won by the moves played before the position.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) banked: Option<[i128; 2]>,
    #[serde(flatten)]
    pub(crate) play: Option<BestPlay>,
    pub(crate) solver: &'static str,
    #[serde(skip)]
    pub(crate) picture: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct BestPlay {
    pub(crate) moves: Vec<Move>,
    pub(crate) moves_complete: bool,
    pub(crate) line: Vec<String>,
    pub(crate) line_complete: bool,
    /// Whether people are to be shown all of the line.
    #[serde(skip)]
    pub(crate) is_whole_wanted: bool,
}

#[derive(Serialize)]
pub(crate) struct Move {
    #[serde(rename = "move")]
    pub(crate) name: String,
    #[serde(flatten)]
    pub(crate) verdict: Fields,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) exact: Option<String>,
    /// For a move that is drawn at random.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) weight: Option<u64>,
    pub(crate) best: bool,
}

/// In place of a solution, for a line of a batch.
#[derive(Serialize)]
pub(crate) struct BadLine {
    pub(crate) error: String,
    pub(crate) input_line: usize,
}

/// One row of `table`.
#[derive(Serialize)]
pub(crate) struct Row {
    pub(crate) position: String,
    #[serde(flatten)]
    pub(crate) verdict: Fields,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) exact: Option<String>,
    /// With chance, a best move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) best: Option<String>,
}

impl Row {
    pub(crate) fn new(position: String, verdict: Verdict) -> Self {
        Self { position, verdict: Fields(verdict), exact: None, best: None }
    }
}

/// The answer of `table --count`.
#[derive(Serialize)]
pub(crate) struct RowCount {
    pub(crate) count: u64,
}

/// The answer of `period`.
#[derive(Serialize)]
pub(crate) struct PeriodFound {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) period: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) preperiod: Option<u64>,
    pub(crate) proved: bool,
    pub(crate) searched: u64,
    /// Whether a longer search might prove one.
    #[serde(skip)]
    pub(crate) provable: bool,
    /// In misère play it is a period of the outcomes.
    #[serde(skip)]
    pub(crate) misere: bool,
}

/// The answer of `census`.
#[derive(Serialize)]
pub(crate) struct Counts {
    pub(crate) position: String,
    pub(crate) positions: u64,
    pub(crate) win: u64,
    pub(crate) loss: u64,
    pub(crate) draw: u64,
    pub(crate) symmetry: bool,
    pub(crate) start: Fields,
    #[serde(flatten)]
    pub(crate) histogram: Histogram,
    /// Which positions were counted.
    #[serde(skip)]
    pub(crate) extent: Extent,
    /// Which are counted once, if any were seen to have been merged.
    #[serde(skip)]
    pub(crate) merged: Option<&'static str>,
    /// The saved table that they come from, all of which has been verified.
    #[serde(skip)]
    pub(crate) verified: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extent {
    OneStart,
    Starts(usize),
    All,
}

/// What `census --histogram` adds.
#[derive(Default, Serialize)]
pub(crate) struct Histogram {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) by_remoteness: Option<Vec<RemotenessCount>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) by_value: Option<Vec<ValueCount>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) longest: Option<Longest>,
}

#[derive(Serialize)]
pub(crate) struct RemotenessCount {
    pub(crate) remoteness: u64,
    pub(crate) win: u64,
    pub(crate) loss: u64,
}

#[derive(Serialize)]
pub(crate) struct ValueCount {
    pub(crate) value: i64,
    pub(crate) positions: u64,
}

#[derive(Serialize)]
pub(crate) struct Longest {
    pub(crate) position: String,
    pub(crate) remoteness: u64,
}

/// The answer of `check`.
#[derive(Debug, Serialize)]
pub struct Checked {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) broken: Option<BrokenLaw>,
    pub(crate) exhaustive: bool,
    pub(crate) held: Vec<HeldLaw>,
    pub(crate) ok: bool,
    pub(crate) position: String,
    /// Without any, people are not told of that law.
    #[serde(skip)]
    pub(crate) has_symmetry: bool,
}

impl Checked {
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
pub(crate) struct HeldLaw {
    pub(crate) law: String,
    pub(crate) positions: usize,
}

#[derive(Debug, Serialize)]
pub(crate) struct BrokenLaw {
    pub(crate) detail: String,
    pub(crate) law: String,
    pub(crate) position: String,
}

/// The answer of `explain`, `graph` or `lesson`.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Document {
    Explanation(String),
    Dot(String),
    Svg(String),
    Html(String),
}

/// One game in the answer of `games`.
#[derive(Serialize)]
pub(crate) struct GameSummary {
    pub(crate) aliases: &'static [&'static str],
    pub(crate) example: String,
    pub(crate) name: &'static str,
    pub(crate) rules: &'static str,
}
