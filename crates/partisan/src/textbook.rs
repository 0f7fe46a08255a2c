//! Canonical forms, straight from the definitions. It is slow, and the tests hold the rest to it.

/// A game is what Left can move to, and what Right can.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Form {
    /// Left's options.
    pub left: Vec<Form>,
    /// Right's options.
    pub right: Vec<Form>,
}

/// Whether `g <= h`: Left likes `h` at least as much, whatever is played beside it.
pub fn is_at_most(g: &Form, h: &Form) -> bool {
    !g.left.iter().any(|option| is_at_most(h, option))
        && !h.right.iter().any(|option| is_at_most(option, g))
}

/// Two games side by side, a move being a move in either.
pub fn sum(g: &Form, h: &Form) -> Form {
    let moves = |in_g: &[Form], in_h: &[Form]| {
        in_g.iter().map(|it| sum(it, h)).chain(in_h.iter().map(|it| sum(g, it))).collect()
    };
    Form { left: moves(&g.left, &h.left), right: moves(&g.right, &h.right) }
}

/// The simplest game that equals `g`, with its options in order. Equal games get the same one.
pub fn canonical(g: &Form) -> Form {
    let left = simplest(&g.left, |it| &it.left, |it| &it.right, g, is_at_most);
    let right = simplest(&g.right, |it| &it.right, |it| &it.left, g, |a, b| is_at_most(b, a));
    Form { left, right }
}

/// What is left of one side's `options` in `g`. `is_no_better(a, b)` is as that side sees it.
fn simplest(
    options: &[Form],
    own_moves: fn(&Form) -> &Vec<Form>,
    answers: fn(&Form) -> &Vec<Form>,
    g: &Form,
    is_no_better: fn(&Form, &Form) -> bool,
) -> Vec<Form> {
    let mut waiting: Vec<Form> = options.iter().map(canonical).collect();
    let mut kept = Vec::new();
    while let Some(option) = waiting.pop() {
        // An option is reversible if the opponent has an answer that is no better for the mover
        // than `g` was. That answer will come, so the mover might as well go on from it at once.
        match answers(&option).iter().find(|answer| is_no_better(answer, g)) {
            Some(answer) => waiting.extend(own_moves(answer).iter().cloned()),
            None => kept.push(option),
        }
    }
    kept.sort();
    kept.dedup();
    // An option is dominated if the mover has a better one.
    let is_dominated =
        |option: &Form| kept.iter().any(|it| it != option && is_no_better(option, it));
    kept.iter().filter(|option| !is_dominated(option)).cloned().collect()
}
