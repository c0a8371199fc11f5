//! The state of one run of the checker.

use std::mem;

use cranelift_entity::{PrimaryMap, SecondaryMap};
use hlslc_ast::Arena;
use hlslc_hir::{
    Attribute, EnumId, Expr, ExprId, ExprKind, FunctionId, GlobalId, LocalId, Number, Program,
    TypeId, Types,
};
use hlslc_layout::Layouts;
use hlslc_options::HlslVersion;
use hlslc_source::{Diagnostics, SharedMap, SourceFile, Span, Symbol, Symbols};

use crate::CheckOptions;
use crate::budget::Budget;
use crate::constant::Constants;
use crate::decl::{Classes, EnumState, FunctionState};
use crate::index::Notes;
use crate::library::Library;
use crate::overloads::Overloads;
use crate::report::Refusal;
use crate::scope::{ScopeId, Scopes};
use crate::template::Templates;
use crate::ty::RequirementsId;
use crate::warn::Evidence;

/// What the checker borrows while it works. None of it tells one shader from another.
pub struct Context<'a, 'c> {
    /// The file that [`add_library`](crate::add_library) added.
    pub library_file: &'c SourceFile,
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

/// The checker at work.
pub type Checker<'a, 'c> = State<'a, Context<'a, 'c>>;

/// All that the checker has learnt. Without a context it can be kept, cloned and sent to a thread.
#[derive(Clone)]
pub struct State<'a, C> {
    pub context: C,
    pub options: CheckOptions,
    pub frame: Frame,

    // The result.
    pub types: Types,
    pub program: Program,

    // Each of these keeps its own rules.
    pub scopes: Scopes<'a>,
    pub overloads: Overloads,
    pub templates: Templates<'a>,
    pub constants: Constants,
    pub library: Library<'a>,
    pub layouts: Layouts,
    pub budget: Budget,

    // What the HIR need not say about its declarations.
    pub functions: SharedMap<FunctionId, FunctionState<'a>>,
    pub classes: Classes<'a>,
    pub enums: PrimaryMap<EnumId, EnumState>,
    pub locals: SecondaryMap<LocalId, LocalState>,
    /// The capabilities and extensions that type aliases pass on to declarations.
    pub requirements: PrimaryMap<RequirementsId, Vec<Attribute>>,
    /// `$Globals`, once it has a member.
    pub loose_uniforms: Option<GlobalId>,

    pub deferred: Deferred,
    pub evidence: Evidence,
    /// What an editor has asked to be kept.
    pub notes: Option<Box<Notes>>,
    /// The innermost attempt that is under way. Without one, errors are reported.
    pub attempt: Option<Refusal>,
    /// The empty name, for parameters, bit-fields and namespaces that are written without one.
    pub unnamed: Symbol,
}

/// What can only be checked at the end of the unit.
#[derive(Clone, Default)]
pub struct Deferred {
    /// The calls in the initializers of globals.
    pub initializer_calls: Vec<(FunctionId, Span)>,
    /// Each static local of a `[test]` function, after that function.
    pub statics_of_tests: Vec<(FunctionId, GlobalId)>,
    /// The calls of methods on `const` pointees.
    pub read_only_calls: Vec<(FunctionId, Span)>,
    /// The calls of methods on copies of other read-only memory, with what that is.
    pub calls_on_copies: Vec<(FunctionId, Span, &'static str)>,
    /// The calls of the user's methods, each with its object.
    pub method_calls: Vec<(FunctionId, ExprId, Span)>,
    /// Every type that a pointer points to.
    pub pointees: Vec<(TypeId, Span)>,
}

/// The place in the source that is being checked.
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
    /// Whether this expression will be evaluated as a whole, and so never runs on the device.
    pub needs_constant: bool,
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
            needs_constant: false,
        }
    }
}

#[derive(Clone, Default)]
pub struct LocalState {
    pub owner: Option<FunctionId>,
    pub is_parameter: bool,
    pub is_this: bool,
    /// Whether any expression has named it.
    pub is_used: bool,
    /// Whether its type may differ between the instances of its template.
    pub has_dependent_type: bool,
}

impl State<'_, ()> {
    /// The start of a unit.
    pub fn new(options: CheckOptions, symbols: &mut Symbols) -> Self {
        State {
            context: (),
            options,
            frame: Frame::new(ScopeId::GLOBAL),
            types: Types::default(),
            program: Program::default(),
            scopes: Scopes::new(),
            overloads: Overloads::default(),
            templates: Templates::default(),
            constants: Constants::default(),
            library: Library::new(options.enable_16bit_types),
            layouts: Layouts::new(options.layout),
            budget: Budget::default(),
            functions: SharedMap::new(),
            classes: SharedMap::new(),
            enums: PrimaryMap::new(),
            locals: SecondaryMap::new(),
            requirements: PrimaryMap::new(),
            loose_uniforms: None,
            deferred: Deferred::default(),
            evidence: Evidence::default(),
            notes: options.is_indexed.then(Box::default),
            attempt: None,
            unnamed: symbols.intern(""),
        }
    }

    /// Makes clones cheap: they share the tables that are large, or whose entries own memory.
    pub fn share(&mut self) {
        self.types.share();
        self.program.share();
        self.scopes.share();
        self.overloads.share();
        self.templates.share();
        self.functions.share();
        self.classes.share();
    }
}

impl<'a, C> State<'a, C> {
    pub fn with_context<D>(self, context: D) -> State<'a, D> {
        State {
            context,
            options: self.options,
            frame: self.frame,
            types: self.types,
            program: self.program,
            scopes: self.scopes,
            overloads: self.overloads,
            templates: self.templates,
            constants: self.constants,
            library: self.library,
            layouts: self.layouts,
            budget: self.budget,
            functions: self.functions,
            classes: self.classes,
            enums: self.enums,
            locals: self.locals,
            requirements: self.requirements,
            loose_uniforms: self.loose_uniforms,
            deferred: self.deferred,
            evidence: self.evidence,
            notes: self.notes,
            attempt: self.attempt,
            unnamed: self.unnamed,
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
        self.scopes.is_library(self.frame.scope)
    }

    /// The rules of the code at hand.
    pub fn version(&self) -> HlslVersion {
        if self.in_library() { HlslVersion::V2021 } else { self.options.hlsl_version }
    }

    pub fn name(&self, symbol: Symbol) -> &str {
        self.context.symbols.name(symbol)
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
