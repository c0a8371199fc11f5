//! The rules that hold between options, however they were set.

use crate::extensions::ALL_KHR;
use crate::{
    BindingOptions, DenormMode, HeapOptions, HlslVersion, Options, OptionsError, ShaderModel,
    Stage, codes,
};

#[doc(hidden)]
impl Options {
    /// Checks that each option has a possible value, and that they fit together. Compiling does
    /// this first.
    pub fn check(&self) -> Result<(), OptionsError> {
        self.check_values()?;
        self.check_against_profile()?;
        check_bindings(&self.bindings)?;
        check_heaps(&self.heaps)
    }

    fn check_values(&self) -> Result<(), OptionsError> {
        if !self.profile.exists() {
            return invalid(format!("there is no profile `{}`", self.profile));
        }
        if self.entry_point_name.as_ref().is_some_and(|name| name.contains('\0')) {
            return invalid("the entry point's name contains a zero byte".to_owned());
        }
        if self.sanitize.address_ids[0] == self.sanitize.address_ids[1] {
            return invalid("`-fsanitize-ids` takes two different numbers".to_owned());
        }
        let is_known =
            |name: &str| name == ALL_KHR || name.starts_with("SPV_") && is_identifier(name);
        match self.extensions.iter().find(|name| !is_known(name)) {
            Some(name) => invalid(format!(
                "`{name}` is not a SPIR-V extension: write a name that starts with `SPV_`, or `KHR`"
            )),
            None => Ok(()),
        }
    }

    fn check_against_profile(&self) -> Result<(), OptionsError> {
        let before_6_2 = self.profile.model < ShaderModel::new(6, 2);
        if self.enable_16bit_types && (before_6_2 || self.hlsl_version < HlslVersion::V2018) {
            return conflict(
                "`-enable-16bit-types` needs shader model 6.2 and HLSL 2018, or later",
            );
        }
        if self.denorm != DenormMode::Any && before_6_2 {
            return conflict("`-denorm` needs shader model 6.2 or later");
        }
        let writes_position = matches!(
            self.profile.stage,
            Stage::Vertex | Stage::Domain | Stage::Geometry | Stage::Mesh | Stage::Library
        );
        if self.invert_y && !writes_position {
            return conflict("`-fvk-invert-y` is only for the vs, ds, gs, ms and lib profiles");
        }
        Ok(())
    }
}

pub(crate) fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}

fn check_bindings(bindings: &BindingOptions) -> Result<(), OptionsError> {
    for shift in &bindings.shifts {
        let letter = shift.class.letter();
        if !bindings.registers.is_empty() {
            return conflict(format!(
                "`-fvk-{letter}-shift` cannot be used with `-fvk-bind-register`"
            ));
        }
        let of_class = || bindings.shifts.iter().filter(|other| other.class == shift.class);
        if shift.space.is_none() && of_class().any(|other| other != shift) {
            return conflict(format!(
                "`-fvk-{letter}-shift` for `all` spaces cannot be used with another one"
            ));
        }
    }
    Ok(())
}

fn check_heaps(heaps: &HeapOptions) -> Result<(), OptionsError> {
    for (heap, stride) in [("resource", heaps.resource_stride), ("sampler", heaps.sampler_stride)] {
        if let Some(stride) = stride
            && !(stride.is_power_of_two() && (8..=256).contains(&stride))
        {
            return invalid(format!(
                "`-fvk-{heap}-heap-stride` takes a power of two from 8 to 256, not `{stride}`"
            ));
        }
    }
    Ok(())
}

fn invalid(message: String) -> Result<(), OptionsError> {
    Err(OptionsError::new(&codes::INVALID_VALUE, message))
}

pub(crate) fn conflict(message: impl Into<String>) -> Result<(), OptionsError> {
    Err(OptionsError::new(&codes::CONFLICT, message))
}
