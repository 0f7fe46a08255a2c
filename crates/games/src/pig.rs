//! Pig and Piglet, as in Neller and Presser, "Optimal Play of the Dice Game Pig" (2004).

use std::ops::Range;

use itertools::Itertools;
use optiplay_core::{
    About, Chance, Game, Input, InputError, Layout, Notation, Outcome, Picture, Solvers, Step,
};

/// Roll as often as you dare. Each roll adds to the turn total, but a bad one wipes it and passes
/// the turn. Holding banks it. With a die, 2 to 6 are good and a 1 is bad.
///
/// ```
/// use optiplay_core::{Detail, Engine, Options};
/// use optiplay_games::{Piglet, PigState};
///
/// let (game, options) = (Piglet::new(2)?, Options::new().with_exact(true));
/// let answer = Engine::new(&game, &options).analyse(&PigState::default(), Detail::Verdict)?;
/// assert_eq!(answer.exact().unwrap().to_string(), "4/7");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Pig<const COIN: bool = false> {
    goal: u16,
}

/// [`Pig`] with a coin: heads adds 1, and tails is bad.
pub type Piglet = Pig<true>;

/// A position of [`Pig`]; the default is the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PigState {
    own: u16,
    other: u16,
    turn: u16,
    /// Whether the die is in the air.
    rolling: bool,
}

impl PigState {
    /// What the mover and the opponent have banked, and the turn total.
    pub const fn new(own: u16, other: u16, turn: u16) -> Self {
        Self { own, other, turn, rolling: false }
    }
}

/// A move of [`Pig`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PigMove {
    /// The player rolls.
    Roll,
    /// The player banks the turn total.
    Hold,
    /// The die shows this face, or the coin 0 for tails and 1 for heads.
    Face(u16),
}

impl<const COIN: bool> Pig<COIN> {
    /// The lowest face is the bad one.
    const FACES: Range<u16> = if COIN { 0..2 } else { 1..7 };

    /// The game to this goal.
    ///
    /// # Errors
    /// The goal must be from 1 to 10,000.
    pub fn new(goal: u64) -> Result<Self, InputError> {
        match goal {
            1..=10_000 => Ok(Self { goal: goal as u16 }),
            _ => Err(InputError::new("the goal must be from 1 to 10000")),
        }
    }

    /// Every position in which a player chooses, by the three numbers in turn.
    fn numbered(&self, mut number: usize) -> PigState {
        let goal = usize::from(self.goal);
        let mut own = 0;
        while let Some(rest) = number.checked_sub(goal * (goal - own)) {
            (number, own) = (rest, own + 1);
        }
        PigState::new(own as u16, (number / (goal - own)) as u16, (number % (goal - own)) as u16)
    }
}

impl<const COIN: bool> Game for Pig<COIN> {
    type State = PigState;
    type Move = PigMove;
    type Value = Outcome;

    fn moves(&self, scores: &PigState) -> impl IntoIterator<Item = PigMove> {
        let faces = if scores.rolling { Self::FACES } else { 0..0 }.map(PigMove::Face);
        let choices = if scores.rolling { 0 } else { 1 + usize::from(scores.turn > 0) };
        [PigMove::Roll, PigMove::Hold].into_iter().take(choices).chain(faces)
    }

    fn play(&self, &scores: &PigState, mv: &PigMove) -> Step<Self> {
        let PigState { own, other, turn, .. } = scores;
        match *mv {
            PigMove::Roll => Step::to(PigState { rolling: true, ..scores }).again(),
            PigMove::Hold => Step::to(PigState::new(other, own + turn, 0)),
            PigMove::Face(face) if face == Self::FACES.start => {
                Step::to(PigState::new(other, own, 0))
            }
            PigMove::Face(face) => Step::to(PigState::new(own, other, turn + face)).again(),
        }
    }

    fn terminal(&self, scores: &PigState) -> Option<Outcome> {
        (scores.own.saturating_add(scores.turn) >= self.goal).then_some(Outcome::Win)
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        // Nearly every score of each player meets nearly every turn total, before a roll and during it.
        let to_go = |score: u16| u64::from(self.goal.saturating_sub(score));
        let states = move |it: &PigState| {
            if self.terminal(it).is_some() { 1 } else { to_go(it.own).pow(2) * to_go(it.other) }
        };
        Solvers::new(self).chance().least_states(states)
    }

    fn show(&self, &PigState { own, other, turn, rolling }: &PigState) -> String {
        format!("{own} {other} {turn}{}", if rolling { " rolling" } else { "" })
    }

    fn show_move(&self, _: &PigState, mv: &PigMove) -> String {
        match *mv {
            PigMove::Roll => "roll".into(),
            PigMove::Hold => "hold".into(),
            PigMove::Face(face) if COIN => ["tails", "heads"][usize::from(face)].into(),
            PigMove::Face(face) => face.to_string(),
        }
    }
}

impl<const COIN: bool> Chance for Pig<COIN> {
    fn is_lot(&self, scores: &PigState) -> bool {
        scores.rolling
    }

    fn is_mid_move(&self, _: &PigState) -> bool {
        true
    }
}

const PIG: About = About::new(
        "pig",
        "Roll a die as often as you like: 2 to 6 add to your turn total, and a 1 wipes it and passes the turn. Hold \
         to bank it. Whoever first has the goal, banked or not, wins. A position is your score, the opponent's and \
         the turn total.",
        "0 0 0",
    ).with_title("Pig")
    .with_example_rules("10")
    .with_default_rules("100");

const PIGLET: About = About::new(
    "piglet",
    "Toss a coin as often as you like, by the move roll. Heads adds 1 to your turn total, which is at stake: \
     tails wipes it and passes the turn. Hold to bank it. Whoever first has the goal, banked or not, wins. A \
     position is your score, the opponent's and the turn total.",
    "0 0 0",
).with_title("Piglet")
.with_example_rules("2")
.with_default_rules("10");

impl<const COIN: bool> Notation for Pig<COIN> {
    const ABOUT: About = if COIN { PIGLET } else { PIG };

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        match input.rule_numbers()?[..] {
            [goal] => Self::new(goal),
            _ => Err(InputError::new("give the goal after the colon, as one number")),
        }
    }

    fn start(&self, _: &dyn Input) -> Result<PigState, InputError> {
        Ok(PigState::default())
    }

    fn read_position(&self, text: &str) -> Option<Result<PigState, InputError>> {
        let (numbers, rolling) =
            text.strip_suffix("rolling").map_or((text, false), |numbers| (numbers, true));
        let words = numbers
            .split(|c: char| c.is_whitespace() || ",[]()".contains(c))
            .filter(|word| !word.is_empty());
        if words.clone().next()?.starts_with(char::is_alphabetic) {
            return None;
        }
        let goal = self.goal;
        Some(match words.map(str::parse).collect_tuple() {
            Some((Ok(own), Ok(other), Ok(turn)))
                if own < goal && other < goal && turn <= goal + 5 =>
            {
                Ok(PigState { own, other, turn, rolling })
            }
            _ => Err(InputError::new(format!(
                "write your score and the opponent's, both below {goal}, and then the turn total"
            ))),
        })
    }

    fn draw(&self, &PigState { own, other, turn, .. }: &PigState) -> String {
        format!("to move: {own}, and {turn} this turn; opponent: {other}; goal: {}", self.goal)
    }

    fn layout(&self) -> Layout<'_, PigState> {
        let goal = usize::from(self.goal);
        Layout::numbered(goal * goal * (goal + 1) / 2, |number| self.numbered(number))
    }

    fn picture(&self, &PigState { own, other, turn, .. }: &PigState) -> Option<Picture> {
        Some(Picture::race(self.goal.into(), [own.into(), other.into()], turn.into()))
    }

    fn title(&self) -> Option<String> {
        Some(format!("{} to {}", if COIN { "Piglet" } else { "Pig" }, self.goal))
    }
}
