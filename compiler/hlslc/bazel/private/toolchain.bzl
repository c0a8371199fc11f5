"""The toolchain, which names the program."""

visibility("//...")

TOOLCHAIN_TYPE = Label("//:toolchain_type")

def _hlslc_toolchain_impl(ctx):
    return [platform_common.ToolchainInfo(
        compiler = ctx.attr.compiler[DefaultInfo].files_to_run,
        data = depset(ctx.files.data),
    )]

hlslc_toolchain = rule(
    doc = "Names an hlslc, for the `toolchain` attribute of a `toolchain`.",
    implementation = _hlslc_toolchain_impl,
    attrs = {
        "compiler": attr.label(
            doc = "The program: a file, or a target that builds it.",
            mandatory = True,
            allow_files = True,
            executable = True,
            cfg = "exec",
        ),
        "data": attr.label_list(
            doc = "The files that it needs in order to run, such as shared libraries.",
            allow_files = True,
            cfg = "exec",
        ),
    },
)
