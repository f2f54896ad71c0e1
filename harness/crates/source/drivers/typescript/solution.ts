export const harnessCalls = { first: (list: NestedInteger[]) => list[0].getInteger() };
