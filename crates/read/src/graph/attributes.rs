//! What the columns and attributes of a graph mean, in every format.
//!
//! Nothing is passed over that could change the game: an attribute is understood, known to be
//! harmless, ignored by name, or refused.

use std::sync::LazyLock;

use optiplay_core::{Outcome, Player, Score};
use rustc_hash::FxHashSet;

use crate::doubt::Doubt;
use crate::number::integer;
use crate::refusal::{Parsed, flaw, quote};
use crate::words::is_one_of;
use crate::{Hint, Hints};

/// The names whose values are only for people, whatever they hold.
const REMARKS: [&str; 16] = [
    "label",
    "move",
    "name",
    "id",
    "key",
    "note",
    "notes",
    "comment",
    "comments",
    "remark",
    "remarks",
    "description",
    "title",
    "color",
    "colour",
    "style",
];

/// The names that speak of the game, whatever they hold.
const RULES: [&str; 9] =
    ["player", "owner", "turn", "mover", "side", "priority", "status", "winner", "dir"];

/// The attributes of Graphviz, all but `weight` and `dir`, and a node's place in a plot.
static APPEARANCE: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
    "_background area arrowhead arrowsize arrowtail bb beautify bgcolor center charset class cluster \
     clusterrank colorscheme compound concentrate constraint Damping decorate defaultdist dim dimen \
     diredgeconstraints distortion dpi edgehref edgetarget edgetooltip edgeURL epsilon esep fillcolor \
     fixedsize fontcolor fontname fontnames fontpath fontsize forcelabels gradientangle group head_lp \
     headclip headhref headlabel headport headtarget headtooltip headURL height href image imagepath \
     imagepos imagescale inputscale K label_scheme labelangle labeldistance labelfloat labelfontcolor \
     labelfontname labelfontsize labelhref labeljust labelloc labeltarget labeltooltip labelURL \
     landscape layer layerlistsep layers layerselect layersep layout len levels levelsgap lhead \
     lheight linelength lp ltail lwidth margin maxiter mclimit mindist minlen mode model newrank \
     nodesep nojustify normalize notranslate nslimit nslimit1 oneblock ordering orientation \
     outputorder overlap overlap_scaling overlap_shrink pack packmode pad page pagedir pencolor \
     penwidth peripheries pin pos quadtree quantum rank rankdir ranksep ratio rects regular \
     remincross repulsiveforce resolution root rotate rotation samehead sametail samplepoints scale \
     searchsize sep shape shapefile showboxes sides size skew smoothing sortv splines start stylesheet \
     tail_lp tailclip tailhref taillabel tailport tailtarget tailtooltip tailURL target TBbalance \
     tooltip truecolor URL vertices viewport voro_margin width xdotversion xlabel xlp x y z"
        .split_whitespace()
        .collect()
});

/// An attribute, or a column of one row. An empty value says that there is none.
pub(super) struct Attribute<'k, 'a> {
    pub(super) key: &'k str,
    pub(super) value: &'k str,
    pub(super) at: &'a str,
    pub(super) is_column: bool,
}

impl<'a> Attribute<'_, 'a> {
    fn is(&self, name: &str) -> bool {
        self.key.eq_ignore_ascii_case(name)
    }

    fn marks_an_end(&self) -> bool {
        is_one_of(self.key, &["outcome", "result", "end", "terminal"])
    }

    pub(super) fn marks_a_node(&self) -> bool {
        !self.value.is_empty() && (self.marks_an_end() || self.is("value") || self.is("player"))
    }

    fn mistake<T>(&self, cause: impl Into<String>) -> Parsed<'a, T> {
        let ignore = [Hint::Text("ignore", self.key.into())];
        flaw(self.at, cause).map_err(|flaw| flaw.or_give(ignore, "to pass it over"))
    }

    fn read<T>(&self, meaning: fn(&str) -> Option<T>, choices: &str) -> Parsed<'a, Option<T>> {
        match meaning(self.value) {
            None if !self.value.is_empty() => {
                self.mistake(format!("{} must be {choices}, not {}", self.key, quote(self.value)))
            }
            meant => Ok(meant),
        }
    }

    fn number(&self, hints: &Hints) -> Parsed<'a, Option<Score>> {
        // Only people mark thousands, and they write tables.
        let read = || integer(self.value, hints.no_thousands || !self.is_column);
        (!self.value.is_empty()).then(read).transpose().map_err(|flaw| flaw.moved_to(self.at))
    }

    /// Whether it is sure to say nothing about the game.
    fn is_harmless(&self) -> bool {
        let value = self.value;
        // A spreadsheet's other columns are notes, as long as they hold plain words.
        let is_note = || {
            value.starts_with(char::is_alphabetic)
                && !is_one_of(self.key, &RULES)
                && !self
                    .key
                    .split(['_', ' '])
                    .any(|word| is_one_of(word, &["turn", "gain", "again", "weight"]))
                && (outcome(value), truth(value), player(value)) == (None, None, None)
        };
        value.is_empty()
            || is_one_of(self.key, &REMARKS)
            || if self.is_column { is_note() } else { APPEARANCE.contains(self.key) }
    }

    /// For an attribute that has no meaning where it stands.
    pub(super) fn pass_over(&self, hints: &Hints) -> Parsed<'a, ()> {
        if self.is_harmless() || is_ignored(self.key, hints) {
            Ok(())
        } else {
            Doubt::Attribute(self.key).at(self.at)
        }
    }
}

pub(super) fn is_ignored(key: &str, hints: &Hints) -> bool {
    hints.ignore.iter().any(|name| name.eq_ignore_ascii_case(key))
}

/// What an edge says besides its two nodes. `None` is what it has not spoken of, and `Some(None)`
/// what it has taken back.
#[derive(Clone, Copy, Default)]
pub(super) struct EdgeMarks {
    pub(super) gain: Option<Option<Score>>,
    pub(super) again: Option<bool>,
}

impl EdgeMarks {
    pub(super) fn or(self, defaults: Self) -> Self {
        Self { gain: self.gain.or(defaults.gain), again: self.again.or(defaults.again) }
    }

    pub(super) fn take<'a>(&mut self, it: &Attribute<'_, 'a>, hints: &Hints) -> Parsed<'a, ()> {
        if is_ignored(it.key, hints) {
            return Ok(());
        }
        if it.is(hints.gain_name()) {
            self.gain = Some(it.number(hints)?);
        } else if it.is("again") {
            self.again = Some(it.read(truth, "true or false")?.unwrap_or(false));
        } else if !it.value.is_empty() {
            return pass_over_on_edge(it, hints);
        }
        Ok(())
    }
}

fn pass_over_on_edge<'a>(it: &Attribute<'_, 'a>, hints: &Hints) -> Parsed<'a, ()> {
    // Graphviz says `dir`, and Gephi `Type`.
    let gives_direction = is_one_of(it.key, &["dir", "direction", "type"]);
    if gives_direction && is_one_of(it.value, &["forward", "directed"]) {
        Ok(())
    } else if gives_direction
        && is_one_of(it.value, &["back", "both", "none", "undirected", "mutual"])
        || it.is("style") && it.value.contains("invis")
    {
        Doubt::Direction(it.key).at(it.at)
    } else if it.marks_an_end() || it.is("player") {
        it.mistake(format!("{} belongs on a node, not on an edge", it.key))
    } else if it.is_harmless()
        || it.value.starts_with(char::is_alphabetic)
        || is_one_of(it.key, &RULES)
    {
        it.pass_over(hints)
    } else if hints.gain.is_none() {
        Doubt::Gain(it.key).at(it.at)
    } else {
        Ok(())
    }
}

/// The same for a node.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct NodeMarks {
    pub(super) end: Option<Option<Outcome>>,
    pub(super) value: Option<Option<Score>>,
    pub(super) owner: Option<Option<Player>>,
}

impl NodeMarks {
    /// What `c = won`, `p = 5` or `a = max` says of a node.
    pub(super) fn of_word<'a>(value: &str, at: &'a str, hints: &Hints) -> Parsed<'a, Self> {
        if !value.starts_with(char::is_alphabetic) && !value.is_empty() {
            let number = integer(value, hints.no_thousands).map_err(|flaw| flaw.moved_to(at))?;
            return Ok(Self { value: Some(Some(number)), ..Self::default() });
        }
        match (outcome(value), player(value)) {
            (None, None) => flaw(
                at,
                format!(
                    "{} says nothing of a node; write won, lost, drawn, max, min or a number",
                    quote(value)
                ),
            ),
            (end, owner) => Ok(Self { end: Some(end), value: None, owner: Some(owner) }),
        }
    }

    pub(super) fn or(self, defaults: Self) -> Self {
        Self {
            end: self.end.or(defaults.end),
            value: self.value.or(defaults.value),
            owner: self.owner.or(defaults.owner),
        }
    }

    pub(super) fn take<'a>(&mut self, it: &Attribute<'_, 'a>, hints: &Hints) -> Parsed<'a, ()> {
        if is_ignored(it.key, hints) {
            return Ok(());
        } else if it.marks_an_end() {
            self.end = Some(
                it.read(outcome, "won, lost or drawn")?
                    .or(self.end.flatten().filter(|_| it.is_column)),
            );
        } else if it.is("value") {
            self.value = Some(it.number(hints)?);
        } else if it.is("player") {
            self.owner = Some(it.read(player, "0 or max, or 1 or min")?);
        } else if (it.is("gain") || it.is("again")) && !it.value.is_empty() {
            return it.mistake(format!("{} belongs on an edge, not on a node", it.key));
        } else {
            it.pass_over(hints)?;
        }
        Ok(())
    }
}

fn meaning<T: Copy>(word: &str, meanings: &[(T, &[&str])]) -> Option<T> {
    // pandas writes 1 as 1.0.
    let number = word.parse::<f64>().ok().map(|number| number.to_string());
    let word = number.as_deref().unwrap_or(word);
    meanings.iter().find(|(_, words)| is_one_of(word, words)).map(|&(meant, _)| meant)
}

fn truth(word: &str) -> Option<bool> {
    meaning(word, &[(true, &["true", "yes", "1"]), (false, &["false", "no", "0"])])
}

fn player(word: &str) -> Option<Player> {
    meaning(word, &[(Player::Max, &["max", "0"]), (Player::Min, &["min", "1"])])
}

fn outcome(word: &str) -> Option<Outcome> {
    let words: [(_, &[_]); 3] = [
        (Outcome::Win, &["win", "won"]),
        (Outcome::Loss, &["loss", "lost", "lose"]),
        (Outcome::Draw, &["draw", "drawn", "tie"]),
    ];
    meaning(word, &words)
}
