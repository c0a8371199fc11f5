//! Every flag: its spellings, values, help and effect.

use super::values::{
    add_all_warnings, add_checks, add_debug_info, add_debug_prefix, add_file_prefix,
    add_include_path, add_warning_rule,
};
use super::variants::Axis;
use super::{Effect, Flag};
use crate::{HeapForm, MatrixOrder, OptLevel, RegisterClass};

/// The value of the flags that name a file to read or write.
pub(super) const FILE: &str = "<file>";
pub(super) const FOLDER: &str = "<folder>";
pub(super) const PREFIXES: &str = "<old>=<new>";

/// Builds a slice of [`Flag`]s from rows of the form
/// `"name" | "alias" [joins] ("<values>") "help" => effect;`.
macro_rules! flags {
    ($($($name:literal)|+ $($joins:ident)? ($($values:expr)?) $($help:literal)? => $effect:expr;)*) => {
        &[$(Flag {
            names: &[$($name),+],
            values: flags!(@text $($values)?),
            joins: flags!(@joins $($joins)?),
            help: flags!(@text $($help)?),
            effect: $effect,
        }),*]
    };
    (@text) => { "" };
    (@text $text:expr) => { $text };
    (@joins) => { false };
    (@joins joins) => { true };
}

/// The effect of assigning to a field of the invocation.
macro_rules! set {
    ($($field:ident).+ = $value:expr) => {
        Effect::Set(|state| state.call.$($field).+ = $value)
    };
}

/// The effect of storing a flag's value in a field of the invocation, or of appending it.
macro_rules! read {
    ($values:ident, $($field:ident).+ = $value:expr) => {
        Effect::Read(|state, $values| {
            state.call.$($field).+ = $value;
            Ok(())
        })
    };
    ($values:ident, $($field:ident).+ += $value:expr) => {
        Effect::Read(|state, $values| {
            state.call.$($field).+.push($value);
            Ok(())
        })
    };
}

/// The effect of a flag whose presence is looked up once all have been read.
const NOTED: Effect = Effect::Ignore;

pub(super) static SECTIONS: [(&str, &[Flag]); 9] = [
    ("Source", SOURCE),
    ("Outputs", OUTPUTS),
    ("Code", CODE),
    ("Target", TARGET),
    ("Buffer layout", LAYOUT),
    ("Bindings and heaps", BINDINGS),
    ("Stage variables", STAGE_VARIABLES),
    ("Diagnostics", DIAGNOSTICS),
    ("Other", OTHER),
];

/// Each name of each flag.
pub(super) fn spellings() -> impl Iterator<Item = (&'static Flag, &'static str)> {
    let flags = SECTIONS.iter().flat_map(|(_, flags)| *flags).chain(IGNORED).chain(REFUSED);
    flags.flat_map(|flag| flag.names.iter().map(move |name| (flag, *name)))
}

const SOURCE: &[Flag] = flags! {
    "T" joins ("<profile>") "Stage and shader model, such as ps_6_6 or lib_6_8"
        => Effect::Read(|state, v| v.profile().map(|profile| state.profile = Some(profile)));
    "E" joins ("<name>") "The entry point; main by default"
        => read!(v, options.entry_point = v.text()?);
    "D" joins ("<name[=value]>") "Define a macro" => read!(v, options.defines += v.define()?);
    "I" joins (FOLDER) "Search a folder for included files" => Effect::Read(add_include_path);
    "HV" ("<version>") "2016, 2017, 2018, 2021 (the default) or 202x, also spelt 2026"
        => read!(v, options.hlsl_version = v.hlsl_version()?);
    "enable-16bit-types" () "Give half and the min16 types 16 bits"
        => set!(options.enable_16bit_types = true);
    "default-linkage" ("<linkage>") "Of a library's functions: internal or external"
        => read!(v, options.default_linkage = v.linkage()?);
    "ignore-line-directives" () "Ignore #line" => set!(options.ignore_line_directives = true);
    "flegacy-macro-expansion" () "Expand the operands of ## before pasting"
        => set!(options.legacy_macro_expansion = true);
    "fskip-unused-functions" () "Neither parse nor check the functions that nothing uses"
        => set!(options.skip_unused_functions = true);
    "fno-skip-unused-functions" () => set!(options.skip_unused_functions = false);
};

const OUTPUTS: &[Flag] = flags! {
    "Fo" joins (FILE) "Write the module" => read!(v, outputs.module = Some(v.path()?));
    "Fc" joins (FILE) "Write its disassembly, which is printed if nothing else is written"
        => read!(v, outputs.assembly = Some(v.path()?));
    "Fh" joins (FILE) "Write it as an array in a C header"
        => read!(v, outputs.header = Some(v.path()?));
    "Vn" joins ("<name>") "The array's name; g_<entry point> by default"
        => read!(v, outputs.header_variable = Some(v.text()?));
    "reflect" (FILE) "Write its reflection as JSON"
        => read!(v, outputs.reflection = Some(v.path()?));
    "host-structs" (FILE) "Write its buffer structs in Rust (.rs) or C (.h)"
        => read!(v, outputs.host_structs += v.path()?);
    "host-types" (FILE) "Write its types and constants in C++ (.hpp), C (.h) or Rust (.rs)"
        => read!(v, outputs.host_types += v.path()?);
    "host-map" ("<mapping>") "Their vectors and matrices: glm, glam, or one such as float3=Vec3"
        => read!(v, host.mappings += v.host_mapping()?);
    "host-include" ("<header>") "Include a header in them, in C and C++"
        => read!(v, host.includes += v.host_include()?);
    "host-pod" () "Derive bytemuck's Pod for them, in Rust" => set!(host.derives_pod = true);
    "explain-layout" ("<type>") "Print the offsets, sizes and padding of a type's members"
        => read!(v, explained_types += v.type_name()?);
    "P" | "Po" () "Only preprocess, into <input>.i"
        => Effect::Set(|state| state.input_after_preprocess = Some(state.inputs.len()));
    "Fi" joins (FILE) "The output of -P" => read!(v, outputs.preprocessed = Some(v.path()?));
    "M" () "Only print the dependencies, as a Make rule" => NOTED;
    "MD" () "Also write the dependencies, into <input>.d" => NOTED;
    "MP" () "Add an empty rule for each header, so that Make lets it be deleted"
        => set!(outputs.phony_dependencies = true);
    "MF" joins (FILE) "Write the dependencies into this file"
        => read!(v, outputs.dependencies = Some(v.path()?));
    "depfile-format" ("<reader>") "Escape paths for make (the default), or for ninja and CMake"
        => read!(v, outputs.depfile_format = v.depfile_format()?);
};

const CODE: &[Flag] = flags! {
    "O0" | "Od" | "fcgl" () "Optimize less; calls are still inlined and constants folded"
        => set!(options.opt_level = OptLevel::O0);
    "O1" () => set!(options.opt_level = OptLevel::O1);
    "O2" () => set!(options.opt_level = OptLevel::O2);
    "O3" () "Optimize (the default)" => set!(options.opt_level = OptLevel::O3);
    "Gis" () "Strict IEEE floating point" => set!(options.ieee_strict = true);
    "ffinite-math-only" () "Assume that there are no NaNs or infinities"
        => set!(options.finite_math_only = true);
    "fno-finite-math-only" () => set!(options.finite_math_only = false);
    "denorm" joins ("<mode>") "32-bit denormals: any, preserve or ftz"
        => read!(v, options.denorm = v.denorm()?);
    "Zi" () "Add source and line information" => NOTED;
    "fspv-debug=" ("<kind>") "file, source, line, tool, rich[-with-source] or vulkan[-with-source]"
        => Effect::Read(add_debug_info);
    "fdebug-prefix-map=" (PREFIXES) "Replace the start of paths in debug information"
        => Effect::Read(add_debug_prefix);
    "ffile-prefix-map=" (PREFIXES) "The same, and in __FILE__" => Effect::Read(add_file_prefix);
    "fsanitize=" ("<checks>") "Any of assert,null,align,bounds,address,uninit,nonuniform; or all"
        => Effect::Read(add_checks);
    "fsanitize-ids" ("<low> <high>") "The specialization constants of the report buffer's address"
        => read!(v, options.sanitize.address_ids = [v.number(0)?, v.number(1)?]);
    "Vd" () "Do not validate the module" => set!(options.validate = false);
};

const TARGET: &[Flag] = flags! {
    "spirv" () "Write SPIR-V, as hlslc always does" => NOTED;
    "fspv-target-env=" ("<env>") "vulkan1.0 (the default) to 1.4, vulkan1.1spirv1.4 or universal1.5"
        => read!(v, options.target_env = v.target_env()?);
    "fspv-extension=" ("<name>") "Allow only the extensions so named; KHR stands for all SPV_KHR_*"
        => read!(v, options.extensions += v.text()?);
    "fspv-entrypoint-name=" ("<name>") "The entry point's name in the module"
        => read!(v, options.entry_point_name = Some(v.text()?));
    "fspv-use-vulkan-memory-model" () "Use Vulkan's memory model"
        => set!(options.vulkan_memory_model = true);
    "fspv-enable-maximal-reconvergence" () "Ask for maximal reconvergence"
        => set!(options.maximal_reconvergence = true);
    "fspv-use-unknown-image-format" () "Give storage images no format"
        => set!(options.unknown_image_format = true);
    "fspv-reflect" () "Decorate the module with HLSL semantics and types"
        => set!(options.reflect_decorations = true);
    "fspv-max-id" ("<hex>") "The largest id bound; 3FFFFF by default"
        => read!(v, options.max_id = v.hexadecimal()?);
};

const LAYOUT: &[Flag] = flags! {
    "fvk-use-gl-layout" () "Strict std140 and std430" => NOTED;
    "fvk-use-dx-layout" () "Direct3D's rules" => NOTED;
    "fvk-use-scalar-layout" () "Align everything as its scalars" => NOTED;
    "Zpr" () "Matrices are row-major" => set!(options.matrix_order = MatrixOrder::RowMajor);
    "Zpc" () "Matrices are column-major (the default)"
        => set!(options.matrix_order = MatrixOrder::ColumnMajor);
    "fspv-use-legacy-buffer-matrix-order" () "Byte buffers hold matrices row by row"
        => set!(options.legacy_buffer_matrix_order = true);
};

const BINDINGS: &[Flag] = flags! {
    "fvk-b-shift" ("<shift> <space>") "Add to the b registers of a space, or of `all`"
        => read!(v, options.bindings.shifts += v.shift(RegisterClass::B)?);
    "fvk-t-shift" ("<shift> <space>") "The same for t registers"
        => read!(v, options.bindings.shifts += v.shift(RegisterClass::T)?);
    "fvk-s-shift" ("<shift> <space>") "The same for s registers"
        => read!(v, options.bindings.shifts += v.shift(RegisterClass::S)?);
    "fvk-u-shift" ("<shift> <space>") "The same for u registers"
        => read!(v, options.bindings.shifts += v.shift(RegisterClass::U)?);
    "fvk-auto-shift-bindings" () "Shift resources without a register too"
        => set!(options.bindings.auto_shift = true);
    "fvk-bind-register" | "vkbr" ("<register> <space> <binding> <set>") "Place one register"
        => read!(v, options.bindings.registers += v.register_binding()?);
    "fvk-bind-globals" ("<binding> <set>") "Place $Globals"
        => read!(v, options.bindings.globals = Some(v.binding(0)?));
    "auto-binding-space" ("<set>") "The set of resources that name none"
        => read!(v, options.bindings.default_space = v.number(0)?);
    "fspv-flatten-resource-arrays" () "Bind each element of a resource array by itself"
        => set!(options.bindings.flatten_arrays = true);
    "fspv-preserve-bindings" () "Keep unused resources" => set!(options.bindings.preserve = true);
    "fspv-use-emulated-heap" () "Heaps are descriptor arrays (the default)"
        => set!(options.heaps.form = HeapForm::Emulated);
    "fspv-use-descriptor-heap" () "Heaps use SPV_EXT_descriptor_heap"
        => set!(options.heaps.form = HeapForm::Native);
    "fvk-bind-resource-heap" ("<binding> <set>") "Place the emulated resource heap"
        => read!(v, options.heaps.resource_binding = Some(v.binding(0)?));
    "fvk-bind-sampler-heap" ("<binding> <set>") "Place the emulated sampler heap"
        => read!(v, options.heaps.sampler_binding = Some(v.binding(0)?));
    "fvk-bind-counter-heap" ("<binding> <set>") "Place the counters of heap buffers"
        => read!(v, options.heaps.counter_binding = Some(v.binding(0)?));
    "fvk-resource-heap-stride" ("<bytes>") "The slot size of the native resource heap"
        => read!(v, options.heaps.resource_stride = Some(v.number(0)?));
    "fvk-sampler-heap-stride" ("<bytes>") "The slot size of the native sampler heap"
        => read!(v, options.heaps.sampler_stride = Some(v.number(0)?));
};

const STAGE_VARIABLES: &[Flag] = flags! {
    "fvk-stage-io-order=" ("<order>") "Assign locations in decl (the default) or alpha order"
        => read!(v, options.stage_io_order = v.stage_io_order()?);
    "pack-optimized" | "pack_optimized" () "Let stage variables share locations"
        => set!(options.pack_signature = true);
    "fspv-preserve-interface" () "Keep unused stage variables"
        => set!(options.preserve_interface = true);
    "fvk-invert-y" () "Negate SV_Position.y before it is written" => set!(options.invert_y = true);
    "fvk-use-dx-position-w" () "Read SV_Position.w as Direct3D has it"
        => set!(options.dx_position_w = true);
    "fvk-support-nonzero-base-instance" () "SV_InstanceID counts from the first instance"
        => set!(options.nonzero_base_instance = true);
    "fvk-support-nonzero-base-vertex" () "SV_VertexID counts from the first vertex"
        => set!(options.nonzero_base_vertex = true);
};

const DIAGNOSTICS: &[Flag] = flags! {
    "W" joins ("<name>") "Turn a warning on; also -Wno-, -Werror= and -Wno-error=<name>"
        => Effect::Read(add_warning_rule);
    "all-warnings" () => Effect::Set(add_all_warnings);
    "WX" () "Make errors of warnings" => set!(options.warnings.as_errors = true);
    "no-warnings" | "w" () "Report no warnings" => set!(options.warnings.silent = true);
    "fsyntax-only" () "Only check the source, which needs no profile or entry point" => NOTED;
    "diagnostic-format" ("<format>") "rich (the default), clang or json"
        => read!(v, diagnostic_format = v.diagnostic_format()?);
    "fdiagnostics-format=" ("<format>") => read!(v, diagnostic_format = v.dxc_diagnostic_format()?);
    "fdiagnostics-color=" ("<when>") "auto (the default: on a terminal), always or never"
        => read!(v, color = v.color()?);
    "fdiagnostics-color" | "fcolor-diagnostics" () => set!(color = Some(true));
    "fno-diagnostics-color" | "fno-color-diagnostics" () => set!(color = Some(false));
    "Fe" joins (FILE) "Write the diagnostics into a file"
        => read!(v, outputs.diagnostics = Some(v.path()?));
    "H" | "Vi" () "Print the included files" => set!(show_includes = true);
    "ftime-report" () "Print the time of each stage" => set!(time_report = true);
    "fprint-ir" () "Print the final IR" => set!(print_ir = Some(String::new()));
    "fprint-ir=" ("<pass>") "Print the IR after a pass" => read!(v, print_ir = Some(v.text()?));
};

const OTHER: &[Flag] = flags! {
    "batch" (FILE) "Run the jobs of a file, which has one job's flags a line"
        => Effect::Read(|state, v| v.path().map(|file| state.batch = Some(file)));
    "permute" ("<name=a,b,c>") "Compile a variant for each value, which replaces {name} in outputs"
        => Effect::Read(|_, v| Axis::parse(v.items[0], 0..0).map(drop));
    "incremental" (FILE) "Skip the jobs that are up to date, as recorded in this file"
        => read!(v, outputs.records = Some(v.path()?));
    "manifest" (FILE) "Write the hash of each job's module as JSON"
        => read!(v, outputs.manifest = Some(v.path()?));
    "j" joins ("<count>") "How many jobs run at once; one for each core by default"
        => read!(v, threads = Some(v.count()?));
    "encoding" ("<encoding>") => Effect::Read(|_, v| v.encoding());
    "Qunused-arguments" () "Ignore unknown flags" => NOTED;
    "help" | "h" | "?" | "help-hidden" () "Print this text" => NOTED;
    "version" () "Print the version" => NOTED;
};

/// Flags that matter only to DXIL, or that tune parts of DXC for which hlslc has no need.
const IGNORED: &[Flag] = flags! {
    "Gfa" () => NOTED;
    "Gfp" () => NOTED;
    "pack-prefix-stable" | "pack_prefix_stable" () => NOTED;
    "all-resources-bound" | "all_resources_bound" | "res-may-alias" | "res_may_alias"
    | "enable_unbounded_descriptor_tables" | "flegacy-resource-reservation"
    | "no-legacy-cbuf-layout" | "not_use_legacy_cbuf_load" | "export-shaders-only"
    | "enable-payload-qualifiers" | "disable-payload-qualifiers" | "enable-lifetime-markers"
    | "disable-lifetime-markers" | "force-zero-store-lifetimes" | "preserve-intermediate-values"
    | "ignore-opt-semdefs" | "fnew-inlining-behavior" | "fdisable-loc-tracking" | "Ges"
    | "Zs" | "Zss" | "Zsb" | "Qembed_debug" | "Qstrip_debug" | "Qstrip_reflect" | "Qstrip_priv"
    | "Qstrip_rootsignature" | "Qsource_in_debug_module" | "Qpdb_in_private"
    | "Qkeep_reflect_in_dxil" | "Qstrip_reflect_from_dxil" | "Cc" | "Ni" | "No" | "Lx" | "nologo"
    | "disable-exception-handling" | "verbose" | "v" | "skip-serialization"
    | "fdiagnostics-show-option" | "fspv-print-all"
    | "fno-diagnostics-show-option" | "fspv-reduce-load-size" | "fspv-fix-func-call-arguments"
        () => Effect::Ignore;
    "rootsig-define" | "validator-version" | "exports" | "precise-output" | "opt-disable"
    | "opt-enable" | "ignore-semdef" | "override-semdef" | "memdep-block-scan-limit"
    | "binding-table-define" | "Oconfig=" | "ferror-limit=" | "ftime-trace-granularity="
        ("<value>") => Effect::Ignore;
    "force-rootsig-ver" | "force_rootsig_ver" joins ("<value>") => Effect::Ignore;
    "setrootsignature" | "verifyrootsignature" | "setprivate" joins ("<value>") => Effect::Ignore;
    "opt-select" ("<name> <variant>") => Effect::Ignore;
};

const REFUSED: &[Flag] = flags! {
    "dxil" | "metal" () => Effect::Refuse("hlslc writes only SPIR-V");
    "Gec" () => Effect::Refuse("DXC has no Direct3D 9 mode for SPIR-V either; try `-HV 2016`");
    "Fd" joins (FILE) => Effect::Refuse("debug information goes into the module, with `-Zi`");
    "Fre" (FILE) => Effect::Refuse("`--reflect` writes the reflection of a SPIR-V module");
    "Frs" | "Fsh" | "getprivate" | "extractrootsignature" | "dumpbin" | "recompile" | "link"
    | "import-binding-table" () => Effect::Refuse("it works on DXIL, which hlslc leaves out");
    "ast-dump" | "ast-dump-implicit" | "Odump" | "print-before-all"
    | "print-after-all" | "print-before" | "print-after" | "verify" | "external" | "external-fn"
        () => Effect::Refuse("it is for work on DXC itself");
    "ftime-trace" () => Effect::Refuse("`-ftime-report` gives the time of each stage");
    "ftime-trace=" (FILE) => Effect::Refuse("`-ftime-report` gives the time of each stage");
};
