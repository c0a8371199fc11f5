//! The frame of every generated shader.

pub const PROFILE: &str = "cs_6_6";

/// Declarations, and statements that change `float4 v` and may read `uint n` and the buffer `data`.
pub type Parts = (String, String);

pub fn shader((declarations, statements): Parts) -> String {
    format!(
        "RWStructuredBuffer<float4> data;\n{declarations}\n[numthreads(64, 1, 1)]\n\
         void main(uint n : SV_DispatchThreadID) {{\n\
         float4 v = data[n];\n{statements}\ndata[n] = v;\n}}\n"
    )
}

pub fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}
