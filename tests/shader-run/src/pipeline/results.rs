//! Compares what a run left with what the description expects.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::data::{Blob, DataFormat, float};
use super::schema::Pipeline;

/// How many mismatches of one result are listed.
const LISTED_MISMATCHES: usize = 12;

/// How far a value may lie from `~x`, as a share of the larger of `|x|` and 1.
const APPROXIMATION: f64 = 1e-3;

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
enum Rule {
    #[default]
    #[serde(rename = "BufferExact")]
    Exact,
    #[serde(rename = "BufferFloatULP")]
    Ulp,
    #[serde(rename = "BufferFloatEpsilon")]
    Epsilon,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
enum DenormMode {
    /// An expected denormal of 32 or 64 bits may come out as a zero of its sign.
    #[default]
    Any,
    #[serde(rename = "FTZ")]
    FlushToZero,
    Preserve,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields, default)]
pub struct Expectation {
    #[serde(rename = "Result")]
    name: Option<String>,
    rule: Rule,
    actual: String,
    expected: String,
    #[serde(rename = "ULPT")]
    ulps: u64,
    #[serde(deserialize_with = "float")]
    epsilon: f64,
    #[serde(deserialize_with = "float")]
    zero_tolerance: f64,
    denorm_mode: DenormMode,
}

impl Expectation {
    fn accepts(&self, format: DataFormat, actual_bits: u64, expected_bits: u64) -> bool {
        let (Some(actual), Some(expected), Rule::Ulp | Rule::Epsilon) =
            (format.float(actual_bits), format.float(expected_bits), self.rule)
        else {
            return actual_bits == expected_bits;
        };
        if actual == expected || actual.is_nan() || expected.is_nan() {
            return actual.is_nan() == expected.is_nan();
        }
        // Tolerances and differences are rounded as the values are, and halves are compared as singles.
        let round = |value: f64| if format.size() == 8 { value } else { f64::from(value as f32) };
        let denormal = if format.size() == 8 {
            expected.is_subnormal()
        } else {
            (expected as f32).is_subnormal()
        };
        if self.denorm_mode == DenormMode::Any
            && denormal
            && actual.to_bits() == 0f64.copysign(expected).to_bits()
        {
            return true;
        }
        let (difference, near_zero) = (round(actual - expected).abs(), round(self.zero_tolerance));
        if self.rule == Rule::Epsilon {
            difference < round(self.epsilon)
        } else if near_zero > 0.0 && actual.abs().min(expected.abs()) <= near_zero {
            difference <= near_zero
        } else {
            ulp_distance(format, actual_bits, expected_bits) <= self.ulps
        }
    }

    /// Describes each value of one resource that is not as expected.
    fn mismatches(
        &self,
        format: DataFormat,
        actual: &[u8],
        expected: &[u8],
        written: &Blob,
    ) -> Vec<String> {
        let whole_values = actual.len().is_multiple_of(format.size());
        let format = if whole_values { format } else { DataFormat::Hex8 };
        let mut mismatches = Vec::new();
        for (index, (actual, expected)) in
            format.values(actual).zip(format.values(expected)).enumerate()
        {
            let byte = index * format.size();
            if self.accepts(format, actual, expected)
                || written.ignored.iter().any(|range| range.contains(&byte))
                || written.approximate.contains(&byte) && is_close(format, actual, expected)
            {
                continue;
            }
            let address = written
                .addresses
                .iter()
                .find(|address| (address.position..address.position + 8).contains(&byte));
            let meaning =
                address.map(|address| format!(" (in @{}{:+})", address.buffer, address.offset));
            let (expected, actual) =
                (format.show(expected) + &meaning.unwrap_or_default(), format.show(actual));
            mismatches.push(format!("[{index}] (byte {byte}): expected {expected}, got {actual}"));
        }
        mismatches
    }
}

/// The number of steps between two floats, in which the two zeros are neighbours.
fn ulp_distance(format: DataFormat, a: u64, b: u64) -> u64 {
    let sign = 1 << (8 * format.size() - 1);
    if (a ^ b) & sign == 0 { a.abs_diff(b) } else { (a & !sign) + (b & !sign) + 1 }
}

fn is_close(format: DataFormat, actual: u64, expected: u64) -> bool {
    let format = if format == DataFormat::Words { DataFormat::Float32 } else { format };
    let floats = format.float(actual).zip(format.float(expected));
    floats.is_some_and(|(actual, expected)| {
        (actual - expected).abs() <= APPROXIMATION * expected.abs().max(1.0)
    })
}

/// What a buffer holds after a run.
pub struct Contents {
    /// The bytes of each resource of the array.
    pub elements: Vec<Vec<u8>>,
    pub counters: Vec<u32>,
}

/// Every buffer after a run. Displays as a list of their values.
pub struct Outcome<'a> {
    pub(super) pipeline: &'a Pipeline,
    pub(super) contents: BTreeMap<&'a str, Contents>,
    /// The [checks](Pipeline::set_checks) that failed.
    pub failures: Vec<hlslc::Diagnostic>,
}

impl Outcome<'_> {
    /// Fails, listing the mismatches, unless no check failed and every result holds.
    pub fn check(&self) -> Result<()> {
        crate::checks::ensure_none(&self.failures)?;
        let failure = |result: &Expectation| {
            let error = self.check_result(result).err()?;
            Some(format!("result '{}': {error:#}", result.name.as_ref().unwrap_or(&result.actual)))
        };
        let failures: Vec<_> = self.pipeline.results.iter().filter_map(failure).collect();
        ensure!(failures.is_empty(), "{}", failures.join("\n"));
        Ok(())
    }

    fn check_result(&self, result: &Expectation) -> Result<()> {
        let (name, reference) = (&result.actual, self.pipeline.buffer(&result.expected)?);
        let format = reference.format;
        let same_floats = self.pipeline.buffer(name)?.format == format && format.float(0).is_some();
        ensure!(
            result.rule == Rule::Exact || same_floats,
            "a float rule needs two buffers of one float format"
        );
        let contents = |name: &str| self.contents.get(name).context("the buffer was not read back");
        let (actual, expected) = (contents(name)?, contents(&result.expected)?);
        let sizes =
            |contents: &Contents| contents.elements.iter().map(Vec::len).collect::<Vec<_>>();
        ensure!(
            sizes(actual) == sizes(expected),
            "{name} has {:?} bytes, not {:?}",
            sizes(actual),
            sizes(expected)
        );

        let mut lines = Vec::new();
        for (index, written) in reference.elements.iter().enumerate() {
            let element = if reference.elements.len() > 1 {
                format!("{name}[{index}]")
            } else {
                name.clone()
            };
            let mismatches = result.mismatches(
                format,
                &actual.elements[index],
                &expected.elements[index],
                written,
            );
            lines.extend(mismatches.iter().map(|mismatch| format!("\n  {element}{mismatch}")));
        }
        if !reference.counters.is_empty() && actual.counters != reference.counters {
            lines.push(format!(
                "\n  counters of {name}: expected {:?}, got {:?}",
                reference.counters, actual.counters
            ));
        }
        ensure!(
            lines.is_empty(),
            "{} wrong{}",
            lines.len(),
            lines[..lines.len().min(LISTED_MISMATCHES)].concat()
        );
        Ok(())
    }
}

impl fmt::Display for Outcome<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for buffer in &self.pipeline.buffers {
            let Contents { elements, counters } = &self.contents[buffer.name.as_str()];
            for bytes in elements {
                let values: Vec<_> =
                    buffer.format.values(bytes).map(|bits| buffer.format.show(bits)).collect();
                writeln!(formatter, "{}: {}", buffer.name, values.join(", "))?;
            }
            if !counters.is_empty() {
                writeln!(formatter, "{} counters: {counters:?}", buffer.name)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn accepts(rule: &str, actual: f32, expected: f32) -> bool {
        let expectation: Expectation = serde_norway::from_str(&format!("{{ {rule} }}")).unwrap();
        expectation.accepts(DataFormat::Float32, actual.to_bits().into(), expected.to_bits().into())
    }

    #[test]
    fn the_exact_rule_compares_bits() {
        assert!(accepts("Rule: BufferExact", f32::NAN, f32::NAN));
        assert!(!accepts("Rule: BufferExact", 0.0, -0.0));
    }

    #[test]
    fn the_ulp_rule_counts_steps() {
        let rule = "Rule: BufferFloatULP, ULPT: 1";
        assert!(accepts(rule, 1f32.next_up(), 1.0));
        assert!(!accepts(rule, 1f32.next_up().next_up(), 1.0));
        assert!(!accepts(rule, -1.0, 1.0));
        assert!(accepts(rule, -f32::NAN, f32::NAN));
        assert!(!accepts(rule, f32::NAN, 1.0));
        assert!(!accepts(rule, 1e-7, 0.0));
        assert!(accepts("Rule: BufferFloatULP, ZeroTolerance: 1e-6", 1e-7, 0.0));
    }

    #[test]
    fn the_epsilon_rule_excludes_its_bound() {
        assert!(accepts("Rule: BufferFloatEpsilon, Epsilon: 0.5", 1.25, 1.0));
        assert!(!accepts("Rule: BufferFloatEpsilon, Epsilon: 0.5", 1.5, 1.0));
        assert!(accepts("Rule: BufferFloatEpsilon, Epsilon: 0x1p-1", 1.25, 1.0));
    }

    #[test]
    fn denormals_may_flush_unless_preserved() {
        assert!(accepts("Rule: BufferFloatULP", -0.0, -1e-40));
        assert!(!accepts("Rule: BufferFloatULP", 0.0, -1e-40));
        assert!(!accepts("Rule: BufferFloatULP, DenormMode: Preserve", -0.0, -1e-40));
    }
}
