// Rust cannot catch a C++ exception, so the call of a client's include handler goes through here.

#include <cstdint>

using LoadSource = int32_t (*)(void *handler, const void *path, void *blob);

// If the handler throws, `status` keeps the value that it had.
extern "C" void hlslc_try_load_source(LoadSource method, void *handler, const void *path, void *blob,
                                      int32_t *status) noexcept {
    try {
        *status = method(handler, path, blob);
    } catch (...) {
    }
}
