// Makes each kind of request that goes on to DXC, which is mock_dxc.cpp. If the library finds no
// DXC, this prints why.

#include "support.h"

constexpr Status FROM_MOCK = 0x80aa0099;

int main() {
    auto compiler = create<Compiler>(COMPILER_CLASS);
    auto old = query<OldCompiler>(compiler);
    auto utils = create<Utils>(UTILS_CLASS);
    auto blob = blob_of("DXBC", 0);
    Buffer buffer{"DXBC", 4, 0};
    Text words[] = {L"-Fd", L"a.pdb", L"-Tps_6_0"};
    Ref<Result> result;
    Ref<EncodedBlob> text;
    Ref<Blob> debug;
    void *made;
    uint32_t size;

    Status status = compiler->compile(&buffer, words, 3, nullptr, Result::ID, result.untyped());
    if (status == OK) {
        std::printf("%s", text_of(result, ERRORS).c_str());
        return 0;
    }
    CHECK(status == FROM_MOCK);
    CHECK(old->compile(blob, nullptr, nullptr, L"vs_6_0", words, 2, nullptr, 0, nullptr, result.out()) == FROM_MOCK);
    CHECK(old->compile_with_debug(blob, nullptr, nullptr, L"cs_6_0", words, 2, nullptr, 0, nullptr, result.out(),
                                  nullptr, debug.out()) == FROM_MOCK);
    CHECK(old->preprocess(blob, L"a.hlsl", words, 2, nullptr, 0, nullptr, result.out()) == FROM_MOCK);
    CHECK(compiler->disassemble(&buffer, Result::ID, &made) == FROM_MOCK);
    CHECK(old->disassemble(blob, text.out()) == FROM_MOCK);
    CHECK(utils->container_part(&buffer, 7, &made, &size) == FROM_MOCK);
    CHECK(utils->reflect(&buffer, Unknown::ID, &made) == FROM_MOCK);
    CHECK(utils->pdb_contents(blob, nullptr, nullptr) == FROM_MOCK);
    CHECK(DxcCreateInstance(LINKER_CLASS, Unknown::ID, &made) == FROM_MOCK);
    CHECK(DxcCreateInstance(VALIDATOR_CLASS, Unknown::ID, &made) == FROM_MOCK);

    // These stay with hlslc.
    CHECK(is_spirv(compile(shader("1"))) && status_of(run("", {L"-P"})) == OK);
}
