//! A source with the flags that it is compiled with.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hlslc::Options;
use hlslc::internal::arguments::Folder;
use hlslc::options::{WarningAction, WarningRule};
use hlslc_options::{Action, Profile, Stage, Survey};

use crate::workspace::canonical;

/// What a unit is compiled as unless its flags say otherwise.
pub fn default_profile() -> Profile {
    Profile::new(Stage::Library, 6, 9)
}

#[derive(Clone)]
pub struct Unit {
    /// What the user knows it by. No other unit of the project has it.
    pub label: String,
    /// The canonical path of its source.
    pub source: Arc<Path>,
    /// The same as the compiler is told it.
    pub name: String,
    /// Where the compiler would run.
    pub folder: PathBuf,
    pub options: Options,
    /// Prefixes of included names, and the folders that they stand for.
    pub virtual_folders: Vec<(String, PathBuf)>,
    /// Whether a build compiles it. Otherwise its flags are a guess.
    pub is_job: bool,
    /// Whether the flags name a profile. Otherwise it may be a header, or lack entry points.
    pub has_profile: bool,
    /// What is wrong with the files from which it has its flags.
    pub problems: Vec<String>,
}

impl Unit {
    /// The unit that `args` compile in `folder`, if they compile one.
    pub fn from_args(folder: &Path, args: &[String]) -> Result<Option<Unit>, hlslc::Error> {
        let defaults = ["-spirv".to_owned(), "-T".to_owned(), default_profile().to_string()];
        let call = Folder(folder).parse(&[&defaults, args].concat())?;
        if !matches!(call.action, Action::Compile | Action::Check) {
            return Ok(None);
        }
        let mut options = call.options;
        // A function is written before anything calls it.
        options.skip_unused_functions = false;
        let gpu = WarningRule { name: "gpu".to_owned(), action: WarningAction::Enable };
        options.warnings.rules.insert(0, gpu);
        Ok(Some(Unit {
            label: String::new(),
            source: canonical(&folder.join(&call.input)),
            name: call.input,
            folder: folder.to_owned(),
            options,
            virtual_folders: Vec::new(),
            is_job: true,
            has_profile: Survey::of(args, &|path| Folder(folder).has_file(path)).has_any(&["T"]),
            problems: Vec::new(),
        }))
    }

    /// The file that the compiler means by `name`.
    pub fn path_of(&self, name: &str) -> PathBuf {
        let mapped = self.virtual_folders.iter().find_map(|(prefix, folder)| {
            Some(folder.join(Path::new(name).strip_prefix(prefix).ok()?))
        });
        mapped.unwrap_or_else(|| self.folder.join(name))
    }
}
