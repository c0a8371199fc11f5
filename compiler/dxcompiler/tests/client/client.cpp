// Uses every class of the library, with no real DXC beside it. It writes one file into the current
// folder, and prints the version.

#include <cfenv>
#include <fstream>
#include <stdexcept>
#include <thread>

#include "support.h"

#ifdef _WIN32
extern "C" __declspec(dllimport) void CoTaskMemFree(void *);
#else
#define CoTaskMemFree std::free
#endif

using namespace std::string_literals;

static const std::string GOOD = shader("1");

static std::string wide_bytes(const std::wstring &text) {
    return std::string(reinterpret_cast<const char *>(text.data()), text.size() * sizeof(wchar_t));
}

static void classes() {
    auto compiler = create<Compiler>(COMPILER_CLASS);
    auto old = query<OldCompiler>(compiler);
    CHECK(old && !query<Utils>(old) && query<Unknown>(old) == query<Unknown>(compiler));
    CHECK(old->add_ref() == 3 && compiler->release() == 2);

    Ref<Library> library;
    CHECK(DxcCreateInstance2(nullptr, UTILS_CLASS, Library::ID, library.untyped()) == OK && query<Utils>(library));
    void *made = &made;
    CHECK(DxcCreateInstance(Blob::ID, Unknown::ID, &made) == NO_SUCH_CLASS && !made);
    CHECK(DxcCreateInstance(COMPILER_CLASS, Utils::ID, &made) == NO_INTERFACE);
    CHECK(DxcCreateInstance(COMPILER_CLASS, Compiler::ID, nullptr) == POINTER);
}

static void versions() {
    uint32_t major, minor, flags, count;
    for (const Guid &kind : {COMPILER_CLASS, VALIDATOR_CLASS}) {
        auto version = create<Version>(kind);
        CHECK(version->version(&major, &minor) == OK && version->flags(&flags) == OK && !flags);
        CHECK(version->version(&major, nullptr) == INVALID_ARGUMENT);
    }
    auto macros = run("__DXC_VERSION_MAJOR + __DXC_VERSION_MINOR", {L"-P"});
    CHECK(contains(primary(macros), std::to_string(major) + " + " + std::to_string(minor)));
    char *hash, *text;
    CHECK(create<CommitVersion>(COMPILER_CLASS)->commit(&count, &hash) == OK && std::strlen(hash) == 8);
    CHECK(create<CustomVersion>(COMPILER_CLASS)->text(&text) == OK);
    std::printf("%s\n", text);
    CoTaskMemFree(hash);
    CoTaskMemFree(text);
}

struct Heap : Counted<Allocator> {
    void *freed = nullptr;
    void *allocate(size_t) override { return nullptr; }
    void *reallocate(void *, size_t) override { return nullptr; }
    void free(void *block) override { freed = block; }
};

// The two generations have the same methods in other slots.
template <class Maker> static void blobs() {
    auto maker = create<Maker>(UTILS_CLASS);
    Ref<EncodedBlob> blob;
    Ref<Utf8Blob> utf8;
    Ref<WideBlob> wide;
    Ref<Blob> part;
    Bool known;
    uint32_t page;

    CHECK(maker->copy("\xef\xbb\xbfxy", 5, UTF8, blob.out()) == OK && bytes(blob) == "xy\0"s);
    CHECK(blob->encoding(&known, &page) == OK && known && page == UTF8 && query<Utf8Blob>(blob)->length() == 2);
    CHECK(maker->part(blob, 1, 1, part.out()) == OK);
    blob.reset();
    CHECK(bytes(part) == "y" && query<EncodedBlob>(part)->encoding(&known, &page) == OK && !known);
    Ref<Blob> beyond;
    CHECK(maker->part(part, 1, 1, beyond.out()) == INVALID_ARGUMENT);
    CHECK(maker->part(part, 0xffffffff, 2, beyond.out()) == INVALID_ARGUMENT);

    CHECK(maker->copy("", 1, UTF8, blob.out()) == OK && blob->size() == 0 && !*query<Utf8Blob>(blob)->string());
    char kept[] = "\xc3\xa9\xf0\x9f\x98\x80";
    CHECK(maker->pin(kept, 6, UTF8, blob.out()) == OK && blob->start() == kept && !query<Utf8Blob>(blob));
    CHECK(maker->as_wide(blob, wide.out()) == OK && wide->string() == L"\u00e9\U0001f600"s);
    CHECK(wide->length() == std::wcslen(wide->string()) && wide->encoding(&known, &page) == OK && page == WIDE);
    CHECK(maker->as_utf8(wide, utf8.out()) == OK && bytes(utf8) == kept + "\0"s);
    CHECK(maker->as_utf8(blob_of("\xe9", 1252), utf8.out()) == OK && utf8->string() == "\xc3\xa9"s);
    CHECK(maker->as_utf8(blob_of("abc", WIDE), utf8.out()) != OK && !utf8);
    CHECK(maker->as_utf8(nullptr, utf8.out()) == POINTER && maker->copy("a", 1, 0, nullptr) == INVALID_ARGUMENT);

    Heap heap;
    char block[] = "\xef\xbb\xbfxy";
    CHECK(maker->adopt(block, &heap, 5, UTF8, blob.out()) == OK && bytes(blob) == "xy" && !heap.freed);
    blob.reset();
    CHECK(heap.freed == block && heap.references == 0);

    Ref<Stream> stream;
    char read[4];
    unsigned long count;
    uint64_t position;
    CHECK(maker->stream(blob_of("abc"), stream.out()) == OK && stream->seek(-2, 2, &position) == OK && position == 1);
    CHECK(stream->read(read, 4, &count) == 1 && std::string(read, count) == "bc");
    CHECK(stream->seek(1, 1, nullptr) == FAIL && stream->write(read, 1, &count) != OK);

    std::ofstream("on_disk.h") << "#define VALUE 1";
    Ref<IncludeHandler> files;
    CHECK(maker->load(L"on_disk.h", nullptr, blob.out()) == OK && bytes(blob) == "#define VALUE 1");
    CHECK(maker->load(L"missing.h", nullptr, blob.out()) == NOT_FOUND && maker->file_handler(files.out()) == OK);
    std::string source = "#include \"on_disk.h\"\n" + shader("VALUE");
    CHECK(is_spirv(compile(source, {}, files)) && status_of(compile(source)) == FAIL);
}

static std::wstring joined(Arguments *list) {
    std::wstring text;
    for (uint32_t i = 0; i < list->count(); i++) text += list->words()[i] + L"|"s;
    return text;
}

static void arguments() {
    Text words[] = {L"-Eother", L"-spirv", L"/T", L"vs_6_0", nullptr};
    Define defines[] = {{L"A", L"1"}, {L"B", nullptr}, {nullptr, nullptr}};
    auto utils = create<Utils>(UTILS_CLASS);
    Ref<Arguments> list;
    CHECK(utils->build_arguments(L"a.hlsl", L"f", L"ps_6_0", words, 4, defines, 2, list.out()) == OK);
    CHECK(joined(list) == L"a.hlsl|-E|f|-T|ps_6_0|-spirv|-D|A=1|-D|B|");
    CHECK(utils->build_arguments(nullptr, L"", nullptr, words, 1, nullptr, 0, list.out()) == OK);
    CHECK(joined(list) == L"-Eother|");

    auto own = create<Arguments>(ARGUMENTS_CLASS);
    const char *narrow[] = {"\xc3\xa9"};
    CHECK(own->add_utf8(narrow, 1) == OK);
    Text first = own->words()[0];
    CHECK(own->add(own->words(), 1) == OK && own->add_defines(defines, 1) == OK);
    CHECK(own->add(words, 5) == INVALID_ARGUMENT && own->add_defines(defines, 3) == INVALID_ARGUMENT);
    CHECK(joined(own) == L"\u00e9|\u00e9|-D|A=1|" && first == own->words()[0]);
}

static std::wstring name_of(Result *result, Kind kind) {
    Ref<Blob> blob;
    Ref<WideBlob> name;
    CHECK(result->output(kind, Blob::ID, blob.untyped(), name.out()) == OK);
    return name ? name->string() : L"";
}

static void results() {
    auto good = compile(GOOD, {L"-Fo", L"out.spv", L"-Fe", L"log.txt", L"-HV 2021"});
    CHECK(is_spirv(good) && text_of(good, ERRORS).empty() && !std::ifstream("out.spv"));
    CHECK(name_of(good, OBJECT) == L"out.spv" && name_of(good, ERRORS) == L"log.txt");
    CHECK(good->primary() == OBJECT && good->count() == 3 && good->kind_at(2) == REMARKS && good->kind_at(3) == NONE);
    void *untouched = &untouched;
    CHECK(!good->has(PDB) && good->output(PDB, Blob::ID, &untouched, nullptr) == INVALID_ARGUMENT);
    CHECK(untouched == &untouched && good->status(nullptr) == INVALID_ARGUMENT);

    auto bad = compile("\n" + shader("x"));
    CHECK(status_of(bad) == FAIL && primary(bad).empty() && text_of(bad, ERRORS).find("hlsl.hlsl:2:36: error: ") == 0);
    std::string warns = "float4 main(float4 v : V) : SV_Target { float2 w = v; return w.xyxy; }";
    CHECK(contains(text_of(compile(warns, {L"w.hlsl"}), ERRORS), "w.hlsl:1:48: warning: "));
    CHECK(status_of(compile(warns, {L"-WX"})) == FAIL && status_of(run(GOOD, {L"-spirv"})) == FAIL);
    for (Text flag : {L"-nonsense", L"-Tps_6_99", L"-Fca.txt", L"--help", L"-E"}) {
        auto refused = compile(GOOD, {flag});
        CHECK(status_of(refused) == INVALID_ARGUMENT && !refused->has(OBJECT));
        CHECK(contains(text_of(refused, ERRORS), "error: "));
    }
    CHECK(contains(text_of(compile(GOOD, {L"--reflect", L"a.json"}), REFLECTION), "\"main\""));

    Ref<WideBlob> wide;
    auto wide_result = compile(wide_bytes(L"x"), {L"-encoding", L"wide"}, nullptr, 0);
    CHECK(wide_result->output(ERRORS, WideBlob::ID, wide.untyped(), nullptr) == OK);
    CHECK(std::wcsstr(wide->string(), L"hlsl.hlsl:1:") == wide->string());

    auto compiler = create<Compiler>(COMPILER_CLASS);
    Buffer source{GOOD.data(), GOOD.size(), UTF8};
    Text words[] = {L"-spirv", nullptr};
    void *result;
    CHECK(compiler->compile(nullptr, words, 1, nullptr, Result::ID, &result) == INVALID_ARGUMENT);
    CHECK(compiler->compile(&source, nullptr, 1, nullptr, Result::ID, &result) == INVALID_ARGUMENT);
    CHECK(compiler->compile(&source, words, 2, nullptr, Result::ID, &result) == INVALID_ARGUMENT);
    CHECK(compiler->compile(&source, words, 1, nullptr, Blob::ID, &result) == INVALID_ARGUMENT);
    CHECK(compiler->compile(&source, words, 1, nullptr, Result::ID, nullptr) == INVALID_ARGUMENT);
}

static void encodings() {
    std::wstring wide(GOOD.begin(), GOOD.end());
    std::pair<std::string, uint32_t> sources[] = {
        {GOOD + '\0', UTF8},      {"\xef\xbb\xbf" + GOOD, 0},        {"// \xe9\n" + GOOD, 0},
        {wide_bytes(wide), WIDE}, {wide_bytes(L'\ufeff' + wide), 0},
    };
    std::string module = primary(compile(GOOD));
    for (auto &[source, page] : sources) CHECK(primary(compile(source, {}, nullptr, page)) == module);
    CHECK(contains(text_of(compile("abc", {}, nullptr, WIDE), ERRORS), "code page"));
}

static void preprocessing() {
    std::string source = "#ifdef __spirv__\nvulkan\n#else\ndirect3d\n#endif\n";
    auto result = run(source, {L"-P", L"-Fi", L"a.i"});
    CHECK(result->primary() == HLSL && name_of(result, HLSL) == L"a.i" && contains(primary(result), "direct3d"));
    CHECK(contains(primary(run(source, {L"-P", L"-spirv"})), "vulkan"));

    Headers headers;
    headers.files[L"./a.h"] = "";
    for (Text flag : {L"-M", L"-MD", L"-MFa.d"}) {
        auto rule = compile("#include \"a.h\"", {flag, L"-Fo", L"a.spv", L"a.hlsl"}, &headers);
        CHECK(rule->primary() == TEXT && text_of(rule, TEXT) == "a.spv: a.hlsl \\\n  a.h\n");
    }
    CHECK(contains(text_of(compile("#include \"a.h\"\n" + GOOD, {L"-H"}, &headers), REMARKS), "a.h], stack top [0]"));
}

static void includes() {
    Headers headers;
    headers.files = {{L"./src/near.h", "#pragma once\n#include \"sub//../up.h\"\n"},
                     {L"./src/sub/../up.h", "#define UP 1\n"},
                     {L"./two/far.h", wide_bytes(L"\ufeff#define FAR 2\n")}};
    Words words = {L"-I", L"one\\", L"-I", L"./two", L"-I", L"src", L"src/a.hlsl"};
    std::string source = "#include \"near.h\"\n#include \"near.h\"\n#include \"far.h\"\n" + shader("UP + FAR");
    std::vector<std::wstring> expected = {L"./src/near.h", L"./src/sub/../up.h", L"./src/far.h", L"./one/far.h",
                                          L"./two/far.h"};
    for (int up : {1, 1, 5}) {
        headers.asked.clear();
        headers.files[L"./src/sub/../up.h"] = "#define UP " + std::to_string(up) + "\n";
        CHECK(primary(compile(source, words, &headers)) == primary(compile(shader(std::to_string(up + 2)))));
        CHECK(headers.asked == expected && headers.references == 0);
    }
    headers.files[L"./src/sub/../up.h"] = "\nint broken = ;";
    CHECK(contains(text_of(compile(source, words, &headers), ERRORS), "up.h:2:14: error: "));
    CHECK(is_spirv(compile("#ifndef AGAIN\n#define AGAIN\n#include \"a.hlsl\"\n#else\n" + GOOD + "\n#endif", words)));
}

// A handler that compiles, and that gives a blob of its own making.
struct Generator : Counted<IncludeHandler> {
    struct : Counted<Blob> {
        const void *start() override { return "#define VALUE 1"; }
        size_t size() override { return 15; }
    } header;

    Status load(Text, Blob **blob) override {
        CHECK(is_spirv(compile(GOOD)));
        header.add_ref();
        return *blob = &header, OK;
    }
};

static void objects_of_the_client() {
    Generator generator;
    CHECK(is_spirv(compile("#include \"made.h\"\n" + shader("VALUE"), {}, &generator)));
    CHECK(generator.header.references == 0);
}

struct Thrower : Counted<IncludeHandler> {
    Status load(Text, Blob **) override { throw std::runtime_error("no disk"); }
};

static void a_handler_that_throws() {
    Thrower thrower;
    auto result = compile("#include \"a.h\"\n" + GOOD, {}, &thrower);
    CHECK(status_of(result) != OK && contains(text_of(result, ERRORS), "threw an exception"));
    CHECK(is_spirv(compile(GOOD)));
}

static void rounding_of_the_client() {
    std::string source = shader("float4(1.0f / 3.0f, 0.1f + 0.7f, 0.1, 1e-3f * 7.0f)");
    std::string expected = primary(compile(source));
    for (int mode : {FE_TOWARDZERO, FE_UPWARD, FE_TONEAREST}) {
        CHECK(std::fesetround(mode) == 0);
        CHECK(primary(compile(source)) == expected && std::fegetround() == mode);
    }
}

static void old_interface() {
    auto compiler = create<OldCompiler>(COMPILER_CLASS);
    auto source = blob_of("float4 f() : SV_Target { return VALUE + FLAG; }");
    Text words[] = {L"-spirv", L"-Zi"}, debug_name = L"";
    Define defines[] = {{L"VALUE", L"2"}, {L"FLAG", nullptr}};
    Ref<Result> result;
    for (Text name : {L"a.hlsl", L"", Text()}) {
        CHECK(compiler->compile(source, name, L"f", L"ps_6_0", words, 1, defines, 2, nullptr, result.out()) == OK);
        CHECK(is_spirv(result));
    }
    Blob *debug_blob = source;
    CHECK(compiler->compile_with_debug(source, L"a.hlsl", L"f", L"ps_6_0", words, 2, defines, 2, nullptr,
                                       result.out(), &debug_name, &debug_blob) == OK);
    CHECK(contains(primary(result), "a.hlsl") && !debug_name && !debug_blob);
    CHECK(compiler->preprocess(source, nullptr, nullptr, 0, defines, 2, nullptr, result.out()) == OK);
    CHECK(contains(primary(result), "2 + 1"));
    CHECK(compiler->compile(source, nullptr, L"f", nullptr, words, 1, nullptr, 0, nullptr, result.out()) ==
          INVALID_ARGUMENT);
}

static void dxil_without_dxc() {
    auto refused = run(GOOD, {L"-T", L"ps_6_0", L"-D", L"-spirv"});
    CHECK(status_of(refused) == NOT_IMPLEMENTED && contains(text_of(refused, ERRORS), "HLSLC_DXC_LIBRARY"));
    CHECK(create<Validator>(VALIDATOR_CLASS)->validate(blob_of("DXBC"), 0, refused.out()) == OK);
    CHECK(status_of(refused) == NOT_IMPLEMENTED && contains(text_of(refused, ERRORS), "dxcompiler_real"));
    Buffer container{"DXBC", 4, 0};
    void *made;
    CHECK(DxcCreateInstance(LINKER_CLASS, Unknown::ID, &made) == NOT_IMPLEMENTED);
    CHECK(create<Utils>(UTILS_CLASS)->reflect(&container, Unknown::ID, &made) == NOT_IMPLEMENTED);
    CHECK(create<Compiler>(COMPILER_CLASS)->disassemble(&container, Result::ID, &made) == NOT_IMPLEMENTED);
}

// Each thread has its own text under one header's name, and all share one compiler.
static void threads() {
    auto compiler = create<Compiler>(COMPILER_CLASS);
    std::vector<std::thread> running;
    for (int thread = 0; thread < 8; thread++) {
        running.emplace_back([&compiler, thread] {
            std::string value = std::to_string(thread), source = "#include \"a.h\"\n" + shader("VALUE");
            std::string expected = primary(compile(shader(value)));
            Headers headers;
            headers.files[L"./a.h"] = "#define VALUE " + value;
            Buffer buffer{source.data(), source.size(), UTF8};
            Text words[] = {L"-spirv", L"-Tps_6_0"};
            for (int round = 0; round < 3; round++) {
                Ref<Result> result;
                CHECK(compiler->compile(&buffer, words, 2, &headers, Result::ID, result.untyped()) == OK);
                CHECK(is_spirv(result) && primary(result) == expected);
            }
        });
    }
    for (std::thread &thread : running) thread.join();
}

int main() {
    classes();
    versions();
    blobs<Utils>();
    blobs<Library>();
    arguments();
    results();
    encodings();
    preprocessing();
    includes();
    objects_of_the_client();
    a_handler_that_throws();
    rounding_of_the_client();
    old_interface();
    dxil_without_dxc();
    threads();
}
