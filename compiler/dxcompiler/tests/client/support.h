// What the clients share: checks, counted pointers, and an include handler.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "interfaces.h"

#define CHECK(...) \
    ((__VA_ARGS__) ? void() : (std::fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #__VA_ARGS__), std::exit(1)))

template <class T> class Ref {
    T *object = nullptr;

public:
    Ref() = default;
    Ref(Ref &&other) : object(std::exchange(other.object, nullptr)) {}
    ~Ref() { reset(); }
    void reset() {
        if (object) std::exchange(object, nullptr)->release();
    }
    T **out() { return reset(), &object; }
    void **untyped() { return reinterpret_cast<void **>(out()); }
    T *operator->() const { return object; }
    operator T *() const { return object; }
};

template <class T> Ref<T> create(const Guid &kind) {
    Ref<T> made;
    CHECK(DxcCreateInstance(kind, T::ID, made.untyped()) == OK);
    return made;
}

// Null if the object lacks the interface.
template <class T> Ref<T> query(Unknown *object) {
    Ref<T> found;
    Status status = object->query(T::ID, found.untyped());
    CHECK(status == (found ? OK : NO_INTERFACE));
    return found;
}

inline std::string bytes(Blob *blob) {
    return blob->size() ? std::string(static_cast<const char *>(blob->start()), blob->size()) : "";
}

inline Ref<EncodedBlob> blob_of(const std::string &text, uint32_t page = UTF8) {
    Ref<EncodedBlob> blob;
    CHECK(create<Utils>(UTILS_CLASS)->copy(text.data(), uint32_t(text.size()), page, blob.out()) == OK);
    return blob;
}

inline bool contains(const std::string &text, const std::string &part) { return text.find(part) != text.npos; }

inline Status status_of(Result *result) {
    Status status;
    CHECK(result->status(&status) == OK);
    return status;
}

inline std::string primary(Result *result) {
    Ref<Blob> blob;
    CHECK(result->primary_blob(blob.out()) == OK && blob);
    return bytes(blob);
}

inline std::string text_of(Result *result, Kind kind) {
    Ref<Utf8Blob> blob;
    CHECK(result->output(kind, Utf8Blob::ID, blob.untyped(), nullptr) == OK);
    return blob->string();
}

inline bool is_spirv(Result *result) {
    return status_of(result) == OK && primary(result).substr(0, 4) == "\x03\x02\x23\x07";
}

using Words = std::vector<Text>;

inline Ref<Result> run(const std::string &source, const Words &words, IncludeHandler *handler = nullptr,
                       uint32_t page = UTF8) {
    Buffer buffer{source.data(), source.size(), page};
    Ref<Result> result;
    auto compiler = create<Compiler>(COMPILER_CLASS);
    CHECK(compiler->compile(&buffer, words.data(), uint32_t(words.size()), handler, Result::ID, result.untyped()) == OK);
    return result;
}

// Compiles a pixel shader to SPIR-V.
inline Ref<Result> compile(const std::string &source, Words words = {}, IncludeHandler *handler = nullptr,
                           uint32_t page = UTF8) {
    words.insert(words.begin(), {L"-spirv", L"-T", L"ps_6_0"});
    return run(source, words, handler, page);
}

inline std::string shader(const std::string &value) { return "float4 main() : SV_Target { return " + value + "; }"; }

// An object on the stack, whose references are only counted.
template <class T> struct Counted : T {
    long references = 0;
    Status query(const Guid &, void **found) override { return *found = nullptr, NO_INTERFACE; }
    unsigned long add_ref() override { return ++references; }
    unsigned long release() override { return --references; }
};

// Serves `files`, whose paths have forward slashes, and records what it is asked.
struct Headers : Counted<IncludeHandler> {
    std::map<std::wstring, std::string> files;
    std::vector<std::wstring> asked;

    Status load(Text name, Blob **blob) override {
        std::wstring path = name;
#ifdef _WIN32
        CHECK(path.find(L'/') == path.npos);
        for (wchar_t &letter : path) letter = letter == L'\\' ? L'/' : letter;
#endif
        asked.push_back(path);
        auto file = files.find(path);
        // Both answers mean that there is no such file.
        if (file == files.end()) return asked.size() % 2 ? NOT_FOUND : OK;
        return blob_of(file->second, 0)->query(Blob::ID, reinterpret_cast<void **>(blob));
    }
};
