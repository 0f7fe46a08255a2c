//! Octal games, such as Kayles (0.77) and Dawson's chess (0.137), and Grundy's game.

use itertools::Itertools;
use optiplay_core::{
    About, BreakRule, Game, Impartial, Input, InputError, Layout, Notation, Outcome, Parts,
    PictureCell, Solvers, Step, TakeAndBreak, draw_heaps,
};

use crate::words::any_of;

/// The take-and-break game of a [`BreakRule`]. A state lists the heaps that are not empty.
///
/// ```
/// use optiplay_core::{Parts, solve};
/// use optiplay_games::Octal;
///
/// let kayles: Octal = "0.77".parse()?;
/// assert_eq!(solve(&kayles, &Parts::from([5]))?.verdict().grundy(), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Octal {
    rule: BreakRule,
}

type Heaps = Parts<u64>;

fn nonempty<'a>(heaps: impl IntoIterator<Item = &'a u64>) -> Heaps {
    heaps.into_iter().copied().filter(|&heap| heap > 0).collect()
}

/// A move that replaces one heap by none, one or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Break {
    at: usize,
    left: [u64; 2],
}

impl Break {
    /// The place of the heap, from 0.
    pub fn heap(&self) -> usize {
        self.at
    }

    /// The smaller and the larger heap that take its place, 0 standing for none.
    pub fn left(&self) -> [u64; 2] {
        self.left
    }
}

impl Octal {
    /// The entry of [Grundy's game](Octal::grundys_game) in the catalogue.
    #[doc(hidden)]
    pub const GRUNDYS_GAME: About = About::new(
        "grundys-game",
        "Split one heap into two of different sizes. Whoever cannot move loses. A move is written as what it \
         leaves: 1+3, or 2:1+3 in the second heap.",
        "8",
    ).with_title("Grundy's game");

    /// The game with this rule.
    pub fn new(rule: BreakRule) -> Self {
        Self { rule }
    }

    /// Split one heap into two of different sizes. Whether its values are periodic is open.
    pub fn grundys_game() -> Self {
        Self::new(BreakRule::unequal_split())
    }
}

impl std::str::FromStr for Octal {
    type Err = InputError;

    fn from_str(code: &str) -> Result<Self, InputError> {
        let rule = code
            .split_once('.')
            .filter(|(whole, _)| whole.len() <= 1 && code != ".")
            .and_then(|(whole, rest)| {
                let digits = format!("{whole:0>1}{rest}");
                BreakRule::octal(
                    &digits.bytes().map(|digit| digit.wrapping_sub(b'0')).collect::<Vec<_>>(),
                )
            });
        rule.map(Self::new).ok_or_else(|| {
            InputError::new(format!("{code:?} is no octal code; write 0 or 4, a point, and digits from 0 to 7, as in octal:0.77"))
        })
    }
}

impl Game for Octal {
    type State = Parts<u64>;
    type Move = Break;
    type Value = Outcome;

    fn moves(&self, heaps: &Heaps) -> impl IntoIterator<Item = Break> {
        (0..heaps.len())
            .flat_map(|at| self.rule.options(heaps[at]).map(move |left| Break { at, left }))
    }

    fn play(&self, heaps: &Heaps, mv: &Break) -> Step<Self> {
        Step::to(nonempty(heaps[..mv.at].iter().chain(&mv.left).chain(&heaps[mv.at + 1..])))
    }

    fn canonical(&self, heaps: Heaps) -> Heaps {
        nonempty(heaps.iter().sorted_unstable())
    }

    fn solvers(&self) -> Solvers<'_, Self> {
        Solvers::new(self).take_and_break()
    }

    fn show(&self, heaps: &Heaps) -> String {
        if heaps.is_empty() { "0".into() } else { heaps.iter().join(" ") }
    }

    /// `2:1+3` leaves heaps of 1 and 3 in place of the second. A lone heap needs no number.
    fn show_move(&self, heaps: &Heaps, mv: &Break) -> String {
        let left = match mv.left {
            [0, only] => only.to_string(),
            [small, large] => format!("{small}+{large}"),
        };
        if heaps.len() == 1 { left } else { format!("{}:{left}", mv.at + 1) }
    }
}

impl Impartial for Octal {
    fn parts(&self, heaps: &Heaps) -> impl IntoIterator<Item = Heaps> {
        heaps.iter().map(|&heap| Parts::from([heap]))
    }
}

impl TakeAndBreak for Octal {
    fn rule(&self) -> &BreakRule {
        &self.rule
    }

    fn heaps(&self, heaps: &Heaps) -> impl IntoIterator<Item = u64> {
        heaps.iter().copied()
    }

    fn move_leaving(&self, _: &Heaps, at: usize, left: [u64; 2]) -> Break {
        Break { at, left }
    }
}

impl Notation for Octal {
    const ABOUT: About = About::new(
        "octal",
        "Take counters from one heap, and perhaps break the rest in two. Digit k of the code adds 1 if taking k may \
         leave nothing, 2 if it may leave one heap, and 4 if two. Whoever cannot move loses. A move is written as \
         what it leaves: 1+3, or 2:1+3 in the second heap.",
        "6",
    ).with_title("Kayles and other octal games")
    .with_example_rules("0.77");

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        input.rules().unwrap_or_default().parse()
    }

    fn start(&self, input: &dyn Input) -> Result<Heaps, InputError> {
        Ok(nonempty(&input.heaps()?))
    }

    /// Large heaps have too many moves to search.
    fn read_move(&self, heaps: &Heaps, text: &str) -> Option<Break> {
        let (number, left) = text.split_once(':').or((heaps.len() == 1).then_some(("1", text)))?;
        let (small, large) = left.split_once('+').unwrap_or(("0", left));
        let at = number.parse::<usize>().ok()?.checked_sub(1)?;
        let left = [small.parse().ok()?, large.parse().ok()?];
        self.rule.allows(*heaps.get(at)?, left).then_some(Break { at, left })
    }

    fn draw(&self, heaps: &Heaps) -> String {
        draw_heaps(heaps)
    }

    fn layout(&self) -> Layout<'_, Heaps> {
        let sizes = |heaps: &Heaps| if heaps.is_empty() { vec![0] } else { heaps.to_vec() };
        Layout::heaps(1, |heaps| nonempty(heaps), sizes)
    }

    /// The counters taken, between the two heaps that are left; if none is, the one after the cut.
    fn touches(&self, heaps: &Heaps, mv: &Break) -> Option<Vec<PictureCell>> {
        let [small, large] = mv.left;
        let taken = small..(heaps[mv.at] - large).max(small + 1);
        Some(taken.map(|counter| (mv.at, counter as usize)).collect())
    }

    fn title(&self) -> Option<String> {
        let (whole, rest) = self.rule.digits().split_first()?;
        let code = format!("{whole}.{}", rest.iter().join(""));
        Some(match code.as_str() {
            _ if self.rule == BreakRule::unequal_split() => "Grundy's game".into(),
            "0.77" => "Kayles".into(),
            "0.07" => "Dawson's Kayles".into(),
            "0.137" => "Dawson's chess".into(),
            _ => format!("Octal game {code}"),
        })
    }

    /// One sentence for all the takes that share a digit.
    fn rules_in_words(&self) -> String {
        const MEANINGS: [&str; 8] = [
            "",
            "if that is the whole heap",
            "if some are left, which stay one heap",
            "without splitting the heap",
            "and split the rest in two",
            "if that is the whole heap, or else split the rest in two",
            "if some are left, and you may split the heap",
            "and you may split the heap",
        ];
        if self.rule == BreakRule::unequal_split() {
            return Self::GRUNDYS_GAME.rules().into();
        }
        let digits = self.rule.digits();
        let sentence = |&digit: &u8| {
            let takes = (1..digits.len()).filter(|&take| digits[take] == digit);
            let takes = any_of(takes.map(|take| take as u64));
            format!("take {takes} from one heap, {}", MEANINGS[usize::from(digit)])
        };
        let takes = digits[1..].iter().filter(|&&digit| digit != 0).unique().map(sentence);
        let split = (digits[0] == 4).then(|| "split a heap in two, taking nothing".to_owned());
        match split.into_iter().chain(takes).join("; or ") {
            moves if moves.is_empty() => "There are no moves, so whoever is to move loses.".into(),
            moves => format!(
                "On your turn, {moves}. Whoever cannot move loses. A move is written as what it \
                 leaves: 1+3, or 2:1+3 in the second heap."
            ),
        }
    }
}
