#pragma once

#include "core/experiment/study.h"
#include "core/search/tuner/band.h"

#include <fmt/format.h>
#include <set>

namespace tilescope::inline search::inline tuner {

/// The answers to a recipe's questions, in the order that it asks them. Missing answers are 0,
/// which is always the recipe's best guess.
using Picks = std::vector<int>;

/// A schedule that recipes are writing, statement by statement. Its steps are not proved yet.
class Draft {
public:
    /// The study must outlive it.
    explicit Draft(const Study& study);

    /// Turns to a statement.
    void begin(const std::string& statement, Picks picks);
    /// How many answers each question had, since then.
    [[nodiscard]] const std::vector<int>& choices() const { return m_choices; }
    /// Asks which of these to take. Repeated ones count once.
    std::int64_t pick(std::vector<std::int64_t> options);

    /// Adds a step, unless it cannot apply.
    bool add(const std::string& step);
    /// Returns the names of the two new loops: the original loop's, each with one of the letters.
    std::pair<std::string, std::string> split(const std::string& loop, std::int64_t size,
                                              std::string_view letters);
    void reorder(const std::vector<std::string>& loops);
    /// Adds `round_up`, if the loop has a short tile.
    void roundUp(const std::string& loop);
    /// Stages an array, and returns the name of its buffer. `where` is "at kc" or the like.
    std::optional<std::string> stage(const std::string& array, const std::string& where);
    /// Makes the dimension of a buffer that this loop moves along its fastest.
    void storeAlong(const std::string& buffer, const std::string& loop);
    /// The buffer's dimension that the loop moves along, in the statement.
    [[nodiscard]] std::optional<int> dimensionOf(const std::string& buffer,
                                                 const std::string& loop) const;

    /// How a step names the statement's loop that is called so.
    [[nodiscard]] std::string label(const std::string& loop) const;
    /// The loops of the copy that fills a buffer, outermost first, as a step names them.
    [[nodiscard]] std::vector<std::string> fillingLoopsOf(const std::string& buffer) const;
    [[nodiscard]] Band band() const { return bandOf(*m_nest, m_statement); }
    [[nodiscard]] const Nest& nest() const { return *m_nest; }
    [[nodiscard]] std::string text() const;

private:
    const Study& m_study;
    std::shared_ptr<const Nest> m_nest;
    std::vector<std::string> m_steps;
    std::map<std::string, std::string>
        m_stems; ///< By each name in use: the name that it came from.
    std::string m_statement;
    Picks m_picks;
    std::vector<int> m_choices;
};

/// Each writes the steps for the draft's statement.
void writeForCpu(Draft& draft, const Cpu& cpu, int threads);
void writeForGpu(Draft& draft);

} // namespace tilescope::inline search::inline tuner
