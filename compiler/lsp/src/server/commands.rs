//! The server's own commands and requests: the variants of a file, and its SPIR-V.
//!
//! A command needs nothing of the editor but the protocol. An extension with a picker and a viewer of
//! its own uses the requests instead.

use std::{fs, io};

use gen_lsp_types::{
    ExecuteCommandParams, LspRequestMethod, MessageDirection, MessageType, Request,
    TextDocumentIdentifier, Uri,
};
use hlslc::internal::job::Cache;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::worker::{Memory, Task};
use crate::features::actions::{PICK_VARIANT, SHOW_SPIRV};
use crate::features::{Answer, Failure};

pub enum VariantsRequest {}

impl Request for VariantsRequest {
    type Params = TextDocumentIdentifier;
    type Result = Variants;
    const METHOD: LspRequestMethod<'static> = LspRequestMethod::Custom("hlslc/variants");
    const MESSAGE_DIRECTION: MessageDirection = MessageDirection::ClientToServer;
}

pub enum SpirvRequest {}

impl Request for SpirvRequest {
    type Params = TextDocumentIdentifier;
    type Result = String;
    const METHOD: LspRequestMethod<'static> = LspRequestMethod::Custom("hlslc/spirv");
    const MESSAGE_DIRECTION: MessageDirection = MessageDirection::ClientToServer;
}

#[derive(Deserialize, Serialize)]
pub struct Variants {
    active: String,
    variants: Vec<String>,
}

/// The document and the label, if `params` pick a variant without asking the user.
pub fn direct_pick(params: &Value) -> Option<(Uri, String)> {
    (params["command"] == PICK_VARIANT)
        .then(|| serde_json::from_value(params["arguments"].clone()).ok())?
}

pub fn execute(
    task: &Task,
    memory: &mut Memory,
    params: ExecuteCommandParams,
) -> Answer<Option<Value>> {
    let argument: Option<Uri> =
        params.arguments.and_then(|all| serde_json::from_value(all.into_iter().next()?).ok());
    let Some(uri) = argument else {
        return Err(Failure::Refused(format!("`{}` takes the URI of a file", params.command)));
    };
    match &*params.command {
        PICK_VARIANT => task.client.ask_for_variant(uri.clone(), &variants(task, &uri)?.variants),
        SHOW_SPIRV => show_spirv(task, memory, &uri)?,
        other => return Err(Failure::Refused(format!("there is no command `{other}`"))),
    }
    Ok(None)
}

pub fn variants(task: &Task, uri: &Uri) -> Answer<Variants> {
    let path = task.document(uri)?.path.clone();
    let active = task.workspace.unit_of(&path).label.clone();
    let mut variants =
        Vec::from_iter(task.workspace.variants(&path).map(|unit| unit.label.clone()));
    if !variants.contains(&active) {
        variants.insert(0, active.clone());
    }
    Ok(Variants { active, variants })
}

pub fn spirv(task: &Task, uri: &Uri) -> Answer<String> {
    let unit = task.workspace.unit_of(&task.document(uri)?.path);
    let (shader, _) =
        task.workspace.documents.ask(&unit, &Cache::new(), |request| request.compile());
    shader.map(|shader| shader.disassemble()).map_err(|error| {
        let first = error.diagnostics().iter().find(|it| it.severity == hlslc::Severity::Error);
        let reason = first.map_or("", |it| &it.message);
        Failure::Refused(format!("{} does not compile: {reason}", unit.label))
    })
}

fn show_spirv(task: &Task, memory: &mut Memory, uri: &Uri) -> Answer<()> {
    let (listing, unit) = (spirv(task, uri)?, task.workspace.unit_of(&task.document(uri)?.path));
    let mut write = || {
        let folder = match &mut memory.listings {
            Some(folder) => folder,
            none => none.insert(tempfile::Builder::new().prefix("hlslc-lsp").tempdir()?),
        };
        let path = folder
            .path()
            .join(unit.source.file_name().unwrap_or_default())
            .with_added_extension("spvasm");
        fs::write(&path, &listing).map(|()| path)
    };
    let path = write().map_err(|error: io::Error| {
        Failure::Refused(format!("cannot write the listing: {error}"))
    })?;
    match Uri::from_file_path(&path) {
        Ok(uri) if task.client.supports("/window/showDocument/support") => {
            task.client.request("window/showDocument", json!({ "uri": uri, "takeFocus": true }));
        }
        _ => task.client.show(MessageType::Info, format!("The SPIR-V is in {}", path.display())),
    }
    Ok(())
}
