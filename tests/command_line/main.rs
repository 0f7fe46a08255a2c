//! The program, as people and scripts use it.

mod explorer;
mod faults;
mod input;
mod matches;
#[cfg(unix)]
mod output;
mod own_games;
mod partisan;
mod patterns;
mod questions;
mod sentences;
mod strategies;
mod tables;
mod trees;
mod verbs;
mod work_folders;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::NamedTempFile;

struct Run {
    status: Option<i32>,
    out: String,
    err: String,
}

/// The arguments are split at spaces; `~` stands for a space inside one.
fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_optiplay"));
    command
        .args(arguments.split_whitespace().map(|argument| argument.replace('~', " ")))
        .env("COLUMNS", "80");
    command
}

fn run_with(arguments: &str, input: &[u8]) -> Run {
    let mut child = command(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The program need not read its input.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

fn run(arguments: &str) -> Run {
    run_with(arguments, b"")
}

impl Run {
    #[track_caller]
    fn text(self) -> String {
        assert_eq!((self.status, self.err.as_str()), (Some(0), ""));
        self.out
    }

    #[track_caller]
    fn json(self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    #[track_caller]
    fn refused(self, status: i32, words: &str) {
        assert_eq!((self.status, self.out.as_str()), (Some(status), ""), "{}", self.err);
        assert!(self.err.contains(words), "{words:?} is not in {:?}", self.err);
    }
}

fn file(content: impl AsRef<[u8]>) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(content.as_ref()).unwrap();
    file
}
