//! The extensions that are no syntax of their own: uses of ordinary types, intrinsics and resources
//! that DXC refuses. The parser and the checker report the others.

use hlslc_hir::{
    Argument, AttributeKind, AttributeValue, Expr, ExprKind, Function, Global, GlobalKind,
    Intrinsic, ObjectKind, Program, Scalar, Type, TypeId, Types,
};
use hlslc_ir::{ImageOp, Module, Op};
use hlslc_options::Options;
use hlslc_parser::codes::extension;
use hlslc_source::{Diagnostics, Span, Symbols};

use crate::Root;
use crate::reports::Reports;

/// Reports on the user's functions and globals, used or not.
pub fn check_program(
    program: &Program,
    types: &Types,
    symbols: &Symbols,
    options: &Options,
    diagnostics: &mut Diagnostics,
) {
    let scan = Scan { program, types, symbols, options };
    let mut report = |span: Span, what: Option<&str>| {
        diagnostics.extend(what.map(|what| extension(span, what)));
    };
    let mut pending = Vec::new();
    for global in program.globals.values() {
        report(global.span, scan.of_global(global));
    }
    for function in program.functions.values().filter(|function| !function.is_library) {
        if let Some(attribute) = function.annotations.get(AttributeKind::NumThreads) {
            let is_fixed = |size: &AttributeValue| matches!(size, AttributeValue::Number(_));
            let what = "a specialization constant in `numthreads`";
            report(attribute.span, (!attribute.arguments.iter().all(is_fixed)).then_some(what));
        }
        for parameter in function.parameters.iter().map(|parameter| &program[parameter.local]) {
            let is_unsized = matches!(types.get(parameter.ty), Type::Array(_, None))
                && !types.contains_resource(parameter.ty);
            report(parameter.span, is_unsized.then_some("an unsized array as a parameter"));
        }
        for statement in function.body.iter().flat_map(|(body, _)| body.iter()) {
            statement.for_each_expr(&mut |expr| pending.push(expr));
        }
    }
    pending.reverse();
    while let Some(expr) = pending.pop().map(|id| &program[id]) {
        report(expr.span, scan.of_expr(expr));
        expr.kind.for_each_operand(|operand| pending.push(operand));
    }
}

struct Scan<'a> {
    program: &'a Program,
    types: &'a Types,
    symbols: &'a Symbols,
    options: &'a Options,
}

impl Scan<'_> {
    fn of_global(&self, global: &Global) -> Option<&'static str> {
        let types = self.types;
        if global.kind != GlobalKind::Bound {
            return None;
        }
        let is_array = |ty| matches!(types.get(ty), Type::Array(..));
        let is_nested = |ty| matches!(ty, Type::Array(element, _) if is_array(element));
        let is_struct = types.as_struct(types.innermost(global.ty)).is_some();
        let has_dimensions = types.contains(global.ty, &is_nested);
        let has = |test: fn(ObjectKind) -> bool| {
            types.contains(global.ty, &|ty| matches!(ty, Type::Object(it) if test(it.kind)))
        };
        let has_attribute = |kind| is_array(global.ty) && global.annotations.has(kind);
        Some(match () {
            _ if is_struct && has(is_buffer) => "a buffer in a global struct",
            _ if has_dimensions && is_struct => "an array of several dimensions in a global struct",
            _ if has_dimensions && types.is_unsized(global.ty) => {
                "an unsized array of several dimensions"
            }
            _ if has_dimensions && has(ObjectKind::has_counter) => {
                "an array of several dimensions that has counters"
            }
            _ if has_attribute(AttributeKind::InputAttachmentIndex) => {
                "`vk::input_attachment_index` on an array"
            }
            _ if has_attribute(AttributeKind::CombinedImageSampler) => {
                "`vk::combinedImageSampler` on an array"
            }
            _ => return None,
        })
    }

    fn of_expr(&self, expr: &Expr) -> Option<&'static str> {
        match expr.kind {
            ExprKind::Conditional { .. } if self.is_aggregate(expr.ty) => {
                Some("`?:` on structs or arrays")
            }
            ExprKind::BitField { .. } if expr.ty == TypeId::BOOL => Some("a `bool` bit-field"),
            ExprKind::FromHeap { .. }
                if self.options.heaps.is_native()
                    && self.types.object_kind(expr.ty).is_some_and(is_buffer) =>
            {
                Some("a structured or byte buffer from a native heap")
            }
            ExprKind::Call(callee, ref arguments) if self.program[callee].is_library => {
                self.of_call(&self.program[callee], arguments)
            }
            _ => None,
        }
    }

    fn is_pointer(&self, ty: TypeId) -> bool {
        self.types.as_pointer(ty).is_some()
    }

    fn is_aggregate(&self, ty: TypeId) -> bool {
        matches!(self.types.get(ty), Type::Struct(_) | Type::Array(..))
    }

    fn of_call(&self, callee: &Function, arguments: &[Argument]) -> Option<&'static str> {
        let scalar = |ty: TypeId| ty.component().filter(|scalar| !scalar.is_literal());
        let first = arguments.first().and_then(|&argument| match argument {
            Argument::Value(expr) => Some(expr),
            _ => None,
        });
        let passed = first.and_then(|expr| scalar(self.program[expr].ty));
        let written = first.and_then(|expr| match self.program[expr].kind {
            ExprKind::Convert(inner) if self.program[inner].span == self.program[expr].span => {
                scalar(self.program[inner].ty)
            }
            _ => None,
        });
        let (name, model) = (self.symbols.name(callee.name), self.options.profile.model);
        Some(match (name, callee.annotations.intrinsic()) {
            ("firstbithigh" | "firstbitlow", _) if passed?.bits() != 32 => {
                "this intrinsic for other than 32 bits"
            }
            (_, Some(Intrinsic::Bitcast)) if written?.bits() != passed?.bits() => {
                "reinterpreting a value of another width"
            }
            ("WaveActiveBitAnd" | "WaveActiveBitOr" | "WaveActiveBitXor", _)
                if passed?.is_signed_integer() =>
            {
                "this intrinsic for signed integers"
            }
            _ if name.starts_with("Wave")
                && first.is_some_and(|it| self.is_pointer(self.program[it].ty)) =>
            {
                "a wave operation on a pointer"
            }
            (_, Some(Intrinsic::Atomic))
                if self.is_pointer(self.program[callee.parameters[0].local].ty) =>
            {
                "an atomic operation on a pointer"
            }
            ("assert", _) => "`assert`",
            ("MaybeReorderThread", _) => "reordering threads in SPIR-V",
            _ if self.types.object_kind(callee.result) == Some(ObjectKind::HitObject) => {
                "a hit object in SPIR-V"
            }
            _ if name.ends_with("TriangleObjectPositions") => "a triangle's positions in SPIR-V",
            ("allocate" | "free", None) => "`vk::test`",
            ("select", _) if self.is_aggregate(callee.result) => "`select` on structs or arrays",
            ("AddUint64" | "WaveMultiPrefixCountBits" | "ObjectToWorld" | "WorldToObject", _) => {
                "this intrinsic in SPIR-V"
            }
            (_, Some(Intrinsic::AtomicBytes)) if name.ends_with("64") || name.contains("Float") => {
                "a 64-bit or floating-point atomic of a byte buffer"
            }
            _ if name.starts_with("Sample")
                && callee.result.component().is_some_and(Scalar::is_integer)
                && (model.major, model.minor) < (6, 7) =>
            {
                "sampling an integer texture before shader model 6.7"
            }
            _ => return None,
        })
    }
}

fn is_buffer(kind: ObjectKind) -> bool {
    use ObjectKind::*;
    matches!(kind, StructuredBuffer(_) | ByteBuffer(_) | AppendBuffer | ConsumeBuffer)
}

/// Reports the offsets of `Load` that only the mid-end makes constant.
pub(crate) fn check_offsets(lowered: &Module, diagnostics: &mut Diagnostics) {
    for function in lowered.functions.values() {
        for inst in function.live_insts().map(|value| &function[value]) {
            if let Op::Image(access) = inst.op
                && matches!(access.op, ImageOp::Fetch | ImageOp::SparseFetch)
                && access.offset(&inst.operands).is_some_and(|it| !function[it].op.is_constant())
            {
                let what = "an offset of `Load` that is no constant expression";
                diagnostics.report(extension(inst.origin.span, what));
            }
        }
    }
}

/// Reports the choices between resources that folding has left.
pub(crate) fn check_choices(root: Root, reports: &mut Reports) {
    let function = root.function;
    for inst in function.live_insts().map(|value| &function[value]) {
        let is_chosen = |operand: &hlslc_ir::Value| {
            let operand = &function[*operand];
            matches!(operand.op, Op::Parameter | Op::Select)
                && root.module.types.is_resource(operand.ty)
        };
        if inst.op != Op::Select
            && root.probes.of(inst.op).is_none()
            && inst.operands.iter().any(is_chosen)
        {
            reports.add(extension(inst.origin.span, "a resource that is chosen at run time"));
        }
    }
}
