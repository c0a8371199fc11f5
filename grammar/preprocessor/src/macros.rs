//! Macro definitions.

use std::ops::Range;

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap, entity_impl};
use hlslc_ast::Ident;
use hlslc_source::{Diagnostic, Span, Symbol, Symbols};
use rustc_hash::FxHashMap;

use crate::builtin::{BUILTINS, Builtin};
use crate::engine::Engine;
use crate::{MacroDefinition, Token, TokenKind, codes, tokenize};

#[derive(Clone, Copy, PartialEq, Eq)]
struct MacroId(u32);
entity_impl!(MacroId);

#[derive(Clone)]
pub(crate) struct Macro {
    pub form: Form,
    /// Its name in its definition.
    pub span: Span,
    /// A range of [`Macros::bodies`].
    pub body: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Object,
    /// `params` counts the variadic one.
    Function {
        params: usize,
        variadic: bool,
    },
    Builtin(Builtin),
}

#[derive(Clone, Copy, Default)]
struct Binding {
    definition: PackedOption<MacroId>,
    is_expanding: bool,
}

pub(crate) struct Macros {
    /// The bodies of all macros. Parameters are [`TokenKind::Parameter`]s, and `#` and `##` have
    /// become flags of the tokens after them.
    pub bodies: Vec<Token>,
    definitions: PrimaryMap<MacroId, Macro>,
    bindings: SecondaryMap<Symbol, Binding>,
    pragma_operator: Symbol,
}

impl Macros {
    pub fn new(defaults: &[(&str, &'static str)], symbols: &mut Symbols) -> Macros {
        let mut macros = Macros {
            bodies: Vec::new(),
            definitions: PrimaryMap::new(),
            bindings: SecondaryMap::new(),
            pragma_operator: symbols.intern("_Pragma"),
        };
        let defaults = defaults.iter().map(|&(name, text)| (name, Builtin::Default(text)));
        for (name, builtin) in BUILTINS.iter().copied().chain(defaults) {
            let definition = Macro { form: Form::Builtin(builtin), span: Span::NONE, body: 0..0 };
            macros.define(symbols.intern(name), definition);
        }
        macros
    }

    /// Gives each symbol a slot, so that asking about it takes no branch.
    pub fn make_room(&mut self, symbols: &Symbols) {
        self.bindings.resize(symbols.len());
    }

    #[inline]
    pub fn get(&self, name: Symbol) -> Option<&Macro> {
        Some(&self.definitions[self.bindings[name].definition.expand()?])
    }

    #[inline]
    pub fn is_defined(&self, name: Symbol) -> bool {
        self.bindings[name].definition.is_some()
    }

    #[inline]
    pub fn is_expanding(&self, name: Symbol) -> bool {
        self.bindings[name].is_expanding
    }

    pub fn set_expanding(&mut self, name: Symbol, is_expanding: bool) {
        self.bindings[name].is_expanding = is_expanding;
    }

    pub fn is_pragma_operator(&self, token: &Token) -> bool {
        token.kind == TokenKind::Identifier && token.symbol == self.pragma_operator
    }

    pub fn undefine(&mut self, name: Symbol) {
        self.bindings[name].definition = None.into();
    }

    fn define(&mut self, name: Symbol, definition: Macro) {
        self.bindings[name].definition = self.definitions.push(definition).into();
    }

    fn are_equal(&self, one: &Macro, other: &Macro) -> bool {
        let essence = |token: &Token| {
            (token.kind, token.flags, token.kind.has_text().then_some(token.symbol))
        };
        let is_same = |(a, b): (&Token, &Token)| {
            essence(a) == essence(b) && (a.kind != TokenKind::Parameter || a.symbol == b.symbol)
        };
        let (a, b) = (&self.bodies[one.body.clone()], &self.bodies[other.body.clone()]);
        one.form == other.form && a.len() == b.len() && a.iter().zip(b).all(is_same)
    }
}

/// The index of each parameter of a macro.
type Params = FxHashMap<Symbol, usize>;

impl Engine<'_> {
    /// Defines the macros of the configuration. Each is lexed alone, so none can spill into the
    /// next.
    pub fn define_from_config(&mut self) {
        let mut text = String::new();
        let mut ranges = Vec::with_capacity(self.config.defines.len());
        for (name, value) in &self.config.defines {
            let start = text.len() + "#define ".len();
            text.extend(["#define ", name, " ", value, "\n"]);
            ranges.push(start..text.len() - 1);
        }
        let file = self.sources.add_file("<command line>", text);
        for range in ranges {
            let source = self.sources.file(file);
            let line = tokenize(source, range.clone(), self.symbols);
            self.define(source.span(range), &line);
        }
    }

    /// Runs the `#define` at `at`.
    pub fn define(&mut self, at: Span, line: &[Token]) {
        let Some(name) = self.macro_name(at, line) else { return };
        match self.parse_definition(name, &line[1..]) {
            Ok(definition) => {
                if let Some(old) = self.macros.get(name.symbol)
                    && !matches!(old.form, Form::Builtin(builtin) if builtin.may_be_redefined())
                    && !self.macros.are_equal(old, &definition)
                {
                    let message = format!("macro `{}` is redefined", name.text(self.symbols));
                    let mut warning = Diagnostic::new(&codes::MACRO_REDEFINED, name.span, message);
                    if !old.span.is_none() {
                        warning = warning.label(old.span, "the previous definition");
                    }
                    self.report_diagnostic(warning);
                }
                self.record(size_of::<Macro>());
                let span = name.span.to(line[line.len() - 1].span);
                let name = Ident { symbol: name.symbol, span: name.span };
                self.log(|log| log.definitions.push(MacroDefinition { name, span }));
                self.macros.define(name.symbol, definition);
            }
            Err((span, message)) => self.report(&codes::BAD_DEFINITION, span, message),
        }
    }

    /// The name that starts the `line` of the directive at `at`.
    pub fn macro_name(&mut self, at: Span, line: &[Token]) -> Option<Token> {
        let first = line.first().copied();
        let name = first
            .filter(|it| it.kind == TokenKind::Identifier && it.text(self.symbols) != "defined");
        if name.is_none() {
            let span = first.map_or(at, |token| token.span);
            self.report(&codes::MALFORMED_DIRECTIVE, span, "expected a macro name");
        }
        name
    }

    fn parse_definition(
        &mut self,
        name: Token,
        mut rest: &[Token],
    ) -> Result<Macro, (Span, &'static str)> {
        let mut params = Params::default();
        let mut form = Form::Object;
        if let [open, after @ ..] = rest
            && open.kind == TokenKind::OpenParen
            && !open.has(Token::SPACED)
        {
            let close = after.iter().position(|token| token.kind == TokenKind::CloseParen);
            let close = close.ok_or((open.span, "this parameter list has no `)`"))?;
            let variadic = self.parse_params(open.span, &after[..close], &mut params)?;
            form = Form::Function { params: params.len(), variadic };
            rest = &after[close + 1..];
        }
        let start = self.macros.bodies.len();
        self.parse_body(rest, form, &params)?;
        Ok(Macro { form, span: name.span, body: start..self.macros.bodies.len() })
    }

    /// Returns whether the list is variadic.
    fn parse_params(
        &mut self,
        open: Span,
        list: &[Token],
        params: &mut Params,
    ) -> Result<bool, (Span, &'static str)> {
        use TokenKind::{Ellipsis, Identifier};

        let mut variadic = false;
        if list.is_empty() {
            return Ok(variadic);
        }
        for param in list.split(|token| token.kind == TokenKind::Comma) {
            let span = param.first().map_or(open, |token| token.span);
            let name = match param {
                _ if variadic => return Err((span, "no parameter may follow `...`")),
                [name @ Token { kind: Identifier, .. }]
                | [name @ Token { kind: Identifier, .. }, Token { kind: Ellipsis, .. }] => {
                    name.symbol
                }
                [Token { kind: Ellipsis, .. }] => self.symbols.intern("__VA_ARGS__"),
                _ => return Err((span, "expected a parameter name")),
            };
            variadic = param.last().is_some_and(|token| token.kind == Ellipsis);
            if params.insert(name, params.len()).is_some() {
                return Err((span, "two parameters have this name"));
            }
        }
        Ok(variadic)
    }

    fn parse_body(
        &mut self,
        body: &[Token],
        form: Form,
        params: &Params,
    ) -> Result<(), (Span, &'static str)> {
        if let Some(paste) =
            body.first().into_iter().chain(body.last()).find(|it| it.kind == TokenKind::HashHash)
        {
            return Err((paste.span, "`##` needs a token on each side"));
        }
        let as_param = |token: &Token| {
            let index =
                params.get(&token.symbol).filter(|_| token.kind == TokenKind::Identifier)?;
            Some(Token { kind: TokenKind::Parameter, symbol: Symbol::new(*index), ..*token })
        };
        let mut tokens = body.iter();
        let (mut pasted, mut spacing) = (0, 0);
        while let Some(written) = tokens.next() {
            let mut token = match written.kind {
                TokenKind::HashHash => {
                    pasted = Token::PASTED;
                    continue;
                }
                TokenKind::Hash if form != Form::Object => {
                    let param = tokens.next().and_then(as_param);
                    let param =
                        param.ok_or((written.span, "`#` must be followed by a parameter"))?;
                    Token { flags: Token::STRINGIZED, ..param }
                }
                _ => Token { flags: 0, ..as_param(written).unwrap_or(*written) },
            };
            token.flags |= written.flags & spacing | std::mem::take(&mut pasted);
            self.macros.bodies.push(token);
            spacing = Token::SPACED;
        }
        Ok(())
    }
}
