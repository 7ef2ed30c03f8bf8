#pragma once

#include "core/parse/syntax.h"

#include <span>

namespace tilescope::inline parse::syntax {

/// Reads tokens in order, as types and expressions. Its methods throw `ParseError`.
class Reader {
public:
    /// The structs that it reads go into `program`.
    Reader(std::span<const Token> tokens, Program& program, const TypeNames& known = {});

    [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
    [[nodiscard]] const Token& previous() const { return m_tokens[m_at - 1]; }
    [[nodiscard]] bool atEnd() const { return m_at >= m_tokens.size(); }
    [[nodiscard]] std::size_t position() const { return m_at; }
    const Token& take();
    /// Takes the next token if it is `word`.
    bool accept(std::string_view word);
    void expect(std::string_view word);
    const Token& expectName();
    /// Fails if the next word starts something of C or C++ that the language leaves out.
    void refuseForeignWord() const;
    /// How far ahead the token after the brackets that open at `ahead` is.
    [[nodiscard]] std::size_t pastBrackets(std::size_t ahead) const;

    // In type_reader.cpp.
    [[nodiscard]] bool atType(std::size_t ahead = 0) const;
    /// Also notes any struct or enumeration that it defines.
    Type type();
    /// A name, which may be left out, with its stars and brackets.
    Declaration declarator(const Type& type, bool needsName = true);
    /// A type with no name in it, as in a cast.
    Type typeName() { return declarator(type(), false).type; }
    /// What follows a declarator: `= 1`, `(2, 2)`, `{2, 2}` or nothing.
    std::optional<Expression> initialiser();
    /// Those that `type` has read since the last call.
    [[nodiscard]] std::vector<Declaration> takeEnumerators();
    void defineType(const std::string& name, const Type& type) { m_types.back()[name] = type; }
    void defineTemplate(const std::string& name) { m_templates.insert(name); }
    [[nodiscard]] const TypeNames& typesOfBlock() const { return m_types.back(); }
    /// A type that is defined between these two is known only there.
    void openBlock() { m_types.emplace_back(); }
    void closeBlock() { m_types.pop_back(); }

    /// With commas.
    Expression expression();
    Expression assignment();
    /// What may stand before the `>` of a template.
    Expression templateArgument();

private:
    [[nodiscard]] const Type* definedType(const std::string& name) const;
    [[nodiscard]] bool atTypeName(std::size_t ahead) const;
    void attribute(const Token& word, Type& type);
    void baseType(const Token& word, Type& type);
    const Struct* structType(const Token& keyword);
    std::vector<Declaration> structMembers();
    void enumeration();

    Expression list(std::string_view closing);
    Expression conditional();
    Expression binary(int weakest);
    Expression unary();
    Expression sizeOf();
    Expression postfix();
    Expression primary();
    Expression construction();
    Expression nameOrCall();

    std::span<const Token> m_tokens;
    Program& m_program;
    Token m_end;
    std::size_t m_at = 0;
    int m_depth = 0;
    std::vector<TypeNames> m_types; ///< By block, outermost first.
    std::set<std::string> m_templates;
    std::vector<Declaration> m_enumerators;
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

/// Adds an operand, and widens the parent's span to cover it.
void addOperand(Expression& parent, Expression operand);

template <typename... Operands>
[[nodiscard]] Expression withOperands(Expression parent, Operands... operands)
{
    (addOperand(parent, std::move(operands)), ...);
    return parent;
}

} // namespace tilescope::inline parse::syntax
