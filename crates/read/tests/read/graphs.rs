//! Graphs as people, Graphviz, networkx, pandas, R and Gephi write them.

use crate::{assert_none, graph, unless_offered, unless_read, unless_refused};

fn reads<const N: usize>(cases: [(&str, &str); N]) {
    assert_none(cases, |(text, it)| unless_read(text, graph(text, ""), it.into()));
}

#[test]
fn every_format_says_the_same() {
    let marked = [
        "a b\na c\nb c\nc = drawn\n",
        "from,to,Remarks\na,b,checked\na,c,\nb,c,fine\nc = drawn",
        "My game 2\r\n\r\nTo;From\r\nb;a\r\n\"c\";\"a\"\r\nc;b\r\nc = tie",
        "a -> b\na->c;\n// c d\nb → c\n# b = won\nc = draw",
        "from,to,outcome\na,b,\na,c,\nb,c,\nc,,drawn\n",
        "\"from\",\"to\",\"outcome\"\na,b,NA\na,c,NA\nb,c,NA\nc,NA,drawn\n",
        "/* x */ strict digraph \"g\" { rankdir=LR; a -> {b c} [color=red]; subgraph { b:n -> \"c\" } c [outcome=drawn] }",
        r#"{"a": ["b", {"to": "c"}], "b": ["c"], "c": "drawn"}"#,
    ];
    reads(marked.map(|text| (text, "a>b, a>c, b>c, c=draw")));
    let with_gains = [
        "a b 5\nb c -2\n",
        "a,b,5\nb -> c -2\n",
        "a b {'label': \"it's, so\", 'gain': 5}\nb c {'gain': -2.0}\n",
        "digraph { edge [gain=5]; a -> b; b -> c [gain=-2.000] }",
        r#"{"a": [{"to": "b", "gain": 5}], "b": [{"to": "c", "gain": -2}]}"#,
    ];
    reads(with_gains.map(|text| (text, "a>b 5, b>c -2")));
    let with_values = [
        "a p\na q\na = min\np = 5\nq=-2\n",
        "from,to,player,value\na,p,,\na,q,,\na,,1.0,\np,,,5\nq,,,-2.0\n",
        "digraph { a [player=MIN]; a -> {p q}; p [value=5]; q [value=-2] }",
        r#"{"a": {"player": 1, "moves": ["p", "q"]}, "p": 5, "q": {"value": -2}}"#,
        r#"{"directed": true, "multigraph": false, "graph": {"name": "t"},
            "nodes": [{"id": "a", "player": "min"}, {"id": "p", "value": 5}, {"id": "q", "value": -2, "player": null}],
            "links": [{"source": "a", "target": "p", "key": 0}, {"source": "a", "target": "q"}]}"#,
    ];
    reads(with_values.map(|text| (text, "a>p, a>q, a=MIN, p=5, q=-2")));
}

#[test]
fn ordinary_edge_lists() {
    let chains = [
        "a b\nb -> c\n",
        "a -> b\nb,c\n",
        "a b\nb\tc\n",
        "a b {}\nb c {}\n",
        "a, \"b \"\nb, c\n",
        ",source,target\n0,a,b\n1,b,c\n",
        "from,next_player,to\na,B,b\nb,A,c\n",
        "source,from,to\nbook,a,b\nweb,b,c\n",
        "next_state,state\nb,a\nc,b\n",
        "# ToNodeId\tFromNodeId\nb\ta\nc\tb\n",
        "#from,to\na,b\nb,c\n",
        "\"from\" \"to\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n",
        "// mine\n{\"a\": [\"b\"], \"b\": [\"c\"]}",
        "# the moves from a to b\na b\nb c\n",
        "Moves from here to there\nto,from\nb,a\nc,b\n",
        "Source,Target,Type,Id\na,b,Directed,0\nb,c,Directed,1\n",
        "from,to,label\na,b,3->2\nb,c,\"x;\ny\"\n",
    ];
    reads(chains.map(|text| (text, "a>b, b>c")));
    reads([
        ("0,1\n1,2\n2,3\n", "0>1, 1>2, 2>3"),
        ("0,1,5\n1,2,3\n", "0>1 5, 1>2 3"),
        ("a b\nc d\nd e\n", "a>b, c>d, d>e"),
        ("x=1 x=2\n", "x=1>x=2"),
        (
            "New York,York\nYork,Old York\nOld York = won\n",
            "New York>York, York>Old York, Old York=win",
        ),
        ("from,to\nstart,\"(0, 0)\"\n\"(0, 0)\",\"(0, 1)\"\n", "(0, 0)>(0, 1), start>(0, 0)"),
        ("from,to,again\na,b,yes\nb,c,\n", "a>b again, b>c"),
    ]);
}

#[test]
fn dot_is_read_as_graphviz_reads_it() {
    let cases = [
        ("subgraph s {b c} a -> subgraph s {}", "a>b, a>c"),
        ("subgraph s {edge [gain=1]} edge [gain=2] subgraph s {a -> b} b -> c", "a>b 1, b>c 2"),
        ("subgraph s {} edge [gain=3] subgraph s {a -> b}", "a>b 3"),
        (r#"a -> "x" + "y"; xy -> z"#, "a>xy, xy>z"),
        ("a; node [outcome=won]; c [outcome=lost]; a -> c", "a>c, c=loss"),
        (r#"node [outcome=won] a [outcome=""] a -> b [gain=""]"#, "a>b, b=win"),
        ("node [player=0] a; node [player=1] a -> b", "a>b, a=MAX, b=MIN"),
        ("♞ -> é", "♞>é"),
        ("a -> b [key=k, gain=5] a -> b [key=k, gain=1]", "a>b 1"),
        ("a -> b [key=k, gain=5] a -> b [key=l, gain=1]", "a>b 1, a>b 5"),
        (
            "graph [nodesep=1] a [shape=box, width=2] a -> b [penwidth=3, label=5, dir=forward]",
            "a>b",
        ),
    ];
    assert_none(cases, |(dot, it)| {
        unless_read(dot, graph(&format!("digraph {{ {dot} }}"), ""), it.into())
    });
    reads([("strict digraph { a -> b [gain=5] a -> b [gain=1] edge [gain=9] a -> b }", "a>b 1")]);
}

#[test]
fn a_doubt_offers_what_settles_it() {
    let cases = [
        ("4 3\n1 4\n2 1\n2 4\n", "uncounted", "1>4, 2>1, 2>4, 4>3"),
        ("4 3\n1 4\n2 1\n2 4\n", "counted", "1>4, 2>1, 2>4, 3"),
        ("3 2\n1 2 5\n2 3 1\n", "counted", "1>2 5, 2>3 1"),
        ("von,nach\na,b\n", "skip_lines=1", "a>b"),
        ("u v\n1 2\n2 3\n", "skip_lines=1", "1>2, 2>3"),
        ("u v\n1 2\n", "skip_lines=0", "1>2, u>v"),
        ("parent child\nchild toy\n", "skip_lines=0", "child>toy, parent>child"),
        ("x y\nstate next\nc d\n", "skip_lines=1", "c>d"),
        ("My graph\na,b\n", "skip_lines=1", "a>b"),
        ("0,1\na,b\n", "skip_lines=1", "a>b"),
        ("a b\n#b c\n", "comments", "a>b"),
        ("start a\nSTART b\n", "exact_names", "START>b, start>a"),
        ("from,to\na,-\n", "exact_names", "a>-"),
        ("from,to,extra_turn\na,b,Y\n", "ignore=extra_turn", "a>b"),
        ("0,5,6\n1,6,7\n", "index", "5>6, 6>7"),
        ("0,a,b\n1,b,c\n", "index", "a>b, b>c"),
        (",u,v\n0,1,2\n1,2,3\n", "index skip_lines=1", "1>2, 2>3"),
        ("[[0,1],[1,2],[0,2]]", "pairs", "0>1, 0>2, 1>2"),
        ("[[0,1],[1,2],[0,2]]", "adjacency", "0>0, 0>1, 1>1, 1>2, 2>0, 2>2"),
        (r#"[["a", "b"], ["b", "c", 2]]"#, "pairs", "a>b, b>c 2"),
        ("[[0,1,1],[0,0,1],[0,0,0]]", "adjacency", "0>0, 0>1, 0>1, 1>0, 1>0, 1>1, 2>0, 2>0, 2>0"),
        (r#"{"A": ["B"], "B": [3, 12]}"#, "adjacency", "A>B, B>12, B>3"),
        (r#"{"a": ["b "], "b": ["c"]}"#, "merge_names", "a>b, b>c"),
        ("from,to\n1,2.0\n2,3.0\n", "merge_names", "1>2, 2>3"),
        ("digraph { a -> é; e\u{301} -> c }", "exact_names", "a>é, e\u{301}>c"),
        ("from,to\na,NA\n", "exact_names", "a>NA"),
        ("None a\na b\n", "exact_names", "None>a, a>b"),
        ("from,to\na,\"['b']\"\n", "exact_names", "a>['b']"),
        ("from,to\na,b;c\nb,d\n", "exact_names", "a>b;c, b>d"),
        ("digraph { a -> b [weight=-5] }", "gain=weight", "a>b -5"),
        ("from,to,weight\na,b,4\n", "ignore=weight", "a>b"),
        ("from,to,value\na,b,4\n", "gain=value", "a>b 4"),
        ("a b {'weight': 4}\n", "ignore=weight", "a>b"),
        ("from,to,player\na,b,0\n", "ignore=player", "a>b"),
        ("from,to,owner\na,b,me\n", "ignore=owner", "a>b"),
        ("from,to,state\na,b,won\n", "ignore=state", "a>b"),
        ("Source,Target,Type\na,b,Undirected\n", "ignore=Type", "a>b"),
        ("digraph { a -> b [dir=back] }", "ignore=dir", "a>b"),
        ("digraph { a -> b [style=invis] }", "ignore=style", "a>b"),
        ("digraph { a -> b; b [status=won] }", "ignore=status", "a>b"),
        ("digraph { a -> b; b [priority=2] }", "ignore=priority", "a>b"),
        ("digraph { a -> b; b [player=2] }", "ignore=player", "a>b"),
        ("digraph { misere=true; a -> b }", "ignore=misere", "a>b"),
        (r#"{"a": [{"to": "b", "p": "half"}]}"#, "ignore=p", "a>b"),
    ];
    assert_none(cases, |(text, remedy, it)| {
        unless_offered(text, graph(text, ""), remedy)
            .or_else(|| unless_read(text, graph(text, remedy), it.into()))
    });
    assert_eq!(graph("from,to,weight\na,b,4\n", "gain=gain").unwrap(), "a>b");
}

#[test]
fn mistakes() {
    let nested = format!("digraph {}", "{".repeat(5000));
    let cases = [
        ("a b 1\nb c\n", "needs a gain"),
        ("from,to,gain\na,b,\n", "needs a gain"),
        ("from,to,value\na,b,\nb,,five\n", "not a number"),
        ("from,to,value\na,b,\nb,,5\nTotal,,5\n", "sum up"),
        ("pile 3 -> pile 2\n", "unlikely name"),
        ("a -- b\n", "unlikely name"),
        (r#"{"a": {"b": 3}}"#, "list of moves"),
        ("a,\n", "two nodes"),
        ("from,to\na,b,c\n", "more cells"),
        ("from,to,,gain\na,b,5,1\n", "no meaning"),
        ("node,parent,child\n1,a,b\n", "two columns"),
        ("a,b\nfrom,to\nb,c\n", "could be a title"),
        ("a b\nb, c\n", "unlikely name"),
        ("1 - 2\n", "unlikely name"),
        ("a -> b -> c\n", "more cells"),
        ("step(p,q).\nstep(q,r).\n", "unlikely name"),
        ("a b\nb = wonn\n", "says nothing"),
        ("a b\nb = 1\nb = 2\n", "two ways"),
        ("#make.py\n# GMT\n# \n0 1 2\n1 2\n2\n", "comment"),
        (",a,b\na,0.0,1.0\nb,0.0,0.0\n", "two nodes"),
        ("digraph { b [outcom=won] }", "no meaning"),
        ("digraph { a -> b [outcome=won] }", "on a node"),
        ("digraph { a [gain=1] }", "on an edge"),
        ("digraph { a [value=2.5] }", "whole number"),
        ("graph { a -- b }", "digraph"),
        ("digraph { a -> b", "expected }"),
        ("digraph { a-b -> c }", "quotes"),
        ("digraph { {a b} [outcome=won] }", "after a }"),
        (&nested, "nest"),
        (r#"{"a": ["b"], "a": []}"#, "two lists"),
        (r#"{"0": {"1": {}}, "1": {}}"#, "list of moves"),
        (r#"{"directed": true, "nodes": [{"id": 0}], "adjacency": [[]]}"#, "node_link_data"),
        (r#"{"directed": false, "nodes": [], "edges": []}"#, "direction"),
        ("[[1], [5]]", "no node"),
        ("[[3, 12], 2]", "tree"),
    ];
    assert_none(cases, |(text, cause)| {
        unless_refused(&text[..text.len().min(60)], graph(text, ""), cause)
    });
}

#[test]
fn counts_are_checked_and_add_the_nodes_with_no_edge() {
    assert_eq!(graph("3 1\n0 1\n", "counted").unwrap(), "0>1, 2");
    assert_eq!(graph("3 1\n1 3\n", "counted").unwrap(), "1>3, 2");
    assert_eq!(unless_offered("", graph("3 1\n1 2\n", "counted"), "first_node=0"), None);
    assert_eq!(graph("3 1\n1 2\n", "counted first_node=0").unwrap(), "1>2, 0");
    let cases = [
        ("3 5\n1 2\n2 3\n", "but 2 follow"),
        ("3 2\n1 2\n2 7\n", "no node 7"),
        ("3 2\n0 1\n1 3\n", "no node 3"),
        ("3 1 2\n1 3\n", "more than the counts"),
        ("3 1\na b\n", "2 are named"),
        ("a b\nb c\n", "does not count"),
    ];
    assert_none(cases, |(text, cause)| unless_refused(text, graph(text, "counted"), cause));
}
