//! The environment that a module is made for.

use std::fmt;

/// What `-fspv-target-env` selects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TargetEnv {
    /// Vulkan 1.0 with SPIR-V 1.0.
    #[default]
    Vulkan1_0,
    /// Vulkan 1.1 with SPIR-V 1.3.
    Vulkan1_1,
    /// Vulkan 1.1 with SPIR-V 1.4.
    Vulkan1_1Spirv1_4,
    /// Vulkan 1.2 with SPIR-V 1.5.
    Vulkan1_2,
    /// Vulkan 1.3 with SPIR-V 1.6.
    Vulkan1_3,
    /// Vulkan 1.4 with SPIR-V 1.6.
    Vulkan1_4,
    /// SPIR-V 1.5 without Vulkan's rules, for modules that are linked later.
    Universal1_5,
}

impl TargetEnv {
    pub(crate) const ALL: [TargetEnv; 7] = [
        TargetEnv::Vulkan1_0,
        TargetEnv::Vulkan1_1,
        TargetEnv::Vulkan1_1Spirv1_4,
        TargetEnv::Vulkan1_2,
        TargetEnv::Vulkan1_3,
        TargetEnv::Vulkan1_4,
        TargetEnv::Universal1_5,
    ];

    /// The name that `-fspv-target-env` takes.
    pub fn name(self) -> &'static str {
        match self {
            TargetEnv::Vulkan1_0 => "vulkan1.0",
            TargetEnv::Vulkan1_1 => "vulkan1.1",
            TargetEnv::Vulkan1_1Spirv1_4 => "vulkan1.1spirv1.4",
            TargetEnv::Vulkan1_2 => "vulkan1.2",
            TargetEnv::Vulkan1_3 => "vulkan1.3",
            TargetEnv::Vulkan1_4 => "vulkan1.4",
            TargetEnv::Universal1_5 => "universal1.5",
        }
    }

    /// The SPIR-V version of the module, as (major, minor).
    pub fn spirv_version(self) -> (u8, u8) {
        match self {
            TargetEnv::Vulkan1_0 => (1, 0),
            TargetEnv::Vulkan1_1 => (1, 3),
            TargetEnv::Vulkan1_1Spirv1_4 => (1, 4),
            TargetEnv::Vulkan1_2 | TargetEnv::Universal1_5 => (1, 5),
            TargetEnv::Vulkan1_3 | TargetEnv::Vulkan1_4 => (1, 6),
        }
    }

    /// The Vulkan version whose core features may be used, as (major, minor).
    ///
    /// As in DXC, [`TargetEnv::Universal1_5`] has those of Vulkan 1.1.
    pub fn vulkan_version(self) -> (u8, u8) {
        match self {
            TargetEnv::Vulkan1_0 => (1, 0),
            TargetEnv::Vulkan1_1 | TargetEnv::Vulkan1_1Spirv1_4 | TargetEnv::Universal1_5 => (1, 1),
            TargetEnv::Vulkan1_2 => (1, 2),
            TargetEnv::Vulkan1_3 => (1, 3),
            TargetEnv::Vulkan1_4 => (1, 4),
        }
    }

    /// Whether Vulkan's rules apply to the module.
    #[doc(hidden)]
    pub fn is_vulkan(self) -> bool {
        self != TargetEnv::Universal1_5
    }
}

impl fmt::Display for TargetEnv {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
