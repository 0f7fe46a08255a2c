//! The value of a short game, as data that stand on their own.

use std::cmp::Ordering;
use std::fmt::{self, Debug, Display};
use std::ops::{Add, Neg, Sub};
use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;
use optiplay_core::{Error, Fraction, Options, Outcome, Result, Side};
use rustc_hash::FxHashMap;

use crate::forms::{Dyadic, Form, Forms, Id, Nus, ZERO};
use crate::{Conway, Thermograph};

/// Who wins a partisan game, whoever moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OutcomeClass {
    /// Left wins. The value is above 0.
    Left,
    /// Right wins. The value is below 0.
    Right,
    /// The next player, who moves first, wins. The value is confused with 0.
    Next,
    /// The previous player, who moves second, wins. The value is 0.
    Previous,
}

impl OutcomeClass {
    /// From the outcome for Left moving first, and that for Right. `None` if either is a draw.
    pub fn of(outcomes: [Outcome; 2]) -> Option<Self> {
        match outcomes {
            [Outcome::Win, Outcome::Loss] => Some(Self::Left),
            [Outcome::Loss, Outcome::Win] => Some(Self::Right),
            [Outcome::Win, Outcome::Win] => Some(Self::Next),
            [Outcome::Loss, Outcome::Loss] => Some(Self::Previous),
            _ => None,
        }
    }

    /// `L`, `R`, `N` or `P`.
    pub const fn letter(self) -> &'static str {
        ["L", "R", "N", "P"][self as usize]
    }

    /// Such as "Left wins, whoever moves first".
    pub const fn in_words(self) -> &'static str {
        match self {
            Self::Left => "Left wins, whoever moves first",
            Self::Right => "Right wins, whoever moves first",
            Self::Next => "whoever moves first wins",
            Self::Previous => "whoever moves first loses",
        }
    }
}

/// Conway's value of a short game, in canonical form. Equal games have equal values and equal text.
///
/// Values are ordered only partly: `*` is neither above, below nor equal to 0.
///
/// ```
/// use optiplay_partisan::Value;
///
/// let up: Value = "{0|*}".parse()?;
/// assert_eq!((&up + &up).to_string(), "^2");
/// assert!(up > Value::from(0));
/// assert_eq!(up.partial_cmp(&Value::nimber(1)), None);
/// assert_eq!("{3|1}".parse::<Value>()?.mean(), 2.into());
/// # Ok::<(), optiplay_core::Error>(())
/// ```
///
/// The operators have no limit of time or memory, and panic if a count of ups outgrows 64 bits.
/// [`sum`](Value::sum) and [`compare`](Value::compare) take limits.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Value {
    /// All its subpositions, each after its options and itself last. Those of one depth are in
    /// order, which makes the list the same however the value was found.
    pub(crate) forms: Arc<[Form]>,
}

fn unlimited() -> Options {
    Options::new().with_memory(u64::MAX / 2)
}

impl Value {
    fn named(nus: Nus) -> Self {
        Self { forms: [Form::Named(nus)].into() }
    }

    /// The number, or `None` unless its denominator is a power of two.
    pub fn number(number: &Fraction) -> Option<Self> {
        Some(Self::named(Nus::of_number(Dyadic::new(number)?)))
    }

    /// The value of a Nim heap, and of any impartial game with this Grundy value.
    pub fn nimber(heap: u64) -> Self {
        Self::named(Nus { star: heap, ..Nus::default() })
    }

    /// The value of the game in which Left and Right can move to these.
    ///
    /// # Errors
    /// A limit was reached.
    pub fn of_options(left: &[Self], right: &[Self], options: &Options) -> Result<Self> {
        let mut forms = Forms::new(options);
        let [left, right] =
            [left, right].map(|values| values.iter().map(|it| it.put(&mut forms)).try_collect());
        let id = forms.simplify([left?, right?])?;
        Ok(Self::of(&forms, id))
    }

    /// The value of some games side by side.
    ///
    /// # Errors
    /// A limit was reached.
    pub fn sum<'a>(values: impl IntoIterator<Item = &'a Self>, options: &Options) -> Result<Self> {
        let mut forms = Forms::new(options);
        let mut sum = ZERO;
        for value in values {
            let id = value.put(&mut forms)?;
            // A sum with the negative is then seen to be 0 at once.
            forms.negative(id)?;
            sum = forms.sum(sum, id)?;
        }
        Ok(Self::of(&forms, sum))
    }

    /// How it compares with another, the greater being better for Left. `None` if they are confused.
    ///
    /// # Errors
    /// A limit was reached.
    pub fn compare(&self, other: &Self, options: &Options) -> Result<Option<Ordering>> {
        let mut forms = Forms::new(options);
        let own = self.put(&mut forms)?;
        let other = other.put(&mut forms)?;
        Ok(match (forms.is_at_most(own, other)?, forms.is_at_most(other, own)?) {
            (true, true) => Some(Ordering::Equal),
            (true, false) => Some(Ordering::Less),
            (false, true) => Some(Ordering::Greater),
            (false, false) => None,
        })
    }

    /// Reads any [expression](Conway), and works it out.
    ///
    /// # Errors
    /// The text is no expression, or a limit was reached.
    pub fn read(text: &str, options: &Options) -> Result<Self> {
        let game = Conway::new(text).map_err(|error| Error::Unsupported(error.to_string()))?;
        crate::value(&game, &game.opening(), options)
    }

    /// Who wins.
    pub fn outcome_class(&self) -> OutcomeClass {
        match self.partial_cmp(&Self::from(0)) {
            Some(Ordering::Greater) => OutcomeClass::Left,
            Some(Ordering::Less) => OutcomeClass::Right,
            Some(Ordering::Equal) => OutcomeClass::Previous,
            None => OutcomeClass::Next,
        }
    }

    /// The number that it is, if it is one.
    pub fn to_number(&self) -> Option<Fraction> {
        match self.top() {
            Form::Named(nus) if nus.is_number() => Some(nus.number.to_fraction()),
            _ => None,
        }
    }

    /// A side's options in the canonical form, in the order in which they are written.
    pub fn options(&self, side: Side) -> Box<dyn Iterator<Item = Self> + '_> {
        match self.top() {
            Form::Named(nus) => Box::new(nus.options(side).map(Self::named)),
            Form::Options(options) => {
                let form = |id: Id| &self.forms[id as usize];
                Box::new(options[side as usize].iter().map(move |&id| Self::gathered(id, &form)))
            }
        }
    }

    /// The numbers that are reached if Left moves first and if Right does, when play stops at the
    /// first number.
    pub fn stops(&self) -> [Fraction; 2] {
        self.thermograph().stops()
    }

    /// What it is worth on average, in a sum of many copies.
    pub fn mean(&self) -> Fraction {
        self.thermograph().mean()
    }

    /// How urgent it is to move in it. For the number `m/2^k` that is `-1/2^k`.
    pub fn temperature(&self) -> Fraction {
        self.thermograph().temperature()
    }

    /// Its stops under every tax on moving.
    pub fn thermograph(&self) -> Thermograph {
        Thermograph::of(&self.forms)
    }

    /// Its text, if that fits the budget. A form of a few kilobytes can take terabytes to write out.
    ///
    /// # Errors
    /// It does not fit.
    pub fn to_text(&self, options: &Options) -> Result<String> {
        // It is copied into a record, and that into a line of output.
        let _memory = options.reserve(self.text_length().min(1 << 60) * 3)?;
        Ok(self.to_string())
    }

    /// How many bytes its text has.
    pub fn text_length(&self) -> u64 {
        let mut lengths = Vec::<u64>::new();
        for form in self.forms.iter() {
            lengths.push(match form {
                Form::Named(nus) => nus.to_string().len() as u64,
                Form::Options([left, right]) => {
                    let options = left.iter().chain(right.iter());
                    options.fold(1, |sum, &id| {
                        sum.saturating_add(lengths[id as usize]).saturating_add(1)
                    })
                }
            });
        }
        lengths[lengths.len() - 1]
    }

    fn top(&self) -> &Form {
        &self.forms[self.forms.len() - 1]
    }

    pub(crate) fn of(forms: &Forms, id: Id) -> Self {
        Self::gathered(id, &|id| forms.form(id))
    }

    /// Lists what `top` reaches. Options have lower numbers than the forms that have them.
    fn gathered<'a>(top: Id, form: &dyn Fn(Id) -> &'a Form) -> Self {
        let options = |id: Id| {
            let sides = if let Form::Options(sides) = form(id) { &sides[..] } else { &[] };
            sides.iter().flat_map(|it| it.iter().copied())
        };
        let mut reached = vec![top];
        let mut places = FxHashMap::from_iter([(top, 0)]);
        let mut next = 0;
        while let Some(&id) = reached.get(next) {
            reached.extend(options(id).filter(|&option| places.insert(option, 0).is_none()));
            next += 1;
        }
        reached.sort_unstable();
        let mut depths = FxHashMap::<Id, u32>::default();
        for &id in &reached {
            depths.insert(id, options(id).map(|option| depths[&option] + 1).max().unwrap_or(0));
        }
        reached.sort_by_key(|id| depths[id]);

        let mut forms = Vec::new();
        for level in reached.chunk_by(|a, b| depths[a] == depths[b]) {
            let level = level.iter().map(|&id| (renumbered(form(id), |it| places[&it]), id));
            for (form, id) in level.sorted() {
                places.insert(id, forms.len() as Id);
                forms.push(form);
            }
        }
        Self { forms: forms.into() }
    }

    /// Its number among `forms`.
    pub(crate) fn put(&self, forms: &mut Forms) -> Result<Id> {
        let mut ids = Vec::<Id>::new();
        for form in self.forms.iter() {
            ids.push(forms.keep(renumbered(form, |place| ids[place as usize]))?);
        }
        Ok(ids[ids.len() - 1])
    }
}

fn renumbered(form: &Form, number: impl Fn(Id) -> Id) -> Form {
    match form {
        Form::Named(_) => form.clone(),
        Form::Options(sides) => Form::Options(
            sides.each_ref().map(|it| it.iter().map(|&id| number(id)).sorted().collect()),
        ),
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::named(Nus::of_number(Dyadic::of_integer(number)))
    }
}

impl FromStr for Value {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text, &Options::new())
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.compare(other, &unlimited()).expect("it has no limits")
    }
}

impl Add for &Value {
    type Output = Value;

    fn add(self, other: Self) -> Value {
        Value::sum([self, other], &unlimited()).expect("the count of ups fits in 64 bits")
    }
}

impl Neg for &Value {
    type Output = Value;

    fn neg(self) -> Value {
        let negated = |form: &Form| match form {
            Form::Named(nus) => Form::Named(nus.negative()),
            Form::Options([left, right]) => Form::Options([right, left].map(Arc::clone)),
        };
        let forms = Vec::from_iter(self.forms.iter().map(negated));
        Value::gathered(forms.len() as Id - 1, &|id| &forms[id as usize])
    }
}

impl Sub for &Value {
    type Output = Value;

    fn sub(self, other: Self) -> Value {
        self + &-other
    }
}

/// By its name if it has one, as `1/2^*3`, and otherwise as `{a,b|c}`.
impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // What is still to be written, from the end: a form if there is one, and then a mark.
        let mut waiting = vec![(Some(self.top()), "")];
        while let Some((form, mark)) = waiting.pop() {
            match form {
                None => f.write_str(mark)?,
                Some(Form::Named(nus)) => write!(f, "{nus}{mark}")?,
                Some(Form::Options([left, right])) => {
                    f.write_str("{")?;
                    waiting.push((None, mark));
                    for (options, last_mark) in [(right, "}"), (left, "|")] {
                        let marks = [last_mark].into_iter().chain(std::iter::repeat(","));
                        waiting.extend(
                            options
                                .iter()
                                .rev()
                                .map(|&id| Some(&self.forms[id as usize]))
                                .zip(marks),
                        );
                    }
                }
            }
        }
        Ok(())
    }
}

impl Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
