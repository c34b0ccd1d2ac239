//! Disjoint sets of indexes.

/// Union-find, in which a set is always known by its least member.
pub(crate) struct Sets(Vec<usize>);

impl Sets {
    pub fn new(len: usize) -> Self {
        Self((0..len).collect())
    }

    pub fn find(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    /// Joins the sets of two items, and returns the least member.
    pub fn join(&mut self, a: usize, b: usize) -> usize {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b);
        a.min(b)
    }

    /// Every set in order, the sets by their least members.
    pub fn into_groups(mut self) -> Vec<Vec<usize>> {
        let mut groups = vec![Vec::new(); self.0.len()];
        for item in 0..self.0.len() {
            groups[self.find(item)].push(item);
        }
        groups.retain(|group| !group.is_empty());
        groups
    }
}
