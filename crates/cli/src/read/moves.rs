//! A list of moves, written as the program prints them.

use itertools::Itertools;
use optiplay_core::Result;
use optiplay_core::erased::{AnyGame, AnyStep, Position};

use super::{Parsed, flaw, quote};

/// The most words in the name of one move.
const WORDS: usize = 6;

/// A position, and the points that the moves to it have given the player to move and the opponent.
#[derive(Clone, Copy)]
pub(crate) struct Played {
    pub(crate) position: Position,
    pub(crate) banked: [i128; 2],
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || [',', ';'].contains(&c)
}

/// Plays the moves in `text`. The inner error is the text's fault, and the outer the engine's.
pub(crate) fn play<'a>(
    game: &mut AnyGame<'_>,
    mut played: Played,
    text: &'a str,
) -> Result<Parsed<'a, Played>> {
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
        let names: Vec<&str> = if run_together {
            vec![&rest[..rest.ceil_char_boundary(1)]]
        } else {
            let ends = rest.match_indices(is_separator).map(|(end, _)| end).chain([rest.len()]);
            let names = ends.map(|end| &rest[..end]);
            names.filter(|name| !name.ends_with(is_separator)).take(WORDS).collect()
        };
        let Some((step, end)) = first_legal(game, played.position, &names)? else {
            return Ok(flaw(names[0], illegal(game, played.position, names[0], number)?));
        };

        played.banked[0] += i128::from(step.gain);
        if !step.again {
            played.banked.reverse();
        }
        played.position = step.to;
        rest = &rest[end..];
        let gap = &rest[..rest.len() - rest.trim_start_matches(is_separator).len()];
        if gap.matches([',', ';']).count() > 1 {
            return Ok(flaw(gap, "a move is missing between these separators"));
        }
        rest =
            if run_together { rest.strip_prefix('-').unwrap_or(rest) } else { &rest[gap.len()..] };
    }
    Ok(Ok(played))
}

/// The move that one of `names` stands for, and the length of that name. Each name is the one
/// before it and one more word.
fn first_legal(
    game: &mut AnyGame<'_>,
    at: Position,
    names: &[&str],
) -> Result<Option<(AnyStep, usize)>> {
    let mut names = names.to_vec();
    // A name of several words is tried whole before its first word alone.
    if names.len() > 1 && game.move_names(at, 1000)?.iter().any(|name| name.contains(is_separator))
    {
        names.reverse();
    }
    for name in names {
        let bare = name.trim_matches(['"', '\'', '[', ']']);
        for form in [name, bare, &bare.to_lowercase()].into_iter().dedup() {
            if let Some(step) = game.play(at, form)? {
                return Ok(Some((step, name.len())));
            }
        }
    }
    Ok(None)
}

fn illegal(game: &AnyGame<'_>, at: Position, name: &str, number: usize) -> Result<String> {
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
