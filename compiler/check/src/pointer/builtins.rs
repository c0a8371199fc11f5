//! The methods of `vk::BufferPointer`, its casts, and raw loads and stores.

use hlslc_ast::{self as ast, Path};
use hlslc_hir::{ExprId, ExprKind, TypeId, UnaryOp};
use hlslc_source::{Diagnostic, Span};

use crate::builtin::Builtin;
use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;
use crate::ty::Qualified;

type Written<'a> = &'a [&'a ast::Expr<'a>];

impl<'a> Checker<'a, '_> {
    pub fn pointer_method(
        &mut self,
        pointer: ExprId,
        name: &Path<'a>,
        args: Written<'a>,
        span: Span,
    ) -> Checked<ExprId> {
        match (self.name(name.name.symbol), args) {
            ("Get", []) => self.pointee(pointer, span),
            ("IsNull", []) => {
                self.extension(span, "`IsNull`");
                let is_set = self.add(ExprKind::Convert(pointer), TypeId::BOOL, span);
                Ok(self.add(ExprKind::Unary(UnaryOp::Not, is_set), TypeId::BOOL, span))
            }
            _ => {
                let message = "a pointer has only the methods `Get()` and `IsNull()`";
                self.report(
                    Diagnostic::new(&codes::UNKNOWN_MEMBER, name.span(), message)
                        .note("`->` reaches the pointee's"),
                )
            }
        }
    }

    pub fn pointer_function(
        &mut self,
        builtin: Builtin,
        path: &Path<'a>,
        args: Written<'a>,
        span: Span,
    ) -> Checked<ExprId> {
        let usage = match (builtin, args) {
            (Builtin::RawBufferLoad, [address, alignment @ ..]) if alignment.len() <= 1 => {
                let written = self.raw_type(path)?.unwrap_or(Qualified::plain(TypeId::UINT));
                let pointee = Qualified { is_const: true, ..written };
                let place = self.raw_place(address, alignment.first().copied(), pointee, span)?;
                return Ok(self.add(ExprKind::Convert(place), pointee.ty, span));
            }
            (Builtin::RawBufferStore, [address, value, alignment @ ..]) if alignment.len() <= 1 => {
                let written = self.raw_type(path)?;
                let value = match written {
                    Some(written) => self.initializer(value, written.ty)?,
                    None => self.expr(value).and_then(|value| self.materialize(value))?,
                };
                let ty = self.type_of(value);
                let pointee = Qualified { ty, ..written.unwrap_or(Qualified::plain(ty)) };
                let target = self.raw_place(address, alignment.first().copied(), pointee, span)?;
                let store = self.add(ExprKind::Assign { target, value }, ty, span);
                return self.cast(store, TypeId::VOID, span);
            }
            (Builtin::RawBufferLoad, _) => "an address, and perhaps an alignment",
            (Builtin::RawBufferStore, _) => "an address, a value, and perhaps an alignment",
            (_, [source]) => {
                return self.pointer_cast(
                    builtin == Builtin::StaticPointerCast,
                    path,
                    source,
                    span,
                );
            }
            _ => "one pointer",
        };
        self.error(
            &codes::NO_MATCHING_OVERLOAD,
            span,
            format!("`vk::{}` takes {usage}", self.name(path.name.symbol)),
        )
    }

    /// The type in the brackets. Of its qualifiers only `volatile` counts.
    fn raw_type(&mut self, path: &Path<'a>) -> Checked<Option<Qualified>> {
        let arguments = path.args().unwrap_or_default();
        self.require_argument_count(arguments, 0, 1, path.span())?;
        let Some(argument) = arguments.first() else { return Ok(None) };
        let Qualified { ty, is_volatile, .. } = self.type_argument(argument)?;
        Ok(Some(Qualified { is_volatile, ..Qualified::plain(ty) }))
    }

    fn raw_place(
        &mut self,
        address: &ast::Expr<'a>,
        alignment: Option<&ast::Expr<'a>>,
        pointee: Qualified,
        span: Span,
    ) -> Checked<ExprId> {
        let address = self.initializer(address, TypeId::UINT64)?;
        self.require_buffer_data(pointee.ty, span, "copied")?;
        self.require_complete(pointee.ty, span)?;
        self.require_sized(pointee.ty, span, "be copied")?;
        let ty = self.pointer_to(pointee, 0, span)?;
        let alignment = match alignment {
            // DXC's default is 4, which no address of a 16-bit scalar need keep.
            None => self.layouts.widest_scalar(&self.types, pointee.ty).min(4),
            Some(written) => match u32::try_from(self.constant_integer(written, "an alignment")?) {
                Ok(alignment) if alignment.is_power_of_two() => alignment,
                _ => {
                    return self.error(
                        &codes::POINTER_ALIGNMENT,
                        written.span,
                        "an alignment must be a power of two",
                    );
                }
            },
        };
        let pointer = self.add(ExprKind::Convert(address), ty, span);
        Ok(self.add(ExprKind::Pointee { pointer, alignment, offset: 0 }, pointee.ty, span))
    }

    fn pointer_cast(
        &mut self,
        is_static: bool,
        path: &Path<'a>,
        source: &ast::Expr<'a>,
        span: Span,
    ) -> Checked<ExprId> {
        let arguments = path.args().unwrap_or_default();
        self.require_argument_count(arguments, 1, 2, path.span())?;
        let source = self.expr(source)?;
        let Ok(from) = self.pointer_of(source) else {
            let message = format!(
                "this cast needs a pointer, not `{}`",
                self.types.name(self.type_of(source))
            );
            return self.error(&codes::POINTER_CAST, self.span_of(source), message);
        };
        let mut pointee = self.pointee_argument(&arguments[0])?;
        pointee.is_coherent |= from.is_coherent;
        pointee.is_volatile |= from.is_volatile;
        let written =
            arguments.get(1).map(|argument| self.alignment_argument(argument)).transpose()?;
        let ty = self.pointer_to(pointee, written.unwrap_or(from.alignment), span)?;
        let result = self.add(ExprKind::Convert(source), ty, span);
        let to = self.pointer_of(result)?;
        if written.is_some() {
            let (known, wanted) = (self.promise(from, span)?, self.promise(to, span)?);
            if wanted > known {
                let message =
                    format!("a cast cannot raise a pointer's alignment from {known} to {wanted}");
                return self.error(&codes::POINTER_ALIGNMENT, span, message);
            }
        }
        if is_static {
            self.require_complete(from.pointee, span)?;
        }
        let has_void = [from.pointee, to.pointee].contains(&TypeId::VOID);
        let problem = match is_static {
            true if !has_void && self.base_distance(from.pointee, to.pointee).is_none() => {
                "`vk::static_pointer_cast` only casts to a base of the pointee, and to or from `void`"
            }
            _ if from.is_const && !to.is_const => "a cast cannot drop `const` from the pointee",
            _ => return Ok(result),
        };
        self.error(&codes::POINTER_CAST, span, problem)
    }
}
