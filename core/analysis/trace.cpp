#include "core/analysis/trace.h"

#include "core/analysis/address_trace.h"
#include "core/analysis/sites.h"
#include "core/base/text.h"

#include <tuple>

namespace tilescope::inline analysis {

/// What all copies of a trace share.
struct Trace::Plan {
    struct AddressedAccess {
        const Expr* reference = nullptr;
        bool isWrite = false;
        Index address;
    };

    const Nest& nest;
    AddressMap addresses;
    WorkCounter counter;
    SiteTable sites;
    std::vector<std::vector<AddressedAccess>> accesses; ///< By site.

    explicit Plan(const Nest& traced)
        : nest(traced),
          addresses(traced, AddressMap::kCpuAlignmentBytes),
          counter(traced),
          sites(traced)
    {
        for (const Site& site : sites.all()) {
            std::vector<AddressedAccess>& own = accesses.emplace_back();
            for (const SiteAccess& access : site.accesses)
                if (access.isInMemory && hasAffineSubscripts(*access.reference))
                    own.push_back(
                        {access.reference, access.isWrite, addresses.addressOf(*access.reference)});
        }
    }

    [[nodiscard]] bool isInMemory(const Expr& reference) const
    {
        return nest.arrays[reference.array].space != Space::Register;
    }

    [[nodiscard]] std::int64_t addressOf(const Touch& touch) const
    {
        const std::vector<std::int64_t>& extents = nest.arrays[touch.reference->array].extents;
        const auto& fields = addresses.placementOf(touch.reference->array).fields;
        const ElementAddressing& field = fields[touch.element % fields.size()];
        std::int64_t address = field.firstByte;
        std::int64_t rest = touch.element;
        for (std::size_t dimension = extents.size(); dimension-- > 0; rest /= extents[dimension])
            address += rest % extents[dimension] * field.strideBytes[dimension];
        return address;
    }
};

Trace::Trace(const Nest& nest, const std::optional<Inputs>& inputs)
    : m_plan(std::make_shared<const Plan>(nest)), m_cursor(nest)
{
    if (inputs)
        m_interpreter.emplace(nest, InterpreterOptions{.inputs = *inputs});
}

Trace::Trace(const Nest& nest, std::shared_ptr<const RecordedAccesses> recorded) : Trace(nest)
{
    m_recorded = std::move(recorded);
}

Result<bool> Trace::advance()
{
    // The caller can report progress, or cancel, only between accesses.
    constexpr std::int64_t kMostStepsWithoutAccess = 50'000'000;
    for (std::int64_t steps = 0; m_done == m_accesses.size(); ++steps) {
        if (m_interpreter && steps == kMostStepsWithoutAccess)
            return badInput(m_executed.statement ? m_executed.statement->span
                                                 : m_executed.branch->span,
                            msg("The program runs more than %1 statements in a row without "
                                "touching memory, which is too many to follow.",
                                withCommas(kMostStepsWithoutAccess)),
                            msg("Check that this is not an endless loop, or use smaller sizes."));
        Result<bool> isLoaded = m_interpreter ? loadInterpreted()
                                : m_recorded  ? loadRecorded()
                                              : loadStatic();
        if (!isLoaded || !*isLoaded)
            return isLoaded;
        m_done = 0;
    }
    ++m_done;
    ++m_position;
    return true;
}

void Trace::seek(std::int64_t position)
{
    m_position = position - 1;
    if (m_recorded) {
        m_nextRecord = m_recorded->recordAt(position);
        m_done = position - m_recorded->positionOf(m_nextRecord);
        std::ignore = loadRecorded();
        return;
    }
    // Where counts were sampled, the run may end a little before the requested position.
    for (std::int64_t back = 0; back <= position; back = 2 * back + 1) {
        const std::int64_t before = m_cursor.seek(position - back, m_plan->counter);
        bool isLoaded = loadStatic();
        while (isLoaded && m_accesses.empty())
            isLoaded = loadStatic();
        m_done = isLoaded ? before : m_accesses.size();
        if (isLoaded)
            break;
    }
}

void Trace::moveTo(std::int64_t position, const Site& site, std::span<const std::int64_t> variables,
                   std::span<const TracedAccess> accesses)
{
    m_position = position;
    m_executed.statement = site.statement;
    m_executed.branch = site.branch;
    m_cursor.setVariables(variables);
    m_accesses.assign(accesses.begin(), accesses.end());
    m_done = accesses.size();
}

std::span<const std::int64_t> Trace::variables() const
{
    return m_interpreter ? m_interpreter->variables() : m_cursor.variables();
}

Result<bool> Trace::loadInterpreted()
{
    const Result<const Executed*> executed = m_interpreter->next();
    if (!executed)
        return failureOf(executed);
    if (!*executed)
        return false;
    m_executed = **executed;
    m_accesses.clear();
    for (const Touch& touch : m_executed.touches)
        if (m_plan->isInMemory(*touch.reference))
            m_accesses.push_back({touch.reference, touch.isWrite, m_plan->addressOf(touch)});
    return true;
}

bool Trace::loadStatic()
{
    const Statement* statement = m_cursor.next();
    if (!statement)
        return false;
    m_executed.statement = statement;
    m_accesses.clear();
    const int site = m_plan->sites.of(*statement).number;
    for (const auto& [reference, isWrite, address] : m_plan->accesses[site])
        m_accesses.push_back({reference, isWrite, address.evaluate(m_cursor.variables())});
    return true;
}

bool Trace::loadRecorded()
{
    if (m_nextRecord == m_recorded->trace().size())
        return false;
    m_accesses.clear();
    m_recorded->forEachOf(m_nextRecord++, [&](const RecordedAccess& access) {
        const auto site =
            std::ranges::find(m_plan->accesses, access.reference,
                              [](const auto& own) { return own.front().reference->reference; });
        m_executed.statement = m_plan->sites.all()[site - m_plan->accesses.begin()].statement;
        m_accesses.push_back(
            {site->front().reference, access.isWrite, access.address, access.sizeBytes});
    });
    return true;
}

} // namespace tilescope::inline analysis
