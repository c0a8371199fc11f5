//! What a word is before any declaration gives it a meaning. Each is looked at once, when it is
//! met.

use cranelift_entity::SecondaryMap;
use hlslc_ast::{Access, Modifiers, Operator, StructKeyword};
use hlslc_preprocessor::{Token, TokenKind};
use hlslc_source::{Symbol, Symbols};

use crate::{Library, NameKind};

/// The keywords that are terminals of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    AlignOf,
    Auto,
    Break,
    Case,
    Cbuffer,
    Continue,
    /// `decltype`.
    DeclaredType,
    /// `__decltype`.
    Decltype,
    Default,
    Discard,
    Do,
    Else,
    Enum,
    For,
    If,
    Namespace,
    OffsetOf,
    Operator,
    PackOffset,
    Register,
    Return,
    SizeOf,
    StaticAssert,
    Switch,
    Tbuffer,
    Template,
    This,
    Typedef,
    Typename,
    Using,
    While,
}

/// A modifier keyword, in less room than its [`Modifiers`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modifier {
    Bit(u8),
    InOut,
}

impl Modifier {
    pub fn new(flag: Modifiers) -> Modifier {
        Modifier::Bit(flag.bits().trailing_zeros() as u8)
    }

    pub fn flags(self) -> Modifiers {
        match self {
            Modifier::Bit(bit) => Modifiers::from_bits_retain(1 << bit),
            Modifier::InOut => Modifiers::IN | Modifiers::OUT,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// A name, which the language or the library may have declared.
    Name(Option<NameKind>),
    /// `float` and the like, which no declaration may hide.
    KeywordType,
    Keyword(Keyword),
    Modifier(Modifier),
    /// A modifier before another word, and a name elsewhere.
    ContextualModifier(Modifier),
    /// `unsigned` or `signed`, which stand for an `int` if no type follows.
    Signedness(Modifier),
    Struct(StructKeyword),
    Access(Access),
    Bool(bool),
    /// A keyword before `(`, and a name elsewhere.
    ContextualStaticAssert,
    /// A keyword before `(` in an expression, unless the shader has declared this name.
    Predeclared(Keyword),
    /// A modifier before a type, unless it is the name of one.
    Constexpr,
    /// A modifier of an operator, and reserved elsewhere.
    Explicit,
    Technique,
    SamplerState,
    Reserved,
}

/// What is known of a word without looking into scopes.
#[derive(Clone, Copy, Default)]
pub struct Word {
    class: Option<Class>,
    /// Some scope declares it.
    pub is_declared: bool,
    /// Some scope declares it as more than a value.
    pub is_type_or_template: bool,
    /// Some struct declares it as a template.
    pub is_member_template: bool,
    /// The operator whose functions it names.
    pub operator: Option<Operator>,
}

#[derive(Clone)]
pub struct Words<'a> {
    pub library: &'a dyn Library,
    pub table: SecondaryMap<Symbol, Word>,
    /// The contextual keywords whose meaning has depended on the tokens after them.
    pub sought_later: Vec<Symbol>,
}

impl<'a> Words<'a> {
    pub fn new(library: &'a dyn Library) -> Words<'a> {
        Words { library, table: SecondaryMap::new(), sought_later: Vec::new() }
    }

    #[inline]
    pub fn class(&mut self, word: Symbol, symbols: &Symbols) -> Class {
        self.table[word].class.unwrap_or_else(|| self.classify(word, symbols))
    }

    /// Whether `tokens` declare a function, struct or namespace `name`.
    pub fn is_declared_in(&mut self, tokens: &[Token], name: Symbol, symbols: &Symbols) -> bool {
        let mut uses = tokens.array_windows().filter(|[before, word, _]| {
            word.symbol == name && before.kind == TokenKind::Identifier
        });
        uses.any(|[before, _, after]| match self.class(before.symbol, symbols) {
            Class::Struct(_) | Class::Keyword(Keyword::Namespace) => true,
            Class::Name(_) | Class::KeywordType => after.kind == TokenKind::OpenParen,
            _ => false,
        })
    }

    #[cold]
    fn classify(&mut self, word: Symbol, symbols: &Symbols) -> Class {
        let text = symbols.name(word);
        let class = keyword(text).or_else(|| modifier(text)).unwrap_or_else(|| {
            Class::Name(built_in_type(text).or_else(|| self.library.kind(None, text)))
        });
        // The table would otherwise grow by a slot at a time.
        self.table.resize(symbols.len());
        self.table[word].class = Some(class);
        class
    }
}

/// The keywords that are worth suggesting for an unknown word.
#[rustfmt::skip]
pub const COMMON_KEYWORDS: &[&str] = &[
    "break", "case", "cbuffer", "centroid", "class", "column_major", "const", "continue", "default",
    "discard", "else", "enum", "export", "for", "globallycoherent", "groupshared", "inline", "inout",
    "namespace", "nointerpolation", "noperspective", "operator", "out", "packoffset", "precise",
    "register", "return", "row_major", "static", "struct", "switch", "template", "typedef",
    "typename", "uniform", "unsigned", "using", "while",
];

/// Whether `text` is a keyword, even if in some places it may also be a name.
pub fn is_keyword(text: &str) -> bool {
    let class = keyword(text).or_else(|| modifier(text));
    !matches!(
        class,
        None | Some(Class::ContextualStaticAssert | Class::Predeclared(_) | Class::Constexpr)
    )
}

/// The keywords of HLSL 202x that any shader may also take for names.
pub const CONTEXTUAL_KEYWORDS: &[&str] = &["constexpr", "decltype"];

fn keyword(text: &str) -> Option<Class> {
    let keyword = match text {
        "auto" => Keyword::Auto,
        "break" => Keyword::Break,
        "case" => Keyword::Case,
        "cbuffer" => Keyword::Cbuffer,
        "continue" => Keyword::Continue,
        "__decltype" => Keyword::Decltype,
        "default" => Keyword::Default,
        "discard" => Keyword::Discard,
        "do" => Keyword::Do,
        "else" => Keyword::Else,
        "enum" => Keyword::Enum,
        "for" => Keyword::For,
        "if" => Keyword::If,
        "namespace" => Keyword::Namespace,
        "operator" => Keyword::Operator,
        "packoffset" => Keyword::PackOffset,
        "register" => Keyword::Register,
        "return" => Keyword::Return,
        "sizeof" => Keyword::SizeOf,
        "_Static_assert" => Keyword::StaticAssert,
        "switch" => Keyword::Switch,
        "tbuffer" => Keyword::Tbuffer,
        "template" => Keyword::Template,
        "this" => Keyword::This,
        "typedef" => Keyword::Typedef,
        "typename" => Keyword::Typename,
        "using" => Keyword::Using,
        "while" => Keyword::While,
        _ => return special_word(text),
    };
    Some(Class::Keyword(keyword))
}

fn special_word(text: &str) -> Option<Class> {
    Some(match text {
        "void" | "bool" | "int" | "float" | "double" => Class::KeywordType,
        "struct" => Class::Struct(StructKeyword::Struct),
        "class" => Class::Struct(StructKeyword::Class),
        "interface" => Class::Struct(StructKeyword::Interface),
        "public" => Class::Access(Access::Public),
        "protected" => Class::Access(Access::Protected),
        "private" => Class::Access(Access::Private),
        "true" => Class::Bool(true),
        "false" => Class::Bool(false),
        "static_assert" => Class::ContextualStaticAssert,
        "alignof" => Class::Predeclared(Keyword::AlignOf),
        "offsetof" => Class::Predeclared(Keyword::OffsetOf),
        "decltype" => Class::Predeclared(Keyword::DeclaredType),
        "constexpr" => Class::Constexpr,
        "explicit" => Class::Explicit,
        "technique" | "Technique" | "technique10" | "technique11" => Class::Technique,
        "sampler_state" => Class::SamplerState,
        "asm" | "catch" | "char" | "const_cast" | "delete" | "dynamic_cast" | "friend" | "goto"
        | "long" | "mutable" | "new" | "reinterpret_cast" | "short" | "static_cast" | "throw"
        | "try" | "typeid" | "union" | "virtual" => Class::Reserved,
        _ => return None,
    })
}

fn modifier(text: &str) -> Option<Class> {
    let always = |flag| Class::Modifier(Modifier::new(flag));
    let contextual = |flag| Class::ContextualModifier(Modifier::new(flag));
    Some(match text {
        "const" | "__const" | "__const__" => always(Modifiers::CONST),
        "volatile" => always(Modifiers::VOLATILE),
        "row_major" => always(Modifiers::ROW_MAJOR),
        "column_major" => always(Modifiers::COLUMN_MAJOR),
        "snorm" => always(Modifiers::SNORM),
        "unorm" => always(Modifiers::UNORM),
        "static" => always(Modifiers::STATIC),
        "extern" => always(Modifiers::EXTERN),
        "uniform" => always(Modifiers::UNIFORM),
        "shared" => always(Modifiers::SHARED),
        "groupshared" => always(Modifiers::GROUPSHARED),
        "inline" | "__inline" | "__inline__" => always(Modifiers::INLINE),
        "export" => always(Modifiers::EXPORT),
        "in" => always(Modifiers::IN),
        "out" => always(Modifiers::OUT),
        "inout" => Class::Modifier(Modifier::InOut),
        "linear" => always(Modifiers::LINEAR),
        "centroid" => always(Modifiers::CENTROID),
        "nointerpolation" => always(Modifiers::NOINTERPOLATION),
        "noperspective" => always(Modifiers::NOPERSPECTIVE),
        "point" => always(Modifiers::POINT),
        "line" => always(Modifiers::LINE),
        "lineadj" => always(Modifiers::LINEADJ),
        "triangle" => always(Modifiers::TRIANGLE),
        "triangleadj" => always(Modifiers::TRIANGLEADJ),
        "sample" => contextual(Modifiers::SAMPLE),
        "center" => contextual(Modifiers::CENTER),
        "precise" => contextual(Modifiers::PRECISE),
        "globallycoherent" => contextual(Modifiers::GLOBALLYCOHERENT),
        "reordercoherent" => contextual(Modifiers::REORDERCOHERENT),
        "indices" => contextual(Modifiers::INDICES),
        "vertices" => contextual(Modifiers::VERTICES),
        "primitives" => contextual(Modifiers::PRIMITIVES),
        "payload" => contextual(Modifiers::PAYLOAD),
        "unsigned" => Class::Signedness(Modifier::new(Modifiers::UNSIGNED)),
        "signed" => Class::Signedness(Modifier::new(Modifiers::SIGNED)),
        _ => return None,
    })
}

fn built_in_type(text: &str) -> Option<NameKind> {
    match text {
        "vector" | "matrix" => Some(NameKind::TypeTemplate),
        "string" => Some(NameKind::Type),
        _ => None,
    }
}
