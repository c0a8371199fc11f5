"""One file of types for the host, from several sources."""

load(":action.bzl", "ACTION_ATTRIBUTES", "run_hlslc")
load(":toolchain.bzl", "TOOLCHAIN_TYPE")

visibility("//...")

def _hlsl_host_types_impl(ctx):
    jobs = ctx.actions.declare_file(ctx.label.name + ".jobs")
    ctx.actions.write(jobs, "".join(['-- "%s"\n' % source.path for source in ctx.files.srcs]))
    arguments = ctx.actions.args()

    # Bazel counts an action as one core.
    arguments.add("-j", 1)
    arguments.add("--batch", jobs)
    arguments.add("--host-types", ctx.outputs.out)
    run_hlslc(
        ctx,
        arguments,
        inputs = ctx.files.srcs + [jobs],
        outputs = [ctx.outputs.out],
        mnemonic = "HlslHostTypes",
        progress_message = "Writing host types %{label}",
    )

hlsl_host_types = rule(
    doc = "Writes the types and constants of shaders or headers in C++, C or Rust.",
    implementation = _hlsl_host_types_impl,
    attrs = ACTION_ATTRIBUTES | {
        "out": attr.output(doc = "A .hpp, .h or .rs file.", mandatory = True),
        "srcs": attr.label_list(doc = "The sources.", mandatory = True, allow_empty = False, allow_files = True),
    },
    toolchains = [TOOLCHAIN_TYPE],
)
