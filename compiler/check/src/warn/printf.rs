//! The format of `printf`, as Khronos's validation layer reads it: `%`, a width and a precision,
//! `v2` to `v4` for a vector, and the letters of the type.

use hlslc_hir::{Argument, ExprKind, Numeric, Shape, Type, TypeId};
use hlslc_source::Diagnostic;

use crate::checker::Checker;
use crate::codes;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Printed {
    Integer,
    LongInteger,
    Float,
    Pointer,
}

/// One `%` and what follows it.
struct Specifier<'f> {
    text: &'f str,
    /// What it prints, and how many of them, unless it is malformed.
    prints: Option<(Printed, u32)>,
}

/// The specifier with which `format` starts.
fn specifier(format: &str) -> Specifier<'_> {
    let rest = format[1..].trim_start_matches(|it: char| it.is_ascii_digit() || it == '.');
    let (count, letters) = match rest.as_bytes() {
        [b'v', count @ b'2'..=b'4', ..] => (u32::from(count - b'0'), &rest[2..]),
        _ => (1, rest),
    };
    let (printed, length) = match letters.as_bytes() {
        [b'l', b'u' | b'x' | b'd', ..] | [b'u', b'l', ..] => (Some(Printed::LongInteger), 2),
        [b'd' | b'i' | b'u' | b'o' | b'x' | b'X', ..] => (Some(Printed::Integer), 1),
        [b'a' | b'A' | b'e' | b'E' | b'f' | b'F' | b'g' | b'G', ..] => (Some(Printed::Float), 1),
        [b'p', ..] if count == 1 => (Some(Printed::Pointer), 1),
        _ => (None, letters.chars().next().map_or(0, char::len_utf8)),
    };
    let text = &format[..format.len() - letters.len() + length];
    Specifier { text, prints: printed.map(|printed| (printed, count)) }
}

fn specifiers(mut format: &str) -> Vec<Specifier<'_>> {
    let mut found = Vec::new();
    while let Some(start) = format.find('%') {
        let next = specifier(&format[start..]);
        format = &format[start + next.text.len()..];
        found.extend((next.text != "%%").then_some(next));
    }
    found
}

impl Checker<'_, '_> {
    pub(super) fn warn_of_format(&mut self, arguments: &[Argument]) {
        let mut values = arguments.iter().filter_map(|argument| match *argument {
            Argument::Value(value) => Some(value),
            _ => None,
        });
        let Some(format) = values.next() else { return };
        let (ExprKind::String(text), span) =
            (self.program[format].kind.clone(), self.span_of(format))
        else {
            return;
        };
        for Specifier { text, prints } in specifiers(&text) {
            let Some(prints) = prints else {
                return self.warn(
                    &codes::FORMAT,
                    span,
                    format!("a shader's `printf` has no `{text}`"),
                );
            };
            let Some(value) = values.next() else {
                return self.warn(
                    &codes::FORMAT,
                    span,
                    format!("there is no argument for `{text}`"),
                );
            };
            let (ty, fitting) = (self.type_of(value), self.printed_as(self.type_of(value)));
            if fitting.as_ref().is_none_or(|it| specifier(it).prints != Some(prints)) {
                let message = format!("`{text}` does not print a `{}`", self.types.name(ty));
                let warning = Diagnostic::new(&codes::FORMAT, self.span_of(value), message);
                let note = fitting
                    .map_or("only scalars, vectors and pointers are printed".into(), |it| {
                        format!("`{it}` does")
                    });
                self.emit_warning(warning.note(note));
            }
        }
        if let Some(extra) = values.next() {
            self.warn(
                &codes::FORMAT,
                self.span_of(extra),
                "the format does not print this argument",
            );
        }
    }

    /// A specifier that prints a value of type `ty`, if any does.
    fn printed_as(&self, ty: TypeId) -> Option<String> {
        let Numeric { scalar, shape, .. } = match self.types.get(self.types.value_type(ty)) {
            Type::Pointer(_) => return Some("%p".to_owned()),
            Type::Numeric(numeric) => numeric,
            _ => return None,
        };
        let letters = match (scalar.bits(), scalar.is_signed_integer()) {
            _ if scalar.is_float() => "f",
            (64, true) => "ld",
            (64, false) => "lu",
            (_, true) => "d",
            (_, false) => "u",
        };
        match shape {
            Shape::Scalar => Some(format!("%{letters}")),
            Shape::Vector(count) => Some(format!("%v{count}{letters}")),
            Shape::Matrix(..) | Shape::LongVector(_) => None,
        }
    }
}
