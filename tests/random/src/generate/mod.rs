//! Makes programs that are well typed, and likely to be well defined.
//!
//! Each program draws on a random subset of the features, so that the few it has meet often (Groce
//! and others, "Swarm Testing", 2012).

mod expressions;
mod places;
mod statements;
mod types;

use std::rc::Rc;

use fastrand::Rng;

use crate::buffers::{Buffer, LANES, Memory, RECORDS_PER_LANE, WORDS_PER_LANE};
use crate::program::{
    Direction, Form, Function, Global, Node, Op, Parameter, Program, Storage, VariableId,
};
use crate::types::{Scalar, Shape, Struct, Type, UINT};

const INPUT: Type = Type::Numeric(Scalar::U32, Shape::Vector(4));

pub fn generate(rng: &mut Rng) -> Program {
    let features = Features::new(rng);
    let mut generator = Generator {
        rng,
        features,
        structs: Vec::new(),
        record: UINT,
        pointees: Vec::new(),
        palette: Vec::new(),
        functions: Vec::new(),
        scope: Vec::new(),
        next_id: 0,
        context: Context::default(),
    };
    generator.choose_types();
    generator.program()
}

struct Features {
    scalars: Vec<Scalar>,
    vectors: bool,
    /// The size of most long vectors, if there are any.
    long_vectors: Option<usize>,
    matrices: bool,
    dimensions_of_one: bool,
    aggregates: bool,
    bytes: bool,
    records: bool,
    read_only: bool,
    pointers: bool,
    groupshared: bool,
    /// How often, in percent, an operand is a constant.
    constants: u32,
    /// How often, in percent, a statement is a branch, loop or jump.
    control: u32,
}

impl Features {
    fn new(rng: &mut Rng) -> Self {
        use Scalar::*;
        let mut scalars = vec![U32];
        let odds = [
            (I32, 60),
            (Bool, 40),
            (F32, 30),
            (F16, 6),
            (F64, 6),
            (I8, 8),
            (U8, 8),
            (I16, 12),
            (U16, 12),
            (I64, 12),
            (U64, 12),
        ];
        let mut chance = |percent| rng.u32(..100) < percent;
        scalars.extend(odds.iter().filter(|it| chance(it.1)).map(|it| it.0));
        Self {
            scalars,
            vectors: chance(55),
            matrices: chance(20),
            dimensions_of_one: chance(30),
            aggregates: chance(55),
            bytes: chance(20),
            records: chance(15),
            read_only: chance(15),
            pointers: chance(15),
            groupshared: chance(10),
            long_vectors: chance(20).then(|| rng.usize(5..=11)),
            constants: [10, 25, 50][rng.usize(..3)],
            control: [20, 45, 70][rng.usize(..3)],
        }
    }
}

#[derive(Clone)]
struct Variable {
    id: VariableId,
    ty: Type,
    is_writable: bool,
    is_groupshared: bool,
}

impl Variable {
    fn node(&self) -> Node {
        Node::new(Op::Variable(self.id), &self.ty, [])
    }
}

/// Where in a function the generator is.
#[derive(Clone, Default)]
struct Context {
    result: Option<Type>,
    can_break: bool,
    can_continue: bool,
    /// How many more statements and calls the function may have.
    statements: usize,
    calls: usize,
}

struct Generator<'r> {
    rng: &'r mut Rng,
    features: Features,
    structs: Vec<Rc<Struct>>,
    record: Type,
    /// What pointers and byte buffers access. These hold only integers, so they may overlap in any
    /// way.
    pointees: Vec<Type>,
    /// The types of variables. They are few, so that values find their way from one to another.
    palette: Vec<Type>,
    functions: Vec<Function>,
    scope: Vec<Variable>,
    next_id: VariableId,
    context: Context,
}

impl Generator<'_> {
    fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    /// A variable that is not in scope yet.
    fn variable(&mut self, ty: &Type) -> Variable {
        self.next_id += 1;
        Variable { id: self.next_id, ty: ty.clone(), is_writable: true, is_groupshared: false }
    }

    fn program(mut self) -> Program {
        let (globals, prologue) = self.globals();
        for _ in 0..self.rng.usize(..=3) {
            let function = self.function();
            self.functions.push(function);
        }
        let statements = self.rng.usize(4..=11);
        self.context = Context { statements, calls: 3, ..Context::default() };
        let mut body = prologue;
        body.extend(self.body(0));
        self.functions.push(Function {
            form: Form::Plain,
            is_noinline: false,
            parameters: Vec::new(),
            result: Type::Void,
            body: Node::block(body),
        });
        let memory = self.memory();
        let Self { structs, record, functions, .. } = self;
        Program { structs, record, globals, functions, memory, failing: <_>::default() }
    }

    /// The globals, and the statements that give a value to those without an initializer. The first
    /// holds the input.
    fn globals(&mut self) -> (Vec<Global>, Vec<Node>) {
        let input = Variable { is_writable: false, ..self.variable(&INPUT) };
        let mut globals =
            vec![Global { id: input.id, ty: INPUT, storage: Storage::Static, initializer: None }];
        let mut prologue =
            vec![input.node().assign(Node::new(Op::Contents(Buffer::In), &INPUT, []))];
        self.scope.push(input);
        for _ in 0..self.rng.usize(..=2) + usize::from(self.features.groupshared) {
            let ty = self.palette_type();
            let storage = match ty.is_data() {
                true if self.features.groupshared && self.chance(60) => Storage::GroupShared,
                true if self.chance(25) => Storage::Constant,
                _ => Storage::Static,
            };
            let variable = Variable {
                is_writable: storage != Storage::Constant,
                is_groupshared: storage == Storage::GroupShared,
                ..self.variable(&ty)
            };
            let initializer = (ty.is_data() && !variable.is_groupshared).then(|| self.literal(&ty));
            if initializer.is_none() {
                prologue.push(variable.node().assign(self.expression(&ty, 1)));
            }
            globals.push(Global { id: variable.id, ty, storage, initializer });
            self.scope.push(variable);
        }
        (globals, prologue)
    }

    fn function(&mut self) -> Function {
        use Direction::*;
        let signature = (0..self.rng.usize(..=3))
            .map(|_| (self.palette_type(), self.pick(&[In, In, Out, InOut, InOut])));
        let mut signature: Vec<_> = signature.collect();
        let mut form = Form::Plain;
        // Only the last struct can name all the others.
        let owner = self.structs.last().cloned().map(Type::Struct);
        if let Some(owner) = owner.filter(|ty| self.palette.contains(ty) && *ty != self.record)
            && self.chance(40)
        {
            signature.insert(0, (owner, InOut));
            form = Form::Method;
        } else if signature.first().is_some_and(|it| !matches!(it.0, Type::Array(..)))
            && self.chance(25)
        {
            form = Form::Template;
        }
        let result = Some(self.palette_type())
            .filter(|ty| !matches!(ty, Type::Array(..)) && self.chance(75));
        let statements = self.rng.usize(1..=5);
        self.context =
            Context { result: result.clone(), statements, calls: 1, ..Context::default() };

        let outer = self.scope.len();
        let (mut parameters, mut body) = (Vec::new(), Vec::new());
        for (ty, direction) in signature {
            let variable = self.variable(&ty);
            if direction == Out {
                body.extend(self.initialize(variable.node()));
            }
            parameters.push(Parameter { id: variable.id, ty, direction });
            self.scope.push(variable);
        }
        body.extend(self.body(self.scope.len()));
        self.scope.truncate(outer);
        let result = result.unwrap_or(Type::Void);
        Function { form, is_noinline: self.chance(20), parameters, result, body: Node::block(body) }
    }

    fn memory(&mut self) -> Memory {
        let mut memory = Memory::default();
        let record = self.record.clone();
        let mut fill = |buffer: Buffer, ty: &Type, count: usize| {
            for slot in buffer.slots() {
                memory[slot] = (0..count).flat_map(|_| self.words(ty)).collect();
            }
        };

        fill(Buffer::In, &INPUT, LANES);
        fill(Buffer::Table, &record, LANES);
        fill(Buffer::Uniform, &record, 1);
        Buffer::BYTES.into_iter().for_each(|it| fill(it, &UINT, LANES * WORDS_PER_LANE));
        Buffer::RECORDS.into_iter().for_each(|it| fill(it, &record, LANES * RECORDS_PER_LANE));
        memory[Buffer::Trace.slot()] = vec![0; LANES];
        memory
    }

    fn words(&mut self, ty: &Type) -> Vec<u32> {
        let mut words = vec![0; ty.size()];
        for leaf in ty.leaves() {
            words[leaf.word] = match leaf.scalar.expect("buffers hold data") {
                Scalar::F32 => (f64::from_bits(self.leaf(Scalar::F32)) as f32).to_bits(),
                scalar => self.leaf(scalar) as u32,
            };
        }
        words
    }
}
