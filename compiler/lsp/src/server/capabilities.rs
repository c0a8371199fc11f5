//! What the server tells the editor at the start.

use serde_json::{Value, json};

use crate::features::actions::{PICK_VARIANT, SHOW_SPIRV};
use crate::features::semantic_tokens::{CLASSES, MODIFIERS};

pub fn initialize_result() -> Value {
    let incremental = gen_lsp_types::TextDocumentSyncKind::Incremental;
    json!({
        "serverInfo": { "name": "hlslc-lsp", "version": hlslc::VERSION },
        "capabilities": {
            "textDocumentSync": { "openClose": true, "change": incremental, "save": {} },
            "completionProvider": { "triggerCharacters": [".", ">", ":", "[", "#", "\"", "<", "/"] },
            "signatureHelpProvider": { "triggerCharacters": ["(", ","], "retriggerCharacters": [")"] },
            "hoverProvider": true,
            "declarationProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "documentHighlightProvider": true,
            "renameProvider": { "prepareProvider": true },
            "documentSymbolProvider": true,
            "workspaceSymbolProvider": true,
            "semanticTokensProvider": {
                "legend": { "tokenTypes": CLASSES, "tokenModifiers": MODIFIERS },
                "full": true,
            },
            "inlayHintProvider": true,
            "codeActionProvider": { "codeActionKinds": ["quickfix", "source"] },
            "codeLensProvider": {},
            "executeCommandProvider": { "commands": [PICK_VARIANT, SHOW_SPIRV] },
            "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
        },
    })
}

/// Asks to be told of new files. Changes to those that have been read are noticed without help.
pub fn watcher_registration() -> Value {
    let watchers = crate::project::watched_patterns().map(|it| json!({ "globPattern": it }));
    let method = "workspace/didChangeWatchedFiles";
    json!({ "registrations": [{ "id": method, "method": method, "registerOptions": { "watchers": watchers } }] })
}
