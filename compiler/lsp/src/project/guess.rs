//! The flags of a file that no job compiles.

use std::path::Path;
use std::sync::Arc;

use super::config::Config;
use super::unit::default_profile;
use super::{Project, Unit, is_header, shown};
use crate::workspace::lock;

impl Project {
    /// With the flags of the `shadertoolsconfig.json` around it, or else those of the nearest job.
    pub fn guessed_unit(&self, path: &Arc<Path>) -> Arc<Unit> {
        lock(&self.guessed)
            .entry(path.clone())
            .or_insert_with(|| Arc::new(self.guess(path)))
            .clone()
    }

    fn guess(&self, path: &Arc<Path>) -> Unit {
        let config = Config::around(path, &mut lock(&self.sources));
        let nearness = |job: &&Arc<Unit>| {
            job.source.iter().zip(path.iter()).take_while(|(a, b)| a == b).count()
        };
        let (mut unit, origin) = match (config, self.jobs.iter().rev().max_by_key(nearness)) {
            (Some(config), _) => {
                (self.configured(path, config), "by shadertoolsconfig.json".into())
            }
            (None, None) => {
                (self.configured(path, Config::default()), "with no build's flags".into())
            }
            (None, Some(job)) => {
                let origin = format!("with the flags of {}", shown(&job.source, &self.roots));
                (Unit { has_profile: false, ..Unit::clone(job) }, origin)
            }
        };
        if !unit.has_profile || is_header(path) {
            (unit.options.profile, unit.has_profile) = (default_profile(), false);
        }
        let label = format!("{} -T {}, {origin}", shown(path, &self.roots), unit.options.profile);
        let name = path.to_string_lossy().into_owned();
        Unit { label, source: path.clone(), name, is_job: false, ..unit }
    }

    fn configured(&self, path: &Path, config: Config) -> Unit {
        let Config { flags, virtual_folders, mut problems } = config;
        let root = self.roots.iter().find(|root| path.starts_with(root));
        let folder = root.map_or(path.parent().unwrap_or(path), |root| root);
        let unit_with = |flags: &[String]| {
            Unit::from_args(folder, &[flags, &["--".to_owned(), "source".to_owned()]].concat())
        };
        let unit =
            unit_with(&[&self.settings.flags[..], &flags].concat()).unwrap_or_else(|error| {
                problems.push(error.diagnostics()[0].message.clone());
                None
            });
        let unit = unit.or_else(|| unit_with(&[]).ok()?).expect("the default flags compile");
        Unit { virtual_folders, problems, ..unit }
    }
}
