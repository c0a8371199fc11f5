//! Attributes, modifiers, semantics and registers.

use hlslc_ast::{self as ast, AnnotationKind};
use hlslc_hir::{
    Annotations, Attribute, AttributeKind, AttributeValue, ExprKind, Modifiers, Register, Semantic,
    Subjects,
};
use hlslc_source::Span;

use crate::checker::Checker;
use crate::codes;
use crate::report::Checked;
use crate::scope::ScopeId;
use crate::ty::Qualified;

/// Everything that is written around one declared name.
#[derive(Clone, Copy)]
pub struct Written<'w, 'a> {
    pub modifiers: ast::Modifiers,
    pub attrs: [&'w [ast::Attribute<'a>]; 2],
    pub annotations: &'w [ast::Annotation<'a>],
    pub span: Span,
}

impl<'a> Written<'a, 'a> {
    pub fn declarator(variables: &ast::Variables<'a>, declarator: &ast::Declarator<'a>) -> Self {
        Written {
            modifiers: variables.ty.modifiers,
            attrs: [variables.attrs, declarator.attrs],
            annotations: declarator.annotations,
            span: declarator.name.span(),
        }
    }
}

/// Those of `written` that outlive the checker.
fn kept_modifiers(written: ast::Modifiers) -> Modifiers {
    macro_rules! kept {
        ($($name:ident)*) => {{
            const { assert!($(Modifiers::$name.bits())|* == Modifiers::all().bits()) };
            let mut kept = Modifiers::empty();
            $(kept.set(Modifiers::$name, written.contains(ast::Modifiers::$name));)*
            kept
        }};
    }
    kept!(
        CONST PRECISE UNIFORM GROUPSHARED GLOBALLYCOHERENT REORDERCOHERENT LINEAR CENTROID
        NOINTERPOLATION NOPERSPECTIVE SAMPLE POINT LINE TRIANGLE LINEADJ TRIANGLEADJ INDICES VERTICES
        PRIMITIVES PAYLOAD VOLATILE CONSTEXPR
    )
}

impl<'a> Checker<'a, '_> {
    pub fn annotations(
        &mut self,
        written: Written<'_, 'a>,
        ty: Qualified,
        subject: Subjects,
    ) -> Checked<Annotations> {
        let mut annotations = Annotations::default();
        if !written.modifiers.is_empty() {
            self.refuse_modifiers(written.modifiers, subject, written.span)?;
            self.refuse_contradictions(written.modifiers, written.span);
            self.warn_of_modifiers(written.modifiers, subject, written.span);
            annotations.modifiers = kept_modifiers(written.modifiers);
        }
        annotations.modifiers.set(Modifiers::CONST, ty.is_const);
        annotations.modifiers.set(Modifiers::GLOBALLYCOHERENT, ty.is_coherent);
        annotations.modifiers.set(Modifiers::REORDERCOHERENT, ty.is_reorder_coherent);
        annotations.modifiers.set(Modifiers::VOLATILE, ty.is_volatile);
        let is_bare =
            written.attrs.iter().all(|it| it.is_empty()) && written.annotations.is_empty();
        if !is_bare || ty.requirements.is_some() {
            self.add_annotations(&mut annotations, written, ty, subject)?;
        }
        Ok(annotations)
    }

    /// Adds all but the modifiers.
    #[inline(never)]
    fn add_annotations(
        &mut self,
        annotations: &mut Annotations,
        written: Written<'_, 'a>,
        ty: Qualified,
        subject: Subjects,
    ) -> Checked<()> {
        for attrs in written.attrs.into_iter().filter(|attrs| !attrs.is_empty()) {
            annotations.attributes.extend(self.attributes(attrs, subject)?);
        }
        if annotations.has(AttributeKind::RestrictPointer) {
            self.extension(written.span, "`vk::restrict_pointer`");
        }
        if let Some(requirements) = ty.requirements {
            annotations.attributes.extend_from_slice(&self.requirements[requirements]);
        }
        if subject != Subjects::GLOBAL {
            self.refuse_pack_offset(written.annotations);
        }
        if !written.annotations.is_empty() {
            self.warn_of_annotations(written.annotations, subject);
        }
        for annotation in written.annotations {
            self.annotate(annotations, annotation)?;
        }
        Ok(())
    }

    fn refuse_modifiers(
        &mut self,
        modifiers: ast::Modifiers,
        subject: Subjects,
        span: Span,
    ) -> Checked<()> {
        use ast::Modifiers as M;
        let linkage = M::INLINE | M::EXPORT;
        let stage_roles = M::POINT
            | M::LINE
            | M::LINEADJ
            | M::TRIANGLE
            | M::TRIANGLEADJ
            | M::INDICES
            | M::VERTICES
            | M::PRIMITIVES
            | M::PAYLOAD;
        let passing = M::IN | M::OUT | stage_roles;
        let (refused, noun) = match subject {
            Subjects::GLOBAL => (passing | M::EXPORT, "a global variable"),
            Subjects::LOCAL => {
                (passing | linkage | M::GROUPSHARED | M::UNIFORM | M::EXTERN, "a local variable")
            }
            Subjects::FIELD => (
                passing | linkage | M::GROUPSHARED | M::UNIFORM | M::EXTERN | M::CONSTEXPR,
                "a field",
            ),
            Subjects::PARAMETER => (linkage | M::STATIC | M::EXTERN | M::CONSTEXPR, "a parameter"),
            _ => (passing | M::GROUPSHARED, "a function"),
        };
        match (modifiers & refused).keywords().next() {
            Some(keyword) => {
                self.error(&codes::INVALID_MODIFIER, span, format!("{noun} cannot be `{keyword}`"))
            }
            None => Ok(()),
        }
    }

    fn refuse_contradictions(&mut self, modifiers: ast::Modifiers, span: Span) {
        use ast::Modifiers as M;
        let interpolated = M::LINEAR | M::CENTROID | M::NOPERSPECTIVE | M::SAMPLE | M::CENTER;
        let contradictions = [
            (M::NOINTERPOLATION, interpolated),
            (M::STATIC, M::EXTERN | M::UNIFORM | M::EXPORT),
            (M::GROUPSHARED, M::EXTERN),
            (M::UNIFORM, M::OUT),
            (M::CONSTEXPR, M::EXTERN | M::UNIFORM | M::GROUPSHARED | M::VOLATILE),
        ];
        let is_met =
            |&(one, others): &(M, M)| modifiers.contains(one) && modifiers.intersects(others);
        if let Some((one, others)) = contradictions.into_iter().find(is_met) {
            let keywords: Vec<_> = one.keywords().chain((modifiers & others).keywords()).collect();
            let message = format!("this cannot be both `{}` and `{}`", keywords[0], keywords[1]);
            let _ = self.error::<()>(&codes::INVALID_MODIFIER, span, message);
        }
    }

    /// As in DXC, the first of each kind counts, and a register's profile and subscript do not.
    fn annotate(
        &mut self,
        annotations: &mut Annotations,
        annotation: &ast::Annotation<'a>,
    ) -> Checked<()> {
        let span = annotation.span;
        match annotation.kind {
            AnnotationKind::Semantic(name) => {
                annotations.semantic.get_or_insert(Semantic { name: name.symbol, span: name.span });
            }
            AnnotationKind::PackOffset { register, component } => {
                let offset = register.saturating_mul(16).saturating_add(component * 4);
                annotations.pack_offset.get_or_insert(offset);
            }
            AnnotationKind::Register(ast::Register { slot, space, offset, .. }) => {
                if let Some(offset) = offset {
                    self.constant_number(offset, "a register's offset")?;
                }
                annotations.register.get_or_insert(Register { slot, space, span });
            }
            AnnotationKind::Payload(..) => {}
        }
        Ok(())
    }

    /// For what has no id of its own in SPIR-V.
    pub(super) fn refuse_decorations(
        &mut self,
        attributes: &[Attribute],
        noun: &str,
    ) -> Checked<()> {
        attributes.iter().find(|it| it.is_decoration()).map_or(Ok(()), |first| {
            let message = format!("{noun} cannot have `{}`", first.kind.name());
            self.error(&codes::ATTRIBUTE_SUBJECT, first.span, message)
        })
    }

    /// For what is not a member of a `cbuffer` or a `tbuffer`.
    pub(super) fn refuse_pack_offset(&mut self, annotations: &[ast::Annotation]) {
        let is_offset =
            |it: &&ast::Annotation| matches!(it.kind, AnnotationKind::PackOffset { .. });
        if let Some(offset) = annotations.iter().find(is_offset) {
            let message = "only a member of a `cbuffer` or a `tbuffer` can have a `packoffset`";
            let _ = self.error::<()>(&codes::INVALID_MODIFIER, offset.span, message);
        }
    }

    pub fn attributes(
        &mut self,
        attrs: &[ast::Attribute<'a>],
        subject: Subjects,
    ) -> Checked<Vec<Attribute>> {
        let mut attributes = Vec::with_capacity(attrs.len());
        let mut outcome = Ok(());
        for written in attrs {
            let Some(kind) = self.attribute_kind(written) else {
                self.warn_of_unknown_attribute(written);
                continue;
            };
            if kind.subjects().intersects(subject) {
                let attribute = self.attribute(kind, written);
                outcome = attribute.map(|attribute| attributes.push(attribute)).and(outcome);
                continue;
            }
            if written.namespace.is_some() && subject != Subjects::STATEMENT || kind.is_decoration()
            {
                let message = format!("the attribute `{}` does not apply here", kind.name());
                return self.error(&codes::ATTRIBUTE_SUBJECT, written.span, message);
            }
            self.warn_of_misplaced(kind, written.span);
        }
        outcome.map(|()| attributes)
    }

    fn attribute(
        &mut self,
        kind: AttributeKind,
        written: &ast::Attribute<'a>,
    ) -> Checked<Attribute> {
        let arguments = self.attribute_arguments(kind, written)?;
        self.note_attribute(kind);
        let attribute = Attribute { kind, arguments, span: written.span };
        if kind == AttributeKind::Shader && attribute.text(0) == Some("node") {
            // The types and intrinsics of nodes are unknown, which needs no errors of its own.
            if self.attempt.is_none() {
                self.scopes.import(ScopeId::GLOBAL, ScopeId::ERROR);
            }
            return self.error(&codes::NOT_SUPPORTED, written.span, "hlslc leaves out work graphs");
        }
        Ok(attribute)
    }

    pub fn attribute_kind(&self, written: &ast::Attribute) -> Option<AttributeKind> {
        let name = self.name(written.name.symbol);
        let namespace = written.namespace.map(|namespace| self.name(namespace.symbol));
        if namespace == Some("hlslc") && !self.in_library() {
            return None;
        }
        // The library's attributes are the most frequent, and stand last.
        AttributeKind::ALL.iter().rev().copied().find(|kind| match namespace {
            Some(namespace) if kind.name().len() != namespace.len() + "::".len() + name.len() => {
                false
            }
            Some(namespace) => {
                kind.name().strip_suffix(name).and_then(|rest| rest.strip_suffix("::"))
                    == Some(namespace)
            }
            None => kind.name().eq_ignore_ascii_case(name),
        })
    }

    fn attribute_arguments(
        &mut self,
        kind: AttributeKind,
        written: &ast::Attribute<'a>,
    ) -> Checked<Vec<AttributeValue>> {
        let written = &ast::Attribute { args: self.expand(written.args)?, ..*written };
        let signature = kind.signature();
        let letters = || signature.bytes().filter(u8::is_ascii_alphabetic);
        let least = signature.find('?').unwrap_or(signature.len());
        if written.args.len() < least
            || (written.args.len() > letters().count() && !signature.ends_with('*'))
        {
            let amount = if written.args.len() < least { "few" } else { "many" };
            let message = format!("the attribute `{}` has too {amount} arguments", kind.name());
            return self.error(&codes::ATTRIBUTE_ARGUMENTS, written.span, message);
        }
        let repeated = letters().next_back().into_iter().cycle();
        let mut unchecked = written.args.iter();
        let arguments = unchecked.by_ref().zip(letters().chain(repeated));
        let values =
            arguments.map(|(it, letter)| self.attribute_argument(kind, it, letter)).collect();
        self.check_for_errors(unchecked.as_slice());
        values
    }

    fn attribute_argument(
        &mut self,
        kind: AttributeKind,
        argument: &ast::Expr<'a>,
        letter: u8,
    ) -> Checked<AttributeValue> {
        if let (ast::ExprKind::String(text), b's' | b'e') = (argument.kind, letter) {
            return Ok(AttributeValue::Text(text.to_owned()));
        }
        if let (ast::ExprKind::String(text), b'k') = (argument.kind, letter)
            && let Ok(intrinsic) = text.parse()
        {
            return Ok(AttributeValue::Intrinsic(intrinsic));
        }
        if letter == b'f' {
            return self.counting_field(argument).map(AttributeValue::Number);
        }
        let expr = self.expr(argument)?;
        let expr = self.materialize(expr)?;
        let number = match letter {
            b'i' | b'n' => self.required_scalar(expr)?,
            _ => self.evaluate_scalar(expr),
        };
        let wanted = match (letter, number, &self.program[expr].kind) {
            (b's', _, ExprKind::String(text)) => return Ok(AttributeValue::Text(text.to_string())),
            (b'i', Some(number), _) if !number.scalar().is_float() => {
                return Ok(AttributeValue::Number(number));
            }
            (b'n' | b'e', Some(number), _) => return Ok(AttributeValue::Number(number)),
            (b'e', None, _) => return Ok(AttributeValue::Expr(expr)),
            (b's', ..) => "a string",
            (b'k', ..) => "the name of an intrinsic",
            (b'i', ..) => "an integer constant",
            _ => "a constant",
        };
        let message = format!("the attribute `{}` needs {wanted} here", kind.name());
        self.error(&codes::ATTRIBUTE_ARGUMENTS, argument.span, message)
    }
}
