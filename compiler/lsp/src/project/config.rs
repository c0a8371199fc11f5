//! `shadertoolsconfig.json`, which other HLSL tools read too.

use std::path::{Path, PathBuf};

use hlslc::internal::arguments;
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use crate::workspace::{Sources, Stamp};

const FILE_NAME: &str = "shadertoolsconfig.json";

#[derive(Default, Deserialize)]
#[serde(default)]
struct File {
    root: bool,
    #[serde(rename = "hlsl.preprocessorDefinitions")]
    defines: IndexMap<String, Value>,
    #[serde(rename = "hlsl.additionalIncludeDirectories")]
    include_folders: Vec<String>,
    #[serde(rename = "hlsl.virtualDirectoryMappings")]
    virtual_folders: IndexMap<String, String>,
    #[serde(rename = "hlsl.targetProfile")]
    profile: Option<String>,
    #[serde(rename = "hlsl.entryPoint")]
    entry_point: Option<String>,
    #[serde(rename = "hlsl.languageVersion")]
    language_version: Option<Value>,
    #[serde(rename = "hlsl.additionalArguments")]
    flags: Vec<String>,
}

/// What the files around a shader say together.
#[derive(Default)]
pub struct Config {
    pub flags: Vec<String>,
    /// The longest prefix comes first.
    pub virtual_folders: Vec<(String, PathBuf)>,
    pub problems: Vec<String>,
}

impl Config {
    /// Reads from the folder of `shader` outwards, up to a file that says `root`. Where two disagree,
    /// the nearer one holds. There is none if no file is found.
    pub fn around(shader: &Path, sources: &mut Sources) -> Option<Config> {
        let (mut files, mut problems) = (Vec::new(), Vec::new());
        for folder in shader.ancestors().skip(1) {
            let path = folder.join(FILE_NAME);
            let source = (path.clone(), Stamp::on_disk(&path));
            let exists = source.1 != Stamp::Missing;
            if !sources.0.contains(&source) {
                sources.0.push(source);
            }
            if exists {
                let file =
                    read(&path).map_err(|it| problems.push(format!("{}: {it}", path.display())));
                files.push((folder, file.unwrap_or_default()));
            }
            if files.last().is_some_and(|(_, file)| file.root) {
                break;
            }
        }
        (!files.is_empty()).then(|| Config { problems, ..Config::merge(&files) })
    }

    fn merge(nearest_first: &[(&Path, File)]) -> Config {
        let mut config = Config::default();
        let mut defines = IndexMap::new();
        for (folder, file) in nearest_first {
            for included in &file.include_folders {
                let path = folder.join(included.replace('\\', "/"));
                config.flags.extend(["-I".to_owned(), path.to_string_lossy().into_owned()]);
            }
            config.virtual_folders.extend(file.virtual_folders.iter().map(|(prefix, target)| {
                (prefix.replace('\\', "/"), folder.join(target.replace('\\', "/")))
            }));
        }
        config.virtual_folders.sort_by_key(|(prefix, _)| std::cmp::Reverse(prefix.len()));
        for (_, file) in nearest_first.iter().rev() {
            defines.extend(&file.defines);
            let version = file.language_version.as_ref().map(text_of);
            let named = [("-T", &file.profile), ("-E", &file.entry_point), ("-HV", &version)];
            for (flag, value) in named {
                config.flags.extend(value.iter().flat_map(|it| [flag.to_owned(), it.clone()]));
            }
            config.flags.extend_from_slice(&file.flags);
        }
        config.flags.extend(defines.iter().map(|(name, it)| format!("-D{name}={}", text_of(it))));
        config
    }
}

fn read(path: &Path) -> Result<File, String> {
    let text =
        arguments::read_text(path).map_err(|error| error.diagnostics()[0].message.clone())?;
    jsonc_parser::parse_to_serde_value(&text, &Default::default()).map_err(|it| it.to_string())
}

fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}
