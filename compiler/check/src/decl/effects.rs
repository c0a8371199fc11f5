//! What shaders declare only for Direct3D: the state of effects, and the subobjects of ray tracing.
//! As in DXC it is ignored, the former with a warning.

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
    /// Whether the variables of the type `written` are dropped.
    pub(super) fn ignores_variables_of(&mut self, written: &ast::Type) -> bool {
        let ast::TypeKind::Named(path) = written.kind else { return false };
        let Some(name) = path.as_ident().filter(|name| self.lookup(name.symbol).is_none()) else {
            return false;
        };
        if EFFECT_OBJECTS.contains(&self.name(name.symbol)) {
            self.warn(&EFFECT_SYNTAX, written.span, "this effect object is ignored");
            return true;
        }
        hlslc_stdlib::is_subobject(self.name(name.symbol))
    }

    pub(super) fn ignore_state_block(&mut self, span: Span) {
        self.warn(&EFFECT_SYNTAX, span, "this effect state block is ignored");
    }
}
