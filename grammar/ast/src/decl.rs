//! Declarations. One grammar serves files, namespaces, buffers, structs and blocks, so the checker
//! decides what may stand where.

use hlslc_source::Span;

use crate::{Annotation, Attribute, Block, Dim, Expr, ExprKind, Ident, Operator, Path, Type};

/// A declaration.
#[derive(Clone, Copy, Debug)]
pub struct Decl<'a> {
    /// Its form.
    pub kind: DeclKind<'a>,
    /// Its name, or else its first token.
    pub span: Span,
}

/// The forms of a [`Decl`].
#[derive(Clone, Copy, Debug)]
pub enum DeclKind<'a> {
    /// Variables or fields.
    Variables(&'a Variables<'a>),
    /// `typedef float3 A, B[2];`. The declarators have plain names and no initializers.
    Typedef(&'a Variables<'a>),
    /// `using A = float3;`.
    Alias(&'a Alias<'a>),
    Function(&'a Function<'a>),
    /// `struct S { ... };` or `struct S;`, with no variable.
    Struct(&'a Struct<'a>),
    /// `enum E { ... };`, with no variable.
    Enum(&'a Enum<'a>),
    Buffer(&'a Buffer<'a>),
    Namespace(&'a Namespace<'a>),
    /// `namespace name = target;`.
    NamespaceAlias {
        name: Ident,
        target: &'a Path<'a>,
    },
    /// `using namespace ns;`.
    UsingNamespace(&'a Path<'a>),
    /// `using ns::name;`.
    Using(&'a Path<'a>),
    Template(&'a Template<'a>),
    /// `template float f<float>(float);`, an explicit instantiation.
    Instantiation(&'a Decl<'a>),
    /// `_Static_assert` or `static_assert`.
    StaticAssert {
        condition: &'a Expr<'a>,
        message: Option<&'a str>,
    },
    /// `public:` and its kin.
    Access(Access),
    /// What a syntax error has cost, with the names that it may have declared.
    Error(&'a [Ident]),
}

/// `static const float a = 1, b[2];`.
#[derive(Clone, Copy, Debug)]
pub struct Variables<'a> {
    /// The attributes before and among the modifiers, which apply to every declarator.
    pub attrs: &'a [Attribute<'a>],
    pub ty: &'a Type<'a>,
    /// At least one.
    pub declarators: &'a [Declarator<'a>],
}

/// One name of [`Variables`], with what follows it.
#[derive(Clone, Copy, Debug)]
pub struct Declarator<'a> {
    /// It is qualified in the definition of a static member, `S<T>::x`. An unnamed bit-field has
    /// the empty string for its name.
    pub name: Path<'a>,
    /// The attributes after the name.
    pub attrs: &'a [Attribute<'a>],
    /// Outermost first.
    pub dims: &'a [Dim<'a>],
    pub annotations: &'a [Annotation<'a>],
    /// The width of a bit-field.
    pub bit_width: Option<&'a Expr<'a>>,
    /// What follows `=`.
    pub init: Option<&'a Expr<'a>>,
    /// Whether `init` is a brace list without `=`, which DXC takes for an effect's state block.
    pub has_bare_braces: bool,
}

impl Declarator<'_> {
    /// As in `int2 v{};`.
    pub fn has_empty_braces(&self) -> bool {
        self.has_bare_braces && matches!(self.init, Some(Expr { kind: ExprKind::List([]), .. }))
    }
}

/// `using name = ty;`.
#[derive(Clone, Copy, Debug)]
pub struct Alias<'a> {
    pub attrs: &'a [Attribute<'a>],
    pub name: Ident,
    pub ty: &'a Type<'a>,
}

/// A function or method.
#[derive(Clone, Copy, Debug)]
pub struct Function<'a> {
    /// The attributes before and among the modifiers, and those after the name.
    pub attrs: &'a [Attribute<'a>],
    /// Its modifiers include the function's own: `static`, `inline`, `export` and `precise`. Its
    /// dimensions are those of `float f()[4]`.
    pub result: &'a Type<'a>,
    /// Whether the type of `result` follows `->`, where it sees the parameters.
    pub has_trailing_result: bool,
    /// It is qualified in an out-of-line definition, and may have arguments in a specialization.
    pub name: Path<'a>,
    pub kind: FunctionKind,
    /// Empty for `(void)`.
    pub params: &'a [Param<'a>],
    /// Whether `const` follows the parameters.
    pub is_const: bool,
    /// The result's semantic.
    pub annotations: &'a [Annotation<'a>],
    /// A prototype has none.
    pub body: Option<&'a Block<'a>>,
}

impl Function<'_> {
    /// Whether its result is `auto`, and so is what its body returns.
    pub fn deduces_result(&self) -> bool {
        matches!(self.result.kind, crate::TypeKind::Auto)
    }
}

/// How a [`Function`] is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionKind {
    Named,
    /// Its name is [`Operator::name`].
    Operator(Operator),
    /// `operator float()`. Its name is `operator`, and its result is the type.
    Conversion,
}

/// A function's parameter.
#[derive(Clone, Copy, Debug)]
pub struct Param<'a> {
    pub attrs: &'a [Attribute<'a>],
    pub ty: &'a Type<'a>,
    /// Whether `...` follows the type.
    pub is_pack: bool,
    pub name: Option<Ident>,
    /// Outermost first.
    pub dims: &'a [Dim<'a>],
    pub annotations: &'a [Annotation<'a>],
    pub default: Option<&'a Expr<'a>>,
    /// The name, or else the type.
    pub span: Span,
}

/// A struct, class or interface.
#[derive(Clone, Copy, Debug)]
pub struct Struct<'a> {
    /// The attributes after the keyword and, if no variable is declared, those before it.
    pub attrs: &'a [Attribute<'a>],
    pub keyword: StructKeyword,
    /// It has arguments in a specialization, and is qualified if it defines a nested struct out of
    /// line.
    pub name: Option<Path<'a>>,
    pub bases: &'a [&'a Type<'a>],
    /// A forward declaration has none.
    pub members: Option<&'a [Decl<'a>]>,
    /// The name, or else the keyword.
    pub span: Span,
}

/// The keyword of a [`Struct`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StructKeyword {
    Struct,
    Class,
    Interface,
}

/// An access specifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Public,
    Protected,
    Private,
}

/// `enum class E : uint { ... }`.
#[derive(Clone, Copy, Debug)]
pub struct Enum<'a> {
    /// As for a [`Struct`].
    pub attrs: &'a [Attribute<'a>],
    pub name: Option<Ident>,
    /// Whether it is an `enum class` or `enum struct`.
    pub scoped: bool,
    pub underlying: Option<&'a Type<'a>>,
    /// A forward declaration has none.
    pub enumerators: Option<&'a [Enumerator<'a>]>,
    /// The name, or else the keyword.
    pub span: Span,
}

/// `name = value` in an [`Enum`].
#[derive(Clone, Copy, Debug)]
pub struct Enumerator<'a> {
    pub name: Ident,
    pub value: Option<&'a Expr<'a>>,
}

/// A `cbuffer` or `tbuffer`. Its members belong to the scope around it.
#[derive(Clone, Copy, Debug)]
pub struct Buffer<'a> {
    pub attrs: &'a [Attribute<'a>],
    pub is_tbuffer: bool,
    pub name: Ident,
    pub annotations: &'a [Annotation<'a>],
    pub members: &'a [Decl<'a>],
}

/// A namespace. `namespace a::b {}` arrives as two.
#[derive(Clone, Copy, Debug)]
pub struct Namespace<'a> {
    pub name: Option<Ident>,
    pub is_inline: bool,
    pub decls: &'a [Decl<'a>],
}

/// `template <params> decl`.
#[derive(Clone, Copy, Debug)]
pub struct Template<'a> {
    /// Empty in an explicit specialization.
    pub params: &'a [TemplateParam<'a>],
    /// A function, struct, alias or variable; or another template, where a member template of a
    /// template is defined out of line. Attributes before `template` have been moved into it.
    pub decl: &'a Decl<'a>,
}

/// A template's parameter.
#[derive(Clone, Copy, Debug)]
pub struct TemplateParam<'a> {
    pub kind: TemplateParamKind<'a>,
    /// Whether `...` stands before the name.
    pub is_pack: bool,
    pub name: Option<Ident>,
    /// The name, or else the first token.
    pub span: Span,
}

/// The forms of a [`TemplateParam`].
#[derive(Clone, Copy, Debug)]
pub enum TemplateParamKind<'a> {
    /// `typename T = default`.
    Type { default: Option<&'a Type<'a>> },
    /// `uint N = default`.
    Value { ty: &'a Type<'a>, default: Option<&'a Expr<'a>> },
    /// `template <params> class T = default`.
    Template { params: &'a [TemplateParam<'a>], default: Option<&'a Type<'a>> },
}
