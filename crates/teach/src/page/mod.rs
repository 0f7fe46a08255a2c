//! The page of lessons, of the course and of the explorer. No part of the stable API.
//!
//! Its source is the rest of this folder. A browser runs those files as they are, so they are only
//! joined here, and building needs no tool but Rust.

use itertools::Itertools;
use optiplay_core::escape_markup;
use serde::Serialize;

pub use crate::lesson::query::Query;

const STYLES: [&str; 6] = [
    include_str!("page.css"),
    include_str!("picture.css"),
    include_str!("play.css"),
    include_str!("study.css"),
    include_str!("course.css"),
    include_str!("print.css"),
];

/// Each after those that it imports. They share one scope, so their names must differ.
const MODULES: [&str; 33] = [
    include_str!("dom.js"),
    include_str!("notice.js"),
    include_str!("game.js"),
    include_str!("words.js"),
    include_str!("terms.js"),
    include_str!("picture.js"),
    include_str!("board.js"),
    include_str!("chart.js"),
    include_str!("commentary.js"),
    include_str!("dice.js"),
    include_str!("trace.js"),
    include_str!("play.js"),
    include_str!("why.js"),
    include_str!("quiz.js"),
    include_str!("cells.js"),
    include_str!("table.js"),
    include_str!("graph_layout.js"),
    include_str!("graph.js"),
    include_str!("value.js"),
    include_str!("pattern.js"),
    include_str!("matches.js"),
    include_str!("exercises.js"),
    include_str!("worksheet.js"),
    include_str!("studies.js"),
    include_str!("tabs.js"),
    include_str!("lesson.js"),
    include_str!("progress.js"),
    include_str!("course.js"),
    include_str!("server.js"),
    include_str!("address.js"),
    include_str!("form.js"),
    include_str!("explorer.js"),
    include_str!("main.js"),
];

/// The explorer's page. `explorer` is what `types.js` calls so.
pub fn explorer(explorer: &serde_json::Value, hidden_answers: bool) -> String {
    html("Explorer", "", "explorer", explorer, hidden_answers)
}

/// `without_script` is markup, and `data` is what `types.js` calls by the name `kind`.
pub(crate) fn html(
    title: &str,
    without_script: &str,
    kind: &str,
    data: impl Serialize,
    hidden_answers: bool,
) -> String {
    let json = serde_json::to_string(&data).expect("the page's data has plain keys");
    drop(data);
    let field = |name| match name {
        "title" => escape_markup(title),
        "noscript" => without_script.into(),
        "style" => STYLES.join("\n"),
        // No `<` is left that could end the element.
        "data" => {
            let json = json.replace('<', "\\u003c");
            format!(r#"{{"hiddenAnswers":{hidden_answers},"{kind}":{json}}}"#)
        }
        _ => MODULES
            .iter()
            .flat_map(|it| it.lines())
            .filter(|it| !it.starts_with("import "))
            .join("\n"),
    };
    // One pass, so that a field's own text is never taken for a field.
    let pieces = include_str!("page.html").split('@').enumerate();
    pieces.map(|(at, piece)| if at % 2 == 0 { piece.into() } else { field(piece) }).collect()
}
