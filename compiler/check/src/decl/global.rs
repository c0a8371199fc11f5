//! Global variables and static members.

use hlslc_ast::{self as ast, Ident};
use hlslc_hir::{
    Annotations, AttributeKind, ExprId, ExprKind, Global, GlobalId, GlobalKind, Modifiers, Number,
    Subjects, Type, TypeId,
};

use super::attribute::Written;
use crate::checker::{Checker, Frame};
use crate::codes;
use crate::report::Checked;
use crate::scope::{Entity, ScopeId, ScopeKind};

/// One declarator of a global, with its type and annotations worked out.
pub(super) struct Declared<'a> {
    pub declarator: &'a ast::Declarator<'a>,
    pub ty: TypeId,
    pub annotations: Annotations,
    /// The initializer, if deducing the type has already checked it.
    pub value: Option<ExprId>,
}

impl<'a> Checker<'a, '_> {
    /// `buffer` is the `cbuffer` in which they stand, if any.
    pub fn declare_globals(
        &mut self,
        variables: &'a ast::Variables<'a>,
        buffer: Option<GlobalId>,
    ) -> Checked<()> {
        if self.ignores_variables_of(variables.ty) {
            return Ok(());
        }
        self.each_declarator(variables, |checker, declarator, qualified, value| {
            let annotations = checker.annotations(
                Written::declarator(variables, declarator),
                qualified,
                Subjects::GLOBAL,
            )?;
            if buffer.is_none() {
                checker.refuse_pack_offset(declarator.annotations);
            }
            let declared = Declared { declarator, ty: qualified.ty, annotations, value };
            if declarator.name.is_qualified() {
                return checker.define_static_member(declared);
            }
            let is_static = variables
                .ty
                .modifiers
                .intersects(ast::Modifiers::STATIC | ast::Modifiers::CONSTEXPR);
            let entity = checker.global(declared, is_static, buffer)?;
            if !matches!(entity, Entity::Uniform(..)) {
                checker.refuse_bit_width(declarator)?;
            }
            checker.declare(declarator.name.name, entity)
        })
    }

    fn global(
        &mut self,
        mut declared: Declared<'a>,
        is_static: bool,
        buffer: Option<GlobalId>,
    ) -> Checked<Entity> {
        use AttributeKind::*;
        let span = declared.declarator.name.span();
        if !(is_static && self.awaits_its_struct(&declared)) {
            self.require_storable(declared.ty, span)?;
        }
        let has = |kind| declared.annotations.has(kind);
        let is_constexpr = declared.annotations.modifiers.contains(Modifiers::CONSTEXPR);
        let storage = [
            ConstantId,
            ExtBuiltInInput,
            ExtBuiltInOutput,
            ExtStorageClass,
            PushConstant,
            ShaderRecordExt,
            ShaderRecordNv,
        ];
        if is_constexpr && let Some(kind) = storage.into_iter().find(|&kind| has(kind)) {
            let message = format!("a `constexpr` variable cannot have `{}`", kind.name());
            self.error(&codes::INVALID_GLOBAL, span, message)
        } else if declared.ty == TypeId::STRING {
            self.refuse_decorations(&declared.annotations.attributes, "a string")?;
            self.string_variable(declared.declarator)
        } else if has(ConstantId) {
            self.specialization_constant(declared, is_static)
        } else if has(ExtBuiltInInput) || has(ExtBuiltInOutput) || has(ExtStorageClass) {
            self.inline_variable(declared, is_static)
        } else if has(PushConstant) || has(ShaderRecordExt) || has(ShaderRecordNv) {
            self.pushed_block(declared)
        } else if declared.annotations.modifiers.contains(Modifiers::GROUPSHARED)
            && buffer.is_none()
        {
            // In a `cbuffer`, DXC takes it for an ordinary member.
            self.ignore_initializer(&mut declared, "groupshared memory starts undefined")?;
            self.require_sized(declared.ty, span, "be a groupshared variable")?;
            if self.types.contains_hit_object(declared.ty) {
                let message = "a `dx::HitObject` cannot lie in groupshared memory";
                return self.error(&codes::INVALID_GLOBAL, span, message);
            }
            Ok(Entity::Global(self.add_declared(declared, GlobalKind::GroupShared)))
        } else if is_static {
            if let Some(init) = buffer.and(declared.declarator.init).filter(|_| !is_constexpr) {
                let message = "a `static` is no member of its buffer, so the host cannot set it";
                self.warn(&codes::STATIC_IN_BUFFER, init.span, message);
            }
            self.static_variable(declared).map(Entity::Global)
        } else {
            self.uniform(declared, buffer)
        }
    }

    /// Whether it is a plain member of its own struct's type, which gets its value after the struct.
    fn awaits_its_struct(&self, Declared { declarator, ty, annotations, .. }: &Declared) -> bool {
        matches!(self.types.get(*ty), Type::Struct(id) if self.classes[id].is_being_defined)
            && declarator.init.is_none()
            && annotations.attributes.is_empty()
            && !annotations.modifiers.contains(Modifiers::GROUPSHARED)
    }

    pub(super) fn add_declared(&mut self, declared: Declared, kind: GlobalKind) -> GlobalId {
        let Ident { symbol: name, span } = declared.declarator.name.name;
        let Declared { ty, annotations, .. } = declared;
        let scope = self.frame.scope;
        let is_on_demand =
            self.scopes.is_instance(scope) || self.scopes.kind(scope) == ScopeKind::Block;
        self.note_static_of_test(self.program.globals.next_key());
        self.program.globals.push(Global {
            is_on_demand,
            annotations,
            ..Global::new(name, ty, span, kind)
        })
    }

    /// Checks an initializer that never runs. It may still give an array its length.
    pub(super) fn ignore_initializer(
        &mut self,
        declared: &mut Declared<'a>,
        reason: &str,
    ) -> Checked<()> {
        let Some(init) = declared.declarator.init else { return Ok(()) };
        if declared.declarator.has_bare_braces && !self.types.is_unsized(declared.ty) {
            self.ignore_state_block(init.span);
            return Ok(());
        }
        let frame = Frame { is_unevaluated: true, ..self.frame };
        self.in_frame(frame, |checker| checker.first_value(declared))?;
        let message = format!("this initializer is ignored: {reason}");
        self.warn(&codes::IGNORED_INITIALIZER, init.span, message);
        Ok(())
    }

    fn string_variable(&mut self, declarator: &ast::Declarator<'a>) -> Checked<Entity> {
        let Some(init) = declarator.init else {
            return self.error(
                &codes::MISSING_INITIALIZER,
                declarator.name.span(),
                "a string needs an initializer",
            );
        };
        self.initializer(init, TypeId::STRING).map(Entity::String)
    }

    pub(super) fn static_variable(&mut self, mut declared: Declared<'a>) -> Checked<GlobalId> {
        let is_member = matches!(self.scopes.kind(self.frame.scope), ScopeKind::Class(_));
        // A static member may get its initializer outside the struct.
        let is_constexpr = declared.annotations.modifiers.contains(Modifiers::CONSTEXPR);
        let initializer = if is_member && !is_constexpr && declared.declarator.init.is_none() {
            None
        } else {
            self.first_value(&mut declared)?
        };
        let global = self.add_declared(declared, GlobalKind::Static);
        self.set_initializer(global, initializer);
        self.note_static_variable(global);
        Ok(global)
    }

    fn set_initializer(&mut self, global: GlobalId, initializer: Option<ExprId>) {
        self.program.globals[global].initializer = initializer;
        if self.program[global].annotations.modifiers.contains(Modifiers::CONST)
            && let Some(value) = initializer.and_then(|initializer| self.evaluate(initializer))
        {
            self.program.globals[global].kind = GlobalKind::Constant;
            self.constants.define_global(global, value);
        }
    }

    /// `const int S::x = 1;`.
    fn define_static_member(&mut self, mut declared: Declared<'a>) -> Checked<()> {
        let path = declared.declarator.name;
        let Entity::Global(global) = self.resolve_name(&path)? else {
            let message = format!("`{}` is not a static member", self.name(path.name.symbol));
            return self.error(&codes::WRONG_KIND_OF_NAME, path.span(), message);
        };
        let decorations = declared.annotations.decorations().cloned();
        self.program.globals[global].annotations.attributes.extend(decorations);
        if declared.declarator.init.is_none() {
            return Ok(());
        }
        if self.program[global].initializer.is_some() {
            return self.redefinition(path.name, self.program[global].span);
        }
        let scope = self.scope_after(&path)?;
        let initializer = self.in_scope(scope, |checker| checker.first_value(&mut declared))?;
        let earlier = self.program[global].ty;
        if !self.types.same(earlier, declared.ty) && !self.types.is_unsized(earlier) {
            return self.redefinition(path.name, self.program[global].span);
        }
        self.program.globals[global].ty = declared.ty;
        match initializer {
            Some(value) if self.evaluate(value).is_none() && self.has_static_after(global) => {
                self.initialize_here(global, value)
            }
            _ => self.set_initializer(global, initializer),
        }
        Ok(())
    }

    /// The scope of what follows the declared name `path`. After `Table::x`, it sees what `Table`
    /// sees, and the parameters of its template.
    pub(super) fn scope_after(&mut self, path: &ast::Path<'a>) -> Checked<ScopeId> {
        if !path.is_qualified() {
            return Ok(self.frame.scope);
        }
        let owner = self.declaring_scope(path)?;
        let is_bound = self.scopes.kind(self.frame.scope) == ScopeKind::Bindings;
        let scope =
            self.scopes.add(if is_bound { self.frame.scope } else { owner }, ScopeKind::Block);
        self.scopes.import(scope, owner);
        Ok(scope)
    }

    fn has_static_after(&self, global: GlobalId) -> bool {
        let mut later = self.program.globals.iter().rev().take_while(|&(id, _)| id != global);
        later.any(|(_, later)| later.kind == GlobalKind::Static && !later.is_on_demand)
    }

    /// Initializers run in the order of the globals, so a new one gives `global` its first value.
    fn initialize_here(&mut self, global: GlobalId, value: ExprId) {
        let Global { ty, span, .. } = self.program[global];
        let target = self.add(ExprKind::Global(global), ty, span);
        let assignment = self.add(ExprKind::Assign { target, value }, ty, span);
        let done = self.add_number(Number::bool(true), span);
        let initializer = self.after_effects(vec![assignment], done);
        self.add_flag(global, Some(initializer));
    }

    /// A hidden variable that says whether `global` has its first value.
    pub(super) fn add_flag(&mut self, global: GlobalId, initializer: Option<ExprId>) -> GlobalId {
        let Global { name, span, .. } = self.program[global];
        let flag = Global::new(name, TypeId::BOOL, span, GlobalKind::Static);
        self.program.globals.push(Global { initializer, ..flag })
    }

    fn specialization_constant(
        &mut self,
        mut declared: Declared<'a>,
        is_static: bool,
    ) -> Checked<Entity> {
        let span = declared.declarator.name.span();
        let attribute =
            declared.annotations.get(AttributeKind::ConstantId).map_or(span, |it| it.span);
        let (blamed, problem) = match declared.declarator.init {
            _ if self.types.value_type(declared.ty).as_scalar().is_none() => {
                (attribute, "must be a scalar")
            }
            _ if is_static => (span, "cannot be `static`, since the host must see it"),
            None => (span, "needs a default value"),
            Some(init) => {
                let value = self.first_value(&mut declared)?;
                if let Some(number) = value.and_then(|value| self.evaluate_scalar(value)) {
                    let stored =
                        self.arithmetic(declared.ty).map_or(number, |it| number.convert(it.scalar));
                    let default = self.add(ExprKind::Number(stored), declared.ty, span);
                    let global = self.add_declared(declared, GlobalKind::Specialization);
                    self.program.globals[global].initializer = Some(default);
                    return Ok(Entity::Global(global));
                }
                (init.span, "needs a constant for its default value")
            }
        };
        self.error(&codes::INVALID_GLOBAL, blamed, format!("a specialization constant {problem}"))
    }

    fn inline_variable(&mut self, mut declared: Declared<'a>, is_static: bool) -> Checked<Entity> {
        let input = declared.annotations.get(AttributeKind::ExtBuiltInInput);
        let output = declared.annotations.get(AttributeKind::ExtBuiltInOutput);
        let name = declared.declarator.name.span();
        let (span, problem) = match (input, output) {
            (Some(_), Some(output)) => (output.span, "cannot be both an input and an output"),
            (Some(_), _) | (_, Some(_)) if !is_static => (name, "must be `static`"),
            (Some(_), _) if !declared.annotations.modifiers.contains(Modifiers::CONST) => {
                (name, "must be `const` to be an input")
            }
            _ => {
                let initializer = if declared.declarator.init.is_some() {
                    self.first_value(&mut declared)?
                } else {
                    None
                };
                let global = self.add_declared(declared, GlobalKind::Inline);
                self.program.globals[global].initializer = initializer;
                return Ok(Entity::Global(global));
            }
        };
        self.error(&codes::INVALID_GLOBAL, span, format!("a built-in variable {problem}"))
    }
}
