// The part of Printer that writes types and their sizes.

#include "core/base/text.h"
#include "core/ir/index.h"
#include "core/parse/import/library.h"
#include "core/parse/import/printer.h"
#include "core/parse/import/types.h"

#include <algorithm>
#include <fmt/format.h>

namespace tilescope::inline parse::c {
namespace {

constexpr long long kByteBits = 8;

/// "Matrix<float, 4>" gives "Matrix_float_4".
std::string identifierFrom(std::string spelling)
{
    std::ranges::replace_if(spelling, std::not_fn(isNamePart), ' ');
    std::vector<std::string> words = textWords(spelling);
    std::erase_if(words, [](const std::string& word) {
        return hasWord("struct union class const std void anonymous namespace", word);
    });
    return joined(words, "_");
}

void addQualifiers(CXType type, std::string& qualifiers)
{
    const CXType plain = clang_getCanonicalType(type);
    if (clang_isConstQualifiedType(plain) != 0 && !hasWord(qualifiers, "const"))
        qualifiers.insert(0, "const ");
    if (clang_isVolatileQualifiedType(plain) != 0 && !hasWord(qualifiers, "volatile"))
        qualifiers += "volatile ";
}

/// Drops the ` + 0` that a padding macro leaves behind.
std::string withoutPadding(const std::string& length)
{
    return length.ends_with(" + 0") ? length.substr(0, length.size() - 4) : length;
}

} // namespace

std::string Printer::Declared::text() const
{
    // The star of a lone pointer goes with its type.
    const std::size_t stars = std::min(declarator.find_first_not_of("*&"), declarator.size());
    return trimmedText(type + declarator.substr(0, stars) + " " + declarator.substr(stars));
}

std::string fieldNameOf(CXCursor field)
{
    std::string name = nameOf(field);
    if (isInLibrary(field) && name.ends_with('_'))
        name.pop_back();
    return isReservedWord(name) ? name + "_" : name;
}

Cursors writtenExtentsOf(CXCursor declaration)
{
    Cursors children = childrenOf(declaration);
    const auto value = isVariable(declaration) || declaration.kind == CXCursor_FieldDecl
                           ? initialiserOf(declaration)
                           : std::nullopt;
    if (value || isCast(declaration))
        children.pop_back();
    Cursors extents;
    for (const CXCursor& child : children) {
        const CXCursor named = clang_getCursorReferenced(child);
        if (clang_isExpression(child.kind) != 0)
            extents.push_back(child);
        else if (child.kind == CXCursor_TypeRef &&
                 (named.kind == CXCursor_TypedefDecl || named.kind == CXCursor_TypeAliasDecl))
            std::ranges::copy(writtenExtentsOf(named), std::back_inserter(extents));
    }
    return extents;
}

void Printer::findArrayLengths()
{
    const auto isLocal = [](CXCursor part) {
        return variableIn(part) && !isGlobal(*variableIn(part));
    };
    const auto visit = [&](CXCursor declaration) {
        if (clang_isDeclaration(declaration.kind) == 0 || !isStd(typeOf(declaration), "array"))
            return;
        Cursors written = writtenExtentsOf(declaration);
        for (CXType type = typeOf(declaration); isStd(type, "array") && !written.empty() &&
                                                integerOf(written.back()) == lengthOf(type);
             type = elementOf(type), written.pop_back()) {
            auto& length =
                m_arrayLengths.emplace(idOf(declarationOf(type)), written.back()).first->second;
            if (anyIn(written.back(), isLocal) ||
                (length && m_program.textOf(*length) != m_program.textOf(written.back())))
                length.reset();
        }
    };
    for (const CXCursor& top :
         m_program.mentions("array") ? m_program.unit().topLevel() : Cursors())
        forEachIn(top, visit);
}

std::string Printer::lengthText(CXType array, Cursors& written, CXCursor place)
{
    const auto length = lengthOf(array);
    const bool isVariableLength = plainType(array).kind == CXType_VariableArray;
    if (!written.empty() && (isVariableLength || (length && integerOf(written.back()) == length))) {
        const CXCursor extent = written.back();
        written.pop_back();
        return withoutPadding(value(extent));
    }
    if (isVariableLength)
        refuse("type", spellingOf(array), extentOf(place));
    const auto known = isStd(array, "array") ? m_arrayLengths.find(idOf(declarationOf(array)))
                                             : m_arrayLengths.end();
    if (known != m_arrayLengths.end() && known->second)
        return value(*known->second);
    return length ? std::to_string(*length) : "";
}

Printer::Declared Printer::declared(CXType type, std::string declarator, CXCursor place,
                                    Cursors written)
{
    std::string qualifiers;
    while (true) {
        const CXType plain = clang_getCanonicalType(type);
        if (isReference(type)) {
            declarator.insert(0, "&");
            type =
                clang_getPointeeType(isReference(type) && type.kind == plain.kind ? type : plain);
        } else if (isPointer(type)) {
            declarator.insert(0,
                              clang_isRestrictQualifiedType(plain) != 0 ? "*__restrict__ " : "*");
            qualifiers.clear();
            type = elementOf(type);
        } else if (isArray(type)) {
            if (declarator.starts_with('*') || declarator.starts_with('&'))
                declarator.insert(0, "(").append(")");
            declarator += "[" + lengthText(type, written, place) + "]";
            addQualifiers(type, qualifiers);
            type = elementOf(type);
        } else {
            addQualifiers(type, qualifiers);
            return {qualifiers + baseTypeText(type, place), declarator};
        }
    }
}

Printer::Declared Printer::declared(CXCursor declaration, const std::string& name)
{
    return declared(typeOf(declaration), name, declaration, writtenExtentsOf(declaration));
}

Printer::Declared Printer::decayed(CXType array, const std::string& name, CXCursor place)
{
    return declared(elementOf(plainType(array)), "*" + name, place, {});
}

std::string Printer::typeText(CXType type, CXCursor place)
{
    return declared(type, "", place, isCast(place) ? writtenExtentsOf(place) : Cursors()).text();
}

std::string Printer::baseTypeText(CXType type, CXCursor place)
{
    if (const std::string scalar = scalarName(type); !scalar.empty()) {
        const std::string written = identifierFrom(spellingOf(type));
        const bool isStandard = hasWord("size_t int8_t int16_t int32_t int64_t uint8_t uint16_t "
                                        "uint32_t uint64_t",
                                        written.empty() ? "none" : written) &&
                                (isInLibrary(clang_getTypeDeclaration(type)) ||
                                 (written == "size_t" && scalar == "unsigned long"));
        return isStandard ? written : scalar;
    }
    if (plainType(type).kind == CXType_Void)
        return "void";
    if (const auto lanes = isLanes(type) ? std::optional(type) : lanesOfUnion(type))
        return lanesName(*lanes);
    if (!isRecord(type) || isStateless(type))
        refuse("type", spellingOf(type), extentOf(place));
    return recordName(type, place);
}

std::string Printer::lanesName(CXType type)
{
    const std::string lane = scalarName(elementOf(plainType(type)));
    const std::string wanted = fmt::format("{}_x{}", identifierFrom(lane), *lengthOf(type));
    return itemFor(wanted, wanted, false, [&](const std::string& name) {
        return Listing::Item{
            Listing::Kind::Type,
            fmt::format("typedef struct {{ {} lane[{}]; }} {};", lane, *lengthOf(type), name)};
    });
}

std::string Printer::rowTypeName(CXType array)
{
    return itemFor(
        "row " + spellingOf(plainType(array)), "Row", false, [&](const std::string& name) {
            return Listing::Item{
                Listing::Kind::Type,
                "typedef " + declared(plainType(array), name, m_frame.function, {}).text() + ";"};
        });
}

std::string Printer::fieldsText(CXType type, CXCursor place)
{
    std::string text;
    long long offset = 0;
    const Cursors fields = fieldsOf(type);
    for (const CXCursor& field : fields) {
        const CXType own = typeOf(field);
        if (clang_Cursor_isBitField(field) != 0)
            refuse("bit-field", nameOf(field), nameExtentOf(field));
        if (isReference(own) || nameOf(field).empty() || nameOf(field).ends_with(')'))
            refuse("type", spellingOf(own), extentOf(isInLibrary(field) ? place : field));
        if (isStateless(own)) {
            m_partialRecords.insert(idOf(declarationOf(type)));
            continue;
        }
        refuseIfBroken(field);
        const long long actual = clang_Cursor_getOffsetOfField(field) / kByteBits;
        const long long natural = std::max(1LL, clang_Type_getAlignOf(own));
        // The struct's own alignment goes to its first field.
        const bool isOveraligned = text.empty() && std::ranges::all_of(fields, [&](CXCursor other) {
                                       return clang_Type_getAlignOf(typeOf(other)) <
                                              clang_Type_getAlignOf(plainType(type));
                                   });
        long long alignment = isOveraligned ? clang_Type_getAlignOf(plainType(type)) : natural;
        const bool isPartial = m_partialRecords.contains(idOf(declarationOf(type)));
        while (!isPartial && ceilDiv(offset, alignment) * alignment < actual)
            alignment *= 2;
        if (!isPartial && (ceilDiv(offset, alignment) * alignment != actual ||
                           clang_Type_getAlignOf(plainType(type)) < natural))
            refuse("layout", spellingOf(type), extentOf(declarationOf(type)));
        offset = actual + clang_Type_getSizeOf(own);
        text +=
            fmt::format(" {}{};", alignment > natural ? fmt::format("alignas({}) ", alignment) : "",
                        declared(own, fieldNameOf(field), isInLibrary(field) ? place : field,
                                 isInLibrary(field) ? Cursors() : writtenExtentsOf(field))
                            .text());
    }
    return text;
}

std::string Printer::recordName(CXType type, CXCursor place)
{
    if (std::string name = builtInName(type); !name.empty())
        return name;
    const CXCursor record = declarationOf(type);
    const std::string id = idOf(record);
    if (m_openRecords.contains(id))
        return "struct " + m_names.at(id);
    if (record.kind == CXCursor_UnionDecl)
        refuse("union", "union", extentOf(record));
    if (clang_isInvalidDeclaration(record) != 0)
        throw m_program.errorAt(record, extentOf(record));
    for (const CXCursor& part : childrenOf(patternOf(record))) {
        if (part.kind == CXCursor_CXXBaseSpecifier || clang_CXXMethod_isVirtual(part) != 0)
            refuse("inheritance", nameOf(record), extentOf(part));
        // A destructor is never run, which is right only if it does no more than free and print.
        const auto destructor =
            part.kind == CXCursor_Destructor ? m_program.writtenDefinitionOf(part) : std::nullopt;
        if (destructor && (!m_finder.ofFunction(*destructor).elementStores.empty() ||
                           !m_finder.ofFunction(*destructor).assigns.empty()))
            refuse("destructor", nameOf(record), extentOf(part));
    }
    // A struct without a tag goes by its typedef's name.
    const std::string spelling = spellingOf(plainType(typeOf(record)));
    std::string wanted = spelling.find('(') != std::string::npos && !hasWord(spelling, "namespace")
                             ? "Struct" + std::to_string(extentOf(record).line)
                             : identifierFrom(spelling);
    constexpr std::size_t kLongestName = 28;
    if (isInLibrary(record) && (wanted.size() > kLongestName || wanted == nameOf(record)))
        wanted = "std_" + nameOf(record);
    return itemFor(id, wanted, !isInLibrary(record), [&](const std::string& name) {
        const FrameScope scope(*this, {});
        m_openRecords.insert(id);
        std::string fields;
        try {
            fields = fieldsText(type, place);
        } catch (const Refusal&) {
            m_openRecords.erase(id);
            throw;
        }
        m_openRecords.erase(id);
        const std::string tag = hasWord(fields, "struct") ? name + " " : "";
        return Listing::Item{Listing::Kind::Type,
                             fmt::format("typedef struct {}{{{} }} {};", tag, fields, name),
                             extentOf(record)};
    });
}

std::string Printer::bytesText(CXType type, CXCursor place, Cursors written)
{
    if (!isArray(type))
        return "sizeof(" + declared(plainType(type), "", place, {}).text() + ")";
    const std::string length = enclosed(lengthText(type, written, place));
    return bytesText(elementOf(plainType(type)), place, written) + " * " + length;
}

std::string Printer::sizeOf(CXCursor expression)
{
    const std::string text(m_program.textOf(expression));
    const Cursors children = childrenOf(expression);
    const auto bytes = integerOf(expression);
    const bool isSize = text.starts_with("sizeof");
    const bool isOfValue = !children.empty() && clang_isExpression(children.back().kind) != 0 &&
                           extentOf(children.back()).end == extentOf(expression).end;
    if (isSize && isOfValue) {
        const CXType type = typeOf(children.back());
        const auto named = variableIn(children.back());
        // An array that is a parameter is a pointer.
        if (!bytes || clang_Type_getSizeOf(type) == *bytes) {
            if (!isArray(type) || (named && isReference(typeOf(*named))) || isStd(type, "array"))
                return enclosed(bytesText(type, expression));
            if (!named || named->kind != CXCursor_ParmDecl)
                return "sizeof(" + unenclosed(value(children.back())) + ")";
        }
    } else if (isSize && !children.empty() && children.back().kind == CXCursor_TypeRef && bytes &&
               clang_Type_getSizeOf(typeOf(children.back())) == *bytes &&
               text.find_first_of("*[<") == std::string::npos) {
        return enclosed(
            bytesText(typeOf(children.back()), expression, writtenExtentsOf(expression)));
    } else if (isSize && children.size() == operandsOf(expression).size()) {
        const auto isKeyword = [](const std::string& word) {
            return hasWord("sizeof char short int long float double unsigned signed", word);
        };
        if (std::ranges::all_of(namesIn(text.substr(0, text.find('['))), isKeyword))
            return withOperands(expression);
    }
    if (!bytes)
        refuse("text", text, extentOf(expression));
    return literalText(*bytes, typeOf(expression));
}

} // namespace tilescope::inline parse::c
