//! Khronos' validation layer, whose warnings and errors become errors of this crate.

use std::ffi::{CStr, c_void};
use std::mem;
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, ensure};
use vulkanalia::prelude::v1_3::*;

pub const LAYER: vk::ExtensionName = vk::ExtensionName::from_bytes(b"VK_LAYER_KHRONOS_validation");

/// What the layer has said since the last check.
#[derive(Default)]
pub struct Messages(Mutex<Vec<String>>);

impl Messages {
    /// Describes a messenger that adds to these messages, which must outlive it and stay in place.
    pub fn messenger(&self) -> vk::DebugUtilsMessengerCreateInfoEXT {
        use vk::{
            DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Type,
        };
        vk::DebugUtilsMessengerCreateInfoEXT {
            message_severity: Severity::WARNING | Severity::ERROR,
            message_type: Type::VALIDATION | Type::PERFORMANCE,
            user_callback: Some(receive),
            user_data: (&raw const *self).cast_mut().cast(),
            ..Default::default()
        }
    }

    /// Fails with the messages, if there are any, and forgets them.
    pub fn check(&self) -> Result<()> {
        let messages = mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
        ensure!(messages.is_empty(), "the validation layer says:\n{}", messages.join("\n"));
        Ok(())
    }
}

/// Turns off the layer's file of modules that passed before, so that each run judges its own.
pub fn without_cache() -> vk::LayerSettingEXT {
    vk::LayerSettingEXT {
        layer_name: LAYER.as_ptr(),
        setting_name: c"check_shaders_caching".as_ptr(),
        type_: vk::LayerSettingTypeEXT::BOOL32,
        value_count: 1,
        values: std::ptr::from_ref::<vk::Bool32>(&vk::FALSE).cast(),
    }
}

unsafe extern "system" fn receive(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT,
    messages: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: Vulkan passes valid data, whose strings may be null, and the pointer of `messenger`.
    let (data, messages) = unsafe { (&*data, &*messages.cast::<Messages>()) };
    let [id, text] = [data.message_id_name, data.message].map(|text| match text.is_null() {
        true => "".into(),
        false => unsafe { CStr::from_ptr(text) }.to_string_lossy(),
    });
    messages.0.lock().unwrap_or_else(PoisonError::into_inner).push(format!("[{id}] {text}"));
    vk::FALSE
}
