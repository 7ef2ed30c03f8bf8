// The part of Reader that reads types and declarators.

#include "core/ir/language_tables.h"
#include "core/parse/syntax_reader.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

namespace tilescope::inline parse::syntax {
namespace {

template <std::size_t Count>
bool isAmong(const Token& token, const std::array<std::string_view, Count>& words)
{
    return token.kind == Token::Kind::Name && std::ranges::count(words, token.text) > 0;
}

/// Words that may stand among a type's. All but a few change nothing here.
bool isQualifier(const Token& token)
{
    static constexpr std::array<std::string_view, 21> kQualifiers{
        "const",        "constexpr",  "static",          "register",     "volatile",
        "extern",       "inline",     "restrict",        "__restrict__", "__restrict",
        "__shared__",   "__global__", "__device__",      "__constant__", "__host__",
        "__noinline__", "__inline__", "__forceinline__", "__managed__",  "__inline",
        "typename"};
    return isAmong(token, kQualifiers);
}

bool isAttribute(const Token& token)
{
    static constexpr std::array<std::string_view, 5> kAttributes{
        "__align__", "alignas", "_Alignas", "__attribute__", "__launch_bounds__"};
    return isAmong(token, kAttributes);
}

/// After `float`, another type's name is a variable's; only these words combine.
bool isPartOfNumberType(const Token& token)
{
    static constexpr std::array<std::string_view, 7> kWords{"unsigned", "signed", "int",  "long",
                                                            "double",   "char",   "short"};
    return isAmong(token, kWords);
}

void qualify(const Token& word, Type& type)
{
    type.isStatic = type.isStatic || word.is("static");
    type.isExtern = type.isExtern || word.is("extern");
    type.isConst = type.isConst || word.text.starts_with("const");
    type.isKernel = type.isKernel || word.is("__global__");
    type.isInConstantMemory = type.isInConstantMemory || word.is("__constant__");
    type.isOnDevice = type.isOnDevice || type.isInConstantMemory || word.is("__device__") ||
                      word.is("__managed__");
    if (word.is("register") || word.is("__shared__"))
        type.space = word.is("register") ? Space::Register : Space::Shared;
}

} // namespace

const Type* Reader::definedType(const std::string& name) const
{
    for (const auto& types : std::views::reverse(m_types))
        if (const auto found = types.find(name); found != types.end())
            return &found->second;
    return nullptr;
}

bool Reader::atType(std::size_t ahead) const
{
    static constexpr std::array<std::string_view, 5> kKeywords{"struct", "union", "enum", "void",
                                                               "auto"};
    const Token& token = peek(ahead);
    const Token& next = peek(ahead + 1);
    // `half` is a type here, but a fine name for a variable in C.
    if (token.is("half") && next.kind != Token::Kind::Name) {
        const Token& third = peek(ahead + 2);
        const bool isInBrackets = m_at + ahead > 0 && m_tokens[m_at + ahead - 1].is("(");
        const bool isProduct = isInBrackets && !third.is(")") && !third.is("*") &&
                               !isQualifier(third) && !peek(ahead + 3).is(",") &&
                               !peek(ahead + 4).is("{");
        return next.is(")") || next.is(">") || (next.is("*") && !isProduct);
    }
    // So are `int2` and its kin.
    if (m_types.front().contains(token.text) &&
        (next.is("[") || next.text.ends_with('=') || next.is("++") || next.is("--")))
        return false;
    return token.kind == Token::Kind::Name &&
           (isQualifier(token) || isAttribute(token) || isPartOfNumberType(token) ||
            isAmong(token, kKeywords) || namedTypes().contains(withoutStd(token.text)) ||
            definedType(token.text));
}

/// `(float(x) + 1)` starts like a cast, but is none.
bool Reader::atTypeName(std::size_t ahead) const
{
    const bool constructs = peek(ahead + 1).is("(") && !peek(ahead + 2).is("*");
    const bool isVariable = peek(ahead).is("half") && peek(ahead + 1).is(")") &&
                            peek(ahead + 2).kind == Token::Kind::Symbol &&
                            !peek(ahead + 2).is("(") && !m_tokens[m_at - 1].is("sizeof");
    return atType(ahead) && !constructs && !isVariable;
}

void Reader::attribute(const Token& word, Type& type)
{
    const std::size_t end = m_at + pastBrackets(0);
    expect("(");
    if (word.is("__launch_bounds__")) {
        type.launchBounds = list(")").operands;
    } else if (!word.is("__attribute__")) {
        type.alignment = assignment();
        expect(")");
    }
    while (m_at < end) {
        const Token& token = take();
        if (token.text.find("packed") != std::string::npos ||
            token.text.find("vector_size") != std::string::npos)
            failAt(token.span, msg("The attribute %1 is not supported.", code(token.text)),
                   msg("Use plain numbers, and structs of them."));
        if ((token.is("aligned") || token.is("__aligned__")) && accept("("))
            type.alignment = assignment();
    }
}

std::vector<Declaration> Reader::structMembers()
{
    const Nesting nesting(m_depth, peek().span);
    std::vector<Declaration> members;
    while (atType()) {
        const Type memberType = type();
        do {
            Declaration& member = members.emplace_back(declarator(memberType));
            if (peek().is("("))
                failAt(member.span,
                       msg("%1 is C++ that the editor does not read.", code(member.name + "()")),
                       msg("Save the code as a .cpp or .cu file, and open that."));
            if (peek().is(":"))
                failAt(member.span,
                       msg("%1 is a bit-field, and those are not supported.", code(member.name)),
                       msg("Give it a whole type, and keep its bits with a mask, as in %1.",
                           code("x & 7")));
            member.initialiser = initialiser();
        } while (accept(","));
        expect(";");
    }
    refuseForeignWord();
    expect("}");
    return members;
}

const Struct* Reader::structType(const Token& keyword)
{
    if (keyword.is("union"))
        failAt(keyword.span,
               msg("A %1 is not supported, since its fields share their bytes.", code("union")),
               msg("Use a %1 or separate variables, if each field is read only as it was written.",
                   code("struct")));
    Type attributes;
    while (isAttribute(peek()))
        attribute(take(), attributes);
    const std::string tag = peek().is("{") ? "" : expectName().text;
    const Type* known = definedType(tag);
    const auto declared = std::ranges::find_if(m_program.structs, [&](const Struct& each) {
        return known != nullptr && known->definition == &each && each.members.empty();
    });
    if (known != nullptr && known->definition != nullptr && !peek().is("{"))
        return known->definition;
    Struct& result = declared != m_program.structs.end()
                         ? *declared
                         : m_program.structs.emplace_back(Struct{tag});
    if (!tag.empty())
        defineType(tag, {.base = Type::Base::Struct, .definition = &result});
    if (!accept("{"))
        return &result;
    result.members = structMembers();
    while (isAttribute(peek()))
        attribute(take(), attributes);
    result.alignment = attributes.alignment;
    return &result;
}

void Reader::enumeration()
{
    if (peek().kind == Token::Kind::Name) {
        refuseForeignWord();
        defineType(take().text, {});
    }
    if (!accept("{"))
        return;
    Expression next{.kind = Expression::Kind::Number, .text = "0"};
    while (!peek().is("}")) {
        const Token& name = expectName();
        m_enumerators.push_back({.name = name.text,
                                 .initialiser = accept("=") ? assignment() : next,
                                 .span = name.span});
        next = withOperands({.kind = Expression::Kind::Operation, .op = Operator::Add},
                            Expression{.text = name.text, .span = name.span},
                            Expression{.kind = Expression::Kind::Number, .text = "1"});
        if (!accept(","))
            break;
    }
    expect("}");
}

std::vector<Declaration> Reader::takeEnumerators()
{
    return std::exchange(m_enumerators, {});
}

void Reader::baseType(const Token& word, Type& type)
{
    if ((word.is("double") && type.scalar == ScalarType::I64) ||
        (word.is("long") && type.scalar == ScalarType::F64))
        failAt(word.span, msg("%1 is not supported.", code("long double")),
               msg("Use %1 instead.", code("double")));
    const auto named = namedTypes().find(withoutStd(word.text));
    if (word.is("struct") || word.is("union")) {
        type.base = Type::Base::Struct;
        type.definition = structType(word);
    } else if (word.is("enum")) {
        enumeration();
    } else if (word.is("void") || word.is("auto")) {
        type.base = word.is("void") ? Type::Base::Void : Type::Base::Auto;
    } else if (const Type* own = definedType(word.text)) {
        type.base = own->base;
        type.scalar = own->scalar;
        type.definition = own->definition;
        type.parameter = own->parameter;
        type.derivations = own->derivations;
    } else if (word.is("unsigned")) {
        type.scalar = isUnsigned(type.scalar) || type.scalar >= ScalarType::F16
                          ? type.scalar
                          : static_cast<ScalarType>(static_cast<int>(type.scalar) + 1);
    } else if (named != namedTypes().end() && !word.is("int")) {
        const bool staysUnsigned = isUnsigned(type.scalar) && named->second < ScalarType::F16;
        type.scalar = static_cast<ScalarType>(static_cast<int>(named->second) + staysUnsigned);
    }
}

Type Reader::type()
{
    Type result;
    bool isNamed = false;
    while (atType()) {
        const Token& word = peek();
        if (isQualifier(word)) {
            qualify(take(), result);
            if (word.is("extern") && peek().kind == Token::Kind::String)
                take();
        } else if (isAttribute(word)) {
            attribute(take(), result);
        } else if (!isNamed || isPartOfNumberType(word)) {
            baseType(take(), result);
            isNamed = true;
        } else {
            break;
        }
    }
    return result;
}

Declaration Reader::declarator(const Type& type, bool needsName)
{
    const Nesting nesting(m_depth, peek().span);
    Declaration result{.type = type, .span = peek().span};
    std::vector<Derivation>& all = result.type.derivations;
    while (peek().is("*") || peek().is("&") || peek().is("&&") || isQualifier(peek()))
        if (const Token& word = take(); isQualifier(word))
            result.type.isRestrict =
                result.type.isRestrict || word.text.find("restrict") != std::string::npos;
        else
            all.insert(all.begin(),
                       {word.is("*") ? Derivation::Kind::Pointer : Derivation::Kind::Reference});
    std::vector<Derivation> inner;
    if (peek().is("(") && (needsName || peek(1).is("*") || peek(1).is("&"))) {
        take();
        Declaration bracketed = declarator({}, needsName);
        expect(")");
        if (peek().is("(") && !bracketed.type.derivations.empty())
            failAt(bracketed.span, msg("Pointers to functions are not supported."),
                   msg("Call the function by its name. To choose one, use an %1.", code("if")));
        inner = std::move(bracketed.type.derivations);
        result.name = bracketed.name;
        result.span = bracketed.span;
    } else if (needsName || peek().kind == Token::Kind::Name) {
        refuseForeignWord();
        result.name = expectName().text;
        result.span = previous().span;
    }
    while (accept("[")) {
        while (isQualifier(peek()))
            take();
        inner.push_back(
            {Derivation::Kind::Array, peek().is("]") ? std::nullopt : std::optional(assignment())});
        expect("]");
    }
    all.insert(all.begin(), inner.begin(), inner.end());
    while (isAttribute(peek()))
        attribute(take(), result.type);
    return result;
}

} // namespace tilescope::inline parse::syntax
