// Stands for the real DXC. Each method prints its name and some of its arguments, and then fails
// with a status that hlslc never gives.

#include "support.h"

static Status heard(const char *method, Text detail = L"", unsigned number = 0) {
    std::printf("%s %ls %u\n", method, detail, number);
    return 0x80aa0099;
}

static struct : Counted<Compiler> {
    Status compile(const Buffer *source, const Text *words, uint32_t count, IncludeHandler *, const Guid &,
                   void **) override {
        return heard("compile", words[count - 1], unsigned(source->size));
    }
    Status disassemble(const Buffer *program, const Guid &, void **) override {
        return heard("disassemble", L"buffer", unsigned(program->size));
    }
} compiler;

static struct : Counted<OldCompiler> {
    Status compile(Blob *, Text, Text, Text, const Text *, uint32_t, const Define *, uint32_t, IncludeHandler *,
                   Result **) override {
        return heard("old compile");
    }
    Status preprocess(Blob *, Text name, const Text *, uint32_t count, const Define *, uint32_t, IncludeHandler *,
                      Result **) override {
        return heard("preprocess", name, count);
    }
    Status disassemble(Blob *program, EncodedBlob **) override {
        return heard("disassemble", L"blob", unsigned(program->size()));
    }
    Status compile_with_debug(Blob *, Text, Text, Text profile, const Text *, uint32_t, const Define *, uint32_t,
                              IncludeHandler *, Result **, Text *, Blob **debug_blob) override {
        return heard("compile with debug", profile, debug_blob != nullptr);
    }
} old_compiler;

static struct : Counted<Utils> {
    Status part(Blob *, uint32_t, uint32_t, Blob **) override { return heard("part"); }
    Status pin(const void *, uint32_t, uint32_t, EncodedBlob **) override { return heard("pin"); }
    Status adopt(const void *, Allocator *, uint32_t, uint32_t, EncodedBlob **) override { return heard("adopt"); }
    Status copy(const void *, uint32_t, uint32_t, EncodedBlob **) override { return heard("copy"); }
    Status load(Text, const uint32_t *, EncodedBlob **) override { return heard("load"); }
    Status stream(Blob *, Stream **) override { return heard("stream"); }
    Status file_handler(IncludeHandler **) override { return heard("file handler"); }
    Status as_utf8(Blob *, Utf8Blob **) override { return heard("as UTF-8"); }
    Status as_wide(Blob *, WideBlob **) override { return heard("as wide"); }
    Status container_part(const Buffer *, uint32_t kind, void **, uint32_t *) override {
        return heard("container", L"part", kind);
    }
    Status reflect(const Buffer *container, const Guid &, void **) override {
        return heard("reflect", L"buffer", unsigned(container->size));
    }
    Status build_arguments(Text, Text, Text, const Text *, uint32_t, const Define *, uint32_t, Arguments **) override {
        return heard("build arguments");
    }
    Status pdb_contents(Blob *pdb, Blob **, Blob **) override { return heard("pdb", L"blob", unsigned(pdb->size())); }
} utils;

extern "C" Status DxcCreateInstance(const Guid &kind, const Guid &wanted, void **made) {
    if (kind == LINKER_CLASS) return heard("create", L"linker");
    if (kind == VALIDATOR_CLASS) return heard("create", L"validator");
    if (kind == UTILS_CLASS) return *made = &utils, OK;
    if (kind == COMPILER_CLASS && wanted == Compiler::ID) return *made = &compiler, OK;
    if (kind == COMPILER_CLASS) return *made = &old_compiler, OK;
    return NO_SUCH_CLASS;
}
