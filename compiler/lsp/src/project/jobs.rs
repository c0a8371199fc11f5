//! Gathers the jobs of a build, and reads its job lists.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hlslc::internal::arguments::{self, Folder};
use hlslc::options::Define;
use hlslc::{Error, Stage};
use hlslc_options::Action;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Unit, is_shader_file, shown};
use crate::workspace::{Sources, Stamp, canonical};

/// How much of a file is read to tell whether it is a job list.
const SAMPLE_BYTES: u64 = 16 << 10;

pub struct Jobs<'a> {
    roots: &'a [PathBuf],
    /// They go before those of each job.
    flags: &'a [String],
    units: Vec<Unit>,
    lists: FxHashSet<Arc<Path>>,
    sources: Sources,
    problems: Vec<String>,
}

impl<'a> Jobs<'a> {
    pub fn new(roots: &'a [PathBuf], flags: &'a [String]) -> Jobs<'a> {
        let (units, lists, sources, problems) = Default::default();
        Jobs { roots, flags, units, lists, sources, problems }
    }

    /// A list that the settings name, from any root.
    pub fn add_named_list(&mut self, name: &Path) {
        let paths = Vec::from_iter(self.roots.iter().map(|root| root.join(name)));
        let list = paths.iter().find(|path| path.is_file()).or(paths.first()).map_or(name, |it| it);
        let folder = self.folder_of_list(list).or(list.parent().map(Path::to_owned));
        self.add_list(list, &folder.unwrap_or_default(), &[]);
    }

    pub fn add_if_list(&mut self, path: &Path) {
        if !self.lists.contains(&canonical(path))
            && let Some(folder) = self.folder_of_list(path)
        {
            self.add_list(path, &folder, &[]);
        }
    }

    /// Where the batch runs, if `path` is a job list. That is the first folder from the list's own
    /// outwards in which one of its first jobs finds its source.
    pub fn folder_of_list(&self, path: &Path) -> Option<PathBuf> {
        const TRIED_JOBS: usize = 4;
        let mut sample = Vec::new();
        File::open(path).ok()?.take(SAMPLE_BYTES).read_to_end(&mut sample).ok()?;
        let sample = hlslc_preprocessor::decode(sample);
        let has_flags = |line: &&str| line.split(' ').any(|it| it.starts_with(['-', '/', '@']));
        let lines = arguments::job_lines(&sample).take(TRIED_JOBS).map(|(_, line)| line);
        let lines = Vec::from_iter(lines.filter(|it| !it.contains('\0')).filter(has_flags));
        let is_in_root = |folder: &&Path| self.roots.iter().any(|root| folder.starts_with(root));
        let folders = path.ancestors().skip(1).take_while(is_in_root);
        let mut folders = folders.chain(self.roots.iter().map(PathBuf::as_path));
        let is_job = |folder: &Path, line: &str| {
            let args = Folder(folder).arguments_of_line(line, "").ok()?.args;
            let first = Folder(folder).variants(&args).ok()?.iter().next()?;
            let unit = Unit::from_args(folder, &first.args).ok()??;
            Some(unit.source.is_file() && (unit.has_profile || is_shader_file(&unit.source)))
        };
        let found =
            folders.find(|folder| lines.iter().any(|line| is_job(folder, line) == Some(true)));
        found.map(Path::to_owned)
    }

    /// Adds what the compiler does with `args` in `folder`. `origin` names the command in messages.
    pub fn add_command(&mut self, folder: &Path, args: Vec<String>, origin: &str) {
        let added = Folder(folder).arguments(args).and_then(|arguments| {
            arguments.response_files.iter().for_each(|file| self.watch(file));
            match Folder(folder).parse(&arguments.args).map(|call| call.action) {
                Ok(Action::Batch { file: None, common_flags }) => {
                    self.add_job(folder, &common_flags)
                }
                Ok(Action::Batch { file: Some(file), common_flags }) => {
                    self.add_list(&folder.join(file), folder, &common_flags);
                    Ok(())
                }
                _ => self.add_job(folder, &arguments.args),
            }
        });
        self.note(added, origin);
    }

    fn add_list(&mut self, list: &Path, folder: &Path, common_flags: &[String]) {
        self.lists.insert(canonical(list));
        self.watch(list);
        let name = shown(list, self.roots);
        let text = arguments::read_text(list).map(|text| {
            for (number, line) in arguments::job_lines(&text) {
                let origin = format!("{name}, line {number}");
                let added = Folder(folder).arguments_of_line(line, &origin).and_then(|arguments| {
                    arguments.response_files.iter().for_each(|file| self.watch(file));
                    self.add_job(folder, &[common_flags, &arguments.args].concat())
                });
                self.note(added, &origin);
            }
        });
        self.note(text, &name);
    }

    fn add_job(&mut self, folder: &Path, args: &[String]) -> Result<(), Error> {
        let args = [self.flags, args].concat();
        for variant in Folder(folder).variants(&args)?.sample() {
            self.units.extend(Unit::from_args(folder, &variant.args)?);
        }
        Ok(())
    }

    pub fn watch(&mut self, path: &Path) {
        self.sources.0.push((path.to_owned(), Stamp::on_disk(path)));
    }

    fn note(&mut self, outcome: Result<(), Error>, origin: &str) {
        if let Err(error) = outcome {
            self.complain(origin, &error.diagnostics()[0].message);
        }
    }

    pub fn complain(&mut self, origin: &str, problem: &dyn std::fmt::Display) {
        self.problems.push(format!("{origin}: {problem}"));
    }

    /// The distinct jobs with their labels, the files that they come from, and the problems.
    pub fn finish(mut self) -> (Vec<Arc<Unit>>, Sources, Vec<String>) {
        let mut common = self.units.first().map_or(Vec::new(), |it| it.options.defines.clone());
        common.retain(|define| self.units.iter().all(|it| it.options.defines.contains(define)));
        let mut namesakes = FxHashMap::<String, Vec<Arc<Unit>>>::default();
        let mut jobs = Vec::new();
        for unit in self.units {
            let label = label(&unit, self.roots, &common);
            let others = namesakes.entry(label.clone()).or_default();
            if others.iter().all(|it| it.options != unit.options || it.folder != unit.folder) {
                let number = others.len() + 1;
                let label = if number == 1 { label } else { format!("{label} ({number})") };
                others.push(Arc::new(Unit { label, ..unit }));
                jobs.extend(others.last().cloned());
            }
        }
        self.sources.remove_repeats();
        (jobs, self.sources, self.problems)
    }
}

/// The flags that usually tell variants apart. The `common` defines do not.
fn label(unit: &Unit, roots: &[PathBuf], common: &[Define]) -> String {
    let options = &unit.options;
    let mut label = format!("{} -T {}", shown(&unit.source, roots), options.profile);
    if options.entry_point != "main" && options.profile.stage != Stage::Library {
        label += &format!(" -E {}", options.entry_point);
    }
    for Define { name, value } in options.defines.iter().filter(|it| !common.contains(it)) {
        label += &if value == "1" { format!(" -D {name}") } else { format!(" -D {name}={value}") };
    }
    label
}
