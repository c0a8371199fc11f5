//! Faults that are planted in a program, for `-fsanitize` to find.
//!
//! Each is one line, which breaks one rule wherever it runs. The checks skip what fails and give
//! zero for it, so the program still has one result, and that is compared too.

use fastrand::Rng;

use crate::buffers::Buffer;
use crate::program::{Node, Op, Program};

/// The buffers that faults use.
pub const BUFFERS: [Buffer; 4] = [Buffer::In, Buffer::Address, Buffer::Bytes0, Buffer::ByteArray];

/// Each check's code, and the faults that it finds. `$` is 0 or 1, though no compiler knows which.
/// A fault that calls `see` observes zero.
const KINDS: [(&str, &[&str]); 7] = [
    ("E0901", &["assert($ > 1);", "assert(In[lane].y != In[lane].y + 1 - 1, \"%u\", lane);"]),
    (
        "E0902",
        &[
            "see(*vk::BufferPointer<uint>((uint64_t)$ * 4));",
            "vk::BufferPointer<uint2> p = nullptr; p[lane + $].y = 1;",
            "InterlockedAdd(*vk::BufferPointer<uint>((uint64_t)$ * 8), 1);",
        ],
    ),
    (
        "E0903",
        &[
            "see(*vk::BufferPointer<uint>(Address[0] + 1 + $));",
            "*vk::BufferPointer<uint2, 8>(Address[0] + 4 + 8 * $) = 1;",
        ],
    ),
    (
        "E0904",
        &[
            "uint a[3] = {1, 2, 3}; see(a[3 + $]);",
            "int a[2][2] = {0, 0, 0, 0}; a[0][2 + $] = 1; see(a[1][0] + a[1][1]);",
            "uint3 v = In[lane].xyz; see(v[3 + $]);",
            "float2x3 m = 1; see((uint)m[-1 - (int)$].x);",
            "Trace[4 + $] = 1;",
            "see(Bytes0.Load2(316 + 4 * $).x);",
            "ByteArray[NonUniformResourceIndex(2 + $)].Store(0, 1);",
        ],
    ),
    (
        "E0905",
        &[
            "see(vk::BufferPointer<uint>(Address[0])[80 + $]);",
            "vk::BufferPointer<uint3> p = vk::BufferPointer<uint3>(Address[0]); p[26 + $] = 1;",
            "InterlockedXor(*vk::BufferPointer<uint>(Address[0] + 320), 1);",
        ],
    ),
    (
        "E0906",
        &[
            "uint u; if ($ > 1) u = 1; see(u * 3);",
            "uint a[2]; a[$] = 1; see(a[1 - $] * 3);",
            "uint3 v; v.xz = 1; uint3 copy = v; if (copy.y) Trace[lane] = 1;",
        ],
    ),
    ("E0907", &["see(ByteArray[id & 1].Load(0));", "ByteArray[id / 2].Store(0, 1);"]),
];

/// The kind whose faults fail only where all lanes are together. They take the entry point's `id`,
/// since the compiler may itself mark an index that comes from a static.
const NONUNIFORM: usize = KINDS.len() - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    kind: usize,
    form: usize,
}

impl Fault {
    pub fn code(self) -> &'static str {
        KINDS[self.kind].0
    }

    pub fn text(self) -> String {
        format!("{{ {} }}", KINDS[self.kind].1[self.form].replace('$', "(In[lane].x & 1)"))
    }

    pub fn observes(self) -> bool {
        self.text().contains("see(")
    }
}

/// Puts one fault of each kind among the statements of the functions in use.
pub fn plant(program: &mut Program, rng: &mut Rng) {
    let functions = Vec::from_iter(program.usage().functions);
    for (kind, (_, forms)) in KINDS.iter().enumerate() {
        let fault = Node::statement(Op::Fault(Fault { kind, form: rng.usize(..forms.len()) }), []);
        match kind {
            NONUNIFORM => {
                let entry = program.entry();
                program.functions[entry].body.children.insert(0, fault);
            }
            _ => {
                let function = functions[rng.usize(..functions.len())];
                insert(&mut program.functions[function].body, fault, rng);
            }
        }
    }
}

/// Into `block`, or into one that is nested in it.
fn insert(block: &mut Node, fault: Node, rng: &mut Rng) {
    let position = rng.usize(..=block.children.len());
    let inner = block.children.iter_mut().flat_map(|statement| match statement.op {
        Op::If(_) => Vec::from_iter(&mut statement.children[1..]),
        Op::Loop(..) => vec![&mut statement.children[1]],
        Op::Switch(_) => statement.children[1..].iter_mut().map(|it| &mut it.children[0]).collect(),
        _ => Vec::new(),
    });
    match rng.choice(Vec::from_iter(inner)) {
        Some(inner) if rng.bool() => insert(inner, fault, rng),
        _ => block.children.insert(position, fault),
    }
}
