//! Entry points and exports, and the functions that they reach.

use cranelift_entity::SecondaryMap;
use hlslc_ast::Modifiers;
use hlslc_hir::{Annotations, AttributeKind, AttributeValue, Direction, FunctionId, Type};
use hlslc_options::Linkage;
use hlslc_source::{Diagnostic, Span, nearest};

use crate::checker::Checker;
use crate::report::Checked;
use crate::scope::ScopeId;
use crate::{Roots, codes};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Visit {
    #[default]
    New,
    OnPath,
    Done,
}

impl Checker<'_, '_> {
    pub fn find_roots(&mut self, wanted: Roots) {
        if self.context.diagnostics.has_errors() {
            return;
        }
        self.find_tests();
        match wanted {
            Roots::None => return self.release_warnings(|_| true),
            Roots::Library { linkage, is_vulkan } => self.find_library_roots(linkage, is_vulkan),
            Roots::EntryPoint(name) => {
                let entry = self.function_named(name, Span::NONE);
                self.program.entry_points.extend(entry);
            }
        }
        let mut roots = [&self.program.entry_points[..], &self.program.exports].concat();
        for entry in self.program.entry_points.clone() {
            roots.extend(self.resolve_patch_constant_function(entry));
        }
        let mut calls: Vec<_> = roots.into_iter().map(|root| (root, Span::NONE)).collect();
        calls.append(&mut self.deferred.initializer_calls);
        let mut visits = SecondaryMap::new();
        while !calls.is_empty() {
            calls.drain(..).for_each(|call| self.visit_calls(call, &mut visits));
            // Checking a library body can load a global, whose initializer calls more.
            calls.append(&mut self.deferred.initializer_calls);
        }
        self.release_warnings(|function| visits[function] != Visit::New);
        self.drop_statics_of_tests(|function| visits[function] != Visit::New);
    }

    /// The user's own functions with a body, other than methods and instances.
    fn plain_functions(&self) -> impl Iterator<Item = FunctionId> {
        self.functions.iter().filter_map(|(id, state)| {
            let is_plain =
                state.definition.is_some() && state.owner.is_none() && state.instance.is_none();
            (is_plain && !self.waits_for_call(id)).then_some(id)
        })
    }

    fn find_library_roots(&mut self, linkage: Linkage, is_vulkan: bool) {
        let functions: Vec<_> = self.plain_functions().filter(|&id| !self.is_test(id)).collect();
        // Vulkan loads no module with exports, so there the flag yields to any entry point.
        let is_loaded = is_vulkan
            && functions.iter().any(|&id| self.program[id].annotations.has(AttributeKind::Shader));
        let exports_all = linkage == Linkage::External && !is_loaded;
        for function in functions {
            let state = &self.functions[function];
            let modifiers = state.declaration.0.result.modifiers
                | state.definition.map_or(Modifiers::empty(), |(decl, _)| decl.result.modifiers);
            let by_default =
                exports_all && !modifiers.intersects(Modifiers::STATIC | Modifiers::CONSTEXPR);
            if self.program[function].annotations.has(AttributeKind::Shader) {
                self.program.entry_points.push(function);
                continue;
            }
            self.warn_of_entry_attributes(function);
            if modifiers.contains(Modifiers::EXPORT) || by_default {
                self.program.exports.push(function);
            }
        }
    }

    /// The functions called `name`. Those outside every namespace hide the others.
    fn functions_named(&self, name: &str) -> Vec<FunctionId> {
        let symbol = self.context.symbols.get(name.rsplit("::").next().unwrap_or(name));
        let mut found: Vec<_> =
            self.plain_functions().filter(|&id| Some(self.program[id].name) == symbol).collect();
        let is_global = |&id: &FunctionId| self.functions[id].declaration.1 == ScopeId::GLOBAL;
        if found.iter().any(is_global) && !name.contains("::") {
            found.retain(is_global);
        }
        let is_exact = |&id: &FunctionId| self.name_with_namespaces(id) == name;
        if name.contains("::") && found.iter().any(is_exact) {
            found.retain(is_exact);
        }
        found
    }

    pub fn name_with_namespaces(&self, function: FunctionId) -> String {
        let scopes = self.scopes.chain(self.functions[function].declaration.1);
        let namespaces = scopes.filter_map(|scope| self.scopes.namespace_name(scope));
        let names = [self.program[function].name].into_iter().chain(namespaces);
        let mut names: Vec<_> = names.map(|it| self.name(it)).filter(|it| !it.is_empty()).collect();
        names.reverse();
        names.join("::")
    }

    fn function_named(&mut self, name: &str, span: Span) -> Checked<FunctionId> {
        match self.functions_named(name)[..] {
            [function] => Ok(function),
            [] => {
                let diagnostic = Diagnostic::new(
                    &codes::ENTRY_POINT,
                    span,
                    format!("no function called `{name}` is defined"),
                );
                let names = self.plain_functions().map(|id| self.name(self.program[id].name));
                let notes = [
                    nearest(name, names).map(|near| format!("did you mean `{}`?", near.name)),
                    span.is_none().then(|| self.entry_point_advice()),
                ];
                self.report(notes.into_iter().flatten().fold(diagnostic, Diagnostic::note))
            }
            [first, second, ..] => {
                let message = format!("`{name}` is overloaded, so it cannot be an entry point");
                let diagnostic =
                    Diagnostic::new(&codes::ENTRY_POINT, self.program[second].span, message);
                self.report(diagnostic.label(self.program[first].span, "another overload"))
            }
        }
    }

    /// Lists the functions that look like entry points.
    fn entry_point_advice(&self) -> String {
        const SHOWN: usize = 12;
        let has_semantic = |annotations: &Annotations, ty| {
            let fields = self.types.as_struct(ty).into_iter().flat_map(|it| &it.fields);
            fields.map(|it| &it.annotations).chain([annotations]).any(|it| it.semantic.is_some())
        };
        let is_likely = |&id: &FunctionId| {
            use AttributeKind::{MaxVertexCount, NumThreads, Shader};
            let function = &self.program[id];
            let mut parameters = function.parameters.iter().map(|it| &self.program[it.local]);
            self.functions[id].requested_by.is_none()
                && !self.is_test(id)
                && ([Shader, NumThreads, MaxVertexCount]
                    .iter()
                    .any(|&it| function.annotations.has(it))
                    || has_semantic(&function.annotations, function.result)
                    || parameters.any(|it| it.annotations.semantic.is_some()))
        };
        let likely = self.plain_functions().filter(is_likely).take(SHOWN);
        let names =
            Vec::from_iter(likely.map(|id| format!("`{}`", self.name(self.program[id].name))));
        match names.is_empty() {
            true => "`-E` names the entry point".to_owned(),
            false => format!("`-E` names the entry point; this file has {}", names.join(", ")),
        }
    }

    fn resolve_patch_constant_function(&mut self, entry: FunctionId) -> Option<FunctionId> {
        let attributes = &self.program[entry].annotations.attributes;
        let index = attributes
            .iter()
            .position(|attribute| attribute.kind == AttributeKind::PatchConstantFunc)?;
        let (name, span) = (attributes[index].text(0)?.to_owned(), attributes[index].span);
        // Among overloads, DXC takes the last that could be one.
        let fitting =
            self.functions_named(&name).into_iter().rfind(|&id| self.gives_tess_factors(id));
        let function = fitting.or_else(|| self.function_named(&name, span).ok())?;
        self.program.functions[entry].annotations.attributes[index].arguments =
            vec![AttributeValue::Function(function)];
        Some(function)
    }

    fn gives_tess_factors(&self, function: FunctionId) -> bool {
        let is_factor = |annotations: &Annotations| {
            annotations
                .semantic
                .is_some_and(|it| self.name(it.name).eq_ignore_ascii_case("SV_TessFactor"))
        };
        let has_factor = |ty| matches!(ty, Type::Struct(id) if self.types[id].fields.iter().any(|it| is_factor(&it.annotations)));
        let function = &self.program[function];
        let outputs = function.parameters.iter().filter(|it| it.direction != Direction::In);
        outputs
            .map(|it| (self.program[it.local].ty, &self.program[it.local].annotations))
            .chain([(function.result, &function.annotations)])
            .any(|(ty, annotations)| is_factor(annotations) || self.types.contains(ty, &has_factor))
    }

    /// Walks the calls from `root` depth first, with a stack of its own, as chains may be long.
    fn visit_calls(
        &mut self,
        root: (FunctionId, Span),
        visits: &mut SecondaryMap<FunctionId, Visit>,
    ) {
        let mut path: Vec<(FunctionId, usize)> = Vec::new();
        let mut next = Some(root);
        loop {
            match next.map(|(callee, span)| (callee, span, visits[callee])) {
                Some((callee, span, Visit::New)) => {
                    self.require_body(callee, span);
                    visits[callee] = Visit::OnPath;
                    path.push((callee, 0));
                }
                Some((callee, span, Visit::OnPath)) => self.report_cycle(&path, callee, span),
                Some(_) => {}
                None => {
                    if let Some((finished, _)) = path.pop() {
                        visits[finished] = Visit::Done;
                    }
                }
            }
            let Some((caller, call)) = path.last_mut() else { return };
            next = self.functions[*caller].calls.get(*call).copied();
            *call += 1;
        }
    }

    fn require_body(&mut self, function: FunctionId, call: Span) {
        use AttributeKind::*;
        self.check_requested_body(function);
        self.check_pending_bodies();
        let declared = &self.program[function];
        if declared.body.is_none()
            && ![Intrinsic, ExtInstruction, ExtTypeDef]
                .iter()
                .any(|&kind| declared.annotations.has(kind))
        {
            let message =
                format!("`{}` is called but never defined", self.describe_function(function));
            let diagnostic = Diagnostic::new(&codes::UNDEFINED_FUNCTION, call, message)
                .label(declared.span, "declared here");
            self.emit(diagnostic);
        }
    }

    fn report_cycle(&mut self, path: &[(FunctionId, usize)], callee: FunctionId, span: Span) {
        const SHOWN: usize = 12;
        if self.context.diagnostics.iter().any(|earlier| earlier.code == &codes::RECURSION) {
            return;
        }
        let cycle =
            path.iter().map(|&(function, _)| function).skip_while(|&function| function != callee);
        let mut names: Vec<&str> =
            cycle.map(|function| self.name(self.program[function].name)).collect();
        if names.len() > SHOWN {
            names.splice(SHOWN / 2..names.len() - SHOWN / 2, ["..."]);
        }
        let message = format!("a shader cannot recurse, but `{}` calls itself", names[0]);
        let note = format!("the cycle is {} -> {}", names.join(" -> "), names[0]);
        let mut error = Diagnostic::new(&codes::RECURSION, span, message).note(note);
        if self.is_constexpr(callee) {
            let outer = path.iter().take_while(|it| it.0 != callee).last();
            let outer = outer.map(|&(caller, next)| self.functions[caller].calls[next - 1]);
            if let Some((_, call)) = outer {
                error = error.label(call, "this call is no constant");
            }
            error = error.note(
                "a `constexpr` function may recurse only where it is evaluated at compile time",
            );
            error = error.note(
                "put the call into a `constexpr` variable, which gets its value or says why not",
            );
        }
        self.emit(error);
    }
}
