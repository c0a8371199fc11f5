//! Attributes, and what follows a declared name.

use hlslc_ast::{
    Annotation, AnnotationKind, Attribute, Declarator, Dim, Expr, ExprKind, Ident, Path,
    PayloadAccess, Register,
};
use hlslc_source::Span;

use super::{ArenaList, Builder, Operand, Operands};
use crate::codes;

/// One thing after a declared name.
#[derive(Clone, Copy)]
pub enum Piece<'a> {
    Dim(Dim<'a>),
    Attributes(&'a [Attribute<'a>]),
    Annotation(Annotation<'a>),
    BitWidth(&'a Expr<'a>),
    /// An annotation whose error has been reported.
    Invalid,
}

pub type Pieces<'a> = ArenaList<'a, Piece<'a>>;

/// The pieces after a name, by kind.
#[derive(Default)]
pub struct Tail<'a> {
    pub dims: &'a [Dim<'a>],
    pub attrs: &'a [Attribute<'a>],
    pub annotations: &'a [Annotation<'a>],
    pub bit_width: Option<&'a Expr<'a>>,
}

impl<'a> Tail<'a> {
    /// The declarator that it forms with `name`, so far without an initializer.
    #[inline]
    pub fn after(self, name: Path<'a>) -> Declarator<'a> {
        let Tail { dims, attrs, annotations, bit_width } = self;
        Declarator { name, attrs, dims, annotations, bit_width, init: None, has_bare_braces: false }
    }
}

/// One operand of `register`, with what brackets add to it.
pub type RegisterPart<'a> = (Ident, Option<&'a Expr<'a>>);

type Checked<T> = Result<T, (Span, &'static str)>;

impl<'a> Builder<'_, 'a> {
    pub fn attribute(
        &self,
        namespace: Option<Ident>,
        name: Ident,
        args: Operands<'a>,
        span: Span,
    ) -> Attribute<'a> {
        Attribute { namespace, name, args: args.exprs.finish(), double_brackets: false, span }
    }

    pub fn double_bracketed(
        &self,
        mut attrs: ArenaList<'a, Attribute<'a>>,
    ) -> ArenaList<'a, Attribute<'a>> {
        attrs.iter_mut().for_each(|attr| attr.double_brackets = true);
        attrs
    }

    pub(super) fn join_attributes(
        &self,
        first: &'a [Attribute<'a>],
        second: &'a [Attribute<'a>],
    ) -> &'a [Attribute<'a>] {
        if second.is_empty() { first } else { self.slice(&[first, second].concat()) }
    }

    #[inline]
    pub(super) fn tail(&self, pieces: Pieces<'a>) -> Tail<'a> {
        if pieces.is_empty() { Tail::default() } else { self.sort_pieces(&pieces) }
    }

    /// The tail of what cannot be a bit-field.
    #[inline]
    pub(super) fn tail_without_width(&self, pieces: Pieces<'a>) -> Tail<'a> {
        let tail = self.tail(pieces);
        if let Some(width) = tail.bit_width {
            self.report(&codes::BAD_ANNOTATION, width.span, "expected a semantic after `:`");
        }
        tail
    }

    fn sort_pieces(&self, pieces: &[Piece<'a>]) -> Tail<'a> {
        let mut bit_width = None;
        let (mut dims, mut attrs, mut annotations) = Default::default();
        for &piece in pieces {
            match piece {
                Piece::Dim(dim) => dims = self.with(dims, dim),
                Piece::Attributes(list) => attrs = self.with_all(attrs, list),
                Piece::Annotation(annotation) => annotations = self.with(annotations, annotation),
                Piece::BitWidth(width) if bit_width.is_none() => bit_width = Some(width),
                Piece::BitWidth(width) => self.report(
                    &codes::BAD_ANNOTATION,
                    width.span,
                    "a bit-field has only one width",
                ),
                Piece::Invalid => {}
            }
        }
        Tail {
            dims: dims.finish(),
            attrs: attrs.finish(),
            annotations: annotations.finish(),
            bit_width,
        }
    }

    pub fn semantic(&self, name: Ident) -> Piece<'a> {
        Piece::Annotation(Annotation { kind: AnnotationKind::Semantic(name), span: name.span })
    }

    /// A semantic, a payload access qualifier or a width, all of which read as expressions.
    pub fn after_colon(&self, operand: Operand<'a>) -> Piece<'a> {
        let Operand { expr, span, .. } = operand;
        if let Some(name) = word(expr).filter(|name| name.span == span) {
            return self.semantic(name);
        }
        let ExprKind::Call { callee, args } = expr.kind else { return Piece::BitWidth(expr) };
        let access = match word(callee).map(|name| self.text(name)).as_deref() {
            Some("read") => PayloadAccess::Read,
            Some("write") => PayloadAccess::Write,
            _ => return Piece::BitWidth(expr),
        };
        let is_stage = |&name: &Ident| {
            matches!(&*self.text(name), "caller" | "anyhit" | "closesthit" | "miss")
        };
        let stage = |arg: &&Expr<'a>| {
            word(arg)
                .filter(is_stage)
                .ok_or((arg.span, "expected `caller`, `anyhit`, `closesthit` or `miss`"))
        };
        let stages: Checked<Vec<_>> = args.iter().map(stage).collect();
        self.annotation(
            stages.map(|stages| AnnotationKind::Payload(access, self.slice(&stages))),
            span,
        )
    }

    pub fn register(&self, parts: &[RegisterPart<'a>], span: Span) -> Piece<'a> {
        self.annotation(self.read_register(parts, span).map(AnnotationKind::Register), span)
    }

    fn read_register(&self, parts: &[RegisterPart<'a>], span: Span) -> Checked<Register<'a>> {
        let mut parts =
            parts.iter().map(|&(name, offset)| (name, self.text(name), offset)).peekable();
        let mut register = Register { profile: None, slot: None, offset: None, space: None };
        register.profile = parts.next_if(|(_, text, _)| is_profile(text)).map(|(name, ..)| name);
        if let Some((name, text, offset)) = parts.next_if(|(_, text, _)| !text.starts_with("space"))
        {
            let slot = slot(&text).ok_or((
                name.span,
                "expected a register: `b`, `c`, `i`, `s`, `t` or `u` and a number",
            ))?;
            (register.slot, register.offset) = (Some(slot), offset);
        }
        if let Some((name, text, offset)) = parts.next() {
            let space = text
                .strip_prefix("space")
                .and_then(|number| number.parse().ok())
                .filter(|_| offset.is_none());
            register.space = Some(space.ok_or((name.span, "expected `space` and a number"))?);
        }
        match parts.next() {
            Some((extra, ..)) => Err((extra.span, "nothing may follow a register's space")),
            None if register.slot.is_none() && register.space.is_none() => {
                Err((span, "expected a register after the profile"))
            }
            None => Ok(register),
        }
    }

    pub fn pack_offset(&self, register: Ident, component: Option<Ident>, span: Span) -> Piece<'a> {
        self.annotation(self.read_pack_offset(register, component), span)
    }

    fn read_pack_offset(
        &self,
        register: Ident,
        component: Option<Ident>,
    ) -> Checked<AnnotationKind<'a>> {
        let Some(('c', number)) = slot(&self.text(register)) else {
            return Err((register.span, "expected `c` and a number"));
        };
        let index = |name: Ident| match &*self.text(name) {
            "x" | "r" => Ok(0),
            "y" | "g" => Ok(1),
            "z" | "b" => Ok(2),
            "w" | "a" => Ok(3),
            _ => Err((name.span, "expected one component: `x`, `y`, `z` or `w`")),
        };
        Ok(AnnotationKind::PackOffset {
            register: number,
            component: component.map_or(Ok(0), index)?,
        })
    }

    fn annotation(&self, kind: Checked<AnnotationKind<'a>>, span: Span) -> Piece<'a> {
        match kind {
            Ok(kind) => Piece::Annotation(Annotation { kind, span }),
            Err((span, message)) => {
                self.report(&codes::BAD_ANNOTATION, span, message);
                Piece::Invalid
            }
        }
    }
}

fn word(expr: &Expr<'_>) -> Option<Ident> {
    match expr.kind {
        ExprKind::Name(path) => path.as_ident(),
        _ => None,
    }
}

/// `ps` or `ps_5_0`.
fn is_profile(text: &str) -> bool {
    matches!(text.as_bytes(), [b'v' | b'p' | b'g' | b'c' | b'h' | b'd', b's']) || text.contains('_')
}

/// The letter and number of `t3`. A letter alone has the number 0.
fn slot(text: &str) -> Option<(char, u32)> {
    let letter = text.chars().next()?.to_ascii_lowercase();
    let number = "bcistu".contains(letter).then(|| &text[1..])?;
    Some((letter, if number.is_empty() { 0 } else { number.parse().ok()? }))
}
