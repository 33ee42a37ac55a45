//! The names by which a project's scripts find nodes.

use std::collections::{BTreeMap, BTreeSet};

use hitlane_formats::editor::Switching;

use super::tokens::Token::{self, Mark, Text, Word};

/// Functions that take a node's name or path.
const FINDERS: [&str; 5] = [
    "Find",
    "FindChild",
    "find",
    "getChildByName",
    "getChildByPath",
];
/// How many tokens after `.name` a string may come and still be compared with it.
const REACH: usize = 12;
/// Every node is compared with each fragment, so their number is bounded.
const MAX_FRAGMENTS: usize = 1024;

#[derive(Debug, Default)]
pub(crate) struct Lookups {
    /// Whole names, each with whether a script that looks it up also adds components.
    names: BTreeMap<String, bool>,
    /// Parts of names, as in `name.startsWith("_")` or `Find("Row" + i)`.
    fragments: BTreeSet<String>,
}

impl Lookups {
    /// Learns from one file. `searches` says that it walks the hierarchy and reads names.
    pub(super) fn add(&mut self, code: &[Token<'_>], searches: bool, adds_components: bool) {
        for at in 0..code.len() {
            let fragment = match code[at..] {
                [Word(function), Mark('('), Text(path), next, ..]
                | [Word(function), Mark('('), Mark('$'), Text(path), next, ..]
                    if FINDERS.contains(&function) =>
                {
                    let name = path.rsplit('/').next().unwrap_or_default();
                    *self.names.entry(name.to_owned()).or_default() |= adds_components;
                    let template = name.split_once('{').map(|it| it.0.trim_end_matches('$'));
                    template.or((next == Mark('+')).then_some(name))
                }
                [Mark('.'), Word("name"), ref rest @ ..] if searches => compared_text(rest),
                _ => None,
            };
            if self.fragments.len() < MAX_FRAGMENTS {
                let fragment = fragment.filter(|text| !text.trim().is_empty());
                self.fragments.extend(fragment.map(str::to_owned));
            }
        }
    }

    /// Whether a script looks this very name up.
    pub(crate) fn is_sought(&self, name: &str) -> bool {
        self.names.contains_key(name)
    }

    /// Whether such a script adds components too.
    pub(crate) fn may_gain_component(&self, name: &str) -> bool {
        self.names.get(name) == Some(&true)
    }

    /// How likely a node is to be shown and hidden, going by its name and its own scripts. Each of
    /// `scripts` says whether one of them may hide or move it.
    pub(crate) fn switching(
        &self,
        name: &str,
        is_panel: bool,
        scripts: impl Iterator<Item = bool>,
    ) -> Switching {
        let fits_convention = || self.fragments.iter().any(|part| name.contains(part));
        let switches_itself = scripts.max();
        if is_panel || switches_itself == Some(true) || self.is_sought(name) {
            Switching::Likely
        } else if switches_itself.is_some() || fits_convention() {
            Switching::Possible
        } else {
            Switching::Never
        }
    }
}

/// The string that a name is tested against, given the code after `.name`.
fn compared_text<'a>(code: &[Token<'a>]) -> Option<&'a str> {
    let is_test = matches!(
        code,
        [Mark('.' | '['), ..] | [Mark('=' | '!'), Mark('='), ..]
    );
    let rest = code.iter().take(if is_test { REACH } else { 0 });
    let mut statement = rest.take_while(|token| !matches!(token, Mark(';' | '{' | '}')));
    statement.find_map(|&token| match token {
        Text(text) => Some(text),
        _ => None,
    })
}
