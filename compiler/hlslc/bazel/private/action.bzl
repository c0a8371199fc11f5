"""What all rules that run hlslc share."""

load(":flag.bzl", "FlagInfo")
load(":library.bzl", "LIBRARY_ATTRIBUTES", "library_info")
load(":toolchain.bzl", "TOOLCHAIN_TYPE")

visibility("//...")

ACTION_ATTRIBUTES = LIBRARY_ATTRIBUTES | {
    "copts": attr.string_list(doc = "Further arguments of hlslc, one word in each string."),
    "_copt": attr.label(default = "//:copt"),
}

def run_hlslc(ctx, arguments, inputs, outputs, mnemonic, progress_message):
    """Runs hlslc for a rule that has ACTION_ATTRIBUTES.

    Every path is relative to the execution root, so neither the action nor its outputs depend on
    where the checkout is.
    """
    toolchain = ctx.toolchains[TOOLCHAIN_TYPE]
    info = library_info(ctx)
    flags = ctx.actions.args()
    flags.add("-spirv")
    flags.add_all(info.includes, before_each = "-I")
    flags.add_all(info.defines, before_each = "-D")
    flags.add_all(ctx.attr._copt[FlagInfo].values)
    flags.add_all(ctx.attr.copts)
    ctx.actions.run(
        executable = toolchain.compiler,
        arguments = [flags, arguments],
        inputs = depset(inputs, transitive = [info.headers]),
        tools = toolchain.data,
        outputs = outputs,
        mnemonic = mnemonic,
        progress_message = progress_message,
        toolchain = TOOLCHAIN_TYPE,
    )
