//! The checks that run with a shader.

/// `-fsanitize=`: the checks that a module makes as it runs. None is on by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SanitizeOptions {
    /// The condition of each `assert` holds.
    pub assert: bool,
    /// No access goes through a null pointer.
    pub null: bool,
    /// Each address has the alignment that the module promises.
    pub align: bool,
    /// No index leaves its array, vector, matrix, buffer or heap.
    pub bounds: bool,
    /// No access leaves the allocation in which its pointer lies.
    pub address: bool,
    /// No local or `out` parameter is used before it is set.
    pub uninit: bool,
    /// A descriptor's index is the same throughout the wave, or has `NonUniformResourceIndex`.
    pub nonuniform: bool,
    /// `-fsanitize-ids`: the specialization constants that take the low and the high 32 bits of the
    /// report buffer's address.
    pub address_ids: [u32; 2],
}

impl SanitizeOptions {
    /// Turns on every check, as `-fsanitize=all` does.
    pub fn enable_all(&mut self) {
        self.checks().into_iter().for_each(|(_, is_on)| *is_on = true);
    }

    /// Whether any check is on.
    pub fn is_enabled(mut self) -> bool {
        self.checks().into_iter().any(|(_, is_on)| *is_on)
    }

    /// Each with its name in the flag.
    pub(crate) fn checks(&mut self) -> [(&'static str, &mut bool); 7] {
        [
            ("assert", &mut self.assert),
            ("null", &mut self.null),
            ("align", &mut self.align),
            ("bounds", &mut self.bounds),
            ("address", &mut self.address),
            ("uninit", &mut self.uninit),
            ("nonuniform", &mut self.nonuniform),
        ]
    }
}

impl Default for SanitizeOptions {
    fn default() -> SanitizeOptions {
        SanitizeOptions {
            assert: false,
            null: false,
            align: false,
            bounds: false,
            address: false,
            uninit: false,
            nonuniform: false,
            // Far from those that shaders use, and within the 16 bits that Metal's constants have.
            address_ids: [65000, 65001],
        }
    }
}
