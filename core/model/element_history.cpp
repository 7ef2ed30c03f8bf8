#include "core/model/element_history.h"

#include "core/analysis/address_trace.h"
#include "core/base/text.h"
#include "core/base/yaml/keys.h"

#include <algorithm>
#include <charconv>

namespace tilescope::inline model {
namespace {

Result<ArrayElement> elementAtAddress(const AddressTrace& trace, std::string_view text)
{
    const std::string_view digits = text.starts_with("0x") ? text.substr(2) : text;
    std::uint64_t address = 0;
    const auto [stop, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), address, 16);
    if (error != std::errc() || stop != digits.data() + digits.size())
        return badInput({}, msg("Write an address in hexadecimal, such as %1.",
                                code(addressText(trace.regions().front().firstAddress))));
    const std::optional<AddressTrace::Place> place = trace.placeIn(address, address);
    if (!place)
        return badInput({}, msg("The trace never accesses %1.", code(addressText(address))));
    return ArrayElement{place->region,
                        {place->offsetBytes / trace.regions()[place->region].elementBytes}};
}

/// Reads "[3][4]" or "[2].x". Nothing unless it names one of the array's elements.
std::optional<std::vector<std::int64_t>> subscriptsWritten(const Array& array,
                                                           std::string_view text)
{
    std::vector<std::int64_t> subscripts(array.extents.size());
    for (std::size_t at = 0; at < subscripts.size(); ++at) {
        if (!array.fields.empty() && at + 1 == subscripts.size()) {
            if (!text.starts_with('.'))
                return std::nullopt;
            subscripts[at] = std::ranges::find(array.fields, text.substr(1), &Field::name) -
                             array.fields.begin();
            text = {};
        } else {
            const std::size_t close = text.find(']');
            if (!text.starts_with('[') || close == std::string_view::npos)
                return std::nullopt;
            const auto [stop, error] =
                std::from_chars(text.data() + 1, text.data() + close, subscripts[at]);
            if (error != std::errc() || stop != text.data() + close)
                return std::nullopt;
            text.remove_prefix(close + 1);
        }
        if (subscripts[at] < 0 || subscripts[at] >= array.extents[at])
            return std::nullopt;
    }
    return text.empty() ? std::optional(subscripts) : std::nullopt;
}

} // namespace

void ElementHistory::addNote(const Message& sentence)
{
    note = note.empty() ? sentence : msg("%1 %2", note, sentence);
}

std::int64_t ElementHistory::count(ElementEvent::Kind kind) const
{
    return std::ranges::count(events, kind, &ElementEvent::kind);
}

Result<std::shared_ptr<ElementHistories>> makeElementHistories(const ModelInput& input,
                                                               const Progress& progress)
{
    return std::visit([&](const auto& hardware) { return historiesOn(hardware, input, progress); },
                      input.machine.hardware);
}

std::string nameOfElement(const ModelInput& input, const ArrayElement& element)
{
    if (!input.trace)
        return input.nest->elementName(element.array, element.subscripts);
    const AddressTrace& trace = input.trace->trace();
    return addressText(trace.addressAt(
        {element.array, element.subscripts[0] * trace.regions()[element.array].elementBytes}));
}

Result<ArrayElement> elementNamed(const ModelInput& input, std::string_view name)
{
    const std::string text = joined(textWords(name), "");
    if (input.trace)
        return elementAtAddress(input.trace->trace(), text);
    const std::string arrayName = text.substr(0, text.find_first_of("[."));
    const std::vector<Array>& arrays = input.nest->arrays;
    std::vector<std::string> names;
    for (ArrayId id = 0; id < std::ssize(arrays); ++id) {
        const Array& array = arrays[id];
        if (array.space == Space::Register || array.elementCount() == 0)
            continue;
        names.push_back(array.name);
        if (array.name != arrayName)
            continue;
        if (auto subscripts =
                subscriptsWritten(array, std::string_view(text).substr(arrayName.size())))
            return ArrayElement{id, std::move(*subscripts)};
        std::vector<std::int64_t> last = array.extents;
        for (std::int64_t& subscript : last)
            --subscript;
        return badInput(
            {}, msg("There is no element %1.", code(text)),
            msg("The elements run from %1 to %2.",
                code(input.nest->elementName(id, std::vector<std::int64_t>(last.size()))),
                code(input.nest->elementName(id, last))));
    }
    return badInput({}, msg("There is no array %1 in memory.", code(arrayName)),
                    suggestion(arrayName, names));
}

} // namespace tilescope::inline model
