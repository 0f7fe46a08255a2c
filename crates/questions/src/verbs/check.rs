//! `check`: the rule checker.

use optiplay_core::Report;
use optiplay_core::erased::AnyLayout;

use crate::open::{OpenGame, Purpose};
use crate::records::Checked;
use crate::refusal::{Kind, Result};
use crate::request::{Given, Request};

impl OpenGame {
    /// With no position, it starts from the opening, or the first of a list, or else the example.
    pub fn check(&mut self, request: &Request<'_>) -> Result<Checked> {
        request.setup.refuse_choice_of_solver("check")?;
        let mut has_started = false;
        match (self.check_from(request, &mut has_started), self.types[0].about()) {
            (Err(refusal), Some(about))
                if refusal.kind == Kind::Input && !has_started && !request.has_position() =>
            {
                self.check_from(&request.at(Given::Typed(about.example())), &mut has_started)
            }
            (checked, _) => checked,
        }
    }

    fn check_from(&mut self, request: &Request<'_>, has_started: &mut bool) -> Result<Checked> {
        self.ask(request, Purpose { trusts_nothing: true, ..Purpose::default() }, |asking| {
            asking.game_type.audit(&mut || {
                let start = match asking.game.layout() {
                    AnyLayout::Numbered(_) if !request.has_position() => asking.game.at(&[0])?,
                    _ => asking.start()?.position,
                };
                let position = asking.game.show(start)?;
                *has_started = true;
                Ok(checked(position, &asking.game.check(start)?))
            })
        })
    }
}

fn checked(position: String, report: &Report) -> Checked {
    let mut checked = Checked::of(position);
    checked.exhaustive = report.is_exhaustive();
    checked.has_symmetry = report.has_symmetry();
    for &(law, positions) in report.held() {
        checked.add_held(&law.to_string(), positions);
    }
    if let Some(it) = report.violation() {
        checked.set_broken(&it.law().to_string(), it.position().into(), it.detail().into());
    }
    checked
}
