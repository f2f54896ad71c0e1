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

// Whether values of a type can be read and written.
template <class T> constexpr bool is_supported = std::is_arithmetic_v<T> || std::is_same_v<T, std::string> || is_node<T>;
template <class T> constexpr bool is_supported<T*> = std::is_same_v<T, char> || is_node<std::remove_const_t<T>>;
template <class T> constexpr bool is_supported<std::vector<T>> = is_supported<T>;

// The nodes that the harness gave, by their numbers.
inline std::vector<void*> given_nodes;

// Reads values from the JSON text in `rest`. The harness has checked their form.
struct Reader {
    // A message quotes at most this many characters of the text.
    static constexpr size_t longest_quote = 20;

    std::string_view rest;

    // Moves past a character if the text goes on with it, and returns whether it does.
    bool eat(char c) {
        if (rest.empty() || rest[0] != c) return false;
        rest.remove_prefix(1);
        return true;
    }

    bool eat_word(std::string_view word) {
        if (rest.substr(0, word.size()) != word) return false;
        rest.remove_prefix(word.size());
        return true;
    }

    // Moves past the next `end`, and returns what stood before it.
    std::string_view until(char end) {
        std::string_view text = rest.substr(0, rest.find(end));
        rest.remove_prefix(text.size());
        eat(end);
        return text;
    }

    template <class T> T read() {
        if constexpr (std::is_same_v<T, bool>) {
            return read_boolean();
        } else if constexpr (std::is_same_v<T, char>) {
            return read_character();
        } else if constexpr (std::is_arithmetic_v<T>) {
            return read_number<T>();
        } else if constexpr (std::is_same_v<T, std::string>) {
            return read_string();
        } else if constexpr (std::is_same_v<T, char*>) {
            // The string is never freed, as the solution may keep the pointer.
            return (new std::string(read_string()))->data();
        } else if constexpr (IsVector<T>::value) {
            return read_vector<T>();
        } else if constexpr (std::is_pointer_v<T>) {
            return static_cast<T>(read_reference());
        } else {
            void* node = read_reference();
            if (!node) throw_expected("a node");
            return *static_cast<T*>(node);
        }
    }

private:
    [[noreturn]] void throw_expected(const std::string& what) const {
        throw BadCase{"expected " + what + " at `" + std::string(rest.substr(0, longest_quote)) + "`"};
    }

    bool read_boolean() {
        if (eat_word("true")) return true;
        if (eat_word("false")) return false;
        throw_expected("true or false");
    }

    // Like `std::from_chars`, which libc++ has for reals only from version 20.
    template <class T> std::from_chars_result parse_number(T& value) const {
        if constexpr (std::is_integral_v<T>) {
            return std::from_chars(rest.data(), rest.data() + rest.size(), value);
        } else {
            std::string word(rest.substr(0, rest.find_first_of(",]}")));
            char* end = nullptr;
            if constexpr (std::is_same_v<T, float>) {
                value = std::strtof(word.c_str(), &end);
            } else if constexpr (std::is_same_v<T, double>) {
                value = std::strtod(word.c_str(), &end);
            } else {
                value = std::strtold(word.c_str(), &end);
            }
            std::ptrdiff_t length = end - word.c_str();
            bool is_valid = length > 0 && std::isfinite(value);
            return {rest.data() + length, is_valid ? std::errc() : std::errc::invalid_argument};
        }
    }

    template <class T> T read_number() {
        const char* text_end = rest.data() + rest.size();
        T value{};
        auto [end, error] = parse_number(value);
        bool is_all_read = end == text_end || *end == ',' || *end == ']' || *end == '}';
        if (error != std::errc() || !is_all_read) {
            throw_expected(std::is_integral_v<T> ? "a " + std::to_string(8 * sizeof(T)) + "-bit integer" : "a number");
        }
        rest.remove_prefix(end - rest.data());
        return value;
    }

    // The character that a backslash and this letter stand for.
    static char unescape(char letter) {
        switch (letter) {
            case 'n': return '\n';
            case 't': return '\t';
            case 'r': return '\r';
            case 'b': return '\b';
            case 'f': return '\f';
            default: return letter;
        }
    }

    std::string read_string() {
        if (!eat('"')) throw_expected("a string");
        std::string text;
        size_t at = 0;
        while (rest[at] != '"') {
            if (rest[at] != '\\') {
                text += rest[at];
                at += 1;
            } else if (rest[at + 1] == 'u') {
                // The harness writes only `\u00XX`.
                std::string digits(rest.substr(at + 2, 4));
                text += char(std::stoi(digits, nullptr, 16));
                at += 6;
            } else {
                text += unescape(rest[at + 1]);
                at += 2;
            }
        }
        rest.remove_prefix(at + 1);
        return text;
    }

    char read_character() {
        Reader start = *this;
        std::string text = read_string();
        if (text.size() != 1) start.throw_expected("one ASCII character");
        return text[0];
    }

    template <class Vector> Vector read_vector() {
        if (!eat('[')) throw_expected("an array");
        Vector list;
        while (!eat(']')) {
            eat(',');
            list.push_back(read<typename Vector::value_type>());
        }
        return list;
    }

    // Reads `null` or a reference such as `{"@":3}`, and returns that node.
    void* read_reference() {
        if (eat_word("null")) return nullptr;
        if (!eat_word("{\"@\":")) throw_expected("a node");
        void* node = given_nodes.at(read_number<size_t>());
        eat('}');
        return node;
    }
};

// Appends values to `out` as JSON. A node is written as a reference, and its fields follow in `write_rows`.
class Writer {
public:
    std::string out;

    template <class T> void write(const T& value) {
        if constexpr (std::is_same_v<T, bool>) {
            out += value ? "true" : "false";
        } else if constexpr (std::is_same_v<T, char>) {
            write_string(std::string_view(&value, 1));
        } else if constexpr (std::is_arithmetic_v<T>) {
            write_number(value);
        } else if constexpr (std::is_convertible_v<T, std::string_view>) {
            write_string(value);
        } else if constexpr (IsVector<T>::value) {
            out += '[';
            for (size_t index = 0; index < value.size(); index++) {
                if (index > 0) out += ',';
                write<typename T::value_type>(value[index]);
            }
            out += ']';
        } else if constexpr (std::is_pointer_v<T>) {
            if (value) {
                write(*value);
            } else {
                out += "null";
            }
        } else {
            write_reference(&value, write_class_and_fields<T>);
        }
    }

    // Writes the nodes that were referred to since the last time, and all that they lead to.
    void write_rows() {
        if (pending.empty()) return;
        out += '[';
        // The list grows during the loop, as fields refer to further nodes.
        for (size_t index = 0; index < pending.size(); index++) {
            Pending row = pending[index];
            if (index > 0) out += ',';
            out += '[';
            write_number(row.number);
            row.write_rest(*this, row.node);
            out += ']';
        }
        out += ']';
        pending.clear();
        round++;
    }

private:
    // Writes what follows the number in the row of a node of one class.
    using RowWriter = void (*)(Writer&, const void*);

    struct Numbered {
        size_t number;
        // The last round in which the node was pending.
        size_t round = 0;
    };
    struct Pending {
        const void* node;
        size_t number;
        RowWriter write_rest;
    };

    std::map<const void*, Numbered> numbers;
    std::vector<Pending> pending;
    // A round ends each time that rows are written.
    size_t round = 1;

    template <class T> void write_number(T value) {
        char digits[64];
        char* end = std::to_chars(digits, std::end(digits), value).ptr;
        std::string_view number(digits, end - digits);
        out += number;
        // A whole real gets a fraction. The `n` is that of `nan` and `inf`.
        if (std::is_floating_point_v<T> && number.find_first_of(".en") == number.npos) out += ".0";
    }

    void write_string(std::string_view text) {
        const char* hex_digits = "0123456789abcdef";
        out += '"';
        for (unsigned char c : text) {
            if (c < ' ') {
                out += "\\u00";
                out += hex_digits[c / 16];
                out += hex_digits[c % 16];
            } else {
                if (c == '"' || c == '\\') out += '\\';
                out += char(c);
            }
        }
        out += '"';
    }

    // Writes a reference such as `{"@":3}`, and queues the node for `write_rows`.
    void write_reference(const void* node, RowWriter write_rest) {
        // The given nodes are entered only when the first reference is written.
        for (size_t number = numbers.size(); number < given_nodes.size(); number++) {
            numbers[given_nodes[number]] = {number};
        }
        // A node that the solution made gets the next free number.
        Numbered& entry = numbers.emplace(node, Numbered{numbers.size()}).first->second;
        if (entry.round != round) {
            entry.round = round;
            pending.push_back({node, entry.number, write_rest});
        }
        out += "{\"@\":";
        write_number(entry.number);
        out += '}';
    }

    template <class T> void write_after_comma(const T& value) {
        out += ',';
        write(value);
    }

    template <class T> static void write_class_and_fields(Writer& writer, const void* node) {
        auto write_all = [&](const char* class_name, auto... fields) {
            writer.write_after_comma(class_name);
            (writer.write_after_comma(static_cast<const T*>(node)->*fields), ...);
        };
        std::apply(write_all, description<T>);
    }
};

}  // namespace harness_driver
