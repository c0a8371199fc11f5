//! The type templates that the checker provides itself.

use hlslc_ast::TypeOrExpr;
use hlslc_hir::{Numeric, Order, Pointer, Scalar, Shape, Type, TypeId};
use hlslc_options::MatrixOrder;
use hlslc_source::Span;

use super::Qualified;
use crate::builtin::Builtin;
use crate::checker::Checker;
use crate::codes;
use crate::report::{Checked, counted};

type Arguments<'a> = &'a [TypeOrExpr<'a>];

impl<'a> Checker<'a, '_> {
    pub fn builtin_type(
        &mut self,
        builtin: Builtin,
        arguments: Arguments<'a>,
        span: Span,
    ) -> Checked<Qualified> {
        let ty = match builtin {
            Builtin::Vector => {
                self.require_argument_count(arguments, 0, 2, span)?;
                let scalar = self.scalar_argument(arguments.first())?;
                Numeric::new(scalar, self.vector_shape(arguments.get(1))?).id()
            }
            Builtin::Matrix => {
                self.require_argument_count(arguments, 0, 3, span)?;
                let scalar = self.scalar_argument(arguments.first())?;
                let rows = self.dimension_argument(arguments.get(1))?;
                TypeId::matrix(scalar, rows, self.dimension_argument(arguments.get(2))?)
            }
            Builtin::Shaped => {
                self.require_argument_count(arguments, 2, 2, span)?;
                let scalar = self.scalar_argument(arguments.first())?;
                self.type_argument(&arguments[1])?.ty.with_component(scalar)
            }
            Builtin::Component => {
                self.require_argument_count(arguments, 1, 1, span)?;
                let whole = self.type_argument(&arguments[0])?.ty;
                self.leaves(whole, span)?.first().copied().unwrap_or(TypeId::FLOAT)
            }
            Builtin::Pointer => {
                self.require_argument_count(arguments, 1, 1, span)?;
                let ty = self.type_argument(&arguments[0])?.ty;
                if self.types.as_pointer(ty).is_none() {
                    let message = format!("`{}` is not a pointer", self.types.name(ty));
                    return self.error(&codes::TEMPLATE_ARGUMENTS, span, message);
                }
                ty
            }
            Builtin::BufferPointer => self.written_pointer(arguments, span)?,
            _ => self.spirv_type(builtin, arguments, span)?,
        };
        Ok(Qualified::plain(ty))
    }

    pub fn require_argument_count(
        &mut self,
        arguments: Arguments,
        least: usize,
        most: usize,
        span: Span,
    ) -> Checked<()> {
        let (bound, count) = match arguments.len() {
            given if given < least => ("at least", least),
            given if given > most => ("at most", most),
            _ => return Ok(()),
        };
        let message = format!("this template takes {bound} {}", counted(count as u64, "argument"));
        self.error(&codes::TEMPLATE_ARGUMENTS, span, message)
    }

    fn scalar_argument(&mut self, argument: Option<&TypeOrExpr<'a>>) -> Checked<Scalar> {
        let Some(argument) = argument else { return Ok(Scalar::F32) };
        let ty = self.type_argument(argument)?.ty;
        if let Some(scalar) = ty.as_scalar() {
            return Ok(scalar);
        }
        let message =
            format!("a vector or matrix needs a scalar type, not `{}`", self.types.name(ty));
        self.error(&codes::TEMPLATE_ARGUMENTS, argument.span(), message)
    }

    fn dimension_argument(&mut self, argument: Option<&TypeOrExpr<'a>>) -> Checked<u8> {
        let Some(argument) = argument else { return Ok(4) };
        match self.integer_argument(argument)? {
            size @ 1..=4 => Ok(size as u8),
            size => {
                let message = format!("a matrix has 1 to 4 rows and columns, not {size}");
                self.error(&codes::TEMPLATE_ARGUMENTS, argument.span(), message)
            }
        }
    }

    fn written_pointer(&mut self, arguments: Arguments<'a>, span: Span) -> Checked<TypeId> {
        self.require_argument_count(arguments, 1, 2, span)?;
        let pointee = self.pointee_argument(&arguments[0])?;
        if pointee.is_const || pointee.is_coherent || pointee.is_volatile {
            self.extension(
                arguments[0].span(),
                "a `const`, `volatile` or `globallycoherent` pointee",
            );
        }
        let alignment =
            arguments.get(1).map(|argument| self.alignment_argument(argument)).transpose()?;
        self.pointer_to(pointee, alignment.unwrap_or(0), span)
    }

    pub fn pointee_argument(&mut self, argument: &TypeOrExpr<'a>) -> Checked<Qualified> {
        match argument {
            TypeOrExpr::Type(written) => {
                let pointee = self.resolve_type_argument(written)?;
                Ok(self.with_any_pragma_order(pointee, written))
            }
            TypeOrExpr::Expr(_) => self.type_argument(argument),
        }
    }

    pub fn alignment_argument(&mut self, argument: &TypeOrExpr<'a>) -> Checked<u32> {
        let value = self.integer_argument(argument)?;
        match u32::try_from(value) {
            Ok(alignment) if alignment == 0 || alignment.is_power_of_two() => Ok(alignment),
            _ => {
                let message =
                    format!("an alignment is a power of two, or 0 for the default, not {value}");
                self.error(&codes::POINTER_ALIGNMENT, argument.span(), message)
            }
        }
    }

    pub fn pointer_to(
        &mut self,
        pointee: Qualified,
        alignment: u32,
        span: Span,
    ) -> Checked<TypeId> {
        match pointee.ty {
            TypeId::VOID => self.extension(span, "a pointer to `void`"),
            ty => self.require_buffer_data(ty, span, "a pointer's pointee")?,
        }
        if matches!(self.types.get(pointee.ty), Type::Array(_, None)) {
            let message = "a pointer cannot point to an unsized array; point to its element or to a struct that ends in it";
            return self.error(&codes::INVALID_TYPE, span, message);
        }
        if self.types.as_struct(pointee.ty).is_some_and(|definition| !definition.is_complete) {
            self.deferred.pointees.push((pointee.ty, span));
        }
        let Qualified { ty, is_const, is_coherent, is_volatile, .. } = pointee;
        let pointee = self.without_default_order(ty);
        Ok(self.types.intern(Type::Pointer(Pointer {
            pointee,
            alignment,
            is_const,
            is_coherent,
            is_volatile,
        })))
    }

    /// Spelling out the order that the command line gives anyway makes no other pointer or buffer
    /// type.
    pub fn without_default_order(&self, ty: TypeId) -> TypeId {
        let default = match self.options.layout.matrix_order {
            MatrixOrder::RowMajor => Order::RowMajor,
            MatrixOrder::ColumnMajor => Order::ColumnMajor,
        };
        match self.types.innermost(ty).numeric() {
            Some(Numeric { order, shape: Shape::Matrix(..), .. }) if order == default => {
                self.types.with_order(ty, Order::Default)
            }
            _ => ty,
        }
    }

    /// Whether `ty`, as far as it is defined, has a representation in memory.
    pub fn is_buffer_data(&self, ty: TypeId) -> bool {
        let has_no_bytes = |ty: Type| match ty {
            Type::Spirv(id) => self.types[id].layout.is_none(),
            _ => matches!(ty, Type::Void | Type::String | Type::Object(_)),
        };
        ty.numeric().is_some() || !self.types.contains(ty, &has_no_bytes)
    }

    pub fn require_buffer_data(&mut self, ty: TypeId, span: Span, role: &str) -> Checked<()> {
        if self.is_buffer_data(ty) {
            return Ok(());
        }
        let message =
            format!("`{}` cannot be {role}, since it cannot lie in a buffer", self.types.name(ty));
        self.error(&codes::INVALID_TYPE, span, message)
    }

    /// Checks the pointees that were incomplete where their pointers were declared.
    pub fn complete_pointees(&mut self) {
        while let Some((ty, span)) = self.deferred.pointees.pop() {
            if let Type::Struct(id) = self.types.get(ty) {
                let _ = self
                    .complete_instance(id, span)
                    .and_then(|()| self.require_buffer_data(ty, span, "a pointer's pointee"));
            }
        }
    }
}
