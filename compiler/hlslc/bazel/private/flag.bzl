"""A flag of Bazel's command line that may be given many times."""

visibility("//...")

FlagInfo = provider(doc = "What a repeatable flag was given.", fields = ["values"])

repeatable_flag = rule(
    implementation = lambda ctx: [FlagInfo(values = ctx.build_setting_value)],
    build_setting = config.string_list(flag = True, repeatable = True),
)
