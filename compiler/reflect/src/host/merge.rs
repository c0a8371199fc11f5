//! The items of several units as one file, in which each name has one meaning.

use std::collections::BTreeMap;

use hlslc_options::HostOptions;
use rustc_hash::FxHashMap;

use super::model::{Definition, Item, Member, Name, Struct, hlsl_name};
use super::plan::Plan;
use super::{Flavor, Language, Target, write};

/// Items by name, each with the `Place` of its first definition.
pub struct HostTypes<Place>(BTreeMap<Name, (Item, Place)>);

/// Two definitions that cannot both be written.
pub struct Clash<Place> {
    /// The name that they compete for.
    pub name: String,
    /// The place of each, and what sets it apart.
    pub sides: [(Place, String); 2],
}

impl<Place> Default for HostTypes<Place> {
    fn default() -> Self {
        HostTypes(BTreeMap::new())
    }
}

impl<Place: Clone> HostTypes<Place> {
    /// Adds `item`, unless its name already stands for something else.
    pub fn add(&mut self, item: &Item, place: Place) -> Result<(), Clash<Place>> {
        let Some((first, first_place)) = self.0.get_mut(&item.name) else {
            self.0.insert(item.name.clone(), (item.clone(), place));
            return Ok(());
        };
        let facts = facts(&first.definition).into_iter().zip(facts(&item.definition));
        if let Some((old, new)) = facts.into_iter().find(|(old, new)| old != new) {
            let sides = [(first_place.clone(), old), (place, new)];
            return Err(Clash { name: item.name.to_string(), sides });
        }
        if let (Definition::Struct(old), Definition::Struct(new)) =
            (&mut first.definition, &item.definition)
        {
            old.pushed = old.pushed.take().or(new.pushed.clone());
        }
        Ok(())
    }

    /// The text of the file. It depends on the items alone, and not on their order.
    pub fn write(&self, language: Language, options: &HostOptions) -> Result<String, Clash<Place>> {
        let target = Target { language, flavor: Flavor::Types, options };
        self.check_spellings(target)?;
        Ok(write::file(&Plan::new(self.0.values().map(|(item, _)| item), target)))
    }

    /// A language may spell two names alike, as C does `a::b` and `a_b`.
    fn check_spellings(&self, target: Target) -> Result<(), Clash<Place>> {
        let mut meanings = FxHashMap::<Vec<String>, (&Place, String)>::default();
        for (item, place) in self.0.values() {
            for (path, meaning) in spellings(item, target) {
                let first = meanings.entry(path.clone()).or_insert((place, meaning.clone()));
                if first.1 != meaning {
                    let sides = [(first.0.clone(), first.1.clone()), (place.clone(), meaning)];
                    return Err(Clash { name: path.join("::"), sides });
                }
            }
        }
        Ok(())
    }
}

/// The paths that `item` takes in the host's language, each with what it means in the shader.
fn spellings(Item { name, definition, .. }: &Item, target: Target) -> Vec<(Vec<String>, String)> {
    let path = target.path(name);
    let namespace = |depth| format!("the namespace `{}`", name.namespace[..depth].join("::"));
    let mut all: Vec<_> =
        (1..path.len()).map(|depth| (path[..depth].to_vec(), namespace(depth))).collect();
    all.push((path, format!("`{name}`")));
    if let Definition::Enum(definition) = definition {
        all.extend(definition.enumerators.iter().filter_map(|(enumerator, ..)| {
            let outer = target.outer_name(name, definition, enumerator)?;
            Some((target.path(&outer), format!("the enumerator `{name}::{enumerator}`")))
        }));
    }
    all
}

/// All that a host relies on, in words. The last fact is of a kind that comes nowhere else, so two
/// lists differ within the length of the shorter, or not at all.
fn facts(definition: &Definition) -> Vec<String> {
    match definition {
        Definition::Struct(Struct { size, members, addresses, .. }) => {
            let tail = addresses.last().filter(|it| members.iter().all(|own| own.name != it.name));
            let tail = tail.map(|it| format!("`{}` at offset {}: {}", it.name, it.offset, it.ty));
            let end = format!("a struct that ends at offset {size}");
            members.iter().flat_map(member_facts).chain(tail).chain([end]).collect()
        }
        Definition::Enum(it) => {
            let kind = if it.unscoped_in.is_some() { "enum" } else { "enum class" };
            let end = format!("an `{kind} : {}` without more enumerators", hlsl_name(it.scalar));
            let values =
                it.enumerators.iter().map(|(name, _, value)| format!("`{name} = {value}`"));
            values.chain([end]).collect()
        }
        Definition::Alias(ty) => vec![format!("another name for {ty}")],
        Definition::Constant(it) => {
            let lengths: String = it.dimensions.iter().map(|it| format!("[{it}]")).collect();
            let leaves = it.leaves.iter().map(|leaf| format!("the value {leaf}"));
            leaves.chain([format!("a constant {}{lengths}", it.element)]).collect()
        }
    }
}

fn member_facts(Member { name, offset, ty, bit_fields, .. }: &Member) -> Vec<String> {
    let bits = bit_fields
        .iter()
        .map(|it| format!("`{}` in {} bits from bit {}: {}", it.name, it.width, it.offset, it.ty));
    bits.chain([format!("`{name}` at offset {offset}: {ty}")]).collect()
}
