//! Huge pages for glibc's allocator. The library leaves that choice to its host.
//!
//! A process lives for milliseconds, so much of its time goes into touching memory for the first
//! time. docs/performance.md has the measurements.

/// The size of a huge page on x86-64, and on AArch64 with 4 KiB pages.
const HUGE_PAGE: usize = 2 << 20;

/// How much is served from small pages first. A shader without large headers needs no more, and
/// for it a huge page would save no time and take a quarter more memory.
const SMALL_START: usize = 768 << 10;

/// How much of the heap asks for huge pages. Only those in use take memory.
const RESERVE: usize = 256 << 20;

/// The reserve takes at most this fraction of a limit on address space, which stacks need too.
const SHARES_OF_LIMIT: usize = 8;

/// Makes `malloc` serve from huge pages, and keep what is freed. If the system has none to give,
/// it goes on with small ones.
pub(crate) fn use_huge_pages() {
    let reserve = RESERVE.min(address_space_limit() / SHARES_OF_LIMIT);
    if reserve < 4 * HUGE_PAGE {
        return;
    }
    // SAFETY: the block is ours from `malloc` to `realloc`, and the advice changes no contents.
    unsafe {
        libc::mallopt(libc::M_MMAP_MAX, 0);
        libc::mallopt(libc::M_TRIM_THRESHOLD, libc::c_int::MAX);
        let block = libc::malloc(reserve);
        if !block.is_null() {
            let padding = HUGE_PAGE - (block.addr() + SMALL_START) % HUGE_PAGE;
            let huge = block.byte_add(padding + SMALL_START);
            libc::madvise(huge, reserve - 2 * HUGE_PAGE, libc::MADV_HUGEPAGE);
            // Only the padding stays allocated, and is never touched. The next block follows it.
            std::hint::black_box(libc::realloc(block, padding));
        }
    }
}

/// The lesser of `ulimit -v` and `ulimit -d`, in bytes.
fn address_space_limit() -> usize {
    let [total, data] = [libc::RLIMIT_AS, libc::RLIMIT_DATA].map(|resource| {
        let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: 0 };
        // SAFETY: it only writes `limit`.
        unsafe { libc::getrlimit(resource, &mut limit) };
        limit.rlim_cur
    });
    usize::try_from(total.min(data)).unwrap_or(usize::MAX)
}
