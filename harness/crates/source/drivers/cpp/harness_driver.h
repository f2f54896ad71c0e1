// Makes the calls that the harness asks for, in the format that drivers/README.md gives. Deduction
// finds the types in each signature.
#pragma once
#include <cxxabi.h>
#include <unistd.h>

#include "harness_json.h"

namespace harness_driver {

// What a hidden function or an API's object knows.
inline std::vector<std::vector<int>> hidden;

// The original stdout, which only the results are written to. Stdout is redirected to stderr here,
// before the solution's globals are initialised, because their constructors may print.
static FILE* const results = [] {
    FILE* original = fdopen(dup(1), "w");
    dup2(2, 1);
    return original;
}();

// Exits at once, with a last line on stderr from which the harness reads the cause.
[[noreturn]] inline void give_up(int code, const std::string& why) {
    std::fflush(stdout);
    std::fprintf(stderr, "\nharness: %s\n", why.c_str());
    std::_Exit(code);
}

template <class T> void require_support() {
    if constexpr (!is_supported<T> && !std::is_void_v<T>) {
        const char* name = abi::__cxa_demangle(typeid(T).name(), nullptr, nullptr, nullptr);
        give_up(66, std::string("the type `") + name + "` is not supported");
    }
}

struct Call {
    std::string_view flags;
    std::vector<std::string_view> arguments;
    Writer& writer;

    bool has(char flag) const { return flags.find(flag) != flags.npos; }

    template <class T> T argument(size_t index) const {
        try {
            return Reader{arguments[index]}.read<T>();
        } catch (BadCase& bad) {
            throw BadCase{"argument " + std::to_string(index + 1) + ": " + bad.why};
        }
    }

    // Reads the arguments, calls the function, and writes what the flags ask for.
    template <class R, class... A, class F, size_t... I> void make(F function, std::index_sequence<I...>) {
        (require_support<std::decay_t<A>>(), ..., require_support<std::decay_t<R>>());
        if constexpr ((is_supported<std::decay_t<A>> && ... && (is_supported<std::decay_t<R>> || std::is_void_v<R>))) {
            if (arguments.size() != sizeof...(A))
                throw BadCase{"expected " + std::to_string(sizeof...(A)) + " arguments, got " + std::to_string(arguments.size())};
            std::tuple<std::decay_t<A>...> values{argument<std::decay_t<A>>(I)...};
            auto finish = [&] {
                writer.out += '\t';
                if constexpr (sizeof...(A) > 0)
                    if (has('e')) writer.write(std::get<0>(values));
                writer.out += '\t', writer.rows();
            };
            if constexpr (std::is_void_v<R>) {
                function(std::forward<A>(std::get<I>(values))...);
                writer.out += "null", finish();
            } else {
                const auto& result = function(std::forward<A>(std::get<I>(values))...);
                writer.write(result), finish();
            }
        }
    }
};

// The constructors deduce the signature of a plain, a const and a static method.
template <class C> struct Method {
    std::string_view name;
    std::function<void(C*, Call&)> run;

    template <class R, class... A, class F> void set(F function) {
        run = [=](C* object, Call& call) {
            call.make<R, A...>([&](A&&... values) -> R { return function(object, std::forward<A>(values)...); }, std::index_sequence_for<A...>());
        };
    }
    template <class B, class R, class... A> Method(const char* own_name, R (B::*method)(A...)) : name(own_name) {
        set<R, A...>(std::mem_fn(method));
    }
    template <class B, class R, class... A> Method(const char* own_name, R (B::*method)(A...) const) : name(own_name) {
        set<R, A...>(std::mem_fn(method));
    }
    template <class R, class... A> Method(const char* own_name, R (*function)(A...)) : name(own_name) {
        set<R, A...>([=](C*, A&&... values) -> R { return function(std::forward<A>(values)...); });
    }
};

// `with_N` picks the overload of a method that has N parameters.
template <class C, class R> auto with_0(R (C::*method)()) { return method; }
template <class C, class R, class A> auto with_1(R (C::*method)(A)) { return method; }
template <class C, class R, class A, class B> auto with_2(R (C::*method)(A, B)) { return method; }
template <class C, class R, class A, class B, class D> auto with_3(R (C::*method)(A, B, D)) { return method; }
template <class C, class R, class A, class B, class D, class E> auto with_4(R (C::*method)(A, B, D, E)) { return method; }

// An argument for a constructor. A constructor has no address from which to deduce its parameters,
// so this converts itself to whichever supported type the parameter has.
struct Any {
    const Call& call;
    size_t index;
    template <class T, class = std::enable_if_t<is_supported<std::remove_cv_t<T>>>> operator T&() const {
        return *new std::remove_cv_t<T>(call.argument<std::remove_cv_t<T>>(index));
    }
};

// Calls the constructor that takes as many arguments as were given, trying 0 to 8 in turn.
template <class C, size_t... I> C* construct(const Call& call, std::index_sequence<I...>) {
    if constexpr (std::is_constructible_v<C, decltype((void)I, Any{call, 0})...>)
        if (call.arguments.size() == sizeof...(I)) return new C(Any{call, I}...);
    if constexpr (sizeof...(I) < 8) return construct<C>(call, std::make_index_sequence<sizeof...(I) + 1>());
    throw BadCase{"no constructor takes " + std::to_string(call.arguments.size()) + " arguments of supported types"};
}

// A solution's own class of nodes may have no default constructor.
template <class T> void* blank_node() {
    if constexpr (std::is_default_constructible_v<T>) return new T();
    else if constexpr (std::is_constructible_v<T, int>) return new T(0);
    else return std::memset(operator new(sizeof(T)), 0, sizeof(T));
}

template <class T> void fill_node(void* node, Reader& cells) {
    [[maybe_unused]] auto fill = [&](auto& field) { field = Reader{cells.until('\t')}.read<std::decay_t<decltype(field)>>(); };
    std::apply([&](const char*, auto... fields) { (fill(static_cast<T*>(node)->*fields), ...); }, description<T>);
}

template <class... Nodes> void read_nodes(std::string_view indices, Reader cells) {
    if constexpr (sizeof...(Nodes) > 0) {
        void* (*const makers[])() = {blank_node<Nodes>...};
        void (*const fillers[])(void*, Reader&) = {fill_node<Nodes>...};
        auto kinds = Reader{indices}.read<std::vector<int>>();
        for (int kind : kinds) given_nodes.push_back(makers[kind]());
        for (size_t number = 0; number < kinds.size(); number++) fillers[kinds[number]](given_nodes[number], cells);
    }
}

template <class C, class... Nodes> void drive(std::initializer_list<Method<C>> methods) try {
    std::string input, last_result;
    char chunk[1 << 16];
    while (size_t count = std::fread(chunk, 1, sizeof chunk, stdin)) input.append(chunk, count);
    Reader lines{input}, previous;
    hidden = Reader{lines.until('\n')}.read<decltype(hidden)>();
    lines.until('\n');
    std::string_view indices = lines.until('\n');
    read_nodes<Nodes...>(indices, Reader{lines.until('\n')});
    C* object = nullptr;
    Writer writer;
    while (!lines.rest.empty()) {
        Reader start = lines, cells{lines.until('\n')};
        std::string_view name = cells.until('\t');
        Call call{cells.until('\t'), {}, writer};
        while (!cells.rest.empty()) call.arguments.push_back(cells.eat('$') ? last_result : cells.until('\t'));
        if (name.empty()) {
            object = construct<C>(call, std::index_sequence<>());
        } else {
            const Method<C>* method = methods.begin();
            while (method != methods.end() && method->name != name) method++;
            if (method == methods.end()) throw BadCase{"there is no such method"};
            method->run(object, call);
            last_result = Reader{writer.out}.until('\t');
        }
        writer.out += '\n';
        std::fwrite(writer.out.data(), 1, writer.out.size(), results);
        writer.out.clear();
        if (call.has('w') && last_result != "true") break;
        if (call.has('a')) lines = previous;
        previous = start;
    }
    std::fflush(results);
} catch (BadCase& bad) {
    give_up(65, bad.why);
}

}  // namespace harness_driver
