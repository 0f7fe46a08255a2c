//! A position of a board game: its board, or its moves, written as the program prints them.

use itertools::Itertools;
use optiplay_core::erased::{AnyGame, AnyStep, Figure, Position};
use optiplay_core::{Points, Result, Seat};

use crate::board;
use crate::refusal::{Parsed, flaw, offset, quote};

/// The most words in the name of one move, unless it is given as a piece of its own.
const WORDS: usize = 6;

/// A position, and the points that the moves to it have given.
#[derive(Clone, Copy, Debug)]
pub struct Played {
    /// Where the moves have led.
    pub position: Position,
    /// The points of the player to move there, and of the opponent.
    pub banked: [Points; 2],
    /// Who moves there, counted from before the moves. `None` if there were none.
    pub mover: Option<Seat>,
}

impl Played {
    /// A position that no moves have led to.
    pub fn at(position: Position) -> Self {
        Self { position, banked: [Points::ZERO; 2], mover: None }
    }

    /// Plays one more move.
    pub fn advance(&mut self, step: AnyStep) {
        let mover = self.mover.unwrap_or(Seat::First);
        self.mover = Some(if step.again { mover } else { mover.other() });
        self.banked[0] += step.points();
        if !step.again {
            self.banked.reverse();
        }
        self.position = step.to;
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || [',', ';'].contains(&c)
}

/// `text` is the `whole` without its comments.
pub(crate) fn position<'a>(
    game: &mut dyn AnyGame,
    start: Played,
    whole: &'a str,
    text: &'a str,
) -> Parsed<'a, Played> {
    if text == "start" {
        return Ok(start);
    }
    let mut printed = None;
    if whole.contains(['[', '\n', '\r'])
        && let Some(Figure::Grid(rows)) = game.picture(start.position)?.map(|it| it.figure)
    {
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        // A row such as `# # .` looks like a comment.
        printed = [whole.trim(), text]
            .into_iter()
            .find_map(|it| board::as_printed(it, rows.len(), columns.max(1)));
    }
    if text.is_empty() && printed.is_none() && !whole.trim().is_empty() {
        return flaw(whole, "there is no position here; write start for the opening");
    }
    // The game has the first word, as its own way to write a position may look like a list.
    let mut read = game.read_position(text.trim_matches('"'))?;
    if let Some(printed) = printed.filter(|_| text.is_empty() || !matches!(read, Some(Ok(_)))) {
        read = game.read_position(&printed)?.or(read);
    }
    match read {
        Some(Ok(position)) => Ok(Played { position, ..start }),
        Some(Err(error)) => flaw(text, error.to_string()),
        None => play(game, start, text, &[]),
    }
}

/// Plays the moves in `text`. If that was given in pieces, `ends` says where each ends.
pub(crate) fn play<'a>(
    game: &mut dyn AnyGame,
    mut played: Played,
    text: &'a str,
    ends: &[usize],
) -> Parsed<'a, Played> {
    let mut rest = text.trim_matches(is_separator);
    // `4453`, or with a dash between turns `32-32-1`.
    let run = rest.trim_matches('"');
    let run_together = game.moves_run_together()
        && !run.contains(is_separator)
        && run.chars().all(|c| c.is_alphanumeric() || c == '-');
    if run_together {
        rest = run;
    }

    for number in 1.. {
        if rest.is_empty() {
            break;
        }
        let (first_word, names) = if run_together {
            let letter = &rest[..rest.ceil_char_boundary(1)];
            (letter, vec![letter])
        } else {
            let start = offset(text, rest);
            let piece = ends.iter().find(|&&end| end > start).map_or(rest.len(), |end| end - start);
            let first_word = rest.split(is_separator).next().unwrap_or(rest);
            (first_word, readings(game, played.position, rest, piece.min(rest.len()))?)
        };
        let Some((step, end)) = first_legal(game, played.position, &names)? else {
            return flaw(first_word, illegal(game, played.position, first_word, number)?);
        };

        played.advance(step);
        rest = &rest[end..];
        let gap = &rest[..rest.len() - rest.trim_start_matches(is_separator).len()];
        if gap.matches([',', ';']).count() > 1 {
            return flaw(gap, "a move is missing between these separators");
        }
        rest =
            if run_together { rest.strip_prefix('-').unwrap_or(rest) } else { &rest[gap.len()..] };
    }
    Ok(played)
}

/// What the first move of `text` may be called, the likeliest first. Its first `piece` bytes were
/// given together, and a name that reaches past them comes last.
fn readings<'a>(
    game: &dyn AnyGame,
    at: Position,
    text: &'a str,
    piece: usize,
) -> Result<Vec<&'a str>> {
    let ends = text.match_indices(is_separator).map(|(end, _)| end).chain([text.len()]);
    let names = ends.map(|end| &text[..end]).filter(|name| !name.ends_with(is_separator));
    let mut names = names.take(WORDS).collect_vec();
    let within = names.partition_point(|name| name.len() < piece);
    if names.get(within).is_none_or(|name| name.len() > piece) {
        names.insert(within, &text[..piece]);
    }
    // A name of several words is tried whole before its first word alone.
    if within > 0 && game.move_names(at, 1000)?.iter().any(|name| name.contains(is_separator)) {
        names[..=within].reverse();
    }
    Ok(names)
}

/// The move that one of `names` stands for, and the length of that name.
fn first_legal(
    game: &mut dyn AnyGame,
    at: Position,
    names: &[&str],
) -> Result<Option<(AnyStep, usize)>> {
    for &name in names {
        // One pair of brackets may stand round the whole list. Pairs within it are no moves.
        let item = name.strip_prefix('[').unwrap_or(name);
        let bare = item.strip_suffix(']').unwrap_or(item).trim_matches(['"', '\'']);
        for form in [name, bare, &bare.to_lowercase()].into_iter().dedup() {
            if let Some(step) = game.play(at, form)? {
                return Ok(Some((step, name.len())));
            }
        }
    }
    Ok(None)
}

fn illegal(game: &dyn AnyGame, at: Position, name: &str, number: usize) -> Result<String> {
    const LISTED: usize = 16;
    let mut names = game.move_names(at, LISTED + 1)?;
    if let Some(last) = names.get_mut(LISTED) {
        *last = "...".into();
    }
    let why = if names.is_empty() {
        "the game is over".into()
    } else {
        format!("the moves are {}", names.join(", "))
    };
    Ok(format!("move {number}, {}, is not legal at {}; {why}", quote(name), game.show(at)?))
}
