//! Limits that only a long, generated source reaches.

fn repeat(count: u32, piece: impl Fn(u32) -> String) -> String {
    (0..count).map(piece).collect()
}

#[track_caller]
fn assert_refused(declarations: &str, body: &str, words: &str) {
    let source = format!(
        "RWBuffer<float> Out;\n{declarations}
        [numthreads(1, 1, 1)] void main(uint id : SV_DispatchThreadID) {{\n{body}}}"
    );
    let Err(error) = hlslc_suite::compile(&source, "-T cs_6_6") else { panic!("it compiles") };
    let error = error.to_string();
    assert!(error.contains(words) && error.matches("error[").count() == 1, "{error}");
}

#[test]
fn members_of_a_struct() {
    let fields = repeat(16_384, |n| format!("float field{n};\n"));
    let declarations = format!("struct Wide {{ {fields} }};\nStructuredBuffer<Wide> In;");
    assert_refused(&declarations, "Out[0] = In[0].field0;", "16383 members in a struct");
}

#[test]
fn parameters_of_a_function() {
    let parameters = repeat(255, |n| format!(", float p{n}"));
    let sum = repeat(255, |n| format!(" + p{n}"));
    let function = format!("[noinline] float sum(float p{parameters}) {{ return p{sum}; }}");
    let call = format!("Out[0] = sum(id{});", repeat(255, |n| format!(", Out[{n}]")));
    assert_refused(&function, &call, "255 parameters of a function");
}

#[test]
fn cases_of_a_switch() {
    let case =
        |n| format!("{} Out[{n}] = 1; break;", repeat(128, |m| format!("case {n}{m:03}:\n")));
    let body = format!("switch (id) {{ {} }}", repeat(128, |n| case(n + 1)));
    assert_refused("", &body, "16383 cases");
}

#[test]
fn depth_of_a_type() {
    let structs = repeat(250, |n| format!("struct S{} {{ S{n} inner; }};\n", n + 1));
    assert_refused(&format!("struct S0 {{ float x; }};{structs}"), "", "250 nested arrays");
}

#[test]
fn default_arguments_that_double() {
    let level = |n| format!("int f{}(int a = f{n}(), int b = f{n}()) {{ return a + b; }}\n", n + 1);
    let functions = format!("int f0() {{ return 1; }}\n{}", repeat(40, level));
    assert_refused(&functions, "Out[0] = f40();", "65536 uses of default arguments");
}

#[test]
fn uses_of_a_wide_choice() {
    let buffers = repeat(63, |n| format!("RWBuffer<float> B{n};\n"));
    let choice = repeat(63, |n| format!("if (id == {n}) chosen = B{n};\n"));
    let body =
        format!("RWBuffer<float> chosen = Out; {choice}{}", "chosen[id] += 1;\n".repeat(6000));
    assert_refused(&buffers, &body, "each use of a chosen resource");
}
