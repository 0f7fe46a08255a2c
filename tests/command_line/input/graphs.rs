//! Graphs as people, Graphviz, networkx and pandas write them.

use crate::{Run, file, run};

fn graph_file(content: &str, flags: &str) -> Run {
    let graph = file(content);
    run(&format!("table graph:{} --format csv {flags}", graph.path().display()))
}

/// Asserts that a file gives, with no word of doubt, the values of a plain edge list.
#[track_caller]
fn reads_as(content: &str, flags: &str, plain: &str) {
    let sorted =
        |run: Run| itertools::sorted(run.text().lines().map(String::from)).collect::<Vec<_>>();
    let wanted = sorted(graph_file(plain, "--skip-lines 0 --uncounted --exact-names"));
    assert_eq!(sorted(graph_file(content, flags)), wanted, "{content}");
}

#[test]
fn graphs_in_every_format() {
    let wanted = "position,outcome,remoteness\na,draw,\nb,draw,\nc,draw,\n";
    for content in [
        "a b\na c\nb c\nc = drawn\n",
        "from,to,Remarks\na,b,checked\na,c,\nb,c,fine\nc = drawn",
        "My game\r\n\r\nTo;From\r\nb;a\r\n\"c\";\"a\"\r\nc;b\r\nc = tie",
        "a -> b\na->c;\n// note\nb → c\nc = draw",
        "from,to,outcome\na,b,\na,c,\nb,c,\nc,,drawn\n",
        "/* x */ strict digraph \"g\" { rankdir=LR; a -> {b c} [color=red]; subgraph { b:n -> \"c\" } c [outcome=drawn] }",
        r#"{"a": ["b", {"to": "c"}], "b": ["c"], "c": "drawn"}"#,
    ] {
        assert_eq!(graph_file(content, "").text(), wanted, "{content}");
    }
    for content in [
        "a b 5\nb c -2\n",
        "digraph { edge [gain=5]; a -> b; b -> c [gain=-2] }",
        r#"{"a": [{"to": "b", "gain": 5}], "b": [{"to": "c", "gain": -2}]}"#,
    ] {
        assert!(graph_file(content, "").text().contains("a,win,7"), "{content}");
    }
}

#[test]
fn doubtful_graphs_are_refused() {
    let nested = format!("digraph {}", "{".repeat(5000));
    for (content, words) in [
        ("a b 1\nb a 1\n", "cycle"),
        ("a b 1\nb c\n", "have none"),
        ("from,to,gain\na,b,\n", "empty"),
        ("from,to,weight\na,b,1\n", "call it gain"),
        ("a,\n", "two nodes"),
        ("from,to,payoff\na,b,-5\n", "call it gain"),
        ("digraph { b [outcom=won] }", "to mark an end"),
        ("digraph { a -> b [outcome=won] }", "on a node"),
        ("x y\nstate next\nc d\n", "--skip-lines"),
        ("a b\nb, c\n", "unlikely name"),
        ("1 - 2\n", "unlikely name"),
        ("My graph\na,b\n", "--skip-lines"),
        ("u v\n1 2\n2 3\n", "--skip-lines"),
        ("3 2\n1 2\n2 3\n", "--counted"),
        ("graph { a -- b }", "digraph"),
        ("digraph { a -> b [gian=1] }", "call it gain"),
        ("digraph { a -> b", "expected }"),
        (&nested, "nest"),
        (r#"{"a": ["b"], "a": []}"#, "two lists"),
        ("[[1], [5]]", "no node"),
        ("a b 1\nb = won\n", "one or the other"),
    ] {
        graph_file(content, "").refused(2, words);
    }
}

#[test]
fn no_word_for_an_outcome_passes_for_a_remark() {
    for word in ["won", "lose", "Tie"] {
        for (content, cause) in [
            (format!("from,to,state\na,b,{word}\n"), "no meaning"),
            (format!("digraph {{ a -> b; b [{word}=true] }}"), "outcome=won"),
        ] {
            let graph = file(content);
            run(&format!("solve graph:{} a", graph.path().display())).refused(2, cause);
        }
    }
}

#[test]
fn what_networkx_and_pandas_write() {
    let node_link = |edges: &str| {
        format!(
            r#"{{"directed": true, "graph": {{}}, "nodes": [{{"id": 0}}, {{"id": 1}}, {{"id": 2, "outcome": "won"}}],
            "{edges}": [{{"source": 0, "target": 1, "key": 0}}, {{"source": 1, "target": 2}}]}}"#
        )
    };
    for edges in ["edges", "links"] {
        reads_as(&node_link(edges), "", "0 1\n1 2\n2 = won");
    }
    graph_file(&node_link("edges").replace("true", "false"), "").refused(2, "direction");
    reads_as("0 1 {}\n1 2 {}\n", "", "0 1\n1 2");
    reads_as("a b {'label': \"it's, so\", 'gain': 2}\nb c {'gain': -1}\n", "", "a b 2\nb c -1");
    reads_as(",source,target\n0,a,b\n1,b,c\n", "", "a b\nb c");
    reads_as("from,to,label\ns,a,go\na,b,3->2\nb,c,\"x;\ny\"\n", "", "s a\na b\nb c");
    for other in [
        "#make.py\n# GMT\n# \n0 1 2\n1 2\n2\n",
        "0 2\n1 {}\n2 {}\n",
        r#"{"directed": true, "nodes": [{"id": 0}], "adjacency": [[]]}"#,
        r#"{"0": {"1": {}}, "1": {}}"#,
        ",a,b\na,0.0,1.0\nb,0.0,0.0\n",
    ] {
        graph_file(other, "").refused(2, "line ");
    }
}

#[test]
fn dot_is_read_as_graphviz_reads_it() {
    for (dot, plain) in [
        ("subgraph s {b c} a -> subgraph s {}", "a b\na c"),
        ("subgraph s {edge [gain=1]} edge [gain=2] subgraph s {a -> b} b -> c", "a b 1\nb c 2"),
        ("subgraph s {} edge [gain=3] subgraph s {a -> b}", "a b 3"),
        (r#"a -> "x" + "y"; xy -> z"#, "a xy\nxy z"),
        ("a; node [outcome=won]; c [outcome=lost]; a -> c", "a c"),
        (r#"node [outcome=won] a [outcome=""] a -> b [gain=""]"#, "a b\nb = won"),
        ("♞ -> é", "♞ é"),
        ("a -> b [key=k, gain=5] a -> b [key=k, gain=1]", "a b 1"),
        ("a -> b [key=k, gain=5] a -> b [key=l, gain=1]", "a b 5"),
    ] {
        reads_as(&format!("digraph {{ {dot} }}"), "", plain);
    }
    reads_as(
        "strict digraph { a -> b [gain=5] a -> b [gain=1] edge [gain=9] a -> b }",
        "",
        "a b 1",
    );
    for dot in ["a-b -> c", "1a -> b", "a → b", "{a b} [outcome=won]"] {
        graph_file(&format!("digraph {{ {dot} }}"), "").refused(2, "line 1");
    }
}

#[test]
fn a_warning_names_flags_that_settle_it() {
    for (content, flags, plain) in [
        ("4 3\n1 4\n2 1\n2 4\n", "--uncounted", "4 3\n1 4\n2 1\n2 4"),
        ("4 3\n1 4\n2 1\n2 4\n", "--counted", "1 4\n2 1\n2 4\n3 = lost"),
        ("3 2\n2 1\n1 0\n", "--uncounted", "3 2\n2 1\n1 0"),
        ("von,nach\na,b\n", "--skip-lines 1", "a b"),
        ("Game 7\nto,from\nb,a\n", "--skip-lines 1", "a b"),
        ("a b\n# b c\n", "--comments", "a b"),
        ("a b\n// b = won\n", "--comments", "a b"),
        ("0,5,6\n1,6,7\n", "--index", "5 6\n6 7"),
        ("[[0,1],[1,2],[0,2]]", "--pairs", "0 1\n1 2\n0 2"),
        ("[[0,1],[1,2],[0,2]]", "--adjacency", "0 0\n0 1\n1 1\n1 2\n2 0\n2 2"),
        (r#"{"a": ["b "], "b": ["c"]}"#, "--merge-names", "a b\nb c"),
        ("a,\"b \"\nb,c\n", "--merge-names", "a b\nb c"),
        ("a é\ne\u{301} c\na c\n", "--merge-names", "a é\né c\na c"),
        ("digraph { a -> é; e\u{301} -> c }", "--exact-names", "a é\ne\u{301} c"),
        ("digraph { a -> b [weight=-5] }", "--gain gain", "a b"),
    ] {
        graph_file(content, "").warned(flags);
        reads_as(content, flags, plain);
    }
    reads_as("digraph { a -> b [weight=-5] }", "--gain weight", "a b -5");
}

#[test]
fn a_refusal_names_flags_that_settle_it() {
    for (content, flags, plain) in [
        ("from,to\n1,2.0\n2,3.0\n", "--merge-names", "1 2\n2 3"),
        ("from,to,weight\na,b,4\n", "--gain gain", "a b"),
        ("a b {'weight': 4}\n", "--gain gain", "a b"),
        (",u,v\n0,1,2\n1,2,3\n", "--index --skip-lines 1", "1 2\n2 3"),
        ("0,a,b\n1,b,c\n", "--index", "a b\nb c"),
        ("3 2\n1 2 5\n2 3 1\n", "--counted", "1 2 5\n2 3 1"),
        ("My graph\na,b\n", "--skip-lines 1", "a b"),
        ("Moves from here to there\nto,from\nb,a\n", "--skip-lines 1", "a b"),
        (r#"[["a", "b"], ["b", "c"]]"#, "--pairs", "a b\nb c"),
        ("[[0,1,1],[0,0,1],[0,0,0]]", "--adjacency", "0 0\n0 1\n1 0\n1 1\n2 0"),
    ] {
        graph_file(content, "").refused(2, flags);
        reads_as(content, flags, plain);
    }
}

#[test]
fn counts_are_checked_and_add_the_nodes_with_no_edge() {
    reads_as("3 1\n0 1\n", "--counted", "0 1\n2 = lost");
    reads_as("3 1\n1 3\n", "--counted", "1 3\n2 = lost");
    graph_file("3 1\n1 2\n", "--counted").warned("--first-node");
    reads_as("3 1\n1 2\n", "--counted --first-node 0", "1 2\n0 = lost");
    for (content, words) in [
        ("3 5\n1 2\n2 3\n", "but 2 follow"),
        ("3 2\n1 2\n2 7\n", "no node 7"),
        ("3 2\n0 1\n1 3\n", "no node 3"),
        ("3 1\na b\n", "2 are named"),
        ("a b\nb c\n", "does not count"),
    ] {
        graph_file(content, "--counted").refused(2, words);
    }
    graph_file("1000000000000 1\n0 1\n", "--counted --memory 1M").refused(3, "memory");
}

#[test]
fn arrows_and_blanks_mix_with_the_separator() {
    for content in
        ["a b\nb -> c\n", "a -> b\nb c\n", "a,b\nb -> c\n", "a -> b\nb,c\n", "a b\nb\tc\n"]
    {
        reads_as(content, "", "a b\nb c\n");
    }
    reads_as("a,b,1\nb -> c 2\n", "", "a b 1\nb c 2\n");
}
