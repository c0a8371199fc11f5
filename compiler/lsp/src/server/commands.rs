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

pub fn execute(
    task: &Task,
    memory: &mut Memory,
    params: ExecuteCommandParams,
) -> Answer<Option<Value>> {
    let mut arguments = params.arguments.iter().flatten().map(Value::as_str);
    let Some(uri) = arguments.next().flatten().and_then(|uri| Uri::parse(uri).ok()) else {
        return Err(Failure::Refused(format!("`{}` takes the URI of a file", params.command)));
    };
    match &*params.command {
        PICK_VARIANT => pick_variant(task, uri, arguments.next().flatten())?,
        SHOW_SPIRV => show_spirv(task, memory, &uri)?,
        other => return Err(Failure::Refused(format!("there is no command `{other}`"))),
    }
    Ok(None)
}

/// Without a label the user is asked. Where the editor cannot do that, the next variant is taken.
fn pick_variant(task: &Task, uri: Uri, label: Option<&str>) -> Answer<()> {
    let Variants { active, variants } = variants(task, &uri)?;
    match label {
        Some(label) if variants.iter().any(|it| it == label) => {
            task.client.pick(uri, label.to_owned())
        }
        Some(label) => return Err(Failure::Refused(format!("this file has no variant `{label}`"))),
        None => {
            let next = variants.iter().position(|it| *it == active).map_or(0, |index| index + 1);
            task.client.ask_for_variant(uri, &variants, variants[next % variants.len()].clone());
        }
    }
    Ok(())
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
