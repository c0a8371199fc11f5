// The interfaces of dxcompiler, as far as the tests need them, for Linux and for Windows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

// Windows' own headers stay out, so that both systems compile the same declarations.
#ifdef _WIN32
using Bool = int32_t;
constexpr uint32_t WIDE = 1200;
#else
using Bool = bool;
constexpr uint32_t WIDE = 12000;
#endif
constexpr uint32_t UTF8 = 65001;

using Status = uint32_t;
constexpr Status OK = 0, NOT_IMPLEMENTED = 0x80004001, NO_INTERFACE = 0x80004002, POINTER = 0x80004003,
                 FAIL = 0x80004005, NO_SUCH_CLASS = 0x80040154, NOT_FOUND = 0x80070002,
                 INVALID_ARGUMENT = 0x80070057;

enum Kind : uint32_t { NONE, OBJECT, ERRORS, PDB, HLSL = 6, TEXT, REFLECTION, REMARKS = 11 };

struct Guid {
    uint32_t first;
    uint16_t second, third;
    uint8_t rest[8];

    constexpr Guid(uint32_t a, uint16_t b, uint16_t c, uint64_t tail) : first(a), second(b), third(c), rest() {
        for (int i = 0; i < 8; i++) rest[i] = uint8_t(tail >> (56 - 8 * i));
    }
    bool operator==(const Guid &other) const { return !std::memcmp(this, &other, sizeof(Guid)); }
};

constexpr Guid COMPILER_CLASS{0x73e22d93, 0xe6ce, 0x47f3, 0xb5bff0664f39c1b0};
constexpr Guid UTILS_CLASS{0x6245d6af, 0x66e0, 0x48fd, 0x80b44d271796748c};
constexpr Guid ARGUMENTS_CLASS{0x3e56ae82, 0x224d, 0x470f, 0xa1a1fe3016ee9f9d};
constexpr Guid VALIDATOR_CLASS{0x8ca3e215, 0xf728, 0x4cf3, 0x8cdd88af917587a1};
constexpr Guid LINKER_CLASS{0xef6a8087, 0xb0ea, 0x4d56, 0x9e45d07e1a8b7806};

using Text = const wchar_t *;

struct Buffer {
    const void *bytes;
    size_t size;
    uint32_t page;
};

struct Define {
    Text name, value;
};

struct Unknown {
    static constexpr Guid ID{0, 0, 0, 0xc000000000000046};
    virtual Status query(const Guid &, void **) = 0;
    virtual unsigned long add_ref() = 0;
    virtual unsigned long release() = 0;
};

struct Allocator : Unknown {
    virtual void *allocate(size_t) = 0;
    virtual void *reallocate(void *, size_t) = 0;
    virtual void free(void *) = 0;
};

struct Stream : Unknown {
    virtual Status read(void *, unsigned long, unsigned long *) = 0;
    virtual Status write(const void *, unsigned long, unsigned long *) = 0;
    virtual Status seek(int64_t, uint32_t origin, uint64_t *) = 0;
};

struct Blob : Unknown {
    static constexpr Guid ID{0x8ba5fb08, 0x5195, 0x40e2, 0xac580d989c3a0102};
    virtual const void *start() = 0;
    virtual size_t size() = 0;
};

struct EncodedBlob : Blob {
    static constexpr Guid ID{0x7241d424, 0x2646, 0x4191, 0x97c098e96e42fc68};
    virtual Status encoding(Bool *, uint32_t *) = 0;
};

struct Utf8Blob : EncodedBlob {
    static constexpr Guid ID{0x3da636c9, 0xba71, 0x4024, 0xa30130cbf125305b};
    virtual const char *string() = 0;
    virtual size_t length() = 0;
};

struct WideBlob : EncodedBlob {
    static constexpr Guid ID{0xa3f84eab, 0x0faa, 0x497e, 0xa39cee6ed60b2d84};
    virtual Text string() = 0;
    virtual size_t length() = 0;
};

struct IncludeHandler : Unknown {
    virtual Status load(Text, Blob **) = 0;
};

struct Arguments : Unknown {
    static constexpr Guid ID{0x73effe2a, 0x70dc, 0x45f8, 0x9690eff64c02429d};
    virtual Text *words() = 0;
    virtual uint32_t count() = 0;
    virtual Status add(const Text *, uint32_t) = 0;
    virtual Status add_utf8(const char *const *, uint32_t) = 0;
    virtual Status add_defines(const Define *, uint32_t) = 0;
};

struct Library : Unknown {
    static constexpr Guid ID{0xe5204dc7, 0xd18c, 0x4c3c, 0xbdfb851673980fe7};
    virtual Status set_allocator(Allocator *) = 0;
    virtual Status part(Blob *, uint32_t, uint32_t, Blob **) = 0;
    virtual Status load(Text, const uint32_t *, EncodedBlob **) = 0;
    virtual Status pin(const void *, uint32_t, uint32_t, EncodedBlob **) = 0;
    virtual Status copy(const void *, uint32_t, uint32_t, EncodedBlob **) = 0;
    virtual Status adopt(const void *, Allocator *, uint32_t, uint32_t, EncodedBlob **) = 0;
    virtual Status file_handler(IncludeHandler **) = 0;
    virtual Status stream(Blob *, Stream **) = 0;
    virtual Status as_utf8(Blob *, Utf8Blob **) = 0;
    virtual Status as_wide(Blob *, WideBlob **) = 0;
};

struct Utils : Unknown {
    static constexpr Guid ID{0x4605c4cb, 0x2019, 0x492a, 0xada465f20bb7d67f};
    virtual Status part(Blob *, uint32_t, uint32_t, Blob **) = 0;
    virtual Status pin(const void *, uint32_t, uint32_t, EncodedBlob **) = 0;
    virtual Status adopt(const void *, Allocator *, uint32_t, uint32_t, EncodedBlob **) = 0;
    virtual Status copy(const void *, uint32_t, uint32_t, EncodedBlob **) = 0;
    virtual Status load(Text, const uint32_t *, EncodedBlob **) = 0;
    virtual Status stream(Blob *, Stream **) = 0;
    virtual Status file_handler(IncludeHandler **) = 0;
    virtual Status as_utf8(Blob *, Utf8Blob **) = 0;
    virtual Status as_wide(Blob *, WideBlob **) = 0;
    virtual Status container_part(const Buffer *, uint32_t, void **, uint32_t *) = 0;
    virtual Status reflect(const Buffer *, const Guid &, void **) = 0;
    virtual Status build_arguments(Text name, Text entry, Text profile, const Text *, uint32_t, const Define *,
                                   uint32_t, Arguments **) = 0;
    virtual Status pdb_contents(Blob *, Blob **, Blob **) = 0;
};

struct Result : Unknown {
    static constexpr Guid ID{0x58346cda, 0xdde7, 0x4497, 0x94616f87af5e0659};
    virtual Status status(Status *) = 0;
    virtual Status primary_blob(Blob **) = 0;
    virtual Status errors(EncodedBlob **) = 0;
    virtual Bool has(Kind) = 0;
    virtual Status output(Kind, const Guid &, void **, WideBlob **name) = 0;
    virtual uint32_t count() = 0;
    virtual Kind kind_at(uint32_t) = 0;
    virtual Kind primary() = 0;
};

struct OldCompiler : Unknown {
    static constexpr Guid ID{0xa005a9d9, 0xb8bb, 0x4594, 0xb5c90e633bec4d37};
    virtual Status compile(Blob *, Text name, Text entry, Text profile, const Text *, uint32_t, const Define *,
                           uint32_t, IncludeHandler *, Result **) = 0;
    virtual Status preprocess(Blob *, Text name, const Text *, uint32_t, const Define *, uint32_t,
                              IncludeHandler *, Result **) = 0;
    virtual Status disassemble(Blob *, EncodedBlob **) = 0;
    virtual Status compile_with_debug(Blob *, Text name, Text entry, Text profile, const Text *, uint32_t,
                                      const Define *, uint32_t, IncludeHandler *, Result **, Text *, Blob **) = 0;
};

struct Compiler : Unknown {
    static constexpr Guid ID{0x228b4687, 0x5a6a, 0x4730, 0x900c9702b2203f54};
    virtual Status compile(const Buffer *, const Text *, uint32_t, IncludeHandler *, const Guid &, void **) = 0;
    virtual Status disassemble(const Buffer *, const Guid &, void **) = 0;
};

struct Validator : Unknown {
    static constexpr Guid ID{0xa6e82bd2, 0x1fd7, 0x4826, 0x98112857e797f49a};
    virtual Status validate(Blob *, uint32_t, Result **) = 0;
};

struct Version : Unknown {
    static constexpr Guid ID{0xb04f5b50, 0x2059, 0x4f12, 0xa8ffa1e0cde1cc7e};
    virtual Status version(uint32_t *, uint32_t *) = 0;
    virtual Status flags(uint32_t *) = 0;
};

struct CommitVersion : Version {
    static constexpr Guid ID{0xfb6904c4, 0x42f0, 0x4b62, 0x9c46983af7da7c83};
    virtual Status commit(uint32_t *, char **) = 0;
};

struct CustomVersion : Unknown {
    static constexpr Guid ID{0x5e13e843, 0x9d25, 0x473c, 0x9ad203b2d0b44b1e};
    virtual Status text(char **) = 0;
};

extern "C" Status DxcCreateInstance(const Guid &, const Guid &, void **);
extern "C" Status DxcCreateInstance2(Allocator *, const Guid &, const Guid &, void **);
