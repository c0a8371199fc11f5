"""Headers, with the folders and macros that their users need."""

visibility("//...")

HlslInfo = provider(
    doc = "What a source needs in order to include the headers of a library and of its dependencies.",
    fields = {
        "defines": "A depset of the values of -D.",
        "headers": "A depset of files.",
        "includes": "A depset of the values of -I, which are relative to the execution root.",
    },
)

LIBRARY_ATTRIBUTES = {
    "defines": attr.string_list(doc = "Macros, as NAME or NAME=value."),
    "deps": attr.label_list(doc = "Libraries whose headers may be included.", providers = [HlslInfo]),
    "hdrs": attr.label_list(doc = "The files that may be included.", allow_files = True),
    "includes": attr.string_list(doc = "Folders to search, relative to the package."),
}

def _folder_in_repository(package, include):
    if include.startswith("/") or ":" in include:
        fail("`includes` must be relative to the package, but has", include)
    names = []
    for name in package.split("/") + include.split("/"):
        if name == "..":
            if not names:
                fail("`includes` must stay in the repository, but has", include)
            names.pop()
        elif name not in ("", "."):
            names.append(name)
    return "/".join(names)

def _join(*parts):
    return "/".join([part for part in parts if part]) or "."

def library_info(ctx):
    """The HlslInfo of a rule that has LIBRARY_ATTRIBUTES."""
    deps = [dep[HlslInfo] for dep in ctx.attr.deps]

    # As in C++, a header can also be named from the root of its repository, and may be generated.
    folders = [_folder_in_repository(ctx.label.package, it) for it in ctx.attr.includes] + [""]
    includes = [
        _join(root, ctx.label.workspace_root, folder)
        for folder in folders
        for root in ("", ctx.bin_dir.path)
    ]

    # The first folder and the last definition win, and both are to be the dependent's.
    return HlslInfo(
        defines = depset(ctx.attr.defines, transitive = [it.defines for it in deps], order = "postorder"),
        headers = depset(ctx.files.hdrs, transitive = [it.headers for it in deps]),
        includes = depset(includes, transitive = [it.includes for it in deps], order = "preorder"),
    )

def _hlsl_library_impl(ctx):
    return [library_info(ctx), DefaultInfo(files = depset(ctx.files.hdrs))]

hlsl_library = rule(
    doc = "Headers. Their `includes` and `defines` reach all that depends on them.",
    implementation = _hlsl_library_impl,
    attrs = LIBRARY_ATTRIBUTES,
    provides = [HlslInfo],
)
