//! The host's own types for vectors and matrices.
//!
//! A matrix maps to the type with the same bytes. The columns of glm's and glam's matrices are the
//! vectors that lie one after the other, so a row-major matrix arrives transposed.

use hlslc_options::HostMapping;

use super::model::{Type, hlsl_name};
use super::{Language, Target};
use crate::model::Scalar;

/// glam's types that have the alignment of a SIMD register.
const GLAM_ALIGNED: [&str; 6] = ["Mat2", "Mat3A", "Mat4", "Quat", "Vec3A", "Vec4"];

/// A type of the host's.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mapped {
    pub path: String,
    /// What it must measure.
    pub size: u32,
    /// The most that it is expected to ask for.
    pub alignment: u32,
}

impl Mapped {
    /// Its name in glam, if it is from there.
    pub fn in_glam(&self) -> Option<&str> {
        self.path.trim_start_matches("::").strip_prefix("glam::")
    }
}

/// A vector or a matrix in memory: `count` vectors, of which each has room for `length` scalars.
#[derive(Clone, Copy)]
struct Block {
    scalar: Scalar,
    count: u32,
    length: u32,
    /// How many of those are no padding.
    used: u32,
}

pub(super) fn map(ty: &Type, target: Target) -> Option<Mapped> {
    let (hlsl, block) = match *ty {
        Type::Vector(scalar, length) => {
            (length.to_string(), Block { scalar, count: 1, length, used: length })
        }
        Type::Matrix(matrix) => {
            let (scalar, (count, used)) = (matrix.scalar, matrix.vectors());
            let length = if count == 1 { used } else { matrix.stride / scalar.size() };
            (format!("{}x{}", matrix.rows, matrix.columns), Block { scalar, count, length, used })
        }
        _ => return None,
    };
    let hlsl = format!("{}{hlsl}", hlsl_name(block.scalar));
    let path = target.options.mappings.iter().rev().find_map(|it| match (it, target.language) {
        (HostMapping::Glm, Language::Cpp) => Some(format!("::glm::{}", glm(block)?)),
        (HostMapping::Glam, Language::Rust) => Some(format!("::glam::{}", glam(block)?)),
        (HostMapping::One { hlsl: mapped, host }, _) if *mapped == hlsl => Some(host.clone()),
        _ => None,
    })?;
    let scalar_size = block.scalar.size();
    let mapped =
        Mapped { path, size: scalar_size * block.count * block.length, alignment: scalar_size };
    let is_aligned = mapped.in_glam().is_some_and(|name| GLAM_ALIGNED.contains(&name));
    Some(if is_aligned { Mapped { alignment: 16, ..mapped } } else { mapped })
}

/// The letters before `vec` in glm. glam has the same in upper case.
fn prefix(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Int8 => "i8",
        Scalar::Uint8 => "u8",
        Scalar::Int16 => "i16",
        Scalar::Uint16 | Scalar::Float16 => "u16",
        Scalar::Int32 => "i",
        Scalar::Uint32 | Scalar::Bool => "u",
        Scalar::Int64 => "i64",
        Scalar::Uint64 => "u64",
        Scalar::Float32 => "",
        Scalar::Float64 => "d",
    }
}

fn glm(Block { scalar, count, length, used }: Block) -> Option<String> {
    let (prefix, is_float) = (prefix(scalar), matches!(scalar, Scalar::Float32 | Scalar::Float64));
    match (count, length) {
        _ if used == 1 => None,
        (1, 2..=4) => Some(format!("{prefix}vec{length}")),
        (_, 2..=4) if is_float && count == length => Some(format!("{prefix}mat{count}")),
        (_, 2..=4) if is_float => Some(format!("{prefix}mat{count}x{length}")),
        _ => None,
    }
}

fn glam(Block { scalar, count, length, used }: Block) -> Option<String> {
    let prefix = prefix(scalar).to_uppercase();
    match (scalar, count, length, used) {
        (_, 1, 2..=4, _) => Some(format!("{prefix}Vec{length}")),
        (Scalar::Float32, 3, 4, 3) => Some("Mat3A".to_owned()),
        (Scalar::Float32 | Scalar::Float64, 2.., ..) if count == length && count == used => {
            Some(format!("{prefix}Mat{count}"))
        }
        _ => None,
    }
}
