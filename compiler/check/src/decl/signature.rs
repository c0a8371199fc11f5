//! The signatures of functions and methods.

use hlslc_ast::BinaryOp::{Add, BitAnd, Mul, Sub};
use hlslc_ast::{self as ast, FunctionKind, Ident, Modifiers, Operator};
use hlslc_hir::{
    self as hir, Annotations, AttributeKind, Direction, Function, ObjectKind, Parameter, Shape,
    Subjects, TypeId,
};
use hlslc_options::HlslVersion;

use super::attribute::Written;
use crate::budget::Construct;
use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;
use crate::template::any_part;
use crate::ty::Qualified;

impl<'a> Checker<'a, '_> {
    /// Only in an attempt does it fail. Otherwise, what has an error gets the error type.
    pub(super) fn signature(
        &mut self,
        decl: &'a ast::Function<'a>,
        owner: Option<TypeId>,
    ) -> Checked<Function> {
        let Ident { symbol: name, span } = decl.name.name;
        let is_allowed =
            self.check_operator(decl, owner).and_then(|()| self.check_qualifiers(decl, owner));
        self.recover(is_allowed, || ())?;
        let written = Written {
            modifiers: own_modifiers(decl),
            attrs: [decl.attrs, &[]],
            annotations: decl.annotations,
            span,
        };
        let returns_reference = decl.result.modifiers.contains(Modifiers::REFERENCE);
        let head = |checker: &mut Self, result: Checked<Qualified>| {
            if let Ok(Qualified { ty, .. }) = result {
                checker.warn_of_result(decl.result, ty);
            }
            let result = checker.recover(result, || Qualified::plain(TypeId::ERROR))?;
            let annotations = checker.annotations(written, result, Subjects::FUNCTION);
            Ok((result, checker.recover(annotations, Annotations::default)?))
        };
        let leading = (!decl.has_trailing_result).then(|| {
            let result = is_allowed.and_then(|()| self.declared_result(decl));
            head(self, result)
        });
        let mut parameters = Vec::with_capacity(decl.params.len() + 1);
        parameters.extend(owner.map(|owner| self.this_parameter(owner, decl)));
        let mut outcome = Ok(());
        for param in decl.params {
            let parameter = match self.is_202x() && has_decltype(param.ty) {
                true => {
                    let frame = self.frame_with(&parameters, param.span);
                    self.in_frame(frame, |checker| checker.parameter(param))
                }
                false => self.parameter(param),
            };
            outcome = parameter.map(|it| parameters.push(it)).and(outcome);
        }
        outcome?;
        let head = leading.unwrap_or_else(|| {
            let result = is_allowed.and_then(|()| self.trailing_result(decl, &parameters));
            head(self, result)
        });
        let (result, annotations) = head?;
        let is_library = self.in_library();
        Ok(Function {
            name,
            span,
            parameters,
            result: result.ty,
            returns_reference,
            annotations,
            body: None,
            is_library,
        })
    }

    fn warn_of_result(&mut self, written: &ast::Type, ty: TypeId) {
        self.warn_of_promotion(written, ty);
        if written.modifiers.contains(Modifiers::CONST) && ty.shape() == Some(Shape::Scalar) {
            self.warn(&codes::CONST_RESULT, written.span, "`const` has no effect on this result");
        }
    }

    fn check_qualifiers(&mut self, decl: &ast::Function, owner: Option<TypeId>) -> Checked<()> {
        if decl.result.modifiers.contains(Modifiers::EXPLICIT)
            && decl.kind != FunctionKind::Conversion
        {
            let message = "only a conversion function can be `explicit`";
            return self.error(&codes::INVALID_MODIFIER, decl.name.name.span, message);
        }
        if decl.is_const && owner.is_none() {
            let message = "only a method that is not `static` can be `const`";
            return self.error(&codes::INVALID_MODIFIER, decl.name.name.span, message);
        }
        Ok(())
    }

    fn check_operator(&mut self, decl: &ast::Function, owner: Option<TypeId>) -> Checked<()> {
        if decl.kind == FunctionKind::Named {
            return Ok(());
        }
        let span = decl.name.span();
        self.require_version(HlslVersion::V2021, span, "overloaded operators")?;
        let FunctionKind::Operator(operator) = decl.kind else { return Ok(()) };
        let operands = decl.params.len() + usize::from(owner.is_some());
        let problem = match (operator, operands) {
            (Operator::Assign(_) | Operator::Inc | Operator::Dec, _) => {
                "cannot be overloaded in HLSL"
            }
            _ if owner.is_none() && self.owner_in(self.frame.scope).is_some() => {
                "cannot be a `static` member"
            }
            (Operator::Arrow, _) if owner.is_none() => "must be a member",
            (Operator::Arrow, 1) => {
                self.extension(span, "`operator->`");
                return Ok(());
            }
            (Operator::Call, _)
            | (Operator::Not | Operator::BitNot, 1)
            | (Operator::Binary(Add | Sub | Mul | BitAnd), 1)
            | (Operator::Binary(_) | Operator::Index | Operator::Comma, 2) => return Ok(()),
            _ if owner.is_some() => "takes another number of operands; the object is the first",
            _ => "takes another number of operands",
        };
        self.error(&codes::INVALID_FUNCTION, span, format!("`{}` {problem}", operator.spelling()))
    }

    /// Defaults stand in for the last arguments, so none may be missing after the first.
    pub(super) fn check_defaults(&mut self, decl: &ast::Function) {
        let mut optional = decl.params.iter().skip_while(|param| param.default.is_none());
        if let Some(param) = optional.find(|param| param.default.is_none()) {
            let message = "this parameter needs a default, since one before it has one";
            let _ = self.error::<()>(&codes::INVALID_FUNCTION, param.span, message);
        }
    }

    fn this_parameter(&mut self, owner: TypeId, decl: &ast::Function) -> Parameter {
        let is_value =
            |kind: ObjectKind| !matches!(kind, ObjectKind::RayQuery | ObjectKind::Stream(_));
        let is_mutating = |it: &ast::Attribute| self.name(it.name.symbol) == "mutating";
        let by_value = self.types.as_object(owner).is_some_and(|object| is_value(object.kind))
            && !decl.attrs.iter().any(is_mutating);
        let modifiers = if decl.is_const { hir::Modifiers::CONST } else { hir::Modifiers::empty() };
        let name = Ident { symbol: self.context.symbols.intern("this"), span: decl.name.name.span };
        let local =
            self.add_local(name, owner, Annotations { modifiers, ..Annotations::default() });
        self.locals[local].is_this = true;
        Parameter { local, direction: if by_value { Direction::In } else { Direction::InOut } }
    }

    fn parameter_type(&mut self, param: &ast::Param<'a>) -> Checked<Qualified> {
        let base = self.resolve_type(param.ty)?;
        let ty = self.apply_dimensions(base.ty, param.dims)?;
        if ty == TypeId::VOID {
            return self.error(&codes::INVALID_TYPE, param.span, "a parameter cannot be `void`");
        }
        self.warn_of_promotion(param.ty, ty);
        Ok(Qualified { ty, ..base })
    }

    fn parameter(&mut self, param: &ast::Param<'a>) -> Checked<Parameter> {
        let qualified = self.parameter_type(param);
        let qualified = self.recover(qualified, || Qualified::plain(TypeId::ERROR))?;
        let modifiers = param.ty.modifiers - Modifiers::REFERENCE;
        let written = Written {
            modifiers,
            attrs: [param.attrs, &[]],
            annotations: param.annotations,
            span: param.span,
        };
        let annotations = self.annotations(written, qualified, Subjects::PARAMETER);
        let annotations = self.recover(annotations, Annotations::default)?;
        let by_reference = modifiers.contains(Modifiers::GROUPSHARED)
            || annotations.has(AttributeKind::ExtReference);
        let direction =
            match (modifiers.contains(Modifiers::IN), modifiers.contains(Modifiers::OUT)) {
                _ if by_reference => Direction::InOut,
                (_, false) => Direction::In,
                (false, true) => Direction::Out,
                (true, true) => Direction::InOut,
            };
        let name =
            Ident { symbol: param.name.map_or(self.unnamed, |name| name.symbol), span: param.span };
        self.count(Construct::Variable);
        let local = self.add_local(name, qualified.ty, annotations);
        self.locals[local].has_dependent_type =
            self.is_dependent(param.ty) || !param.dims.is_empty();
        Ok(Parameter { local, direction })
    }
}

/// The qualifiers of a reference belong to what it names, and not to the function.
fn own_modifiers(decl: &ast::Function) -> Modifiers {
    let of_target = Modifiers::REFERENCE
        | Modifiers::CONST
        | Modifiers::VOLATILE
        | Modifiers::GLOBALLYCOHERENT
        | Modifiers::ROW_MAJOR
        | Modifiers::COLUMN_MAJOR;
    let all = decl.result.modifiers;
    if all.contains(Modifiers::REFERENCE) { all - of_target } else { all }
}

/// Only through `decltype` does a parameter's type see those before it.
fn has_decltype(written: &ast::Type) -> bool {
    any_part(
        &ast::TypeOrExpr::Type(written),
        &|part| matches!(part, ast::TypeOrExpr::Type(it) if matches!(it.kind, ast::TypeKind::DeclaredType(_))),
    )
}
