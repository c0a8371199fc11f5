//! The members of tables and of split resources. The module keeps each list once, so that naming such
//! a value costs a function one instruction, whatever its size.

use std::cell::RefCell;

use cranelift_entity::{EntityRef, entity_impl};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::{Function, Op, Value};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MembersId(u32);
entity_impl!(MembersId, "members");

/// Each member is an instruction without operands, whose type follows from that of the whole.
#[derive(Clone, Debug, Default)]
pub struct MemberLists(RefCell<IndexSet<Box<[Op]>, FxBuildHasher>>);

impl MemberLists {
    pub fn intern(&self, members: Box<[Op]>) -> MembersId {
        MembersId::new(self.0.borrow_mut().insert_full(members).0)
    }

    pub fn count(&self, list: MembersId) -> u32 {
        self.0.borrow()[list.index()].len() as u32
    }

    pub fn get(&self, list: MembersId, index: u32) -> Op {
        self.0.borrow()[list.index()][index as usize]
    }

    /// What any function can say for `value`, if that is a constant.
    pub fn share(&self, function: &Function, value: Value) -> Option<Op> {
        let is_constant = function[value].op.is_constant();
        is_constant.then(|| self.share_constant(function, value, &mut FxHashMap::default()))
    }

    /// `shared` holds the composites so far, since nesting can repeat one exponentially often.
    fn share_constant(
        &self,
        function: &Function,
        value: Value,
        shared: &mut FxHashMap<Value, Op>,
    ) -> Op {
        let inst = &function[value];
        if inst.op != Op::Composite {
            return inst.op;
        }
        if let Some(&op) = shared.get(&value) {
            return op;
        }
        let member = |&member: &Value| self.share_constant(function, member, shared);
        let members: Box<[Op]> = inst.operands.iter().map(member).collect();
        let is_zero = members.iter().all(|member| member.is_zero());
        let op = if is_zero { Op::Zero } else { Op::Table(self.intern(members)) };
        shared.insert(value, op);
        op
    }
}
