//! Splits the files of `hlsl/` into declarations, and writes them grouped by name, with an index.

#[path = "../src/key.rs"]
mod key;
#[path = "../src/kind.rs"]
mod kind;
mod split;
mod token;

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use kind::Kind;
use split::Declaration;

/// All declarations of one name in one owner.
struct Group {
    kind: Kind,
    text: String,
}

/// Ordered as `lookup` searches: by the name's key, the name and the owner.
type Groups = BTreeMap<(u64, String, String), Group>;

#[expect(clippy::print_stdout, reason = "a build script talks to Cargo so")]
fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=hlsl");
    let files = fs::read_dir("hlsl")?.map(|file| file.map(|file| file.path()));
    let mut paths = files.collect::<Result<Vec<_>, _>>()?;
    paths.sort();

    let mut groups = Groups::new();
    for path in paths {
        split::file(&fs::read_to_string(&path)?)
            .and_then(|found| found.into_iter().try_for_each(|one| add(&mut groups, one)))
            .map_err(|problem| format!("{}: {problem}", path.display()))?;
    }
    write(&groups)
}

fn add(groups: &mut Groups, declaration: Declaration) -> Result<(), String> {
    let Declaration { owner, name, kind, text } = declaration;
    let key = (key::key(&name), name.clone(), owner);
    let group = groups.entry(key).or_insert(Group { kind, text: String::new() });
    let is_function = |kind| matches!(kind, Kind::Function | Kind::FunctionTemplate);
    let is_new = group.text.is_empty() && group.kind == kind;
    if !(is_new || is_function(group.kind) && is_function(kind)) {
        return Err(format!("`{name}` is declared twice"));
    }
    group.kind = group.kind.max(kind);
    group.text += &text;
    Ok(())
}

fn write(groups: &Groups) -> Result<(), Box<dyn Error>> {
    let (mut source, mut names, mut records) = (String::new(), String::new(), String::new());
    let mut starts = BTreeMap::new();
    for ((_, name, owner), Group { kind, text }) in groups {
        let [name, owner] = [name, owner].map(|name| {
            let start = names.find(name).unwrap_or_else(|| append(&mut names, name));
            format!("Name({start}, {})", name.len())
        });
        // An enum and its enumerators share one text, so that it is one type.
        let start = *starts.entry(text).or_insert_with(|| append(&mut source, text));
        let range = start..start + text.len();
        writeln!(
            records,
            "Record {{ name: {name}, owner: {owner}, kind: Kind::{kind:?}, range: {range:?} }},"
        )?;
    }
    let count = groups.len();
    let keys = Vec::from_iter(groups.keys().map(|it| it.0));
    let mut filter = [0; key::FILTER_WORDS];
    for (word, bit) in keys.iter().copied().map(key::place_in_filter) {
        filter[word] |= bit;
    }
    let index = format!(
        "const NAMES: &str = {names:?};\nstatic KEYS: [u64; {count}] = {keys:?};\n\
         static FILTER: [u64; key::FILTER_WORDS] = {filter:?};\n\
         static RECORDS: [Record; {count}] = [{records}];"
    );
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("library.hlsl"), source)?;
    Ok(fs::write(out.join("index.rs"), index)?)
}

/// Returns where `text` starts.
fn append(all: &mut String, text: &str) -> usize {
    all.push_str(text);
    all.len() - text.len()
}
