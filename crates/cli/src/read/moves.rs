//! A list of moves, written as the program prints them.

use optiplay_core::{Notation, legal_moves};

use super::{Parsed, flaw, quote};

/// The most words in the name of one move.
const WORDS: usize = 6;

/// A position, and the points that the moves to it have given the player to move and the opponent.
pub(crate) struct Played<S> {
    pub(crate) state: S,
    pub(crate) banked: [i128; 2],
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || [',', ';'].contains(&c)
}

/// Plays the moves in `text`.
pub(crate) fn play<'a, G: Notation>(
    game: &G,
    mut played: Played<G::State>,
    text: &'a str,
) -> Parsed<'a, Played<G::State>> {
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
        let ends: Vec<usize> = if run_together {
            rest.chars().take(1).map(char::len_utf8).collect()
        } else {
            let ends = rest.match_indices(is_separator).map(|(end, _)| end).chain([rest.len()]);
            ends.filter(|&end| !rest[..end].ends_with(is_separator)).take(WORDS).collect()
        };
        let read = |&end: &usize| {
            let (name, state) = (&rest[..end], &played.state);
            let bare = name.trim_matches(['"', '\'', '[', ']']).to_owned();
            let mut forms = vec![name.to_owned(), bare.clone(), bare.to_lowercase()];
            forms.dedup();
            Some((forms.iter().find_map(|form| game.read_move(state, form))?, end))
        };
        // A name of several words is tried whole before its first word alone.
        let has_long_names = legal_moves(game, &played.state)
            .take(1000)
            .any(|mv| game.show_move(&played.state, &mv).contains(is_separator));
        let found = if has_long_names {
            ends.iter().rev().find_map(read)
        } else {
            ends.iter().find_map(read)
        };
        let Some((mv, end)) = found else {
            let name = &rest[..ends[0]];
            return flaw(name, illegal(game, &played.state, name, number));
        };

        let step = game.play(&played.state, &mv);
        played.banked[0] += i128::from(step.gained());
        if !step.is_extra_turn() {
            played.banked.reverse();
        }
        played.state = step.into_next();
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

fn illegal<G: Notation>(game: &G, state: &G::State, name: &str, number: usize) -> String {
    const LISTED: usize = 16;
    let mut names: Vec<String> =
        legal_moves(game, state).take(LISTED + 1).map(|mv| game.show_move(state, &mv)).collect();
    if let Some(last) = names.get_mut(LISTED) {
        *last = "...".into();
    }
    let why = if names.is_empty() {
        "the game is over".into()
    } else {
        format!("the moves are {}", names.join(", "))
    };
    format!("move {number}, {}, is not legal at {}; {why}", quote(name), game.show(state))
}
