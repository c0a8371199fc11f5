// Uses each function of the API, rightly and wrongly.

#include <hlslc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))

static const char *const FLAGS[] = {"-T", "cs_6_0", "-I", "lib"};
static const char SOURCE[] = "#include \"data.hlsli\"\n"
                             "[numthreads(8, 1, 1)] void main() { data[0] = 1; }\n";

static bool include(void *user, const char *path, HlslcFile *file) {
    if (strcmp(path, "lib/data.hlsli") != 0) return false;
    ++*(int *)user;
    hlslc_file_append(file, "RWStructuredBuffer<uint> ", 25);
    hlslc_file_append(file, "data;", 5);
    return true;
}

static HlslcResult *compile(const HlslcCompiler *compiler, const char *source) {
    return hlslc_compile(compiler, "a.hlsl", source, strlen(source), FLAGS, 4);
}

static void compiles_with_a_shared_header(void) {
    int reads = 0;
    HlslcCompiler *compiler = hlslc_compiler_new(include, &reads);
    hlslc_result_free(compile(compiler, SOURCE));
    HlslcResult *result = compile(compiler, SOURCE);
    hlslc_compiler_free(compiler);

    fputs(hlslc_result_messages(result), stderr);
    CHECK(hlslc_result_status(result) == HLSLC_STATUS_SUCCESS);
    CHECK(reads == 2);
    CHECK(hlslc_result_word_count(result) > 5 && hlslc_result_words(result)[0] == 0x07230203);
    CHECK(strcmp(hlslc_result_included_file(result, 0), "lib/data.hlsli") == 0);
    CHECK(hlslc_result_included_file(result, 1) == NULL);
    CHECK(strstr(hlslc_result_reflection(result), "\"name\": \"data\"") != NULL);
    hlslc_result_free(result);
}

static bool include_text(void *user, const char *path, HlslcFile *file) {
    const char *text = *(const char **)user;
    if (text == NULL || strcmp(path, "data.hlsli") != 0) return false;
    hlslc_file_append(file, text, strlen(text));
    return true;
}

static void sees_each_change_of_a_header(void) {
    const char *header = NULL;
    HlslcCompiler *compiler = hlslc_compiler_new(include_text, &header);
    HlslcResult *missing = compile(compiler, SOURCE);
    header = "RWBuffer<uint>  data;";
    HlslcResult *first = compile(compiler, SOURCE);
    header = "RWBuffer<float> data;";
    HlslcResult *second = compile(compiler, SOURCE);
    CHECK(hlslc_result_status(missing) == HLSLC_STATUS_ERROR && !hlslc_result_disassembly(missing));
    CHECK(strstr(hlslc_result_disassembly(first), "OpTypeFloat") == NULL);
    CHECK(strstr(hlslc_result_disassembly(second), "OpTypeFloat") != NULL);
    hlslc_result_free(missing);
    hlslc_result_free(first);
    hlslc_result_free(second);
    hlslc_compiler_free(compiler);
}

static void preprocesses_without_a_profile(void) {
    const char *const flags[] = {"-P", "-DA=41"};
    HlslcResult *result = hlslc_compile(NULL, "a.hlsl", "no HLSL: A", 10, flags, 2);
    CHECK(hlslc_result_status(result) == HLSLC_STATUS_SUCCESS && !hlslc_result_words(result));
    CHECK(strstr(hlslc_result_preprocessed(result), "no HLSL: 41") != NULL);
    hlslc_result_free(result);
}

static void gives_the_outputs_that_flags_ask_for(void) {
    const char *const flags[] = {
        "-T", "cs_6_0", "--host-structs", "a.h", "--host-structs", "a.rs", "-Fo", "no/such/a.dxil",
        "-Fh", "no/such/a.inc", "-Vn", "code", "-MD", "--host-structs", "a.txt",
    };
    const char *source = "struct Item { uint id; }; RWStructuredBuffer<Item> items;"
                         "[numthreads(1, 1, 1)] void main() { items[0].id = 1; }";
    HlslcResult *result = hlslc_compile(NULL, "a.hlsl", source, strlen(source), flags, 13);
    CHECK(hlslc_result_words(result) != NULL && hlslc_result_preprocessed(result) == NULL);
    CHECK(strstr(hlslc_result_host_structs(result, 0), "uint32_t id;") != NULL);
    CHECK(strstr(hlslc_result_host_structs(result, 1), "pub id: u32") != NULL);
    CHECK(hlslc_result_host_structs(result, 2) == NULL);
    CHECK(strstr(hlslc_result_header(result), "unsigned char code[]") != NULL);
    CHECK(strcmp(hlslc_result_dependencies(result), "no/such/a.dxil: a.hlsl\n") == 0);
    hlslc_result_free(result);

    result = hlslc_compile(NULL, "a.hlsl", source, strlen(source), flags, 15);
    CHECK(hlslc_result_status(result) == HLSLC_STATUS_ERROR && !hlslc_result_words(result));
    CHECK(strstr(hlslc_result_messages(result), "a.txt") && !hlslc_result_header(result));
    hlslc_result_free(result);
}

static void reports_an_error_with_its_place(void) {
    HlslcResult *result = compile(NULL, "\n  #error stop\n");
    const HlslcDiagnostic *first = hlslc_result_diagnostic(result, 0);
    CHECK(hlslc_result_status(result) == HLSLC_STATUS_ERROR);
    CHECK(hlslc_result_words(result) == NULL && hlslc_result_reflection(result) == NULL);
    CHECK(first->is_error && first->code[0] == 'E' && strstr(first->message, "stop") != NULL);
    CHECK(strcmp(first->file, "a.hlsl") == 0 && first->line == 2 && first->column >= 3);
    CHECK(strstr(hlslc_result_messages(result), first->text) != NULL);
    CHECK(hlslc_result_diagnostic(result, 1) == NULL);
    hlslc_result_free(result);
}

static void offers_a_fix_without_an_entry_point(void) {
    const char *const flags[] = {"-fsyntax-only"};
    const char *source = "float f(float height) { return hieght; }";
    HlslcResult *result = hlslc_compile(NULL, "a.hlsli", source, strlen(source), flags, 1);
    const HlslcDiagnostic *first = hlslc_result_diagnostic(result, 0);
    CHECK(strcmp(first->replacement, "height") == 0);
    CHECK(first->replaced_line == 1 && first->replaced_end_line == 1);
    CHECK(first->replaced_column == 32 && first->replaced_end_column == 38);
    hlslc_result_free(result);

    source = "float f(float height) { return height; }";
    result = hlslc_compile(NULL, "a.hlsli", source, strlen(source), flags, 1);
    CHECK(hlslc_result_status(result) == HLSLC_STATUS_SUCCESS && hlslc_result_words(result) == NULL);
    hlslc_result_free(result);
}

static void expect_error(HlslcResult *result, const char *message) {
    CHECK(hlslc_result_status(result) == HLSLC_STATUS_ERROR);
    CHECK(strstr(hlslc_result_messages(result), message) != NULL);
    CHECK(hlslc_result_diagnostic(result, 0)->file == NULL);
    hlslc_result_free(result);
}

static void survives_bad_arguments(void) {
    const char *const flags[] = {"-bogus", "\xff", NULL};
    expect_error(hlslc_compile(NULL, NULL, "", 0, FLAGS, 4), "the name is NULL");
    expect_error(hlslc_compile(NULL, "a", NULL, 1, FLAGS, 4), "the source is NULL");
    expect_error(hlslc_compile(NULL, "a", NULL, 0, NULL, 0), "no profile");
    expect_error(hlslc_compile(NULL, "a", "", 0, flags, 1), "unknown flag");
    expect_error(hlslc_compile(NULL, "a", "", 0, flags + 1, 1), "a flag is not UTF-8");
    expect_error(hlslc_compile(NULL, "a", "", 0, flags + 2, 1), "a flag is NULL");
    CHECK(hlslc_result_status(NULL) == HLSLC_STATUS_ERROR && *hlslc_result_messages(NULL) == 0);
    hlslc_result_free(NULL);
    hlslc_compiler_free(NULL);
}

// Writes the record that a failure of the site `id` leaves, where the buffer's layout has it.
static void fail_as_a_shader(uint32_t *report, unsigned long long id, uint32_t value) {
    const uint32_t compute = 5, record[] = {(uint32_t)id, 1, (uint32_t)(id >> 32), compute, 3, 0, 0, 0, value};
    memcpy(report + 16 + id % 256 * 32, record, sizeof record);
}

static void explains_a_failed_check(void) {
    const char *const flags[] = {"-T", "cs_6_0", "-fsanitize=assert", "-fsanitize-ids", "8", "9"};
    const char *source = "[numthreads(4, 1, 1)] void main(uint id : SV_GroupIndex) {\n"
                         "    assert(id < 3, \"got %u\", id);\n}";
    HlslcResult *shader = hlslc_compile(NULL, "a.hlsl", source, strlen(source), flags, 6);
    const char *json = hlslc_result_reflection(shader);
    HlslcMonitor *monitor = hlslc_monitor_new();
    uint32_t ids[2] = {0, 0};
    CHECK(hlslc_monitor_add_json(monitor, json, ids) && ids[0] == 8 && ids[1] == 9);
    CHECK(hlslc_monitor_add_json(monitor, json, NULL) && *hlslc_monitor_error(monitor) == 0);
    unsigned long long site = strtoull(strstr(strstr(json, "\"sites\""), "\"id\":") + 5, NULL, 10);
    hlslc_result_free(shader);

    CHECK(hlslc_monitor_add_allocation(monitor, 0x1000, 64, "nodes"));
    CHECK(!hlslc_monitor_add_allocation(monitor, 0x1020, 64, NULL));
    CHECK(strstr(hlslc_monitor_error(monitor), "overlaps `nodes`") != NULL);
    CHECK(hlslc_monitor_end_allocation(monitor, 0x1000) && !hlslc_monitor_end_allocation(monitor, 0x1000));
    hlslc_monitor_set_heap_sizes(monitor, 100, 4);
    size_t size = hlslc_monitor_buffer_size(monitor, 10);
    uint32_t *report = malloc(size);
    CHECK(!hlslc_monitor_write(monitor, report, 100) && !hlslc_monitor_write(monitor, NULL, size));
    CHECK(hlslc_monitor_write(monitor, report, size) && report[2] == 100 && report[3] == 4);
    HlslcResult *result = hlslc_monitor_read(monitor, report, size);
    CHECK(hlslc_result_status(result) == HLSLC_STATUS_SUCCESS && !hlslc_result_diagnostic(result, 0));
    hlslc_result_free(result);

    fail_as_a_shader(report, site, 3);
    result = hlslc_monitor_read(monitor, report, size);
    expect_error(hlslc_monitor_read(monitor, report, 100), "E0910");
    expect_error(hlslc_monitor_read(monitor, NULL, size), "the report buffer is NULL");
    expect_error(hlslc_monitor_read(NULL, report, size), "the monitor is NULL");
    CHECK(!hlslc_monitor_add_json(monitor, "[", ids) && !hlslc_monitor_add_json(monitor, NULL, ids));
    CHECK(!hlslc_monitor_write(NULL, report, size) && *hlslc_monitor_error(NULL) != 0);
    hlslc_monitor_free(monitor);
    hlslc_monitor_free(NULL);
    free(report);

    const HlslcDiagnostic *first = hlslc_result_diagnostic(result, 0);
    CHECK(hlslc_result_status(result) == HLSLC_STATUS_ERROR && !hlslc_result_diagnostic(result, 1));
    CHECK(strcmp(first->message, "assertion failed: got 3") == 0 && first->line == 2);
    CHECK(strstr(first->text, "assert(id < 3") && strstr(first->text, "thread (3, 0, 0)"));
    hlslc_result_free(result);
}

// Programs that were built against the first release hold these numbers and offsets.
static void keeps_its_binary_interface(void) {
    struct First { bool is_error; const char *code, *message, *text, *file; uint32_t line, column; };
#define STAYS(field) (offsetof(HlslcDiagnostic, field) == offsetof(struct First, field))
    CHECK(STAYS(is_error) && STAYS(code) && STAYS(message) && STAYS(text) && STAYS(file));
    CHECK(STAYS(line) && STAYS(column));
    CHECK(HLSLC_STATUS_SUCCESS == 0 && HLSLC_STATUS_ERROR == 1 && HLSLC_STATUS_INTERNAL_ERROR == 2);
}

int main(void) {
    keeps_its_binary_interface();
    compiles_with_a_shared_header();
    sees_each_change_of_a_header();
    preprocesses_without_a_profile();
    gives_the_outputs_that_flags_ask_for();
    reports_an_error_with_its_place();
    offers_a_fix_without_an_entry_point();
    survives_bad_arguments();
    explains_a_failed_check();
    puts(hlslc_version());
    return 0;
}
