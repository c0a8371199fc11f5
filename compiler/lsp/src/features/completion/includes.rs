//! The files and folders that can follow `#include`.

use std::fs;
use std::ops::Range;
use std::path::Path;

use gen_lsp_types::CompletionItemKind as ItemKind;

use super::Proposal;
use crate::model::View;
use crate::project::is_includable;

/// If `offset` lies in the name of an included file: its last part so far, and what that could be.
pub(super) fn proposals(view: &View, offset: usize) -> Option<(Range<usize>, Vec<Proposal>)> {
    let line = view.text()[..offset].rsplit(['\n', '\r']).next()?;
    let operand =
        line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
    let path = operand.strip_prefix(['"', '<']).filter(|path| !path.contains(['"', '>']))?;
    let (written, typed) = path.split_at(path.rfind(['/', '\\']).map_or(0, |index| index + 1));
    let written = written.replace('\\', "/");

    let unit = &view.model.unit;
    let beside = [&view.document.path, &unit.source].map(|file| file.with_file_name(&written));
    let beside = beside.into_iter().filter(|_| operand.starts_with('"'));
    let searched = unit
        .options
        .include_paths
        .iter()
        .map(|it| unit.path_of(&it.join(&written).to_string_lossy()));
    let folders = match Path::new(&written).has_root() {
        true => vec![unit.path_of(&written)],
        false => beside.chain(searched).collect(),
    };
    let entries =
        folders.into_iter().filter_map(|folder| fs::read_dir(folder).ok()).flatten().flatten();
    let mut names = Vec::from_iter(entries.filter_map(|entry| {
        let name = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'))?;
        if entry.path().is_dir() {
            Some(name + "/")
        } else {
            is_includable(&entry.path()).then_some(name)
        }
    }));

    let virtual_folders =
        unit.virtual_folders.iter().map(|it| format!("{}/", it.0.trim_end_matches('/')));
    let others = hlslc_stdlib::HEADERS.iter().map(|it| it.0.to_owned()).chain(virtual_folders);
    names.extend(others.filter_map(|path| {
        Some(path.strip_prefix(&written)?.split_inclusive('/').next()?.to_owned())
    }));
    let proposal = |name: String| {
        let kind = if name.ends_with('/') { ItemKind::Folder } else { ItemKind::File };
        Proposal::Word(name, kind)
    };
    Some((offset - typed.len()..offset, names.into_iter().map(proposal).collect()))
}
