"""A generated file, without the modules that `genrule` needs."""

write_file = rule(
    implementation = lambda ctx: ctx.actions.write(ctx.outputs.out, ctx.attr.text),
    attrs = {"out": attr.output(), "text": attr.string()},
)
