//! Ends the command with a message and exit status 2 when memory runs out, where Rust would abort.
//!
//! Reading a scene refuses most that are too large beforehand. This catches the rest, and whatever
//! a command needs beyond its scene.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[global_allocator]
static ALLOCATOR: Counting = Counting(AtomicUsize::new(0));

/// The system's allocator, and the bytes that are in use.
struct Counting(AtomicUsize);

impl Counting {
    /// Counts a new block of `size` bytes, or exits if there is none.
    #[inline]
    fn granted(&self, block: *mut u8, size: usize) -> *mut u8 {
        let in_use = self.0.fetch_add(size, Relaxed).saturating_add(size);
        if block.is_null() {
            out_of_memory(in_use);
        }
        block
    }
}

/// It must not allocate.
#[cold]
fn out_of_memory(needed: usize) -> ! {
    static REPORT: Once = Once::new();
    REPORT.call_once(|| {
        let megabytes = needed.div_ceil(1_000_000);
        // There is nowhere left to report a failure to.
        let _ = writeln!(
            io::stderr(),
            "error: the command needs {megabytes} MB of memory or more, which the system will not give"
        );
    });
    std::process::exit(2)
}

// SAFETY: every call goes to `System` with its arguments unchanged, and nothing here unwinds.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the ones that `System` needs.
        self.granted(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as in `alloc`.
        self.granted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        self.0.fetch_sub(layout.size(), Relaxed);
        // SAFETY: as in `alloc`.
        self.granted(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        self.0.fetch_sub(layout.size(), Relaxed);
        // SAFETY: as in `alloc`.
        unsafe { System.dealloc(block, layout) }
    }
}
