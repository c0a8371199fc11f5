//! Large shaders compile, to modules that are no larger than their work.

use anyhow::Result;
use hlslc_suite::{compile, instructions};
use rspirv::spirv::Op;

const COMPUTE: &str = "-T cs_6_6";
const FLATTENED: &str = "-T cs_6_6 -fspv-flatten-resource-arrays";

/// Each `@` in `pattern` becomes the number of its repetition.
fn repeat(pattern: &str, count: usize) -> String {
    (0..count).map(|index| pattern.replace('@', &index.to_string()) + "\n").collect()
}

fn kernel(declarations: &str, statements: &str) -> String {
    format!(
        "RWStructuredBuffer<float4> data; Texture2D image; SamplerState filter;\n{declarations}\n\
         [numthreads(1, 1, 1)] void main(uint n : SV_GroupIndex) {{\n\
         float4 v = data[n];\n{statements}\ndata[n] = v; }}"
    )
}

fn count(module: &[u32], opcode: Op) -> Result<usize> {
    Ok(instructions(module, &[opcode])?.len())
}

/// Its size times its calls passes the limit on steps.
#[test]
fn a_table_is_one_variable_however_it_is_reached() -> Result<()> {
    const CALLS: usize = 2100;
    let (scalars, vectors) = (repeat("@.5,", 4096), repeat("-float2(@, 1) / 3,", 2048));
    let forms = [
        "static const float T[] = { SCALARS }; float look(uint i) { return T[i]; }",
        "float look(uint i) { float T[64][64] = { SCALARS }; return T[i / 64][i % 64]; }",
        "float look(uint i) { const float2 T[] = { VECTORS }; return T[i].x; }",
        "float look(uint i) { const float2 a = 1, T[] = { a, VECTORS }; return T[i].x; }",
        "float look(uint i) { const float T[] = { asfloat(1u), SCALARS }; return T[i]; }",
        "struct S { float a, b[3]; }; static const S T[] = { SCALARS };
         float at(S table[1024], uint i) { return table[i].a; }
         float look(uint i) { return at(T, i); }",
    ];
    for form in forms {
        let declarations = form.replace("SCALARS", &scalars).replace("VECTORS", &vectors);
        let source = kernel(&declarations, &repeat("v.x += look(n + @);", CALLS));
        let module = compile(&source, COMPUTE)?;
        // The others are `data` and `n`.
        assert_eq!(count(&module, Op::Variable)?, 3, "{form}");
        assert!(module.len() < 50_000 + 50 * CALLS, "{form}: {} words", module.len());
    }
    Ok(())
}

#[test]
fn an_element_of_a_table_is_a_constant_for_inline_spirv() -> Result<()> {
    let declarations = format!(
        "static const uint2 T[] = {{ {} }};
         [[vk::ext_instruction(81)]] float extract(float4 v, [[vk::ext_literal]] uint i);",
        repeat("@, @ % 4,", 100)
    );
    let module = compile(&kernel(&declarations, "v = extract(v, T[7].y);"), COMPUTE)?;
    let extraction = &instructions(&module, &[Op::CompositeExtract])?[0];
    assert_eq!(extraction.operands[1].unwrap_literal_bit32(), 3);
    Ok(())
}

#[test]
fn split_resources_cost_only_those_that_a_use_can_reach() -> Result<()> {
    const USES: usize = 1500;
    let forms = [
        ("struct M { Texture2D a, b; }; M m[9000];", "m[@].b[n.xx]", 1),
        (
            "struct A { Texture2D t[9000]; float4 at(uint i) { return t[i][i.xx]; } } a;",
            "a.at(@)",
            1,
        ),
        ("Texture2D t[2][9000];", "t[n >> 1 ^ @][@][n.xx]", 2),
    ];
    for (declarations, term, candidates) in forms {
        let source = kernel(declarations, &repeat(&format!("v += {term};"), USES));
        let module = compile(&source, FLATTENED)?;
        assert_eq!(count(&module, Op::ImageFetch)?, candidates * USES, "{term}");
    }
    Ok(())
}

#[test]
fn a_getter_loads_only_the_element_in_use() -> Result<()> {
    let forms = [
        "RWStructuredBuffer<Scene> s; Scene scene() { return s[0]; }",
        "RWByteAddressBuffer s; Scene scene() { return s.Load<Scene>(0); }",
        "groupshared Scene s; Scene scene() { return s; }",
        "uint64_t s; Scene scene() { return vk::BufferPointer<Scene>(s).Get(); }",
    ];
    for form in forms {
        let declarations = format!("struct Scene {{ float4 lights[512]; uint count; }}; {form}");
        let statements = repeat("data[@] = scene().lights[scene().count - @];", 20);
        let module = compile(&kernel(&declarations, &statements), COMPUTE)?;
        assert_eq!(count(&module, Op::Variable)?, 3, "{form}");
        assert!(module.len() < 5000, "{form}: {} words", module.len());
    }
    Ok(())
}

#[test]
fn a_large_copy_that_is_needed_is_a_loop() -> Result<()> {
    let declarations = "struct Scene { float4 lights[4096]; }; RWStructuredBuffer<Scene> s;
        Scene either(uint n) { if (n) return s[1]; return s[0]; }";
    let forms = [
        ("{ Scene c = s[0]; data[@] = v; v += c.lights[n]; }", 1),
        ("{ Scene c = s[@]; c.lights[n] = v; v += c.lights[n / 2]; }", 1),
        ("v += either(n - @).lights[n];", 2),
    ];
    for (form, loops) in forms {
        let module = compile(&kernel(declarations, &repeat(form, 20)), COMPUTE)?;
        assert_eq!(count(&module, Op::LoopMerge)?, 20 * loops, "{form}");
        assert!(module.len() < 10_000, "{form}: {} words", module.len());
    }
    Ok(())
}

#[test]
fn loads_of_coherent_memory_keep_their_order() -> Result<()> {
    let declarations =
        "struct Row { float cells[100]; }; globallycoherent RWStructuredBuffer<Row> s;";
    let variables =
        |statement| count(&compile(&kernel(declarations, statement), COMPUTE)?, Op::Variable);
    assert_eq!(variables("Row copy = s[0]; v = copy.cells[n];")?, 3);
    assert_eq!(variables("Row copy = s[0]; v = copy.cells[s[1].cells[0]];")?, 4);
    Ok(())
}

/// Two loops that spend the whole budget for unrolling, and stay.
const SPENDTHRIFT: &str = "
    [unroll] for (int i = 0; i < 1000; i++) [unroll] for (int j = 0; j < 1000; j++) v *= data[i ^ j];";

#[test]
fn small_loops_are_unrolled_after_the_budget_is_spent() -> Result<()> {
    let statements = format!("{SPENDTHRIFT} [unroll] for (int k = 0; k < 9; k++) v = sin(v);");
    let module = compile(&kernel("", &statements), COMPUTE)?;
    assert_eq!(count(&module, Op::LoopMerge)?, 2);
    assert_eq!(count(&module, Op::ExtInst)?, 9);
    Ok(())
}

#[test]
fn loops_that_need_it_are_unrolled_past_every_budget() -> Result<()> {
    const TURNS: usize = 1200;
    let forms = [
        "[unroll] for (int k = 0; k < 1200; k++) v += image.Load(int3(v.xyz), int2(k & 7, 0));",
        "[unroll] for (int k = 0; k < 1200; k++) v += t[k][n.xx];",
        "[unroll] for (int y = 0; y < 3; y++) [unroll] for (int x = y; x < y + 400; x++)
             v += image.Load(int3(v.xyz), x & 7);",
        "int2 offsets[1200];
         [unroll] for (int k = 0; k < 1200; k++) offsets[k] = k % 7;
         [unroll] for (int m = 0; m < 1200; m++) v += image.Load(int3(v.xyz), offsets[m]);",
    ];
    for form in forms {
        let source = kernel("Texture2D t[1200];", &format!("{SPENDTHRIFT} {form}"));
        let module = compile(&source, FLATTENED)?;
        assert_eq!(count(&module, Op::ImageFetch)?, TURNS, "{form}");
        assert_eq!(count(&module, Op::LoopMerge)?, 2, "{form}");
    }
    Ok(())
}
