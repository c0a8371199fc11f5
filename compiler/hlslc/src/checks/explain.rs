//! From the records of a report, and their sites, to diagnostics.

use std::collections::HashMap;
use std::sync::Arc;

use hlslc_checks::layout::{SiteId, record};
use hlslc_checks::{Allocations, Failure, Report, Value};
use hlslc_source::{Code, FileRange, SourceMap, Span};
use rspirv::spirv::ExecutionModel as Model;

use super::address;
use crate::reflection::{CheckKind, CheckSite, InlinedCall, Scalar, SourcePlace};
use crate::{Diagnostic, Location, Related, codes};

pub(super) fn report(
    report: &Report,
    sites: &HashMap<SiteId, CheckSite>,
    allocations: &Allocations,
) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    if report.is_arena_exhausted {
        let message = "`vk::test::allocate` had no room, and gave null";
        diagnostics.push(unplaced(&codes::ARENA_EXHAUSTED, message.to_owned()));
    }
    for failure in &report.failures {
        let mut diagnostic = match sites.get(&failure.site) {
            Some(site) => at_site(failure, site, allocations),
            None => unplaced(
                &codes::UNPLACED_FAILURE,
                format!(
                    "check {} failed in a shader whose reflection was not added",
                    failure.site.0
                ),
            ),
        };
        diagnostic.notes.push(occurrence(failure));
        diagnostics.push(diagnostic);
    }
    if report.dropped > 0 {
        let message =
            format!("{} more failures found no room in the report buffer", report.dropped);
        diagnostics.push(unplaced(&codes::UNPLACED_FAILURE, message));
    }
    diagnostics
}

fn unplaced(code: &'static Code, message: String) -> Diagnostic {
    Diagnostic::unplaced(hlslc_source::Diagnostic::new(code, Span::NONE, message))
}

fn at_site(failure: &Failure, site: &CheckSite, allocations: &Allocations) -> Diagnostic {
    let text = || hlslc_checks::format(&site.format, &values(failure, &site.values));
    let (message, notes) = match site.kind {
        CheckKind::Address => address::explain(&site.format, &failure.values, allocations),
        CheckKind::Assert if site.format.is_empty() => ("assertion failed".to_owned(), Vec::new()),
        CheckKind::Assert => (format!("assertion failed: {}", text().trim_end()), Vec::new()),
        _ => (text(), Vec::new()),
    };
    let call = |call: &InlinedCall| Related {
        message: format!("in this call of `{}`", call.function),
        location: location(&call.place),
    };
    Diagnostic {
        location: Some(location(&site.place)),
        related: site.calls.iter().map(call).collect(),
        notes,
        ..unplaced(code(site.kind), message)
    }
}

fn code(kind: CheckKind) -> &'static Code {
    match kind {
        CheckKind::Assert => &codes::FAILED_ASSERT,
        CheckKind::Null => &codes::NULL_ACCESS,
        CheckKind::Align => &codes::MISALIGNED_ACCESS,
        CheckKind::Bounds => &codes::INDEX_OUT_OF_BOUNDS,
        CheckKind::Address => &codes::ACCESS_OUTSIDE_ALLOCATION,
        CheckKind::Uninit => &codes::USE_OF_UNSET_VALUE,
        CheckKind::Nonuniform => &codes::UNMARKED_NONUNIFORM_INDEX,
        _ => &codes::UNPLACED_FAILURE,
    }
}

/// As many values of these types as the record holds.
fn values(failure: &Failure, types: &[Scalar]) -> Vec<Value> {
    let mut words = failure.values.into_iter();
    let value = |scalar: &Scalar| {
        let low = words.next()?;
        let high = if scalar.size() == 8 { words.next()? } else { 0 };
        let bits = u64::from(high) << 32 | u64::from(low);
        Some(match scalar {
            Scalar::Int8 | Scalar::Int16 | Scalar::Int32 => Value::Int32(low as i32),
            Scalar::Int64 => Value::Int64(bits as i64),
            Scalar::Float16 | Scalar::Float32 => Value::Float32(f32::from_bits(low)),
            Scalar::Float64 => Value::Float64(f64::from_bits(bits)),
            _ => Value::Uint(bits),
        })
    };
    types.iter().map_while(value).collect()
}

/// Who failed, and how often.
fn occurrence(failure: &Failure) -> String {
    let [x, y, z] = failure.invocation;
    let invocation = match Model::from_u32(failure.stage) {
        None => "an unknown invocation".to_owned(),
        Some(Model::Vertex) => format!("vertex {x} of instance {y}"),
        Some(Model::TessellationControl) => format!("control point {y} of patch {x}"),
        Some(Model::TessellationEvaluation) => format!("a vertex of patch {x}"),
        Some(Model::Geometry) => format!("instance {y} of primitive {x}"),
        Some(Model::Fragment) => format!("pixel ({x}, {y})"),
        Some(
            Model::RayGenerationKHR
            | Model::IntersectionKHR
            | Model::AnyHitKHR
            | Model::ClosestHitKHR
            | Model::MissKHR
            | Model::CallableKHR,
        ) => format!("ray launch ({x}, {y}, {z})"),
        Some(_) => format!("thread ({x}, {y}, {z})"),
    };
    match failure.count {
        1 => format!("it failed once, in {invocation}"),
        count @ ..record::COUNT_LIMIT => format!("it failed {count} times, first in {invocation}"),
        _ => format!("it failed at least {} times, first in {invocation}", record::COUNT_LIMIT),
    }
}

/// A location in a file that has only the line of `place`, since the source may be gone by now.
fn location(place: &SourcePlace) -> Location {
    let line = place.text.split(['\n', '\r']).next().unwrap_or_default();
    let mut sources = SourceMap::new();
    // The empty line stands for a `#line`, which gives the next its number.
    let file = sources.add_file(place.file.as_str(), format!("\n{line}"));
    sources.add_line_directive(sources.file(file).span(0..0), place.line, None);
    let offset = |column: u32| 1 + line.floor_char_boundary(column.saturating_sub(1) as usize);
    let end_column = place.end_column.max(place.column);
    Location {
        file: place.file.clone(),
        line: place.line,
        column: place.column,
        end_line: place.line,
        end_column,
        sources: Arc::new(sources),
        bytes: FileRange { file, range: offset(place.column)..offset(end_column) },
    }
}
