//! Where vectors of more than four components may stand. In all else they are checked as other
//! vectors are.

use hlslc_ast::{Ident, TypeOrExpr};
use hlslc_hir::{
    AttributeKind, AttributeValue, ExprId, FunctionId, GlobalKind, ObjectKind, Shape, TypeId,
};
use hlslc_source::{Diagnostic, Span};

use crate::call::{Call, Passed};
use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;

/// The intrinsics that take vectors, but no long ones.
const SHORT_ONLY: &[&str] = &[
    "AddUint64",
    "D3DCOLORtoUBYTE4",
    "EvaluateAttributeAtSample",
    "EvaluateAttributeCentroid",
    "EvaluateAttributeSnapped",
    "GetAttributeAtVertex",
    "NonUniformResourceIndex",
    "cross",
    "distance",
    "dst",
    "faceforward",
    "length",
    "normalize",
    "printf",
    "reflect",
    "refract",
];

/// The intrinsics that exchange a struct with another stage.
const WITH_PAYLOAD: &[&str] = &[
    "CallShader",
    "DispatchMesh",
    "FromRayQuery",
    "GetAttributes",
    "Invoke",
    "ReportHit",
    "TraceRay",
];

impl<'a> Checker<'a, '_> {
    /// That of `vector<T, N>`, from its `N`.
    pub fn vector_shape(&mut self, argument: Option<&TypeOrExpr<'a>>) -> Checked<Shape> {
        let Some(argument) = argument else { return Ok(Shape::Vector(4)) };
        let (size, span) = (self.integer_argument(argument)?, argument.span());
        let shape = match u16::try_from(size) {
            Ok(size @ 1..=Shape::LONGEST) => Shape::of_vector(size),
            _ => {
                let most = if self.options.has_long_vectors { Shape::LONGEST } else { 4 };
                let message = format!("a vector has 1 to {most} components, not {size}");
                return self.error(&codes::TEMPLATE_ARGUMENTS, span, message);
            }
        };
        if let Shape::LongVector(_) = shape {
            if !self.options.has_long_vectors {
                let message = format!("a vector of {size} components needs shader model 6.9");
                let diagnostic = Diagnostic::new(&codes::LONG_VECTOR, span, message);
                return self.report(diagnostic.note("use a profile such as `-T cs_6_9`"));
            }
            if !self.in_library() {
                self.extension(span, "a vector of more than four components");
            }
        }
        Ok(shape)
    }

    pub fn refuse_long_swizzle(&mut self, base: ExprId, name: Ident) -> Checked<ExprId> {
        let message = format!("`{}` has no swizzles", self.types.name(self.type_of(base)));
        let note = "index it with `[]`, or take a part with `hlsl::slice` of <vector_utils>";
        self.report(Diagnostic::new(&codes::INVALID_SWIZZLE, name.span, message).note(note))
    }

    /// Of the objects, only structured buffers hold long vectors.
    pub fn check_long_vector_element(
        &mut self,
        kind: ObjectKind,
        element: TypeId,
        span: Span,
    ) -> Checked<()> {
        use ObjectKind::{AppendBuffer, ConsumeBuffer, StructuredBuffer};
        match kind {
            _ if !self.options.has_long_vectors => Ok(()),
            StructuredBuffer(_) | AppendBuffer | ConsumeBuffer => Ok(()),
            _ => self.forbid_long_vectors(element, span, &format!("`{kind}`")),
        }
    }

    pub fn check_long_vector_arguments(&mut self, callee: FunctionId, call: &Call) -> Checked<()> {
        if !self.options.has_long_vectors || !self.program[callee].is_library {
            return Ok(());
        }
        let name = self.name(self.program[callee].name);
        let short_only = SHORT_ONLY.iter().find(|&&it| it == name);
        let has_payload = WITH_PAYLOAD.contains(&name);
        for passed in &call.arguments {
            let &Passed::Expr(argument) = passed else { continue };
            let (ty, span) = (self.type_of(argument), self.span_of(argument));
            if has_payload {
                self.forbid_long_vectors(ty, span, "what goes to another stage")?;
            } else if let Some(name) = short_only.filter(|_| ty.is_long_vector()) {
                let message = format!(
                    "`{name}` takes vectors of at most four components, not `{}`",
                    self.types.name(ty)
                );
                return self.error(&codes::LONG_VECTOR, span, message);
            }
        }
        Ok(())
    }

    /// Reports those in constant buffers and in the signatures of entry points.
    pub fn check_long_vector_interfaces(&mut self) {
        if !self.options.has_long_vectors {
            return;
        }
        for (ty, span) in self.constant_buffer_members() {
            let _ = self.forbid_long_vectors(ty, span, "a constant buffer");
        }
        for (ty, span) in self.signature_members() {
            let _ = self.forbid_long_vectors(ty, span, "a shader's signature");
        }
    }

    fn constant_buffer_members(&self) -> Vec<(TypeId, Span)> {
        let mut members = Vec::new();
        for global in self.program.globals.values() {
            let Some(contents) = self.types.contents(global.ty) else { continue };
            match (global.kind, self.types.as_struct(contents)) {
                (GlobalKind::Block | GlobalKind::LooseUniforms, Some(block)) => {
                    members.extend(block.fields.iter().map(|field| (field.ty, field.span)));
                }
                (GlobalKind::PushConstant | GlobalKind::ShaderRecord, _) => {
                    members.push((contents, global.span));
                }
                _ => {}
            }
        }
        members
    }

    fn signature_members(&self) -> Vec<(TypeId, Span)> {
        let program = &self.program;
        let patch_constant_function = |entry: FunctionId| {
            let attribute = program[entry].annotations.get(AttributeKind::PatchConstantFunc)?;
            let &AttributeValue::Function(function) = attribute.arguments.first()? else {
                return None;
            };
            Some(function)
        };
        let entries = program.entry_points.iter().copied();
        let mut members = Vec::new();
        for function in entries.clone().chain(entries.filter_map(patch_constant_function)) {
            let function = &program[function];
            members.push((function.result, function.span));
            let parameters = function.parameters.iter().map(|it| &program[it.local]);
            members.extend(parameters.map(|it| (it.ty, it.span)));
        }
        members
    }

    fn forbid_long_vectors(&mut self, ty: TypeId, span: Span, holder: &str) -> Checked<()> {
        if !self.types.contains_long_vector(ty) {
            return Ok(());
        }
        let verb = if ty.is_long_vector() { "is" } else { "has" };
        let message = format!(
            "{holder} cannot hold a vector of more than four components, and `{}` {verb} one",
            self.types.name(ty)
        );
        let note = "a structured buffer, a byte buffer or a pointee can hold it";
        self.report(Diagnostic::new(&codes::LONG_VECTOR, span, message).note(note))
    }
}
