#pragma once

#include "app/pages/speed/bench_page.h"

class QComboBox;
class QPlainTextEdit;

namespace tilescope::inline pages::inline speed {

/// Each version of the schedule: its speed compared with the library's, and its traffic.
class LadderPage : public BenchPage {
    Q_OBJECT
public:
    explicit LadderPage(Document& document);
};

/// Speed against the number of threads, beside Amdahl's law.
class ScalingPage : public BenchPage {
    Q_OBJECT
public:
    explicit ScalingPage(Document& document);
};

/// Speed, bytes and error in other types.
class PrecisionPage : public BenchPage {
    Q_OBJECT
public:
    explicit PrecisionPage(Document& document);
};

/// The search for a fast schedule, live. The best schedule is kept when the search is stopped.
class TunePage : public BenchPage {
    Q_OBJECT
public:
    explicit TunePage(Document& document);

protected:
    [[nodiscard]] Work work() const override;
    [[nodiscard]] bool stillHold(const Experiment& before, const Experiment& now) const override;
    void showSchedule(const std::string& schedule) override;

private:
    QComboBox* m_seconds;
    QPlainTextEdit* m_schedule;
    QPushButton* m_use;
};

} // namespace tilescope::inline pages::inline speed
