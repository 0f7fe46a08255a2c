//! The files that a question will write, none of which may be one that it reads.

use std::path::{Path, PathBuf};

use optiplay_store::WorkFolder;
use optiplay_store::files::is_same_file;

use crate::refusal::{Refusal, Result, Term};
use crate::request::Setup;
use crate::verbs::census::CensusRequest;

pub struct Targets {
    /// Each with its option.
    files: Vec<(&'static str, PathBuf)>,
}

impl Targets {
    pub fn none() -> &'static Self {
        static NONE: Targets = Targets { files: Vec::new() };
        &NONE
    }

    /// `output` is the file that the door writes the answer to. Refuses at once where the options
    /// clash among themselves.
    pub fn new(output: Option<&Path>, setup: &Setup, census: &CensusRequest<'_>) -> Result<Self> {
        for (option, table) in [("save", census.save), ("load", setup.load.as_deref())] {
            if let Some(table) = table.filter(|&table| is_same_file(output, Some(table))) {
                let cause = format!("the answer would be written to {}", table.display());
                let refusal = Refusal::input(cause).advise(", the table of ");
                return Err(refusal
                    .naming(Term::Option(option))
                    .advise("; send it to another file"));
            }
        }
        let files = [("output", output), ("save", census.save)].into_iter();
        let files = files.filter_map(|(option, path)| Some((option, path?.into())));
        let targets = Self { files: files.collect() };
        if let Some(folder) = census.workdir {
            targets.spare_work_folder(folder)?;
        }
        Ok(targets)
    }

    /// The same, and the file that a strategy is written to.
    pub fn with_strategy(mut self, path: &Path, setup: &Setup) -> Result<Self> {
        let is_lost = |target: &Path| is_same_file(Some(target), Some(path));
        self.refuse(&is_lost, "which the strategy is written to")?;
        self.files.push(("strategy", path.into()));
        setup.load.iter().try_for_each(|table| self.spare(table))?;
        Ok(self)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// Call it before a file is read. `-` is standard input.
    pub(crate) fn spare(&self, read: &Path) -> Result<()> {
        let read = Some(read).filter(|&read| read != Path::new("-"));
        // A terminal may well be both read and written.
        let is_lost = |target: &Path| target.is_file() && is_same_file(Some(target), read);
        self.refuse(&is_lost, "which this command reads")
    }

    /// Call it again once the folder is there, as links into it can be followed only then.
    pub(crate) fn spare_work_folder(&self, folder: &Path) -> Result<()> {
        self.refuse(&|target| WorkFolder::owns(folder, target), "which is the work folder's own")
    }

    fn refuse(&self, is_lost: &dyn Fn(&Path) -> bool, what: &str) -> Result<()> {
        let Some((option, target)) = self.files.iter().find(|(_, target)| is_lost(target)) else {
            return Ok(());
        };
        let refusal = Refusal::input(format!("this would replace {}, {what}", target.display()));
        Err(refusal.advise("; give ").naming(Term::Option(option)).advise(" another file"))
    }
}
