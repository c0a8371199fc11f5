//! The floating-point environment of a thread: its rounding mode, flushing to zero, traps and flags.
//!
//! Constants are folded with the processor's arithmetic, so the host's settings would change modules,
//! and its traps would kill it. C's `fesetenv` does not cover flushing to zero on every system.

/// Runs `work` in IEEE 754's default environment, and then restores the thread's own.
pub(crate) fn with_default_floats<T>(work: impl FnOnce() -> T) -> T {
    let _host = Restorer(registers::replace_with_default());
    call(work)
}

/// The optimizer would be free to move inlined arithmetic past the change of the environment.
#[inline(never)]
fn call<T>(work: impl FnOnce() -> T) -> T {
    std::hint::black_box(std::hint::black_box(work)())
}

struct Restorer(registers::Saved);

impl Drop for Restorer {
    fn drop(&mut self) {
        registers::restore(&self.0);
    }
}

/// Rust uses only SSE, but the C library takes its rounding mode from the x87 unit.
#[cfg(any(target_arch = "x86_64", target_arch = "x86"))]
mod registers {
    use std::arch::asm;

    /// Round to nearest, with all exceptions masked.
    const DEFAULT_MXCSR: u32 = 0x1F80;

    #[derive(Default)]
    pub struct Saved {
        x87: [u32; 7],
        mxcsr: u32,
    }

    pub fn replace_with_default() -> Saved {
        let mut saved = Saved::default();
        // SAFETY: the operands have the sizes that the instructions need, and the x87 stack is empty.
        unsafe {
            asm!(
                "fnstenv [{x87}]",
                "fninit",
                "stmxcsr [{mxcsr}]",
                "ldmxcsr [{default}]",
                x87 = in(reg) &raw mut saved.x87,
                mxcsr = in(reg) &raw mut saved.mxcsr,
                default = in(reg) &DEFAULT_MXCSR,
            );
        }
        saved
    }

    pub fn restore(saved: &Saved) {
        // SAFETY: as above, and the processor itself has written these values.
        unsafe {
            asm!(
                "fldenv [{x87}]",
                "ldmxcsr [{mxcsr}]",
                x87 = in(reg) &saved.x87,
                mxcsr = in(reg) &saved.mxcsr,
            );
        }
    }
}

#[cfg(target_arch = "aarch64")]
mod registers {
    use std::arch::asm;

    pub struct Saved {
        fpcr: u64,
        fpsr: u64,
    }

    /// The default is zero in every field of FPCR.
    pub fn replace_with_default() -> Saved {
        let (fpcr, fpsr);
        // SAFETY: programs may read and write both registers.
        unsafe {
            asm!("mrs {}, fpcr", "mrs {}, fpsr", "msr fpcr, xzr", out(reg) fpcr, out(reg) fpsr)
        };
        Saved { fpcr, fpsr }
    }

    pub fn restore(saved: &Saved) {
        // SAFETY: as above.
        unsafe { asm!("msr fpcr, {}", "msr fpsr, {}", in(reg) saved.fpcr, in(reg) saved.fpsr) };
    }
}

/// On other processors the host must leave the default environment in place.
#[cfg(not(any(target_arch = "x86_64", target_arch = "x86", target_arch = "aarch64")))]
mod registers {
    pub struct Saved;

    pub fn replace_with_default() -> Saved {
        Saved
    }

    pub fn restore(_: &Saved) {}
}
