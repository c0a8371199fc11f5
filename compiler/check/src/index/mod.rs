//! What an editor needs to know of a unit: its declarations, what each name refers to, and its scopes.
//!
//! The checker keeps an index only if [`CheckOptions::indexed`](crate::CheckOptions::indexed) asks
//! for one. A declaration is known by its name and that span, so all instances of a template share it.
//!
//! | Module | Adds |
//! |---|---|
//! | `declarations` | What the syntax alone tells, whether or not the checker accepts it |
//! | `notes` | What the checker learns on its way |
//! | `sketch` | The same for code that a build never checks, such as a template without instances |
//! | `export` | The checker's tables, at the end |

mod declarations;
mod export;
mod notes;
mod sketch;

use cranelift_entity::SecondaryMap;
use hlslc_ast::Ident;
use hlslc_hir::{
    FunctionId, GlobalId, LocalId, Number, Placement, Program, StructId, TypeId, Types,
};
use hlslc_source::Span;
use rustc_hash::FxHashMap;

pub use crate::builtin::BUILTINS;
pub use crate::scope::{FieldRef, ScopeId};

/// All that is known of one unit.
#[derive(Default)]
pub struct Index {
    pub notes: Notes,
    pub types: Types,
    /// It has error nodes, and is not fit to be lowered.
    pub program: Program,
    pub scopes: SecondaryMap<ScopeId, Scope>,
    /// The types that lie in memory.
    pub placements: Vec<Placement>,
    /// The values of the `const` variables that have one, by their declarations.
    pub values: FxHashMap<Ident, Vec<Number>>,
}

/// What is gathered while the unit is checked. Nothing in it comes from the library's own code.
#[derive(Clone, Default)]
pub struct Notes {
    /// In the order of reading.
    pub declarations: Vec<Declaration>,
    /// A name has several in a template or in a macro's argument, and where it declares something.
    pub occurrences: Vec<Occurrence>,
    pub accesses: Vec<MemberAccess>,
    /// The statements and bodies that have scopes of their own.
    pub blocks: Vec<(Span, ScopeId)>,
    /// The fields that are reached through a pointer, with the alignment of their addresses.
    pub alignments: Vec<(Span, u32)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Declaration {
    pub name: Ident,
    pub kind: Kind,
    /// The index of the declaration around it.
    pub parent: Option<usize>,
    /// False for a prototype, a forward declaration and a `using`.
    pub is_definition: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Namespace,
    Struct,
    Enum,
    Enumerator,
    Alias,
    Buffer,
    Function,
    Method,
    Field,
    Global,
    Local,
    Parameter,
    TemplateParameter,
    /// The checker declares none.
    Macro,
}

/// A name in the source, and what it refers to.
#[derive(Clone, Copy, Debug)]
pub struct Occurrence {
    pub name: Ident,
    /// The name in a declaration. It is none, or lies in the library, for what is built in.
    pub declared_at: Span,
    pub meaning: Meaning,
    /// Whether it is only one of the overloads in view. It then yields to the one that a call chose.
    pub is_candidate: bool,
}

impl Occurrence {
    /// Names that `##` makes of one argument share a span, so it takes both parts to tell them apart.
    pub fn declared(&self) -> Ident {
        Ident { span: self.declared_at, ..self.name }
    }
}

/// What a name stands for in one instance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    /// It has an error, or depends on a template's parameters.
    Unknown,
    Namespace(ScopeId),
    /// With the scope of its members, if it is a struct or an enum.
    Type(TypeId, Option<ScopeId>),
    Template,
    /// A template has no id.
    Function(Option<FunctionId>),
    Local(LocalId),
    Global(GlobalId),
    Field(StructId, FieldRef),
    /// A member of a `cbuffer`, a `tbuffer` or `$Globals`.
    Uniform(GlobalId, StructId, FieldRef),
    Constant(Number, TypeId),
    /// A swizzle, or another member that the checker itself gives to this type.
    BuiltInMember(TypeId),
    /// One of the [`BUILTINS`], with its line of documentation.
    BuiltIn(&'static str),
    Attribute,
    /// A semantic, or the whole of a `register` and its kin.
    Annotation,
    Macro,
}

/// `object.name` or `pointer->name`. The name may be unknown, or empty if there is none.
#[derive(Clone, Copy, Debug)]
pub struct MemberAccess {
    pub name: Span,
    pub object: TypeId,
    pub members: Option<ScopeId>,
}

#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub parent: Option<ScopeId>,
    /// The others whose names it shows: bases, mixins and used namespaces.
    pub shown: Vec<ScopeId>,
    /// The namespace or struct of the library that has its names. `names` has only those in use.
    pub library_owner: Option<String>,
    /// Whether its names are in view before their declarations, as a struct's are.
    pub is_unordered: bool,
    /// The declarations in it, one for each overload.
    pub names: Vec<(Ident, Meaning)>,
}
