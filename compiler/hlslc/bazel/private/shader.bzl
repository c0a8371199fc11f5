"""One module, and the files that describe it."""

load(":action.bzl", "ACTION_ATTRIBUTES", "run_hlslc")
load(":toolchain.bzl", "TOOLCHAIN_TYPE")

visibility("//...")

_FLAGS_OF_OUTPUTS = {
    "disassembly": "-Fc",
    "header": "-Fh",
    "host_structs": "--host-structs",
    "reflection": "--reflect",
}

def _hlsl_shader_impl(ctx):
    module = ctx.outputs.out or ctx.actions.declare_file(ctx.label.name + ".spv")
    arguments = ctx.actions.args()
    arguments.add("-T", ctx.attr.profile)
    if ctx.attr.entry:
        arguments.add("-E", ctx.attr.entry)
    if ctx.attr.header_variable:
        arguments.add("-Vn", ctx.attr.header_variable)
    arguments.add("-Fo", module)
    others = {}
    for name, flag in _FLAGS_OF_OUTPUTS.items():
        output = getattr(ctx.outputs, name)
        if output:
            arguments.add(flag, output)
            others[name] = output
    arguments.add("--", ctx.file.src)
    run_hlslc(
        ctx,
        arguments,
        inputs = [ctx.file.src],
        outputs = [module] + others.values(),
        mnemonic = "HlslCompile",
        progress_message = "Compiling shader %{label}",
    )
    return [
        DefaultInfo(files = depset([module]), runfiles = ctx.runfiles([module])),
        OutputGroupInfo(**{name: [output] for name, output in others.items()}),
    ]

hlsl_shader = rule(
    doc = "Compiles a source to a SPIR-V module, which is the target's default output.",
    implementation = _hlsl_shader_impl,
    attrs = ACTION_ATTRIBUTES | {
        "disassembly": attr.output(doc = "A file for the module's disassembly."),
        "entry": attr.string(doc = "The entry point, if that is not `main`."),
        "header": attr.output(doc = "A C header that holds the module as an array."),
        "header_variable": attr.string(doc = "The name of that array."),
        "host_structs": attr.output(doc = "A .h or .rs file for the structs of its buffers."),
        "out": attr.output(doc = "The module. The default is the target's name with `.spv`."),
        "profile": attr.string(doc = "The stage and shader model, such as ps_6_6.", mandatory = True),
        "reflection": attr.output(doc = "A file for the module's reflection, as JSON."),
        "src": attr.label(doc = "The source.", mandatory = True, allow_single_file = True),
    },
    toolchains = [TOOLCHAIN_TYPE],
)
