//! Values from MAX's side, for a game whose players are a textbook's MAX and MIN.

use optiplay_core::erased::Position;
use optiplay_core::{Outcome, Player, Verdict};

use crate::subject::{Choice, Study, Subject};

pub(crate) const POINT_OF_VIEW: &str = "Values are seen from MAX's side, as in a textbook.";

/// A position of such a game that is played for points.
#[derive(Clone, Copy)]
pub(crate) struct Turn(pub(crate) Player);

impl Turn {
    pub(crate) fn at(subject: &Subject<'_>, at: Position) -> Option<Self> {
        let game = &subject.game;
        // A win by endless play has no score.
        let has_scores = game.rules().is_scored()
            && !game.rules().has_chance()
            && !subject.objective().is_alone()
            && subject.endless_winner.is_none();
        game.player(at).filter(|_| has_scores).map(Self)
    }

    /// What MAX gets, by a verdict for the player to move.
    pub(crate) fn value(self, verdict: Verdict) -> i128 {
        self.0.view(verdict.score().unwrap_or(0))
    }

    pub(crate) fn outcome(self, verdict: Verdict) -> Outcome {
        if self.0 == Player::Max { verdict.outcome() } else { verdict.outcome().opposite() }
    }

    pub(crate) fn opening(self, name: &str) -> String {
        let best = if self.0 == Player::Max { "largest" } else { "smallest" };
        format!("At {name}, {} moves and takes the {best} value:", self.0)
    }

    pub(crate) fn case(self, subject: &Subject<'_>, choice: &Choice) -> String {
        let next = subject.name(choice.step.to);
        let gain = self.0.view(choice.step.gain);
        let value = self.value(choice.verdict);
        let after = value - gain;
        let mv = if subject.is_unnamed(choice) {
            "One move".into()
        } else {
            format!("Move {}", choice.name)
        };
        match gain {
            0 if next == value.to_string() => format!("{mv} reaches the leaf {value}."),
            0 => format!("{mv} leads to {next}, worth {value}."),
            _ => format!(
                "{mv} is worth {gain} at once and leads to {next}, worth {after}: {value} in all."
            ),
        }
    }

    pub(crate) fn at_the_end(self, name: &str, study: &Study) -> String {
        format!("At {name} the game is over, and MAX gets {}.", self.value(study.verdict))
    }
}
