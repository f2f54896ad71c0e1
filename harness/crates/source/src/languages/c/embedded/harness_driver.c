// Makes the calls that the harness asks for, in the format that languages/README.md gives. The generated
// `calls.h` describes each parameter's type, and this file reads and writes values by such descriptions.
#define _GNU_SOURCE
#include "harness_driver.h"

#include <errno.h>
#include <search.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The values of a `struct harness_type`'s kind.
enum {
    KIND_INTEGER = 'i',
    KIND_UNSIGNED = 'u',
    KIND_REAL = 'r',
    KIND_BOOLEAN = 'b',
    KIND_CHARACTER = 'c',
    KIND_STRING = 's',
    KIND_NODE = 'n',
    KIND_VOID = 'v',
};

// The exit code for a case that does not fit the signature.
enum { BAD_CASE = 65 };
// A message quotes at most this many characters of the input.
enum { LONGEST_QUOTE = 20 };

// What the driver knows of one object of a class such as `struct ListNode`.
struct node {
    char* object;
    const struct harness_class* class;
    int number;
    // Whether it was referred to since the last rows were written, and the next node that was.
    bool is_pending;
    struct node* next_pending;
};

static const struct harness_class* classes;
// What hidden functions and APIs answer from: an array of arrays of int.
static struct harness_value hidden;

// The nodes that the harness gave, by their numbers. A null pointer follows the last.
static struct node** given_nodes;
// A search tree of all nodes, by the addresses of their objects.
static void* node_tree;
static int node_count;
// The queue of pending nodes, and the link in which the next one is to be put.
static struct node* first_pending;
static struct node** pending_end = &first_pending;

// The input that is still unread.
static char* rest;
// The JSON of the last result that was written, for which the argument `$` stands.
static char* last_result;
// The original stdout, which only the results are written to.
static FILE* results;

// The call that is being made.
static struct {
    char* name;
    char* flags;
    int arguments_read;
    struct harness_value first_argument;
    struct harness_type first_type;
    bool is_finished;
} current;

// Collects the whole input at the start, and after that each piece of output.
static char* buffer;
static size_t buffer_length;
static size_t buffer_capacity;

// Stdout is redirected to stderr before a solution's own constructors can print. 101 is the earliest
// priority that a program may use.
__attribute__((constructor(101))) static void keep_results_apart(void) {
    results = fdopen(dup(1), "w");
    dup2(2, 1);
}

// ---- Values in memory ----

// Whether C holds a value of this type as a pointer.
static bool is_pointer(struct harness_type type) {
    return type.depth > 0 || type.kind == KIND_STRING || type.kind == KIND_NODE;
}

static size_t size_of(struct harness_type type) {
    return type.depth > 0 ? sizeof(void*) : type.size;
}

static struct harness_type element_type_of(struct harness_type array) {
    array.depth--;
    return array;
}

// Puts a value at `place`, as C keeps one of its type.
static void store(void* place, struct harness_value value, struct harness_type type) {
    if (is_pointer(type)) {
        *(void**)place = value.pointer;
    } else if (type.kind == KIND_REAL && type.size == sizeof(float)) {
        *(float*)place = value.real;
    } else if (type.kind == KIND_REAL) {
        *(double*)place = value.real;
    } else {
        // Integers are little-endian, so the first bytes are the low ones.
        memcpy(place, &value.integer, type.size);
    }
}

// The inverse of `store`. The caller fills in an array's sizes.
static struct harness_value load(const void* place, struct harness_type type) {
    struct harness_value value = {0};
    if (is_pointer(type)) {
        value.pointer = *(void* const*)place;
    } else if (type.kind == KIND_REAL) {
        value.real = type.size == sizeof(float) ? *(const float*)place : *(const double*)place;
    } else if (type.kind == KIND_INTEGER && type.size < sizeof value.integer) {
        // A signed integer is read as its own type, so that it keeps its sign.
        value.integer = type.size == sizeof(short) ? *(const short*)place : *(const int*)place;
    } else {
        memcpy(&value.integer, place, type.size);
    }
    return value;
}

static int compare_addresses(const void* a, const void* b) {
    uintptr_t first = (uintptr_t)((const struct node*)a)->object;
    uintptr_t second = (uintptr_t)((const struct node*)b)->object;
    if (first == second) return 0;
    return first < second ? -1 : 1;
}

// The node for the object at this address. An object that is new gets the next number.
static struct node* node_at(void* object, const struct harness_class* class) {
    struct node* fresh = malloc(sizeof *fresh);
    *fresh = (struct node){.object = object, .number = node_count};
    struct node* node = *(struct node**)tsearch(fresh, &node_tree, compare_addresses);
    if (node == fresh) {
        node_count++;
    } else {
        free(fresh);
    }
    // An address that was freed may now hold a node of another class.
    node->class = class;
    return node;
}

// ---- The buffer ----

// Makes room for `count` more characters and a NUL, and returns where they go.
static char* room_for(size_t count) {
    size_t needed = buffer_length + count;
    if (needed >= buffer_capacity) {
        buffer_capacity = 2 * needed + 1;
        buffer = realloc(buffer, buffer_capacity);
    }
    return buffer + buffer_length;
}

static void put(char character) {
    char* place = room_for(1);
    place[0] = character;
    place[1] = '\0';
    buffer_length++;
}

// Appends a short text, such as a number, a word or a class's name.
static void print(const char* format, ...) {
    enum { LONGEST = 256 };
    va_list values;
    va_start(values, format);
    char* start = room_for(LONGEST);
    vsnprintf(start, LONGEST, format, values);
    buffer_length += strlen(start);
    va_end(values);
}

// Returns the buffer's text for the caller to free, and starts an empty buffer.
static char* take_buffer(void) {
    char* taken = buffer;
    taken[buffer_length] = '\0';
    buffer = NULL;
    buffer_length = 0;
    buffer_capacity = 0;
    return taken;
}

// ---- Reading ----

// Unless `holds`, exits with a message that says what was expected at the text `at`.
static void expect(bool holds, const char* what, const char* at) {
    if (holds) return;
    int length = strcspn(at, "\t\n");
    if (length > LONGEST_QUOTE) length = LONGEST_QUOTE;
    fflush(stdout);
    fprintf(stderr, "\nharness: argument %d: expected %s at `%.*s`\n", current.arguments_read, what, length, at);
    _Exit(BAD_CASE);
}

// Moves past `text` if the input goes on with it, and returns whether it does.
static bool eat(const char* text) {
    size_t length = strlen(text);
    if (strncmp(rest, text, length) != 0) return false;
    rest += length;
    return true;
}

// Reads what follows a backslash in a string, and returns the character that it stands for.
static char read_escape(void) {
    char letter = *rest++;
    switch (letter) {
        case 'n': return '\n';
        case 't': return '\t';
        case 'r': return '\r';
        case 'b': return '\b';
        case 'f': return '\f';
        case 'u': {
            // The harness writes only `\u00XX`.
            char digits[] = {rest[2], rest[3], '\0'};
            rest += 4;
            return strtol(digits, NULL, 16);
        }
        default: return letter;
    }
}

static char* read_string(void) {
    expect(eat("\""), "a string", rest);
    size_t escaped_length = 0;
    while (rest[escaped_length] != '"') {
        escaped_length += rest[escaped_length] == '\\' ? 2 : 1;
    }
    char* text = calloc(escaped_length + 1, 1);
    for (char* end = text; !eat("\""); end++) {
        *end = eat("\\") ? read_escape() : *rest++;
    }
    return text;
}

static char read_character(void) {
    const char* start = rest;
    char* text = read_string();
    expect(strlen(text) == 1, "one ASCII character", start);
    char character = text[0];
    free(text);
    return character;
}

static bool read_boolean(void) {
    if (eat("true")) return true;
    expect(eat("false"), "true or false", rest);
    return false;
}

static long long read_integer(struct harness_type type) {
    const char* start = rest;
    errno = 0;
    long long number = type.kind == KIND_UNSIGNED ? (long long)strtoull(rest, &rest, 10) : strtoll(rest, &rest, 10);
    bool is_number = errno == 0 && rest != start;
    // The number fits the type if it stays the same when only the type's bytes are read.
    bool fits = is_number && load(&number, type).integer == number;
    expect(fits, type.size == 4 ? "a 32-bit integer" : "an integer of the parameter's size", start);
    return number;
}

// Reads `null` or a reference such as `{"@":3}`, and returns that node's object.
static void* read_reference(void) {
    if (eat("null")) return NULL;
    expect(eat("{\"@\":"), "a node", rest);
    long number = strtol(rest, &rest, 10);
    eat("}");
    return given_nodes[number]->object;
}

static struct harness_value read_value(struct harness_type type);

static struct harness_value read_array(struct harness_type type) {
    expect(eat("["), "an array", rest);
    struct harness_type element_type = element_type_of(type);
    size_t element_size = size_of(element_type);
    bool has_rows = element_type.depth > 0;
    struct harness_value array = {0};
    int capacity = 0;
    while (eat(",") || !eat("]")) {
        if (array.size == capacity) {
            capacity = 2 * capacity + 4;
            array.pointer = realloc(array.pointer, capacity * element_size);
            if (has_rows) array.row_sizes = realloc(array.row_sizes, capacity * sizeof(int));
        }
        struct harness_value element = read_value(element_type);
        store((char*)array.pointer + array.size * element_size, element, element_type);
        if (has_rows) array.row_sizes[array.size] = element.size;
        array.size++;
    }
    // The array gets its exact size, so that --debug finds a step past its end.
    array.pointer = realloc(array.pointer, array.size > 0 ? array.size * element_size : 1);
    return array;
}

static struct harness_value read_value(struct harness_type type) {
    if (type.depth > 0) return read_array(type);
    struct harness_value value = {0};
    switch (type.kind) {
        case KIND_NODE: value.pointer = read_reference(); break;
        case KIND_STRING: value.pointer = read_string(); break;
        case KIND_CHARACTER: value.integer = read_character(); break;
        case KIND_BOOLEAN: value.integer = read_boolean(); break;
        case KIND_REAL: value.real = strtod(rest, &rest); break;
        default: value.integer = read_integer(type); break;
    }
    return value;
}

// Reads ints that lie in `depth` levels of arrays.
static struct harness_value read_ints(int depth) {
    return read_array((struct harness_type){KIND_INTEGER, sizeof(int), depth, ""});
}

static void read_fields(struct node* node) {
    for (int index = 0; index < node->class->field_count; index++) {
        const struct harness_field* field = &node->class->fields[index];
        struct harness_value value = read_value(field->type);
        store(node->object + field->offset, value, field->type);
        if (field->type.depth > 0) *(int*)(node->object + field->count_offset) = value.size;
        eat("\t");
    }
}

// Makes the nodes from lines 3 and 4 of the input, which give their classes and their fields.
static void read_nodes(const void* api_object) {
    struct harness_value class_indices = read_ints(1);
    given_nodes = calloc(class_indices.size + 1, sizeof *given_nodes);
    for (int number = 0; number < class_indices.size; number++) {
        const struct harness_class* class = &classes[((int*)class_indices.pointer)[number]];
        void* object = calloc(1, class->size);
        if (class->field_count == 0 && api_object) memcpy(object, api_object, class->size);
        given_nodes[number] = node_at(object, class);
    }
    eat("\n");
    for (struct node** node = given_nodes; *node; node++) {
        read_fields(*node);
    }
}

// Returns a copy of the input up to the next tab or line break, for the caller to free.
static char* read_cell(void) {
    size_t length = strcspn(rest, "\t\n");
    char* cell = calloc(length + 1, 1);
    memcpy(cell, rest, length);
    rest += length;
    return cell;
}

// ---- Writing ----

static void write_text(const char* text, size_t length) {
    put('"');
    for (size_t index = 0; index < length; index++) {
        unsigned char character = text[index];
        if (character < ' ' || character == '"' || character == '\\') {
            print("\\u%04x", character);
        } else {
            put(character);
        }
    }
    put('"');
}

// Writes a reference such as `{"@":3}`, and queues the node for `write_rows`.
static void write_reference(void* object, const char* class_name) {
    const struct harness_class* class = classes;
    while (strcmp(class->name, class_name) != 0) class++;
    struct node* node = node_at(object, class);
    if (!node->is_pending) {
        node->is_pending = true;
        node->next_pending = NULL;
        *pending_end = node;
        pending_end = &node->next_pending;
    }
    print("{\"@\":%d}", node->number);
}

static void write_value(struct harness_value value, struct harness_type type);

static void write_array(struct harness_value array, struct harness_type type) {
    struct harness_type element_type = element_type_of(type);
    bool has_rows = element_type.depth > 0;
    bool lacks_memory = !array.pointer || (has_rows && !array.row_sizes);
    if (array.size < 0 || (array.size > 0 && lacks_memory)) {
        fputs("\nError: the sizes that were returned do not fit the result\n", stderr);
        exit(1);
    }
    put('[');
    for (int index = 0; index < array.size; index++) {
        struct harness_value element = load((char*)array.pointer + index * size_of(element_type), element_type);
        if (has_rows) element.size = array.row_sizes[index];
        if (index > 0) put(',');
        write_value(element, element_type);
    }
    put(']');
}

static void write_value(struct harness_value value, struct harness_type type) {
    if (type.depth > 0) {
        write_array(value, type);
    } else if (type.kind == KIND_VOID || (is_pointer(type) && !value.pointer)) {
        print("null");
    } else if (type.kind == KIND_NODE) {
        write_reference(value.pointer, type.class_name);
    } else if (type.kind == KIND_STRING) {
        write_text(value.pointer, strlen(value.pointer));
    } else if (type.kind == KIND_CHARACTER) {
        char character = value.integer;
        write_text(&character, 1);
    } else if (type.kind == KIND_BOOLEAN) {
        print("%s", value.integer ? "true" : "false");
    } else if (type.kind == KIND_REAL) {
        // Seventeen digits tell any two doubles apart.
        print("%.17g", value.real);
    } else {
        print(type.kind == KIND_UNSIGNED ? "%llu" : "%lld", value.integer);
    }
}

// Writes `[number,"Class",field,…]`.
static void write_row(const struct node* node) {
    print("[%d,\"%s\"", node->number, node->class->name);
    for (int index = 0; index < node->class->field_count; index++) {
        const struct harness_field* field = &node->class->fields[index];
        struct harness_value value = load(node->object + field->offset, field->type);
        if (field->type.depth > 0) value.size = *(int*)(node->object + field->count_offset);
        put(',');
        write_value(value, field->type);
    }
    put(']');
}

// Writes the pending nodes, and all that they lead to.
static void write_rows(void) {
    put('[');
    // The queue grows during the loop, as fields refer to further nodes.
    for (struct node* node = first_pending; node; node = node->next_pending) {
        if (node != first_pending) put(',');
        write_row(node);
    }
    put(']');
    for (struct node* node = first_pending; node; node = node->next_pending) {
        node->is_pending = false;
    }
    first_pending = NULL;
    pending_end = &first_pending;
}

// ---- Calls ----

static bool has_flag(char flag) {
    return strchr(current.flags, flag) != NULL;
}

int harness_hidden_size(int row) {
    return hidden.row_sizes[row];
}

int harness_hidden(int row, int column) {
    if (row < 0 || row >= hidden.size || column < 0 || column >= hidden.row_sizes[row]) {
        fputs("\nError: the API was asked about an index that does not exist\n", stderr);
        exit(1);
    }
    int** rows = hidden.pointer;
    return rows[row][column];
}

bool harness_calls(const char* function) {
    return strcmp(current.name, function) == 0;
}

static struct harness_value read_last_result(struct harness_type type) {
    char* input = rest;
    rest = last_result;
    struct harness_value value = read_value(type);
    rest = input;
    return value;
}

struct harness_value harness_argument(struct harness_type type) {
    current.arguments_read++;
    expect(eat("\t"), "a value", rest);
    struct harness_value value = eat("$") ? read_last_result(type) : read_value(type);
    if (current.arguments_read == 1) {
        current.first_argument = value;
        current.first_type = type;
    }
    return value;
}

void harness_finish(struct harness_value result, struct harness_type type) {
    if (has_flag('r')) {
        free(last_result);
        write_value(result, type);
        last_result = take_buffer();
        fputs(last_result, results);
    }
    put('\t');
    if (has_flag('e')) write_value(current.first_argument, current.first_type);
    put('\t');
    write_rows();
    put('\n');
    fputs(buffer, results);
    buffer_length = 0;
    current.is_finished = true;
}

// Has `call` make the call whose line the input goes on with.
static void make_call(void (*call)(void)) {
    current.name = read_cell();
    eat("\t");
    current.flags = read_cell();
    current.arguments_read = 0;
    current.is_finished = false;
    call();
    if (!current.is_finished) {
        fputs("\nharness: there is no such method\n", stderr);
        _Exit(BAD_CASE);
    }
}

// A C function may return an int for a truth value.
static bool is_last_result_true(void) {
    return strcmp(last_result, "true") == 0 || strcmp(last_result, "1") == 0;
}

// The start of the line after the one that `text` is in.
static char* next_line(char* text) {
    return strchr(text, '\n') + 1;
}

static char* read_stdin(void) {
    size_t count;
    do {
        count = fread(room_for(BUFSIZ), 1, BUFSIZ, stdin);
        buffer_length += count;
    } while (count > 0);
    return take_buffer();
}

void harness_drive(const struct harness_class* all_classes, const void* api_object, void (*call)(void)) {
    classes = all_classes;
    rest = read_stdin();
    hidden = read_ints(2);
    // Line 2 describes the classes, which are compiled in.
    char* classes_line = next_line(rest);
    rest = next_line(classes_line);
    read_nodes(api_object);

    char* line = next_line(rest);
    char* previous_line = line;
    while (*line != '\0') {
        rest = line;
        make_call(call);
        if (has_flag('w') && !is_last_result_true()) break;
        char* following_line = has_flag('a') ? previous_line : next_line(rest);
        previous_line = line;
        line = following_line;
        free(current.name);
        free(current.flags);
    }
    fflush(results);
}
