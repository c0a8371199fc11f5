//! Macro expansion, by the rules of C99 with GNU's `, ## __VA_ARGS__`.

use std::ops::Range;

use cranelift_entity::EntityRef;
use hlslc_source::{Diagnostic, Span};
use smallvec::SmallVec;

use crate::budget::CALL_STEPS;
use crate::engine::{Engine, Result};
use crate::lexer::single_token;
use crate::limits::{MAX_NESTING, MAX_TOKENS};
use crate::macros::{Form, Macro};
use crate::{Token, TokenKind, codes, literal};

/// The arguments of one call of a macro.
#[derive(Default)]
pub(crate) struct Arguments {
    /// All arguments as written, followed by the expansions of those that have needed one.
    pub tokens: Vec<Token>,
    list: SmallVec<[Argument; 4]>,
    /// The closing parenthesis.
    close: Span,
}

struct Argument {
    written: Range<usize>,
    expanded: Option<Range<usize>>,
}

impl Arguments {
    fn finish_one(&mut self) {
        let start = self.list.last().map_or(0, |previous| previous.written.end);
        self.list.push(Argument { written: start..self.tokens.len(), expanded: None });
    }
}

impl Engine<'_> {
    /// If `name` starts a use of a macro, takes the rest of it, pushes the replacement and returns
    /// true.
    #[inline]
    pub fn expand(&mut self, name: Token) -> Result<bool> {
        if !self.may_expand(&name) {
            return Ok(false);
        }
        let Some(definition) = self.macros.get(name.symbol).cloned() else { return Ok(false) };
        if matches!(definition.form, Form::Function { .. }) && !self.take_open_paren()? {
            return Ok(false);
        }
        self.log_use(name);
        let mut arguments = match definition.form {
            Form::Builtin(builtin) => return self.expand_builtin(builtin, name),
            Form::Object => Arguments::default(),
            Form::Function { params, variadic } => {
                let most = if variadic { params } else { usize::MAX };
                let Some(mut arguments) = self.collect_arguments(name, most)? else {
                    self.pending.push(Token::new(TokenKind::Missing, name.span));
                    return Ok(true);
                };
                if !self.check_argument_count(name, &definition, &mut arguments, params, variadic) {
                    // From the arguments, the parser learns which names may have been declared.
                    self.pending.extend(arguments.tokens.iter().rev());
                    self.pending.push(Token::new(TokenKind::Missing, name.span));
                    return Ok(true);
                }
                arguments
            }
        };
        self.budget.argument_tokens += arguments.tokens.len();
        self.substitute(name, &definition, &mut arguments)?;
        self.budget.argument_tokens -= arguments.tokens.len();
        Ok(true)
    }

    #[inline]
    fn may_expand(&self, token: &Token) -> bool {
        token.kind == TokenKind::Identifier
            && !token.has(Token::PAINTED)
            && self.macros.is_defined(token.symbol)
    }

    /// Reads past the `)` of a call, or reports that it has none. Commas make no more than `most`
    /// arguments.
    pub fn collect_arguments(&mut self, name: Token, most: usize) -> Result<Option<Arguments>> {
        let mut arguments = Arguments::default();
        let mut depth = 0usize;
        loop {
            let mut token = self.next_unexpanded()?;
            match token.kind {
                TokenKind::End => {
                    let message =
                        format!("the arguments of macro `{}` have no `)`", name.text(self.symbols));
                    self.report(&codes::BAD_MACRO_CALL, name.span, message);
                    self.spend(arguments.tokens.len(), name.span)?;
                    return Ok(None);
                }
                TokenKind::CloseParen if depth == 0 => {
                    arguments.finish_one();
                    arguments.close = token.span;
                    self.spend(arguments.tokens.len(), name.span)?;
                    return Ok(Some(arguments));
                }
                TokenKind::Comma if depth == 0 && arguments.list.len() + 1 < most => {
                    arguments.finish_one();
                    continue;
                }
                TokenKind::OpenParen => depth += 1,
                TokenKind::CloseParen => depth -= 1,
                _ => {}
            }
            token.flags &= !Token::FIRST_ON_LINE;
            arguments.tokens.push(token);
            // An `#include` among the arguments can make them longer than any file.
            if arguments.tokens.len() > MAX_TOKENS {
                return self.overspent(name.span);
            }
        }
    }

    /// Whether the number of arguments is right. A wrong one is reported.
    fn check_argument_count(
        &mut self,
        name: Token,
        definition: &Macro,
        arguments: &mut Arguments,
        params: usize,
        variadic: bool,
    ) -> bool {
        if variadic && arguments.list.len() + 1 == params {
            arguments.finish_one();
        }
        let given = arguments.list.len();
        if given == params || (params == 0 && given == 1 && arguments.tokens.is_empty()) {
            return true;
        }
        let (least, needed) = if variadic { ("at least ", params - 1) } else { ("", params) };
        let plural = if needed == 1 { "" } else { "s" };
        let name_text = name.text(self.symbols);
        let message =
            format!("macro `{name_text}` takes {least}{needed} argument{plural}, not {given}");
        let error = Diagnostic::new(&codes::BAD_MACRO_CALL, name.span.to(arguments.close), message);
        self.report_diagnostic(error.label(definition.span, "the macro's definition"));
        false
    }

    /// Pushes the macro's body with `arguments` in place of its parameters.
    fn substitute(
        &mut self,
        name: Token,
        definition: &Macro,
        arguments: &mut Arguments,
    ) -> Result<()> {
        self.spend(definition.body.len() + CALL_STEPS, name.span)?;
        let body = &self.macros.bodies[definition.body.clone()];
        let (Some(first), Some(last)) = (body.first(), body.last()) else { return Ok(()) };
        let written = first.span.to(last.span);
        let site = name.span.to(arguments.close);
        let base = match self.may_trace_expansion() {
            true => self.sources.add_expansion(name.symbol, site, written),
            false => None,
        };
        let place = |token: Token| {
            let Some(base) = base else { return token.with_borrowed_span(site) };
            let moved = |position: u32| base + (position - written.start());
            Token { span: Span::new(moved(token.span.start()), moved(token.span.end())), ..token }
        };

        // The replacement is built in order on top of the stack, and then turned round.
        self.pending
            .push(Token { symbol: name.symbol, ..Token::new(TokenKind::EndOfMacro, name.span) });
        let start = self.pending.len();
        // Where the tokens start that the next `##` may take its left operand from.
        let mut operand_start = start;
        for index in definition.body.clone() {
            let token = place(self.macros.bodies[index]);
            let joint = self.pending.len();
            if token.kind == TokenKind::Parameter {
                let next = self.macros.bodies[..definition.body.end].get(index + 1);
                let is_operand =
                    token.has(Token::PASTED) || next.is_some_and(|it| it.has(Token::PASTED));
                self.push_argument(token, is_operand, arguments)?;
            } else {
                self.pending.push(Token { flags: token.flags & !Token::PASTED, ..token });
            }
            if !token.has(Token::PASTED) {
                operand_start = joint;
            } else if joint > operand_start {
                self.paste(joint, token, definition.form)?;
            }
        }
        if let Some(first) = self.pending.get_mut(start) {
            first.space_like(&name);
        }
        self.pending[start..].reverse();
        self.macros.set_expanding(name.symbol, true);
        Ok(())
    }

    /// Pushes, in order, what replaces `param`. An operand of `##` is not expanded first.
    fn push_argument(
        &mut self,
        param: Token,
        is_operand: bool,
        arguments: &mut Arguments,
    ) -> Result<()> {
        let index = param.symbol.index();
        let written = arguments.list[index].written.clone();
        if param.has(Token::STRINGIZED) {
            let text = literal::quote(&self.spell(&arguments.tokens[written])?);
            let string = self.make_token(TokenKind::String, &text, param)?;
            self.pending.push(string);
            return Ok(());
        }
        let is_verbatim = is_operand && !self.config.expand_paste_operands;
        let range = if is_verbatim { written } else { self.expand_argument(param, arguments)? };
        self.spend(range.len(), param.span)?;
        let start = self.pending.len();
        self.pending.extend(&arguments.tokens[range]);
        if let Some(first) = self.pending.get_mut(start) {
            first.space_like(&param);
        }
        Ok(())
    }

    fn expand_argument(&mut self, param: Token, arguments: &mut Arguments) -> Result<Range<usize>> {
        let argument = &mut arguments.list[param.symbol.index()];
        if let Some(expanded) = &argument.expanded {
            return Ok(expanded.clone());
        }
        let mut range = argument.written.clone();
        let written = &arguments.tokens[range.clone()];
        if written.iter().any(|token| self.may_expand(token)) {
            let expanded = self.expand_nested(written, param.span)?;
            range = arguments.tokens.len()..arguments.tokens.len() + expanded.len();
            self.budget.argument_tokens += expanded.len();
            arguments.tokens.extend(expanded);
        }
        argument.expanded = Some(range.clone());
        Ok(range)
    }

    /// Expands an operand of the macro at `at`, which is itself being expanded.
    pub fn expand_nested(&mut self, tokens: &[Token], at: Span) -> Result<Vec<Token>> {
        if self.argument_depth == MAX_NESTING {
            let message = format!("macro calls nest deeper than the limit of {MAX_NESTING}");
            return self.fatal(at, message);
        }
        self.argument_depth += 1;
        let expanded = self.expand_all(tokens);
        self.argument_depth -= 1;
        expanded
    }

    /// Joins the tokens on both sides of `joint`. What follows it, if anything, replaced `operand`.
    fn paste(&mut self, joint: usize, operand: Token, form: Form) -> Result<()> {
        let (left, right) = (self.pending[joint - 1], self.pending.get(joint).copied());
        let is_rest = matches!(form, Form::Function { params, variadic: true }
            if operand.kind == TokenKind::Parameter && operand.symbol.index() + 1 == params);
        if is_rest && left.kind == TokenKind::Comma {
            self.pending.pop_if(|_| right.is_none());
            return Ok(());
        }
        let Some(right) = right else { return Ok(()) };
        let text = [left.text(self.symbols), right.text(self.symbols)].concat();
        let kind = match single_token(&text) {
            _ if [left.kind, right.kind].contains(&TokenKind::Missing) => TokenKind::Missing,
            Some(kind) => kind,
            None => {
                let message = format!("`##` makes `{text}`, which is not one token");
                self.report(&codes::BAD_PASTE, operand.span, message);
                TokenKind::Missing
            }
        };
        self.pending[joint - 1] = self.make_token(kind, &text, left)?;
        self.pending.remove(joint);
        Ok(())
    }
}
