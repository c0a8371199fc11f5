//! `--permute`: one command line that stands for many.

use std::ops::Range;

use super::{ArgumentShape, PathUse, Result, Survey};
use crate::check::is_identifier;
use crate::{OptionsError, codes};

/// How many variants a batch may have.
pub const MAX_VARIANTS: usize = 1 << 17;

/// The variants that a command line stands for. Without `--permute` there is one.
#[derive(Debug)]
pub struct Variants<'a> {
    args: &'a [String],
    axes: Vec<Axis>,
    /// The arguments in which `{NAME}` is replaced.
    templates: Vec<usize>,
}

/// A command line without `--permute`.
#[derive(Debug)]
pub struct Variant {
    /// It has `-D` in the place of each `--permute`.
    pub args: Vec<String>,
    /// Each permuted macro and its value. One with an empty value is not defined.
    pub choices: Vec<(String, String)>,
}

#[derive(Debug)]
pub(super) struct Axis {
    name: String,
    values: Vec<String>,
    arguments: Range<usize>,
}

impl Axis {
    pub(super) fn parse(text: &str, arguments: Range<usize>) -> Result<Axis> {
        let Some((name, list)) = text.split_once('=').filter(|it| is_identifier(it.0)) else {
            return Err(invalid(format!("`--permute` takes NAME=a,b,c, not `{text}`")));
        };
        // As in the arguments of a macro, parentheses protect a comma.
        let mut depth = 0usize;
        let separates = |letter| {
            depth = (depth + usize::from(letter == '(')).saturating_sub((letter == ')').into());
            letter == ',' && depth == 0
        };
        let values = Vec::from_iter(list.split(separates).map(|it| it.trim().to_owned()));
        match repeated(values.iter()) {
            Some(value) => Err(invalid(format!("`--permute` gives `{name}={value}` twice"))),
            None => Ok(Axis { name: name.to_owned(), values, arguments }),
        }
    }
}

impl<'a> Variants<'a> {
    /// `is_file` is as for [`Invocation::parse`](crate::Invocation::parse).
    pub fn of(args: &'a [String], is_file: &dyn Fn(&str) -> bool) -> Result<Variants<'a>> {
        let mut variants = Variants { args, axes: Vec::new(), templates: Vec::new() };
        if !args.iter().any(|arg| arg.contains("permute")) {
            return Ok(variants);
        }
        let survey = Survey::of(args, is_file);
        for flag in survey.uses("permute") {
            let text = flag.value.as_deref().unwrap_or_default();
            variants.axes.push(Axis::parse(text, flag.arguments.clone())?);
        }
        if let Some(name) = repeated(variants.axes.iter().map(|axis| &axis.name)) {
            return Err(invalid(format!("`--permute` names `{name}` twice")));
        }
        let shape = |at: usize| ArgumentShape::of(&args[at], is_file);
        let outputs =
            survey.all().filter(|it| shape(it.arguments.start).path_use == Some(PathUse::Output));
        variants.templates =
            outputs.chain(survey.uses("Vn")).map(|it| it.arguments.end - 1).collect();
        Ok(variants)
    }

    /// How many there are, up to `usize::MAX`.
    pub fn count(&self) -> usize {
        self.axes.iter().fold(1, |count, axis| count.saturating_mul(axis.values.len()))
    }

    /// All of them. The last macro changes fastest.
    pub fn iter(&self) -> impl Iterator<Item = Variant> {
        (0..self.count()).map(|index| {
            let mut period = self.count();
            self.variant(self.axes.iter().map(|axis| {
                period = (period / axis.values.len()).max(1);
                index / period % axis.values.len()
            }))
        })
    }

    /// The first, and those that differ from it in one macro.
    pub fn sample(&self) -> impl Iterator<Item = Variant> {
        let axes = self.axes.iter().enumerate();
        let changes = axes.flat_map(|(at, axis)| (1..axis.values.len()).map(move |it| (at, it)));
        [(0, 0)].into_iter().chain(changes).map(|(changed, value)| {
            self.variant((0..self.axes.len()).map(|at| if at == changed { value } else { 0 }))
        })
    }

    /// `values` has an index for each axis.
    fn variant(&self, values: impl Iterator<Item = usize>) -> Variant {
        let choice =
            |(axis, value): (&Axis, usize)| (axis.name.clone(), axis.values[value].clone());
        let choices = Vec::from_iter(self.axes.iter().zip(values).map(choice));
        let mut args = self.args.to_vec();
        for &at in &self.templates {
            args[at] = fill(&args[at], &choices);
        }
        for (axis, (name, value)) in self.axes.iter().zip(&choices).rev() {
            let define = (!value.is_empty()).then(|| ["-D".to_owned(), format!("{name}={value}")]);
            args.splice(axis.arguments.clone(), define.into_iter().flatten());
        }
        Variant { args, choices }
    }
}

/// `template` with each `{NAME}` replaced. What a value brings in is not read again.
fn fill(template: &str, choices: &[(String, String)]) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once('}').unwrap_or_default();
        match choices.iter().find(|choice| choice.0 == name) {
            Some((_, value)) => text.extend([value, rest]),
            None => text.extend(["{", piece]),
        }
    }
    text
}

fn repeated<'t>(mut texts: impl Iterator<Item = &'t String>) -> Option<&'t String> {
    let mut seen = std::collections::HashSet::new();
    texts.find(|&text| !seen.insert(text))
}

fn invalid(message: String) -> OptionsError {
    OptionsError::new(&codes::INVALID_VALUE, message)
}
