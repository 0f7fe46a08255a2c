//! Where answers go, and what is left when a command is stopped.

use std::fs::{self, File, Permissions};
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::{command, file, run};

const ANSWER: &str = "nim 1: the player to move wins (Grundy value 1).\n";

fn answer_to(path: &Path) -> String {
    format!("solve nim 1 --brief -o {}", path.display())
}

fn send(signal: &str, child: &Child) {
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
#[cfg(target_os = "linux")]
fn a_link_to_standard_output_is_written_through() {
    let folder = tempfile::tempdir().unwrap();
    let (link, log) = (folder.path().join("link"), folder.path().join("log"));
    symlink("/proc/self/fd/1", &link).unwrap();
    let stream = File::create(&log).unwrap();
    for arguments in [answer_to(&link), "solve nim 1 --brief".into(), answer_to(&link)] {
        assert!(
            command(&arguments).stdout(stream.try_clone().unwrap()).status().unwrap().success()
        );
    }
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(log).unwrap(), ANSWER.repeat(3));
}

#[test]
fn links_and_permissions_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let [dangling, target, hard] = ["dangling", "target", "hard"].map(|it| folder.path().join(it));
    symlink("target", &dangling).unwrap();
    run(&answer_to(&dangling)).text();
    assert!(dangling.is_symlink() && fs::read_to_string(&target).unwrap() == ANSWER);

    fs::set_permissions(&target, Permissions::from_mode(0o640)).unwrap();
    run(&answer_to(&dangling)).text();
    assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    fs::hard_link(&target, &hard).unwrap();
    fs::write(&target, "old".repeat(100)).unwrap();
    run(&answer_to(&hard)).text();
    assert_eq!(fs::read_to_string(&target).unwrap(), ANSWER);
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}

#[test]
fn a_read_only_file_is_refused() {
    let old = file("old");
    fs::set_permissions(old.path(), Permissions::from_mode(0o444)).unwrap();
    run(&answer_to(old.path())).refused(1, "read-only");
    run(&format!("census nim 1 --save {}", old.path().display())).refused(1, "read-only");
    assert_eq!(fs::read_to_string(old.path()).unwrap(), "old");
}

#[test]
fn the_answer_is_not_written_over_a_table() {
    let folder = tempfile::tempdir().unwrap();
    symlink("table", folder.path().join("link")).unwrap();
    let at = folder.path().display();
    for other in ["table", "./table", "link"] {
        run(&format!("census nim 3 --save {at}/table -o {at}/{other}")).refused(2, "--save");
    }
    symlink("/proc/self/fd/1", folder.path().join("pipe")).unwrap();
    run(&format!("census nim 3 --save {at}/pipe -o {at}/pipe")).refused(2, "--save");
    run(&format!("census nim 3 --save {at}/table -o {at}/counts")).text();
    run(&format!("solve nim 3 --load {at}/table -o {at}/link")).refused(2, "--load");
}

#[test]
fn a_signal_is_died_of_and_leaves_no_draft() {
    // A shell's background job ignores SIGINT, and so do its children, unless it has a handler.
    let always = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always).unwrap();
    for (name, number) in [("INT", 2), ("TERM", 15), ("KILL", 9)] {
        let folder = tempfile::tempdir().unwrap();
        let arguments = format!("solve nim --batch - -o {}/out", folder.path().display());
        let mut child =
            command(&arguments).stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        // More than a pipe holds, so this returns only once the batch is being read.
        let mut input = child.stdin.take().unwrap();
        input.write_all(&[b'\n'; 1 << 18]).unwrap();
        send(name, &child);
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}

/// The program, started by a shell that has first run `setup`.
fn after_shell(setup: &str, arguments: &str) -> Command {
    let mut shell = Command::new("sh");
    let script = format!("{setup}; exec \"$0\" {arguments}");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_optiplay")]);
    shell
}

#[test]
fn an_ignored_interrupt_stays_ignored() {
    let mut shell = after_shell("trap '' INT", "solve nim --batch - --brief");
    let mut child = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(&[b'\n'; 1 << 18]).unwrap();
    send("INT", &child);
    input.write_all(b"1\n").unwrap();
    drop(input);
    assert_eq!(child.wait_with_output().unwrap().stdout, ANSWER.as_bytes());
}

#[test]
fn a_limit_on_the_size_of_files_is_named() {
    let old = file("old");
    let arguments = format!("table nim --to 9999 -o {}", old.path().display());
    let output = after_shell("ulimit -f 1", &arguments).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("ulimit -f"));
    assert_eq!(fs::read_to_string(old.path()).unwrap(), "old");
}

#[test]
fn an_output_that_does_not_block_is_waited_for() {
    let (mut ours, theirs) = UnixStream::pair().unwrap();
    theirs.set_nonblocking(true).unwrap();
    let arguments = "table nim --to 100000 --format csv";
    let mut child = command(arguments).stdout(OwnedFd::from(theirs)).spawn().unwrap();
    let expected = run(arguments).text();
    let mut rows = String::new();
    ours.read_to_string(&mut rows).unwrap();
    assert!(child.wait().unwrap().success() && rows == expected);
}

#[test]
fn no_file_that_is_read_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let [input, link] = ["input", "link"].map(|name| folder.path().join(name));
    fs::write(&input, "1 2\n").unwrap();
    fs::hard_link(&input, &link).unwrap();
    let (input, link) = (input.display(), link.display());
    for arguments in [
        format!("solve nim --input {input} -o {input}"),
        format!("solve nim --batch {input} -o {link}"),
        format!("solve nim --cases {input} -o {input}"),
        format!("census graph:{input} 1 --save {link}"),
        format!("table subtraction:@{input} --to 3 -o {input}"),
    ] {
        run(&arguments).refused(2, "which this command reads");
    }
    let redirected = File::open(input.to_string()).unwrap();
    let output = command(&format!("solve nim --input - -o {link}")).stdin(redirected).output();
    assert_eq!(output.unwrap().status.code(), Some(2));
    assert_eq!(fs::read_to_string(input.to_string()).unwrap(), "1 2\n");
}

#[test]
fn a_target_that_cannot_be_written_is_found_before_the_work() {
    for flag in ["-o", "--save"] {
        run(&format!("census connect-four --memory 1M {flag} no-such/x")).refused(1, "no-such");
    }
}

#[test]
fn a_limit_leaves_no_half_line() {
    let mut command = command("table nim --to 10^12 --format csv --time-limit 0.2");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    // Nobody reads, so the pipe fills and the watchdog has to end the process.
    assert_eq!(child.wait().unwrap().code(), Some(3));
    let mut rows = String::new();
    child.stdout.take().unwrap().read_to_string(&mut rows).unwrap();
    assert!(rows.ends_with('\n') && rows.lines().all(|row| row.contains(',')));
}

#[test]
fn no_control_or_direction_character_reaches_the_terminal() {
    let graph = tempfile::Builder::new().prefix("\x1b[2J").tempfile().unwrap();
    fs::write(graph.path(), "a b\u{202e}c\n").unwrap();
    let game = format!("graph:{}", graph.path().display());
    for verb in [
        "solve",
        "solve --json",
        "table",
        "explain",
        "graph",
        "graph --format svg",
        "lesson",
        "play",
    ] {
        for node in ["a", "\u{202e}missing", "a --\x1b"] {
            let done = run(&format!("{verb} {game} {node}"));
            assert!(!(done.out + &done.err).contains(['\x1b', '\u{202e}']), "{verb} {node}");
        }
    }
    assert_eq!(run(&format!("solve {game} a --json")).json()["line"][0], "b\u{202e}c");
}
