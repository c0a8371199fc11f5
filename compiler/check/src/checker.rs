//! The state of one run of the checker.

use std::mem;
use std::rc::Rc;

use cranelift_entity::{PrimaryMap, SecondaryMap};
use hlslc_ast::Arena;
use hlslc_hir::{
    Attribute, EnumId, Expr, ExprId, ExprKind, FunctionId, GlobalId, LocalId, Number, Program,
    StructId, TypeId, Types,
};
use hlslc_layout::Layouts;
use hlslc_options::{HlslVersion, Options};
use hlslc_source::{Diagnostic, Diagnostics, SourceMap, Span, Symbol, Symbols};
use rustc_hash::FxHashMap;

use crate::call::{OverloadSet, OverloadSetId, Resolutions};
use crate::decl::{Class, FunctionState};
use crate::library::Library;
use crate::scope::{ScopeId, Scopes};
use crate::template::Templates;
use crate::ty::RequirementsId;

pub struct Checker<'a, 'c> {
    pub options: &'c Options,
    pub sources: &'c mut SourceMap,
    pub symbols: &'c mut Symbols,
    pub diagnostics: &'c mut Diagnostics,
    pub arena: &'a Arena,
    pub library: Library<'a>,
    pub layouts: Layouts,

    pub types: Types,
    pub program: Program,

    pub frame: Frame,
    pub scopes: Scopes<'a>,
    pub overloads: PrimaryMap<OverloadSetId, OverloadSet>,
    pub resolutions: Resolutions,
    pub templates: Templates<'a>,
    pub functions: PrimaryMap<FunctionId, FunctionState<'a>>,
    pub classes: PrimaryMap<StructId, Class<'a>>,
    pub enum_scopes: PrimaryMap<EnumId, ScopeId>,
    pub locals: SecondaryMap<LocalId, LocalState>,
    /// The scalars of each constant global.
    pub constants: FxHashMap<GlobalId, Rc<[Number]>>,
    /// The capabilities and extensions that type aliases pass on to declarations.
    pub requirements: PrimaryMap<RequirementsId, Vec<Attribute>>,
    /// `$Globals`, once it has a member.
    pub loose_uniforms: Option<GlobalId>,
    /// Instances of user templates that have been called, and whose bodies are still unchecked.
    pub pending_bodies: Vec<FunctionId>,
    /// The calls in the initializers of globals.
    pub initializer_calls: Vec<(FunctionId, Span)>,
    /// Every type that a pointer points to.
    pub pointees: Vec<(TypeId, Span)>,
    /// Errors that the failure of an enclosing deduction must not take back.
    pub lasting_errors: Vec<Diagnostic>,
    /// Whether the parser may have dropped declarations, so that unknown names are no news.
    pub follows_errors: bool,
    /// The name of what has none.
    pub unnamed: Symbol,
}

/// Where the checker stands.
#[derive(Clone, Copy)]
pub struct Frame {
    pub scope: ScopeId,
    pub function: Option<FunctionId>,
    pub this: Option<LocalId>,
    pub can_break: bool,
    pub can_continue: bool,
    /// Whether a constant condition keeps this code from running.
    pub is_dead: bool,
    /// Whether only the type of this expression matters.
    pub is_unevaluated: bool,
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
        }
    }
}

#[derive(Clone, Default)]
pub struct LocalState {
    pub owner: Option<FunctionId>,
    pub is_parameter: bool,
    /// Before HLSL 2021, what a `for` declares outlives it, and may be declared again.
    pub outlives_loop: bool,
    /// The scalars of a constant.
    pub value: Option<Rc<[Number]>>,
}

impl<'a, 'c> Checker<'a, 'c> {
    pub fn new(
        arena: &'a Arena,
        options: &'c Options,
        sources: &'c mut SourceMap,
        symbols: &'c mut Symbols,
        diagnostics: &'c mut Diagnostics,
    ) -> Checker<'a, 'c> {
        Checker {
            library: Library::new(arena),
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
            enum_scopes: PrimaryMap::new(),
            locals: SecondaryMap::new(),
            constants: FxHashMap::default(),
            requirements: PrimaryMap::new(),
            loose_uniforms: None,
            pending_bodies: Vec::new(),
            initializer_calls: Vec::new(),
            pointees: Vec::new(),
            lasting_errors: Vec::new(),
            follows_errors: diagnostics.has_errors(),
            unnamed: symbols.intern(""),
            options,
            sources,
            symbols,
            diagnostics,
            arena,
        }
    }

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
