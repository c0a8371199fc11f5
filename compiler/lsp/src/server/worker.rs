//! A thread that answers requests, one after the other.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crossbeam_channel::{Receiver, Sender};
use gen_lsp_types::{TextDocumentPositionParams, Uri};
use hlslc::internal::catch_fault;
use lsp_server::{ErrorCode, RequestId, Response};
use serde_json::Value;

use super::client::Client;
use crate::features::symbols::Catalog;
use crate::features::{Answer, Failure};
use crate::model::{Models, View};
use crate::workspace::{Document, Workspace, path_of};

/// What a worker keeps from one request to the next.
pub struct Memory {
    pub models: Models,
    pub catalog: Catalog,
    /// Where listings are written for the editor. It is removed at the end.
    pub listings: Option<tempfile::TempDir>,
}

impl Memory {
    fn new() -> Memory {
        Memory { models: Models::new(), catalog: Catalog::default(), listings: None }
    }
}

/// One request, and the state of the workspace when it came.
pub struct Task {
    pub id: RequestId,
    pub workspace: Workspace,
    pub client: Client,
    pub is_cancelled: Arc<AtomicBool>,
    /// How many edits there had been, and how many there are now.
    pub edits: (u64, Arc<AtomicU64>),
}

pub type Work = Box<dyn FnOnce(&Task, &mut Memory) -> Answer<Value> + Send>;

impl Task {
    /// Fails once a document has been edited.
    pub fn check_current(&self) -> Answer<()> {
        let (then, now) = &self.edits;
        if now.load(Ordering::Relaxed) == *then { Ok(()) } else { Err(Failure::Stale) }
    }

    /// Fails once the answer is of no use.
    pub fn check_wanted(&self) -> Answer<()> {
        self.check_cancelled().and_then(|()| self.check_current())
    }

    fn check_cancelled(&self) -> Answer<()> {
        if self.is_cancelled.load(Ordering::Relaxed) { Err(Failure::Cancelled) } else { Ok(()) }
    }

    /// It need not be open.
    pub fn document(&self, uri: &Uri) -> Answer<Arc<Document>> {
        let documents = &self.workspace.documents;
        let found = documents.with_uri(uri).cloned().or_else(|| documents.load(&path_of(uri)));
        found.ok_or_else(|| Failure::Refused(format!("`{uri}` is not open, and cannot be read")))
    }

    pub fn view<T>(
        &self,
        memory: &mut Memory,
        uri: &Uri,
        answer: impl FnOnce(&View) -> T,
    ) -> Answer<T> {
        let (workspace, document) = (&self.workspace, self.document(uri)?);
        let model = memory.models.get(&workspace.documents, &workspace.unit_of(&document.path))?;
        Ok(answer(&View::new(workspace, &document, &model)))
    }

    pub fn view_at<T>(
        &self,
        memory: &mut Memory,
        at: &TextDocumentPositionParams,
        answer: impl FnOnce(&View, usize) -> T,
    ) -> Answer<T> {
        self.view(memory, &at.text_document.uri, |view| {
            answer(view, view.document.text.offset(at.position))
        })
    }

    fn run(self, work: Work, memory: &mut Memory) {
        let outcome = catch_fault(|| self.check_cancelled().and_then(|()| work(&self, memory)));
        let (code, message) = match outcome {
            Ok(Ok(result)) => {
                return self.client.send(Response { id: self.id, response_result: Ok(result) });
            }
            Ok(Err(Failure::Cancelled)) => (ErrorCode::RequestCanceled, "cancelled".to_owned()),
            Ok(Err(Failure::Stale)) => {
                (ErrorCode::ContentModified, "a file has changed".to_owned())
            }
            Ok(Err(Failure::Refused(reason))) => (ErrorCode::RequestFailed, reason),
            Err(fault) => {
                // The fault may have left half of a change behind.
                *memory = Memory { listings: memory.listings.take(), ..Memory::new() };
                (ErrorCode::InternalError, fault.to_string())
            }
        };
        self.client.send(Response::new_err(self.id, code as i32, message));
    }
}

/// Answers until all senders are gone.
pub fn run(tasks: Receiver<(Task, Work)>) {
    let mut memory = Memory::new();
    tasks.into_iter().for_each(|(task, work)| task.run(work, &mut memory));
}

pub type Worker = Sender<(Task, Work)>;

#[cfg(test)]
mod tests {
    use lsp_server::Message;

    use super::*;
    use crate::project::{Project, Settings};

    /// The error code of each answer, or 0.
    fn codes_of(works: Vec<(bool, u64, Work)>) -> Vec<i32> {
        let (sender, answers) = crossbeam_channel::unbounded();
        let (worker, tasks) = crossbeam_channel::unbounded();
        for (is_cancelled, edits, work) in works {
            let task = Task {
                id: 1.into(),
                workspace: Workspace::new(Project::load(&[], &Settings::default())),
                client: Client::new(sender.clone(), crossbeam_channel::unbounded().0, Value::Null),
                is_cancelled: Arc::new(is_cancelled.into()),
                edits: (0, Arc::new(edits.into())),
            };
            worker.send((task, work)).unwrap();
        }
        drop(worker);
        run(tasks);
        let code = |message| match message {
            Message::Response(it) => it.response_result.err().map_or(0, |error| error.code),
            other => panic!("{other:?} is no answer"),
        };
        answers.try_iter().map(code).collect()
    }

    #[test]
    fn a_fault_costs_one_answer_and_unwanted_work_is_dropped() {
        let check = || -> Work { Box::new(|task, _| task.check_wanted().map(|()| Value::Null)) };
        let codes = codes_of(vec![
            (false, 0, Box::new(|_, _| panic!("a fault"))),
            (true, 0, Box::new(|_, _| panic!("it must not run"))),
            (false, 1, check()),
            (false, 0, check()),
        ]);
        use ErrorCode::*;
        assert_eq!(
            codes,
            [InternalError as i32, RequestCanceled as i32, ContentModified as i32, 0]
        );
    }
}
