//! Which feature answers each request, and on which thread.

use gen_lsp_types::{self as lsp, CompletionTriggerKind, MessageType, Request};
use serde_json::Value;

use super::commands;
use super::worker::{Memory, Task, Work};
use crate::features::{
    Answer, actions, completion, definition, hover, inlay_hints, references, rename,
    semantic_tokens, signature_help, symbols,
};

/// A request that reads all units must not hold up those that come with each key.
#[derive(Clone, Copy)]
pub enum Reach {
    Document,
    Workspace,
}

/// The outcome is `None` for an unknown method.
pub fn route(method: &str, params: Value) -> Option<serde_json::Result<(Reach, Work)>> {
    let mut router = Router { method, params, reach: Reach::Document, outcome: None };
    at_cursor(&mut router);
    for_document(&mut router);
    router.reach = Reach::Workspace;
    for_workspace(&mut router);
    router.outcome
}

struct Router<'a> {
    method: &'a str,
    params: Value,
    reach: Reach,
    outcome: Option<serde_json::Result<(Reach, Work)>>,
}

impl Router<'_> {
    fn on<R: Request>(&mut self, answer: fn(&Task, &mut Memory, R::Params) -> Answer<R::Result>) {
        if self.method == R::METHOD.as_str() {
            self.outcome = Some(serde_json::from_value(self.params.take()).map(|params| {
                let work: Work = Box::new(move |task, memory| {
                    Ok(serde_json::to_value(answer(task, memory, params)?)
                        .expect("answers are JSON"))
                });
                (self.reach, work)
            }));
        }
    }
}

/// An editor still uses these answers after a further edit, and cancels them if it does not.
fn at_cursor(router: &mut Router) {
    router.on::<lsp::CompletionRequest>(|task, memory, params| {
        let is_triggered = params
            .context
            .is_some_and(|it| it.trigger_kind == CompletionTriggerKind::TriggerCharacter);
        task.view_at(memory, &params.text_document_position_params, |view, offset| {
            completion::completion(view, offset, is_triggered).map(Into::into)
        })
    });
    router.on::<lsp::SignatureHelpRequest>(|task, memory, params| {
        task.view_at(memory, &params.text_document_position_params, signature_help::signature_help)
    });
    router.on::<lsp::HoverRequest>(|task, memory, params| {
        task.view_at(memory, &params.text_document_position_params, hover::hover)
    });
    router.on::<lsp::DefinitionRequest>(|task, memory, params| {
        task.view_at(memory, &params.text_document_position_params, |view, offset| {
            Some(lsp::Definition::from(definition::definition(view, offset, true)).into())
        })
    });
    router.on::<lsp::DeclarationRequest>(|task, memory, params| {
        task.view_at(memory, &params.text_document_position_params, |view, offset| {
            Some(lsp::Declaration::from(definition::definition(view, offset, false)).into())
        })
    });
    router.on::<lsp::DocumentHighlightRequest>(|task, memory, params| {
        task.view_at(memory, &params.text_document_position_params, definition::highlights)
            .map(Some)
    });
    router.on::<lsp::PrepareRenameRequest>(|task, memory, params| {
        Ok(Some(
            task.view_at(memory, &params.text_document_position_params, rename::prepare)??.into(),
        ))
    });
    router.on::<lsp::CodeActionRequest>(|task, _, params| {
        let unit = task.workspace.unit_of(&task.document(&params.text_document.uri)?.path);
        Ok(Some(actions::code_actions(params, &unit)))
    });
}

/// An editor asks for these again after each edit.
fn for_document(router: &mut Router) {
    router.on::<lsp::SemanticTokensRequest>(|task, memory, params| {
        task.check_current()?;
        let data =
            task.view(memory, &params.text_document.uri, semantic_tokens::semantic_tokens)?;
        Ok(Some(lsp::SemanticTokens { result_id: None, data }))
    });
    router.on::<lsp::InlayHintRequest>(|task, memory, params| {
        task.check_current()?;
        task.view(memory, &params.text_document.uri, |view| {
            let [start, end] =
                [params.range.start, params.range.end].map(|it| view.document.text.offset(it));
            Some(inlay_hints::inlay_hints(view, start..end))
        })
    });
    router.on::<lsp::DocumentSymbolRequest>(|task, memory, params| {
        task.check_current()?;
        Ok(Some(task.view(memory, &params.text_document.uri, symbols::document_symbols)?.into()))
    });
    router.on::<lsp::CodeLensRequest>(|task, _, params| {
        let uri = &params.text_document.uri;
        Ok(Some(actions::code_lenses(uri, &task.workspace.unit_of(&task.document(uri)?.path))))
    });
}

fn for_workspace(router: &mut Router) {
    router.on::<lsp::ReferencesRequest>(|task, _, params| {
        let at = params.text_document_position_params;
        let document = task.document(&at.text_document.uri)?;
        let (offset, with_declarations) =
            (document.text.offset(at.position), params.context.include_declaration);
        references::references(&task.workspace, &document, offset, with_declarations, &|| {
            task.check_wanted()
        })
        .map(Some)
    });
    router.on::<lsp::RenameRequest>(|task, _, params| {
        let at = params.text_document_position_params;
        let document = task.document(&at.text_document.uri)?;
        let offset = document.text.offset(at.position);
        let renamed =
            rename::rename(&task.workspace, &document, offset, &params.new_name, &|| {
                task.check_wanted()
            })?;
        task.check_wanted()?;
        renamed.warning.into_iter().for_each(|it| task.client.show(MessageType::Warning, it));
        Ok(Some(renamed.edit))
    });
    // Each letter of a query cancels the last request, which must not undo the cataloguing.
    router.on::<lsp::WorkspaceSymbolRequest>(|task, memory, params| {
        Ok(Some(
            memory.catalog.search(&task.workspace, &params.query, &|| task.check_current())?.into(),
        ))
    });
    router.on::<lsp::ExecuteCommandRequest>(commands::execute);
    router.on::<commands::VariantsRequest>(|task, _, params| commands::variants(task, &params.uri));
    router.on::<commands::SpirvRequest>(|task, _, params| commands::spirv(task, &params.uri));
}
