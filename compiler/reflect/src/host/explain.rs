//! The table of `--explain-layout`.

use hlslc_hir::{self as hir, Memory, ObjectKind, Placement, StructId, TypeId};
use hlslc_layout::{Address, Layouts, Rule};
use hlslc_source::Symbols;

use crate::collect::{Agreements, pushed_bytes};

/// The offsets, sizes and padding of all that lies in a type.
pub fn explain_layout(
    types: &hir::Types,
    layouts: &Layouts,
    symbols: &Symbols,
    Placement { ty, memory }: Placement,
) -> String {
    let rule = layouts.rule_in(memory);
    let address = match memory {
        Memory::Pointee(0) => Some(Address::aligned(layouts.widest_scalar(types, ty))),
        Memory::Pointee(written) => Some(Address::aligned(written)),
        _ => None,
    };
    let (layout, name) = (layouts.of(types, ty, rule), types.name(ty));
    let mut text = format!(
        "{name} {}, by {}: size {}, alignment {}, array stride {}\n",
        where_it_lies(memory, address),
        rule_name(rule),
        layout.size,
        layout.alignment,
        layouts.array_stride(types, ty, rule),
    );
    text += &row(["Offset", "Size", "Padding", "Align of &"].map(str::to_owned), "Member");
    let whole = Part { ty, offset: 0, address, path: String::new() };
    let mut table = Table { types, layouts, symbols, rule, text };
    match types.get(ty) {
        hir::Type::Struct(id) => table.add_members(id, &whole),
        _ => table.add(whole, layout.size),
    }

    let uniform = layouts.rule_of(ObjectKind::ConstantBuffer);
    if memory == Memory::PushConstants {
        let bytes = pushed_bytes(types, layouts, ty, rule);
        table.text += &format!("Push {} bytes from offset {}.\n", bytes.len(), bytes.start);
    } else if let (Memory::Pointee(_), hir::Type::Struct(id)) = (memory, types.get(ty))
        && !Agreements::new(types, layouts).of_struct(id, rule, uniform)
    {
        table.text += &format!("In a `ConstantBuffer<{name}>` it has another layout.\n");
    }
    table.text
}

fn where_it_lies(memory: Memory, address: Option<Address>) -> String {
    match (memory, address) {
        (_, Some(address)) => format!("behind a pointer that promises {}", address.alignment()),
        (Memory::Buffer(kind), _) => format!("in a {kind}"),
        (Memory::ShaderRecord, _) => "in a shader record".to_owned(),
        _ => "in push constants".to_owned(),
    }
}

fn rule_name(rule: Rule) -> &'static str {
    match rule {
        Rule::Std140 => "std140",
        Rule::Std430 => "std430",
        Rule::RelaxedStd140 => "relaxed std140",
        Rule::RelaxedStd430 => "relaxed std430",
        Rule::Registers | Rule::RegistersByRows => "Direct3D's registers",
        Rule::Scalar | Rule::Bytes | Rule::SizeOf => "the scalar rule",
    }
}

fn row([offset, size, padding, alignment]: [String; 4], member: &str) -> String {
    format!("{offset:>6}  {size:>6}  {padding:>7}  {alignment:>10}  {member}\n")
}

/// A member, at any depth.
struct Part {
    ty: TypeId,
    offset: u32,
    /// What is known of its address, if it has one.
    address: Option<Address>,
    /// Such as `lights[i].color`.
    path: String,
}

struct Table<'a> {
    types: &'a hir::Types,
    layouts: &'a Layouts,
    symbols: &'a Symbols,
    rule: Rule,
    text: String,
}

impl Table<'_> {
    fn add_members(&mut self, id: StructId, whole: &Part) {
        let layout = self.layouts.of_struct(self.types, id, self.rule);
        let mut fields: Vec<_> = self.types[id].fields.iter().zip(&layout.offsets).collect();
        fields.sort_by_key(|&(_, offset)| offset);
        let dot = if whole.path.is_empty() { "" } else { "." };
        let path = |name| format!("{}{dot}{}", whole.path, self.symbols.name(name));
        for (index, &(field, &offset)) in fields.iter().enumerate() {
            let end = fields.get(index + 1).map_or(layout.layout.size, |next| *next.1);
            let part = Part {
                ty: field.ty,
                offset: whole.offset.saturating_add(offset),
                address: whole.address.map(|address| address.after(offset)),
                path: path(field.name),
            };
            let room = end.saturating_sub(offset);
            if field.bit_fields.is_empty() {
                self.add(part, room);
                continue;
            }
            let bits = field
                .bit_fields
                .iter()
                .map(|it| format!("{} : {} from bit {}", path(it.name), it.width, it.offset));
            self.add(Part { address: None, path: Vec::from_iter(bits).join(", "), ..part }, room);
        }
    }

    /// `room` is the distance to what follows.
    fn add(&mut self, mut part: Part, room: u32) {
        let (types, layouts) = (self.types, self.layouts);
        let size = layouts.of(types, part.ty, self.rule).size;
        let padding = Some(room.saturating_sub(size)).filter(|&bytes| bytes > 0);
        let cell = |number: Option<u32>| number.map_or("-".to_owned(), |it| it.to_string());
        let is_sized = !types.is_unsized(part.ty);
        let alignment = part.address.map(Address::alignment);
        let cells = [Some(part.offset), is_sized.then_some(size), padding, alignment].map(cell);

        let mut member = format!("{} {}", types.name(part.ty), part.path).trim_end().to_owned();
        while let hir::Type::Array(element, _) = types.get(part.ty) {
            let stride = layouts.array_stride(types, element, self.rule);
            member += &format!(", stride {stride}");
            let address = part.address.map(|address| address.after_steps(stride));
            part = Part { ty: element, address, path: part.path + "[i]", ..part };
        }
        if let Some(matrix) = part.ty.numeric().and_then(|it| layouts.matrix(it, self.rule)) {
            let vectors = if matrix.is_row_major { "rows" } else { "columns" };
            member += &format!(", {vectors} {} apart", matrix.stride);
        }
        self.text += &row(cells, &member);
        if let hir::Type::Struct(id) = types.get(part.ty) {
            self.add_members(id, &part);
        }
    }
}
