//! Vertex and pixel shaders.

use hlslc_hir::AttributeKind as Kind;
use spirv::ExecutionMode as Mode;

use super::{Built, Entry};
use crate::codes;
use crate::signature::Point;

/// The modes of a pixel shader's attributes. Those of one group exclude each other.
const PIXEL_MODES: [&[(Kind, Mode)]; 6] = [
    &[(Kind::EarlyDepthStencil, Mode::EarlyFragmentTests)],
    &[(Kind::PostDepthCoverage, Mode::PostDepthCoverage)],
    &[(Kind::EarlyAndLateTests, Mode::EarlyAndLateFragmentTestsAMD)],
    &[(Kind::DepthUnchanged, Mode::DepthUnchanged)],
    &[
        (Kind::StencilRefUnchangedFront, Mode::StencilRefUnchangedFrontAMD),
        (Kind::StencilRefGreaterEqualFront, Mode::StencilRefGreaterFrontAMD),
        (Kind::StencilRefLessEqualFront, Mode::StencilRefLessFrontAMD),
    ],
    &[
        (Kind::StencilRefUnchangedBack, Mode::StencilRefUnchangedBackAMD),
        (Kind::StencilRefGreaterEqualBack, Mode::StencilRefGreaterBackAMD),
        (Kind::StencilRefLessEqualBack, Mode::StencilRefLessBackAMD),
    ],
];

pub(super) fn vertex(mut entry: Entry) -> Built {
    if let Some(semantic) = entry.function.annotations.semantic {
        let name = entry.interface.symbols.name(semantic.name);
        if ["POSITION", "POSITION0"].iter().any(|legacy| legacy.eq_ignore_ascii_case(name)) {
            let message =
                format!("`{name}` is an ordinary semantic; the position is `SV_Position`");
            entry.report(&codes::LEGACY_POSITION, entry.function.span, message);
        }
    }
    entry.wrap_ordinary(Point::VERTEX_IN, Point::VERTEX_OUT)
}

pub(super) fn pixel(mut entry: Entry) -> Built {
    entry.mode(Mode::OriginUpperLeft, &[]);
    for group in PIXEL_MODES {
        let annotations = &entry.function.annotations;
        let mut present =
            group.iter().filter_map(|&(kind, mode)| Some((annotations.get(kind)?, mode)));
        let Some((first, mode)) = present.next() else { continue };
        if let Some((second, _)) = present.next() {
            let message = format!(
                "`{}` cannot be used together with `{}`",
                second.kind.name(),
                first.kind.name()
            );
            entry.report(&codes::CONFLICTING_ATTRIBUTES, second.span, message);
        }
        entry.mode(mode, &[]);
    }
    if entry.attribute(Kind::WaveOpsIncludeHelperLanes).is_some() {
        entry.mode(Mode::MaximallyReconvergesKHR, &[]);
        entry.mode(Mode::RequireFullQuadsKHR, &[]);
    }
    let unchanged = entry.attribute(Kind::DepthUnchanged);
    let (entry_point, pending) = entry.wrap_ordinary(Point::PIXEL_IN, Point::PIXEL_OUT);
    if let Some(attribute) = unchanged
        && entry_point.has_any_mode(&[Mode::DepthLess, Mode::DepthGreater])
    {
        let message = "`vk::depth_unchanged` needs `SV_Depth`, not a depth with a bound";
        entry.report(&codes::CONFLICTING_ATTRIBUTES, attribute.span, message);
    }
    (entry_point, pending)
}
