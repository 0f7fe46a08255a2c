//! A textbook's tree, and arenas whose nodes have owners.

use crate::{Run, file, run};

/// Figure 5.2 of Russell and Norvig, *Artificial Intelligence: A Modern Approach*, third edition.
const TREE: &str = "tree [[3,12,8],[2,4,6],[14,5,2]]";

fn on_graph(verb: &str, content: &str, rest: &str) -> Run {
    let graph = file(content);
    run(&format!("{verb} graph:{} {rest}", graph.path().display()))
}

#[test]
fn an_answer_is_the_movers_and_an_explanation_maxs() {
    assert_eq!(run(&format!("solve {TREE} --json")).json()["value"], 3);
    assert_eq!(run(&format!("solve {TREE} --after 1 --json")).json()["value"], -3);
    let explained = run(&format!("explain {TREE} --after 1")).text();
    assert!(explained.contains("MIN is to move, and the value is 3."), "{explained}");
    assert!(explained.contains("from MAX's side") && !explained.contains("alpha"));
}

/// The book's figure 5.5 cuts the leaves 4 and 6, and no others.
#[test]
fn alpha_beta_cuts_what_the_book_cuts() {
    let told = run(&format!("explain {TREE} --solver alpha-beta")).text();
    assert_eq!(told.matches("cut:").count(), 1, "{told}");
    assert!(told.contains("[2, 4, 6] is worth at most 2.") && told.contains("2] is worth 2."));
    assert!(told.contains("4 and 6 are cut") && told.contains("11 of 13"), "{told}");
    let dot = run(&format!("graph {TREE} --solver alpha-beta")).text();
    let grey: Vec<_> =
        dot.lines().filter(|it| it.contains("pruned") && !it.contains("->")).collect();
    assert!(
        matches!(grey[..], [four, six] if four.contains("\"4\"") && six.contains("\"6\"")),
        "{dot}"
    );
    let svg = run(&format!("graph {TREE} --solver alpha-beta --format svg")).text();
    assert_eq!(svg.matches("class=\"pruned\"").count(), 4);
    assert!(!run(&format!("graph {TREE}")).text().contains("pruned"));
}

#[test]
fn a_tree_too_large_to_tell_says_so() {
    let wide = format!("explain tree {:?} --solver alpha-beta", vec![7; 1001]);
    assert!(run(&wide).text().contains("up to 1000 nodes"));
}

#[test]
fn an_owner_may_move_twice() {
    let arena = "digraph { a, b [player=0]; c [player=1]; a -> b -> c }";
    assert_eq!(on_graph("solve", arena, "a --json").json()["outcome"], "win");
    assert!(on_graph("explain", arena, "c").text().contains("MIN, who is to move, loses"));
    on_graph("solve", arena, "a b").refused(2, "several tokens");
}

#[test]
fn a_player_is_never_guessed() {
    for (content, words) in [
        ("a b\na c\nb c\nc = 5\n", "both come to move at node \"c\"; add player"),
        ("a b\nb a\nb c\nc = 5\n", "nothing says who moves"),
        ("a b\nb c\nc d\na = max\nb = min\n", "nothing says who moves at node \"c\""),
        ("a b\na c\nb = 5\n", "node \"c\" has no move and no value"),
        ("a b\na c\nb = 5\nc = won\n", "one or the other"),
        ("a b 1\nb = won\n", "one or the other"),
        ("a b\nb = -2^63\n", "64 bits"),
        ("digraph { a [player=0]; b [player=1]; a -> b [again=true] }", "players differ"),
    ] {
        on_graph("solve", content, "a").refused(2, words);
    }
}

#[test]
fn a_table_answers_only_for_its_own_values_and_owners() {
    let table = file("");
    let (tree, table) = ("a b\na c\nb = 5\nc = 2\n", table.path().display());
    on_graph("census", tree, &format!("a --save {table}")).text();
    assert_eq!(on_graph("solve", tree, &format!("a --json --load {table}")).json()["value"], 5);
    for other in [tree.replace('5', "6"), format!("{tree}a = min\n")] {
        assert_eq!(on_graph("solve", &other, &format!("a --load {table}")).status, Some(2));
    }
}
