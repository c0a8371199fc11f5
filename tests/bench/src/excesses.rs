//! Shaders that each pass one of the limits in docs/limits.md.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::shader::{Parts, lines, shader};

pub struct Excess {
    pub name: &'static str,
    /// What the refusal says of the limit.
    pub words: &'static str,
    /// What follows `-HV`.
    pub version: &'static str,
    generate: fn() -> Parts,
}

const fn excess(name: &'static str, words: &'static str, generate: fn() -> Parts) -> Excess {
    Excess { name, words, version: "2021", generate }
}

const fn excess_202x(name: &'static str, words: &'static str, generate: fn() -> Parts) -> Excess {
    Excess { version: "202x", ..excess(name, words, generate) }
}

pub const EXCESSES: &[Excess] = &[
    excess("include-depth", "limit of 200", || declare("#include __FILE__".into())),
    excess("includes", "limit of 65536", includes),
    excess("source-text", "limit of 134217728 bytes", source_text),
    excess("tokens", "limit of 4194304 tokens", || doubling_macros("v += 1;", 30)),
    excess("macro-text", "more text than the limit", || doubling_macros(&"v".repeat(1 << 16), 30)),
    excess("macro-work", "limit of 134217728 steps", || doubling_macros("", 40)),
    excess("macro-arguments", "limit of 256", macro_arguments),
    excess("brackets", "limit of 256", || run(nest("(", "v", ")", 100_000) + ";")),
    excess("sum", "limit of 2048", || run(format!("v = v{};", " + v".repeat(100_000)))),
    excess("else-if", "limit of 2048", || run("if (n) v++; else ".repeat(100_000) + ";")),
    excess("unary", "limit of 2048", || run(format!("n = {}n;", "~".repeat(100_000)))),
    excess("instantiation-depth", "256 nested instantiations", instantiation_depth),
    excess("instances", "50000 template instances", instances),
    excess("instantiated-code", "4194304 expressions", instantiated_code),
    excess("default-arguments", "65536 uses of default arguments", default_arguments),
    excess_202x("pack", "1024 arguments in a pack", || with_pack("grow(xs..., xs...)")),
    excess_202x("expansions", "4194304 expressions", || {
        with_pack(&format!("count({})", nest("count(", "xs...", ", xs)...", 40)))
    }),
    excess_202x("constexpr-steps", "4194304 steps", || constants("while (true) n++;", 1)),
    excess_202x("all-constexpr-steps", "steps in all", || {
        constants("while (n < 100000) n++;", 1000)
    }),
    excess_202x("constexpr-calls", "512 nested calls", || constants("n = spin(n + 1);", 1)),
    excess_202x("constexpr-nesting", "32768 nested", || {
        constants(&format!("n = {}spin(n);", "~".repeat(2000)), 1)
    }),
    excess("type-depth", "250 nested arrays", || doubling_structs("inner", 250)),
    excess("fields", "65536 fields", || doubling_structs("left, right", 40)),
    excess("inline-type-depth", "250 nested", || inline_types(1)),
    excess("inline-type-operands", "1024 operands", || inline_types(2)),
    excess("array", "67108864 elements", || run("float cells[65536][65536];".into())),
    excess("brace-list", "262144", || run("float a[200000], b[] = { a, a };".into())),
    excess("filled-array", "65532", filled_array),
    excess("filled-pieces", "1048576 in all", filled_pieces),
    excess("casts", "3145728 instructions", || with_rows("v += ((Ints)rows[n]).cells[n];", 300)),
    excess("splats", "3145728 instructions", || with_rows("v += ((Ints)v.x).cells[n];", 3000)),
    excess("constants", "134217728 scalars", || with_rows("{ const Ints zeros = (Ints)0; }", 3000)),
    excess("split-resources", "65536 resources", split_resources),
    excess("buffer-size", "2147483648 bytes", buffer_size),
    excess("operands", "512 deep", || run(format!("v = {}v;", "n ? 1 : ".repeat(1000)))),
    excess("repeated-default", "4194304 instructions", repeated_default),
    excess("inlining", "1048576 instructions", inlining),
    excess("early-exits", "1048576 instructions", early_exits),
    excess("cut-statics", "8388608 steps", cut_statics),
    excess("demanded-loop", "1048576 instructions", demanded_loop),
    excess("copied-functions", "[noinline]", copied_functions),
    excess("call-depth", "10000 deep", || call_depth("", 20_000)),
    excess("nesting", "600 deep", || call_depth("if (x.x > 0)", 1000)),
    excess("combinations", "64 combinations", || choice(64, 1)),
    excess("split-index", "64 combinations", split_index),
    excess("uses-of-a-choice", "each use of a chosen resource", || choice(63, 6000)),
    excess("members", "16383 members in a struct", members),
    excess("cases", "16383 cases", cases),
    excess("parameters", "255 parameters of a function", parameters),
    excess("globals", "65535 global variables", globals),
    excess("instruction", "65535 words", || run(format!("printf(\"{}\");", "a".repeat(1 << 18)))),
    excess("copied-scalars", "262144 scalars", copied_scalars),
];

impl Excess {
    /// Writes the shader into `folder`, with the headers that it may include.
    pub fn write(&self, folder: &Path) -> io::Result<PathBuf> {
        fs::write(folder.join("empty.h"), "")?;
        fs::write(folder.join("blank.h"), " ".repeat(1 << 20))?;
        let path = folder.join(format!("{}.hlsl", self.name));
        fs::write(&path, shader((self.generate)()))?;
        Ok(path)
    }
}

fn declare(declarations: String) -> Parts {
    (declarations, String::new())
}

fn run(statements: String) -> Parts {
    (String::new(), statements)
}

fn nest(open: &str, core: &str, close: &str, depth: usize) -> String {
    open.repeat(depth) + core + &close.repeat(depth)
}

fn includes() -> Parts {
    declare("#include \"empty.h\"\n".repeat(70_000))
}

fn source_text() -> Parts {
    declare("#include \"blank.h\"\n".repeat(200))
}

fn doubling_macros(core: &str, levels: usize) -> Parts {
    let macros = lines(levels, |i| format!("#define M{} M{i} M{i}", i + 1));
    (format!("#define M0 {core}\n{macros}"), format!("M{levels}"))
}

fn macro_arguments() -> Parts {
    ("#define SAME(x) x".into(), nest("SAME(", "v", ")", 1000) + ";")
}

fn instantiation_depth() -> Parts {
    let up = "template <uint N> struct Up { static const uint value = Up<N + 1>::value; };";
    (up.into(), "v = Up<0>::value;".into())
}

fn instances() -> Parts {
    let up = "template <uint N> uint up() { return up<N * 2>() + up<N * 2 + 1>() + up<N + 7>(); }";
    (up.into(), "v = up<1>();".into())
}

/// Fewer instances than their limit, each of them long.
fn instantiated_code() -> Parts {
    let body = lines(300, |i| format!("x = x * x + {i};"));
    let template = format!("template <int N> float4 grind(float4 x) {{\n{body}return x; }}");
    (template, lines(40_000, |i| format!("v = grind<{i}>(v);")))
}

/// A variadic function that returns `result`.
fn with_pack(result: &str) -> Parts {
    let count = "template <typename... T> uint count(T... xs) { return sizeof...(xs); }";
    let grow = format!("template <typename... T> uint grow(T... xs) {{ return {result}; }}");
    (format!("{count}\n{grow}"), "v = grow(n, n, n, n);".into())
}

/// `count` constants, each of which runs `statement`.
fn constants(statement: &str, count: usize) -> Parts {
    let uses = lines(count, |i| format!("constexpr uint c{i} = spin({i});"));
    declare(format!("constexpr uint spin(uint n) {{ {statement} return n; }}\n{uses}"))
}

fn default_arguments() -> Parts {
    let level = |i| format!("int f{}(int a = f{i}(), int b = f{i}()) {{ return a + b; }}", i + 1);
    (format!("int f0() {{ return 1; }}\n{}", lines(40, level)), "v = f40();".into())
}

fn doubling_structs(fields: &str, levels: usize) -> Parts {
    let structs = lines(levels, |i| format!("struct S{} {{ S{i} {fields}; }};", i + 1));
    declare(format!("struct S0 {{ float x; }};\n{structs}"))
}

/// Each is an `OpTypeStruct` of `width` times the one before.
fn inline_types(width: usize) -> Parts {
    let members = |i| format!(", T{i}").repeat(width);
    let alias = |i| format!("using T{} = vk::SpirvOpaqueType<30{}>;", i + 1, members(i));
    declare(format!("using T0 = int;\n{}", lines(1000, alias)))
}

fn filled_array() -> Parts {
    let statements = "Table table = (Table)v.x; v = table.cells[n];";
    ("struct Table { float cells[70000]; };".into(), statements.into())
}

/// Few scalars, each deep in arrays of one element.
fn filled_pieces() -> Parts {
    let table = format!("struct Table {{ float cells[60000]{}; }};", "[1]".repeat(30));
    (table + "struct Row { float cells[60000]; };", "Table table = (Table)(Row)v.x;".into())
}

fn with_rows(statement: &str, count: usize) -> Parts {
    let declarations = "struct Floats { float cells[60000]; }; struct Ints { int cells[60000]; };
        RWStructuredBuffer<Floats> rows;";
    (declarations.into(), statement.repeat(count))
}

/// The indices are written in one place, since each place would get its own error.
fn split_index() -> Parts {
    let declarations = "struct Pair { Texture2D a, b; }; Pair pairs[5000];
        float4 read(uint index) { return pairs[index].a.Load(0); }";
    (declarations.into(), lines(5000, |i| format!("v += read(n + {i});")))
}

/// Each element of each array is followed as a value of its own.
fn cut_statics() -> Parts {
    let declarations = lines(20_000, |i| format!("static float cells{i}[4000];"));
    (declarations, lines(20_000, |i| format!("cells{i}[3] = v.x;")))
}

fn demanded_loop() -> Parts {
    let statement = "[unroll] for (int i = 0; i < 1 << 30; i++) v += image.Load(v.xyz, i & 7);";
    ("Texture2D image;".into(), statement.into())
}

fn split_resources() -> Parts {
    let declarations = "struct Pair { Texture2D a, b; }; Pair pairs[1000][1000];";
    (declarations.into(), "v = pairs[1][1].a.Load(0);".into())
}

fn buffer_size() -> Parts {
    let declarations =
        "struct Huge { float4x4 cells[8192][8192]; }; RWStructuredBuffer<Huge> huge;";
    (declarations.into(), "huge[0].cells[1][2] = 0;".into())
}

fn repeated_default() -> Parts {
    let function =
        format!("float4 f(float4 x = data[0]{}) {{ return x; }}", "+ data[1]".repeat(999));
    (function, "v += f();".repeat(20_000))
}

fn inlining() -> Parts {
    let level = |i| format!("void f{}(inout float4 x) {{ f{i}(x); f{i}(x); }}", i + 1);
    let first = "void f0(inout float4 x) { x = sin(x) + data[0]; }";
    (format!("{first}\n{}", lines(40, level)), "f40(v);".into())
}

/// Each exit hands on each variable.
fn early_exits() -> Parts {
    let variables = lines(4000, |i| format!("float4 t{i} = 0;"));
    let exits = lines(4000, |i| format!("t{i} = data[{i}]; if (t{i}.x > 0) break;"));
    run(format!(
        "{variables}do {{\n{exits}}} while (n--);\n{}",
        lines(4000, |i| format!("v += t{i};"))
    ))
}

fn copied_functions() -> Parts {
    let declarations = "
        template <uint N> struct Tree { Tree<N - 1> left, right; };
        template <> struct Tree<0> { uint leaf; };
        groupshared Tree<8> first, second;
        template <uint N> [noinline] void visit(inout Tree<N> a, inout Tree<N> b) {
            visit<N - 1>(a.left, b.left); visit<N - 1>(a.left, b.right);
            visit<N - 1>(a.right, b.left); visit<N - 1>(a.right, b.right);
        }
        template <> void visit<0>(inout Tree<0> a, inout Tree<0> b) { a.leaf = b.leaf; }";
    (declarations.into(), "visit<8>(first, second);".into())
}

fn call_depth(guard: &str, depth: usize) -> Parts {
    let level = |i| format!("void f{}(inout float4 x) {{ {guard} f{i}(x); }}", i + 1);
    (
        format!("void f0(inout float4 x) {{ x++; }}\n{}", lines(depth, level)),
        format!("f{depth}(v);"),
    )
}

fn choice(others: usize, uses: usize) -> Parts {
    let buffers = lines(others, |i| format!("RWStructuredBuffer<float4> b{i};"));
    let choice = lines(others, |i| format!("if (n == {i}) chosen = b{i};"));
    let uses = "chosen[n] += 1;\n".repeat(uses);
    (buffers, format!("RWStructuredBuffer<float4> chosen = data;\n{choice}{uses}"))
}

fn members() -> Parts {
    let fields = lines(16_384, |i| format!("float field{i};"));
    (
        format!("struct Wide {{ {fields} }}; StructuredBuffer<Wide> wide;"),
        "v = wide[0].field0;".into(),
    )
}

fn cases() -> Parts {
    let labels = |group: usize| lines(128, |i| format!("case {}:", group * 128 + i));
    run(format!(
        "switch (n) {{ {} }}",
        lines(128, |i| format!("{} data[{i}] = 1; break;", labels(i)))
    ))
}

fn parameters() -> Parts {
    let (list, sum) = (lines(255, |i| format!(", float4 p{i}")), lines(255, |i| format!("+ p{i}")));
    let function = format!("[noinline] float4 sum(float4 p{list}) {{ return p {sum}; }}");
    (function, format!("v = sum(v{});", lines(255, |i| format!(", data[{i}]"))))
}

fn globals() -> Parts {
    let declare = |i| format!("groupshared float g{i};");
    (lines(1 << 16, declare), lines(1 << 16, |i| format!("g{i} = 1;")))
}

fn copied_scalars() -> Parts {
    let declarations = "struct Grid { float4x4 cells[2][20000]; };
        ByteAddressBuffer bytes; RWStructuredBuffer<Grid> grids;";
    (declarations.into(), "grids[0] = bytes.Load<Grid>(0);".into())
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;
    use crate::shader::PROFILE;

    /// What is wrong with the answer to `excess`, if anything.
    fn fault(excess: &Excess, folder: &Path) -> Option<String> {
        let options = hlslc::Options::from_args(["-T", PROFILE, "-HV", excess.version]).unwrap();
        let outcome = hlslc::Compiler::new().compile_file(excess.write(folder).unwrap(), &options);
        let Err(error) = outcome else { return Some(format!("{}: it compiles", excess.name)) };
        let errors = error.diagnostics().iter().filter(|it| it.severity == hlslc::Severity::Error);
        let answer = error.to_string();
        let is_right = errors.count() == 1 && answer.contains(excess.words);
        (!is_right).then(|| format!("{}: {answer:.1000}", excess.name))
    }

    #[test]
    fn each_gets_one_error_that_names_its_limit_on_a_small_stack() {
        let folder = tempfile::tempdir().unwrap();
        let work =
            move || Vec::from_iter(EXCESSES.iter().filter_map(|it| fault(it, folder.path())));
        let faults =
            thread::Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap();
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}
