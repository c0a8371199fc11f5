//! The mid-end's diagnostics.

hlslc_source::codes! {
    error TOO_LARGE = "E0751", "a shader is too large once its calls are inlined";
    error TOO_DEEP = "E0752", "calls and control flow are nested too deeply";
    error UNSET_RESOURCE = "E0753", "a resource is used before it is given a value";
    error TOO_MANY_CHOICES = "E0754", "one operation may reach too many combinations of resources";
    error UNRESOLVED_RESOURCE = "E0755", "a resource cannot be traced to its declaration";
    error HIT_OBJECT_ESCAPES = "E0756", "a hit object leaves the code that hlslc can follow";
    error TOO_MANY_HIT_OBJECTS = "E0757", "too many hit objects are in use at once";
    error INLINED_DECORATION = "E0759", "a function with decorations must be inlined";
}
