//! Copies of trees in which names have been replaced, which is how a pack is expanded.

use crate::{
    Arena, Dim, Expr, ExprKind, Ident, Param, Path, PathParts, Segment, Type, TypeKind, TypeOrExpr,
};

/// Copies trees, and passes each name that would be looked up in the surrounding scope through
/// `rename`. Expansions and `sizeof...` are left as they are, since their packs are their own.
pub struct Renamer<'r, 'a> {
    /// Where the copies go.
    pub arena: &'a Arena,
    /// Gives the name for the copy.
    pub rename: &'r mut dyn FnMut(Ident) -> Ident,
    /// How many expressions and types it has copied.
    pub nodes: usize,
}

impl<'a> Renamer<'_, 'a> {
    /// Copies an expression.
    pub fn expr(&mut self, expr: &Expr<'a>) -> &'a Expr<'a> {
        use ExprKind::*;
        self.nodes += 1;
        let mut kind = expr.kind;
        match &mut kind {
            Literal(_) | String(_) | This | Expansion(_) | PackSize(_) | Error => {}
            Name(path) => *path = self.path(path, true),
            Unary { operand, .. } => *operand = self.expr(operand),
            Binary { left, right, .. }
            | Comma { left, right }
            | Assign { target: left, value: right, .. }
            | Index { base: left, index: right } => {
                (*left, *right) = (self.expr(left), self.expr(right))
            }
            Conditional { condition, then, otherwise, .. } => {
                for part in [condition, then, otherwise] {
                    *part = self.expr(part);
                }
            }
            Call { callee, args } => (*callee, *args) = (self.expr(callee), self.exprs(args)),
            Construct { ty, args } => (*ty, *args) = (self.ty(ty), self.exprs(args)),
            Cast { ty, operand } => (*ty, *operand) = (self.ty(ty), self.expr(operand)),
            Member { base, name } => {
                (*base, *name) = (self.expr(base), self.path(name, name.is_qualified()))
            }
            SizeOf(operand) => *operand = self.argument(operand),
            AlignOf(ty) | OffsetOf { ty, .. } => *ty = self.ty(ty),
            List(items) => *items = self.exprs(items),
        }
        self.arena.alloc(Expr { kind, ..*expr })
    }

    /// Copies a type.
    pub fn ty(&mut self, ty: &Type<'a>) -> &'a Type<'a> {
        use TypeKind::*;
        self.nodes += 1;
        let mut kind = ty.kind;
        match &mut kind {
            Named(path) | Elaborated(path) => *path = self.path(path, true),
            Decltype(expr) | DeclaredType(expr) => *expr = self.expr(expr),
            Struct(_) | Enum(_) | Auto | Expansion(_) => {}
        }
        self.arena.alloc(Type { kind, dims: self.dims(ty.dims), ..*ty })
    }

    /// Copies a template's argument.
    pub fn argument(&mut self, argument: &TypeOrExpr<'a>) -> TypeOrExpr<'a> {
        match argument {
            TypeOrExpr::Type(ty) => TypeOrExpr::Type(self.ty(ty)),
            TypeOrExpr::Expr(expr) => TypeOrExpr::Expr(self.expr(expr)),
        }
    }

    /// Copies the type of a parameter, which keeps its own name.
    pub fn param(&mut self, param: &Param<'a>) -> Param<'a> {
        Param { ty: self.ty(param.ty), dims: self.dims(param.dims), ..*param }
    }

    /// `is_looked_up` is false for a member, whose name is not the scope's.
    fn path(&mut self, path: &Path<'a>, is_looked_up: bool) -> Path<'a> {
        let mut name = path.name;
        let mut qualifiers = path.qualifiers().to_vec();
        if is_looked_up && !path.global {
            let first = qualifiers.first_mut().map_or(&mut name, |first| &mut first.name);
            *first = (self.rename)(*first);
        }
        for Segment { args, .. } in &mut qualifiers {
            *args = args.map(|args| self.arguments(args));
        }
        let parts = path.parts.map(|parts| {
            let args = parts.args.map(|args| self.arguments(args));
            let qualifiers = self.arena.alloc_slice_copy(&qualifiers);
            &*self.arena.alloc(PathParts { qualifiers, args, ..*parts })
        });
        Path { name, parts, ..*path }
    }

    fn exprs(&mut self, exprs: &[&Expr<'a>]) -> &'a [&'a Expr<'a>] {
        self.arena.alloc_slice_fill_iter(exprs.iter().map(|expr| self.expr(expr)))
    }

    fn arguments(&mut self, arguments: &[TypeOrExpr<'a>]) -> &'a [TypeOrExpr<'a>] {
        self.arena.alloc_slice_fill_iter(arguments.iter().map(|it| self.argument(it)))
    }

    fn dims(&mut self, dims: &[Dim<'a>]) -> &'a [Dim<'a>] {
        let arena = self.arena;
        let copy = |dim: &Dim<'a>| Dim { len: dim.len.map(|len| self.expr(len)), ..*dim };
        arena.alloc_slice_fill_iter(dims.iter().map(copy))
    }
}
