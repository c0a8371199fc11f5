//! Questions about written types that mention a template's parameters, answered from the syntax
//! alone.

use hlslc_ast::{self as ast, ExprKind, Path, TemplateParam, TypeKind, TypeOrExpr};

/// The name that an argument consists of.
pub fn path_of<'p, 'a>(argument: &'p TypeOrExpr<'a>) -> Option<&'p Path<'a>> {
    match argument {
        TypeOrExpr::Type(ast::Type {
            kind: TypeKind::Named(path) | TypeKind::Elaborated(path),
            ..
        })
        | TypeOrExpr::Expr(ast::Expr { kind: ExprKind::Name(path), .. }) => Some(path),
        _ => None,
    }
}

/// The parameter that `path` starts and ends with, whatever arguments follow it.
pub fn parameter_named(params: &[TemplateParam], path: &Path) -> Option<usize> {
    if path.is_qualified() {
        return None;
    }
    params.iter().position(|param| param.name.is_some_and(|name| name.symbol == path.name.symbol))
}

/// The parameter that an argument is, modifiers and dimensions aside.
pub fn parameter_index(params: &[TemplateParam], argument: &TypeOrExpr) -> Option<usize> {
    parameter_named(params, path_of(argument).filter(|path| path.args().is_none())?)
}

/// The arguments, array lengths and operands directly inside `argument`.
pub fn children<'a>(argument: &TypeOrExpr<'a>) -> Vec<TypeOrExpr<'a>> {
    let mut children = Vec::new();
    if let Some(path) = path_of(argument) {
        let qualifiers = path.qualifiers().iter().filter_map(|segment| segment.args);
        children.extend(qualifiers.chain(path.args()).flatten());
    }
    match *argument {
        TypeOrExpr::Type(written) => {
            match written.kind {
                TypeKind::Expansion(pattern) => children.push(TypeOrExpr::Type(pattern)),
                TypeKind::DeclaredType(operand) => children.push(TypeOrExpr::Expr(operand)),
                _ => {}
            }
            children.extend(written.dims.iter().filter_map(|dim| dim.len).map(TypeOrExpr::Expr))
        }
        TypeOrExpr::Expr(expr) => match expr.kind {
            ExprKind::Unary { operand, .. }
            | ExprKind::Expansion(operand)
            | ExprKind::PackSize(operand) => children.push(TypeOrExpr::Expr(operand)),
            ExprKind::Binary { left, right, .. } => {
                children.extend([left, right].map(TypeOrExpr::Expr))
            }
            ExprKind::SizeOf(operand) => children.push(operand),
            ExprKind::AlignOf(ty) | ExprKind::OffsetOf { ty, .. } => {
                children.push(TypeOrExpr::Type(ty))
            }
            _ => {}
        },
    }
    children
}

/// The operands of the forms that [`children`] leaves whole, since nothing compares them.
fn other_operands<'a>(argument: &TypeOrExpr<'a>) -> Vec<TypeOrExpr<'a>> {
    let list =
        |parts: &[&'a ast::Expr<'a>]| Vec::from_iter(parts.iter().copied().map(TypeOrExpr::Expr));
    let TypeOrExpr::Expr(expr) = argument else { return Vec::new() };
    match expr.kind {
        ExprKind::Assign { target: left, value: right, .. }
        | ExprKind::Comma { left, right }
        | ExprKind::Index { base: left, index: right } => list(&[left, right]),
        ExprKind::Conditional { condition, then, otherwise, .. } => {
            list(&[condition, then, otherwise])
        }
        ExprKind::Call { callee, args } => [list(&[callee]), list(args)].concat(),
        ExprKind::Construct { ty, args } => [vec![TypeOrExpr::Type(ty)], list(args)].concat(),
        ExprKind::Cast { ty, operand } => vec![TypeOrExpr::Type(ty), TypeOrExpr::Expr(operand)],
        ExprKind::Member { base, name } => {
            [&list(&[base]), name.args().unwrap_or_default()].concat()
        }
        ExprKind::List(items) => list(items),
        _ => Vec::new(),
    }
}

pub fn mentions(params: &[TemplateParam], argument: &TypeOrExpr) -> bool {
    any_path(argument, &|path| parameter_named(params, path).is_some())
}

/// Whether `test` holds for the name of `argument`, or for that of any argument in it.
pub fn any_path(argument: &TypeOrExpr, test: &impl Fn(&Path) -> bool) -> bool {
    any_part(argument, &|part| path_of(part).is_some_and(test))
}

/// Whether `test` holds for `argument`, or for any type or operand in it.
pub fn any_part(argument: &TypeOrExpr, test: &impl Fn(&TypeOrExpr) -> bool) -> bool {
    test(argument)
        || children(argument).iter().chain(&other_operands(argument)).any(|it| any_part(it, test))
}
