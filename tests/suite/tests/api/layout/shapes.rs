//! Random types, and their HLSL.

use std::fmt::Write;

use fastrand::Rng;

const MAX_DEPTH: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Bool,
    Byte,
    Short,
    Int,
    Float,
    Double,
    Pointer,
}

impl Scalar {
    pub fn size(self) -> u32 {
        self.encode(0).len() as u32
    }

    pub fn encode(self, value: u16) -> Vec<u8> {
        match self {
            Scalar::Bool => 1u32.to_le_bytes().into(),
            Scalar::Byte => vec![value as u8],
            Scalar::Short => value.to_le_bytes().into(),
            Scalar::Int => i32::from(value).to_le_bytes().into(),
            Scalar::Float => f32::from(value).to_le_bytes().into(),
            Scalar::Double => f64::from(value).to_le_bytes().into(),
            Scalar::Pointer => u64::from(value).to_le_bytes().into(),
        }
    }

    pub fn literal(self, value: u16) -> String {
        match self {
            Scalar::Pointer => format!("{}(uint2({value}, 0))", self.name()),
            Scalar::Byte => format!("(uint8_t){}", value as u8),
            _ => format!("({}){value}", self.name()),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Scalar::Bool => "bool",
            Scalar::Byte => "uint8_t",
            Scalar::Short => "uint16_t",
            Scalar::Int => "int",
            Scalar::Float => "float",
            Scalar::Double => "double",
            Scalar::Pointer => "vk::BufferPointer<float>",
        }
    }
}

#[derive(Clone, Debug)]
pub enum Shape {
    Scalar(Scalar),
    Vector(Scalar, u32),
    Matrix { scalar: Scalar, rows: u32, columns: u32, row_major: Option<bool> },
    Array { element: Box<Shape>, length: u32, indexed_at_run_time: bool },
    Struct { name: String, members: Vec<Member> },
}

#[derive(Clone, Debug)]
pub struct Member {
    /// Empty for a base.
    pub accessor: String,
    pub shape: Shape,
}

impl Shape {
    /// What stands before a declarator.
    pub fn name(&self) -> String {
        match self {
            Shape::Scalar(scalar) => scalar.name().to_owned(),
            Shape::Vector(scalar, size) => format!("{}{size}", scalar.name()),
            Shape::Matrix { scalar, rows, columns, row_major } => {
                let order =
                    row_major.map_or("", |r| if r { "row_major " } else { "column_major " });
                format!("{order}{}{rows}x{columns}", scalar.name())
            }
            Shape::Array { element, .. } => element.name(),
            Shape::Struct { name, .. } => name.clone(),
        }
    }

    fn dimensions(&self) -> String {
        let Shape::Array { element, length, .. } = self else { return String::new() };
        format!("[{length}]{}", element.dimensions())
    }
}

pub struct Generator {
    random: Rng,
    declarations: String,
    names: u32,
}

impl Generator {
    pub fn new(seed: u64) -> Generator {
        Generator { random: Rng::with_seed(seed), declarations: String::new(), names: 0 }
    }

    /// The declarations of a struct and of all that it needs, and that struct.
    pub fn root(mut self) -> (String, Shape) {
        let root = self.record(0);
        (self.declarations, root)
    }

    fn fresh(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn record(&mut self, depth: u32) -> Shape {
        let name = self.fresh("S");
        let (mut text, mut members) = (format!("struct {name}"), Vec::new());
        if depth < MAX_DEPTH && self.random.u32(..4) == 0 {
            let base = self.record(depth + 1);
            write!(text, " : {}", base.name()).unwrap();
            members.push(Member { accessor: String::new(), shape: base });
        }
        text += " {";
        for _ in 0..self.random.u32(1..4) + if depth == 0 { 4 } else { 0 } {
            let (field, shape) = (self.fresh("m"), self.shape(depth + 1));
            write!(text, " {} {field}{};", shape.name(), shape.dimensions()).unwrap();
            members.push(Member { accessor: format!(".{field}"), shape });
        }
        writeln!(self.declarations, "{text} }};").unwrap();
        Shape::Struct { name, members }
    }

    fn shape(&mut self, depth: u32) -> Shape {
        use Scalar::*;
        let scalar = self
            .random
            .choice([Bool, Byte, Byte, Short, Short, Int, Float, Float, Double])
            .unwrap();
        match self.random.u32(..if depth > MAX_DEPTH { 9 } else { 14 }) {
            0 => Shape::Scalar(Pointer),
            1..=3 => Shape::Scalar(scalar),
            4..=6 => Shape::Vector(scalar, self.random.u32(1..=4)),
            7..=8 => Shape::Matrix {
                scalar,
                rows: self.random.u32(1..=4),
                columns: self.random.u32(1..=4),
                row_major: self.random.choice([None, Some(true), Some(false)]).unwrap(),
            },
            9..=11 => Shape::Array {
                element: Box::new(self.shape(depth + 1)),
                length: self.random.u32(1..=3),
                indexed_at_run_time: self.random.bool(),
            },
            _ => self.record(depth),
        }
    }
}
