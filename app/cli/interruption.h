#pragma once

namespace tilescope::inline cli {

/// While one exists, Ctrl-C does not end the program, so a search can stop and keep its result.
class Interruption {
public:
    Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption();

    [[nodiscard]] bool hasHappened() const;

private:
    void (*m_formerHandler)(int);
};

} // namespace tilescope::inline cli
