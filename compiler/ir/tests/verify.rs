//! The verifier refuses ill-typed instructions. Each case changes one thing in one that it accepts.

use hlslc_hir::{BinaryOp, Heap, ObjectKind, Scalar, TypeId, UnaryOp};
use hlslc_ir::{
    AtomicOp, Builder, Exit, FoldOp, Form, Function, ImageAccess, ImageOp, MathOp, Module, Op,
    RayQueryOp, Scan, Terminator, Value,
};
use hlslc_source::{Span, Symbols};
use spirv::ImageOperands;

/// A type as HLSL spells it. An object's element is `float4`.
fn ty(module: &Module, name: &str) -> TypeId {
    if let Some(kind) = ObjectKind::from_name(name) {
        return module.types.object(kind, TypeId::vector(Scalar::F32, 4));
    }
    let shapes = |scalar| {
        let vectors = (1..=4).map(move |size| TypeId::lanes(scalar, size));
        vectors.chain([(2, 3), (3, 2), (2, 2)].map(|(r, c)| TypeId::matrix(scalar, r, c)))
    };
    let mut all = Scalar::ALL.into_iter().flat_map(shapes).chain([TypeId::VOID]);
    all.find(|&ty| module.types.name(ty) == name).unwrap_or_else(|| panic!("`{name}` is unknown"))
}

/// A function with parameters like `float2, &uint`, in which `&` marks a place.
fn function(module: &Module, parameters: &str, result: &str) -> Function {
    let mut function = Function::new(Symbols::new().intern("f"), Span::NONE, ty(module, result));
    let mut builder = Builder::new(module, &mut function);
    for name in parameters.split(", ").filter(|name| !name.is_empty()) {
        let op = if name.starts_with('&') { Op::PlaceParameter } else { Op::Parameter };
        let parameter = builder.detached(op, ty(builder.module, name.trim_start_matches('&')), &[]);
        builder.function[builder.block].parameters.push(parameter);
    }
    function
}

/// Verifies one instruction whose types are given like `float2, &uint -> bool`.
fn verify(module: &mut Module, op: Op, types: &str) -> Result<(), String> {
    let (operands, result) = types.split_once(" -> ").unwrap();
    let mut function = function(module, operands, "void");
    let mut builder = Builder::new(module, &mut function);
    let operands: Vec<Value> = builder.function.parameters().to_vec();
    builder.inst(op, ty(builder.module, result), &operands);
    builder.function.verify(builder.module, Form::Any)
}

#[track_caller]
fn check_in(module: &mut Module, op: Op, accepted: &str, refused: &[&str]) {
    assert_eq!(verify(module, op, accepted), Ok(()), "{op:?} of {accepted}");
    for types in refused {
        assert!(verify(module, op, types).is_err(), "{op:?} of {types} is accepted");
    }
}

#[track_caller]
fn check(op: Op, accepted: &str, refused: &[&str]) {
    check_in(&mut Module::default(), op, accepted, refused);
}

#[test]
fn operators() {
    let refused = ["int2, uint2 -> int2", "int2, int2 -> int", "bool, bool -> bool", "int -> int"];
    check(Op::Binary(BinaryOp::Add), "int2, int2 -> int2", &refused);
    let refused = ["float2, float2 -> bool", "float2, float2 -> float2"];
    check(Op::Binary(BinaryOp::Less), "float2, float2 -> bool2", &refused);
    check(Op::Unary(UnaryOp::Not), "uint -> uint", &["float -> float", "&uint -> uint"]);
    let refused =
        ["bool3, int2, int2 -> int2", "int2, int2, int2 -> int2", "bool, int, uint -> int"];
    check(Op::Select, "bool2, int2, int2 -> int2", &refused);
}

#[test]
fn conversions() {
    check(Op::Convert, "float3 -> bool3", &["float3 -> int2", "float2x2 -> int2x2"]);
    check(Op::Bitcast, "uint2 -> double", &["uint -> double", "bool -> uint"]);
}

#[test]
fn composites() {
    let refused = ["float2, float2 -> float3", "float2, int -> float3"];
    check(Op::Construct, "float2, float -> float3", &refused);
    let refused = ["float3 -> float2x3", "float2, float2 -> float2x3"];
    check(Op::Construct, "float3, float3 -> float2x3", &refused);
    check(Op::Extract(1), "float2x3 -> float3", &["float2x3 -> float2", "float -> float"]);
    let refused = ["int2, int2 -> int2", "int2, int3 -> int3", "int2, uint3 -> int2"];
    check(Op::Shuffle([0, 4].into_iter().collect()), "int2, int3 -> int2", &refused);
}

#[test]
fn memory() {
    check(Op::Load, "&int -> int", &["int -> int", "&int -> uint"]);
    check(Op::Store, "&int, int -> void", &["&int, float -> void", "&int, &int -> void"]);
    let refused = ["&float, float -> float", "&uint, int -> uint", "&uint2, uint -> uint2"];
    check(Op::Atomic(AtomicOp::Add), "&uint, uint -> uint", &refused);
    let op = Op::Atomic(AtomicOp::CompareExchange);
    check(op, "&int, int, int -> int", &["&int, int -> int", "int, int, int -> int"]);
    check(Op::Bytes, "ByteAddressBuffer, uint -> float", &["Texture2D, uint -> float"]);
    let op = Op::FromHeap { heap: Heap::Resource, is_coherent: false };
    check(op, "uint -> Texture2D", &["float -> Texture2D", "uint -> uint"]);
}

#[test]
fn math() {
    let refused = ["int2 -> int2", "float2 -> float3", "float2, float2 -> float2"];
    check(Op::Math(MathOp::Sin), "float2 -> float2", &refused);
    let refused = ["float, float -> float", "float3, float3 -> double"];
    check(Op::Math(MathOp::Dot), "float3, float3 -> float", &refused);
    let refused = ["float2x3, float3 -> float3", "float2x3, float2 -> float2"];
    check(Op::Math(MathOp::MatrixTimesVector), "float2x3, float2 -> float3", &refused);
    check(Op::Math(MathOp::BitCount), "int2 -> uint2", &["int64_t2 -> uint2"]);
}

#[test]
fn images() {
    let image = |op: ImageOp, operands| {
        Op::Image(ImageAccess { op, operands, effect: op.properties().effect })
    };
    let refused = [
        "Texture2D, float2 -> float4",
        "Texture2DArray, SamplerState, float2 -> float4",
        "Texture2D, SamplerState, int2 -> float4",
        "Texture2D, SamplerState, float2 -> uint4",
        "Texture2D, SamplerState, float2, float -> float4",
    ];
    let sample = image(ImageOp::Sample, ImageOperands::NONE);
    check(sample, "Texture2D, SamplerState, float2 -> float4", &refused);
    let refused = [
        "SampledTexture2DArray, float3, float -> float4",
        "SampledTexture2DArray, float3, float, int3 -> float4",
        "SampledTexture2DArray, float3, int2, float -> float4",
    ];
    let biased = image(ImageOp::Sample, ImageOperands::BIAS | ImageOperands::OFFSET);
    check(biased, "SampledTexture2DArray, float3, float, int2 -> float4", &refused);
    let size = image(ImageOp::QuerySizeLod, ImageOperands::NONE);
    check(size, "TextureCube, uint -> uint2", &["TextureCube, uint -> uint3"]);
}

#[test]
fn waves_and_rays() {
    let op = Op::WaveFold(FoldOp::FAdd, Scan::PartitionedPrefix);
    check(op, "uint, float, uint4 -> float", &["uint, float -> float", "uint, int, uint4 -> int"]);
    check(
        Op::RayQuery(RayQueryOp::Proceed),
        "&RayQuery -> bool",
        &["RayQuery -> bool", "&int -> bool"],
    );
}

#[test]
fn calls() {
    let mut module = Module::default();
    let callee = function(&module, "int, &float2", "bool");
    let call = Op::Call(module.functions.push(callee));
    let refused = [
        "int -> bool",
        "uint, &float2 -> bool",
        "int, float2 -> bool",
        "&int, &float2 -> bool",
        "int, &float2 -> int",
    ];
    check_in(&mut module, call, "int, &float2 -> bool", &refused);
}

#[test]
fn terminators() {
    let verify = |parameters| {
        let mut module = Module::default();
        let mut function = function(&module, parameters, "void");
        let mut builder = Builder::new(&mut module, &mut function);
        let operands = builder.function.parameters().into();
        builder.exit(Exit::Terminate(Terminator::EmitMeshTasks, operands));
        builder.function.verify(builder.module, Form::Any)
    };
    assert_eq!(verify("uint, uint, uint, &float"), Ok(()));
    assert!(verify("uint, uint, uint, float").is_err());
}
