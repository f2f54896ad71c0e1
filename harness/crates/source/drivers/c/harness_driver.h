// What the generated calls use to read their arguments and to write their results.
#pragma once
#include <stdbool.h>
#include <stddef.h>

struct harness_type {
    // Of the elements: (i)nteger, (u)nsigned, (r)eal, (b)oolean, (c)haracter, (s)tring, (n)ode or (v)oid.
    char kind;
    size_t size;
    // How many arrays lie around the elements, from 0 to 2.
    int depth;
    const char* class_name;
};

struct harness_value {
    long long integer;
    double real;
    void* pointer;
    int size;
    int* row_sizes;
};

struct harness_field {
    struct harness_type type;
    // The second is that of the field that counts an array's elements.
    size_t offset, count_offset;
};

struct harness_class {
    const char* name;
    size_t size;
    int count;
    struct harness_field fields[6];
};

// Whether the current call is of the function with this name.
bool harness_calls(const char* name);
struct harness_value harness_argument(struct harness_type type);
void harness_finish(struct harness_value result, struct harness_type type);

// What a hidden function or an API's object knows.
int harness_hidden(int row, int column);
int harness_hidden_size(int row);

// Has `call` make each call. An object with no fields starts as a copy of `api_object`, if there is one.
void harness_drive(const struct harness_class* classes, const void* api_object, void (*call)(void));
