//! A proof, with a picture of each position that it names.

use itertools::Itertools;
use optiplay_core::{Outcome, Result};
use serde::Serialize;

use super::COPIES;
use super::node::View;
use crate::Tutor;
use crate::explain::Paragraph;
use crate::nim_sum::NimSum;
use crate::subject::{Json, Subject};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Argument {
    view: Option<View>,
    opening: String,
    cases: Vec<(String, Option<View>)>,
    further: Vec<View>,
    closing: String,
    nim_sum: Option<NimSum>,
    is_trace: bool,
}

impl Argument {
    pub(super) fn of(subject: &Subject<'_>, paragraph: Paragraph) -> Result<Self> {
        let Paragraph { about, opening, cases, cases_about, further, closing, nim_sum, is_trace } =
            paragraph;
        let view = |at| View::of(subject, at);
        let views: Vec<_> = cases_about.into_iter().map(view).try_collect()?;
        let views = views.into_iter().map(Some).pad_using(cases.len(), |_| None);
        let cases = cases.into_iter().zip(views).collect();
        let further = further.into_iter().map(view).try_collect()?;
        let view = about.map(view).transpose()?;
        Ok(Self { view, opening, cases, further, closing, nim_sum, is_trace })
    }
}

impl Tutor<'_> {
    /// One winning move says little until the position that it leaves is proved lost.
    pub(super) fn convincing_depth(&mut self) -> Result<usize> {
        let verdict = self.subject.game.verdict(self.start)?;
        let is_plain = verdict.score().is_none() && verdict.expectation().is_none();
        Ok(if is_plain && verdict.outcome() == Outcome::Win { 2 } else { 1 })
    }

    pub(super) fn why(&mut self, most_levels: usize) -> Result<Json> {
        let depth = self.convincing_depth()?.min(most_levels);
        let proof = self.proof(depth)?;
        let arguments = proof.into_iter().map(|paragraph| Argument::of(&self.subject, paragraph));
        self.subject.json(&arguments.collect::<Result<Vec<_>>>()?, COPIES)
    }
}
