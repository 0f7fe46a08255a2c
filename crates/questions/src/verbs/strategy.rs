//! Strategies, and the moves that win.

use optiplay_core::erased::{MoveObject, Object};
use optiplay_core::{Error, Objective, Outcome, Strategy};

use crate::open::{OpenGame, Purpose};
use crate::reading::TextFile;
use crate::records::{Checked, FoundStrategy};
use crate::refusal::{Refusal, Result};
use crate::request::Request;

type Pick<'a> = &'a dyn Fn(&Object, &[MoveObject]) -> Result<Option<usize>, Error>;

/// A strategy that is to be checked.
#[derive(Clone, Copy)]
pub enum Offered<'a> {
    Written(&'a Strategy),
    /// Picks one of a state's moves by its place, or an illegal one by a place past their end. It
    /// claims nothing, so it must pin the value down.
    Picked(Pick<'a>),
}

impl TextFile {
    pub fn strategy(&self) -> Result<Strategy> {
        let refusal = |why| Refusal::input(format!("{} is no strategy: {why}", self.name));
        self.text.parse().map_err(refusal)
    }
}

impl OpenGame {
    pub fn strategy(&mut self, request: &Request<'_>) -> Result<FoundStrategy> {
        let name = self.heading(request.setup).title();
        self.ask(request, Purpose::default(), |asking| {
            let start = asking.start()?.position;
            let game = &mut *asking.game;
            let (strategy, choices) = game.strategy(start)?;
            let mut memory = game.options().reservation();
            let mut objects = Vec::new();
            for &(at, number) in choices.iter().filter(|_| asking.has_objects) {
                /// About what a state and a step take, here and as the caller's objects.
                const BYTES: u64 = 500;
                memory.grow(BYTES)?;
                objects
                    .extend(game.object(at)?.zip(game.move_objects(at)?.into_iter().nth(number)));
            }
            Ok(FoundStrategy { strategy: strategy.named(&name), objects })
        })
    }

    pub fn check_strategy(
        &mut self,
        request: &Request<'_>,
        offered: Offered<'_>,
    ) -> Result<Checked> {
        request.setup.refuse_choice_of_solver("check")?;
        self.ask(request, Purpose { trusts_nothing: true, ..Purpose::default() }, |asking| {
            let start = asking.start()?.position;
            let game = &mut *asking.game;
            let verified = match offered {
                Offered::Written(strategy) => strategy.check_erased(game, start)?,
                Offered::Picked(pick) => game.verify(start, None, &mut |game, at| {
                    let state =
                        game.object(at)?.expect("only a game with objects is offered picks");
                    pick(&state, &game.move_objects(at)?)
                })?,
            };
            let mut checked = Checked::of(game.show(start)?);
            match verified {
                Ok(verified) => {
                    checked.add_held(Checked::STRATEGY, verified.positions);
                    checked.proves = Some(verified.claim.to_string());
                }
                Err(flaw) => checked.set_broken(Checked::STRATEGY, flaw.position, flaw.detail),
            }
            Ok(checked)
        })
    }

    /// In the rules' order. There are none if the game has no objects.
    pub fn winning_moves(&mut self, request: &Request<'_>) -> Result<Vec<MoveObject>> {
        self.ask(request, Purpose::default(), |asking| {
            let at = asking.start()?.position;
            let game = &mut *asking.game;
            let mut winning = Vec::new();
            if game.outcome(at)? != Outcome::Win {
                return Ok(winning);
            }
            for (mv, step) in game.move_objects(at)?.into_iter().zip(game.steps(at, usize::MAX)?) {
                // After a gain, who wins depends on the margin.
                let is_plain = step.gain == 0 || game.rules().objective() == Objective::Minimize;
                let lead = if is_plain { None } else { game.verdict(step.to)?.score() };
                let is_win = match lead.map(i128::from) {
                    Some(lead) => i128::from(step.gain) + if step.again { lead } else { -lead } > 0,
                    None => step.outcome(game.outcome(step.to)?) == Outcome::Win,
                };
                winning.extend(is_win.then_some(mv));
            }
            Ok(winning)
        })
    }
}
