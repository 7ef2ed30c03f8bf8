#pragma once

#include "core/experiment/study.h"
#include "core/search/tuner/band.h"

#include <fmt/format.h>
#include <set>

namespace tilescope::inline search::inline tuner {

/// The option that each call of `ScheduleBuilder::pick` takes, in the order of the calls. Missing
/// entries are 0, which is always the recipe's best guess.
using Picks = std::vector<int>;

/// Collects the steps that recipes write, statement by statement. They are not proved legal yet.
class ScheduleBuilder {
public:
    /// The study must outlive the builder.
    explicit ScheduleBuilder(const Study& study);

    /// Starts on a statement. `picks` decides the calls of `pick` that follow.
    void begin(const std::string& statement, Picks picks);
    /// The number of options in each call of `pick` since `begin`.
    [[nodiscard]] const std::vector<int>& choices() const { return m_choices; }
    /// Returns the option that the next entry of the picks selects. Duplicate options count once.
    std::int64_t pick(std::vector<std::int64_t> options);

    /// Adds a step, unless it cannot apply.
    bool add(const std::string& step);
    /// Splits a loop. Returns the two new loops' names: the original name plus a letter each.
    std::pair<std::string, std::string> split(const std::string& loop, std::int64_t size,
                                              std::string_view letters);
    void reorder(std::vector<std::string> wanted);
    /// Adds `round_up`, if the loop has a short tile.
    void roundUp(const std::string& loop);
    /// Stages an array, and returns the name of its buffer. `where` is "at kc" or the like.
    std::optional<std::string> stage(const std::string& array, const std::string& where);
    /// Changes a buffer's layout so that the dimension indexed by this loop is contiguous.
    void storeAlong(const std::string& buffer, const std::string& loop);
    /// The buffer's dimension that the statement indexes with this loop.
    [[nodiscard]] std::optional<int> dimensionOf(const std::string& buffer,
                                                 const std::string& loop) const;

    /// The label by which a step refers to the statement's loop of this name.
    [[nodiscard]] std::string label(const std::string& loop) const;
    /// The labels of the loops of the copy that fills a buffer, outermost first.
    [[nodiscard]] std::vector<std::string> fillingLoopsOf(const std::string& buffer) const;
    [[nodiscard]] Band band() const { return bandOf(*m_nest, m_statement); }
    [[nodiscard]] const Nest& nest() const { return *m_nest; }
    [[nodiscard]] std::string text() const;

private:
    const Study& m_study;
    std::shared_ptr<const Nest> m_nest;
    std::vector<std::string> m_steps;
    std::map<std::string, std::string> m_stems; ///< Each name in use, and the name it came from.
    std::string m_statement;
    Picks m_picks;
    std::vector<int> m_choices;
};

/// Each of these writes the steps for the builder's current statement.
void writeForCpu(ScheduleBuilder& builder, const Cpu& cpu, int threads);
void writeForGpu(ScheduleBuilder& builder);

} // namespace tilescope::inline search::inline tuner
