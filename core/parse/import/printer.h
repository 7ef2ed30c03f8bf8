#pragma once

#include "core/parse/import/listing.h"
#include "core/parse/import/slice.h"

namespace tilescope::inline parse::c {

/// A program in the editor's language.
struct Printed {
    Lines lines;
    Parameters parameters;
    std::vector<Remark> notes;
};

/// Prints functions, and the types and globals that they need, from Clang's typed tree. What is
/// already in the editor's language is copied with its layout and comments. Classes become structs
/// and free functions. Whatever would change its meaning is refused. Use each printer once.
class Printer {
public:
    /// With `usesInputs`, the arrays get Tilescope's inputs in any case.
    Printer(EffectFinder& finder, Purpose setUp, bool usesInputs);

    [[nodiscard]] Printed printRoute(const Route& route, bool isForced);
    /// `launch` is the user's text, such as `add<<<4, 256>>>(X, Y, 1000)`.
    [[nodiscard]] Printed printLaunch(CXCursor kernel, const std::string& launch);

private:
    using Names = std::map<std::string, std::string>;
    using Pieces = std::vector<std::pair<Extent, std::string>>;

    /// The function whose code is being printed.
    struct Frame {
        CXCursor function = clang_getNullCursor();
        Purpose purpose = Purpose::Kernel;
        bool isOnDevice = false;
        const Slice* slice = nullptr;
        const Stage* stage = nullptr;
        std::string self; ///< What to write for `*this`.
        Names bindings;   ///< What to write for some variables, by `idOf`.
        std::set<std::string> templateNames;
    };

    /// Makes a frame the current one, until the end of the scope.
    class FrameScope {
    public:
        FrameScope(Printer& printer, Frame frame);
        FrameScope(const FrameScope&) = delete;
        FrameScope& operator=(const FrameScope&) = delete;
        ~FrameScope();

    private:
        Printer& m_printer;
        Frame m_outer;
    };

    struct Declared {
        std::string type;       ///< "const float"
        std::string declarator; ///< "(*rows)[N] = A"
        std::string then;       ///< Statements that must follow.

        [[nodiscard]] std::string text() const;
    };

    struct Capture {
        std::optional<CXCursor> variable; ///< None for `this`.
        std::string field;
        bool isByReference = true;
    };

    // In printer.cpp: the whole program.
    [[nodiscard]] Printed finish(const std::vector<std::string>& roots, const std::string& last);
    void hoist(const Slice& slice);
    [[nodiscard]] std::string entryFor(CXCursor function, const std::string& name,
                                       const Cursors& parameters);
    /// An initialiser that is made of new parameters of the entry.
    [[nodiscard]] std::string inputFor(CXType type, const std::string& name,
                                       std::vector<std::string>& parameters);
    /// The name of an item that `make` prints, given the name, the first time that it is needed.
    std::string itemFor(const std::string& key, const std::string& wanted, bool isUsersOwn,
                        const std::function<Listing::Item(const std::string&)>& make);
    void note(const std::string& reason, const std::string& name, CXCursor code);
    void refuseIfBroken(CXCursor code) const;
    /// The code's text, with these texts in place of some stretches.
    [[nodiscard]] std::string spliced(CXCursor code, const Extent& extent, const Pieces& pieces);

    // In print_types.cpp.
    /// `written` are the extents of its arrays as the file has them, the innermost first.
    [[nodiscard]] Declared declared(CXType type, std::string declarator, CXCursor place,
                                    Cursors written);
    [[nodiscard]] Declared declared(CXCursor declaration, const std::string& name);
    /// A pointer to the first element of an array.
    [[nodiscard]] Declared decayed(CXType array, const std::string& name, CXCursor place);
    [[nodiscard]] std::string typeText(CXType type, CXCursor place);
    [[nodiscard]] std::string baseTypeText(CXType type, CXCursor place);
    [[nodiscard]] std::string lengthText(CXType array, Cursors& written, CXCursor place);
    [[nodiscard]] std::string bytesText(CXType type, CXCursor place, Cursors written = {});
    [[nodiscard]] std::string sizeOf(CXCursor expression);
    [[nodiscard]] std::string recordName(CXType type, CXCursor place);
    [[nodiscard]] std::string fieldsText(CXType type, CXCursor place);
    [[nodiscard]] std::string lanesName(CXType type);
    /// A typedef of an array type.
    [[nodiscard]] std::string rowTypeName(CXType array);
    void findArrayLengths();

    // In print_variables.cpp.
    [[nodiscard]] std::string localName(CXCursor variable) const;
    [[nodiscard]] std::string nameText(CXCursor use, CXCursor declaration);
    [[nodiscard]] std::string libraryNameText(CXCursor use, CXCursor declaration);
    [[nodiscard]] std::string globalName(CXCursor declaration);
    [[nodiscard]] std::string enumeratorName(CXCursor enumerator);
    /// `element` is the place that a range-for gives it.
    [[nodiscard]] Declared variable(CXCursor declaration, const std::string& name,
                                    const std::optional<std::string>& element = {});
    [[nodiscard]] Declared arrayVariable(CXCursor declaration, const std::string& name,
                                         const std::optional<std::string>& element);
    [[nodiscard]] std::string bindingsText(CXCursor declaration, const std::string& name);
    [[nodiscard]] std::string declarations(CXCursor statement, bool isSliced);

    // In print_expressions.cpp.
    /// It binds at least as tightly as the file's own text for it.
    [[nodiscard]] std::string expression(CXCursor code);
    /// As an argument, or after `=`.
    [[nodiscard]] std::string value(CXCursor code);
    /// Likewise, but a list in braces has no type before it.
    [[nodiscard]] std::string initialiser(CXCursor code);
    [[nodiscard]] std::string withOperands(CXCursor code);
    [[nodiscard]] std::string implicit(CXCursor code);
    [[nodiscard]] std::string operation(CXCursor code);
    [[nodiscard]] std::string lanesOperation(CXCursor code, std::string sign);
    [[nodiscard]] std::string subscript(CXCursor code);
    [[nodiscard]] std::string member(CXCursor code);
    [[nodiscard]] std::string cast(CXCursor code);
    [[nodiscard]] std::string braceList(CXCursor code);
    [[nodiscard]] std::string zeroOf(CXType type, CXCursor place);
    /// What the expression does, without its value. Empty if that is nothing.
    [[nodiscard]] std::string effectsText(CXCursor code);

    // In print_calls.cpp.
    [[nodiscard]] std::string call(CXCursor code);
    [[nodiscard]] std::string libraryCall(const Call& call);
    [[nodiscard]] std::string builtInCall(const Call& call);
    /// Writes out a library function that is one expression.
    [[nodiscard]] std::optional<std::string> inlined(const Call& call, CXCursor definition);
    [[nodiscard]] std::string callText(const Call& call, CXCursor definition,
                                       const std::string& name, const Cursors& parameters);
    [[nodiscard]] std::string templateArguments(const Call& call, CXCursor definition);
    [[nodiscard]] std::string objectText(const Call& call);
    /// With a cast where the parameter's type makes a difference.
    [[nodiscard]] std::string converted(CXCursor argument, CXType type);

    // In print_functions.cpp.
    [[nodiscard]] std::string functionName(CXCursor definition);
    [[nodiscard]] std::string stageName(const Stage& stage);
    [[nodiscard]] Listing::Item functionItem(const std::string& name, const Cursors& parameters);
    [[nodiscard]] std::string headText(const std::string& name, const Cursors& parameters);
    [[nodiscard]] Declared parameter(CXCursor declaration);
    [[nodiscard]] Cursors parametersOf(CXCursor definition);
    [[nodiscard]] Cursors parametersOf(const Stage& stage) const;
    [[nodiscard]] Frame frameFor(CXCursor function, Purpose purpose);

    // In print_classes.cpp.
    [[nodiscard]] std::string construction(const Call& call);
    [[nodiscard]] std::string vectorOfList(CXType type, CXCursor list);
    /// Nothing if default construction leaves the object unset.
    [[nodiscard]] std::optional<std::string> defaultOf(CXType type, CXCursor place);
    /// Statements that give `self` the values of its members, by field name, or their defaults.
    [[nodiscard]] std::string
    memberValues(CXType type, const std::map<std::string, CXCursor>& values, CXCursor place);
    [[nodiscard]] std::string copyOf(CXType type, const std::string& from, CXCursor place);
    [[nodiscard]] std::string assignment(const Call& call);
    [[nodiscard]] std::string assignerName(CXType type, CXCursor place);
    [[nodiscard]] std::string allocation(CXCursor code);
    [[nodiscard]] std::string rowOf(CXType rows, const std::string& object,
                                    const std::string& index, CXCursor place);
    [[nodiscard]] std::string closure(CXCursor lambda);

    // In print_statements.cpp.
    /// With its semicolon. Empty if the slice drops it.
    [[nodiscard]] std::string statement(CXCursor code);
    [[nodiscard]] std::string keptStatement(CXCursor code);
    [[nodiscard]] std::string block(CXCursor code);
    [[nodiscard]] std::string controlStatement(CXCursor code);
    [[nodiscard]] std::string liveBranches(CXCursor code, const Cursors& live);
    [[nodiscard]] std::string rangeFor(CXCursor code, bool isFirstOnly);
    [[nodiscard]] std::string returnStatement(CXCursor code);
    [[nodiscard]] std::string towardKernel(std::size_t depth);
    [[nodiscard]] std::string targetCall();
    [[nodiscard]] std::string kernelMark(CXCursor code);
    /// Starts a line that is indented like the one where the code starts.
    [[nodiscard]] std::string lineBreakAt(CXCursor code);

    EffectFinder& m_finder;
    Program& m_program;
    Purpose m_setUp;
    bool m_usesInputs;
    Listing m_listing;
    std::string m_self; ///< The name of a method's object.
    Frame m_frame;
    int m_depth = 0;
    const Route* m_route = nullptr;
    Slice m_routeSlice;
    std::string m_kernelName;
    Names m_names;                             ///< Of the items, by the key of `itemFor`.
    std::map<std::string, Refusal> m_refusals; ///< Likewise, of those that cannot be printed.
    Names m_hoisted;                           ///< By `idOf`.
    Names m_sizeTypes;
    std::set<std::string> m_openRecords;
    std::set<std::string> m_partialRecords; ///< Those that lack a field, and so have another size.
    /// By the type of a `std::array`, its length as the file writes it. None if that is not unique.
    std::map<std::string, std::optional<CXCursor>> m_arrayLengths;
    std::map<std::string, std::vector<Capture>> m_captures; ///< By the type of a lambda.
    std::map<std::string, std::pair<std::string, std::string>>
        m_rows; ///< A row's start and length.
    Parameters m_parameters;
    std::vector<Remark> m_notes;
};

/// The integer parameters of a user's function template, with the values that they have here.
struct TemplateInteger {
    CXCursor parameter;
    long long value = 0;
};
[[nodiscard]] std::vector<TemplateInteger> templateIntegersOf(CXCursor function);
[[nodiscard]] std::string fieldNameOf(CXCursor field);
[[nodiscard]] std::string literalText(long long number, CXType type);
/// The extents that a declaration or a cast writes in its type, through any typedefs.
[[nodiscard]] Cursors writtenExtentsOf(CXCursor declaration);
/// Whether the expression is a row of a vector of vectors.
[[nodiscard]] bool isRow(CXCursor expression);
/// The object that an implicit copy or move is made from, or else the expression.
[[nodiscard]] CXCursor ignoringCopies(CXCursor expression);

} // namespace tilescope::inline parse::c
