# The build file of a repository that holds an archive of hlslc, or an installation.
load("@rules_hlslc//:defs.bzl", "hlslc_toolchain")

package(default_visibility = ["//visibility:public"])

hlslc_toolchain(
    name = "hlslc",
    compiler = glob(
        [
            "bin/hlslc",
            "bin/hlslc.exe",
        ],
        allow_empty = True,
    )[0],
    data = glob(
        ["lib*/libhlslc_spirv_tools.*"],
        allow_empty = True,
    ),
)

toolchain(
    name = "toolchain",
    toolchain = ":hlslc",
    toolchain_type = "@rules_hlslc//:toolchain_type",
)
