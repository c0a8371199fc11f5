//! Writes programs as HLSL, leaving out the functions, globals and buffers that are not used.

mod detours;
mod expressions;
mod hlsl_2026;
mod statements;

use crate::buffers::{Buffer, LANES, SLOTS};
use crate::program::{Direction, Form, Function, Global, Parameter, Program, Storage, Usage};
use crate::types::{Scalar, Shape, Struct, Type};

/// One shader that runs all the programs. The slots of each start [`SLOTS`] after those of the one
/// before.
pub fn shader(programs: &[&Program]) -> String {
    let Parts { declarations, entry_points } = shader_in_parts(programs);
    declarations + &entry_points
}

/// A shader's text in two halves, each of whole declarations.
#[derive(Default)]
pub struct Parts {
    pub declarations: String,
    pub entry_points: String,
}

pub fn shader_in_parts(programs: &[&Program]) -> Parts {
    let head = format!("[numthreads({LANES}, 1, 1)]\nvoid main(uint id : SV_GroupIndex)");
    if let [program] = programs {
        return Printer::new(program, 0).unit(&head);
    }
    let (mut all, mut calls) = (Parts::default(), String::new());
    for (index, program) in programs.iter().enumerate() {
        let unit = Printer::new(program, index * SLOTS).unit("void run(uint id)");
        all.declarations += &format!("namespace p{index} {{\n{}}}\n", unit.declarations);
        all.entry_points += &format!("namespace p{index} {{\n{}}}\n", unit.entry_points);
        calls += &format!("    p{index}::run(id);\n");
    }
    all.entry_points += &format!("{head} {{\n{calls}}}\n");
    all
}

const PRELUDE: &str = "\
static uint lane, trace;
void see(uint word) { trace = trace * 31 + word + 1; }
";
const WIDE_PRELUDE: &str =
    "void see64(uint64_t wide) { see((uint)wide + (uint)(wide >> 32) * 7); }\n";

struct Printer<'p> {
    program: &'p Program,
    usage: Usage,
    first_slot: usize,
    /// The function that is being written.
    current: usize,
    /// The arrays that are named, and the aggregates that are made outside an initializer.
    named_arrays: Vec<Type>,
    made: Vec<Type>,
    /// Whether this is the version that runs at compile time.
    is_constexpr: bool,
}

fn scalar_name(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "bool",
        Scalar::I8 => "int8_t",
        Scalar::U8 => "uint8_t",
        Scalar::I16 => "int16_t",
        Scalar::U16 => "uint16_t",
        Scalar::I32 => "int",
        Scalar::U32 => "uint",
        Scalar::I64 => "int64_t",
        Scalar::U64 => "uint64_t",
        Scalar::F16 => "half",
        Scalar::F32 => "float",
        Scalar::F64 => "double",
    }
}

/// An array's name is that of a typedef.
fn type_name(ty: &Type) -> String {
    match ty {
        Type::Void => "void".into(),
        &Type::Numeric(scalar, Shape::Scalar) => scalar_name(scalar).into(),
        &Type::Numeric(scalar, shape) if shape.is_long() => {
            format!("vector<{}, {}>", scalar_name(scalar), shape.size())
        }
        &Type::Numeric(scalar, Shape::Vector(length)) => format!("{}{length}", scalar_name(scalar)),
        &Type::Numeric(scalar, Shape::Matrix(rows, columns)) => {
            format!("{}{rows}x{columns}", scalar_name(scalar))
        }
        Type::Array(element, length) => {
            format!("{}_{length}", type_name(element).replace([':', '<', '>', ',', ' '], ""))
        }
        Type::Struct(it) => it.name.clone(),
        Type::Bytes => "RWByteAddressBuffer".into(),
        Type::Records(record) => format!("RWStructuredBuffer<{}>", type_name(record)),
        Type::Pointer(pointee) => format!("vk::BufferPointer<{}>", type_name(pointee)),
    }
}

fn declarator(ty: &Type, name: &str) -> String {
    match ty {
        Type::Array(element, length) => declarator(element, &format!("{name}[{length}]")),
        _ => format!("{} {name}", type_name(ty)),
    }
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(items).join(", ")
}

/// A function that builds an aggregate from its parts.
fn maker(ty: &Type) -> String {
    let (name, parts) = (type_name(ty), ty.parts());
    let parameters =
        list(parts.iter().enumerate().map(|(at, it)| declarator(it, &format!("a{at}"))));
    let values = list((0..parts.len()).map(|at| format!("a{at}")));
    format!("{name} make_{name}({parameters}) {{ {name} made = {{ {values} }}; return made; }}\n")
}

impl<'p> Printer<'p> {
    fn new(program: &'p Program, first_slot: usize) -> Self {
        let (usage, current) = (program.usage(), program.entry());
        Self {
            program,
            usage,
            first_slot,
            current,
            named_arrays: Vec::new(),
            made: Vec::new(),
            is_constexpr: false,
        }
    }

    fn unit(mut self, entry_head: &str) -> Parts {
        let program = self.program;
        let used = program.globals.iter().filter(|it| self.usage.variables.contains(&it.id));
        let mut code: String = Vec::from_iter(used).iter().map(|it| self.global(it)).collect();
        let mut entry_points = String::new();
        for index in self.usage.functions.clone() {
            self.current = index;
            let part = if index == program.entry() { &mut entry_points } else { &mut code };
            *part += &self.function(&program.functions[index], entry_head);
        }
        let mut text = hlsl_2026::PRELUDE.to_owned();
        text.extend(self.constexpr_version());
        text.extend(program.structs.iter().map(|it| self.struct_definition(it)));
        text.extend(
            self.usage.buffers.iter().filter(|it| !it.is_in_heap()).map(|&it| self.buffer(it)),
        );
        text += PRELUDE;
        if code.contains("see64") || entry_points.contains("see64") {
            text += WIDE_PRELUDE;
        }
        if code.contains(detours::MARK) || entry_points.contains(detours::MARK) {
            text += detours::PRELUDE;
        }
        Parts { declarations: text + &self.helpers() + &code, entry_points }
    }

    /// The typedefs and makers that the functions so far need.
    fn helpers(&self) -> String {
        let typedef = |ty| format!("typedef {};\n", declarator(ty, &type_name(ty)));
        let makers =
            self.made.iter().map(|ty| self.if_constexpr("constexpr ").to_owned() + &maker(ty));
        self.named_arrays.iter().map(typedef).chain(makers).collect()
    }

    /// The name of a type in a function's text.
    fn spell(&mut self, ty: &Type) -> String {
        let function = &self.program.functions[self.current];
        if function.form == Form::Template && function.parameters[0].ty == *ty {
            return "T".into();
        }
        if matches!(ty, Type::Array(..)) && !self.named_arrays.contains(ty) {
            self.named_arrays.push(ty.clone());
        }
        type_name(ty)
    }

    fn declare(&mut self, ty: &Type, name: &str) -> String {
        match ty {
            Type::Array(element, length) => self.declare(element, &format!("{name}[{length}]")),
            _ => format!("{} {name}", self.spell(ty)),
        }
    }

    fn struct_definition(&mut self, definition: &Struct) -> String {
        let mut text = format!("struct {} {{", definition.name);
        for (at, field) in definition.fields.iter().enumerate() {
            let width = field.width.map(|width| format!(" : {width}")).unwrap_or_default();
            text += &format!(" {}{width};", declarator(&field.ty, &format!("m{at}")));
        }
        for index in self.usage.functions.clone() {
            let function = &self.program.functions[index];
            if function.form == Form::Method
                && type_name(&function.parameters[0].ty) == definition.name
            {
                self.current = index;
                text += &format!(" {};", self.signature(function, &format!("f{index}")));
            }
        }
        text + " };\n"
    }

    fn buffer(&self, buffer: Buffer) -> String {
        let record = type_name(&self.program.record);
        let ty = match buffer {
            Buffer::Trace => "RWStructuredBuffer<uint>".into(),
            Buffer::In => "StructuredBuffer<uint4>".into(),
            Buffer::Table => format!("StructuredBuffer<{record}>"),
            Buffer::Uniform => format!("ConstantBuffer<{record}>"),
            Buffer::Address => "StructuredBuffer<uint64_t>".into(),
            Buffer::Bytes0 | Buffer::Bytes1 | Buffer::ByteArray => type_name(&Type::Bytes),
            _ => format!("RWStructuredBuffer<{record}>"),
        };
        let length = if buffer.is_array() { "[2]" } else { "" };
        format!("[[vk::binding({})]] {ty} {buffer:?}{length};\n", self.first_slot + buffer.slot())
    }

    fn global(&mut self, global: &Global) -> String {
        let name = format!("v{}", global.id);
        let initializer = match (&global.initializer, &global.ty) {
            (Some(value), _) => format!(" = {}", self.initializer(value)),
            (None, Type::Pointer(_)) => " = {}".into(),
            (None, _) => String::new(),
        };
        let (keywords, name) = match global.storage {
            Storage::Static => ("static", name),
            Storage::Constant if self.is_constexpr => ("constexpr", name),
            Storage::Constant => ("static const", name),
            Storage::GroupShared => ("groupshared", format!("{name}[{LANES}]")),
        };
        format!("{keywords} {}{initializer};\n", declarator(&global.ty, &name))
    }

    fn signature(&mut self, function: &Function, name: &str) -> String {
        let written = function.parameters.iter().skip((function.form == Form::Method).into());
        let state = self.is_constexpr.then(|| "inout State s".to_owned());
        let parameters = list(state.into_iter().chain(written.map(|it| self.parameter(it))));
        format!(
            "{}{} {name}({parameters})",
            self.if_constexpr("constexpr "),
            self.spell(&function.result)
        )
    }

    fn parameter(&mut self, parameter: &Parameter) -> String {
        let direction = match parameter.direction {
            Direction::In => "",
            Direction::Out => "out ",
            Direction::InOut => "inout ",
        };
        format!("{direction}{}", self.declare(&parameter.ty, &format!("v{}", parameter.id)))
    }

    fn function(&mut self, function: &Function, entry_head: &str) -> String {
        let body = self.statements(&function.body, 1);
        if self.current == self.program.entry() && self.is_constexpr {
            return format!("{entry_head} {{\n{body}}}\n");
        }
        if self.current == self.program.entry() {
            return format!(
                "{entry_head} {{\n    lane = id;\n{body}    Trace[lane] = trace;\n}}\n"
            );
        }
        let (template, owner) = match function.form {
            Form::Plain => ("", String::new()),
            Form::Template => ("template <typename T>\n", String::new()),
            Form::Method => ("", type_name(&function.parameters[0].ty) + "::"),
        };
        let attribute = if function.is_noinline { "[noinline] " } else { "" };
        let signature = self.signature(function, &format!("{owner}f{}", self.current));
        let forwarder =
            if function.form == Form::Plain { self.forwarder(function) } else { String::new() };
        format!("{template}{attribute}{signature} {{\n{body}}}\n{forwarder}")
    }
}
