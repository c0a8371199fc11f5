/* An engine with a SPIRV-Tools of its own. It prints what that one and hlslc's make of two shaders. */

#include <hlslc.h>
#include <spirv-tools/libspirv.h>
#include <stdio.h>
#include <string.h>

static const char HEAP[] = "[numthreads(1, 1, 1)] void main() {"
                           "    RWByteAddressBuffer bytes = ResourceDescriptorHeap[0]; bytes.Store(0, 1); }";
static const char INVALID[] = "[[vk::ext_instruction(128)]] float add(float a, float b); RWBuffer<float> numbers;"
                              "[numthreads(1, 1, 1)] void main() { numbers[0] = add(1, 2); }";

static void judge(const char *name, const char *source) {
    const char *flags[] = {"-Tcs_6_6", "-fspv-target-env=vulkan1.3", "-fspv-use-descriptor-heap", "-Vd"};
    HlslcResult *validated = hlslc_compile(NULL, name, source, strlen(source), flags, 3);
    const HlslcDiagnostic *first = hlslc_result_diagnostic(validated, 0);

    HlslcResult *module = hlslc_compile(NULL, name, source, strlen(source), flags, 4);
    spv_context context = spvContextCreate(SPV_ENV_VULKAN_1_3);
    spv_diagnostic complaint = NULL;
    spvValidateBinary(context, hlslc_result_words(module), hlslc_result_word_count(module), &complaint);

    printf("%s: hlslc says %s, the engine says %s\n", name, first ? first->code : "valid",
           !complaint ? "valid" : strstr(complaint->error, "IAdd") ? "IAdd" : complaint->error);
    spvDiagnosticDestroy(complaint);
    spvContextDestroy(context);
    hlslc_result_free(module);
    hlslc_result_free(validated);
}

int main(void) {
    puts(spvSoftwareVersionDetailsString());
    judge("heap", HEAP);
    judge("invalid", INVALID);
}
