#include "core/parse/syntax.h"

#include "core/base/text.h"
#include "core/parse/marks.h"
#include "core/parse/switches.h"
#include "core/parse/syntax_reader.h"
#include "core/parse/vocabulary.h"

#include <algorithm>
#include <utility>

namespace tilescope::inline parse::syntax {
namespace {

constexpr int kDeepestLoops = 64;

using Items = std::vector<Item>;

/// `"ab"` as the list `{'a', 'b', 0}`.
Expression charactersOf(const Expression& string)
{
    Expression list{.kind = Expression::Kind::List, .span = string.span};
    const auto add = [&](std::string text) {
        list.operands.push_back(
            {.kind = Expression::Kind::Number, .text = std::move(text), .span = string.span});
    };
    const std::string& text = string.text;
    for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
        end = at + (text[at] == '\\' ? 2 : 1);
        if (text[at] == '\\' && text[at + 1] == 'x')
            end = text.find_first_not_of("0123456789abcdefABCDEF", end);
        else if (text[at] == '\\')
            end = std::clamp(text.find_first_not_of("01234567", at + 1), end, at + 4);
        add("'" + text.substr(at, end - at) + "'");
    }
    add("0");
    return list;
}

class ProgramReader {
public:
    ProgramReader(std::span<const Token> tokens, const TypeNames& known)
        : m_tokens(tokens), m_reader(tokens, m_program, known)
    {
    }
    Program read();

private:
    void pragma(Item& marked);
    void item(Items& items);
    void unmarkedItem(Items& items);
    void refuseUnsupported() const;
    void usingDeclaration();
    void declarations(Items& items, const std::vector<Declaration>& templateParameters = {});
    void functionTemplate(Items& items);
    [[nodiscard]] bool atParameters() const;
    void function(Function function, Items& items);
    Items block();
    Items body();
    Expression bracketed();
    Item loop();
    void forHeader(Item& loop);
    Item ifElse();
    Item switchCases();
    Item jump();

    std::span<const Token> m_tokens;
    Program m_program;
    Reader m_reader;
    int m_depth = 0;
    int m_loopDepth = 0;
};

Program ProgramReader::read()
{
    while (!m_reader.atEnd()) {
        const std::size_t firstToken = m_reader.position();
        const std::size_t firstItem = m_program.items.size();
        const std::size_t types = m_reader.typesOfBlock().size();
        item(m_program.items);
        Definition definition;
        for (const Item& added : std::span(m_program.items).subspan(firstItem)) {
            definition.isFunction = added.kind == Item::Kind::Function;
            definition.isVariable = added.kind == Item::Kind::Declaration;
            if (added.kind <= Item::Kind::Function)
                definition.names.insert(added.function ? added.function->name
                                                       : added.declaration.name);
        }
        if (m_reader.typesOfBlock().size() > types)
            for (const auto& [name, type] : m_reader.typesOfBlock())
                if (m_program.types.emplace(name, type).second)
                    definition.names.insert(name);
        if (definition.names.empty())
            continue;
        definition.tokens.assign(m_tokens.begin() + static_cast<std::ptrdiff_t>(firstToken),
                                 m_tokens.begin() +
                                     static_cast<std::ptrdiff_t>(m_reader.position()));
        m_program.definitions.push_back(std::move(definition));
    }
    return std::move(m_program);
}

void ProgramReader::pragma(Item& marked)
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
        Expression mark = m_reader.assignment();
        // CUDA writes `#pragma unroll 4`, without brackets.
        if (mark.text == "unroll" && m_reader.peek().kind != Token::Kind::End &&
            !isMarkName(m_reader.peek().text))
            mark.operands.push_back(m_reader.assignment());
        const bool isForRoot = mark.text == "stage_at_root" || mark.text == "fixed_barriers";
        if (mark.text == "kernel")
            marked.kernelMark = std::move(mark);
        else
            (isForRoot ? m_program.rootMarks : marked.marks).push_back(std::move(mark));
    }
    m_reader.take();
}

void ProgramReader::refuseUnsupported() const
{
    const Token& word = m_reader.peek();
    m_reader.refuseForeignWord();
    if (word.is("else") || word.is("}") || word.is("case") || word.is("default"))
        failAt(word.span,
               msg("This %1 has no %2 before it.", code(word.text),
                   code(word.is("}")      ? "{"
                        : word.is("else") ? "if"
                                          : "switch")),
               msg("Check the braces above it."));
    const Token& next = m_reader.peek(1);
    if (word.kind != Token::Kind::Name || next.startsLine)
        return;
    if (word.text.find("::") != std::string::npos &&
        (next.is("<") || next.is("<<") || next.kind == Token::Kind::Name))
        failAt(word.span, msg("%1 is C++ that the editor does not read.", code(word.text)),
               msg("Save the code as a .cpp or .cu file, and open that."));
    if (next.kind != Token::Kind::Name)
        return;
    const auto nearest = nearestWord(word.text, vocabulary().types);
    failAt(word.span, msg("%1 is not a type.", code(word.text)),
           nearest ? msg("Did you mean %1?", code(*nearest))
                   : msg("Define it first, as in %1.", code("typedef float " + word.text + ";")));
}

void ProgramReader::item(Items& items)
{
    const Nesting nesting(m_depth, m_reader.peek().span);
    Item marked;
    while (m_reader.peek().kind == Token::Kind::Pragma) {
        pragma(marked);
        if (m_reader.atEnd() || m_reader.peek().is("}"))
            return;
    }
    if (m_reader.peek().kind == Token::Kind::Name && m_reader.peek(1).is(":") &&
        !m_reader.peek().is("default")) {
        marked.label = m_reader.take().text;
        m_reader.take();
    }
    const std::size_t first = items.size();
    if (!marked.label.empty() && m_reader.accept(";"))
        items.emplace_back();
    else
        unmarkedItem(items);
    if (first == items.size())
        return;
    items[first].label = marked.label;
    items[first].marks = std::move(marked.marks);
    items[first].kernelMark = std::move(marked.kernelMark);
}

void ProgramReader::unmarkedItem(Items& items)
{
    const Token& word = m_reader.peek();
    if (word.is("for") || word.is("while") || word.is("do")) {
        items.push_back(loop());
    } else if (m_reader.accept("if")) {
        items.push_back(ifElse());
    } else if (m_reader.accept("switch")) {
        items.push_back(switchCases());
    } else if (m_reader.accept("{")) {
        items.push_back({.body = block(), .span = word.span});
    } else if (word.is("break") || word.is("continue") || word.is("return") || word.is("goto")) {
        items.push_back(jump());
    } else if (m_reader.peek(1).is("<") && m_reader.accept("template")) {
        functionTemplate(items);
    } else if (m_reader.peek(1).kind == Token::Kind::Name && m_reader.accept("using")) {
        usingDeclaration();
    } else if (m_reader.atType() || word.is("typedef")) {
        declarations(items);
    } else if (!m_reader.accept(";")) {
        refuseUnsupported();
        do {
            Item& added = items.emplace_back(Item{.kind = Item::Kind::Expression});
            added.span = added.value.emplace(m_reader.assignment()).span;
        } while (m_reader.accept(","));
        m_reader.expect(";");
    }
}

void ProgramReader::usingDeclaration()
{
    const bool isNamespace = m_reader.accept("namespace");
    const Token& name = m_reader.expectName();
    if (!isNamespace && m_reader.accept("="))
        m_reader.defineType(name.text, m_reader.typeName());
    m_reader.expect(";");
}

void ProgramReader::functionTemplate(Items& items)
{
    const Span span = m_reader.previous().span;
    const std::size_t first = items.size();
    std::vector<Declaration> parameters;
    m_reader.expect("<");
    m_reader.openBlock();
    for (bool more = true; more; more = m_reader.accept(",")) {
        if (m_reader.accept("typename") || m_reader.accept("class")) {
            const Token& name = m_reader.expectName();
            parameters.push_back({.name = name.text, .declaresType = true, .span = name.span});
            m_reader.defineType(name.text,
                                {.base = Type::Base::TemplateParameter, .parameter = name.text});
        } else {
            parameters.push_back(m_reader.declarator(m_reader.type()));
        }
        if (m_reader.accept("="))
            parameters.back().initialiser = m_reader.templateArgument();
    }
    m_reader.expect(">");
    const bool isOfStruct = m_reader.peek().is("struct") || m_reader.peek().is("class");
    if (!isOfStruct)
        declarations(items, parameters);
    if (isOfStruct || (items.size() > first && !items.back().function))
        failAt(span, msg("The editor reads templates of functions only."),
               msg("Save the code as a .cpp or .cu file, and open that."));
    m_reader.closeBlock();
}

/// Tells `void f(int n)` from `dim3 block(16, 16)`.
bool ProgramReader::atParameters() const
{
    if (!m_reader.peek().is("("))
        return false;
    const std::size_t end = m_reader.pastBrackets(0);
    return end == 2 || m_reader.peek(end).is("{") || m_reader.peek(end).kind == Token::Kind::End ||
           (m_reader.atType(1) && !m_reader.peek(2).is("("));
}

void ProgramReader::declarations(Items& items, const std::vector<Declaration>& templateParameters)
{
    const bool isTypedef = m_reader.accept("typedef");
    const Type type = m_reader.type();
    for (Declaration& enumerator : m_reader.takeEnumerators())
        items.push_back({.kind = Item::Kind::Enumerator, .declaration = std::move(enumerator)});
    if (m_reader.peek().kind == Token::Kind::Name && m_reader.peek(1).kind == Token::Kind::Name &&
        m_reader.peek(1).text != "__attribute__")
        refuseUnsupported();
    for (bool more = !m_reader.peek().is(";"); more; more = m_reader.accept(",")) {
        Declaration declaration = m_reader.declarator(type);
        if (atParameters()) {
            function(
                {declaration.name, declaration.type, templateParameters, {}, {}, declaration.span},
                items);
            return;
        }
        declaration.initialiser = m_reader.initialiser();
        if (declaration.initialiser && declaration.initialiser->kind == Expression::Kind::String &&
            declaration.type.is(Derivation::Kind::Array))
            declaration.initialiser = charactersOf(*declaration.initialiser);
        const Span span = spanning(declaration.span, m_reader.previous().span);
        for (Struct& each : m_program.structs)
            if (isTypedef && &each == type.definition && each.name.empty())
                each.name = declaration.name;
        if (isTypedef)
            m_reader.defineType(declaration.name, declaration.type);
        else
            items.push_back({.kind = Item::Kind::Declaration,
                             .declaration = std::move(declaration),
                             .span = span});
    }
    m_reader.expect(";");
}

void ProgramReader::function(Function function, Items& items)
{
    if (!function.templateParameters.empty())
        m_reader.defineTemplate(function.name);
    m_reader.expect("(");
    if (m_reader.peek().is("void") && m_reader.peek(1).is(")"))
        m_reader.take();
    for (bool more = !m_reader.peek().is(")"); more; more = m_reader.accept(",")) {
        if (!m_reader.atType())
            refuseUnsupported();
        function.parameters.push_back(m_reader.declarator(m_reader.type(), false));
        if (m_reader.accept("="))
            function.parameters.back().initialiser = m_reader.assignment();
    }
    m_reader.expect(")");
    // A prototype tells nothing, since a function may be called before its definition.
    if (m_reader.accept(";"))
        return;
    m_reader.expect("{");
    function.body = block();
    const Span span = function.span;
    items.push_back({.kind = Item::Kind::Function,
                     .function = std::make_shared<const Function>(std::move(function)),
                     .span = span});
}

Item ProgramReader::jump()
{
    const Token& word = m_reader.take();
    Item result{.kind = word.is("break")      ? Item::Kind::Break
                        : word.is("continue") ? Item::Kind::Continue
                        : word.is("return")   ? Item::Kind::Return
                                              : Item::Kind::Goto};
    if (word.is("goto"))
        result.value =
            Expression{.kind = Expression::Kind::String, .text = m_reader.expectName().text};
    else if (word.is("return") && !m_reader.peek().is(";"))
        result.value = m_reader.expression();
    result.span = spanning(word.span, m_reader.previous().span);
    m_reader.expect(";");
    return result;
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

Expression ProgramReader::bracketed()
{
    m_reader.expect("(");
    Expression inner = m_reader.expression();
    m_reader.expect(")");
    return inner;
}

void ProgramReader::forHeader(Item& loop)
{
    m_reader.expect("(");
    for (std::size_t ahead = 0; ahead < 8 && !m_reader.peek(ahead).is("="); ++ahead)
        if (m_reader.peek(ahead).is(":") && m_reader.atType())
            failAt(loop.span, msg("%1 is C++ that the editor does not read.", code("for (x : v)")),
                   msg("Write it as %1.", code("for (int i = 0; i < N; i++)")));
    const bool isNested = m_reader.peek().is("for") || m_reader.peek().is("{");
    if (!isNested)
        unmarkedItem(loop.start);
    if (std::ranges::any_of(loop.start,
                            [](const Item& each) { return each.kind > Item::Kind::Expression; }) ||
        isNested)
        failAt(loop.span, msg("A loop starts with a declaration or an assignment."),
               msg("Write it as %1.", code("for (int i = 0; i < N; i++)")));
    if (!m_reader.peek().is(";"))
        loop.value = m_reader.expression();
    m_reader.expect(";");
    if (!m_reader.peek().is(")"))
        loop.step = m_reader.expression();
    m_reader.expect(")");
}

Item ProgramReader::loop()
{
    const Token& word = m_reader.take();
    Item loop{.kind = Item::Kind::Loop, .testsLast = word.is("do"), .span = word.span};
    if (++m_loopDepth > kDeepestLoops)
        failAt(loop.span, msg("Loops are nested more than %1 deep.", kDeepestLoops));
    if (word.is("for"))
        forHeader(loop);
    else if (word.is("while"))
        loop.value = bracketed();
    loop.span = spanning(loop.span, m_reader.previous().span);
    loop.body = body();
    if (loop.testsLast) {
        m_reader.expect("while");
        loop.value = bracketed();
        m_reader.expect(";");
    }
    --m_loopDepth;
    return loop;
}

Item ProgramReader::ifElse()
{
    Item branch{.kind = Item::Kind::If, .span = m_reader.previous().span};
    m_reader.accept("constexpr");
    branch.value = bracketed();
    branch.span = spanning(branch.span, m_reader.previous().span);
    branch.body = body();
    if (m_reader.accept("else"))
        branch.otherwise = body();
    return branch;
}

Item ProgramReader::switchCases()
{
    const Span span = m_reader.previous().span;
    Expression tested = bracketed();
    m_reader.expect("{");
    std::vector<Case> cases(1);
    while (!m_reader.accept("}")) {
        if (m_reader.atEnd())
            failAt(span, msg("This %1 never ends.", code("switch")),
                   msg("Close it with %1.", code("}")));
        if (!m_reader.peek().is("case") && !m_reader.peek().is("default")) {
            item(cases.back().items);
            continue;
        }
        if (!cases.back().items.empty())
            cases.emplace_back();
        if (m_reader.take().is("default"))
            cases.back().isDefault = true;
        else
            cases.back().values.push_back(m_reader.assignment());
        m_reader.expect(":");
    }
    return {.kind = Item::Kind::Switch,
            .body = casesAsIfs(std::move(tested), std::move(cases)),
            .span = span};
}

} // namespace

Program readProgram(const ExpandedTokens& tokens, const TypeNames& known)
{
    Program program = ProgramReader(tokens.tokens, known).read();
    for (const std::vector<Token>& constant : tokens.constants)
        program.constants.push_back(
            {.name = constant[0].text,
             .initialiser = Reader(std::span(constant).subspan(1), program).expression(),
             .span = constant[0].span});
    return program;
}

} // namespace tilescope::inline parse::syntax
