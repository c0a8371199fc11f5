//! Changes that keep a source well-formed more often than changes of bytes do, so that mutants reach
//! the later stages.

use std::ops::Range;
use std::sync::LazyLock;

use fastrand::Rng;
use regex::bytes::Regex;

/// A kind of phrase, and those that may replace it besides the others of its kind in the source.
struct Kind {
    pattern: Regex,
    spares: Vec<&'static [u8]>,
}

impl Kind {
    /// `spares` is any text, in which the phrases are sought.
    fn new(pattern: &str, spares: &'static str) -> Kind {
        let pattern = Regex::new(&format!("(?m-u){pattern}")).expect("the pattern is valid");
        let spares = pattern.find_iter(spares.as_bytes()).map(|it| it.as_bytes()).collect();
        Kind { pattern, spares }
    }

    /// Phrases in comments are left alone, since changing them changes nothing.
    fn places(&self, source: &[u8]) -> Vec<Range<usize>> {
        let is_code = |place: &Range<usize>| {
            let line = source[..place.start].rsplit(|&byte| byte == b'\n').next();
            !line.is_some_and(|line| line.starts_with(b"//"))
        };
        self.pattern.find_iter(source).map(|it| it.range()).filter(is_code).collect()
    }
}

const TYPE: &str = concat!(
    r"\b(bool|u?int(16_t|64_t)?|half|float|double|min16\w+)([1-4](x[1-4])?)?\b",
    r"|\b\w*(Buffer|Texture\w+|Sampler\w+|RayQuery|BufferPointer)\b"
);
const TYPES: &str = "
    bool bool1 bool3 bool2x2 int int1 int2 int4 int2x3 uint uint2 uint3 uint1x1 int16_t uint16_t2 int64_t
    uint64_t uint64_t3 half half3 half2x2 float float1 float2 float3 float4 float1x4 float3x1 float3x2
    float4x4 double double4 double2x2 min16float min16int2 Buffer RWBuffer StructuredBuffer
    RWStructuredBuffer AppendStructuredBuffer ConstantBuffer TextureBuffer RWByteAddressBuffer Texture1D
    Texture2DMS Texture2DArray TextureCube RWTexture3D RasterizerOrderedTexture2D SamplerComparisonState";
/// Types that need a definition, one a line, in which `@` stands for the name.
const DEFINITIONS: &str = "\
    struct @ {};
    struct @0 {}; struct @ { @0 parts[2]; float x; };
    struct @0 { int x; }; struct @ : @0 { bool2 y; };
    struct @ { float3 x; bool y[2]; row_major int2x3 z; double w; };
    struct @ { uint x : 3; int y : 5; };
    struct @ { float4 x : SV_Position; nointerpolation uint y : Y; };
    struct @ { Texture2D x; SamplerState y; float z; };
    struct @ { RWStructuredBuffer<uint> x[2]; };
    struct @ { RayQuery<0> x; };
    struct @ { uint x; float y[]; };
    struct @ { vk::BufferPointer<@> x; };
    enum @ : uint64_t { @0, @1 };
    typedef float3x2 @[2];
    typedef bool @[2][3];
    typedef uint @[];
    typedef void @;
    typedef vector<float, 7> @;
    typedef vector<uint, 16> @;
    typedef vector<bool, 5> @;
    struct @ { vector<half, 9> x; int y; };
    struct @ { int x; constexpr operator int() const { return x; } };
    typedef dx::HitObject @;
    typedef vk::BufferPointer<float2x2> @;
    typedef vk::SpirvType<21, 4, 4, vk::Literal<vk::integral_constant<uint, 32> >, vk::Literal<vk::integral_constant<bool, false> > > @;";
const MODIFIERS: &str = "
    static const constexpr groupshared precise uniform in out inout row_major column_major globallycoherent unorm
    nointerpolation centroid sample export inline volatile [noinline] [unroll] [loop] [branch] [flatten]
    [[vk::offset(6)]] [[vk::location(1)]] [[vk::push_constant]] [[vk::constant_id(0)]] [[vk::binding(0)]]
    [[vk::combinedImageSampler]] [[vk::restrict]] [[vk::ext_reference]] [[vk::ext_literal]]";
const NUMBERS: &str = "0 1 2 3 4 5 16 31 32 64 65 255 1024 65536 0x7fffffff 0xffffffff 0x100000000 0.0 0.5f 1e40 1h 1ull";
const OPERATORS: &str = " + - * / % & | ^ << >> && || == != < >= = += *= %= <<= ";
const SEMANTICS: &str = "
    SV_Position SV_Target SV_Target7 SV_Depth SV_ClipDistance SV_CullDistance1 SV_Coverage SV_PrimitiveID
    SV_IsFrontFace SV_InstanceID SV_GroupIndex SV_DispatchThreadID SV_Barycentrics SV_TessFactor
    SV_ViewID SV_StencilRef SV_SampleIndex SV_DomainLocation SV_RenderTargetArrayIndex";
const STATEMENTS: &str = "break; continue; return; discard; return 0;";

static KINDS: LazyLock<[Kind; 13]> = LazyLock::new(|| {
    [
        Kind::new(TYPE, TYPES),
        Kind::new(r"\b[A-Za-z_]\w*", ""),
        Kind::new(r"\b[A-Za-z_]\w*\(", hlslc_stdlib::SOURCE),
        Kind::new(r"\b[0-9][\w.]*", NUMBERS),
        Kind::new(r"[-+*/%&|^<>=!]+ ", OPERATORS),
        Kind::new(r"\bSV_\w+", SEMANTICS),
        Kind::new(r"\.\w+", ".x .w .yx .xxx .wzyx ._11 ._m00_m11 .mips .Length"),
        Kind::new(r"\([^()\n]*\)", ""),
        Kind::new(r"\[[^\[\]\n]*\]", "[] [0] [1] [2][2]"),
        Kind::new(r"<[^<>\n]*>", ""),
        Kind::new(r"\{[^{}]*\}", "{}"),
        Kind::new(r"\b[^;{}\n]*;", STATEMENTS),
        Kind::new(r"\b[\w.]+(\([^()\n]*\)|\[[^\[\]\n]*\])*", ""),
    ]
});

/// Flags that change what is compiled, beside the profile.
const FLAGS: &str = "
    -O0, -Zi, -Zpr, -Gis, -HV 2018, -HV 202x, -enable-16bit-types, -pack-optimized, -fspv-reflect,
    -fspv-debug=vulkan-with-source, -fspv-target-env=vulkan1.0, -fspv-target-env=vulkan1.1,
    -fspv-use-vulkan-memory-model, -fvk-use-gl-layout, -fvk-use-dx-layout, -fvk-use-scalar-layout,
    -fspv-flatten-resource-arrays, -fspv-preserve-bindings, -fspv-preserve-interface,
    -fspv-use-descriptor-heap, -fspv-use-emulated-heap, -fvk-invert-y, -fvk-use-dx-position-w,
    -fsanitize=all, -Wgpu, -fskip-unused-functions, -fspv-extension=KHR -fspv-extension=SPV_EXT_long_vector,
    -T ps_6_6, -T vs_6_6, -T lib_6_6, -T cs_6_9, -T lib_6_9";

/// Changes the first `size` bytes of `data`, and returns their new number.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let rng = &mut Rng::with_seed(seed.into());
    let source = &data[..size];
    let mutant = match rng.u8(..16) {
        0 | 1 => None,
        2 => add_flag(rng, source),
        3 => add_modifier(rng, source),
        4 | 5 => define_type(rng, source),
        _ => graft(rng, source, source),
    };
    match mutant {
        Some(mutant) => write(&mutant, &mut data[..max_size]),
        None => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
}

/// Writes `source` with a phrase of `donor` to `out`, and returns the number of bytes.
pub fn cross(source: &[u8], donor: &[u8], out: &mut [u8], seed: u32) -> usize {
    graft(&mut Rng::with_seed(seed.into()), source, donor).map_or(0, |mutant| write(&mutant, out))
}

fn write(mutant: &[u8], out: &mut [u8]) -> usize {
    let size = mutant.len().min(out.len());
    out[..size].copy_from_slice(&mutant[..size]);
    size
}

fn add_flag(rng: &mut Rng, source: &[u8]) -> Option<Vec<u8>> {
    let flag = rng.choice(Vec::from_iter(FLAGS.split(',')))?.trim();
    Some([source, b"\n// FLAG: ", flag.as_bytes(), b"\n"].concat())
}

fn add_modifier(rng: &mut Rng, source: &[u8]) -> Option<Vec<u8>> {
    let modifier = rng.choice(Vec::from_iter(MODIFIERS.split_whitespace()))?;
    let (before, after) = source.split_at(rng.choice(KINDS[0].places(source))?.start);
    Some([before, modifier.as_bytes(), b" ", after].concat())
}

/// Replaces a built-in type by one that is defined at the top.
fn define_type(rng: &mut Rng, source: &[u8]) -> Option<Vec<u8>> {
    let name = format!("Type{}_", rng.u8(..));
    let definition = rng.choice(Vec::from_iter(DEFINITIONS.lines()))?.trim().replace('@', &name);
    let place = rng.choice(KINDS[0].places(source))?;
    let (before, after) = (&source[..place.start], &source[place.end..]);
    Some([definition.as_bytes(), b"\n", before, name.as_bytes(), after].concat())
}

/// Replaces a phrase by another of its kind, puts the other before it, or removes it.
fn graft(rng: &mut Rng, source: &[u8], donor: &[u8]) -> Option<Vec<u8>> {
    let kind = rng.choice(KINDS.iter())?;
    let place = rng.choice(kind.places(source))?;
    let spare = rng.choice(&kind.spares).filter(|_| rng.bool());
    let phrase = match spare {
        Some(&spare) => spare,
        None => &donor[rng.choice(kind.places(donor))?],
    };
    let (phrase, rest) = match rng.u8(..8) {
        0 => (&b""[..], place.end),
        1 => (phrase, place.start),
        _ => (phrase, place.end),
    };
    Some([&source[..place.start], phrase, &source[rest..]].concat())
}
