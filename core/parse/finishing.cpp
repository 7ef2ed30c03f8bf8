// The part of NestBuilder that drops what went unused, and parts the set-up from the nest.

#include "core/ir/rewriting.h"
#include "core/parse/dead_code.h"
#include "core/parse/nest_builder.h"
#include "core/parse/renumbering.h"

#include <algorithm>
#include <numeric>

namespace tilescope::inline parse {
namespace {

void moveNodes(Block::iterator from, Block::iterator to, Block& block)
{
    std::move(from, to, std::back_inserter(block));
}

/// A variable that the set-up declares and the nest uses lives through both.
void keepAlive(Block& setup, const std::set<ArrayId>& used, Nest& nest)
{
    std::erase_if(setup, [&](const Node& node) {
        const auto* declare = node.as<Declare>();
        if (declare == nullptr || !used.contains(declare->array))
            return false;
        Array& array = nest.arrays[declare->array];
        array.isLocal = false;
        array.isResult = array.space == Space::Memory;
        return true;
    });
}

/// Results are known by name, so two that have the same one get a number each.
void makeNamesUnique(Nest& nest)
{
    std::set<std::string> taken;
    for (Array& array : nest.arrays) {
        const std::string name = array.name;
        for (int copy = 2; !array.isLocal && !array.isScalar() && !taken.insert(array.name).second;
             ++copy)
            array.name = name + "_" + std::to_string(copy);
    }
}

} // namespace

/// A tracked variable is a result like any other, unless it only served to count or to pick
/// elements.
void NestBuilder::addFinalValues()
{
    for (VariableId id = 1; id < m_variables.count(); ++id) {
        Variable& variable = m_variables[id];
        const std::string& name = variable.name;
        if (variable.form != Variable::Form::Array || !variable.storage.isTracked ||
            variable.storage.isLocal ||
            m_variables[variable.parent].form == Variable::Form::Pointer ||
            m_uses.counters.contains(name) || (variable.isCounter && !variable.dependsOnData))
            continue;
        const bool isOutput = m_uses.updated.contains(name) || !m_uses.controlling.contains(name);
        const bool isSize = variable.parent != kNoVariable && !variable.dependsOnData;
        variable.isWanted = variable.isWanted || variable.dependsOnData ||
                            (isOutput && !isSize && m_uses.assigned.contains(name));
    }
}

/// Undeclared arrays go last and by name, so that an edit does not shuffle addresses and colours.
std::vector<ArrayId> NestBuilder::arrayOrder(const std::set<ArrayId>& kept)
{
    std::vector<std::string> keys(m_program.nest.arrays.size());
    for (VariableId id = 1; id < m_variables.count(); ++id)
        if (const Variable& variable = m_variables[id];
            variable.form == Variable::Form::Array &&
            (variable.isInferred || m_libraryVariables.contains(id)))
            keys[variable.array] = variable.name;
    std::vector<ArrayId> order(kept.begin(), kept.end());
    std::ranges::stable_sort(order, {}, [&](ArrayId array) -> const auto& { return keys[array]; });
    for (const auto& marked : m_positions)
        std::erase(order, marked.second);
    for (const auto& [position, array] : m_positions)
        order.insert(order.begin() + std::min<std::int64_t>(position, std::ssize(order)), array);
    return order;
}

/// Moves what comes before the marked kernel, or else before the first launch, to the set-up.
void NestBuilder::takeSetup(Block& setup)
{
    Block& body = m_program.nest.body;
    Block statics;
    for (Lasting& lasting : m_lasting)
        moveNodes(lasting.nodes.begin(), lasting.nodes.end(), statics);
    Block& first = m_setup ? *m_setup : body;
    first.insert(first.begin(), statics.begin(), statics.end());
    const auto launch =
        std::ranges::find_if(body, [](const Node& node) { return hasLaunch({&node, 1}); });
    if (m_setup) {
        moveNodes(m_setup->begin(), m_setup->end(), setup);
    } else if (launch != body.end()) {
        moveNodes(body.begin(), launch, setup);
        body.erase(body.begin(), launch);
    }
}

void NestBuilder::finish(Block setup)
{
    Nest& nest = m_program.nest;
    m_variables.finishArrays();
    takeSetup(setup);
    std::set<ArrayId> kept;
    std::set<ArrayId> droppable;
    std::set<ArrayId> tables;
    for (ArrayId array = 0; array < std::ssize(nest.arrays); ++array)
        droppable.insert(array);
    for (VariableId id = 1; id < m_variables.count(); ++id) {
        const Variable& variable = m_variables[id];
        if (variable.form != Variable::Form::Array)
            continue;
        if (variable.isWanted || !variable.storage.isTracked)
            droppable.erase(variable.array);
        if (variable.keepsValues)
            tables.insert(variable.array);
        if (!droppable.contains(variable.array) && (!m_setup || variable.isGlobal) &&
            !m_libraryVariables.contains(id))
            kept.insert(variable.array);
    }
    removeDeadStores(nest, {{&setup, &nest.body}}, droppable);

    std::set<ArrayId> used = arraysUsedIn(nest.body);
    forEach<Declare>(nest.body, [&](const Declare& declare) { used.insert(declare.array); });
    for (const ArrayId array : arraysUsedIn(setup))
        kept.erase(array);
    std::erase_if(kept, [&](ArrayId array) { return nest.arrays[array].isLocal; });
    kept.insert(used.begin(), used.end());
    keepAlive(setup, used, nest);
    const bool keepsInputs = m_setup && !m_uses.kernelMark->operands.empty() &&
                             m_uses.kernelMark->operands[0].text == "inputs";
    std::erase_if(used, [&](ArrayId array) {
        return nest.arrays[array].isLocal ||
               (keepsInputs && nest.arrays[array].space == Space::Memory &&
                !tables.contains(array));
    });
    keepOnlyWhatMakes(nest, setup, used);
    const std::set<ArrayId> written = arraysWrittenIn(setup);

    std::vector<ArrayId> order = arrayOrder(kept);
    Nest before{.arrays = nest.arrays, .body = std::move(setup), .loopCount = nest.loopCount};
    for (const ArrayId array : used)
        nest.arrays[array].isSetUp = written.contains(array);
    m_emitter.nameTheRest(nest.body);
    reorderArrays(nest, order);
    renumberLoopsAndReferences(nest);
    if (!m_uses.isPlain)
        makeNamesUnique(nest);
    if (before.body.empty())
        return;
    std::set<ArrayId> own = arraysUsedIn(before.body);
    forEach<Declare>(before.body, [&](const Declare& declare) { own.insert(declare.array); });
    std::ranges::copy_if(own, std::back_inserter(order),
                         [&](ArrayId array) { return !kept.contains(array); });
    for (Array& array : before.arrays)
        array.isSetUp = false;
    m_emitter.nameTheRest(before.body);
    reorderArrays(before, order);
    renumberLoopsAndReferences(before);
    nest.setup = Setup(std::move(before));
}

} // namespace tilescope::inline parse
