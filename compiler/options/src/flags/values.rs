//! Reading the values of flags.

use std::path::PathBuf;
use std::str::FromStr;

use super::{Result, State, Values};
use crate::check::is_identifier;
use crate::{
    Binding, BindingShift, Define, DenormMode, DepfileFormat, DiagnosticFormat, HlslVersion,
    HostMapping, Linkage, Options, OptionsError, Profile, RegisterBinding, RegisterClass,
    ShaderModel, StageIoOrder, TargetEnv, WarningAction, WarningRule, codes,
};

impl Values<'_> {
    pub(super) fn text(&self) -> Result<String> {
        match self.items[0] {
            "" => Err(self.invalid(0, "a name")),
            text => Ok(text.to_owned()),
        }
    }

    pub(super) fn path(&self) -> Result<PathBuf> {
        self.text().map(PathBuf::from)
    }

    /// As in GCC the last `=` divides them, since a user can choose only the new prefix.
    fn prefixes(&self) -> Result<(&str, &str)> {
        self.items[0].rsplit_once('=').ok_or_else(|| self.invalid(0, "`old=new`"))
    }

    pub(super) fn number<T: FromStr>(&self, index: usize) -> Result<T> {
        self.items[index].parse().map_err(|_| self.invalid(index, "a whole number"))
    }

    pub(super) fn hexadecimal(&self) -> Result<u32> {
        u32::from_str_radix(self.items[0].trim_start_matches("0x"), 16)
            .map_err(|_| self.invalid(0, "a hexadecimal number"))
    }

    pub(super) fn count(&self) -> Result<std::num::NonZeroUsize> {
        self.items[0].parse().map_err(|_| self.invalid(0, "a number from 1 upwards"))
    }

    pub(super) fn host_mapping(&self) -> Result<HostMapping> {
        let expected = "`glm`, `glam`, or a vector or a matrix and its type, as in `float3=Vec3`";
        HostMapping::parse(self.items[0]).ok_or_else(|| self.invalid(0, expected))
    }

    pub(super) fn host_include(&self) -> Result<String> {
        crate::host::include_operand(self.items[0])
            .ok_or_else(|| self.invalid(0, "a header's name"))
    }

    /// Text that cannot end the declaration that it is put into.
    pub(super) fn type_name(&self) -> Result<String> {
        let is_plain = |it: char| it.is_alphanumeric() || "_:<>,[]()+-* ".contains(it);
        let is_type = self.items[0].chars().all(is_plain);
        if is_type { self.text() } else { Err(self.invalid(0, "a type")) }
    }

    /// A binding number at `index`, and a set after it.
    pub(super) fn binding(&self, index: usize) -> Result<Binding> {
        Ok(Binding { binding: self.number(index)?, set: self.number(index + 1)? })
    }

    pub(super) fn profile(&self) -> Result<Profile> {
        let name = self.items[0];
        if name.starts_with("rootsig_") {
            let message = "root signatures are not supported: Vulkan has none";
            return Err(OptionsError::new(&codes::UNSUPPORTED, message));
        }
        Profile::from_name(name).ok_or_else(|| {
            let expected = format!(
                "a profile such as `ps_6_6`: vs, ps, cs, gs, hs or ds from 6.0, lib from 6.1, or \
                 ms or as from 6.5, up to {}",
                ShaderModel::LATEST
            );
            self.invalid(0, &expected)
        })
    }

    pub(super) fn define(&self) -> Result<Define> {
        let (name, value) = self.items[0].split_once('=').unwrap_or((self.items[0], "1"));
        if !is_identifier(name.split('(').next().unwrap_or_default().trim()) {
            return Err(self.invalid(0, "NAME or NAME=VALUE"));
        }
        Ok(Define { name: name.to_owned(), value: value.to_owned() })
    }

    pub(super) fn shift(&self, class: RegisterClass) -> Result<BindingShift> {
        let space = if self.items[1] == "all" { None } else { Some(self.number(1)?) };
        Ok(BindingShift { class, space, amount: self.number(0)? })
    }

    pub(super) fn register_binding(&self) -> Result<RegisterBinding> {
        let mut letters = self.items[0].chars();
        let class = letters.next().and_then(RegisterClass::from_letter);
        let (Some(class), Ok(number)) = (class, letters.as_str().parse()) else {
            return Err(self.invalid(0, "a register such as `t0` first"));
        };
        Ok(RegisterBinding { class, number, space: self.number(1)?, target: self.binding(2)? })
    }

    pub(super) fn hlsl_version(&self) -> Result<HlslVersion> {
        use HlslVersion::*;
        let versions = [
            ("2016", V2016),
            ("2017", V2017),
            ("2018", V2018),
            ("2021", V2021),
            ("202x", V202x),
            ("2026", V202x),
        ];
        self.choice(&versions)
    }

    pub(super) fn target_env(&self) -> Result<TargetEnv> {
        self.choice(&TargetEnv::ALL.map(|env| (env.name(), env)))
    }

    pub(super) fn denorm(&self) -> Result<DenormMode> {
        use DenormMode::*;
        self.choice(&[("any", Any), ("preserve", Preserve), ("ftz", FlushToZero)])
    }

    pub(super) fn linkage(&self) -> Result<Linkage> {
        self.choice(&[("internal", Linkage::Internal), ("external", Linkage::External)])
    }

    pub(super) fn stage_io_order(&self) -> Result<StageIoOrder> {
        self.choice(&[("decl", StageIoOrder::Declaration), ("alpha", StageIoOrder::Alphabetical)])
    }

    pub(super) fn depfile_format(&self) -> Result<DepfileFormat> {
        self.choice(&[("make", DepfileFormat::Make), ("ninja", DepfileFormat::Ninja)])
    }

    pub(super) fn diagnostic_format(&self) -> Result<DiagnosticFormat> {
        use DiagnosticFormat::*;
        self.choice(&[("rich", Rich), ("clang", Clang), ("json", Json)])
    }

    /// DXC's formats all have one line for each message.
    pub(super) fn dxc_diagnostic_format(&self) -> Result<DiagnosticFormat> {
        self.choice(&["clang", "msvc", "msvc-fallback", "vi"].map(|n| (n, DiagnosticFormat::Clang)))
    }

    pub(super) fn color(&self) -> Result<Option<bool>> {
        self.choice(&[("auto", None), ("always", Some(true)), ("never", Some(false))])
    }

    /// The text files that hlslc writes are always UTF-8.
    pub(super) fn encoding(&self) -> Result {
        self.choice(&[("utf8", ())])
    }

    fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(self.items[0]));
        chosen.map(|&(_, value)| value).ok_or_else(|| {
            let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
            self.invalid(0, &format!("one of {}", names.join(", ")))
        })
    }

    fn invalid(&self, index: usize, expected: &str) -> OptionsError {
        let message = format!("`{}` takes {expected}, not `{}`", self.flag, self.items[index]);
        OptionsError::new(&codes::INVALID_VALUE, message)
    }
}

/// `-I`. A build script's empty variable names no folder.
pub(super) fn add_include_path(state: &mut State, values: &Values<'_>) -> Result {
    state.call.options.include_paths.extend(values.path().ok());
    Ok(())
}

/// `--all-warnings`, which is `-Wall`.
pub(super) fn add_all_warnings(state: &mut State) {
    let rule = WarningRule { name: "all".to_owned(), action: WarningAction::Enable };
    state.call.options.warnings.rules.push(rule);
}

/// `-W<name>` and its `no-`, `error=` and `no-error=` forms.
pub(super) fn add_warning_rule(state: &mut State, values: &Values<'_>) -> Result {
    let warnings = &mut state.call.options.warnings;
    let forms = [
        ("no-error=", WarningAction::NoError),
        ("error=", WarningAction::Error),
        ("no-", WarningAction::Disable),
    ];
    let text = values.items[0];
    if let "error" | "no-error" = text {
        warnings.as_errors = text == "error";
        return Ok(());
    }
    let (name, action) = forms
        .into_iter()
        .find_map(|(prefix, action)| Some((text.strip_prefix(prefix)?, action)))
        .unwrap_or((text, WarningAction::Enable));
    warnings.rules.push(WarningRule { name: name.to_owned(), action });
    Ok(())
}

const DEBUG_KINDS: [&str; 9] = [
    "file",
    "source",
    "line",
    "tool",
    "rich",
    "rich-with-source",
    "vulkan",
    "vulkan-with-source",
    "vulkan-with-source-test",
];

/// `-fspv-debug=`. Each use adds to those before it.
pub(super) fn add_debug_info(state: &mut State, values: &Values<'_>) -> Result {
    let kind = values.choice(&DEBUG_KINDS.map(|kind| (kind, kind)))?;
    let is_rich = kind.starts_with("rich") || kind.starts_with("vulkan");
    let Options { debug, preserve_interface, .. } = &mut state.call.options;
    debug.tool |= kind == "tool";
    debug.file |= kind != "tool";
    debug.source |= kind == "line" || kind.contains("source");
    debug.line |= kind == "line" || is_rich;
    debug.rich |= is_rich;
    // DXC's `rich` describes each input, and so keeps it.
    *preserve_interface |= kind.starts_with("rich");
    Ok(())
}

/// `-fdebug-prefix-map=`
pub(super) fn add_debug_prefix(state: &mut State, values: &Values<'_>) -> Result {
    values.prefixes().map(|(old, new)| state.call.options.debug.prefix_map.add(old, new))
}

/// `-ffile-prefix-map=`
pub(super) fn add_file_prefix(state: &mut State, values: &Values<'_>) -> Result {
    add_debug_prefix(state, values)?;
    values.prefixes().map(|(old, new)| state.call.options.macro_prefix_map.add(old, new))
}

/// `-fsanitize=`. Each use adds to those before it.
pub(super) fn add_checks(state: &mut State, values: &Values<'_>) -> Result {
    let sanitize = &mut state.call.options.sanitize;
    let names = sanitize.checks().map(|(name, _)| name).into_iter().chain(["all"]);
    let choices: Vec<_> = names.map(|name| (name, name)).collect();
    for item in values.items[0].split(',') {
        let chosen = Values { flag: values.flag, items: vec![item] }.choice(&choices)?;
        for (name, is_on) in sanitize.checks() {
            *is_on |= chosen == name || chosen == "all";
        }
    }
    Ok(())
}
