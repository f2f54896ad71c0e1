static const struct harness_class harness_classes[] = {{0}};

static void harness_call(void) {
    const struct harness_type type = {'i', sizeof(int), 0, ""};
    if (harness_calls("twice")) harness_finish((struct harness_value){.integer = twice(harness_argument(type).integer)}, type);
}
