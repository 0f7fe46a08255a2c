//! A game's name, its rules in words, and an example.

/// A game's entry in the catalogue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct About {
    name: &'static str,
    title: Option<&'static str>,
    rules: &'static str,
    example: &'static str,
    example_rules: &'static str,
    default_rules: Option<&'static str>,
    aliases: &'static [&'static str],
    merged: &'static str,
}

impl About {
    /// A name in lower case with hyphens, the rules in a few sentences, and a small position as
    /// one would type it, for `--help` and for `check`. That is `""` if no moves are played.
    pub const fn new(name: &'static str, rules: &'static str, example: &'static str) -> Self {
        Self {
            name,
            title: None,
            rules,
            example,
            example_rules: "",
            default_rules: None,
            aliases: &[],
            merged: "symmetric ones",
        }
    }

    /// What people call the game, such as `Stone Game IV`. Lessons and the explorer show it.
    pub const fn with_title(self, title: &'static str) -> Self {
        Self { title: Some(title), ..self }
    }

    /// What follows the colon in the example, such as `3x4`.
    pub const fn with_example_rules(self, example_rules: &'static str) -> Self {
        Self { example_rules, ..self }
    }

    /// What is taken to follow the colon when nothing does, such as `7x6`.
    pub const fn with_default_rules(self, rules: &'static str) -> Self {
        Self { default_rules: Some(rules), ..self }
    }

    /// Other names for the game.
    pub const fn with_aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    /// Which positions [`Game::canonical`](crate::Game::canonical) merges, where "symmetric ones"
    /// would mislead. A census says that it counts them once.
    pub const fn with_merged(self, merged: &'static str) -> Self {
        Self { merged, ..self }
    }

    /// Which positions a census counts once.
    pub const fn merged(&self) -> &'static str {
        self.merged
    }

    /// The name on the command line.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// What people call the game, if that is not its name.
    pub const fn title(&self) -> Option<&'static str> {
        self.title
    }

    /// The rules in words.
    pub const fn rules(&self) -> &'static str {
        self.rules
    }

    /// A small position, as typed.
    pub const fn example(&self) -> &'static str {
        self.example
    }

    /// What follows the colon in the example; empty if nothing does.
    pub const fn example_rules(&self) -> &'static str {
        self.example_rules
    }

    /// What is taken to follow the colon when nothing does.
    pub const fn default_rules(&self) -> Option<&'static str> {
        self.default_rules
    }

    /// Other names for the game.
    pub const fn aliases(&self) -> &'static [&'static str] {
        self.aliases
    }
}
