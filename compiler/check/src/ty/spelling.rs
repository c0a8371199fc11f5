//! The types that are known by their spelling, such as `uint16_t3` and `float4x4`. The parser asks
//! this table too.

use hlslc_hir::{Numeric, Scalar, Shape, TypeId};

pub fn spelled_type(name: &str, has_16_bits: bool) -> Option<TypeId> {
    match name {
        "void" => return Some(TypeId::VOID),
        "string" => return Some(TypeId::STRING),
        _ => {}
    }
    spelled_numeric(name, has_16_bits).map(Numeric::id)
}

pub fn spelled_numeric(name: &str, has_16_bits: bool) -> Option<Numeric> {
    let dimension = |digit: u8| (b'1'..=b'4').contains(&digit).then(|| digit - b'0');
    let (stem, shape) = match *name.as_bytes() {
        [ref stem @ .., rows, b'x', columns] => {
            (stem, Shape::Matrix(dimension(rows)?, dimension(columns)?))
        }
        [ref stem @ .., size @ b'0'..=b'9'] => (stem, Shape::Vector(dimension(size)?)),
        ref stem => (stem, Shape::Scalar),
    };
    Some(Numeric::new(spelled_scalar(stem, has_16_bits)?, shape))
}

fn spelled_scalar(name: &[u8], has_16_bits: bool) -> Option<Scalar> {
    let scalar = match name {
        b"int32_t" => Scalar::I32,
        b"dword" | b"uint32_t" => Scalar::U32,
        b"float16_t" => Scalar::F16,
        b"float32_t" => Scalar::F32,
        b"float64_t" => Scalar::F64,
        b"half" if !has_16_bits => Scalar::WideHalf,
        // Every name of the unit comes here, and few get past its first and last letters.
        [b'b' | b'd' | b'f' | b'h' | b'i' | b'm' | b'u', .., b'd' | b'e' | b'f' | b'l' | b't'] => {
            Scalar::ALL.into_iter().find(|scalar| scalar.name().as_bytes() == name)?
        }
        _ => return None,
    };
    Some(if has_16_bits { scalar.narrowed() } else { scalar })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_scalar_is_found_by_its_name() {
        for scalar in Scalar::ALL.into_iter().filter(|it| !it.is_literal()) {
            let found = spelled_scalar(scalar.name().as_bytes(), true);
            assert_eq!(found.map(Scalar::name), Some(scalar.name()));
        }
    }
}
