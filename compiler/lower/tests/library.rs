//! Every name in the library's `[[hlslc::intrinsic]]` attributes exists. The library is read
//! lazily, so a misspelt one would otherwise show only when a shader calls its function.

use std::str::FromStr;

use hlslc_hir::Intrinsic;
use hlslc_interface::StageIntrinsic;
use hlslc_ir::{AtomicOp, DerivativeOp, FoldOp, HitOp, MathOp, RayQueryOp, WaveOp};

/// Whether there are at most `most` names, and at least one, each of a `T`.
fn are<T: FromStr>(names: &[&str], most: usize) -> bool {
    (1..=most).contains(&names.len()) && names.iter().all(|name| name.parse::<T>().is_ok())
}

/// `attribute` is the text between the parentheses.
fn is_known(attribute: &str) -> bool {
    use Intrinsic::*;
    let strings: Vec<&str> = attribute.split('"').skip(1).step_by(2).collect();
    let names = &strings[1..];
    match strings[0].parse() {
        Ok(Math) => are::<MathOp>(names, 1),
        Ok(Derivative) => are::<DerivativeOp>(names, 1),
        Ok(Atomic | AtomicBytes) => are::<AtomicOp>(names, 1),
        Ok(Wave) => are::<WaveOp>(names, 1),
        Ok(WaveReduce | WavePrefix | WaveMultiPrefix) => are::<FoldOp>(names, 3),
        Ok(RayQuery) => are::<RayQueryOp>(names, 1),
        Ok(HitObject) => are::<HitOp>(names, 1),
        Ok(Stage) => are::<StageIntrinsic>(names, 1),
        Ok(BuiltIn | WaveBuiltIn) => are::<spirv::BuiltIn>(names, 1),
        Ok(Unsupported) => are::<String>(names, 1),
        Ok(_) => names.is_empty(),
        Err(()) => false,
    }
}

#[test]
fn the_library_names_only_operations_that_exist() {
    let starts = hlslc_stdlib::SOURCE.split("hlslc::intrinsic(").skip(1);
    let attributes: Vec<&str> = starts.map(|text| text.split_once(')').unwrap().0).collect();
    assert!(attributes.contains(&r#""Math", "Sin""#), "the attributes were not found");
    let unknown: Vec<&str> = attributes.into_iter().filter(|it| !is_known(it)).collect();
    assert!(unknown.is_empty(), "{unknown:#?}");
}

#[test]
fn misspelt_names_are_noticed() {
    for attribute in [r#""Maths""#, r#""Math", "Sine""#, r#""Wave", "Sin""#, r#""Min", "FMin""#] {
        assert!(!is_known(attribute), "{attribute}");
    }
}
