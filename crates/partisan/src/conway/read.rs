//! Reading an expression. Braces may be nested to any depth, so it keeps a stack of its own.

use num_rational::BigRational;
use optiplay_core::InputError;

use super::{Braces, Conway, Expression, Term};
use crate::forms::{Dyadic, Nus};

/// What stands before a term.
#[derive(Clone, Copy, PartialEq)]
enum Prefix {
    Minus,
    PlusOrMinus,
}

/// A sum that is being read, and the brackets round it.
#[derive(Default)]
struct Open {
    /// The closing bracket that it waits for, and where the opening one stands.
    bracket: Option<(char, usize)>,
    /// In braces: Left's options, once the bar is passed, and then those read since.
    left: Option<Vec<Expression>>,
    options: Vec<Expression>,
    sum: Expression,
    prefixes: Vec<Prefix>,
}

struct Reader {
    characters: Vec<char>,
    next: usize,
    braces: Vec<Braces>,
}

pub(super) fn read(text: &str) -> Result<Conway, InputError> {
    let plain = |character| match character {
        '−' => '-',
        '∗' => '*',
        '↑' => '^',
        '↓' => 'v',
        other => other,
    };
    let mut reader =
        Reader { characters: text.chars().map(plain).collect(), next: 0, braces: Vec::new() };
    let opening = reader.expression()?;
    Ok(Conway { braces: reader.braces, opening })
}

impl Reader {
    fn peek(&self) -> Option<char> {
        self.characters.get(self.next).copied()
    }

    fn take(&mut self, wanted: &str) -> bool {
        let is_there = wanted
            .chars()
            .enumerate()
            .all(|(at, it)| self.characters.get(self.next + at) == Some(&it));
        self.next += if is_there { wanted.chars().count() } else { 0 };
        is_there
    }

    fn skip_spaces(&mut self) {
        while self.peek().is_some_and(char::is_whitespace) {
            self.next += 1;
        }
    }

    fn fault(&self, at: usize, what: &str) -> InputError {
        InputError::new(format!("at character {} of the expression, {what}", at + 1))
    }

    fn unexpected(&self, wanted: &str) -> InputError {
        match self.peek() {
            Some(found) => {
                self.fault(self.next, &format!("{found:?} stands where {wanted} belongs"))
            }
            None => InputError::new(format!("the expression ends where {wanted} belongs")),
        }
    }

    fn expression(&mut self) -> Result<Expression, InputError> {
        let mut outer = Vec::new();
        let mut open = Open::default();
        let mut wants_term = true;
        loop {
            self.skip_spaces();
            let at = self.next;
            let in_braces = matches!(open.bracket, Some(('}', _)));
            // A side may have no options.
            let is_blank = in_braces
                && open.sum.0.is_empty()
                && open.options.is_empty()
                && open.prefixes.is_empty();
            let may_end = !wants_term || is_blank;
            let mut term = None;
            if self.take("+-") || self.take("±") {
                open.prefixes.push(Prefix::PlusOrMinus);
            } else if wants_term && let Some(nus) = self.named()? {
                term = Some(Expression(vec![Term::Named(nus)]));
            } else if self.take("-") {
                open.prefixes.push(Prefix::Minus);
            } else if self.take("+") {
            } else if wants_term && (self.take("{") || self.take("(")) {
                let closing = if self.characters[at] == '{' { '}' } else { ')' };
                outer.push(std::mem::replace(
                    &mut open,
                    Open { bracket: Some((closing, at)), ..Open::default() },
                ));
            } else if in_braces && !wants_term && self.take(",") {
                open.end_option();
            } else if in_braces && may_end && self.take("|") {
                open.end_option();
                if open.left.replace(std::mem::take(&mut open.options)).is_some() {
                    let why =
                        "there is a second | in one pair of braces; write {{3|2}|1} for {3|2||1}";
                    return Err(self.fault(at, why));
                }
            } else if let Some((closing, _)) =
                open.bracket.filter(|it| may_end && self.peek() == Some(it.0))
            {
                let mut inner =
                    std::mem::replace(&mut open, outer.pop().expect("a bracket is open"));
                term = Some(if closing == ')' {
                    inner.sum
                } else {
                    inner.end_option();
                    let left = inner
                        .left
                        .ok_or_else(|| self.fault(at, "braces close that have no | in them"))?;
                    self.written(Braces { options: [left, inner.options], is_switch: false })
                });
                self.next += 1;
            } else {
                return match (self.peek(), open.bracket) {
                    (None, Some((_, at))) => {
                        Err(self.fault(at, "a bracket opens that is never closed"))
                    }
                    (None, None) if !wants_term => Ok(open.sum),
                    _ => Err(self.unexpected(if wants_term {
                        "a value"
                    } else {
                        "+, - or the end of a value"
                    })),
                };
            }
            wants_term = term.is_none();
            if let Some(term) = term {
                let term = open
                    .prefixes
                    .drain(..)
                    .rev()
                    .fold(term, |term, prefix| self.apply(prefix, term));
                open.sum.0.extend(term.0);
            }
        }
    }

    fn written(&mut self, braces: Braces) -> Expression {
        self.braces.push(braces);
        Expression(vec![Term::Written { place: self.braces.len() - 1, is_negated: false }])
    }

    fn apply(&mut self, prefix: Prefix, term: Expression) -> Expression {
        let negative = term.negated_if(true);
        match prefix {
            Prefix::Minus => negative,
            Prefix::PlusOrMinus => {
                self.written(Braces { options: [vec![term], vec![negative]], is_switch: true })
            }
        }
    }

    fn digits(&mut self) -> String {
        let digits: String =
            self.characters[self.next..].iter().take_while(|it| it.is_ascii_digit()).collect();
        self.next += digits.len();
        digits
    }

    /// A number, ups and a nimber, if any of them comes next.
    fn named(&mut self) -> Result<Option<Nus>, InputError> {
        let start = self.next;
        let mut nus = Nus::of_number(self.number()?.unwrap_or_default());
        while let Some(sign @ ('^' | 'v' | '*')) = self.peek() {
            let at = self.next;
            self.next += 1;
            let digits = self.digits();
            let count = if digits.is_empty() { "1" } else { &digits };
            let more = match sign {
                '*' => count.parse().ok().map(|star| Nus { star, ..Nus::default() }),
                _ => count.parse().ok().map(|ups: i64| Nus {
                    ups: if sign == '^' { ups } else { -ups },
                    ..Nus::default()
                }),
            };
            let sum = more.and_then(|more| nus.plus(&more).ok());
            nus = sum.ok_or_else(|| self.fault(at, "a count does not fit in 64 bits"))?;
        }
        Ok((self.next > start).then_some(nus))
    }

    fn number(&mut self) -> Result<Option<Dyadic>, InputError> {
        let start = self.next;
        self.take("-");
        if self.digits().is_empty() {
            self.next = start;
            return Ok(None);
        }
        if self.peek() == Some('.') {
            return Err(self.fault(start, "there is a decimal; write a fraction, such as 1/2"));
        }
        if self.take("/") && self.digits().is_empty() {
            return Err(self.unexpected("a denominator"));
        }
        let text = String::from_iter(&self.characters[start..self.next]);
        let number = text.parse::<BigRational>().ok().and_then(|it| Dyadic::new(&it.into()));
        let why = "there is a fraction whose denominator is no power of two, and no short game has that value";
        number.map(Some).ok_or_else(|| self.fault(start, why))
    }
}

impl Open {
    fn end_option(&mut self) {
        if !self.sum.0.is_empty() {
            self.options.push(std::mem::take(&mut self.sum));
        }
    }
}
