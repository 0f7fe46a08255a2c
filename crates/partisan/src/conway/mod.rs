//! Expressions in values, as a game.

mod read;

use std::fmt::Write;

use optiplay_core::{About, Input, InputError, Picture, PictureCell, Side};

use crate::forms::{Form, Nus};
use crate::{Partisan, PartisanNotation, Value};

/// The game that an expression stands for, such as `{2|1} + ^ - *2`. A move is a move in one of its
/// terms. Braces keep the options that were written, so dominated ones can be seen to be so.
///
/// | Written | Means |
/// |---|---|
/// | `3`, `-3/2` | a number, whose denominator is a power of two |
/// | `*`, `*2` | a nimber |
/// | `^`, `v`, `^2`, `↑`, `↓` | up, down, and two ups |
/// | `1/2^*3` | their sum. A minus before it belongs to the number |
/// | `{a,b\|c}` | Left can move to `a` or `b`, and Right to `c` |
/// | `+-a`, `±a` | `{a\|-a}` |
/// | `a + b`, `a - b`, `-(a + b)` | sums and negatives |
#[derive(Clone, Debug)]
pub struct Conway {
    braces: Vec<Braces>,
    opening: Expression,
}

/// A position of [`Conway`]: the terms of a sum.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Expression(Vec<Term>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Term {
    Named(Nus),
    /// The braces at this place, or their negative.
    Written {
        place: usize,
        is_negated: bool,
    },
}

#[derive(Clone, Debug)]
struct Braces {
    options: [Vec<Expression>; 2],
    /// Whether it was written with `+-`.
    is_switch: bool,
}

impl Term {
    fn negative(&self) -> Self {
        match *self {
            Self::Named(ref nus) => Self::Named(nus.negative()),
            Self::Written { place, is_negated } => Self::Written { place, is_negated: !is_negated },
        }
    }
}

impl Expression {
    /// The place of the term in which a move leads to `next`.
    fn moved_term(&self, next: &Self) -> usize {
        let unchanged = self.0.iter().zip(&next.0).take_while(|(before, after)| before == after);
        unchanged.count().min(self.0.len() - 1)
    }

    fn negated_if(&self, is_negated: bool) -> Self {
        if is_negated { Self(self.0.iter().map(Term::negative).collect()) } else { self.clone() }
    }
}

impl Conway {
    /// Reads an expression.
    ///
    /// # Errors
    /// The text is none. The message gives the place.
    pub fn new(text: &str) -> Result<Self, InputError> {
        read::read(text)
    }

    /// The whole expression.
    pub fn opening(&self) -> Expression {
        self.opening.clone()
    }

    fn options_of(&self, term: &Term, side: Side) -> Box<dyn Iterator<Item = Expression> + '_> {
        match *term {
            Term::Named(ref nus) => {
                Box::new(nus.options(side).map(|it| Expression(vec![Term::Named(it)])))
            }
            Term::Written { place, is_negated } => {
                let side = if is_negated { side.opponent() } else { side };
                Box::new(
                    self.braces[place].options[side as usize]
                        .iter()
                        .map(move |it| it.negated_if(is_negated)),
                )
            }
        }
    }
}

impl Partisan for Conway {
    type Position = Expression;

    fn options(
        &self,
        Expression(terms): &Expression,
        side: Side,
    ) -> impl IntoIterator<Item = Expression> {
        terms.iter().enumerate().flat_map(move |(at, term)| {
            self.options_of(term, side)
                .map(move |option| Expression([&terms[..at], &option.0, &terms[at + 1..]].concat()))
        })
    }

    fn parts(&self, Expression(terms): &Expression) -> impl IntoIterator<Item = Expression> {
        terms.iter().map(|term| Expression(vec![term.clone()]))
    }

    fn negative(&self, part: &Expression) -> Option<Expression> {
        Some(part.negated_if(true))
    }

    fn known_value(&self, Expression(terms): &Expression) -> Option<Value> {
        let [Term::Named(nus)] = &terms[..] else { return None };
        Some(Value { forms: [Form::Named(nus.clone())].into() })
    }

    fn show(&self, expression: &Expression) -> String {
        enum Piece<'a> {
            Mark(&'static str),
            Sum(&'a Expression),
            Term(&'a Term),
        }
        let mut text = String::new();
        let mut waiting = vec![Piece::Sum(expression)];
        while let Some(piece) = waiting.pop() {
            let mut pieces = Vec::new();
            match piece {
                Piece::Mark(mark) => text += mark,
                Piece::Sum(Expression(terms)) => {
                    pieces.extend(
                        terms
                            .iter()
                            .flat_map(|term| [Piece::Mark(" + "), Piece::Term(term)])
                            .skip(1),
                    );
                }
                Piece::Term(Term::Named(nus)) => drop(write!(text, "{nus}")),
                Piece::Term(&Term::Written { place, is_negated }) => {
                    let Braces { options, is_switch } = &self.braces[place];
                    text += if is_negated { "-" } else { "" };
                    if *is_switch {
                        pieces.extend([
                            Piece::Mark("±("),
                            Piece::Sum(&options[0][0]),
                            Piece::Mark(")"),
                        ]);
                    } else {
                        for (opening, options) in ["{", "|"].into_iter().zip(options) {
                            pieces.push(Piece::Mark(opening));
                            pieces.extend(
                                options
                                    .iter()
                                    .flat_map(|it| [Piece::Mark(","), Piece::Sum(it)])
                                    .skip(1),
                            );
                        }
                        pieces.push(Piece::Mark("}"));
                    }
                }
            }
            waiting.extend(pieces.into_iter().rev());
        }
        text
    }

    /// Braces that were written alike in two places are different positions.
    fn table_key(&self, Expression(terms): &Expression) -> String {
        let key = |term: &Term| match *term {
            Term::Named(ref nus) => nus.to_string(),
            Term::Written { place, is_negated } => {
                format!("{}#{place}", if is_negated { "-" } else { "" })
            }
        };
        Vec::from_iter(terms.iter().map(key)).join(" + ")
    }

    /// What the term becomes, after its number if there are several.
    fn show_move(&self, from: &Expression, _: Side, to: &Expression) -> String {
        let at = from.moved_term(to);
        let option = Expression(to.0[at..=at + to.0.len() - from.0.len()].into());
        let option = self.show(&option).replace(' ', "");
        if from.0.len() > 1 { format!("{}:{option}", at + 1) } else { option }
    }
}

impl PartisanNotation for Conway {
    const ABOUT: About = About::new(
        "conway",
        "A sum of values. In {a,b|c}, Left can move to a or b and Right to c; ^ is up, v is down and * is star. A move \
         is a move in one term, and is named by what that becomes. Whoever cannot move loses.",
        "1/2^",
    ).with_title("A sum of values");

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        Self::new(&input.text()?)
    }

    fn start(&self, _: &dyn Input) -> Result<Expression, InputError> {
        Ok(self.opening())
    }

    /// The terms in a row.
    fn picture(&self, Expression(terms): &Expression) -> Option<Picture> {
        let term = |place: usize| self.show(&Expression(vec![terms[place].clone()]));
        Some(Picture::row(terms.len(), |_| true, term))
    }

    fn touches(&self, from: &Expression, to: &Expression) -> Option<Vec<PictureCell>> {
        Some(vec![(0, from.moved_term(to))])
    }
}
