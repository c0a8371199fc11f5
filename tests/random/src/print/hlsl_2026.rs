//! What a program does only under `-HV 202x`. The preprocessor chooses, so its text suits any flags.
//!
//! Plain functions are called through variadic templates. A program that needs no buffers is also
//! written a second time, with `constexpr` functions that pass its statics around in a struct.
//! Static assertions then demand the same traces as the device must give.

use super::{Printer, declarator, list};
use crate::buffers::{Buffer, LANES};
use crate::evaluate::evaluate;
use crate::program::{Direction, Function, Global, Op, Storage};
use crate::types::Type;

/// In HLSL 202x a literal is an `int`, and would widen a narrower operand.
pub const PRELUDE: &str = "\
#if __HLSL_VERSION > 2021
#define NARROW(T, literal) T(literal)
#define PACKED(function) packed_##function
#else
#define NARROW(T, literal) literal
#define PACKED(function) function
#endif
";

const STATE_METHODS: &str = "\
    constexpr void see(uint word) { trace = trace * 31 + word + 1; }
    constexpr void see64(uint64_t wide) { see((uint)wide + (uint)(wide >> 32) * 7); }
";

fn only_in_202x(text: &str) -> String {
    format!("#if __HLSL_VERSION > 2021\n{text}#endif\n")
}

impl Printer<'_> {
    /// `text` in the `constexpr` version, and otherwise nothing.
    pub fn if_constexpr(&self, text: &'static str) -> &'static str {
        if self.is_constexpr { text } else { "" }
    }

    /// A template that takes the last `in` parameters of the current function as a pack.
    pub fn forwarder(&mut self, function: &Function) -> String {
        let parameters = &function.parameters;
        let count =
            parameters.iter().rposition(|it| it.direction != Direction::In).map_or(0, |at| at + 1);
        let named = &parameters[..count];
        let state = |text: &str| self.is_constexpr.then(|| text.to_owned());
        let (declared, passed) = (state("inout State s"), state("s"));
        let head = named.iter().map(|it| self.parameter(it)).chain(["Rest... rest".into()]);
        let head = list(declared.into_iter().chain(head));
        let names = named.iter().map(|it| format!("v{}", it.id)).chain(["rest...".into()]);
        let call = format!(
            "{}f{}({})",
            self.if_constexpr("ahead::"),
            self.current,
            list(passed.into_iter().chain(names))
        );
        let result = if count % 2 == 0 { format!(" -> decltype({call})") } else { String::new() };
        let (specifier, name) =
            (self.if_constexpr("constexpr "), format!("packed_f{}", self.current));
        only_in_202x(&format!(
            "template <typename... Rest>\n{specifier}auto {name}({head}){result} {{ return {call}; }}\n"
        ))
    }

    /// The `constexpr` version, if the program can have one.
    pub fn constexpr_version(&self) -> Option<String> {
        let program = self.program;
        let globals = Vec::from_iter(
            program.globals.iter().filter(|it| self.usage.variables.contains(&it.id)),
        );
        let functions = || self.usage.functions.iter().map(|&index| &program.functions[index]);
        let is_plain = |ty: &Type| *ty == Type::Void || ty.is_flat();
        let mut nodes = functions().flat_map(|it| it.body.descendants());
        let is_constant =
            self.usage.buffers.iter().all(|it| matches!(it, Buffer::In | Buffer::Trace))
                && globals.iter().all(|it| it.storage != Storage::GroupShared && is_plain(&it.ty))
                && functions().flat_map(|it| &it.parameters).all(|it| is_plain(&it.ty))
                && nodes
                    .all(|it| is_plain(if let Op::Declare(_, ty) = &it.op { ty } else { &it.ty }));
        let (expected, _) = is_constant.then(|| evaluate(program).ok()).flatten()?;

        let mut printer = Printer { is_constexpr: true, ..Printer::new(program, 0) };
        let (constants, statics): (Vec<&Global>, Vec<&Global>) =
            globals.iter().partition(|it| it.storage == Storage::Constant);
        let mut code: String = constants.iter().map(|it| printer.global(it)).collect();
        let mut start = String::new();
        for it in &statics {
            start.extend(
                it.initializer
                    .iter()
                    .map(|value| format!("s.v{} = {}; ", it.id, printer.initializer(value))),
            );
        }
        for &index in &self.usage.functions {
            printer.current = index;
            code +=
                &printer.function(&program.functions[index], "constexpr void run(inout State s)");
        }
        let fields: String =
            statics.iter().map(|it| declarator(&it.ty, &format!("v{}", it.id)) + "; ").collect();
        let mut text = "namespace ahead {\nstruct State;\n".to_owned();
        text.extend(program.structs.iter().map(|it| printer.struct_definition(it)));
        text += &format!(
            "struct State {{\n    uint4 input; uint trace; {fields}\n{STATE_METHODS}}};\n"
        );
        text += &(printer.helpers() + &code);
        text += &format!(
            "constexpr uint trace(uint4 input) {{\n    State s; s.input = input; s.trace = 0; {start}\n    ahead::run(s);\n    return s.trace;\n}}\n"
        );
        let inputs = program.memory[Buffer::In.slot()].chunks(4);
        for (input, trace) in inputs.zip(&expected[Buffer::Trace.slot()]).take(LANES) {
            let input = list(input.iter().map(|word| format!("{word}u")));
            text += &format!("static_assert(ahead::trace(uint4({input})) == {trace}u);\n");
        }
        Some(only_in_202x(&(text + "}\n")))
    }
}
