//! Derives capabilities and extensions from what was written, by SPIR-V's grammar.

mod availability;

use hlslc_options::KHR_MICROMAPS;
use hlslc_source::{Diagnostic, Span};
use indexmap::{IndexMap, IndexSet};
use rspirv::dr::Operand;
use rustc_hash::{FxBuildHasher, FxHashSet};
use spirv::{Capability, Op};

use availability::{core_since, first_target, is_always_allowed, portability};

use crate::codes;
use crate::globals::Globals;
use crate::writer::{Feature, Section, text};

#[derive(Default)]
pub(crate) struct Requirements {
    /// Each with the code that first needed it. Inline SPIR-V may name any number.
    capabilities: IndexMap<u32, Span, FxBuildHasher>,
    /// Those declared, and those that they imply.
    enabled: FxHashSet<Capability>,
    extensions: IndexSet<String, FxBuildHasher>,
}

impl Globals<'_> {
    /// Declares a capability that the grammar does not derive from the code.
    pub fn require(&mut self, capability: Capability) {
        self.requirements.capabilities.entry(capability as u32).or_insert(self.writer.span);
        self.enable(capability);
    }

    /// Declares what the user has named, which `-fspv-extension` does not restrict.
    pub fn require_as_written(&mut self, requirements: &hlslc_ir::Requirements) {
        for &number in &requirements.capabilities {
            self.require_number(number);
        }
        for &extension in &requirements.extensions {
            self.declare_extension(self.module.string(extension));
        }
    }

    pub fn require_number(&mut self, number: u32) {
        match Capability::from_u32(number) {
            Some(capability) => self.require(capability),
            None => _ = self.requirements.capabilities.insert(number, self.writer.span),
        }
    }

    pub fn declare_extension(&mut self, name: &str) {
        if !self.requirements.extensions.contains(name) {
            self.requirements.extensions.insert(name.to_owned());
        }
    }

    /// Declares one of `choices` for the sake of `what`, unless the module or the target has one.
    pub fn require_extension(&mut self, choices: &[&str], what: &dyn Fn() -> String) {
        if choices.is_empty() || choices.iter().any(|name| self.has_extension(name)) {
            return;
        }
        // The grammar predates the KHR form, which has all that the other has.
        if choices == ["SPV_EXT_opacity_micromap"] && self.options.names_extension(KHR_MICROMAPS) {
            return self.declare_extension(KHR_MICROMAPS);
        }
        let preference = |name: &&&str| (self.options.allows_extension(name), portability(name));
        let Some(&best) = choices.iter().max_by_key(preference) else { return };
        if !self.options.allows_extension(best) && !is_always_allowed(best) {
            let message = format!("{} needs the SPIR-V extension {best}", what());
            let diagnostic =
                Diagnostic::new(&codes::EXTENSION_NOT_ALLOWED, self.writer.span, message);
            self.report(diagnostic.note(format!("allow it with -fspv-extension={best}")));
        }
        self.declare_extension(best);
    }

    pub fn declares(&self, capability: Capability) -> bool {
        self.requirements.enabled.contains(&capability)
    }

    /// Writes the capabilities and extensions, once all else has been written.
    pub fn declare_requirements(&mut self) {
        let features = std::mem::take(&mut self.writer.features);
        self.derive_capabilities(&features);
        for (number, span) in self.requirements.capabilities.clone() {
            self.writer.span = span;
            self.declare_capability(number);
        }
        for (feature, &span) in &features {
            self.writer.span = span;
            let choices = self.extensions_of(feature);
            self.require_extension(&choices, &|| describe(feature));
        }
        for name in std::mem::take(&mut self.requirements.extensions) {
            self.writer.write(Section::Extensions, Op::Extension, [text(&name)]);
        }
    }

    /// Features that have a choice come last, since the others may have made it for them.
    fn derive_capabilities(&mut self, features: &IndexMap<Feature, Span, FxBuildHasher>) {
        let mut needs: Vec<_> =
            features.iter().map(|(feature, &span)| (self.capabilities_of(feature), span)).collect();
        needs.sort_by_key(|(choices, _)| choices.len() > 1);
        for (choices, span) in needs {
            if choices.iter().any(|&capability| self.declares(capability)) {
                continue;
            }
            if let Some(best) = choices.into_iter().min_by_key(|&choice| self.cost(choice)) {
                self.writer.span = span;
                self.require(best);
            }
        }
    }

    /// Ranks the capabilities of which any would do: first those that ask least of a device.
    fn cost(&self, capability: Capability) -> u8 {
        let extensions = Operand::Capability(capability).required_extensions();
        let is_free = |name: &&str| self.has_extension(name);
        match capability {
            Capability::Kernel | Capability::Addresses => 4,
            _ if extensions.is_empty() || extensions.iter().any(is_free) => 0,
            _ if !extensions.iter().any(|name| self.options.allows_extension(name)) => 3,
            Capability::RayTracingKHR => 2,
            _ => 1,
        }
    }

    fn declare_capability(&mut self, number: u32) {
        let Some(capability) = Capability::from_u32(number) else {
            let operand = Operand::LiteralBit32(number);
            return self.writer.write(Section::Capabilities, Op::Capability, [operand]);
        };
        if let Some((_, target)) = first_target(capability).filter(|first| self.version < first.0) {
            let message =
                format!("this needs {capability:?}, which {} lacks", self.options.target_env);
            let diagnostic = Diagnostic::new(&codes::TARGET_TOO_OLD, self.writer.span, message);
            self.report(diagnostic.note(format!("use -fspv-target-env={target} or later")));
        }
        let operand = Operand::Capability(capability);
        let extensions = operand.required_extensions();
        self.require_extension(&extensions, &|| format!("the capability {capability:?}"));
        self.writer.write(Section::Capabilities, Op::Capability, [operand]);
    }

    fn enable(&mut self, capability: Capability) {
        if self.requirements.enabled.insert(capability) {
            for implied in Operand::Capability(capability).required_capabilities() {
                self.enable(implied);
            }
        }
    }

    fn has_extension(&self, name: &str) -> bool {
        core_since(name).is_some_and(|since| self.version >= since)
            || self.requirements.extensions.contains(name)
    }

    fn capabilities_of(&mut self, feature: &Feature) -> Vec<Capability> {
        match feature {
            Feature::Instruction(op) => self.writer.class(*op).capabilities.to_vec(),
            Feature::Operand(operand) => operand.required_capabilities(),
        }
    }

    fn extensions_of(&mut self, feature: &Feature) -> Vec<&'static str> {
        match feature {
            Feature::Instruction(Op::DecorateId) if self.version >= (1, 2) => Vec::new(),
            Feature::Instruction(op) => self.writer.class(*op).extensions.to_vec(),
            Feature::Operand(operand) => operand.required_extensions(),
        }
    }
}

fn describe(feature: &Feature) -> String {
    match feature {
        Feature::Instruction(op) => format!("Op{op:?}"),
        Feature::Operand(operand) => operand.to_string(),
    }
}
