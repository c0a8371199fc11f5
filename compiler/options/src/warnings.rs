//! Options that hide warnings or make errors of them.

use hlslc_source::Code;

use crate::covers_warning;

/// What a `-W` flag does to a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningAction {
    /// `-Wname`
    Enable,
    /// `-Wno-name`
    Disable,
    /// `-Werror=name`, which also enables it.
    Error,
    /// `-Wno-error=name`: it stays a warning under `-WX`.
    NoError,
}

/// One `-W` flag.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WarningRule {
    /// The name of a warning or of a group, such as `conversion`, or `everything`.
    pub name: String,
    /// What happens to it.
    pub action: WarningAction,
}

/// Which warnings are reported, and how.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WarningOptions {
    /// `-no-warnings`: report none.
    pub silent: bool,
    /// `-WX`: every warning with which DXC stops is an error.
    pub as_errors: bool,
    /// The `-W` flags. Of two that disagree, the later holds.
    pub rules: Vec<WarningRule>,
}

#[doc(hidden)]
impl WarningOptions {
    /// Whether the flags let a diagnostic of this kind through.
    pub fn shows(&self, code: &Code) -> bool {
        code.flag
            .is_none_or(|name| !self.silent && self.enabled(name).unwrap_or(code.on_by_default))
    }

    /// Whether the flags turn the warning `name` on or off, if they speak of it.
    pub fn enabled(&self, name: &str) -> Option<bool> {
        self.actions(name).find_map(|action| match action {
            WarningAction::Enable | WarningAction::Error => Some(true),
            WarningAction::Disable => Some(false),
            WarningAction::NoError => None,
        })
    }

    /// Whether the flags make an error of the warning `name`, if one besides `-WX` speaks of it.
    pub fn is_error(&self, name: &str) -> Option<bool> {
        self.actions(name).find_map(|action| match action {
            WarningAction::Error => Some(true),
            WarningAction::NoError => Some(false),
            WarningAction::Enable | WarningAction::Disable => None,
        })
    }

    /// The actions that apply to `name`, strongest first: those of itself and its groups, then those
    /// of `everything`.
    fn actions<'a>(&'a self, name: &'a str) -> impl Iterator<Item = WarningAction> + 'a {
        let rules = || self.rules.iter().rev();
        let own = rules().filter(move |rule| covers_warning(&rule.name, name));
        own.chain(rules().filter(|rule| rule.name == "everything")).map(|rule| rule.action)
    }
}
