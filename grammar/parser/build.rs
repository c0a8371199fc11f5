//! Generates the automaton from `src/grammar.lalrpop`, and has it run on `src/automaton.rs`.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    lalrpop::Configuration::new()
        .use_cargo_dir_conventions()
        .emit_rerun_directives(true)
        .process()?;
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    // lalrpop has no option for another runtime, so its version is pinned.
    let code = fs::read_to_string(folder.join("grammar.rs"))?
        .replace("extern crate lalrpop_util as ", "use crate::automaton as ");
    Ok(fs::write(folder.join("grammar_on_automaton.rs"), code)?)
}
