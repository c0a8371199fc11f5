//! Gathers what the rules ask for, and chooses where Vulkan offers several ways.

use std::collections::BTreeSet;

use spirv::Capability;

use crate::registry::{self, Enabler, Feature, Version};

pub struct Needs {
    version: Version,
    /// Those that the module declares, and those whose functions it uses without declaring them.
    capabilities: BTreeSet<Capability>,
    features: BTreeSet<Feature>,
    extensions: BTreeSet<&'static str>,
}

impl Needs {
    pub fn new(version: Version) -> Needs {
        let (capabilities, features, extensions) = Default::default();
        Needs { version, capabilities, features, extensions }
    }

    pub fn capability(&mut self, capability: Capability) {
        self.capabilities.insert(capability);
    }

    pub fn has_capability(&self, capability: Capability) -> bool {
        self.capabilities.contains(&capability)
    }

    pub fn feature(&mut self, feature: Feature) {
        self.features.insert(feature);
        self.features.extend(feature.prerequisite());
    }

    /// Asks for a device extension, unless the target has it in its core.
    pub fn extension(&mut self, name: &'static str) {
        if registry::core_since(name).is_none_or(|since| since > self.version) {
            self.extensions.insert(name);
        }
    }

    /// The sorted names of the features and of the device extensions.
    pub fn resolve(mut self) -> (Vec<String>, Vec<String>) {
        if self.extensions.contains(registry::KHR_MICROMAPS) {
            self.capabilities.remove(&Capability::RayTracingOpacityMicromapEXT);
        }
        // Capabilities with a choice come last, since the others may have made it.
        let mut choices: Vec<_> =
            self.capabilities.iter().copied().map(registry::enablers).collect();
        choices.sort_by_key(|enablers| enablers.len());
        for enablers in choices {
            self.enable_one_of(enablers);
        }
        for extensions in self.features.clone().into_iter().map(Feature::extensions) {
            if let [first, ..] = extensions
                && !self.has_any(extensions)
            {
                self.extension(first);
            }
        }
        let features: BTreeSet<_> = self.features.into_iter().map(Feature::name).collect();
        let owned = |names: BTreeSet<&str>| names.into_iter().map(str::to_owned).collect();
        (owned(features), owned(self.extensions))
    }

    fn enable_one_of(&mut self, enablers: &[Enabler]) {
        if enablers.iter().any(|&enabler| self.is_met(enabler)) {
            return;
        }
        let adds_no_extension = |enabler: &&Enabler| match enabler {
            Enabler::Feature(feature) => self.has_any(feature.extensions()),
            Enabler::Core(_) | Enabler::Extension(_) => false,
        };
        match enablers.iter().find(adds_no_extension).or(enablers.first()) {
            Some(&Enabler::Feature(feature)) => self.feature(feature),
            // Even if it was promoted: a core version that enables the capability has its own entry.
            Some(&Enabler::Extension(name)) => _ = self.extensions.insert(name),
            Some(Enabler::Core(_)) | None => {}
        }
    }

    fn is_met(&self, enabler: Enabler) -> bool {
        match enabler {
            Enabler::Core(since) => since <= self.version,
            Enabler::Extension(name) => self.extensions.contains(name),
            Enabler::Feature(feature) => self.features.contains(&feature),
        }
    }

    fn has_any(&self, extensions: &[&str]) -> bool {
        extensions.iter().any(|name| self.extensions.contains(name))
    }
}
