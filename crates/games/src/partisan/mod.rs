//! Partisan games on boards of marks. They share one type, so their solvers are compiled once.
//!
//! ```
//! use optiplay_core::Options;
//! use optiplay_games::partisan::BoardGame;
//! use optiplay_partisan::value;
//!
//! let game = BoardGame::DOMINEERING;
//! let boards = game.read(".../... + ../..")?;
//! assert_eq!(value(&game, &boards, &Options::new())?.to_string(), "{{3|1}|{1/2|-3/2}}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod clobber;
mod domineering;
mod hackenbush;
mod nogo;
mod toads_and_frogs;

use std::fmt::{self, Debug};

use itertools::Itertools;
use optiplay_core::{About, Input, InputError, Picture, PictureCell, Side};
use optiplay_partisan::{Partisan, PartisanNotation, Value};
use smallvec::{SmallVec, smallvec};

use crate::board::two_sizes;
use board::{Board, EMPTY};

/// What one of these games says of a single board.
trait Rules: Sync {
    fn about(&self) -> About;
    /// Those that a board may hold. If the sides have pieces, Left's and Right's come first.
    fn marks(&self) -> &'static str;
    fn options(&self, board: &Board, side: Side) -> Vec<Board>;
    /// The board with the sides' roles swapped.
    fn negative(&self, board: &Board) -> Board;

    fn parts(&self, board: &Board) -> SmallVec<[Board; 2]> {
        smallvec![board.clone()]
    }

    fn canonical(&self, board: Board) -> Board {
        board
    }

    fn known_value(&self, _board: &Board) -> Option<Value> {
        None
    }

    /// What is wrong with a board that has been read, if anything.
    fn fault(&self, _board: &Board) -> Option<&'static str> {
        None
    }

    /// The board that a size after the colon stands for.
    fn opening(&self, _rows: usize, _columns: usize) -> Option<Board> {
        None
    }

    /// Whether a board is a stalk, and is drawn upright.
    fn is_stalk(&self) -> bool {
        false
    }
}

/// One of the five games, which its constants are.
#[derive(Clone, Copy)]
pub struct BoardGame {
    rules: &'static dyn Rules,
    size: Option<[usize; 2]>,
}

/// A position of a [`BoardGame`]: boards side by side.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Boards(SmallVec<[Board; 1]>);

impl BoardGame {
    /// Left places dominoes upright, and Right flat.
    pub const DOMINEERING: Self = Self::of(&domineering::Domineering);
    /// A stone moves onto a neighbouring stone of the opponent's.
    pub const CLOBBER: Self = Self::of(&clobber::Clobber);
    /// Go in which no stone may ever be captured.
    pub const NOGO: Self = Self::of(&nogo::NoGo);
    /// Toads go right and frogs go left.
    pub const TOADS_AND_FROGS: Self = Self::of(&toads_and_frogs::ToadsAndFrogs);
    /// Stalks of blue, red and green edges.
    pub const HACKENBUSH: Self = Self::of(&hackenbush::Hackenbush);
    /// All five.
    pub const ALL: [Self; 5] =
        [Self::DOMINEERING, Self::CLOBBER, Self::NOGO, Self::TOADS_AND_FROGS, Self::HACKENBUSH];

    const fn of(rules: &'static dyn Rules) -> Self {
        Self { rules, size: None }
    }

    /// Its entry in the catalogue.
    pub fn about(&self) -> About {
        self.rules.about()
    }

    /// The same game with the size that the input has after its colon, if any.
    ///
    /// # Errors
    /// The game takes no such size.
    pub fn sized_by(self, input: &dyn Input) -> Result<Self, InputError> {
        if self.rules.opening(1, 1).is_none() || input.rules().is_none() {
            return Ok(self);
        }
        match two_sizes(input, &format!("{}:ROWSxCOLUMNS", self.about().name()))? {
            size @ [1..=100, 1..=100] => {
                Ok(Self { size: Some(size.map(|it| it as usize)), ..self })
            }
            _ => Err(InputError::new("a board has from 1 to 100 rows and columns")),
        }
    }

    /// Reads boards with `+` between them, each as its rows from the top with `/` between them.
    ///
    /// # Errors
    /// The text is not that, or play cannot reach such a board.
    pub fn read(&self, text: &str) -> Result<Boards, InputError> {
        let is_sum = text.contains('+');
        let read = |(text, number): (&str, usize)| {
            let place = if is_sum { format!("in board {number}, ") } else { String::new() };
            let board = Board::read(text.trim(), self.rules.marks(), !self.rules.is_stalk());
            let board = board.map_err(|error| InputError::new(format!("{place}{error}")))?;
            self.rules.fault(&board).map_or(Ok(board), |fault| Err(InputError::new(place + fault)))
        };
        text.split('+').zip(1..).map(read).try_collect().map(Boards)
    }

    /// The board that a move changes, and those of its cells that name the move: where a piece
    /// comes from and goes to, or else the first that changes.
    fn changes(&self, from: &Boards, to: &Boards) -> (usize, SmallVec<[usize; 2]>) {
        let at = from.0.iter().zip(&to.0).position(|(before, after)| before != after).unwrap_or(0);
        let after = &to.0[at].cells;
        let changed =
            from.0[at].cells.iter().zip(after).positions(|(before, after)| before != after);
        let (emptied, filled): (Vec<_>, Vec<_>) = changed.partition(|&cell| after[cell] == EMPTY);
        (at, emptied.first().into_iter().chain(filled.first()).copied().collect())
    }
}

impl Partisan for BoardGame {
    type Position = Boards;

    fn options(&self, Boards(boards): &Boards, side: Side) -> impl IntoIterator<Item = Boards> {
        boards.iter().enumerate().flat_map(move |(at, board)| {
            self.rules.options(board, side).into_iter().map(move |option| {
                let mut all = SmallVec::new();
                all.extend(boards[..at].iter().cloned());
                all.push(option);
                all.extend(boards[at + 1..].iter().cloned());
                Boards(all)
            })
        })
    }

    fn parts(&self, Boards(boards): &Boards) -> impl IntoIterator<Item = Boards> {
        boards.iter().flat_map(|board| self.rules.parts(board)).map(|part| Boards(smallvec![part]))
    }

    fn canonical(&self, Boards(boards): Boards) -> Boards {
        let mut boards =
            SmallVec::from_iter(boards.into_iter().map(|board| self.rules.canonical(board)));
        boards.sort_unstable();
        Boards(boards)
    }

    fn negative(&self, Boards(boards): &Boards) -> Option<Boards> {
        Some(Boards(boards.iter().map(|board| self.rules.negative(board)).collect()))
    }

    fn known_value(&self, Boards(boards): &Boards) -> Option<Value> {
        let [board] = &boards[..] else { return None };
        self.rules.known_value(board)
    }

    fn show(&self, boards: &Boards) -> String {
        format!("{boards:?}")
    }

    fn show_move(&self, from: &Boards, _: Side, to: &Boards) -> String {
        let (at, cells) = self.changes(from, to);
        let Board { columns, cells: all } = &from.0[at];
        let name = |&cell: &usize| match all.len() == *columns {
            true => (cell + 1).to_string(),
            false => format!("r{}c{}", cell / columns + 1, cell % columns + 1),
        };
        let board = if from.0.len() > 1 { format!("{}:", at + 1) } else { String::new() };
        board + &cells.iter().map(name).join("-")
    }
}

impl PartisanNotation for BoardGame {
    const ABOUT: About = domineering::ABOUT;

    fn from_input(input: &dyn Input) -> Result<Self, InputError> {
        Self::DOMINEERING.sized_by(input)
    }

    fn start(&self, input: &dyn Input) -> Result<Boards, InputError> {
        match self.size.and_then(|[rows, columns]| self.rules.opening(rows, columns)) {
            Some(board) => Ok(Boards(smallvec![board])),
            None => self.read(&input.text()?),
        }
    }

    fn read_position(&self, text: &str) -> Option<Result<Boards, InputError>> {
        let is_of_size = |board: &Board| {
            self.size.is_none_or(|size| size == [board.rows().len(), board.columns])
        };
        let read = |boards: Boards| match boards.0.iter().all(is_of_size) {
            true => Ok(boards),
            false => {
                Err(InputError::new("the board is not of the size after the colon; leave that out"))
            }
        };
        (!text.is_empty() && !text.contains(char::is_numeric) && text != "start")
            .then(|| self.read(text).and_then(read))
    }

    fn picture(&self, Boards(boards): &Boards) -> Option<Picture> {
        let drawn = boards.iter().map(|board| {
            if self.rules.is_stalk() { hackenbush::upright(board, boards) } else { board.clone() }
        });
        let drawn = drawn.collect_vec();
        let height = drawn.iter().map(|board| board.rows().len()).max()?;
        let row = |row: usize| {
            let of = |board: &Board| {
                board.rows().nth(row).map_or_else(
                    || " ".repeat(board.columns),
                    |it| String::from_utf8_lossy(it).into(),
                )
            };
            drawn.iter().map(of).join(" ")
        };
        let mut picture = Picture::grid(&(0..height).map(row).join("/"));
        if let [left @ b'A'..=b'Z', right, ..] = self.rules.marks().as_bytes() {
            picture = picture
                .with_players(&char::from(*left).to_string(), &char::from(*right).to_string());
        }
        Some(match self.rules.is_stalk() {
            true => picture.with_row_labels((1..=height).rev()),
            false => {
                let labels = drawn.iter().map(|board| {
                    (1..=board.columns).map(|it| it.to_string()).chain([String::new()])
                });
                picture
                    .with_row_labels((1..).take(if height > 1 { height } else { 0 }))
                    .with_column_labels(labels.flatten())
            }
        })
    }

    /// A stalk is cut at one edge, though all above it fall.
    fn touches(&self, from: &Boards, to: &Boards) -> Option<Vec<PictureCell>> {
        let (at, cells) = self.rules.is_stalk().then(|| self.changes(from, to))?;
        let height = from.0.iter().map(|stalk| stalk.cells.len()).max()?;
        Some(cells.iter().map(|edge| (height - 1 - edge, 2 * at)).collect())
    }

    fn title(&self) -> Option<String> {
        self.about().title().map(String::from)
    }

    fn rules_in_words(&self) -> String {
        self.about().rules().into()
    }
}

impl Debug for BoardGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.about().name())
    }
}

/// As they are read.
impl Debug for Boards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Board::show).join(" + "))
    }
}
