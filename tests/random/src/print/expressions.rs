//! The text of expressions. Each has exactly its node's type, except where a conversion is sure to
//! follow.

use super::{Printer, list, scalar_name, type_name};
use crate::buffers::{Buffer, RECORDS_PER_LANE, WORDS_PER_LANE};
use crate::program::{Binary, Form, Node, Op, Storage, Unary, VariableId};
use crate::types::{Scalar, Shape, Type};

fn symbol(op: Binary) -> &'static str {
    match op {
        Binary::Add => "+",
        Binary::Subtract => "-",
        Binary::Multiply => "*",
        Binary::Divide => "/",
        Binary::Remainder => "%",
        Binary::And => "&",
        Binary::Or => "|",
        Binary::Xor => "^",
        Binary::ShiftLeft => "<<",
        Binary::ShiftRight => ">>",
        Binary::Min => "min",
        Binary::Max => "max",
        Binary::Equal => "==",
        Binary::NotEqual => "!=",
        Binary::Less => "<",
        Binary::LessEqual => "<=",
        Binary::Greater => ">",
        Binary::GreaterEqual => ">=",
    }
}

fn constant(scalar: Scalar, leaf: u64) -> String {
    match scalar {
        Scalar::Bool => (leaf != 0).to_string(),
        Scalar::F32 => format!("({:?}f)", f64::from_bits(leaf)),
        Scalar::F16 => format!("({:?}h)", f64::from_bits(leaf)),
        Scalar::F64 => format!("({:?}l)", f64::from_bits(leaf)),
        Scalar::U32 => format!("{leaf}u"),
        Scalar::U64 => format!("{leaf}ull"),
        Scalar::I64 => format!("int64_t({leaf}ull)"),
        _ => format!("{}({})", scalar_name(scalar), leaf as i64),
    }
}

fn swizzle(shape: Shape, components: &[usize]) -> String {
    let name = |&at: &usize| match shape {
        Shape::Matrix(_, columns) => format!("_m{}{}", at / columns, at % columns),
        _ => "xyzw"[at..=at].into(),
    };
    components.iter().map(name).collect()
}

/// What is converted, if the cast can be left out where the target type is known.
fn implicit_source(node: &Node) -> Option<&Node> {
    (node.op == Op::Convert { may_be_implicit: true }).then(|| &node.children[0])
}

impl Printer<'_> {
    /// Text that can be the operand of anything.
    pub fn expression(&mut self, node: &Node) -> String {
        let text = self.bare(node);
        match node.op {
            Op::Unary(_) | Op::Binary(_) | Op::AndAlso | Op::OrElse | Op::Choose | Op::Comma => {}
            Op::Assign(_) | Op::Step { .. } | Op::Convert { .. } => {}
            Op::AddressOf | Op::PointerStep => {}
            _ => return text,
        }
        format!("({text})")
    }

    /// Text for a spot that converts to the node's type by itself.
    pub fn converted(&mut self, node: &Node) -> String {
        match implicit_source(node).unwrap_or(node) {
            comma @ Node { op: Op::Comma, .. } => self.expression(comma),
            source => self.bare(source),
        }
    }

    pub fn initializer(&mut self, node: &Node) -> String {
        if node.op != Op::Construct || !node.ty.is_aggregate() {
            return self.converted(node);
        }
        let parts = node.children.iter().map(|part| match part.op {
            Op::Construct => self.initializer(part),
            _ => self.expression(part),
        });
        format!("{{ {} }}", list(parts))
    }

    fn arguments(&mut self, arguments: &[Node]) -> String {
        list(arguments.iter().map(|argument| self.expression(argument)))
    }

    /// The second operand of an operator, whose first operand has the node's type.
    fn promoted(&mut self, op: Binary, node: &Node) -> String {
        let is_shift = matches!(op, Binary::ShiftLeft | Binary::ShiftRight);
        let operand = implicit_source(node).filter(|source| {
            let (scalar, shape) = (source.ty.component(), source.ty.shape());
            // In HLSL, unlike C, an unsigned operand makes even a wider one unsigned.
            let keeps_sign =
                scalar.is_signed() || scalar == Scalar::Bool || !node.ty.component().is_signed();
            (scalar <= node.ty.component() && keeps_sign || is_shift && scalar.is_integer())
                && (shape == Shape::Scalar || shape == node.ty.shape())
        });
        match operand.unwrap_or(node) {
            Node { op: Op::Constant(small @ ..1000), ty, .. } if ty.component().is_integer() => {
                match ty.component() {
                    narrow @ (Scalar::I8 | Scalar::U8 | Scalar::I16 | Scalar::U16) => {
                        format!("NARROW({}, {small})", scalar_name(narrow))
                    }
                    _ => small.to_string(),
                }
            }
            operand => self.expression(operand),
        }
    }

    fn variable(&self, id: VariableId) -> String {
        let (function, globals) = (&self.program.functions[self.current], &self.program.globals);
        if function.form == Form::Method && function.parameters[0].id == id {
            "this".into()
        } else if globals.iter().any(|it| it.id == id && it.storage == Storage::GroupShared) {
            format!("v{id}[lane]")
        } else if globals.iter().any(|it| it.id == id && it.storage == Storage::Static) {
            format!("{}v{id}", self.if_constexpr("s."))
        } else {
            format!("v{id}")
        }
    }

    fn byte_offset(&mut self, word: &Node) -> String {
        format!("(lane * {WORDS_PER_LANE} + {}) * 4", self.expression(word))
    }

    /// A call of `method` on the byte buffer of `at`, whose arguments start with the offset.
    fn byte_method(&mut self, at: &Node, method: &str, rest: &[Node]) -> String {
        let (buffer, offset) =
            (self.expression(&at.children[0]), self.byte_offset(&at.children[1]));
        let suffix = match at.ty {
            Type::Numeric(Scalar::U32, Shape::Scalar) => String::new(),
            Type::Numeric(Scalar::U32, Shape::Vector(length)) => length.to_string(),
            _ => format!("<{}>", type_name(&at.ty)),
        };
        let rest: String = rest.iter().map(|it| format!(", {}", self.expression(it))).collect();
        format!("{buffer}.{method}{suffix}({offset}{rest})")
    }

    fn call(&mut self, index: usize, arguments: &[Node]) -> String {
        let form = self.program.functions[index].form;
        let space = self.if_constexpr("ahead::");
        let (callee, written) = match form {
            Form::Plain => (format!("{space}PACKED(f{index})"), arguments),
            Form::Template => {
                (format!("{space}f{index}<{}>", self.spell(&arguments[0].ty)), arguments)
            }
            Form::Method => {
                (format!("{}.f{index}", self.expression(&arguments[0])), &arguments[1..])
            }
        };
        let state = self.is_constexpr.then(|| "s".to_owned());
        let written = written.iter().map(|argument| self.converted(argument));
        format!("{callee}({})", list(state.into_iter().chain(written)))
    }

    fn construction(&mut self, node: &Node) -> String {
        let (name, parts) = (self.spell(&node.ty), self.arguments(&node.children));
        if !node.ty.is_aggregate() {
            return format!("{name}({parts})");
        }
        if !self.made.contains(&node.ty) {
            self.made.push(node.ty.clone());
        }
        format!("{}make_{}({parts})", self.if_constexpr("ahead::"), type_name(&node.ty))
    }

    /// Text without parentheses around it.
    pub fn bare(&mut self, node: &Node) -> String {
        if let Some(place) = self.wrapped_place(node) {
            return place;
        }
        let children = &node.children[..];
        match (&node.op, children) {
            (&Op::Detour(detour), [pointer]) => self.detour(detour, pointer),
            (&Op::Constant(leaf), _) => constant(node.ty.component(), leaf),
            (&Op::Variable(id), _) => self.variable(id),
            (Op::Contents(Buffer::Uniform), _) => format!("(({})Uniform)", type_name(&node.ty)),
            (Op::Contents(Buffer::In), _) if self.is_constexpr => "s.input".into(),
            (Op::Contents(buffer), _) => format!("{buffer:?}[lane]"),
            (Op::Resource(buffer), []) => format!("{buffer:?}"),
            (Op::Member(at), [Node { op: Op::Contents(Buffer::Uniform), .. }]) => {
                format!("Uniform.m{at}")
            }
            (Op::BytesAt, _) => self.byte_method(node, "Load", &[]),
            (Op::Assign(_), [at, value @ ..]) if at.op == Op::BytesAt => {
                self.byte_method(at, "Store", value)
            }
            (Op::Atomic(op), [at, rest @ ..]) if at.op == Op::BytesAt => {
                self.byte_method(at, &format!("Interlocked{op:?}"), rest)
            }
            (Op::Atomic(op), _) => format!("Interlocked{op:?}({})", self.arguments(children)),
            (Op::PointerAt, [word]) => {
                format!("{}(Address[0] + {})", self.spell(&node.ty), self.byte_offset(word))
            }
            (Op::Intrinsic(name), _) => {
                format!("{}({})", format!("{name:?}").to_lowercase(), self.arguments(children))
            }
            (&Op::Binary(op @ (Binary::Min | Binary::Max)), _) => {
                format!("{}({})", symbol(op), self.arguments(children))
            }
            (Op::Construct, _) => self.construction(node),
            (&Op::Call(index), _) => self.call(index, children),
            _ => self.operator(node),
        }
    }

    /// Of a node whose text holds that of its first child as an operand.
    fn operator(&mut self, node: &Node) -> String {
        let first = self.expression(&node.children[0]);
        match (&node.op, &node.children[1..], &node.ty) {
            (Op::Member(at), ..) => format!("{first}.m{at}"),
            (Op::Index, [index], _) => format!("{first}[{}]", self.expression(index)),
            (Op::Swizzle(components), ..) => {
                format!("{first}.{}", swizzle(node.children[0].ty.shape(), components))
            }
            (Op::Record, [index], _) => {
                format!("{first}[lane * {RECORDS_PER_LANE} + {}]", self.expression(index))
            }
            (Op::Dereference, _, Type::Struct(_)) => format!("{first}.Get()"),
            (Op::Dereference, ..) => format!("(*{first})"),
            (Op::Resource(buffer), _, ty) if buffer.is_in_heap() => {
                let index = format!(
                    "NonUniformResourceIndex({} + {first})",
                    self.first_slot + buffer.slot()
                );
                format!("(({})ResourceDescriptorHeap[{index}])", self.spell(ty))
            }
            (Op::Resource(buffer), ..) => format!("{buffer:?}[NonUniformResourceIndex({first})]"),
            (Op::AddressOf, ..) => format!("&{first}"),
            (Op::PointerCast, _, Type::Pointer(pointee)) => {
                format!("vk::reinterpret_pointer_cast<{}>({first})", type_name(pointee))
            }
            (Op::PointerStep, [count], _) => format!("{first} + {}", self.expression(count)),
            (Op::Unary(Unary::Negate), ..) => format!("-{first}"),
            (Op::Unary(Unary::Complement), ..) => format!("~{first}"),
            (Op::Unary(Unary::Not), ..) => format!("!{first}"),
            (Op::Unary(name), ..) => format!("{}({first})", format!("{name:?}").to_lowercase()),
            (&Op::Binary(op), [second], _) => {
                format!("{first} {} {}", symbol(op), self.promoted(op, second))
            }
            (Op::AndAlso, [second], _) => format!("{first} && {}", self.expression(second)),
            (Op::OrElse, [second], _) => format!("{first} || {}", self.expression(second)),
            (Op::Comma, [second], _) => format!("{first}, {}", self.expression(second)),
            (Op::Choose, [a, b], _) => {
                format!("{first} ? {} : {}", self.expression(a), self.expression(b))
            }
            (Op::Assign(None), [value], _) => format!("{first} = {}", self.converted(value)),
            (&Op::Assign(Some(op)), [value], _) => {
                format!("{first} {}= {}", symbol(op), self.promoted(op, value))
            }
            (&Op::Step { op, is_prefix: true }, ..) => symbol(op).repeat(2) + &first,
            (&Op::Step { op, is_prefix: false }, ..) => first + &symbol(op).repeat(2),
            (Op::Convert { .. }, _, ty) => format!("({}){first}", self.spell(ty)),
            (op, ..) => unreachable!("{op:?} is no expression"),
        }
    }
}
