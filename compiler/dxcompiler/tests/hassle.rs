//! The crate hassle-rs, which was written for DXC, on the library that Cargo has built.

use std::env::{self, consts};

use hassle_rs::{Dxc, DxcIncludeHandler, HassleError};

const SHADER: &str = "float4 shade() : SV_Target { return COLOUR; }";

/// What hlslc's own API makes of [`SHADER`].
fn expected_module(colour: &str) -> Vec<u8> {
    let flags = ["-T", "ps_6_0", "-E", "shade", "-D", &format!("COLOUR={colour}")];
    hlslc::compile("a.hlsl", SHADER, &hlslc::Options::from_args(flags).unwrap()).unwrap().to_bytes()
}

/// This loads the library by its name, from the path that Cargo sets, and unloads it each time.
#[test]
fn compile_hlsl_gives_modules_and_errors() {
    let compile = |defines: &[_]| {
        hassle_rs::compile_hlsl("a.hlsl", SHADER, "shade", "ps_6_0", &["-spirv"], defines)
    };
    assert_eq!(compile(&[("COLOUR", Some("2"))]).unwrap(), expected_module("2"));
    let Err(HassleError::CompileError(text)) = compile(&[]) else { panic!("COLOUR is undefined") };
    assert!(text.starts_with("a.hlsl:1:37: error: "), "{text}");
}

struct Colour(&'static str);

impl DxcIncludeHandler for Colour {
    fn load_source(&mut self, path: String) -> Option<String> {
        (path.replace('\\', "/") == "./inc/colour.h").then(|| format!("#define COLOUR {}", self.0))
    }
}

#[test]
fn a_handler_serves_compiling_and_preprocessing() {
    let name = format!("{}dxcompiler{}", consts::DLL_PREFIX, consts::DLL_SUFFIX);
    let dxc = Dxc::new(Some(env::current_exe().unwrap().with_file_name(name))).unwrap();
    let (compiler, library) = (dxc.create_compiler().unwrap(), dxc.create_library().unwrap());
    let source = format!("#include \"colour.h\"\n{SHADER}");
    let source = library.create_blob_with_encoding_from_str(&source).unwrap();
    let flags = ["-spirv", "-I", "inc"];
    for colour in ["0.25", "0.75"] {
        let handler = &mut Colour(colour);
        let result =
            compiler.compile(&source, "a.hlsl", "shade", "ps_6_0", &flags, Some(handler), &[]);
        let module = result.map_err(|it| it.1).unwrap().get_result().unwrap();
        assert_eq!(
            module.to_vec::<u32>(),
            bytemuck::pod_collect_to_vec::<u8, u32>(&expected_module(colour))
        );

        let result = compiler.preprocess(&source, "a.hlsl", &flags, Some(handler), &[]);
        let text = result.map_err(|it| it.1).unwrap().get_result().unwrap();
        assert!(library.get_blob_as_string(&text).unwrap().contains(&format!("return {colour};")));
    }
}
