#pragma once

#include "core/analysis/reduction.h"
#include "core/ir/ranges.h"
#include "core/schedule/schedule.h"

#include <map>

namespace tilescope::inline schedule::inline space {

/// What the user asks to see. Whatever is left out is chosen to suit the schedule.
struct SpaceChoice {
    std::vector<std::string> loops; ///< Up to two of the program's, as `loopLabel` names them.
    std::map<std::string, std::int64_t> held; ///< Values of the other loops, by name.
    /// A position in `IterationSpace::stages`. By default the first refusal, else the last.
    std::optional<int> stage;
};

/// A 2-D slice of a program's iterations, laid out as a schedule runs them: outer loop downwards,
/// inner loop to the right, so that it reads like a page.
struct IterationSpace {
    /// The program as written, or after a step. A refused step is shown as it would turn out.
    struct Stage {
        std::string step; ///< Empty for the program as written.
        Span span;
        bool isRefused = false;
    };

    /// A loop that is not drawn, and keeps one value.
    struct HeldLoop {
        std::string name;
        Range range;
        std::int64_t value = 0;
    };

    /// An axis. Places count in distances between neighbouring points, from 0.
    struct Ruler {
        std::string title;    ///< "j", or "4 * jo + ji". Empty if no loop runs along it.
        std::string parallel; ///< Those of its loops whose iterations run at once.
        std::map<std::int64_t, double> places; ///< By value.
        double length = 0;
    };

    /// The iterations of one inner loop. Panels of one band share their outer loop.
    struct Panel {
        int band = 0;
        Ruler columns;
        std::vector<std::string> statements;
    };

    /// One instance of a statement.
    struct Point {
        Witness::Instance instance;
        int statement = 0; ///< A position in `statements`.
        int panel = 0;
        std::int64_t row = 0;
        std::int64_t column = 0;
        double x = 0; ///< On its panel's rulers.
        double y = 0;
        int wave = 0; ///< The length of the longest chain of arrows that ends here.
    };

    struct Tile {
        int panel = 0;
        int level = 0; ///< 0 for the largest.
        double left = 0;
        double top = 0;
        double right = 0;
        double bottom = 0;
    };

    /// Arrows that are alike: a line of the legend.
    struct Dependence {
        std::string array;
        bool isFlow = false;
        bool isAnti = false;
        bool isOutput = false;
        /// Set between instances of a reduction, which may swap but not run at once.
        std::optional<ReductionKind> reduction;
        bool isUncertain = false; ///< Data decides whether the two really meet.
        bool isBroken = false;    ///< Some of its arrows are.
        std::string distance;     ///< "(1, −1)", or two such; empty if it has more.
    };

    /// From one point to the next that must wait for it, in the program as written.
    struct Arrow {
        int source = 0;
        int sink = 0;
        int dependence = 0;
        bool isBroken = false; ///< It points backwards, or joins iterations that run at once.
    };

    /// Why this stage's step is refused, or would be if it were not forced.
    struct Refusal {
        Diagnostic problem;
        std::vector<Repair> repairs;
        std::optional<Arrow> witness;
        Witness::Kind kind = Witness::Kind::Flow;
        std::string element;
        bool isSum = false;      ///< Both ends add to the element.
        bool isBackward = false; ///< The witness's sink would run before its source.
        bool isRace = false;     ///< Its two ends would run at once.
    };

    std::vector<Stage> stages;
    int stage = 0;
    std::vector<std::string> loops; ///< The one or two that are drawn, outer first.
    std::vector<std::string> allLoops;
    std::vector<HeldLoop> held;
    bool isCut = false; ///< The loops are longer than the part that is drawn.

    std::vector<std::string> statements;
    int mainStatement = 0; ///< The one whose loops were chosen.
    std::vector<Ruler> bands;
    std::vector<Panel> panels;
    /// The slice's, in the order that they run; then any ends of the witness that lie outside it.
    std::vector<Point> points;
    int sliceSize = 0;
    int waveCount = 0;
    int crowding = 1; ///< The most statements that share one place.
    std::vector<Tile> tiles;
    std::vector<Dependence> dependences;
    std::vector<Arrow> arrows;

    std::optional<Refusal> refusal;
    std::vector<Message> notes;        ///< The step's.
    std::vector<std::string> nesting;  ///< The loops around the main statement, outermost first.
    std::vector<std::string> parallel; ///< Those of them whose iterations run at once.

    /// "(1, −1)": rows, then columns.
    [[nodiscard]] std::string distanceOf(const Arrow& arrow) const;
};

/// At most this many values of each loop are drawn.
constexpr std::int64_t kSpaceSide = 32;

/// Takes about as long at any size, since only the slice is enumerated. Fails if there is no loop.
[[nodiscard]] Result<IterationSpace>
iterationSpaceOf(const Nest& original, const Scheduled& scheduled, const Parameters& parameters,
                 const Machine& machine, const SpaceChoice& choice = {});

} // namespace tilescope::inline schedule::inline space
