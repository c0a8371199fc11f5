//! Links the Vulkan SDK's static SPIRV-Tools, or else the shared one that pkg-config knows.

use std::path::Path;

use crate::{Linkage, variable};

pub(crate) fn link() -> Linkage {
    println!("cargo::rerun-if-env-changed=VULKAN_SDK");
    let sdk = variable("VULKAN_SDK");
    if sdk.is_empty() {
        link_shared();
        Linkage::Shared
    } else {
        link_static(Path::new(&sdk));
        Linkage::Static
    }
}

fn link_static(sdk: &Path) {
    let (name, cxx_runtime) = match &*variable("CARGO_CFG_TARGET_OS") {
        _ if variable("CARGO_CFG_TARGET_ENV") == "msvc" => ("SPIRV-Tools.lib", None),
        "macos" | "ios" | "freebsd" => ("libSPIRV-Tools.a", Some("c++")),
        _ => ("libSPIRV-Tools.a", Some("stdc++")),
    };
    let folder = sdk.join("lib");
    let library = folder.join(name);
    if !library.is_file() {
        println!(
            "cargo::error=VULKAN_SDK is set, but there is no {}; unset it to ask pkg-config",
            library.display()
        );
    }
    println!("cargo::rerun-if-changed={}", library.display());
    println!("cargo::rustc-link-search=native={}", folder.display());
    println!("cargo::rustc-link-lib=static=SPIRV-Tools");
    if let Some(runtime) = cxx_runtime {
        println!("cargo::rustc-link-lib={runtime}");
    }
}

fn link_shared() {
    match pkg_config::Config::new().atleast_version("2026.1").probe("SPIRV-Tools-shared") {
        // The program must start even if the library is not on the loader's path.
        Ok(library) if variable("CARGO_CFG_TARGET_FAMILY") == "unix" => {
            for folder in library.link_paths {
                println!("cargo::rustc-link-arg=-Wl,-rpath,{}", folder.display());
            }
        }
        Ok(_) => {}
        Err(error) => {
            error.to_string().lines().for_each(|line| println!("cargo::warning={line}"));
            println!(
                "cargo::error=`installed-validator` needs SPIRV-Tools 2026.1 or later; \
                 set VULKAN_SDK, or put SPIRV-Tools-shared.pc on PKG_CONFIG_PATH"
            );
        }
    }
}
