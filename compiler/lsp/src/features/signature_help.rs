//! The overloads of the call around the cursor.

use gen_lsp_types::{
    ActiveParameter, Documentation, ParameterInformation, ParameterInformationLabel, SignatureHelp,
    SignatureInformation,
};
use hlslc_preprocessor::TokenKind::*;

use super::cursor::{Lexeme, lex, names_after, without_arguments};
use super::markdown;
use crate::model::{Signature, View};

/// How many open parentheses are tried, from the innermost outwards.
const MOST_OPEN_CALLS: usize = 8;

pub fn signature_help(view: &View, offset: usize) -> Option<SignatureHelp> {
    let tokens = lex(&view.text()[..offset]);
    let (mut depth, mut argument, mut tried) = (0, 0, 0);
    for (index, token) in tokens.iter().enumerate().rev() {
        match token.kind {
            CloseParen | CloseBracket | CloseBrace => depth += 1,
            OpenParen | OpenBracket | OpenBrace if depth > 0 => depth -= 1,
            // A constructor or a pair of parentheses has no overloads, but the call around it may.
            OpenParen if let Some(help) = help_for(view, &tokens[..index], argument) => {
                return Some(help);
            }
            OpenParen | OpenBracket | OpenBrace => (argument, tried) = (0, tried + 1),
            Comma if depth == 0 => argument += 1,
            Semicolon => return None,
            _ => {}
        }
        if tried == MOST_OPEN_CALLS {
            break;
        }
    }
    None
}

/// `tokens` end in the callee.
fn help_for(view: &View, tokens: &[Lexeme], argument: usize) -> Option<SignatureHelp> {
    let model = view.model;
    let (callee, before) =
        without_arguments(tokens).split_last().filter(|it| it.0.kind == Identifier)?;
    let levels = names_after(view, before, callee.range.start);
    let namesakes = levels.iter().flatten().filter(|found| model.name_of(found) == callee.text);
    let mut signatures = Vec::from_iter(namesakes.flat_map(|found| model.signatures_of(found)));
    // Only its arguments bring in a function of another namespace.
    let meant =
        view.name_at(callee.range.start, |it| Some(it.occurrences.clone())).unwrap_or_default();
    let chosen = meant
        .iter()
        .find(|it| !it.is_candidate && it.declared() != it.name)
        .map(|it| it.declared());
    let is_chosen = |it: &Signature| chosen.is_some_and(|name| name.span == it.declared_at);
    if !signatures.iter().any(is_chosen) {
        let declared = chosen.filter(|name| model.declaration(*name).is_some());
        signatures.extend(declared.and_then(|name| model.signature(name)));
    }

    let has_room = |it: &Signature| argument < it.parameters.len();
    let active = signatures.iter().position(|it| is_chosen(it) && has_room(it));
    let active = active.or_else(|| signatures.iter().position(has_room)).unwrap_or(0);
    let information = |Signature { label, parameters, declared_at }: Signature| {
        let units = |offset: usize| label[..offset].encode_utf16().count() as u32;
        let parameters = parameters.iter().map(|range| ParameterInformation {
            label: ParameterInformationLabel::Tuple((units(range.start), units(range.end))),
            documentation: None,
        });
        SignatureInformation {
            parameters: Some(parameters.collect()),
            documentation: model
                .documentation(declared_at)
                .map(markdown)
                .map(Documentation::MarkupContent),
            active_parameter: None,
            label,
        }
    };
    (!signatures.is_empty()).then(|| SignatureHelp {
        signatures: signatures.into_iter().map(information).collect(),
        active_signature: Some(active as u32),
        active_parameter: Some(ActiveParameter::Int(argument as u32)),
    })
}
