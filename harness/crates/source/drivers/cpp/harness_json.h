// Reads and writes the types that LeetCode's signatures use, with a number in the place of each node.
#pragma once
#include <bits/stdc++.h>

namespace harness_driver {

// Thrown when the case does not fit the signature.
struct BadCase {
    std::string why;
};

// For a class of nodes, the harness makes this a tuple of its name and of pointers to its fields.
template <class T> constexpr auto description = nullptr;

template <class T> struct IsVector : std::false_type {};
template <class T> struct IsVector<std::vector<T>> : std::true_type {};
template <class T> constexpr bool is_node = !std::is_null_pointer_v<decltype(description<T>)>;
template <class T> constexpr bool is_supported = std::is_arithmetic_v<T> || std::is_same_v<T, std::string> || is_node<T>;
template <class T> constexpr bool is_supported<T*> = std::is_same_v<T, char> || is_node<std::remove_const_t<T>>;
template <class T> constexpr bool is_supported<std::vector<T>> = is_supported<T>;

// The nodes that the harness gave, by their numbers.
inline std::vector<void*> given_nodes;

// Reads values from the JSON text in `rest`. The harness has checked their form.
struct Reader {
    std::string_view rest;

    bool eat(char c) { return !rest.empty() && rest[0] == c && (rest.remove_prefix(1), true); }

    // Moves past the next `end`, and returns what stood before it.
    std::string_view until(char end) {
        std::string_view text = rest.substr(0, rest.find(end));
        rest.remove_prefix(text.size()), eat(end);
        return text;
    }

    [[noreturn]] void expected(const std::string& what) const {
        throw BadCase{"expected " + what + " at `" + std::string(rest.substr(0, 20)) + "`"};
    }

    std::string string() {
        if (!eat('"')) expected("a string");
        std::string text;
        size_t at = 0;
        for (; rest[at] != '"'; at++) {
            char c = rest[at];
            if (c == '\\') {
                c = rest[++at];
                size_t known = std::string_view("ntrbf").find(c);
                if (known != std::string_view::npos) c = "\n\t\r\b\f"[known];
                else if (c == 'u') c = char(std::stoi(std::string(rest.substr(at + 1, 4)), nullptr, 16)), at += 4;
            }
            text += c;
        }
        rest.remove_prefix(at + 1);
        return text;
    }

    void* node() {
        if (rest.substr(0, 4) == "null") return rest.remove_prefix(4), nullptr;
        if (rest.substr(0, 5) != "{\"@\":") expected("a node");
        rest.remove_prefix(5);
        void* found = given_nodes.at(read<size_t>());
        return eat('}'), found;
    }

    template <class T> T read() {
        if constexpr (std::is_same_v<T, bool>) {
            bool value = rest.substr(0, 4) == "true";
            if (!value && rest.substr(0, 5) != "false") expected("true or false");
            return rest.remove_prefix(value ? 4 : 5), value;
        } else if constexpr (std::is_same_v<T, char>) {
            Reader start = *this;
            std::string text = string();
            if (text.size() != 1) start.expected("one ASCII character");
            return text[0];
        } else if constexpr (std::is_arithmetic_v<T>) {
            T value{};
            auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), value);
            bool is_whole = end == rest.data() + rest.size() || *end == ',' || *end == ']' || *end == '}';
            if (error != std::errc() || !is_whole)
                expected(std::is_integral_v<T> ? "a " + std::to_string(8 * sizeof(T)) + "-bit integer" : "a number");
            rest.remove_prefix(end - rest.data());
            return value;
        } else if constexpr (std::is_same_v<T, std::string>) {
            return string();
        } else if constexpr (std::is_same_v<T, char*>) {
            return (new std::string(string()))->data();
        } else if constexpr (IsVector<T>::value) {
            T list;
            if (!eat('[')) expected("an array");
            while (!eat(']')) eat(','), list.push_back(read<typename T::value_type>());
            return list;
        } else if constexpr (std::is_pointer_v<T>) {
            return static_cast<T>(node());
        } else {
            void* found = node();
            if (!found) expected("a node");
            return *static_cast<T*>(found);
        }
    }
};

struct Writer {
    struct Numbered {
        size_t number;
        // The last round of `rows` that it was in.
        size_t round = 0;
    };
    struct Pending {
        const void* node;
        size_t number;
        void (*write_fields)(Writer&, const void*);
    };

    std::string out;
    std::map<const void*, Numbered> numbers;
    std::vector<Pending> pending;
    size_t round = 1;

    void reference(const void* node, void (*write_fields)(Writer&, const void*)) {
        for (size_t number = numbers.size(); number < given_nodes.size(); number++) numbers[given_nodes[number]] = {number};
        Numbered& found = numbers.emplace(node, Numbered{numbers.size()}).first->second;
        if (std::exchange(found.round, round) != round) pending.push_back({node, found.number, write_fields});
        out += "{\"@\":", write(found.number), out += '}';
    }

    // Writes the nodes that were referred to since the last time, and all that they lead to.
    void rows() {
        for (size_t index = 0; index < pending.size(); index++) {
            Pending row = pending[index];
            out += index ? ",[" : "[[", write(row.number), row.write_fields(*this, row.node), out += ']';
        }
        out += pending.empty() ? "" : "]";
        pending.clear(), round++;
    }

    template <class T> void write(const T& value) {
        if constexpr (std::is_same_v<T, bool>) {
            out += value ? "true" : "false";
        } else if constexpr (std::is_same_v<T, char>) {
            write(std::string(1, value));
        } else if constexpr (std::is_arithmetic_v<T>) {
            char text[64];
            std::string_view number(text, std::to_chars(text, std::end(text), value).ptr - text);
            out += number;
            if (std::is_floating_point_v<T> && number.find_first_of(".en") == number.npos) out += ".0";
        } else if constexpr (std::is_convertible_v<T, std::string_view>) {
            out += '"';
            for (unsigned char c : std::string_view(value)) {
                if (c < 0x20) out += c < 16 ? "\\u000" : "\\u001", out += "0123456789abcdef"[c % 16];
                else out += c == '"' || c == '\\' ? "\\" : "", out += char(c);
            }
            out += '"';
        } else if constexpr (IsVector<T>::value) {
            out += '[';
            for (size_t index = 0; index < value.size(); index++) out += index ? "," : "", write<typename T::value_type>(value[index]);
            out += ']';
        } else if constexpr (std::is_pointer_v<T>) {
            if (value) write(*value);
            else out += "null";
        } else {
            reference(&value, [](Writer& writer, const void* node) {
                auto write_all = [&](const char* name, auto... fields) {
                    writer.out += ',', writer.write(name);
                    ((writer.out += ',', writer.write(static_cast<const T*>(node)->*fields)), ...);
                };
                std::apply(write_all, description<T>);
            });
        }
    }
};

}  // namespace harness_driver
