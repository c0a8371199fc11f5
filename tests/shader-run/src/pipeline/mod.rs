//! Pipeline descriptions in YAML: the format of LLVM's offload-test-suite, extended as docs/shader-run.md says.

mod data;
mod kind;
mod needs;
mod rays;
mod resources;
mod results;
mod run;
mod schema;

pub use results::Outcome;
pub use schema::Pipeline;
