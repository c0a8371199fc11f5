//! The places in the pipeline at which a semantic can stand.

use std::fmt;

use bitflags::bitflags;
use spirv::StorageClass;

bitflags! {
    /// One of Direct3D's signature points, or a set of them.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Point: u32 {
        const VERTEX_IN = 1;
        const VERTEX_OUT = 1 << 1;
        /// A hull shader's inputs besides its patch.
        const HULL_IN = 1 << 2;
        const HULL_VERTEX_IN = 1 << 3;
        const HULL_VERTEX_OUT = 1 << 4;
        /// A patch-constant function's inputs besides its patches.
        const PATCH_IN = 1 << 5;
        const PATCH_OUT = 1 << 6;
        /// A domain shader's inputs besides its patch.
        const DOMAIN_IN = 1 << 7;
        const DOMAIN_VERTEX_IN = 1 << 8;
        const DOMAIN_OUT = 1 << 9;
        /// A geometry shader's inputs besides its primitive.
        const GEOMETRY_IN = 1 << 10;
        const GEOMETRY_VERTEX_IN = 1 << 11;
        const GEOMETRY_OUT = 1 << 12;
        const PIXEL_IN = 1 << 13;
        const PIXEL_OUT = 1 << 14;
        const COMPUTE_IN = 1 << 15;
        const MESH_IN = 1 << 16;
        const MESH_VERTEX_OUT = 1 << 17;
        const MESH_PRIMITIVE_OUT = 1 << 18;
        const AMPLIFICATION_IN = 1 << 19;
        /// An output of a stage that has none of that kind.
        const NOWHERE = 1 << 20;
    }
}

/// The union of the named points, as a constant.
macro_rules! points {
    ($($name:ident)|*) => { $crate::signature::Point::empty()$(.union($crate::signature::Point::$name))* };
}
pub(super) use points;

impl Point {
    /// The vertices that the stages from hull to geometry receive, and those that hull passes on.
    pub const PASSED_VERTEX: Point =
        points!(HULL_VERTEX_IN | HULL_VERTEX_OUT | DOMAIN_VERTEX_IN | GEOMETRY_VERTEX_IN);
    /// Wherever a vertex has a position.
    pub const PLACED_VERTEX: Point =
        points!(PASSED_VERTEX | VERTEX_OUT | DOMAIN_OUT | GEOMETRY_OUT | MESH_VERTEX_OUT);
    pub const PER_PATCH: Point = points!(PATCH_OUT | DOMAIN_IN);
    /// Where the system values of vertices are ordinary variables.
    pub const UNPLACED: Point = points!(PER_PATCH | VERTEX_IN);
    pub const WORKGROUP_IN: Point = points!(COMPUTE_IN | MESH_IN | AMPLIFICATION_IN);
    /// Where the user's own semantics may stand.
    pub const VARYING: Point = points!(PLACED_VERTEX | UNPLACED | PIXEL_IN | MESH_PRIMITIVE_OUT);
    /// Where interpolation modes reach the module.
    pub const INTERPOLATED: Point = points!(VERTEX_OUT | MESH_VERTEX_OUT | PIXEL_IN);
    /// The outputs that the rasterizer may receive.
    pub const RASTERIZED: Point = points!(VERTEX_OUT | DOMAIN_OUT | GEOMETRY_OUT | MESH_VERTEX_OUT);
    pub const OUTPUT: Point = points!(
        RASTERIZED | HULL_VERTEX_OUT | PATCH_OUT | PIXEL_OUT | MESH_PRIMITIVE_OUT | NOWHERE
    );

    pub fn is(self, any: Point) -> bool {
        self.intersects(any)
    }

    pub fn class(self) -> StorageClass {
        if self.is(Point::OUTPUT) { StorageClass::Output } else { StorageClass::Input }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Point::VERTEX_IN => "a vertex shader's input",
            Point::VERTEX_OUT => "a vertex shader's output",
            Point::HULL_IN => "a hull shader's input outside its patch",
            Point::HULL_VERTEX_IN => "part of a hull shader's input patch",
            Point::HULL_VERTEX_OUT => "a hull shader's output",
            Point::PATCH_IN => "a patch-constant function's input",
            Point::PATCH_OUT => "a patch-constant function's output",
            Point::DOMAIN_IN => "a domain shader's input outside its patch",
            Point::DOMAIN_VERTEX_IN => "part of a domain shader's patch",
            Point::DOMAIN_OUT => "a domain shader's output",
            Point::GEOMETRY_IN => "a geometry shader's input outside its primitive",
            Point::GEOMETRY_VERTEX_IN => "part of a geometry shader's input primitive",
            Point::GEOMETRY_OUT => "a geometry shader's output",
            Point::PIXEL_IN => "a pixel shader's input",
            Point::PIXEL_OUT => "a pixel shader's output",
            Point::COMPUTE_IN => "a compute shader's input",
            Point::MESH_IN => "a mesh shader's input",
            Point::MESH_VERTEX_OUT => "part of a mesh shader's vertices",
            Point::MESH_PRIMITIVE_OUT => "part of a mesh shader's primitives",
            Point::AMPLIFICATION_IN => "an amplification shader's input",
            _ => "a plain output of this stage, which has none",
        })
    }
}
