#include "core/parse/scope.h"

namespace tilescope::inline parse {

Symbol* ScopeLevel::find(const std::string& name)
{
    for (ScopeLevel* level = this; level != nullptr; level = level->outer)
        if (const auto found = level->symbols.find(name); found != level->symbols.end())
            return &found->second;
    return nullptr;
}

void ScopeLevel::add(const std::string& name, Symbol symbol, Span span)
{
    if (!symbols.emplace(name, std::move(symbol)).second && !name.empty())
        failAt(span, msg("%1 is already declared, or is used before this line.", code(name)),
               msg("Declare it once, before its first use."));
}

} // namespace tilescope::inline parse
