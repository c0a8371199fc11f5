//! Makes a pipeline description of a test's `PIPELINE` comment and its compact directives.

use anyhow::{Context, Result, ensure};
use serde_norway::{Mapping, Value};

use crate::case::Case;

pub const KEYWORDS: [&str; 4] = ["BUFFER", "MEMORY", "SAMPLER", "EXPECT"];

/// The keys of a directive that belong to the resource, and those that belong to the result.
const RESOURCE_KEYS: [&str; 5] = ["Kind", "HasCounter", "Slot", "VulkanBinding", "HeapIndex"];
const RESULT_KEYS: [&str; 5] = ["Rule", "ULPT", "Epsilon", "ZeroTolerance", "DenormMode"];

/// `// KEYWORD Name {Key: value, ...}: values`, with the values of the lines that repeat its keyword and name.
struct Directive<'a> {
    keyword: &'a str,
    name: &'a str,
    keys: Mapping,
    values: String,
}

pub fn yaml(case: &Case) -> Result<String> {
    let block = case.source.split_once("/* PIPELINE").and_then(|(_, rest)| rest.split_once("*/"));
    let document =
        block.map(|(yaml, _)| serde_norway::from_str(yaml)).transpose().context("PIPELINE")?;
    let mut description = Description { document: document.unwrap_or_default(), next_slot: 0 };
    for directive in directives(case)? {
        match directive.keyword {
            "BUFFER" => description.add_buffer(directive),
            "MEMORY" => description.add_memory(directive),
            "SAMPLER" => description.add_sampler(directive),
            _ => description.add_expectation(directive),
        }
    }
    let mut document = description.document;
    let mut set_default = |key: &str, yaml: String| -> Result<()> {
        document.entry(key.into()).or_insert(serde_norway::from_str(&yaml)?);
        Ok(())
    };
    set_default("Shaders", "[{Stage: Compute, Entry: main}]".into())?;
    set_default(
        "PushConstants",
        format!("[{{Values: [{{Format: Words, Data: '{}'}}]}}]", case.words("PUSH").join(" ")),
    )?;
    set_default(
        "DispatchParameters",
        format!("DispatchGroupCount: [{}]", case.words("GROUPS").join(", ")),
    )?;
    Ok(serde_norway::to_string(&document)?)
}

fn directives(case: &Case) -> Result<Vec<Directive<'_>>> {
    let mut directives: Vec<Directive> = Vec::new();
    for comment in case.comments() {
        let Some((keyword, rest)) =
            comment.split_once(' ').filter(|(keyword, _)| KEYWORDS.contains(keyword))
        else {
            continue;
        };
        let (name, rest) = rest.split_at(rest.find([' ', '{', ':']).unwrap_or(rest.len()));
        let (keys, values) = rest.split_at(rest.rfind('}').map_or(0, |end| end + 1));
        let keys: Mapping = serde_norway::from_str(keys).context(comment.to_owned())?;
        ensure!(values.is_empty() || values.starts_with(':'), "a colon is missing: {comment}");
        let values = values.trim_start_matches(':');
        match directives
            .iter_mut()
            .find(|earlier| (earlier.keyword, earlier.name) == (keyword, name))
        {
            Some(earlier) if keyword != "SAMPLER" => {
                earlier.keys.extend(keys);
                earlier.values += &format!(" {values}");
            }
            _ => directives.push(Directive { keyword, name, keys, values: values.to_owned() }),
        }
    }
    Ok(directives)
}

impl Directive<'_> {
    fn take_keys(&mut self, keys: &[&str]) -> Mapping {
        keys.iter().filter_map(|&key| self.keys.remove_entry(key)).collect()
    }

    /// The values of each element of a resource array.
    fn elements(&self) -> Vec<&str> {
        self.values.split('|').map(str::trim).collect()
    }

    /// The length of the first element, in the format `Words`.
    fn word_count(&self) -> usize {
        let words = |item: &str| {
            let count = item.split_once('*').and_then(|(_, count)| count.parse().ok()).unwrap_or(1);
            count * if item.starts_with('@') { 2 } else { 1 }
        };
        self.elements()[0].split_whitespace().map(words).sum()
    }
}

fn mapping<const N: usize>(entries: [(&str, Value); N]) -> Mapping {
    entries.into_iter().map(|(key, value)| (key.into(), value)).collect()
}

/// The list at `key`, which is made if need be.
fn list<'a>(parent: &'a mut Mapping, key: &str) -> &'a mut Vec<Value> {
    let value = parent.entry(key.into()).or_insert(Value::Sequence(Vec::new()));
    value.as_sequence_mut().unwrap_or_else(|| panic!("{key} must be a list"))
}

struct Description {
    document: Mapping,
    next_slot: u64,
}

impl Description {
    fn add_buffer(&mut self, mut directive: Directive) {
        let mut resource =
            mapping([("Name", directive.name.into()), ("Kind", "RWStructuredBuffer".into())]);
        resource.extend(directive.take_keys(&RESOURCE_KEYS));
        self.add_resource(resource, directive.elements().len());
        self.add_memory(directive);
    }

    fn add_memory(&mut self, directive: Directive) {
        let mut buffer = mapping([("Name", directive.name.into()), ("Format", "Words".into())]);
        buffer.extend(match directive.elements()[..] {
            [""] => Mapping::new(),
            [values] => mapping([("Data", values.into())]),
            ref array => mapping([("ArraySize", array.len().into()), ("Data", array.into())]),
        });
        buffer.extend(directive.keys);
        list(&mut self.document, "Buffers").push(buffer.into());
    }

    /// A name that is already in use makes an array of samplers, or completes a combined image sampler.
    fn add_sampler(&mut self, mut directive: Directive) {
        let mut resource = mapping([("Name", directive.name.into()), ("Kind", "Sampler".into())]);
        resource.extend(directive.take_keys(&["Slot", "VulkanBinding", "HeapIndex"]));
        if self.find("Samplers", directive.name).is_some() {
            self.next_slot += 1;
        } else if self.find("Buffers", directive.name).is_none() {
            self.add_resource(resource, 1);
        }
        directive.keys.insert("Name".into(), directive.name.into());
        list(&mut self.document, "Samplers").push(directive.keys.into());
    }

    fn add_expectation(&mut self, mut directive: Directive) {
        let name = directive.name;
        let format = self.find("Buffers", name).map(|buffer| buffer["Format"].clone());
        if let Some(format) = format {
            directive.keys.entry("Format".into()).or_insert(format);
        } else {
            let zeros = vec![format!("0*{}", directive.word_count()); directive.elements().len()];
            self.add_buffer(Directive {
                keys: Mapping::new(),
                values: zeros.join("|"),
                ..directive
            });
        }
        let expected = format!("Expected{name}");
        let mut result = mapping([("Actual", name.into()), ("Expected", expected.as_str().into())]);
        result.extend(directive.take_keys(&RESULT_KEYS));
        list(&mut self.document, "Results").push(result.into());
        self.add_memory(Directive { name: &expected, ..directive });
    }

    /// Adds a resource to set 0, at the next slot unless it says where it goes.
    fn add_resource(&mut self, mut resource: Mapping, length: usize) {
        if !resource.contains_key("VulkanBinding") && !resource.contains_key("HeapIndex") {
            let slot = resource.entry("Slot".into()).or_insert(self.next_slot.into());
            self.next_slot = slot.as_u64().unwrap_or(self.next_slot) + length as u64;
        }
        let sets = list(&mut self.document, "DescriptorSets");
        sets.resize(sets.len().max(1), Mapping::new().into());
        list(sets[0].as_mapping_mut().expect("a descriptor set is a mapping"), "Resources")
            .push(resource.into());
    }

    fn find(&self, list: &str, name: &str) -> Option<&Value> {
        self.document.get(list)?.as_sequence()?.iter().find(|entry| entry["Name"] == name)
    }
}
