//! Methods that take the address of their object, and so can be called only on a pointee.
//!
//! A method that calls such a one on `this` is one too. Bodies may be checked after their calls, so
//! the calls are judged at the end of the file.

use cranelift_entity::SecondaryMap;
use hlslc_hir::{ExprId, FunctionId};
use hlslc_source::{Diagnostic, Span};

use crate::checker::Checker;
use crate::codes;

impl Checker<'_, '_> {
    pub fn check_object_addresses(&mut self) {
        let calls = std::mem::take(&mut self.deferred.method_calls);
        let addresses = self.addresses_of_this();
        for (method, object, span) in calls {
            let Some(address) = addresses[method] else { continue };
            if let Some(error) = self.unfit_object(method, object, span) {
                self.emit(error.label(address, "the address is taken here"));
            } else if self.loses_coherence(method, object) {
                let name = self.describe_function(method);
                let message = format!(
                    "the addresses that `{name}` takes are not `globallycoherent`, as its object is"
                );
                let warning = Diagnostic::new(&codes::LOST_COHERENCE, span, message);
                self.emit(warning.label(address, "an address is taken here"));
            }
        }
    }

    /// For each method that needs the address of its object, the `&` that makes it so.
    fn addresses_of_this(&self) -> SecondaryMap<FunctionId, Option<Span>> {
        let mut addresses = SecondaryMap::new();
        let own = |(id, state): (_, &crate::decl::FunctionState)| {
            Some((id, state.this_use.first_address?))
        };
        let mut pending: Vec<_> = self.functions.iter().filter_map(own).collect();
        if pending.is_empty() {
            return addresses;
        }
        let mut callers = SecondaryMap::<FunctionId, Vec<FunctionId>>::new();
        for (caller, state) in self.functions.iter() {
            state.this_use.methods.iter().for_each(|&callee| callers[callee].push(caller));
        }
        pending.iter().for_each(|&(method, span)| addresses[method] = Some(span));
        while let Some((method, span)) = pending.pop() {
            for &caller in &callers[method] {
                if addresses[caller].is_none() {
                    addresses[caller] = Some(span);
                    pending.push((caller, span));
                }
            }
        }
        addresses
    }

    fn loses_coherence(&self, method: FunctionId, object: ExprId) -> bool {
        let result = self.types.as_pointer(self.program[method].result);
        self.reach(object).is_ok_and(|reached| reached.pointer.is_coherent)
            && !result.is_some_and(|pointer| pointer.is_coherent)
    }

    fn unfit_object(&self, method: FunctionId, object: ExprId, span: Span) -> Option<Diagnostic> {
        let name = self.describe_function(method);
        let known = match self.reach(object) {
            Ok(reached) => reached.address.alignment(),
            Err((what, _)) => {
                let message =
                    format!("`{name}` takes the address of its object, and {what} has none");
                let note = "call it on what a `vk::BufferPointer` points to";
                return Some(Diagnostic::new(&codes::NO_ADDRESS, span, message).note(note));
            }
        };
        let promised = self.layouts.widest_scalar(&self.types, self.functions[method].owner?);
        (known < promised).then(|| {
            let message = format!(
                "`{name}` takes its object's address for a multiple of {promised}, but this is only known to be one of {known}"
            );
            Diagnostic::new(&codes::POINTER_ALIGNMENT, span, message)
        })
    }
}
