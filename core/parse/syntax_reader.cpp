#include "core/parse/syntax_reader.h"

#include "core/ir/language_tables.h"

#include <algorithm>
#include <utility>

namespace tilescope::inline parse::syntax {
namespace {

using Kind = Expression::Kind;

Operator operatorNamed(std::string_view symbol, Operator first, Operator last)
{
    for (int op = static_cast<int>(first); op <= static_cast<int>(last); ++op)
        if (symbolOf(static_cast<Operator>(op)) == symbol)
            return static_cast<Operator>(op);
    return Operator::None;
}

Expression stepped(Expression target, const Token& sign, Span start, bool isPostfix)
{
    return withOperands({.kind = Kind::Assign,
                         .op = sign.is("++") ? Operator::Add : Operator::Subtract,
                         .isPostfix = isPostfix,
                         .span = start},
                        std::move(target),
                        Expression{.kind = Kind::Number, .text = "1", .span = sign.span});
}

Expression withType(Kind kind, Type type, Span span)
{
    return {.kind = kind, .type = std::make_shared<const Type>(std::move(type)), .span = span};
}

} // namespace

void addOperand(Expression& parent, Expression operand)
{
    parent.height = std::max(parent.height, operand.height + 1);
    parent.span = spanning(parent.span, operand.span);
    Nesting::check(parent.height, parent.span);
    parent.operands.push_back(std::move(operand));
}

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

Reader::Reader(std::span<const Token> tokens, Program& program, const TypeNames& known)
    : m_tokens(tokens), m_program(program), m_types{known, {}}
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

void Reader::refuseForeignWord() const
{
    // C allows these words as names, so what follows one tells whether it is meant as in C++.
    static const std::map<std::string_view, std::string_view> signs{
        {"class", "{"},   {"namespace", "{"}, {"new", ""},      {"delete", ""},
        {"this", "->"},   {"try", "{"},       {"throw", ""},    {"public", ":"},
        {"private", ":"}, {"decltype", "("},  {"operator", "("}};
    const Token& word = peek();
    if (word.is("asm") || word.is("__asm__") || word.is("__asm"))
        failAt(word.span, msg("Assembly code cannot be followed."),
               msg("Write what it does in C."));
    const auto sign = signs.find(word.text);
    if (sign == signs.end() || word.kind != Token::Kind::Name)
        return;
    if (peek(1).kind == Token::Kind::Name || (peek(1).is(sign->second) && !sign->second.empty()) ||
        (word.is("delete") && peek(2).is("]")) ||
        (word.is("operator") && (peek(2).is("(") || peek(2).is("]"))))
        failAt(word.span, msg("%1 is C++ that the editor does not read.", code(word.text)),
               msg("Save the code as a .cpp or .cu file, and open that."));
}

std::size_t Reader::pastBrackets(std::size_t ahead) const
{
    int depth = 0;
    do {
        depth += peek(ahead).is("(") ? 1 : peek(ahead).is(")") ? -1 : 0;
        ++ahead;
    } while (depth > 0 && m_at + ahead < m_tokens.size());
    return ahead;
}

std::optional<Expression> Reader::initialiser()
{
    if (accept("="))
        return assignment();
    if (accept("(") || accept("{"))
        return list(previous().is("(") ? ")" : "}");
    return std::nullopt;
}

Expression Reader::list(std::string_view closing)
{
    const Nesting nesting(m_depth, previous().span);
    Expression result{.kind = Kind::List, .span = previous().span};
    while (!peek().is(closing)) {
        std::string designator;
        if (accept(".")) {
            designator = expectName().text;
            expect("=");
        }
        addOperand(result, assignment());
        result.operands.back().designator = designator;
        if (!accept(","))
            break;
    }
    expect(closing);
    result.span = spanning(result.span, previous().span);
    return result;
}

Expression Reader::expression()
{
    Expression first = assignment();
    if (!peek().is(","))
        return first;
    const Span start = first.span;
    Expression sequence = withOperands({.kind = Kind::Comma, .span = start}, std::move(first));
    while (accept(","))
        addOperand(sequence, assignment());
    return sequence;
}

Expression Reader::assignment()
{
    if (accept("{"))
        return list("}");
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
                        assignment());
}

Expression Reader::templateArgument()
{
    const Span start = peek().span;
    return atTypeName(0) ? withType(Kind::TypeName, typeName(), start)
                         : binary(precedenceOf(Operator::ShiftLeft));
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
                        assignment());
}

Expression Reader::binary(int weakest)
{
    Expression left = unary();
    // The `>>>` that ends a launch is read as `>>` and `>`.
    while (peek().kind == Token::Kind::Symbol && !(peek().is(">>") && peek(1).is(">"))) {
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

Expression Reader::sizeOf()
{
    const Span start = take().span;
    const Nesting nesting(m_depth, start);
    if (!peek().is("(") || !atTypeName(1))
        return withOperands({.kind = Kind::Sizeof, .span = start}, unary());
    take();
    Expression type = withType(Kind::TypeName, typeName(), start);
    expect(")");
    return withOperands({.kind = Kind::Sizeof, .span = spanning(start, previous().span)},
                        std::move(type));
}

Expression Reader::unary()
{
    const Token& first = peek();
    if (first.is("sizeof"))
        return sizeOf();
    const Operator op = operatorNamed(first.text, Operator::Negate, Operator::BitNot);
    const bool isCast = first.is("(") && atTypeName(1);
    const bool isStep = first.is("++") || first.is("--");
    const bool isOther = first.is("+") || first.is("&") || first.is("*");
    if (first.kind != Token::Kind::Symbol ||
        (op == Operator::None && !isCast && !isStep && !isOther))
        return postfix();
    const Nesting nesting(m_depth, take().span);
    if (isCast) {
        Expression cast = withType(Kind::Cast, typeName(), first.span);
        expect(")");
        return withOperands(std::move(cast), accept("{") ? list("}") : unary());
    }
    if (isStep)
        return stepped(unary(), first, first.span, false);
    if (first.is("+"))
        return unary();
    const Kind kind = first.is("&")   ? Kind::Address
                      : first.is("*") ? Kind::Dereference
                                      : Kind::Operation;
    return withOperands({.kind = kind, .op = op, .span = first.span}, unary());
}

Expression Reader::postfix()
{
    Expression result = primary();
    while (true) {
        const Span start = result.span;
        if (accept("[")) {
            result = withOperands({.kind = Kind::Subscript, .span = start}, std::move(result),
                                  assignment());
            expect("]");
        } else if (accept(".") || accept("->")) {
            if (previous().is("->"))
                result =
                    withOperands({.kind = Kind::Dereference, .span = start}, std::move(result));
            result = withOperands({.kind = Kind::Member, .text = expectName().text, .span = start},
                                  std::move(result));
            if (peek().is("("))
                failAt(
                    previous().span,
                    msg("%1 is C++ that the editor does not read.", code("." + result.text + "()")),
                    msg("Save the code as a .cpp or .cu file, and open that."));
        } else if (accept("++") || accept("--")) {
            result = stepped(std::move(result), previous(), start, true);
        } else {
            return result;
        }
        result.span = spanning(start, previous().span);
    }
}

/// `static_cast<int>(x)`, `int(x)`, `dim3(2, 2)` or `make_float2(x, y)`.
Expression Reader::construction()
{
    const Token& word = take();
    Type target;
    if (word.text.ends_with("_cast")) {
        expect("<");
        target = typeName();
        expect(">");
    } else if (word.text.starts_with("make_")) {
        target = *definedType(word.text.substr(word.text.find('_') + 1));
    } else {
        baseType(word, target);
    }
    if (!accept("{"))
        expect("(");
    Expression values = list(previous().is("(") ? ")" : "}");
    return withOperands(withType(Kind::Cast, target, word.span), std::move(values));
}

Expression Reader::nameOrCall()
{
    refuseForeignWord();
    const Token& token = take();
    Expression result{.text = token.text, .span = token.span};
    if (m_templates.contains(token.text) && accept("<")) {
        const Nesting nesting(m_depth, token.span);
        for (bool more = !peek().is(">"); more; more = accept(","))
            result.templateArguments.push_back(templateArgument());
        expect(">");
    }
    Expression launch{.kind = Kind::Launch, .span = token.span};
    if (peek().is("<<") && peek(1).is("<")) {
        m_at += 2;
        do
            addOperand(launch, assignment());
        while (accept(","));
        if (!accept(">>") || !accept(">") || !peek().is("(") || launch.operands.size() < 2 ||
            launch.operands.size() > 4)
            failAt(token.span, msg("A launch gives the blocks, the threads and the arguments."),
                   msg("Write it as %1.", code(token.text + "<<<blocks, threads>>>(A, N);")));
    }
    if (!accept("("))
        return result;
    result.kind = Kind::Call;
    for (bool more = !peek().is(")"); more; more = accept(","))
        addOperand(result, assignment());
    // min(a, b, c, ...) becomes a chain of pairs.
    Nesting::check(static_cast<int>(result.operands.size()), token.span);
    expect(")");
    result.span = spanning(token.span, previous().span);
    if (launch.operands.empty())
        return result;
    addOperand(launch, std::move(result));
    std::ranges::rotate(launch.operands, launch.operands.end() - 1);
    return launch;
}

Expression Reader::primary()
{
    const Token& token = peek();
    if (accept("(")) {
        Expression inner = expression();
        expect(")");
        inner.span = spanning(token.span, previous().span);
        return inner;
    }
    if (token.kind == Token::Kind::End)
        failAt(token.span, msg("The program ends in the middle of a statement."),
               msg("Finish the statement."));
    if (token.is("["))
        failAt(token.span, msg("%1 is C++ that the editor does not read.", code("[...] (...) {}")),
               msg("Save the code as a .cpp or .cu file, and open that."));
    if (token.kind == Token::Kind::Symbol || token.kind == Token::Kind::Pragma)
        failAt(token.span, msg("A name or a number should stand where %1 is.", code(token.text)));
    if (token.kind == Token::Kind::Number)
        return {.kind = Kind::Number, .text = take().text, .span = token.span};
    if (token.kind == Token::Kind::String) {
        Expression string{.kind = Kind::String, .span = token.span};
        while (peek().kind == Token::Kind::String)
            string.text += take().text;
        return string;
    }
    const bool isNamedCast =
        token.is("static_cast") || token.is("reinterpret_cast") || token.is("const_cast");
    const bool makesVector = token.text.starts_with("make_") &&
                             m_types.front().contains(token.text.substr(token.text.find('_') + 1));
    const bool namesType = atType() && (peek(1).is("(") || peek(1).is("{"));
    return isNamedCast || makesVector || namesType ? construction() : nameOrCall();
}

} // namespace tilescope::inline parse::syntax
