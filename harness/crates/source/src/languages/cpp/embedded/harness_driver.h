// Makes the calls that the harness asks for, in the format that languages/README.md gives. Template
// deduction finds the types in each signature. The generated `calls.h` calls `drive`, at the end.
#pragma once
#include <cxxabi.h>
#include <unistd.h>

#include "harness_json.h"

namespace harness_driver {

// The exit codes for a case that does not fit the signature, and for a type that is not supported.
constexpr int bad_case_code = 65;
constexpr int unsupported_code = 66;

// The most arguments that a solution's constructor can be given.
constexpr size_t most_constructor_arguments = 8;

// What hidden functions and APIs answer from.
inline std::vector<std::vector<int>> hidden;

// Returns the original stdout, and puts stderr in its place.
inline FILE* take_stdout() {
    FILE* original = fdopen(dup(1), "w");
    dup2(2, 1);
    return original;
}

// Only the results are written to this. It is taken before the solution's globals are initialised,
// because their constructors may print.
static FILE* const results = take_stdout();

// Exits at once, with a last line on stderr from which the harness reads the cause.
[[noreturn]] inline void give_up(int code, const std::string& why) {
    std::fflush(stdout);
    std::fprintf(stderr, "\nharness: %s\n", why.c_str());
    std::_Exit(code);
}

// Whether a method can be called with a parameter or a result of this type.
template <class T> constexpr bool can_pass = is_supported<std::decay_t<T>> || std::is_void_v<T>;

// An unsupported type is reported at run time, so that the solution is not blamed for a compile error.
template <class T> void give_up_unless_can_pass() {
    if constexpr (!can_pass<T>) {
        const char* name = abi::__cxa_demangle(typeid(std::decay_t<T>).name(), nullptr, nullptr, nullptr);
        give_up(unsupported_code, std::string("the type `") + name + "` is not supported");
    }
}

// One line of the input, with its arguments still as JSON.
struct Call {
    std::string_view name;
    std::string_view flags;
    std::vector<std::string_view> arguments;
    Writer& writer;

    bool has_flag(char flag) const { return flags.find(flag) != flags.npos; }

    template <class T> T argument(size_t index) const {
        try {
            return Reader{arguments[index]}.read<T>();
        } catch (BadCase& bad) {
            throw BadCase{"argument " + std::to_string(index + 1) + ": " + bad.why};
        }
    }

    void require_argument_count(size_t count) const {
        if (arguments.size() != count) {
            throw BadCase{"expected " + std::to_string(count) + " arguments, got " + std::to_string(arguments.size())};
        }
    }

    // Reads the arguments, calls the function, and writes the cells of its line of results. `Index`
    // counts through the parameters.
    template <class Result, class... Params, class Function, size_t... Index>
    void make(Function function, std::index_sequence<Index...>) {
        (give_up_unless_can_pass<Params>(), ...);
        give_up_unless_can_pass<Result>();
        if constexpr (can_pass<Result> && (can_pass<Params> && ...)) {
            require_argument_count(sizeof...(Params));
            std::tuple<std::decay_t<Params>...> values{argument<std::decay_t<Params>>(Index)...};
            if constexpr (std::is_void_v<Result>) {
                function(std::forward<Params>(std::get<Index>(values))...);
                writer.out += "null";
                write_other_cells(values);
            } else {
                // The result must outlive the writing of the rows, which may refer to nodes within it.
                const auto& result = function(std::forward<Params>(std::get<Index>(values))...);
                writer.write(result);
                write_other_cells(values);
            }
        }
    }

    // Writes what follows the result: the first argument if it is asked for, and the nodes.
    template <class... Values> void write_other_cells([[maybe_unused]] const std::tuple<Values...>& values) {
        writer.out += '\t';
        if constexpr (sizeof...(Values) > 0) {
            if (has_flag('e')) writer.write(std::get<0>(values));
        }
        writer.out += '\t';
        writer.write_rows();
    }
};

// A method of the solution's class, behind a `run` that is the same for every signature. The
// constructors deduce the signature of a plain, a const and a static method.
template <class Class> struct Method {
    std::string_view name;
    std::function<void(Class*, Call&)> run;

    template <class Owner, class Result, class... Params>
    Method(const char* own_name, Result (Owner::*method)(Params...)) : name(own_name) {
        set_run<Result, Params...>(std::mem_fn(method));
    }

    template <class Owner, class Result, class... Params>
    Method(const char* own_name, Result (Owner::*method)(Params...) const) : name(own_name) {
        set_run<Result, Params...>(std::mem_fn(method));
    }

    template <class Result, class... Params>
    Method(const char* own_name, Result (*function)(Params...)) : name(own_name) {
        auto without_object = [=](Class*, Params&&... values) -> Result {
            return function(std::forward<Params>(values)...);
        };
        set_run<Result, Params...>(without_object);
    }

    // `function` takes the object, and then the arguments.
    template <class Result, class... Params, class Function> void set_run(Function function) {
        run = [=](Class* object, Call& call) {
            auto on_object = [&](Params&&... values) -> Result {
                return function(object, std::forward<Params>(values)...);
            };
            call.make<Result, Params...>(on_object, std::index_sequence_for<Params...>());
        };
    }
};

// `with_N` picks the overload of a method that has N parameters.
template <class C, class R> auto with_0(R (C::*method)()) { return method; }
template <class C, class R, class P1> auto with_1(R (C::*method)(P1)) { return method; }
template <class C, class R, class P1, class P2> auto with_2(R (C::*method)(P1, P2)) { return method; }
template <class C, class R, class P1, class P2, class P3> auto with_3(R (C::*method)(P1, P2, P3)) { return method; }
template <class C, class R, class P1, class P2, class P3, class P4> auto with_4(R (C::*method)(P1, P2, P3, P4)) {
    return method;
}

// An argument for a constructor. A constructor has no address from which to deduce its parameters,
// so this converts itself to whichever supported type the parameter has.
struct AnyArgument {
    const Call& call;
    size_t index;

    template <class T, class = std::enable_if_t<is_supported<std::remove_cv_t<T>>>> operator T&() const {
        using Value = std::remove_cv_t<T>;
        // The value is never freed, as the object may keep a reference to it.
        return *new Value(call.argument<Value>(index));
    }
};

// `AnyArgument`, once for each index of a pack.
template <size_t> using ArgumentAt = AnyArgument;

// Calls the constructor that takes as many arguments as were given. It tries as many as `Index` has,
// and then calls itself with one more.
template <class Class, size_t... Index> Class* construct(const Call& call, std::index_sequence<Index...>) {
    constexpr size_t count = sizeof...(Index);
    if constexpr (std::is_constructible_v<Class, ArgumentAt<Index>...>) {
        if (call.arguments.size() == count) return new Class(AnyArgument{call, Index}...);
    }
    if constexpr (count < most_constructor_arguments) {
        return construct<Class>(call, std::make_index_sequence<count + 1>());
    }
    throw BadCase{"no constructor takes " + std::to_string(call.arguments.size()) + " arguments of supported types"};
}

// A solution's own class of nodes may have no default constructor.
template <class T> void* blank_node() {
    if constexpr (std::is_default_constructible_v<T>) {
        return new T();
    } else if constexpr (std::is_constructible_v<T, int>) {
        return new T(0);
    } else {
        return std::memset(operator new(sizeof(T)), 0, sizeof(T));
    }
}

// Reads a cell into each field of a node.
template <class T> void fill_node(void* node, Reader& cells) {
    [[maybe_unused]] auto fill = [&](auto& field) {
        Reader cell{cells.until('\t')};
        field = cell.read<std::decay_t<decltype(field)>>();
    };
    auto fill_all = [&](const char* /* class name */, auto... fields) { (fill(static_cast<T*>(node)->*fields), ...); };
    std::apply(fill_all, description<T>);
}

// Makes the `given_nodes`. `indices` says which of `NodeClasses` each has, and `cells` holds their fields.
template <class... NodeClasses> void read_nodes(std::string_view indices, Reader cells) {
    if constexpr (sizeof...(NodeClasses) > 0) {
        using Maker = void* (*)();
        using Filler = void (*)(void*, Reader&);
        const Maker makers[] = {blank_node<NodeClasses>...};
        const Filler fillers[] = {fill_node<NodeClasses>...};
        auto class_indices = Reader{indices}.read<std::vector<int>>();
        // A field may refer to any node, so all are made before any is filled.
        for (int class_index : class_indices) {
            given_nodes.push_back(makers[class_index]());
        }
        for (size_t number = 0; number < class_indices.size(); number++) {
            fillers[class_indices[number]](given_nodes[number], cells);
        }
    }
}

inline std::string read_stdin() {
    std::string input;
    char chunk[1 << 16];
    while (size_t count = std::fread(chunk, 1, sizeof chunk, stdin)) {
        input.append(chunk, count);
    }
    return input;
}

// Splits a line into its cells. `last_result` takes the place of the argument `$`.
inline Call parse_call(std::string_view line, std::string_view last_result, Writer& writer) {
    Reader cells{line};
    std::string_view name = cells.until('\t');
    std::string_view flags = cells.until('\t');
    Call call{name, flags, {}, writer};
    while (!cells.rest.empty()) {
        call.arguments.push_back(cells.eat('$') ? last_result : cells.until('\t'));
    }
    return call;
}

template <class Class>
const Method<Class>& find_method(std::initializer_list<Method<Class>> methods, std::string_view name) {
    for (const Method<Class>& method : methods) {
        if (method.name == name) return method;
    }
    throw BadCase{"there is no such method"};
}

// Makes the call on each of the lines, and writes a line of results for it.
template <class Class> void make_calls(std::initializer_list<Method<Class>> methods, Reader lines) {
    Class* object = nullptr;
    Writer writer;
    std::string last_result;
    Reader from_previous_line;
    while (!lines.rest.empty()) {
        Reader from_this_line = lines;
        Call call = parse_call(lines.until('\n'), last_result, writer);
        if (call.name.empty()) {
            object = construct<Class>(call, std::index_sequence<>());
        } else {
            harness_driver::find_method(methods, call.name).run(object, call);
            last_result = Reader{writer.out}.until('\t');
        }
        writer.out += '\n';
        std::fwrite(writer.out.data(), 1, writer.out.size(), results);
        writer.out.clear();

        if (call.has_flag('w') && last_result != "true") break;
        if (call.has_flag('a')) lines = from_previous_line;
        from_previous_line = from_this_line;
    }
}

// Reads the input and makes its calls. `NodeClasses` are in the order of the input's classes.
template <class Class, class... NodeClasses> void drive(std::initializer_list<Method<Class>> methods) {
    try {
        std::string input = read_stdin();
        Reader lines{input};
        hidden = Reader{lines.until('\n')}.read<decltype(hidden)>();
        // Line 2 describes the classes, which are compiled in.
        lines.until('\n');
        std::string_view indices = lines.until('\n');
        Reader fields{lines.until('\n')};
        read_nodes<NodeClasses...>(indices, fields);
        // The name is qualified, so that a solution's function of the same name is never considered.
        harness_driver::make_calls(methods, lines);
        std::fflush(results);
    } catch (BadCase& bad) {
        give_up(bad_case_code, bad.why);
    }
}

}  // namespace harness_driver
