#include "core/parse/import/start_values.h"

#include "core/parse/import/propagation.h"
#include "core/parse/import/types.h"

#include <charconv>

namespace tilescope::inline parse::c {
namespace {

bool holds(const std::string& type, std::int64_t number)
{
    return isWideInteger(type) && (type.ends_with("long") || number == static_cast<int>(number));
}

/// The integer part of a decimal number without a sign or a suffix, such as `20` or `1e6`.
std::optional<std::int64_t> wholePartOf(const Value& value)
{
    constexpr double kLargestExact = 1e15;
    const std::string& text = value.text;
    double number = 0;
    const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || rest != text.data() + text.size() || text[0] < '1' ||
        text[0] > '9' || number > kLargestExact)
        return text == "0" ? std::optional(0) : std::nullopt;
    const auto whole = static_cast<std::int64_t>(number);
    return !value.isCast || holds(value.type, whole) ? std::optional(whole) : std::nullopt;
}

} // namespace

std::string Value::operand() const
{
    return isCast ? "((" + type + ")" + enclosed(text) + ")" : enclosed(text);
}

bool Value::operator==(const Value& other) const
{
    return std::tie(kind, text, type, isCast, targets, isOffset) ==
           std::tie(other.kind, other.text, other.type, other.isCast, other.targets,
                    other.isOffset);
}

Value integerValue(std::int64_t number)
{
    return {Value::Kind::Known, std::to_string(number),
            number == static_cast<int>(number) ? "int" : "long"};
}

Value converted(Value value, const std::string& type)
{
    if (value.kind != Value::Kind::Known || value.type == type)
        return value;
    if (type.empty())
        return {.place = value.place};
    // A plain number stays one, so that it can be a parameter.
    if (const auto number = wholePartOf(value); number && holds(type, *number))
        value.text = std::to_string(*number);
    else if (value.isCast)
        value.text = value.operand();
    value.isCast = type != "int" || value.text.size() > 9 ||
                   value.text.find_first_not_of("0123456789") != std::string::npos;
    value.type = type;
    return value;
}

Value placed(Value value, const Extent& place)
{
    if (value.kind != Value::Kind::Unknown || value.place.line == 0 || !value.targets.empty())
        value.place = place;
    return value;
}

Value joinValues(const Value& first, const Value& second)
{
    using enum Value::Kind;
    const bool isSecond = second.kind > first.kind;
    const Value& lesser = isSecond ? first : second;
    Value value = isSecond ? second : first;
    if (value.kind == Known &&
        (lesser.kind == Outside || (lesser.kind == Known && lesser.operand() != value.operand())))
        value = {.place = second.place};
    value.targets.insert(lesser.targets.begin(), lesser.targets.end());
    value.isOffset = value.isOffset || lesser.isOffset;
    return value;
}

bool isAllocation(const std::string& target)
{
    return target.starts_with(kAllocation);
}

Value Start::of(const std::string& id) const
{
    const auto found = values.find(id);
    return found == values.end() ? Value{.kind = Value::Kind::Outside} : found->second;
}

Start startOf(EffectFinder& finder, const Kernel& kernel, const SizeTypes& sizes,
              const Parameters& given)
{
    return Propagation(finder, kernel, sizes, given).run();
}

} // namespace tilescope::inline parse::c
