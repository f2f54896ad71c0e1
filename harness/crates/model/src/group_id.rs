//! What a case, a layout or an expectation names a group by.

/// A group's place in its problem's tree of groups.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct GroupId(pub(crate) usize);

impl GroupId {
    /// The group that holds all others. It has no name, and a plain problem has no other.
    pub const TOP: Self = Self(0);

    /// A number below the count of groups, for indexing a list that has an item for each.
    pub fn index(self) -> usize {
        self.0
    }
}
