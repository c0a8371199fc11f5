//! From types as they are written to the types of the HIR.

mod builtin;
mod leaves;
mod object;
mod scalar;
mod spelling;
mod spirv;

use cranelift_entity::entity_impl;
use hlslc_ast::{self as ast, Dim, MatrixOrder, Modifiers, TypeKind};
use hlslc_hir::{ExprKind, Order, Scalar, Type, TypeId};
use hlslc_source::{Diagnostic, Span};

pub use leaves::{leaf_count, push_leaves};
pub use scalar::{
    TIE_BREAK_COST, TRUNCATION_COST, common_scalar, conversion_cost, default_literal_type,
};
pub use spelling::{spelled_numeric, spelled_type};

use crate::checker::Checker;
use crate::report::Checked;
use crate::scope::{Entity, Role, ScopeKind};
use crate::{codes, limits};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RequirementsId(u32);
entity_impl!(RequirementsId, "requirements");

/// A type with what an alias or a template's argument can carry along.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Qualified {
    pub ty: TypeId,
    pub is_const: bool,
    pub is_volatile: bool,
    /// Whether it is the `__decltype` of an element. That only tells the arguments of templates
    /// apart.
    pub is_reference: bool,
    pub is_coherent: bool,
    pub is_reorder_coherent: bool,
    pub requirements: Option<RequirementsId>,
}

impl Qualified {
    fn declared(ty: TypeId, modifiers: hlslc_hir::Modifiers) -> Qualified {
        Qualified {
            is_const: modifiers.contains(hlslc_hir::Modifiers::CONST),
            is_volatile: modifiers.contains(hlslc_hir::Modifiers::VOLATILE),
            is_coherent: modifiers.contains(hlslc_hir::Modifiers::GLOBALLYCOHERENT),
            ..Qualified::plain(ty)
        }
    }

    pub fn plain(ty: TypeId) -> Qualified {
        Qualified {
            ty,
            is_const: false,
            is_volatile: false,
            is_reference: false,
            is_coherent: false,
            is_reorder_coherent: false,
            requirements: None,
        }
    }
}

impl<'a> Checker<'a, '_> {
    /// The type of a declaration or a cast, on which `#pragma pack_matrix` has its effect.
    pub fn resolve_type(&mut self, written: &ast::Type<'a>) -> Checked<Qualified> {
        let qualified = self.resolve_type_argument(written)?;
        Ok(self.with_pragma_order(qualified, written))
    }

    /// The type of a template's argument, which in DXC the pragma reaches only in a resource.
    pub fn resolve_type_argument(&mut self, written: &ast::Type<'a>) -> Checked<Qualified> {
        let mut qualified = match written.kind {
            TypeKind::Named(ref path) => {
                let entity = self.resolve_path_as(Role::Type, path)?;
                self.warn_if_deprecated(path.name.symbol, written.span, |checker| {
                    checker.annotations_of(entity).filter(|_| !checker.is_inside(entity))
                });
                self.expect_type(entity, path)?
            }
            TypeKind::Elaborated(path) => self.elaborated_struct(&path)?,
            TypeKind::Struct(decl) => Qualified::plain(self.declare_struct(decl)?),
            TypeKind::Enum(decl) => Qualified::plain(self.declare_enum(decl)?),
            TypeKind::Decltype(expr) => self.decltype(expr)?,
            TypeKind::DeclaredType(expr) => self.declared_type(expr, written.span)?,
            TypeKind::Expansion(_) => return self.misplaced_expansion(written.span),
            TypeKind::Auto => {
                let message = "`auto` is only allowed on a variable with an initializer";
                return self.error(&codes::INVALID_TYPE, written.span, message);
            }
        };
        if !written.modifiers.is_empty() {
            qualified = self.apply_modifiers(qualified, written.modifiers, written.span)?;
        }
        if qualified.is_reference && !written.dims.is_empty() {
            let message =
                "an array cannot hold references, and the `__decltype` of an element is one";
            return self.error(&codes::INVALID_TYPE, written.span, message);
        }
        qualified.ty = self.apply_dimensions(qualified.ty, written.dims)?;
        Ok(qualified)
    }

    /// Whether the code at hand belongs to the struct `entity`.
    fn is_inside(&self, entity: Entity) -> bool {
        let own = self.as_struct_id(entity).map(ScopeKind::Class);
        self.scopes.chain(self.frame.scope).any(|scope| Some(self.scopes.kind(scope)) == own)
    }

    /// As in DXC, an element or a swizzle gives a reference. Libraries of type traits get theirs in
    /// this way.
    fn decltype(&mut self, written: &ast::Expr<'a>) -> Checked<Qualified> {
        let expr = self.unevaluated(written)?;
        let is_element = match self.program[expr].kind {
            ExprKind::Member(base, _) => self.types.as_struct(self.type_of(base)).is_none(),
            ExprKind::Element(..) | ExprKind::Swizzle(..) => true,
            _ => false,
        };
        let is_reference = is_element && self.program.is_place(expr);
        let is_const = is_reference && self.read_only_reason(expr).is_some();
        let plain = Qualified::plain(default_literal_type(self.type_of(expr)));
        Ok(Qualified { is_const, is_reference, ..plain })
    }

    /// `decltype(written)`. Where C++ gives a reference, this gives the type that it refers to.
    fn declared_type(&mut self, written: &ast::Expr<'a>, span: Span) -> Checked<Qualified> {
        self.require_202x(span, "`decltype`")?;
        let modifiers = |annotations: &hlslc_hir::Annotations| annotations.modifiers;
        let mut declared = None;
        if let ast::ExprKind::Name(path) = &written.kind {
            let entity = self.resolve_path_as(Role::Value, path)?;
            // A field needs no object here.
            if let Entity::Field(owner, field) = entity {
                let storage = &self.types[owner].fields[field.index as usize];
                let bits = field.bit_field.map(|index| storage.bit_fields[index as usize].ty);
                return Ok(Qualified::declared(
                    bits.unwrap_or(storage.ty),
                    storage.annotations.modifiers,
                ));
            }
            // The name of a constant becomes a number, which has no modifiers.
            declared = self.annotations_of(entity).map(modifiers);
        }
        let expr = self.unevaluated(written).and_then(|expr| self.materialize(expr))?;
        let declared = declared.unwrap_or_else(|| self.declared_modifiers(expr));
        Ok(Qualified::declared(self.type_of(expr), declared))
    }

    /// As in DXC, the pragma does not reach a type that depends on a template's parameters.
    pub fn with_pragma_order(&self, qualified: Qualified, written: &ast::Type) -> Qualified {
        if written.pack_matrix.is_some() && self.is_dependent(written) {
            return qualified;
        }
        self.with_any_pragma_order(qualified, written)
    }

    fn with_any_pragma_order(&self, mut qualified: Qualified, written: &ast::Type) -> Qualified {
        if let Some(order) = written.pack_matrix
            && self
                .types
                .innermost(qualified.ty)
                .numeric()
                .is_some_and(|numeric| numeric.order == Order::Default)
        {
            let order =
                if order == MatrixOrder::RowMajor { Order::RowMajor } else { Order::ColumnMajor };
            qualified.ty = self.types.with_order(qualified.ty, order);
        }
        qualified
    }

    fn expect_type(&mut self, entity: Entity, path: &ast::Path) -> Checked<Qualified> {
        let Entity::Type(qualified) = entity else {
            let name = self.name(path.name.symbol);
            return self.error(
                &codes::WRONG_KIND_OF_NAME,
                path.span(),
                format!("`{name}` is not a type"),
            );
        };
        let bits = qualified.ty.component().map(Scalar::bits);
        if bits == Some(16) && !self.options.enable_16bit_types && !self.in_library() {
            let name = self.name(path.name.symbol);
            return self.error(
                &codes::LANGUAGE_VERSION,
                path.span(),
                format!("`{name}` needs `-enable-16bit-types`"),
            );
        }
        if bits == Some(8) {
            self.extension(path.span(), "an 8-bit integer");
        }
        Ok(qualified)
    }

    fn apply_modifiers(
        &mut self,
        mut qualified: Qualified,
        modifiers: Modifiers,
        span: Span,
    ) -> Checked<Qualified> {
        if modifiers.contains(Modifiers::REFERENCE) {
            return self.misplaced_reference(span);
        }
        qualified.is_const |= modifiers.contains(Modifiers::CONST);
        qualified.is_volatile |= modifiers.contains(Modifiers::VOLATILE);
        qualified.is_coherent |= modifiers.contains(Modifiers::GLOBALLYCOHERENT);
        qualified.is_reorder_coherent |= modifiers.contains(Modifiers::REORDERCOHERENT);
        if modifiers.contains(Modifiers::UNSIGNED) {
            let Some(unsigned) = qualified.ty.component().and_then(unsigned_twin) else {
                return self.misapplied("unsigned", "an integer type", qualified.ty, span);
            };
            qualified.ty = qualified.ty.with_component(unsigned);
        }
        if let Some(keyword) = (modifiers & (Modifiers::SNORM | Modifiers::UNORM)).keywords().next()
            && qualified.ty.component().is_some_and(|scalar| !scalar.is_float())
        {
            return self.misapplied(&keyword, "a floating-point type", qualified.ty, span);
        }
        let order = match (
            modifiers.contains(Modifiers::ROW_MAJOR),
            modifiers.contains(Modifiers::COLUMN_MAJOR),
        ) {
            (false, false) => return Ok(qualified),
            (true, false) => Order::RowMajor,
            (false, true) => Order::ColumnMajor,
            (true, true) => {
                let message = "a matrix cannot be both `row_major` and `column_major`";
                return self.error(&codes::INVALID_MODIFIER, span, message);
            }
        };
        if !self.types.innermost(qualified.ty).is_matrix() {
            let keyword = if order == Order::RowMajor { "row_major" } else { "column_major" };
            return self.misapplied(keyword, "a matrix", qualified.ty, span);
        }
        qualified.ty = self.types.with_order(qualified.ty, order);
        Ok(qualified)
    }

    fn misapplied<T>(&mut self, keyword: &str, wanted: &str, ty: TypeId, span: Span) -> Checked<T> {
        let message = format!("`{keyword}` needs {wanted}, not `{}`", self.types.name(ty));
        self.error(&codes::INVALID_MODIFIER, span, message)
    }

    /// `element` under the brackets of a declarator.
    #[inline]
    pub fn apply_dimensions(&mut self, element: TypeId, dims: &[Dim<'a>]) -> Checked<TypeId> {
        if dims.is_empty() { Ok(element) } else { self.arrays_of(element, dims) }
    }

    #[inline(never)]
    fn arrays_of(&mut self, element: TypeId, dims: &[Dim<'a>]) -> Checked<TypeId> {
        let mut unchecked = dims.iter().rev();
        let array = unchecked.try_fold(element, |element, dim| {
            let length = dim.len.map(|length| self.array_length(length)).transpose()?;
            self.array_of(element, length, dim.span)
        });
        unchecked.for_each(|dim| self.check_for_errors(dim.len.as_slice()));
        array
    }

    fn array_length(&mut self, written: &ast::Expr<'a>) -> Checked<u32> {
        let length = self.constant_integer(written, "an array's length")?;
        if length <= 0 {
            return self.error(
                &codes::ARRAY_LENGTH,
                written.span,
                format!("an array cannot have {length} elements"),
            );
        }
        Ok(u32::try_from(length).unwrap_or(u32::MAX))
    }

    pub fn array_of(
        &mut self,
        element: TypeId,
        length: Option<u32>,
        span: Span,
    ) -> Checked<TypeId> {
        if element == TypeId::VOID || element == TypeId::STRING {
            return self.error(
                &codes::INVALID_TYPE,
                span,
                format!("an array cannot hold `{}`", self.types.name(element)),
            );
        }
        // As in C++, a struct need not be complete until an array of it is used.
        self.require_sized(element, span, "be an array's element")?;
        let mut elements = u64::from(length.unwrap_or(1));
        let mut inner = element;
        while let Type::Array(next, length) = self.types.get(inner) {
            (inner, elements) = (next, elements * u64::from(length.unwrap_or(1)));
        }
        if elements > limits::ARRAY_ELEMENTS {
            return self.too_large(span, "this array", limits::ARRAY_ELEMENTS, "elements");
        }
        self.nest_type(element, span)?;
        Ok(self.types.array(element, length))
    }

    fn type_depth(&self, ty: TypeId) -> u32 {
        match self.types.get(ty) {
            Type::Array(element, _) => 1 + self.type_depth(element),
            Type::Struct(id) => self.classes[id].depth,
            Type::Spirv(id) => {
                1 + self.types[id].operand_types().map(|it| self.type_depth(it)).max().unwrap_or(0)
            }
            _ => 0,
        }
    }

    /// The depth of a type that holds `inner`.
    pub fn nest_type(&mut self, inner: TypeId, span: Span) -> Checked<u32> {
        let depth = 1 + self.type_depth(inner);
        if depth > limits::TYPE_DEPTH {
            let unit = "nested arrays and structs";
            return self.too_large(span, "this type", limits::TYPE_DEPTH.into(), unit);
        }
        Ok(depth)
    }

    /// Makes sure that the members of `ty` are known, which may instantiate a template.
    #[inline]
    pub fn require_complete(&mut self, ty: TypeId, span: Span) -> Checked<()> {
        if ty.numeric().is_some() { Ok(()) } else { self.require_complete_other(ty, span) }
    }

    #[inline(never)]
    fn require_complete_other(&mut self, ty: TypeId, span: Span) -> Checked<()> {
        let element = self.types.innermost(ty);
        let Type::Struct(id) = self.types.get(element) else { return Ok(()) };
        if !self.types[id].is_complete {
            self.complete_instance(id, span)?;
        }
        if self.types[id].is_complete {
            return if element == ty {
                Ok(())
            } else {
                self.require_sized(element, span, "be an array's element")
            };
        }
        if self.types.has_error(element) {
            return self.follow_on_error();
        }
        let message = format!("`{}` is incomplete here", self.types[id].name);
        self.report(
            Diagnostic::new(&codes::INCOMPLETE_TYPE, span, message)
                .label(self.types[id].span, "declared here"),
        )
    }

    /// Refuses to `action` a type whose size only the running shader knows.
    #[inline]
    pub fn require_sized(&mut self, ty: TypeId, span: Span, action: &str) -> Checked<()> {
        if ty.numeric().is_some() || !self.types.is_unsized(ty) {
            return Ok(());
        }
        let message = format!("`{}` has no fixed size, so it cannot {action}", self.types.name(ty));
        self.error(&codes::UNSIZED_COPY, span, message)
    }

    /// Makes sure that a variable, field or parameter can have the type.
    #[inline]
    pub fn require_storable(&mut self, ty: TypeId, span: Span) -> Checked<()> {
        if ty.numeric().is_some() { Ok(()) } else { self.require_storable_other(ty, span) }
    }

    fn require_storable_other(&mut self, ty: TypeId, span: Span) -> Checked<()> {
        if ty == TypeId::ERROR {
            return self.follow_on_error();
        }
        if ty == TypeId::VOID {
            return self.error(
                &codes::INVALID_TYPE,
                span,
                "only a function's result can be `void`",
            );
        }
        self.require_complete(ty, span)?;
        self.require_concrete(ty, span)?;
        self.require_spirv_operand_free(ty, span)
    }
}

fn unsigned_twin(scalar: Scalar) -> Option<Scalar> {
    match scalar {
        Scalar::Min16Int => Some(Scalar::Min16Uint),
        Scalar::NarrowMin16Int | Scalar::NarrowMin12Int => Some(Scalar::NarrowMin16Uint),
        Scalar::Min12Int => None,
        _ if scalar.is_signed_integer() => Some(Scalar::integer(scalar.bits(), false)),
        _ => scalar.is_unsigned_integer().then_some(scalar),
    }
}
