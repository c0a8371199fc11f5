//! A checked translation unit: its globals and functions.

use std::ops::Index;
use std::sync::Arc;

use cranelift_entity::entity_impl;
use hlslc_source::{SharedMap, Span, Symbol};
use smallvec::SmallVec;

use crate::{Annotations, Block, Expr, ExprId, ExprKind, TypeId};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FunctionId(u32);
entity_impl!(FunctionId, "function");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GlobalId(u32);
entity_impl!(GlobalId, "global");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LocalId(u32);
entity_impl!(LocalId, "local");

/// No function that an entry point or an export reaches is recursive, and each has a body or else
/// an `Intrinsic`, `ExtInstruction` or `ExtTypeDef` attribute.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// In the order of declaration, used or not. `$Globals` stands where its first member does.
    pub globals: SharedMap<GlobalId, Global>,
    /// Each `cbuffer` or `tbuffer` in which other globals are declared, with the last of them.
    pub block_ends: Vec<(GlobalId, GlobalId)>,
    pub functions: SharedMap<FunctionId, Function>,
    pub locals: SharedMap<LocalId, Local>,
    pub exprs: SharedMap<ExprId, Expr>,
    /// Whether any expression is a [`ExprKind::FromHeap`].
    pub has_heap_access: bool,
    /// The one that `-E` names or, in a library, all with a `[shader]` attribute.
    pub entry_points: Vec<FunctionId>,
    /// The functions that a library exports.
    pub exports: Vec<FunctionId>,
    /// The `[test]` functions, each with the name by which `-E` selects it.
    pub tests: Vec<(String, FunctionId)>,
}

#[derive(Clone, Debug)]
pub struct Global {
    pub name: Symbol,
    pub ty: TypeId,
    pub span: Span,
    pub kind: GlobalKind,
    pub initializer: Option<ExprId>,
    /// Whether its initializer runs before any other that reaches it, though that may stand
    /// earlier: for a static local, and a member of a template's instance.
    pub is_on_demand: bool,
    pub annotations: Annotations,
}

impl Global {
    /// One without an initializer or annotations.
    pub fn new(name: Symbol, ty: TypeId, span: Span, kind: GlobalKind) -> Global {
        let annotations = Annotations::default();
        Global { name, ty, span, kind, initializer: None, is_on_demand: false, annotations }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GlobalKind {
    /// A value that the host binds: a resource, or arrays and structs of nothing else.
    Bound,
    /// A value of type `ConstantBuffer<T>` or `TextureBuffer<T>` that the checker made for a
    /// `cbuffer` or a `tbuffer`. Its members are the fields of `T`.
    Block,
    /// The same for `$Globals`.
    LooseUniforms,
    /// A value of type `ConstantBuffer<T>`, however it was declared.
    PushConstant,
    /// A value of type `ConstantBuffer<T>`, however it was declared.
    ShaderRecord,
    /// A scalar value, whose initializer is a `Number`, or names another such constant.
    Specialization,
    /// A value: a `static const` whose initializer reads nothing but constants, and stands for it.
    Constant,
    /// A place of each invocation. Initializers run in order before the entry point; without one it
    /// is zero. Static locals and static members are these too.
    Static,
    /// A place.
    GroupShared,
    /// A place that inline SPIR-V describes, with `ExtBuiltInInput`, `ExtBuiltInOutput` or
    /// `ExtStorageClass`.
    Inline,
}

impl GlobalKind {
    pub fn is_place(self) -> bool {
        matches!(self, GlobalKind::Static | GlobalKind::GroupShared | GlobalKind::Inline)
    }
}

/// A function, a method, or an instance of a template.
#[derive(Clone, Debug)]
pub struct Function {
    pub name: Symbol,
    /// The name, where it is defined.
    pub span: Span,
    /// A method's first is `this`: `inout`, except that a resource is passed by value.
    pub parameters: Vec<Parameter>,
    pub result: TypeId,
    /// Whether it was declared with `T&`. `result` is then a pointer, and each call is the operand
    /// of a `Pointee`.
    pub returns_reference: bool,
    /// Its attributes, and the semantic and modifiers of its result.
    pub annotations: Annotations,
    /// The outermost block. Its span ends at the closing brace.
    pub body: Option<(Arc<Block>, Span)>,
    /// Whether it belongs to the standard library, whose code is blamed on its caller.
    pub is_library: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub local: LocalId,
    pub direction: Direction,
}

/// All but `In` take a place. A `groupshared` or `ExtReference` parameter is `InOut`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    In,
    Out,
    InOut,
}

/// A local variable or a parameter.
#[derive(Clone, Debug)]
pub struct Local {
    /// The empty name if it has none.
    pub name: Symbol,
    pub ty: TypeId,
    pub span: Span,
    pub annotations: Annotations,
}

impl Program {
    /// Makes clones cheap.
    pub fn share(&mut self) {
        self.globals.share();
        self.functions.share();
        self.locals.share();
        self.exprs.share();
    }

    /// Whether `expr` names memory, which it may still be forbidden to write.
    pub fn is_place(&self, expr: ExprId) -> bool {
        match self[self.root(expr)].kind {
            ExprKind::Local(_)
            | ExprKind::Contents(_)
            | ExprKind::Texel { .. }
            | ExprKind::Pointee { .. } => true,
            ExprKind::Global(global) => self[global].kind.is_place(),
            _ => false,
        }
    }

    /// The call with a reference result that `expr` stands for, if it does.
    pub fn reference_call(&self, expr: ExprId) -> Option<ExprId> {
        let ExprKind::Pointee { pointer, .. } = self[expr].kind else { return None };
        let ExprKind::Call(callee, _) = self[pointer].kind else { return None };
        self[callee].returns_reference.then_some(pointer)
    }

    /// The whole of which `expr` is a part, or else `expr` itself.
    pub fn root(&self, mut expr: ExprId) -> ExprId {
        while let ExprKind::Member(base, _)
        | ExprKind::Element(base, _)
        | ExprKind::Swizzle(base, _)
        | ExprKind::BitField { storage: base, .. } = self[expr].kind
        {
            expr = base;
        }
        expr
    }

    /// Whether evaluating `expr` might do more than give its value.
    pub fn may_have_effects(&self, expr: ExprId) -> bool {
        let mut pending = SmallVec::<[ExprId; 16]>::from_slice(&[expr]);
        while let Some(expr) = pending.pop() {
            match self[expr].kind {
                ExprKind::Assign { .. } | ExprKind::Update { .. } => return true,
                ExprKind::Call(callee, _) if !self.only_computes(callee) => return true,
                ref kind => kind.for_each_operand(|operand| pending.push(operand)),
            }
        }
        false
    }

    /// Whether it is a library function from numbers to a number.
    fn only_computes(&self, function: FunctionId) -> bool {
        let function = &self[function];
        function.is_library
            && function.result.numeric().is_some()
            && function.parameters.iter().all(|parameter| {
                parameter.direction == Direction::In && self[parameter.local].ty.numeric().is_some()
            })
    }
}

macro_rules! index_by {
    ($($id:ty => $field:ident: $item:ty),*) => {$(
        impl Index<$id> for Program {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$field[id]
            }
        }
    )*};
}

index_by!(
    GlobalId => globals: Global,
    FunctionId => functions: Function,
    LocalId => locals: Local,
    ExprId => exprs: Expr
);
