//! The first state of hit objects.

use hlslc_hir::LocalId;

use crate::{Body, codes};

/// Each takes a store of its own.
const MAX_CLEARED: u32 = 1 << 10;

impl Body<'_, '_> {
    /// The hit objects in a local without an initializer are neither hits nor misses.
    pub fn start_hit_objects(&mut self, local: LocalId) {
        let source = &self.unit.program[local];
        let count = self.builder.module.count_hit_objects(source.ty);
        if count == 0 {
            return;
        }
        self.locate(source.span);
        self.require_hit_objects();
        if count > MAX_CLEARED {
            let message = format!("a variable cannot hold more than {MAX_CLEARED} hit objects");
            return self.error(&codes::TOO_MANY_ELEMENTS, message);
        }
        let place = self.local(local);
        self.builder.clear_hit_objects(place);
    }
}
