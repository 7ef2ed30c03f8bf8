#include "core/parse/syntax.h"

#include "core/base/text.h"
#include "core/parse/idioms.h"
#include "core/parse/marks.h"
#include "core/parse/syntax_reader.h"
#include "core/parse/vocabulary.h"

#include <utility>

namespace tilescope::inline parse::syntax {
namespace {

constexpr int kDeepestLoops = 64;

using Items = std::vector<Item>;

class ProgramReader {
public:
    explicit ProgramReader(std::span<const Token> tokens) : m_reader(tokens) {}
    Program read();

private:
    void pragma(std::vector<Expression>& marks);
    void item(Items& items);
    void refuseUnsupported() const;
    void declarations(Items& items);
    void function(Items& items);
    void returnStatement();
    Items block();
    Items body();
    Item forLoop();
    Item ifElse();

    Reader m_reader;
    Program m_program;
    int m_depth = 0;
    int m_loopDepth = 0;
    bool m_hasFunction = false;
};

Program ProgramReader::read()
{
    while (!m_reader.atEnd())
        item(m_program.items);
    return std::move(m_program);
}

void ProgramReader::pragma(std::vector<Expression>& marks)
{
    m_reader.take();
    const Token& first = m_reader.peek();
    const bool isOurs = isMarkName(first.text);
    if (first.is("omp") || first.is("acc"))
        m_program.notes.push_back({Diagnostic::Kind::Note, first.span,
                                   msg("%1 is ignored.", code("#pragma " + first.text)),
                                   msg("Write %1 or %2 in the schedule, where it is proved.",
                                       code("parallel i"), code("vectorize i"))});
    while (m_reader.peek().kind != Token::Kind::End) {
        if (!isOurs) {
            m_reader.take();
            continue;
        }
        Expression mark = m_reader.expression();
        // CUDA writes `#pragma unroll 4`, without brackets.
        if (mark.text == "unroll" && m_reader.peek().kind != Token::Kind::End &&
            !isMarkName(m_reader.peek().text))
            mark.operands.push_back(m_reader.expression());
        const bool isForRoot = mark.text == "stage_at_root" || mark.text == "fixed_barriers";
        (isForRoot ? m_program.rootMarks : marks).push_back(std::move(mark));
    }
    m_reader.take();
}

void ProgramReader::refuseUnsupported() const
{
    const Token& word = m_reader.peek();
    if (word.is("while") || word.is("do"))
        failAt(word.span, msg("A %1 loop has no bounds to reason about.", code("while")),
               msg("Write it as %1.", code("for (int i = 0; i < N; i++)")));
    if (word.is("break") || word.is("continue") || word.is("goto") || word.is("switch"))
        failAt(word.span, msg("%1 is not part of the loop language.", code(word.text)),
               msg("Put the statements that it would skip under an %1.", code("if")));
    if (word.is("else") || word.is("}"))
        failAt(
            word.span,
            msg("This %1 has no %2 before it.", code(word.text), code(word.is("}") ? "{" : "if")),
            msg("Check the braces above it."));
    if (word.kind != Token::Kind::Name || m_reader.peek(1).kind != Token::Kind::Name ||
        m_reader.peek(1).startsLine)
        return;
    const auto nearest = nearestWord(word.text, vocabulary().types);
    failAt(word.span, msg("%1 is not a type.", code(word.text)),
           nearest ? msg("Did you mean %1?", code(*nearest))
                   : msg("Define it first, as in %1.", code("typedef float " + word.text + ";")));
}

void ProgramReader::item(Items& items)
{
    const Nesting nesting(m_depth, m_reader.peek().span);
    std::vector<Expression> marks;
    while (m_reader.peek().kind == Token::Kind::Pragma) {
        pragma(marks);
        if (m_reader.atEnd() || m_reader.peek().is("}"))
            return;
    }
    std::string label;
    if (m_reader.peek().kind == Token::Kind::Name && m_reader.peek(1).is(":")) {
        label = m_reader.take().text;
        m_reader.take();
    }
    const std::size_t first = items.size();
    if (m_reader.accept("for")) {
        items.push_back(forLoop());
    } else if (m_reader.accept("if")) {
        items.push_back(ifElse());
    } else if (m_reader.accept("{")) {
        items.push_back({.body = block()});
    } else if (m_loopDepth > 0 && m_reader.accept("continue")) {
        items.push_back({.kind = Item::Kind::Continue, .span = m_reader.previous().span});
        m_reader.expect(";");
    } else if (m_reader.accept("return")) {
        returnStatement();
    } else if (m_reader.atType() || m_reader.peek().is("typedef")) {
        declarations(items);
    } else if (!m_reader.accept(";")) {
        refuseUnsupported();
        do {
            Item& added = items.emplace_back(Item{.kind = Item::Kind::Expression});
            added.span = added.parts.emplace_back(m_reader.expression()).span;
        } while (m_reader.accept(","));
        m_reader.expect(";");
    }
    if (first < items.size() && (!label.empty() || !marks.empty())) {
        items[first].label = label;
        items[first].marks = std::move(marks);
    }
}

void ProgramReader::declarations(Items& items)
{
    const bool isTypedef = m_reader.accept("typedef");
    const Type type = m_reader.type();
    for (bool more = !m_reader.peek().is(";"); more; more = m_reader.accept(",")) {
        Declaration declaration = m_reader.declarator(type);
        if (m_reader.accept("(")) {
            function(items);
            return;
        }
        if (isTypedef && !declaration.extents.empty())
            failAt(declaration.span,
                   msg("A %1 can name only a number or a struct.", code("typedef")),
                   msg("Give the sizes where each array is declared."));
        const Span span = spanning(declaration.span, m_reader.previous().span);
        if (isTypedef)
            m_reader.defineType(declaration.name, type);
        else
            items.push_back({.kind = Item::Kind::Declaration,
                             .declaration = std::move(declaration),
                             .span = span});
    }
    m_reader.expect(";");
}

void ProgramReader::function(Items& items)
{
    if (std::exchange(m_hasFunction, true) || m_depth > 1)
        failAt(m_reader.previous().span, msg("A program can have only one function."),
               msg("Keep the one with the loops, or open the program as a .c file."));
    for (bool more = !m_reader.peek().is(")"); more; more = m_reader.accept(",")) {
        if (!m_reader.atType())
            refuseUnsupported();
        const Type type = m_reader.type();
        if (!m_reader.peek().is(")"))
            items.push_back(
                {.kind = Item::Kind::Declaration, .declaration = m_reader.declarator(type)});
    }
    m_reader.expect(")");
    m_reader.expect("{");
    for (Item& inner : block())
        items.push_back(std::move(inner));
}

void ProgramReader::returnStatement()
{
    const Span span = m_reader.previous().span;
    if (!m_reader.peek().is(";")) {
        const Expression result = m_reader.expression();
        forEachPart(result, [](const Expression& part) {
            if (part.kind == Expression::Kind::Assign)
                failAt(part.span, msg("An assignment cannot stand inside an expression."),
                       msg("Make it a statement of its own. To compare, write %1.", code("==")));
        });
    }
    m_reader.expect(";");
    const bool isLast = m_reader.atEnd() || m_reader.peek().is("}");
    if (!isLast || m_depth > (m_hasFunction ? 2 : 1))
        failAt(span, msg("%1 can only be the last statement.", code("return")),
               msg("Put the statements that it would skip under an %1.", code("if")));
}

Items ProgramReader::block()
{
    const Span opening = m_reader.previous().span;
    Items items;
    m_reader.openBlock();
    while (!m_reader.accept("}")) {
        if (m_reader.atEnd())
            failAt(opening, msg("This %1 never ends.", code("{")),
                   msg("Close it with %1.", code("}")));
        item(items);
    }
    m_reader.closeBlock();
    return items;
}

Items ProgramReader::body()
{
    if (m_reader.accept("{"))
        return block();
    if (m_reader.peek().is(";"))
        m_program.notes.push_back({Diagnostic::Kind::Note, m_reader.peek().span,
                                   msg("This %1 is the whole body.", code(";")),
                                   msg("Remove it.")});
    Items items;
    item(items);
    return items;
}

Item ProgramReader::forLoop()
{
    Item loop{.kind = Item::Kind::For, .span = m_reader.previous().span};
    if (++m_loopDepth > kDeepestLoops)
        failAt(loop.span, msg("Loops are nested more than %1 deep.", kDeepestLoops));
    m_reader.expect("(");
    if (m_reader.atType())
        loop.counterType = m_reader.type().scalar;
    loop.declaresCounter = loop.counterType || m_reader.accept("auto");
    bool isPlain = !loop.counterType || !isFloating(*loop.counterType);
    // `for (; i < N; i++)` finishes what an unrolled loop has left over.
    loop.continuesPrevious = !loop.declaresCounter && m_reader.peek().is(";") &&
                             m_reader.peek(1).kind == Token::Kind::Name && m_reader.accept(";");
    if (loop.continuesPrevious) {
        const Expression counter{.text = m_reader.peek().text, .span = m_reader.peek().span};
        loop.parts.push_back({.kind = Expression::Kind::Assign, .operands = {counter, counter}});
    }
    while (loop.parts.size() < 3) {
        const std::string_view end = loop.parts.size() < 2 ? ";" : ")";
        isPlain = isPlain && !m_reader.peek().is(end);
        if (isPlain)
            loop.parts.push_back(m_reader.expression());
        if (!isPlain || m_reader.peek().is(",") || loop.parts[0].kind != Expression::Kind::Assign ||
            loop.parts[0].op != Operator::None ||
            loop.parts[0].operands[0].kind != Expression::Kind::Name)
            failAt(m_reader.peek().span,
                   msg("A loop needs one integer variable with a start, a test and a step."),
                   msg("Write it as %1.", code("for (int i = 0; i < N; i++)")));
        m_reader.expect(end);
    }
    loop.span = spanning(loop.span, m_reader.previous().span);
    loop.body = body();
    --m_loopDepth;
    return loop;
}

Item ProgramReader::ifElse()
{
    Item branch{.kind = Item::Kind::If, .span = m_reader.previous().span};
    m_reader.expect("(");
    branch.parts.push_back(m_reader.expression());
    m_reader.expect(")");
    branch.span = spanning(branch.span, m_reader.previous().span);
    branch.body = body();
    if (m_reader.accept("else"))
        branch.otherwise = body();
    return branch;
}

} // namespace

Program readProgram(const ExpandedTokens& tokens)
{
    Program program = ProgramReader(tokens.tokens).read();
    rewriteIdioms(program);
    for (const std::vector<Token>& constant : tokens.constants)
        program.constants.push_back(
            {.name = constant[0].text,
             .initialiser = Reader(std::span(constant).subspan(1)).expression(),
             .span = constant[0].span});
    return program;
}

} // namespace tilescope::inline parse::syntax
