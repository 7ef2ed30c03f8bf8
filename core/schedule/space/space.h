#pragma once

#include "core/analysis/reduction.h"
#include "core/ir/ranges.h"
#include "core/schedule/schedule.h"

#include <map>

namespace tilescope::inline schedule::inline space {

/// What the user asks to see. Whatever is left out is chosen to suit the schedule.
struct SpaceChoice {
    std::vector<std::string> loops; ///< Up to two loops to draw, as `loopLabel` names them.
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

    /// The scale of an axis. Its places start at 0, in units of the distance between neighbouring
    /// points.
    struct AxisScale {
        std::string title;    ///< "j", or "4 * jo + ji". Empty if no loop runs along it.
        std::string parallel; ///< Those of its loops whose iterations run at once.
        std::map<std::int64_t, double> places; ///< By value.
        double length = 0;
    };

    /// The iterations of one inner loop. Panels of one band share their outer loop.
    struct Panel {
        int band = 0;
        AxisScale columns;
        std::vector<std::string> statements;
    };

    /// One instance of a statement.
    struct Point {
        Witness::Instance instance;
        int statement = 0; ///< A position in `statements`.
        int panel = 0;
        std::int64_t row = 0;
        std::int64_t column = 0;
        double x = 0; ///< On its panel's axis scales.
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

    /// A group of arrows with the same array and distance: one line of the legend.
    struct Dependence {
        std::string array;
        bool isFlow = false;
        bool isAnti = false;
        bool isOutput = false;
        /// Set between instances of a reduction, which may swap but not run at once.
        std::optional<ReductionKind> reduction;
        bool isUncertain = false; ///< It depends on data whether the dependence exists.
        bool isBroken = false;    ///< Some of its arrows are broken.
        std::string distance;     ///< "(1, −1)", or two such; empty if it has more.
    };

    /// A dependence of the program as written, from a point to one that must wait for it.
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
    std::vector<std::string> loops; ///< The one or two drawn loops, outer first.
    std::vector<std::string> allLoops;
    std::vector<HeldLoop> held;
    bool isCut = false;    ///< The loops are longer than the part that is drawn.
    bool hasJumps = false; ///< So a point may stand for any number of runs, or for none.

    std::vector<std::string> statements;
    int mainStatement = 0; ///< The statement whose loops were chosen.
    std::vector<AxisScale> bands;
    std::vector<Panel> panels;
    /// The slice's points in execution order, then the witness's source or sink if outside the
    /// slice.
    std::vector<Point> points;
    int sliceSize = 0;
    int waveCount = 0;
    int crowding = 1; ///< The most statements that share one place.
    std::vector<Tile> tiles;
    std::vector<Dependence> dependences;
    std::vector<Arrow> arrows;

    std::optional<Refusal> refusal;
    std::vector<Message> notes;        ///< The notes of this stage's step.
    std::vector<std::string> nesting;  ///< The loops around the main statement, outermost first.
    std::vector<std::string> parallel; ///< Those of them whose iterations run at once.

    /// The arrow's distance vector as text, rows then columns: "(1, −1)".
    [[nodiscard]] std::string distanceOf(const Arrow& arrow) const;
};

/// At most this many values of each loop are drawn.
constexpr std::int64_t kSpaceSide = 32;

/// Takes about as long at any size, since only the slice is enumerated. Fails if there is no loop.
[[nodiscard]] Result<IterationSpace>
iterationSpaceOf(const Nest& original, const Scheduled& scheduled, const Parameters& parameters,
                 const Machine& machine, const SpaceChoice& choice = {});

} // namespace tilescope::inline schedule::inline space
