//! The flag parser, as a user of DXC meets it.

use std::path::PathBuf;

use hlslc_options::*;

fn parse(line: &str) -> Result<Invocation, OptionsError> {
    let args: Vec<&str> = line.split_whitespace().collect();
    Invocation::parse(&args, &|path| path == "/Images/a.hlsl")
}

fn options(flags: &str) -> Options {
    parse(&format!("-T vs_6_6 a.hlsl {flags}")).unwrap().options
}

#[test]
fn spellings_are_equivalent() {
    let plain = parse("-T ps_6_0 -E f -D A=2 -I inc -Fo a.spv -HV 2018 -Zpr a.hlsl");
    assert!(plain.is_ok());
    assert_eq!(parse("-Tps_6_0 -Ef -DA=2 -Iinc -Foa.spv -HV=2018 -Zpr a.hlsl"), plain);
    assert_eq!(parse("a.hlsl /T ps_6_0 /Ef /D A=2 /Iinc /Fo a.spv /HV 2018 /Zpr"), plain);
}

#[test]
fn absolute_paths_are_inputs() {
    for path in [
        "/Images/a.hlsl",
        "/Data/a.hlsl",
        "/Engine/a.hlsl",
        "/Work/a.hlsl",
        "/home/a.hlsl",
        "/a.hlsl",
    ] {
        let call = parse(&format!("/T cs_6_0 /I/usr/include /DX=a/b {path}")).unwrap();
        assert_eq!(call.input, path);
        assert_eq!(call.options.include_paths, [PathBuf::from("/usr/include")]);
        assert_eq!(call.options.defines, [Define { name: "X".into(), value: "a/b".into() }]);
    }
}

#[test]
fn typed_and_parsed_defaults_agree() {
    assert_eq!(options(""), Options::new(Profile::new(Stage::Vertex, 6, 6)));
    assert_eq!(Options::from_args(["-Tvs_6_6", "-Fo", "a.spv"]), Ok(options("")));
}

#[test]
fn old_shader_models_mean_6_0() {
    assert_eq!(Profile::from_name("vs_5_0"), Some(Profile::new(Stage::Vertex, 6, 0)));
    assert_eq!(Profile::from_name("cs_6_10"), Some(Profile::new(Stage::Compute, 6, 10)));
    assert_eq!(Profile::from_name("ms_6_4"), None);
}

#[test]
fn defines_keep_their_text() {
    let defines = options("-DA -DB= -DC=x=y -DF(a)=a+1").defines;
    let pairs: Vec<_> = defines.iter().map(|it| (&*it.name, &*it.value)).collect();
    assert_eq!(pairs, [("A", "1"), ("B", ""), ("C", "x=y"), ("F(a)", "a+1")]);
}

#[test]
fn bindings_come_before_sets() {
    let options = options("-vkbr u3 1 7 2 -fvk-bind-globals 5 6 -fvk-bind-counter-heap 8 9");
    let placed = options.bindings.register(RegisterClass::U, 3, 1);
    assert_eq!(placed, Some(Binding { binding: 7, set: 2 }));
    assert_eq!(options.bindings.globals, Some(Binding { binding: 5, set: 6 }));
    assert_eq!(options.heaps.counter_binding, Some(Binding { binding: 8, set: 9 }));
}

#[test]
fn shifts_apply_to_their_class_and_space() {
    let bindings = options("-fvk-t-shift 10 0 -fvk-t-shift 20 0 -fvk-u-shift 30 all").bindings;
    assert_eq!(bindings.shift(RegisterClass::T, 0), 20);
    assert_eq!(bindings.shift(RegisterClass::T, 1), 0);
    assert_eq!(bindings.shift(RegisterClass::U, 9), 30);
}

#[test]
fn the_last_of_two_opposites_holds() {
    assert_eq!(options("-O3 -Od").opt_level, OptLevel::O0);
    assert!(!options("-fspv-use-descriptor-heap -fspv-use-emulated-heap").heaps.is_native());
    assert_eq!(options("-Wno-conversion -Wconversion").warnings.enabled("conversion"), Some(true));
}

#[test]
fn dx_layout_wins_over_scalar_layout_in_any_order() {
    assert_eq!(options("-fvk-use-dx-layout -fvk-use-scalar-layout").layout, BufferLayout::Dx);
}

#[test]
fn warnings_can_be_errors_one_by_one() {
    let warnings = options("-Werror=a -Wno-error=c -Wno-everything").warnings;
    assert_eq!(
        ["a", "b", "c"].map(|name| warnings.is_error(name)),
        [Some(true), None, Some(false)]
    );
    assert_eq!((warnings.enabled("a"), warnings.enabled("b")), (Some(true), Some(false)));
}

#[test]
fn listing_an_extension_forbids_the_others() {
    assert!(options("").allows_extension("SPV_KHR_ray_query"));
    assert!(!options("").allows_extension("SPV_NV_ray_tracing"));
    assert!(!options("").allows_extension("SPV_EXT_mesh_shader"));
    assert!(options("-fspv-target-env=vulkan1.2").allows_extension("SPV_EXT_mesh_shader"));
    let listed = options("-fspv-extension=KHR -fspv-extension=SPV_NV_ray_tracing");
    assert!(listed.allows_extension("SPV_KHR_multiview"));
    assert!(listed.allows_extension("SPV_NV_ray_tracing"));
    assert!(!listed.allows_extension("SPV_EXT_descriptor_indexing"));
}

#[test]
fn fspv_debug_narrows_zi() {
    assert!(options("-Zi").debug.source);
    let debug = options("-Zi -fspv-debug=vulkan -Fo a.spv").debug;
    assert_eq!((debug.source, debug.rich), (false, true));
    assert_eq!(debug.command_line, "-T vs_6_6 -Zi -fspv-debug=vulkan");
}

#[test]
fn kinds_of_debug_information_add_up() {
    let debug = options("-fspv-debug=source -fspv-debug=vulkan -fspv-debug=tool").debug;
    assert!(debug.file && debug.source && debug.line && debug.rich && debug.tool);
}

#[test]
fn a_second_source_after_p_is_no_output() {
    let call = parse("-P a.hlsl b.hlsl").unwrap();
    assert_eq!(call.outputs.preprocessed, Some("b.i".into()));
    assert_eq!(call.ignored_inputs, ["a.hlsl"]);
}

#[test]
fn two_dashes_end_the_flags() {
    assert_eq!(parse("-T vs_6_0 -- -Fine.hlsl").unwrap().input, "-Fine.hlsl");
}

#[test]
fn an_empty_include_folder_is_none() {
    assert_eq!(Options::from_args(["-Tvs_6_6", "-I", ""]), Ok(options("")));
}

#[test]
fn outputs_have_dxcs_default_names() {
    let outputs = |line| parse(line).unwrap().outputs;
    assert_eq!(outputs("-T vs_6_0 a.hlsl").assembly, Some("-".into()));
    assert_eq!(outputs("-T vs_6_0 a.hlsl -Fo a.spv").assembly, None);
    assert_eq!(outputs("-T vs_6_0 -MD d/a.hlsl").dependencies, Some("d/a.d".into()));
    assert_eq!(outputs("-P a.hlsl").preprocessed, Some("a.i".into()));
    assert_eq!(outputs("-P b.txt a.hlsl").preprocessed, Some("b.txt".into()));
    assert_eq!(outputs("a.hlsl -P -Fi b.txt").preprocessed, Some("b.txt".into()));
}

#[test]
fn a_batch_passes_its_other_flags_on() {
    let call = parse("-Vd --batch jobs.txt -j2 -I inc").unwrap();
    let common_flags = ["-Vd", "-I", "inc"].map(String::from).into();
    assert_eq!(call.action, Action::Batch { file: Some("jobs.txt".into()), common_flags });
    assert_eq!(call.threads.map(usize::from), Some(2));
}

#[test]
fn dxil_flags_change_nothing() {
    let flags = "-Qembed_debug -all-resources-bound -rootsig-define RS -validator-version 1.8 /Ges";
    assert_eq!(options(flags), options(""));
    assert_eq!(options("-v -ferror-limit=5"), options(""));
    assert_eq!(options("--all-warnings"), options("-Wall"));
    assert_eq!(options("-bogus -Qunused-arguments"), options(""));
}

#[test]
fn flags_for_spirv_opt_change_nothing() {
    let flags = "-Oconfig=-O,--loop-unroll -fspv-print-all -fspv-reduce-load-size";
    assert_eq!(options(flags), options(""));
}

#[test]
fn mistakes_are_explained() {
    let cases = [
        ("-bogus", "unknown flag `-bogus`"),
        ("/bogus", "unknown flag `/bogus`"),
        ("--Includes", "unknown flag `--Includes`"),
        ("-fvk-use-dx-layuot", "did you mean `-fvk-use-dx-layout`?"),
        ("-fvk-b-shift 1", "must be followed by <shift> <space>"),
        ("-fvk-b-shift -1 0", "takes a whole number, not `-1`"),
        ("-T xs_6_0", "takes a profile"),
        ("-HV 2019", "one of 2016, 2017, 2018, 2021, 202x, 2026, not `2019`"),
        ("-D 1=2", "takes NAME or NAME=VALUE"),
        ("-fspv-extension=Mine", "not a SPIR-V extension"),
        ("-fspv-extension=SPV_KHR_multiview,SPV_KHR_ray_query", "not a SPIR-V extension"),
        ("-fvk-resource-heap-stride 48", "a power of two"),
        ("-Zpr -Zpc", "`-Zpr` cannot be used with `-Zpc`"),
        ("-fvk-t-shift 1 all -fvk-t-shift 1 0", "for `all` spaces"),
        ("-fvk-t-shift 1 0 -vkbr t0 0 0 0", "with `-fvk-bind-register`"),
        ("-T vs_6_1 -enable-16bit-types", "needs shader model 6.2"),
        ("-T ps_6_0 -fvk-invert-y", "only for the vs"),
        ("-Vn data", "there is no `-Fh`"),
        ("-Fh a.h -Vn a;b", "takes a C name"),
        ("-Fo a.dxil", "DXIL output is not supported"),
        ("-Fd a.pdb", "`-Fd` is not supported"),
    ];
    for (flags, expected) in cases {
        let message = parse(&format!("-T vs_6_6 a.hlsl {flags}")).unwrap_err().to_string();
        assert!(message.contains(expected), "{flags}: {message}");
    }
    assert!(parse("a.hlsl").unwrap_err().to_string().starts_with("no profile"));
    assert!(parse("-T vs_6_0").unwrap_err().to_string().starts_with("no input file"));
}

#[test]
fn the_last_input_counts() {
    let call = parse("-T vs_6_0 a.hlsl b.hlsl b.hlsl").unwrap();
    assert_eq!((call.input, call.ignored_inputs), ("b.hlsl".into(), vec!["a.hlsl".into()]));
}

#[test]
fn checks_add_up_and_a_misspelt_one_is_refused() {
    let sanitize = |flags: &str| {
        let args = ["-T", "cs_6_6"].into_iter().chain(flags.split_whitespace());
        Options::from_args(args).map(|options| options.sanitize)
    };
    assert!(!sanitize("-fsanitize-ids 1 2").unwrap().is_enabled());
    let some = sanitize("-fsanitize=null,bounds -fsanitize=uninit").unwrap();
    assert!(some.null && some.bounds && some.uninit && !some.address && !some.assert);
    let each = sanitize("-fsanitize=assert,null,align,bounds,address,uninit,nonuniform");
    assert_eq!(each.unwrap(), sanitize("-fsanitize=all").unwrap());
    for wrong in ["-fsanitize=null,adress", "-fsanitize=", "-fsanitize-ids 3 3"] {
        assert!(sanitize(wrong).is_err(), "{wrong}");
    }
}
