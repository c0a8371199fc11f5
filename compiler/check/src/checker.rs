//! The state of one run of the checker.

use std::mem;
use std::sync::Arc;

use cranelift_entity::{PrimaryMap, SecondaryMap};
use hlslc_ast::Arena;
use hlslc_hir::{
    Attribute, EnumId, Expr, ExprId, ExprKind, FunctionId, GlobalId, LocalId, Number, Program,
    StructId, TypeId, Types,
};
use hlslc_layout::Layouts;
use hlslc_options::{HlslVersion, Options};
use hlslc_source::{Diagnostic, Diagnostics, FileId, SourceMap, Span, Symbol, Symbols};
use rustc_hash::FxHashMap;

use crate::budget::Budget;
use crate::call::{OverloadSet, OverloadSetId, Resolutions};
use crate::decl::{Class, EnumState, FunctionState};
use crate::library::Library;
use crate::scope::{ScopeId, Scopes};
use crate::template::Templates;
use crate::ty::RequirementsId;

/// What the checker borrows while it works.
pub struct Context<'a, 'c> {
    /// Until [`Progress::finish`] looks for the entry points, nothing may depend on the stage, the
    /// entry point's name, the defines or the include paths. Shaders that differ in those share work.
    pub options: &'c Options,
    /// All files, with `library_file`.
    pub sources: &'c SourceMap,
    /// What [`add_library`](crate::add_library) returned.
    pub library_file: FileId,
    /// The same interner each time.
    pub symbols: &'c mut Symbols,
    /// Earlier errors, and where new ones go.
    pub diagnostics: &'c mut Diagnostics,
    /// For the library's syntax trees.
    pub arena: &'a Arena,
    /// Makes a call with enough stack for the deepest expression. The depths of expressions and of
    /// instantiations multiply, so no stack of a fixed size would do.
    pub with_more_stack: fn(&mut dyn FnMut()),
}

/// Declares what the checker has learnt twice: alone, and as direct fields beside its context, which
/// its methods can then borrow one by one.
macro_rules! checker_with {
    ($($(#[$doc:meta])* $field:ident: $ty:ty,)*) => {
        /// What the checker knows between two declarations of a unit. A clone can go on with others.
        #[derive(Clone)]
        pub struct Progress<'a> {
            $($field: $ty,)*
        }

        pub struct Checker<'a, 'c> {
            pub options: &'c Options,
            pub sources: &'c SourceMap,
            pub library_file: FileId,
            pub symbols: &'c mut Symbols,
            pub diagnostics: &'c mut Diagnostics,
            pub arena: &'a Arena,
            pub with_more_stack: fn(&mut dyn FnMut()),
            $($(#[$doc])* pub $field: $ty,)*
        }

        impl<'a, 'c> Checker<'a, 'c> {
            pub fn resume(progress: Progress<'a>, context: Context<'a, 'c>) -> Self {
                let Context { options, sources, library_file, symbols, diagnostics, arena, with_more_stack } =
                    context;
                Checker {
                    $($field: progress.$field,)*
                    options, sources, library_file, symbols, diagnostics, arena, with_more_stack,
                }
            }

            pub fn suspend(self) -> Progress<'a> {
                Progress { $($field: self.$field,)* }
            }
        }
    };
}

checker_with! {
    library: Library<'a>,
    layouts: Layouts,

    types: Types,
    program: Program,

    frame: Frame,
    scopes: Scopes<'a>,
    overloads: PrimaryMap<OverloadSetId, OverloadSet>,
    resolutions: Resolutions,
    templates: Templates<'a>,
    functions: PrimaryMap<FunctionId, FunctionState<'a>>,
    classes: PrimaryMap<StructId, Class<'a>>,
    enums: PrimaryMap<EnumId, EnumState>,
    locals: SecondaryMap<LocalId, LocalState>,
    /// The scalars of each constant global.
    constants: FxHashMap<GlobalId, Arc<[Number]>>,
    /// The capabilities and extensions that type aliases pass on to declarations.
    requirements: PrimaryMap<RequirementsId, Vec<Attribute>>,
    /// `$Globals`, once it has a member.
    loose_uniforms: Option<GlobalId>,
    /// Instances of user templates that have been called, and whose bodies are still unchecked.
    pending_bodies: Vec<FunctionId>,
    /// The calls in the initializers of globals.
    initializer_calls: Vec<(FunctionId, Span)>,
    /// The calls of methods on `const` pointees.
    read_only_calls: Vec<(FunctionId, Span)>,
    /// How often a default argument has been checked.
    default_uses: u32,
    budget: Budget,
    /// The numbers that the names of constant locals became, in the order of their ids.
    folded_locals: Vec<(ExprId, LocalId)>,
    /// Every type that a pointer points to.
    pointees: Vec<(TypeId, Span)>,
    /// Errors that the failure of an enclosing deduction must not take back.
    lasting_errors: Vec<Diagnostic>,
    /// Whether an error may have dropped declarations, so that unknown names are no news.
    follows_errors: bool,
    /// The name of what has none.
    unnamed: Symbol,
}

/// Where the checker stands.
#[derive(Clone, Copy)]
pub struct Frame {
    pub scope: ScopeId,
    pub function: Option<FunctionId>,
    pub this: Option<LocalId>,
    pub can_break: bool,
    pub can_continue: bool,
    /// Whether a constant condition or a jump keeps this code from running.
    pub is_dead: bool,
    /// Whether only the type of this expression matters.
    pub is_unevaluated: bool,
    /// Whether an earlier statement in view had a syntax error, and may have declared anything.
    pub follows_bad_statement: bool,
}

impl Frame {
    pub fn new(scope: ScopeId) -> Frame {
        Frame {
            scope,
            function: None,
            this: None,
            can_break: false,
            can_continue: false,
            is_dead: false,
            is_unevaluated: false,
            follows_bad_statement: false,
        }
    }
}

#[derive(Clone, Default)]
pub struct LocalState {
    pub owner: Option<FunctionId>,
    pub is_parameter: bool,
    /// Whether its type may differ between the instances of its template.
    pub has_dependent_type: bool,
    /// Before HLSL 2021, what a `for` declares outlives it, and may be declared again.
    pub outlives_loop: bool,
    /// The scalars of a constant.
    pub value: Option<Arc<[Number]>>,
}

impl Progress<'_> {
    /// The start of a unit.
    pub fn new(options: &Options, symbols: &mut Symbols) -> Self {
        Progress {
            library: Library::new(),
            layouts: Layouts::new(options),
            types: Types::default(),
            program: Program::default(),
            frame: Frame::new(ScopeId::GLOBAL),
            scopes: Scopes::new(),
            overloads: PrimaryMap::new(),
            resolutions: Resolutions::default(),
            templates: Templates::default(),
            functions: PrimaryMap::new(),
            classes: PrimaryMap::new(),
            enums: PrimaryMap::new(),
            locals: SecondaryMap::new(),
            constants: FxHashMap::default(),
            requirements: PrimaryMap::new(),
            loose_uniforms: None,
            pending_bodies: Vec::new(),
            initializer_calls: Vec::new(),
            read_only_calls: Vec::new(),
            default_uses: 0,
            budget: Budget::default(),
            folded_locals: Vec::new(),
            pointees: Vec::new(),
            lasting_errors: Vec::new(),
            follows_errors: false,
            unnamed: symbols.intern(""),
        }
    }
}

impl Checker<'_, '_> {
    /// Runs `work` in `frame`, and comes back.
    pub fn in_frame<T>(&mut self, frame: Frame, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = mem::replace(&mut self.frame, frame);
        let result = work(self);
        self.frame = outer;
        result
    }

    /// Runs `work` in `scope`, outside any function.
    pub fn in_scope<T>(&mut self, scope: ScopeId, work: impl FnOnce(&mut Self) -> T) -> T {
        self.in_frame(Frame::new(scope), work)
    }

    pub fn in_library(&self) -> bool {
        self.scopes[self.frame.scope].is_library
    }

    /// The rules of the code at hand.
    pub fn version(&self) -> HlslVersion {
        if self.in_library() { HlslVersion::V2021 } else { self.options.hlsl_version }
    }

    pub fn name(&self, symbol: Symbol) -> &str {
        self.symbols.name(symbol)
    }

    pub fn add(&mut self, kind: ExprKind, ty: TypeId, span: Span) -> ExprId {
        self.program.exprs.push(Expr { kind, ty, span })
    }

    pub fn add_number(&mut self, number: Number, span: Span) -> ExprId {
        self.add(ExprKind::Number(number), TypeId::scalar(number.scalar()), span)
    }

    pub fn type_of(&self, expr: ExprId) -> TypeId {
        self.program[expr].ty
    }

    pub fn span_of(&self, expr: ExprId) -> Span {
        self.program[expr].span
    }

    /// The constant that `expr` has been folded to.
    pub fn number_of(&self, expr: ExprId) -> Option<Number> {
        let ExprKind::Number(number) = self.program[expr].kind else { return None };
        Some(number)
    }
}
