//! What a proof search knows, and who waits for whom. It never sees a state, so it is compiled once.

use crate::limits::{Declined, Error, Options, Reservation, Result};
use crate::rules::Outcome;

/// What is known of a state: its outcome lies in `least..=most`.
#[derive(Clone, Copy)]
struct Known {
    least: Outcome,
    most: Outcome,
}

/// Nodes are numbered in order of arrival.
pub(super) struct Nodes {
    known: Vec<Known>,
    /// For each node of the question at hand, which are the last of all.
    waiting: Vec<Waiting>,
    waits: Vec<Wait>,
    /// Decided nodes whose waits have yet to hear of them.
    news: Vec<u32>,
    memory: Reservation,
}

#[derive(Clone, Copy)]
struct Waiting {
    /// Its moves that wait, and one more while its call is open.
    open_moves: u32,
    /// The head of the list of moves that wait for it.
    last_wait: u32,
}

#[derive(Clone, Copy)]
struct Wait {
    from: u32,
    again: bool,
    previous: u32,
}

const END_OF_LIST: u32 = u32::MAX;

impl Nodes {
    pub(super) fn new(options: &Options) -> Self {
        let known = Vec::new();
        let waiting = Vec::new();
        let memory = options.reservation();
        Self { known, waiting, waits: Vec::new(), news: Vec::new(), memory }
    }

    #[inline]
    pub(super) fn count(&self) -> usize {
        self.known.len()
    }

    #[inline]
    pub(super) fn is_decided(&self, node: u32) -> bool {
        let Known { least, most } = self.known[node as usize];
        least >= most
    }

    fn waiting(&mut self, node: u32) -> &mut Waiting {
        let first = self.known.len() - self.waiting.len();
        &mut self.waiting[node as usize - first]
    }

    pub(super) fn add(&mut self, least: Outcome, most: Outcome) -> Result<()> {
        self.memory.push(&mut self.known, Known { least, most })?;
        self.memory.push(&mut self.waiting, Waiting { open_moves: 1, last_wait: END_OF_LIST })
    }

    #[inline]
    pub(super) fn add_move(&mut self, from: u32, to: u32, again: bool) -> Result<()> {
        if self.is_decided(to) {
            self.hear(from, to, again);
            return Ok(());
        }
        self.wait(from, to, again)
    }

    fn wait(&mut self, from: u32, to: u32, again: bool) -> Result<()> {
        let number = u32::try_from(self.waits.len()).ok().filter(|&it| it < END_OF_LIST - 1);
        let number =
            number.ok_or_else(|| Error::TooLarge("too many moves lie on cycles".into()))?;
        let previous = std::mem::replace(&mut self.waiting(to).last_wait, number);
        self.waiting(from).open_moves += 1;
        self.memory.push(&mut self.waits, Wait { from, again, previous })
    }

    /// Gives up where millions of moves are held and most lie on cycles. Retrograde analysis keeps
    /// those in a fraction of the memory.
    pub(super) fn refuse_dense_cycles(&self, untried_moves: usize) -> Result<()> {
        if self.waits.len() + untried_moves > 1 << 21 && self.waits.len() > 16 * self.waiting.len()
        {
            return Err(Error::Declined(Declined::DenseCycles));
        }
        Ok(())
    }

    /// `from` has a move to `to`, which is decided.
    #[inline]
    fn hear(&mut self, from: u32, to: u32, again: bool) {
        let after = self.known[to as usize].least;
        let known = &mut self.known[from as usize];
        known.least = known.least.max(if again { after } else { after.opposite() });
    }

    /// One move of `node` less is open. With none left, it is worth the best that it has heard.
    fn count_off(&mut self, node: u32) {
        self.waiting(node).open_moves -= 1;
        if self.waiting(node).open_moves == 0 {
            let known = &mut self.known[node as usize];
            known.most = known.least;
        }
    }

    /// Ends the call of `node`, and passes on whatever that decides.
    pub(super) fn close(&mut self, node: u32) -> Result<()> {
        self.count_off(node);
        let mut next = self.is_decided(node).then_some(node);
        while let Some(decided) = next {
            let mut number = std::mem::replace(&mut self.waiting(decided).last_wait, END_OF_LIST);
            while let Some(&Wait { from, again, previous }) = self.waits.get(number as usize) {
                if number as usize == self.waits.len() - 1 {
                    // Without cycles only callers wait, so the list stays as short as the stack.
                    self.waits.pop();
                }
                number = previous;
                if !self.is_decided(from) {
                    self.hear(from, decided, again);
                    self.count_off(from);
                    if self.is_decided(from) {
                        self.memory.push(&mut self.news, from)?;
                    }
                }
            }
            next = self.news.pop();
        }
        Ok(())
    }

    /// Gives up the question, before which there were `count` nodes.
    pub(super) fn truncate(&mut self, count: usize) {
        self.known.truncate(count);
        self.waiting.clear();
        self.waits.clear();
        self.news.clear();
    }

    /// Ends the question. Nobody can force an end from a node that still waits.
    pub(super) fn finish(&mut self, root: u32) -> Outcome {
        for known in self.known.iter_mut().rev().take(self.waiting.len()) {
            if known.least < known.most {
                *known = Known { least: Outcome::Draw, most: Outcome::Draw };
            }
        }
        self.waiting.clear();
        self.waits.clear();
        self.known[root as usize].least
    }
}
