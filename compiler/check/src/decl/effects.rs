//! What shaders declare for Direct3D's effects framework, which is ignored with a warning, as in DXC.

use hlslc_ast as ast;
use hlslc_parser::codes::EFFECT_SYNTAX;
use hlslc_source::Span;

use crate::checker::Checker;

#[rustfmt::skip]
const EFFECT_OBJECTS: [&str; 17] = [
    "BlendState", "ComputeShader", "DepthStencilState", "DepthStencilView", "DomainShader",
    "GeometryShader", "HullShader", "PixelShader", "RasterizerState", "RenderTargetView", "Texture",
    "VertexShader", "pixelfragment", "pixelshader", "texture", "vertexfragment", "vertexshader",
];

impl Checker<'_, '_> {
    /// Whether `written` is a type of the effects framework, whose variables are dropped.
    pub(super) fn ignores_effect_object(&mut self, written: &ast::Type) -> bool {
        let ast::TypeKind::Named(path) = written.kind else { return false };
        let is_effect_object = path.as_ident().is_some_and(|name| {
            self.lookup(name.symbol).is_none() && EFFECT_OBJECTS.contains(&self.name(name.symbol))
        });
        if is_effect_object {
            self.warn(&EFFECT_SYNTAX, written.span, "this effect object is ignored");
        }
        is_effect_object
    }

    pub(super) fn ignore_state_block(&mut self, span: Span) {
        self.warn(&EFFECT_SYNTAX, span, "this effect state block is ignored");
    }
}
