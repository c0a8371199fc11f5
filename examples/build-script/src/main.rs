//! Uses what the build script has made of the shader.

mod fill {
    pub const MODULE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/fill.spv"));
    include!(concat!(env!("OUT_DIR"), "/fill.rs"));
}

fn main() {
    let arguments = fill::Arguments { count: 256, ..Default::default() };
    println!("{} bytes of SPIR-V, which take {arguments:?}", fill::MODULE.len());
}
