//! A tree as text that shows its structure. Types stand in ‹›, and operations in parentheses.

use hlslc_ast::*;
use hlslc_source::Symbols;

pub struct Outline<'s>(pub &'s Symbols);

fn join<T>(items: &[T], separator: &str, show: impl Fn(&T) -> String) -> String {
    items.iter().map(show).collect::<Vec<_>>().join(separator)
}

fn maybe<T>(prefix: &str, item: Option<T>, show: impl Fn(T) -> String) -> String {
    item.map_or_else(String::new, |item| format!("{prefix}{}", show(item)))
}

impl Outline<'_> {
    pub fn unit(&self, decls: &[Decl]) -> String {
        join(decls, "\n", |decl| self.decl(decl))
    }

    fn word(&self, name: Ident) -> String {
        self.0.name(name.symbol).to_owned()
    }

    fn segment(&self, name: Ident, args: Option<&[TypeOrExpr]>) -> String {
        self.word(name) + &maybe("<", args, |args| join(args, ", ", |arg| self.argument(arg)) + ">")
    }

    fn argument(&self, arg: &TypeOrExpr) -> String {
        match arg {
            TypeOrExpr::Type(ty) => self.ty(ty),
            TypeOrExpr::Expr(expr) => self.expr(expr),
        }
    }

    fn path(&self, path: &Path) -> String {
        let qualifiers = join(path.qualifiers(), "", |it| self.segment(it.name, it.args) + "::");
        format!(
            "{}{qualifiers}{}",
            if path.global { "::" } else { "" },
            self.segment(path.name, path.args())
        )
    }

    fn ty(&self, ty: &Type) -> String {
        let core = match ty.kind {
            TypeKind::Named(path) => self.path(&path),
            TypeKind::Elaborated(path) => format!("elaborated {}", self.path(&path)),
            TypeKind::Struct(node) => self.record(node),
            TypeKind::Enum(node) => self.enumeration(node),
            TypeKind::DeclaredType(expr) => format!("declared {}", self.expr(expr)),
            TypeKind::Expansion(pattern) => format!("{}...", self.ty(pattern)),
            TypeKind::Auto => "auto".into(),
            TypeKind::Decltype(expr) => format!("decltype {}", self.expr(expr)),
        };
        let modifiers: String = ty.modifiers.keywords().map(|word| word + " ").collect();
        format!(
            "‹{modifiers}{core}{}{}›",
            self.dims(ty.dims),
            maybe(" ", ty.pack_matrix, |it| format!("{it:?}"))
        )
    }

    fn dims(&self, dims: &[Dim]) -> String {
        join(dims, "", |dim| format!("[{}]", maybe("", dim.len, |len| self.expr(len))))
    }

    fn exprs(&self, list: &[&Expr]) -> String {
        join(list, ", ", |expr| self.expr(expr))
    }

    fn expr(&self, expr: &Expr) -> String {
        let infix =
            |left, op: &str, right| format!("({} {op} {})", self.expr(left), self.expr(right));
        match expr.kind {
            ExprKind::Literal(Literal::Int { value, .. }) => value.to_string(),
            ExprKind::Literal(other) => format!("{other:?}"),
            ExprKind::String(text) => format!("{text:?}"),
            ExprKind::Name(path) => self.path(&path),
            ExprKind::This => "this".into(),
            ExprKind::Unary { op, operand } => format!("({op:?} {})", self.expr(operand)),
            ExprKind::Binary { op, left, right, .. } => infix(left, op.spelling(), right),
            ExprKind::Assign { op, target, value, .. } => {
                infix(target, Operator::Assign(op).spelling(), value)
            }
            ExprKind::Conditional { condition, then, otherwise, .. } => {
                infix(condition, &format!("? {} :", self.expr(then)), otherwise)
            }
            ExprKind::Comma { left, right } => infix(left, ",", right),
            ExprKind::Call { callee, args } => {
                format!("{}({})", self.expr(callee), self.exprs(args))
            }
            ExprKind::Construct { ty, args } => format!("{}({})", self.ty(ty), self.exprs(args)),
            ExprKind::Cast { ty, operand } => format!("({} {})", self.ty(ty), self.expr(operand)),
            ExprKind::Index { base, index } => format!("{}[{}]", self.expr(base), self.expr(index)),
            ExprKind::Member { base, name } => format!("{}.{}", self.expr(base), self.path(&name)),
            ExprKind::AlignOf(ty) => format!("alignof({})", self.ty(ty)),
            ExprKind::OffsetOf { ty, member } => {
                format!("offsetof({}, {})", self.ty(ty), self.expr(member))
            }
            ExprKind::SizeOf(operand) => format!("sizeof({})", self.argument(&operand)),
            ExprKind::List(elements) => format!("{{{}}}", self.exprs(elements)),
            ExprKind::Expansion(pattern) => format!("{}...", self.expr(pattern)),
            ExprKind::PackSize(name) => format!("sizeof...({})", self.expr(name)),
            ExprKind::Error => "error".into(),
        }
    }

    fn attrs(&self, attrs: &[Attribute]) -> String {
        join(attrs, "", |it| {
            let namespace = maybe("", it.namespace, |name| self.word(name) + "::");
            let mark = if it.double_brackets { "@@" } else { "@" };
            format!("{mark}{namespace}{}({}) ", self.word(it.name), self.exprs(it.args))
        })
    }

    fn annotations(&self, annotations: &[Annotation]) -> String {
        join(annotations, "", |it| match it.kind {
            AnnotationKind::Semantic(name) => format!(" semantic {}", self.word(name)),
            AnnotationKind::Register(Register { profile, slot, offset, space }) => {
                let (profile, offset) = (
                    maybe(" for ", profile, |it| self.word(it)),
                    maybe(" + ", offset, |it| self.expr(it)),
                );
                format!(" register {slot:?}{offset} {space:?}{profile}")
            }
            AnnotationKind::PackOffset { register, component } => {
                format!(" packoffset {register}.{component}")
            }
            AnnotationKind::Payload(access, stages) => {
                format!(" {access:?}({})", join(stages, ", ", |it| self.word(*it)))
            }
        })
    }

    fn initializer(&self, value: Option<&Expr>) -> String {
        maybe(" = ", value, |value| self.expr(value))
    }

    fn variables(&self, node: &Variables) -> String {
        let declarators = join(node.declarators, ", ", |it| {
            let head = self.attrs(it.attrs) + &self.path(&it.name) + &self.dims(it.dims);
            head + &self.annotations(it.annotations)
                + &maybe(" bits ", it.bit_width, |it| self.expr(it))
                + &self.initializer(it.init)
        });
        format!("{}{} {declarators}", self.attrs(node.attrs), self.ty(node.ty))
    }

    fn members(&self, decls: &[Decl]) -> String {
        format!("{{{}}}", join(decls, "; ", |decl| self.decl(decl)))
    }

    fn record(&self, node: &Struct) -> String {
        let name = maybe(" ", node.name, |name| self.path(&name))
            + &join(node.bases, "", |base| format!(" : {}", self.ty(base)));
        format!(
            "{}{:?}{name}{}",
            self.attrs(node.attrs),
            node.keyword,
            maybe(" ", node.members, |it| self.members(it))
        )
    }

    fn enumeration(&self, node: &Enum) -> String {
        let head = maybe(" ", node.name, |name| self.word(name))
            + &maybe(" : ", node.underlying, |ty| self.ty(ty));
        let list = maybe(" ", node.enumerators, |list| {
            join(list, " | ", |it| self.word(it.name) + &self.initializer(it.value))
        });
        format!("{}enum{head}{list}", if node.scoped { "scoped " } else { "" })
    }

    fn function(&self, node: &Function) -> String {
        let params = join(node.params, ", ", |it| {
            let head = self.attrs(it.attrs)
                + &self.ty(it.ty)
                + &maybe(" ", it.name, |name| self.word(name));
            head + &self.dims(it.dims)
                + &self.annotations(it.annotations)
                + &self.initializer(it.default)
        });
        let head = format!(
            "{}{:?} {} {}",
            self.attrs(node.attrs),
            node.kind,
            self.ty(node.result),
            self.path(&node.name)
        );
        let tail = self.annotations(node.annotations)
            + &maybe(" ", node.body, |body| self.block(body.stmts));
        format!("{head}({params}){}{tail}", if node.is_const { " const" } else { "" })
    }

    fn template_params(&self, params: &[TemplateParam]) -> String {
        join(params, ", ", |param| {
            let (kind, default) = match param.kind {
                TemplateParamKind::Type { default } => {
                    ("type".into(), maybe(" = ", default, |ty| self.ty(ty)))
                }
                TemplateParamKind::Value { ty, default } => {
                    (self.ty(ty), self.initializer(default))
                }
                TemplateParamKind::Template { params, default } => (
                    format!("<{}>", self.template_params(params)),
                    maybe(" = ", default, |ty| self.ty(ty)),
                ),
            };
            kind + &maybe(" ", param.name, |name| self.word(name)) + &default
        })
    }

    fn decl(&self, decl: &Decl) -> String {
        match decl.kind {
            DeclKind::Variables(node) => self.variables(node),
            DeclKind::Typedef(node) => format!("typedef {}", self.variables(node)),
            DeclKind::Alias(node) => {
                format!("alias {} = {}", self.word(node.name), self.ty(node.ty))
            }
            DeclKind::Function(node) => self.function(node),
            DeclKind::Struct(node) => self.record(node),
            DeclKind::Enum(node) => self.enumeration(node),
            DeclKind::Buffer(node) => {
                let head =
                    self.attrs(node.attrs) + if node.is_tbuffer { "tbuffer" } else { "cbuffer" };
                format!(
                    "{head} {}{} {}",
                    self.word(node.name),
                    self.annotations(node.annotations),
                    self.members(node.members)
                )
            }
            DeclKind::Namespace(node) => format!(
                "namespace{} {}",
                maybe(" ", node.name, |it| self.word(it)),
                self.members(node.decls)
            ),
            DeclKind::NamespaceAlias { name, target } => {
                format!("namespace {} = {}", self.word(name), self.path(target))
            }
            DeclKind::UsingNamespace(path) => format!("using namespace {}", self.path(path)),
            DeclKind::Using(path) => format!("using {}", self.path(path)),
            DeclKind::Template(node) => {
                format!("template<{}> {}", self.template_params(node.params), self.decl(node.decl))
            }
            DeclKind::Instantiation(inner) => format!("instantiate {}", self.decl(inner)),
            DeclKind::StaticAssert { condition, message } => {
                format!("assert {} {message:?}", self.expr(condition))
            }
            DeclKind::Access(access) => format!("{access:?}"),
            DeclKind::Error(names) => format!("error({})", join(names, " ", |it| self.word(*it))),
        }
    }

    fn block(&self, stmts: &[Stmt]) -> String {
        format!("{{{}}}", join(stmts, "; ", |stmt| self.stmt(stmt)))
    }

    fn condition(&self, condition: Condition) -> String {
        match condition {
            Condition::Expr { expr, .. } => self.expr(expr),
            Condition::Variable(node) => self.variables(node),
        }
    }

    fn stmt(&self, stmt: &Stmt) -> String {
        let text = match stmt.kind {
            StmtKind::Expr(expr) => self.expr(expr),
            StmtKind::Decl(decl) => self.decl(decl),
            StmtKind::Block(stmts) => self.block(stmts),
            StmtKind::If { condition, then, otherwise } => {
                format!(
                    "(if {} then {}{})",
                    self.condition(condition),
                    self.stmt(then),
                    maybe(" else ", otherwise, |it| self.stmt(it))
                )
            }
            StmtKind::Switch { selector, body } => {
                format!("switch {} {}", self.condition(selector), self.block(body))
            }
            StmtKind::Case(value) => format!("case {}", self.expr(value)),
            StmtKind::While { condition, body } => {
                format!("while {} {}", self.condition(condition), self.stmt(body))
            }
            StmtKind::DoWhile { body, condition } => {
                format!("do {} while {}", self.stmt(body), self.condition(condition))
            }
            StmtKind::For(For { init, condition, step, body }) => {
                let (condition, step) = (
                    maybe("", *condition, |it| self.condition(it)),
                    maybe("", *step, |it| self.expr(it)),
                );
                format!("for [{} | {condition} | {step}] {}", self.stmt(init), self.stmt(body))
            }
            StmtKind::Return(value) => format!("return{}", maybe(" ", value, |it| self.expr(it))),
            other => format!("{other:?}"),
        };
        self.attrs(stmt.attrs) + &text
    }
}
