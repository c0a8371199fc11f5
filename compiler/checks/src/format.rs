//! `printf`'s formats, with the vectors of Vulkan's, as in `%v3f`.
//!
//! Unlike in C, each value has a type, so a conversion that does not fit it still shows the value.

use std::iter::Peekable;
use std::str::Chars;

/// The largest width or precision that is obeyed.
const LENGTH_LIMIT: usize = 100;

/// A scalar that a shader has recorded.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Value {
    Int32(i32),
    Int64(i64),
    Uint(u64),
    Float32(f32),
    Float64(f64),
}

/// `text` with its conversions replaced. A conversion that is unknown or has no value stays as it
/// is, and values that are left over follow in parentheses.
pub fn format(text: &str, mut values: &[Value]) -> String {
    let (mut output, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('%') {
        output += before;
        let parsed = Conversion::parse(after).filter(|(it, _)| it.components <= values.len());
        if let Some((conversion, after)) = parsed {
            let used;
            (used, values) = values.split_at(conversion.components);
            output += &conversion.show_all(used);
            rest = after;
        } else {
            output.push('%');
            rest = after.strip_prefix('%').unwrap_or(after);
        }
    }
    output += rest;
    if !values.is_empty() {
        output += &format!(" ({})", Conversion::default().show_all(values));
    }
    output
}

#[derive(Default)]
struct Conversion {
    flags: String,
    width: usize,
    precision: Option<usize>,
    components: usize,
    letter: char,
}

impl Conversion {
    /// The conversion at the start of `text`, which follows a `%`, and the text after it.
    fn parse(text: &str) -> Option<(Conversion, &str)> {
        let mut letters = text.chars().peekable();
        let flags = std::iter::from_fn(|| letters.next_if(|&it| "-+ #0".contains(it))).collect();
        let width = number(&mut letters);
        let precision = letters.next_if_eq(&'.').map(|_| number(&mut letters));
        let components = letters.next_if_eq(&'v').map_or(1, |_| number(&mut letters));
        let letter = letters.find(|it| !"hlz".contains(*it))?;
        let rest = &text[text.len() - letters.map(char::len_utf8).sum::<usize>()..];
        let conversion = Conversion { flags, width, precision, components, letter };
        ("diuoxXpaAeEfFgG".contains(letter) && components > 0).then_some((conversion, rest))
    }

    fn show_all(&self, values: &[Value]) -> String {
        Vec::from_iter(values.iter().map(|&value| self.show(value))).join(", ")
    }

    fn show(&self, value: Value) -> String {
        let mut text = match (value, self.letter) {
            (Value::Int32(value), 'u' | 'o' | 'x' | 'X') => self.integer((value as u32).into()),
            (Value::Int64(value), 'u' | 'o' | 'x' | 'X' | 'p') => {
                self.integer((value as u64).into())
            }
            (Value::Int32(value), _) => self.integer(value.into()),
            (Value::Int64(value), _) => self.integer(value.into()),
            (Value::Uint(value), _) => self.integer(value.into()),
            (Value::Float32(value), _) => self.float(value.into()).unwrap_or(format!("{value:?}")),
            (Value::Float64(value), _) => self.float(value).unwrap_or(format!("{value:?}")),
        };
        if self.letter.is_uppercase() {
            text.make_ascii_uppercase();
        }
        if let Some(sign) = ['+', ' '].into_iter().find(|&it| self.flags.contains(it))
            && !text.starts_with('-')
        {
            text.insert(0, sign);
        }
        self.pad(text)
    }

    fn integer(&self, value: i128) -> String {
        let digits = self.precision.unwrap_or(1);
        let (sign, size) = (if value < 0 { "-" } else { "" }, value.unsigned_abs());
        match self.letter {
            'p' => format!("{size:#x}"),
            'x' | 'X' if self.flags.contains('#') => format!("0x{size:0digits$x}"),
            'x' | 'X' => format!("{size:0digits$x}"),
            'o' => format!("{size:0digits$o}"),
            _ => self.float(value as f64).unwrap_or(format!("{sign}{size:0digits$}")),
        }
    }

    /// `None` if the conversion is not for a decimal float.
    fn float(&self, value: f64) -> Option<String> {
        let precision = self.precision.unwrap_or(6);
        let scientific = |digits: usize| {
            let text = format!("{value:.digits$e}");
            let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
            (mantissa.to_owned(), exponent.parse::<isize>().unwrap_or(0))
        };
        let without_zeros = |text: String| match text.contains('.') {
            true => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
            false => text,
        };
        Some(match self.letter.to_ascii_lowercase() {
            'e' | 'f' | 'g' if !value.is_finite() => value.to_string().to_lowercase(),
            'f' => format!("{value:.precision$}"),
            'e' => {
                let (mantissa, exponent) = scientific(precision);
                format!("{mantissa}e{exponent:+03}")
            }
            'g' => {
                let digits = precision.saturating_sub(1);
                let (mantissa, exponent) = scientific(digits);
                match digits.checked_sub_signed(exponent).filter(|_| exponent >= -4) {
                    Some(decimals) => without_zeros(format!("{value:.decimals$}")),
                    None => format!("{}e{exponent:+03}", without_zeros(mantissa)),
                }
            }
            _ => return None,
        })
    }

    fn pad(&self, mut text: String) -> String {
        let width = self.width;
        if self.flags.contains('-') {
            return format!("{text:width$}");
        }
        if self.flags.contains('0') {
            let sign = usize::from(text.starts_with(['-', '+', ' ']));
            let base = if text[sign..].starts_with("0x") || text[sign..].starts_with("0X") {
                2
            } else {
                0
            };
            text.insert_str(sign + base, &"0".repeat(width.saturating_sub(text.len())));
        }
        format!("{text:>width$}")
    }
}

fn number(letters: &mut Peekable<Chars<'_>>) -> usize {
    let digits = std::iter::from_fn(|| letters.next_if(char::is_ascii_digit)?.to_digit(10));
    digits.fold(0, |sum, digit| (sum * 10 + digit as usize).min(LENGTH_LIMIT))
}

#[cfg(test)]
mod tests {
    use super::Value::*;
    use super::format;

    #[test]
    fn conversions_are_those_of_c() {
        let cases = [
            ("%d", Int32(-7), "-7"),
            ("%u", Int32(-1), "4294967295"),
            ("%+05d", Int32(42), "+0042"),
            ("%-4d|", Int32(42), "42  |"),
            ("%4.3u", Uint(7), " 007"),
            ("%#06x", Uint(255), "0x00ff"),
            ("%llX", Uint(1 << 40 | 10), "1000000000A"),
            ("%f", Float32(1.5), "1.500000"),
            ("%07.2f", Float32(-1.5), "-001.50"),
            ("%e", Float64(1234.5), "1.234500e+03"),
            ("%g", Float32(0.1), "0.1"),
            ("%g", Float32(100000.0), "100000"),
            ("%g", Float32(999999.9), "1e+06"),
            ("%G", Float64(0.00001234), "1.234E-05"),
            ("%f", Float32(f32::NEG_INFINITY), "-inf"),
            ("100%% of %i", Uint(3), "100% of 3"),
        ];
        for (text, value, expected) in cases {
            assert_eq!(format(text, &[value]), expected, "{text}");
        }
    }

    #[test]
    fn a_format_that_does_not_fit_still_shows_every_value() {
        assert_eq!(format("(%.1v2f) %u", &[Float32(1.0), Uint(2), Float32(0.1)]), "(1.0, 2.0) 0.1");
        assert_eq!(format("%u and %u", &[Uint(1)]), "1 and %u");
        assert_eq!(format("%s é%", &[Uint(1), Int64(-2)]), "%s é% (1, -2)");
        assert_eq!(format("%99999999999999999999u", &[Uint(1)]).len(), 100);
    }
}
