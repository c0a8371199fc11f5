//! The values of literal tokens. An error is a message for the user.

use std::num::IntErrorKind;

use hlslc_ast::{FloatSuffix, IntSuffix, Literal};

/// The value of a [number](crate::TokenKind::Number).
#[inline]
pub fn number(text: &str) -> Result<Literal, String> {
    // Most numbers are of one digit.
    let &[digit @ b'0'..=b'9'] = text.as_bytes() else { return longer_number(text) };
    Ok(Literal::Int { value: u64::from(digit - b'0'), suffix: IntSuffix::None, decimal: true })
}

fn longer_number(text: &str) -> Result<Literal, String> {
    let (radix, digits) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &text[2..]),
        [b'0', b'b' | b'B', ..] => (2, &text[2..]),
        _ => (10, text),
    };
    let (whole, rest) = split_digits(digits, radix.max(10));
    let invalid = || format!("`{text}` is not a valid number");
    match (radix, rest.as_bytes().first()) {
        (10, Some(b'.' | b'e' | b'E')) => decimal_float(text).ok_or_else(invalid),
        (16, Some(b'.' | b'p' | b'P')) => hex_float(whole, rest).ok_or_else(invalid),
        _ => {
            let radix =
                if radix == 10 && whole.len() > 1 && whole.starts_with('0') { 8 } else { radix };
            let suffix = int_suffix(rest).ok_or_else(invalid)?;
            match u64::from_str_radix(whole, radix) {
                Ok(value) => Ok(Literal::Int { value, suffix, decimal: radix == 10 }),
                Err(error) if *error.kind() == IntErrorKind::PosOverflow => {
                    Err(format!("`{text}` does not fit in 64 bits"))
                }
                Err(_) => Err(invalid()),
            }
        }
    }
}

/// The value of a [character](crate::TokenKind::Char), given with its quotes.
pub fn character(text: &str) -> Result<u8, String> {
    match unescape(text)?.as_slice() {
        [byte] => Ok(*byte),
        _ => Err(format!("{text} is not one ASCII character")),
    }
}

/// The value of a [string](crate::TokenKind::String), given with its quotes.
pub fn string(text: &str) -> Result<String, String> {
    Ok(String::from_utf8_lossy(&unescape(text)?).into_owned())
}

/// The string token whose value is `text`.
pub(crate) fn quote(text: &str) -> String {
    let escaped = text.replace('\\', r"\\").replace('"', "\\\"");
    format!("\"{}\"", escaped.replace('\n', r"\n").replace('\r', r"\r"))
}

fn split_digits(text: &str, radix: u32) -> (&str, &str) {
    text.split_at(text.bytes().take_while(|&byte| char::from(byte).is_digit(radix)).count())
}

fn int_suffix(text: &str) -> Option<IntSuffix> {
    let length = text.strip_prefix(['u', 'U']).or_else(|| text.strip_suffix(['u', 'U']));
    match (length.is_some(), length.unwrap_or(text)) {
        (false, "") => Some(IntSuffix::None),
        (true, "") => Some(IntSuffix::Unsigned),
        (false, "l" | "L") => Some(IntSuffix::Long),
        (true, "l" | "L") => Some(IntSuffix::UnsignedLong),
        (false, "ll" | "LL") => Some(IntSuffix::LongLong),
        (true, "ll" | "LL") => Some(IntSuffix::UnsignedLongLong),
        _ => None,
    }
}

fn float_suffix(text: &str) -> Option<FloatSuffix> {
    match text {
        "" => Some(FloatSuffix::None),
        "h" | "H" | "f16" | "F16" => Some(FloatSuffix::Half),
        "f" | "F" | "f32" | "F32" => Some(FloatSuffix::Float),
        "l" | "L" | "f64" | "F64" => Some(FloatSuffix::Double),
        _ => None,
    }
}

fn decimal_float(text: &str) -> Option<Literal> {
    let is_digit = |byte: &u8| matches!(byte, b'0'..=b'9' | b'.' | b'e' | b'E' | b'+' | b'-');
    let (digits, suffix) = text.split_at(text.bytes().take_while(is_digit).count());
    if let Some(suffix) = suffix.strip_prefix("#INF") {
        return Some(Literal::Float { value: f64::INFINITY, suffix: float_suffix(suffix)? });
    }
    let suffix = float_suffix(suffix)?;
    let value = match suffix {
        FloatSuffix::Float => f64::from(digits.parse::<f32>().ok()?),
        _ => digits.parse().ok()?,
    };
    Some(Literal::Float { value, suffix })
}

/// The value of `0x<whole><rest>`, such as `0x1.8p3f`.
fn hex_float(whole: &str, rest: &str) -> Option<Literal> {
    let (fraction, rest) = split_digits(rest.strip_prefix('.').unwrap_or(rest), 16);
    let exponent = rest.strip_prefix(['p', 'P'])?;
    let (_, suffix) = split_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent), 10);
    let exponent: i16 = exponent[..exponent.len() - suffix.len()].parse().ok()?;
    let exponent = i32::from(exponent) - 4 * fraction.len() as i32;
    let mantissa = u128::from_str_radix(&[whole, fraction].concat(), 16).ok()? as f64;
    // Two steps reach the subnormal numbers, whose scale alone would underflow.
    let value = mantissa * 2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2);
    let suffix = float_suffix(suffix)?;
    let value = if suffix == FloatSuffix::Float { f64::from(value as f32) } else { value };
    Some(Literal::Float { value, suffix })
}

fn unescape(quoted: &str) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::with_capacity(quoted.len());
    let mut rest = &quoted[1..quoted.len() - 1];
    while let Some((plain, escape)) = rest.split_once('\\') {
        bytes.extend(plain.bytes());
        let (radix, digits, most) = match escape.strip_prefix('x') {
            Some(digits) => (16, digits, usize::MAX),
            None => (8, escape, 3),
        };
        let len = split_digits(digits, radix).0.len().min(most);
        if radix == 16 || len > 0 {
            let byte = u8::from_str_radix(&digits[..len], radix);
            bytes.push(byte.map_err(|_| format!("{quoted} has an escape that is not a byte"))?);
            rest = &digits[len..];
        } else {
            let mut chars = escape.chars();
            bytes.extend(chars.next().map(escaped_char).unwrap_or_default().to_string().bytes());
            rest = chars.as_str();
        }
    }
    bytes.extend(rest.bytes());
    Ok(bytes)
}

fn escaped_char(letter: char) -> char {
    match letter {
        'a' => '\x07',
        'b' => '\x08',
        'f' => '\x0C',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\x0B',
        other => other,
    }
}
