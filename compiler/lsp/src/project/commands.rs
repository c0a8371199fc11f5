//! `compile_commands.json`, in which a build lists what it runs.

use std::path::{Path, PathBuf};

use hlslc::internal::arguments::{self, Folder};
use hlslc_options::Survey;
use serde::Deserialize;

use super::jobs::Jobs;

pub const FILE_NAME: &str = "compile_commands.json";

#[derive(Deserialize)]
struct Entry {
    directory: PathBuf,
    arguments: Option<Vec<String>>,
    #[serde(default)]
    command: String,
}

impl Jobs<'_> {
    pub fn add_commands(&mut self, file: &Path) {
        self.watch(file);
        let origin = file.display().to_string();
        let entries = match arguments::read_text(file) {
            Ok(text) => serde_json::from_str::<Vec<Entry>>(&text).map_err(|it| it.to_string()),
            Err(error) => Err(error.diagnostics()[0].message.clone()),
        };
        match entries {
            Ok(entries) => entries.into_iter().for_each(|it| self.add_entry(it, file, &origin)),
            Err(problem) => self.complain(&origin, &problem),
        }
    }

    /// A custom command of CMake is several, as in `cd out && cmake -E ... && hlslc ...`.
    fn add_entry(&mut self, entry: Entry, file: &Path, origin: &str) {
        let words = entry.arguments.or_else(|| words_of(&entry.command)).unwrap_or_default();
        let mut folder = file.with_file_name("").join(entry.directory);
        for command in words.split(|word| word == "&&") {
            if let [cd, .., target] = command
                && cd == "cd"
            {
                folder.push(target);
            }
            // A wrapper such as `cmake -E env` may come first, but no flag of a C++ compiler.
            let mut leading = command.iter().take_while(|it| *it == "-E" || !it.starts_with('-'));
            let Some(at) = leading.position(|it| is_program(it, "hlslc") || is_program(it, "dxc"))
            else {
                continue;
            };
            let args = &command[at + 1..];
            let is_for_dxil = || {
                let expanded = Folder(&folder).arguments(args.to_vec());
                expanded.is_ok_and(|it| Survey::of(&it.args, &|_| false).is_for_dxil())
            };
            if !(args.is_empty() || is_program(&command[at], "dxc") && is_for_dxil()) {
                self.add_command(&folder, args.to_vec(), origin);
            }
        }
    }
}

/// On Windows, Ninja puts several commands into the quotes of `cmd.exe /C "..."`.
fn words_of(command: &str) -> Option<Vec<String>> {
    let quoted = command.split_once("cmd.exe /C \"").and_then(|(_, rest)| rest.strip_suffix('"'));
    arguments::split_command(quoted.unwrap_or(command))
}

fn is_program(word: &str, name: &str) -> bool {
    let file = word.rsplit(['/', '\\']).next().unwrap_or(word).to_ascii_lowercase();
    file.strip_suffix(".exe").unwrap_or(&file) == name
}
