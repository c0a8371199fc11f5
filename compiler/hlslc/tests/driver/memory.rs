//! What a compiler keeps between compilations is bounded.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use hlslc::{Compiler, Options};

thread_local! {
    /// The bytes that this thread has allocated, less those that it has freed.
    static HELD: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: it passes each call on.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.set(HELD.get() + layout.size() as isize);
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size() as isize);
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// The most that a compiler holds between `count` compilations, each of which includes a new `header`
/// at the path that `path` gives.
fn most_held(count: usize, path: fn(usize) -> String, header: fn(usize) -> String) -> isize {
    let reads = AtomicUsize::new(0);
    let read = move |_: &Path| Ok(header(reads.fetch_add(1, Ordering::Relaxed)).into());
    let (compiler, start) = (Compiler::with_includes(read), HELD.get());
    let options = Options::from_args(["-T", "ps_6_0"]).unwrap();
    let held_after = |index| {
        let main = "float4 main() : SV_Target { return 1; }";
        compiler
            .compile("a.hlsl", format!("#include \"{}\"\n{main}", path(index)), &options)
            .unwrap();
        HELD.get() - start
    };
    (0..count).map(held_after).max().unwrap()
}

#[test]
fn a_header_that_keeps_changing_takes_constant_memory() {
    let header = |version| {
        let function = |n| format!("float f{n}(float x) {{ return x * {version}; }}\n");
        (0..100).map(function).collect::<String>() + &" ".repeat(20_000)
    };
    let [few, many] = [20, 100].map(|count| most_held(count, |_| "a.h".into(), header));
    assert!(many < few + 100_000, "{few} bytes, and then {many}");
}

#[test]
fn headers_at_ever_new_paths_stay_within_the_stated_bound() {
    let header = |_| format!("/*{}*/", " ".repeat(4 << 20));
    let held = most_held(24, |index| format!("{index}.h"), header);
    assert!((32 << 20..65 << 20).contains(&held), "{held} bytes");
}
