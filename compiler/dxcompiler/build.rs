//! Compiles the library's one C++ file, and gives the library the name under which programs that
//! were linked with DXC's look for it.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=src/catch.cpp");
    #[cfg(feature = "catch-exceptions")]
    cc::Build::new()
        .cpp(true)
        .std("c++14")
        .flag_if_supported("/EHsc")
        .file("src/catch.cpp")
        .compile("catch");

    let flag = match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("windows") => return,
        Ok("macos") => "-Wl,-install_name,@rpath/libdxcompiler.dylib",
        // Some clients unload the library after each shader, which would lose the header cache.
        _ => "-Wl,-soname,libdxcompiler.so,-z,nodelete",
    };
    println!("cargo::rustc-cdylib-link-arg={flag}");
}
