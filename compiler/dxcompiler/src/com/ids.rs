//! The identifiers of classes and interfaces.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Guid(u32, u16, u16, [u8; 8]);

impl Guid {
    /// `digits` are in the order in which a GUID is written.
    const fn new(digits: u128) -> Guid {
        let tail = (digits as u64).to_be_bytes();
        Guid((digits >> 96) as u32, (digits >> 80) as u16, (digits >> 64) as u16, tail)
    }
}

pub(crate) mod class {
    use super::Guid;

    pub(crate) const COMPILER: Guid = Guid::new(0x73e22d93_e6ce_47f3_b5bf_f0664f39c1b0);
    pub(crate) const UTILS: Guid = Guid::new(0x6245d6af_66e0_48fd_80b4_4d271796748c);
    pub(crate) const ARGUMENTS: Guid = Guid::new(0x3e56ae82_224d_470f_a1a1_fe3016ee9f9d);
    pub(crate) const VALIDATOR: Guid = Guid::new(0x8ca3e215_f728_4cf3_8cdd_88af917587a1);
    /// No class, but a question that tells any copy of this library from DXC's.
    pub(crate) const HLSLC: Guid = Guid::new(0x146715ed_5080_4181_9e01_7f14aa2b92fa);

    pub(crate) const ONLY_IN_DXC: [Guid; 9] = [
        Guid::new(0xd728db68_f903_4f80_94cd_dccf76ec7151), // Assembler
        Guid::new(0x94134294_411f_4574_b4d0_8741e25240d2), // ContainerBuilder
        Guid::new(0xb9f54489_55b8_400c_ba3a_1675e4728b91), // ContainerReflection
        Guid::new(0xcd1f6b73_2ab0_484d_8edc_ebe7a43ca09f), // DiaDataSource
        Guid::new(0x3047833c_d1c0_4b8e_9d40_102878605985), // IntelliSense
        Guid::new(0xef6a8087_b0ea_4d56_9e45_d07e1a8b7806), // Linker
        Guid::new(0xae2cd79f_cc22_453f_9b6b_b124e7a5204c), // Optimizer
        Guid::new(0x54621dfb_f2ce_457e_ae8c_ec355faeec7c), // PdbUtils
        Guid::new(0xb489b951_e07f_40b3_968d_93e124734da4), // Rewriter
    ];
}

pub(crate) mod interface {
    use super::Guid;

    pub(crate) const UNKNOWN: Guid = Guid::new(0x00000000_0000_0000_c000_000000000046);
    pub(crate) const SEQUENTIAL_STREAM: Guid = Guid::new(0x0c733a30_2a1c_11ce_ade5_00aa0044773d);
    pub(crate) const STREAM: Guid = Guid::new(0x0000000c_0000_0000_c000_000000000046);
    pub(crate) const BLOB: Guid = Guid::new(0x8ba5fb08_5195_40e2_ac58_0d989c3a0102);
    pub(crate) const BLOB_ENCODING: Guid = Guid::new(0x7241d424_2646_4191_97c0_98e96e42fc68);
    pub(crate) const BLOB_UTF8: Guid = Guid::new(0x3da636c9_ba71_4024_a301_30cbf125305b);
    pub(crate) const BLOB_WIDE: Guid = Guid::new(0xa3f84eab_0faa_497e_a39c_ee6ed60b2d84);
    pub(crate) const INCLUDE_HANDLER: Guid = Guid::new(0x7f61fc7d_950d_467f_b3e3_3c02fb49187c);
    pub(crate) const ARGUMENTS: Guid = Guid::new(0x73effe2a_70dc_45f8_9690_eff64c02429d);
    pub(crate) const LIBRARY: Guid = Guid::new(0xe5204dc7_d18c_4c3c_bdfb_851673980fe7);
    pub(crate) const UTILS: Guid = Guid::new(0x4605c4cb_2019_492a_ada4_65f20bb7d67f);
    pub(crate) const OPERATION_RESULT: Guid = Guid::new(0xcedb484a_d4e9_445a_b991_ca21ca157dc2);
    pub(crate) const RESULT: Guid = Guid::new(0x58346cda_dde7_4497_9461_6f87af5e0659);
    pub(crate) const COMPILER: Guid = Guid::new(0x8c210bf3_011f_4422_8d70_6f9acb8db617);
    pub(crate) const COMPILER_2: Guid = Guid::new(0xa005a9d9_b8bb_4594_b5c9_0e633bec4d37);
    pub(crate) const COMPILER_3: Guid = Guid::new(0x228b4687_5a6a_4730_900c_9702b2203f54);
    pub(crate) const VALIDATOR: Guid = Guid::new(0xa6e82bd2_1fd7_4826_9811_2857e797f49a);
    pub(crate) const VALIDATOR_2: Guid = Guid::new(0x458e1fd1_b1b2_4750_a6e1_9c10f03bed92);
    pub(crate) const VERSION_INFO: Guid = Guid::new(0xb04f5b50_2059_4f12_a8ff_a1e0cde1cc7e);
    pub(crate) const VERSION_INFO_2: Guid = Guid::new(0xfb6904c4_42f0_4b62_9c46_983af7da7c83);
    pub(crate) const VERSION_INFO_3: Guid = Guid::new(0x5e13e843_9d25_473c_9ad2_03b2d0b44b1e);
}
