//! The released Rust API, item by item. This file tests by compiling.
#![expect(dead_code)]

use std::io;
use std::path::{Path, PathBuf};

use hlslc::{options as o, reflection as r, *};

/// Each of the types has these fields.
macro_rules! fields {
    ($($owner:ty { $($field:ident: $ty:ty),* })*) => {
        $(const _: fn($owner) = |owner| { $(let _: &$ty = &owner.$field;)* };)*
    };
}

/// Each of the enums has these variants.
macro_rules! variants {
    ($($owner:ty { $($variant:ident)* })*) => {
        $(const _: &[$owner] = &[$(<$owner>::$variant),*];)*
    };
}

fn functions(compiler: &Compiler, options: &mut Options, source: &[u8]) {
    let _: &mut Options = options.define("NAME", "1");
    let _: [Result<Shader, Error>; 3] = [
        compile("a", source, options),
        compiler.compile("a", source, options),
        compiler.compile_file("a", options),
    ];
    let _: Result<Preprocessed, Error> = compiler.preprocess("a", source, options);
    let _: Result<Options, OptionsError> = Options::from_args(["-T"]);
    let _: [Compiler; 2] = [Compiler::new(), Compiler::with_includes(FileSystem)];
    let _: Options = Options::new(Profile::new(Stage::Pixel, 6, 0));
    let _: (Option<Profile>, o::ShaderModel) = (Profile::from_name(""), o::ShaderModel::new(6, 0));
    let _: [&str; 3] = [VERSION, Stage::Pixel.name(), options.target_env.name()];
    let _: [(u8, u8); 2] =
        [options.target_env.spirv_version(), options.target_env.vulkan_version()];
}

fn results(shader: &Shader, text: &Preprocessed, error: &Error, diagnostic: &Diagnostic) {
    let _: (&[u32], Vec<u8>, &str) = (shader.words(), shader.to_bytes(), text.text());
    let _: [&[Diagnostic]; 3] = [shader.warnings(), text.warnings(), error.diagnostics()];
    let _: [&[PathBuf]; 3] =
        [shader.included_files(), text.included_files(), error.included_files()];
    let _: (bool, u32) = (error.is_internal(), r::Scalar::Bool.size());
    let _: [String; 5] = [
        shader.disassemble(),
        shader.reflection().to_json(),
        shader.reflection().host_structs(r::HostLanguage::C),
        diagnostic.render(DiagnosticFormat::Rich),
        diagnostic.render_colored(),
    ];
}

struct Archive;

impl Includes for Archive {
    fn read(&self, _: &Path) -> io::Result<Vec<u8>> {
        Ok(Vec::new())
    }
}

fields! {
    Diagnostic {
        severity: Severity, code: &str, flag: Option<&str>, message: String, notes: Vec<String>,
        location: Option<Location>, related: Vec<Related>, included_from: Vec<Location>
    }
    Related { message: String, location: Location }
    Location { file: String, line: u32, column: u32, end_line: u32, end_column: u32 }

    Options {
        profile: Profile, entry_point: String, entry_point_name: Option<String>,
        default_linkage: o::Linkage, defines: Vec<o::Define>, include_paths: Vec<PathBuf>,
        ignore_line_directives: bool, legacy_macro_expansion: bool, hlsl_version: o::HlslVersion,
        enable_16bit_types: bool, matrix_order: o::MatrixOrder, opt_level: o::OptLevel,
        ieee_strict: bool, finite_math_only: bool, denorm: o::DenormMode, target_env: TargetEnv,
        extensions: Vec<String>, validate: bool, max_id: u32, vulkan_memory_model: bool,
        maximal_reconvergence: bool, unknown_image_format: bool, reflect_decorations: bool,
        layout: o::BufferLayout, legacy_buffer_matrix_order: bool, bindings: o::BindingOptions,
        heaps: o::HeapOptions, stage_io_order: o::StageIoOrder, pack_signature: bool,
        preserve_interface: bool, invert_y: bool, dx_position_w: bool, nonzero_base_instance: bool,
        nonzero_base_vertex: bool, debug: o::DebugOptions, warnings: o::WarningOptions
    }
    o::BindingOptions {
        shifts: Vec<o::BindingShift>, auto_shift: bool, registers: Vec<o::RegisterBinding>,
        globals: Option<o::Binding>, default_space: u32, flatten_arrays: bool, preserve: bool
    }
    o::HeapOptions {
        form: o::HeapForm, resource_stride: Option<u32>, sampler_stride: Option<u32>,
        resource_binding: Option<o::Binding>, sampler_binding: Option<o::Binding>,
        counter_binding: Option<o::Binding>
    }
    o::DebugOptions {
        file: bool, source: bool, line: bool, tool: bool, rich: bool, command_line: String
    }
    o::WarningOptions { silent: bool, as_errors: bool, rules: Vec<o::WarningRule> }

    r::Reflection {
        entry_points: Vec<r::EntryPoint>, bindings: Vec<r::Binding>, push_constants: Vec<r::Block>,
        shader_records: Vec<r::Block>, specialization_constants: Vec<r::SpecializationConstant>,
        heaps: Vec<r::Heap>, structs: Vec<r::Struct>, requirements: r::Requirements
    }
    r::EntryPoint {
        name: String, stage: Stage, inputs: Vec<r::StageVariable>, outputs: Vec<r::StageVariable>,
        workgroup_size: Option<[u32; 3]>, workgroup_size_ids: [Option<u32>; 3]
    }
    r::StageVariable {
        semantic: Option<String>, location: Option<u32>, component: u32, built_in: Option<String>,
        hlsl_type: String
    }
    r::Binding {
        name: String, set: u32, binding: u32, count: Option<u32>, resource: r::Resource,
        counter: Option<r::Slot>, input_attachment_index: Option<u32>, entry_points: Vec<usize>
    }
    r::Resource {
        descriptor_type: r::DescriptorType, hlsl_type: String, writable: bool,
        contents: Option<r::Type>
    }
    r::Block { name: String, offset: u32, size: u32, contents: r::Type, entry_points: Vec<usize> }
    r::SpecializationConstant { name: String, id: u32, scalar: r::Scalar, default: r::Value }
    r::Heap {
        kind: r::HeapKind, slot: Option<r::Slot>, stride: Option<u32>, resources: Vec<r::Resource>
    }
    r::Struct { name: String, layout: r::StructLayout, size: u32, members: Vec<r::Member> }
    r::Member { name: String, offset: u32, size: u32, ty: r::Type, bit_fields: Vec<r::BitField> }
    r::BitField { name: String, offset: u32, width: u32 }
    r::Requirements {
        vulkan_version: (u8, u8), spirv_version: (u8, u8), capabilities: Vec<String>,
        spirv_extensions: Vec<String>, device_extensions: Vec<String>, features: Vec<String>
    }
}

/// Users write these as literals, so they cannot gain a field.
fn closed_structs(class: o::RegisterClass, action: o::WarningAction) {
    let target = o::Binding { set: 0u32, binding: 0u32 };
    let _ = o::BindingShift { class, space: Some(0u32), amount: 0u32 };
    let _ = o::RegisterBinding { class, number: 0u32, space: 0u32, target };
    let _ = o::Define { name: String::new(), value: String::new() };
    let _ = o::WarningRule { name: String::new(), action };
    let _ = Profile { stage: Stage::Pixel, model: o::ShaderModel { major: 6u8, minor: 0u8 } };
    let _ = r::Slot { set: 0u32, binding: 0u32 };
}

/// Users match these whole, so they cannot gain a variant.
fn closed_enums(a: o::RegisterClass, b: o::MatrixOrder, c: o::DenormMode, d: o::Linkage) {
    use o::{DenormMode::*, Linkage::*, MatrixOrder::*, RegisterClass::*};
    let (B | T | S | U, ColumnMajor | RowMajor) = (a, b);
    let (Any | Preserve | FlushToZero, Internal | External) = (c, d);
}

variants! {
    Severity { Error Warning }
    DiagnosticFormat { Rich Clang Json }
    Stage {
        Vertex Hull Domain Geometry Pixel Compute Mesh Amplification Library
        RayGeneration Intersection AnyHit ClosestHit Miss Callable
    }
    TargetEnv { Vulkan1_0 Vulkan1_1 Vulkan1_1Spirv1_4 Vulkan1_2 Vulkan1_3 Vulkan1_4 Universal1_5 }
    o::HlslVersion { V2016 V2017 V2018 V2021 V202x }
    o::OptLevel { O0 O1 O2 O3 }
    o::BufferLayout { Relaxed Gl Dx Scalar }
    o::StageIoOrder { Declaration Alphabetical }
    o::HeapForm { Emulated Native }
    o::WarningAction { Enable Disable Error NoError }
    r::HostLanguage { Rust C }
    r::HeapKind { Resource Sampler Counter }
    r::StructLayout { Storage Uniform Bytes }
    r::Scalar { Bool Int16 Uint16 Int32 Uint32 Int64 Uint64 Float16 Float32 Float64 }
    r::DescriptorType {
        Sampler CombinedImageSampler SampledImage StorageImage UniformTexelBuffer StorageTexelBuffer
        UniformBuffer StorageBuffer InputAttachment AccelerationStructure
    }
}

fn variants_with_fields(ty: r::Type) {
    use r::{Type::*, Value::*};
    let _ = [Bool(true), Int(0i64), Uint(0u64), Float(0f64)];
    match ty {
        Scalar { scalar: r::Scalar::Bool, .. }
        | Vector { scalar: r::Scalar::Bool, count: 0u32, .. }
        | Matrix { scalar: _, rows: 0u32, columns: 0u32, row_major: true, stride: 0u32, .. }
        | Struct { index: 0usize, .. }
        | Opaque { size: 0u32, .. } => {}
        Array { element: inner, length: Some(0u32), stride: 0u32, .. }
        | Pointer { pointee: inner, alignment: 0u32, stride: 0u32, .. } => {
            drop::<Box<r::Type>>(inner)
        }
        _ => {}
    }
}
