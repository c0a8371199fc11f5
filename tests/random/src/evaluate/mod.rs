//! Runs a program by HLSL's rules, and refuses one whose result those rules leave open.
//!
//! Refused are: reading what was never written, going out of bounds, a division that overflows or
//! is by zero, the remainder of a negative number, a float that might be rounded, operands whose
//! order matters, and arguments for which it matters whether they are copied or passed by
//! reference.

mod arithmetic;
mod expressions;
mod places;

use std::collections::{BTreeSet, HashMap};

use crate::buffers::{Buffer, LANES, Memory};
use crate::faults::Fault;
use crate::program::{Direction, LoopForm, Node, Op, Program, VariableId};
use crate::types::{Type, UINT};
use places::{Access, Place};

/// The iterations and calls that a lane may make.
const FUEL: usize = 400;

/// Why a program has no one result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Undefined(pub &'static str);

type Result<T> = std::result::Result<T, Undefined>;
type Value = Vec<u64>;

fn require(holds: bool, otherwise: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(Undefined(otherwise)) }
}

/// What the buffers hold after all lanes have run, and the faults that any has met.
pub fn evaluate(program: &Program) -> Result<(Memory, BTreeSet<Fault>)> {
    let (mut memory, mut failing) = (program.memory.clone(), BTreeSet::new());
    for lane in 0..LANES {
        let mut machine = Machine {
            program,
            lane,
            memory: &mut memory,
            failing: &mut failing,
            cells: Vec::new(),
            variables: HashMap::new(),
            accesses: Vec::new(),
            fuel: FUEL,
        };
        for global in &program.globals {
            machine.declare(global.id, &global.ty, global.initializer.as_ref())?;
        }
        machine.call(program.entry(), &[])?;
    }
    Ok((memory, failing))
}

struct Machine<'p> {
    program: &'p Program,
    lane: usize,
    memory: &'p mut Memory,
    failing: &'p mut BTreeSet<Fault>,
    /// The leaves of variables and temporaries. None is ever reused.
    cells: Vec<Option<u64>>,
    /// There is no recursion, so a variable is where it was last declared.
    variables: HashMap<VariableId, Place>,
    /// All reads and writes so far.
    accesses: Vec<Access>,
    fuel: usize,
}

enum Flow {
    Next,
    Break,
    Continue,
    Return(Value),
}

impl Machine<'_> {
    fn declare(&mut self, id: VariableId, ty: &Type, initializer: Option<&Node>) -> Result<()> {
        let value = initializer.map(|node| self.value(node)).transpose()?;
        let place = self.allocate(ty, value)?;
        self.variables.insert(id, place);
        Ok(())
    }

    fn burn_fuel(&mut self) -> Result<()> {
        self.fuel = self.fuel.checked_sub(1).ok_or(Undefined("it runs too long"))?;
        Ok(())
    }

    fn run(&mut self, node: &Node) -> Result<Flow> {
        match (&node.op, &node.children[..]) {
            (Op::Block | Op::Case(_), statements) => return self.run_all(statements),
            (Op::Declare(id, ty), initializer) => self.declare(*id, ty, initializer.first())?,
            (Op::If(_), [condition, then, otherwise]) => {
                let arm = if self.is_true(condition)? { then } else { otherwise };
                return self.run(arm);
            }
            (&Op::Loop(form, _, counter), [condition, body, step]) => {
                self.declare(counter, &UINT, Some(&Node::uint(0)))?;
                return self.run_loop(form, condition, body, step);
            }
            (Op::Switch(_), [selector, cases @ ..]) => return self.run_switch(selector, cases),
            (Op::Break, _) => return Ok(Flow::Break),
            (Op::Continue, _) => return Ok(Flow::Continue),
            (Op::Return, []) => return Ok(Flow::Return(Vec::new())),
            (Op::Return, [value]) => return self.value(value).map(Flow::Return),
            (Op::Observe, [scalar]) => self.observe(scalar)?,
            (&Op::Fault(fault), _) => {
                self.failing.insert(fault);
                if fault.observes() {
                    self.observe(&Node::uint(0))?;
                }
            }
            _ => drop(self.value(node)?),
        }
        Ok(Flow::Next)
    }

    fn run_all(&mut self, statements: &[Node]) -> Result<Flow> {
        for statement in statements {
            match self.run(statement)? {
                Flow::Next => {}
                jump => return Ok(jump),
            }
        }
        Ok(Flow::Next)
    }

    fn run_loop(
        &mut self,
        form: LoopForm,
        condition: &Node,
        body: &Node,
        step: &Node,
    ) -> Result<Flow> {
        let mut skips_test = form == LoopForm::DoWhile;
        while std::mem::take(&mut skips_test) || self.is_true(condition)? {
            self.burn_fuel()?;
            match self.run(body)? {
                Flow::Next | Flow::Continue => self.run(step)?,
                Flow::Break => break,
                exit @ Flow::Return(_) => return Ok(exit),
            };
        }
        Ok(Flow::Next)
    }

    fn run_switch(&mut self, selector: &Node, cases: &[Node]) -> Result<Flow> {
        let selected = self.leaf(selector)? as u32;
        let find = |label| {
            cases.iter().position(|case| matches!(&case.op, Op::Case(all) if all.contains(&label)))
        };
        let first = find(Some(selected)).or_else(|| find(None)).unwrap_or(cases.len());
        Ok(match self.run_all(&cases[first..])? {
            Flow::Break => Flow::Next,
            other => other,
        })
    }

    fn observe(&mut self, scalar: &Node) -> Result<()> {
        let word = arithmetic::digest(scalar.ty.component(), self.leaf(scalar)?);
        let trace = self.words(Buffer::Trace.slot(), self.lane, &UINT);
        let old = self.load(&trace)?[0] as u32;
        self.store(&trace, &[old.wrapping_mul(31).wrapping_add(word).wrapping_add(1).into()])
            .map(drop)
    }

    fn call(&mut self, index: usize, arguments: &[Node]) -> Result<Value> {
        self.burn_fuel()?;
        let function = &self.program.functions[index];
        let mut outputs = Vec::new();
        let copies = self.unordered(arguments.len(), |this, at| {
            let (parameter, argument) = (&function.parameters[at], &arguments[at]);
            if parameter.direction == Direction::In {
                let value = this.value(argument)?;
                return this.allocate(&parameter.ty, Some(value));
            }
            let is_converted = matches!(argument.op, Op::Convert { .. });
            let target = if is_converted { &argument.children[0] } else { argument };
            let place = this.place(target)?;
            this.note_reads(&place);
            let value = match parameter.direction {
                Direction::InOut => {
                    Some(arithmetic::convert(&target.ty, &parameter.ty, &this.load(&place)?)?)
                }
                _ => None,
            };
            outputs.push((at, place, &target.ty));
            this.allocate(&parameter.ty, value)
        })?;
        for (parameter, copy) in function.parameters.iter().zip(&copies) {
            self.variables.insert(parameter.id, copy.clone());
        }
        let start = self.accesses.len();
        let result = match self.run(&function.body)? {
            Flow::Return(value) => value,
            Flow::Next if function.result == Type::Void => Vec::new(),
            _ => return Err(Undefined("a function ends without a result")),
        };
        for (at, place, ty) in outputs {
            require(!self.is_touched_since(start, &place), "an argument is aliased")?;
            let value = self.load(&copies[at])?;
            self.store(&place, &arithmetic::convert(&arguments[at].ty, ty, &value)?)?;
        }
        Ok(result)
    }
}
