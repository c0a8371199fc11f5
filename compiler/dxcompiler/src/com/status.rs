//! `HRESULT`.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Status(i32);

/// A value, or the status with which a method ends early.
pub(crate) type Answer<T> = Result<T, Status>;

impl Status {
    const fn new(bits: u32) -> Status {
        Status(bits.cast_signed())
    }

    pub(crate) fn check(self) -> Answer<()> {
        if self.0 < 0 { Err(self) } else { Ok(()) }
    }
}

/// `HRESULT_FROM_WIN32`, to which DXC gives `errno` outside Windows.
impl From<std::io::Error> for Status {
    fn from(error: std::io::Error) -> Status {
        let wrap = |code: i32| Status::new(0x8007_0000 | code.cast_unsigned() & 0xffff);
        error.raw_os_error().map_or(FAIL, wrap)
    }
}

pub(crate) const OK: Status = Status(0);
/// A success that did less than was asked.
pub(crate) const FALSE: Status = Status(1);
pub(crate) const NOT_IMPLEMENTED: Status = Status::new(0x8000_4001);
pub(crate) const NO_INTERFACE: Status = Status::new(0x8000_4002);
pub(crate) const POINTER: Status = Status::new(0x8000_4003);
pub(crate) const FAIL: Status = Status::new(0x8000_4005);
pub(crate) const UNEXPECTED: Status = Status::new(0x8000_ffff);
pub(crate) const STREAM_INVALID_FUNCTION: Status = Status::new(0x8003_0001);
pub(crate) const STREAM_ACCESS_DENIED: Status = Status::new(0x8003_0005);
pub(crate) const NO_SUCH_CLASS: Status = Status::new(0x8004_0154);
pub(crate) const OUT_OF_MEMORY: Status = Status::new(0x8007_000e);
pub(crate) const INVALID_ARGUMENT: Status = Status::new(0x8007_0057);
pub(crate) const BAD_ENCODING: Status = Status::new(0x80aa_000c);
/// The answer to a request for [`class::HLSLC`](super::class::HLSLC). Bit 29 marks a private code.
pub(crate) const IS_HLSLC: Status = Status::new(0xa004_484c);
/// What a call of a client's method comes to if that throws. It is private too.
pub(crate) const THROWN: Status = Status::new(0xa004_484d);
