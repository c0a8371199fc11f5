// Shares one compiler between threads, which must all get the module that one thread gets.

#include <hlslc.h>

#include <cstdio>
#include <future>
#include <memory>
#include <string>
#include <vector>

using Words = std::vector<uint32_t>;

static bool include(void *user, const char *, HlslcFile *file) {
    const auto &text = *static_cast<std::string *>(user);
    hlslc_file_append(file, text.data(), text.size());
    return true;
}

static Words compile(const HlslcCompiler *compiler) {
    const std::string source = "#include \"red.hlsli\"\nfloat4 main() : SV_Target { return red(); }";
    const char *flags[] = {"-T", "ps_6_0"};
    std::unique_ptr<HlslcResult, decltype(&hlslc_result_free)> result(
        hlslc_compile(compiler, "a.hlsl", source.data(), source.size(), flags, 2), hlslc_result_free);
    std::fputs(hlslc_result_messages(result.get()), stderr);
    const uint32_t *words = hlslc_result_words(result.get());
    return Words(words, words + hlslc_result_word_count(result.get()));
}

int main() {
    std::string header = "float4 red() { return float4(1, 0, 0, 1); }";
    std::unique_ptr<HlslcCompiler, decltype(&hlslc_compiler_free)> compiler(
        hlslc_compiler_new(include, &header), hlslc_compiler_free);

    std::vector<std::future<Words>> jobs;
    for (int i = 0; i < 4; ++i) jobs.push_back(std::async(std::launch::async, compile, compiler.get()));
    const Words expected = compile(compiler.get());
    for (auto &job : jobs) {
        if (expected.empty() || job.get() != expected) return 1;
    }
    std::puts(hlslc_version());
}
