//! One integer, however it is written: `-3`, `3.0`, `1e9`, `10⁹`, `5*10^4`, `2^31 - 1`, `1_000`.
//! The arithmetic is exact, and never passes through a float.

use std::ops::RangeInclusive;

use crate::doubt::Doubt;
use crate::refusal::{Parsed, flaw, quote};
use crate::words::is_space;

/// The kinds of number that a position is made of.
pub trait Integer: TryFrom<i128> + Into<i128> + Copy {}

impl Integer for i64 {}
impl Integer for u64 {}

const MINUS: [char; 3] = ['-', '−', '–'];
const SPACES: [char; 2] = [' ', '\u{a0}'];
const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// Whether a character can follow a number.
fn ends_number(c: char) -> bool {
    is_space(c) || [',', ';', ']', ')', '}', '"', '\''].contains(&c)
}

/// The text up to the next separator, to point at.
pub(crate) fn word(text: &str) -> &str {
    let first = text.ceil_char_boundary(1);
    &text[..first + text[first..].find(ends_number).unwrap_or(text.len() - first)]
}

/// Reads the number at the start of `text`, and returns it with the rest. With `no_thousands`,
/// `5.000` is 5.
#[inline(always)]
pub(crate) fn leading_number(text: &str, no_thousands: bool) -> Parsed<'_, (i128, &str)> {
    // Nearly all numbers of a large file are plain digits before a plain separator.
    let digits = text.bytes().take(19).take_while(u8::is_ascii_digit).count();
    if let (1..19, [] | [b',' | b']' | b'"', ..] | [b' ', b'0'..=b'9', ..]) =
        (digits, &text.as_bytes()[digits..])
    {
        let value = text.as_bytes()[..digits]
            .iter()
            .fold(0, |value, digit| 10 * value + u64::from(digit - b'0'));
        return Ok((value.into(), &text[digits..]));
    }
    expression(text, no_thousands)
}

fn expression(text: &str, no_thousands: bool) -> Parsed<'_, (i128, &str)> {
    let mut parser = Parser { whole: text, rest: text, computed: false, no_thousands };
    let value = parser.sum()?;
    if !parser.rest.is_empty() && !parser.rest.starts_with(ends_number) {
        return parser.not_a_number();
    }
    Ok((value, parser.rest))
}

/// Reads a text that is one number and nothing else.
pub(crate) fn whole_number(text: &str, no_thousands: bool) -> Parsed<'_, i128> {
    let text = text.trim_matches(is_space);
    match leading_number(text, no_thousands)? {
        (value, "") => Ok(value),
        _ => flaw(
            text,
            format!(
                "{} is not one whole number; leave out any decimal comma or mark of thousands",
                quote(text)
            ),
        ),
    }
}

pub(crate) fn integer<T: Integer>(text: &str, no_thousands: bool) -> Parsed<'_, T> {
    narrow(whole_number(text, no_thousands)?, text)
}

#[inline(always)]
pub(crate) fn narrow<T: Integer>(number: i128, at: &str) -> Parsed<'_, T> {
    T::try_from(number).or_else(|_| match T::try_from(number.signum()) {
        Ok(_) => flaw(at, "this number does not fit in 64 bits"),
        Err(_) => flaw(at, "this number cannot be negative"),
    })
}

/// `1..10`, or one number.
pub(crate) fn range(text: &str) -> Parsed<'_, RangeInclusive<u64>> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let range = integer(first, false)?..=integer(last.strip_prefix('=').unwrap_or(last), false)?;
    if range.is_empty() {
        return flaw(text, "a range runs from its smaller end to its larger");
    }
    Ok(range)
}

/// A decimal fraction, `digits * 10^exponent`.
#[derive(Clone, Copy)]
struct Decimal {
    digits: i128,
    exponent: i32,
}

impl Decimal {
    fn times(self, other: Self) -> Option<Self> {
        Some(Self {
            digits: self.digits.checked_mul(other.digits)?,
            exponent: self.exponent.checked_add(other.exponent)?,
        })
    }

    fn power(self, exponent: u32) -> Option<Self> {
        Some(Self {
            digits: self.digits.checked_pow(exponent)?,
            exponent: self.exponent.checked_mul(exponent.try_into().ok()?)?,
        })
    }
}

struct Parser<'a> {
    whole: &'a str,
    rest: &'a str,
    /// Whether a power or a product has been met.
    computed: bool,
    no_thousands: bool,
}

impl<'a> Parser<'a> {
    fn so_far(&self) -> &'a str {
        &self.whole[..self.whole.len() - self.rest.len()]
    }

    fn not_a_number<T>(&self) -> Parsed<'a, T> {
        let read = self.so_far().len();
        let has_ended = read > 0 && self.rest.starts_with(ends_number);
        match &self.whole[..read + if has_ended { 0 } else { word(self.rest).len() }] {
            at @ "" => flaw(at, "a number is missing"),
            at => flaw(at, format!("{} is not a number", quote(at))),
        }
    }

    fn fits<T>(&self, value: Option<T>) -> Parsed<'a, T> {
        value.map_or_else(|| flaw(self.so_far(), "this number does not fit in 64 bits"), Ok)
    }

    fn eat(&mut self, options: &[char]) -> bool {
        self.rest.strip_prefix(options).map(|rest| self.rest = rest).is_some()
    }

    /// An operator with a space on both sides or on neither, so that `5 -1` stays two numbers.
    fn operator(&mut self, options: &[char]) -> bool {
        let spaced = self
            .rest
            .strip_prefix(SPACES)
            .and_then(|rest| rest.strip_prefix(options)?.strip_prefix(SPACES));
        spaced.or_else(|| self.rest.strip_prefix(options)).map(|rest| self.rest = rest).is_some()
    }

    fn sum(&mut self) -> Parsed<'a, i128> {
        let negative = !self.eat(&['+']) && self.eat(&MINUS);
        let mut total = self.product()? * if negative { -1 } else { 1 };
        let mut terms = 1;
        while let Some(sign) = [(1, &['+'][..]), (-1, &MINUS)]
            .into_iter()
            .find_map(|(sign, marks)| self.operator(marks).then_some(sign))
        {
            let term = self.product()?;
            total = self.fits(total.checked_add(sign * term))?;
            terms += 1;
        }
        if terms > 1 && !self.computed {
            // More likely a date, a range or a row with dashes than arithmetic.
            return flaw(
                self.so_far(),
                format!(
                    "{} could be one number or several; write the result, or separate the numbers with commas",
                    quote(self.so_far())
                ),
            );
        }
        Ok(total)
    }

    fn product(&mut self) -> Parsed<'a, i128> {
        let mut product = self.power()?;
        while self.operator(&['*', '×', '·']) {
            self.computed = true;
            let factor = self.power()?;
            product = self.fits(product.times(factor))?;
        }
        let scale = 10i128.checked_pow(product.exponent.unsigned_abs());
        match (product.digits, product.exponent, scale) {
            (0, ..) => Ok(0),
            (digits, 0.., _) => self.fits(scale.and_then(|scale| digits.checked_mul(scale))),
            (digits, _, Some(scale)) if digits % scale == 0 => Ok(digits / scale),
            _ => flaw(self.so_far(), format!("{} is not a whole number", quote(self.so_far()))),
        }
    }

    fn power(&mut self) -> Parsed<'a, Decimal> {
        let base = self.literal()?;
        let starred = [" ** ", "**"].into_iter().find_map(|stars| self.rest.strip_prefix(stars));
        let exponent = if starred.map(|rest| self.rest = rest).is_some() || self.operator(&['^']) {
            self.digits()?.parse().ok()
        } else if self.rest.starts_with(SUPERSCRIPTS) {
            let raised = self.take_while(|c| SUPERSCRIPTS.contains(&c));
            let mut digits =
                raised.chars().filter_map(|c| SUPERSCRIPTS.iter().position(|&digit| digit == c));
            digits.try_fold(0u32, |number, digit| number.checked_mul(10)?.checked_add(digit as u32))
        } else {
            return Ok(base);
        };
        self.computed = true;
        self.fits(exponent.and_then(|exponent| base.power(exponent)))
    }

    fn literal(&mut self) -> Parsed<'a, Decimal> {
        let whole = self.digits()?;
        let fraction = if self.eat(&['.']) { self.digits()? } else { String::new() };
        let mut exponent = 0;
        if self.eat(&['e', 'E']) {
            self.computed = true;
            let negative = !self.eat(&['+']) && self.eat(&MINUS);
            let size = self.digits()?.parse::<i32>().ok();
            exponent = self.fits(size)? * if negative { -1 } else { 1 };
        } else if !self.no_thousands
            && fraction.len() == 3
            && whole.len() <= 3
            && !whole.starts_with('0')
            && self.rest.chars().next().is_none_or(ends_number)
        {
            return Doubt::Thousands.at(self.so_far());
        }
        let fraction = fraction.trim_end_matches('0');
        let exponent =
            i32::try_from(fraction.len()).ok().and_then(|places| exponent.checked_sub(places));
        Ok(Decimal {
            digits: self.fits((whole + fraction).parse().ok())?,
            exponent: self.fits(exponent)?,
        })
    }

    /// Digits, without the underscores between them.
    fn digits(&mut self) -> Parsed<'a, String> {
        let digits = self.take_while(|c| c.is_ascii_digit() || c == '_');
        if digits.split('_').any(str::is_empty) {
            return self.not_a_number();
        }
        Ok(digits.replace('_', ""))
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()));
        taken
    }
}
