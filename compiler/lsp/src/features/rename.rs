//! Renaming, in all units at once.
//!
//! All declarations that share a use are renamed together, as the two in `#if` and `#else` must be.
//! No rules predict whether the new name clashes. Instead the edits are tried: each unit is analysed
//! again, and must have the same tokens, the same links and no new error.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::{Hash, Hasher};
use std::path::Path;
use std::sync::Arc;

use gen_lsp_types::{self as lsp, TextEdit, WorkspaceEdit};
use hlslc_preprocessor::TokenKind;
use rustc_hash::{FxHashSet, FxHasher};

use super::cursor::{lex, word_at};
use super::references::{Link, Search, Spot, Target, connected, links};
use super::{Answer, Checkpoint, Failure, Locator};
use crate::model::{Model, Place, View};
use crate::workspace::{Document, Text, Workspace};

/// How many of the places that a rename could not judge are named.
const MOST_MENTIONS: usize = 5;

pub struct Renamed {
    pub edit: WorkspaceEdit,
    /// For the user, if the old name remains in code that nothing compiles.
    pub warning: Option<String>,
}

pub fn prepare(view: &View, offset: usize) -> Answer<lsp::Range> {
    let found = view.name_at(offset, |it| Some((it.range.clone(), it.occurrences[0])));
    match found {
        None => refuse("there is no declared name here".to_owned()),
        Some((range, it)) if view.model.site(it.declared_at).is_none() => refuse(format!(
            "`{}` is not declared in any of the project's files",
            &view.text()[range]
        )),
        Some((range, _)) => Ok(view.document.text.range(range)),
    }
}

pub fn rename(
    workspace: &Workspace,
    document: &Document,
    offset: usize,
    new: &str,
    go_on: Checkpoint,
) -> Answer<Renamed> {
    let Some(word) = word_at(document.text.as_str(), offset) else {
        return refuse("there is no name here".to_owned());
    };
    if !matches!(&lex(new)[..], [only] if only.kind == TokenKind::Identifier && only.text == new) {
        return refuse(format!("`{new}` is not a name"));
    }
    if hlslc_parser::is_keyword(new) {
        return refuse(format!("`{new}` is a keyword"));
    }
    let old = &document.text.as_str()[word.clone()];
    let cursor = Place { path: document.path.clone(), start: word.start, end: word.end };
    let (search, mut locator) = (Search::new(workspace, old), Locator::new(&workspace.documents));
    let before = search.each_model(workspace, go_on, |model| Meaning::of(model, old, new))?;
    let links: FxHashSet<Link> =
        before.iter().flat_map(|it| it.old_links.iter().cloned()).collect();
    let edits = Edits { places: places_to_edit(&links, &cursor, old, &mut locator)?, old, new };

    let mut edited = workspace.clone();
    let mut changes = HashMap::new();
    for (path, starts) in &edits.places {
        let Some(file) = locator.document(path) else { return Err(Failure::Stale) };
        edited.documents.insert(edits.apply(&file, starts)?);
        let edit = |&start: &usize| TextEdit {
            range: file.text.range(start..start + old.len()),
            new_text: new.to_owned(),
        };
        changes.insert(file.uri.clone(), starts.iter().map(edit).collect());
    }
    let after = search.each_model(&edited, go_on, |model| Meaning::of(model, old, new))?;
    for ((before, after), unit) in before.iter().zip(&after).zip(&search.units) {
        if let Some(reason) = edits.difference(before, after, &mut locator) {
            return refuse(format!("{reason}, in {}", unit.label));
        }
    }
    let edit = WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() };
    Ok(Renamed { edit, warning: unjudged(&search, &links, old, &mut locator) })
}

fn refuse<T>(reason: String) -> Answer<T> {
    Err(Failure::Refused(format!("Cannot rename: {reason}.")))
}

/// The offsets of the name in each file, in order.
type Places = BTreeMap<Arc<Path>, Vec<usize>>;

fn places_to_edit(
    links: &FxHashSet<Link>,
    cursor: &Place,
    name: &str,
    locator: &mut Locator,
) -> Answer<Places> {
    let targets = connected(links, cursor, |_| true);
    let is_renamed =
        |link: &&Link| matches!(link.target, Target::Declared(_)) && targets.contains(&link.target);
    let renamed: BTreeSet<_> = links.iter().filter(is_renamed).collect();
    if renamed.is_empty() {
        return refuse(format!("`{name}` is not declared in any of the project's files"));
    }
    let written: BTreeSet<_> = renamed.iter().map(|link| &link.at.written).collect();
    let is_foreign = |link: &&Link| {
        !matches!(link.target, Target::Declared(_)) && written.contains(&link.at.written)
    };
    if let Some(link) = links.iter().filter(is_foreign).min() {
        let what = if link.target == Target::Predefined {
            "a macro that the flags define"
        } else {
            "something built in"
        };
        return refuse(format!(
            "`{name}` at {} also stands for {what}",
            locator.mention(&link.at.written)
        ));
    }
    if let Some(link) = renamed.iter().find(|link| !link.is_spelled) {
        return refuse(format!(
            "a macro makes the name `{name}` at {}",
            locator.mention(&link.at.site)
        ));
    }
    if let Some(link) = renamed.iter().find(|link| link.at.written != link.at.site) {
        return refuse(format!(
            "`{name}` stands in the body of a macro, at {}",
            locator.mention(&link.at.written)
        ));
    }
    let mut places = Places::new();
    written.into_iter().for_each(|it| places.entry(it.path.clone()).or_default().push(it.start));
    Ok(places)
}

/// All that a rename could change in a unit.
struct Meaning {
    old_links: BTreeSet<Link>,
    new_links: BTreeSet<Link>,
    /// Of its tokens, with the two names taken for one.
    hash: u64,
    /// The code and the message of each error.
    errors: Vec<(&'static str, String)>,
    /// How many entry points and exports have the old name.
    roots: usize,
}

impl Meaning {
    fn of(model: &Model, old: &str, new: &str) -> Meaning {
        let mut hasher = FxHasher::default();
        for text in model.preprocessed.tokens.iter().map(|token| token.text(&model.symbols)) {
            (if text == new { old } else { text }).hash(&mut hasher);
        }
        let errors = model.errors.iter().map(|it| (it.code.id, it.message.clone())).collect();
        let program = &model.index.program;
        let roots = program.entry_points.iter().chain(&program.exports);
        Meaning {
            roots: roots.filter(|&&it| model.name(program[it].name) == old).count(),
            old_links: links(model, old),
            new_links: links(model, new),
            hash: hasher.finish(),
            errors,
        }
    }

    fn links(&self) -> impl Iterator<Item = &Link> {
        self.old_links.iter().chain(&self.new_links)
    }
}

struct Edits<'a> {
    places: Places,
    old: &'a str,
    new: &'a str,
}

impl Edits<'_> {
    fn apply(&self, file: &Document, starts: &[usize]) -> Answer<Arc<Document>> {
        let (text, mut edited, mut copied) = (file.text.as_str(), String::new(), 0);
        for &start in starts {
            // The file has changed on the disk since it was analysed.
            if text.get(start..start + self.old.len()) != Some(self.old) {
                return Err(Failure::Stale);
            }
            edited.extend([&text[copied..start], self.new]);
            copied = start + self.old.len();
        }
        Ok(Document::new(
            file.uri.clone(),
            file.path.clone(),
            None,
            Text::new(edited + &text[copied..]),
        ))
    }

    fn difference(
        &self,
        before: &Meaning,
        after: &Meaning,
        locator: &mut Locator,
    ) -> Option<String> {
        let count =
            |meaning: &Meaning, code| meaning.errors.iter().filter(|it| it.0 == code).count();
        let is_new = |it: &&(&'static str, String)| {
            count(after, it.0) > count(before, it.0) && !before.errors.contains(it)
        };
        if let Some((_, message)) = after.errors.iter().find(is_new) {
            return Some(format!("it would cause the error \"{message}\""));
        }
        if before.roots != after.roots {
            return Some(format!("the host finds `{}` in the module by that name", self.old));
        }
        if before.hash != after.hash {
            return Some("the macros would give other text".to_owned());
        }
        let found: BTreeSet<_> = after.links().cloned().collect();
        let changed = before.links().find(|link| !found.contains(&self.moved(link)));
        let expected: BTreeSet<_> = before.links().map(|link| self.moved(link)).collect();
        match changed {
            Some(link) => Some(format!(
                "the name at {} would refer to something else",
                locator.mention(&link.at.site)
            )),
            None => (expected != found)
                .then(|| format!("`{}` would be taken where it means nothing now", self.new)),
        }
    }

    /// `link` as it must be after the edits.
    fn moved(&self, link: &Link) -> Link {
        let place = |Place { path, start, end }: &Place| {
            let starts = self.places.get(path).map_or(&[][..], Vec::as_slice);
            let moved = |offset: usize| {
                let earlier = starts.partition_point(|&start| start < offset);
                offset + earlier * self.new.len() - earlier * self.old.len()
            };
            Place { path: path.clone(), start: moved(*start), end: moved(*end) }
        };
        let spot = |it: &Spot| Spot { written: place(&it.written), site: place(&it.site) };
        let target = match &link.target {
            Target::Declared(declared) => Target::Declared(spot(declared)),
            other => other.clone(),
        };
        Link { at: spot(&link.at), target, ..*link }
    }
}

/// Names the places where no unit gives `name` a meaning: in branches that no variant takes, in
/// macros that are not used, and in members of a template's parameters.
fn unjudged(
    search: &Search,
    links: &FxHashSet<Link>,
    name: &str,
    locator: &mut Locator,
) -> Option<String> {
    let judged: FxHashSet<_> = links.iter().map(|link| &link.at.written).collect();
    let mut places = BTreeSet::new();
    for file in &search.files {
        let words = lex(file.text.as_str()).into_iter().filter(|it| it.text == name);
        let words = words.map(|it| Place {
            path: file.path.clone(),
            start: it.range.start,
            end: it.range.end,
        });
        places.extend(words.filter(|place| !judged.contains(place)));
    }
    let mut mentions =
        Vec::from_iter(places.iter().take(MOST_MENTIONS).map(|it| locator.mention(it)));
    mentions.dedup();
    let more = if places.len() > MOST_MENTIONS { ", and more" } else { "" };
    (!places.is_empty()).then(|| {
        format!(
            "`{name}` is left as it is in code that no variant compiles: {}{more}.",
            mentions.join(", ")
        )
    })
}
