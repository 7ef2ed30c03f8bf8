#include "core/parse/parser.h"

#include "core/parse/default_launch.h"
#include "core/parse/folding.h"
#include "core/parse/library.h"
#include "core/parse/marks.h"
#include "core/parse/nest_builder.h"
#include "core/parse/vocabulary.h"

#include <algorithm>

namespace tilescope::inline parse {
namespace {

constexpr std::size_t kLongestText = 1 << 20;
constexpr int kMostRestarts = 64;

ParsedProgram buildNest(const syntax::Program& syntax, const Parameters& given,
                        const ParseOptions& options)
{
    const NameUses uses = nameUsesOf(syntax);
    BuildHints hints{uses.recursive};
    for (int attempt = 0; attempt < kMostRestarts; ++attempt) {
        try {
            return NestBuilder(syntax, uses, given, options, hints).build();
        } catch (const BuildHints::Restart&) {
            continue;
        }
    }
    failAt({Span::Text::Program, 1, 1, 0},
           msg("The program is too long once its calls are written out."),
           msg("Keep only the loops that you want to study."));
}

} // namespace

NestBuilder::NestBuilder(const syntax::Program& syntax, const NameUses& uses,
                         const Parameters& given, const ParseOptions& options, BuildHints& hints)
    : m_syntax(syntax),
      m_uses(uses),
      m_options(options),
      m_hints(hints),
      m_program{.parameters = given, .notes = syntax.notes},
      m_emitter(m_program, uses),
      m_variables(m_emitter)
{
    for (const auto& [name, value] : namedConstants())
        if (!uses.assigned.contains(std::string(name)))
            m_builtIns.symbols[std::string(name)].alias = Operand::of(value);
    for (const char* name : {"NULL", "nullptr", "__FILE__", "__func__"})
        m_builtIns.symbols[name].alias = Operand{.type = pointerTo({})};
    for (const Parameter& parameter : given)
        m_builtIns.symbols[parameter.name] = {};
    m_emitter.span = {Span::Text::Program, 1, 1, 0};
}

ParsedProgram NestBuilder::build()
{
    for (const syntax::Declaration& constant : m_syntax.constants) {
        Expr value = numberIn(coordinate(*constant.initialiser));
        if (value.type != ScalarType::I32)
            value = wrapped(std::move(value), m_emitter.coordinateContext());
        addParameter(constant.name, std::move(value), constant.span);
    }
    for (const Item& item : m_syntax.items)
        if (item.function)
            m_globals.symbols[item.function->name].functions.push_back(
                {item.function.get(), &m_globals});
    m_start = m_emitter.collect([&] {
        const ScopedValue inLibrary(m_scope, &m_builtIns);
        if ((m_uses.called.contains("rand") || m_uses.called.contains("srand")) &&
            !m_globals.find("rand"))
            addItems(randomState());
    });
    for (VariableId id = 0; id < m_variables.count(); ++id)
        m_libraryVariables.insert(id);
    m_emitter.namesTaken = 0;
    try {
        addProgram();
        if (m_uses.kernelMark != nullptr)
            failAt(m_uses.kernelMark->span,
                   msg("The program never reaches this %1.", code("#pragma kernel")),
                   msg("Put it before a statement that runs."));
    } catch (const KernelEnded&) {
        m_targets.clear();
    }
    applyMarks(m_syntax.rootMarks, m_program.nest, *this);
    addFinalValues();
    finish(std::move(m_start));
    return std::move(m_program);
}

void NestBuilder::addProgram()
{
    JumpTarget end{.name = "program", .resultType = CType()};
    if (m_uses.kernelMark != nullptr)
        end.setupBlock = &m_emitter.block();
    withTarget(end, [&] {
        addItems(m_syntax.items);
        // Functions may use what is declared after them, so the entry runs last.
        if (m_uses.entry != nullptr && !m_uses.isPlain && m_variables.flow.isReachable)
            addEntry(*m_uses.entry);
    });
}

/// Its parameters are declarations, and its variables are the program's own.
void NestBuilder::addEntry(const syntax::Function& function)
{
    if (!function.templateParameters.empty())
        failAt(function.span,
               msg("Nothing tells the arguments of the template %1.", code(function.name)),
               msg("Declare its arrays after it, and call it."));
    // The statements that follow a lone function may use its names.
    std::optional<OpenScope> scope;
    if (!m_uses.isPlain)
        scope.emplace(m_scope, &m_globals);
    const ScopedValue owner(m_function,
                            m_uses.isPlain ? Closure() : Closure{&function, &m_globals});
    for (const syntax::Declaration& parameter : function.parameters)
        if (!parameter.name.empty())
            addDeclaration({.kind = Item::Kind::Declaration,
                            .declaration = {.name = parameter.name,
                                            .type = parameter.type,
                                            .span = parameter.span},
                            .span = parameter.span},
                           true);
    if (m_hints.recursive.contains(&function))
        failAt(function.span,
               msg("%1 calls itself, and nothing tells its first arguments.", code(function.name)),
               msg("Declare its arrays after it, and call it."));
    Instance instance{.closure = {&function, &m_globals}, .name = function.name};
    m_calls.push_back(&instance);
    JumpTarget end{.name = function.name, .resultType = CType()};
    if (m_uses.kernelMark != nullptr)
        end.setupBlock = &m_emitter.block();
    withTarget(end, [&] { addItems(function.body); });
    m_calls.pop_back();
}

void NestBuilder::addMarkedKernel(const Action& action)
{
    if (&m_emitter.block() != &m_program.nest.body)
        failAt(m_uses.kernelMark->span,
               msg("The way to this %1 is not understood.", code("#pragma kernel")),
               msg("Call its function in a statement of its own."));
    m_setup = std::exchange(m_program.nest.body, {});
    m_emitter.namesTaken = 0;
    m_targets.clear();
    JumpTarget end{.name = "kernel", .resultType = CType()};
    withTarget(end, action);
    throw KernelEnded();
}

NestBuilder::Checkpoint NestBuilder::checkpoint() const
{
    Checkpoint state{m_variables.checkpoint(), m_program.parameters, m_definedParameters,
                     m_program.notes.size(), m_emitter.namesTaken};
    for (const JumpTarget* target : m_targets)
        state.arrivals.push_back(target->arrivals.size());
    return state;
}

void NestBuilder::restore(const Checkpoint& state)
{
    m_variables.restore(state.variables);
    m_program.parameters = state.parameters;
    m_definedParameters = state.definedParameters;
    m_program.notes.resize(state.notes);
    m_emitter.namesTaken = state.namesTaken;
    const VariableId count = m_variables.count();
    for (std::size_t at = 0; at < state.arrivals.size(); ++at) {
        JumpTarget& target = *m_targets[at];
        target.arrivals.resize(state.arrivals[at]);
        if (target.result >= count) {
            target.result.reset();
            target.declarations.clear();
        }
    }
    std::erase_if(m_globals.symbols,
                  [&](const auto& entry) { return entry.second.variable >= count; });
    std::erase_if(m_lasting, [&](const Lasting& lasting) { return lasting.variable >= count; });
    std::erase_if(m_positions, [&](const auto& entry) {
        return entry.second >= std::ssize(m_program.nest.arrays);
    });
}

Result<ParsedProgram> parseProgram(std::string_view text, const Parameters& given,
                                   const ParseOptions& options)
{
    if (text.size() > kLongestText)
        return badInput({Span::Text::Program, 1, 1, 0}, msg("The program is longer than 1 MiB."),
                        msg("Keep only the loops that you want to study."));
    try {
        const ExpandedTokens tokens = expandMacros(tokenize(text), given);
        const syntax::Program syntax = syntax::readProgram(tokens, library().types);
        const syntax::Function* entry = nameUsesOf(syntax).entry;
        if (entry == nullptr || !entry->result.isKernel)
            return buildNest(syntax, given, options);
        return withDefaultLaunch(tokens, *entry, given, [&](const ExpandedTokens& launched) {
            const ParseOptions assuming{options.assumedSize.value_or(kDefaultTileSize)};
            return buildNest(syntax::readProgram(launched, library().types), given, assuming);
        });
    } catch (const ParseError& error) {
        return Failure(error.diagnostic);
    } catch (const IndexOverflow&) {
        return badInput({Span::Text::Program, 1, 1, 0},
                        msg("The program's bounds or subscripts are too large to compute with."),
                        msg("Use smaller numbers."));
    }
}

} // namespace tilescope::inline parse
