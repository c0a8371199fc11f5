//! Constant folding agrees with the device, for every operator and foldable intrinsic on edge values.
//!
//! Each expression is computed three times: by the device from a buffer, from literals, which the
//! checker folds, and from the results of calls, which only the mid-end folds. Expressions keep clear
//! of what SPIR-V leaves undefined.

use anyhow::{Context, Result};
use hlslc_suite::{compile, instructions};
use rspirv::spirv::Op;
use shader_run::{Bindings, Gpu, Shader};

const FLAGS: &str = "-T cs_6_6 -enable-16bit-types -fspv-target-env=vulkan1.3";
/// NVIDIA's driver refuses a local table of 20 KB.
const MAX_TABLE_LENGTH: usize = 1024;

/// Expressions in `$a` and `$b`, which have type `T`. Each is widened to 64 bits.
const INTEGER: &str = "
    ~$a; !$a; abs($a); sign($a); countbits($a); reversebits($a); (bool)$a;
    (int16_t)$a; (uint16_t)$a; (int)$a; (uint)$a; (uint64_t)$a;
    $a + $b; $a - $b; $a * $b; $a & $b; $a | $b; $a ^ $b; $a << $b; $a >> $b;
    $a / ($b == (T)0 || $b == (T)-1 ? (T)1 : $b); $a % ($b == (T)0 || $b == (T)-1 ? (T)1 : $b);
    $a == $b; $a != $b; $a < $b; $a <= $b; $a > $b; $a >= $b; $a && $b; $a || $b;
    min($a, $b); max($a, $b); clamp($a, min($b, (T)2), (T)2); mad($a, $b, $a);
    dot(vector<T, 2>($a, $b), vector<T, 2>($b, $b)); any(vector<T, 2>($a, $b));
    all(vector<T, 2>($a, $b)); select($a < $b, $a, $b)";
const WORD: &str = "firstbitlow($a); firstbithigh($a); asuint(f16tof32($a & 0xfc00)); asuint(f16tof32($a & 0xbbff | 0x400))";
/// By their bits, since a driver may skip the rounding of a float that is widened at once.
const FROM_INTEGER: &str = "asuint((float)$a); asuint16((half)(T)($a & (T)0x7fff))";

const FLOAT_TESTS: &str = "
    (bool)$a; $a == $b; $a != $b; $a < $b; $a <= $b; $a > $b; $a >= $b;
    isnan($a); isinf($a); isfinite($a)";
const FLOAT: &str = "-$a; abs($a); $a + $b; $a - $b; $a * $b; min($a, $b); max($a, $b); (float)$a";
const FINITE_TO_INTEGER: &str = "
    (int)$a; (int16_t)$a; (int64_t)$a; (uint)abs($a); (uint64_t)abs($a); sign($a); f32tof16((half)$a)";
const FINITE: &str = "
    floor($a); ceil($a); round($a); trunc($a); frac($a); saturate($a); step($a, $b);
    clamp($a, -abs($b), abs($b))";

/// Vulkan allows these an error, which is larger far from zero. `fmod` keeps clear of whole quotients,
/// where that error changes the result by a whole divisor.
const APPROXIMATE: &str = "
    $a / $b; fmod($a, $b * (T)1.0625); rcp($a); sqrt(abs($a)); rsqrt(abs($a));
    exp($a); exp2($a); log(abs($a));
    log2(abs($a)); log10(abs($a)); pow(abs($a), $b); ldexp($a, $b); sin($a); cos($a); tan($a);
    asin($a / 4); acos($a / 4); atan($a); atan2($a, $b); sinh($a); cosh($a); tanh($a); degrees($a);
    radians($a); lerp($a, $b, (T)0.25); smoothstep($b, $b + 2, $a); mad($a, $b, $a);
    dot(float2($a, $b), float2($b, 2)); length(float2($a, $b)); distance(float2($a, 1), float2(2, $b));
    normalize(float2($a, $b)).x; cross(float3($a, $b, 1), float3(2, $a, $b)).y;
    reflect(float2($a, $b), float2(0.6, 0.8)).x; refract(float2(0.6, -0.8), float2(0, 1), abs($a)).y;
    faceforward($a, $b, (T)1); determinant(float2x2($a, 1, 2, $b));
    mul(float2x2($a, 1, 2, $b), float2(3, 4)).x; mul(float2(3, 4), float2x2($a, 1, 2, $b)).x;
    mul(float2x2($a, 1, 2, $b), float2x2(3, $a, $b, 4))._12; transpose(float2x2($a, 1, $b, 2))._12";

const SPECIAL: [f64; 7] = [0.0, -0.0, 1.0, -2.5, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
const ROUNDING: [f64; 8] = [0.0, 0.5, -0.5, 1.5, -1.5, 2.5, 0.999_511_718_75, -1024.0];
const MODEST: [f64; 5] = [0.375, -0.875, 1.0, 2.25, -3.125];

#[test]
fn integers_fold_as_the_device_computes() -> Result<()> {
    for (bits, signed, unsigned) in
        [(16, "int16_t", "uint16_t"), (32, "int", "uint"), (64, "int64_t", "uint64_t")]
    {
        let top = 1i64 << (bits - 1);
        let values = [0, 1, -1, -7, bits, bits + 3, top, top.wrapping_sub(1)];
        for ty in [signed, unsigned] {
            // NVIDIA's driver makes +32768 of the least `int16_t`, negated and widened to 64 bits in one step.
            let negation = if bits == 16 { "(int)-$a" } else { "-$a" };
            let own = if bits == 32 { format!("{negation}; {WORD}") } else { negation.to_owned() };
            for expressions in [INTEGER, FROM_INTEGER, &own] {
                compare::<_, i64>(ty, &values, expressions, Folds::Always)?;
            }
            compare::<_, f64>(ty, &values, "(double)$a", Folds::Always)?;
        }
    }
    Ok(())
}

#[test]
fn floats_fold_as_the_device_computes() -> Result<()> {
    for ty in ["half", "float", "double"] {
        compare::<_, i64>(ty, &SPECIAL, FLOAT_TESTS, Folds::Exactly)?;
        compare::<_, f64>(ty, &SPECIAL, FLOAT, Folds::Exactly)?;
        compare::<_, f64>(ty, &ROUNDING, FLOAT, Folds::Exactly)?;
        compare::<_, i64>(ty, &ROUNDING, FINITE_TO_INTEGER, Folds::Exactly)?;
        compare::<_, f64>(ty, &ROUNDING, FINITE, Folds::Exactly)?;
    }
    compare::<_, f64>("float", &MODEST, APPROXIMATE, Folds::Within(1e-3))?;
    compare::<_, f64>("half", &MODEST, APPROXIMATE, Folds::Within(2e-2))
}

/// What is asked of the compiler. It leaves some floats to the device, such as NaNs.
#[derive(Clone, Copy, PartialEq)]
enum Folds {
    /// Exactly, with nothing left to the device.
    Always,
    Exactly,
    Within(f64),
}

/// A type that holds any integer or any float, and travels as 64 bits.
trait Wide: Copy + std::fmt::Debug {
    const HLSL: &str;
    fn literal(self) -> String;
    fn to_word(self) -> u64;
    fn from_word(word: u64) -> Self;
    fn agrees(self, other: Self, tolerance: f64) -> bool;
}

impl Wide for i64 {
    const HLSL: &str = "int64_t";

    fn literal(self) -> String {
        format!("{self:#x}ull")
    }

    fn to_word(self) -> u64 {
        self as u64
    }

    fn from_word(word: u64) -> i64 {
        word as i64
    }

    fn agrees(self, other: i64, _: f64) -> bool {
        self == other
    }
}

impl Wide for f64 {
    const HLSL: &str = "double";

    fn literal(self) -> String {
        format!("{self:?}L").replace("infL", "1.#INF").replace("NaNL", "(1.#INF - 1.#INF)")
    }

    fn to_word(self) -> u64 {
        self.to_bits()
    }

    fn from_word(word: u64) -> f64 {
        f64::from_bits(word)
    }

    fn agrees(self, other: f64, tolerance: f64) -> bool {
        let is_close = (self - other).abs() <= tolerance * other.abs().max(1.0);
        self == other || is_close && other.is_finite() || self.is_nan() && other.is_nan()
    }
}

/// Computes each of `expressions` for every pair of `values`, converted to `ty`.
fn compare<In: Wide, Out: Wide>(
    ty: &str,
    values: &[In],
    expressions: &str,
    folds: Folds,
) -> Result<()> {
    let expressions: Vec<&str> = expressions.split(';').map(str::trim).collect();
    let pairs: Vec<[In; 2]> =
        values.iter().flat_map(|&a| values.iter().map(move |&b| [a, b])).collect();
    let mut parts = pairs.chunks(MAX_TABLE_LENGTH / expressions.len());
    parts.try_for_each(|pairs| compare_pairs::<In, Out>(ty, pairs, &expressions, folds))
}

fn compare_pairs<In: Wide, Out: Wide>(
    ty: &str,
    pairs: &[[In; 2]],
    expressions: &[&str],
    folds: Folds,
) -> Result<()> {
    let Some(gpu) = hlslc_suite::gpu() else { return Ok(()) };
    let row = |[a, b]: [String; 2]| {
        let cell = |text: &&str| format!("(Out)({}), ", text.replace("$a", &a).replace("$b", &b));
        expressions.iter().map(cell).collect::<String>()
    };
    let words: Vec<u64> = pairs.as_flattened().iter().map(|value| value.to_word()).collect();
    let run = |table: String, first: &str| {
        let count = expressions.len();
        let source = format!(
            "typedef {ty} T; typedef {} Out;
            StructuredBuffer<vector<{}, 2> > pairs;
            RWStructuredBuffer<Out> results;
            T hide(T x) {{ return x; }}
            [numthreads(1, 1, 1)] void main(uint pair : SV_DispatchThreadID) {{
                const Out table[] = {{ {table} }};
                for (uint i = 0; i < {count}; ++i) results[pair * {count} + i] = table[{first} + i];
            }}",
            Out::HLSL,
            In::HLSL,
        );
        let module = compile(&source, FLAGS)?;
        let results = dispatch(gpu, &module, &words, count);
        results.with_context(|| format!("{ty}: {expressions:?}")).map(|results| (results, module))
    };
    let tolerance = if let Folds::Within(tolerance) = folds { tolerance } else { 0.0 };

    let (computed, module) =
        run(row(["x", "y"].map(|part| format!("((T)pairs[pair].{part})"))), "0")?;
    // A table of one element is only that element.
    assert!(
        expressions.len() == 1 || builds_table(&module)?,
        "an unfolded table would go unnoticed"
    );
    for wrapper in ["", "hide"] {
        let literal = |value: In| format!("{wrapper}((T){})", value.literal());
        let table = pairs.iter().map(|pair| row(pair.map(literal))).collect();
        let (folded, module) = run(table, &format!("pair * {}", expressions.len()))?;
        if folds == Folds::Always {
            assert!(
                !builds_table(&module)?,
                "{wrapper}(..) leaves some unfolded: {ty} {expressions:?}"
            );
        }
        let cases = pairs.iter().flat_map(|pair| expressions.iter().map(move |text| (pair, text)));
        let results = folded.iter().zip(&computed).map(|(&a, &b)| [a, b].map(Out::from_word));
        let wrong: Vec<String> = cases
            .zip(results)
            .filter(|(_, [folded, computed])| !folded.agrees(*computed, tolerance))
            .map(|((pair, text), [a, b])| format!("{ty} {text} of {pair:?}: {a:?}, not {b:?}"))
            .collect();
        assert!(wrong.is_empty(), "{wrapper}(..) folds wrongly:\n{}", wrong.join("\n"));
    }
    Ok(())
}

/// Whether the table is put together at run time.
fn builds_table(module: &[u32]) -> Result<bool> {
    Ok(!instructions(module, &[Op::CompositeConstruct])?.is_empty())
}

/// Runs a group for each two `words`, and returns the `count` results of each.
fn dispatch(gpu: &Gpu, module: &[u32], words: &[u64], count: usize) -> Result<Vec<u64>> {
    let groups = words.len() / 2;
    let (pairs, results) = (gpu.buffer(words)?, gpu.buffer(&vec![0u64; groups * count])?);
    let bindings = Bindings::new().bind(0, 0, pairs.storage()).bind(0, 1, results.storage());
    gpu.dispatch(&Shader::compute(module), &bindings, [groups as u32, 1, 1])?;
    Ok(results.read())
}
