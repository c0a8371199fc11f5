//! Target profiles such as `ps_6_6`: a stage and a shader model.

use std::fmt;

/// A kind of shader. The six ray stages have no profile of their own: they are entry points of a
/// [`Stage::Library`], chosen by `[shader("...")]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// `vs`
    Vertex,
    /// `hs`, Vulkan's tessellation control stage.
    Hull,
    /// `ds`, Vulkan's tessellation evaluation stage.
    Domain,
    /// `gs`
    Geometry,
    /// `ps`, Vulkan's fragment stage.
    Pixel,
    /// `cs`
    Compute,
    /// `ms`
    Mesh,
    /// `as`, Vulkan's task stage.
    Amplification,
    /// `lib`: any number of entry points and exported functions.
    Library,
    /// `[shader("raygeneration")]`
    RayGeneration,
    /// `[shader("intersection")]`
    Intersection,
    /// `[shader("anyhit")]`
    AnyHit,
    /// `[shader("closesthit")]`
    ClosestHit,
    /// `[shader("miss")]`
    Miss,
    /// `[shader("callable")]`
    Callable,
}

impl Stage {
    const ALL: [Stage; 15] = [
        Stage::Vertex,
        Stage::Hull,
        Stage::Domain,
        Stage::Geometry,
        Stage::Pixel,
        Stage::Compute,
        Stage::Mesh,
        Stage::Amplification,
        Stage::Library,
        Stage::RayGeneration,
        Stage::Intersection,
        Stage::AnyHit,
        Stage::ClosestHit,
        Stage::Miss,
        Stage::Callable,
    ];

    /// The stage's name, as `[shader("...")]` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Stage::Vertex => "vertex",
            Stage::Hull => "hull",
            Stage::Domain => "domain",
            Stage::Geometry => "geometry",
            Stage::Pixel => "pixel",
            Stage::Compute => "compute",
            Stage::Mesh => "mesh",
            Stage::Amplification => "amplification",
            Stage::Library => "library",
            Stage::RayGeneration => "raygeneration",
            Stage::Intersection => "intersection",
            Stage::AnyHit => "anyhit",
            Stage::ClosestHit => "closesthit",
            Stage::Miss => "miss",
            Stage::Callable => "callable",
        }
    }

    /// The stage that `[shader(name)]` selects.
    #[doc(hidden)]
    pub fn from_attribute(name: &str) -> Option<Stage> {
        Stage::ALL.into_iter().find(|stage| *stage != Stage::Library && stage.name() == name)
    }

    /// Whether this is one of the six stages of a ray-tracing pipeline.
    fn is_ray_tracing(self) -> bool {
        (Stage::RayGeneration..=Stage::Callable).contains(&self)
    }

    fn profile_prefix(self) -> &'static str {
        match self {
            Stage::Vertex => "vs",
            Stage::Hull => "hs",
            Stage::Domain => "ds",
            Stage::Geometry => "gs",
            Stage::Pixel => "ps",
            Stage::Compute => "cs",
            Stage::Mesh => "ms",
            Stage::Amplification => "as",
            _ => "lib",
        }
    }

    fn first_model(self) -> ShaderModel {
        match self {
            Stage::Mesh | Stage::Amplification => ShaderModel::new(6, 5),
            Stage::Library => ShaderModel::new(6, 1),
            _ => ShaderModel::new(6, 0),
        }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A shader model, ordered by age.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShaderModel {
    /// The 6 of 6.8.
    pub major: u8,
    /// The 8 of 6.8.
    pub minor: u8,
}

impl ShaderModel {
    /// The newest model that a profile may name.
    pub(crate) const LATEST: ShaderModel = ShaderModel::new(6, 10);

    /// Shader model `major.minor`.
    pub const fn new(major: u8, minor: u8) -> ShaderModel {
        ShaderModel { major, minor }
    }
}

impl fmt::Display for ShaderModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

/// What `-T` selects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Profile {
    /// The stage of the entry point, or [`Stage::Library`].
    pub stage: Stage,
    /// The shader model.
    pub model: ShaderModel,
}

impl Profile {
    /// The profile of `stage` in shader model `major.minor`. A ray stage gives a library profile.
    pub fn new(stage: Stage, major: u8, minor: u8) -> Profile {
        let stage = if stage.is_ray_tracing() { Stage::Library } else { stage };
        Profile { stage, model: ShaderModel::new(major, minor) }
    }

    /// Reads a name such as `cs_6_6`. As in DXC, models 4.0 to 5.1 mean 6.0.
    pub fn from_name(name: &str) -> Option<Profile> {
        let (prefix, version) = name.split_once('_')?;
        let stage = Stage::ALL.into_iter().find(|stage| stage.profile_prefix() == prefix)?;
        let model = match version.split_once('_')? {
            ("4" | "5", "0" | "1") => ShaderModel::new(6, 0),
            ("6", "x") if stage == Stage::Library => ShaderModel::LATEST,
            ("6", minor) => ShaderModel::new(6, minor.parse().ok()?),
            _ => return None,
        };
        Some(Profile { stage, model }).filter(|profile| profile.exists())
    }

    /// Whether the stage exists in the shader model.
    pub(crate) fn exists(self) -> bool {
        !self.stage.is_ray_tracing()
            && (self.stage.first_model()..=ShaderModel::LATEST).contains(&self.model)
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}_{}_{}", self.stage.profile_prefix(), self.model.major, self.model.minor)
    }
}
