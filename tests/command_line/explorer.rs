//! The explorer's server, and the data that its page gets. The page itself is tested in a browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use optiplay_explore::Serving;
use optiplay_questions::{Allowance, Catalogue, Hints, Setup};
use serde_json::{Value, json};

use crate::own_games::Coins;
use crate::{command, file, run, run_with};

struct Explorer {
    server: Option<Child>,
    address: String,
}

impl Explorer {
    fn start(arguments: &str) -> Self {
        let mut command = command(&format!("explore {arguments} --port 0 --no-open"));
        let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self::at(&url, Some(server))
    }

    fn at(url: &str, server: Option<Child>) -> Self {
        Self { server, address: url.trim_start_matches("http://").trim_end_matches('/').into() }
    }

    fn request_with(&self, line: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let length = body.len();
        let head = format!(
            "{line} HTTP/1.1\r\n{headers}\r\nContent-Length: {length}\r\nConnection: close"
        );
        stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn request(&self, line: &str, body: &str) -> (u16, String) {
        self.request_with(line, &format!("Host: {}", self.address), body)
    }

    fn submit(&self, game: &str, position: &str, query: Value) -> (u16, Value) {
        let setting = json!({"game": game, "position": position, "after": "", "misere": false});
        let question = json!({"setting": setting, "query": query}).to_string();
        let (status, reply) = self.request("POST /jobs", &question);
        (status, serde_json::from_str(&reply).unwrap())
    }

    fn ask(&self, game: &str, position: &str, want: &str, moves: &[&str]) -> Value {
        let query = match want {
            "line" => json!({"want": want, "moves": moves, "known": 0}),
            part => json!({"want": "part", "part": part, "moves": moves}),
        };
        let (mut status, mut reply) = self.submit(game, position, query);
        while status == 202 {
            std::thread::sleep(std::time::Duration::from_millis(20));
            let polled = self.request(&format!("GET /jobs/{}", text(&reply["job"])), "");
            (status, reply) = (polled.0, serde_json::from_str(&polled.1).unwrap());
        }
        reply
    }
}

impl Drop for Explorer {
    fn drop(&mut self) {
        if let Some(server) = &mut self.server {
            let _ = server.kill();
            let _ = server.wait();
        }
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is no text"))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Each built-in game that needs no file, and its example.
fn examples() -> Vec<(String, String)> {
    let listed = run("games --json").text();
    let examples = listed.lines().map(|line| {
        let game: Value = serde_json::from_str(line).unwrap();
        let example = text(&game["example"]).trim_start_matches("optiplay solve ");
        let (game, position) = example.split_once(' ').unwrap_or((example, ""));
        (game.to_owned(), position.to_owned())
    });
    examples.filter(|(game, _)| !game.ends_with("FILE")).collect()
}

#[test]
fn only_its_own_names_and_its_own_page_are_answered() {
    let explorer = Explorer::start("");
    let own = format!("Host: {}", explorer.address);
    for (headers, status) in [
        (own.clone(), 200),
        ("Host: LOCALHOST:1".into(), 200),
        ("Host: elsewhere.invalid".into(), 403),
        ("Host: localhost.elsewhere.invalid".into(), 403),
        ("Host: 192.0.2.1".into(), 403),
        (format!("{own}\r\nOrigin: http://elsewhere.invalid"), 403),
        (format!("{own}\r\nOrigin: null"), 403),
    ] {
        assert_eq!(explorer.request_with("GET /", &headers, "").0, status, "{headers}");
    }
    assert_eq!(explorer.request("GET /Cargo.toml", "").0, 404);
    assert_eq!(explorer.request("POST /jobs", "{").0, 422);
    let (status, why) = explorer.request("POST /jobs", &" ".repeat((1 << 20) + 1));
    assert!(status == 413 && why.contains("1 MB"), "{why}");
}

#[test]
fn a_page_can_name_no_file_but_that_of_the_command() {
    let (own, other, takes) = (file("a -> b\n"), file("secret -> b\n"), file("1 2\n"));
    let game = format!("graph:{}", own.path().display());
    let explorer = Explorer::start(&format!("{game} a"));
    assert_eq!(explorer.ask(&game, "b", "play", &[])["value"]["outcome"], "loss");
    let named = [
        format!("graph:{}", other.path().display()),
        format!("subtraction:@{}", takes.path().display()),
    ];
    for game in named.iter().map(String::as_str).chain(["graph:-", "graph:missing"]) {
        let reply = explorer.ask(game, "3", "play", &[]);
        assert!(text(&reply["error"]).contains("cannot name a file"), "{game}: {reply}");
    }
}

#[test]
fn a_bad_start_is_refused_as_by_any_verb() {
    run("explore nim three --no-open").refused(2, "three");
    run("explore nimm --no-open").refused(2, "did you mean nim");
    run("explore stone-game --misere --no-open").refused(2, "played for points");
    let explorer = Explorer::start("");
    let port = explorer.address.rsplit(':').next().unwrap();
    run(&format!("explore --port {port} --no-open")).refused(1, "cannot listen");
}

#[test]
fn a_position_from_a_file_is_the_start() {
    let piles = file("pile\n5\n9\n");
    let explorer =
        Explorer::start(&format!("stone-game --input {} --column pile", piles.path().display()));
    assert_eq!(explorer.ask("stone-game", "", "play", &[])["value"]["score"], "4");
}

#[test]
fn a_long_job_is_cancelled_and_holds_up_no_other() {
    let explorer = Explorer::start("--threads 1");
    let (status, reply) = explorer.submit(
        "connect-four:9x7",
        "",
        json!({"want": "part", "part": "play", "moves": []}),
    );
    assert_eq!(status, 202);
    assert_eq!(explorer.ask("nim", "1 2", "play", &[])["value"]["outcome"], "win");
    let job = format!("/jobs/{}", text(&reply["job"]));
    let statuses =
        ["GET", "DELETE", "GET"].map(|method| explorer.request(&format!("{method} {job}"), "").0);
    assert_eq!(statuses, [202, 200, 404]);
}

#[test]
fn every_game_has_a_picture_whose_cells_tell_its_moves_apart_and_values_as_solve_gives_them() {
    let explorer = Explorer::start("");
    for (game, position) in examples() {
        let (mut keys, mut node) = (Vec::new(), explorer.ask(&game, &position, "play", &[]));
        while !list(&node["moves"]).is_empty() && keys.len() < 4 {
            let (kind, moves) = (text(&node["picture"]["kind"]), list(&node["moves"]));
            for mv in moves.iter().filter(|_| kind != "race") {
                let mut alike = moves.iter().filter(|other| other["cells"] == mv["cells"]);
                assert!(!list(&mv["cells"]).is_empty(), "{game}: {mv}");
                assert!(alike.all(|other| other["value"] == mv["value"]), "{game}: {mv}");
            }
            let after =
                if keys.is_empty() { String::new() } else { format!("--after {}", keys.join(" ")) };
            let solved = run(&format!("solve {game} {position} {after} --json")).json();
            for (ours, theirs) in
                moves.iter().zip(list(&solved["moves"])).filter(|_| kind != "race")
            {
                assert_eq!(
                    (&ours["name"], &ours["value"]["outcome"]),
                    (&theirs["move"], &theirs["outcome"])
                );
            }
            keys.push(text(&moves[moves.len() / 2]["name"]).to_owned());
            node = explorer.ask(
                &game,
                &position,
                "play",
                &keys.iter().map(String::as_str).collect::<Vec<_>>(),
            );
        }
        assert!(!keys.is_empty(), "{game}: {node}");
    }
}

#[test]
fn a_table_quotes_no_cell_that_is_still_empty() {
    let explorer = Explorer::start("");
    for (game, position) in examples() {
        let table = explorer.ask(&game, &position, "table", &[])["table"].take();
        let steps = list(&table["steps"]);
        assert!(steps.len() > 3, "{game} has a table of {} cells", steps.len());
        for (at, step) in steps.iter().enumerate() {
            assert!(list(&step["reads"]).iter().all(|read| read.as_u64().unwrap() < at as u64));
            for later in &steps[at + 1..] {
                let quoted = format!("leaves {},", text(&later["view"]["name"]));
                assert!(!step["reasons"].to_string().contains(&quoted), "{game}: {step}");
            }
        }
    }
}

#[test]
fn the_heading_gives_this_very_games_rules() {
    let explorer = Explorer::start("");
    for (game, title, rules) in [
        ("octal:0.77", "Kayles", "take 1 or 2 from one heap, and you may split the heap."),
        (
            "octal:4.03",
            "Octal game 4.03",
            "split a heap in two, taking nothing; or take 2 from one heap, without",
        ),
        ("subtraction:1..10,15", "Subtraction game", "Take 1 to 10 or 15 of"),
    ] {
        let heading = &explorer.ask(game, "5", "line", &[])["heading"];
        assert!(heading["title"] == title && text(&heading["rules"]).contains(rules), "{heading}");
    }
}

#[test]
fn a_lesson_says_when_it_holds_only_part_of_the_game() {
    assert!(run("lesson tic-tac-toe").text().contains("\"isWhole\":true"));
    let cut = run("lesson nim 300");
    assert!(
        cut.out.contains("\"isWhole\":false") && cut.err.contains("`optiplay explore`"),
        "{}",
        cut.err
    );
}

#[test]
fn a_cut_graph_marks_only_the_best_line_from_the_start() {
    let dot = run("graph stone-game-iv 50").text();
    let mut at = "n0";
    let mut best: Vec<_> =
        dot.lines().filter(|line| line.contains("->") && line.contains("penwidth")).collect();
    assert!(!best.is_empty(), "{dot}");
    while let Some(edge) = best.iter().position(|edge| edge.trim().starts_with(&format!("{at} "))) {
        at = best.remove(edge).split_whitespace().nth(2).unwrap();
    }
    assert_eq!(best, [""; 0]);
}

#[test]
fn a_hint_in_play_gives_the_final_result() {
    let played = run_with("play stone-game 5 100 1 3", b"hint\nleft\nhint\n").text();
    assert!(played.contains("Hint: right is best. It wins by 97."), "{played}");
    assert!(
        played.contains("Hint: every move loses. right is as good as any: it loses by 93."),
        "{played}"
    );
    let later = run_with("play stone-game 5 100 1 3 --after left left", b"hint\n").text();
    assert!(later.contains("You have 5, I have 100.") && later.contains("loses by 93"), "{later}");
}

#[test]
fn in_play_kalahs_sides_stay_where_they_are() {
    let played = run_with("play kalah:2,1", b"0\n1\n").text();
    assert!(played.contains("me  ←  2  1\nyou    0  0 →"), "{played}");
}

#[test]
#[cfg(target_os = "linux")]
fn one_question_after_another_keeps_to_the_budget() {
    let explorer = Explorer::start("--memory 50M");
    let moves = ["1"; 2000];
    assert!(text(&explorer.ask("nim", "100000", "line", &moves)["error"]).contains("memory"));
    for played in [2000, 2000, 1000, 500] {
        assert!(explorer.ask("nim", "100000", "why", &moves[..played]).is_array());
    }
    let status =
        std::fs::read_to_string(format!("/proc/{}/status", explorer.server.as_ref().unwrap().id()))
            .unwrap();
    let kilobytes = |field: &str| -> u64 {
        let value = status.lines().find_map(|line| line.strip_prefix(field)).unwrap();
        value.trim_end_matches("kB").trim().parse().unwrap()
    };
    // The bound that the docs give, less the 10 MB that a release build's code takes. How much of
    // this build's code is in memory varies from run to run.
    let peak = kilobytes("VmHWM:") - kilobytes("RssFile:");
    assert!(peak < (50 * 5 / 4 + 10) << 10, "{peak} kB");
}

#[test]
fn no_exercise_is_about_a_position_whose_value_an_earlier_one_has_shown() {
    let explorer = Explorer::start("");
    for (game, position) in examples() {
        let table = explorer.ask(&game, &position, "table", &[])["table"].take();
        let exercises = explorer.ask(&game, &position, "exercises", &[]);
        let mut shown = Vec::<&Value>::new();
        assert!(!list(&exercises).is_empty(), "{game}");
        for exercise in list(&exercises) {
            let cell = exercise["step"].as_u64().map(|step| &table["steps"][step as usize]);
            let views = [&cell.unwrap_or(exercise)["view"], &exercise["node"]];
            let name = views.map(|it| &it["name"]).into_iter().find(|it| it.is_string()).unwrap();
            assert!(!shown.contains(&name), "{game}: {name}");
            let reads = cell.into_iter().flat_map(|cell| list(&cell["reads"]));
            let reads = reads.map(|it| &table["steps"][it.as_u64().unwrap() as usize]["view"]);
            let cases = list(&exercise["reasons"]).iter().flat_map(|it| list(&it["cases"]));
            shown.extend(reads.chain(cases.map(|case| &case[1])).map(|view| &view["name"]));
            shown.push(name);
        }
    }
}

#[test]
fn the_course_stands_alone_and_each_chapter_changes_one_piece_of_the_recurrence() {
    let page = run("course").text();
    let data = page.split_once("id=\"data\">").unwrap().1.split_once("</script>").unwrap().0;
    let course = &serde_json::from_str::<Value>(data).unwrap()["course"];
    assert_eq!(list(&course["chapters"]).len(), 9);
    for chapter in list(&course["chapters"]) {
        let change = &chapter["change"];
        for old in list(&change["also"]).iter().map(|it| &it[0]).chain([&change["old"]]) {
            assert_eq!(text(&course["recurrence"]).matches(text(old)).count(), 1, "{old}");
        }
        let steps = list(&chapter["steps"]);
        assert!(steps[0]["parts"][0] == "play" && steps[0]["lesson"]["isWhole"] == true);
        assert!(
            list(&steps[steps.len() - 1]["lesson"]["parts"]["exercises"]).len() >= 4,
            "{change}"
        );
    }
    assert!(!page.contains("=\"http"));
    assert_eq!(Explorer::start("").request("GET /course", "").0, 200);
}

#[test]
fn a_lesson_by_grundy_values_needs_a_game_that_has_them() {
    assert!(run("lesson nim 2 3 --values grundy").text().contains("\"recurrence\":\"mex\""));
    run("lesson stone-game 1 2 --values grundy").refused(2, "no Grundy values");
    run("lesson nim 2 --values both").refused(2, "outcomes or grundy");
}

#[test]
fn a_panic_in_the_rules_ends_one_request_and_not_the_explorer() {
    let catalogue = Catalogue::default().game::<Coins>();
    let served = optiplay_explore::Explorer::start(Serving {
        game: catalogue.find("coins:1000").unwrap(),
        catalogue,
        opens_on_course: false,
        position: "3".into(),
        file: None,
        after: Vec::new(),
        hints: Hints::default(),
        setup: Setup::new(Allowance::new(None, None, None)),
        has_budget: false,
        host: "127.0.0.1".into(),
        port: Some(0),
        hide_answers: false,
    });
    let served = served.unwrap();
    let explorer = Explorer::at(served.url(), None);
    let reply = explorer.ask("coins:0", "3", "play", &[]);
    assert!(text(&reply["error"]).contains("panicked: no period"), "{reply}");
    assert_eq!(explorer.ask("coins:1000", "3", "play", &[])["value"]["outcome"], "loss");
}
