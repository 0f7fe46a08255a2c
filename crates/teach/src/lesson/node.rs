//! A position as the page gets it: its picture, its moves and their values.
//!
//! `page/types.js` says the same for the script. An integer that may pass 2^53 is a string there.

use itertools::Itertools;
use optiplay_core::erased::{AnyStep, Figure, Position};
use optiplay_core::{Picture, PictureCell, Points, Result, Verdict};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::clicks;
use crate::effect::clauses;
use crate::subject::{Choice, Json, Odds, Seated, Subject};

/// The most moves offered in one position, unless they are drawn at random.
pub(super) const BUTTONS: usize = 200;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What a position looks like.
#[derive(Serialize)]
pub(super) struct View {
    name: String,
    /// Who moves there. A cell of a table stands for either player.
    #[serde(skip_serializing_if = "is_default")]
    seat: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<Json>,
    /// In place of a picture.
    #[serde(skip_serializing_if = "is_default")]
    text: Option<String>,
}

impl View {
    pub(super) fn of(subject: &Subject<'_>, (at, seat): Seated) -> Result<Self> {
        Ok(Self { seat: Some(seat), ..Self::unseated(subject, at)? })
    }

    pub(super) fn unseated(subject: &Subject<'_>, at: Position) -> Result<Self> {
        let picture = subject.game.picture(at)?.and_then(figure);
        let picture = picture.map(|figure| subject.json(&figure, 1)).transpose()?;
        let text = picture.is_none().then(|| subject.drawn(at));
        Ok(Self { name: subject.name(at), seat: None, picture, text })
    }
}

fn figure(picture: Picture) -> Option<serde_json::Value> {
    let texts = |numbers: &[u64]| numbers.iter().map(u64::to_string).collect_vec();
    let mut figure = match &picture.figure {
        Figure::Piles(count, piles) => json!({"kind": "piles", "count": count, "piles": piles}),
        Figure::Heaps(heaps) => json!({"kind": "heaps", "heaps": texts(heaps)}),
        Figure::Grid(rows) => {
            json!({"kind": "grid", "rows": rows.iter().map(String::from_iter).collect_vec()})
        }
        Figure::Pits([mover, other]) => {
            json!({"kind": "pits", "sides": [texts(mover), texts(other)]})
        }
        Figure::Race(goal, [mover, other], at_stake) => {
            json!({"kind": "race", "numbers": texts(&[*goal, *mover, *other, *at_stake])})
        }
        Figure::Tokens(tokens) => json!({"kind": "tokens", "tokens": tokens}),
        _ => return None,
    };
    let extras = [
        ("rowLabels", !picture.row_labels.is_empty(), json!(picture.row_labels)),
        ("columnLabels", !picture.column_labels.is_empty(), json!(picture.column_labels)),
        ("players", !is_default(&picture.players), json!(picture.players)),
        ("mover", picture.mover.is_some(), json!(picture.mover)),
        ("caption", !picture.caption.is_empty(), json!(picture.caption)),
    ];
    for (name, _, value) in extras.into_iter().filter(|&(_, is_set, _)| is_set) {
        figure[name] = value;
    }
    Some(figure)
}

/// A verdict.
#[derive(Serialize, PartialEq)]
#[serde(rename_all = "camelCase")]
pub(super) struct Value {
    outcome: String,
    #[serde(skip_serializing_if = "is_default")]
    score: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    plies: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    endless: bool,
    /// With chance, the proved bounds, unless they are infinite.
    #[serde(skip_serializing_if = "is_default")]
    expected: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    may_draw: bool,
}

impl From<Verdict> for Value {
    fn from(verdict: Verdict) -> Self {
        Self {
            outcome: verdict.outcome().to_string(),
            score: verdict.score().map(|score| score.to_string()),
            plies: verdict.remoteness(),
            endless: verdict.is_endless(),
            expected: verdict
                .expectation()
                .filter(|it| !it.is_infinite())
                .map(|it| [it.low(), it.high()]),
            may_draw: verdict.expectation().is_some_and(|it| it.may_draw()),
        }
    }
}

#[derive(Serialize)]
pub(super) struct Move {
    name: String,
    /// What tells it from an earlier move of the same name.
    #[serde(skip_serializing_if = "is_default")]
    key: Option<String>,
    /// Whether its name is only that of the position which it reaches.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) unnamed: bool,
    /// What it does, in clauses.
    #[serde(skip_serializing_if = "is_default")]
    does: Vec<String>,
    #[serde(rename = "to", serialize_with = "destination")]
    pub(super) step: AnyStep,
    /// The cells that it touches.
    #[serde(skip_serializing_if = "is_default", serialize_with = "cell_keys")]
    pub(super) cells: Vec<PictureCell>,
    /// Other cells that make the same move.
    #[serde(skip_serializing_if = "is_default", serialize_with = "cell_keys")]
    pub(super) mirror: Vec<PictureCell>,
    /// Whether an earlier move touches the same cells and looks just the same.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) twin: bool,
    #[serde(skip_serializing_if = "is_default")]
    gain: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    again: bool,
    /// The probability of a move that is drawn at random.
    #[serde(skip_serializing_if = "is_default")]
    odds: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    value: Option<Value>,
    #[serde(skip_serializing_if = "is_default")]
    best: bool,
}

fn destination<S: Serializer>(step: &AnyStep, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u32(step.to.number())
}

fn cell_keys<S: Serializer>(cells: &[PictureCell], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(cells.iter().map(|(row, column)| format!("{row},{column}")))
}

impl Move {
    pub(super) fn unsolved(
        subject: &Subject<'_>,
        at: Position,
        name: &str,
        step: AnyStep,
    ) -> Result<Self> {
        Ok(Self {
            name: name.into(),
            key: None,
            unnamed: false,
            does: clauses(subject, at, name, step)?,
            step,
            cells: subject.game.touches(at, name, step)?,
            mirror: Vec::new(),
            twin: false,
            gain: (step.points() != Points::ZERO).then(|| step.points().to_string()),
            again: step.again,
            odds: None,
            value: None,
            best: false,
        })
    }

    fn solved(subject: &Subject<'_>, at: Position, choice: &Choice) -> Result<Self> {
        Ok(Self {
            odds: choice.odds.as_ref().map(Odds::probability),
            value: Some(choice.verdict.into()),
            best: choice.best,
            ..Self::unsolved(subject, at, &choice.name, choice.step)?
        })
    }
}

#[derive(Serialize)]
pub(super) struct Node {
    #[serde(flatten)]
    view: View,
    #[serde(skip_serializing_if = "is_default")]
    value: Option<Value>,
    pub(super) moves: Vec<Move>,
    /// The place in `moves` of the engine's choice.
    #[serde(skip_serializing_if = "is_default")]
    best: Option<usize>,
    /// Whether there are more moves.
    #[serde(skip_serializing_if = "is_default")]
    cut: bool,
    /// The points that are left to share out, if the game is over.
    #[serde(skip_serializing_if = "is_default")]
    pot: Option<String>,
}

impl Node {
    pub(super) fn solved(subject: &mut Subject<'_>, at: Position) -> Result<Self> {
        let study = subject.study(at)?;
        let most = if study.is_chance_node() { usize::MAX } else { BUTTONS };
        let moves = study.some(most).map(|choice| Move::solved(subject, at, choice));
        Ok(Self {
            view: View::of(subject, subject.seated(at))?,
            value: Some(study.verdict.into()),
            moves: offered(subject, at, moves.try_collect()?)?,
            best: study.some(most).position(|choice| study.is_the_best(choice)),
            cut: !study.complete || study.choices.len() > most,
            pot: subject
                .game
                .rules()
                .pot(at)
                .filter(|_| study.choices.is_empty())
                .map(|it| it.to_string()),
        })
    }

    /// It solves nothing, so that a board appears at once however large its game is.
    pub(super) fn unsolved(subject: &mut Subject<'_>, at: Position) -> Result<Self> {
        let odds = subject.odds(at)?;
        let most = odds.len().max(BUTTONS);
        let names = subject.game.move_names(at, most)?;
        let steps = subject.game.steps(at, most + 1)?;
        let moves = names.iter().zip(&steps).enumerate().map(|(number, (name, &step))| {
            let odds = odds.get(number).map(Odds::probability);
            Move::unsolved(subject, at, name, step).map(|mv| Move { odds, ..mv })
        });
        let moves = offered(subject, at, moves.try_collect()?)?;
        let cut = steps.len() > most;
        let view = View::of(subject, subject.seated(at))?;
        Ok(Self { view, value: None, moves, best: None, cut, pot: None })
    }
}

fn offered(subject: &Subject<'_>, at: Position, mut moves: Vec<Move>) -> Result<Vec<Move>> {
    clicks::add_mirrors(subject, at, &mut moves)?;
    clicks::mark_twins(subject, &mut moves)?;
    let all = || moves.iter().map(|mv| (mv.name.as_str(), mv.step.to));
    let unnamed = all().map(|mv| subject.is_unnamed_among(at, mv, all())).collect_vec();
    moves.iter_mut().zip(unnamed).for_each(|(mv, is_unnamed)| mv.unnamed = is_unnamed);
    // A game may give two moves one name. The second is then asked for as `name#2`.
    let mut counts = rustc_hash::FxHashMap::<String, usize>::default();
    for mv in &mut moves {
        let count = counts.entry(mv.name.clone()).or_default();
        *count += 1;
        mv.key = (*count > 1).then(|| format!("{}#{count}", mv.name));
    }
    Ok(moves)
}

/// The name and the step of the move that the page asks for, or that a person has typed there.
pub(super) fn move_with_key<'k>(
    subject: &mut Subject<'_>,
    at: Position,
    key: &'k str,
) -> Result<Option<(&'k str, AnyStep)>> {
    if let Some(step) = subject.typed_move(at, key)? {
        return Ok(Some((key, step)));
    }
    let Some((name, count)) = key.rsplit_once('#') else { return Ok(None) };
    let earlier = count.parse().ok().and_then(|count: usize| count.checked_sub(1));
    let names = subject.game.move_names(at, 100_000)?;
    let number = earlier.and_then(|earlier| names.iter().positions(|it| it == name).nth(earlier));
    let Some(number) = number else { return Ok(None) };
    Ok(subject.game.steps(at, number + 1)?.pop().map(|step| (name, step)))
}
