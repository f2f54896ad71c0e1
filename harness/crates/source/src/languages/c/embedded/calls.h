// A sample, for linting. The harness generates this file, which describes the nodes and calls each function.
static const struct harness_class harness_classes[] = {{0}};

static void harness_call(void) {
    const struct harness_type type = {'i', sizeof(int), 0, ""};
    if (harness_calls("twice")) {
        struct harness_value argument = harness_argument(type);
        struct harness_value result = {.integer = twice(argument.integer)};
        harness_finish(result, type);
    }
}
