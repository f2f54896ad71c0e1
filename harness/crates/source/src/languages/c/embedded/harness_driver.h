// What the generated calls use to read their arguments and to write their results. The harness fills
// these structs in by position, so the order of their members matters.
#pragma once
#include <stdbool.h>
#include <stddef.h>

// The type of a parameter, a result or a field.
struct harness_type {
    // The kind of the innermost elements: (i)nteger, (u)nsigned, (r)eal, (b)oolean, (c)haracter, (s)tring,
    // (n)ode or (v)oid.
    char kind;
    // The size of one such element.
    size_t size;
    // How many arrays lie around the elements, from 0 to 2.
    int depth;
    // For a node, the name of its class.
    const char* class_name;
};

// A value of any type. Its type says which of the first three members holds it.
struct harness_value {
    long long integer;
    double real;
    void* pointer;
    // An array's length, and for an array of arrays the length of each row.
    int size;
    int* row_sizes;
};

struct harness_field {
    struct harness_type type;
    size_t offset;
    // For an array, the offset of the field that holds its length.
    size_t count_offset;
};

// A class of nodes, such as `struct ListNode`.
struct harness_class {
    const char* name;
    size_t size;
    int field_count;
    struct harness_field fields[6];
};

// Whether the current call is of the function with this name.
bool harness_calls(const char* name);
// Reads the current call's next argument. Exits if that does not fit the type.
struct harness_value harness_argument(struct harness_type type);
// Writes the current call's line of results.
void harness_finish(struct harness_value result, struct harness_type type);

// A number of those that hidden functions and APIs answer from, and the length of a row of them.
int harness_hidden(int row, int column);
int harness_hidden_size(int row);

// Has `call` make each call. An object with no fields starts as a copy of `api_object`, if there is one.
void harness_drive(const struct harness_class* classes, const void* api_object, void (*call)(void));
