// Reads and writes the types that LeetCode's signatures use.
#pragma once
#include <bits/stdc++.h>

struct ListNode;
struct TreeNode;

namespace harness_driver {

// Thrown when the case does not fit the signature.
struct BadCase {
    std::string why;
};

template <class T> struct IsVector : std::false_type {};
template <class T> struct IsVector<std::vector<T>> : std::true_type {};
template <class T> constexpr bool is_list = std::is_same_v<T, ListNode*>;
template <class T> constexpr bool is_tree = std::is_same_v<T, TreeNode*>;
template <class T> constexpr bool is_supported =
    std::is_arithmetic_v<T> || std::is_same_v<T, std::string> || is_list<T> || is_tree<T>;
template <class T> constexpr bool is_supported<std::vector<T>> = is_supported<T>;

// Reads values from the JSON text in `rest`.
struct Reader {
    std::string_view rest;

    bool eat(std::string_view text) {
        if (rest.substr(0, text.size()) != text) return false;
        rest.remove_prefix(text.size());
        return true;
    }

    [[noreturn]] void expected(const std::string& what) const {
        throw BadCase{"expected " + what + " at `" + std::string(rest.substr(0, 20)) + "`"};
    }

    // Reads an array, calling `element` to read each of its elements.
    template <class F> void each(F element) {
        if (!eat("[")) expected("an array");
        while (!eat("]")) eat(","), element();
    }

    std::string string() {
        if (!eat("\"")) expected("a string");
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

    // Moves past the next value, whatever its type, and returns its text.
    std::string_view raw() {
        std::string_view start = rest;
        for (int depth = 0; !rest.empty() && (depth > 0 || (rest[0] != ',' && rest[0] != ']'));) {
            depth += (rest[0] == '[' || rest[0] == '{') - (rest[0] == ']' || rest[0] == '}');
            if (rest[0] == '"') string();
            else rest.remove_prefix(1);
        }
        return start.substr(0, start.size() - rest.size());
    }

    template <class T> T read() {
        if constexpr (std::is_same_v<T, bool>) {
            if (eat("true")) return true;
            if (!eat("false")) expected("true or false");
            return false;
        } else if constexpr (std::is_same_v<T, char>) {
            Reader start = *this;
            std::string text = rest[0] == '"' ? string() : "";
            if (text.size() != 1) start.expected("one ASCII character");
            return text[0];
        } else if constexpr (std::is_arithmetic_v<T>) {
            T value{};
            auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), value);
            bool is_whole = end == rest.data() + rest.size() || *end == ',' || *end == ']';
            if (error != std::errc() || !is_whole)
                expected(std::is_integral_v<T> ? "a " + std::to_string(8 * sizeof(T)) + "-bit integer" : "a number");
            rest.remove_prefix(end - rest.data());
            return value;
        } else if constexpr (std::is_same_v<T, std::string>) {
            return string();
        } else if constexpr (IsVector<T>::value) {
            T list;
            each([&] { list.push_back(read<typename T::value_type>()); });
            return list;
        } else if constexpr (is_list<T>) {
            T head = nullptr, *end = &head;
            each([&] { *end = new std::remove_pointer_t<T>(read<int>()), end = &(*end)->next; });
            return head;
        } else {
            T root = nullptr;
            std::vector<T*> places{&root};
            size_t next = 0;
            each([&] {
                if (eat("null")) return void(next++);
                if (next >= places.size()) throw BadCase{"the tree has a value with no parent"};
                T node = *places[next++] = new std::remove_pointer_t<T>(read<int>());
                places.push_back(&node->left), places.push_back(&node->right);
            });
            return root;
        }
    }
};

[[noreturn]] inline void found_cycle() {
    std::fputs("\nError: the result has a cycle\n", stderr);
    std::exit(1);
}

template <class T> void write(std::string& out, const T& value) {
    constexpr size_t most_nodes = 10'000'000;
    if constexpr (std::is_same_v<T, bool>) {
        out += value ? "true" : "false";
    } else if constexpr (std::is_same_v<T, char>) {
        write(out, std::string(1, value));
    } else if constexpr (std::is_arithmetic_v<T>) {
        char text[64];
        std::string_view number(text, std::to_chars(text, std::end(text), value).ptr - text);
        out += number;
        if (std::is_floating_point_v<T> && number.find_first_of(".en") == number.npos) out += ".0";
    } else if constexpr (std::is_same_v<T, std::string>) {
        out += '"';
        for (unsigned char c : value) {
            if (c < 0x20) out += c < 16 ? "\\u000" : "\\u001", out += "0123456789abcdef"[c % 16];
            else out += c == '"' || c == '\\' ? "\\" : "", out += char(c);
        }
        out += '"';
    } else {
        out += '[';
        size_t count = 0;
        auto separate = [&] { out += count++ ? "," : ""; };
        if constexpr (IsVector<T>::value) {
            for (const auto& element : value) separate(), write<typename T::value_type>(out, element);
        } else if constexpr (is_list<T>) {
            for (T node = value; node; node = node->next) {
                if (count > most_nodes) found_cycle();
                separate(), write(out, node->val);
            }
        } else {
            std::vector<T> nodes{value};
            for (size_t next = 0; next < nodes.size(); next++) {
                if (nodes.size() > most_nodes) found_cycle();
                if (T node = nodes[next]) nodes.push_back(node->left), nodes.push_back(node->right);
            }
            while (!nodes.empty() && !nodes.back()) nodes.pop_back();
            for (T node : nodes) separate(), node ? write(out, node->val) : void(out += "null");
        }
        out += ']';
    }
}

}  // namespace harness_driver
