/* Loads the library that its argument names, and compiles a shader through IDxcCompiler3. */

#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

#ifdef _WIN32
#include <windows.h>
#define LOAD(path, name) GetProcAddress(LoadLibraryA(path), name)
#else
#include <dlfcn.h>
#define LOAD(path, name) dlsym(dlopen(path, RTLD_NOW), name)
#endif

typedef struct { uint32_t a; uint16_t b, c; uint8_t d[8]; } Guid;
typedef struct { const void *data; size_t size; uint32_t encoding; } Buffer;
typedef struct { void **methods; } Object;

static const Guid COMPILER_CLASS = {0x73e22d93, 0xe6ce, 0x47f3, {0xb5, 0xbf, 0xf0, 0x66, 0x4f, 0x39, 0xc1, 0xb0}};
static const Guid COMPILER_3 = {0x228b4687, 0x5a6a, 0x4730, {0x90, 0x0c, 0x97, 0x02, 0xb2, 0x20, 0x3f, 0x54}};
static const Guid RESULT = {0x58346cda, 0xdde7, 0x4497, {0x94, 0x61, 0x6f, 0x87, 0xaf, 0x5e, 0x06, 0x59}};

typedef int32_t CreateInstance(const Guid *, const Guid *, Object **);
typedef int32_t Compile(Object *, const Buffer *, const wchar_t **, uint32_t, void *, const Guid *, Object **);
typedef int32_t GetResult(Object *, Object **);
typedef const uint32_t *GetBufferPointer(Object *);

int main(int count, char **arguments) {
    const char *source = "float4 main() : SV_Target { return 1; }";
    const wchar_t *flags[] = {L"-spirv", L"-T", L"ps_6_0", L"-Werror=not-validated"};
    Buffer buffer = {source, strlen(source), 65001};
    Object *compiler, *result, *module;

    CreateInstance *create = count == 2 ? (CreateInstance *)LOAD(arguments[1], "DxcCreateInstance") : NULL;
    if (!create || create(&COMPILER_CLASS, &COMPILER_3, &compiler) ||
        ((Compile *)compiler->methods[3])(compiler, &buffer, flags, 4, NULL, &RESULT, &result) ||
        ((GetResult *)result->methods[4])(result, &module)) {
        fputs("the library does not answer\n", stderr);
        return 1;
    }
    const uint32_t *words = ((GetBufferPointer *)module->methods[3])(module);
    return !words || words[0] != 0x07230203;
}
