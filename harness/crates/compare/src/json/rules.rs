//! The settings of one JSON comparison.

use crate::matching::StepBudget;
use crate::{Order, Tolerance};

#[derive(Clone, Copy)]
pub struct JsonRules<'a> {
    pub order: Order,
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
    /// All the searches of a comparison share it.
    pub budget: &'a StepBudget,
}

impl JsonRules<'_> {
    /// The rules for the elements of a list.
    pub fn inner(self) -> Self {
        let order = match self.order {
            Order::Fixed | Order::Any => Order::Fixed,
            Order::AnyInner => Order::Any,
            Order::AnyNested => Order::AnyNested,
        };
        Self { order, ..self }
    }

    pub fn keeps_order(self) -> bool {
        matches!(self.order, Order::Fixed | Order::AnyInner)
    }
}
