#pragma once

#include "core/parse/syntax.h"

#include <map>
#include <span>

namespace tilescope::inline parse::syntax {

/// Reads tokens in order, as types and expressions. Its methods throw `ParseError`.
class Reader {
public:
    explicit Reader(std::span<const Token> tokens);

    [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
    [[nodiscard]] const Token& previous() const { return m_tokens[m_at - 1]; }
    [[nodiscard]] bool atEnd() const { return m_at >= m_tokens.size(); }
    const Token& take();
    /// Takes the next token if it is `word`.
    bool accept(std::string_view word);
    void expect(std::string_view word);
    const Token& expectName();

    [[nodiscard]] bool atType(std::size_t ahead = 0) const;
    /// Also notes any struct that it defines.
    Type type();
    /// A name with its stars, brackets and initialiser.
    Declaration declarator(const Type& type);
    void defineType(const std::string& name, const Type& type) { m_types.back()[name] = type; }
    /// A type that is defined between these two is known only there.
    void openBlock() { m_types.emplace_back(); }
    void closeBlock() { m_types.pop_back(); }

    Expression expression();

private:
    [[nodiscard]] const Type* definedType(const std::string& name) const;
    std::vector<Field> structType(const Token& keyword);
    std::vector<Field> structFields();
    Expression initialiser();
    Expression conditional();
    Expression binary(int weakest);
    Expression unary();
    Expression postfix();
    Expression primary();

    std::span<const Token> m_tokens;
    Token m_end;
    std::size_t m_at = 0;
    int m_depth = 0;
    std::vector<std::map<std::string, Type>> m_types{1}; ///< By block, outermost first.
};

/// Counts one level of recursion for as long as it lives, and refuses too many.
class Nesting {
public:
    static constexpr int kDeepest = 256;

    Nesting(int& depth, Span span);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --m_depth; }

    static void check(int depth, Span span);

private:
    int& m_depth;
};

} // namespace tilescope::inline parse::syntax
