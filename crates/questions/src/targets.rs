//! The files that a command will write, none of which may be one that it reads.

use std::path::{Path, PathBuf};

use optiplay_store::WorkFolder;
use optiplay_store::files::is_same_file;

use crate::args::GameVerb;
use crate::failure::{Failure, Result};

#[derive(Default)]
pub(crate) struct Targets {
    /// Each with its flag.
    files: Vec<(&'static str, PathBuf)>,
}

impl Targets {
    /// Refuses at once where the flags clash among themselves.
    pub(crate) fn of(verb: &GameVerb) -> Result<Self> {
        let output = verb.common().output_file();
        let save = verb.census_flags().and_then(|flags| flags.save.as_deref());
        for (flag, table) in [("--save", save), ("--load", verb.common().load.as_deref())] {
            if let Some(table) = table.filter(|&table| is_same_file(output, Some(table))) {
                return Err(Failure::input(format!(
                    "the answer would be written to {}, the table of {flag}; send it to another file",
                    table.display()
                )));
            }
        }
        let files = [("-o", output), ("--save", save)].into_iter();
        let files = files.filter_map(|(flag, path)| Some((flag, path?.into())));
        let targets = Self { files: files.collect() };
        if let Some(folder) = verb.census_flags().and_then(|flags| flags.workdir.as_deref()) {
            targets.spare_work_folder(folder)?;
        }
        Ok(targets)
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
        match self.files.iter().find(|(_, target)| is_lost(target)) {
            Some((flag, target)) => Err(Failure::input(format!(
                "{flag} would replace {}, {what}; name another file",
                target.display()
            ))),
            None => Ok(()),
        }
    }
}
