//! Run-time indices into [split resources](Op::Resources).
//!
//! The steps stay as they are until they reach one resource. Only then do they become selects, so those
//! are as many as the resources that the path can reach, however large the whole is.

use hlslc_hir::TypeId;
use hlslc_ir::{Op, Value, Values};
use smallvec::{SmallVec, smallvec};

use super::Folder;
use crate::limits::MAX_COMBINATIONS;

/// One step into a composite.
#[derive(Clone, Copy)]
pub enum Index {
    Constant(u32),
    Dynamic(Value),
}

impl Folder<'_> {
    /// The member of type `ty` at `index`, if `whole` is split resources or a part of them.
    pub(super) fn split_member(&mut self, whole: Value, index: Index, ty: TypeId) -> Option<Value> {
        if ty.numeric().is_some() {
            return None;
        }
        let (mut root, mut path): (_, SmallVec<[Index; 4]>) = (whole, smallvec![index]);
        while !matches!(self.op(root), Op::Resources(_)) {
            path.push(match self.op(root) {
                Op::Extract(index) => Index::Constant(index),
                Op::ExtractAt => Index::Dynamic(self.operand(root, 1)),
                _ => return None,
            });
            root = self.operand(root, 0);
        }
        path.reverse();
        let types = &self.module.types;
        Some(match index {
            _ if !types.contains_resource(ty) => self.zero(ty),
            _ if types.as_object(ty).is_some() && self.reach(root, &path) <= MAX_COMBINATIONS => {
                self.follow(root, &path)
            }
            Index::Constant(index) => self.verbatim(Op::Extract(index), ty, &[whole]),
            Index::Dynamic(index) => self.verbatim(Op::ExtractAt, ty, &[whole, index]),
        })
    }

    /// How many declarations `path` can lead to.
    fn reach(&self, root: Value, path: &[Index]) -> usize {
        let (lists, mut op, mut count) = (&self.module.members, self.op(root), 1usize);
        for &index in path {
            let Op::Resources(list) = op else { break };
            if let Index::Constant(index) = index {
                op = lists.get(list, index);
            } else {
                count = count.saturating_mul(lists.count(list) as usize);
                op = lists.get(list, 0);
            }
        }
        count
    }

    fn follow(&mut self, whole: Value, path: &[Index]) -> Value {
        let Some((&index, rest)) = path.split_first() else { return whole };
        if let (Index::Dynamic(index), Op::Resources(list)) = (index, self.op(whole)) {
            let count = self.module.members.count(list);
            let candidate = |candidate| {
                let member = self.extract(whole, candidate);
                self.follow(member, rest)
            };
            let candidates: Values = (0..count).map(candidate).collect();
            return self.select_by_index(index, &candidates);
        }
        let member = self.part(whole, index);
        self.follow(member, rest)
    }
}
