//! Running the test of one law over the sample, and keeping the report.

use crate::check::report::{Law, Report, Violation};
use crate::limits::{Error, Options, Result};
use crate::view::{Position, Rules};

/// What is wrong at a position, if anything is.
pub(super) type Complaint = Result<Option<String>>;

/// What a test looks at: the rules, perhaps with more.
pub(super) trait Witness {
    fn rules(&mut self) -> &mut dyn Rules;
}

impl Witness for dyn Rules + '_ {
    fn rules(&mut self) -> &mut dyn Rules {
        self
    }
}

pub(super) struct Audit<'a> {
    pub(super) report: &'a mut Report,
    pub(super) options: &'a Options,
}

impl Audit<'_> {
    /// Later laws build on earlier ones, so nothing is tested once one is broken.
    pub(super) fn is_over(&self) -> bool {
        self.report.violation.is_some()
    }

    /// Tests a law at each position in turn. The positions that a test meets are then forgotten.
    pub(super) fn run<W: Witness + ?Sized>(
        &mut self,
        law: Law,
        witness: &mut W,
        positions: &[Position],
        test: &mut dyn FnMut(&mut W, Position) -> Complaint,
    ) -> Result<()> {
        let count = witness.rules().count();
        self.run_keeping_positions(law, witness, positions, &mut |witness, at| {
            let complaint = test(witness, at);
            witness.rules().truncate(count);
            complaint
        })
    }

    pub(super) fn run_keeping_positions<W: Witness + ?Sized>(
        &mut self,
        law: Law,
        witness: &mut W,
        positions: &[Position],
        test: &mut dyn FnMut(&mut W, Position) -> Complaint,
    ) -> Result<()> {
        if self.is_over() {
            return Ok(());
        }
        for &at in positions {
            self.options.check_limits()?;
            match test(witness, at) {
                Ok(None) => {}
                Ok(Some(detail)) | Err(Error::BrokenLaw(detail)) => {
                    let position = witness.rules().show(at);
                    self.report.violation = Some(Violation { law, position, detail });
                    self.report.held.retain(|&(held, _)| held != law);
                    return Ok(());
                }
                Err(error) => return Err(error),
            }
        }
        if self.report.held.iter().all(|&(held, _)| held != law) {
            self.report.held.push((law, positions.len()));
        }
        Ok(())
    }
}
