//! Holds the tables of `hlslc_requirements::registry` to the `vk.xml` that `VULKAN_REGISTRY` names.
//!
//! A later registry may have more ways to enable something, and more capabilities than the `spirv` crate.

use std::collections::{BTreeMap, BTreeSet};
use std::{env, fs};

use hlslc_requirements::registry::{self, Enabler, Feature, Version};
use roxmltree::{Document, Node};
use rspirv::spirv::Capability;

/// The latest target of hlslc.
const LATEST: Version = (1, 4);

/// The release of the registry from which the tables are complete.
const TABLES_RELEASE: u32 = 341;

fn with_registry(test: impl FnOnce(Registry)) {
    let Some(path) = env::var_os("VULKAN_REGISTRY") else {
        return hlslc_suite::announce_skip(
            "the check of Vulkan's tables",
            "VULKAN_REGISTRY is not set",
        );
    };
    let text = fs::read_to_string(path).unwrap();
    test(Registry(Document::parse(&text).unwrap().root_element()));
}

#[derive(Clone, Copy)]
struct Registry<'a>(Node<'a, 'a>);

impl<'a> Registry<'a> {
    fn list(self, section: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
        let sections = self.0.children().filter(move |it| it.has_tag_name(section));
        sections.flat_map(|it| it.children()).filter(Node::is_element)
    }

    fn extension(self, name: &str) -> Node<'a, 'a> {
        let extension = self.list("extensions").find(|it| it.attribute("name") == Some(name));
        let extension = extension.unwrap_or_else(|| panic!("Vulkan has no {name}"));
        assert_eq!(extension.attribute("type"), Some("device"), "{name}");
        assert!(extension.attribute("supported").unwrap().split(',').any(|it| it == "vulkan"));
        extension
    }

    /// The members of each structure of features, under each of its names.
    fn feature_structures(self) -> BTreeMap<&'a str, Vec<&'a str>> {
        let has_features =
            |name: &str| name.starts_with("VkPhysicalDevice") && name.contains("Features");
        let named = self.list("types").filter_map(|it| Some((it.attribute("name")?, it)));
        let types: BTreeMap<_, _> = named.filter(|(name, _)| has_features(name)).collect();
        let members = |ty: &Node<'a, 'a>| {
            let ty = ty.attribute("alias").map_or(*ty, |name| types[name]);
            ty.descendants()
                .filter(|it| it.has_tag_name("name"))
                .filter_map(|it| it.text())
                .collect()
        };
        types.iter().map(|(&name, ty)| (name, members(ty))).collect()
    }

    fn release(self) -> u32 {
        let is_it = |it: &Node| it.text() == Some("VK_HEADER_VERSION") && it.has_tag_name("name");
        let name = self.list("types").flat_map(|it| it.children()).find(is_it).unwrap();
        name.tail().unwrap().trim().parse().unwrap()
    }

    /// A device extension of the tables must exist, and be in the core from the version that they say.
    fn check_extension(self, name: &str) {
        let promotion = self.extension(name).attribute("promotedto").and_then(version);
        assert_eq!(registry::core_since(name), promotion, "{name}");
    }
}

/// The version that a name such as `VK_VERSION_1_2` stands for, if hlslc can target it.
fn version(name: &str) -> Option<Version> {
    let (major, minor) = name.strip_prefix("VK_VERSION_")?.split_once('_')?;
    Some((major.parse().ok()?, minor.parse().ok()?)).filter(|&version| version <= LATEST)
}

/// The features, extensions and versions that the `enable` elements of `entry` name.
fn ways<'a>(entry: Node<'a, 'a>) -> BTreeSet<&'a str> {
    let keys = ["feature", "extension", "version", "requires"];
    let named = entry.children().filter_map(|it| keys.iter().find_map(|&key| it.attribute(key)));
    named.flat_map(|names| names.split(',')).collect()
}

#[test]
fn capabilities_are_enabled_as_the_registry_says() {
    with_registry(|vulkan| {
        let entries = vulkan.list("spirvcapabilities");
        let known = |it: Node<'_, '_>| it.attribute("name")?.parse::<Capability>().ok();
        let entries: BTreeMap<_, _> =
            entries.filter_map(|it| Some((known(it)?, ways(it)))).collect();
        assert!(entries.len() > 150);
        let is_complete = vulkan.release() == TABLES_RELEASE;
        for capability in (0..=u16::MAX.into()).filter_map(Capability::from_u32) {
            let name = |enabler: &Enabler| match *enabler {
                Enabler::Core((major, minor)) => format!("VK_VERSION_{major}_{minor}"),
                Enabler::Extension(name) => name.to_owned(),
                Enabler::Feature(feature) => feature.name().to_owned(),
            };
            let ours: Vec<_> = registry::enablers(capability).iter().map(name).collect();
            let ours: BTreeSet<_> = ours.iter().map(String::as_str).collect();
            let theirs = entries.get(&capability).cloned().unwrap_or_default();
            let agree = if is_complete { ours == theirs } else { ours.is_subset(&theirs) };
            assert!(agree, "{capability:?} has {ours:?}, and in the registry {theirs:?}");
        }
    });
}

#[test]
fn spirv_extensions_are_enabled_as_the_registry_says() {
    with_registry(|vulkan| {
        let mut count = 0;
        for entry in vulkan.list("spirvextensions") {
            let (name, ways) = (entry.attribute("name").unwrap(), ways(entry));
            let Some(extension) = registry::device_extension(name) else {
                assert!(vulkan.release() > TABLES_RELEASE, "the table lacks {name}");
                continue;
            };
            assert!(ways.contains(extension), "{name} is enabled by {ways:?}");
            assert_eq!(
                registry::core_since(extension),
                ways.into_iter().find_map(version),
                "{name}"
            );
            vulkan.check_extension(extension);
            count += 1;
        }
        assert!(count > 100);
        vulkan.check_extension(registry::SPIRV_1_4);
        vulkan.check_extension(registry::RELAXED_BLOCK_LAYOUT);
    });
}

#[test]
fn features_belong_to_their_extensions() {
    with_registry(|vulkan| {
        let structures = vulkan.feature_structures();
        for feature in Feature::ALL {
            let name = feature.name();
            let has_it =
                |structure: &str| structures.get(structure).is_some_and(|it| it.contains(&name));
            let is_core =
                ["", "Vulkan11", "Vulkan12"].map(|it| format!("VkPhysicalDevice{it}Features"));
            if feature.extensions().is_empty() {
                assert!(
                    is_core.iter().any(|structure| has_it(structure)),
                    "{name} is not in the core"
                );
            }
            for extension in feature.extensions() {
                let types =
                    vulkan.extension(extension).descendants().filter(|it| it.has_tag_name("type"));
                let mut types = types.filter_map(|it| it.attribute("name"));
                assert!(types.any(has_it), "{extension} lacks {name}");
                vulkan.check_extension(extension);
            }
        }
    });
}
