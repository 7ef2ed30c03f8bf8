#include "core/parse/syntax_reader.h"

#include "core/ir/language_tables.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

namespace tilescope::inline parse::syntax {
namespace {

using Kind = Expression::Kind;

/// Words that may stand among a type's. All but a few change nothing here.
bool isQualifier(const Token& token)
{
    static constexpr std::array<std::string_view, 17> kQualifiers{
        "const",      "constexpr",    "static",       "register",   "volatile",   "extern",
        "inline",     "restrict",     "__restrict__", "__restrict", "__shared__", "__global__",
        "__device__", "__constant__", "unsigned",     "signed",     "void"};
    return token.kind == Token::Kind::Name && std::ranges::count(kQualifiers, token.text) > 0;
}

Operator operatorNamed(std::string_view symbol, Operator first, Operator last)
{
    for (int op = static_cast<int>(first); op <= static_cast<int>(last); ++op)
        if (symbolOf(static_cast<Operator>(op)) == symbol)
            return static_cast<Operator>(op);
    return Operator::None;
}

void addOperand(Expression& parent, Expression operand)
{
    parent.height = std::max(parent.height, operand.height + 1);
    parent.span = spanning(parent.span, operand.span);
    Nesting::check(parent.height, parent.span);
    parent.operands.push_back(std::move(operand));
}

template <typename... Operands>
Expression withOperands(Expression parent, Operands... operands)
{
    (addOperand(parent, std::move(operands)), ...);
    return parent;
}

Expression stepped(Expression target, const Token& sign, Span start)
{
    return withOperands({.kind = Kind::Assign,
                         .text = sign.text,
                         .op = sign.is("++") ? Operator::Add : Operator::Subtract,
                         .span = start},
                        std::move(target),
                        Expression{.kind = Kind::Number, .text = "1", .span = sign.span});
}

/// `*(A + i + 1)` is `A[0 + i + 1]`, and `*sum` is `sum[0]`.
Expression pointedAt(Expression address, Span star)
{
    const Span span = spanning(star, address.span);
    Expression* base = &address;
    while (base->kind == Kind::Operation &&
           (base->op == Operator::Add || base->op == Operator::Subtract))
        base = &base->operands[0];
    if (base->kind != Kind::Name && base->kind != Kind::Subscript)
        failAt(star, msg("Pointers cannot be moved or followed here."),
               msg("Write it as %1.", code("A[i]")));
    Expression array =
        std::exchange(*base, {.kind = Kind::Number, .text = "0", .span = base->span});
    return withOperands({.kind = Kind::Subscript, .span = span}, std::move(array),
                        std::move(address));
}

} // namespace

Nesting::Nesting(int& depth, Span span) : m_depth(depth)
{
    check(m_depth++, span);
}

void Nesting::check(int depth, Span span)
{
    if (depth > kDeepest)
        failAt(span, msg("This is nested more than %1 deep.", kDeepest),
               msg("Break it into several statements."));
}

Reader::Reader(std::span<const Token> tokens) : m_tokens(tokens)
{
    m_end.span = tokens.empty() ? Span{Span::Text::Program, 1, 1, 0} : tokens.back().span;
}

const Token& Reader::peek(std::size_t ahead) const
{
    return m_at + ahead < m_tokens.size() ? m_tokens[m_at + ahead] : m_end;
}

const Token& Reader::take()
{
    return atEnd() ? m_end : m_tokens[m_at++];
}

bool Reader::accept(std::string_view word)
{
    const bool matches = peek().is(word);
    m_at += matches ? 1 : 0;
    return matches;
}

void Reader::expect(std::string_view word)
{
    if (accept(word))
        return;
    if (word == "]" && peek().is(","))
        failAt(peek().span, msg("C gives each subscript its own brackets."),
               msg("Write it as %1.", code("A[i][j]")));
    // The mistake is where the word should have been, not on the line that comes next.
    const Span span = previous().span;
    if (peek().kind == Token::Kind::End || peek().startsLine)
        failAt(span, msg("A %1 is missing here.", code(word)),
               msg("Add it at the end of the line."));
    failAt(span, msg("A %1 is missing here.", code(word)),
           msg("Add it, or an operator, before %1.", code(peek().text)));
}

const Token& Reader::expectName()
{
    if (peek().kind != Token::Kind::Name)
        failAt(previous().span, msg("A name should follow %1.", code(previous().text)));
    return take();
}

const Type* Reader::definedType(const std::string& name) const
{
    for (const auto& types : std::views::reverse(m_types))
        if (const auto found = types.find(name); found != types.end())
            return &found->second;
    return nullptr;
}

bool Reader::atType(std::size_t ahead) const
{
    const Token& token = peek(ahead);
    const Token& next = peek(ahead + 1);
    // `half` is a type here, but a fine name for a variable in C.
    if (token.is("half") && next.kind != Token::Kind::Name && !next.is(")") && !next.is("*"))
        return false;
    return token.kind == Token::Kind::Name &&
           (isQualifier(token) || token.is("struct") || token.is("union") || token.is("enum") ||
            namedTypes().contains(token.text) || definedType(token.text));
}

std::vector<Field> Reader::structFields()
{
    const Nesting nesting(m_depth, peek().span);
    std::vector<Field> fields;
    while (atType()) {
        const Type fieldType = type();
        do {
            const Declaration field = declarator(fieldType);
            if (!field.extents.empty() || !fieldType.fields.empty() || field.initialiser)
                failAt(field.span, msg("The field %1 is not a single number.", code(field.name)),
                       msg("Give each number a field of its own."));
            if (peek().is(":"))
                failAt(field.span,
                       msg("%1 is a bit-field, and those are not supported.", code(field.name)),
                       msg("Give it a whole type, and keep its bits with a mask, as in %1.",
                           code("x & 7")));
            fields.push_back({field.name, fieldType.scalar});
        } while (accept(","));
        expect(";");
    }
    expect("}");
    return fields;
}

std::vector<Field> Reader::structType(const Token& keyword)
{
    if (keyword.is("union"))
        failAt(keyword.span,
               msg("A %1 is not supported, since its fields share their bytes.", code("union")),
               msg("Use a %1 or separate variables, if each field is read only as it was written.",
                   code("struct")));
    if (keyword.is("enum"))
        failAt(keyword.span, msg("An %1 is not part of the loop language.", code("enum")),
               msg("Write it as %1.", code("const int N = 20;")));
    const Token& tag = peek().is("{") ? keyword : expectName();
    if (accept("{"))
        defineType(tag.text, {.fields = structFields()});
    const Type* defined = definedType(tag.text);
    if (defined == nullptr || defined->fields.empty())
        failAt(tag.span, msg("The struct %1 has no fields.", code(tag.text)),
               msg("Define it first, as in %1.", code("struct P { float x, y; };")));
    return defined->fields;
}

Type Reader::type()
{
    Type result;
    bool isNamed = false;
    bool makeUnsigned = false;
    // After `float`, another type's name is a variable's; only C's own words combine.
    const auto combines = [&] {
        return isQualifier(peek()) || peek().is("int") || peek().is("long") ||
               peek().is("double") || peek().is("char") || peek().is("short");
    };
    while (atType() && (!isNamed || combines())) {
        const Token& word = take();
        if ((word.is("double") && result.scalar == ScalarType::I64) ||
            (word.is("long") && result.scalar == ScalarType::F64))
            failAt(word.span, msg("%1 is not supported.", code("long double")),
                   msg("Use %1 instead.", code("double")));
        if (word.is("struct") || word.is("union") || word.is("enum")) {
            result.fields = structType(word);
        } else if (const Type* own = definedType(word.text)) {
            result.scalar = own->scalar;
            result.fields = own->fields;
        } else if (!isQualifier(word) && !word.is("int")) {
            result.scalar = namedTypes().at(word.text);
        }
        result.isStatic = result.isStatic || word.is("static");
        result.isExtern = result.isExtern || word.is("extern");
        isNamed = isNamed || !isQualifier(word) || word.is("unsigned");
        makeUnsigned = makeUnsigned || word.is("unsigned");
        result.isConst = result.isConst || word.text.starts_with("const");
        if (word.is("register") || word.is("__shared__"))
            result.space = word.is("register") ? Space::Register : Space::Shared;
    }
    if (makeUnsigned && result.scalar < ScalarType::F16 && !isUnsigned(result.scalar))
        result.scalar = static_cast<ScalarType>(static_cast<int>(result.scalar) + 1);
    return result;
}

Declaration Reader::declarator(const Type& type)
{
    Declaration result{.type = type};
    const bool isBracketed = accept("(");
    while (peek().is("*") || isQualifier(peek()))
        if (take().is("*"))
            result.extents.emplace_back();
    result.name = expectName().text;
    result.span = previous().span;
    if (isBracketed)
        expect(")");
    while (accept("[")) {
        while (isQualifier(peek()))
            take();
        result.extents.push_back(peek().is("]") ? std::nullopt : std::optional(expression()));
        expect("]");
    }
    if (accept("="))
        result.initialiser = initialiser();
    return result;
}

Expression Reader::initialiser()
{
    if (!accept("{"))
        return expression();
    const Nesting nesting(m_depth, previous().span);
    Expression list{.kind = Kind::List, .span = previous().span};
    while (!peek().is("}")) {
        addOperand(list, initialiser());
        if (!accept(","))
            break;
    }
    expect("}");
    return list;
}

Expression Reader::expression()
{
    const Nesting nesting(m_depth, peek().span);
    Expression left = conditional();
    const std::string_view symbol = peek().text;
    if (peek().kind != Token::Kind::Symbol || !symbol.ends_with('='))
        return left;
    take();
    const Operator op =
        operatorNamed(symbol.substr(0, symbol.size() - 1), Operator::Add, Operator::BitXor);
    const Span start = left.span;
    return withOperands({.kind = Kind::Assign, .op = op, .span = start}, std::move(left),
                        expression());
}

Expression Reader::conditional()
{
    Expression test = binary(1);
    if (!accept("?"))
        return test;
    const Nesting nesting(m_depth, test.span);
    Expression then = expression();
    expect(":");
    const Span start = test.span;
    return withOperands({.kind = Kind::Select, .span = start}, std::move(test), std::move(then),
                        conditional());
}

Expression Reader::binary(int weakest)
{
    Expression left = unary();
    while (peek().kind == Token::Kind::Symbol) {
        const Operator op = operatorNamed(peek().text, Operator::Add, Operator::Or);
        if (precedenceOf(op) < weakest)
            break;
        take();
        const Span start = left.span;
        left = withOperands({.kind = Kind::Operation, .op = op, .span = start}, std::move(left),
                            binary(precedenceOf(op) + 1));
    }
    return left;
}

Expression Reader::unary()
{
    const Token& first = peek();
    const Operator op = operatorNamed(first.text, Operator::Negate, Operator::BitNot);
    const bool isCast = first.is("(") && atType(1);
    const bool isStep = first.is("++") || first.is("--");
    if (first.is("*")) {
        const Nesting nesting(m_depth, take().span);
        return pointedAt(unary(), first.span);
    }
    if (first.kind != Token::Kind::Symbol ||
        (op == Operator::None && !isCast && !isStep && !first.is("+") && !first.is("&")))
        return postfix();
    const Nesting nesting(m_depth, take().span);
    if (isCast) {
        const ScalarType target = type().scalar;
        if (peek().is("*"))
            failAt(first.span, msg("Nothing can be cast to a pointer here."),
                   msg("Declare the array as %1, which needs no allocation.", code("float A[N]")));
        expect(")");
        return withOperands({.kind = Kind::Cast, .type = target, .span = first.span}, unary());
    }
    if (isStep)
        return stepped(unary(), first, first.span);
    if (first.is("+"))
        return unary();
    return withOperands(
        {.kind = first.is("&") ? Kind::Address : Kind::Operation, .op = op, .span = first.span},
        unary());
}

Expression Reader::postfix()
{
    Expression result = primary();
    while (true) {
        const Span start = result.span;
        if (accept("[")) {
            result = withOperands({.kind = Kind::Subscript, .span = start}, std::move(result),
                                  expression());
            expect("]");
        } else if (accept(".")) {
            result = withOperands({.kind = Kind::Member, .text = expectName().text, .span = start},
                                  std::move(result));
        } else if (accept("++") || accept("--")) {
            result = stepped(std::move(result), previous(), start);
        } else {
            return result;
        }
        result.span = spanning(start, previous().span);
    }
}

Expression Reader::primary()
{
    if (accept("(")) {
        const Span start = previous().span;
        Expression inner = expression();
        expect(")");
        inner.span = spanning(start, previous().span);
        return inner;
    }
    if (peek().kind == Token::Kind::End)
        failAt(peek().span, msg("The program ends in the middle of a statement."),
               msg("Finish the statement."));
    if (peek().kind == Token::Kind::Symbol || peek().kind == Token::Kind::Pragma)
        failAt(peek().span, msg("A name or a number should stand where %1 is.", code(peek().text)));
    const bool isInStd = peek().is("std") && peek(1).is("::") && peek(2).kind == Token::Kind::Name;
    m_at += isInStd ? 2 : 0;
    const Token& token = take();
    Expression result{.kind = token.kind == Token::Kind::Number ? Kind::Number : Kind::Name,
                      .text = token.text,
                      .span = token.span};
    if (token.kind == Token::Kind::String)
        result.kind = Kind::String;
    if (token.kind == Token::Kind::Name && accept("(")) {
        result.kind = Kind::Call;
        result.text.insert(0, isInStd ? "std::" : "");
        for (bool more = !peek().is(")"); more; more = accept(","))
            addOperand(result, expression());
        // min(a, b, c, ...) becomes a chain of pairs.
        Nesting::check(static_cast<int>(result.operands.size()), token.span);
        expect(")");
        result.span = spanning(token.span, previous().span);
    }
    return result;
}

} // namespace tilescope::inline parse::syntax
