#pragma once

#include "core/base/figure.h"
#include "core/ir/ranges.h"
#include "core/model/array_element.h"
#include "core/model/model_input.h"

namespace tilescope::inline model {

/// One thing that happens to an element, or to the line or the tile that it is in.
struct ElementEvent {
    enum class Kind { Read, Write, Arrival, Departure };

    Kind kind = Kind::Read;
    std::int64_t position = 0; ///< In the playback.
    Message title;             ///< "Read: conflict miss"
    Message reason;
    bool isCostly = false; ///< A miss, or a request that wastes sectors or wavefronts.
};

/// What happens to one element in a run, or in the part of it around some position.
struct ElementHistory {
    /// No history lists many more events than this.
    static constexpr std::size_t kMostEvents = 400;

    Source source = Source::Simulated;
    Message summary;                  ///< "Reads: 16 · Writes: 0 · L1 misses: 4"
    Message note;                     ///< What is left out or uncertain, if anything is.
    Range listed;                     ///< The positions whose events are listed.
    std::vector<ElementEvent> events; ///< In order.

    void addNote(const Message& sentence);
    /// Among the listed events.
    [[nodiscard]] std::int64_t count(ElementEvent::Kind kind) const;
};

/// Tells the histories of the elements of one run, which is the run that its playback shows. It is
/// used by one thread at a time.
class ElementHistories {
public:
    virtual ~ElementHistories() = default;

    [[nodiscard]] virtual Result<ElementHistory>
    of(const ArrayElement& element, std::int64_t around, const Progress& progress) = 0;
};

/// For the input's kind of machine.
[[nodiscard]] Result<std::shared_ptr<ElementHistories>>
makeElementHistories(const ModelInput& input, const Progress& progress = {});

/// "A[3][4]", "p[2].x" or, in an address trace, "0x7ff000398".
[[nodiscard]] std::string nameOfElement(const ModelInput& input, const ArrayElement& element);
/// The inverse.
[[nodiscard]] Result<ArrayElement> elementNamed(const ModelInput& input, std::string_view name);

// Each model defines its own.
inline namespace cpu {
[[nodiscard]] Result<std::shared_ptr<ElementHistories>>
historiesOn(const Cpu& cpu, const ModelInput& input, const Progress& progress);
}
inline namespace gpu {
[[nodiscard]] Result<std::shared_ptr<ElementHistories>>
historiesOn(const Gpu& gpu, const ModelInput& input, const Progress& progress);
}
inline namespace accelerator {
[[nodiscard]] Result<std::shared_ptr<ElementHistories>>
historiesOn(const Accelerator& machine, const ModelInput& input, const Progress& progress);
}

} // namespace tilescope::inline model
