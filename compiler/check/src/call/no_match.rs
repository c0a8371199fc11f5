//! The error for a call that no overload fits, with the reason for each.

use hlslc_ast as ast;
use hlslc_source::{Diagnostic, Span};

use super::Call;
use super::resolve::Unfit;
use crate::checker::Checker;
use crate::codes;
use crate::overloads::{Callable, Operand, OverloadSetId};
use crate::report::{Checked, Refusal, counted};

impl<'a> Checker<'a, '_> {
    pub(super) fn report_no_match<T>(&mut self, set: OverloadSetId, call: &Call<'a>) -> Checked<T> {
        const SHOWN: usize = 8;
        let operands = self.operands(call);
        let spell =
            |it: &Operand| if it.is_list() { "{...}".into() } else { self.types.name(it.ty) };
        let passed: Vec<String> = operands.iter().map(spell).collect();
        let message = format!(
            "no matching function for this call of `{}({})`",
            self.name(call.name),
            passed.join(", ")
        );
        let mut diagnostic = Diagnostic::new(&codes::NO_MATCHING_OVERLOAD, call.name_span, message);
        let mut callables = self.overloads.callables(set).to_vec();
        callables.sort_by_key(|&callable| !self.takes_count(callable, operands.len()));
        for &callable in callables.iter().take(SHOWN) {
            let decl = self.declaration_of(callable);
            let reason = match self.fit(callable, call, &operands, false) {
                Err(Unfit::Count) if decl.params.iter().any(|param| param.is_pack) => {
                    format!(
                        "takes at least {}",
                        counted(self.least_count(callable) as u64, "argument")
                    )
                }
                Err(Unfit::PackLength(function)) => {
                    let count = self.written_parameters(function).len() as u64;
                    format!("would take {}", counted(count, "argument"))
                }
                Err(Unfit::Count) => {
                    let most = counted(decl.params.len() as u64, "argument");
                    match self.least_count(callable) {
                        least if least < decl.params.len() => format!("takes {least} to {most}"),
                        _ => format!("takes {most}"),
                    }
                }
                Err(Unfit::NotTemplate) => "is not a template".into(),
                Err(Unfit::Deduction(Refusal::EarlierError)) => return self.follow_on_error(),
                Err(Unfit::Deduction(Refusal::Error(reason))) => format!("does not fit: {reason}"),
                Err(Unfit::Argument(function, index)) => {
                    let wanted = self
                        .types
                        .name(self.program[self.written_parameters(function)[index].local].ty);
                    format!("needs `{wanted}` for argument {}, not `{}`", index + 1, passed[index])
                }
                _ => "does not take these types".into(),
            };
            let span = decl.name.name.span;
            diagnostic = match self.library.holds(span) {
                true => diagnostic.note(format!("`{}` {reason}", self.spell_signature(callable))),
                false => diagnostic.label(span, format!("this one {reason}")),
            };
        }
        if callables.len() > SHOWN {
            diagnostic = diagnostic.note(format!(
                "and {}",
                counted((callables.len() - SHOWN) as u64, "other overload")
            ));
        }
        self.report(diagnostic)
    }

    /// A function of the library as the manual would show it, with optional parameters in brackets.
    fn spell_signature(&self, callable: Callable) -> String {
        let decl = self.declaration_of(callable);
        let spell = |(index, param): (usize, &ast::Param)| {
            let ty = match callable {
                Callable::Function(function) => {
                    self.types.name(self.program[self.written_parameters(function)[index].local].ty)
                }
                Callable::Template(_) => self.spell_pattern(param.ty),
            };
            let is_output = param.ty.modifiers.contains(ast::Modifiers::OUT);
            let name = param.name.map_or("", |name| self.name(name.symbol));
            let text = format!("{}{ty} {name}", if is_output { "out " } else { "" });
            if param.default.is_some() { format!("[{text}]") } else { text }
        };
        let params: Vec<String> = decl.params.iter().enumerate().map(spell).collect();
        format!("{}({})", self.name(decl.name.name.symbol), params.join(", "))
    }

    /// A parameter's type in a library template: `floatN` for `vector<float, N>`, and so on.
    fn spell_pattern(&self, ty: &ast::Type) -> String {
        let text = |span: Span| self.library.text(span).unwrap_or_default();
        let ast::TypeKind::Named(path) = ty.kind else { return text(ty.span).to_owned() };
        let arguments =
            Vec::from_iter(path.args().unwrap_or_default().iter().map(|it| text(it.span())));
        match (self.name(path.name.symbol), &arguments[..]) {
            ("vector", [scalar, size]) => format!("{scalar}{size}"),
            ("matrix", [scalar, rows, columns]) => format!("{scalar}{rows}x{columns}"),
            ("Shaped", [scalar, _]) => format!("{scalar}N"),
            _ => text(ty.span).replace("hlslc::", ""),
        }
    }
}
