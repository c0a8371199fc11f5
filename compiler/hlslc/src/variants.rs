//! Jobs that compile one source with different defines.
//!
//! Many such variants have equal tokens, and more have equal modules. Keeping every module would
//! take much memory, so a thread remembers only its last variant, and a batch puts equal ones
//! next to each other.

use std::collections::HashSet;
use std::hash::Hash;
use std::sync::{Mutex, PoisonError};

use hlslc_preprocessor::Token;
use hlslc_reflect::Reflection;
use hlslc_source::Diagnostic;
use xxhash_rust::xxh3::Xxh3;

use crate::Options;
use crate::compilation::Compilation;
use crate::internal::Settings;

/// All that the stages after the preprocessor depend on, but for the tokens.
#[derive(Debug, PartialEq)]
pub(crate) struct Conditions {
    /// Without the defines.
    options: Options,
    settings: Settings,
    /// Those that pragmas turn on.
    warnings: Vec<String>,
}

/// What the stages after the preprocessor were last given, and what they made of it.
pub(crate) struct LastVariant {
    conditions: Conditions,
    tokens: Vec<Token>,
    diagnostics: Vec<Diagnostic>,
    product: (Vec<u32>, Reflection),
}

impl Compilation<'_> {
    /// Runs `stages` on the tokens, unless they are those of the last variant.
    pub(crate) fn unless_repeated(
        &mut self,
        stages: impl FnOnce(&mut Self) -> Option<(Vec<u32>, Reflection)>,
    ) -> Option<(Vec<u32>, Reflection)> {
        let last = self.last_variant.take();
        if !self.plan.is_variant || self.reads_source_text() || self.diagnostics.has_errors() {
            return stages(self);
        }
        let conditions = self.conditions();
        let is_same =
            |it: &LastVariant| it.conditions == conditions && it.tokens == self.unit.tokens;
        let variant = match last.filter(is_same) {
            Some(last) => {
                self.diagnostics.extend(last.diagnostics.iter().cloned());
                self.end_stage("repeat");
                last
            }
            None => {
                let start = self.diagnostics.mark();
                let product = stages(self)?;
                let diagnostics = self.diagnostics.since(start).to_vec();
                let tokens = std::mem::take(&mut self.unit.tokens);
                LastVariant { conditions, tokens, diagnostics, product }
            }
        };
        Some(self.last_variant.insert(variant).product.clone())
    }

    /// Whether an output has lines or comments of the source, which equal tokens need not share.
    fn reads_source_text(&self) -> bool {
        self.options.debug.is_enabled()
            || self.options.sanitize.is_enabled()
            || self.is_outlined()
            || self.settings.print_ir.is_some()
    }

    pub(crate) fn conditions(&self) -> Conditions {
        let mut options = self.options.clone();
        options.defines.clear();
        let warnings = self.unit.enabled_warnings().map(str::to_owned).collect();
        Conditions { options, settings: self.settings, warnings }
    }
}

/// The modules of variants that the validator has accepted, by their hashes.
#[derive(Default)]
pub(crate) struct ValidModules(Mutex<HashSet<u128>>);

impl ValidModules {
    /// What `validate` says of `words`, unless it has accepted them before.
    pub(crate) fn validate(
        &self,
        words: &[u32],
        options: &Options,
        validate: impl FnOnce() -> Option<Diagnostic>,
    ) -> Option<Diagnostic> {
        let mut hasher = Xxh3::new();
        (words, options.target_env, options.layout, options.max_id).hash(&mut hasher);
        let hash = hasher.digest128();
        let hashes = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if hashes().contains(&hash) {
            return None;
        }
        let complaint = validate();
        if complaint.is_none() {
            hashes().insert(hash);
        }
        complaint
    }
}
