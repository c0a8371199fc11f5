//! The ray features that older shader models and some stages lack. An entry function may not even
//! name them in vain; what other functions leave after the mid-end, the emitter judges.

use hlslc_hir::{self as hir, AttributeKind};
use hlslc_interface::execution_model;
use hlslc_ir::StageLimit;

use crate::{Body, codes};

/// The minor number of the first shader model with `dx::HitObject`.
const HIT_OBJECTS: u32 = 9;

impl Body<'_, '_> {
    /// Reports the user's call of a library function that the options or the stage rule out.
    pub fn check_availability(&mut self, callee: &hir::Function) {
        if self.is_library || !callee.is_library {
            return;
        }
        let program = self.unit.program;
        let first = callee.parameters.first().map(|it| program[it.local].ty);
        let has_hit_object =
            first.into_iter().chain([callee.result]).any(|ty| self.types().is_hit_object(ty));
        let stated = callee.annotations.get(AttributeKind::Since).and_then(|it| it.uint(0));
        let Some(minor) = stated.or(has_hit_object.then_some(HIT_OBJECTS)) else { return };
        let name = self.unit.symbols.name(callee.name);
        let limit = match name {
            "MaybeReorderThread" => Some(StageLimit::Reorder),
            _ if has_hit_object => Some(StageLimit::HitObject),
            "TriangleObjectPositions" => Some(StageLimit::Triangle),
            _ => None,
        };
        self.require_ray_feature(name, minor, limit);
    }

    pub fn require_hit_objects(&mut self) {
        self.require_ray_feature("dx::HitObject", HIT_OBJECTS, Some(StageLimit::HitObject));
    }

    fn require_ray_feature(&mut self, name: &str, minor: u32, limit: Option<StageLimit>) {
        let options = self.unit.options;
        let model = options.profile.model;
        if u32::from(model.minor) < minor {
            let message = format!("`{name}` needs shader model 6.{minor}, and this is {model}");
            self.error(&codes::SHADER_MODEL, message);
        } else if let Some((limit, stage)) = limit.zip(self.stage)
            && !limit.allows(execution_model(stage, options))
        {
            self.error(&codes::INTRINSIC_STAGE, limit.message());
        } else if limit.is_some() && options.allows_extension("SPV_NV_ray_tracing") {
            let message = format!("`{name}` cannot be used with SPV_NV_ray_tracing");
            self.error(&codes::INTRINSIC_TARGET, message);
        }
    }
}
