//! `--host-types` and `--explain-layout`, which need a unit's declarations and no module.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use hlslc_hir::Outline;
use hlslc_layout::Layouts;
use hlslc_options::Invocation;
use hlslc_reflect::host::{self, Clash, Item, Language, Unit};

use crate::compilation::Compilation;
use crate::internal::job::{Kind, Output, unwritable};
use crate::output::Report;
use crate::{Diagnostic, Error, Location, Related, codes, internal};

/// What one unit shares with a host.
#[derive(Clone, Debug, Default)]
pub struct Declarations {
    items: Vec<(Item, Option<Location>)>,
    /// The tables of `--explain-layout`.
    pub(crate) explanation: String,
}

/// `source`, and after it an alias of each of `types`, which asks the front end about them.
pub(crate) fn with_questions(source: Vec<u8>, types: &[String]) -> Vec<u8> {
    if types.is_empty() {
        return source;
    }
    let alias = |ty| format!("\n\nusing __explained =\n#line 1 \"--explain-layout\"\n{ty};\n");
    let text = hlslc_preprocessor::decode(source).to_string();
    (text + &String::from_iter(types.iter().map(alias))).into_bytes()
}

impl Compilation<'_> {
    pub(crate) fn declarations(&mut self, outline: &Outline) -> Declarations {
        let layouts = &Layouts::new(self.options);
        let unit = Unit { outline, layouts, symbols: &self.symbols, sources: &self.sources };
        let tables = outline
            .asked
            .iter()
            .map(|&asked| host::explain_layout(&outline.types, layouts, &self.symbols, asked));
        let explanation = Vec::from_iter(tables).join("\n");
        if !self.settings.wants_host_types {
            return Declarations { items: Vec::new(), explanation };
        }
        let sources = Arc::new(self.sources.clone());
        let items = host::declared_items(unit, &mut self.diagnostics).into_iter();
        let items = items.map(|(item, span)| (item, Location::new(&sources, span))).collect();
        Declarations { items, explanation }
    }
}

/// Where a definition comes from.
#[derive(Clone)]
struct Place {
    location: Option<Location>,
    /// The job of a batch that has read it.
    job: Option<Arc<str>>,
}

/// The declarations of one job or of many, which make one file for each language.
#[derive(Default)]
pub struct HostTypes {
    merged: host::HostTypes<Place>,
    clashes: Vec<Diagnostic>,
    /// Each name is reported once, however many jobs disagree about it.
    clashing_names: HashSet<String>,
}

impl HostTypes {
    /// `job` names one job of a batch, for errors.
    pub fn add(&mut self, declarations: &Declarations, job: Option<&str>) {
        let job = job.map(Arc::from);
        for (item, location) in &declarations.items {
            let place = Place { location: location.clone(), job: job.clone() };
            if let Err(clash) = self.merged.add(item, place)
                && self.clashing_names.insert(clash.name.clone())
            {
                self.clashes.push(describe(clash, "has two different definitions"));
            }
        }
    }

    /// The files that `invocation` names, unless a name has two meanings.
    pub fn outputs(self, invocation: &Invocation) -> Result<Vec<Output>, Error> {
        let fail = |diagnostics| Error { report: Report { diagnostics, ..Report::default() } };
        if !self.clashes.is_empty() {
            return Err(fail(self.clashes));
        }
        let paths = invocation.outputs.host_types.iter();
        let outputs =
            paths.map(|path| match self.merged.write(language(path)?, &invocation.host) {
                Ok(text) => Ok(Output::new(Kind::HostCode, Some(path), text)),
                Err(clash) => {
                    let problem = format!("would have two meanings in `{}`", path.display());
                    Err(fail(vec![describe(clash, &problem)]))
                }
            });
        outputs.collect()
    }
}

fn describe(Clash { name, sides: [first, second] }: Clash<Place>, problem: &str) -> Diagnostic {
    let note = |which: &str, (place, fact): &(Place, String)| match &place.job {
        Some(job) => format!("the {which}, in {job}, has {fact}"),
        None => format!("the {which} has {fact}"),
    };
    let notes = vec![note("first", &first), note("second", &second)];
    let error = internal::error(&codes::HOST_NAME_CLASH, format!("`{name}` {problem}"));
    let related =
        first.0.location.map(|location| Related { message: "the first".into(), location });
    Diagnostic {
        location: second.0.location,
        related: Vec::from_iter(related),
        notes,
        ..error.diagnostics()[0].clone()
    }
}

fn language(path: &Path) -> Result<Language, Error> {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("rs") => Ok(Language::Rust),
        Some("h") => Ok(Language::C),
        Some("hh" | "hpp" | "hxx") => Ok(Language::Cpp),
        _ => Err(unwritable(path, &"host types go into a `.hpp`, a `.h` or a `.rs` file")),
    }
}
