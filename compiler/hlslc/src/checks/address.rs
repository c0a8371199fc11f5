//! The words for a failure of the `address` check, with the names that the host gave its memory.

use hlslc_checks::layout::{address_values, allocation};
use hlslc_checks::{Allocation, Allocations};

/// The message and the notes for `access`, such as `this store`, whose record has `values`.
pub(super) fn explain(
    access: &str,
    values: &[u32],
    allocations: &Allocations,
) -> (String, Vec<String>) {
    let word = |at: u32| values[at as usize];
    let pair = |at: u32| u64::from(word(at + 1)) << 32 | u64::from(word(at));
    let (address, size) = (pair(address_values::ADDRESS), word(address_values::SIZE));
    let recorded = Allocation::unnamed(
        pair(address_values::ALLOCATION_START),
        pair(address_values::ALLOCATION_SIZE),
    );
    // The host may have reused the addresses since, so a name counts only if its range is the same.
    let own = allocations.at(recorded.start);
    let own = own.filter(|it| (it.start, it.size) == (recorded.start, recorded.size));
    let own = own.unwrap_or(&recorded);
    let offset = i128::from(address) - i128::from(own.start);

    let state = word(address_values::ALLOCATION_STATE);
    let message = match (state, size) {
        (allocation::FREED, 0) => format!("{own} is freed a second time"),
        (allocation::LIVE, 0) => format!("the pointer to free is at offset {offset} of {own}"),
        (_, 0) => format!("the pointer to free, {address:#x}, is not from `vk::test::allocate`"),
        (allocation::FREED, _) => format!("{access} reaches {own} after it was freed"),
        (allocation::LIVE, _) if offset < 0 => format!("{access} is before the start of {own}"),
        (allocation::LIVE, _) => format!("{access} goes past the end of {own}"),
        _ => format!("{access} goes through a pointer that lies in no allocation"),
    };
    let mut notes = Vec::new();
    if size > 0 {
        notes.push(match state {
            allocation::LIVE | allocation::FREED => {
                format!("it covers {size} bytes at offset {offset}")
            }
            _ => format!("it covers {size} bytes at {address:#x}"),
        });
        let mut reached = [address, address.saturating_add(u64::from(size) - 1)]
            .into_iter()
            .filter_map(|byte| allocations.at(byte));
        if let Some(other) = reached.find(|it| it.start != own.start) {
            notes.push(format!("that memory belongs to {other}"));
        }
    }
    (message, notes)
}
