//! The values that fill buffers, push constants and shader records.
//!
//! Values stay text until their format is known. Besides numbers there are `@Name+offset`, the 8-byte address of a
//! buffer; `value*count`, a repetition; and in expected data `_`, any value, and `~float`, a value close to it.

use std::fmt;
use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use half::f16;
use serde::de::{self, Deserialize, Deserializer, SeqAccess};

use crate::{Format, Numeric};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub enum DataFormat {
    Hex8,
    Hex16,
    Hex32,
    Hex64,
    UInt16,
    UInt32,
    UInt64,
    Int16,
    Int32,
    Int64,
    /// Written as bit patterns, or as numbers with a decimal point.
    Float16,
    Float32,
    Float64,
    Depth32,
    Bool,
    /// 32-bit integers and floats, told apart by their spelling.
    Words,
}

impl DataFormat {
    pub fn size(self) -> usize {
        match self {
            Self::Hex8 => 1,
            Self::Hex16 | Self::UInt16 | Self::Int16 | Self::Float16 => 2,
            Self::Hex32
            | Self::UInt32
            | Self::Int32
            | Self::Float32
            | Self::Depth32
            | Self::Bool
            | Self::Words => 4,
            Self::Hex64 | Self::UInt64 | Self::Int64 | Self::Float64 => 8,
        }
    }

    pub fn texel_format(self, channels: u32) -> Result<Format> {
        let numeric = match self {
            Self::Int16 | Self::Int32 | Self::Int64 => Numeric::Sint,
            Self::Float16 | Self::Float32 | Self::Float64 => Numeric::Float,
            Self::Depth32 => Numeric::Depth,
            _ => Numeric::Uint,
        };
        Format::new(numeric, self.size() as u32 * 8, channels)
    }

    /// The number that `bits` stand for, if this is a floating-point format.
    pub fn float(self, bits: u64) -> Option<f64> {
        match self {
            Self::Float16 => Some(f16::from_bits(bits as u16).into()),
            Self::Float32 | Self::Depth32 => Some(f32::from_bits(bits as u32).into()),
            Self::Float64 => Some(f64::from_bits(bits)),
            _ => None,
        }
    }

    /// The bits of each whole value in `bytes`.
    pub fn values(self, bytes: &[u8]) -> impl Iterator<Item = u64> {
        bytes
            .chunks_exact(self.size())
            .map(|value| value.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte)))
    }

    pub fn show(self, bits: u64) -> String {
        let unused = 64 - 8 * self.size();
        let signed = (bits << unused).cast_signed() >> unused;
        match self {
            Self::Hex8 | Self::Hex16 | Self::Hex32 | Self::Hex64 => format!("{bits:#x}"),
            Self::UInt16 | Self::UInt32 | Self::UInt64 | Self::Bool => bits.to_string(),
            Self::Int16 | Self::Int32 | Self::Int64 => signed.to_string(),
            Self::Float16 => format!("{:?} ({bits:#x})", f16::from_bits(bits as u16)),
            Self::Float32 | Self::Depth32 => {
                format!("{:?} ({bits:#x})", f32::from_bits(bits as u32))
            }
            Self::Float64 => format!("{:?} ({bits:#x})", f64::from_bits(bits)),
            Self::Words if signed.unsigned_abs() < 1 << 20 => signed.to_string(),
            Self::Words => format!("{bits:#x} (as a float, {:?})", f32::from_bits(bits as u32)),
        }
    }

    fn parse(self, text: &str) -> Option<u64> {
        let single = || text.parse().ok().or_else(|| hex_float(text).map(|value| value as f32));
        let double = || text.parse().ok().or_else(|| hex_float(text));
        match (self, text, integer(text)) {
            (Self::Float32 | Self::Depth32, ..) | (Self::Words, _, None) => {
                single().map(|value| value.to_bits().into())
            }
            (Self::Float64, ..) => double().map(f64::to_bits),
            (Self::Float16, _, None) => double().map(|value| f16::from_f64(value).to_bits().into()),
            (Self::Bool, "true" | "false", _) => Some((text == "true").into()),
            (_, _, value) => {
                let limit = 1i128 << (8 * self.size());
                value.filter(|value| (-limit / 2..limit).contains(value)).map(|value| value as u64)
            }
        }
    }
}

/// Reads an integer with C's prefixes for its radix.
fn integer(text: &str) -> Option<i128> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    let magnitude = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => u64::from_str_radix(&digits[2..], 16),
        [b'0', b'b' | b'B', ..] => u64::from_str_radix(&digits[2..], 2),
        [b'0', ..] => u64::from_str_radix(digits, 8),
        _ => digits.parse(),
    };
    magnitude.ok().map(|magnitude| sign * i128::from(magnitude))
}

/// Reads what only C's `strtod` takes for a float: hexadecimal, with or without an exponent.
fn hex_float(text: &str) -> Option<f64> {
    integer(text).map(|value| value as f64).or_else(|| hexfloat2::parse(text).ok())
}

/// Reads one number in any spelling that data may have.
pub fn float<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    let text = String::deserialize(deserializer)?;
    let bits = DataFormat::Float64.parse(&text);
    bits.map(f64::from_bits).ok_or_else(|| de::Error::custom(format!("'{text}' is not a number")))
}

/// Values as written: a list, one string of values that spaces separate, or a list of lists for a resource array.
#[derive(Clone, Debug)]
pub enum Values {
    Text(String),
    List(Vec<Values>),
}

impl Default for Values {
    fn default() -> Self {
        Self::List(Vec::new())
    }
}

impl<'de> Deserialize<'de> for Values {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValuesVisitor)
    }
}

struct ValuesVisitor;

impl<'de> de::Visitor<'de> for ValuesVisitor {
    type Value = Values;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("values")
    }

    fn visit_str<E>(self, text: &str) -> Result<Values, E> {
        Ok(Values::Text(text.into()))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Values, E> {
        Ok(Values::Text(value.to_string()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Values, E> {
        Ok(Values::Text(value.to_string()))
    }

    /// YAML reports only what has a minus sign as signed, and the sign of `-0` matters in a float.
    fn visit_i64<E>(self, value: i64) -> Result<Values, E> {
        Ok(Values::Text(format!("-{}", value.unsigned_abs())))
    }

    fn visit_u128<E>(self, value: u128) -> Result<Values, E> {
        Ok(Values::Text(value.to_string()))
    }

    fn visit_i128<E>(self, value: i128) -> Result<Values, E> {
        Ok(Values::Text(value.to_string()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Values, E> {
        Ok(Values::Text(format!("{value:?}")))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Values, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(items)).map(Values::List)
    }
}

/// A place in a [`Blob`] that takes the address of a buffer.
#[derive(Clone, Debug)]
pub struct Address {
    pub position: usize,
    pub buffer: String,
    pub offset: i64,
}

/// Encoded values, whose addresses are still to be filled in.
#[derive(Clone, Debug, Default)]
pub struct Blob {
    pub bytes: Vec<u8>,
    pub addresses: Vec<Address>,
    /// The bytes of each `_`.
    pub ignored: Vec<Range<usize>>,
    /// The first byte of each `~float`.
    pub approximate: Vec<usize>,
}

impl Blob {
    pub fn encode(format: DataFormat, values: &Values) -> Result<Self> {
        let mut blob = Self::default();
        blob.append(format, values)?;
        Ok(blob)
    }

    fn append(&mut self, format: DataFormat, values: &Values) -> Result<()> {
        match values {
            Values::List(items) => items.iter().try_for_each(|item| self.append(format, item)),
            Values::Text(text) => text.split_whitespace().try_for_each(|item| {
                let (value, count) = item.split_once('*').unwrap_or((item, "1"));
                let count: u32 = count.parse().with_context(|| format!("'{item}' has no count"))?;
                (0..count).try_for_each(|_| self.append_value(format, value))
            }),
        }
    }

    fn append_value(&mut self, format: DataFormat, text: &str) -> Result<()> {
        let position = self.bytes.len();
        let number = if let Some(target) = text.strip_prefix('@') {
            let (buffer, offset) = target.split_at(target.find(['+', '-']).unwrap_or(target.len()));
            let offset =
                if offset.is_empty() { Some(0) } else { integer(offset.trim_start_matches('+')) };
            let offset = offset.with_context(|| format!("'{text}' has a bad offset"))? as i64;
            self.addresses.push(Address { position, buffer: buffer.into(), offset });
            self.bytes.extend(0u64.to_le_bytes());
            return Ok(());
        } else if text == "_" {
            self.ignored.push(position..position + format.size());
            "0"
        } else if let Some(number) = text.strip_prefix('~') {
            let float = format.float(0).is_some()
                || format == DataFormat::Words && integer(number).is_none();
            ensure!(float, "'{text}' is not a float");
            self.approximate.push(position);
            number
        } else {
            text
        };
        let Some(bits) = format.parse(number) else { bail!("'{text}' is not a {format:?} value") };
        self.bytes.extend(&bits.to_le_bytes()[..format.size()]);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bits(format: DataFormat, yaml: &str) -> Result<Vec<u64>> {
        let blob = Blob::encode(format, &serde_norway::from_str(yaml)?)?;
        Ok(format.values(&blob.bytes).collect())
    }

    #[test]
    fn floats_are_read_as_strtod_reads_them() {
        let singles =
            bits(DataFormat::Float32, "[1, -0, .5, -inf, 0x1.8p+1, 1.4013e-45, 0x1.e7d42cp-127]")
                .unwrap();
        assert_eq!(
            singles,
            [0x3f80_0000, 0x8000_0000, 0x3f00_0000, 0xff80_0000, 0x4040_0000, 1, 0x79_f50b]
        );
        assert_eq!(
            bits(DataFormat::Float64, "[0x0.fffffffffffffp-1022]").unwrap(),
            [(1 << 52) - 1]
        );
        assert_eq!(bits(DataFormat::Float16, "[0x3c00, 2.0]").unwrap(), [0x3c00, 0x4000]);
    }

    #[test]
    fn words_mix_integers_floats_and_repetitions() {
        assert_eq!(
            bits(DataFormat::Words, "7*2 -1 1.0 0x10").unwrap(),
            [7, 7, 0xffff_ffff, 0x3f80_0000, 16]
        );
    }

    #[test]
    fn values_that_do_not_fit_are_refused() {
        assert!(bits(DataFormat::UInt16, "[65536]").is_err());
        assert!(bits(DataFormat::Int32, "[1.5]").is_err());
        assert!(bits(DataFormat::Words, "1 ~2").is_err());
    }
}
