//! Hit objects behave as values, however they are copied.
//!
//! Each random program runs twice: with `dx::HitObject`, and with a struct in its place. Lavapipe has
//! no hit objects, so the first module has [stand-ins](stand_in) for SPIR-V's.

mod stand_in;

use fastrand::Rng;
use hlslc_suite::{compile, gpu};
use shader_run::{Bindings, Gpu, Shader};

const PROGRAMS: u64 = 40;
const INVOCATIONS: u32 = 16;

const REAL: &str = r#"
    typedef dx::HitObject Hit;
    #define EMPTY(type)
    #define MAIN [shader("raygeneration")] void main() { run(DispatchRaysIndex().x); }"#;

const MODEL: &str = "
    struct Hit {
        uint flags, index;
        static Hit MakeNop() { return (Hit)0; }
        static Hit MakeMiss(uint flags, uint index, RayDesc) { Hit hit = { flags, index }; return hit; }
        uint GetRayFlags() { return flags; }
        uint GetShaderTableIndex() { return index; }
        void SetShaderTableIndex(uint value) { if (flags != 0) index = value; }
    };
    #define EMPTY(type) = (type)0
    #define MAIN [numthreads(1, 1, 1)] void main(uint id : SV_DispatchThreadID) { run(id); }";

const COMMON: &str = "
    RWStructuredBuffer<uint> Out;
    struct Pair { uint tag; Hit hit; };
    typedef Hit Row[3];
    static Hit kept;
    static uint made, sum, state;
    uint roll(uint count) { state = state * 1664525 + 1013904223; return (state >> 16) % count; }
    Hit make() { made++; return Hit::MakeMiss(made % 255 + 1, made % 1000, (RayDesc)0); }
    void see(Hit hit) { sum = sum * 31 + hit.GetRayFlags() * 1024 + hit.GetShaderTableIndex(); }
    void swap(inout Hit a, inout Hit b) { Hit first = a, second = b; a = second; b = first; }
    [noinline] Hit moved(Hit hit) { if (roll(2)) return hit; hit.SetShaderTableIndex(roll(99)); return hit; }";

/// A program uses the first few, so that small webs are as likely as large ones.
const PLACES: [&str; 8] =
    ["a", "b", "c", "kept", "pair.hit", "row[1]", "row[roll(3)]", "pairs[roll(2)].hit"];

struct Generator {
    random: Rng,
    places: usize,
}

impl Generator {
    fn place(&mut self) -> &'static str {
        PLACES[self.random.usize(..self.places)]
    }

    fn block(&mut self, depth: u32) -> String {
        let count = self.random.u32(2..5);
        format!("{{ {} }}", (0..count).map(|_| self.statement(depth) + "\n").collect::<String>())
    }

    fn statement(&mut self, depth: u32) -> String {
        let (a, b, c) = (self.place(), self.place(), self.place());
        let kind = self.random.u32(..if depth == 0 { 11 } else { 18 });
        let mut block = || self.block(depth - 1);
        match kind {
            0..3 => format!("{a} = make();"),
            3 => format!("{a} = {b};"),
            4 => format!("{a} = roll(2) ? {b} : {c};"),
            5 => format!("{a}.SetShaderTableIndex(roll(99));"),
            6 => format!("{a} = moved({b});"),
            7 => format!("swap({a}, {b});"),
            8 => format!("{{ Hit fresh EMPTY(Hit); if (roll(2)) fresh = make(); {a} = fresh; }}"),
            9 | 10 => format!("see({a});"),
            11 | 12 => format!("if (roll(2)) {} else {}", block(), block()),
            13 | 14 => {
                format!("for (uint i{depth} = roll(4); i{depth} > 0; i{depth}--) {}", block())
            }
            15 => format!(
                "do {{ {} if (!roll(4)) break; if (roll(2)) continue; {} }} while (roll(2));",
                block(),
                block()
            ),
            16 => format!("switch (roll(3)) {{ case 0: {} case 1: {} break; }}", block(), block()),
            _ => format!("if (roll(2)) {a} = Hit::MakeNop();"),
        }
    }
}

fn program(seed: u64) -> String {
    let places = 1 + seed as usize % PLACES.len();
    let body = Generator { random: Rng::with_seed(seed), places }.block(2);
    let last: String = PLACES[..places].iter().map(|place| format!("see({place}); ")).collect();
    format!(
        "{COMMON}
        void run(uint id) {{
            state = id * 2654435761u;
            Hit a EMPTY(Hit), b EMPTY(Hit), c = make();
            Pair pair EMPTY(Pair), pairs[2] EMPTY(Pair[2]);
            Row row EMPTY(Row);
            {body} {last}
            Out[id] = sum;
        }}
        MAIN"
    )
}

fn run(gpu: &Gpu, module: &[u32]) -> Vec<u32> {
    let output = gpu.zeroed_buffer((4 * INVOCATIONS) as _).unwrap();
    let bindings = Bindings::new().bind(0, 0, output.storage());
    gpu.dispatch(&Shader::compute(module), &bindings, [INVOCATIONS, 1, 1]).unwrap();
    output.read()
}

#[test]
fn hit_objects_are_values() {
    let Some(gpu) = gpu() else { return };
    for seed in 0..PROGRAMS {
        let (source, level) = (program(seed), if seed % 3 == 0 { "-O0" } else { "-O3" });
        let compile = |prelude, profile| {
            let flags = format!("-T {profile} {level} -fspv-target-env=vulkan1.2");
            compile(&format!("{prelude}\n{source}"), &flags)
                .unwrap_or_else(|error| panic!("{error:#}\n{source}"))
        };
        let real = stand_in::as_compute_shader(&compile(REAL, "lib_6_9"));
        assert_eq!(run(gpu, &real), run(gpu, &compile(MODEL, "cs_6_9")), "seed {seed}:\n{source}");
    }
}
