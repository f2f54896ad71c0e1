// Makes the calls that the harness asks for, in the format that drivers/README.md gives.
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

struct node {
    char* object;
    const struct harness_class* class;
    int number;
    // The next of those that were referred to since the last rows were written.
    struct node* next;
    bool is_pending;
};

static const struct harness_class* classes;
static struct harness_value hidden;
// The nodes that the harness gave, by their numbers, and a search tree of all by their addresses.
static struct node** given;
static void* tree;
static int node_count;
static struct node *pending, **pending_end = &pending;

// The unread input, and the current call.
static char *rest, *name, *flags, *last_result;
static int argument_count;
static bool is_finished;
static struct harness_value first_argument;
static struct harness_type first_type;
static FILE* results;
// What is being written or read. It is ended by NUL.
static char* buffer;
static size_t buffered, buffer_size;

// Stdout is redirected to stderr before a solution's own constructors can print.
__attribute__((constructor(101))) static void keep_results_apart(void) {
    results = fdopen(dup(1), "w");
    dup2(2, 1);
}

static void expect(bool holds, const char* what, const char* at) {
    if (holds) return;
    int length = strcspn(at, "\t\n");
    fflush(stdout);
    fprintf(stderr, "\nharness: argument %d: expected %s at `%.*s`\n", argument_count, what, length < 20 ? length : 20, at);
    _Exit(65);
}

static bool eat(const char* text) {
    size_t length = strlen(text);
    return strncmp(rest, text, length) == 0 && (rest += length);
}

static int by_address(const void* a, const void* b) {
    uintptr_t first = (uintptr_t)((const struct node*)a)->object, second = (uintptr_t)((const struct node*)b)->object;
    return (first > second) - (first < second);
}

static struct node* node_at(void* object, const struct harness_class* class) {
    struct node* fresh = malloc(sizeof *fresh);
    *fresh = (struct node){.object = object, .number = node_count};
    struct node* node = *(struct node**)tsearch(fresh, &tree, by_address);
    if (node == fresh) node_count++;
    else free(fresh);
    // An address that was freed may now hold a node of another class.
    node->class = class;
    return node;
}

// Puts a value where C keeps one of its type. The integers are little-endian.
static void store(void* place, struct harness_value value, struct harness_type type) {
    if (type.depth > 0 || strchr("sn", type.kind)) *(void**)place = value.pointer;
    else if (type.kind != 'r') memcpy(place, &value.integer, type.size);
    else if (type.size == sizeof(float)) *(float*)place = value.real;
    else *(double*)place = value.real;
}

static struct harness_value load(const void* place, struct harness_type type) {
    struct harness_value value = {0};
    if (type.depth > 0 || strchr("sn", type.kind)) value.pointer = *(void* const*)place;
    else if (type.kind == 'r') value.real = type.size == sizeof(float) ? *(const float*)place : *(const double*)place;
    else if (type.kind == 'i' && type.size < sizeof value.integer) value.integer = type.size == 2 ? *(const short*)place : *(const int*)place;
    else memcpy(&value.integer, place, type.size);
    return value;
}

static char* read_string(void) {
    expect(eat("\""), "a string", rest);
    size_t length = 0;
    while (rest[length] != '"') length += rest[length] == '\\' ? 2 : 1;
    char *text = calloc(length + 1, 1), *end = text;
    for (const char* escapes = "ntrbf"; !eat("\""); end++) {
        if (eat("\\u")) *end = strtol((char[]){rest[2], rest[3], 0}, NULL, 16), rest += 4;
        else if (eat("\\") && strchr(escapes, *rest)) *end = "\n\t\r\b\f"[strchr(escapes, *rest++) - escapes];
        else *end = *rest++;
    }
    return text;
}

static struct harness_value read_value(struct harness_type type) {
    struct harness_value value = {0};
    const char* start = rest;
    if (type.depth > 0) {
        expect(eat("["), "an array", start);
        size_t size = --type.depth > 0 ? sizeof(void*) : type.size;
        for (int room = 0; eat(",") || !eat("]"); value.size++) {
            if (value.size == room) {
                value.pointer = realloc(value.pointer, (room = 2 * room + 4) * size);
                if (type.depth > 0) value.row_sizes = realloc(value.row_sizes, room * sizeof(int));
            }
            struct harness_value element = read_value(type);
            store((char*)value.pointer + value.size * size, element, type);
            if (type.depth > 0) value.row_sizes[value.size] = element.size;
        }
        // With its exact size, --debug finds a step past its end.
        value.pointer = realloc(value.pointer, value.size ? value.size * size : 1);
    } else if (type.kind == 'n') {
        if (eat("null")) return value;
        expect(eat("{\"@\":"), "a node", start);
        value.pointer = given[strtol(rest, &rest, 10)]->object;
        eat("}");
    } else if (type.kind == 's') {
        value.pointer = read_string();
    } else if (type.kind == 'c') {
        char* text = read_string();
        expect(strlen(text) == 1, "one ASCII character", start);
        value.integer = text[0];
        free(text);
    } else if (type.kind == 'b') {
        value.integer = eat("true");
        expect(value.integer || eat("false"), "true or false", start);
    } else if (type.kind == 'r') {
        value.real = strtod(rest, &rest);
    } else {
        errno = 0;
        value.integer = type.kind == 'u' ? (long long)strtoull(rest, &rest, 10) : strtoll(rest, &rest, 10);
        bool fits = errno == 0 && rest != start && load(&value.integer, type).integer == value.integer;
        expect(fits, type.size == 4 ? "a 32-bit integer" : "an integer of the parameter's size", start);
    }
    return value;
}

static char* room_for(size_t count) {
    if (buffered + count >= buffer_size) buffer = realloc(buffer, buffer_size = 2 * (buffered + count) + 1);
    return buffer + buffered;
}

static void put(char character) { *room_for(1) = character, buffer[++buffered] = '\0'; }

// For a number, a word or a class's name.
static void print(const char* format, ...) {
    enum { LONGEST = 256 };
    va_list values;
    va_start(values, format);
    char* start = room_for(LONGEST);
    vsnprintf(start, LONGEST, format, values);
    buffered += strlen(start);
    va_end(values);
}

// The caller frees it, and the next starts empty.
static char* take_buffer(void) {
    char* taken = buffer;
    taken[buffered] = '\0';
    buffer = NULL, buffered = buffer_size = 0;
    return taken;
}

static void write_text(const char* text, size_t length) {
    put('"');
    for (const char* c = text; c < text + length; c++) {
        if ((unsigned char)*c < ' ' || *c == '"' || *c == '\\') print("\\u%04x", *c);
        else put(*c);
    }
    put('"');
}

static void write_value(struct harness_value value, struct harness_type type) {
    if (type.depth > 0) {
        if (value.size < 0 || (value.size > 0 && (!value.pointer || (type.depth > 1 && !value.row_sizes)))) {
            fputs("\nError: the sizes that were returned do not fit the result\n", stderr);
            exit(1);
        }
        size_t size = --type.depth > 0 ? sizeof(void*) : type.size;
        put('[');
        for (int index = 0; index < value.size; index++) {
            struct harness_value element = load((char*)value.pointer + index * size, type);
            if (type.depth > 0) element.size = value.row_sizes[index];
            if (index > 0) put(',');
            write_value(element, type);
        }
        put(']');
    } else if (type.kind == 'v' || (strchr("sn", type.kind) && !value.pointer)) {
        print("null");
    } else if (type.kind == 'n') {
        const struct harness_class* class = classes;
        while (strcmp(class->name, type.class_name) != 0) class++;
        struct node* node = node_at(value.pointer, class);
        if (!node->is_pending) node->is_pending = true, node->next = NULL, *pending_end = node, pending_end = &node->next;
        print("{\"@\":%d}", node->number);
    } else if (type.kind == 's') {
        write_text(value.pointer, strlen(value.pointer));
    } else if (type.kind == 'c') {
        write_text(&(char){value.integer}, 1);
    } else if (type.kind == 'b') {
        print("%s", value.integer ? "true" : "false");
    } else if (type.kind == 'r') {
        print("%.17g", value.real);
    } else {
        print(type.kind == 'u' ? "%llu" : "%lld", value.integer);
    }
}

// Writes the pending nodes, and all that they lead to.
static void write_rows(void) {
    put('[');
    for (struct node* node = pending; node; node = node->next) {
        print("%s[%d,\"%s\"", node == pending ? "" : ",", node->number, node->class->name);
        for (const struct harness_field* field = node->class->fields; field < node->class->fields + node->class->count; field++) {
            struct harness_value value = load(node->object + field->offset, field->type);
            if (field->type.depth > 0) value.size = *(int*)(node->object + field->count_offset);
            put(','), write_value(value, field->type);
        }
        put(']');
    }
    put(']');
    for (; pending; pending = pending->next) pending->is_pending = false;
    pending_end = &pending;
}

static void read_nodes(const void* api_object) {
    struct harness_value kinds = read_value((struct harness_type){'i', sizeof(int), 1, ""});
    given = calloc(kinds.size + 1, sizeof *given);
    for (int number = 0; number < kinds.size; number++) {
        const struct harness_class* class = &classes[((int*)kinds.pointer)[number]];
        given[number] = node_at(calloc(1, class->size), class);
        if (class->count == 0 && api_object) memcpy(given[number]->object, api_object, class->size);
    }
    eat("\n");
    for (struct node** node = given; *node; node++) {
        for (const struct harness_field* field = (*node)->class->fields; field < (*node)->class->fields + (*node)->class->count; field++) {
            struct harness_value value = read_value(field->type);
            store((*node)->object + field->offset, value, field->type);
            if (field->type.depth > 0) *(int*)((*node)->object + field->count_offset) = value.size;
            eat("\t");
        }
    }
}

int harness_hidden_size(int row) { return hidden.row_sizes[row]; }

int harness_hidden(int row, int column) {
    if (row >= 0 && row < hidden.size && column >= 0 && column < hidden.row_sizes[row]) return ((int**)hidden.pointer)[row][column];
    fputs("\nError: the API was asked about an index that does not exist\n", stderr);
    exit(1);
}

bool harness_calls(const char* function) { return strcmp(name, function) == 0; }

struct harness_value harness_argument(struct harness_type type) {
    argument_count++;
    expect(eat("\t"), "a value", rest);
    char* after = eat("$") ? rest : NULL;
    if (after) rest = last_result;
    struct harness_value value = read_value(type);
    if (after) rest = after;
    if (argument_count == 1) first_argument = value, first_type = type;
    return value;
}

void harness_finish(struct harness_value result, struct harness_type type) {
    if (strchr(flags, 'r')) {
        free(last_result);
        write_value(result, type);
        fputs(last_result = take_buffer(), results);
    }
    put('\t');
    if (strchr(flags, 'e')) write_value(first_argument, first_type);
    put('\t'), write_rows(), put('\n');
    fputs(buffer, results), buffered = 0;
    is_finished = true;
}

static char* next_cell(void) {
    size_t length = strcspn(rest, "\t\n");
    return rest += length, memcpy(calloc(length + 1, 1), rest - length, length);
}

void harness_drive(const struct harness_class* all_classes, const void* api_object, void (*call)(void)) {
    classes = all_classes;
    for (size_t count; (count = fread(room_for(BUFSIZ), 1, BUFSIZ, stdin)) > 0;) buffered += count;
    rest = take_buffer();
    hidden = read_value((struct harness_type){'i', sizeof(int), 2, ""});
    rest = strchr(rest + 1, '\n') + 1;
    read_nodes(api_object);
    for (char *previous = rest, *start; (start = rest = strchr(rest, '\n'))[1]; previous = start) {
        eat("\n"), name = next_cell(), eat("\t"), flags = next_cell();
        argument_count = 0, is_finished = false;
        call();
        if (!is_finished) {
            fputs("\nharness: there is no such method\n", stderr);
            _Exit(65);
        }
        if (strchr(flags, 'w') && strcmp(last_result, "true") != 0 && strcmp(last_result, "1") != 0) break;
        if (strchr(flags, 'a')) rest = previous;
        free(name), free(flags);
    }
    fflush(results);
}
