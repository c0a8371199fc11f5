//! The diagnostics of bindings and entry points.

hlslc_source::codes! {
    error UNSUPPORTED = "E0620", "a stage or attribute that hlslc leaves out";
}
