//! The text of detours, and the types and functions that they go through.

use super::Printer;
use crate::program::{Detour, Node, Op};

/// What the text of each detour contains.
pub const MARK: &str = "via_";

pub const PRELUDE: &str = "\
#define P(T) vk::BufferPointer<T>
template <typename T> T& via_reference(P(T) p) { return *p; }
template <typename T> struct Handle {
    P(T) p;
    T& operator*() { return *p; }
    P(T) operator->() { return p; }
    T& operator[](int i) { return p[i + 1]; }
};
template <typename T> Handle<T> via_handle(P(T) p) { Handle<T> handle = { p }; return handle; }
template <typename T> struct Box { T item; P(Box) self() { return &this; } P(T) inner() { return &self()->item; } };
template <typename T> struct Longer : Box<T> { uint more; };
template <typename T> P(T) via_this(P(T) p) { return vk::reinterpret_pointer_cast<Box<T> >(p)->inner(); }
template <typename T> P(T) via_base(P(T) p) {
    P(Box<T>) base = vk::reinterpret_pointer_cast<Longer<T> >(p);
    return &base->item;
}
template <typename T> P(T) via_void(P(T) p) { P(void) erased = p; return (P(T))erased; }
groupshared P(void) exchanged[64];
template <typename T> P(T) via_exchange(P(T) p) {
    P(void) old = nullptr;
    InterlockedExchange(exchanged[lane], p, old);
    InterlockedCompareExchange(exchanged[lane], p, nullptr, old);
    return (P(T))old;
}
template <typename T> P(T) via_wave(P(T) p) {
#if __SPIRV_MINOR_VERSION__ >= 3
    p = WaveReadLaneAt(p, WaveGetLaneIndex());
#endif
    return p;
}
template <typename T> P(T) via_layout(P(T) p) {
    return P(T)((uint64_t)(p + 2) - vk::stride_of<T> - offsetof(Longer<T>, more) + alignof(T) - 4);
}
";

impl Printer<'_> {
    /// The pointer that a detour gives.
    pub fn detour(&mut self, detour: Detour, pointer: &Node) -> String {
        match self.referred_place(detour, pointer) {
            Some(place) => format!("(&{place})"),
            None => {
                let name = format!("{detour:?}").to_lowercase();
                format!("{MARK}{name}({})", self.expression(pointer))
            }
        }
    }

    /// The text of `node`, if it is a place that a wrapper can name without an address.
    pub fn wrapped_place(&mut self, node: &Node) -> Option<String> {
        let (pointee, member) = match node.op {
            Op::Member(at) => (&node.children[0], Some(at)),
            _ => (node, None),
        };
        let (Op::Dereference, [Node { op: Op::Detour(detour), children, .. }]) =
            (&pointee.op, &pointee.children[..])
        else {
            return None;
        };
        match (detour, member) {
            (Detour::Handle, Some(at)) => {
                Some(format!("via_handle({})->m{at}", self.expression(&children[0])))
            }
            (_, Some(_)) => None,
            (_, None) => self.referred_place(*detour, &children[0]),
        }
    }

    fn referred_place(&mut self, detour: Detour, pointer: &Node) -> Option<String> {
        let (before, after) = match detour {
            Detour::Reference => ("via_reference(", ")"),
            Detour::Handle => ("(*via_handle(", "))"),
            Detour::Subscript => ("via_handle(", ")[-1]"),
            _ => return None,
        };
        Some(format!("{before}{}{after}", self.expression(pointer)))
    }
}
