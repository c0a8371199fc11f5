//! Shaders that are large in one way each. All that they declare reaches the output.

use crate::shader::{Parts, lines, shader};

pub struct Axis {
    pub name: &'static str,
    /// As in a large real shader, so that starting the process does not hide the growth.
    pub size: usize,
    generate: fn(usize) -> Parts,
}

pub const AXES: &[Axis] = &[
    Axis { name: "functions", size: 500, generate: functions },
    Axis { name: "statements", size: 2000, generate: statements },
    Axis { name: "branches", size: 500, generate: branches },
    Axis { name: "loops", size: 200, generate: loops },
    Axis { name: "cases", size: 200, generate: cases },
    Axis { name: "nesting", size: 24, generate: nesting },
    Axis { name: "call-depth", size: 24, generate: call_depth },
    Axis { name: "unrolling", size: 100, generate: unrolling },
    Axis { name: "struct-members", size: 400, generate: struct_members },
    Axis { name: "resources", size: 400, generate: resources },
    Axis { name: "macros", size: 2000, generate: macros },
    Axis { name: "macro-work", size: 200, generate: macro_work },
    Axis { name: "template-instances", size: 300, generate: template_instances },
    Axis { name: "specializations", size: 300, generate: specializations },
    Axis { name: "tables", size: 400, generate: tables },
    Axis { name: "computed-tables", size: 400, generate: computed_tables },
    Axis { name: "split-resources", size: 400, generate: split_resources },
    Axis { name: "resource-methods", size: 400, generate: resource_methods },
    Axis { name: "getters", size: 400, generate: getters },
    Axis { name: "sample-offsets", size: 2000, generate: sample_offsets },
];

impl Axis {
    pub fn shader(&self, size: usize) -> String {
        shader((self.generate)(size))
    }
}

fn functions(size: usize) -> Parts {
    let define = |i| format!("float4 f{i}(float4 x, uint n) {{ return sin(x) * n + {i}; }}");
    (lines(size, define), lines(size, |i| format!("v = f{i}(v, n);")))
}

fn statements(size: usize) -> Parts {
    let statement = |i| format!("float4 t{i} = v * {i}.5 + data[n + {i}]; v.xz += t{i}.yw;");
    (String::new(), lines(size, statement))
}

fn branches(size: usize) -> Parts {
    let branch =
        |i| format!("float4 t{i} = v; if (v.x > {i}) t{i} = data[{i}]; else if (n == {i}) return;");
    (String::new(), lines(size, branch) + &lines(size, |i| format!("v += t{i};")))
}

fn loops(size: usize) -> Parts {
    let one = |i| format!("for (uint i = 0; i < n; i++) {{ if (v.x > {i}) break; v += data[i]; }}");
    (String::new(), lines(size, one))
}

fn cases(size: usize) -> Parts {
    let case = |i| format!("case {i}: v = v.yzwx * data[{i}]; break;");
    (String::new(), format!("switch (n) {{\n{}}}", lines(size, case)))
}

/// Many nests side by side, since the limit on depth keeps one too small to time.
fn nesting(size: usize) -> Parts {
    let open = |i| match i % 2 {
        0 => format!("if (v.x > {i}) {{ v += data[n + {i}];"),
        _ => format!("for (uint i{i} = 0; i{i} < n; i{i}++) {{ v *= data[i{i}];"),
    };
    (String::new(), (lines(size, open) + &"}".repeat(size)).repeat(20))
}

fn call_depth(size: usize) -> Parts {
    let define =
        |i| format!("void f{}(inout float4 x) {{ x += data[{i}]; f{i}(x); x *= x; }}", i + 1);
    let declarations =
        "void f0(inout float4 x) { x = sin(x); }\n".to_owned() + &lines(size, define);
    (declarations, format!("f{size}(v);\n").repeat(20))
}

fn unrolling(size: usize) -> Parts {
    let fill = format!("[unroll] for (uint i = 0; i < {size}; i++) taps[i] = data[n + i] * v;");
    let sum = format!("[unroll] for (uint j = 0; j < {size}; j++) if (v.x < j) v += taps[j];");
    (String::new(), format!("{{ float4 taps[{size}];\n{fill}\n{sum} }}\n").repeat(5))
}

fn struct_members(size: usize) -> Parts {
    let members = lines(size, |i| format!("float4 m{i};"));
    let declarations = format!("struct S {{\n{members}}};\nRWStructuredBuffer<S> items;");
    let uses = lines(size, |i| format!("s.m{i} += v; v *= s.m{i};"));
    (declarations, format!("S s = items[n];\n{uses}items[n] = s;"))
}

fn resources(size: usize) -> Parts {
    let declare = |i| format!("Texture2D t{i}; cbuffer C{i} {{ float4 c{i}; }}");
    (lines(size, declare), lines(size, |i| format!("v += t{i}[uint2(n, n)] * c{i};")))
}

fn macros(size: usize) -> Parts {
    let define = |i| format!("#ifndef M{i}\n#define M{i}(x, y) (TWICE(x) + y##.5)\n#endif");
    let declarations = "#define TWICE(x) ((x) * (x))\n".to_owned() + &lines(size, define);
    (declarations, lines(size, |i| format!("v = M{i}(v, {i});")))
}

/// As with Boost.Preprocessor, each statement takes thousands of expansions that leave no token.
fn macro_work(size: usize) -> Parts {
    let level = |i| format!("#define W{}(x) W{i}(W{i}(CAT(x,)))", i + 1);
    let declarations = "#define CAT(a, b) a##b\n#define W0(x) x\n".to_owned() + &lines(10, level);
    (declarations, lines(size, |i| format!("v = sin(v) * W10({i}.5);")))
}

fn template_instances(size: usize) -> Parts {
    let templates = "template <int N> struct Box { float4 x; float4 get() { return x * N; } };\n\
                     template <typename T> float4 open(T box) { return sin(box.get()); }";
    (templates.to_owned(), lines(size, |i| format!("Box<{i}> b{i} = {{ v }}; v += open(b{i});")))
}

fn specializations(size: usize) -> Parts {
    let define =
        |i| format!("template <> struct Tap<{i}> {{ static const int weight = {i} + 2; }};");
    let declarations = "template <int N> struct Tap;\n".to_owned() + &lines(size, define);
    (declarations, lines(size, |i| format!("v = sin(v) * Tap<{i}>::weight;")))
}

/// In this axis and the next four, both the size of a value and the number of its uses grow.
fn tables(size: usize) -> Parts {
    let numbers = lines(size * 16, |i| format!("{i}.5,"));
    let readers = lines(size, |i| format!("float f{i}(uint n) {{ return T[n + {i}]; }}"));
    let declarations = format!("static const float T[] = {{\n{numbers}}};\n{readers}");
    (declarations, lines(size, |i| format!("v += f{i}(n);")))
}

fn computed_tables(size: usize) -> Parts {
    let vectors = lines(size, |i| format!("normalize(float4({i}, 1, 2, 3)),"));
    let look = format!("float4 look(uint n) {{ float4 T[] = {{\n{vectors}}}; return T[n]; }}");
    (look, lines(size, |i| format!("v += look(n + {i});")))
}

fn split_resources(size: usize) -> Parts {
    let declarations = format!("struct Material {{ Texture2D a, b; }}; Material m[{size}];");
    (declarations, lines(size, |i| format!("v += m[{i}].a[n.xx];")))
}

fn resource_methods(size: usize) -> Parts {
    let method = "float4 at(uint i) { return images[i][i.xx]; }";
    let declarations = format!("struct Scene {{ Texture2D images[{size}]; {method} }} scene;");
    (declarations, lines(size, |i| format!("v += scene.at(n + {i});")))
}

fn getters(size: usize) -> Parts {
    let declarations = format!(
        "struct Scene {{ float4 lights[{size}]; }}; RWStructuredBuffer<Scene> scenes;
         Scene scene() {{ return scenes[0]; }}"
    );
    (declarations, lines(size, |i| format!("v += scene().lights[n + {i}];")))
}

/// More turns than `[unroll]` writes out for speed alone.
fn sample_offsets(size: usize) -> Parts {
    let each = "v += image.Load(int3(v.xyz), int2(i & 7, 0));";
    ("Texture2D image;".into(), format!("[unroll] for (int i = 0; i < {size}; i++) {each}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shader::PROFILE;

    #[test]
    fn each_axis_makes_the_module_grow() {
        let options = hlslc::Options::from_args(["-T", PROFILE]).unwrap();
        for axis in AXES {
            let [small, large] = [2, 20].map(|size| {
                let shader = hlslc::compile(axis.name, axis.shader(size), &options);
                shader.unwrap_or_else(|error| panic!("{error}")).words().len()
            });
            assert!(large > small + 18 * 4, "{}: {small} and {large} words", axis.name);
        }
    }
}
