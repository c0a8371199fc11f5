//! The protocol. The main thread only keeps the workspace and hands out copies of it, so it never
//! waits for the compiler. One thread publishes diagnostics, and two answer requests.

mod capabilities;
mod client;
mod commands;
mod notifications;
mod publisher;
mod requests;
mod worker;

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, select_biased, tick, unbounded};
use gen_lsp_types::{MessageType, Uri};
use hlslc::internal::catch_fault;
use indexmap::IndexSet;
use lsp_server::{Connection, ErrorCode, Message, Request, RequestId, Response};
use rustc_hash::FxHashMap;
use serde_json::Value;

use self::client::Client;
use self::requests::Reach;
use self::worker::{Task, Worker};
use crate::project::{Project, Settings};
use crate::workspace::{Workspace, path_of};

/// How often the files that have been read are looked at. Not every editor watches files.
const POLL_INTERVAL: Duration = Duration::from_secs(1);

struct Server {
    client: Client,
    roots: Vec<PathBuf>,
    settings: Settings,
    workspace: Workspace,
    publisher: Sender<Workspace>,
    document_worker: Worker,
    workspace_worker: Worker,
    /// The flag that cancels each request. It is gone once that has been answered.
    pending: FxHashMap<RequestId, Weak<AtomicBool>>,
    edits: Arc<AtomicU64>,
    is_shut_down: bool,
}

/// Serves until the editor says `exit`, or goes away.
pub fn serve() -> Result<ExitCode, Box<dyn Error>> {
    let (connection, _threads) = Connection::stdio();
    let (id, mut params) = connection.initialize_start()?;
    connection.initialize_finish(id, capabilities::initialize_result())?;
    let (picker, picks) = unbounded();
    let client = Client::new(connection.sender, picker, params["capabilities"].take());
    if client.supports("/workspace/didChangeWatchedFiles/dynamicRegistration") {
        client.request("client/registerCapability", capabilities::watcher_registration());
    }

    let (publisher, snapshots) = unbounded();
    let for_publisher = client.clone();
    thread::spawn(move || publisher::run(for_publisher, snapshots));
    let [(document_worker, _), (workspace_worker, workspace_thread)] = [(); 2].map(|()| {
        let (worker, tasks) = unbounded();
        (worker, thread::spawn(move || worker::run(tasks)))
    });
    let mut server = Server {
        roots: roots_in(&params),
        settings: Settings::default(),
        workspace: Workspace::new(Project::load(&[], &Settings::default())),
        pending: FxHashMap::default(),
        edits: Arc::default(),
        is_shut_down: false,
        client,
        publisher,
        document_worker,
        workspace_worker,
    };
    server.configure(params["initializationOptions"].take());
    server.reload();
    let code = server.run(&connection.receiver, &picks);
    // This thread removes its listings when it ends.
    let _ = workspace_thread.join();
    Ok(code)
}

/// An older editor names only one root.
fn roots_in(params: &Value) -> Vec<PathBuf> {
    let folders = params["workspaceFolders"].as_array().into_iter().flatten().map(|it| &it["uri"]);
    let uris = folders.chain([&params["rootUri"]]).filter_map(|uri| Uri::parse(uri.as_str()?).ok());
    let roots: IndexSet<_> = uris.map(|uri| path_of(&uri).to_path_buf()).collect();
    roots.into_iter().collect()
}

impl Server {
    fn run(mut self, messages: &Receiver<Message>, picks: &Receiver<(Uri, String)>) -> ExitCode {
        let clock = tick(POLL_INTERVAL);
        loop {
            // A pick is made before its request is answered, so it must count before the next.
            let message = select_biased! {
                recv(picks) -> pick => {
                    pick.into_iter().for_each(|(uri, label)| self.workspace.pick(path_of(&uri), label));
                    None
                },
                recv(clock) -> _ => None,
                recv(messages) -> message => match message {
                    Ok(Message::Notification(it)) if it.method == "exit" => break,
                    Ok(message) => Some(message),
                    Err(_) => break,
                },
            };
            if let Err(fault) = catch_fault(|| self.handle(message)) {
                self.client.show(MessageType::Error, fault.to_string());
            }
        }
        // Whatever is still running is now stale, and stops.
        self.edits.fetch_add(1, Ordering::Relaxed);
        if self.is_shut_down { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }

    fn handle(&mut self, message: Option<Message>) {
        match message {
            Some(Message::Request(request)) => self.dispatch(request),
            Some(Message::Notification(it)) => {
                if let Err(error) = self.obey(&it.method, it.params) {
                    eprintln!("hlslc-lsp: malformed `{}`: {error}", it.method);
                }
            }
            Some(Message::Response(response)) => self.client.take_answer(response),
            None if self.workspace.project.is_stale() => self.reload(),
            None => self.publish(),
        }
    }

    fn dispatch(&mut self, Request { id, method, params }: Request) {
        let refuse =
            |code: ErrorCode, message: String| Response::new_err(id.clone(), code as i32, message);
        if self.is_shut_down {
            return self
                .client
                .send(refuse(ErrorCode::InvalidRequest, "the server is shut down".into()));
        }
        if method == "shutdown" {
            self.is_shut_down = true;
            return self.client.send(Response::new_ok(id, ()));
        }
        let (reach, work) = match requests::route(&method, params) {
            Some(Ok(routed)) => routed,
            Some(Err(error)) => {
                return self.client.send(refuse(ErrorCode::InvalidParams, error.to_string()));
            }
            None => {
                return self
                    .client
                    .send(refuse(ErrorCode::MethodNotFound, format!("unknown method `{method}`")));
            }
        };
        let is_cancelled = Arc::<AtomicBool>::default();
        self.pending.retain(|_, flag| flag.strong_count() > 0);
        self.pending.insert(id.clone(), Arc::downgrade(&is_cancelled));
        let edits = (self.edits.load(Ordering::Relaxed), self.edits.clone());
        let task = Task {
            id,
            workspace: self.workspace.clone(),
            client: self.client.clone(),
            is_cancelled,
            edits,
        };
        let worker = match reach {
            Reach::Document => &self.document_worker,
            Reach::Workspace => &self.workspace_worker,
        };
        worker.send((task, work)).expect("a worker outlives any fault");
    }

    /// Takes the settings in `value`, and returns whether they are new.
    fn configure(&mut self, mut value: Value) -> bool {
        // Some editors send the settings of others, which must not undo those of the start.
        if ["hlslc", "flags", "jobLists"].iter().all(|key| value.get(key).is_none()) {
            return false;
        }
        let value = value.get_mut("hlslc").map(Value::take).unwrap_or(value);
        let settings = serde_json::from_value::<Option<Settings>>(value).inspect_err(|error| {
            self.client
                .show(MessageType::Warning, format!("The settings of hlslc are ignored: {error}"));
        });
        let settings = settings.ok().flatten().filter(|settings| *settings != self.settings);
        settings.map(|settings| self.settings = settings).is_some()
    }

    fn reload(&mut self) {
        let project = Project::load(&self.roots, &self.settings);
        if let [first, others @ ..] = &project.problems[..]
            && project.problems != self.workspace.project.problems
        {
            let more = if others.is_empty() {
                String::new()
            } else {
                format!(" (and {} more)", others.len())
            };
            self.client.show(MessageType::Warning, format!("hlslc leaves out {first}{more}"));
        }
        self.workspace.set_project(project);
        self.publish();
    }

    fn publish(&self) {
        self.publisher.send(self.workspace.clone()).expect("the publisher outlives any fault");
    }
}
