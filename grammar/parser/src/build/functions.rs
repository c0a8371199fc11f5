//! Functions and templates.

use hlslc_ast::{
    Block, Decl, DeclKind, Declarator, Function, FunctionKind, Ident, MAX_NESTING, Modifiers,
    Param, Path, Template, TemplateParam, TemplateParamKind, Type, TypeKind,
};
use hlslc_source::Span;

use super::annotations::Tail;
use super::{Builder, Operand, Operands, Pieces, Qualifiers, Specifiers, Typed};
use crate::codes;
use crate::scopes::Meaning;

/// A function's declaration up to the `(`.
#[derive(Clone, Copy)]
pub struct FunctionName<'a> {
    result: Typed<'a>,
    name: Path<'a>,
    kind: FunctionKind,
}

impl<'a> Builder<'_, 'a> {
    /// Declares the function, and opens the scope of its parameters.
    pub fn function_name(&self, result: Typed<'a>, name: Path<'a>) -> &'a FunctionName<'a> {
        self.declare_path(&name, Meaning::Value);
        let operator = self.input().scopes.words.table[name.name.symbol].operator;
        self.open_function(FunctionName {
            result,
            name,
            kind: operator.map_or(FunctionKind::Named, FunctionKind::Operator),
        })
    }

    pub fn conversion_name(
        &self,
        specifiers: Specifiers<'a>,
        qualifiers: Option<Qualifiers<'a>>,
        keyword: Span,
        target: Typed<'a>,
    ) -> &'a FunctionName<'a> {
        let symbol = self.input().scopes.symbols.intern("operator");
        let name = Path::from(Ident { symbol, span: keyword.to(target.core.span) });
        let name = qualifiers.map_or(name, |qualifiers| self.qualified(qualifiers, name));
        let mut result = self.specified(specifiers, target.core);
        result.modifiers |= target.modifiers;
        self.refuse_attributes(target.attrs);
        self.open_function(FunctionName { result, name, kind: FunctionKind::Conversion })
    }

    fn open_function(&self, function: FunctionName<'a>) -> &'a FunctionName<'a> {
        self.input().scopes.open_signature(&function.name);
        self.alloc(function)
    }

    pub fn param(
        &self,
        typed: Typed<'a>,
        name: Option<Ident>,
        pieces: Pieces<'a>,
        default: Option<Operand<'a>>,
    ) -> &'a mut Param<'a> {
        if let Some(name) = name {
            self.declare_path(&name.into(), Meaning::Value);
        }
        let tail = self.tail_without_width(pieces);
        self.arena.alloc(Param {
            attrs: self.join_attributes(typed.attrs, tail.attrs),
            ty: self.ty(&typed, &[]),
            is_pack: false,
            name,
            dims: tail.dims,
            annotations: tail.annotations,
            default: default.map(|it| it.expr),
            span: name.map_or(typed.core.span, |name| name.span),
        })
    }

    pub fn param_pack(
        &self,
        typed: Typed<'a>,
        name: Option<Ident>,
        pieces: Pieces<'a>,
    ) -> &'a mut Param<'a> {
        let param = self.param(typed, name, pieces, None);
        param.is_pack = true;
        param
    }

    /// `auto name(params) -> result`.
    pub fn trailing_signature(
        &self,
        head: &FunctionName<'a>,
        params: &'a [Param<'a>],
        qualifiers: Modifiers,
        result: Typed<'a>,
        pieces: Pieces<'a>,
    ) -> &'a mut Function<'a> {
        if !matches!(head.result.core.kind, TypeKind::Auto) {
            let message = "a function whose result follows `->` must start with `auto`";
            self.report(&codes::MISPLACED, head.result.core.span, message);
        }
        self.refuse_attributes(result.attrs);
        let of_function =
            Modifiers::STATIC | Modifiers::INLINE | Modifiers::EXPORT | Modifiers::CONSTEXPR;
        self.refuse_modifiers(result.modifiers & of_function, result.core.span);
        let modifiers = head.result.modifiers | result.modifiers;
        let head =
            FunctionName { result: Typed { modifiers, core: result.core, ..head.result }, ..*head };
        let function = self.signature(&head, params, qualifiers, pieces);
        function.has_trailing_result = true;
        function
    }

    pub fn signature(
        &self,
        head: &FunctionName<'a>,
        params: &'a [Param<'a>],
        qualifiers: Modifiers,
        pieces: Pieces<'a>,
    ) -> &'a mut Function<'a> {
        self.refuse_modifiers(qualifiers - Modifiers::CONST, head.name.span());
        let tail = self.tail_without_width(pieces);
        self.arena.alloc(Function {
            attrs: self.join_attributes(head.result.attrs, tail.attrs),
            result: self.ty(&head.result, tail.dims),
            has_trailing_result: false,
            name: head.name,
            kind: head.kind,
            params: if matches!(params, [only] if self.is_void(only)) { &[] } else { params },
            is_const: qualifiers.contains(Modifiers::CONST),
            annotations: tail.annotations,
            body: None,
        })
    }

    fn is_void(&self, param: &Param<'a>) -> bool {
        let is_bare = param.name.is_none()
            && !param.is_pack
            && param.dims.is_empty()
            && param.ty.modifiers.is_empty();
        is_bare && matches!(param.ty.kind, TypeKind::Named(path) if self.text(path.name) == "void")
    }

    pub fn function(
        &self,
        function: &'a mut Function<'a>,
        body: Option<&'a Block<'a>>,
    ) -> Decl<'a> {
        self.embedded_height.set(0);
        function.body = body;
        Decl { span: function.name.name.span, kind: DeclKind::Function(function) }
    }

    /// `float3 v(1, 2, 3);`, which looks like a function up to its first argument.
    pub fn constructed_variable(
        &self,
        head: &FunctionName<'a>,
        args: Operands<'a>,
        span: Span,
    ) -> Decl<'a> {
        self.input().extension(span, "an initializer in parentheses");
        let init = Some(self.construct(head.result.core, args, span).expr);
        let declarator = Declarator { init, ..Tail::default().after(head.name) };
        self.variables(head.result, self.slice(&[declarator]))
    }

    pub fn template(
        &self,
        params: &[TemplateParam<'a>],
        inner: Option<Decl<'a>>,
        keyword: Span,
    ) -> Option<Decl<'a>> {
        let inner = inner?;
        if matches!(inner.kind, DeclKind::Error(_)) {
            return Some(inner);
        }
        let headers = std::iter::successors(Some(&inner), |decl| match decl.kind {
            DeclKind::Template(template) => Some(template.decl),
            _ => None,
        });
        if headers.count() > MAX_NESTING {
            self.input().stop_at_limit(keyword, "templates", MAX_NESTING);
            return None;
        }
        let template = Template { params: self.slice(params), decl: self.alloc(inner) };
        Some(Decl { kind: DeclKind::Template(self.alloc(template)), span: inner.span })
    }

    pub fn type_param(
        &self,
        name: Option<Ident>,
        default: Option<&'a Type<'a>>,
        keyword: Span,
    ) -> TemplateParam<'a> {
        self.template_param(TemplateParamKind::Type { default }, Meaning::Type(None), name, keyword)
    }

    pub fn value_param(
        &self,
        typed: Typed<'a>,
        name: Option<Ident>,
        default: Option<Operand<'a>>,
    ) -> TemplateParam<'a> {
        let kind = TemplateParamKind::Value {
            ty: self.type_id(&typed, &[]),
            default: default.map(|it| it.expr),
        };
        self.template_param(kind, Meaning::Value, name, typed.core.span)
    }

    pub fn template_template_param(
        &self,
        params: &[TemplateParam<'a>],
        name: Option<Ident>,
        default: Option<&'a Type<'a>>,
        keyword: Span,
    ) -> TemplateParam<'a> {
        self.input().scopes.pop();
        let kind = TemplateParamKind::Template { params: self.slice(params), default };
        self.template_param(kind, Meaning::TypeTemplate(None), name, keyword)
    }

    fn template_param(
        &self,
        kind: TemplateParamKind<'a>,
        meaning: Meaning,
        name: Option<Ident>,
        start: Span,
    ) -> TemplateParam<'a> {
        if let Some(name) = name {
            let scopes = &mut self.input().scopes;
            scopes.declare_in(scopes.current, name.symbol, meaning);
        }
        TemplateParam { kind, is_pack: false, name, span: name.map_or(start, |name| name.span) }
    }
}
