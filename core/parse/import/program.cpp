// The part of Program that parses files, and finds those that belong together.

#include "core/parse/import/program.h"

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/parse/import/defines.h"
#include "core/parse/import/expansion.h"
#include "core/parse/import/headers.h"
#include "core/parse/import/library.h"

#include <algorithm>
#include <filesystem>

namespace tilescope::inline parse::c {
namespace {

namespace fs = std::filesystem;

constexpr int kMostFoldersUp = 4;
constexpr std::size_t kMostNearbyFiles = 200;
constexpr std::size_t kMostNeighbours = 16;

std::string suffixOf(const fs::path& path)
{
    return lowerCase(path.extension().string());
}

bool isSourceFile(const fs::path& path)
{
    const std::string suffix = suffixOf(path);
    return suffix == ".c" || suffix == ".cpp" || suffix == ".cc" || suffix == ".cxx" ||
           suffix == ".cu";
}

std::vector<std::string> languageArguments(const std::string& file, const std::string& text)
{
    const std::string suffix = suffixOf(file);
    const auto has = [&](std::string_view word) { return hasWord(text, word); };
    // The types are those of 64-bit Linux on every system.
    std::vector<std::string> words =
        textWords("-w -ferror-limit=0 --target=x86_64-linux-gnu -nostdinc -isystem");
    words.emplace_back(kHeaderFolder);
    std::string more = "-xc++ -std=gnu++17 -Wno-register -Wno-c++11-narrowing";
    if (suffix == ".cu" || suffix == ".cuh" || (suffix != ".c" && has("__global__")))
        more = "-xcuda -std=gnu++17 -Wno-register -Wno-c++11-narrowing --cuda-host-only -nocudainc "
               "-nocudalib -D__CUDACC__ -D__CUDA_ARCH__=750 -include cuda_runtime.h";
    else if (suffix == ".c" || (suffix == ".h" && !has("std") && !has("template") && !has("class")))
        more = "-xc -std=gnu17 -Wno-implicit-function-declaration -Wno-implicit-int "
               "-Wno-int-conversion -Wno-incompatible-pointer-types";
    std::ranges::copy(textWords(more), std::back_inserter(words));
    return words;
}

/// Benchmark suites keep their shared headers in a folder beside the kernels' own.
std::optional<fs::path> folderWith(const std::string& header, const fs::path& file)
{
    std::error_code ignored;
    fs::path folder = fs::absolute(file, ignored).lexically_normal();
    for (int up = 0; up <= kMostFoldersUp; ++up) {
        folder = folder.parent_path();
        for (const char* name : {"", "include", "utilities", "common", "Common", "inc", "utils"})
            if (fs::is_regular_file(folder / name / header, ignored))
                return folder / name;
    }
    return std::nullopt;
}

/// Parses the file. If it finds a missing header's folder, it adds that to the options.
std::unique_ptr<Unit> parse(Options& options)
{
    auto unit = std::make_unique<Unit>(options.file, options.arguments, options.sources);
    for (const CompileError& error : unit->errors()) {
        const auto folder = error.missingHeader.empty()
                                ? std::nullopt
                                : folderWith(error.missingHeader, options.file);
        if (folder && std::ranges::count(options.arguments, "-I" + folder->string()) == 0) {
            options.arguments.push_back("-I" + folder->string());
            return parse(options);
        }
    }
    return unit;
}

/// Parses the file so that each given size counts, however the file defines it.
std::unique_ptr<Unit> parseWithSizes(Options& options)
{
    std::unique_ptr<Unit> unit = parse(options);
    if (!unit->errors().empty() && !options.given.empty()) {
        // A header may define all of its sizes or none, and a size may be a variable's name.
        const auto without = [&](const auto& isDropped) {
            Options rest = options;
            for (const Parameter& size : options.given)
                std::erase_if(rest.arguments, [&](const std::string& argument) {
                    return argument.starts_with("-D" + size.name + "=") && isDropped(size.name);
                });
            return rest;
        };
        Options plain = without([](const std::string&) { return true; });
        const std::set<std::string> defined = namesDefinedIn(*parse(plain));
        Options rest = without([&](const std::string& name) { return defined.contains(name); });
        if (auto other = parse(rest); other->errors().size() <= unit->errors().size()) {
            unit = std::move(other);
            options = rest;
        }
    }
    if (auto changed = withGivenValues(*unit, options.given)) {
        options.sources = std::move(*changed);
        unit = parse(options);
    }
    return unit;
}

/// The source files in the file's folder. A header may be included from the folder above, too.
Sources sourcesNear(const fs::path& file)
{
    std::vector<fs::path> folders{file.parent_path()};
    if (!isSourceFile(file))
        folders.push_back(file.parent_path().parent_path());
    Sources texts;
    std::error_code error;
    for (const fs::path& folder : folders) {
        for (fs::directory_iterator entry(folder, error);
             !error && entry != fs::directory_iterator(); entry.increment(error)) {
            if (!isSourceFile(entry->path()) || isSameFile(entry->path(), file))
                continue;
            if (texts.size() == kMostNearbyFiles)
                return {};
            if (const auto text = readTextFile(entry->path()).map(withPlainLineEnds))
                texts[entry->path().string()] = *text;
        }
    }
    return texts;
}

void collectDeclarations(const Cursors& cursors, Cursors& found)
{
    for (const CXCursor& cursor : cursors) {
        if (isFunction(cursor) || cursor.kind == CXCursor_VarDecl)
            found.push_back(cursor);
        else if (clang_isDeclaration(cursor.kind) != 0 && cursor.kind != CXCursor_TypedefDecl &&
                 cursor.kind != CXCursor_ClassTemplate)
            collectDeclarations(childrenOf(cursor), found);
    }
}

std::optional<CXCursor> definitionIn(const Unit& unit, const std::string& id)
{
    for (const CXCursor& declaration : declarationsIn(unit))
        if (idOf(declaration) == id &&
            (isVariable(declaration) ? clang_Cursor_hasVarDeclExternalStorage(declaration) == 0
                                     : clang_isCursorDefinition(declaration) != 0))
            return declaration;
    return std::nullopt;
}

} // namespace

Cursors declarationsIn(const Unit& unit)
{
    Cursors found;
    collectDeclarations(unit.topLevel(), found);
    return found;
}

Program::Program(Options options) : m_options(std::move(options))
{
    load(m_options);
}

const Unit* Program::load(Options options)
{
    std::vector<std::string> defines;
    for (const std::string& argument : options.arguments)
        if (argument.starts_with("-D"))
            defines.push_back(argument.substr(2));
    const auto language = languageArguments(options.file, options.sources.at(options.file));
    options.arguments.insert(options.arguments.begin(), language.begin(), language.end());
    const std::unique_ptr<Unit> written = parseWithSizes(options);
    const Expansion expansion = expandAllButSizes(*written, options.file, options.arguments);
    for (const Parameter& size : expansion.sizes)
        if (valueOf(m_sizes, size.name).value_or(size.value) != size.value)
            return nullptr;
    for (const Parameter& size : expansion.sizes)
        setValue(m_sizes, size.name, size.value);
    const std::vector<std::string> unused = unusedNames(*written, defines, options.given);
    if (m_units.empty())
        m_unused = unused;
    std::erase_if(m_unused,
                  [&](const std::string& name) { return std::ranges::count(unused, name) == 0; });
    const Unit& unit = *m_units.emplace_back(
        std::make_unique<Unit>(options.file, options.arguments, expansion.sources));
    for (const auto& [file, text] : unit.sources())
        for (const Word& word : unit.wordsIn({file, 0, static_cast<unsigned>(text.size())}))
            m_words.insert(word.text);
    return &unit;
}

const Unit* Program::neighbour(const std::string& path)
{
    if (!m_neighbours.contains(path) && m_neighbours.size() < kMostNeighbours) {
        Options options = m_options;
        options.file = path;
        options.sources[path] = m_nearbyTexts->at(path);
        m_neighbours[path] = load(std::move(options));
    }
    return m_neighbours.contains(path) ? m_neighbours.at(path) : nullptr;
}

const Unit& Program::unitOf(CXCursor cursor) const
{
    const auto found =
        std::ranges::find_if(m_units, [&](auto& unit) { return unit->owns(cursor); });
    return found == m_units.end() ? unit() : **found;
}

std::set<std::string> Program::files() const
{
    std::set<std::string> all;
    for (const auto& unit : m_units)
        for (const auto& [file, text] : unit->sources())
            all.insert(file);
    return all;
}

std::optional<CXCursor> Program::definitionOf(CXCursor declaration)
{
    if (const CXCursor own = clang_getCursorDefinition(declaration); !isNull(own))
        return own;
    const bool isFunctionOfLibrary =
        isFunction(declaration) && classify(declaration) != Callee::Unknown;
    if (isInLibrary(declaration) || isFunctionOfLibrary)
        return std::nullopt;
    const std::string id = idOf(declaration);
    // C takes `int n;` for a definition only at the end of the file.
    if (const auto own =
            isVariable(declaration) ? definitionIn(unitOf(declaration), id) : std::nullopt)
        return own;
    const auto [known, isNew] = m_elsewhere.emplace(id, std::nullopt);
    if (isNew)
        known->second = definitionIn(unit(), id);
    if (!isNew || known->second)
        return known->second;
    if (!m_nearbyTexts)
        m_nearbyTexts = sourcesNear(m_options.file);
    Cursors found;
    for (const auto& [path, text] : *m_nearbyTexts) {
        // A file with a `main` of its own is another program, unless it is the one that calls.
        const bool isOtherProgram =
            hasWord(text, "main") && mentions("main") && !m_neighbours.contains(path);
        const Unit* other =
            hasWord(text, nameOf(declaration)) && !isOtherProgram ? neighbour(path) : nullptr;
        if (const auto definition = other != nullptr ? definitionIn(*other, id) : std::nullopt)
            found.push_back(*definition);
    }
    return known->second = found.size() == 1 ? std::optional(found.front()) : std::nullopt;
}

std::optional<CXCursor> Program::writtenDefinitionOf(CXCursor function)
{
    if (!isFunction(function) || clang_CXXMethod_isDefaulted(function) != 0)
        return std::nullopt;
    // The library defines these only for Clang's constant expressions.
    if (isInLibrary(function) &&
        (nameOf(function) == "dim3" || classify(function) == Callee::BuiltIn))
        return std::nullopt;
    const auto definition = definitionOf(function);
    return definition && bodyOf(*definition) ? definition : std::nullopt;
}

const Unit* Program::callerOf(CXCursor function)
{
    if (!m_nearbyTexts)
        m_nearbyTexts = sourcesNear(m_options.file);
    const bool isLaunched = hasAttribute(function, CXCursor_CUDAGlobalAttr);
    std::vector<std::string> paths;
    for (const auto& [path, text] : *m_nearbyTexts)
        if (hasWord(text, nameOf(function)) &&
            (isLaunched ? text.find("<<<") != std::string::npos : hasWord(text, "main")))
            paths.push_back(path);
    const Unit* other = paths.size() == 1 ? neighbour(paths.front()) : nullptr;
    // It may have a function of that name itself.
    const auto own = other != nullptr ? definitionIn(*other, idOf(function)) : std::nullopt;
    return !own || isSameFile(extentOf(*own).file, extentOf(function).file) ? other : nullptr;
}

} // namespace tilescope::inline parse::c
