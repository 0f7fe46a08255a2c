//! A strategy as text. `docs/strategies.md` has the format.

use std::fmt::{self, Display};
use std::str::FromStr;

use rustc_hash::FxHashMap;

use crate::notation::InputError;
use crate::rules::Outcome;
use crate::strategy::{Claim, Strategy};

const MAGIC: &str = "optiplay strategy ";
const VERSION: &str = "1";

/// A text with nothing in it that an editor would change, or that would part a line.
pub(super) fn escaped(text: &str) -> String {
    let inner = text.len() - text.trim_start().len()..text.trim_end().len();
    let mut written = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        if character == '\\' || character.is_control() || !inner.contains(&at) {
            written.extend(character.escape_unicode());
        } else {
            written.push(character);
        }
    }
    written
}

impl Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Outcome(outcome) => outcome.fmt(f),
            Self::Lead(lead) => lead.fmt(f),
        }
    }
}

impl Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{MAGIC}{VERSION}")?;
        self.game.iter().try_for_each(|game| writeln!(f, "game {game}"))?;
        writeln!(f, "start {}\nclaim {}", self.start, self.claim)?;
        self.moves.iter().try_for_each(|(position, mv)| writeln!(f, "{position}\t{mv}"))
    }
}

impl FromStr for Strategy {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let numbered = text.lines().flat_map(|line| line.split('\r')).zip(1..);
        let mut lines = numbered.filter(|(line, _)| !line.trim_matches(' ').is_empty()).peekable();
        let mut field = |name: &str| {
            let (line, number) = lines.next_if(|(line, _)| line.starts_with(name))?;
            Some((line[name.len()..].trim(), number))
        };
        let lacks = |name| InputError::new(format!("its head lacks the line `{name}`"));
        let fault = |number, why: &str| InputError::new(format!("line {number} {why}"));

        let (version, _) = field(MAGIC).ok_or_else(|| lacks("optiplay strategy 1"))?;
        if version != VERSION {
            return Err(InputError::new(format!(
                "it has version {version}, and only {VERSION} is known"
            )));
        }
        let game = field("game").map(|(game, _)| game.into());
        let (start, _) = field("start").ok_or_else(|| lacks("start POSITION"))?;
        let (claim, number) = field("claim").ok_or_else(|| lacks("claim VALUE"))?;
        let outcome =
            [Outcome::Win, Outcome::Draw, Outcome::Loss].into_iter().find(|it| it.name() == claim);
        let claim = outcome.map(Claim::Outcome).or(claim.parse().ok().map(Claim::Lead));
        let claim =
            claim.ok_or_else(|| fault(number, "claims neither win, draw, loss nor a lead"))?;

        let mut given = FxHashMap::default();
        let mut moves = Vec::new();
        for (line, number) in lines {
            let parts = line.split_once('\t').map(|(position, mv)| (position.trim(), mv.trim()));
            let (position, mv) =
                parts.ok_or_else(|| fault(number, "has no tab between a position and its move"))?;
            match given.insert(position, mv) {
                None => moves.push((position.into(), mv.into())),
                Some(earlier) if earlier == mv => {}
                Some(_) => return Err(fault(number, &format!("gives {position} a second move"))),
            }
        }
        Ok(Self { game, start: start.into(), claim, moves })
    }
}
