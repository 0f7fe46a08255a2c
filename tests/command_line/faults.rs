//! Limits, and a world that goes wrong.

use std::process::Stdio;

use crate::{command, file, run};

#[test]
fn work_that_cannot_fit_is_refused_or_stopped() {
    run("solve stone-game-iv 10^18+2").refused(3, "--memory");
    run("solve grundys-game 10^18").refused(3, "--memory");
    run("census dodgem:6 --memory 1G").refused(3, "needs at least");
    run("census connect-four --memory 2M").refused(3, "stopped after");
    run("solve connect-four:8x7 --time-limit 0.2").refused(3, "time limit");
}

#[test]
fn a_failed_command_leaves_the_old_file_whole() {
    let old = file("old");
    let path = old.path().display();
    run(&format!("table stone-game-iv --to 10^18 --format csv -o {path}")).refused(3, "memory");
    run(&format!("census connect-four --time-limit 0.2 --save {path}")).refused(3, "time limit");
    assert_eq!(std::fs::read_to_string(old.path()).unwrap(), "old");
}

#[test]
fn a_missing_file_is_named() {
    for arguments in [
        "solve nim --input no-such-file",
        "solve graph:no-such-file a",
        "solve nim 1 --load no-such-file",
        "solve nim 1 -o no-such-file/x",
    ] {
        run(arguments).refused(1, "no-such-file");
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    let mut child = command("table nim --to 10^7 --format csv")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    run("solve nim 1 -o /dev/full").refused(1, "No space");
    run("census nim 1 --save /dev/full").refused(1, "No space");
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    assert_eq!(command("solve nim 1").stdout(full).output().unwrap().status.code(), Some(1));
}

#[test]
#[cfg(unix)]
fn ctrl_c_ends_even_a_wait_for_input() {
    use std::io::Read;
    let mut child = command("play nim 3")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let _open_input = child.stdin.take();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
}
