//! Quick fixes, and the actions and lenses through which a user reaches the server's commands.

use std::collections::HashMap;

use gen_lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse, CodeLens, Command, Range,
    TextEdit, Uri, WorkspaceEdit,
};

use crate::project::Unit;

pub const PICK_VARIANT: &str = "hlslc.pickVariant";
pub const SHOW_SPIRV: &str = "hlslc.showSpirv";

/// A diagnostic carries its fix, so the two cannot be of different versions.
pub fn code_actions(params: CodeActionParams, unit: &Unit) -> Vec<CodeActionResponse> {
    let uri = &params.text_document.uri;
    let fixes = params.context.diagnostics.iter().filter_map(|diagnostic| {
        let fix = diagnostic.data.clone().filter(|_| diagnostic.source.as_deref() == Some("hlslc"));
        let edit: TextEdit = serde_json::from_value(fix?).ok()?;
        let title = match &*edit.new_text {
            "" => "Remove it".to_owned(),
            text if edit.range.start == edit.range.end => format!("Insert `{}`", text.trim()),
            text => format!("Change to `{text}`"),
        };
        let changes = Some(HashMap::from([(uri.clone(), vec![edit])]));
        Some(CodeAction {
            title,
            kind: Some(CodeActionKind::QuickFix),
            diagnostics: Some(vec![diagnostic.clone()]),
            is_preferred: Some(true),
            edit: Some(WorkspaceEdit { changes, ..WorkspaceEdit::default() }),
            ..CodeAction::default()
        })
    });
    let commands = commands(uri, unit).map(|command| CodeAction {
        title: command.title.clone(),
        kind: Some(CodeActionKind::Source),
        command: Some(command),
        ..CodeAction::default()
    });
    let only = params.context.only.as_ref();
    let is_wanted =
        |it: &CodeAction| only.is_none_or(|only| it.kind.iter().any(|kind| only.contains(kind)));
    fixes.chain(commands).filter(is_wanted).map(CodeActionResponse::CodeAction).collect()
}

pub fn code_lenses(uri: &Uri, unit: &Unit) -> Vec<CodeLens> {
    let lens = |command| CodeLens { range: Range::default(), command: Some(command), data: None };
    commands(uri, unit).map(lens).into()
}

fn commands(uri: &Uri, unit: &Unit) -> [Command; 2] {
    [(format!("Variant: {}", unit.label), PICK_VARIANT), ("Show SPIR-V".to_owned(), SHOW_SPIRV)]
        .map(|(title, command)| Command {
            title,
            tooltip: None,
            command: command.to_owned(),
            arguments: Some(vec![uri.as_str().into()]),
        })
}
