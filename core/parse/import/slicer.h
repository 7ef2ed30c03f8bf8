#pragma once

#include "core/parse/import/slice.h"

namespace tilescope::inline parse::c {

/// Works out a `Slice`: it keeps some statements, and then all that those need.
class Slicer {
public:
    Slicer(EffectFinder& finder, Purpose purpose) : m_finder(finder), m_purpose(purpose) {}

    [[nodiscard]] Slice ofFunction(CXCursor function);
    [[nodiscard]] Slice ofRoute(const Route& route, bool isForced, const PrintCheck& check);

private:
    static constexpr int kNone = -1;

    /// A simple statement, a variable's declaration, a block, or the head of a loop or an `if`.
    struct Part {
        CXCursor code; ///< Null for code that Clang has lost.
        CXCursor function;
        Extent extent;
        int parent = kNone;
        Cursors expressions;
        Effects effects;
        std::string variable; ///< The one that it declares or assigns, which `effects` leaves out.
        bool isInKernel = false;
        bool isSeed = false;   ///< It is kept in any case.
        bool isToward = false; ///< It lies around the kernel.
        Slice::Keep keep = Slice::Keep::Nothing;
    };

    // In slice_parts.cpp.
    int addPart(CXCursor code, int parent, const Cursors& expressions = {});
    void addStatement(CXCursor statement, int parent);
    void addLostCode(CXCursor block, int parent, unsigned before);
    void addAncestor(const Stage& stage, std::size_t depth, int parent);
    void addTarget(const Stage& stage, int parent);
    /// A parameter that nothing gives, and that a `switch` tests, gets the value of its case.
    void takeCase(CXCursor choice, CXCursor label);
    /// Loops that only share a counter, as in C89, do not need each other.
    void separateCounters();
    void markSeeds();

    // In slice.cpp.
    [[nodiscard]] Slice finish();
    [[nodiscard]] bool isDeclaredLater(const Part& declaration) const;
    /// False if a variable has become a parameter, so that the work must start again.
    [[nodiscard]] bool close();
    [[nodiscard]] Slice::Keep wantedKeepOf(const Part& part);
    [[nodiscard]] bool isNeededJump(const Part& part) const;
    [[nodiscard]] bool writesWhatIsNeeded(const Part& part);
    [[nodiscard]] bool keep(int at, Slice::Keep wanted);
    void need(const Part& part);
    [[nodiscard]] std::optional<Refusal> refusalOf(const Part& part, Slice::Keep wanted);
    /// Makes parameters of the numbers that a part sets, or else throws.
    void hoistOrThrow(const Part& part, const Refusal& refusal);
    [[nodiscard]] bool canHoist(const std::string& id) const;

    EffectFinder& m_finder;
    Purpose m_purpose;
    const Route* m_route = nullptr;
    const PrintCheck* m_check = nullptr;
    bool m_isForced = false;
    CXCursor m_function = clang_getNullCursor();
    bool m_isInKernel = false;
    std::vector<Part> m_parts;
    Ids m_neededGroups;
    Ids m_neededElements;  ///< Groups.
    Ids m_addressedGroups; ///< Those with a needed variable that a pointer may lead to.
    Slice m_slice;
};

} // namespace tilescope::inline parse::c
