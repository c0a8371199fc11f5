//! What is different on Windows.

mod console;
mod outputs;
mod paths;
