// A host with unusual threads: hlslc must neither notice their settings nor disturb them.

#include <hlslc.h>
#include <pthread.h>
#include <sys/resource.h>

#include <cfenv>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

#define CHECK(condition) \
    ((condition) ? (void)0 : (std::fprintf(stderr, "line %d: %s\n", __LINE__, #condition), std::exit(1)))

// The control register of the vector unit, and the changes to it that are tested.
#if defined(__x86_64__)
static uint64_t control() { return _mm_getcsr(); }
static void set_control(uint64_t bits) { _mm_setcsr(static_cast<unsigned>(bits)); }
static void flush_to_zero() { set_control(control() | 0x8040); }
static void trap_everything() {
    const uint16_t x87 = 0x0340;
    __asm__ volatile("fnclex; fldcw %0" : : "m"(x87));
    set_control(control() & ~0x1FBFu);
}
#elif defined(__aarch64__)
static uint64_t control() {
    uint64_t bits;
    __asm__ volatile("mrs %0, fpcr" : "=r"(bits));
    return bits;
}
static void set_control(uint64_t bits) { __asm__ volatile("msr fpcr, %0" : : "r"(bits)); }
static void flush_to_zero() { set_control(control() | 1 << 24); }
static void trap_everything() { set_control(control() | 0x9F00); }
#else
static uint64_t control() { return 0; }
static void flush_to_zero() {}
static void trap_everything() {}
#endif

static const size_t SMALL_STACK = 128 << 10;

// Its constants are inexact, denormal, too large and undefined.
static const std::string SOURCE = R"(
    #include "a.h"
    [[vk::constant_id(0)]] const float tiny = 1e-40;
    RWStructuredBuffer<float4> data;
    [numthreads(1, 1, 1)] void main() {
        float zero = 0, small = 1e-30, large = 3e38, three = 3;
        data[0] = float4(1 / three, -1 / three, small * 1e-10, 1e-40 + tiny);
        data[1] = float4(large * large, zero / zero, 1 / zero, sqrt(three - 1));
        data[2] = float4(0.1, 0.7, 16777217, sin(three));
    })";

using Callback = std::function<void()>;

static bool include(void *user, const char *, HlslcFile *) {
    (*static_cast<Callback *>(user))();
    return true;
}

// The module, its disassembly and its reflection.
static std::string compile(const HlslcCompiler *compiler, const std::string &source) {
    const char *flags[] = {"-T", "cs_6_0", "-w"};
    HlslcResult *result = hlslc_compile(compiler, "a.hlsl", source.data(), source.size(), flags, 3);
    std::fputs(hlslc_result_messages(result), stderr);
    CHECK(hlslc_result_status(result) == HLSLC_STATUS_SUCCESS);
    const char *module = reinterpret_cast<const char *>(hlslc_result_words(result));
    std::string all(module, 4 * hlslc_result_word_count(result));
    all = all + hlslc_result_disassembly(result) + hlslc_result_reflection(result);
    hlslc_result_free(result);
    return all;
}

static std::string compile(Callback callback, const std::string &source = SOURCE) {
    HlslcCompiler *compiler = hlslc_compiler_new(include, &callback);
    const std::string all = compile(compiler, source);
    hlslc_compiler_free(compiler);
    return all;
}

static void run_on_small_threads(std::vector<Callback> jobs) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    CHECK(pthread_attr_setstacksize(&attributes, SMALL_STACK) == 0);
    std::vector<pthread_t> threads(jobs.size());
    const auto start = [](void *job) -> void * {
        (*static_cast<Callback *>(job))();
        return nullptr;
    };
    for (size_t i = 0; i < jobs.size(); ++i) CHECK(pthread_create(&threads[i], &attributes, start, &jobs[i]) == 0);
    for (pthread_t thread : threads) pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
}

static void floating_point_settings_change_nothing_and_are_kept() {
    const std::string expected = compile([] {});
    const Callback settings[] = {
        [] {}, [] { std::fesetround(FE_TOWARDZERO); }, [] { std::fesetround(FE_UPWARD); },
        [] { std::fesetround(FE_DOWNWARD); }, flush_to_zero, trap_everything,
    };
    std::vector<Callback> jobs;
    for (const Callback &set : settings) {
        jobs.push_back([&] {
            std::feclearexcept(FE_ALL_EXCEPT);
            set();
            const uint64_t bits = control();
            const int rounding = std::fegetround();
            int checks = 0;
            const auto check = [&] {
                CHECK(control() == bits && std::fegetround() == rounding && !std::fetestexcept(FE_ALL_EXCEPT));
                ++checks;
            };
            CHECK(compile(check) == expected);
            check();
            CHECK(checks == 2);
        });
    }
    // What a callback sets is the host's setting too.
    jobs.push_back([&] {
        CHECK(compile([] { std::fesetround(FE_UPWARD); }) == expected);
        CHECK(std::fegetround() == FE_UPWARD);
    });
    run_on_small_threads(jobs);
}

static void a_callback_runs_on_the_callers_stack() {
    const char outer = 0;
    compile([&] {
        const char inner = 0;
        CHECK(reinterpret_cast<uintptr_t>(&outer) - reinterpret_cast<uintptr_t>(&inner) < SMALL_STACK);
    });
}

static void a_callback_can_compile_the_header_that_it_is_loading() {
    HlslcCompiler *compiler = nullptr;
    std::string inner;
    int calls = 0;
    Callback callback = [&] {
        if (++calls == 1) inner = compile(compiler, SOURCE);
    };
    compiler = hlslc_compiler_new(include, &callback);
    const std::string outer = compile(compiler, SOURCE);
    CHECK(outer == inner && calls == 2);
    hlslc_compiler_free(compiler);
}

static void deep_input_needs_no_stack_of_the_caller() {
    std::string source = "struct S0 { float x; };", sum;
    for (int i = 0; i < 240; ++i) source += "struct S" + std::to_string(i + 1) + " { S" + std::to_string(i) + " a; };";
    for (int i = 0; i < 2000; ++i) sum += " + n";
    source += "RWStructuredBuffer<S240> data; [numthreads(1, 1, 1)] void main(uint n : SV_GroupIndex) {";
    source += "data[0] = data[n" + sum + "]; }";
    run_on_small_threads({[&] { compile([] {}, source); }});
}

static void sixteen_threads_compile_at_once_in_four_gigabytes() {
#if defined(__linux__)
    const rlimit limit = {4000000000, 4000000000};
    CHECK(setrlimit(RLIMIT_AS, &limit) == 0);
#endif
    std::mutex mutex;
    std::condition_variable arrival;
    size_t absent = 16;
    const auto wait_for_all = [&] {
        std::unique_lock<std::mutex> lock(mutex);
        --absent;
        arrival.notify_all();
        arrival.wait(lock, [&] { return absent == 0; });
    };
    run_on_small_threads(std::vector<Callback>(absent, [&] { compile(wait_for_all); }));
}

int main() {
    floating_point_settings_change_nothing_and_are_kept();
    a_callback_runs_on_the_callers_stack();
    a_callback_can_compile_the_header_that_it_is_loading();
    deep_input_needs_no_stack_of_the_caller();
    sixteen_threads_compile_at_once_in_four_gigabytes();
}
