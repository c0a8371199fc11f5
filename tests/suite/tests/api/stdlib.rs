//! Every declaration of the standard library compiles to a valid module. The library is read lazily,
//! so nothing else would notice a mistake in an overload that no other test calls.

use std::sync::LazyLock;

use hlslc_stdlib::{Entry, Kind, SOURCE, entries, lookup};
use hlslc_suite::compile;
use regex::{Captures, Regex};

const FLAGS: &str = "-T lib_6_10 -enable-16bit-types -fspv-target-env=vulkan1.3 -fsanitize=assert";

/// An entry point for each kind of stage to which some intrinsic is limited.
const ENTRY_POINTS: [&str; 3] = [
    r#"[shader("pixel")] void main()"#,
    r#"[shader("compute")] [numthreads(4, 1, 1)] void main()"#,
    r#"[shader("anyhit")] void main(inout Payload p, BuiltInTriangleIntersectionAttributes a)"#,
];

const PRELUDE: &str = "
    struct Payload { uint value; };
    typedef vk::BufferPointer<uint> P;
    RWByteAddressBuffer data;
    SamplerState aSamplerState;
    SamplerComparisonState aSamplerComparisonState;
    RaytracingAccelerationStructure aRaytracingAccelerationStructure;
    template <typename T> void keep(T value) { data.Store<T>(0, value); }
    void keep(SamplerState value) {}
    void keep(SamplerComparisonState value) {}";

/// Each scalar, and the words by which `hlslc::generic` allows it.
const SCALARS: [(&str, &str); 12] = [
    ("bool", "bool any"),
    ("int8_t", "int signed numeric any"),
    ("uint8_t", "int unsigned numeric any"),
    ("int16_t", "i16 int signed numeric any"),
    ("uint16_t", "u16 int unsigned numeric any"),
    ("int", "i32 int signed numeric any"),
    ("uint", "u32 int unsigned numeric any"),
    ("int64_t", "i64 int signed numeric any"),
    ("uint64_t", "u64 int unsigned numeric any"),
    ("half", "f16 float numeric any"),
    ("float", "f32 float numeric any"),
    ("double", "f64 float numeric any"),
];

const SHAPES: [(&str, &str); 5] =
    [("scalar", ""), ("vector", "1"), ("vector", "3"), ("matrix", "2x3"), ("matrix", "4x1")];

/// What needs the inputs or outputs of a particular stage, and is tested with that stage.
const STAGE_BOUND: &str = "CallShader DispatchMesh EvaluateAttribute GetAttributeAtVertex LineStream \
    PointStream ReportHit SetMeshOutputCounts TraceRay TriangleStream ext_execution_mode \
    InputPatch OutputPatch";

macro_rules! regex {
    ($pattern:literal) => {{
        static REGEX: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).unwrap());
        &*REGEX
    }};
}

#[test]
fn every_function_and_constant_compiles() {
    let mut problems = Vec::new();
    for (owner, name, entry) in public() {
        let path = format!("{owner}::{name}");
        match entry.kind {
            Kind::Value => problems.extend(problem("", &format!("keep({path});"))),
            Kind::Function | Kind::FunctionTemplate => {
                problems.extend(check_calls("", &path, &text(&entry)));
            }
            _ => {}
        }
    }
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

#[test]
fn every_method_compiles() {
    let objects = Vec::from_iter(public().filter(|(.., entry)| text(entry).contains("::object")));
    assert!(objects.iter().any(|(_, name, _)| *name == "Texture2D"), "the objects were not found");
    let mut problems = Vec::new();
    for (owner, name, entry) in objects {
        let path = format!("{owner}::{name}");
        let is_buffer = ["ConstantBuffer", "TextureBuffer"].contains(&name);
        let element = if is_buffer { "Payload" } else { "float2" };
        let declaration = match (name, entry.kind) {
            ("RayQuery", _) => "static RayQuery<0> object;".to_owned(),
            _ if name.starts_with("Subpass") => {
                format!("[[vk::input_attachment_index(0)]] {path}<{element}> object;")
            }
            (_, Kind::Type) => format!("{path} object;"),
            _ => format!("{path}<{element}> object;"),
        };
        let methods = methods(path.trim_start_matches("::"), &[element]);
        problems.extend(problem(&declaration, ""));
        problems.extend(check_calls(&declaration, "object.", &methods));
    }
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

fn public() -> impl Iterator<Item = (&'static str, &'static str, Entry)> {
    entries().filter(|(owner, name, _)| {
        matches!(*owner, "" | "vk") && !STAGE_BOUND.split(' ').any(|start| name.starts_with(start))
    })
}

/// The declarations, without their comments.
fn text(entry: &Entry) -> String {
    let text = &SOURCE[entry.range.start as usize..entry.range.end as usize];
    regex!(r"//.*").replace_all(text, "").into_owned()
}

/// The declarations of a struct's methods and of its mixins', for these template arguments.
fn methods(path: &str, arguments: &[&str]) -> String {
    let (owner, name) = path.rsplit_once("::").unwrap_or(("", path));
    let head = text(&lookup(owner, name).unwrap());
    let names = regex!(r"(?:typename|int) (\w+)").captures_iter(&head).map(|found| found.extract());
    let values: Vec<_> = names.map(|(_, [name])| name).zip(arguments.iter().copied()).collect();
    let own = entries().filter(|(owner, ..)| *owner == path).map(|(.., entry)| text(&entry));
    let mut all = substitute(&own.collect::<String>(), &values);
    let bases = substitute(head.split_once(" : ").map_or("", |(_, bases)| bases), &values);
    let bases = bases.replace("hlslc::Component<float2>", "float");
    for base in regex!(r"(hlslc::\w+)(?:<(.*?)>)?").captures_iter(&bases) {
        let arguments: Vec<_> =
            base.get(2).map_or(vec![], |list| list.as_str().split(", ").collect());
        all += &methods(&base[1], &arguments);
    }
    all
}

fn substitute(text: &str, values: &[(&str, &str)]) -> String {
    let value = |word: &Captures| {
        values
            .iter()
            .find(|(name, _)| *name == &word[0])
            .map_or(&word[0], |found| found.1)
            .to_owned()
    };
    regex!(r"\w+").replace_all(text, value).into_owned()
}

/// Calls each of `declarations`. `callee` is a function's path, or an object and a dot.
fn check_calls(globals: &str, callee: &str, declarations: &str) -> Vec<String> {
    let declarations = regex!(r"\{[^}]*\}").replace_all(declarations, ";");
    let (mut problems, mut statements) = (Vec::new(), String::new());
    for declaration in declarations.split(';').filter(|text| !text.trim().is_empty()) {
        let calls: String = instances(declaration).iter().map(|one| call(callee, one)).collect();
        if !declaration.contains(r#""Unsupported""#) {
            statements += &calls;
        } else if !problem(globals, &calls).is_some_and(|error| error.contains("not supported")) {
            problems.push(format!("{declaration} does not say that it is unsupported"));
        }
    }
    problems.extend(problem(globals, &statements));
    problems
}

/// The declaration with each type that it allows for `T`, and with several dimensions.
fn instances(declaration: &str) -> Vec<String> {
    let declaration = &declaration.replace("hlslc::Pointer<P>", "P");
    let generic = regex!(r#"generic\("T", "(.*?)"(?:, "(.*?)")?\)"#).captures(declaration);
    let Some(generic) = generic else { return vec![substitute(declaration, &[("T", "uint")])] };
    let is_32_bit = regex!(r"firstbit| as(float|int|uint)\(T x\)").is_match(declaration);
    let allowed = if is_32_bit { "i32 u32" } else { &generic[1] };
    let is_allowed = |words: &str| allowed.split(' ').any(|one| words.split(' ').any(|w| w == one));
    let shapes = generic.get(2).map_or("scalar vector matrix", |shapes| shapes.as_str());
    let dimensions: &[[&str; 3]] = match declaration.contains("typename T, int") {
        true => &[["2", "3", "4"], ["1", "3", "2"], ["2", "1", "3"], ["3", "2", "1"], ["1"; 3]],
        false => &[["1"; 3]],
    };
    let mut instances = Vec::new();
    for (scalar, _) in SCALARS.iter().filter(|(_, words)| is_allowed(words)) {
        for (_, suffix) in SHAPES.iter().filter(|(shape, _)| shapes.contains(shape)) {
            let ty = format!("{scalar}{suffix}");
            let instance = |&[r, n, c]: &[&str; 3]| {
                substitute(declaration, &[("T", &ty), ("R", r), ("N", n), ("C", c)])
            };
            instances.extend(dimensions.iter().map(instance));
        }
    }
    instances
}

/// A block that calls a function with values that only the device knows, and keeps what it gives.
fn call(callee: &str, declaration: &str) -> String {
    let declaration = regex!(r"\[\[.*?\]\]|template <.*?>").replace_all(declaration, "");
    let parts = regex!(r"(?s)(\S+) (\w+)\((.*)\)").captures(&declaration).unwrap();
    let (mut before, mut after, mut arguments) = (String::new(), String::new(), Vec::new());
    for parameter in regex!(r"(out |inout )?([\w:]+(?:<.*?>)?) (\w+)").captures_iter(&parts[3]) {
        let (ty, name) = (&parameter[2], &parameter[3]);
        arguments.push(match parameter.get(1).map(|direction| direction.as_str()) {
            Some("inout ") => format!("vk::BufferPointer<{ty}>(data.Load<uint64_t>(0)).Get()"),
            Some(_) => {
                before += &format!("{ty} {name}_{}; ", if ty == "P" { " = {}" } else { "" });
                after += &format!("keep({name}_); ");
                format!("{name}_")
            }
            None => value(ty, name),
        });
    }
    let name = if callee.ends_with('.') { &parts[2] } else { "" };
    let keep = if &parts[1] == "void" { "" } else { "keep" };
    format!("{{ {before}{keep}({callee}{name}({})); {after}}}\n", arguments.join(", "))
}

fn value(ty: &str, name: &str) -> String {
    match (ty, name) {
        ("string", _) => r#""text""#.to_owned(),
        ("uint", "memory" | "semantics" | "scope") => "3u".to_owned(),
        (_, "offset") if ty != "uint" => format!("({ty})1"),
        _ if ty.starts_with("Sampler") || ty.starts_with("Raytracing") => format!("a{ty}"),
        _ => format!("data.Load<{ty} >(0)"),
    }
}

/// Why the statements compile in no stage.
fn problem(globals: &str, statements: &str) -> Option<String> {
    let mut errors = Vec::new();
    for entry_point in ENTRY_POINTS {
        let source = format!("{PRELUDE}\n{globals}\n{entry_point} {{\n{statements}}}");
        errors.push(compile(&source, FLAGS).err()?);
    }
    Some(format!("{globals} {:#}", errors[0]))
}
