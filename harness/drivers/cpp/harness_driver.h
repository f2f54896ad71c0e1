// Calls a solution, with the argument types that deduction finds in its signature.
#pragma once
#include <cxxabi.h>
#include <unistd.h>

#include "harness_json.h"

namespace harness_driver {

using Texts = std::vector<std::string_view>;

// The original stdout, which only the result is written to. Stdout is redirected to stderr here,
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

template <class T> T argument(const Texts& texts, size_t index) {
    try {
        return Reader{texts[index]}.read<T>();
    } catch (BadCase& bad) {
        throw BadCase{"argument " + std::to_string(index + 1) + ": " + bad.why};
    }
}

template <class... T, size_t... I> std::tuple<T...> arguments(const Texts& texts, std::index_sequence<I...>) {
    return {argument<T>(texts, I)...};
}

// Reads the arguments, calls the function and writes its result. For a void function it writes the
// first argument if `echoes` is set, and null otherwise.
template <class R, class... A, class F> void apply(F function, const Texts& texts, bool echoes, std::string& out) {
    (require_support<std::decay_t<A>>(), ..., require_support<std::decay_t<R>>());
    if constexpr ((is_supported<std::decay_t<A>> && ... && (is_supported<std::decay_t<R>> || std::is_void_v<R>))) {
        if (texts.size() != sizeof...(A))
            throw BadCase{"expected " + std::to_string(sizeof...(A)) + (sizeof...(A) == 1 ? " argument" : " arguments") +
                          ", got " + std::to_string(texts.size())};
        auto values = arguments<std::decay_t<A>...>(texts, std::index_sequence_for<A...>());
        auto run = [&](auto&... value) -> R { return function(std::forward<A>(value)...); };
        if constexpr (std::is_void_v<R>) {
            std::apply(run, values);
            if constexpr (sizeof...(A) > 0)
                if (echoes) return write(out, std::get<0>(values));
            out += "null";
        } else {
            write<std::decay_t<R>>(out, std::apply(run, values));
        }
    }
}

// The three overloads of `invoke` deduce the signature of a plain, a const and a static method.
template <class C, class B, class R, class... A>
void invoke(C& object, R (B::*method)(A...), const Texts& texts, bool echoes, std::string& out) {
    harness_driver::apply<R, A...>([&](A&&... values) -> R { return (object.*method)(std::forward<A>(values)...); }, texts, echoes, out);
}

template <class C, class B, class R, class... A>
void invoke(C& object, R (B::*method)(A...) const, const Texts& texts, bool echoes, std::string& out) {
    harness_driver::apply<R, A...>([&](A&&... values) -> R { return (object.*method)(std::forward<A>(values)...); }, texts, echoes, out);
}

template <class C, class R, class... A>
void invoke(C&, R (*function)(A...), const Texts& texts, bool echoes, std::string& out) {
    harness_driver::apply<R, A...>(function, texts, echoes, out);
}

// `with_N` picks the overload of a method that has N parameters.
template <class C, class R> auto with_0(R (C::*method)()) { return method; }
template <class C, class R, class A> auto with_1(R (C::*method)(A)) { return method; }
template <class C, class R, class A, class B> auto with_2(R (C::*method)(A, B)) { return method; }
template <class C, class R, class A, class B, class D> auto with_3(R (C::*method)(A, B, D)) { return method; }
template <class C, class R, class A, class B, class D, class E> auto with_4(R (C::*method)(A, B, D, E)) { return method; }

// Passes the input's lines to `work`, and prints what it wrote to the original stdout.
template <class F> void drive(F work) {
    std::string input, out;
    char chunk[1 << 16];
    while (size_t count = std::fread(chunk, 1, sizeof chunk, stdin)) input.append(chunk, count);
    Texts lines;
    for (size_t start = 0, end; (end = input.find('\n', start)) != input.npos; start = end + 1)
        lines.emplace_back(input.data() + start, end - start);
    try {
        work(lines, out);
    } catch (BadCase& bad) {
        give_up(65, bad.why);
    }
    out += '\n';
    std::fwrite(out.data(), 1, out.size(), results);
    std::fflush(results);
}

template <class C, class M> void call(M method) {
    drive([&](const Texts& lines, std::string& out) { harness_driver::invoke(*new C(), method, lines, true, out); });
}

// An argument for a constructor. A constructor has no address from which to deduce its parameters,
// so this converts itself to whichever supported type the parameter has.
struct Any {
    const Texts& texts;
    size_t index;
    template <class T, class = std::enable_if_t<is_supported<std::remove_cv_t<T>>>> operator T&() const {
        return *new std::remove_cv_t<T>(argument<std::remove_cv_t<T>>(texts, index));
    }
};

// Calls the constructor that takes as many arguments as were given, trying 0 to 8 in turn.
template <class C, size_t... I> C* construct(const Texts& texts, std::index_sequence<I...>) {
    if constexpr (std::is_constructible_v<C, decltype((void)I, Any{texts, 0})...>)
        if (texts.size() == sizeof...(I)) return new C(Any{texts, I}...);
    if constexpr (sizeof...(I) < 8) return construct<C>(texts, std::make_index_sequence<sizeof...(I) + 1>());
    throw BadCase{"no constructor takes " + std::to_string(texts.size()) + " arguments of supported types"};
}

// Normalises a method's name, so that `getMin` matches `get_min`.
inline std::string plain(std::string_view name) {
    std::string text;
    for (unsigned char c : name)
        if (c != '_') text += char(std::tolower(c));
    return text;
}

template <class C> struct Method {
    std::string name;
    std::function<void(C&, const Texts&, std::string&)> run;
    template <class M> Method(const char* own_name, M method) : name(plain(own_name)) {
        run = [=](C& object, const Texts& texts, std::string& out) { harness_driver::invoke(object, method, texts, false, out); };
    }
};

// Constructs the class, makes each call of a design problem, and writes the results as an array.
template <class C> void design(std::initializer_list<Method<C>> methods) {
    drive([&](const Texts& lines, std::string& out) {
        if (lines.size() != 2) throw BadCase{"expected the calls and their arguments"};
        auto names = Reader{lines[0]}.read<std::vector<std::string>>();
        std::vector<Texts> arguments;
        Reader reader{lines[1]};
        reader.each([&] {
            arguments.emplace_back();
            reader.each([&] { arguments.back().push_back(reader.raw()); });
        });
        if (names.empty() || names.size() != arguments.size())
            throw BadCase{"there are " + std::to_string(names.size()) + " calls and " + std::to_string(arguments.size()) +
                          " lists of arguments"};
        size_t index = 0;
        try {
            C* object = construct<C>(arguments[0], std::index_sequence<>());
            out += "[null";
            for (index = 1; index < names.size(); index++) {
                std::string name = plain(names[index]);
                auto found = std::find_if(methods.begin(), methods.end(), [&](auto& method) { return method.name == name; });
                if (found == methods.end()) throw BadCase{"there is no such method"};
                out += ',';
                found->run(*object, arguments[index], out);
            }
        } catch (BadCase& bad) {
            throw BadCase{"call " + std::to_string(index + 1) + " (`" + names[index] + "`): " + bad.why};
        }
        out += ']';
    });
}

}  // namespace harness_driver
