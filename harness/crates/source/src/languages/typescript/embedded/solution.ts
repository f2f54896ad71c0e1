// A sample, for linting. The harness generates this file, which brings in the user's source.
export const harnessCalls = { first: (list: NestedInteger[]) => list[0].getInteger() };
