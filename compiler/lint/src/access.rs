//! Accesses that fail whenever they run: through null, out of bounds or misaligned.

use cranelift_entity::SecondaryMap;
use hlslc_hir::BinaryOp;
use hlslc_ir::{BlockId, Exit, Function, Item, NodeId, Op, Origin, Value};
use hlslc_source::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::probes::Probe;
use crate::reports::{self, Reports};
use crate::{Root, codes};

/// A constant address below this is taken for null and an offset.
const NULL_PAGE: u64 = 1 << 12;

/// How many operations deep an address is looked into.
const MAX_DEPTH: u32 = 8;

/// Wider scalars are accessed by words, where need be.
const WORD: u32 = 4;

struct Fault {
    message: String,
    advice: &'static str,
}

/// Unrolling may make a copy of an access that fails, behind a run-time test that keeps it from
/// running. So where other copies succeed, one of them must run under the same conditions.
pub fn check(root: Root, reports: &mut Reports) {
    let mut stretches = Stretches { root, depths: SecondaryMap::new(), count: 0, accesses: vec![] };
    stretches.block(root.function.body, 1);
    let (mut faults, mut successes) = (Vec::new(), FxHashMap::<Span, Vec<_>>::default());
    for (value, stretch) in stretches.accesses {
        let origin = root.function[value].origin;
        match fault(root, value) {
            Some(fault) => faults.push((value, stretch, fault)),
            None => successes.entry(origin.span).or_default().push((value, stretch)),
        }
    }
    let mut judged = FxHashSet::default();
    for (value, stretch, Fault { message, advice }) in faults {
        let inst = &root.function[value];
        let calls = |origin: Origin| reports::calls(root.function, origin);
        // Only the first failing copy for each call can be the one after a success.
        let key = (inst.origin.span, calls(inst.origin).collect::<Vec<_>>());
        if !judged.insert(key) {
            continue;
        }
        let is_copy = |other: Value| {
            let other = &root.function[other];
            other.op == inst.op && calls(other.origin).eq(calls(inst.origin))
        };
        let others = successes.get(&inst.origin.span).into_iter().flatten();
        let mut copies = others.filter(|other| is_copy(other.0)).peekable();
        if copies.peek().is_none() || copies.any(|copy| copy.1 == stretch) {
            let code = &codes::FAILING_ACCESS;
            reports
                .add(reports::warning_at(root.function, code, inst.origin, message).note(advice));
        }
    }
}

/// Divides a function into stretches, of which each runs whole or not at all.
struct Stretches<'m> {
    root: Root<'m>,
    depths: SecondaryMap<NodeId, u32>,
    count: u32,
    /// Each with the number of its stretch.
    accesses: Vec<(Value, u32)>,
}

impl Stretches<'_> {
    /// Returns the depth of the outermost node that an exit in the block goes to.
    fn block(&mut self, id: BlockId, depth: u32) -> u32 {
        let function = self.root.function;
        let mut outermost = match function[id].exit {
            Exit::Return(_) | Exit::Terminate(..) => 0,
            ref exit => exit.target().map_or(depth, |target| self.depths[target]),
        };
        let mut stretch = self.next();
        for &item in &function[id].items {
            match item {
                Item::Inst(value) => {
                    let op = function[value].op;
                    if matches!(op, Op::Load | Op::Store | Op::Atomic(_))
                        || self.root.probes.of(op) == Some(Probe::Index)
                    {
                        self.accesses.push((value, stretch));
                    }
                }
                Item::Node(node) => {
                    self.depths[node] = depth;
                    for inner in function[node].kind.blocks() {
                        let target = self.block(inner, depth + 1);
                        outermost = outermost.min(target);
                        stretch = if target < depth { self.next() } else { stretch };
                    }
                }
            }
        }
        outermost
    }

    fn next(&mut self) -> u32 {
        self.count += 1;
        self.count
    }
}

fn fault(root: Root, access: Value) -> Option<Fault> {
    let Root { module, function, .. } = root;
    let inst = &function[access];
    if root.probes.of(inst.op).is_some() {
        let [index, length] = [0, 1].map(|at| function.number(inst.operands[at])?.as_integer());
        let (index, length) = (index?, length?);
        return (!(0..length).contains(&index)).then(|| Fault {
            message: format!("this index is {index}, but there are only {length} elements"),
            advice: "check the loop's bounds and the arguments that lead here",
        });
    }
    let whole = &function[function.root(inst.operands[0])];
    match whole.op {
        Op::Pointee { alignment, offset } => {
            let address = LowBits::of(function, whole.operands[0], MAX_DEPTH);
            if address.count == u64::BITS && address.bits < NULL_PAGE {
                return Some(Fault {
                    message: "this access goes through a null pointer".to_owned(),
                    advice: "give the pointer an address first, or test it with `if (pointer)`",
                });
            }
            address.misses(alignment, offset).then(|| Fault {
                message: format!("this address never has the alignment of {alignment} bytes that its pointer promises"),
                advice: "correct the offset, or give the pointer a smaller alignment",
            })
        }
        Op::Bytes => {
            let alignment = module.layouts.widest_scalar(&module.types, whole.ty).clamp(1, WORD);
            LowBits::of(function, whole.operands[1], MAX_DEPTH).misses(alignment, 0).then(|| Fault {
                message: format!("this offset is never a multiple of {alignment}"),
                advice: "an offset into a byte buffer counts bytes, and its low bits are dropped",
            })
        }
        _ => None,
    }
}

/// What is known of an integer or an address: its `count` lowest bits.
#[derive(Clone, Copy, Default)]
struct LowBits {
    bits: u64,
    count: u32,
}

impl LowBits {
    fn new(bits: u64, count: u32) -> LowBits {
        let count = count.min(u64::BITS);
        LowBits { bits: bits & u64::MAX.checked_shr(u64::BITS - count).unwrap_or(0), count }
    }

    fn of(function: &Function, value: Value, depth: u32) -> LowBits {
        let inst = &function[value];
        if depth == 0 || inst.ty.component().is_some_and(|scalar| !scalar.is_integer()) {
            return LowBits::default();
        }
        let operand = |index: usize| LowBits::of(function, inst.operands[index], depth - 1);
        let known = match inst.op {
            Op::Zero => return LowBits::new(0, u64::BITS),
            Op::Number(number) => {
                return LowBits::new(number.as_integer().unwrap_or(0) as u64, u64::BITS);
            }
            // The address of a member is only ever known to be near null.
            Op::AddressOf => {
                let whole = &function[function.root(inst.operands[0])];
                let base = LowBits::of(function, whole.operands[0], depth - 1);
                let is_null = base.count == u64::BITS && base.bits < NULL_PAGE;
                return if is_null { LowBits::new(0, u64::BITS) } else { LowBits::default() };
            }
            Op::Convert | Op::Bitcast => operand(0),
            Op::Binary(op) => operand(0).combine(op, operand(1)),
            _ => return LowBits::default(),
        };
        let width = inst.ty.component().map_or(u64::BITS, |scalar| scalar.bits());
        LowBits::new(known.bits, known.count.min(width))
    }

    fn zeros(self) -> u32 {
        self.bits.trailing_zeros().min(self.count)
    }

    fn combine(self, op: BinaryOp, other: LowBits) -> LowBits {
        let (a, b, both) = (self.bits, other.bits, self.count.min(other.count));
        match op {
            BinaryOp::Add => LowBits::new(a.wrapping_add(b), both),
            BinaryOp::Subtract => LowBits::new(a.wrapping_sub(b), both),
            BinaryOp::Or => LowBits::new(a | b, both),
            BinaryOp::And => LowBits::new(a & b, both.max(self.zeros()).max(other.zeros())),
            BinaryOp::Multiply => {
                LowBits::new(a.wrapping_mul(b), both.max(self.zeros() + other.zeros()))
            }
            BinaryOp::ShiftLeft if other.count == u64::BITS && b < u64::BITS.into() => {
                LowBits::new(a << b, self.count + b as u32)
            }
            _ => LowBits::default(),
        }
    }

    /// Whether it cannot be `offset` more than a multiple of `alignment`.
    fn misses(self, alignment: u32, offset: u32) -> bool {
        LowBits::new(self.bits ^ u64::from(offset), self.count.min(alignment.trailing_zeros())).bits
            != 0
    }
}
