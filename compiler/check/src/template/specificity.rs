//! A measure of how specialized a template is. It decides where the [ordering](super::ordering) of
//! C++ does not, and tells which specialization a member outside its class belongs to.

use hlslc_ast::{self as ast, TemplateParam, TypeOrExpr};

use super::pack::Item;
use super::pattern::{children, mentions, parameter_index};

/// The weight of something without any parameter.
const FIXED: usize = 1 << 8;

/// How much a pattern pins down. The greater is the more specialized.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Specificity {
    /// Every part but the first use of each parameter counts.
    parts: usize,
    /// Expansions fit any number of arguments, so fewer are better, and then more beside them.
    arity: (isize, usize),
}

impl Specificity {
    /// That of a list of distinct parameters, none of which is a pack.
    pub const PLAIN: Specificity = Specificity::new(0, 0, 0);
    pub const GREATEST: Specificity = Specificity::new(usize::MAX, 0, 0);

    const fn new(parts: usize, expansions: usize, nodes: usize) -> Specificity {
        Specificity {
            parts,
            arity: (-(expansions as isize), if expansions == 0 { 0 } else { nodes }),
        }
    }

    /// That of a primary template's own parameters.
    pub fn of_primary(params: &[TemplateParam]) -> Specificity {
        Specificity::new(0, params.iter().filter(|it| it.is_pack).count(), params.len())
    }

    pub fn of_pattern(params: &[TemplateParam], pattern: &[TypeOrExpr]) -> Specificity {
        measure(params, pattern.to_vec(), 0, 0)
    }

    /// In a call with `count` arguments. A pack that takes none pins nothing down.
    pub fn of_function(
        params: &[TemplateParam],
        function: &ast::Function,
        count: usize,
    ) -> Specificity {
        let (used, unused) = function.params.split_at(count.min(function.params.len()));
        let written = used.iter().chain(unused.iter().filter(|it| !it.is_pack));
        let dimensions = written.clone().map(|it| it.dims.len()).sum();
        let packs = function.params.iter().filter(|it| it.is_pack).count();
        measure(params, written.map(|it| TypeOrExpr::Type(it.ty)).collect(), dimensions, packs)
    }

    /// The least that another spelling of the same pattern can have.
    pub fn respelt(self) -> Specificity {
        if self.parts == 0 { self } else { Specificity { parts: 1, arity: (isize::MIN, 0) } }
    }
}

fn measure(
    params: &[TemplateParam],
    mut pending: Vec<TypeOrExpr>,
    mut parts: usize,
    mut expansions: usize,
) -> Specificity {
    let (mut nodes, mut seen) = (0, vec![false; params.len()]);
    while let Some(argument) = pending.pop() {
        if let Some(pattern) = argument.pattern() {
            expansions += 1;
            pending.push(pattern);
            continue;
        }
        nodes += 1;
        if !mentions(params, &argument) {
            parts += FIXED;
            continue;
        }
        if let TypeOrExpr::Type(written) = argument {
            let qualifiers = written.modifiers & (ast::Modifiers::CONST | ast::Modifiers::VOLATILE);
            parts += written.dims.len() + qualifiers.iter().count();
        }
        parts += parameter_index(params, &argument)
            .map_or(1, |index| usize::from(std::mem::replace(&mut seen[index], true)));
        pending.extend(children(&argument));
    }
    Specificity::new(parts, expansions, nodes)
}
