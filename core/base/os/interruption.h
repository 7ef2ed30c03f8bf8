#pragma once

#include <utility>
#include <vector>

namespace tilescope::inline base::os {

/// While one exists, Ctrl-C does not end the program, so that work can stop in good order.
class Interruption {
public:
    enum class Cause {
        CtrlC,
        AnyRequestToEnd, ///< Also `kill`, a terminal that hangs up, and an output without a reader.
    };

    explicit Interruption(Cause cause = Cause::CtrlC);
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption();

    [[nodiscard]] bool hasHappened() const;

private:
    std::vector<std::pair<int, void (*)(int)>> m_formerHandlers; ///< With their signals.
};

} // namespace tilescope::inline base::os
